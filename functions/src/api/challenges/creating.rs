//! Creating a challenge.

use lambda_http::http::header::LOCATION;
use minefield_core::minesweeper::Preset;
use serde::Deserialize;
use serde_json::Value;

use super::body::{as_maker, challenge_json};
use super::input::{self, HOUR, MAX_HOURS, NOT_FOUND};
use crate::App;
use crate::account::{Account, id};
use crate::api::idempotency::{Creation, Earlier};
use crate::api::minesweeper::search;
use crate::edge::auth::{self, Actor, Duty};
use crate::edge::http::{Request, Response};
use crate::edge::json::{Count, within};
use crate::error::{Error, Result};
use crate::results::challenge::notes::{self, Note};
use crate::results::challenge::{BoardSource, ChallengeId, ChallengeRecord, Entrants};

const DEFAULT_HOURS: Count = Count(24);
const MAX_BOARDS: u32 = 10;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewChallenge {
    preset: Preset,
    title: Option<String>,
    boards: Option<Count>,
    #[serde(default)]
    same_board: bool,
    opens_at: Option<String>,
    closes_at: Option<String>,
    hours: Option<Count>,
    entrants: Option<Vec<String>>,
}

pub(crate) async fn create_challenge(app: &App, request: &Request) -> Result<Response> {
    let maker = auth::actor(app, request, Duty::Organise).await?;
    let mut body: NewChallenge = request.body()?;
    let entrants = input::entrants(body.entrants.take())?;
    let creation = Creation::new(app, request, "challenge", Some(&maker.user()))?;
    let challenge = deal(app, &maker, body).await?;
    let (id, challenge) = store(app, &creation, &maker, challenge, entrants).await?;

    let body =
        invite_and_show(app, &id, &challenge, &maker).await.map_err(Error::after_a_change)?;
    let location = format!("/challenges/{}", id.as_str());
    Response::json(&body)?.with_status(201).with_header(LOCATION, &location)
}

/// A copy of the request finishes the invitations. The entrants may have changed by then.
async fn invite_and_show(
    app: &App,
    id: &ChallengeId,
    challenge: &ChallengeRecord,
    maker: &Actor,
) -> Result<Value> {
    let entrants = Entrants::read(app, id).await?;
    notes::invite(app, id, challenge, &entrants).await?;
    challenge_json(app, id, challenge, &entrants, Some(maker)).await
}

/// The challenge that a body asks for, with its boards.
async fn deal(app: &App, maker: &Actor, body: NewChallenge) -> Result<ChallengeRecord> {
    let NewChallenge { preset, same_board, .. } = body;
    let now = app.now();
    let title = input::title(body.title)?;
    let count = within("boards", 1..=MAX_BOARDS, body.boards.unwrap_or(Count(1)))?;
    let opens_at = input::time("opens_at", body.opens_at)?;
    let closes_at = match (input::time("closes_at", body.closes_at)?, body.hours) {
        (Some(_), Some(_)) => return Err(Error::conflicting("closes_at", "hours")),
        (Some(closes_at), None) => closes_at,
        (None, hours) => {
            let hours = within("hours", 1..=MAX_HOURS, hours.unwrap_or(DEFAULT_HOURS))?;
            opens_at.unwrap_or(now).max(now) + u64::from(hours) * HOUR
        }
    };
    input::check_times(opens_at, closes_at, now)?;

    let mut rng = app.rng();
    let source = if same_board { BoardSource::shared } else { BoardSource::matched };
    let deal_all = move || (0..count).map(|_| source(preset, &mut rng)).collect::<Result<_>>();
    let mut challenge = ChallengeRecord::new(preset, search(app, deal_all).await??, now, closes_at);
    challenge.title = title;
    challenge.opens_at = opens_at;
    challenge.maker = Some(as_maker(maker));
    Ok(challenge)
}

/// Returns what it has stored, or what a copy of the request did.
async fn store(
    app: &App,
    creation: &Creation<'_>,
    maker: &Actor,
    challenge: ChallengeRecord,
    entrants: Entrants,
) -> Result<(ChallengeId, ChallengeRecord)> {
    let fresh = ChallengeId::new(&mut app.rng());
    let parse = |id: &str| ChallengeId::parse(id, app.now()).ok_or(NOT_FOUND);
    let mut transaction = app.store().transaction();
    loop {
        let earlier = creation.earlier(|id| Ok(parse(id)?.key())).await;
        match earlier.map_err(|error| transaction.after_failure(error))? {
            Earlier::Made(id, stored) => return Ok((parse(&id)?, stored.value)),
            Earlier::Nothing(kept) => {
                creation.tie(&mut transaction, kept.as_ref(), fresh.as_str())?
            }
        }
        if let Some(key) = maker.player().map(id::account_key) {
            // Or the note could outlive a player who is being deleted.
            let account = app.store().get::<Account>(&key).await;
            let account = account.map_err(|error| transaction.after_failure(error))?;
            let account = account.filter(|account| !account.value.deleting);
            transaction.require(&key, &account.ok_or(Error::TOKEN_UNKNOWN)?)?;
        }
        transaction.put(&fresh.key(), None, challenge.clone())?;
        if entrants.is_restricted() {
            transaction.put(&Entrants::key(&fresh), None, entrants.clone())?;
        }
        transaction.put(
            &Note::key(maker.player(), &fresh, &challenge),
            None,
            Note::MadeOrEntered,
        )?;
        if transaction.commit().await? {
            return Ok((fresh, challenge));
        }
        // The try whose answer was lost may have landed.
        let landed = app.store().get::<ChallengeRecord>(&fresh.key()).await;
        if landed.map_err(|error| transaction.after_failure(error))?.is_some() {
            return Ok((fresh, challenge));
        }
    }
}
