//! Bounds on the work and the bytes that `serve` has in flight.
//!
//! Lambda gives each invocation a machine of its own. Here a crowd of them would share one database,
//! all outlast their timeouts together, and retry. So they take turns, and what cannot have one soon is
//! turned away. Each kind of work has a lane, so that a flood of one kind leaves the others alone.

mod connection_slots;
mod file_limit;
mod socket_quota;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::timeout;

pub use self::connection_slots::{ConnectionSlots, Slot};
pub use self::file_limit::FileLimit;
pub use self::socket_quota::SocketQuota;

/// After this a caller is better off hearing no.
const MAX_WAIT: Duration = Duration::from_millis(1_500);

/// How many requests, and how many messages, are at work. Most of a turn is spent waiting for a commit, or for
/// the network. More would only move the queue out of the lanes and in front of everyone.
pub const AT_ONCE: usize = 32;

/// The bounds of one server.
pub struct Limits {
    /// The HTTP routes that touch a few items.
    pub requests: Lane,
    /// Those that read a range of them.
    pub lists: Lane,
    /// Hints, reviews and analyses.
    pub solver: Lane,
    /// The messages of all sockets.
    pub messages: Lane,
    /// Nobody waits for these, and a seat that misses its own falls silent instead.
    pub disconnects: Lane,
    /// Requests for the metrics, which matter most when the other lanes are full.
    pub scrapes: Lane,
    /// Requests whose body has yet to arrive. Each keeps its headers and its connection meanwhile.
    pub uploads: WaitingRoom,
    /// Bodies and messages that have come in.
    pub incoming: ByteBudget,
    /// Answers that their callers have yet to read.
    pub outgoing: ByteBudget,
    /// The messages whose rest a socket is waiting for, each counted as the longest.
    pub half_sent_messages: ByteBudget,
    /// The sockets' read buffers.
    pub socket_reads: ByteBudget,
    /// The sockets' write buffers.
    pub socket_writes: ByteBudget,
    /// By default there is no such limit.
    pub sockets_per_ip: SocketQuota,
    /// How long a socket has to sit down in a room, or to watch one.
    pub time_to_enter: Duration,
}

impl Limits {
    /// The default bounds, with this many requests, and as many messages, at work at once.
    pub fn new(at_once: usize) -> Self {
        let lane = |at_once, waiting| Lane::new(LaneSize { at_once, waiting, max_wait: MAX_WAIT });
        let max_wait = Duration::from_secs(60);
        Self {
            requests: lane(at_once, 512),
            lists: lane(2, 64),
            solver: lane(4, 32),
            messages: lane(at_once, 1_024),
            disconnects: Lane::new(LaneSize { at_once: 3, waiting: 20_000, max_wait }),
            scrapes: lane(2, 16),
            uploads: WaitingRoom::new(256),
            incoming: ByteBudget::new(16 << 20, 8 << 10),
            outgoing: ByteBudget::new(32 << 20, 8 << 10),
            half_sent_messages: ByteBudget::new(8 << 20, 0),
            // A `play` and a view fit in what is free. So 10,000 sockets keep 20 MB of these three budgets,
            // and 50 MB that is free.
            socket_reads: ByteBudget::new(8 << 20, 2 << 10),
            socket_writes: ByteBudget::new(4 << 20, 3 << 10),
            sockets_per_ip: SocketQuota::of(usize::MAX),
            time_to_enter: Duration::from_secs(30),
        }
    }

    /// The lanes of the players' work, by their names in the metrics.
    pub(super) fn lanes(&self) -> [(&'static str, &Lane); 5] {
        [
            ("requests", &self.requests),
            ("lists", &self.lists),
            ("solver", &self.solver),
            ("messages", &self.messages),
            ("disconnects", &self.disconnects),
        ]
    }
}

/// How much a [`Lane`] takes.
pub struct LaneSize {
    /// How many may be at work.
    pub at_once: usize,
    /// How many more may wait.
    pub waiting: usize,
    /// The longest that one of them waits.
    pub max_wait: Duration,
}

/// Turns, in the order of arrival. A turn lasts as long as its work, which goes on if its caller hangs up.
pub struct Lane {
    turns: Arc<Semaphore>,
    places: Arc<Semaphore>,
    size: LaneSize,
    /// When someone last arrived to find a turn free.
    clear_at: Mutex<Instant>,
}

pub struct Turn {
    _turn: OwnedSemaphorePermit,
    _place: OwnedSemaphorePermit,
}

impl Lane {
    /// An empty lane.
    pub fn new(size: LaneSize) -> Self {
        let turns = Arc::new(Semaphore::new(size.at_once));
        let places = Arc::new(Semaphore::new(size.at_once + size.waiting));
        Self { turns, places, size, clear_at: Mutex::new(Instant::now()) }
    }

