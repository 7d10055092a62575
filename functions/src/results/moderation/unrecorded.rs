//! Wins that were settled in format 4 of a game, and so have no record.

use minefield_core::PlayerId;
use minefield_core::minesweeper::Game;

use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::results::history::State;
use crate::results::listing::{Listing, living};
use crate::results::{Board, Career, replay};
use crate::store::{Key, Order, PAGE_ITEMS, Range};

/// Gives such wins a record and a replay, so that they can take a struck result's place. A strike of that
/// format's time left its games as they were, so only a time that is still among the profile's counts.
pub(super) async fn record_recent_wins(app: &App, player: PlayerId, board: &Board) -> Result<()> {
    let Board::Times(time_board) = *board else { return Ok(()) };
    let recent_ms = Career::read(app, player).await?.tally(time_board).recent_ms.clone();
    let partition = &id::account_key(player).partition;
    let most = Some(PAGE_ITEMS.into());
    let latest_games =
        Range { partition, prefix: "game#", order: Order::Newest, after: None, most };
    let mut wins = Vec::new();
    for item in app.store().page(&latest_games).await?.items {
        if item.format().is_ok_and(|format| format == 4)
            && let Some(game) = app.open_listed::<Game>(&item)?
            && let Some(listing) = Listing::of(player, &item.key(), &game.value)
            && game.value.settlement().is_some()
            && listing.board == *board
            && recent_ms.contains(&listing.result.time_ms)
        {
            wins.push((listing, item.key(), game.value));
        }
    }
    for (listing, key, game) in wins.iter().take(recent_ms.len()) {
        record(app, listing, key, game).await?;
    }
    Ok(())
}

async fn record(app: &App, listing: &Listing, key: &Key, game: &Game) -> Result<()> {
    let account_key = id::account_key(listing.player);
    let keys = [account_key.clone(), listing.record_key()];
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&keys).await?;
        let Some(account) =
            living(&found, listing.player)?.filter(|_| !found.has(&listing.record_key()))
        else {
            return Ok(());
        };
        transaction.require(&account_key, &account)?;
        transaction.put(&listing.record_key(), None, listing.record(State::Listed))?;
        replay::write(&mut transaction, key, game)?;
        if transaction.commit().await? {
            return Ok(());
        }
    }
}
