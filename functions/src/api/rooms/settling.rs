//! Taking finished rounds out of their rooms, and finding those that nobody has come back to.

use minefield_core::PlayerId;
use minefield_core::room::Room;

use super::id::{NOT_FOUND, RoomId};
use super::record::{RoomItem, is_game_unusable};
use crate::App;
use crate::error::Result;
use crate::results::rounds;
use crate::store::Stored;

pub(super) async fn settle(app: &App, id: &RoomId, room: &Room) -> Result<()> {
    let Some(latest) = room.unsettled().last() else { return Ok(()) };
    for round in room.unsettled() {
        rounds::settle(app, room.kind().name(), id.as_str(), round).await?;
    }
    let forget = |stored: Option<&Stored<RoomItem>>| {
        stored.ok_or(NOT_FOUND)?.value.changed(app, |room| room.settle(latest.round))
    };
    app.store().update(&id.key(), forget).await.map(drop)
}

/// Ends the overdue rounds of these distinct rooms, and settles all that they hold. Returns the rooms
/// that have no more to come for this player.
pub(super) async fn settle_all(
    app: &App,
    player: PlayerId,
    rooms: &[RoomId],
) -> Result<Vec<RoomId>> {
    let found = app.store().get_many(&Vec::from_iter(rooms.iter().map(RoomId::key))).await?;
    let mut done = Vec::new();
    for id in rooms {
        // One that cannot be opened must not keep the player from their other results.
        let Ok(stored) = found.open::<RoomItem>(&id.key()) else { continue };
        if let Some(stored) = stored {
            let room = match end_if_overdue(app, id, stored).await {
                Err(error) if is_game_unusable(&error) => continue,
                room => room?,
            };
            settle(app, id, &room).await?;
            if room.is_live() && room.seat_of(player).is_some() {
                continue;
            }
        }
        done.push(id.clone());
    }
    Ok(done)
}

/// Nothing is pushed: whoever is still there asks at this very deadline.
async fn end_if_overdue(app: &App, id: &RoomId, read: Stored<RoomItem>) -> Result<Room> {
    let mut rng = app.rng();
    let decide = |stored: Option<&Stored<RoomItem>>| {
        stored.ok_or(NOT_FOUND)?.value.changed(app, |room| room.end_if_overdue(app.now(), &mut rng))
    };
    let mut store = app.store();
    store.update_read(&id.key(), Some(read), store.retry_budget(), decide).await?.value.open(app)
}
