//! Where a finished game of Minesweeper belongs on the leaderboards, and putting it there.

use minefield_core::PlayerId;
use minefield_core::minesweeper::{Finish, Game, Layout, Placement};

use super::entry::OwnEntry;
use super::replay::ReplayId;
use super::{Board, ChallengeId, Score, Table, TimeBoard, rank_of};
use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::store::{Found, Key, Stored, Transaction};

pub(super) fn time_board(game: &Game) -> Option<TimeBoard> {
    let preset = game.ranked_on()?;
    Some(TimeBoard { preset, no_guess: game.view().layout == Layout::NoGuess })
}

pub(super) fn challenge_id(game: &Game) -> Option<ChallengeId> {
    ChallengeId::parse(&game.challenge()?.id, 0)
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
    pub score: Score,
    pub replay: ReplayId,
    pub finish: Finish,
}

/// What listing a result did.
pub(super) struct Listed {
    pub placement: Placement,
    /// Whether it is now its player's entry in any period.
    pub is_entered: bool,
}

impl Listing {
    /// That of the game under this key.
    pub fn of(player: PlayerId, key: &Key, game: &Game) -> Option<Self> {
        let finish = game.finish().filter(Finish::is_listed_or_held)?;
        let Finish { won, time_ms, bbbv_solved, at, .. } = finish;
        let replay = ReplayId::of(key);
        let (board, score) = match time_board(game) {
            Some(board) => {
                (Board::Times(board), Score::Time { time_ms, bbbv: bbbv_solved, at, replay })
            }
            None => (
                Board::Challenge(challenge_id(game)?),
                Score::Attempt { won, time_ms, bbbv_solved, at, replay },
            ),
        };
        Some(Self { player, board, score, replay, finish })
    }

    /// The all-time one first.
    fn tables(&self) -> impl Iterator<Item = Table> {
        self.board.periods().iter().map(|&period| self.board.table(period, self.finish.at))
    }

    /// What [`Self::enter`] must have found.
    pub fn keys(&self) -> Vec<Key> {
        self.tables().map(|table| table.entry_key(self.player)).collect()
    }

    /// Adds the writes that make it the player's entry, in each period in which they have no better.
    pub async fn enter(
        &self,
        app: &App,
        transaction: &mut Transaction<'_>,
        found: &Found,
        account: &Account,
    ) -> Result<Listed> {
        let mut listed = Listed { placement: Placement::default(), is_entered: false };
        for (nth, table) in Vec::from_iter(self.tables()).into_iter().enumerate() {
            let entry_key = table.entry_key(self.player);
            let previous = found.open::<OwnEntry>(&entry_key)?;
            let new = OwnEntry::new(&table, self.player, self.score.clone());
            let kept =
                previous.as_ref().map(|old| &old.value).filter(|old| !new.is_better_than(old));
            if nth == 0 {
                let rank = rank_of(app, &table, &kept.unwrap_or(&new).entry).await?;
                listed.placement = Placement { rank, personal_best: kept.is_none() };
            }
            if kept.is_none() {
                new.write(transaction, &entry_key, previous.as_ref(), !account.banned)?;
                listed.is_entered = true;
            }
        }
        Ok(listed)
    }
}
