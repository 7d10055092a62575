//! Reading events in the order of their times.

use minefield_core::Millis;

use super::{Cursor, Logged, StoredEvent};
use crate::App;
use crate::error::Result;
use crate::store::{Item, Key, Order, Range};

const DAY: Millis = 24 * 3_600_000;
/// An event gets its time before its write lands, so a reader who went right up to the present could pass
/// over one. This is longer than the store goes on sending a write, with room for clocks that disagree.
const HELD_BACK: Millis = 10_000;

/// A partition of events.
#[derive(Clone, Copy)]
pub(crate) enum Stream {
    Feed,
    /// A copy of what operators did, which would be lost among the results.
    Audit,
}

impl Stream {
    pub fn partition(self) -> &'static str {
        match self {
            Self::Feed => "event",
            Self::Audit => "audit",
        }
    }

    pub(super) fn lifetime(self) -> Millis {
        match self {
            Self::Feed => 30 * DAY,
            Self::Audit => 365 * DAY,
        }
    }

    pub(super) fn key(self, cursor: &Cursor) -> Key {
        Key { partition: self.partition().to_owned(), sort: cursor.as_str().to_owned() }
    }

    /// DynamoDB can take days to delete what has expired, so the readers leave it out.
    fn start(self, now: Millis) -> Cursor {
        Cursor::before(now.saturating_sub(self.lifetime()))
    }
}

/// A run of events, of which some may not be published.
pub(crate) struct FeedPage {
    pub events: Vec<Logged>,
    /// Where to go on.
    pub next: Cursor,
    /// Whether there are no more for now.
    pub is_last: bool,
}

impl Cursor {
    /// Every event before this has landed, or never will.
    pub fn settled(app: &App) -> Self {
        Self::before(app.now().saturating_sub(HELD_BACK))
    }
}

impl Logged {
    /// The feed's event with this sort key, held back or not.
    pub async fn read(app: &App, sort: &str) -> Result<Option<Self>> {
        let Some(cursor) = Cursor::parse(sort) else { return Ok(None) };
        let stored = app.store().get::<StoredEvent>(&Stream::Feed.key(&cursor)).await?;
        Ok(stored.map(|stored| Self { cursor, event: stored.value.event }))
    }
}

/// The feed's next events, the oldest first.
pub(crate) async fn page_after(
    app: &App,
    after: Option<&Cursor>,
    limit: usize,
) -> Result<FeedPage> {
    let start = Stream::Feed.start(app.now());
    let from = after.filter(|&after| *after > start).unwrap_or(&start);
    let end = Cursor::settled(app);
    read(app, Stream::Feed, Order::Oldest, from, limit, |cursor| *cursor <= end).await
}

/// The events before a cursor, the newest first.
pub(crate) async fn newest_before(
    app: &App,
    stream: Stream,
    before: &Cursor,
    limit: usize,
) -> Result<FeedPage> {
    let start = stream.start(app.now());
    read(app, stream, Order::Newest, before, limit, |cursor| *cursor > start).await
}

async fn read(
    app: &App,
    stream: Stream,
    order: Order,
    from: &Cursor,
    limit: usize,
    is_within: impl Fn(&Cursor) -> bool,
) -> Result<FeedPage> {
    let after = Some(from.as_str().to_owned());
    let range =
        Range { partition: stream.partition(), prefix: "", order, after, most: Some(limit) };
    let found = app.store().page(&range).await?;
    let mut page =
        FeedPage { events: Vec::new(), next: from.clone(), is_last: found.next.is_none() };
    let with_cursor = |item| Some((Cursor::parse(Item::sort_key(item))?, item));
    for (cursor, item) in found.items.iter().filter_map(with_cursor) {
        if !is_within(&cursor) {
            page.is_last = true;
            break;
        }
        if let Some(stored) = app.open_listed::<StoredEvent>(item)? {
            page.events.push(Logged { cursor: cursor.clone(), event: stored.value.event });
        }
        page.next = cursor;
    }
    Ok(page)
}
