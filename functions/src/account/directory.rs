//! Reading and changing accounts. A process remembers what it has read, so that a move needs no lookup.

use std::sync::Arc;

use minefield_core::room::Status;
use minefield_core::{Millis, PlayerId};
use quick_cache::sync::Cache;

use super::{Account, external, id};
use crate::App;
use crate::error::Result;
use crate::events::{self, Event};
use crate::store::{Stored, Transaction};

/// A sign-out, a ban or a deletion reaches every process within this time.
const MEMORY_LASTS: Millis = 25_000;
const MAX_REMEMBERED: usize = 10_000;

struct Memory(Cache<[u8; 16], Reading>);

#[derive(Clone)]
struct Reading {
    /// When the call was made, which is no later than the state that it saw.
    at: Millis,
    account: Option<Arc<Account>>,
}

impl Default for Memory {
    fn default() -> Self {
        Self(Cache::new(MAX_REMEMBERED))
    }
}

fn remember(app: &App, player: PlayerId, at: Millis, account: Option<Account>) -> Reading {
    let reading = Reading { at, account: account.map(|account| Arc::new(account.seen_at(at))) };
    app.memory::<Memory>().0.insert(player.0, reading.clone());
    reading
}

fn recall(app: &App, player: PlayerId) -> Option<Reading> {
    let reading = app.memory::<Memory>().0.get(&player.0)?;
    (app.now().checked_sub(reading.at)? < MEMORY_LASTS).then_some(reading)
}

pub(super) fn forget(app: &App, player: PlayerId) {
    app.memory::<Memory>().0.remove(&player.0);
}

/// The account as this process lately saw it. It may let someone in, but refuse nobody on its word.
pub(crate) fn remembered(app: &App, player: PlayerId) -> Option<Arc<Account>> {
    recall(app, player)?.account
}

pub(crate) async fn read(app: &App, player: PlayerId) -> Result<Option<Arc<Account>>> {
    let at = app.now();
    let stored = app.store().get(&id::account_key(player)).await?;
    Ok(remember(app, player, at, stored.map(|stored| stored.value)).account)
}

/// Stores what `decide` makes of the account as it is now. The same transaction makes the item of each
/// code that it gains, and deletes that of each code that it loses. So no race or crash leaves one behind.
/// The same goes for its external id.
pub(crate) async fn update(
    app: &App,
    player: PlayerId,
    decide: impl FnMut(Option<&Account>) -> Result<Account>,
) -> Result<Account> {
    update_with_event(app, player, None, decide).await
}

/// Does what [`update`] does, and records the event if the account changes.
pub(crate) async fn update_with_event(
    app: &App,
    player: PlayerId,
    event: Option<Event>,
    decide: impl FnMut(Option<&Account>) -> Result<Account>,
) -> Result<Account> {
    let at = app.now();
    let result = write(app, player, event, decide).await;
    match &result {
        Ok(account) => drop(remember(app, player, at, Some(account.clone()))),
        Err(_) => forget(app, player),
    }
    result
}

async fn write(
    app: &App,
    player: PlayerId,
    event: Option<Event>,
    mut decide: impl FnMut(Option<&Account>) -> Result<Account>,
) -> Result<Account> {
    let key = id::account_key(player);
    let mut transaction = app.store().transaction();
    let mut sent: Vec<Stored<Account>> = Vec::new();
    loop {
        let read = app.store().get::<Account>(&key).await;
        let read = read.map_err(|error| transaction.after_failure(error))?;
        // A write whose reply was lost may have landed.
        if let Some(landed) =
            sent.iter().find(|own| read.as_ref().is_some_and(|read| read.descends_from(own)))
        {
            return Ok(landed.value.clone());
        }
        let before = read.as_ref().map(|read| &read.value);
        let account = decide(before.cloned().map(|before| before.seen_at(app.now())).as_ref())?;
        if before == Some(&account) {
            return Ok(account);
        }
        let added = match_items(app, &mut transaction, player, before, &account).await;
        added.map_err(|error| transaction.after_failure(error))?;
        sent.push(transaction.put(&key, read.as_ref(), account.clone())?);
        if let Some(event) = &event {
            events::add(app, &mut transaction, event.clone())?;
        }
        if transaction.commit().await? {
            return Ok(account);
        }
    }
}

/// Adds the writes for the items that lead to an account.
async fn match_items(
    app: &App,
    transaction: &mut Transaction<'_>,
    player: PlayerId,
    before: Option<&Account>,
    account: &Account,
) -> Result<()> {
    let old_codes = before.map(|before| before.code_items(player)).unwrap_or_default();
    let new_codes = account.code_items(player);
    for code in old_codes.keys().filter(|code| !new_codes.contains_key(code)) {
        transaction.delete(code)?;
    }
    for (code, owner) in new_codes.iter().filter(|(code, _)| !old_codes.contains_key(code)) {
        transaction.put(code, None, owner.clone())?;
    }
    match (before.and_then(|before| before.external_id.as_deref()), &account.external_id) {
        (None, Some(gained)) => external::claim(app, transaction, gained, player).await,
        (Some(lost), None) => external::release(app, transaction, lost, player).await,
        _ => Ok(()),
    }
}

/// The present accounts of these distinct players. One whose item cannot be opened is left out.
pub(crate) async fn read_many(
    app: &App,
    players: &[PlayerId],
) -> Result<Vec<(PlayerId, Option<Arc<Account>>)>> {
    let at = app.now();
    let keys = Vec::from_iter(players.iter().copied().map(id::account_key));
    let found = app.store().get_many(&keys).await?;
    let account = |(&player, key)| {
        let stored = found.open::<Account>(key).ok()?;
        Some((player, remember(app, player, at, stored.map(|stored| stored.value)).account))
    };
    Ok(players.iter().zip(&keys).filter_map(account).collect())
}

/// The present status of each of these distinct players, but for those whose item cannot be opened.
pub(crate) async fn statuses(app: &App, players: &[PlayerId]) -> Result<Vec<Status>> {
    let accounts = read_many(app, players).await?.into_iter();
    Ok(accounts.map(|(player, account)| Account::status(account.as_deref(), player)).collect())
}

/// Their statuses as this process lately saw them, if it has seen them all.
pub(crate) fn remembered_statuses(app: &App, players: &[PlayerId]) -> Option<Vec<Status>> {
    let status = |&player| Some(Account::status(recall(app, player)?.account.as_deref(), player));
    players.iter().map(status).collect()
}
