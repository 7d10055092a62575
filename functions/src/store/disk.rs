//! Noticing that the embedded database's disk is full, and that it has room again.

use std::sync::atomic::Ordering::Relaxed;

use aws_sdk_dynamodb::primitives::Blob;
use aws_sdk_dynamodb::types::AttributeValue;

use super::attempt::{Failure, PAGE_TIMEOUT};
use super::{Key, Store};
use crate::error::{Error, Result};

/// The error code of the embedded database for a write that it has rolled back for want of room.
pub const DISK_FULL_CODE: &str = "DiskFullException";
/// More than any game, so that room for this is room to play.
const PROBE_BYTES: usize = 100_000;

impl Store<'_> {
    /// The error for a call that the database has rejected.
    pub(super) fn rejection(&self, cause: String) -> Error {
        if !cause.contains(DISK_FULL_CODE) {
            return Error::Internal(cause);
        }
        self.disk_full.0.store(true, Relaxed);
        Error::DiskFull(cause)
    }

    /// Fails while the disk is full. It makes no call unless a write has failed for that reason.
    pub async fn require_room(&self) -> Result<()> {
        if !self.disk_full.0.load(Relaxed) {
            return Ok(());
        }
        let key = Key { partition: "probe".to_owned(), sort: "probe".to_owned() };
        let put = (self.client.put_item().table_name(self.table))
            .set_item(Some(key.attributes()))
            .item("filler", AttributeValue::B(Blob::new(vec![0; PROBE_BYTES])));
        self.attempt(PAGE_TIMEOUT, put.send()).await.map_err(still_full)?;
        let delete = self.client.delete_item().table_name(self.table);
        let delete = delete.set_key(Some(key.attributes()));
        self.attempt(PAGE_TIMEOUT, delete.send()).await.map_err(still_full)?;
        self.disk_full.0.store(false, Relaxed);
        Ok(())
    }
}

fn still_full<E>(failure: Failure<E>) -> Error {
    let (Failure::Declined(cause) | Failure::Unknown(cause) | Failure::Rejected(cause, _)) =
        failure;
    Error::DiskFull(cause)
}
