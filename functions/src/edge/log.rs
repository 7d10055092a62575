//! The log: one line of JSON for each request or socket message, but for refusals that repeat.

use std::cell::Cell;

use minefield_core::Millis;
use serde::Serialize;
use serde_json::json;

use super::failures::Failures;
use super::repeats::{Kind, Repeats};
use crate::App;
use crate::edge::http::rfc3339;
use crate::error::{Code, Error, Result};
use crate::store::{Item, Record, Stored};

/// What a request is about, so that a player's complaint can be traced.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Game(String),
    Room(String),
}

tokio::task_local! {
    static SUBJECT: Cell<Option<Subject>>;
}

/// Runs a request, whose handler can then call [`about`].
pub(super) fn noting_subject<F: Future>(request: F) -> impl Future<Output = F::Output> {
    SUBJECT.scope(Cell::new(None), request)
}

/// Names the subject in the request's line. Give only an id that has been parsed.
pub(crate) fn about(subject: Subject) {
    // `minefield admin` has no request.
    let _ = SUBJECT.try_with(|noted| noted.set(Some(subject)));
}

/// It has no place for a body, a header or an open user id, any of which can be a secret.
#[derive(Serialize)]
struct Line<'a> {
    time: String,
    level: &'static str,
    route: &'static str,
    status: u16,
    ms: u64,
    request_id: Option<&'a str>,
    #[serde(flatten)]
    subject: Option<Subject>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<Code>,
    #[serde(skip_serializing_if = "Option::is_none")]
    detail: Option<&'a str>,
    /// Who has used up their allowance.
    #[serde(skip_serializing_if = "Option::is_none")]
    caller: Option<&'a str>,
    /// How many such refusals this line stands for, if it sums them up.
    #[serde(skip_serializing_if = "Option::is_none")]
    repeats: Option<u64>,
}

impl<'a> Line<'a> {
    fn new(route: &'static str, at: Millis, status: u16, error: Option<&'a Error>) -> Self {
        let is_paused = error.is_some_and(|error| error.code() == Code::Paused);
        Self {
            time: rfc3339(at),
            level: if status >= 500 && !is_paused { "ERROR" } else { "INFO" },
            route,
            status,
            ms: 0,
            request_id: None,
            subject: None,
            code: error.map(Error::code),
            detail: error.and_then(Error::detail),
            caller: error.and_then(limited_caller),
            repeats: None,
        }
    }
}

fn limited_caller(error: &Error) -> Option<&str> {
    match error {
        Error::RateLimited { caller, .. } => Some(caller),
        _ => None,
    }
}

impl App {
    pub(crate) fn log_request(
        &self,
        route: &'static str,
        request_id: Option<&str>,
        began: Millis,
        status: u16,
        error: Option<&Error>,
    ) {
        self.log_due_sums();
        if status == Code::Internal.status() {
            self.memory::<Failures>().count(began);
        }
        let refusal = error.filter(|error| limited_caller(error).is_some());
        if !refusal.is_some_and(|error| self.is_repeat(route, error)) {
            let ms = self.now().saturating_sub(began);
            let subject = SUBJECT.try_with(Cell::take).ok().flatten();
            let line = Line::new(route, began, status, error);
            self.write_line(&Line { ms, request_id, subject, ..line });
        }
    }

    /// Logs that a gateway has had no room for a request.
    pub(crate) fn log_shed(&self, route: &'static str, error: &Error) {
        self.log_due_sums();
        if !self.is_repeat(route, error) {
            self.write_line(&Line::new(route, self.now(), error.code().status(), Some(error)));
        }
    }

    fn is_repeat(&self, route: &'static str, error: &Error) -> bool {
        let kind = Kind {
            route,
            code: error.code(),
            detail: error.detail().map(str::to_owned),
            caller: limited_caller(error).map(str::to_owned),
        };
        self.memory::<Repeats>().absorb(kind, self.now())
    }

    fn log_due_sums(&self) {
        let now = self.now();
        for (kind, count) in self.memory::<Repeats>().take_due(now) {
            self.write_line(&Line {
                code: Some(kind.code),
                detail: kind.detail.as_deref(),
                caller: kind.caller.as_deref(),
                repeats: Some(count),
                ..Line::new(kind.route, now, kind.code.status(), None)
            });
        }
    }

    /// Logs a failure that no caller hears of.
    pub fn log_warning(&self, detail: &str) {
        self.write_line(&json!({"time": rfc3339(self.now()), "level": "WARN", "detail": detail}));
    }

    /// Logs such a failure under a name by which it can be counted.
    pub(crate) fn log_event(&self, event: &str, detail: &str) {
        let time = rfc3339(self.now());
        self.write_line(&json!({"time": time, "level": "WARN", "event": event, "detail": detail}));
    }

    /// Opens an item of a list. A corrupt one is logged and left out, so that it fails no other.
    pub(crate) fn open_listed<R: Record>(&self, item: &Item) -> Result<Option<Stored<R>>> {
        match item.open() {
            Err(Error::Internal(cause)) => {
                self.log_event("corrupt_item", &cause);
                Ok(None)
            }
            opened => opened.map(Some),
        }
    }

    /// Logs what a failure has left undone, unless the failure is only a refusal.
    pub(crate) fn log_failure(&self, what: &str, error: &Error) {
        if let Some(detail) = error.detail() {
            self.log_warning(&format!("{what}: {detail}"));
        }
    }

    pub(crate) fn write_line(&self, line: &impl Serialize) {
        if let Ok(line) = serde_json::to_string(line) {
            (self.log)(&line);
        }
    }
}
