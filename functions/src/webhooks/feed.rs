//! Under `minefield serve`: the sender follows the feed, from a cursor in the table, and does its own retrying.

use std::time::Duration;

use minefield_core::Millis;
use serde::{Deserialize, Serialize};

use super::{HISTORY_AFTER, Sender};
use crate::App;
use crate::error::Result;
use crate::events::{self, Cursor};
use crate::site::{self, SECRET_PARTITION};
use crate::store::{Key, Record, packed_as_it_stands};

/// So this many events can go out ahead of one that waits for another try.
const PAGE_EVENTS: usize = 100;
const FIRST_PAUSE: Duration = Duration::from_secs(2);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// Longer than an event is tried. It ends the loop if the database stays down, or the clock is set back.
const MAX_PAUSES: usize = 30;

/// Every event up to here has had its last try.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Posted(Cursor);

packed_as_it_stands!(Posted);

impl Record for Posted {
    const WRITES_KEPT: usize = 8;
}

impl Posted {
    /// It belongs to the webhook, so like the webhook it is in no export.
    fn key() -> Key {
        Key { partition: SECRET_PARTITION.to_owned(), sort: "posted".to_owned() }
    }
}

enum Progress {
    NoWebhook,
    /// An event waits for another try.
    Waiting,
    /// Only what the feed holds back is left.
    CaughtUp,
}

impl Sender {
    /// Posts every event that has been written so far, and ends when none of them waits. That takes at least
    /// as long as the feed holds an event back. Returns false, at once, if there is no webhook.
    pub async fn follow_feed(&self, app: &App) -> bool {
        let awake_since = app.now();
        let written_so_far = Cursor::before(awake_since + 1);
        let mut pause = FIRST_PAUSE;
        for _ in 0..MAX_PAUSES {
            let is_all_shown = Cursor::settled(app) >= written_so_far;
            let progress = self.post_pages(app, awake_since).await.unwrap_or_else(|error| {
                app.log_failure("events were not posted to the webhook", &error);
                Progress::Waiting
            });
            pause = match progress {
                Progress::NoWebhook => return false,
                Progress::CaughtUp if is_all_shown => break,
                Progress::CaughtUp => FIRST_PAUSE,
                Progress::Waiting => LONGEST_PAUSE.min(2 * pause),
            };
            app.clock.pause(pause).await;
        }
        true
    }

    async fn post_pages(&self, app: &App, awake_since: Millis) -> Result<Progress> {
        loop {
            // For each page, so that a new address takes over in the middle of a backlog.
            let Some(webhook) = site::webhook(app).await? else { return Ok(Progress::NoWebhook) };
            let from = posted(app).await?.max(Cursor::before(webhook.since));
            let page = events::page_after(app, Some(&from), PAGE_EVENTS).await?;
            let waiting = self.deliver(app, &webhook, &page.events, awake_since).await?;
            let finished = match waiting {
                Some(place) => page.events.iter().take(place).next_back().map(|last| &last.cursor),
                None => Some(&page.next),
            };
            if let Some(cursor) = finished.filter(|&cursor| *cursor > from) {
                app.store().update(&Posted::key(), |_| Ok(Posted(cursor.clone()))).await?;
            }
            if waiting.is_some() {
                return Ok(Progress::Waiting);
            }
            if page.is_last {
                return Ok(Progress::CaughtUp);
            }
        }
    }
}

/// A table can have had a webhook for long before a server first runs on it, if a stack has served it.
async fn posted(app: &App) -> Result<Cursor> {
    let first = Posted(Cursor::before(app.now().saturating_sub(HISTORY_AFTER)));
    let stored = (app.store())
        .update(&Posted::key(), |stored| Ok(stored.map_or(&first, |found| &found.value).clone()))
        .await?;
    Ok(stored.value.0)
}
