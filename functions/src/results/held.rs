//! Results so fast that they wait for an operator.
//!
//! Each is one more of its player's entries on its board, whose row is in a partition of its own. So a
//! strike, a ban and a deletion treat it as they do any other.

use minefield_core::PlayerId;
use minefield_core::minesweeper::{Finish, Game, Settlement};

use super::board::ENTRY_PREFIX;
use super::entry::OwnEntry;
use super::listing::{Listing, living};
use super::replay::{self, ReplayId};
use super::{Board, Career, Entry, ROW_PREFIX};
use crate::App;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::store::{Key, Transaction, Walk};

const PARTITION: &str = "held";
const NOT_HELD: Error = Error::NotFound("held result");

/// A result that waits.
pub(crate) struct Held {
    pub replay: ReplayId,
    pub player: PlayerId,
    pub board: Board,
    pub finish: Finish,
}

fn own_key(Listing { player, board, replay, .. }: &Listing) -> Key {
    id::key_in(*player, format!("{ENTRY_PREFIX}{}#held#{}", board.name(), replay.to_text()))
}

/// Adds the writes that put a result before the operator.
pub(super) fn hold(
    transaction: &mut Transaction,
    listing: &Listing,
    account: &Account,
) -> Result<()> {
    let entry = OwnEntry::apart(PARTITION, listing.player, listing.score.clone());
    entry.write(transaction, &own_key(listing), None, !account.banned)
}

/// The result behind a replay, and its game's key. The replay's copy tells, since the game may be gone.
async fn look_up(app: &App, id: ReplayId) -> Result<Option<(Listing, Key)>> {
    let Some((game, key)) = replay::read(app, id).await? else { return Ok(None) };
    let player = id::in_partition(&key.partition).and_then(id::parse);
    Ok(player.and_then(|player| Listing::of(player, &key, &game)).zip(Some(key)))
}

/// Gives `each` of the results that wait, but for those of banned players.
pub(crate) async fn each(app: &App, mut each: impl FnMut(Held)) -> Result<()> {
    let mut rows = Walk::new(app, PARTITION, ROW_PREFIX);
    while let Some(item) = rows.next_item().await? {
        let row = app.open_listed::<Entry>(&item)?;
        let Some(id) = row.and_then(|row| row.value.score.replay()) else { continue };
        if let Some((Listing { replay, player, board, finish, .. }, _)) = look_up(app, id).await? {
            each(Held { replay, player, board, finish });
        }
    }
    Ok(())
}

/// Lists the held result that has this replay, as it would have been when it ended.
pub(crate) async fn approve(app: &App, id: ReplayId) -> Result<()> {
    let (listing, game_key) = look_up(app, id).await?.ok_or(NOT_HELD)?;
    let (account_key, career_key) = (id::account_key(listing.player), Career::key(listing.player));
    let held_key = own_key(&listing);
    let mut keys = listing.keys();
    keys.extend([&account_key, &career_key, &held_key, &game_key].map(Key::clone));
    let mut transaction = app.store().transaction();
    let mut has_tried = false;
    loop {
        let found = app.store().get_many(&keys).await?;
        let Some(held) = found.open::<OwnEntry>(&held_key)? else {
            // The try whose answer was lost may have landed.
            return if has_tried { Ok(()) } else { Err(NOT_HELD) };
        };
        let account = living(&found, listing.player)?.ok_or(NOT_HELD)?;
        transaction.require(&account_key, &account)?;
        transaction.delete(&held_key)?;
        transaction.delete(&held.value.row_key())?;
        let listed = listing.enter(app, &mut transaction, &found, &account.value).await?;

        let stored_career = found.open(&career_key)?;
        let mut career = Career::or_new(stored_career.as_ref());
        if let Board::Times(board) = listing.board {
            career.tally(board).add_time(listing.finish.time_ms);
        }
        // A strike writes the career too, so the two cannot both succeed.
        transaction.put(&career_key, stored_career.as_ref(), career)?;
        if let Some(game) = found.open::<Game>(&game_key)? {
            let mut approved = game.value.clone();
            approved.settle(Settlement::Entered(listed.placement));
            transaction.put(&game_key, Some(&game), approved)?;
        }
        if transaction.commit().await? {
            return Ok(());
        }
        has_tried = true;
    }
}

/// A result that waits, as its row has it.
pub(crate) struct HeldRow {
    pub replay: ReplayId,
    pub player: [u8; 16],
    pub at: minefield_core::Millis,
}

/// Up to `most` of the results that wait.
pub(crate) async fn first(app: &App, most: usize) -> Result<Vec<HeldRow>> {
    let mut rows = Walk::new(app, PARTITION, ROW_PREFIX);
    let mut held = Vec::new();
    while held.len() < most
        && let Some(item) = rows.next_item().await?
    {
        let Some(Entry { player, score, .. }) = app.open_listed(&item)?.map(|row| row.value) else {
            continue;
        };
        if let super::Score::Time { at, replay, .. } | super::Score::Attempt { at, replay, .. } =
            score
        {
            held.push(HeldRow { replay, player, at });
        }
    }
    Ok(held)
}
