//! Approving one result, striking it, and undoing that. Each is one transaction, with its event.

use minefield_core::minesweeper::{Game, Settlement};

use super::{MAX_RESULTS, unrecorded};
use crate::App;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::events;
use crate::keys::Operator;
use crate::results::history::{self, ResultRecord, State};
use crate::results::listing::{Listing, living};
use crate::results::replay::ReplayId;
use crate::results::{Board, BoardResult, Career, Period, held, own_entry};
use crate::store::{Found, Key, Transaction};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Decision {
    Approve,
    Strike,
    Unstrike,
}

impl Decision {
    fn action(self) -> &'static str {
        match self {
            Self::Approve => "result.approve",
            Self::Strike => "result.strike",
            Self::Unstrike => "result.unstrike",
        }
    }

    fn state_after(self, state: State) -> State {
        match (self, state) {
            (Self::Strike, _) => state.struck(),
            (Self::Approve, State::Held) | (Self::Unstrike, State::Struck { was_held: false }) => {
                State::Listed
            }
            (Self::Unstrike, State::Struck { was_held: true }) => State::Held,
            (Self::Approve | Self::Unstrike, _) => state,
        }
    }

    fn not_found(self) -> Error {
        Error::NotFound(if self == Self::Approve { "held result" } else { "result" })
    }
}

/// Applies a decision to the result that has this replay. Returns the result's new state, or `None` if it
/// was as the decision would leave it. Only a held result can be approved.
pub(crate) async fn decide(
    app: &App,
    operator: &Operator,
    replay: &str,
    decision: Decision,
    reason: Option<&str>,
) -> Result<Option<State>> {
    let replay = ReplayId::parse(replay).ok_or(decision.not_found())?;
    let (listing, game_key) = Listing::look_up(app, replay).await?.ok_or(decision.not_found())?;
    if decision == Decision::Strike {
        unrecorded::record_recent_wins(app, listing.player, &listing.board).await?;
    }
    let account_key = id::account_key(listing.player);
    let record_key = listing.record_key();
    let mut keys = listing.keys();
    keys.extend([account_key.clone(), record_key.clone(), game_key.clone()]);
    let mut transaction = app.store().transaction();
    let mut has_tried = false;
    loop {
        // Whatever changes a player's results writes their career, so it is read first and guards the rest.
        let stored_career = app.store().get(&Career::key(listing.player)).await?;
        let found = app.store().get_many(&keys).await?;
        let account = living(&found, listing.player)?.ok_or(decision.not_found())?;
        let record = found.open::<ResultRecord>(&record_key)?;
        // A result from a game in format 4 has no record.
        let from = record.as_ref().map_or(State::Listed, |record| record.value.state);
        let to = decision.state_after(from);
        if to == from {
            return match decision {
                // The try whose answer was lost has landed.
                _ if has_tried => Ok(Some(to)),
                Decision::Approve => Err(decision.not_found()),
                Decision::Strike | Decision::Unstrike => Ok(None),
            };
        }
        let mut career = Career::or_new(stored_career.as_ref());
        let change =
            Change { app, listing: &listing, found: &found, account: &account.value, from, to };
        let settlement = change.write_entries(&mut transaction, &mut career).await?;
        change.mark_game(&mut transaction, &game_key, settlement)?;
        transaction.require(&account_key, &account)?;
        transaction.put(&Career::key(listing.player), stored_career.as_ref(), career)?;
        transaction.put(&record_key, record.as_ref(), listing.record(to))?;
        events::add(
            app,
            &mut transaction,
            operator.act(decision.action(), Some(&replay.to_text()), reason),
        )?;
        if transaction.commit().await? {
            return Ok(Some(to));
        }
        has_tried = true;
    }
}

/// A result on its way from one state to another.
struct Change<'a> {
    app: &'a App,
    listing: &'a Listing,
    found: &'a Found,
    account: &'a Account,
    from: State,
    to: State,
}

impl Change<'_> {
    async fn write_entries(
        &self,
        transaction: &mut Transaction<'_>,
        career: &mut Career,
    ) -> Result<Settlement> {
        let Self { app, listing, found, account, from, to } = *self;
        let others = self.other_times().await?;
        match from {
            State::Listed => listing.withdraw(transaction, found, account, &others)?,
            State::Held => held::release(transaction, listing)?,
            State::Struck { .. } => {}
        }
        self.update_profile(career, &others).await?;
        Ok(match to {
            State::Listed => {
                Settlement::Entered(listing.enter(app, transaction, found, account).await?)
            }
            State::Held => {
                held::hold(transaction, listing, account)?;
                Settlement::Held
            }
            State::Struck { .. } => Settlement::Struck,
        })
    }

    /// The player's other listed results, if the board is one of times.
    async fn other_times(&self) -> Result<Vec<BoardResult>> {
        let Listing { player, ref board, result, .. } = *self.listing;
        let Board::Times(_) = board else { return Ok(Vec::new()) };
        let records = history::on_board(self.app, player, board, MAX_RESULTS).await?;
        let listed = records.iter().filter(|record| record.value.state == State::Listed);
        Ok(listed
            .map(|record| record.value.result)
            .filter(|other| other.replay != result.replay)
            .collect())
    }

    async fn update_profile(&self, career: &mut Career, others: &[BoardResult]) -> Result<()> {
        let Listing { player, ref board, result, .. } = *self.listing;
        let Board::Times(time_board) = *board else { return Ok(()) };
        let listed_in = |state: State| {
            let mut listed = others.to_vec();
            listed.extend((state == State::Listed).then_some(result));
            listed.sort_by_key(|result| result.at);
            Vec::from_iter(listed.iter().map(|result| result.time_ms))
        };
        let times = listed_in(self.to);
        let tally = career.tally(time_board);
        tally.replace_times(&listed_in(self.from), &times);
        // The best time may have no record, or be older than those that were read.
        let best = own_entry(self.app, &board.table(Period::All, 0), player).await?;
        let best =
            best.and_then(|entry| entry.score.result()).filter(|best| best.replay != result.replay);
        tally.best_ms = times.into_iter().chain(best.map(|best| best.time_ms)).min();
        Ok(())
    }

    /// Makes the game's standing say so, unless the game is gone, or a backup has brought it back.
    fn mark_game(
        &self,
        transaction: &mut Transaction,
        key: &Key,
        settlement: Settlement,
    ) -> Result<()> {
        let Some(stored) = self.found.open::<Game>(key)? else { return Ok(()) };
        if stored.value.finish().is_none_or(|finish| finish.at != self.listing.result.at) {
            return Ok(());
        }
        let mut game = stored.value.clone();
        game.settle(settlement);
        transaction.put(key, Some(&stored), game).map(drop)
    }
}
