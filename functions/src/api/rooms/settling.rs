//! Recording what starts and ends in rooms, and finding the rounds that nobody has come back to.

use minefield_core::PlayerId;
use minefield_core::room::{Room, StartedRound};

use super::id::{NOT_FOUND, RoomId};
use super::record::{RoomItem, is_game_unusable};
use crate::App;
use crate::error::Result;
use crate::events::{self, Event};
use crate::results::announced;
use crate::results::rounds::{self, Source};
use crate::store::Stored;

pub(super) fn start_events(id: &RoomId, room: &Room, started: Vec<StartedRound>) -> Vec<Event> {
    let event = |StartedRound { round, players }| Event::RoundStarted {
        room: id.as_str().to_owned(),
        game: room.kind().name().to_owned(),
        round,
        players: players.iter().map(|player| player.0).collect(),
    };
    started.into_iter().map(event).collect()
}

/// Call only after the write that started the rounds. Nobody else tries, so none has two events.
pub(super) async fn record_starts(app: &App, starts: Vec<Event>) {
    for start in starts {
        if let Err(error) = events::record(app, start).await {
            app.log_failure("a round's start was not recorded", &error);
        }
    }
}

pub(super) async fn settle(app: &App, id: &RoomId, room: &Room) -> Result<()> {
    if !room.has_unsettled() {
        return Ok(());
    }
    let game = room.kind().name();
    for round in room.unsettled() {
        rounds::settle(app, game, id.as_str(), round, Source::Room).await?;
    }
    if let Some(end) = room.match_end() {
        announced::record_match(app, game, id.as_str(), end.winner).await?;
    }
    let mark_settled = |current: &mut Room| {
        if let Some(latest) = room.unsettled().last() {
            current.settle(latest.round);
        }
        if room.match_end().is_some() {
            current.settle_match();
        }
    };
    let forget = |stored: Option<&Stored<RoomItem>>| {
        stored.ok_or(NOT_FOUND)?.value.changed(app, mark_settled)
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
            if (room.is_live() || room.is_undecided_match()) && room.seat_of(player).is_some() {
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
    let mut starts = Vec::new();
    let decide = |stored: Option<&Stored<RoomItem>>| {
        stored.ok_or(NOT_FOUND)?.value.changed(app, |room| {
            let before = room.clone();
            room.end_if_overdue(app.now(), &mut rng);
            starts = start_events(id, room, room.rounds_started_since(&before));
        })
    };
    let mut store = app.store();
    let stored = store.update_read(&id.key(), Some(read), store.retry_budget(), decide).await?;
    record_starts(app, starts).await;
    stored.value.open(app)
}
