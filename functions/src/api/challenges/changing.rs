//! Changing a challenge, and closing it.

use minefield_core::Millis;
use serde::Deserialize;

use super::body::{as_maker, challenge_json};
use super::input::{self, NOT_FOUND};
use crate::App;
use crate::edge::auth::{self, Actor, Duty};
use crate::edge::http::{Request, Response};
use crate::edge::json::Object;
use crate::error::{Error, Reason, Result};
use crate::events;
use crate::results::challenge::{ChallengeId, ChallengeRecord, Entrants, notes};

/// Longer than a function runs. So nobody can see the mines by the old closing time, while the write of a
/// later one is still on its way.
const EXTENDED_BEFORE: Millis = 60_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ChangeBody {
    title: Option<String>,
    opens_at: Option<String>,
    closes_at: Option<String>,
    entrants: Option<Vec<String>>,
    closed: Option<bool>,
}

/// A field that is `None` stays as it is.
struct Change {
    title: Option<Option<String>>,
    opens_at: Option<Option<Millis>>,
    closes_at: Option<Millis>,
    entrants: Option<Entrants>,
}

impl Change {
    fn read(object: &Object) -> Result<Self> {
        let ChangeBody { title, opens_at, closes_at, entrants, closed } = object.read()?;
        let has_title = title.is_some() || object.clears("title");
        let has_opening = opens_at.is_some() || object.clears("opens_at");
        let has_entrants = entrants.is_some() || object.clears("entrants");
        Ok(Self {
            title: has_title.then_some(input::title(title)?),
            opens_at: has_opening.then_some(input::time("opens_at", opens_at)?),
            entrants: has_entrants.then_some(input::entrants(entrants)?),
            closes_at: match (closed, input::time("closes_at", closes_at)?) {
                (None, closes_at) => closes_at,
                (Some(true), None) => Some(Millis::MIN),
                (Some(true), Some(_)) => return Err(Error::conflicting("closed", "closes_at")),
                (Some(false), _) => {
                    return Err(Error::must_be("closed", "true; to reopen, give closes_at"));
                }
            },
        })
    }

    fn apply(&self, old: &ChallengeRecord, now: Millis) -> Result<ChallengeRecord> {
        let mut new = old.clone();
        new.title = self.title.clone().unwrap_or(new.title);
        new.opens_at = self.opens_at.unwrap_or(old.opens_at);
        new.closes_at = match self.closes_at {
            Some(closes_at) if closes_at > now => closes_at,
            // What has been listed stays listed, so a challenge never closes in the past.
            Some(_) => old.closes_at.min(now),
            None => old.closes_at,
        };
        if new.closes_at <= now {
            new.opens_at = new.opens_at.filter(|&opens_at| opens_at <= new.closes_at);
        } else if (new.opens_at, new.closes_at) != (old.opens_at, old.closes_at) {
            input::check_times(new.opens_at, new.closes_at, now)?;
        }
        if new.closes_at > old.closes_at
            && !old.is_sealed(now + EXTENDED_BEFORE)
            && old.has_same_board()
        {
            let rule = "no later than it is: shared boards are shown at the close, so it can be put off only until a minute before";
            return Err(Error::must_be("closes_at", rule));
        }
        Ok(new)
    }
}

pub(crate) async fn update_challenge(app: &App, request: &Request) -> Result<Response> {
    let actor = auth::actor(app, request, Duty::Organise).await?;
    let id = input::id_in_path(app, request)?;
    let change = Change::read(&request.json()?)?;
    if id.is_daily() {
        return Err(Error::fixed(Reason::NotTheMaker, "nobody can change a daily challenge"));
    }
    let (challenge, entrants) = store(app, &actor, &id, &change).await?;
    if change.entrants.is_some() || change.closes_at.is_some_and(|closes_at| closes_at > app.now())
    {
        notes::invite(app, &id, &challenge, &entrants).await.map_err(Error::after_a_change)?;
    }
    let body = challenge_json(app, &id, &challenge, &entrants, Some(&actor)).await;
    Response::json(&body.map_err(Error::after_a_change)?)
}

async fn store(
    app: &App,
    actor: &Actor,
    id: &ChallengeId,
    change: &Change,
) -> Result<(ChallengeRecord, Entrants)> {
    let entrants_key = Entrants::key(id);
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&[id.key(), entrants_key.clone()]).await;
        let found = found.map_err(|error| transaction.after_failure(error))?;
        let stored = found.open::<ChallengeRecord>(&id.key())?.ok_or(NOT_FOUND)?;
        if actor.player().is_some() && stored.value.maker != Some(as_maker(actor)) {
            return Err(Error::fixed(Reason::NotTheMaker, "only its maker can change a challenge"));
        }
        let stored_entrants = found.open::<Entrants>(&entrants_key)?;
        let old_entrants =
            stored_entrants.as_ref().map(|stored| stored.value.clone()).unwrap_or_default();
        let entrants = change.entrants.clone().unwrap_or_else(|| old_entrants.clone());
        let challenge = change.apply(&stored.value, app.now())?;
        if challenge == stored.value && entrants == old_entrants {
            return Ok((challenge, entrants));
        }
        transaction.put(&id.key(), Some(&stored), challenge.clone())?;
        if entrants != old_entrants {
            transaction.put(&entrants_key, stored_entrants.as_ref(), entrants.clone())?;
        }
        if let Actor::Key(operator) = actor {
            events::add(
                app,
                &mut transaction,
                operator.act("challenge.change", Some(id.as_str()), None),
            )?;
        }
        if transaction.commit().await? {
            return Ok((challenge, entrants));
        }
    }
}
