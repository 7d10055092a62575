//! The thread that makes the database's calls, one at a time, because SQLite's calls block.

use std::collections::VecDeque;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::thread::{self, JoinHandle, Thread};
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use dynoxide::storage::Storage;
use minefield_functions::items::Failure;
use tokio::sync::oneshot;

use super::Role;
use super::operations::{self, Call};
use super::rows::{self, Outcome, Write};
use super::sweep::Sweep;
use crate::stand_in::Answer;

/// From the start of one commit to the next, at least. Flushing the disk takes more of the processor than all
/// the rest of a move, so on a busy server writes wait for company. On a quiet one they need not wait.
const COMMIT_EVERY: Duration = Duration::from_millis(8);
const LONGEST_REST: Duration = Duration::from_millis(250);
const NO_ANSWER: &str = "the embedded database gave no answer";

enum Job {
    Read(Box<dyn FnOnce(&Storage) + Send>),
    Write(Write, oneshot::Sender<Outcome<()>>),
    Call(Call, oneshot::Sender<Answer>),
    Stop,
}

/// Dropping it closes the database.
pub struct Worker {
    queue: Queue,
    thread: Option<JoinHandle<()>>,
}

/// The way to a worker. It is as long as there are callers, which the server's lanes bound.
#[derive(Clone)]
pub struct Queue {
    jobs: Sender<Job>,
    storage: Weak<Mutex<Storage>>,
    thread: Thread,
}

impl Worker {
    pub fn start(storage: Storage, role: Role) -> io::Result<Self> {
        let is_file = storage.db_path().is_some();
        let storage = Arc::new(Mutex::new(storage));
        let (sender, jobs) = mpsc::channel();
        let schedule = Schedule {
            storage: storage.clone(),
            writes: Vec::new(),
            calls: VecDeque::new(),
            commit_every: if is_file { COMMIT_EVERY } else { Duration::ZERO },
            commit_due: Instant::now(),
            committed: Vec::new(),
            sweep: (role == Role::Server).then(|| Sweep::new(is_file)),
            rests_until: (role == Role::Admin).then(Instant::now),
        };
        let thread = thread::Builder::new().name("database".to_owned());
        let running = thread.spawn(move || schedule.run(&jobs))?;
        let thread = running.thread().clone();
        let queue = Queue { jobs: sender, storage: Arc::downgrade(&storage), thread };
        Ok(Self { queue, thread: Some(running) })
    }

    pub fn queue(&self) -> Queue {
        self.queue.clone()
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        drop(self.queue.jobs.send(Job::Stop));
        drop(self.thread.take().map(JoinHandle::join));
    }
}

impl Queue {
    pub async fn call(self, call: Call) -> Answer {
        self.ask(|caller| Job::Call(call, caller)).await.unwrap_or_else(|_| {
            Answer::error(StatusCode::INTERNAL_SERVER_ERROR, "InternalServerError", NO_ANSWER)
        })
    }

    pub async fn write(&self, write: Write) -> Outcome<()> {
        self.ask(|caller| Job::Write(write, caller)).await?
    }

    /// Reads one row. If the database is idle the caller's thread does so, which is quicker than waking the worker.
    pub async fn read<T: Send + 'static>(
        &self,
        read: impl FnOnce(&Storage) -> T + Send + 'static,
    ) -> Outcome<T> {
        if let Some(storage) = self.storage.upgrade()
            && let Ok(storage) = storage.try_lock()
        {
            return Ok(read(&storage));
        }
        self.ask(|caller| Job::Read(Box::new(|storage| drop(caller.send(read(storage)))))).await
    }

    async fn ask<T>(&self, job: impl FnOnce(oneshot::Sender<T>) -> Job) -> Outcome<T> {
        let (caller, answer) = oneshot::channel();
        let job = job(caller);
        let is_write = matches!(job, Job::Write(..));
        drop(self.jobs.send(job));
        // A worker that waits for its next commit sleeps through writes, since waking for each would
        // cost much of what the wait saves.
        if !is_write {
            self.thread.unpark();
        }
        answer.await.map_err(|_| Failure::Unknown(NO_ANSWER.to_owned()))
    }
}

