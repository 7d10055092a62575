//! Finding a player, as an operator sees them.

use minefield_core::{Millis, PlayerId};
use serde_json::{Value, json};

use super::sign_ins::checked_external_id;
use crate::App;
use crate::account::{Account, directory, external, id};
use crate::edge::auth::{self, Duty};
use crate::edge::http::{Request, Response, rfc3339};
use crate::error::{Error, Result};

/// The start of the year 9999. A ban without an end shows this, since null means no ban.
const NEVER: Millis = 253_370_764_800_000;

pub(crate) async fn find_players(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Any).await?;
    let player = match (request.query("external_id")?, request.query("id")?) {
        (Some(text), None) => external::owner(app, &checked_external_id(&text)?).await?,
        (None, Some(text)) => id::parse_typed(&text),
        (Some(_), Some(_)) => return Err(Error::conflicting("external_id", "id")),
        (None, None) => return Err(Error::missing("external_id or id")),
    };
    let mut found = Vec::new();
    if let Some(player) = player {
        let account = directory::read(app, player).await?.filter(|account| !account.deleting);
        found.extend(account.map(|account| member_json(player, &account)));
    }
    Response::json(&found)
}

pub(crate) fn member_json(player: PlayerId, account: &Account) -> Value {
    json!({
        "id": id::to_text(player),
        "name": account.name.as_str(),
        "name_locked": account.name_locked,
        "external_id": account.external_id,
        "banned_until": account.banned.then(|| rfc3339(account.ban_ends_at.unwrap_or(NEVER))),
        "ban_reason": account.ban_reason,
        "created_at": account.created_at.map(rfc3339),
    })
}
