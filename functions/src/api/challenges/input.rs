//! What creating a challenge and changing one have in common.

use minefield_core::Millis;

use crate::App;
use crate::edge::fields;
use crate::edge::http::Request;
use crate::edge::json::at_most;
use crate::error::{Error, Result};
use crate::results::DAY;
use crate::results::challenge::{ChallengeId, Entrants};

pub(super) const NOT_FOUND: Error = Error::NotFound("challenge");
pub(super) const HOUR: Millis = 3_600_000;
/// 31 days.
pub(super) const MAX_HOURS: u32 = 744;
const MAX_NOTICE: Millis = 366 * DAY;
const MAX_TITLE_CHARS: usize = 80;
const MAX_ENTRANTS: usize = 1_000;

pub(super) fn id_in_path(app: &App, request: &Request) -> Result<ChallengeId> {
    ChallengeId::parse(request.path_parameter("challenge"), app.now()).ok_or(NOT_FOUND)
}

pub(super) fn title(text: Option<String>) -> Result<Option<String>> {
    fields::line("title", &text.unwrap_or_default(), MAX_TITLE_CHARS)
}

pub(super) fn time(field: &str, text: Option<String>) -> Result<Option<Millis>> {
    text.map(|text| fields::time(field, &text)).transpose()
}

/// An id need not be a player's yet.
pub(super) fn entrants(ids: Option<Vec<String>>) -> Result<Entrants> {
    let Some(ids) = ids else { return Ok(Entrants(None)) };
    let parse =
        |(nth, id): (usize, &String)| Ok(fields::player(&format!("entrants[{nth}]"), id)?.0);
    let named = at_most("entrants", MAX_ENTRANTS, ids)?
        .iter()
        .enumerate()
        .map(parse)
        .collect::<Result<_>>()?;
    Ok(Entrants(Some(named)))
}

/// For a challenge that is yet to close.
pub(super) fn check_times(opens_at: Option<Millis>, closes_at: Millis, now: Millis) -> Result<()> {
    let start = opens_at.unwrap_or(now).max(now);
    if start - now > MAX_NOTICE {
        Err(Error::must_be("opens_at", "within a year from now"))
    } else if closes_at <= start {
        Err(Error::must_be("closes_at", "in the future, and after opens_at"))
    } else if closes_at - start > u64::from(MAX_HOURS) * HOUR {
        Err(Error::must_be(
            "closes_at",
            "within 31 days of the opening, or of now if that is later",
        ))
    } else {
        Ok(())
    }
}
