//! Messages, as the rules' own types.

use minefield_core::game::{Kind, Level, MAX_SEATS};
use minefield_core::json::Fields;
use minefield_core::room::{Request, Settings};
use serde::Deserialize;
use serde_json::{Number, Value};

use super::id::RoomId;
use crate::App;
use crate::edge::fields;
use crate::edge::json::{Count, Object, at_most, within};
use crate::error::{Error, Result};

const MAX_INPUTS: usize = 32;

/// A client may give all its messages one shape. So even a message that is held to its keys may have
/// these, which set nothing.
const COMMON_KEYS: &[&str] =
    &["action", "id", "room", "round", "token", "game", "seq", "inputs", "client_time"];

#[derive(Clone, Copy, PartialEq, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum Action {
    Join,
    Queue,
    Leave,
    Start,
    Again,
    Play,
    Sync,
    Watch,
    Configure,
}

#[derive(Deserialize)]
pub(super) struct AnyMessage {
    pub action: Action,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct NewRoom {
    pub game: String,
    #[serde(default)]
    pub mode: Mode,
    pub setup: Option<Fields>,
    pub size: Option<Value>,
    pub bots: Option<Vec<Level>>,
    pub players: Option<Vec<String>>,
    pub first_to: Option<Count>,
    pub show_by: Option<String>,
}

/// The modes in which a player can create a room.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Mode {
    #[default]
    Private,
    Solo,
}

#[derive(Deserialize)]
pub(super) struct Queue {
    pub game: String,
    #[serde(default)]
    pub bots: bool,
}

#[derive(Deserialize)]
pub(super) struct ClockSample {
    pub client_time: Option<Number>,
}

pub(super) struct Choices {
    pub setup: Option<Fields>,
    pub size: Option<Value>,
    pub bots: Option<Vec<Level>>,
}

/// The game that `field` names.
pub(super) fn game(app: &App, field: &str, name: &str) -> Result<Kind> {
    app.games.get(name).ok_or_else(|| {
        let names = Vec::from_iter(app.games.iter().map(Kind::name));
        Error::must_be(field, &format!("one of {}", names.join(", ")))
    })
}

pub(super) fn room(message: &Object) -> Result<RoomId> {
    #[derive(Deserialize)]
    struct ToRoom {
        room: String,
    }
    RoomId::parse(&message.read::<ToRoom>()?.room)
}

pub(super) fn round(message: &Object) -> Result<u32> {
    #[derive(Deserialize)]
    struct ToRound {
        round: Count,
    }
    within("round", 1..=u32::MAX, message.read::<ToRound>()?.round)
}

pub(super) fn start(message: &Object) -> Result<Request> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Start {
        setup: Option<Fields>,
        size: Option<Value>,
    }
    let Start { setup, size } = message.without(COMMON_KEYS).read()?;
    Ok(Request::Start(setup_with_size(setup, size)?))
}

pub(super) fn again(message: &Object) -> Result<Request> {
    #[derive(Deserialize)]
    struct Again {
        ready: Option<bool>,
    }
    let is_ready = message.read::<Again>()?.ready.unwrap_or(true);
    Ok(if is_ready { Request::Again } else { Request::CallOff })
}

pub(super) fn configure(message: &Object) -> Result<Request> {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Configure {
        setup: Option<Fields>,
        size: Option<Value>,
        bots: Option<Vec<Level>>,
        remove: Option<String>,
    }
    let Configure { setup, size, bots, remove } = message.without(COMMON_KEYS).read()?;
    match (remove, settings(Choices { setup, size, bots })?) {
        (None, settings) => Ok(Request::Configure(settings)),
        (Some(_), Settings { setup: Some(_), .. }) => Err(Error::conflicting("remove", "setup")),
        (Some(_), Settings { bots: Some(_), .. }) => Err(Error::conflicting("remove", "bots")),
        (Some(player), _) => Ok(Request::Remove(fields::player("remove", &player)?)),
    }
}

pub(super) fn settings(Choices { setup, size, bots }: Choices) -> Result<Settings> {
    let bots = bots.map(|bots| at_most("bots", MAX_SEATS - 1, bots)).transpose()?;
    Ok(Settings { setup: setup_with_size(setup, size)?, bots })
}

/// `size` is short for a set-up with that one field.
fn setup_with_size(setup: Option<Fields>, size: Option<Value>) -> Result<Option<Fields>> {
    match (setup, size) {
        (Some(_), Some(_)) => Err(Error::conflicting("setup", "size")),
        (None, Some(size)) => Ok(Some(Fields::from_iter([("size".to_owned(), size)]))),
        (setup, None) => Ok(setup),
    }
}

/// The room's game reads the inputs themselves.
pub(super) fn play(message: &Object) -> Result<Request> {
    #[derive(Deserialize)]
    struct Play {
        seq: Count,
        inputs: Vec<Value>,
    }
    let Play { seq, inputs } = message.read()?;
    Ok(Request::Play {
        first_seq: within("seq", 1..=u32::MAX, seq)?,
        inputs: at_most("inputs", MAX_INPUTS, inputs)?,
    })
}
