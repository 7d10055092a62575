//! What happens to a room as time passes.

use rand::Rng;

use super::seat::{Presence, Seat};
use super::state::Stage;
use super::{Audience, Room};
use crate::Millis;
use crate::game::{Level, Mode, Rematch, Start, Stop};

/// A seat that says nothing for this long counts as disconnected.
const SILENCE: Millis = 45_000;
/// How long a private room waits for a disconnected player between games.
const ABSENCE: Millis = 60_000;
/// How long a result is on show before anything but a player's `again` can replace it.
pub(super) const RESULT_PAUSE: Millis = 5_000;
/// Watchers wake this much later than players, so that their writes never cross a player's.
const WATCHERS_LAG: Millis = 1_000;
/// The work of one call. Bots stop 45 s after the last person falls silent, which is 180 ticks.
const MAX_EVENTS: usize = 1_000;

#[derive(Clone, Copy)]
struct Deadline {
    due: Millis,
    event: Event,
}

#[derive(Clone, Copy, PartialEq)]
enum Event {
    FallSilent(usize),
    Free(usize),
    FillWithBots(Level),
    Start,
    Play,
    Forfeit(usize),
    TimeOut,
    InGame,
    BotsMove,
    OpenLobby,
    StopWaiting,
}

impl Room {
    /// Applies every deadline up to `now`, each at the time that it was due. Returns false if there
    /// were too many for one call, so that another must go on.
    pub fn advance(&mut self, now: Millis, rng: &mut dyn Rng) -> bool {
        for _ in 0..MAX_EVENTS {
            let next = self.deadlines().into_iter().min_by_key(|deadline| deadline.due);
            match next {
                Some(deadline) if deadline.due <= now.max(self.time) => self.meet(deadline, rng),
                _ => return true,
            }
        }
        false
    }

    /// When a audience should next ask. A seat's own silence is no reason to.
    pub(super) fn wake_at(&self, audience: Audience) -> Option<Millis> {
        let own_silence = audience.seat().map(Event::FallSilent);
        let deadlines = self.deadlines().into_iter();
        let others = deadlines.filter(|deadline| Some(deadline.event) != own_silence);
        let lag = if audience == Audience::Watcher { WATCHERS_LAG } else { 0 };
        others.map(|deadline| deadline.due.saturating_add(lag)).min()
    }

    fn meet(&mut self, Deadline { due, event }: Deadline, rng: &mut dyn Rng) {
        self.time = self.time.max(due);
        match event {
            Event::FallSilent(nth) => {
                if let Some(seat) = self.seat_mut(nth) {
                    seat.presence = Presence::Gone(due);
                }
                self.note_departure();
            }
            Event::Free(nth) => self.free(nth),
            Event::FillWithBots(level) => self.fill_with_bots(level),
            Event::Start => self.start_with_all(rng),
            Event::Play => {
                if let Stage::Countdown { round } = &self.stage {
                    self.stage = Stage::Playing { round: round.clone() };
                    // A deal can decide a round by itself.
                    self.finish_if_over();
                }
            }
            Event::Forfeit(_) => self.forfeit_together(due, rng),
            Event::TimeOut => self.stop(Stop::Timeout),
            Event::InGame => {
                let now = self.time;
                if let Some(round) = self.live_mut() {
                    round.game.run_event(now, rng);
                }
                self.finish_if_over();
            }
            Event::BotsMove => self.let_bots_move(rng),
            Event::OpenLobby => self.open_lobby(),
            Event::StopWaiting => self.stop_waiting(rng),
        }
    }

    fn forfeit_together(&mut self, due: Millis, rng: &mut dyn Rng) {
        let seats = (0..self.seats.len()).filter(|&nth| self.forfeit_at(nth) == Some(due));
        self.take_out_of_play(&Vec::from_iter(seats), rng);
    }

