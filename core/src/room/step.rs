//! One command, applied to a room in memory. All that a game's rules are asked, they are asked here,
//! before anything is stored. So a bug in them changes nothing.

use rand::Rng;

use super::view::Views;
use super::{Audience, Command, Connection, Notice, Refusal, Room, StartedRound, View};
use crate::Millis;
use crate::game::Fault;

/// All that one command leads to.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// The room afterwards. It must be saved even if the command was refused.
    pub room: Room,
    /// Whether that differs from the room before. Most polls and resent messages change nothing.
    pub is_changed: bool,
    /// The command's refusal, if it has one.
    pub accepted: Result<(), Refusal>,
    /// The sender's view, or after a refusal that of someone with no seat.
    pub view: View,
    /// For the other connections.
    pub notices: Vec<(String, Notice)>,
    /// The rounds that it has started.
    pub started: Vec<StartedRound>,
}

impl Room {
    /// Applies `account_check` and then `command` to a copy of the room. `connection` is the sender's,
    /// which gets an answer, and so no notice.
    ///
    /// # Errors
    ///
    /// If the game's part of a view is faulty.
    pub fn step(
        &self,
        account_check: Option<Command>,
        command: &Command,
        connection: Option<&Connection>,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Step, Fault> {
        let mut room = self.clone();
        let checked = account_check.map_or(Ok(None), |check| room.apply(&check, now, rng));
        let seat = checked.and_then(|_| room.apply(command, now, rng));
        if seat == Err(Refusal::Stuck) {
            return Err(Fault::Stuck);
        }

        let watcher = match command {
            Command::Watch { player, .. } => Some(*player),
            _ => connection.and_then(|own| room.watcher_on(&own.id)),
        };
        let mut views = Views::of(&room, now);
        let view = match (&seat, watcher) {
            (Ok(Some(seat)), _) => views.for_audience(Audience::Seat(*seat))?,
            (Ok(None), Some(player)) => views.for_watcher(player)?,
            (Ok(None), None) if *command == Command::Look => {
                views.for_audience(Audience::Watcher)?
            }
            (Ok(None), None) | (Err(_), _) => views.for_audience(Audience::Outsider)?,
        };
        let silent = match command {
            Command::HangUp { connection } => Some(connection),
            _ => connection.map(|own| &own.id),
        };
        let is_changed = room != *self;
        let notices = match is_changed {
            true => room.notices_from(&mut views, self, silent.map(String::as_str), now)?,
            false => Vec::new(),
        };
        let started = room.rounds_started_since(self);
        Ok(Step { room, is_changed, accepted: seat.map(drop), view, notices, started })
    }
}
