//! A room: seats, a phase, and the current round of a game.
//!
//! **Unstable:** this module may change in any release. A game needs only [`game`](crate::game).
//!
//! A room knows no game, and asks whichever [`Kind`](crate::game::Kind) it was made for. It has no timers:
//! every command first advances it to the present, and each deadline is applied at the time that it was due.
//!
//! ```
//! use minefield_core::game::{Games, Mode};
//! use minefield_core::room::{Audience, Command, Phase, Room};
//! use minefield_core::{Name, Player, PlayerId};
//!
//! let game = Games::standard().iter().next().ok_or("no game")?;
//! let mut room = Room::new(game, Mode::Private, None, 1_000)?;
//! for id in [1, 2] {
//!     let player = Player { id: PlayerId([id; 16]), name: Name::new("Ada")? };
//!     room.apply(&Command::Join { player, connection: None }, 1_000, &mut rand::rng())?;
//! }
//! let view = room.view(Audience::Seat(0), 1_000)?;
//! assert_eq!((view.phase, view.times.starts_at), (Phase::Countdown, Some(4_000)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod account_checks;
mod apply;
mod audience;
mod bots;
mod command;
mod deadlines;
mod matches;
mod next_round;
mod notices;
mod presence;
pub(crate) mod record;
mod refusal;
mod results;
mod round;
mod seat;
mod seating;
mod starting;
mod state;
mod step;
mod view;
mod watching;

pub use account_checks::Status;
pub use audience::Audience;
pub use command::{Caller, Command, Request, Settings};
pub use matches::{ContenderView, MatchEnd, MatchTerms, MatchView};
pub use notices::Notice;
pub use record::{RoomRecord, Unopened};
pub use refusal::Refusal;
pub(crate) use results::rank_leavers_last;
pub use results::{Played, PlayedRound, RoundResult, Standing};
pub use seat::{Connection, RefusedInput};
pub use starting::StartedRound;
pub use state::Room;
pub use step::Step;
pub use view::{Phase, PlayerView, Times, View};
