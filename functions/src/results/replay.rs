//! Replays that anyone may watch who has their id.

use minefield_core::Millis;
use minefield_core::minesweeper::Game;
use serde::{Deserialize, Serialize};

use super::challenge::follow_closing_time;
use super::packed_game::PackedGame;
use crate::App;
use crate::account::secret::fingerprint;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::store::{Found, Key, Record, Transaction, packed_as_it_stands};

/// A hash of the game's key. That holds 62 random bits, so neither can be guessed from outside.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ReplayId([u8; 12]);

impl ReplayId {
    pub(super) fn of(game: &Key) -> Self {
        Self(fingerprint(&format!("replay\n{}\n{}", game.partition, game.sort)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        hex::FromHex::from_hex(text.trim()).ok().map(Self)
    }

    pub fn to_text(self) -> String {
        hex::encode(self.0)
    }

    pub(super) fn key(self) -> Key {
        Key { partition: format!("replay#{}", self.to_text()), sort: "replay".to_owned() }
    }

    /// Where the user of this partition has their note of it.
    fn own_key(self, partition: &str) -> Key {
        Key { partition: partition.to_owned(), sort: format!("replay#{}", self.to_text()) }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shared {
    /// The game's key.
    partition: String,
    sort: String,
    /// A listed or held game's, which outlives it. Any other replay goes with its game.
    copy: Option<PackedGame>,
}

packed_as_it_stands!(Shared);

impl Shared {
    /// The key of its [`OwnReplay`].
    pub fn own_key(&self) -> Key {
        let game = Key { partition: self.partition.clone(), sort: self.sort.clone() };
        ReplayId::of(&game).own_key(&game.partition)
    }
}

impl Record for Shared {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, retention_ends: Option<Millis>) -> Option<Millis> {
        retention_ends.filter(|_| self.copy.is_none())
    }
}

/// Among its user's items, so that deleting them finds the replay.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnReplay {
    pub(super) id: ReplayId,
    is_copy: bool,
}

packed_as_it_stands!(OwnReplay);

impl Record for OwnReplay {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, retention_ends: Option<Millis>) -> Option<Millis> {
        retention_ends.filter(|_| !self.is_copy)
    }

    fn owned(&self) -> Option<Key> {
        Some(self.id.key())
    }
}

/// The game that is kept under this id as evidence, if there is one. It must never be replaced.
pub(super) fn kept_copy(found: &Found, id: ReplayId) -> Result<Option<Game>> {
    let copy = found.open::<Shared>(&id.key())?.and_then(|shared| shared.value.copy);
    copy.map(|copy| copy.open()).transpose()
}

pub(super) fn write(transaction: &mut Transaction, key: &Key, game: &Game) -> Result<()> {
    let id = ReplayId::of(key);
    let is_copy = game.finish().is_some_and(|finish| finish.is_listed_or_held());
    let copy = is_copy.then(|| PackedGame::new(game)).transpose()?;
    let Key { partition, sort } = key.clone();
    let own_key = id.own_key(&partition);
    transaction.overwrite(&id.key(), Shared { partition, sort, copy })?;
    transaction.overwrite(&own_key, OwnReplay { id, is_copy })
}

/// Shares a finished game.
pub(crate) async fn share(app: &App, key: &Key, game: &Game) -> Result<ReplayId> {
    let id = ReplayId::of(key);
    let mut transaction = app.store().transaction();
    while app.store().get::<Shared>(&id.key()).await?.is_none() {
        if let Some(player) = id::in_partition(&key.partition).and_then(id::parse) {
            // Or the replay could outlive a player who is being deleted.
            let account = app.store().get::<Account>(&id::account_key(player)).await?;
            let account = account.filter(|account| !account.value.deleting);
            transaction
                .require(&id::account_key(player), &account.ok_or(Error::NotFound("game"))?)?;
        }
        write(&mut transaction, key, game)?;
        if transaction.commit().await? {
            break;
        }
    }
    Ok(id)
}

/// The game as it may be shown now, and its key.
pub(crate) async fn read(app: &App, id: ReplayId) -> Result<Option<(Game, Key)>> {
    let Some((mut game, key)) = read_as_stored(app, id).await? else { return Ok(None) };
    follow_closing_time(app, &mut game).await?;
    Ok(Some((game, key)))
}

pub(super) async fn read_as_stored(app: &App, id: ReplayId) -> Result<Option<(Game, Key)>> {
    let Some(stored) = app.store().get::<Shared>(&id.key()).await? else { return Ok(None) };
    let Shared { partition, sort, copy } = stored.value;
    let key = Key { partition, sort };
    let game = match copy {
        Some(copy) => Some(copy.open()?),
        None => app.store().get::<Game>(&key).await?.map(|game| game.value),
    };
    Ok(game.map(|game| (game, key)))
}
