//! Results so fast that they wait for an operator.
//!
//! Each is one more of its player's entries on its board, whose row is in a partition of its own. So a
//! strike, a ban and a deletion treat it as they do any other.

use minefield_core::PlayerId;
use minefield_core::minesweeper::Finish;

use super::board::ENTRY_PREFIX;
use super::entry::OwnEntry;
use super::listing::Listing;
use super::replay::ReplayId;
use super::{Board, Entry, ROW_PREFIX};
use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::store::{Key, Transaction, Walk};

const PARTITION: &str = "held";

/// A result that waits.
pub(crate) struct Held {
    pub replay: ReplayId,
    pub player: PlayerId,
    pub board: Board,
    pub finish: Finish,
}

fn own_key(Listing { player, board, result, .. }: &Listing) -> Key {
    id::key_in(*player, format!("{ENTRY_PREFIX}{}#held#{}", board.name(), result.replay.to_text()))
}

fn own_entry(listing: &Listing) -> OwnEntry {
    OwnEntry::apart(PARTITION, listing.player, listing.score())
}

/// Adds the writes that put a result before the operator.
pub(super) fn hold(
    transaction: &mut Transaction,
    listing: &Listing,
    account: &Account,
) -> Result<()> {
    own_entry(listing).write(transaction, &own_key(listing), None, !account.banned)
}

/// Adds the writes that take a result out of those that wait.
pub(super) fn release(transaction: &mut Transaction, listing: &Listing) -> Result<()> {
    own_entry(listing).delete(transaction, &own_key(listing))
}

/// Gives `each` of the results that wait, but for those of banned players.
pub(crate) async fn each(app: &App, mut each: impl FnMut(Held)) -> Result<()> {
    let mut rows = Walk::new(app, PARTITION, ROW_PREFIX);
    while let Some(item) = rows.next_item().await? {
        let row = app.open_listed::<Entry>(&item)?;
        let Some(id) = row.and_then(|row| row.value.score.replay()) else { continue };
        if let Some((Listing { player, board, finish, .. }, _)) = Listing::look_up(app, id).await? {
            each(Held { replay: id, player, board, finish });
        }
    }
    Ok(())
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
        held.extend(score.result().map(|result| HeldRow {
            replay: result.replay,
            player,
            at: result.at,
        }));
    }
    Ok(held)
}
