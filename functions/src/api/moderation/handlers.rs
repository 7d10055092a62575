//! The routes by which a key acts on a player.

use serde::Deserialize;

use super::actions::Case;
use super::report::ReportId;
use crate::App;
use crate::api::erasure::erase_former_names;
use crate::api::operator::member_json;
use crate::api::players::answer_deletion;
use crate::edge::auth::{self, Duty};
use crate::edge::fields;
use crate::edge::http::{Request, Response};
use crate::error::{Error, Result};
use crate::events;

const NO_SUCH_REPORT: Error = Error::NotFound("report");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewBan {
    reason: Option<String>,
    until: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewName {
    name: String,
    #[serde(default)]
    lock: bool,
    reason: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewCode {
    reason: Option<String>,
}

async fn open_case<'a>(app: &'a App, request: &Request, duty: Duty) -> Result<Case<'a>> {
    Case::new(app, auth::operator(app, request, duty).await?, request.path_parameter("player"))
}

pub(crate) async fn ban_player(app: &App, request: &Request) -> Result<Response> {
    let mut case = open_case(app, request, Duty::Moderate).await?;
    let NewBan { reason, until } = request.body()?;
    case.reason = Some(fields::required_reason(reason)?);
    let until = until.map(|text| fields::time("until", &text)).transpose()?;
    Response::json(&member_json(case.player, &case.ban(until).await?))
}

pub(crate) async fn unban_player(app: &App, request: &Request) -> Result<Response> {
    let case = open_case(app, request, Duty::Moderate).await?;
    Response::json(&member_json(case.player, &case.unban().await?))
}

pub(crate) async fn set_player_name(app: &App, request: &Request) -> Result<Response> {
    let mut case = open_case(app, request, Duty::Moderate).await?;
    let NewName { name, lock, reason } = request.body()?;
    case.reason = fields::reason(reason)?;
    let account = case.rename(&name, lock).await?;
    // What one step leaves is in old games of tic-tac-toe, which show the present name all the same.
    erase_former_names(app, case.player, &account).await?;
    Response::json(&member_json(case.player, &account))
}

/// Whoever has the code becomes the player, so a moderator may not ask for one.
pub(crate) async fn create_player_code(app: &App, request: &Request) -> Result<Response> {
    let mut case = open_case(app, request, Duty::Own).await?;
    case.reason = fields::reason(request.body::<NewCode>()?.reason)?;
    Ok(Response::json(&case.link_code().await?.to_json())?.with_status(201))
}

/// It cannot be undone, so a moderator may not.
pub(crate) async fn remove_player(app: &App, request: &Request) -> Result<Response> {
    let case = open_case(app, request, Duty::Own).await?;
    answer_deletion(app, case.player, &case.begin_deletion().await?).await
}

pub(crate) async fn dismiss_report(app: &App, request: &Request) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Moderate).await?;
    let report = ReportId::parse(request.path_parameter("report")).ok_or(NO_SUCH_REPORT)?;
    if !report.delete(app).await? {
        return Err(NO_SUCH_REPORT);
    }
    events::record(app, operator.act("report.dismiss", Some(report.as_str()), None)).await?;
    Ok(Response::empty(204))
}
