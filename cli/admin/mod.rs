//! `minefield admin`: operator tools, straight on the table.

mod export;
mod export_file;
mod import;
mod insert;
mod keys;
mod progress;
mod reports;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::{Subcommand, ValueEnum};
use minefield_core::game::Games;
use minefield_functions::admin::{self, Target};
use minefield_functions::{App, Clock, Wait};

use self::progress::while_scanning;
use crate::{Project, database};

// The flags may stand before or after the tool's name.
#[derive(clap::Args)]
#[command(mut_args(|flag| flag.global(true)))]
pub struct Args {
    #[command(flatten)]
    database: database::Args,
    #[command(flatten)]
    remote: database::Remote,
    #[command(subcommand)]
    tool: Tool,
}

#[derive(Subcommand)]
enum Tool {
    /// List a user's Minesweeper games
    Games { user: String },
    /// Print an item as JSON, hidden state included
    Show(Item),
    /// End a room's game as a timeout, or empty its lobby
    EndRoom { id: String },
    /// List the players, a line each
    Players {
        /// Only those whose name holds this text, in any letter case
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        name: Option<String>,
    },
    /// Replace a player's name, in their games too
    Rename {
        id: String,
        name: String,
        /// Keep the player from changing it, until a rename without this flag
        #[arg(long)]
        lock: bool,
    },
    /// Keep a player from acting
    Ban {
        id: String,
        /// Why, for the audit log
        #[arg(long)]
        reason: Option<String>,
        /// When the ban ends, such as 2027-01-31T18:00:00Z [default: never]
        #[arg(long, value_name = "TIME")]
        until: Option<String>,
    },
    /// Lift a ban
    Unban { id: String },
    /// Print a link code, for a player who has lost every device
    Code { id: String },
    /// List the results that are so fast that they wait for approval
    Held,
    /// List a held result on its leaderboard
    Approve {
        /// Its replay's id, as `held` prints it
        replay: String,
    },
    /// Take a player's results off a leaderboard, held ones too, and refund the rating of their victims
    Strike { board: String, id: String },
    /// Take one result off the leaderboards, or reject a held one. The player's next best takes its place
    StrikeResult {
        /// Its replay's id
        replay: String,
        /// Why, for the audit log
        #[arg(long)]
        reason: Option<String>,
    },
    /// Undo the strike of one result
    UnstrikeResult {
        /// Its replay's id
        replay: String,
    },
    /// Create, list and revoke the keys of organisers, moderators and owners
    #[command(subcommand)]
    Key(keys::Tool),
    /// Count players, and games played and won, by kind and day
    Stats,
    /// Delete an item; for a player or another user id, all that is theirs
    Delete {
        #[command(flatten)]
        item: Item,
        /// Do not ask first
        #[arg(long, short)]
        yes: bool,
    },
    /// Write the whole table as JSON Lines
    Export {
        /// A file that does not exist yet [default: standard output]
        file: Option<PathBuf>,
    },
    /// Add what `export` wrote, overwriting nothing
    Import {
        /// [default: standard input]
        file: Option<PathBuf>,
        /// Take the sound items of an export that is cut short, edited or damaged
        #[arg(long)]
        partial: bool,
    },
}

#[derive(clap::Args)]
struct Item {
    kind: Kind,
    /// For a game, USER/ID, which spares a search of the table; for a queue, its game's name
    id: String,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Game,
    #[value(alias = "tic-tac-toe")]
    Tictactoe,
    Room,
    Player,
    Queue,
}

/// The store's timeouts suit a function beside its table. An operator may be a continent away, and
/// their first call may have to fetch credentials too.
struct OperatorClock;

impl Clock for OperatorClock {
    fn timeout(&self, length: Duration) -> Wait {
        Box::pin(tokio::time::sleep(length * 20))
    }
}

