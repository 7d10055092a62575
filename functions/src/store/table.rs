use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use aws_sdk_dynamodb::Client;
use minefield_core::Millis;
use rand::rngs::StdRng;

use super::Items;
use super::write_cache::RecentWrites;
use crate::{App, Clock};

/// Whether this process has met a full disk, and has not seen room since.
#[derive(Default)]
pub(super) struct DiskFull(pub AtomicBool);

pub(crate) struct Store<'a> {
    pub(super) client: &'a Client,
    pub(super) items: &'a dyn Items,
    pub(super) table: &'a str,
    pub(super) clock: &'a dyn Clock,
    pub(super) recent: Arc<RecentWrites>,
    pub(super) disk_full: Arc<DiskFull>,
    pub(super) rng: StdRng,
    pub(super) retention: Option<Duration>,
}

impl App {
    /// The table, for the length of one request.
    pub(crate) fn store(&self) -> Store<'_> {
        Store {
            client: &self.client,
            items: &*self.items,
            table: &self.table,
            clock: &*self.clock,
            recent: self.memory(),
            disk_full: self.memory(),
            rng: self.rng(),
            retention: self.retention,
        }
    }
}

impl Store<'_> {
    /// When a game that is written now may expire, if the operator has set a retention.
    pub(super) fn retention_ends(&self) -> Option<Millis> {
        self.retention.map(|kept| (self.clock.now() + kept).as_millis() as Millis)
    }
}
