//! What a room holds.

use super::matches::Match;
use super::round::Round;
use super::seat::{Seat, Watcher};
use super::{PlayedRound, Refusal, RoundResult};
use crate::game::{Fault, Game, Kind, Mode, Policy, Setup};
use crate::json::Fields;
use crate::{Millis, PlayerId};

/// A room, its game's hidden state included. Show players its [`view`](Self::view) only.
///
/// Its functions call the game's rules, which can panic. Use it under [`guard`](crate::game::guard).
#[derive(Clone, Debug, PartialEq)]
pub struct Room {
    pub(super) kind: Kind,
    pub(super) mode: Mode,
    /// The player who made it, if one did. A solo room admits nobody else.
    pub(super) maker: Option<PlayerId>,
    /// Those whom the maker has removed, the latest last.
    pub(super) removed: Vec<PlayerId>,
    pub(super) the_match: Option<Match>,
    pub(crate) round: u32,
    /// The time of its latest change. No later one happens earlier, whatever a caller's clock says.
    pub(crate) time: Millis,
    /// One entry for each seat that the room has.
    pub(super) seats: Vec<Option<Seat>>,
    pub(super) stage: Stage,
    /// The last round's result, until the next round starts.
    pub(super) result: Option<RoundResult>,
    /// From then on, until the lobby after that round.
    pub(super) earlier_result: Option<RoundResult>,
    pub(super) setup: Setup,
    pub(super) watchers: Vec<Watcher>,
    pub(super) unsettled: Vec<PlayedRound>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Stage {
    Lobby { since: Millis },
    Countdown { round: Round },
    Playing { round: Round },
    Finished { round: Round, at: Millis },
}

impl Room {
    /// An empty lobby with the game's default set-up. A solo room admits only its `maker`.
    ///
    /// # Errors
    ///
    /// If the game is not offered in this mode.
    pub fn new(
        kind: Kind,
        mode: Mode,
        maker: Option<PlayerId>,
        now: Millis,
    ) -> Result<Self, Refusal> {
        let setup = Setup::new(kind, mode, Fields::new())?;
        Ok(Self {
            kind,
            mode,
            maker: maker.filter(|_| mode != Mode::Public),
            removed: Vec::new(),
            the_match: None,
            round: 1,
            time: now,
            seats: vec![None; setup.policy.seats],
            stage: Stage::Lobby { since: now },
            result: None,
            earlier_result: None,
            setup,
            watchers: Vec::new(),
            unsettled: Vec::new(),
        })
    }

    /// The game that it is for.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// The player who made it, if one did.
    pub fn maker(&self) -> Option<PlayerId> {
        self.maker
    }

    /// How it is run in this round.
    pub fn policy(&self) -> Policy {
        let policy = self.current_setup().policy;
        Policy { drop_in: policy.drop_in && !self.is_match(), ..policy }
    }

    /// That of the round, or in a lobby the room's.
    pub(super) fn current_setup(&self) -> &Setup {
        self.dealt().map_or(&self.setup, |round| &round.setup)
    }

    /// When it may be forgotten.
    pub fn expires_at(&self) -> Millis {
        if let Some(expires_at) = self.match_expires_at() {
            return expires_at;
        }
        let lifetime = self.policy().lifetime;
        let after_timeout =
            self.live().map_or(0, |round| round.ends_at().saturating_add(lifetime / 2));
        self.time.saturating_add(lifetime).max(after_timeout)
    }

    /// Whether the queue may seat players here. Once it may not, it never may again.
    pub fn is_open_to_queue(&self) -> bool {
        self.is_public() && self.round == 1 && matches!(self.stage, Stage::Lobby { .. })
    }

    /// Whether it is a public lobby that the queue has given up.
    pub fn is_closed(&self) -> bool {
        self.is_public() && self.dealt().is_none() && !self.is_open_to_queue()
    }

    /// Whether its players come from the queue.
    pub fn is_public(&self) -> bool {
        self.mode == Mode::Public
    }

    /// When the latest of its players sat down.
    pub fn latest_arrival(&self) -> Option<Millis> {
        self.persons().map(|(_, seat)| seat.seated_at).max()
    }

