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
fn next_cursor(app: &App) -> Result<Cursor> {
    let now = app.clock.now().as_micros() as u64;
    let next = |latest: u64| if (now..now + 1_000).contains(&latest) { latest + 1 } else { now };
    let latest = app.memory::<LatestTime>().0.update(Relaxed, Relaxed, next);
    Ok(Cursor::new(next(latest), u32::from_be_bytes(secret::random()?)))
}

/// The event's item, and before it the audit log's copy, if it belongs there.
fn items(app: &App, event: Event) -> Result<Vec<(Key, StoredEvent)>> {
    let cursor = next_cursor(app)?;
    let audit = matches!(event, Event::OperatorActed { .. }).then_some(Stream::Audit);
    let item = |stream: Stream| {
        let expires_at = cursor.time() + stream.lifetime();
        (stream.key(&cursor), StoredEvent { event: event.clone(), expires_at })
    };
    Ok(audit.into_iter().chain([Stream::Feed]).map(item).collect())
}

/// Adds an event to a transaction. The event has the time of this call, so commit straight afterwards.
pub(crate) fn add(app: &App, transaction: &mut Transaction, event: Event) -> Result<()> {
    items(app, event)?.into_iter().try_for_each(|(key, item)| transaction.overwrite(&key, item))
}

/// Records an event by itself, for a change that has no transaction.
pub(crate) async fn record(app: &App, event: Event) -> Result<()> {
    let create = async |(key, item): (Key, StoredEvent)| app.store().create(&key, item).await;
    futures_util::future::try_join_all(items(app, event)?.into_iter().map(create)).await.map(drop)
}
