//! What leads from a player and a challenge to their one game on each of its boards.

use minefield_core::PlayerId;
use serde::{Deserialize, Serialize};

use super::ChallengeId;
use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::store::{Key, Record, Stored, packed_as_it_stands};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Attempts {
    /// How many boards the player has begun.
    pub begun: u8,
    /// The sort key of the game on the latest of them.
    latest: Option<String>,
}

#[derive(Deserialize)]
struct Attempts1 {
    game: String,
}

impl From<Attempts1> for Attempts {
    fn from(Attempts1 { game }: Attempts1) -> Self {
        Self { begun: 1, latest: Some(game) }
    }
}

packed_as_it_stands!(Attempts, after Attempts1);

impl Record for Attempts {
    const WRITES_KEPT: usize = 1;
}

impl Attempts {
    /// Those of a player who has begun the board of this number, as the game under this key.
    pub fn up_to(board: u8, game: &Key) -> Self {
        Self { begun: board, latest: Some(game.sort.clone()) }
    }

    pub fn key(challenge: &ChallengeId, player: PlayerId) -> Key {
        id::key_in(player, format!("attempt#{}", challenge.as_str()))
    }

    pub fn or_new(stored: Option<&Stored<Self>>) -> Self {
        stored.map(|stored| stored.value.clone()).unwrap_or_default()
    }

    pub async fn read(app: &App, challenge: &ChallengeId, player: PlayerId) -> Result<Self> {
        Ok(Self::or_new(app.store().get(&Self::key(challenge, player)).await?.as_ref()))
    }

    /// That game may have been deleted.
    pub fn latest_key(&self, player: PlayerId) -> Option<Key> {
        self.latest.clone().map(|sort| id::key_in(player, sort))
    }
}
