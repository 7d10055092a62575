//! How many requests this process has failed, for the console.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use minefield_core::Millis;

const HOURS_KEPT: usize = 24;

/// By the hour, counted from 1970.
#[derive(Default)]
pub(crate) struct Failures(Mutex<BTreeMap<u64, u64>>);

impl Failures {
    pub(super) fn count(&self, now: Millis) {
        let mut hours = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        *hours.entry(now / 3_600_000).or_default() += 1;
        if hours.len() > HOURS_KEPT {
            hours.pop_first();
        }
    }

    pub fn in_hour(&self, hour: u64) -> u64 {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).get(&hour).copied().unwrap_or(0)
    }
}