    pub(super) fn running(&self) -> usize {
        self.size.at_once - self.turns.available_permits()
    }

    pub(super) fn waiting(&self) -> usize {
        let inside = self.size.at_once + self.size.waiting - self.places.available_permits();
        inside.saturating_sub(self.running())
    }

    /// How long one who arrives now may wait. A burst is worth waiting out. A queue that has stood for
    /// twice as long is an overload, in which long waits only make everyone late, and outlast their cause.
    fn allowed_wait(&self, now: Instant) -> Duration {
        let mut clear_at = self.clear_at.lock().unwrap_or_else(PoisonError::into_inner);
        if self.turns.available_permits() > 0 {
            *clear_at = now;
        }
        let max_wait = self.size.max_wait;
        let is_overloaded = now.duration_since(*clear_at) > 2 * max_wait;
        if is_overloaded { max_wait / 6 } else { max_wait }
    }

    /// An error says why not: at once if the lane is full, or after the longest wait.
    pub async fn turn(&self) -> Result<Turn, &'static str> {
        let place = self.places.clone().try_acquire_owned();
        let place = place.map_err(|_| "overloaded: too many are waiting")?;
        match timeout(self.allowed_wait(Instant::now()), self.turns.clone().acquire_owned()).await {
            Ok(Ok(turn)) => Ok(Turn { _turn: turn, _place: place }),
            _ => Err("overloaded: the wait for a turn was too long"),
        }
    }
}

/// Places for those whose clients keep them waiting. A newcomer always gets one, so that slow clients can
/// lock nobody out.
pub struct WaitingRoom {
    /// The oldest first. Dropping one tells its holder.
    places: Mutex<VecDeque<oneshot::Sender<()>>>,
    max: usize,
}

impl WaitingRoom {
    /// An empty room for this many.
    pub fn new(max: usize) -> Self {
        Self { places: Mutex::default(), max }
    }

    /// Holds a place, and ends when it has gone to a newcomer.
    pub(crate) async fn until_displaced(&self) {
        let (place, displaced) = oneshot::channel();
        self.admit(place);
        drop(displaced.await);
    }

    fn admit(&self, place: oneshot::Sender<()>) {
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        if places.len() >= self.max {
            places.retain(|place| !place.is_closed());
        }
        if places.len() >= self.max {
            places.pop_front();
        }
        places.push_back(place);
    }
}

/// A number of bytes, from which buffers take shares.
#[derive(Clone)]
pub struct ByteBudget {
    left: Arc<Semaphore>,
    free: usize,
}

/// Bytes of a budget, until it is dropped.
#[derive(Default)]
pub struct Share(Option<OwnedSemaphorePermit>);

impl ByteBudget {
    /// The first `free` bytes of each share do not count, so that large ones can never crowd out a move.
    pub fn new(bytes: usize, free: usize) -> Self {
        Self { left: Arc::new(Semaphore::new(bytes)), free }
    }

    /// An error says that too little is left.
    pub fn take(&self, bytes: usize) -> Result<Share, &'static str> {
        let mut share = Share::default();
        self.raise(&mut share, bytes).map(|()| share)
    }

    /// Makes a share enough for a buffer that has grown to this length.
    pub(crate) fn raise(&self, share: &mut Share, bytes: usize) -> Result<(), &'static str> {
        let held = share.0.as_ref().map_or(0, OwnedSemaphorePermit::num_permits);
        let lacking = bytes.saturating_sub(self.free + held);
        let more = self.left.clone().try_acquire_many_owned(lacking.try_into().unwrap_or(u32::MAX));
        let more = more.map_err(|_| "overloaded: too many large bodies are under way")?;
        match &mut share.0 {
            Some(permit) => permit.merge(more),
            None => share.0 = Some(more),
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_lane_waits_a_burst_out_but_not_a_lasting_overload() {
        let max_wait = Duration::from_secs(3_600);
        let lane = Lane::new(LaneSize { at_once: 1, waiting: 9, max_wait });
        let turn = lane.turn().await.unwrap();
        let began = Instant::now();
        assert_eq!(lane.allowed_wait(began + max_wait), max_wait);
        assert_eq!(lane.allowed_wait(began + 3 * max_wait), max_wait / 6);

        drop(turn);
        assert_eq!(lane.allowed_wait(began + 3 * max_wait), max_wait);
    }
}
