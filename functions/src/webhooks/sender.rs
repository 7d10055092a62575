//! Which events are posted, and for how long a failed one is tried again.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use aws_smithy_http_client::Connector;
use futures_util::future::join_all;
use minefield_core::Millis;
use tokio::sync::OnceCell;

use super::post::{PostFailure, connector, post};
use crate::App;
use crate::error::{Error, Result};
use crate::events::{self, Logged};
use crate::site::Webhook;

/// Not counted from an event's first try, or a receiver that is down would make the backlog grow for ever.
const RETRY_FOR: Millis = 5 * 60_000;
const POSTS_AT_ONCE: usize = 10;
/// Many times a page of the feed, or a batch of the stream.
const FINISHED_IDS_KEPT: usize = 1_000;

/// Posts events to the webhook. A process needs one.
#[derive(Default)]
pub struct Sender {
    connector: OnceCell<Connector>,
    tally: Mutex<Tally>,
}

#[derive(Default)]
struct Tally {
    /// The events that were lately delivered or lost. They come again with an earlier one that has failed.
    finished: VecDeque<String>,
    counts: PostCounts,
}

/// How a sender's posts have ended.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PostCounts {
    /// The receiver took the event.
    pub delivered: u64,
    /// It did not, and the event waits for another try.
    pub failed: u64,
    /// It did not, and that was the event's last try.
    pub lost: u64,
}

impl Tally {
    fn finish(&mut self, id: String) {
        if self.finished.len() >= FINISHED_IDS_KEPT {
            self.finished.pop_front();
        }
        self.finished.push_back(id);
    }
}

impl Sender {
    /// Since the sender was made.
    pub fn counts(&self) -> PostCounts {
        self.tally().counts
    }

    /// Tries each of these events once. Returns the place of the first that waits for another try.
    /// An event's minutes of retries run from its own time, or from `awake_since` if that is later.
    pub(super) async fn deliver(
        &self,
        app: &App,
        webhook: &Webhook,
        events: &[Logged],
        awake_since: Millis,
    ) -> Result<Option<usize>> {
        let is_due = |logged: &&Logged| {
            logged.event.is_published()
                && logged.cursor.time() >= webhook.since
                && !self.tally().finished.contains(&logged.id())
        };
        let due = Vec::from_iter(events.iter().filter(is_due).cloned());
        for group in due.chunks(POSTS_AT_ONCE) {
            let bodies = events::show(app, group).await?;
            let connector = self.connector().await?;
            let attempts = (group.iter().zip(bodies))
                .map(|(logged, body)| post(app, connector, webhook, logged.id(), body.to_string()));
            for (logged, outcome) in group.iter().zip(join_all(attempts).await) {
                let last_try_from = logged.cursor.time().max(awake_since) + RETRY_FOR;
                self.record(app, logged.id(), outcome, app.now() >= last_try_from);
            }
        }
        Ok(events.iter().position(|logged| is_due(&logged)))
    }

    fn record(&self, app: &App, id: String, outcome: Result<(), PostFailure>, is_last_try: bool) {
        match outcome {
            Ok(()) => {
                self.tally().counts.delivered += 1;
                self.tally().finish(id);
            }
            Err(failure) if is_last_try => {
                self.tally().counts.lost += 1;
                app.log_event("webhook_lost", &format!("{id}: {failure}"));
                self.tally().finish(id);
            }
            Err(failure) => {
                self.tally().counts.failed += 1;
                app.log_event("webhook_failed", &format!("{id}: {failure}"));
            }
        }
    }

    /// It is made at the first post, so a service without a webhook needs no certificates.
    async fn connector(&self) -> Result<&Connector> {
        let made = self.connector.get_or_try_init(|| tokio::task::spawn_blocking(connector)).await;
        made.map_err(|error| Error::Internal(format!("making the webhook's client: {error}")))
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
