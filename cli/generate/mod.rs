//! `minefield generate`: what follows from the route table. That is each function's place in the
//! template, and in Minefield's own repository also its `main`, its `[[bin]]` and the manual's throttles.

mod function;
mod throttles;
mod yaml;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use minefield_functions::routes::Throttle;
use minefield_functions::webhooks::DELIVER_EVENTS;

pub use self::function::Binaries;
use self::function::{Function, binary, http_functions, socket_functions};
use self::throttles::{CONNECT, MAX_BURST, mapping, throttle_settings, throttle_table};
use self::yaml::indented;

const MAINS: &str = "functions/src/bin";
const DELIVERY_MAIN: &str = "\
use minefield_functions::run_delivery;

fn main() -> Result<(), lambda_http::Error> {
    run_delivery()
}
";

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing, and fail if a file of Minefield's repository is stale
    #[arg(long)]
    pub check: bool,
}

/// Renews the files of the repository that is the current folder.
pub fn run(args: &Args) -> Result<()> {
    ensure!(
        Path::new(MAINS).is_dir(),
        "run this in the top folder of Minefield's repository, or as `cargo run -- generate` in a project"
    );
    let fresh = fresh_files()?;
    let mut stale = BTreeSet::from_iter(fresh.keys().cloned());
    for main in fs::read_dir(MAINS)? {
        stale.insert(main?.path());
    }
    stale.retain(|path| !fresh.get(path).is_some_and(|text| holds(path, text)));
    ensure!(!args.check || stale.is_empty(), "stale: {stale:?}; run `cargo run -- generate`");

    for path in stale {
        let (done, result) = match fresh.get(&path) {
            Some(text) => ("Wrote", fs::write(&path, text)),
            None => ("Removed", fs::remove_file(&path)),
        };
        result.with_context(|| format!("cannot change {}", path.display()))?;
        println!("{done} {}", path.display());
    }
    Ok(())
}

fn holds(path: &Path, text: &str) -> bool {
    fs::read_to_string(path).is_ok_and(|found| found == text)
}

/// The SAM template, with its generated parts written afresh.
pub fn template(text: &str, binaries: Binaries) -> Result<String> {
    let rates = mapping("Rates:", |throttle| throttle.rate, u32::MAX);
    let bursts = mapping("Bursts:", |throttle| throttle.burst, MAX_BURST);
    let socket_throttles = throttle_settings("$connect", CONNECT) + &for_socket(Function::throttle);
    let parts = [
        ("what each capacity makes of a throttle", rates + &bursts),
        ("the default throttle", throttle_settings("DefaultRouteSettings", Throttle::DEFAULT)),
        ("the throttles of the HTTP routes", for_http(Function::throttle)),
        ("the throttles of the socket", socket_throttles),
        ("the routes of the socket", for_socket(Function::socket_wiring)),
        ("the code that delivers events", binaries.code(DELIVER_EVENTS)),
        ("the functions", for_all(|function| function.resource(binaries))),
    ];
    parts.iter().try_fold(text.to_owned(), |text, (name, part)| filled(&text, name, part))
}

fn for_http(write: impl Fn(&Function) -> String) -> String {
    http_functions().iter().map(write).collect()
}

fn for_socket(write: impl Fn(&Function) -> String) -> String {
    socket_functions().iter().map(write).collect()
}

fn for_all(write: impl Fn(&Function) -> String) -> String {
    for_http(&write) + &for_socket(&write)
}

/// `text` with `part` between the two marks of the part that has this name.
fn filled(text: &str, name: &str, part: &str) -> Result<String> {
    let mark = format!("Generated from routes.rs: {name}");
    let lines = Vec::from_iter(text.split_inclusive('\n'));
    let first = lines.iter().position(|line| line.contains(&mark));
    let first = first.with_context(|| format!("the mark {mark:?} is missing"))?;
    let length = lines[first..].iter().position(|line| line.contains("End of what is generated"));
    let last = first + length.with_context(|| format!("the mark {mark:?} has no end"))?;
    let depth = lines[first].len() - lines[first].trim_start().len();
    Ok(lines[..=first].concat() + &indented(depth, part) + &lines[last..].concat())
}

/// Each file that is generated, in whole or in part, by its path.
fn fresh_files() -> Result<BTreeMap<PathBuf, String>> {
    let mut fresh = BTreeMap::new();
    let mut renew = |path: &str, renewed: fn(&str) -> Result<String>| -> Result<()> {
        let text = fs::read_to_string(path).with_context(|| format!("cannot read {path}"))?;
        fresh.insert(path.into(), renewed(&text).with_context(|| format!("in {path}"))?);
        Ok(())
    };
    renew("infra/template.yaml", |text| template(text, Binaries::OneForEachRoute))?;
    renew("functions/Cargo.toml", |text| {
        let binaries = for_all(|function| binary(function.name)) + &binary(DELIVER_EVENTS);
        filled(text, "the binaries", &binaries)
    })?;
    renew("docs/reference/limits.md", |text| filled(text, "the throttles", &throttle_table()))?;
    for (runner, functions) in [("run", http_functions()), ("run_socket", socket_functions())] {
        for function in functions {
            fresh.insert(format!("{MAINS}/{}.rs", function.name).into(), function.main(runner));
        }
    }
    fresh.insert(format!("{MAINS}/{DELIVER_EVENTS}.rs").into(), DELIVERY_MAIN.to_owned());
    Ok(fresh)
}
