//! Moderating players.

use minefield_core::{Name, PlayerId};
use serde_json::{Value, json};

use super::AdminError;
use crate::App;
use crate::account::{Account, CodeKind, deletion, directory, id, issuing};
use crate::api::erasure::{erase_former_names, go_on_deleting};
use crate::api::players::device_json;
use crate::error::{Error, Result};
use crate::results::moderation;
use crate::store::Expected;

const NOT_FOUND: Error = Error::NotFound("player");

pub(super) fn parse(id: &str) -> Result<PlayerId> {
    id::parse_typed(id).ok_or(NOT_FOUND)
}

pub(super) fn inspect(player: PlayerId, account: &Account) -> Value {
    json!({
        "id": id::to_text(player),
        "name": account.name.as_str(),
        "name_locked": account.name_locked,
        "banned": account.banned,
        "deleting": account.deleting,
        "recoverable": account.has_recovery_code(),
        "devices": Vec::from_iter(account.devices(player).into_iter().map(device_json)),
    })
}

fn living(account: Option<&Account>) -> Result<Account> {
    account.filter(|account| !account.deleting).cloned().ok_or(NOT_FOUND)
}

async fn change(app: &App, id: &str, change: impl Fn(&mut Account)) -> Result<Account> {
    let decide = |account: Option<&Account>| {
        let mut account = living(account)?;
        change(&mut account);
        Ok(account)
    };
    directory::update(app, parse(id)?, decide).await
}

/// Replaces a player's name, in their games too. With `lock` they cannot change it.
pub async fn rename(app: &App, id: &str, name: &str, lock: bool) -> Result<(), AdminError> {
    let name = Name::new(name).map_err(Error::from)?;
    let rename = |account: &mut Account| {
        account.rename(name.clone());
        account.name_locked = lock;
        account.name_moderated = true;
    };
    let account = change(app, id, rename).await?;
    while !erase_former_names(app, parse(id)?, &account).await? {}
    Ok(())
}

/// Bans a player, or lifts the ban.
pub async fn set_banned(app: &App, id: &str, banned: bool) -> Result<(), AdminError> {
    change(app, id, |account| account.banned = banned).await?;
    Ok(moderation::match_rows_to_ban(app, parse(id)?).await?)
}

/// A link code, for a player who has lost every device.
pub async fn link_code(app: &App, id: &str) -> Result<String, AdminError> {
    let player = parse(id)?;
    living(directory::read(app, player).await?.as_deref())?.require_unbanned()?;
    Ok(issuing::issue(app, player, CodeKind::Link, None, None, living).await?.code.to_text())
}

/// Deletes a player as they would themselves, or else the games of a user id. Returns how many items went.
pub(super) async fn delete(app: &App, user: &str) -> Result<usize> {
    let Some(player) = id::parse(user) else { return sweep_all(app, user).await };
    let mark = |account: Option<&Account>| {
        let mut account = account.ok_or(NOT_FOUND)?.clone();
        account.begin_deletion();
        Ok(account)
    };
    let user = &id::to_text(player);
    match directory::update(app, player, mark).await {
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