pub async fn run(mut args: Args, games: Games, project: Option<&Project>) -> Result<()> {
    args.database.set_project(project);
    let may_create =
        matches!(args.tool, Tool::Import { .. } | Tool::Key(keys::Tool::Create { .. }));
    let database = args.database.for_admin(&args.remote, may_create).await?;
    let name = &args.database.table;
    let app = App::new(database.config.clone(), name).with_clock(OperatorClock).with_games(games);
    if let Tool::Show(item) | Tool::Delete { item, .. } = &mut args.tool
        && item.kind == Kind::Game
        && !item.id.contains('/')
    {
        let owner = while_scanning(&app, admin::owner(&app, &item.id)).await?;
        item.id = format!("{owner}/{}", item.id);
    }

    let mut output = io::stdout();
    match &args.tool {
        Tool::Games { user } => reports::games(&app, user, &mut output).await?,
        Tool::Show(item) => writeln!(output, "{:#}", admin::show(&app, item.target()).await?)?,
        Tool::EndRoom { id } => {
            admin::end_room(&app, id).await?;
            writeln!(output, "Ended what was going on in room {id}")?;
        }
        Tool::Players { name } => {
            reports::players(&app, name.as_deref().unwrap_or_default(), &mut output).await?;
        }
        Tool::Rename { id, name, lock } => {
            let name = admin::rename(&app, id, name, *lock).await?;
            let locked = if *lock { ", and locked the name" } else { "" };
            writeln!(output, "Renamed {id} to {name}{locked}")?;
        }
        Tool::Ban { id, reason, until } => {
            let name = admin::ban(&app, id, reason.as_deref(), until.as_deref()).await?;
            let until = until.as_deref().unwrap_or("you lift the ban");
            writeln!(output, "Banned {name} until {until}")?;
        }
        Tool::Unban { id } => {
            writeln!(output, "{} is not banned now", admin::unban(&app, id).await?)?
        }
        Tool::Code { id } => {
            writeln!(output, "{}", admin::link_code(&app, id).await?)?;
            eprintln!("It works once, within 10 minutes. Whoever has it becomes this player.");
        }
        Tool::Strike { board, id } => {
            reports::strike(&admin::strike(&app, board, id).await?, &mut output)?;
        }
        Tool::Held => reports::held(&app, &mut output).await?,
        Tool::Approve { replay } => {
            admin::approve(&app, replay).await?;
            writeln!(output, "Approved the result {replay}, which is listed now")?;
        }
        Tool::StrikeResult { replay, reason } => {
            match admin::strike_result(&app, replay, reason.as_deref()).await? {
                true => writeln!(output, "Struck the result {replay}")?,
                false => writeln!(output, "The result {replay} was struck already")?,
            }
        }
        Tool::UnstrikeResult { replay } => match admin::unstrike_result(&app, replay).await? {
            Some(state) => writeln!(output, "The result {replay} is {state} again")?,
            None => writeln!(output, "The result {replay} was not struck")?,
        },
        Tool::Key(tool) => tool.run(&app, &database.location, &mut output).await?,
        Tool::Stats => reports::stats(&app, &mut output).await?,
        Tool::Delete { item, yes } => {
            let extent = if item.kind == Kind::Player { " and their games" } else { "" };
            ensure!(
                *yes || confirm(&format!(
                    "Delete {:?}{extent} from {}?",
                    item.id, database.location
                ))?,
                "nothing was deleted"
            );
            writeln!(output, "Items deleted: {}", admin::delete(&app, item.target()).await?)?;
        }
        Tool::Export { file } => export::export(&database, name, file.as_deref()).await?,
        Tool::Import { file, partial } => {
            import::CheckedExport::new(file.as_deref(), *partial)?
                .import(&app, &database, name)
                .await?;
        }
    }
    Ok(())
}

impl Item {
    fn target(&self) -> Target<'_> {
        let (user, game) = self.id.split_once('/').unwrap_or_default();
        match self.kind {
            Kind::Game => Target::Game { user, id: game },
            Kind::Tictactoe => Target::TicTacToe(&self.id),
            Kind::Room => Target::Room(&self.id),
            Kind::Player => Target::Player(&self.id),
            Kind::Queue => Target::Queue(&self.id),
        }
    }
}

fn confirm(question: &str) -> Result<bool> {
    eprint!("{question} [y/N] ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    Ok(matches!(answer.trim().to_lowercase().as_str(), "y" | "yes"))
}
