//! Finished rounds that wait to be entered in their players' records.
//!
//! The write that ends a round also adds it here, and it stays, through any number of later rounds,
//! until someone says that it is settled.

use rand::Rng;

use crate::Millis;
use crate::room::{Played, PlayedRound, Room, RoundResult, Standing};

/// With this many waiting, no further round starts.
const MAX_UNSETTLED: usize = 16;

impl Room {
    /// The oldest first.
    pub fn unsettled(&self) -> &[PlayedRound] {
        &self.unsettled
    }

    /// Whether it holds a round, or the end of its match, that is not settled.
    pub fn has_unsettled(&self) -> bool {
        !self.unsettled.is_empty() || self.match_end().is_some_and(|end| !end.is_settled)
    }

    /// Forgets the rounds up to this one, which their players' records now hold.
    pub fn settle(&mut self, round: u32) {
        self.unsettled.retain(|played| played.round > round);
    }

    /// Whether a round is counting down or being played.
    pub fn is_live(&self) -> bool {
        self.live().is_some()
    }

    /// Whether it holds a result, or a rated round, that would be lost with it.
    pub fn must_be_kept(&self) -> bool {
        self.has_unsettled() || (self.is_live() && self.is_rated())
    }

    /// Advances the room to `now` if time alone has ended its round or its match, and else leaves it as it is.
    pub fn end_if_overdue(&mut self, now: Millis, rng: &mut dyn Rng) {
        if !self.is_live() && !self.is_undecided_match() {
            return;
        }
        let mut room = self.clone();
        room.advance(now, rng);
        let has_round_ended = self.is_live() && !room.is_live();
        if has_round_ended || room.round != self.round || room.match_end() != self.match_end() {
            *self = room;
        }
    }

    /// Whether the round would be void if it ended now.
    pub(in crate::room) fn is_void(&self) -> bool {
        self.is_public() && self.taken().filter(|(_, seat)| seat.played).count() < 2
    }

    fn is_rated(&self) -> bool {
        self.policy().rated && self.is_public() && !self.has_bots() && !self.is_void()
    }

    pub(in crate::room) fn is_too_far_behind(&self) -> bool {
        self.unsettled.len() >= MAX_UNSETTLED
    }

    pub(in crate::room) fn keep_for_settling(&mut self, result: &RoundResult, started_at: Millis) {
        let played = |standing: &Standing| Played {
            seat: standing.seat,
            player: standing.player.map(|player| player.0),
            bot: standing.bot,
            place: standing.place,
            score: standing.score,
            alive: standing.alive == Some(true),
            gave_up: standing.gave_up,
            played: standing.played,
        };
        self.unsettled.push(PlayedRound {
            round: self.round,
            started_at,
            at: self.time,
            rated: self.is_rated(),
            reason: result.reason.clone(),
            standings: result.standings.iter().map(played).collect(),
        });
    }
}
