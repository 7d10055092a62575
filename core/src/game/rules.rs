//! What a room asks of a game.

use std::ops::RangeInclusive;

use rand::Rng;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Bot, Mode, Outcome, Policy, Refusal, Stop, saving};
use crate::packed::UNKNOWN_FORMAT;
use crate::{FormatError, Millis};

/// The rules of a game. A value of the type is one round of it, secrets included.
///
/// That value is stored, and never sent: players get only its [`view`](Self::view). The rules must take
/// all time from `now` and all chance from `rng`, because a call can be repeated when two players move at once.
///
/// Four functions are required: [`deal`](Self::deal), [`play`](Self::play), [`view`](Self::view) and
/// [`outcome`](Self::outcome). If any function panics, the message that caused it is refused, and
/// nothing is stored.
pub trait Game: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// Its name in messages, stored items and leaderboards, which therefore must never change. It is a
    /// lower-case letter, and up to 31 more of those, digits, `-` and `_`.
    const NAME: &str;

    /// What players may choose for a private room: a struct, or `()` for nothing. Every room starts
    /// with the default, and the queue's rooms keep it.
    type Setup: Default + Serialize + DeserializeOwned;

    /// What a player does. A message with an input that is not of this type is refused whole.
    type Input: DeserializeOwned;

    /// What one viewer may know: a struct, whose fields are added to those of the room's view.
    type View: Serialize;

    /// How many play, at most [`MAX_SEATS`](super::MAX_SEATS). The default [`policy`](Self::policy) uses it.
    const SEATS: RangeInclusive<usize> = 2..=2;

    /// The game's bot, if it has one.
    const BOT: Option<Bot<Self>> = None;

    /// Whether nobody knows more than a watcher. Then everyone is shown the [view](Self::view) of
    /// [`Viewer::Watcher`], which is made once, however many play.
    const SAME_VIEW_FOR_ALL: bool = false;

    /// The number of the format that [`save`](Self::save) writes. Raise it when stored rounds would no
    /// longer read as this type, and read the earlier formats in [`load`](Self::load).
    const FORMAT: u32 = 1;

    /// A new round, which starts at `starts_at`. `seats` are those of its players. They count from 0
    /// without a gap, unless the policy [keeps gaps](Policy::keeps_gaps).
    ///
    /// # Errors
    ///
    /// The lobby stays, and one that starts by itself tries again later. A set-up that can never be dealt belongs in [`policy`](Self::policy).
    fn deal(
        setup: &Self::Setup,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Self, Refusal>;

    /// Plays one input. The room calls it once for each input, and only during play, for a seat that
    /// is [in play](Self::is_in_play) and [to move](Self::is_to_move).
    ///
    /// # Errors
    ///
    /// The player is told the refusal's code. Whatever the call has changed is undone.
    fn play(
        &mut self,
        seat: usize,
        input: Self::Input,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal>;

    /// What this viewer may know. A viewer is sent it whenever it changes.
    fn view(&self, viewer: Viewer, now: Millis) -> Self::View;

    /// How the round has ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// How a room with this set-up is run. By default that is [`Policy::live`].
    ///
    /// # Errors
    ///
    /// The game is not offered in this mode, or with this set-up.
    fn policy(_setup: &Self::Setup, mode: Mode) -> Result<Policy, Refusal> {
        Policy::live(Self::SEATS, mode)
    }

    /// Whether the seat may move now. By default every seat always may.
    ///
    /// Any other seat's input is refused with `not_your_turn`, and its bot is not asked. If time runs
    /// out, the seats that were to move rank below the others.
    fn is_to_move(&self, _seat: usize) -> bool {
        true
    }

    /// Whether the seat is still in the round. Everyone can learn this, so it must be no secret.
    fn is_in_play(&self, _seat: usize) -> bool {
        true
    }

    /// A player has sat down in mid-round, or has come back after leaving. The room calls it only if the
    /// policy has [`drop_in`](Policy::drop_in). A newcomer gets the lowest seat that nobody has had in this round.
    fn join(&mut self, _seat: usize, _now: Millis, _rng: &mut dyn Rng) {}

    /// A player has left, or has stayed away too long. They rank last, whatever the outcome says, unless
    /// the policy has [`drop_in`](Policy::drop_in). By default the round ends there.
    fn leave(&mut self, _seat: usize, _now: Millis, _rng: &mut dyn Rng) -> Leaving {
        Leaving::EndsRound
    }

    /// When the round times out, as things stand. Views show it. By default it is when no input has been
    /// accepted for the policy's [`idle_limit`](Policy::idle_limit).
    fn ends_at(&self) -> Option<Millis> {
        None
    }

    /// The outcome of a round that the room stops before it has one. By default, the seats that are in
    /// play share first place, but for those that let their time run out.
    fn stopped(&self, _cause: Stop) -> Option<Outcome> {
        None
    }

    /// When something next happens by itself. Views show it as `wake_at`, so it must be no secret.
    fn next_event(&self) -> Option<Millis> {
        None
    }

    /// Lets that happen. Afterwards [`next_event`](Self::next_event) must be later, or `None`.
    fn run_event(&mut self, _now: Millis, _rng: &mut dyn Rng) {}

    /// What everyone may know once the round is over. By default each viewer keeps their own view, so
    /// secrets stay secret.
    fn revealed(&self) -> Option<Self::View> {
        None
    }

    /// What this viewer sees once the round is over, for a game in which viewers still differ then. By
    /// default it is [`revealed`](Self::revealed), or else their [`view`](Self::view).
    fn final_view(&self, viewer: Viewer, now: Millis) -> Self::View {
        self.revealed().unwrap_or_else(|| self.view(viewer, now))
    }

    /// The view while there is no round to show, as in a lobby. By default the game adds no fields then.
    fn blank_view(_setup: &Self::Setup) -> Option<Self::View> {
        None
    }

    /// A struct whose fields are added to this seat's entry in the view's `players`. It is made from
    /// the view, so it can show nothing more. Keep what only this needs in a `#[serde(skip)]` field.
    fn player_fields(_view: &Self::View, _seat: usize) -> impl Serialize {}

    /// The round as it is stored. By default that is [CBOR](saving), with the names of its fields.
    ///
    /// # Errors
    ///
    /// If serde cannot write it.
    fn save(&self) -> Result<Vec<u8>, FormatError> {
        saving::write(self)
    }

    /// The round that was saved in `format`, which is from 1 to [`FORMAT`](Self::FORMAT).
    ///
    /// # Errors
    ///
    /// If the bytes are not in that format. By default, also for every format but the newest.
    fn load(format: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        if format == Self::FORMAT { saving::read(bytes) } else { Err(UNKNOWN_FORMAT) }
    }
}

/// Who is looking at a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Viewer {
    /// The player in this seat.
    Seat(usize),
    /// Someone without a seat. It may be a player's friend, so show only what every player may know.
    Watcher,
}

impl Viewer {
    /// The viewer's seat, if they have one.
    pub fn seat(self) -> Option<usize> {
        match self {
            Self::Seat(seat) => Some(seat),
            Self::Watcher => None,
        }
    }
}

/// What becomes of a round that a player leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaving {
    /// The room [stops](Game::stopped) it.
    EndsRound,
    /// It goes on without them, until it has an [outcome](Game::outcome).
    PlaysOn,
}
