//! One function call's dealings with rooms: save first, and then tell whoever can see a difference.

use std::time::Duration;

use futures_util::future::join_all;
use minefield_core::game::{Kind, MAX_SEATS, Mode};
use minefield_core::room::{Command, Connection, Notice, Refusal, Room, Step, View};
use rand::rngs::StdRng;

use super::body::{ViewBody, unseated_frame};
use super::id::{NOT_FOUND, RoomId};
use super::record::{RoomItem, RoomRef, guarded};
use super::settling::{record_starts, settle, start_events};
use crate::App;
use crate::account::directory;
use crate::edge::http::to_json;
use crate::edge::log::{self, Subject};
use crate::edge::socket::{PUSH_TIMEOUT, Pushed};
use crate::error::{Error, Result};
use crate::events::Event;
use crate::store::{Key, RetryBudget, Stored};

/// The gateway ends a connection after two hours.
const CONNECTION_LIFETIME: u64 = 3 * 3_600_000;
/// Each round of pushes but the last finds a seat gone.
const MAX_ROUNDS: usize = MAX_SEATS + 1;
/// How often someone in a public lobby asks, so that it soon finds out if it has been passed over.
const LOBBY_CHECK: u64 = 2_000;
/// An answer over HTTP can leave only after every push, so there a watcher gets little time.
const HURRIED_PUSH: Duration = Duration::from_millis(200);

pub(super) struct RoomUpdater<'a> {
    pub app: &'a App,
    /// The socket that the message came on. It gets an answer, and so no notice.
    pub connection: Option<&'a Connection>,
    outbox: Vec<OutgoingFrame>,
    for_watchers: Vec<OutgoingFrame>,
    /// The events of the rounds that its writes have started.
    starts: Vec<Event>,
    /// Rooms that were seen to hold something unsettled.
    to_settle: Vec<(RoomId, Room)>,
}

struct OutgoingFrame {
    connection: String,
    text: String,
    /// The room in which the connection sits or watches.
    seated_in: Option<RoomId>,
}

/// A room after a command.
pub(super) struct Applied {
    pub accepted: Result<(), Refusal>,
    pub room: Room,
    /// The sender's view, or after a refusal that of someone with no seat.
    pub body: ViewBody,
}

impl Applied {
    pub fn answer(self) -> Result<ViewBody> {
        self.accepted?;
        Ok(self.body)
    }
}

impl<'a> RoomUpdater<'a> {
    pub fn new(app: &'a App, connection: Option<&'a Connection>) -> Self {
        Self {
            app,
            connection,
            outbox: Vec::new(),
            for_watchers: Vec::new(),
            starts: Vec::new(),
            to_settle: Vec::new(),
        }
    }

    /// Applies a command, and saves the room even if it is refused. A room that is `public` for
    /// some game is an empty lobby while it has no item.
    pub async fn change(
        &mut self,
        id: &RoomId,
        public: Option<Kind>,
        command: &Command,
    ) -> Result<Applied> {
        log::about(Subject::Room(id.as_str().to_owned()));
        self.read_and_change(id, public, command).await
    }

    /// Brings a room that has just been read up to the present.
    pub async fn advance(&mut self, id: &RoomId, read: Stored<RoomItem>) -> Result<Room> {
        let budget = self.app.store().retry_budget();
        Ok(self.change_read(id, Some(read), budget, None, &Command::Look).await?.room)
    }

    async fn read_and_change(
        &mut self,
        id: &RoomId,
        public: Option<Kind>,
        command: &Command,
    ) -> Result<Applied> {
        let mut store = self.app.store();
        let budget = store.retry_budget();
        let read = store.get::<RoomItem>(&id.key()).await?;
        let game = read.as_ref().map(|read| read.value.game()).or(public.map(Kind::name));
        let game = game.unwrap_or_default().to_owned();
        // An operator needs the room's id to look at it, or to delete it.
        self.change_read(id, read, budget, public, command).await.map_err(|error| match error {
            Error::GameFault(cause) => {
                Error::GameFault(format!("room {} of {game}: {cause}", id.as_str()))
            }
            other => other,
        })
    }

    async fn change_read(
        &mut self,
        id: &RoomId,
        read: Option<Stored<RoomItem>>,
        budget: RetryBudget,
        public: Option<Kind>,
        command: &Command,
    ) -> Result<Applied> {
        let (app, connection) = (self.app, self.connection);
        let mut rng = app.rng();
        let mut first_try = None;
        if let Some(read) = &read {
            let room = read.value.open(app)?;
            // Also if it has expired, or the command fails.
            self.note_unsettled(id, &room);
            let check = account_check(app, &room, &mut rng).await?;
            first_try = Some((room, check));
        }
        let mut last_step = None;
        let decide = |stored: Option<&Stored<RoomItem>>| {
            guarded(|| {
                let now = app.now();
                // After a conflict the accounts' statuses may be older than the room, so the next message checks it.
                let (before, check) = match (first_try.take(), stored) {
                    (Some(first_try), _) => first_try,
                    (None, Some(stored)) => (stored.value.open(app)?, None),
                    (None, None) => {
                        (Room::new(public.ok_or(NOT_FOUND)?, Mode::Public, None, now)?, None)
                    }
                };
                // DynamoDB can take days to delete an item that has expired.
                if now >= before.expires_at() {
                    return Err(NOT_FOUND);
                }
                let step =
                    last_step.insert(before.step(check, command, connection, now, &mut rng)?);
                match stored.filter(|_| !step.is_changed) {
                    Some(unchanged) => Ok(unchanged.value.clone()),
                    None => RoomItem::of(&step.room),
                }
            })
        };
        let version = app.store().update_read(&id.key(), read, budget, decide).await?.version;
        let Step { room, accepted, view, notices, started, .. } = last_step.ok_or(NOT_FOUND)?;
        self.starts.extend(start_events(id, &room, started));
        self.note_unsettled(id, &room);

        // A client takes `server_time` for the moment of sending.
        let body = |mut view: View| {
            view.times.server_time = view.times.server_time.max(app.now());
            if room.is_open_to_queue() && view.you.is_some() {
                let check = view.times.server_time + LOBBY_CHECK;
                view.times.wake_at = Some(view.times.wake_at.map_or(check, |due| due.min(check)));
            }
            ViewBody { id: None, room: id.clone(), version, view, client_time: None }
        };
        for (connection, notice) in notices {
            let (text, seated_in, frames) = match notice {
                Notice::View(view) => (to_json(&body(*view))?, Some(id.clone()), &mut self.outbox),
                Notice::WatchersView(view) => {
                    (to_json(&body(*view))?, Some(id.clone()), &mut self.for_watchers)
                }
                Notice::Unseated(reason) => (unseated_frame(reason, id), None, &mut self.outbox),
            };
            frames.push(OutgoingFrame { connection, text, seated_in });
        }
        Ok(Applied { accepted, body: body(view), room })
    }

