//! Signing a member in by the organiser's own id for them.

use minefield_core::{Name, PlayerId};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::account::issuing::{self, Issued};
use crate::account::{Account, CodeKind, external, id, secret};
use crate::edge::auth::{self, BAD_CODE, Duty, Operator};
use crate::edge::fields;
use crate::edge::http::{Request, Response};
use crate::error::{Error, Reason, Result};

const MAX_ID_CHARS: usize = 128;
/// Above this, a number may have been rounded on its way, and so be another member's.
const LARGEST_EXACT_NUMBER: u64 = (1 << 53) - 1;
/// A try is lost only to a request that has made or deleted the same member.
const MAX_TRIES: usize = 4;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewSignIn {
    external_id: Value,
    name: Option<String>,
    code: Option<String>,
}

/// Who is to be signed in.
struct Member {
    external_id: String,
    name: Option<Name>,
}

pub(crate) async fn create_sign_in(app: &App, request: &Request) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Organise).await?;
    let NewSignIn { external_id, name, code } = request.body()?;
    let member = Member {
        external_id: read_external_id(external_id)?,
        name: name.as_deref().map(Name::new).transpose()?,
    };
    let (player, issued) = match code {
        Some(code) => member.link(app, &operator, &code).await?,
        None => member.find_or_create(app).await?,
    };
    let mut body = issued.to_json();
    body["player"] = json!({"id": id::to_text(player), "name": issued.account.name.as_str()});
    Ok(Response::json(&body)?.with_status(201))
}

fn read_external_id(value: Value) -> Result<String> {
    match (value.as_str(), value.as_u64()) {
        (Some(text), _) => checked_external_id(text),
        (_, Some(number @ ..=LARGEST_EXACT_NUMBER)) => Ok(number.to_string()),
        _ => Err(Error::must_be("external_id", "a text, or a whole number of at most 15 digits")),
    }
}

/// Letter case counts, since it does in many systems' ids.
pub(super) fn checked_external_id(text: &str) -> Result<String> {
    let id = fields::line("external_id", text, MAX_ID_CHARS)?;
    id.ok_or_else(|| Error::must_be("external_id", "1 to 128 characters"))
}

impl Member {
    async fn find_or_create(&self, app: &App) -> Result<(PlayerId, Issued)> {
        for _ in 0..MAX_TRIES {
            let known = external::owner(app, &self.external_id).await?;
            let player = known.map_or_else(|| secret::random().map(PlayerId), Ok)?;
            let admit = |account: Option<&Account>| match (known, account) {
                (None, _) => {
                    self.adopt(Account::without_devices(Name::random(&mut app.rng()), app.now()))
                }
                (Some(_), Some(account)) if !account.deleting => self.adopt(account.clone()),
                (Some(_), _) => Err(Error::NotFound("player")),
            };
            match issuing::issue(app, player, CodeKind::Link, None, None, admit).await {
                Err(lost)
                    if matches!(lost.reason(), Reason::ExternalIdTaken | Reason::NotFound) => {}
                issued => return Ok((player, issued?)),
            }
        }
        Err(Error::Busy("a member kept being made and deleted".to_owned()))
    }

    /// The code must be one that the player made, since it is their consent to the key's acting as them.
    async fn link(&self, app: &App, operator: &Operator, code: &str) -> Result<(PlayerId, Issued)> {
        let (code, player) = auth::code_and_owner(app, code).await?;
        let admit = |account: Option<&Account>| {
            let mut account = account.filter(|account| !account.deleting).ok_or(BAD_CODE)?.clone();
            if !account.redeem_own_link(&code, app.now()) {
                return Err(BAD_CODE);
            }
            self.adopt(account)
        };
        let event = operator.act("player.link", Some(&id::to_text(player)), None);
        Ok((player, issuing::issue(app, player, CodeKind::Link, None, Some(event), admit).await?))
    }

    /// The account with this member's id and name.
    fn adopt(&self, mut account: Account) -> Result<Account> {
        account.require_unbanned()?;
        if *account.external_id.get_or_insert_with(|| self.external_id.clone()) != self.external_id
        {
            return Err(Error::fixed(Reason::HasExternalId, "the player has another external_id"));
        }
        if let Some(name) = &self.name {
            account.rename(name.clone());
            account.name_locked = true;
        }
        Ok(account)
    }
}
