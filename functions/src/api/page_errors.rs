//! Errors that the web client could not handle, for the operator's log.

use std::sync::{Mutex, PoisonError};

use minefield_core::Millis;
use serde::Deserialize;
use serde_json::json;

use crate::App;
use crate::account::{Code, Token};
use crate::edge::http::{Request, Response, rfc3339};
use crate::error::Result;
use crate::events::{self, Event};

const MAX_MESSAGE_CHARS: usize = 500;
const MAX_STACK_CHARS: usize = 2_000;
const MAX_PER_MINUTE: u32 = 20;

#[derive(Deserialize)]
struct Report {
    message: String,
    stack: Option<String>,
}

/// The reports of one minute. Anyone can send them, and `minefield serve` has no other throttle.
#[derive(Default)]
struct ReportCount(Mutex<Minute>);

#[derive(Default)]
struct Minute {
    /// Counted from 1970.
    number: u64,
    reports: u32,
}

impl ReportCount {
    fn admit(&self, now: Millis) -> bool {
        let mut minute = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let number = now / 60_000;
        if minute.number != number {
            *minute = Minute { number, reports: 0 };
        }
        minute.reports = minute.reports.saturating_add(1);
        minute.reports <= MAX_PER_MINUTE
    }
}

pub(crate) async fn report_error(app: &App, request: &Request) -> Result<Response> {
    let report: Report = request.body()?;
    let tidy = |text: String, most| {
        let text = Code::erased_from(&Token::erased_from(&text));
        text.chars().take(most).collect::<String>()
    };
    let message = tidy(report.message, MAX_MESSAGE_CHARS);
    let stack = report.stack.map(|stack| tidy(stack, MAX_STACK_CHARS));
    if app.memory::<ReportCount>().admit(app.now()) {
        let time = rfc3339(app.now());
        app.write_line(
            &json!({"time": time, "level": "WARN", "client_error": message, "stack": stack}),
        );
        if let Err(error) = events::record(app, Event::PageError).await {
            app.log_failure("a page's error was not counted", &error);
        }
    }
    Ok(Response::empty(204))
}
