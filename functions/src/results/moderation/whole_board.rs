//! Striking all that a player has on one leaderboard.

use std::time::Duration;

use minefield_core::minesweeper::{Game, Settlement};
use minefield_core::{Millis, PlayerId};

use super::MAX_RESULTS;
use super::bans::entry_keys;
use super::refunds::refund_victims;
use crate::App;
use crate::account::id;
use crate::error::{Error, Result};
use crate::events::{self, Event};
use crate::keys::Operator;
use crate::results::board::ENTRY_PREFIX;
use crate::results::history::{self, ResultRecord};
use crate::results::listing::{Listing, living};
use crate::results::{Board, Career, OwnEntry, games};
use crate::store::{Stored, Walk};

/// A transaction takes 100 items. Each entry is two, and the career and the event are three.
const ENTRIES_AT_ONCE: usize = 48;
const RECORDS_AT_ONCE: usize = 90;

/// What a strike changed.
#[derive(Debug, Default, PartialEq, serde::Serialize)]
pub struct Struck {
    /// Entries on the leaderboard, in all periods, and results that were held. A provisional rating is one.
    pub entries: usize,
    /// Games whose standing now says so.
    pub games: usize,
    /// Rounds whose lost points an opponent got back.
    pub refunds: usize,
}

/// Strikes all that a player has on a board. What is left after `time_limit` or a failure is done by
/// running it again, and the entries go first.
pub(crate) async fn strike_board(
    app: &App,
    operator: &Operator,
    board: &Board,
    player: PlayerId,
    reason: Option<&str>,
    time_limit: Duration,
) -> Result<Struck> {
    let deadline = app.clock.now().saturating_add(time_limit);
    let strike = Strike { app, board, player, began_at: app.now(), deadline };
    let subject = format!("{} {}", id::to_text(player), board.name());
    let event = operator.act("board.strike", Some(&subject), reason);
    games::catch_up(app, player).await?;
    let mut struck = Struck { entries: strike.delete_entries(event).await?, ..Struck::default() };
    match board {
        Board::Ratings(game) => struck.refunds = refund_victims(app, game, player).await?,
        Board::Times(_) | Board::Challenge(_) => {
            strike.mark_records().await?;
            struck.games = strike.mark_games().await?;
        }
    }
    Ok(struck)
}

struct Strike<'a> {
    app: &'a App,
    board: &'a Board,
    player: PlayerId,
    /// A result from later on is left alone, since it may have an entry again.
    began_at: Millis,
    deadline: Duration,
}

impl Strike<'_> {
    fn require_time(&self) -> Result<()> {
        let has_time = self.app.clock.now() < self.deadline;
        has_time.then_some(()).ok_or_else(|| Error::Busy("a strike has more left to do".to_owned()))
    }

    /// Takes the entries off the board in every period, and the times or the rating behind them out of the
    /// profile. The event goes with the last of them. Returns the number of entries.
    async fn delete_entries(&self, event: Event) -> Result<usize> {
        let Self { app, player, .. } = *self;
        let name = self.board.name();
        let mut transaction = app.store().transaction();
        let (mut deleted, mut in_doubt) = (0, 0);
        loop {
            // Every settling writes the career, so reading it first catches one that comes in between.
            let stored_career = app.store().get::<Career>(&Career::key(player)).await?;
            let all_keys = entry_keys(app, player, &format!("{ENTRY_PREFIX}{name}#")).await?;
            let keys = &all_keys[..all_keys.len().min(ENTRIES_AT_ONCE)];
            let mut career = Career::or_new(stored_career.as_ref());
            let had_rating = career.ratings.remove(&name).is_some();
            if keys.is_empty() && !had_rating {
                return Ok(deleted + in_doubt);
            }
            let found = app.store().get_many(keys).await?;
            for key in keys {
                if let Some(own) = found.open::<OwnEntry>(key)? {
                    own.value.delete(&mut transaction, key)?;
                }
            }
            if let Some(tally) = career.classic.get_mut(&name) {
                tally.best_ms = None;
                tally.recent_ms.clear();
            }
            transaction.put(&Career::key(player), stored_career.as_ref(), career)?;
            if keys.len() == all_keys.len() {
                events::add(app, &mut transaction, event.clone())?;
            }
            in_doubt = keys.len().max(1);
            if transaction.commit().await? {
                deleted += std::mem::take(&mut in_doubt);
            }
        }
    }

    /// Or one of these results could take the place of one that is struck later.
    async fn mark_records(&self) -> Result<()> {
        let Self { app, board, player, .. } = *self;
        let mut records = history::on_board(app, player, board, MAX_RESULTS).await?;
        records.retain(|Stored { value: record, .. }| {
            record.state != record.state.struck() && record.result.at <= self.began_at
        });
        for records in records.chunks(RECORDS_AT_ONCE) {
            let account_key = id::account_key(player);
            let mut transaction = app.store().transaction();
            loop {
                let found = app.store().get_many(std::slice::from_ref(&account_key)).await?;
                let Some(account) = living(&found, player)? else { return Ok(()) };
                transaction.require(&account_key, &account)?;
                for Stored { value: record, .. } in records {
                    let struck = ResultRecord { state: record.state.struck(), ..record.clone() };
                    transaction.overwrite(&history::key(player, board, &record.result), struck)?;
                }
                if transaction.commit().await? {
                    break;
                }
            }
            self.require_time()?;
        }
        Ok(())
    }

    /// Marks the games that claim a place on the board, and returns their number.
    async fn mark_games(&self) -> Result<usize> {
        let Self { app, board, player, .. } = *self;
        let partition = &id::account_key(player).partition;
        let mark = |stored: Option<&Stored<Game>>| {
            let mut game = stored.ok_or(Error::NotFound("game"))?.value.clone();
            game.settle(Settlement::Struck);
            Ok(game)
        };
        let mut games = Walk::new(app, partition, "game#");
        let mut struck = 0;
        while let Some(item) = games.next_item().await? {
            self.require_time()?;
            let Some(game) = app.open_listed::<Game>(&item)? else { continue };
            let listing = Listing::of(player, &item.key(), &game.value);
            let is_meant =
                |listing: Listing| listing.board == *board && listing.result.at <= self.began_at;
            // Marking one that is not settled would lose its event.
            if !listing.is_some_and(is_meant) || game.value.settlement().is_none() {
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
}
