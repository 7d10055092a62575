//! The notes that lead from a player, or from the organisers, to their matches.
//!
//! Any player can name any other in a match. Such a note is an invitation until its owner comes, and only
//! the latest invitations are kept. So nobody can fill another's list, or push their own matches out of it.

use futures_util::future::try_join_all;
use minefield_core::room::{MatchView, Room};
use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::account::{Account, id};
use crate::api::rooms::id::RoomId;
use crate::error::Result;
use crate::store::{Item, Key, Order, PAGE_ITEMS, Range, Record, packed_as_it_stands};

pub(super) const NOTE_PREFIX: &str = "match-note#";
/// Longer than a match's room lasts: the wait for it, its rounds, and the time for which its end is kept.
const LIFETIME: Millis = 150 * 24 * 3_600_000;
const MAX_INVITATIONS: usize = 30;
const MAX_INVITATIONS_FROM_ONE: usize = 10;

/// This is format 1, so the fields and their order never change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MatchNote {
    pub(super) room: RoomId,
    created_at: Millis,
    /// The player who named its owner in the match, until the owner comes.
    invited_by: Option<[u8; 16]>,
}

packed_as_it_stands!(MatchNote);

impl Record for MatchNote {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        Some(self.created_at + LIFETIME)
    }
}

/// Where a player's notes are, or with `None` those that all keys share.
pub(super) fn partition(owner: Option<PlayerId>) -> String {
    owner.map_or("organisers".to_owned(), |player| id::partition(&id::to_text(player)))
}

impl MatchNote {
    fn key(&self, owner: Option<PlayerId>) -> Key {
        let sort = format!("{NOTE_PREFIX}{:013}#{}", self.created_at, self.room.as_str());
        Key { partition: partition(owner), sort }
    }
}

/// Puts a match in the lists of its maker and its players. It is safe to repeat.
pub(in crate::api::rooms) async fn note_new_match(
    app: &App,
    id: &RoomId,
    room: &Room,
) -> Result<()> {
    let Some(MatchView { created_at, .. }) = room.match_view() else { return Ok(()) };
    let maker = room.maker();
    let own = MatchNote { room: id.clone(), created_at, invited_by: None };
    let named = MatchNote { invited_by: maker.map(|maker| maker.0), ..own.clone() };
    let others = Vec::from_iter(room.contenders().filter(|&player| Some(player) != maker));
    let mut notes = vec![(maker, own)];
    notes.extend(others.iter().map(|&player| (Some(player), named.clone())));
    write(app, &notes).await?;
    if maker.is_some() {
        try_join_all(others.into_iter().map(|player| drop_old_invitations(app, player))).await?;
    }
    Ok(())
}

/// Keeps a match in the list of a player who has sat down in it.
pub(in crate::api::rooms) async fn note_arrival(
    app: &App,
    player: PlayerId,
    room: &RoomId,
    the_match: &MatchView,
) -> Result<()> {
    let note = MatchNote { room: room.clone(), created_at: the_match.created_at, invited_by: None };
    write(app, &[(Some(player), note)]).await
}

/// A note that is no invitation stays as it is, and a deleted player gets none.
async fn write(app: &App, notes: &[(Option<PlayerId>, MatchNote)]) -> Result<()> {
    let mut keys = Vec::from_iter(notes.iter().map(|(owner, note)| note.key(*owner)));
    keys.extend(notes.iter().filter_map(|(owner, _)| owner.map(id::account_key)));
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&keys).await?;
        let mut has_writes = false;
        for (owner, note) in notes {
            let stored = found.open::<MatchNote>(&note.key(*owner))?;
            if stored
                .as_ref()
                .is_some_and(|old| old.value == *note || old.value.invited_by.is_none())
            {
                continue;
            }
            if let Some(key) = owner.map(id::account_key) {
                let account = found.open::<Account>(&key)?;
                let Some(account) = account.filter(|account| !account.value.deleting) else {
                    continue;
                };
                transaction.require(&key, &account)?;
            }
            transaction.put(&note.key(*owner), stored.as_ref(), note.clone())?;
            has_writes = true;
        }
        if !has_writes || transaction.commit().await? {
            return Ok(());
        }
    }
}

async fn drop_old_invitations(app: &App, player: PlayerId) -> Result<()> {
    let mut kept = Vec::new();
    let mut surplus = Vec::new();
    for note in latest_notes(app, player).await? {
        let Some(sender) = note.invited_by else { continue };
        let from_sender = kept.iter().filter(|&&other| other == sender).count();
        if kept.len() < MAX_INVITATIONS && from_sender < MAX_INVITATIONS_FROM_ONE {
            kept.push(sender);
        } else {
            surplus.push(note.key(Some(player)));
        }
    }
    app.store().delete_many(&surplus).await
}

async fn latest_notes(app: &App, player: PlayerId) -> Result<Vec<MatchNote>> {
    let range = Range {
        partition: &partition(Some(player)),
        prefix: NOTE_PREFIX,
        order: Order::Newest,
        after: None,
        most: Some(PAGE_ITEMS.into()),
    };
    let note = |item: &Item| Some(item.open::<MatchNote>().ok()?.value);
    Ok(app.store().page(&range).await?.items.iter().filter_map(note).collect())
}

/// The rooms of a player's latest matches, whether they came or not.
pub(in crate::api::rooms) async fn latest_rooms(
    app: &App,
    player: PlayerId,
) -> Result<Vec<RoomId>> {
    Ok(latest_notes(app, player).await?.into_iter().map(|note| note.room).collect())
}
