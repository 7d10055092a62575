//! A player's counts, best times and ratings.

use std::collections::BTreeMap;

use minefield_core::game::Level;
use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::TimeBoard;
use super::rating::{Rating, Rating1};
use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::store::{Key, Record, Stored, packed_as_it_stands};

const RECENT_TIMES: usize = 20;
const MAX_OPEN_GAMES: usize = 8;
const REMEMBERED_ROUNDS: usize = 50;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Career {
    /// By the board's name.
    pub classic: BTreeMap<String, Tally>,
    /// By the game's name.
    pub ratings: BTreeMap<String, Rating>,
    /// The sort keys of the latest games that count, and that may yet have a result to settle.
    pub(super) open_games: Vec<String>,
    /// By the game's name: when the latest rounds began that its rating holds, the earliest first.
    counted_rounds: BTreeMap<String, Vec<Millis>>,
}

#[derive(Deserialize)]
struct Career1 {
    classic: BTreeMap<String, Tally>,
    ratings: BTreeMap<String, Rating1>,
    open_games: Vec<String>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    pub played: u32,
    pub won: u32,
    pub best_ms: Option<u64>,
    /// The times of the latest listed wins, the oldest first.
    pub recent_ms: Vec<u64>,
}

impl From<Career1> for Career {
    fn from(Career1 { classic, ratings, open_games }: Career1) -> Self {
        let ratings = ratings.into_iter().map(|(game, old)| (game, old.into())).collect();
        Self { classic, ratings, open_games, counted_rounds: BTreeMap::new() }
    }
}

packed_as_it_stands!(Career, after Career1);

impl Record for Career {
    const WRITES_KEPT: usize = 1;
}

impl Career {
    pub fn key(player: PlayerId) -> Key {
        id::key_in(player, "career".to_owned())
    }

    pub(super) fn or_new(stored: Option<&Stored<Self>>) -> Self {
        stored.map(|stored| stored.value.clone()).unwrap_or_default()
    }

    pub async fn read(app: &App, player: PlayerId) -> Result<Self> {
        Ok(Self::or_new(app.store().get(&Self::key(player)).await?.as_ref()))
    }

    pub(super) fn tally(&mut self, board: TimeBoard) -> &mut Tally {
        self.classic.entry(board.name()).or_default()
    }

    pub fn rating(&self, game: &str) -> Rating {
        self.ratings.get(game).copied().unwrap_or_default()
    }

    /// Whether the round that began then has been rated. Matches can expire and rooms be restored, so only
    /// the career itself can tell. A round from before all that it remembers is taken to have been.
    pub(super) fn has_counted(&self, game: &str, started_at: Millis) -> bool {
        let Some(counted) = self.counted_rounds.get(game) else { return false };
        let is_forgotten =
            counted.len() >= REMEMBERED_ROUNDS && counted.first() > Some(&started_at);
        is_forgotten || counted.contains(&started_at)
    }

    pub(super) fn count_round(&mut self, game: &str, started_at: Millis) {
        let counted = self.counted_rounds.entry(game.to_owned()).or_default();
        counted.push(started_at);
        counted.sort_unstable();
        counted.drain(..counted.len().saturating_sub(REMEMBERED_ROUNDS));
    }

    /// The bots that suit the player.
    pub fn level(&self, game: &str) -> Level {
        match self.rating(game).points() {
            ..=1_500 => Level::Easy,
            1_501..=1_700 => Level::Medium,
            _ => Level::Hard,
        }
    }

    pub(super) fn open_game(&mut self, sort: String) {
        self.open_games.push(sort);
        self.open_games.drain(..self.open_games.len().saturating_sub(MAX_OPEN_GAMES));
    }
}

impl Tally {
    pub(super) fn add_time(&mut self, time_ms: u64) {
        self.best_ms = Some(self.best_ms.map_or(time_ms, |best| best.min(time_ms)));
        self.recent_ms.push(time_ms);
        self.recent_ms.drain(..self.recent_ms.len().saturating_sub(RECENT_TIMES));
    }

    /// Follows a change in the listed times that have a record. Both lists have the oldest first.
    pub(super) fn replace_times(&mut self, before: &[u64], after: &[u64]) {
        // What is left are the times of games in format 4, which have no record, and are the oldest.
        let mut recent = std::mem::take(&mut self.recent_ms);
        for time in before {
            if let Some(place) = recent.iter().rposition(|recent| recent == time) {
                recent.remove(place);
            }
        }
        recent.extend(after);
        self.recent_ms = recent.split_off(recent.len().saturating_sub(RECENT_TIMES));
    }
}
