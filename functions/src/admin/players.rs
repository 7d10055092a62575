//! Moderating players.

use minefield_core::PlayerId;
use serde_json::Value;

use super::AdminError;
use crate::App;
use crate::account::{Account, deletion, id};
use crate::api::erasure::{erase_former_names, go_on_deleting};
use crate::api::moderation::actions::{Case, NO_SUCH_PLAYER};
use crate::api::operator::member_json;
use crate::api::players::device_json;
use crate::edge::auth::Operator;
use crate::edge::fields;
use crate::error::{Error, Result};
use crate::store::Expected;

pub(super) fn parse(id: &str) -> Result<PlayerId> {
    id::parse_typed(id).ok_or(NO_SUCH_PLAYER)
}

pub(super) fn inspect(player: PlayerId, account: &Account) -> Value {
    let mut json = member_json(player, account);
    json["banned"] = account.banned.into();
    json["deleting"] = account.deleting.into();
    json["recoverable"] = account.has_recovery_code().into();
    json["devices"] = account.devices(player).into_iter().map(device_json).collect();
    json
}

fn open_case<'a>(app: &'a App, id: &str) -> Result<Case<'a>> {
    Case::new(app, Operator::admin(), id)
}

/// Replaces a player's name, in their games too. With `lock` they cannot change it. Returns the new name.
pub async fn rename(app: &App, id: &str, name: &str, lock: bool) -> Result<String, AdminError> {
    let case = open_case(app, id)?;
    let account = case.rename(name, lock).await?;
    while !erase_former_names(app, case.player, &account).await? {}
    Ok(account.name.as_str().to_owned())
}

/// Bans a player, for good or `until` a time in RFC 3339. Returns their name.
pub async fn ban(
    app: &App,
    id: &str,
    reason: Option<&str>,
    until: Option<&str>,
) -> Result<String, AdminError> {
    let mut case = open_case(app, id)?;
    case.reason = fields::reason(reason.map(str::to_owned))?;
    let until = until.map(|text| fields::time("until", text)).transpose()?;
    Ok(case.ban(until).await?.name.as_str().to_owned())
}

/// Lifts any ban. Returns the player's name.
pub async fn unban(app: &App, id: &str) -> Result<String, AdminError> {
    Ok(open_case(app, id)?.unban().await?.name.as_str().to_owned())
}

/// A link code, for a player who has lost every device.
pub async fn link_code(app: &App, id: &str) -> Result<String, AdminError> {
    Ok(open_case(app, id)?.link_code().await?.code.to_text())
}

/// Deletes a player as they would themselves, or else the games of a user id. Returns how many items went.
pub(super) async fn delete(app: &App, user: &str) -> Result<usize> {
    let Some(player) = id::parse(user) else { return sweep_all(app, user).await };
    match open_case(app, user)?.begin_deletion().await {
        Ok(account) => {
            let mut deleted = 0;
            loop {
                let progress = go_on_deleting(app, player, &account).await?;
                deleted += progress.deleted;
                if progress.is_done {
                    return Ok(deleted);
                }
            }
        }
        // An item that is corrupt cannot be marked, but lets nobody in either.
        Err(Error::NotFound(_) | Error::Internal(_)) => {
            while !erase_former_names(app, player, &Account::deleted()).await? {}
            let key = id::account_key(player);
            let had_item = app.store().delete::<Account>(&key, &Expected::Any).await?;
            Ok(usize::from(had_item) + sweep_all(app, user).await?)
        }
        Err(error) => Err(error),
    }
}

async fn sweep_all(app: &App, user: &str) -> Result<usize> {
    let mut deleted = 0;
    loop {
        let progress = deletion::sweep(app, user).await?;
        deleted += progress.deleted;
        if progress.is_done {
            return Ok(deleted);
        }
    }
}
