//! Reading and changing the settings.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::App;
use crate::edge::auth::{self, Duty, Operator};
use crate::edge::fields;
use crate::edge::http::{Request, Response};
use crate::error::Result;
use crate::events;
use crate::site::{self, Settings, SignUp, Webhook, WebhookItem};

const MAX_BANNER_CHARS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Body {
    sign_up: Option<SignUp>,
    paused: Option<bool>,
    banner: Option<String>,
    webhook_url: Option<String>,
}

/// What is `None` stays as it is.
struct Changes {
    sign_up: Option<SignUp>,
    paused: Option<bool>,
    banner: Option<Option<String>>,
    webhook: Option<WebhookItem>,
}

pub(crate) async fn get_settings(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Own).await?;
    Response::json(&present_settings(app).await?)
}

pub(crate) async fn update_settings(app: &App, request: &Request) -> Result<Response> {
    let operator = auth::operator(app, request, Duty::Own).await?;
    let changes = Changes::read(app, request)?;
    changes.store(app, &operator).await?;
    let mut body = present_settings(app).await?;
    if let Some(WebhookItem(Some(webhook))) = &changes.webhook {
        body["webhook_secret"] = webhook.secret_text().into();
    }
    Response::json(&body)
}

async fn present_settings(app: &App) -> Result<Value> {
    let mut body = json!(*Settings::read(app).await?);
    body["webhook_url"] = json!(site::webhook(app).await?.map(|webhook| webhook.url));
    Ok(body)
}

impl Changes {
    fn read(app: &App, request: &Request) -> Result<Self> {
        let object = request.json()?;
        let Body { sign_up, paused, banner, webhook_url } = object.read()?;
        let banner = banner.or(object.clears("banner").then(String::new));
        let banner = banner.map(|text| fields::line("banner", &text, MAX_BANNER_CHARS));
        let webhook = match webhook_url.or(object.clears("webhook_url").then(String::new)) {
            None => None,
            Some(url) if url.trim().is_empty() => Some(WebhookItem(None)),
            Some(url) => Some(WebhookItem(Some(Webhook::new(&url, app.now())?))),
        };
        Ok(Self { sign_up, paused, banner: banner.transpose()?, webhook })
    }

    fn applied_to(&self, before: &Settings) -> Settings {
        Settings {
            sign_up: self.sign_up.unwrap_or(before.sign_up),
            paused: self.paused.unwrap_or(before.paused),
            banner: self.banner.as_ref().unwrap_or(&before.banner).clone(),
        }
    }

    async fn store(&self, app: &App, operator: &Operator) -> Result<()> {
        let (settings_key, webhook_key) = (Settings::key(), WebhookItem::key());
        let mut transaction = app.store().transaction();
        loop {
            let found = app.store().get_many(&[settings_key.clone(), webhook_key.clone()]).await;
            let found = found.map_err(|error| transaction.after_failure(error))?;
            let stored = found.open::<Settings>(&settings_key)?;
            let before = stored.as_ref().map(|stored| stored.value.clone()).unwrap_or_default();
            let after = self.applied_to(&before);
            let mut differences = differences(&before, &after);
            transaction.put(&settings_key, stored.as_ref(), after)?;

            let stored = found.open::<WebhookItem>(&webhook_key)?;
            let before = stored.as_ref().map_or(&WebhookItem(None), |stored| &stored.value);
            let mut after = self.webhook.clone();
            // What waits to be posted goes to the new address.
            if let (Some(old), Some(WebhookItem(Some(new)))) = (&before.0, &mut after) {
                new.since = old.since;
            }
            if let Some(after) = after.filter(|after| after != before) {
                // Its address can be a secret, and every key reads the feed.
                let done = if after.0.is_some() { "set" } else { "cleared" };
                differences.push(format!("webhook_url: {done}"));
                transaction.put(&webhook_key, stored.as_ref(), after)?;
            }
            // Also after a try whose answer was lost.
            if differences.is_empty() {
                return Ok(());
            }
            let event = operator.act("settings.change", Some(&differences.join(", ")), None);
            events::add(app, &mut transaction, event)?;
            if transaction.commit().await? {
                return Ok(());
            }
        }
    }
}

/// Such as `paused: true`.
fn differences(before: &Settings, after: &Settings) -> Vec<String> {
    let (before, after) = (json!(before), json!(after));
    let fields = after.as_object().into_iter().flatten();
    let changed = fields.filter(|&(field, value)| before[field] != *value);
    changed.map(|(field, value)| format!("{field}: {value}")).collect()
}
