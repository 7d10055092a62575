//! Ratings, by Weng and Lin's Bradley-Terry model.

use serde::{Deserialize, Serialize};
use skillratings::MultiTeamOutcome;
use skillratings::weng_lin::{WengLinConfig, WengLinRating, weng_lin_multi_team};

/// With this scale, a lead of 400 is about ten to one, as in chess.
const POINTS_PER_UNIT: f64 = 30.0;
const FIRST_POINTS: f64 = 1_500.0;
/// People improve, so a rating must never set hard. This leaves about 10 points to an even game.
const LEAST_UNCERTAINTY: f64 = 2.0;

/// A player has experience after this many rated rounds. A new account costs nothing, so beating one
/// proves nothing.
const EXPERIENCE: u32 = 3;
/// A rating is provisional until this many of its rounds had an opponent with experience.
const PROVING_ROUNDS: u32 = 5;
/// Opponents without experience lift no rating above this.
const CEILING_AMONG_NEWCOMERS: f64 = 1_700.0;
/// A round weighs at most as much as one with this many opponents. The model takes each opponent for a
/// game apart, though one slip loses to them all, so in a large round it overshoots.
const HEAVIEST_ROUND: f64 = 3.0;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rating {
    mean: f64,
    uncertainty: f64,
    pub games: u32,
    /// Its rounds with an opponent who had experience, as far as they matter.
    proving_rounds: u32,
}

/// As format 1 of a career holds it.
#[derive(Deserialize)]
pub(super) struct Rating1 {
    mean: f64,
    uncertainty: f64,
    games: u32,
}

/// Each of these has its row on the leaderboard, and keeps it.
impl From<Rating1> for Rating {
    fn from(Rating1 { mean, uncertainty, games }: Rating1) -> Self {
        Self { mean, uncertainty, games, proving_rounds: PROVING_ROUNDS }
    }
}

impl Default for Rating {
    fn default() -> Self {
        let first = WengLinRating::new();
        Self { mean: first.rating, uncertainty: first.uncertainty, games: 0, proving_rounds: 0 }
    }
}

impl Rating {
    /// As players see it.
    pub fn points(self) -> i32 {
        (FIRST_POINTS + (self.mean - WengLinRating::new().rating) * POINTS_PER_UNIT).round() as i32
    }

    /// Whether it rests on too little to be on a leaderboard.
    pub fn is_provisional(self) -> bool {
        self.proving_rounds < PROVING_ROUNDS
    }

    pub(super) fn raised_by(self, points: i32) -> Self {
        Self { mean: self.mean + f64::from(points) / POINTS_PER_UNIT, ..self }
    }
}

/// A player's rating before a round, and their place in it. A lower place is better.
pub(super) type Placed = (Rating, usize);

/// The ratings after a round, in the same order.
pub(super) fn after_round(players: &[Placed]) -> Vec<Rating> {
    let ceiling =
        WengLinRating::new().rating + (CEILING_AMONG_NEWCOMERS - FIRST_POINTS) / POINTS_PER_UNIT;
    let next = |(nth, &own): (usize, &Placed)| {
        let (old, _) = own;
        let mut opponents = players.to_vec();
        opponents.remove(nth);
        let weight = (HEAVIEST_ROUND / opponents.len() as f64).min(1.0);
        let against_all = rate(own, &opponents, weight);
        opponents.retain(|(rating, _)| rating.games >= EXPERIENCE);
        let against_experienced = rate(own, &opponents, weight);
        let proving_rounds = old.proving_rounds.saturating_add((!opponents.is_empty()).into());
        Rating {
            mean: against_all.rating.min(against_experienced.rating.max(ceiling)),
            uncertainty: against_all.uncertainty.max(LEAST_UNCERTAINTY),
            games: old.games.saturating_add(1),
            proving_rounds: proving_rounds.min(PROVING_ROUNDS),
        }
    };
    players.iter().enumerate().map(next).collect()
}

