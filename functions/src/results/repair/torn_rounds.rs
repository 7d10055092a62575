//! Rounds that an export holds for only some of their players.

use std::collections::{BTreeMap, HashSet};

use minefield_core::PlayerId;

use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::results::rounds::{self, Source};
use crate::results::{Career, Match};
use crate::store::{Found, Key};

/// By their matches' sort key, so the earliest is first.
#[derive(Default)]
pub(crate) struct TornRounds(BTreeMap<String, Match>);

impl TornRounds {
    /// Notes the rounds of these players' matches, if anyone's record lacks them.
    pub async fn check(&mut self, app: &App, matches: Vec<(PlayerId, Match)>) -> Result<()> {
        let mut keys = HashSet::new();
        for (owner, played) in &matches {
            keys.insert(Career::key(*owner));
            for (player, _) in played.people() {
                keys.extend([played.key(player), id::account_key(player)]);
            }
        }
        let found = app.store().get_many(&Vec::from_iter(keys)).await?;
        let mut unrated: HashSet<Key> = HashSet::new();
        for (owner, played) in matches {
            let key = played.key(owner);
            let lacks_it =
                |player| found.has(&id::account_key(player)) && !found.has(&played.key(player));
            if found.has(&key) && is_missing_from_rating(&found, owner, &played) {
                unrated.insert(key.clone());
            } else if !played.people().any(|(player, _)| lacks_it(player)) {
                continue;
            }
            self.0.insert(key.sort, played);
        }
        // Settling passes over whoever has the match, and else writes it together with the rating.
        app.store().delete_many(&Vec::from_iter(unrated)).await
    }

    /// Returns the number of rounds.
    pub async fn mend(self, app: &App) -> Result<usize> {
        for played in self.0.values() {
            rounds::settle(app, &played.game, &played.room, &played.round, Source::Repair).await?;
        }
        Ok(self.0.len())
    }
}

fn is_missing_from_rating(found: &Found, player: PlayerId, played: &Match) -> bool {
    // A round of format 1 has no start of its own, and no career remembers it.
    let is_remembered = played.rating.is_some() && played.round.started_at < played.round.at;
    let career = found.open::<Career>(&Career::key(player));
    let career = career.map(|stored| Career::or_new(stored.as_ref()));
    is_remembered
        && career.is_ok_and(|career| !career.has_counted(&played.game, played.round.started_at))
}