/// What the worker has to do, and when. Commits take turns with the other calls, so that a line of
/// those holds up no move.
struct Schedule {
    /// Whoever gets the lock finds no write under way, and so reads nothing that could still be undone.
    storage: Arc<Mutex<Storage>>,
    writes: Vec<(Write, oneshot::Sender<Outcome<()>>)>,
    calls: VecDeque<(Call, oneshot::Sender<Answer>)>,
    commit_every: Duration,
    commit_due: Instant,
    /// The writes of the latest commit.
    committed: Vec<Write>,
    sweep: Option<Sweep>,
    /// Only `admin` rests.
    rests_until: Option<Instant>,
}

impl Schedule {
    fn run(mut self, jobs: &Receiver<Job>) {
        while let Ok(first) = self.wait(jobs) {
            for job in Vec::from_iter(first.into_iter().chain(jobs.try_iter())) {
                match job {
                    Job::Read(read) => drop(self.with_storage(read)),
                    Job::Write(write, caller) => self.writes.push((write, caller)),
                    Job::Call(call, caller) => self.calls.push_back((call, caller)),
                    Job::Stop => return,
                }
            }
            self.commit_if_due();
            self.answer_next_call();
            self.sweep_if_due();
        }
    }

    /// Waits until there is something to do, and returns the job that ended the wait, if one did.
    fn wait(&self, jobs: &Receiver<Job>) -> Result<Option<Job>, RecvTimeoutError> {
        let until = |due: Instant| due.saturating_duration_since(Instant::now());
        if !self.calls.is_empty() {
            return Ok(None);
        }
        if !self.writes.is_empty() {
            thread::park_timeout(until(self.commit_due));
            return Ok(None);
        }
        match jobs.recv_timeout(self.sweep.as_ref().map_or(Duration::MAX, |sweep| until(sweep.due)))
        {
            Err(RecvTimeoutError::Timeout) => Ok(None),
            job => job.map(Some),
        }
    }

    fn commit_if_due(&mut self) {
        // A caller who has stopped waiting takes the outcome to be unknown.
        self.writes.retain(|(_, caller)| !caller.is_closed());
        let now = Instant::now();
        if self.writes.is_empty() || (now < self.commit_due && !self.has_lone_writer()) {
            return;
        }
        self.commit_due = now + self.commit_every;
        let (writes, callers): (Vec<_>, Vec<_>) = self.writes.drain(..).unzip();
        let outcomes = self.with_storage(|storage| rows::commit(storage, &writes));
        for (caller, outcome) in callers.into_iter().zip(outcomes.unwrap_or_default()) {
            drop(caller.send(outcome));
        }
        self.committed = writes;
    }

    /// Whether one item is being written again and again, and no other. Its writer would wait in vain.
    fn has_lone_writer(&self) -> bool {
        matches!((&self.committed[..], &self.writes[..]), ([last], [(next, _)]) if next.has_row_of(last))
    }

    /// SQLite has no queue for its one write lock: a server that finds it taken sleeps, and tries
    /// again. So `admin` leaves the lock free for two thirds of the time.
    fn answer_next_call(&mut self) {
        let next = self.calls.pop_front().filter(|(_, caller)| !caller.is_closed());
        let Some((call, caller)) = next else { return };
        let rests_until = self.rests_until.filter(|_| !call.only_reads());
        if let Some(until) = rests_until {
            thread::sleep(until.saturating_duration_since(Instant::now()));
        }
        let began = Instant::now();
        if let Some(answer) = self.with_storage(|storage| operations::answer(storage, &call)) {
            drop(caller.send(answer));
        }
        if rests_until.is_some() {
            self.rests_until = Some(Instant::now() + (began.elapsed() * 2).min(LONGEST_REST));
        }
    }

    fn sweep_if_due(&mut self) {
        if let Some(mut sweep) = self.sweep.take_if(|sweep| sweep.due <= Instant::now()) {
            self.sweep = self.with_storage(|storage| sweep.go_on(storage)).map(|()| sweep);
        }
    }

    /// `None` after a panic, which leaves no transaction open.
    fn with_storage<T>(&self, work: impl FnOnce(&Storage) -> T) -> Option<T> {
        let storage = self.storage.lock().unwrap_or_else(PoisonError::into_inner);
        let result = catch_unwind(AssertUnwindSafe(|| work(&storage)));
        result.inspect_err(|_| drop(storage.rollback())).ok()
    }
}
