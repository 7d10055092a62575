//! Rooms for operators.

use minefield_core::room::{Audience, Command};
use serde_json::{Value, json};

use super::id::{NOT_FOUND, RoomId};
use super::record::{RoomItem, guarded, is_game_unusable};
use super::updater::RoomUpdater;
use super::{input, tickets};
use crate::App;
use crate::edge::auth::{Duty, Operator, UserId};
use crate::error::{Error, Result};
use crate::events;
use crate::store::Expected;

/// The room of a game's latest ticket.
pub(crate) async fn inspect_queue(app: &App, game: &str) -> Result<Value> {
    let room = tickets::newest_room(app, input::game(app, "the queue", game)?).await?;
    Ok(json!({"room": room.ok_or(Error::NotFound("queue"))?}))
}

/// Those who wait then queue again, in a new series of rooms. Tells whether there was a queue.
pub(crate) async fn delete_queue(app: &App, game: &str) -> Result<bool> {
    let key = tickets::key(input::game(app, "the queue", game)?);
    let keys = [key];
    let existed = app.store().get_many(&keys).await?.has(&keys[0]);
    app.store().delete_many(&keys).await?;
    Ok(existed)
}

/// A public room is emptied and closed instead. Without an item, a ticket or a claim would make it anew,
/// and clients would drop its views for their low versions. Tells whether there was a room.
pub(crate) async fn delete(app: &App, id: &str) -> Result<bool> {
    let id = RoomId::parse(id)?;
    match close_if_public(app, &id).await {
        Ok(Some(was_open)) => return Ok(was_open),
        // One that is corrupt, or whose game is broken or gone, can only be deleted.
        Ok(None) | Err(Error::Internal(_)) => {}
        Err(error) if is_game_unusable(&error) => {}
        Err(error) => return Err(error),
    }
    app.store().delete::<RoomItem>(&id.key(), &Expected::Any).await
}

/// Tells whether it was open, if it is a public room that has not expired.
async fn close_if_public(app: &App, id: &RoomId) -> Result<Option<bool>> {
    let mut updater = RoomUpdater::new(app, None);
    let Some(room) = updater.look_at(id).await? else { return Ok(None) };
    if !room.is_public() || guarded(|| Ok(room.expires_at()))? <= app.now() {
        return Ok(None);
    }
    if !room.is_closed() {
        updater.change(id, None, &Command::Close).await?;
    }
    Ok(Some(!room.is_closed()))
}

/// The room as it is stored, with nothing of its round hidden, and what each seat sees of it.
pub(crate) async fn inspect(app: &App, id: &str) -> Result<Option<Value>> {
    let Some(stored) = app.store().get::<RoomItem>(&RoomId::parse(id)?.key()).await? else {
        return Ok(None);
    };
    let room = stored.value.open(app)?;
    guarded(|| {
        let seat = |(seat, player)| {
            Ok(
                json!({"player": UserId::of(player).as_str(), "view": room.view(Audience::Seat(seat), 0)?}),
            )
        };
        let mut json = json!(room.view(Audience::Outsider, 0)?);
        for (field, value) in room.solution()?.into_iter().flatten() {
            json[field] = value;
        }
        json["seats"] = room.occupants().map(seat).collect::<Result<_>>()?;
        json["version"] = stored.version.into();
        Ok(Some(json))
    })
}

/// A moderator may end any room, and an organiser a match.
pub(crate) async fn end(
    app: &App,
    operator: &Operator,
    id: &str,
    reason: Option<String>,
) -> Result<()> {
    let id = RoomId::parse(id)?;
    let mut updater = RoomUpdater::new(app, None);
    if !operator.may(Duty::Moderate) {
        let is_match = updater.look_at(&id).await?.ok_or(NOT_FOUND)?.is_match();
        operator.require(if is_match { Duty::Organise } else { Duty::Moderate })?;
    }
    let result = updater.change(&id, None, &Command::End).await;
    updater.finish().await;
    result?;
    events::record(app, operator.act("room.end", Some(id.as_str()), reason.as_deref())).await
}