    /// Which person sits in which seat.
    pub fn occupants(&self) -> impl Iterator<Item = (usize, PlayerId)> {
        self.persons().map(|(nth, seat)| (nth, seat.player.id))
    }

    /// The seat that this person has, even if they have left its round.
    pub fn seat_of(&self, player: PlayerId) -> Option<usize> {
        self.occupants().find(|&(_, occupant)| occupant == player).map(|(nth, _)| nth)
    }

    /// The round with nothing hidden, whether it is over or not. It is for operators only.
    ///
    /// # Errors
    ///
    /// If the game's view is faulty.
    pub fn solution(&self) -> Result<Option<Fields>, Fault> {
        self.dealt().map(|round| round.game.solution()).transpose()
    }

    /// The round's state, if there is a round and its game is `G`. It is for tests.
    pub fn game<G: Game>(&self) -> Option<&G> {
        self.dealt()?.game.state().downcast_ref()
    }

    /// Like [`Self::game`], for changing it.
    pub fn game_mut<G: Game>(&mut self) -> Option<&mut G> {
        let (Stage::Countdown { round } | Stage::Playing { round } | Stage::Finished { round, .. }) =
            &mut self.stage
        else {
            return None;
        };
        round.game.state_mut().downcast_mut()
    }

    /// The seats that are taken, with their numbers.
    pub(super) fn taken(&self) -> impl Iterator<Item = (usize, &Seat)> + Clone {
        self.seats.iter().enumerate().filter_map(|(nth, seat)| Some((nth, seat.as_ref()?)))
    }

    /// The seats that are taken, but not by bots.
    pub(super) fn persons(&self) -> impl Iterator<Item = (usize, &Seat)> + Clone {
        self.taken().filter(|(_, seat)| seat.bot.is_none())
    }

    pub(super) fn connected_persons(&self) -> impl Iterator<Item = (usize, &Seat)> + Clone {
        self.persons().filter(|(_, seat)| seat.is_connected())
    }

    pub(super) fn seat(&self, nth: usize) -> Option<&Seat> {
        self.seats.get(nth)?.as_ref()
    }

    pub(super) fn seat_mut(&mut self, nth: usize) -> Option<&mut Seat> {
        self.seats.get_mut(nth)?.as_mut()
    }

    /// The round, unless the room is a lobby.
    pub(super) fn dealt(&self) -> Option<&Round> {
        match &self.stage {
            Stage::Countdown { round }
            | Stage::Playing { round }
            | Stage::Finished { round, .. } => Some(round),
            Stage::Lobby { .. } => None,
        }
    }

    /// The round, while it is counting down or being played.
    pub(super) fn live(&self) -> Option<&Round> {
        match &self.stage {
            Stage::Countdown { round } | Stage::Playing { round } => Some(round),
            Stage::Lobby { .. } | Stage::Finished { .. } => None,
        }
    }

    pub(super) fn live_mut(&mut self) -> Option<&mut Round> {
        match &mut self.stage {
            Stage::Countdown { round } | Stage::Playing { round } => Some(round),
            Stage::Lobby { .. } | Stage::Finished { .. } => None,
        }
    }

    /// Whether a round is past its countdown, and not over.
    pub(crate) fn is_playing(&self) -> bool {
        matches!(self.stage, Stage::Playing { .. })
    }

    /// The number of this seat's latest input.
    pub(crate) fn ack(&self, nth: usize) -> u32 {
        self.seat(nth).map_or(0, |seat| seat.ack)
    }

    /// Whether there is a live round, and this seat is still in it.
    pub(super) fn is_in_play(&self, nth: usize) -> bool {
        self.seat(nth).is_some_and(|seat| seat.gave_up_at.is_none())
            && self.live().is_some_and(|round| round.game.is_in_play(nth))
    }

    /// Whether the round waits for a move of this seat's.
    pub(crate) fn is_to_move(&self, nth: usize) -> bool {
        self.is_in_play(nth) && self.live().is_some_and(|round| round.game.is_to_move(nth))
    }
}
