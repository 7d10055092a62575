//! Allowances: what one caller may ask of one route, and add to the table through all of them.
//!
//! Each request puts its caller in debt by a length of time, which the clock pays off. One who owes
//! more than a burst's worth is refused. What a request weighs and stores is known only afterwards, so
//! that holds up the caller's next requests.

use std::sync::Arc;

use minefield_core::Millis;
use quick_cache::sync::Cache;

use super::caller::Caller;
use super::debt::Debt;
use super::needs::{Needs, Throttle};
use crate::App;
use crate::error::{Error, Result};
use crate::store::{Booking, Key, Pace, growth};

/// It takes this many callers to use up a throttle's burst.
const CALLERS_IN_A_BURST: u32 = 5;
/// What a caller can draw from a route.
const BYTES_PER_MILLISECOND: usize = 2_500;
/// A search for a board that ends in nothing has a small answer, and has used the solver's whole budget.
const FAILED_SEARCH: Millis = 1_000;
/// What a caller can add to the table, in bytes on disk. A new game each second needs less.
const STORED_A_DAY: u64 = 150_000_000;
const STORED_AT_ONCE: u64 = 10_000_000;
/// In place of a route's name, for the debt of what a caller has stored.
const STORAGE: &str = "";
const MAX_REMEMBERED: usize = 100_000;

/// Each caller's debt on each route.
struct Debts(Cache<(&'static str, Caller), Arc<Debt>>);

impl Default for Debts {
    fn default() -> Self {
        Self(Cache::new(MAX_REMEMBERED))
    }
}

/// Whether a route is one by which a caller adds to the table.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Storing {
    Yes,
    No,
}

/// A request that its caller's allowance has covered.
pub(super) struct Admitted<'a> {
    app: &'a App,
    on_route: Arc<Debt>,
    for_storage: Option<Arc<Debt>>,
    pace: Pace,
}

/// Counts a request, or refuses it.
pub(super) async fn admit<'a>(
    app: &'a App,
    route: &'static str,
    needs: &Needs,
    storing: Storing,
    caller: Caller,
) -> Result<Admitted<'a>> {
    let pace = pace(needs, caller);
    let refusal = |wait: Millis| Error::RateLimited {
        caller: caller.name(app),
        seconds: wait.div_ceil(1_000),
    };
    let debts = app.memory::<Debts>();
    let debt =
        |name| debts.0.get_or_insert_with(&(name, caller), || Ok::<_, Error>(Arc::default()));
    let for_storage = (storing == Storing::Yes).then(|| debt(STORAGE)).transpose()?;
    if let Some(debt) = &for_storage {
        debt.try_add(app, 0, time_to_store(STORED_AT_ONCE)).map_err(refusal)?;
    }
    let on_route = debt(route)?;
    on_route.try_add(app, pace.interval, pace.most_owed()).map_err(refusal)?;

    if app.one_of_many && needs.is_counted_in_table() {
        let key = Key { partition: format!("allowance#{}", caller.name(app)), sort: route.into() };
        let now = app.now();
        match app.store().book(&key, pace, now).await {
            Ok(Booking::Made) => {}
            Ok(Booking::Refused { paid_at }) => {
                let owed = paid_at.saturating_sub(now);
                // So that the refusals to come cost no write.
                on_route.set(app, owed);
                return Err(refusal(owed.saturating_sub(pace.most_owed())));
            }
            Err(error) => app.log_failure("a request was not counted in the table", &error),
        }
    }
    Ok(Admitted { app, on_route, for_storage, pace })
}

fn pace(needs: &Needs, caller: Caller) -> Pace {
    let Throttle { rate, burst } = needs.throttle.unwrap_or(Throttle::DEFAULT);
    // A key acts for a whole community, so it may use all of a route's throttle.
    if let Caller::Key(_) = caller {
        return Pace { interval: (1_000 / rate).into(), burst: burst.into() };
    }
    let interval = 1_000 * needs.callers / rate;
    Pace { interval: interval.into(), burst: (burst / CALLERS_IN_A_BURST).into() }
}

fn time_to_store(bytes: u64) -> Millis {
    (bytes * 86_400_000).div_ceil(STORED_A_DAY)
}

impl Admitted<'_> {
    /// Lets the request be handled, and charges for what that adds to the table.
    pub async fn run<T>(&self, handling: impl Future<Output = T>) -> T {
        let (result, bytes) = growth::measure(handling).await;
        if let Some(debt) = &self.for_storage {
            debt.add(self.app, time_to_store(bytes));
        }
        result
    }

    pub fn charge_for_bytes(&self, bytes: usize) {
        self.charge((bytes / BYTES_PER_MILLISECOND) as Millis);
    }

    pub fn charge_for_failed_search(&self) {
        self.charge(FAILED_SEARCH);
    }

    /// Raises what the request has cost to this, if it is more.
    fn charge(&self, cost: Millis) {
        self.on_route.add(self.app, cost.saturating_sub(self.pace.interval));
    }
}
