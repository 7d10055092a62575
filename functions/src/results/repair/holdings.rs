//! What a player's partition holds, as far as results go.

use std::collections::{HashMap, HashSet};

use minefield_core::PlayerId;
use minefield_core::minesweeper::Game;

use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::results::replay::{OwnReplay, ReplayId};
use crate::results::{Attempts, Career, ChallengeId, OwnEntry};
use crate::store::{Item, Key, Stored, Walk};

pub(super) struct Holdings {
    pub player: PlayerId,
    pub account: Stored<Account>,
    pub items: Items,
}

#[derive(Default)]
pub(super) struct Items {
    account: Option<Stored<Account>>,
    pub career: Option<Stored<Career>>,
    pub attempts: HashMap<Key, Attempts>,
    pub entries: Vec<(Key, Stored<OwnEntry>)>,
    pub replays: HashSet<ReplayId>,
    /// The oldest first.
    pub games: Vec<OwnGame>,
}

pub(super) struct OwnGame {
    pub key: Key,
    pub is_ranked: bool,
    /// With the number of its board.
    pub challenge: Option<(ChallengeId, u8)>,
    /// A result that adds nothing leaves no trace that could be missing.
    pub has_added_to_results: bool,
}

impl Holdings {
    /// `None` if the player is gone.
    pub async fn read(app: &App, player: PlayerId) -> Result<Option<Self>> {
        let partition = &id::account_key(player).partition;
        let mut all = Walk::new(app, partition, "");
        let mut items = Items::default();
        while let Some(item) = all.next_item().await? {
            items.add(&item)?;
        }
        let account = items.account.take().filter(|account| !account.value.deleting);
        Ok(account.map(|account| Self { player, account, items }))
    }
}

impl Items {
    fn add(&mut self, item: &Item) -> Result<()> {
        match item.sort_key().split('#').next().unwrap_or_default() {
            id::ACCOUNT_SORT_KEY => self.account = Some(item.open()?),
            "career" => self.career = Some(item.open()?),
            "attempt" => drop(self.attempts.insert(item.key(), item.open()?.value)),
            "entry" => self.entries.push((item.key(), item.open()?)),
            "replay" => drop(self.replays.insert(item.open::<OwnReplay>()?.value.id)),
            // One that cannot be opened must not keep the player from their other results.
            "game" => self.games.extend(item.open::<Game>().ok().map(|game| {
                OwnGame {
                    key: item.key(),
                    is_ranked: game.value.ranked_on().is_some(),
                    challenge: ChallengeId::of(&game.value)
                        .zip(game.value.challenge().map(|challenge| challenge.board)),
                    has_added_to_results: game.value.settlement().is_some()
                        && game.value.adds_to_results(),
                }
            })),
            _ => {}
        }
        Ok(())
    }
}
