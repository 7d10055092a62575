//! What is happening now, and what happened in the last day.

use minefield_core::Millis;
use serde_json::{Value, json};

use crate::App;
use crate::account::Names;
use crate::api::{moderation, rooms};
use crate::edge::auth::{self, Duty};
use crate::edge::failures::Failures;
use crate::edge::http::{Request, Response, rfc3339};
use crate::error::Result;
use crate::events::activity::{Activity, HOUR, Tally};
use crate::events::who;
use crate::site::Settings;

const MAX_ROOMS: usize = 50;

pub(crate) async fn get_status(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Moderate).await?;
    let memory = app.memory::<tokio::sync::Mutex<Activity>>();
    let mut activity = memory.lock().await;
    activity.catch_up(app).await?;

    let now = app.now();
    let hour = |(start, tally): (Millis, Tally)| {
        let mut hour = tally_json(&tally);
        hour["at"] = rfc3339(start).into();
        hour["page_errors"] = tally.page_errors.into();
        // A function sees only its own failures.
        let failures = app.memory::<Failures>().in_hour(start / HOUR);
        hour["errors"] = json!((!app.one_of_many).then_some(failures));
        hour
    };
    let mut body = json!(*Settings::lately(app).await?);
    body["at"] = rfc3339(now).into();
    body["now"] = tally_json(&activity.lately());
    body["hours"] = activity.hours(now).map(hour).collect();
    body["complete"] = activity.is_complete().into();
    body["rooms"] = live_rooms(app, &mut activity).await?;
    body["waiting"] = moderation::waiting(app).await?.into();
    Response::json(&body)
}

fn tally_json(tally: &Tally) -> Value {
    json!({"players": tally.players.len(), "games": tally.games, "rounds": tally.rounds})
}

/// The latest first. The feed tells which rounds began, and only a room itself that its round still goes on.
async fn live_rooms(app: &App, activity: &mut Activity) -> Result<Value> {
    let begun = activity.latest_rounds();
    let live = rooms::live_among(app, begun.iter().map(|round| round.room.as_str())).await?;
    let (mut shown, over): (Vec<_>, Vec<_>) =
        begun.into_iter().partition(|round| live.contains(&round.room));
    over.iter().for_each(|round| activity.forget_round(round));
    shown.truncate(MAX_ROOMS);

    let mut names = Names::default();
    names.look_up(app, shown.iter().flat_map(|round| round.players.clone()).collect()).await?;
    let rooms = shown.iter().map(|begun| {
        let players = Vec::from_iter(begun.players.iter().map(|player| who(&names, player)));
        json!({"room": begun.room, "game": begun.game, "round": begun.round, "players": players})
    });
    Ok(rooms.collect())
}
