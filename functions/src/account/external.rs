//! An organiser's own id for a player, and the item that leads from it to them.

use minefield_core::PlayerId;
use serde::{Deserialize, Serialize};

use super::secret::{Fingerprint, fingerprint};
use super::{Account, id};
use crate::App;
use crate::error::{Error, Reason, Result};
use crate::store::{Key, Record, Stored, Transaction, packed_as_it_stands};

/// Only the account says whether the id is still its player's.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExternalOwner([u8; 16]);

packed_as_it_stands!(ExternalOwner);

impl Record for ExternalOwner {
    const WRITES_KEPT: usize = 1;
}

/// What the table says of an external id.
struct Lookup {
    key: Key,
    item: Option<Stored<ExternalOwner>>,
    owner: Option<PlayerId>,
}

async fn look_up(app: &App, external_id: &str) -> Result<Lookup> {
    let digest: Fingerprint = fingerprint(external_id);
    let key =
        Key { partition: format!("external#{}", hex::encode(digest)), sort: "external".to_owned() };
    let item = app.store().get::<ExternalOwner>(&key).await?;
    let mut owner = None;
    if let Some(player) = item.as_ref().map(|item| PlayerId(item.value.0)) {
        let account = app.store().get::<Account>(&id::account_key(player)).await?;
        let held = account.and_then(|account| account.value.external_id);
        owner = (held.as_deref() == Some(external_id)).then_some(player);
    }
    Ok(Lookup { key, item, owner })
}

pub(crate) async fn owner(app: &App, external_id: &str) -> Result<Option<PlayerId>> {
    Ok(look_up(app, external_id).await?.owner)
}

/// Adds the write that makes an id lead to this player. It is conditional, so of two players one gets it.
pub(super) async fn claim(
    app: &App,
    transaction: &mut Transaction<'_>,
    external_id: &str,
    player: PlayerId,
) -> Result<()> {
    let Lookup { key, item, owner } = look_up(app, external_id).await?;
    if owner.is_some_and(|owner| owner != player) {
        return Err(Error::fixed(Reason::ExternalIdTaken, "another player has this external_id"));
    }
    transaction.put(&key, item.as_ref(), ExternalOwner(player.0)).map(drop)
}

/// Adds the write that forgets an id, unless it leads to someone else.
pub(super) async fn release(
    app: &App,
    transaction: &mut Transaction<'_>,
    external_id: &str,
    player: PlayerId,
) -> Result<()> {
    let Lookup { key, owner, .. } = look_up(app, external_id).await?;
    if owner == Some(player) { transaction.delete(&key) } else { Ok(()) }
}
