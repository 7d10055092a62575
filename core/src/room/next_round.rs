//! Whether another round follows a result.
//!
//! One starts by itself only for players who have been told so ever since the result. Once it is called
//! off, each of them must ask for it. In a match nobody asks, and nobody can call it off.

use super::deadlines::RESULT_PAUSE;
use super::state::Stage;
use super::{Refusal, Room, matches};
use crate::Millis;
use crate::game::Rematch;

/// Under [`Rematch::WhenAllAsk`], the least time for which a result is on show.
const SHORTEST_PAUSE: Millis = 2_000;

impl Room {
    /// Whether everyone counts as ready after a round that was played to its end, without asking.
    pub(super) fn goes_on_by_itself(&self) -> bool {
        let is_automatic = matches!(self.policy().rematch, Rematch::Automatic(_));
        let all_are_there = self.persons().all(|(_, seat)| seat.is_connected());
        // Or a page that was left open would play against a bot for ever.
        let anyone_played = self.persons().any(|(_, seat)| seat.played);
        is_automatic && all_are_there && anyone_played && !self.is_void()
    }

    /// The earliest that a finished room goes on, if it waits for all its seats to be ready.
    pub(super) fn pause_ends_at(&self) -> Option<Millis> {
        let Stage::Finished { at, .. } = self.stage else { return None };
        match self.policy().rematch {
            Rematch::Automatic(pause) => Some(at.saturating_add(pause)),
            Rematch::WhenAllAsk => Some(at + SHORTEST_PAUSE),
            Rematch::OnRequest | Rematch::Never => None,
        }
    }

    /// When the next round's countdown starts by itself, as things stand.
    pub(super) fn next_round_at(&self) -> Option<Millis> {
        if let (Stage::Finished { at, .. }, true) = (&self.stage, self.is_match()) {
            return self.is_undecided_match().then_some(at + RESULT_PAUSE);
        }
        let waiting = self.taken().filter(|(_, seat)| self.is_present(seat) && seat.ready);
        self.pause_ends_at().filter(|_| waiting.count() == self.seats.len())
    }

    pub(super) fn again(&mut self, sender: usize) -> Result<(), Refusal> {
        match (&self.stage, self.policy().rematch) {
            (Stage::Countdown { .. } | Stage::Playing { .. }, _) => {
                return Err(Refusal::WrongPhase("the game is not over"));
            }
            _ if self.match_end().is_some() => return Err(matches::OVER),
            _ if self.is_match() => {}
            (_, Rematch::Never) => {
                return Err(Refusal::WrongPhase(
                    "this room has one round; queue or make a room for another",
                ));
            }
            (Stage::Finished { .. }, Rematch::OnRequest) => self.open_lobby(),
            _ => {}
        }
        if let Some(seat) = self.seat_mut(sender) {
            seat.ready = true;
        }
        Ok(())
    }

    /// Call when a player says so, or goes away.
    pub(super) fn call_off_next_round(&mut self) {
        if self.pause_ends_at().is_some() && !self.is_match() {
            self.set_persons_ready(false);
        }
    }

    pub(super) fn set_persons_ready(&mut self, ready: bool) {
        for seat in self.seats.iter_mut().flatten().filter(|seat| seat.bot.is_none()) {
            seat.ready = ready;
        }
    }
}
