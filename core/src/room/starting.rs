//! The lobby: its settings, its start, and the next one.

use rand::Rng;

use super::matches;
use super::round::Round;
use super::state::Stage;
use super::{Refusal, Room, Settings};
use crate::game::{Attendance, Mode, Setup, Start, Stop};
use crate::json::Fields;
use crate::{Millis, PlayerId};

/// How long a lobby waits for players who are not ready.
const READY_WAIT: Millis = 15_000;

const FIXED_BY_MATCH: Refusal =
    Refusal::WrongPhase("a match keeps the set-up that it was made with, and has no bots");

/// A round whose countdown has begun.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StartedRound {
    /// Its number in its room.
    pub round: u32,
    /// The people in it.
    pub players: Vec<PlayerId>,
}

impl Room {
    /// The rounds that have started since the room was `before`, but for one that is already void.
    pub fn rounds_started_since(&self, before: &Self) -> Vec<StartedRound> {
        let is_new =
            |round| round > before.round || (round == before.round && before.dealt().is_none());
        let finished = self.unsettled.iter().filter(|played| is_new(played.round));
        let mut started = Vec::from_iter(finished.map(|played| StartedRound {
            round: played.round,
            players: played.standings.iter().filter_map(|line| line.player.map(PlayerId)).collect(),
        }));
        if self.is_live() && is_new(self.round) {
            let players = self.occupants().map(|(_, player)| player).collect();
            started.push(StartedRound { round: self.round, players });
        }
        started
    }

    /// Asking to start says that one is ready.
    pub(super) fn start_on_request(
        &mut self,
        sender: usize,
        changes: Option<&Fields>,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        let setup = self.setup_with(changes)?;
        // Its rounds start by themselves.
        if self.keeps_seats() {
            return match (self.match_end(), &self.stage) {
                (Some(_), _) => Err(matches::OVER),
                (None, Stage::Lobby { .. }) => Err(Refusal::NotEnoughPlayers),
                (None, _) => Ok(()),
            };
        }
        // A copy of the request that started the round, or another member's at the same moment.
        if self.is_live() && self.setup.policy.start == Start::OnRequest {
            return Ok(());
        }
        let (Stage::Lobby { since }, Start::OnRequest) = (&self.stage, self.policy().start) else {
            return Err(Refusal::WrongPhase(
                "only a lobby that waits for its players' word can be started",
            ));
        };
        let present = self.taken().filter(|(_, seat)| self.is_present(seat));
        let ready = present.clone().filter(|&(nth, seat)| seat.ready || nth == sender);
        let ready: Vec<usize> = ready.map(|(nth, _)| nth).collect();
        if self.is_too_far_behind() {
            Err(Refusal::Behind)
        } else if ready.len() < setup.policy.fewest {
            Err(Refusal::NotEnoughPlayers)
        } else if ready.len() > setup.policy.seats {
            Err(Refusal::RoomFull)
        } else if ready.len() < present.count() && self.time < since + READY_WAIT {
            Err(Refusal::WrongPhase("not everyone is ready; the lobby waits 15 s for them"))
        } else {
            self.start(&ready, setup, rng)
        }
    }

    /// Until when the lobby waits for players who are there and not ready, if there are any.
    pub(super) fn ready_by(&self) -> Option<Millis> {
        let Stage::Lobby { since } = self.stage else { return None };
        let is_awaited = self.persons().any(|(_, seat)| self.is_present(seat) && !seat.ready);
        is_awaited.then_some(since + READY_WAIT)
    }

    pub(super) fn setup_with(&self, changes: Option<&Fields>) -> Result<Setup, Refusal> {
        let Some(changes) = changes else { return Ok(self.setup.clone()) };
        let fields = self.kind.0.change_setup(&self.setup.fields, changes);
        let fields = fields.map_err(|mismatch| mismatch.within("setup"))?;
        let setup = Setup::new(self.kind, self.mode, fields)?;
        if self.is_match() && setup != self.setup { Err(FIXED_BY_MATCH) } else { Ok(setup) }
    }

