//! What each message does, whether it came on a socket or over HTTPS.

use minefield_core::room::{Caller, Command, Connection, Request};
use minefield_core::{Player, PlayerId};

use super::body::ViewBody;
use super::id::RoomId;
use super::input::{self, Action};
use super::matches::note_arrival;
use super::queue::{queue, sync};
use super::recent_rooms::note_room;
use super::updater::RoomUpdater;
use crate::App;
use crate::edge::auth;
use crate::edge::http::Request as HttpRequest;
use crate::edge::json::Object;
use crate::edge::message_id::MessageId;
use crate::error::Result;
use crate::results::Career;

#[derive(Clone, Copy)]
pub(super) enum Sender<'a> {
    /// With a token that has passed.
    Request {
        request: &'a HttpRequest,
        player: PlayerId,
    },
    Socket(&'a Connection),
}

impl Sender<'_> {
    fn caller(self) -> Caller {
        match self {
            Self::Request { player, .. } => Caller::Player(player),
            Self::Socket(connection) => Caller::Connection(connection.id.clone()),
        }
    }

    /// Who asks to come in, by their present name, and on which socket.
    async fn entrant(self, app: &App, message: &Object) -> Result<(Player, Option<Connection>)> {
        match self {
            Self::Request { request, .. } => {
                Ok((auth::identify(app, request).await?.player(), None))
            }
            Self::Socket(connection) => {
                let sender = auth::identify_sender(app, message).await?;
                let device = Some(sender.device);
                Ok((sender.player(), Some(Connection { device, ..connection.clone() })))
            }
        }
    }
}

/// Returns the sender's answer. What others must hear is left for [`RoomUpdater::finish`].
pub(super) async fn handle(
    updater: &mut RoomUpdater<'_>,
    sender: Sender<'_>,
    action: Action,
    message: &Object,
) -> Result<ViewBody> {
    let id = MessageId::of(message)?;
    Ok(ViewBody { id, ..carry_out(updater, sender, action, message).await? })
}

async fn carry_out(
    updater: &mut RoomUpdater<'_>,
    sender: Sender<'_>,
    action: Action,
    message: &Object,
) -> Result<ViewBody> {
    let caller = sender.caller();
    let room = || input::room(message);
    let request = match action {
        Action::Join => {
            let (player, connection) = sender.entrant(updater.app, message).await?;
            let id = player.id;
            let view = enter(updater, &room()?, Command::Join { player, connection }).await?;
            // They have their seat, so this is no reason to refuse them.
            if let Err(error) = note_room(updater.app, id, &view.room).await {
                updater.app.log_failure("a player's latest room was not noted", &error);
            }
            if let Some(the_match) = &view.view.the_match
                && let Err(error) = note_arrival(updater.app, id, &view.room, the_match).await
            {
                updater.app.log_failure("a player's match was not noted", &error);
            }
            return Ok(view);
        }
        Action::Queue => {
            let (player, connection) = sender.entrant(updater.app, message).await?;
            let input::Queue { game, bots: wants_bots } = message.read()?;
            let kind = input::game(updater.app, "game", &game)?;
            let id = player.id;
            let bots = match wants_bots {
                true => Some(Career::read(updater.app, id).await?.level(kind.name())),
                false => None,
            };
            let view =
                queue(updater, id, kind, &Command::Queue { player, connection, bots }).await?;
            updater.bind(&view.room).await?;
            return Ok(view);
        }
        Action::Watch => {
            let (player, connection) = sender.entrant(updater.app, message).await?;
            return enter(updater, &room()?, Command::Watch { player: player.id, connection })
                .await;
        }
        Action::Sync => {
            let input::ClockSample { client_time } = message.read()?;
            let applied = sync(updater, &room()?, &Command::Sync(caller.clone())).await?;
            return Ok(ViewBody { client_time, ..applied.answer()? });
        }
        Action::Configure => input::configure(message)?,
        Action::Leave => Request::Leave,
        Action::Start => input::start(message)?,
        Action::Again => input::again(message)?,
        Action::Play => input::play(message)?,
    };
    let command = Command::Ask { caller, round: input::round(message)?, request };
    updater.change(&room()?, None, &command).await?.answer()
}

async fn enter(updater: &mut RoomUpdater<'_>, room: &RoomId, command: Command) -> Result<ViewBody> {
    let view = updater.change(room, None, &command).await?.answer()?;
    updater.bind(room).await?;
    Ok(view)
}
