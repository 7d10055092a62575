//! A stand-in for the table's stream: a task that posts events, and sleeps while nobody plays.

use std::sync::Arc;

use minefield_functions::webhooks::Sender;
use minefield_functions::{App, Route, routes};
use tokio::sync::Notify;

/// What the requests and the task share. A wake-up that comes while the task is at work is kept for it.
#[derive(Default)]
pub struct WebhookTask {
    pub(super) sender: Sender,
    activity: Notify,
    settings_changed: Notify,
}

impl WebhookTask {
    pub(super) async fn run(self: Arc<Self>, app: Arc<App>) {
        loop {
            self.post_what_is_due(&app).await.notified().await;
        }
    }

    /// Returns what will tell that there may be more.
    pub async fn post_what_is_due(&self, app: &App) -> &Notify {
        let has_webhook = self.sender.follow_feed(app).await;
        if has_webhook { &self.activity } else { &self.settings_changed }
    }

    /// Call once a request has been handled, and so has written its events.
    pub(super) fn after_request(&self, route: &Route) {
        if route.name == routes::UPDATE_SETTINGS.name {
            self.settings_changed.notify_one();
        }
        // Health checks go on while nobody plays.
        if route.name != routes::PING.name {
            self.activity.notify_one();
        }
    }

    /// The same, for a socket's message or its end.
    pub(super) fn after_message(&self) {
        self.activity.notify_one();
    }
}