/// What the model makes of one player, after a round against these opponents. `weight` is the share of
/// the change that counts.
fn rate(own: Placed, opponents: &[Placed], weight: f64) -> WengLinRating {
    let team = |&(rating, place): &Placed| {
        let member = WengLinRating { rating: rating.mean, uncertainty: rating.uncertainty };
        ([member], MultiTeamOutcome::new(place))
    };
    let teams = Vec::from_iter(std::iter::once(&own).chain(opponents).map(team));
    let ranked = Vec::from_iter(teams.iter().map(|(members, place)| (&members[..], *place)));
    let mut rated = weng_lin_multi_team(&ranked, &WengLinConfig::new()).into_iter().flatten();
    let old = teams[0].0[0];
    let new = rated.next().unwrap_or(old);
    let blend = |old: f64, new: f64| old * (1.0 - weight) + new * weight;
    WengLinRating {
        rating: blend(old.rating, new.rating),
        uncertainty: blend(old.uncertainty, new.uncertainty),
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::seq::index::sample;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn no_number_of_new_accounts_lists_a_player_or_lifts_them_far() {
        let newcomer = (Rating::default(), 2);
        for opponents in [1, 3, 7] {
            let mut farmer = Rating::default();
            for _ in 0..1_000 {
                farmer = after_round(&[vec![(farmer, 1)], vec![newcomer; opponents]].concat())[0];
            }
            assert_eq!((farmer.points(), farmer.is_provisional()), (1_700, true));
        }
    }

    #[test]
    fn above_the_ceiling_a_newcomer_in_the_round_gives_no_points_but_can_take_some() {
        let strong = Rating { games: 50, ..Rating::default().raised_by(400) };
        let points = |round: &[Placed]| after_round(round)[0].points();
        let without = points(&[(strong, 1), (strong, 2)]);
        assert!(without > 1_900);
        assert_eq!(points(&[(strong, 1), (strong, 2), (Rating::default(), 3)]), without);
        assert!(points(&[(strong, 2), (Rating::default(), 1)]) < 1_900);
    }

    #[test]
    fn last_place_among_eight_costs_no_more_than_among_four() {
        let cost_of_last = |players: usize| {
            let round = Vec::from_iter((1..=players).map(|place| (Rating::default(), place)));
            1_500 - after_round(&round)[players - 1].points()
        };
        assert_eq!([2, 3, 4, 8].map(cost_of_last), [79, 158, 237, 237]);
    }

    #[test]
    fn a_hundred_players_end_up_in_nearly_their_true_order() {
        for seats in [2, 4, 8] {
            let rng = &mut StdRng::seed_from_u64(seats as u64);
            // Player n is 10 n points strong, and plays about 60 rounds against whoever comes.
            let mut ratings = [Rating::default(); 100];
            for _ in 0..6_000 / seats {
                let chosen = sample(rng, 100, seats);
                // With Gumbel noise, a lead of 400 points wins ten times in eleven.
                let mut form =
                    |nth: usize| 10.0 * nth as f64 - 174.0 * (-rng.random::<f64>().ln()).ln();
                let mut round = Vec::from_iter(chosen.into_iter().map(|nth| (nth, form(nth))));
                round.sort_by(|a, b| b.1.total_cmp(&a.1));
                let before = Vec::from_iter(
                    round.iter().zip(1..).map(|(&(nth, _), place)| (ratings[nth], place)),
                );
                for ((nth, _), rating) in round.into_iter().zip(after_round(&before)) {
                    ratings[nth] = rating;
                }
            }
            let mut order = Vec::from_iter(0..100_usize);
            order.sort_by_key(|&nth| ratings[nth].points());
            let squares: usize =
                order.iter().enumerate().map(|(rank, &nth)| rank.abs_diff(nth).pow(2)).sum();
            let spearman = 1.0 - 6.0 * squares as f64 / (100.0 * 9_999.0);
            println!("{seats} seats: {spearman:.3}");
            assert!(spearman > 0.95, "{seats} seats: {spearman}");
        }
    }
}