    /// Of two that are due at the same time, the one that is listed first happens first.
    fn deadlines(&self) -> Vec<Deadline> {
        let policy = self.policy();
        let mut deadlines = Vec::new();
        let mut add = |due, event| deadlines.push(Deadline { due, event });
        let mut gone = Vec::new();
        for (nth, seat) in self.persons() {
            match seat.presence {
                Presence::Heard(at) => add(at + SILENCE, Event::FallSilent(nth)),
                Presence::Gone(_) => gone.extend(self.absent_since(seat).map(|since| (nth, since))),
            }
        }
        match &self.stage {
            _ if self.match_end().is_some() => {}
            Stage::Lobby { since: opens_at } => {
                let grace = if self.mode == Mode::Public { 0 } else { ABSENCE };
                // A seat in mid-match is lost for good, which an outage of the server must not cause.
                let is_outage = self.is_in_mid_match() && self.connected_persons().next().is_none();
                for &(nth, since) in gone.iter().filter(|_| !is_outage) {
                    add(since + grace, Event::Free(nth));
                }
                if gone.is_empty()
                    && let Some(due) = self.start_at()
                {
                    add(due.max(*opens_at), Event::Start);
                }
                if let Some((due, level)) = self.bots_due() {
                    add(due, Event::FillWithBots(level));
                }
                if let Some(the_match) = &self.the_match {
                    add(the_match.waits_until, Event::StopWaiting);
                }
            }
            Stage::Countdown { round } => add(round.starts_at, Event::Play),
            Stage::Playing { round } => {
                for &(nth, _) in &gone {
                    if let Some(due) = self.forfeit_at(nth) {
                        add(due, Event::Forfeit(nth));
                    }
                }
                add(round.ends_at(), Event::TimeOut);
                if let Some(due) = round.game.next_event() {
                    add(due, Event::InGame);
                }
                if let Some(due) = self.next_tick(round) {
                    add(due, Event::BotsMove);
                }
            }
            Stage::Finished { at, .. } if self.is_match() => {
                add(at + RESULT_PAUSE, Event::OpenLobby)
            }
            Stage::Finished { at, .. } => {
                let shown_until = at + RESULT_PAUSE;
                let reopens_at = match policy.rematch {
                    Rematch::Automatic(_) | Rematch::WhenAllAsk => self.reopen_at(),
                    Rematch::OnRequest => self.is_wanted_again().then_some(shown_until),
                    Rematch::Never => None,
                };
                if let Some(due) = reopens_at {
                    add(due, Event::OpenLobby);
                }
                if self.mode == Mode::Private {
                    for &(nth, since) in &gone {
                        add(shown_until.max(since + ABSENCE), Event::Free(nth));
                    }
                }
            }
        }
        deadlines
    }

    fn start_at(&self) -> Option<Millis> {
        let policy = self.policy();
        let players = self.taken().count();
        match policy.start {
            _ if self.is_too_far_behind() => None,
            _ if self.keeps_seats() => self.has_all_contenders().then_some(self.time),
            Start::OnRequest => None,
            _ if players == self.seats.len() => Some(self.time),
            Start::WhenFullOrAfter(wait) if players >= policy.fewest => {
                self.taken().map(|(_, seat)| seat.seated_at.saturating_add(wait)).min()
            }
            _ => None,
        }
    }

    /// Whether a newcomer has sat down in a finished room.
    fn is_wanted_again(&self) -> bool {
        self.persons().any(|(_, seat)| seat.ready)
    }

    /// A finished room goes on when all are there and ready; a private one also when it loses a player.
    fn reopen_at(&self) -> Option<Millis> {
        let earliest = self.pause_ends_at()?;
        let next_round_at = self.next_round_at();
        if next_round_at.is_some() || self.mode == Mode::Public {
            return next_round_at;
        }
        let lost_at = |seat: &Option<Seat>| match seat {
            None | Some(Seat { left: true, .. }) => Some(earliest),
            Some(seat) => self.absent_since(seat).map(|since| earliest.max(since + ABSENCE)),
        };
        self.seats.iter().filter_map(lost_at).min()
    }
}
