//! What an operator does to a player's entries.

mod refunds;

use minefield_core::PlayerId;
use minefield_core::minesweeper::{Game, Settlement};

use self::refunds::refund_victims;
use super::board::ENTRY_PREFIX;
use super::entry::OwnEntry;
use super::listing::Listing;
use super::{Board, Career, games};
use crate::App;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::store::{Key, Stored, Walk};

async fn entry_keys(app: &App, player: PlayerId, prefix: &str) -> Result<Vec<Key>> {
    let partition = &id::account_key(player).partition;
    let mut entries = Walk::new(app, partition, prefix);
    let mut keys = Vec::new();
    while let Some(item) = entries.next_item().await? {
        keys.push(item.key());
    }
    Ok(keys)
}

/// Takes a banned player's rows off the boards, or puts another's back. A page would hide them anyway,
/// but a rank is a count of rows.
pub(crate) async fn match_rows_to_ban(app: &App, player: PlayerId) -> Result<()> {
    let account_key = id::account_key(player);
    for key in entry_keys(app, player, ENTRY_PREFIX).await? {
        let mut transaction = app.store().transaction();
        loop {
            let found = app.store().get_many(&[key.clone(), account_key.clone()]).await?;
            let Some((own, account)) =
                found.open::<OwnEntry>(&key)?.zip(found.open::<Account>(&account_key)?)
            else {
                break;
            };
            transaction.require(&key, &own)?;
            transaction.require(&account_key, &account)?;
            if account.value.is_public() {
                transaction.overwrite(&own.value.row_key(), own.value.entry)?;
            } else {
                transaction.delete(&own.value.row_key())?;
            }
            if transaction.commit().await? {
                break;
            }
        }
    }
    Ok(())
}

/// What a strike changed.
#[derive(Debug, Default, PartialEq)]
pub struct Struck {
    /// Entries on the leaderboard, in all periods, and results that were held. A provisional rating is one.
    pub entries: usize,
    /// Games whose standing now says so.
    pub games: usize,
    /// Rounds whose lost points an opponent got back.
    pub refunds: usize,
}

/// Strikes all that a player has on a board. After a failure, it can be run again.
pub(crate) async fn strike(app: &App, board: &Board, player: PlayerId) -> Result<Struck> {
    games::catch_up(app, player).await?;
    let mut struck =
        Struck { entries: strike_entries(app, board, player).await?, ..Struck::default() };
    match board {
        Board::Ratings(game) => struck.refunds = refund_victims(app, game, player).await?,
        Board::Times(_) | Board::Challenge(_) => {
            struck.games = strike_games(app, board, player).await?
        }
    }
    Ok(struck)
}

/// Marks the player's games that claim a place on this board, and returns their number.
async fn strike_games(app: &App, board: &Board, player: PlayerId) -> Result<usize> {
    let partition = &id::account_key(player).partition;
    let mark = |stored: Option<&Stored<Game>>| {
        let mut game = stored.ok_or(Error::NotFound("game"))?.value.clone();
        game.settle(Settlement::Struck);
        Ok(game)
    };
    let mut games = Walk::new(app, partition, "game#");
    let mut struck = 0;
    while let Some(item) = games.next_item().await? {
        let Some(game) = app.open_listed::<Game>(&item)? else { continue };
        let listing = Listing::of(player, &item.key(), &game.value);
        if listing.is_none_or(|listing| listing.board != *board) {
            continue;
        }
        match app.store().update(&item.key(), mark).await {
            Ok(_) => struck += 1,
            Err(Error::NotFound(_)) => {}
            Err(error) => return Err(error),
        }
    }
    Ok(struck)
}

/// Takes a player's entries off a board in every period, and the times or the rating behind them out
/// of their profile. Returns the number of entries.
async fn strike_entries(app: &App, board: &Board, player: PlayerId) -> Result<usize> {
    let name = board.name();
    let mut transaction = app.store().transaction();
    let mut struck = 0;
    loop {
        // Every settling writes the career, so reading it first catches one that comes in between.
        let stored_career = app.store().get::<Career>(&Career::key(player)).await?;
        let keys = entry_keys(app, player, &format!("{ENTRY_PREFIX}{name}#")).await?;
        // A transaction takes 100 items, and each entry is two.
        let keys = &keys[..keys.len().min(49)];
        let mut career = Career::or_new(stored_career.as_ref());
        let had_rating = career.ratings.remove(&name).is_some();
        if keys.is_empty() && !had_rating {
            return Ok(struck);
        }
        let found = app.store().get_many(keys).await?;
        for key in keys {
            if let Some(own) = found.open::<OwnEntry>(key)? {
                transaction.delete(&own.value.row_key())?;
            }
            transaction.delete(key)?;
        }
        if let Some(tally) = career.classic.get_mut(&name) {
            tally.best_ms = None;
            tally.recent_ms.clear();
        }
        transaction.put(&Career::key(player), stored_career.as_ref(), career)?;
        if transaction.commit().await? {
            struck += keys.len().max(1);
        }
    }
}
