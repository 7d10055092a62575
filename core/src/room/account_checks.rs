//! Players who are banned, deleted, renamed by an operator or signed out while a room shows them.

use rand::Rng;

use super::{Connection, Room};
use crate::{DeviceId, Name, PlayerId};

impl Room {
    /// Everyone whom the room names or pushes to, once each.
    pub fn people(&self) -> Vec<PlayerId> {
        let results = self.result.iter().chain(&self.earlier_result);
        let ranked = results.flat_map(|result| &result.standings).filter_map(|line| line.player);
        let seated = self.occupants().map(|(_, player)| player);
        let watching = self.watchers.iter().map(|watcher| watcher.player);
        let mut people: Vec<_> =
            seated.chain(ranked).chain(watching).chain(self.contenders()).collect();
        people.sort_by_key(|player| player.0);
        people.dedup();
        people
    }

    /// Whether [`Command::Vet`](super::Command::Vet) would change anything.
    pub fn is_affected_by(&self, statuses: &[Status], rng: &mut dyn Rng) -> bool {
        let mut vetted = self.clone();
        vetted.vet(statuses, rng);
        vetted != *self
    }

    pub(super) fn vet(&mut self, statuses: &[Status], rng: &mut dyn Rng) {
        for status in statuses {
            if let Some(name) = &status.name {
                self.rename(status.player, name);
            }
            let is_signed_in = |connection: &Connection| {
                status
                    .devices
                    .contains(&connection.device.unwrap_or(DeviceId::first(status.player)))
            };
            self.watchers.retain(|watcher| {
                watcher.player != status.player
                    || (status.may_play && is_signed_in(&watcher.connection))
            });
            if !status.may_play {
                self.forget_arrival(status.player);
            }
            let own = self.taken().find(|(_, seat)| seat.player.id == status.player);
            let Some((nth, seat)) = own else { continue };
            let signed_out = seat.connection.clone().filter(|connection| !is_signed_in(connection));
            if !status.may_play && !seat.left {
                self.leave(nth, rng);
            } else if let Some(connection) = signed_out {
                // The seat stays the player's, for another of their devices to return to.
                self.hang_up(&connection.id);
            }
        }
    }

    /// Replaces a player's name, in their seat, in the match and in the results on show.
    pub fn rename(&mut self, player: PlayerId, name: &Name) {
        for seat in self.seats.iter_mut().flatten().filter(|seat| seat.player.id == player) {
            seat.player.name = name.clone();
        }
        if let Some(contender) =
            self.the_match.as_mut().and_then(|the_match| the_match.contender_mut(player))
        {
            contender.player.name = name.clone();
        }
        let results = self.result.iter_mut().chain(&mut self.earlier_result);
        let standings = results.flat_map(|result| &mut result.standings);
        for standing in standings.filter(|standing| standing.player == Some(player)) {
            standing.name = name.as_str().to_owned();
        }
    }
}

/// What a room must know of one player's account.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Status {
    /// Whose it is.
    pub player: PlayerId,
    /// False once they are banned or deleted.
    pub may_play: bool,
    /// The devices that are signed in.
    pub devices: Vec<DeviceId>,
    /// The name to show in place of the one that they sat down with, if that may not be shown.
    pub name: Option<Name>,
}
