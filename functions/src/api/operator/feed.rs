//! The feed of events, and the audit log.

use serde_json::json;

use crate::App;
use crate::edge::auth::{self, Duty};
use crate::edge::fields;
use crate::edge::http::{Request, Response};
use crate::edge::words::Word;
use crate::error::{Error, Reason, Result};
use crate::events::{self, Cursor, Logged, Stream};

/// A page that has only events which are not published is passed over, this many times.
const MAX_PAGES: usize = 20;

pub(crate) async fn get_key(app: &App, request: &Request) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Any).await?;
    Response::json(&json!({"name": operator.name, "role": operator.role.word()}))
}

pub(crate) async fn list_events(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Any).await?;
    let limit = request.limit(100, 500)?;
    let after = request.query("after")?.map(|text| start(app, text.trim())).transpose()?;
    let mut page = events::page_after(app, after.as_ref(), limit).await?;
    for _ in 0..MAX_PAGES {
        if page.is_last || page.events.iter().any(|logged| logged.event.is_published()) {
            break;
        }
        page = events::page_after(app, Some(&page.next), limit).await?;
    }
    let events = events::show(app, &page.events).await?;
    Response::json(&json!({"events": events, "next": page.next.as_str()}))
}

pub(crate) async fn list_audit(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Moderate).await?;
    let limit = request.limit(50, 100)?;
    let before = match request.query("before")? {
        Some(text) => cursor("before", &text)?,
        None => Cursor::last(),
    };
    let page = events::newest_before(app, Stream::Audit, &before, limit).await?;
    let next = (!page.is_last).then_some(page.next.as_str());
    Response::json(&json!({"events": events::show(app, &page.events).await?, "next": next}))
}

/// From a cursor, an event's id, a time or `now`.
fn start(app: &App, text: &str) -> Result<Cursor> {
    if text.eq_ignore_ascii_case("now") {
        Ok(Cursor::before(app.now()))
    } else if text.contains(':') {
        fields::time("after", text).map(Cursor::before)
    } else {
        cursor("after", text.strip_prefix(Logged::ID_PREFIX).unwrap_or(text))
    }
}

fn cursor(field: &str, text: &str) -> Result<Cursor> {
    Cursor::parse(text.trim()).ok_or_else(|| {
        Error::new(Reason::InvalidCursor, format!("{field} must be the next of an earlier answer"))
    })
}
