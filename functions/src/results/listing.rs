//! Where a finished game of Minesweeper belongs on the leaderboards, and putting it there.

use minefield_core::PlayerId;
use minefield_core::minesweeper::{Finish, Game, Layout, Placement};

use super::entry::OwnEntry;
use super::history::{self, ResultRecord, State};
use super::replay::{self, ReplayId};
use super::{Board, BoardResult, ChallengeId, Score, Table, TimeBoard, Totals, rank_of};
use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::store::{Found, Key, Stored, Transaction};

pub(super) fn time_board(game: &Game) -> Option<TimeBoard> {
    let preset = game.ranked_on()?;
    Some(TimeBoard { preset, no_guess: game.view().layout == Layout::NoGuess })
}

/// The leaderboard for which a game counts.
pub(crate) fn board_name(game: &Game) -> Option<String> {
    time_board(game).map(TimeBoard::name).or_else(|| Some(game.challenge()?.id.clone()))
}

/// The account, unless it is being deleted. Requiring it keeps a result from outliving its player.
pub(super) fn living(found: &Found, player: PlayerId) -> Result<Option<Stored<Account>>> {
    let account = found.open::<Account>(&id::account_key(player))?;
    Ok(account.filter(|account| !account.value.deleting))
}

/// A result that is listed or held.
pub(super) struct Listing {
    pub player: PlayerId,
    pub board: Board,
    pub result: BoardResult,
    pub finish: Finish,
    /// How many games make up an entry.
    boards: u8,
}

impl Listing {
    /// That of the game under this key.
    pub fn of(player: PlayerId, key: &Key, game: &Game) -> Option<Self> {
        let finish = game.finish().filter(Finish::is_listed_or_held)?;
        let Finish { won, time_ms, bbbv_solved, at, .. } = finish;
        let result = BoardResult { won, time_ms, bbbv_solved, at, replay: ReplayId::of(key) };
        let board = match time_board(game) {
            Some(board) => Board::Times(board),
            None => Board::Challenge(ChallengeId::of(game)?),
        };
        let boards = game.challenge().map_or(1, |challenge| challenge.boards);
        Some(Self { player, board, result, finish, boards })
    }

    /// The result behind a replay, and its game's key. The replay's copy tells, since the game may be gone.
    pub async fn look_up(app: &App, id: ReplayId) -> Result<Option<(Self, Key)>> {
        let Some((game, key)) = replay::read_as_stored(app, id).await? else { return Ok(None) };
        let player = id::in_partition(&key.partition).and_then(id::parse);
        Ok(player.and_then(|player| Self::of(player, &key, &game)).zip(Some(key)))
    }

    /// That of this one game.
    pub fn score(&self) -> Score {
        match self.board {
            Board::Challenge(_) => Score::Attempt(self.result),
            Board::Times(_) | Board::Ratings(_) => Score::of_time(self.result),
        }
    }

    pub fn record_key(&self) -> Key {
        history::key(self.player, &self.board, &self.result)
    }

    pub fn record(&self, state: State) -> ResultRecord {
        ResultRecord { board: self.board.name(), result: self.result, state }
    }

    /// The all-time one first.
    fn tables(&self) -> Vec<Table> {
        self.board
            .periods()
            .iter()
            .map(|&period| self.board.table(period, self.result.at))
            .collect()
    }

    /// What [`Self::enter`] and [`Self::withdraw`] must have found.
    pub fn keys(&self) -> Vec<Key> {
        self.tables().iter().map(|table| table.entry_key(self.player)).collect()
    }

    /// Adds the writes that make it the player's entry, in each period in which they have no better. In a
    /// challenge of several boards, it joins their other results.
    pub async fn enter(
        &self,
        app: &App,
        transaction: &mut Transaction<'_>,
        found: &Found,
        account: &Account,
    ) -> Result<Placement> {
        let mut placement = Placement::default();
        for (nth, table) in self.tables().into_iter().enumerate() {
            let entry_key = table.entry_key(self.player);
            let previous = found.open::<OwnEntry>(&entry_key)?;
            let old = previous.as_ref().map(|old| &old.value);
            let new = OwnEntry::new(&table, self.player, self.score_after(old));
            let kept = old.filter(|old| self.boards == 1 && !new.is_better_than(old));
            if nth == 0 {
                let rank = rank_of(app, &table, &kept.unwrap_or(&new).entry).await?;
                let personal_best = old.is_none_or(|old| new.is_better_than(old));
                placement = Placement { rank, personal_best };
            }
            if kept.is_some() {
                continue;
            }
            if let Some(former_best) = old.filter(|_| nth == 0) {
                self.keep_record_of(transaction, &former_best.entry.score)?;
            }
            new.write(transaction, &entry_key, previous.as_ref(), !account.banned)?;
        }
        Ok(placement)
    }

    fn score_after(&self, entry: Option<&OwnEntry>) -> Score {
        let mut totals = match entry.map(|own| &own.entry.score) {
            _ if self.boards == 1 => return self.score(),
            Some(Score::Totals(totals)) => totals.clone(),
            _ => Totals { boards: self.boards, results: Vec::new() },
        };
        totals.add(self.result);
        Score::Totals(totals)
    }

    /// A best time from a game in format 4 has no record, and must come back if this one is struck.
    fn keep_record_of(&self, transaction: &mut Transaction, former_best: &Score) -> Result<()> {
        let (Board::Times(_), Some(result)) = (&self.board, former_best.result()) else {
            return Ok(());
        };
        let record = ResultRecord { result, ..self.record(State::Listed) };
        transaction.overwrite(&history::key(self.player, &self.board, &result), record)
    }

    /// Adds the writes that take it out of the player's entries. In each period, the best of their `other`
    /// times takes its place.
    pub fn withdraw(
        &self,
        transaction: &mut Transaction,
        found: &Found,
        account: &Account,
        others: &[BoardResult],
    ) -> Result<()> {
        for (&period, table) in self.board.periods().iter().zip(self.tables()) {
            let entry_key = table.entry_key(self.player);
            let Some(previous) = found.open::<OwnEntry>(&entry_key)? else { continue };
            let next = match previous.value.entry.score.clone() {
                Score::Totals(mut totals) => {
                    totals.remove(self.result.replay);
                    (!totals.results.is_empty()).then_some(Score::Totals(totals))
                }
                score if score.replay() != Some(self.result.replay) => continue,
                _ => {
                    let in_period = others
                        .iter()
                        .filter(|other| self.board.table(period, other.at).name == table.name);
                    in_period
                        .min_by_key(|other| (other.time_ms, other.at))
                        .copied()
                        .map(Score::of_time)
                }
            };
            match next.map(|score| OwnEntry::new(&table, self.player, score)) {
                Some(entry) => {
                    entry.write(transaction, &entry_key, Some(&previous), !account.banned)?
                }
                None => previous.value.delete(transaction, &entry_key)?,
            }
        }
        Ok(())
    }
}
