//! Replacing a name in rooms that nobody may look at again. Most expire within a day, but one that was
//! left in the middle of a rated round does not.

use std::collections::HashSet;

use futures_util::future::try_join_all;
use minefield_core::{Name, PlayerId};

use super::id::{NOT_FOUND, RoomId};
use super::matches::latest_rooms;
use super::recent_rooms::trails;
use super::record::{RoomItem, is_game_unusable};
use crate::App;
use crate::account::id;
use crate::error::{Error, Result};
use crate::results::{MATCH_PREFIX, Match};
use crate::store::{Key, Order, Range, Stored};

const LATEST_MATCHES: usize = 200;
const WRITES_AT_ONCE: usize = 20;

/// Renames a player in the rooms that their trails, matches and match records lead to. Nothing is pushed:
/// whoever is still there sees it in their next view.
pub(crate) async fn rename(app: &App, player: PlayerId, name: &Name) -> Result<()> {
    let keys = rooms_of(app, player).await?;
    let found = app.store().get_many(&keys).await?;
    let rooms = Vec::from_iter(keys.iter().filter_map(|key| Some((key, found.open(key).ok()??))));
    for rooms in rooms.chunks(WRITES_AT_ONCE) {
        try_join_all(rooms.iter().map(|(key, read)| rename_in(app, key, read, player, name)))
            .await?;
    }
    Ok(())
}

async fn rooms_of(app: &App, player: PlayerId) -> Result<Vec<Key>> {
    let mut keys = HashSet::new();
    for trail in trails(app, player).await? {
        keys.insert(trail.latest.key());
        keys.extend(trail.open_rooms(app.now()).iter().map(RoomId::key));
    }
    keys.extend(latest_rooms(app, player).await?.iter().map(RoomId::key));
    let range = Range {
        partition: &id::partition(&id::to_text(player)),
        prefix: MATCH_PREFIX,
        order: Order::Newest,
        after: None,
        most: Some(LATEST_MATCHES),
    };
    let page = app.store().page(&range).await?;
    let matches = page.items.iter().filter_map(|item| item.open::<Match>().ok());
    keys.extend(matches.filter_map(|played| Some(RoomId::parse(&played.value.room).ok()?.key())));
    Ok(Vec::from_iter(keys))
}

async fn rename_in(
    app: &App,
    key: &Key,
    read: &Stored<RoomItem>,
    player: PlayerId,
    name: &Name,
) -> Result<()> {
    let decide = |stored: Option<&Stored<RoomItem>>| {
        stored.ok_or(NOT_FOUND)?.value.changed(app, |room| room.rename(player, name))
    };
    let mut store = app.store();
    match store.update_read(key, Some(read.clone()), store.retry_budget(), decide).await {
        Ok(_) | Err(Error::NotFound(_)) => Ok(()),
        // A room that cannot be opened shows no name.
        Err(error) if is_game_unusable(&error) => Ok(()),
        Err(error) => Err(error),
    }
}
