//! The solver's longer work. Under `minefield serve` other requests share the process, so the work
//! queues for a thread of its own. A Lambda function has one request, and never waits.
//!
//! It is one thread, and always the same: the worst analysis needs about 70 MB, and the allocator
//! keeps that much for each thread that has run one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc;
use std::thread;

use tokio::sync::{Semaphore, oneshot};

use crate::App;
use crate::error::{Error, Result};

/// Searches for a board, at work or waiting. The gateway cannot tell them from other moves, so without
/// this they could take all the turns that moves have.
const MAX_SEARCHES: usize = 4;

type Job = Box<dyn FnOnce() + Send>;

struct Solver {
    jobs: mpsc::Sender<Job>,
    searches: Semaphore,
}

impl Default for Solver {
    fn default() -> Self {
        let (jobs, queue) = mpsc::channel::<Job>();
        // A job that panics, or has no thread, drops its caller's channel, which `solve` reports.
        drop(thread::Builder::new().name("solver".into()).spawn(move || {
            for job in queue {
                drop(catch_unwind(AssertUnwindSafe(job)));
            }
        }));
        Self { jobs, searches: Semaphore::new(MAX_SEARCHES) }
    }
}

pub(super) async fn solve<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let (answer, answered) = oneshot::channel();
    let job = Box::new(move || drop(answer.send(work())));
    drop(app.memory::<Solver>().jobs.send(job));
    answered.await.map_err(|_| Error::Internal("the solver gave no answer".into()))
}

/// Does what [`solve`] does, unless too many searches are under way.
pub(crate) async fn search<T: Send + 'static>(
    app: &App,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    let solver = app.memory::<Solver>();
    let Ok(_place) = solver.searches.try_acquire() else {
        return Err(Error::Busy("too many searches for a board are under way".to_owned()));
    };
    solve(app, work).await
}
