//! The routes that moderate results.

use std::time::Duration;

use minefield_core::PlayerId;
use serde::Deserialize;
use serde_json::json;

use crate::App;
use crate::account::{directory, id};
use crate::api::rooms;
use crate::edge::auth::{self, Duty};
use crate::edge::fields;
use crate::edge::http::{Request, Response, rfc3339};
use crate::error::{Error, Result};
use crate::results::history::{self, ResultRecord};
use crate::results::moderation::{self, Decision};
use crate::results::{Board, games};

const NO_SUCH_PLAYER: Error = Error::NotFound("player");
const MAX_LISTED: usize = 100;
/// Half of a function's time.
const STRIKE_TIME: Duration = Duration::from_secs(10);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ReasonBody {
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StrikeBody {
    board: String,
    reason: Option<String>,
}

async fn player_in_path(app: &App, request: &Request) -> Result<PlayerId> {
    let player = id::parse_typed(request.path_parameter("player")).ok_or(NO_SUCH_PLAYER)?;
    let account = directory::read(app, player).await?.filter(|account| !account.deleting);
    account.map(|_| player).ok_or(NO_SUCH_PLAYER)
}

pub(crate) async fn list_player_results(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Moderate).await?;
    let player = player_in_path(app, request).await?;
    games::catch_up(app, player).await?;
    let show = |ResultRecord { board, result, state }| {
        json!({
            "replay": result.replay.to_text(),
            "board": board,
            "won": result.won,
            "time_ms": result.time_ms,
            "at": rfc3339(result.at),
            "state": state.word(),
        })
    };
    let records = history::latest(app, player, MAX_LISTED).await?;
    Response::json(&json!({"results": Vec::from_iter(records.into_iter().map(show))}))
}

pub(crate) async fn approve_result(app: &App, request: &Request) -> Result<Response> {
    decide(app, request, Decision::Approve).await
}

pub(crate) async fn strike_result(app: &App, request: &Request) -> Result<Response> {
    decide(app, request, Decision::Strike).await
}

pub(crate) async fn unstrike_result(app: &App, request: &Request) -> Result<Response> {
    decide(app, request, Decision::Unstrike).await
}

async fn decide(app: &App, request: &Request, decision: Decision) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Moderate).await?;
    let ReasonBody { reason } = request.body()?;
    let reason = match decision {
        Decision::Strike => Some(fields::required_reason(reason)?),
        Decision::Approve | Decision::Unstrike => fields::reason(reason)?,
    };
    let replay = request.path_parameter("replay");
    moderation::decide(app, &operator, replay, decision, reason.as_deref()).await?;
    Ok(Response::empty(204))
}

pub(crate) async fn strike_board(app: &App, request: &Request) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Moderate).await?;
    let StrikeBody { board, reason } = request.body()?;
    let reason = fields::required_reason(reason)?;
    let board = Board::parse(app, &board).ok_or(Error::NotFound("leaderboard"))?;
    let player = player_in_path(app, request).await?;
    // Or a round that is settled later would cost its victims points for good.
    rooms::catch_up(app, player).await?;
    let struck =
        moderation::strike_board(app, &operator, &board, player, Some(&reason), STRIKE_TIME).await;
    Response::json(&struck.map_err(Error::after_a_change)?)
}
