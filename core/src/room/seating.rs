//! Sitting down, coming back and leaving.

use rand::Rng;

use super::seat::{Presence, Seat};
use super::state::Stage;
use super::{Connection, Refusal, Room};
use crate::game::{Leaving, Level, Mode, Start, Stop};
use crate::{Player, PlayerId};

/// How many removed players a room remembers.
const MAX_REMOVED: usize = 16;

impl Room {
    pub(super) fn join(
        &mut self,
        own: Option<usize>,
        player: &Player,
        connection: Option<&Connection>,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        if self.removed.contains(&player.id) {
            return Err(Refusal::Removed);
        }
        if self.keeps_seats() {
            return self.join_match(own, player, connection);
        }
        let may_drop_in = self.is_live() && self.policy().drop_in;
        if let Some(nth) = own {
            self.come_back(nth, player, connection)?;
            if may_drop_in && self.seat(nth).is_some_and(|seat| seat.gave_up_at.is_some()) {
                self.put_in_play(nth, rng);
            }
            return Ok(());
        }
        if may_drop_in && self.mode == Mode::Private {
            let nth = self.sit(player, connection)?;
            self.put_in_play(nth, rng);
            return Ok(());
        }
        let staying = self.taken().filter(|(_, seat)| !seat.left).count();
        match (self.mode, &self.stage) {
            (Mode::Solo, _) if self.maker != Some(player.id) => return Err(Refusal::RoomFull),
            (Mode::Public, Stage::Lobby { .. }) => return Err(Refusal::NotSeated),
            (_, Stage::Lobby { .. }) => {}
            _ if staying == self.seats.len() => return Err(Refusal::RoomFull),
            // A newcomer is ready, which opens the next lobby once the result has had its time.
            (Mode::Private, Stage::Finished { .. }) => {
                self.free_seats_of_leavers();
                // The others wait for company, as they would in the lobby that was about to open.
                if self.policy().start != Start::OnRequest {
                    self.set_persons_ready(true);
                }
            }
            (Mode::Solo, Stage::Finished { .. }) => self.open_lobby(),
            _ => return Err(Refusal::AlreadyStarted),
        }
        self.sit(player, connection).map(drop)
    }

    /// Whoever has left a match that had begun is out of it.
    fn join_match(
        &mut self,
        own: Option<usize>,
        player: &Player,
        connection: Option<&Connection>,
    ) -> Result<(), Refusal> {
        match own.filter(|&nth| self.seat(nth).is_some_and(|seat| !seat.left)) {
            Some(nth) => self.come_back(nth, player, connection)?,
            None => self.sit_in(self.kept_seat(player.id)?, player, connection)?,
        }
        self.note_arrival(player);
        Ok(())
    }

    /// The seats of a match are not its maker's to take, or they could win it that way.
    pub(super) fn remove(
        &mut self,
        asker: Option<PlayerId>,
        player: PlayerId,
    ) -> Result<(), Refusal> {
        if self.maker.is_none() || asker != self.maker {
            return Err(Refusal::NotTheMaker);
        }
        if asker == Some(player) {
            return Err(Refusal::RemovesMaker);
        }
        if self.keeps_seats() {
            return Err(Refusal::WrongPhase(
                "nobody can be removed from a seat that a match keeps",
            ));
        }
        if self.dealt().is_some() {
            return Err(Refusal::WrongPhase("a player can be removed only from a lobby"));
        }
        // Also one without a seat, or they could dodge it by coming and going.
        if !self.removed.contains(&player) {
            self.removed.push(player);
            self.removed.drain(..self.removed.len().saturating_sub(MAX_REMOVED));
        }
        if let Some(nth) = self.seat_of(player) {
            self.free(nth);
        }
        Ok(())
    }

    fn put_in_play(&mut self, nth: usize, rng: &mut dyn Rng) {
        let now = self.time;
        if let Some(seat) = self.seat_mut(nth) {
            seat.gave_up_at = None;
        }
        if let Some(round) = self.live_mut() {
            round.game.join(nth, now, rng);
        }
        self.finish_if_over();
    }

    pub(super) fn queue(
        &mut self,
        own: Option<usize>,
        player: &Player,
        connection: Option<&Connection>,
        bots: Option<Level>,
        rng: &mut dyn Rng,
    ) -> Result<(), Refusal> {
        if matches!(self.stage, Stage::Lobby { .. }) {
            match own {
                Some(seat) => self.come_back(seat, player, connection)?,
                None if self.is_open_to_queue() => self.sit(player, connection).map(drop)?,
                None => return Err(Refusal::AlreadyStarted),
            }
            for seat in self.seats.iter_mut().flatten().filter(|seat| seat.player.id == player.id) {
                seat.bots_wanted = bots.filter(|_| self.kind.has_bots());
            }
            return Ok(());
        }
        let seat = own.ok_or(Refusal::AlreadyStarted)?;
        // Whoever has walked away from a round against bots, and queues, wants a new one.
        let has_left_bots = self.has_bots() && !self.is_anyone_present();
        if !has_left_bots && self.is_in_play(seat) {
            return self.attach(seat, connection);
        }
        // Or the next round could start by itself, and the player would be in two games.
        self.leave(seat, rng);
        Err(Refusal::AlreadyStarted)
    }

