//! Where events are posted, and the secret that signs them.

use std::net::IpAddr;

use base64::prelude::{BASE64_STANDARD, Engine};
use lambda_http::http::Uri;
use minefield_core::Millis;
use serde::{Deserialize, Serialize};

use super::SECRET_PARTITION;
use crate::App;
use crate::account::secret;
use crate::error::{Error, Result};
use crate::store::{Key, Record, packed_as_it_stands};

const MAX_URL_BYTES: usize = 500;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Webhook {
    pub url: String,
    pub secret: [u8; 32],
    /// Since when there has been an address. No earlier event is posted.
    pub since: Millis,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct WebhookItem(pub Option<Webhook>);

packed_as_it_stands!(WebhookItem);

impl Record for WebhookItem {
    const WRITES_KEPT: usize = 8;
}

impl WebhookItem {
    pub fn key() -> Key {
        Key { partition: SECRET_PARTITION.to_owned(), sort: "webhook".to_owned() }
    }
}

pub(crate) async fn webhook(app: &App) -> Result<Option<Webhook>> {
    let stored = app.store().get::<WebhookItem>(&WebhookItem::key()).await?;
    Ok(stored.and_then(|stored| stored.value.0))
}

impl Webhook {
    /// With a new secret.
    pub fn new(url: &str, now: Millis) -> Result<Self> {
        let url = url.trim();
        check_address(url).map_err(|rule| Error::must_be("webhook_url", rule))?;
        Ok(Self { url: url.to_owned(), secret: secret::random()?, since: now })
    }

    /// As Standard Webhooks writes it.
    pub fn secret_text(&self) -> String {
        format!("whsec_{}", BASE64_STANDARD.encode(self.secret))
    }
}

/// The error says what the address must be.
fn check_address(url: &str) -> Result<(), &'static str> {
    const A_URL: &str = "an https URL of at most 500 characters";
    let uri = url.parse::<Uri>().ok().filter(|_| url.len() <= MAX_URL_BYTES && url.is_ascii());
    let (scheme, authority) =
        uri.as_ref().and_then(|uri| uri.scheme_str().zip(uri.authority())).ok_or(A_URL)?;
    if authority.as_str().contains('@') {
        return Err("without a user or a password; the signature tells who posts");
    }
    if url.contains('#') {
        return Err("without a #, since what follows one is never sent");
    }
    let host = authority.host().trim_matches(['[', ']']);
    let (is_link_local, is_private) = match host.parse().map(|ip: IpAddr| ip.to_canonical()) {
        Ok(IpAddr::V4(ip)) => (ip.is_link_local(), ip.is_loopback() || ip.is_private()),
        Ok(IpAddr::V6(ip)) => (ip.is_unicast_link_local(), ip.is_loopback()),
        Err(_) => (false, !host.contains('.') && host.starts_with(char::is_alphabetic)),
    };
    match scheme {
        _ if host.is_empty() => Err(A_URL),
        // Clouds keep a machine's credentials at such an address.
        _ if is_link_local => Err("no link-local address"),
        "https" => Ok(()),
        "http" if is_private => Ok(()),
        "http" => Err("https, unless it is on your own network, since events name your members"),
        _ => Err(A_URL),
    }
}

#[test]
fn plain_http_is_for_ones_own_network_only() {
    for url in ["https://example.com/a?b", "http://127.0.0.1:9", "http://[::1]/", "http://bot:80"] {
        assert_eq!(check_address(url), Ok(()), "{url}");
    }
    for url in [
        "example.com",
        "ftp://example.com",
        "http://example.com",
        "http://192.0.2.1",
        "http://3221225985",
        "https://ada:word@example.com",
        "https://169.254.0.1",
        "https://[::ffff:169.254.0.1]",
        "https://:443",
    ] {
        assert!(check_address(url).is_err(), "{url}");
    }
}
