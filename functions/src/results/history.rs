//! A record of each result that is listed, held or struck. It outlives its game, as the replay does, so
//! that a player's next best result can always take a struck one's place.

use futures_util::future::try_join_all;
use minefield_core::PlayerId;
use serde::{Deserialize, Serialize};

use super::{Board, BoardResult, Period, TimeBoard, own_entries};
use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::store::{Key, Order, PAGE_ITEMS, Range, Record, Stored, packed_as_it_stands};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum State {
    Listed,
    Held,
    Struck { was_held: bool },
}

impl State {
    pub fn word(self) -> &'static str {
        match self {
            Self::Listed => "listed",
            Self::Held => "held",
            Self::Struck { .. } => "struck",
        }
    }

    pub(super) fn struck(self) -> Self {
        match self {
            Self::Listed | Self::Held => Self::Struck { was_held: self == Self::Held },
            Self::Struck { .. } => self,
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ResultRecord {
    /// Its leaderboard's name.
    pub board: String,
    pub result: BoardResult,
    pub state: State,
}

packed_as_it_stands!(ResultRecord);

impl Record for ResultRecord {
    const WRITES_KEPT: usize = 1;
}

const CHALLENGES_PREFIX: &str = "result#challenge#";

/// All challenges share one, so that a few queries find a player's latest results.
fn prefix(board: &Board) -> String {
    match board {
        Board::Challenge(_) => CHALLENGES_PREFIX.to_owned(),
        Board::Times(_) | Board::Ratings(_) => format!("result#{}#", board.name()),
    }
}

pub(super) fn key(player: PlayerId, board: &Board, result: &BoardResult) -> Key {
    id::key_in(player, format!("{}{:013}#{}", prefix(board), result.at, result.replay.to_text()))
}

/// Those on this board, the newest first. It reads no more than `most`.
pub(super) async fn on_board(
    app: &App,
    player: PlayerId,
    board: &Board,
    most: usize,
) -> Result<Vec<Stored<ResultRecord>>> {
    let mut records = newest(app, player, &prefix(board), most).await?;
    let name = board.name();
    records.retain(|record| record.value.board == name);
    Ok(records)
}

async fn newest(
    app: &App,
    player: PlayerId,
    prefix: &str,
    most: usize,
) -> Result<Vec<Stored<ResultRecord>>> {
    let partition = &id::account_key(player).partition;
    let page_items = most.min(PAGE_ITEMS.into());
    let mut range =
        Range { partition, prefix, order: Order::Newest, after: None, most: Some(page_items) };
    let mut records = Vec::new();
    for _ in 0..most.div_ceil(page_items.max(1)) {
        let page = app.store().page(&range).await?;
        for item in &page.items {
            records.extend(app.open_listed(item)?);
        }
        let Some(next) = page.next else { break };
        range.after = Some(next);
    }
    Ok(records)
}

/// Up to `most` of a player's results on all boards, the newest first.
pub(crate) async fn latest(app: &App, player: PlayerId, most: usize) -> Result<Vec<ResultRecord>> {
    let boards = Vec::from_iter(TimeBoard::all().map(Board::Times));
    let mut prefixes = Vec::from_iter(boards.iter().map(prefix));
    prefixes.push(CHALLENGES_PREFIX.to_owned());
    let found =
        try_join_all(prefixes.iter().map(|prefix| newest(app, player, prefix, most))).await?;
    let mut records = Vec::from_iter(found.into_iter().flatten().map(|stored| stored.value));

    // A best time from a game in format 4 has no record.
    let tables = Vec::from_iter(boards.iter().map(|board| board.table(Period::All, 0)));
    for (board, best) in boards.iter().zip(own_entries(app, &tables, player).await?) {
        let Some(result) = best.and_then(|best| best.score.result()) else { continue };
        if records.iter().all(|record| record.result.replay != result.replay) {
            records.push(ResultRecord { board: board.name(), result, state: State::Listed });
        }
    }
    records.sort_by_key(|record| std::cmp::Reverse(record.result.at));
    records.truncate(most);
    Ok(records)
}
