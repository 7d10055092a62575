//! The public queue, and each player's claim on a room.
//!
//! A player takes a seat only in the room that they have claimed. The claim moves on only from a room
//! that has refused them, and such a room never seats anyone again. So nobody sits in two.

use minefield_core::game::{Kind, MAX_SEATS, Mode};
use minefield_core::room::{Command, Refusal};
use minefield_core::{Millis, PlayerId};

use super::body::ViewBody;
use super::id::RoomId;
use super::recent_rooms::{RecentRooms, done_rooms};
use super::tickets::{draw_room, newest_room};
use super::updater::{Applied, RoomUpdater};
use crate::error::{Error, Reason, Result};
use crate::site;
use crate::store::Stored;

/// A room that starts early leaves a ticket that leads nowhere for each empty seat.
const MAX_TICKETS: usize = 3 * MAX_SEATS;
/// How long a lobby gives the holders of its other tickets to arrive.
const ARRIVAL_TIME: Millis = 1_500;

/// `command` is the player's [`Command::Queue`].
pub(super) async fn queue(
    updater: &mut RoomUpdater<'_>,
    player: PlayerId,
    kind: Kind,
    command: &Command,
) -> Result<ViewBody> {
    let app = updater.app;
    if kind.policy(Mode::Public).is_none() {
        return Err(Error::new(Reason::NoQueue, "this game has no queue; make a room for it"));
    }
    let key = RecentRooms::claim_key(player, kind);
    let mut store = app.store();
    let mut claim = store.get::<RecentRooms>(&key).await?;
    if let Err(refusal) = site::require_unpaused(app).await {
        let Some(Stored { value: claim, .. }) = &claim else { return Err(refusal) };
        return return_to_round(updater, player, &claim.latest, command).await?.ok_or(refusal);
    }
    if let Some(Stored { value: claim, .. }) = &claim {
        match close_if_abandoned(updater, &claim.latest, kind).await {
            Err(Error::GameFault(_)) => {}
            result => result?,
        }
    }
    let mut refused = None;
    let mut has_drawn = false;
    for _ in 0..MAX_TICKETS {
        if let Some(Stored { value: claim, .. }) = &claim
            && refused.as_ref() != Some(&claim.latest)
        {
            // A room that has no item yet is made, unless the claim is so old that it may have expired.
            let public = claim.is_fresh(app.now()).then_some(kind);
            match sit(updater, &claim.latest, public, command).await {
                Ok(Some(view)) => return Ok(view),
                Ok(None) => {}
                // A room that its game has broken must not keep the player from every later one.
                Err(error @ Error::GameFault(_)) if !has_drawn => {
                    app.log_failure("a player has left a broken room", &error)
                }
                Err(error) => return Err(error),
            }
            refused = Some(claim.latest.clone());
        }
        // Before the ticket, whose room gives its holder only so long to arrive.
        let done = done_rooms(app, player, claim.as_ref()).await;
        let Some(room) = draw_room(updater, kind).await? else { continue };
        has_drawn = true;
        let decide = |stored: Option<&Stored<RecentRooms>>| {
            let current = stored.map(|stored| &stored.value);
            // Another request of this player's may have moved the claim first.
            let moved = current.filter(|claim| Some(&claim.latest) != refused.as_ref());
            Ok(moved
                .cloned()
                .unwrap_or_else(|| RecentRooms::on_to(current, &room, &done, app.now())))
        };
        claim = Some(store.update_read(&key, claim, store.retry_budget(), decide).await?);
    }
    Err(Error::Busy("every ticket led to a room that had started".to_owned()))
}

/// All that `queue` may do in a pause. `None` if the player is in no round in this room.
async fn return_to_round(
    updater: &mut RoomUpdater<'_>,
    player: PlayerId,
    id: &RoomId,
    command: &Command,
) -> Result<Option<ViewBody>> {
    let room = updater.look_at(id).await?;
    if room.is_some_and(|room| room.is_live() && room.seat_of(player).is_some()) {
        sit(updater, id, None, command).await
    } else {
        Ok(None)
    }
}

/// Or a player who left a lobby would come back to wait in it alone, where nobody is sent any more.
async fn close_if_abandoned(updater: &mut RoomUpdater<'_>, id: &RoomId, kind: Kind) -> Result<()> {
    let room = updater.look_at(id).await?;
    let is_empty =
        room.is_some_and(|room| room.is_open_to_queue() && room.occupants().count() == 0);
    if is_empty && newest_room(updater.app, kind).await?.as_ref() != Some(id) {
        updater.change(id, None, &Command::PassOver).await?;
    }
    Ok(())
}

/// `None` if the room has gone on without the player.
async fn sit(
    updater: &mut RoomUpdater<'_>,
    room: &RoomId,
    public: Option<Kind>,
    command: &Command,
) -> Result<Option<ViewBody>> {
    match updater.change(room, public, command).await {
        Ok(applied) if applied.accepted == Err(Refusal::AlreadyStarted) => Ok(None),
        Err(Error::NotFound(_)) => Ok(None),
        applied => applied?.answer().map(Some),
    }
}

/// Applies a [`Command::Sync`]. A public lobby that the queue has passed over then starts or closes.
pub(super) async fn sync(
    updater: &mut RoomUpdater<'_>,
    id: &RoomId,
    command: &Command,
) -> Result<Applied> {
    let app = updater.app;
    let applied = updater.change(id, None, command).await?;
    let room = &applied.room;
    let has_waited = room.latest_arrival().is_some_and(|at| app.now() >= at + ARRIVAL_TIME);
    let is_waiting = room.is_open_to_queue() && has_waited && applied.body.view.you.is_some();
    if !is_waiting || newest_room(app, room.kind()).await?.as_ref() == Some(id) {
        return Ok(applied);
    }
    updater.change(id, None, &Command::PassOver).await?;
    updater.change(id, None, command).await
}
