//! A banned player keeps their entries, but has no rows.

use minefield_core::PlayerId;

use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::results::OwnEntry;
use crate::results::board::ENTRY_PREFIX;
use crate::store::{Key, Walk};

pub(super) async fn entry_keys(app: &App, player: PlayerId, prefix: &str) -> Result<Vec<Key>> {
    let partition = &id::account_key(player).partition;
    let mut entries = Walk::new(app, partition, prefix);
    let mut keys = Vec::new();
    while let Some(item) = entries.next_item().await? {
        keys.push(item.key());
    }
    Ok(keys)
}

/// Takes a banned player's rows off the boards, or puts another's back. A page would hide them anyway,
/// but a rank is a count of rows.
pub(crate) async fn match_rows_to_ban(app: &App, player: PlayerId) -> Result<()> {
    let account_key = id::account_key(player);
    for key in entry_keys(app, player, ENTRY_PREFIX).await? {
        let mut transaction = app.store().transaction();
        loop {
            let found = app.store().get_many(&[key.clone(), account_key.clone()]).await?;
            let Some((own, account)) =
                found.open::<OwnEntry>(&key)?.zip(found.open::<Account>(&account_key)?)
            else {
                break;
            };
            transaction.require(&key, &own)?;
            transaction.require(&account_key, &account)?;
            if account.value.is_public() {
                transaction.overwrite(&own.value.row_key(), own.value.entry)?;
            } else {
                transaction.delete(&own.value.row_key())?;
            }
            if transaction.commit().await? {
                break;
            }
        }
    }
    Ok(())
}
