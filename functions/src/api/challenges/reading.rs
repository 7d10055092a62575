//! Reading one challenge, and the list of a caller's.

use std::collections::HashMap;

use futures_util::future::try_join_all;
use serde_json::Value;

use super::body::challenge_json;
use super::input::id_in_path;
use crate::App;
use crate::edge::auth::{self, Actor, Duty, UserId};
use crate::edge::http::{Listing, Request, Response};
use crate::error::Result;
use crate::results::challenge::notes::{KEYS_PARTITION, NOTE_PREFIX, Note, invitations_end};
use crate::results::challenge::{ChallengeRecord, Entrants};
use crate::store::{Item, Stored};

const MAX_LISTED: usize = 50;
/// Showing a challenge reads four items, of which its entrants can be as large as five.
const READS_FOR_ONE: usize = 8;

pub(crate) async fn get_challenge(app: &App, request: &Request) -> Result<Response> {
    let caller = auth::optional_actor(app, request, Duty::Any).await?;
    let id = id_in_path(app, request)?;
    let challenge = ChallengeRecord::load(app, &id).await?;
    let entrants = Entrants::read(app, &id).await?;
    let body = challenge_json(app, &id, &challenge, &entrants, caller.as_ref()).await?;
    Ok(Response::json(&body)?.shared_unless(caller.is_some()))
}

pub(crate) async fn list_challenges(app: &App, request: &Request) -> Result<Response> {
    let caller = auth::actor(app, request, Duty::Organise).await?;
    let partition = match caller.player() {
        Some(player) => UserId::of(player).partition(),
        None => KEYS_PARTITION.to_owned(),
    };
    let mut listing =
        Listing::new(app, request, "/challenges".to_owned(), None)?.at_most(MAX_LISTED);
    loop {
        let page = listing.read_page(&partition, NOTE_PREFIX).await?;
        listing.count_lookups(page.items.len() * READS_FOR_ONE);
        let bodies =
            try_join_all(page.items.iter().map(|item| noted_challenge(app, item, &caller))).await?;
        let sort_keys = page.items.iter().map(|item| item.sort_key().to_owned());
        let bodies: HashMap<String, Option<Value>> = sort_keys.zip(bodies).collect();
        let show = |sort_key: &str, _: Stored<Note>| bodies.get(sort_key)?.as_ref();
        if listing.add_page(page, show)?.is_some() {
            return listing.finish();
        }
    }
}

/// `None` for an invitation that no longer holds.
async fn noted_challenge(app: &App, item: &Item, caller: &Actor) -> Result<Option<Value>> {
    let (Ok(note), Some(id)) = (item.open::<Note>(), Note::challenge_in(item.sort_key())) else {
        return Ok(None);
    };
    let Some(challenge) = app.store().get::<ChallengeRecord>(&id.key()).await? else {
        return Ok(None);
    };
    let entrants = Entrants::read(app, &id).await?;
    let is_named = entrants.named().any(|named| Some(named) == caller.player());
    let is_invited = is_named && app.now() < invitations_end(&challenge.value);
    if note.value.has_expired(app.now()) || (note.value != Note::MadeOrEntered && !is_invited) {
        return Ok(None);
    }
    challenge_json(app, &id, &challenge.value, &entrants, Some(caller)).await.map(Some)
}
