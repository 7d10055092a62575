//! The open sockets, and a stand-in for the management API through which functions post to them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::StatusCode;
use futures_util::FutureExt;
use futures_util::future::{BoxFuture, ready};
use minefield_functions::{ManagementApi, PostError};
use tokio::sync::mpsc;
use tokio::sync::mpsc::error::TrySendError;

use crate::serve::overload::{ByteBudget, Share};

/// API Gateway's limit.
const MAX_MESSAGE_BYTES: usize = 128 * 1024;
const MAX_PUSHES_WAITING: usize = 256;
const MAX_BACKLOG_BYTES: usize = 8 << 20;

/// The sockets of one server, by their ids.
#[derive(Clone)]
pub struct OpenSockets {
    open: Arc<Mutex<HashMap<String, mpsc::Sender<Box<Push>>>>>,
    max: usize,
    /// For the pushes that wait behind another.
    backlog: ByteBudget,
}

/// It travels in a box, since even an empty channel keeps room for 32.
pub struct Push {
    pub text: String,
    _share: Share,
}

/// Once it is dropped, a push to it gets 410.
pub struct OpenSocket {
    /// The id by which functions push to it.
    pub id: String,
    /// What waits to be sent.
    pub pushes: mpsc::Receiver<Box<Push>>,
    all: OpenSockets,
}

impl OpenSockets {
    /// Room for this many sockets.
    pub fn up_to(max: usize) -> Self {
        Self { open: Arc::default(), max, backlog: ByteBudget::new(MAX_BACKLOG_BYTES, 0) }
    }

    /// `None` if there are too many.
    pub fn open(&self, id: String) -> Option<OpenSocket> {
        let (sender, pushes) = mpsc::channel(MAX_PUSHES_WAITING);
        let mut open = self.lock();
        (open.len() < self.max).then(|| {
            open.insert(id.clone(), sender);
            OpenSocket { id, pushes, all: self.clone() }
        })
    }

    pub(crate) fn count(&self) -> usize {
        self.lock().len()
    }

    /// Queues a text for a socket. The status is the management API's.
    pub fn push(&self, id: &str, text: String) -> StatusCode {
        if text.len() > MAX_MESSAGE_BYTES {
            return StatusCode::PAYLOAD_TOO_LARGE;
        }
        let open = self.lock();
        let Some(pushes) = open.get(id) else { return StatusCode::GONE };
        // So sockets that read nothing cannot starve those that keep up.
        let keeps_up = pushes.capacity() == pushes.max_capacity();
        let Ok(share) = self.backlog.take(if keeps_up { 0 } else { text.len() }) else {
            return StatusCode::TOO_MANY_REQUESTS;
        };
        match pushes.try_send(Box::new(Push { text, _share: share })) {
            Ok(()) => StatusCode::OK,
            Err(TrySendError::Full(_)) => StatusCode::TOO_MANY_REQUESTS,
            Err(TrySendError::Closed(_)) => StatusCode::GONE,
        }
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<String, mpsc::Sender<Box<Push>>>> {
        self.open.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl ManagementApi for OpenSockets {
    fn post<'a>(
        &'a self,
        connection: &'a str,
        text: &'a str,
    ) -> BoxFuture<'a, Result<(), PostError>> {
        let result = match self.push(connection, text.to_owned()) {
            StatusCode::OK => Ok(()),
            status => Err(PostError { status: Some(status.as_u16()), cause: status.to_string() }),
        };
        ready(result).boxed()
    }
}

impl Drop for OpenSocket {
    fn drop(&mut self) {
        self.all.lock().remove(&self.id);
    }
}
