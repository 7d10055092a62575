//! The search for leaks. A room's *twin* is the same room after a redraw for one viewer, who must not be
//! able to tell the two apart.
//!
//! The twins are compared only as they stand, and never played on. An accepted input, an event and the end
//! of a round may all rightly reveal a secret.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::{Value, json};

use super::difference::{difference, quote};
use super::inputs::{self, Answer};
use super::inspector::{audience, name};
use super::message::Person;
use super::panics::catch;
use super::report::Finding;
use super::{Checkable, Problem, Summary};
use crate::Millis;
use crate::game::Viewer;
use crate::room::{Notice, PlayerView, Room, View};

/// For each seat that is to move, at each inspection.
const TRIALS: usize = 6;

pub(super) struct Leaks<'a, G> {
    /// The room before the latest message.
    pub before: &'a Room,
    pub room: &'a Room,
    pub game: &'a G,
    /// A watcher's, and then each seat's.
    pub views: &'a [(Viewer, View)],
    pub now: Millis,
}

/// An input, and what the real game says to it.
struct Trial {
    input: Value,
    seed: u64,
    answer: Answer,
}

impl<G: Checkable> Leaks<'_, G> {
    pub fn search(&self, summary: &mut Summary, rng: &mut dyn Rng) -> Result<(), Finding> {
        // Working out pushes draws every view twice, so viewers take turns.
        let pushed_to = self.views.choose(rng).map(|&(viewer, _)| viewer);
        for &(viewer, _) in self.views {
            let mover =
                viewer.seat().filter(|&seat| self.room.is_playing() && self.room.is_to_move(seat));
            let trials = mover.map_or(Ok(Vec::new()), |seat| self.trials(seat, rng))?;
            summary.accepted_inputs += trials.iter().filter(|trial| trial.answer.is_ok()).count();

            let bot_seed = rng.random();
            let bots_turn =
                mover.map(|seat| self.bots_turn(self.game, seat, bot_seed)).transpose()?;

            let mut twin = self.game.clone();
            let compare = || {
                twin.redraw(viewer, rng);
                // The viewer knows that the round goes on, so a state in which it is over is no twin.
                if twin == *self.game || twin.outcome().is_some() {
                    return Ok(());
                }
                summary.redraws += 1;
                let mut twin_room = self.room.clone();
                if let Some(game) = twin_room.game_mut::<G>() {
                    game.clone_from(&twin);
                }
                self.compare_what_rooms_show(viewer, &twin)?;
                self.compare_views(viewer, &twin_room)?;
                if pushed_to == Some(viewer) {
                    self.compare_pushes(viewer, &twin_room)?;
                }
                let Some((seat, bots_turn)) = mover.zip(bots_turn) else { return Ok(()) };
                self.compare_answers(seat, &trials, &twin)?;
                compare_bots_turns(seat, &bots_turn, &self.bots_turn(&twin, seat, bot_seed)?)
            };
            catch(compare).map_err(|finding| {
                let change =
                    difference(self.game, &twin).map(|change| format!(", by which {change}"));
                let (viewer, change) = (name(viewer), change.unwrap_or_default());
                finding.noting(&format!("That follows a redraw for {viewer}{change}."))
            })?;
        }
        Ok(())
    }

    fn trials(&self, seat: usize, rng: &mut dyn Rng) -> Result<Vec<Trial>, Finding> {
        let trial = |_| {
            let input = inputs::sample(self.game, seat, self.now, rng)?;
            let seed = rng.random();
            let answer = inputs::try_out(self.game, seat, &input, self.now, seed)?;
            Ok(Trial { input, seed, answer })
        };
        (0..TRIALS).map(trial).collect()
    }

    fn players(&self) -> impl Iterator<Item = &PlayerView> {
        self.views.iter().take(1).flat_map(|(_, view)| view.players.iter())
    }

    /// A view shows these only at times: `wake_at`, for one, is the earliest of several deadlines.
    fn compare_what_rooms_show(&self, viewer: Viewer, twin: &G) -> Result<(), Finding> {
        let game = self.game;
        let change = if game.next_event() != twin.next_event() {
            "`next_event` changes, which views show as `wake_at`"
        } else if game.ends_at() != twin.ends_at() {
            "`ends_at` changes, which views show"
        } else if self
            .players()
            .any(|player| game.is_in_play(player.seat) != twin.is_in_play(player.seat))
        {
            "`is_in_play` changes, which everyone can learn"
        } else if viewer.seat().is_some_and(|seat| {
            game.is_in_play(seat) && game.is_to_move(seat) != twin.is_to_move(seat)
        }) {
            "`is_to_move` changes for the viewer's seat, which the refusal `not_your_turn` tells them"
        } else {
            return Ok(());
        };
        Err(Problem::Leak.with(format!("The result of {change}.")))
    }

    /// A watcher can be any player's friend, so what one seat must not know, no watcher may see.
    fn compare_views(&self, viewer: Viewer, twin: &Room) -> Result<(), Finding> {
        let shown = self.views.iter().rev();
        for (other, view) in shown.filter(|(other, _)| [viewer, Viewer::Watcher].contains(other)) {
            let twins_view = twin.view(audience(*other), self.now)?;
            if twins_view != *view {
                let change = difference(view, &twins_view).unwrap_or_default();
                let leak =
                    Problem::Leak.with(format!("In the view of {}, {change}.", name(*other)));
                let why = "A watcher can be a player's friend, and may see only what every seat may know.";
                return Err(if *other == viewer { leak } else { leak.noting(why) });
            }
        }
        Ok(())
    }

    /// Whether a push comes at all must be no sign of a secret.
    fn compare_pushes(&self, viewer: Viewer, twin: &Room) -> Result<(), Finding> {
        let seat_on = |connection: &str| {
            let mut seated = self.room.occupants();
            let own = seated.find(|&(_, id)| Person::with_id(id).connection().id == connection);
            own.map(|(seat, _)| seat)
        };
        let pushes = |room: &Room| -> Result<Vec<(String, Notice)>, Finding> {
            let mut notices = room.notices(self.before, None, self.now)?;
            notices.retain(|(connection, _)| seat_on(connection) == viewer.seat());
            Ok(notices)
        };
        if pushes(self.room)? != pushes(twin)? {
            return Err(Problem::Leak.with(format!("The pushes to {} change.", name(viewer))));
        }
        Ok(())
    }

    fn compare_answers(&self, seat: usize, trials: &[Trial], twin: &G) -> Result<(), Finding> {
        let in_words = |answer: &Answer| match answer {
            Ok(()) => "accepted".to_owned(),
            Err(code) => format!("refused with `{code}`"),
        };
        for Trial { input, seed, answer } in trials {
            let twins_answer = inputs::try_out(twin, seat, input, self.now, *seed)?;
            if twins_answer != *answer {
                return Err(Problem::Leak.with(format!(
                    "If seat {seat} sends {} next, it is {}, but with other secrets it is {}.",
                    quote(input),
                    in_words(answer),
                    in_words(&twins_answer)
                )));
            }
        }
        Ok(())
    }

    /// Null for a person's seat.
    fn bots_turn(&self, game: &G, seat: usize, seed: u64) -> Result<Value, Finding> {
        let player = self.players().find(|player| player.seat == seat);
        let Some(level) = player.and_then(|player| player.bot) else { return Ok(Value::Null) };
        let turn = inputs::ask_bot(game, seat, level, self.now, seed)?;
        Ok(json!({ "input": turn.input, "rest": turn.rest }))
    }
}

/// A bot gets the view as a Rust value, with the fields that serde leaves out.
fn compare_bots_turns(seat: usize, turn: &Value, twins_turn: &Value) -> Result<(), Finding> {
    match difference(turn, twins_turn) {
        Some(change) => Err(Problem::Leak.with(format!(
            "In the turn of the bot in seat {seat}, {change}. Its view is the same as JSON, so look for \
             a secret in a `#[serde(skip)]` field of the view, or for chance that is not from `rng`."
        ))),
        None => Ok(()),
    }
}
