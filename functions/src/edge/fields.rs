//! Fields that several bodies have.

use minefield_core::{Millis, Name, PlayerId};
use unicode_normalization::UnicodeNormalization;

use crate::account::id;
use crate::error::{Error, Result};

const MAX_REASON_CHARS: usize = 200;

/// A time in RFC 3339. One without an offset is refused, since it could be in any zone.
pub(crate) fn time(field: &str, text: &str) -> Result<Millis> {
    let parsed = text.trim().parse::<jiff::Timestamp>().ok();
    parsed.and_then(|time| time.as_millisecond().try_into().ok()).ok_or_else(|| {
        Error::must_be(field, "a time with its offset from UTC, such as 2027-01-31T18:00:00Z")
    })
}

/// A line of text for people to read, trimmed. An empty one is none.
pub(crate) fn line(field: &str, text: &str, most_chars: usize) -> Result<Option<String>> {
    let line: String = text.trim().nfc().collect();
    if line.chars().count() > most_chars || line.chars().any(Name::disturbs_layout) {
        let rule =
            format!("one line of at most {most_chars} characters, with no control characters");
        return Err(Error::must_be(field, &rule).with("max", most_chars));
    }
    Ok((!line.is_empty()).then_some(line))
}

/// Why an operator acts, for the audit log.
pub(crate) fn reason(text: Option<String>) -> Result<Option<String>> {
    line("reason", &text.unwrap_or_default(), MAX_REASON_CHARS)
}

pub(crate) fn required_reason(text: Option<String>) -> Result<String> {
    reason(text)?.ok_or_else(|| Error::missing("reason"))
}

pub(crate) fn player(field: &str, text: &str) -> Result<PlayerId> {
    id::parse_typed(text).ok_or_else(|| Error::must_be(field, "a player's id"))
}
