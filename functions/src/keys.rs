//! Operators' keys and their roles. One item holds the fingerprints of all keys, so one read checks any.

use std::sync::{Arc, Mutex, PoisonError};

use minefield_core::Millis;
use serde::{Deserialize, Serialize};

use crate::App;
use crate::account::secret::{self, Fingerprint, fingerprint};
use crate::edge::words::Word;
use crate::error::{Error, Reason, Result};
use crate::events::{self, Event};
use crate::site::SECRET_PARTITION;
use crate::store::{Key, Record, Stored, packed_as_it_stands};

pub(crate) const KEY_PREFIX: &str = "mfk_";
/// Who the audit log says has acted, when it was `minefield admin`.
const ADMIN: &str = "admin";
const MAX_KEYS: usize = 100;
const MAX_NAME_CHARS: usize = 32;

/// What a key's holder may do.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Role {
    Organiser,
    Moderator,
    Owner,
}

/// What a route asks of a key.
#[derive(Clone, Copy)]
pub(crate) enum Duty {
    Any,
    Organise,
    Moderate,
    Own,
}

/// The holder of a key that has passed.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Operator {
    pub name: String,
    pub role: Role,
}

impl Operator {
    /// Whoever runs `minefield admin`, and so has the table itself.
    pub fn admin() -> Self {
        Self { name: ADMIN.to_owned(), role: Role::Owner }
    }

    pub fn may(&self, duty: Duty) -> bool {
        match duty {
            Duty::Any => true,
            Duty::Organise => self.role != Role::Moderator,
            Duty::Moderate => self.role != Role::Organiser,
            Duty::Own => self.role == Role::Owner,
        }
    }

    pub fn require(&self, duty: Duty) -> Result<()> {
        if self.may(duty) {
            return Ok(());
        }
        let role = self.role.word();
        let message = format!("a key with the role {role} may not do that");
        Err(Error::new(Reason::RoleTooSmall, message).with("role", role))
    }

    /// The event that says what they have done.
    pub fn act(&self, action: &str, subject: Option<&str>, reason: Option<&str>) -> Event {
        Event::OperatorActed {
            key: self.name.clone(),
            action: action.to_owned(),
            subject: subject.map(str::to_owned),
            reason: reason.map(str::to_owned),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct IssuedKey {
    pub operator: Operator,
    fingerprint: Fingerprint,
    pub created_at: Millis,
}

/// Every key that is good, the oldest first.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct KeyRing(pub Vec<IssuedKey>);

packed_as_it_stands!(KeyRing);

impl Record for KeyRing {
    const WRITES_KEPT: usize = 8;
}

/// The keys as this process last read them.
#[derive(Default)]
struct LastRead(Mutex<Arc<KeyRing>>);

impl KeyRing {
    fn item_key() -> Key {
        Key { partition: SECRET_PARTITION.to_owned(), sort: "keys".to_owned() }
    }

    pub async fn read(app: &App) -> Result<Arc<Self>> {
        let stored = app.store().get::<Self>(&Self::item_key()).await?;
        let ring = Arc::new(stored.map(|stored| stored.value).unwrap_or_default());
        *app.memory::<LastRead>().0.lock().unwrap_or_else(PoisonError::into_inner) = ring.clone();
        Ok(ring)
    }

    /// It may hold a key that has been revoked since, so let nobody in on its word.
    pub fn remembered(app: &App) -> Arc<Self> {
        app.memory::<LastRead>().0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub fn holder_of(&self, text: &str) -> Option<&Operator> {
        let shown: Fingerprint = fingerprint(text);
        self.0.iter().find(|key| key.fingerprint == shown).map(|key| &key.operator)
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|key| key.operator.name.eq_ignore_ascii_case(name))
    }
}

/// Returns the new key's text, which is stored nowhere.
pub(crate) async fn create(app: &App, name: &str, role: Role) -> Result<String> {
    let name = name.trim();
    let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
    let is_well_formed = (1..=MAX_NAME_CHARS).contains(&name.len()) && name.chars().all(is_plain);
    if !is_well_formed || name.eq_ignore_ascii_case(ADMIN) {
        let rule = "1 to 32 letters, digits, dots, dashes or underscores, and not admin";
        return Err(Error::must_be("a key's name", rule));
    }
    let text = format!("{KEY_PREFIX}{}", hex::encode(secret::random::<32>()?));
    let operator = Operator { name: name.to_owned(), role };
    let key = IssuedKey { operator, fingerprint: fingerprint(&text), created_at: app.now() };
    let add = |ring: &mut KeyRing| {
        if ring.position(name).is_some() {
            return Err(Error::must_be("a key's name", "one that no other key has"));
        }
        if ring.0.len() >= MAX_KEYS {
            return Err(Error::new(Reason::OutOfRange, "there are 100 keys; revoke one first"));
        }
        ring.0.push(key.clone());
        Ok(())
    };
    change(app, add).await?;
    events::record(app, Operator::admin().act("key.create", Some(name), None)).await?;
    Ok(text)
}

pub(crate) async fn revoke(app: &App, name: &str) -> Result<()> {
    let name = name.trim();
    let remove = |ring: &mut KeyRing| {
        ring.0.remove(ring.position(name).ok_or(Error::NotFound("key"))?);
        Ok(())
    };
    change(app, remove).await?;
    events::record(app, Operator::admin().act("key.revoke", Some(name), None)).await
}

async fn change(app: &App, change: impl Fn(&mut KeyRing) -> Result<()>) -> Result<()> {
    let decide = |stored: Option<&Stored<KeyRing>>| {
        let mut ring = stored.map(|stored| stored.value.clone()).unwrap_or_default();
        change(&mut ring).map(|()| ring)
    };
    app.store().update(&KeyRing::item_key(), decide).await.map(drop)
}
