//! Which items of an export may enter the table.
//!
//! A player comes whole or not at all. Rows of leaderboards and the items of codes and external ids never come: they copy what
//! a player holds, so they are made anew from that, and cannot disagree with it.

use std::collections::{HashMap, HashSet};

use minefield_core::PlayerId;

use crate::App;
use crate::account::{Account, id};
use crate::api::rooms::RoomItem;
use crate::error::Result;
use crate::results::Career;
use crate::results::announced::Announced;
use crate::results::replay::Shared;
use crate::site::SECRET_PARTITION;
use crate::store::{Found, Item, Key};

pub(super) enum Decision {
    Add,
    Remake,
    ThereAlready,
    LeaveOut,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    /// The export has their account, and the table has not.
    Expected,
    InTable,
    /// Deleted while the import ran, or about to be.
    Gone,
}

#[derive(Default)]
pub(super) struct Admission {
    players: HashMap<PlayerId, Presence>,
    /// The version of the latest career in the export. Its player's entries follow it.
    exported_career: Option<(PlayerId, u64)>,
}

pub(super) fn player_of(key: &Key) -> Option<PlayerId> {
    id::in_partition(&key.partition).and_then(id::parse)
}

/// For a shared replay, its user's note of it, without which no deletion would find it.
fn note_of(item: &Item) -> Option<Key> {
    let shared = item.key().partition.starts_with("replay#").then(|| item.open::<Shared>())?;
    Some(shared.ok()?.value.own_key())
}

fn owner_of(item: &Item) -> Option<PlayerId> {
    player_of(&note_of(item).unwrap_or_else(|| item.key()))
}

/// Also the place of a sweep, which is true only of the table that it was made in.
fn is_copy(key: &Key) -> bool {
    matches!(
        key.partition.split('#').next(),
        Some("board" | "held" | "code" | "external" | "swept")
    )
}

fn is_entry(key: &Key) -> bool {
    key.sort.starts_with("entry#")
}

/// For the room of a match that is not over, the item that tells whether it has ended since.
fn announced_key(item: &Item) -> Option<Key> {
    let key = item.key();
    let room = key.partition.strip_prefix("room#").filter(|_| key.sort != Announced::SORT_KEY)?;
    item.open::<RoomItem>().ok()?.value.is_undecided_match().then(|| Announced::key(room))
}

/// Such a match must not come back, or it could end otherwise.
fn has_ended_since(item: &Item, found: &Found) -> bool {
    let announced = announced_key(item).and_then(|key| found.open::<Announced>(&key).ok()?);
    announced.is_some_and(|announced| announced.value.is_match_over)
}

/// What tells whether an item still has an owner.
fn owners_keys(item: &Item) -> impl Iterator<Item = Key> + use<> {
    owner_of(item).map(id::account_key).into_iter().chain(note_of(item))
}

async fn look_up(app: &App, keys: impl Iterator<Item = Key>) -> Result<Found> {
    let distinct: HashSet<Key> = keys.collect();
    app.store().get_many(&Vec::from_iter(distinct)).await
}

impl Admission {
    /// Notes an account of the export. One whose deletion had begun stays out, which finishes that.
    pub fn expect(&mut self, account: &Item) {
        let is_deleting = account.open::<Account>().is_ok_and(|stored| stored.value.deleting);
        if let Some(player) = player_of(&account.key()).filter(|_| !is_deleting) {
            self.players.insert(player, Presence::Expected);
        }
    }

    pub fn players(&self) -> impl Iterator<Item = PlayerId> {
        let living = self.players.iter().filter(|&(_, &presence)| presence != Presence::Gone);
        living.map(|(&player, _)| player)
    }

    pub async fn judge(&mut self, app: &App, items: &[Item]) -> Result<Vec<Decision>> {
        let keys = |item: &Item| {
            let key = item.key();
            let career = player_of(&key).filter(|_| is_entry(&key)).map(Career::key);
            owners_keys(item).chain(career).chain(announced_key(item)).chain([key])
        };
        let found = look_up(app, items.iter().flat_map(keys)).await?;
        Ok(items.iter().map(|item| self.decide(item, &found)).collect())
    }

    /// The keys of those of these items whose owner is gone.
    pub async fn orphans(&mut self, app: &App, items: &[Item]) -> Result<Vec<Key>> {
        let found = look_up(app, items.iter().flat_map(owners_keys)).await?;
        let orphans = items.iter().filter(|item| self.is_orphan(item, &found));
        let distinct: HashSet<Key> = orphans.map(Item::key).collect();
        Ok(Vec::from_iter(distinct))
    }

    fn decide(&mut self, item: &Item, found: &Found) -> Decision {
        let key = item.key();
        let player = player_of(&key);
        if let Some(player) = player.filter(|&player| key == Career::key(player)) {
            let version = item.open::<Career>().map_or(u64::MAX, |career| career.version);
            self.exported_career = Some((player, version));
        }
        // First, so that a player is seen to be in the table even if nothing of theirs is added.
        let is_orphan = self.is_orphan(item, found);
        if key.partition == SECRET_PARTITION {
            // No export has one, so someone has put it there to get a key.
            Decision::LeaveOut
        } else if found.has(&key) {
            Decision::ThereAlready
        } else if is_copy(&key) {
            Decision::Remake
        } else if is_orphan
            || has_ended_since(item, found)
            || (is_entry(&key) && player.is_some_and(|player| self.has_moved_on(player, found)))
        {
            Decision::LeaveOut
        } else {
            Decision::Add
        }
    }

    fn is_orphan(&mut self, item: &Item, found: &Found) -> bool {
        owner_of(item).is_some_and(|player| self.presence(player, found) == Presence::Gone)
            || note_of(item).is_some_and(|note| !found.has(&note))
    }

    fn presence(&mut self, player: PlayerId, found: &Found) -> Presence {
        let known = self.players.get(&player).copied();
        let presence = match (known, found.open::<Account>(&id::account_key(player))) {
            (Some(Presence::Gone), _) => Presence::Gone,
            (_, Ok(Some(account))) if account.value.deleting => Presence::Gone,
            (_, Ok(Some(_)) | Err(_)) => Presence::InTable,
            (Some(Presence::Expected), Ok(None)) => Presence::Expected,
            (Some(Presence::InTable) | None, Ok(None)) => Presence::Gone,
        };
        self.players.insert(player, presence);
        presence
    }

    /// Whether the table's career is later than the export's. A strike or an approval writes the career,
    /// so an entry that such a player lacks was taken away on purpose.
    fn has_moved_on(&self, player: PlayerId, found: &Found) -> bool {
        let exported = self.exported_career.filter(|&(owner, _)| owner == player);
        let exported = exported.map_or(0, |(_, version)| version);
        let present = found.open::<Career>(&Career::key(player)).ok().flatten();
        present.is_some_and(|career| career.version > exported)
    }
}
