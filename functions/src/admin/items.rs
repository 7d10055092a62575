//! Showing and deleting single items.

use minefield_core::minesweeper::{Game, View};
use minefield_core::tictactoe::Game as TicTacToe;
use serde_json::Value;

use super::{AdminError, players};
use crate::App;
use crate::account::id::{account_key, parse};
use crate::api::minesweeper::operator as minesweeper;
use crate::api::rooms::operator as rooms;
use crate::api::tictactoe::operator as tictactoe;
use crate::edge::auth::Operator;
use crate::error::{Error, Result};
use crate::events;
use crate::store::{Expected, Item, Key, Record};

/// An item.
#[derive(Clone, Copy)]
pub enum Target<'a> {
    /// A game of Minesweeper.
    Game {
        /// Its user's id.
        user: &'a str,
        /// Its own id.
        id: &'a str,
    },
    /// A game of tic-tac-toe.
    TicTacToe(&'a str),
    /// A room.
    Room(&'a str),
    /// A player; for deleting, any user id.
    Player(&'a str),
    /// A game's public queue.
    Queue(&'a str),
}

impl Target<'_> {
    /// For the audit log. It has no open user id, which is a secret, and a player's deletion has its own line.
    fn subject(self) -> Option<String> {
        match self {
            Self::Game { id, .. } => Some(format!("game {id}")),
            Self::TicTacToe(id) => Some(format!("tictactoe {id}")),
            Self::Room(id) => Some(format!("room {id}")),
            Self::Queue(game) => Some(format!("queue {game}")),
            Self::Player(user) => parse(user).is_none().then(|| "an open user id".to_owned()),
        }
    }

    fn missing(self) -> Error {
        Error::NotFound(match self {
            Self::Game { .. } | Self::TicTacToe(_) => "game",
            Self::Room(_) => "room",
            Self::Player(_) => "player",
            Self::Queue(_) => "queue",
        })
    }
}

/// The item as JSON, hidden state included.
pub async fn show(app: &App, target: Target<'_>) -> Result<Value, AdminError> {
    async fn open<R: Record>(
        app: &App,
        key: Key,
        describe: impl Fn(&R) -> Value,
    ) -> Result<Option<Value>> {
        let Some(stored) = app.store().get::<R>(&key).await? else { return Ok(None) };
        let mut json = describe(&stored.value);
        json["version"] = stored.version.into();
        Ok(Some(json))
    }
    let shown = match target {
        Target::Game { user, id } => {
            open(app, minesweeper::key(user, id)?, |game| minesweeper::inspect(user, id, game))
                .await
        }
        Target::TicTacToe(id) => tictactoe::inspect(app, id).await,
        Target::Room(id) => rooms::inspect(app, id).await,
        Target::Player(id) => {
            let player = players::parse(id)?;
            open(app, account_key(player), |account| players::inspect(player, account)).await
        }
        Target::Queue(game) => rooms::inspect_queue(app, game).await.map(Some),
    };
    Ok(shown?.ok_or(target.missing())?)
}

/// Gives `each` of a user's Minesweeper games, oldest first: its id, and its view unless it is corrupt.
pub async fn games(
    app: &App,
    user: &str,
    mut each: impl FnMut(&str, Option<View>),
) -> Result<(), AdminError> {
    let view = |item: &Item| item.open::<Game>().ok().map(|stored| stored.value.view());
    Ok(minesweeper::each_game(app, user, |id, item| each(id, view(item))).await?)
}

/// The user who has this game of Minesweeper. It reads the whole table, if need be.
pub async fn owner(app: &App, game: &str) -> Result<String, AdminError> {
    Ok(minesweeper::owner(app, game).await?)
}

/// Ends a room's round as a timeout, or empties its lobby. A match is then over with no winner.
/// Its players find out at their next `sync`.
pub async fn end_room(app: &App, id: &str) -> Result<(), AdminError> {
    Ok(rooms::end(app, &Operator::admin(), id, None).await?)
}

/// Deletes an item, and for a player or another user id all that is theirs. Returns how many went.
pub async fn delete(app: &App, target: Target<'_>) -> Result<usize, AdminError> {
    async fn remove<R: Record>(app: &App, key: Key) -> Result<usize> {
        app.store().delete::<R>(&key, &Expected::Any).await.map(usize::from)
    }
    let deleted = match target {
        Target::Game { user, id } => remove::<Game>(app, minesweeper::key(user, id)?).await,
        Target::TicTacToe(id) => remove::<TicTacToe>(app, tictactoe::key(id)?).await,
        Target::Room(id) => rooms::delete(app, id).await.map(usize::from),
        Target::Queue(game) => rooms::delete_queue(app, game).await.map(usize::from),
        Target::Player(user) => players::delete(app, user).await,
    }?;
    if deleted == 0 {
        return Err(target.missing().into());
    }
    if let Some(subject) = target.subject() {
        events::record(app, Operator::admin().act("item.delete", Some(&subject), None)).await?;
    }
    Ok(deleted)
}
