//! Keys, and what they read.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use minefield_functions::admin;
use serde_json::Value;

use super::{Client, World};

impl World {
    /// A client with a new key, whose name is its role, a dash and a number.
    pub async fn key(&self, role: &str) -> Client {
        static MADE: AtomicUsize = AtomicUsize::new(0);
        let name = format!("{role}-{}", MADE.fetch_add(1, Relaxed));
        self.with_token(&admin::create_key(&self.app, &name, role).await.unwrap())
    }

    /// The whole feed, once nothing is held back, but for the making of keys.
    pub async fn events(&self) -> Vec<Value> {
        let key = self.key("organiser").await;
        self.clock.advance(Duration::from_secs(11));
        let mut events = key.follow_feed(&mut String::new()).await;
        events.retain(|event| event["data"]["action"] != "key.create");
        events
    }
}

impl Client {
    /// The events that there are after a cursor, which it moves on.
    pub async fn follow_feed(&self, cursor: &mut String) -> Vec<Value> {
        let mut events = Vec::new();
        loop {
            let page = self.get(&format!("/operator/events?after={cursor}")).await.expect(200).json;
            page["next"].as_str().unwrap().clone_into(cursor);
            match page["events"].as_array().unwrap().as_slice() {
                [] => return events,
                more => events.extend_from_slice(more),
            }
        }
    }
}
