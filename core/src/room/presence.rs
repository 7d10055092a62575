//! Who counts as being there, and when an absent player forfeits.

use super::Room;
use super::seat::{Presence, Seat};
use crate::Millis;
use crate::game::{Attendance, Forfeit};

impl Room {
    pub(super) fn is_present(&self, seat: &Seat) -> bool {
        match self.policy().attendance {
            Attendance::Required => seat.is_connected(),
            Attendance::Optional => !seat.left,
        }
    }

    pub(super) fn is_anyone_present(&self) -> bool {
        self.persons().any(|(_, seat)| self.is_present(seat))
    }

    /// Since when the seat has been away, if that matters in this room.
    pub(super) fn absent_since(&self, seat: &Seat) -> Option<Millis> {
        match seat.presence {
            Presence::Gone(since) if !self.is_present(seat) => Some(since),
            _ => None,
        }
    }

    /// Call when a player has disconnected.
    pub(super) fn note_departure(&mut self) {
        if self.policy().attendance == Attendance::Required {
            self.call_off_next_round();
        }
    }

    /// When this seat will count as leaving the game, as things stand.
    pub(super) fn forfeit_at(&self, nth: usize) -> Option<Millis> {
        let since = self.absent_since(self.seat(nth)?)?;
        let mut others = self.connected_persons().peekable();
        others.peek()?;
        let grace = match self.policy().forfeit {
            Forfeit::After(grace) => grace,
            Forfeit::WhenHoldingUp(grace) if others.all(|(nth, _)| !self.is_in_play(nth)) => grace,
            Forfeit::WhenHoldingUp(_) | Forfeit::Never => return None,
        };
        self.is_in_play(nth).then_some(since.saturating_add(grace))
    }

    /// Call before a person connects. If nobody was there, it may have been the server that was away,
    /// so the others' time to come back starts now.
    pub(super) fn end_outage(&mut self) {
        let is_absence_costly = self.is_live() || self.is_in_mid_match();
        if self.connected_persons().next().is_some() || !is_absence_costly {
            return;
        }
        for seat in self.seats.iter_mut().flatten().filter(|seat| !seat.is_connected()) {
            seat.presence = Presence::Gone(self.time);
        }
    }
}
