//! `GET /rooms`: the caller's matches, each as it stands now.

use futures_util::future::join_all;
use minefield_core::game::Kind;
use minefield_core::room::MatchView;
use serde::Serialize;

use super::notes::{self, MatchNote, NOTE_PREFIX};
use crate::App;
use crate::api::rooms::id::RoomId;
use crate::api::rooms::record::{RoomItem, is_game_unusable};
use crate::api::rooms::updater::RoomUpdater;
use crate::edge::auth::{self, Duty};
use crate::edge::http::{Listing, Request, Response, rfc3339};
use crate::error::{Error, Result};
use crate::store::{Item, Order, Stored};

const MAX_LISTED: usize = 100;
const ROOMS_AT_ONCE: usize = 10;

#[derive(Serialize)]
struct ListedRoom {
    room: RoomId,
    game: Kind,
    created_at: String,
    #[serde(rename = "match")]
    the_match: MatchView,
}

pub(crate) async fn list_rooms(app: &App, request: &Request) -> Result<Response> {
    let partition = notes::partition(auth::actor(app, request, Duty::Organise).await?.player());
    let mut listing = Listing::in_order(app, request, "/rooms".to_owned(), None, Order::Newest)?
        .at_most(MAX_LISTED);
    loop {
        let page = listing.read_page(&partition, NOTE_PREFIX).await?;
        let room_of = |item: &Item| Some(item.open::<MatchNote>().ok()?.value.room);
        let rooms = Vec::from_iter(page.items.iter().filter_map(room_of));
        // Each room, and its players' accounts.
        listing.count_lookups(2 * rooms.len());
        let listed = look_at_all(app, &rooms).await?;
        let show = |_: &str, note: Stored<MatchNote>| {
            listed.iter().find(|listed| listed.room == note.value.room)
        };
        if listing.add_page(page, show)?.is_some() {
            return listing.finish();
        }
    }
}

/// Leaves out the rooms that have expired, or cannot be opened.
async fn look_at_all(app: &App, rooms: &[RoomId]) -> Result<Vec<ListedRoom>> {
    let found = app.store().get_many(&Vec::from_iter(rooms.iter().map(RoomId::key))).await?;
    let mut listed = Vec::new();
    for rooms in rooms.chunks(ROOMS_AT_ONCE) {
        let looks =
            rooms.iter().filter_map(|id| Some(look_at(app, id, found.open(&id.key()).ok()??)));
        for look in join_all(looks).await {
            listed.extend(look?);
        }
    }
    Ok(listed)
}

async fn look_at(app: &App, id: &RoomId, read: Stored<RoomItem>) -> Result<Option<ListedRoom>> {
    let mut updater = RoomUpdater::new(app, None);
    let advanced = updater.advance(id, read).await;
    updater.finish().await;
    let room = match advanced {
        Err(Error::NotFound(_)) => return Ok(None),
        Err(error) if is_game_unusable(&error) => return Ok(None),
        room => room?,
    };
    Ok(room.match_view().map(|the_match| ListedRoom {
        room: id.clone(),
        game: room.kind(),
        created_at: rfc3339(the_match.created_at),
        the_match,
    }))
}
