//! The one place where a game's types become JSON and bytes, so that nothing else is generic.

use std::any::Any;
use std::marker::PhantomData;

use rand::Rng;
use serde::Serialize;
use serde_json::Value;

use super::{Fault, Game, Leaving, Level, Mode, Outcome, Policy, Refusal, Stop, Viewer, setup};
use crate::json::{self, Fields, Mismatch};
use crate::{FormatError, Millis};

/// A stored set-up that the game's type no longer reads.
const BAD_SETUP: Refusal = Refusal::new("invalid_setup");

/// API Gateway sends no message over 128 KB.
const MAX_PART_BYTES: usize = 100_000;

/// The functions of [`Game`] that need no round.
pub(crate) trait Definition: Sync {
    fn name(&self) -> &'static str;
    fn format(&self) -> u32;
    fn has_bots(&self) -> bool;
    fn has_same_view_for_all(&self) -> bool;
    fn default_setup(&self) -> Result<Fields, Mismatch>;
    fn change_setup(&self, current: &Fields, changes: &Fields) -> Result<Fields, Mismatch>;
    fn policy(&self, setup: &Fields, mode: Mode) -> Result<Policy, Refusal>;
    fn check_input(&self, input: &Value) -> Result<(), Mismatch>;
    fn blank_view(&self, setup: &Fields, seats: &[usize]) -> Result<Picture, Fault>;
    fn deal(
        &self,
        setup: &Fields,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Box<dyn AnyGame>, Refusal>;
    fn load(&self, format: u32, bytes: &[u8]) -> Result<Box<dyn AnyGame>, FormatError>;
}

pub(super) struct DefinitionOf<G>(pub PhantomData<G>);

impl<G: Game> Definition for DefinitionOf<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn format(&self) -> u32 {
        G::FORMAT
    }

    fn has_bots(&self) -> bool {
        G::BOT.is_some()
    }

    fn has_same_view_for_all(&self) -> bool {
        G::SAME_VIEW_FOR_ALL
    }

    fn default_setup(&self) -> Result<Fields, Mismatch> {
        setup::write::<G>(&G::Setup::default())
    }

    fn change_setup(&self, current: &Fields, changes: &Fields) -> Result<Fields, Mismatch> {
        setup::change::<G>(current, changes)
    }

    fn policy(&self, setup: &Fields, mode: Mode) -> Result<Policy, Refusal> {
        G::policy(&setup::read::<G>(setup).or(Err(BAD_SETUP))?, mode)?.checked(mode)
    }

    fn check_input(&self, input: &Value) -> Result<(), Mismatch> {
        json::read::<G::Input>(input).map(drop)
    }

    fn blank_view(&self, setup: &Fields, seats: &[usize]) -> Result<Picture, Fault> {
        match G::blank_view(&setup::read::<G>(setup).unwrap_or_default()) {
            Some(view) => Picture::of::<G>(&view, seats),
            None => Ok(Picture::default()),
        }
    }