    /// Returns the player's seat.
    fn sit(&mut self, player: &Player, connection: Option<&Connection>) -> Result<usize, Refusal> {
        // A round that was started with a set-up of its own can have fewer seats than its room.
        let usable = self.live().map_or(self.seats.len(), |round| round.setup.policy.seats);
        let free = self.seats.iter().take(usable).position(Option::is_none);
        let free = free.ok_or(Refusal::RoomFull)?;
        self.sit_in(free, player, connection).map(|()| free)
    }

    fn sit_in(
        &mut self,
        nth: usize,
        player: &Player,
        connection: Option<&Connection>,
    ) -> Result<(), Refusal> {
        self.seats[nth] = Some(Seat::new(player.clone(), self.time));
        self.forget_wins();
        self.attach(nth, connection)
    }

    /// In a lobby the seat takes on the player's present name.
    fn come_back(
        &mut self,
        nth: usize,
        player: &Player,
        connection: Option<&Connection>,
    ) -> Result<(), Refusal> {
        self.attach(nth, connection)?;
        if let Stage::Lobby { .. } = self.stage
            && let Some(seat) = self.seat_mut(nth)
        {
            seat.player = player.clone();
        }
        Ok(())
    }

    /// Wins count only against the present company.
    pub(super) fn forget_wins(&mut self) {
        for seat in self.seats.iter_mut().flatten() {
            seat.wins = 0;
        }
    }

    fn attach(&mut self, nth: usize, connection: Option<&Connection>) -> Result<(), Refusal> {
        self.end_outage();
        if let Some(connection) = connection {
            // A join can arrive late, after that of the connection that replaced its own.
            if self.seat(nth).is_some_and(|seat| seat.has_newer_than(connection)) {
                return Err(Refusal::Replaced);
            }
            // It may have watched, or sat here as another player.
            self.stop_watching(&connection.id);
            if !self.seat(nth).is_some_and(|seat| seat.is_on(&connection.id)) {
                self.hang_up(&connection.id);
            }
        }
        let now = self.time;
        if let Some(seat) = self.seat_mut(nth) {
            if let Some(connection) = connection {
                seat.connection = Some(connection.clone());
            }
            seat.presence = Presence::Heard(now);
            seat.left = false;
        }
        Ok(())
    }

    pub(super) fn hang_up(&mut self, connection: &str) {
        let mut seats = self.seats.iter_mut().flatten();
        let Some(seat) = seats.find(|seat| seat.is_on(connection)) else { return };
        let was_there = seat.is_connected();
        seat.hang_up(self.time);
        if was_there {
            self.note_departure();
        }
    }

    pub(super) fn free(&mut self, nth: usize) {
        self.seats[nth] = None;
        self.call_off_next_round();
        // The wait before bots starts afresh, so that a player who only reloads is back in time.
        if self.is_open_to_queue() {
            self.stage = Stage::Lobby { since: self.time };
        }
        self.end_match_if_deserted();
    }

    /// Takes these seats out of the round together, so that none wins by another's going.
    pub(super) fn take_out_of_play(&mut self, seats: &[usize], rng: &mut dyn Rng) {
        let now = self.time;
        let mut ends_round = false;
        for &nth in seats {
            if self.is_in_play(nth) {
                let leaving = self.live_mut().map(|round| round.game.leave(nth, now, rng));
                ends_round |= leaving == Some(Leaving::EndsRound);
                if let Some(seat) = self.seat_mut(nth) {
                    seat.gave_up_at = Some(now);
                }
            }
        }
        if ends_round { self.stop(Stop::Forfeit) } else { self.finish_if_over() }
    }

    pub(super) fn leave(&mut self, nth: usize, rng: &mut dyn Rng) {
        let now = self.time;
        if !self.is_live() {
            self.free(nth);
            return;
        }
        if let Some(seat) = self.seat_mut(nth) {
            seat.hang_up(now);
            seat.left = true;
        }
        self.take_out_of_play(&[nth], rng);
        self.end_match_if_deserted();
    }

    /// Moves the players up to the first seats, in the same order.
    pub(super) fn close_gaps(&mut self) {
        self.seats.sort_by_key(Option::is_none);
        for (nth, seat) in self.seats.iter_mut().flatten().enumerate() {
            if let Some(bot) = seat.bot {
                seat.player = Seat::for_bot(nth, bot.level, self.time).player;
            }
        }
    }
}
