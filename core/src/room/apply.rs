//! The steps that every command goes through.

use rand::Rng;
use serde_json::Value;

use super::seat::{Presence, RefusedInput, Seat};
use super::state::Stage;
use super::{Caller, Command, Refusal, Request, Room, Settings};
use crate::{Millis, game};

/// A message that changes nothing else is recorded only this often, so that polling is mostly reads.
const HEARD_EVERY: Millis = 1_000;

impl Room {
    /// Advances the room to `now`, and carries out the command. Returns the sender's seat, if they
    /// have one afterwards.
    ///
    /// # Errors
    ///
    /// The command's refusal. The room may have changed even so, and must be saved.
    pub fn apply(
        &mut self,
        command: &Command,
        now: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Option<usize>, Refusal> {
        self.check_form(command)?;
        let now = now.max(self.time);
        let began_at = self.time;
        if !self.advance(now, rng) {
            return Err(if self.time == began_at { Refusal::Stuck } else { Refusal::Behind });
        }
        if self.serve_watcher(command)? {
            return Ok(None);
        }
        let sender = self.sender(command);

        let mut after = Self { time: now, ..self.clone() };
        if command.is_sign_of_life() {
            after.reconnect(sender);
        }
        let answer = after.carry_out(command, sender, rng);

        if self.is_due_to_be_heard(command, now) || after.differs_beyond_time(self) {
            *self = after;
            self.hear(command);
            // Only what is due at this very moment is left.
            if !self.advance(now, rng) {
                return Err(Refusal::Stuck);
            }
        }
        answer?;

        // A player who has just left a game no longer sits on their connection.
        let seat = self.sender(command).or(sender);
        Ok(seat.filter(|&nth| self.seat(nth).is_some()))
    }

    /// A message that the game cannot read changes nothing at all.
    fn check_form(&self, command: &Command) -> Result<(), Refusal> {
        let Command::Ask { request, .. } = command else { return Ok(()) };
        match request {
            Request::Play { inputs, .. } => {
                for (nth, input) in inputs.iter().enumerate() {
                    let checked = self.kind.0.check_input(input);
                    checked.map_err(|mismatch| mismatch.within(&format!("inputs[{nth}]")))?;
                }
                Ok(())
            }
            Request::Start(setup) | Request::Configure(Settings { setup, .. }) => {
                self.setup_with(setup.as_ref()).map(drop)
            }
            Request::Leave | Request::Remove(_) | Request::Again | Request::CallOff => Ok(()),
        }
    }

    fn sender(&self, command: &Command) -> Option<usize> {
        self.taken().find(|(_, seat)| command.is_from(seat)).map(|(nth, _)| nth)
    }

    /// A message that was under way when its sender left does not bring them back.
    fn reconnect(&mut self, sender: Option<usize>) {
        let is_away = |seat: &Seat| !seat.left && !seat.is_connected();
        let Some(nth) = sender.filter(|&nth| self.seat(nth).is_some_and(is_away)) else { return };
        self.end_outage();
        let now = self.time;
        if let Some(seat) = self.seat_mut(nth) {
            seat.presence = Presence::Heard(now);
        }
    }

    /// Whether the message is worth a write just as a sign of life.
    fn is_due_to_be_heard(&self, command: &Command, now: Millis) -> bool {
        let Some(seat) = self.sender(command).and_then(|nth| self.seat(nth)) else { return false };
        let is_due = matches!(seat.presence, Presence::Heard(at) if now >= at + HEARD_EVERY);
        is_due && command.is_sign_of_life() && !seat.left
    }

    fn differs_beyond_time(&self, other: &Self) -> bool {
        let Self {
            kind: _,
            mode: _,
            maker: _,
            time: _,
            round,
            seats,
            stage,
            result,
            earlier_result,
            setup,
            watchers,
            unsettled,
            removed,
            the_match,
        } = self;
        (round, seats, stage, setup) != (&other.round, &other.seats, &other.stage, &other.setup)
            || (result, earlier_result) != (&other.result, &other.earlier_result)
            || (watchers, unsettled) != (&other.watchers, &other.unsettled)
            || (removed, the_match) != (&other.removed, &other.the_match)
    }

    /// Records that the sender was there at the room's present time.
    fn hear(&mut self, command: &Command) {
        let now = self.time;
        if let Some(seat) = self.sender(command).and_then(|nth| self.seat_mut(nth))
            && seat.is_connected()
        {
            seat.presence = Presence::Heard(now);
        }
    }

    fn carry_out(
        &mut self,
        command: &Command,
        sender: Option<usize>,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        match command {
            Command::Join { player, connection } => {
                self.join(sender, player, connection.as_ref(), rng)?;
            }
            Command::Queue { player, connection, bots } => {
                self.queue(sender, player, connection.as_ref(), *bots, rng)?;
            }
            Command::Watch { connection, .. } => {
                // It may have sat here.
                if let Some(connection) = connection {
                    self.hang_up(&connection.id);
                }
            }
            Command::Look => {}
            Command::PassOver => self.pass_over(rng),
            Command::Close => self.close(),
            Command::HangUp { connection } => self.hang_up(connection),
            Command::Sync(_) => {
                sender.ok_or(Refusal::NotSeated)?;
            }
            Command::Ask {
                caller: Caller::Player(asker),
                round,
                request: Request::Remove(player),
            } => {
                if *round == self.round {
                    self.remove(Some(*asker), *player)?;
                }
            }
            Command::Ask { round, request, .. } => {
                let sender = sender.ok_or(Refusal::NotSeated)?;
                let has_left = self.seat(sender).is_some_and(|seat| seat.left);
                if *round == self.round && !has_left {
                    self.grant(request, sender, rng)?;
                }
            }
            Command::Vet(statuses) => self.vet(statuses, rng),
            Command::End => self.end(),
        }
        Ok(())
    }

    fn grant(
        &mut self,
        request: &Request,
        sender: usize,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        match request {
            Request::Leave => {
                self.leave(sender, rng);
                Ok(())
            }
            Request::Start(setup) => self.start_on_request(sender, setup.as_ref(), rng),
            Request::Configure(settings) => self.configure_lobby(settings),
            Request::Remove(player) => {
                self.remove(self.seat(sender).map(|seat| seat.player.id), *player)
            }
            Request::Again => self.again(sender),
            Request::CallOff => {
                self.call_off_next_round();
                Ok(())
            }
            Request::Play { first_seq, inputs } => self.play(sender, *first_seq, inputs, rng),
        }
    }

    /// An input that is refused is acknowledged all the same.
    fn play(
        &mut self,
        sender: usize,
        first_seq: u32,
        inputs: &[Value],
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        if let Stage::Lobby { .. } = self.stage {
            return Err(Refusal::WrongPhase("the game has not started"));
        }
        let now = self.time;
        for (seq, input) in (first_seq..=u32::MAX).zip(inputs) {
            if self.seat_mut(sender).is_some_and(|seat| seat.accept(seq, now)) {
                let refusal = self.play_input(sender, input, rng).err();
                if let Some(seat) = self.seat_mut(sender) {
                    seat.refused = refusal
                        .map(|refusal| RefusedInput { seq, code: refusal.code().to_owned() });
                }
            }
        }
        Ok(())
    }

    fn play_input(
        &mut self,
        nth: usize,
        input: &Value,
        rng: &mut dyn Rng,
    ) -> Result<(), game::Refusal> {
        let (is_in_play, is_to_move) = (self.is_in_play(nth), self.is_to_move(nth));
        let answer = match &mut self.stage {
            Stage::Countdown { .. } => return Err(game::Refusal::NOT_STARTED),
            Stage::Lobby { .. } | Stage::Finished { .. } => return Err(game::Refusal::ROUND_OVER),
            Stage::Playing { .. } if !is_in_play => Err(game::Refusal::NOT_IN_PLAY),
            Stage::Playing { .. } if !is_to_move => Err(game::Refusal::NOT_YOUR_TURN),
            Stage::Playing { round } => round.game.play(nth, input, self.time, rng),
        };
        self.note_input(nth, answer.is_ok());
        answer
    }

    /// Call after each input during play, a bot's too.
    pub(super) fn note_input(&mut self, nth: usize, was_accepted: bool) {
        let now = self.time;
        if let Some(seat) = self.seat_mut(nth) {
            seat.played = true;
        }
        if let Some(round) = self.live_mut().filter(|_| was_accepted) {
            round.active_at = now;
            self.finish_if_over();
        }
    }
}
