//! `minefield admin export`

use std::env;
use std::fs::File;
use std::io::{self, BufWriter, Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use minefield_functions::admin;

use super::export_file::Writer;
use super::progress::Progress;
use crate::database::Database;
use crate::database::Embedded;
use crate::database::table;
use crate::listen;

/// The table is first read into a file that has no name. So a slow reader of the output does not
/// prolong the reading, and an export that is killed meanwhile leaves no mines behind.
pub async fn export(database: &Database, table: &str, file: Option<&Path>) -> Result<()> {
    let count = match file {
        Some(path) => to_file(database, table, path).await?,
        None => to_standard_output(database, table).await?,
    };
    eprintln!("Exported {count} items");
    Ok(())
}

async fn to_standard_output(database: &Database, table: &str) -> Result<usize> {
    let mut draft = tempfile::tempfile().with_context(|| {
        format!("cannot write in {}; set TMPDIR, or name a file", env::temp_dir().display())
    })?;
    let count = read_table(database, table, &mut draft).await?;
    io::copy(&mut draft, &mut io::stdout())?;
    io::stdout().flush()?;
    Ok(count)
}

/// The file gets its name only once it is whole, and on disk.
async fn to_file(database: &Database, table: &str, path: &Path) -> Result<usize> {
    let cannot_create = || format!("cannot create {}", path.display());
    ensure!(!path.exists(), "{}: it exists already", cannot_create());
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let mut draft = tempfile::tempfile_in(folder).with_context(cannot_create)?;
    let count = read_table(database, table, &mut draft).await?;

    // What is left is short, and is finished in spite of Ctrl-C.
    let _ignored = listen::stop_signal()?;
    let partial = tempfile::Builder::new().suffix(".partial").tempfile_in(folder);
    let mut partial = partial.with_context(cannot_create)?;
    io::copy(&mut draft, partial.as_file_mut()).with_context(cannot_create)?;
    partial.as_file().sync_all()?;
    partial.persist_noclobber(path).map_err(|failure| failure.error).with_context(cannot_create)?;
    Ok(count)
}

/// Returns the number of items, and leaves `draft` ready to be read.
async fn read_table(database: &Database, table: &str, draft: &mut File) -> Result<usize> {
    const CANNOT_WRITE: &str = "cannot write the export to its temporary file";
    let snapshot = database.embedded.as_ref().map(Embedded::snapshot).transpose()?;
    let config = snapshot.as_ref().map_or_else(|| database.config.clone(), Embedded::config);
    let scan = table::client(&config).scan().table_name(table).consistent_read(true);
    let mut items = scan.limit(admin::PAGE_ITEMS.into()).into_paginator().items().send();
    let mut writer = Writer::start(BufWriter::new(&*draft)).context(CANNOT_WRITE)?;
    let mut progress = Progress::start();
    let mut count = 0;
    while let Some(item) = items.try_next().await.map_err(|error| table::explain(&error))? {
        if admin::is_secret(&item) {
            continue;
        }
        if let Err(corrupt) = admin::require_sound(&item) {
            eprintln!("Warning: {corrupt}. To import this export, give --partial");
        }
        writer.add(item).context(CANNOT_WRITE)?;
        count += 1;
        progress.show(format_args!("Exported {count} items so far"));
    }
    writer.finish().context(CANNOT_WRITE)?;
    draft.rewind()?;
    Ok(count)
}
