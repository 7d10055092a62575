//! Giving out codes, and finding whose a code is.

use minefield_core::{DeviceId, Millis, PlayerId};
use serde_json::{Value, json};

use super::record::CodeOwner;
use super::state::LinkCode;
use super::{Account, Code, CodeKind, directory};
use crate::App;
use crate::edge::http::rfc3339;
use crate::error::Result;
use crate::events::Event;

const LINK_LIFETIME: Millis = 10 * 60_000;

pub(crate) struct Issued {
    pub code: Code,
    pub expires_at: Option<Millis>,
    /// With the code in it.
    pub account: Account,
}

impl Issued {
    pub fn to_json(&self) -> Value {
        json!({"code": self.code.to_text(), "expires_at": self.expires_at.map(rfc3339)})
    }
}

/// `maker` is the device that asks, and `admit` refuses it, or gives the account to add the code to.
pub(crate) async fn issue(
    app: &App,
    player: PlayerId,
    kind: CodeKind,
    maker: Option<DeviceId>,
    event: Option<Event>,
    admit: impl Fn(Option<&Account>) -> Result<Account>,
) -> Result<Issued> {
    let now = app.now();
    let code = Code::new(kind)?;
    let fingerprint = code.fingerprint();
    let expires_at = (kind == CodeKind::Link).then_some(now + LINK_LIFETIME);
    let add = |account: Option<&Account>| {
        let mut account = admit(account)?;
        match expires_at {
            Some(expires_at) => {
                account.add_link_code(LinkCode { fingerprint, expires_at, maker }, now);
            }
            None => account.recovery_code = Some(fingerprint),
        }
        Ok(account)
    };
    let account = directory::update_with_event(app, player, event, add).await?;
    Ok(Issued { code, expires_at, account })
}

/// The player to whom a code was given. It may no longer be good.
pub(crate) async fn owner(app: &App, code: &Code) -> Result<Option<PlayerId>> {
    let stored = app.store().get::<CodeOwner>(&CodeOwner::key(&code.fingerprint())).await?;
    Ok(stored.map(|stored| PlayerId(stored.value.player)))
}
