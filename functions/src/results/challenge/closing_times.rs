//! A challenge's maker can move its closing time, and the games of its entrants are not written then.
//!
//! So whatever shows a finished attempt, or decides by its closing time, first gives it the present one.

use std::collections::HashMap;

use minefield_core::Millis;
use minefield_core::minesweeper::Game;

use super::{ChallengeId, ChallengeRecord};
use crate::App;
use crate::error::Result;

/// The game's challenge, unless that is a daily one, whose time nobody can move.
fn movable_challenge(game: &Game) -> Option<ChallengeId> {
    ChallengeId::of(game).filter(|id| !id.is_daily())
}

/// Gives an attempt the present closing time of its challenge. It reads nothing for any other game.
pub(crate) async fn follow_closing_time(app: &App, game: &mut Game) -> Result<()> {
    if let Some(id) = movable_challenge(game)
        && let Some(challenge) = app.store().get::<ChallengeRecord>(&id.key()).await?
    {
        game.set_closing_time(challenge.value.closes_at);
    }
    Ok(())
}

/// The same for many games at once.
#[derive(Default)]
pub(crate) struct ClosingTimes(HashMap<ChallengeId, Option<Millis>>);

impl ClosingTimes {
    pub fn ask_for(&mut self, game: &Game) {
        self.0.extend(movable_challenge(game).map(|id| (id, None)));
    }

    /// Returns how many items it has read.
    pub async fn look_up(&mut self, app: &App) -> Result<usize> {
        let found =
            app.store().get_many(&Vec::from_iter(self.0.keys().map(ChallengeId::key))).await?;
        for (id, closes_at) in &mut self.0 {
            *closes_at =
                found.open::<ChallengeRecord>(&id.key())?.map(|stored| stored.value.closes_at);
        }
        Ok(self.0.len())
    }

    pub fn give_to(&self, game: &mut Game) {
        if let Some(closes_at) = movable_challenge(game).and_then(|id| *self.0.get(&id)?) {
            game.set_closing_time(closes_at);
        }
    }
}
