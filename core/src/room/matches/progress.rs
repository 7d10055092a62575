//! How a match goes from round to round, and all the ways in which it ends.

use std::cmp::Reverse;

use rand::Rng;

use super::{Contender, MatchEnd};
use crate::game::{Placing, Stop, rank};
use crate::room::state::Stage;
use crate::room::{Room, RoundResult};
use crate::{Millis, Player, PlayerId};

/// With this many drawn rounds, the wins so far decide.
const MAX_DRAWS: u32 = 5;
/// How long a match waits between rounds while nobody is there, as in an outage of the server.
const LEAST_WAIT: Millis = 10 * 60_000;

impl Room {
    /// Call when a player sits down.
    pub(in crate::room) fn note_arrival(&mut self, player: &Player) {
        if let Some(contender) = self.undecided_contender(player.id) {
            contender.player = player.clone();
            contender.came = true;
        }
    }

    /// Call for a player who may not play, so that they do not win by having once looked in.
    pub(in crate::room) fn forget_arrival(&mut self, player: PlayerId) {
        if !self.is_in_mid_match()
            && let Some(contender) = self.undecided_contender(player)
        {
            contender.came = false;
        }
    }

    fn undecided_contender(&mut self, player: PlayerId) -> Option<&mut Contender> {
        self.the_match.as_mut().filter(|the_match| the_match.end.is_none())?.contender_mut(player)
    }

    /// Call when a round starts. A match that names nobody is for those who play its first.
    pub(in crate::room) fn fix_contenders(&mut self) {
        let seated = self.persons().map(|(_, seat)| seat.player.clone());
        let seated = Vec::from_iter(seated.map(|player| Contender { player, wins: 0, came: true }));
        if let Some(the_match) = &mut self.the_match
            && the_match.contenders.is_empty()
        {
            the_match.contenders = seated;
        }
    }

    /// Whether the lobby has all whom the match still waits for.
    pub(in crate::room) fn has_all_contenders(&self) -> bool {
        self.is_in_mid_match() || self.persons().count() == self.contenders().count()
    }

    /// The lobby has waited as long as it will.
    pub(in crate::room) fn stop_waiting(&mut self, rng: &mut dyn Rng) {
        let Some(the_match) = &self.the_match else { return };
        if self.is_in_mid_match() {
            return self.end_match(self.leader());
        }
        if the_match.show_by.is_none() {
            return self.end_match(None);
        }
        let seated = self.remaining();
        let came = the_match.contenders.iter().filter(|contender| contender.came);
        let came = Vec::from_iter(came.map(|contender| contender.player.id));
        if seated.len() >= self.fewest_contenders() {
            self.start_with_all(rng);
        }
        if let Stage::Lobby { .. } = self.stage {
            self.end_match(only(if seated.is_empty() { &came } else { &seated }));
        }
    }

    /// In a match, whoever could have made an input and made none shares the last place.
    pub(in crate::room) fn rank_idle_last(&self, placings: Vec<Placing>) -> Vec<Placing> {
        let Some(round) = self.live().filter(|_| self.is_undecided_match()) else {
            return placings;
        };
        // In a game of turns, a round can end by the rules before a player's first turn.
        let has_no_turns = self.taken().all(|(nth, _)| round.game.is_to_move(nth));
        let has_anyone_played = self.taken().any(|(_, seat)| seat.played);
        let had_time = self.time >= round.ends_at() || (has_no_turns && has_anyone_played);
        let is_idle = |nth| {
            had_time
                && round.game.is_to_move(nth)
                && self.seat(nth).is_some_and(|seat| !seat.played)
        };
        let place_of = |nth| Some(placings.iter().find(|placing| placing.seat == nth)?.place);
        let merit = |nth| (!is_idle(nth)).then(|| Reverse(place_of(nth)));
        rank(placings.iter().map(|placing| (placing.seat, placing.score)), merit)
    }

    /// Call when a round has finished with this result.
    pub(in crate::room) fn count_round(&mut self, result: &RoundResult) {
        let winner = result.winner().and_then(|nth| Some(self.seat(nth)?.player.id));
        let waits_until = self.time.saturating_add(self.policy().idle_limit.max(LEAST_WAIT));
        let Some(the_match) = self.the_match.as_mut().filter(|the_match| the_match.end.is_none())
        else {
            return;
        };
        the_match.waits_until = waits_until;
        if let Some(contender) = winner.and_then(|winner| the_match.contender_mut(winner)) {
            contender.wins += 1;
        }
        let wins = the_match.contenders.iter().map(|contender| contender.wins);
        let is_won = wins.clone().any(|wins| wins >= the_match.first_to);
        let draws = self.round.saturating_sub(wins.sum());
        let is_unplayed = winner.is_none() && result.standings.iter().all(|line| !line.played);
        if is_won {
            self.end_match(winner);
        } else if draws >= MAX_DRAWS || is_unplayed {
            self.end_match(self.leader());
        } else {
            self.end_match_if_deserted();
        }
    }

    /// Call when a player has left, or has lost their seat.
    pub(in crate::room) fn end_match_if_deserted(&mut self) {
        if !self.is_in_mid_match() {
            return;
        }
        if self.is_live() {
            // One who left when they were out of play may yet win the round, and with it the match.
            let rivals = self.persons().filter(|(_, seat)| !seat.left || seat.gave_up_at.is_none());
            if rivals.count() < 2 {
                self.stop(Stop::Forfeit);
            }
        } else if self.remaining().len() < self.fewest_contenders() {
            self.end_match(self.leader());
        }
    }

    /// The one place where a match ends. Nothing changes its end afterwards.
    pub(in crate::room) fn end_match(&mut self, winner: Option<PlayerId>) {
        let Some(the_match) = &mut self.the_match else { return };
        the_match.end.get_or_insert(MatchEnd { at: self.time, winner, is_settled: false });
        self.set_persons_ready(false);
    }

    fn remaining(&self) -> Vec<PlayerId> {
        self.persons().filter(|(_, seat)| !seat.left).map(|(_, seat)| seat.player.id).collect()
    }

    /// Who has more wins than anyone else who is still in the match, or than anyone if nobody is.
    fn leader(&self) -> Option<PlayerId> {
        let remaining = self.remaining();
        let contenders = self.the_match.as_ref()?.contenders.iter();
        let candidates = contenders
            .filter(|contender| remaining.is_empty() || remaining.contains(&contender.player.id));
        let most = candidates.clone().map(|contender| contender.wins).max()?;
        let leaders = candidates.filter(|contender| contender.wins == most);
        only(&Vec::from_iter(leaders.map(|contender| contender.player.id)))
    }
}

fn only(players: &[PlayerId]) -> Option<PlayerId> {
    match players {
        [player] => Some(*player),
        _ => None,
    }
}
