//! Moderating results.

use std::time::Duration;

use super::AdminError;
use super::players::parse;
use crate::App;
use crate::account::id;
use crate::api::rooms;
use crate::edge::fields;
use crate::error::Error;
use crate::keys::Operator;
use crate::results::history::State;
use crate::results::moderation::{self, Decision, Struck};
use crate::results::{Board, held};

/// A result that waits for approval.
pub struct HeldResult {
    /// The id of its replay, which names it.
    pub replay: String,
    /// Its leaderboard.
    pub board: String,
    /// Its player's id.
    pub player: String,
    /// How long it took.
    pub time_ms: u64,
    /// Its board's 3BV.
    pub bbbv: u64,
}

/// Every result that waits for approval, but for those of banned players.
pub async fn held_results(app: &App) -> Result<Vec<HeldResult>, AdminError> {
    let mut results = Vec::new();
    let add = |held: held::Held| {
        results.push(HeldResult {
            replay: held.replay.to_text(),
            board: held.board.name(),
            player: id::to_text(held.player),
            time_ms: held.finish.time_ms,
            bbbv: held.finish.bbbv_solved,
        });
    };
    held::each(app, add).await?;
    Ok(results)
}

/// Lists the held result that has this replay.
pub async fn approve(app: &App, replay: &str) -> Result<(), AdminError> {
    decide(app, replay, Decision::Approve, None).await.map(drop)
}

/// Strikes the one result that has this replay. Tells whether it was not struck already.
pub async fn strike_result(
    app: &App,
    replay: &str,
    reason: Option<&str>,
) -> Result<bool, AdminError> {
    Ok(decide(app, replay, Decision::Strike, reason).await?.is_some())
}

/// Undoes that. Returns what the result now is, `listed` or `held`, unless it was not struck.
pub async fn unstrike_result(app: &App, replay: &str) -> Result<Option<&'static str>, AdminError> {
    Ok(decide(app, replay, Decision::Unstrike, None).await?.map(State::word))
}

async fn decide(
    app: &App,
    replay: &str,
    decision: Decision,
    reason: Option<&str>,
) -> Result<Option<State>, AdminError> {
    let reason = fields::reason(reason.map(str::to_owned))?;
    Ok(moderation::decide(app, &Operator::admin(), replay, decision, reason.as_deref()).await?)
}

/// Takes a player's results off a leaderboard, in every period, with any that are held. On a board of
/// ratings, those whom they have lately beaten get their points back.
pub async fn strike(app: &App, board: &str, id: &str) -> Result<Struck, AdminError> {
    let board = Board::parse(app, board).ok_or(Error::NotFound("leaderboard"))?;
    let player = parse(id)?;
    // Or a round that is settled later would cost its victims points for good.
    rooms::catch_up(app, player).await?;
    let struck =
        moderation::strike_board(app, &Operator::admin(), &board, player, None, Duration::MAX)
            .await?;
    if struck == Struck::default() { Err(Error::NotFound("entry").into()) } else { Ok(struck) }
}
