//! Watchers: connections that hear of a room without a seat in it.

use super::seat::Watcher;
use super::{Caller, Command, Connection, Refusal, Request, Room};
use crate::{Millis, PlayerId};

const MAX_WATCHERS: usize = 16;
/// The gateway has closed a connection by then, even if nobody told the room.
const CONNECTION_LIFETIME: Millis = 2 * 3_600_000;

impl Room {
    /// The player who watches on this connection.
    pub fn watcher_on(&self, connection: &str) -> Option<PlayerId> {
        let watcher = self.watchers.iter().find(|watcher| watcher.connection.id == connection);
        watcher.map(|watcher| watcher.player)
    }

    /// Does the part of a command that concerns watchers. Tells whether that was all of it.
    ///
    /// None of this counts as a change to the room, so no watcher puts off its expiry.
    pub(super) fn serve_watcher(&mut self, command: &Command) -> Result<bool, Refusal> {
        match command {
            Command::Watch { player, connection: Some(connection) } => {
                self.watch(*player, connection)?;
                Ok(false)
            }
            Command::Watch { connection: None, .. } | Command::Look => Ok(true),
            Command::Sync(Caller::Connection(id)) => Ok(self.watcher_on(id).is_some()),
            Command::Ask { caller: Caller::Connection(id), request: Request::Leave, .. } => {
                Ok(self.stop_watching(id))
            }
            Command::HangUp { connection } => Ok(self.stop_watching(connection)),
            _ => Ok(false),
        }
    }

    fn watch(&mut self, player: PlayerId, connection: &Connection) -> Result<(), Refusal> {
        let watcher = Watcher { player, connection: connection.clone() };
        if let Some(known) =
            self.watchers.iter_mut().find(|known| known.connection.id == connection.id)
        {
            *known = watcher;
            return Ok(());
        }
        if self.watchers.len() >= MAX_WATCHERS {
            let is_dead = |old: &Watcher| {
                old.connection.opened_at + CONNECTION_LIFETIME < connection.opened_at
            };
            let dead = self.watchers.iter().position(is_dead).ok_or(Refusal::TooManyWatchers)?;
            self.watchers.remove(dead);
        }
        self.watchers.push(watcher);
        Ok(())
    }

    /// Tells whether the connection was a watcher's.
    pub(super) fn stop_watching(&mut self, connection: &str) -> bool {
        let was_watching = self.watcher_on(connection).is_some();
        self.watchers.retain(|watcher| watcher.connection.id != connection);
        was_watching
    }
}