    /// Sets a lobby up. If any of it is refused, nothing changes.
    ///
    /// # Errors
    ///
    /// If the game refuses the set-up, or there would be too few seats for the people and the bots.
    pub fn configure(&mut self, settings: &Settings) -> Result<(), Refusal> {
        let mut changed = Self { setup: self.setup_with(settings.setup.as_ref())?, ..self.clone() };
        let seats = changed.setup.policy.seats;
        let bots = settings.bots.clone().unwrap_or_else(|| self.bot_levels().collect());
        if seats != self.seats.len() {
            if self.persons().count() > seats {
                return Err(Refusal::RoomFull);
            }
            changed.seat_bots(&[])?;
            changed.close_gaps();
            changed.seats.resize(seats, None);
        }
        changed.seat_bots(&bots)?;
        // A deal that was refused need not be waited for, with another set-up.
        if let Stage::Lobby { since } = &mut changed.stage
            && changed.setup != self.setup
        {
            *since = self.time.min(*since);
        }
        *self = changed;
        Ok(())
    }

    pub(super) fn configure_lobby(&mut self, settings: &Settings) -> Result<(), Refusal> {
        match (self.mode, &self.stage) {
            _ if self.is_match() && settings.bots.iter().flatten().next().is_some() => {
                Err(FIXED_BY_MATCH)
            }
            (Mode::Private, Stage::Lobby { .. }) => self.configure(settings),
            _ => Err(Refusal::WrongPhase("only the lobby of a private room can be configured")),
        }
    }

    /// If the game refuses to deal, the lobby stays, and tries again later.
    pub(super) fn start_with_all(&mut self, rng: &mut dyn Rng) {
        let players: Vec<usize> = self.taken().map(|(nth, _)| nth).collect();
        if self.start(&players, self.setup.clone(), rng).is_err() {
            // Each try is an event to catch up on, and nobody may look at a slow game's lobby for weeks.
            let pause = match self.policy().attendance {
                Attendance::Required => 5_000,
                Attendance::Optional => 3_600_000,
            };
            self.stage = Stage::Lobby { since: self.time + pause };
        }
    }

    pub(super) fn pass_over(&mut self, rng: &mut dyn Rng) {
        if !self.is_open_to_queue() {
            return;
        }
        if self.taken().count() >= self.policy().fewest {
            self.start_with_all(rng);
        } else {
            self.close();
        }
    }

    /// The queue seats players in first rounds only, so nobody can enter this lobby.
    pub(super) fn close(&mut self) {
        self.seats.fill(None);
        self.result = None;
        self.open_lobby();
    }

    /// A room that an operator has ended starts nothing by itself.
    pub(super) fn end(&mut self) {
        if self.is_match() {
            self.end_match(None);
        } else if let Stage::Lobby { .. } = self.stage {
            self.seats.fill(None);
        }
        self.stop(Stop::Timeout);
        self.set_persons_ready(false);
    }

    /// Starts the countdown for these seats, and frees the others.
    fn start(&mut self, players: &[usize], setup: Setup, rng: &mut dyn Rng) -> Result<(), Refusal> {
        let policy = setup.policy;
        let starts_at = self.time.saturating_add(policy.countdown);
        let seats = if policy.keeps_gaps { players.to_vec() } else { (0..players.len()).collect() };
        let game = self.kind.0.deal(&setup.fields, &seats, starts_at, rng)?;
        for (nth, slot) in self.seats.iter_mut().enumerate() {
            match slot {
                Some(seat) if players.contains(&nth) => seat.ready = true,
                _ => *slot = None,
            }
        }
        if !policy.keeps_gaps {
            self.close_gaps();
        }
        self.stage =
            Stage::Countdown { round: Round { game, setup, starts_at, active_at: starts_at } };
        self.earlier_result = self.result.take();
        self.ready_bots(starts_at);
        self.fix_contenders();
        Ok(())
    }

    /// Begins the next round. If the room is full and starts by itself, nobody ever sees this lobby.
    pub(super) fn open_lobby(&mut self) {
        let starts_itself = self.setup.policy.start != Start::OnRequest;
        self.free_seats_of_leavers();
        for seat in self.seats.iter_mut().flatten() {
            seat.ack = 0;
            seat.refused = None;
            seat.played = false;
            seat.gave_up_at = None;
            seat.ready |= starts_itself;
        }
        self.round = self.round.saturating_add(1);
        self.stage = Stage::Lobby { since: self.time };
        self.earlier_result = None;
    }

    pub(super) fn free_seats_of_leavers(&mut self) {
        for slot in &mut self.seats {
            slot.take_if(|seat| seat.left);
        }
    }
}
