//! Whether an item can be opened as what its key says that it is.

use std::collections::HashMap;

use aws_sdk_dynamodb::types::AttributeValue;
use minefield_core::{minesweeper, tictactoe};

use super::AdminError;
use crate::account::external::ExternalOwner;
use crate::account::{Account, CodeOwner};
use crate::api::idempotency::KeptKey;
use crate::api::moderation::timed_bans::BanEnd;
use crate::api::moderation::{OwnReport, Report};
use crate::api::rooms::{MatchNote, RecentRooms, RoomItem, RoomRef};
use crate::error::{Error, Result};
use crate::events::StoredEvent;
use crate::results::announced::Announced;
use crate::results::challenge::Entrants;
use crate::results::challenge::notes::Note;
use crate::results::games::Ended;
use crate::results::history::ResultRecord;
use crate::results::replay::{OwnReplay, Shared};
use crate::results::{Attempts, Career, ChallengeRecord, Entry, Match, OwnEntry};
use crate::site::{SECRET_PARTITION, Settings};
use crate::store::{Item, Record};

/// Fails if the item is corrupt. One of a newer kind or format passes, since a later release may read it.
pub fn require_sound(item: &HashMap<String, AttributeValue>) -> Result<(), AdminError> {
    let item = Item(item.clone());
    let key = item.key();
    let opened = match (kind(&key.partition), kind(&key.sort)) {
        ("user", "game") => open::<minesweeper::Game>(&item),
        ("user", "player") => open::<Account>(&item),
        ("user", "career") => open::<Career>(&item),
        ("user", "entry") => open::<OwnEntry>(&item),
        ("user", "match") => open::<Match>(&item),
        ("user", "attempt") => open::<Attempts>(&item),
        ("user", "result") => open::<ResultRecord>(&item),
        ("user", "ended") => open::<Ended>(&item),
        ("user" | "challenges", "challenge") => open::<Note>(&item),
        ("user", "replay") => open::<OwnReplay>(&item),
        ("user", "claim" | "room") => open::<RecentRooms>(&item),
        ("user", "report") => open::<OwnReport>(&item),
        ("report", _) => open::<Report>(&item),
        ("ban", _) => open::<BanEnd>(&item),
        ("connection", _) => open::<RoomRef>(&item),
        ("tictactoe", "counter") => item.numbers_taken().map(drop),
        ("tictactoe", _) => open::<tictactoe::Game>(&item),
        ("user" | "organisers", "match-note") => open::<MatchNote>(&item),
        ("room", Announced::SORT_KEY) => open::<Announced>(&item),
        ("room", _) => open::<RoomItem>(&item),
        ("board" | "held", _) => open::<Entry>(&item),
        ("challenge", "entrants") => open::<Entrants>(&item),
        ("challenge", _) => open::<ChallengeRecord>(&item),
        ("replay", _) => open::<Shared>(&item),
        ("code", _) => open::<CodeOwner>(&item),
        ("external", _) => open::<ExternalOwner>(&item),
        ("event" | "audit", _) => open::<StoredEvent>(&item),
        ("site", "settings") => open::<Settings>(&item),
        ("key", _) => open::<KeptKey>(&item),
        _ => Ok(()),
    };
    match opened {
        Err(corrupt @ Error::Internal(_)) => Err(corrupt.into()),
        _ => Ok(()),
    }
}

/// Whether the item must stay out of exports: the keys' fingerprints, and the webhook with its secret.
pub fn is_secret(item: &HashMap<String, AttributeValue>) -> bool {
    item.get("pk")
        .is_some_and(|partition| partition.as_s().is_ok_and(|text| text == SECRET_PARTITION))
}

fn kind(key: &str) -> &str {
    key.split('#').next().unwrap_or_default()
}

fn open<R: Record>(item: &Item) -> Result<()> {
    item.open::<R>().map(drop)
}
