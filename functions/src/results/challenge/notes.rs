//! The notes that put a challenge in someone's list: its maker's, its entrants', and the invitations of
//! those who are named as entrants.

use futures_util::future::try_join_all;
use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::{ChallengeId, ChallengeRecord, Entrants, Maker};
use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::results::DAY;
use crate::results::listing::living;
use crate::store::{Key, Order, Range, Record, packed_as_it_stands};

pub(crate) const NOTE_PREFIX: &str = "challenge#";
/// Holds the one list that all keys share.
pub(crate) const KEYS_PARTITION: &str = "challenges";

/// A player who names more invites nobody, since each invitation is a write.
const MAX_INVITED_BY_A_PLAYER: usize = 32;
/// Anyone can name anyone, so only this many of the latest notes in a list are invitations from players.
const MAX_FROM_PLAYERS: usize = 10;
const MAX_FROM_ONE_PLAYER: usize = 3;
const LATEST_NOTES: usize = 50;
const INVITED_AT_ONCE: usize = 50;

/// Its sort key names the challenge.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Note {
    MadeOrEntered,
    Invited { by: Option<Maker>, expires_at: Millis },
}

packed_as_it_stands!(Note);

impl Record for Note {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        match *self {
            Self::MadeOrEntered => None,
            Self::Invited { expires_at, .. } => Some(expires_at),
        }
    }
}

impl Note {
    /// In the list of this player, or else in that of the keys.
    pub fn key(player: Option<PlayerId>, id: &ChallengeId, challenge: &ChallengeRecord) -> Key {
        let sort = format!("{NOTE_PREFIX}{:013}#{}", challenge.created_at, id.as_str());
        match player {
            Some(player) => id::key_in(player, sort),
            None => Key { partition: KEYS_PARTITION.to_owned(), sort },
        }
    }

    /// DynamoDB can take days to delete an item that has expired.
    pub fn has_expired(&self, now: Millis) -> bool {
        self.expires_at(None).is_some_and(|expires_at| expires_at <= now)
    }

    pub fn challenge_in(sort_key: &str) -> Option<ChallengeId> {
        ChallengeId::parse(sort_key.rsplit('#').next()?, 0)
    }
}

/// A list shows an invitation no longer than this, even if its note was written for a later close.
pub(crate) fn invitations_end(challenge: &ChallengeRecord) -> Millis {
    challenge.closes_at.saturating_add(DAY)
}

/// Invites those entrants who have no note yet, and moves the others' invitations to the present closing
/// time. After a failure, it can be run again.
pub(crate) async fn invite(
    app: &App,
    id: &ChallengeId,
    challenge: &ChallengeRecord,
    entrants: &Entrants,
) -> Result<()> {
    let mut players = Vec::from_iter(entrants.named());
    if let Some(maker @ Maker::Player(_)) = challenge.maker {
        if players.len() > MAX_INVITED_BY_A_PLAYER {
            return Ok(());
        }
        let has_room = |&player| has_room_for(app, Note::key(Some(player), id, challenge), maker);
        let room = try_join_all(players.iter().map(has_room)).await?;
        players = players
            .into_iter()
            .zip(room)
            .filter_map(|(player, room)| room.then_some(player))
            .collect();
    }
    for players in players.chunks(INVITED_AT_ONCE) {
        write_invitations(app, id, challenge, players).await?;
    }
    Ok(())
}

/// Whether the list that this key belongs to can take a player's invitation under it.
async fn has_room_for(app: &App, key: Key, maker: Maker) -> Result<bool> {
    let latest = Range {
        partition: &key.partition,
        prefix: NOTE_PREFIX,
        order: Order::Newest,
        after: None,
        most: Some(LATEST_NOTES),
    };
    let mut inviters = Vec::new();
    for item in app.store().page(&latest).await?.items {
        if let Some(Note::Invited { by: Some(by), expires_at }) =
            app.open_listed(&item)?.map(|note| note.value)
            && by != Maker::Key
            && app.now() < expires_at
        {
            if item.sort_key() == key.sort {
                return Ok(true);
            }
            inviters.push(by);
        }
    }
    let from_maker = inviters.iter().filter(|&&by| by == maker).count();
    Ok(inviters.len() < MAX_FROM_PLAYERS && from_maker < MAX_FROM_ONE_PLAYER)
}

async fn write_invitations(
    app: &App,
    id: &ChallengeId,
    challenge: &ChallengeRecord,
    players: &[PlayerId],
) -> Result<()> {
    let invitation = Note::Invited { by: challenge.maker, expires_at: invitations_end(challenge) };
    let note_key = |player| Note::key(Some(player), id, challenge);
    let keys = Vec::from_iter(
        players.iter().flat_map(|&player| [id::account_key(player), note_key(player)]),
    );
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&keys).await?;
        let mut has_writes = false;
        for &player in players {
            let note = found.open::<Note>(&note_key(player))?;
            let is_due = note
                .as_ref()
                .is_none_or(|note| ![Note::MadeOrEntered, invitation].contains(&note.value));
            // An invitation expires, so one that a deletion has just missed does no harm.
            if is_due && living(&found, player)?.is_some() {
                transaction.put(&note_key(player), note.as_ref(), invitation)?;
                has_writes = true;
            }
        }
        if !has_writes || transaction.commit().await? {
            return Ok(());
        }
    }
}
