//! Results and games of tic-tac-toe hold ids alone, so the names that they show are always the present ones.

use std::collections::HashMap;
use std::sync::Arc;

use minefield_core::PlayerId;

use super::state::DELETED_NAME;
use super::{Account, directory};
use crate::App;
use crate::error::Result;

/// The accounts that one answer has looked up.
#[derive(Default)]
pub(crate) struct Names(HashMap<[u8; 16], Option<Arc<Account>>>);

impl Names {
    /// Reads the accounts of those players who are new to it, and returns their number.
    pub async fn look_up(&mut self, app: &App, mut players: Vec<[u8; 16]>) -> Result<usize> {
        players.retain(|player| !self.0.contains_key(player));
        players.sort();
        players.dedup();
        let ids = Vec::from_iter(players.iter().copied().map(PlayerId));
        let accounts = directory::read_many(app, &ids).await?;
        self.0.extend(accounts.into_iter().map(|(player, account)| (player.0, account)));
        Ok(players.len())
    }

    pub fn of(&self, player: &[u8; 16]) -> &str {
        self.account(player).map_or(DELETED_NAME, |account| account.name.as_str())
    }

    /// For operators only.
    pub fn external_id(&self, player: &[u8; 16]) -> Option<&str> {
        self.account(player)?.external_id.as_deref()
    }

    /// `None` for a player who may not show in public.
    pub fn public(&self, player: &[u8; 16]) -> Option<&str> {
        self.account(player)
            .filter(|account| account.is_public())
            .map(|account| account.name.as_str())
    }

    fn account(&self, player: &[u8; 16]) -> Option<&Account> {
        self.0.get(player)?.as_deref()
    }
}
