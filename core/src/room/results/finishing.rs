//! From the end of a round to its result.

use super::{RoundResult, Standing, rank_leavers_last};
use crate::game::{Outcome, Placing, Stop, rank};
use crate::room::Room;
use crate::room::seat::Seat;
use crate::room::state::Stage;

impl Room {
    pub(in crate::room) fn finish_if_over(&mut self) {
        let Some(round) = self.live() else { return };
        if let Some(outcome) = round.game.outcome() {
            self.finish(outcome, self.goes_on_by_itself());
        } else if !self.persons().any(|(nth, _)| self.is_in_play(nth)) {
            self.stop(Stop::Deserted);
        }
    }

    /// Ends a round that has not ended by its own rules.
    pub(in crate::room) fn stop(&mut self, cause: Stop) {
        let Some(round) = self.live() else { return };
        // Nobody is to blame if an operator has ended it early.
        let is_overdue = cause == Stop::Timeout && self.time >= round.ends_at();
        let by_default = || {
            let merit = |nth| (self.is_in_play(nth), !(is_overdue && self.is_to_move(nth)));
            Outcome::ranked(cause.reason(), rank(self.taken().map(|(nth, _)| (nth, 0)), merit))
        };
        let outcome = round.game.outcome().or_else(|| round.game.stopped(cause));
        self.finish(outcome.unwrap_or_else(by_default), false);
    }

    fn finish(&mut self, outcome: Outcome, all_are_ready: bool) {
        let Some(round) = self.live().cloned() else { return };
        let result = self.result_of(outcome, self.time.saturating_sub(round.starts_at));
        if let Some(seat) = result.winner().and_then(|nth| self.seat_mut(nth)) {
            seat.wins = seat.wins.saturating_add(1);
        }
        if !result.void {
            self.keep_for_settling(&result, round.starts_at);
        }
        self.set_persons_ready(all_are_ready || self.is_undecided_match());
        self.stage = Stage::Finished { round, at: self.time };
        self.count_round(&result);
        self.result = Some(result);
    }

    fn result_of(
        &self,
        Outcome { reason, placings, totals, alive }: Outcome,
        duration_ms: u64,
    ) -> RoundResult {
        // The game's bug, which `guard` reports like its own panics. Going on would rate a wrong result.
        let stranger = placings.iter().find(|placing| self.seat(placing.seat).is_none());
        assert!(stranger.is_none(), "the outcome places a seat that nobody has: {stranger:?}");
        let placing = |(seat, _)| {
            let given = placings.iter().find(|placing| placing.seat == seat);
            given.copied().unwrap_or(Placing { seat, place: usize::MAX, score: 0 })
        };
        let mut placings = Vec::from_iter(self.taken().map(placing));
        placings.sort_by_key(|placing| placing.place);
        let void = self.is_void();
        let placings = if void {
            rank(placings.iter().map(|placing| (placing.seat, placing.score)), |_| ())
        } else {
            let leaving_counts = !self.policy().drop_in;
            rank_leavers_last(&self.rank_idle_last(placings), |nth| {
                self.seat(nth)?.gave_up_at.filter(|_| leaving_counts)
            })
        };
        let standing = |Placing { seat, place, score }| {
            let Seat { player, bot, played, gave_up_at, .. } = self.seat(seat)?;
            Some(Standing {
                seat,
                player: bot.is_none().then_some(player.id),
                bot: bot.map(|bot| bot.level),
                name: player.name.as_str().to_owned(),
                place,
                score,
                alive: Some(match &alive {
                    Some(seats) => seats.contains(&seat) && gave_up_at.is_none(),
                    None => self.is_in_play(seat),
                }),
                played: *played,
                gave_up: gave_up_at.is_some(),
            })
        };
        let standings = placings.into_iter().filter_map(standing).collect();
        RoundResult { reason: reason.to_owned(), void, standings, duration_ms, totals }
    }
}
