//! Recording an event.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::{Cursor, Event, StoredEvent, Stream};
use crate::App;
use crate::account::secret;
use crate::error::Result;
use crate::store::{Key, Transaction};

/// The time of this process's latest event, in microseconds.
#[derive(Default)]
struct LatestTime(AtomicU64);

/// Events that one process makes within a microsecond keep their order.
fn next_cursor(app: &App, earlier: Option<Cursor>) -> Result<Cursor> {
    let now = app.clock.now().as_micros() as u64;
    let next = |latest: u64| if (now..now + 1_000).contains(&latest) { latest + 1 } else { now };
    let latest = app.memory::<LatestTime>().0.update(Relaxed, Relaxed, next);
    let earliest = earlier.map_or(0, |earlier| earlier.micros() + 1);
    Ok(Cursor::new(next(latest).max(earliest), u32::from_be_bytes(secret::random()?)))
}

/// The event's item, and before it the audit log's copy, if it belongs there.
fn items(cursor: &Cursor, event: Event) -> Vec<(Key, StoredEvent)> {
    let audit = matches!(event, Event::OperatorActed { .. }).then_some(Stream::Audit);
    let item = |stream: Stream| {
        let expires_at = cursor.time() + stream.lifetime();
        (stream.key(cursor), StoredEvent { event: event.clone(), expires_at })
    };
    audit.into_iter().chain([Stream::Feed]).map(item).collect()
}

/// Adds an event to a transaction. The event has the time of this call, so commit straight afterwards.
pub(crate) fn add(app: &App, transaction: &mut Transaction, event: Event) -> Result<()> {
    add_after(app, transaction, event, None).map(drop)
}

/// Like [`add`], but it follows an `earlier` event even if that had a faster clock. Returns its place.
pub(crate) fn add_after(
    app: &App,
    transaction: &mut Transaction,
    event: Event,
    earlier: Option<Cursor>,
) -> Result<Cursor> {
    let cursor = next_cursor(app, earlier)?;
    for (key, item) in items(&cursor, event) {
        transaction.overwrite(&key, item)?;
    }
    Ok(cursor)
}

/// Records an event by itself, for a change that has no transaction.
pub(crate) async fn record(app: &App, event: Event) -> Result<()> {
    let create = async |(key, item): (Key, StoredEvent)| app.store().create(&key, item).await;
    let items = items(&next_cursor(app, None)?, event);
    futures_util::future::try_join_all(items.into_iter().map(create)).await.map(drop)
}
