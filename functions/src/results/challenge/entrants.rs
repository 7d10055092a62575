//! The only players who may enter a challenge. They have an item of their own, since it can be large.

use std::collections::BTreeSet;

use minefield_core::PlayerId;
use serde::{Deserialize, Serialize};

use super::ChallengeId;
use crate::App;
use crate::error::Result;
use crate::store::{Key, Record, packed_as_it_stands};

/// With `None`, or without the item, anyone may enter.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Entrants(pub Option<BTreeSet<[u8; 16]>>);

packed_as_it_stands!(Entrants);

impl Record for Entrants {
    const WRITES_KEPT: usize = 1;
}

impl Entrants {
    pub fn key(id: &ChallengeId) -> Key {
        Key { sort: "entrants".to_owned(), ..id.key() }
    }

    pub async fn read(app: &App, id: &ChallengeId) -> Result<Self> {
        if id.is_daily() {
            return Ok(Self::default());
        }
        Ok(app.store().get(&Self::key(id)).await?.map(|stored| stored.value).unwrap_or_default())
    }

    pub fn is_restricted(&self) -> bool {
        self.0.is_some()
    }

    pub fn admits(&self, player: PlayerId) -> bool {
        self.0.as_ref().is_none_or(|named| named.contains(&player.0))
    }

    pub fn named(&self) -> impl Iterator<Item = PlayerId> {
        self.0.iter().flatten().copied().map(PlayerId)
    }
}
