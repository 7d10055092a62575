//! Making and revoking keys. No route can, so a stolen key cannot make itself another.

use super::AdminError;
use crate::App;
use crate::edge::http::rfc3339;
use crate::edge::words::Word;
use crate::keys::{self, IssuedKey, KeyRing, Role};

/// A line of the list of keys.
pub struct ListedKey {
    /// What the audit log calls it.
    pub name: String,
    /// `organiser`, `moderator` or `owner`.
    pub role: &'static str,
    /// In RFC 3339.
    pub created_at: String,
}

/// Returns the key, which cannot be had again.
pub async fn create_key(app: &App, name: &str, role: &str) -> Result<String, AdminError> {
    Ok(keys::create(app, name, Role::parse("the role", role)?).await?)
}

/// The keys that are good, the oldest first.
pub async fn list_keys(app: &App) -> Result<Vec<ListedKey>, AdminError> {
    let line = |key: &IssuedKey| ListedKey {
        name: key.operator.name.clone(),
        role: key.operator.role.word(),
        created_at: rfc3339(key.created_at),
    };
    Ok(KeyRing::read(app).await?.0.iter().map(line).collect())
}

/// The key stops working at once.
pub async fn revoke_key(app: &App, name: &str) -> Result<(), AdminError> {
    Ok(keys::revoke(app, name).await?)
}
