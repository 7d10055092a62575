//! Making the items that lead from an imported player's codes and external id to them.

use minefield_core::PlayerId;

use super::{Account, directory, external, id};
use crate::App;
use crate::error::{Error, Result};

pub(crate) async fn remake_codes(app: &App, player: PlayerId) -> Result<()> {
    let account_key = id::account_key(player);
    let mut transaction = app.store().transaction();
    loop {
        let stored = app.store().get::<Account>(&account_key).await?;
        let Some(account) = stored.filter(|account| !account.value.deleting) else { return Ok(()) };
        let mut codes = account.value.code_items(player);
        let found = app.store().get_many(&Vec::from_iter(codes.keys().cloned())).await?;
        codes.retain(|key, _| !found.has(key));
        if codes.is_empty() {
            return Ok(());
        }
        transaction.require(&account_key, &account)?;
        for (key, owner) in codes {
            transaction.overwrite(&key, owner)?;
        }
        if transaction.commit().await? {
            return Ok(());
        }
    }
}

/// If the id has gone to another player since the export, the imported one loses it.
pub(crate) async fn remake_external_id(app: &App, player: PlayerId) -> Result<()> {
    let account_key = id::account_key(player);
    let mut transaction = app.store().transaction();
    loop {
        let Some(account) = app.store().get::<Account>(&account_key).await? else { return Ok(()) };
        let Some(external_id) = &account.value.external_id else { return Ok(()) };
        match external::owner(app, external_id).await? {
            Some(owner) if owner == player => return Ok(()),
            Some(_) => break,
            None => external::claim(app, &mut transaction, external_id, player).await?,
        }
        transaction.require(&account_key, &account)?;
        if transaction.commit().await? {
            return Ok(());
        }
    }
    let forget = |account: Option<&Account>| {
        let mut account = account.ok_or(Error::NotFound("player"))?.clone();
        account.external_id = None;
        Ok(account)
    };
    directory::update(app, player, forget).await.map(drop)
}
