use lambda_http::http::header::LOCATION;
use minefield_core::game;
use minefield_core::room::{Caller, Command, Phase, Refusal, Room};
use serde::Deserialize;
use serde_json::json;

use super::id::RoomId;
use super::input::{self, Action, AnyMessage, Choices, Mode, NewRoom};
use super::message::{self, Sender};
use super::queue::sync;
use super::record::{RoomItem, RoomRef, guarded};
use super::updater::{RoomUpdater, connection_key};
use super::{matches, operator};
use crate::api::idempotency::Creation;
use crate::edge::auth::{self, Actor, Duty};
use crate::edge::fields;
use crate::edge::http::{Request, Response, to_json};
use crate::edge::log::{self, Subject};
use crate::edge::socket::{Frame, PUSH_TIMEOUT};
use crate::edge::words::Word;
use crate::error::{Error, Reason, Result};
use crate::{App, site};

pub(crate) async fn create_room(app: &App, request: &Request) -> Result<Response> {
    let maker = auth::actor(app, request, Duty::Organise).await?;
    site::require_unpaused(app).await?;
    let body: NewRoom = request.body()?;
    let terms = matches::terms(app, &body).await?;
    let NewRoom { game, mode, setup, size, bots, .. } = body;
    let kind = input::game(app, "game", &game)?;
    let settings = input::settings(Choices { setup, size, bots })?;
    let mode = match mode {
        Mode::Private => game::Mode::Private,
        Mode::Solo if maker.player().is_none() => {
            return Err(Error::must_be("mode", "private, since a key cannot play"));
        }
        Mode::Solo => game::Mode::Solo,
    };
    let room = guarded(|| {
        let mut room = Room::new(kind, mode, maker.player(), app.now())?;
        room.configure(&settings)?;
        if let Some(terms) = terms {
            room.make_match(terms)?;
        }
        RoomItem::of(&room)
    })?;
    let creation = Creation::new(app, request, "room", Some(&maker.user()))?;
    let fresh = RoomId::new(&mut app.rng());
    let (id, stored) =
        creation.store(fresh.as_str(), |id| Ok(RoomId::parse(id)?.key()), room).await?;
    log::about(Subject::Room(id.clone()));
    // If this fails, nobody learns of the room. A retry with the same key finds it, and tries this again.
    matches::note_new_match(app, &RoomId::parse(&id)?, &stored.value.open(app)?).await?;
    let location = format!("/rooms/{id}");
    Response::json(&json!({"room": id}))?.with_status(201).with_header(LOCATION, &location)
}

pub(crate) async fn get_room(app: &App, request: &Request) -> Result<Response> {
    let actor = auth::actor(app, request, Duty::Any).await?;
    let id = RoomId::parse(request.path_parameter("room"))?;
    let command = match (actor, request.flag("watch")?) {
        (Actor::Key(_), _) => Command::Look,
        (Actor::Player(player), true) => Command::Watch { player, connection: None },
        (Actor::Player(player), false) => Command::Sync(Caller::Player(player)),
    };
    let mut updater = RoomUpdater::new(app, None);
    let mut applied = sync(&mut updater, &id, &command).await;
    // Its maker, and those who have lost their seats, must be able to read how a match went.
    if applied
        .as_ref()
        .is_ok_and(|applied| applied.accepted == Err(Refusal::NotSeated) && applied.room.is_match())
    {
        applied = updater.change(&id, None, &Command::Look).await;
    }
    updater.finish().await;
    let applied = applied?;
    if applied.accepted.is_err() && applied.body.view.phase != Phase::Lobby {
        return Err(Error::new(Reason::NoSeat, "the room has started, and you have no seat in it"));
    }
    Response::json(&applied.body)
}

pub(crate) async fn end_room(app: &App, request: &Request) -> Result<Response> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Ending {
        reason: Option<String>,
    }
    let operator = auth::operator(app, request, Duty::Any).await?;
    let reason = fields::reason(request.body::<Ending>()?.reason)?;
    operator::end(app, &operator, request.path_parameter("room"), reason).await?;
    Ok(Response::empty(204))
}

pub(crate) async fn send_message(app: &App, request: &Request) -> Result<Response> {
    let sender = Sender::Request { request, player: auth::player(app, request).await? };
    let body = request.json()?;
    let AnyMessage { action } = body.read()?;
    let mut updater = RoomUpdater::new(app, None);
    let answer = message::handle(&mut updater, sender, action, &body).await;
    updater.finish().await;
    Response::json(&answer?)
}

macro_rules! socket_handlers {
    ($($handler:ident: $action:ident,)*) => {$(
        pub(crate) async fn $handler(app: &App, frame: &Frame) -> Result<()> {
            answer(app, frame, Action::$action).await
        }
    )*};
}

socket_handlers! {
    socket_join: Join,
    socket_queue: Queue,
    socket_leave: Leave,
    socket_start: Start,
    socket_again: Again,
    socket_play: Play,
    socket_sync: Sync,
    socket_watch: Watch,
    socket_configure: Configure,
}

async fn answer(app: &App, frame: &Frame, action: Action) -> Result<()> {
    let sender = Sender::Socket(&frame.connection);
    let mut updater = RoomUpdater::new(app, Some(&frame.connection));
    let result = async {
        let body = message::handle(&mut updater, sender, action, &frame.json()?).await?;
        updater.reply(to_json(&body)?, Some(body.room));
        Ok(())
    };
    let result = result.await;
    if let Err(error) = &result {
        updater.reply(frame.refusal(error, Some(action.word())), None);
    }
    updater.finish().await;
    result
}

/// Gets whatever the gateway finds no route for, which it does by exact spelling.
pub(crate) async fn socket_default(app: &App, frame: &Frame) -> Result<()> {
    let error = frame.json().err().unwrap_or_else(|| {
        Error::new(
            Reason::UnknownAction,
            format!("action must be one of {}, in lower case", Action::choices()),
        )
    });
    app.push(&frame.connection.id, frame.refusal(&error, None), PUSH_TIMEOUT).await;
    Err(error)
}

/// It can come late, but it only ever affects the seat that still has this very connection.
pub(crate) async fn socket_disconnect(app: &App, frame: &Frame) -> Result<()> {
    if let Some(room_ref) =
        app.store().get::<RoomRef>(&connection_key(&frame.connection.id)).await?
    {
        log::about(Subject::Room(room_ref.value.room.as_str().to_owned()));
        let mut updater = RoomUpdater::new(app, None);
        updater.hang_up(&room_ref.value.room, &frame.connection.id).await;
        updater.finish().await;
    }
    Ok(())
}
