//! A player's entry on a leaderboard. It is stored twice: as a row of the board, sorted by its score,
//! and among the player's own items, which is how their row is found.

use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::replay::ReplayId;
use super::{BoardResult, Table, Totals};
use crate::App;
use crate::error::Result;
use crate::store::{Key, Record, Stored, Transaction, packed_as_it_stands};

pub(crate) const ROW_PREFIX: &str = "#";
/// A rank is a count of the rows above, and this bounds its cost.
const EXACT_RANKS: u16 = 1_000;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) enum Score {
    Time {
        time_ms: u64,
        bbbv: u64,
        at: Millis,
        replay: ReplayId,
    },
    Rating {
        rating: i32,
        games: u32,
    },
    /// On one board of a challenge.
    Attempt(BoardResult),
    /// In a challenge of several boards.
    Totals(Totals),
}

impl Score {
    /// The latest game behind it.
    pub fn result(&self) -> Option<BoardResult> {
        match *self {
            Self::Time { time_ms, bbbv, at, replay } => {
                Some(BoardResult { won: true, time_ms, bbbv_solved: bbbv, at, replay })
            }
            Self::Attempt(result) => Some(result),
            Self::Totals(ref totals) => totals.results.last().copied(),
            Self::Rating { .. } => None,
        }
    }

    pub fn replay(&self) -> Option<ReplayId> {
        self.result().map(|result| result.replay)
    }

    /// The score of one game on a board of times.
    pub(super) fn of_time(result: BoardResult) -> Self {
        let BoardResult { time_ms, bbbv_solved, at, replay, .. } = result;
        Self::Time { time_ms, bbbv: bbbv_solved, at, replay }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub player: [u8; 16],
    pub score: Score,
    expires_at: Option<Millis>,
}

packed_as_it_stands!(Entry);

impl Record for Entry {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        self.expires_at
    }
}

impl Entry {
    /// The better sorts first.
    pub fn sort_key(&self) -> String {
        format!("{ROW_PREFIX}{}#{}", self.merit(), hex::encode(self.player))
    }

    /// The rows that sort before this are those that rank above it. Equal ratings share a rank, while
    /// of equal times the earlier is the better.
    pub fn rank_key(&self) -> String {
        match self.score {
            Score::Rating { .. } => format!("{ROW_PREFIX}{}", self.merit()),
            Score::Time { .. } | Score::Attempt(_) | Score::Totals(_) => self.sort_key(),
        }
    }

    fn merit(&self) -> String {
        match self.score {
            Score::Time { time_ms, at, .. } => format!("{time_ms:013}#{at:013}"),
            Score::Rating { rating, .. } => {
                format!("{:010}", i64::from(i32::MAX) - i64::from(rating))
            }
            Score::Totals(ref totals) => totals.merit(),
            Score::Attempt(BoardResult { won: true, time_ms, at, .. }) => {
                format!("0#{time_ms:013}#{at:013}")
            }
            Score::Attempt(BoardResult { time_ms, bbbv_solved, at, .. }) => {
                format!("1#{:05}#{time_ms:013}#{at:013}", 99_999_u64.saturating_sub(bbbv_solved))
            }
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnEntry {
    partition: String,
    pub entry: Entry,
}

packed_as_it_stands!(OwnEntry);

impl Record for OwnEntry {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        self.entry.expires_at
    }

    fn owned(&self) -> Option<Key> {
        Some(self.row_key())
    }
}

impl OwnEntry {
    pub fn new(table: &Table, player: PlayerId, score: Score) -> Self {
        let entry = Entry { player: player.0, score, expires_at: table.expires_at };
        Self { partition: table.partition(), entry }
    }

    /// An entry whose row is in this partition, and on no leaderboard.
    pub(super) fn apart(partition: &str, player: PlayerId, score: Score) -> Self {
        let entry = Entry { player: player.0, score, expires_at: None };
        Self { partition: partition.to_owned(), entry }
    }

    pub fn row_key(&self) -> Key {
        Key { partition: self.partition.clone(), sort: self.entry.sort_key() }
    }

    pub fn is_better_than(&self, other: &Self) -> bool {
        self.entry.sort_key() < other.entry.sort_key()
    }

    /// Adds the writes that delete it and its row.
    pub(super) fn delete(&self, transaction: &mut Transaction, key: &Key) -> Result<()> {
        transaction.delete(&self.row_key())?;
        transaction.delete(key)
    }

    /// Puts it in place of `previous`. A banned player has their entries, but no rows.
    pub fn write(
        self,
        transaction: &mut Transaction,
        key: &Key,
        previous: Option<&Stored<Self>>,
        has_row: bool,
    ) -> Result<()> {
        let row = self.row_key();
        if let Some(old_row) = previous.map(|old| old.value.row_key()).filter(|old| *old != row) {
            transaction.delete(&old_row)?;
        }
        if has_row {
            transaction.overwrite(&row, self.entry.clone())?;
        }
        transaction.put(key, previous, self).map(drop)
    }
}

pub(crate) async fn own_entry(app: &App, table: &Table, player: PlayerId) -> Result<Option<Entry>> {
    let stored = app.store().get::<OwnEntry>(&table.entry_key(player)).await?;
    Ok(stored.map(|stored| stored.value.entry))
}

/// The player's entry in each of these distinct tables.
pub(crate) async fn own_entries(
    app: &App,
    tables: &[Table],
    player: PlayerId,
) -> Result<Vec<Option<Entry>>> {
    let keys = Vec::from_iter(tables.iter().map(|table| table.entry_key(player)));
    let found = app.store().get_many(&keys).await?;
    keys.iter().map(|key| Ok(found.open::<OwnEntry>(key)?.map(|own| own.value.entry))).collect()
}

/// `None` below the first 1,000.
pub(crate) async fn rank_of(app: &App, table: &Table, entry: &Entry) -> Result<Option<u32>> {
    place_of(app, table, entry.rank_key()).await
}

/// One more than the number of rows that sort before this. `None` below the first 1,000.
pub(crate) async fn place_of(app: &App, table: &Table, sort: String) -> Result<Option<u32>> {
    let row = Key { partition: table.partition(), sort };
    Ok(app.store().count_before(&row, EXACT_RANKS).await?.map(|above| above + 1))
}