    fn deal(
        &self,
        setup: &Fields,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Box<dyn AnyGame>, Refusal> {
        let setup = setup::read::<G>(setup).or(Err(BAD_SETUP))?;
        Ok(Box::new(Erased(G::deal(&setup, seats, starts_at, rng)?)))
    }

    fn load(&self, format: u32, bytes: &[u8]) -> Result<Box<dyn AnyGame>, FormatError> {
        Ok(Box::new(Erased(G::load(format, bytes)?)))
    }
}

/// One round of any game.
pub(crate) trait AnyGame: Send + Sync {
    fn state(&self) -> &dyn Any;
    fn state_mut(&mut self) -> &mut dyn Any;
    fn boxed_clone(&self) -> Box<dyn AnyGame>;
    fn equals(&self, other: &dyn AnyGame) -> bool;
    fn save(&self) -> Result<Vec<u8>, FormatError>;
    /// For operators: what the end would reveal, or else the whole state as `state`.
    fn solution(&self) -> Result<Fields, Fault>;
    fn picture(&self, sight: Sight, seats: &[usize], now: Millis) -> Result<Picture, Fault>;
    fn play(
        &mut self,
        seat: usize,
        input: &Value,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal>;
    /// Returns how long the bot rests, and the answer to its input if it made one.
    fn play_bot(
        &mut self,
        seat: usize,
        level: Level,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> (Millis, Option<Result<(), Refusal>>);
    fn outcome(&self) -> Option<Outcome>;
    fn stopped(&self, cause: Stop) -> Option<Outcome>;
    fn is_to_move(&self, seat: usize) -> bool;
    fn is_in_play(&self, seat: usize) -> bool;
    fn join(&mut self, seat: usize, now: Millis, rng: &mut dyn Rng);
    fn leave(&mut self, seat: usize, now: Millis, rng: &mut dyn Rng) -> Leaving;
    fn ends_at(&self) -> Option<Millis>;
    fn next_event(&self) -> Option<Millis>;
    fn run_event(&mut self, now: Millis, rng: &mut dyn Rng);
}

struct Erased<G>(G);

impl<G: Game> Erased<G> {
    fn play_or_undo(
        &mut self,
        seat: usize,
        input: G::Input,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        let before = self.0.clone();
        self.0.play(seat, input, now, rng).inspect_err(|_| self.0 = before)
    }
}

impl<G: Game> AnyGame for Erased<G> {
    fn state(&self) -> &dyn Any {
        &self.0
    }

    fn state_mut(&mut self) -> &mut dyn Any {
        &mut self.0
    }

    fn boxed_clone(&self) -> Box<dyn AnyGame> {
        Box::new(Self(self.0.clone()))
    }

    fn equals(&self, other: &dyn AnyGame) -> bool {
        other.state().downcast_ref() == Some(&self.0)
    }

    fn save(&self) -> Result<Vec<u8>, FormatError> {
        self.0.save()
    }

    fn solution(&self) -> Result<Fields, Fault> {
        if let Some(view) = self.0.revealed() {
            return Ok(Picture::of::<G>(&view, &[])?.fields);
        }
        // JSON cannot hold every state, such as a map whose keys are pairs.
        let state = serde_json::to_value(&self.0).unwrap_or_else(|error| error.to_string().into());
        Ok(Fields::from_iter([("state".to_owned(), state)]))
    }

    fn picture(&self, sight: Sight, seats: &[usize], now: Millis) -> Result<Picture, Fault> {
        let view = match sight {
            Sight::During(viewer) => self.0.view(viewer, now),
            Sight::After(viewer) => self.0.final_view(viewer, now),
        };
        Picture::of::<G>(&view, seats)
    }

    fn play(
        &mut self,
        seat: usize,
        input: &Value,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        let input = json::read(input).or(Err(Refusal::new("invalid_input")))?;
        self.play_or_undo(seat, input, now, rng)
    }

    fn play_bot(
        &mut self,
        seat: usize,
        level: Level,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> (Millis, Option<Result<(), Refusal>>) {
        let Some(bot) = G::BOT else { return (Millis::MAX, None) };
        let viewer = if G::SAME_VIEW_FOR_ALL { Viewer::Watcher } else { Viewer::Seat(seat) };
        let turn = bot(&self.0.view(viewer, now), seat, level, rng);
        (turn.rest, turn.input.map(|input| self.play_or_undo(seat, input, now, rng)))
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn stopped(&self, cause: Stop) -> Option<Outcome> {
        self.0.stopped(cause)
    }

    fn is_to_move(&self, seat: usize) -> bool {
        self.0.is_to_move(seat)
    }

    fn is_in_play(&self, seat: usize) -> bool {
        self.0.is_in_play(seat)
    }

    fn join(&mut self, seat: usize, now: Millis, rng: &mut dyn Rng) {
        self.0.join(seat, now, rng);
    }

    fn leave(&mut self, seat: usize, now: Millis, rng: &mut dyn Rng) -> Leaving {
        self.0.leave(seat, now, rng)
    }

    fn ends_at(&self) -> Option<Millis> {
        self.0.ends_at()
    }

    fn next_event(&self) -> Option<Millis> {
        self.0.next_event()
    }

    fn run_event(&mut self, now: Millis, rng: &mut dyn Rng) {
        self.0.run_event(now, rng);
    }
}

impl Clone for Box<dyn AnyGame> {
    fn clone(&self) -> Self {
        self.boxed_clone()
    }
}

/// Who looks, and whether the round is over.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sight {
    During(Viewer),
    After(Viewer),
}

/// A game's part of a view.
#[derive(Default)]
pub(crate) struct Picture {
    pub fields: Fields,
    /// For each of the seats that were asked for.
    players: Vec<(usize, Fields)>,
}

impl Picture {
    fn of<G: Game>(view: &G::View, seats: &[usize]) -> Result<Self, Fault> {
        let player = |&seat: &usize| {
            Ok((
                seat,
                object("a player", &G::player_fields(view, seat), |field| {
                    PLAYER_FIELDS.contains(&field)
                })?,
            ))
        };
        Ok(Self {
            fields: object("the view", view, |field| VIEW_FIELDS.contains(&field))?,
            players: seats.iter().map(player).collect::<Result<_, Fault>>()?,
        })
    }

    pub fn take_player(&mut self, seat: usize) -> Option<Fields> {
        let (_, fields) = self.players.iter_mut().find(|(other, _)| *other == seat)?;
        Some(std::mem::take(fields))
    }
}

/// The fields that a room's view has on the wire, whatever its game.
const VIEW_FIELDS: &[&str] = &[
    "type",
    "id",
    "room",
    "version",
    "client_time",
    "game",
    "mode",
    "maker",
    "match",
    "phase",
    "round",
    "seats",
    "you",
    "ack",
    "refused",
    "setup",
    "watchers",
    "bots_at",
    "ready_by",
    "next_round_at",
    "server_time",
    "wake_at",
    "starts_at",
    "ends_at",
    "players",
    "result",
    "last_result",
];
const PLAYER_FIELDS: &[&str] =
    &["seat", "player", "name", "bot", "forfeit_at", "connected", "ready", "gave_up", "wins"];

/// The fields of a struct, or none for `()`. A client would take a field that `is_taken` for the room's.
pub(crate) fn object(
    part: &'static str,
    value: &impl Serialize,
    is_taken: impl Fn(&str) -> bool,
) -> Result<Fields, Fault> {
    let fields = match serde_json::to_value(value) {
        Ok(Value::Object(fields)) => fields,
        Ok(Value::Null) => Fields::new(),
        Ok(other) => return Err(Fault::NoObject { part, cause: format!("it is {other:.100}") }),
        Err(error) => return Err(Fault::NoObject { part, cause: error.to_string() }),
    };
    let bytes = least_bytes_of_entries(&fields);
    if bytes > MAX_PART_BYTES {
        return Err(Fault::TooLarge { part, bytes, most: MAX_PART_BYTES });
    }
    match fields.keys().find(|field| is_taken(field)) {
        Some(field) => Err(Fault::Clash { part, field: field.clone() }),
        None => Ok(fields),
    }
}

fn least_bytes_of_entries(fields: &Fields) -> usize {
    fields.iter().map(|(key, value)| key.len() + 4 + least_bytes(value)).sum()
}

/// How long the value's JSON is at least, which is quicker to know than how long it is.
fn least_bytes(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len() + 2,
        Value::Array(values) => values.iter().map(|value| least_bytes(value) + 1).sum(),
        Value::Object(fields) => least_bytes_of_entries(fields),
        Value::Null | Value::Bool(_) | Value::Number(_) => 1,
    }
}