    fn note_unsettled(&mut self, id: &RoomId, room: &Room) {
        self.to_settle.retain(|(other, _)| other != id);
        if room.has_unsettled() {
            self.to_settle.push((id.clone(), room.clone()));
        }
    }

    /// The room, and for a public lobby what it would be by now. That is not saved, so show it to nobody.
    pub async fn look_at(&self, id: &RoomId) -> Result<Option<Room>> {
        let Some(stored) = self.app.store().get::<RoomItem>(&id.key()).await? else {
            return Ok(None);
        };
        let mut room = stored.value.open(self.app)?;
        if room.is_open_to_queue() {
            guarded(|| Ok(room.advance(self.app.now(), &mut self.app.rng())))?;
        }
        Ok(Some(room))
    }

    /// Records the room in which the sender's connection now sits, and takes it out of any other.
    pub async fn bind(&mut self, room: &RoomId) -> Result<()> {
        let Some(connection) = self.connection else { return Ok(()) };
        let app = self.app;
        let mut previous = None;
        let decide = |stored: Option<&Stored<RoomRef>>| {
            previous = stored.map(|stored| stored.value.clone());
            let moved =
                RoomRef { room: room.clone(), expires_at: Some(app.now() + CONNECTION_LIFETIME) };
            Ok(previous.take_if(|room_ref| room_ref.room == *room).unwrap_or(moved))
        };
        app.store().update(&connection_key(&connection.id), decide).await?;
        if let Some(previous) = previous {
            self.hang_up(&previous.room, &connection.id).await;
        }
        Ok(())
    }

    /// If this fails, the seat falls silent instead.
    pub async fn hang_up(&mut self, room: &RoomId, connection: &str) {
        let command = Command::HangUp { connection: connection.to_owned() };
        if let Err(error) = self.read_and_change(room, None, &command).await {
            self.app.log_failure("a closed connection keeps its seat", &error);
        }
    }

    /// Adds the answer to the sender's socket.
    pub fn reply(&mut self, text: String, seated_in: Option<RoomId>) {
        if let Some(own) = self.connection {
            self.outbox.push(OutgoingFrame { connection: own.id.clone(), text, seated_in });
        }
    }

    /// Call last, whatever has failed. It tells everyone, and only then records what has started or ended.
    pub async fn finish(mut self) {
        self.deliver().await;
        record_starts(self.app, self.starts).await;
        for (id, room) in &self.to_settle {
            if let Err(error) = settle(self.app, id, room).await {
                self.app.log_failure("a round is left unsettled", &error);
            }
        }
    }

    /// Sends side by side, so that one dead connection delays nobody. Watchers come after the players.
    async fn deliver(&mut self) {
        let watchers_time = if self.connection.is_some() { PUSH_TIMEOUT } else { HURRIED_PUSH };
        for _ in 0..MAX_ROUNDS {
            let for_players = std::mem::take(&mut self.outbox);
            let for_watchers = std::mem::take(&mut self.for_watchers);
            let mut gone = self.push_all(for_players, PUSH_TIMEOUT).await;
            gone.extend(self.push_all(for_watchers, watchers_time).await);
            for (room, connection) in gone {
                self.hang_up(&room, &connection).await;
            }
        }
    }

    /// Returns the connections that have closed, each with its room.
    async fn push_all(
        &self,
        frames: Vec<OutgoingFrame>,
        timeout: Duration,
    ) -> Vec<(RoomId, String)> {
        let frames = frames.into_iter().map(|frame| async move {
            let gone = self.app.push(&frame.connection, frame.text, timeout).await == Pushed::Gone;
            Some((frame.seated_in.filter(|_| gone)?, frame.connection))
        });
        join_all(frames).await.into_iter().flatten().collect()
    }
}

/// The command that brings a room into line with its players' accounts, if it is out of line.
async fn account_check(app: &App, room: &Room, rng: &mut StdRng) -> Result<Option<Command>> {
    let people = room.people();
    // What is remembered may lack a new device, so nothing is done to a room on its word.
    if let Some(statuses) = directory::remembered_statuses(app, &people)
        && !guarded(|| Ok(room.is_affected_by(&statuses, rng)))?
    {
        return Ok(None);
    }
    let statuses = directory::statuses(app, &people).await?;
    let is_affected = guarded(|| Ok(room.is_affected_by(&statuses, rng)))?;
    Ok(is_affected.then_some(Command::Vet(statuses)))
}

pub(super) fn connection_key(id: &str) -> Key {
    Key { partition: format!("connection#{id}"), sort: "connection".to_owned() }
}
