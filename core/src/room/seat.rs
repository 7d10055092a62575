use crate::game::Level;
use crate::{DeviceId, Millis, Name, Player, PlayerId};

/// A socket.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Connection {
    /// The gateway's name for it.
    pub id: String,
    /// When it was opened, which tells a newer one from an older.
    pub opened_at: Millis,
    /// The device whose token it showed. A stored room may leave out [that of an `mf1_` token](DeviceId::first).
    pub device: Option<DeviceId>,
}

/// A seat's latest input that the rules have refused.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
pub struct RefusedInput {
    /// The input's number.
    pub seq: u32,
    /// The [refusal's code](crate::game::Refusal::code).
    pub code: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Presence {
    /// Connected, and last heard from then.
    Heard(Millis),
    /// Disconnected since then.
    Gone(Millis),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Seat {
    pub player: Player,
    pub connection: Option<Connection>,
    pub presence: Presence,
    pub seated_at: Millis,
    /// The player left in mid-game. The seat stays on show until the next lobby.
    pub left: bool,
    /// When the player gave this round up while still in play. Coming back undoes that only where
    /// players may drop in.
    pub gave_up_at: Option<Millis>,
    /// It has made an input in this round, after the countdown.
    pub played: bool,
    pub ready: bool,
    pub wins: u32,
    /// The number of this round's latest input.
    pub ack: u32,
    /// Until one of its inputs is accepted.
    pub refused: Option<RefusedInput>,
    /// The time up to which its inputs have used up its allowance.
    pub spent_until: Millis,
    /// A bot is always connected and ready, and its `player` is only a name.
    pub bot: Option<Bot>,
    /// The bots that the player has asked for, in case they stay alone in a public lobby.
    pub bots_wanted: Option<Level>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bot {
    pub level: Level,
    pub rests_until: Millis,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Watcher {
    pub player: PlayerId,
    pub connection: Connection,
}

/// An average of 20 inputs a second, in bursts of 40.
const INPUT_COST: Millis = 50;
const BURST: Millis = 40 * INPUT_COST;

impl Seat {
    pub fn new(player: Player, now: Millis) -> Self {
        Self {
            player,
            connection: None,
            presence: Presence::Heard(now),
            seated_at: now,
            left: false,
            gave_up_at: None,
            played: false,
            ready: true,
            wins: 0,
            ack: 0,
            refused: None,
            spent_until: now,
            bot: None,
            bots_wanted: None,
        }
    }

    pub fn for_bot(nth: usize, level: Level, now: Millis) -> Self {
        let name = Name::restore(level.name_in(nth));
        let mut id = PlayerId([u8::MAX; 16]);
        id.0[0] = nth as u8;
        Self { bot: Some(Bot { level, rests_until: now }), ..Self::new(Player { id, name }, now) }
    }

    pub fn is_connected(&self) -> bool {
        matches!(self.presence, Presence::Heard(_))
    }

    pub fn is_on(&self, connection: &str) -> bool {
        self.connection.as_ref().is_some_and(|own| own.id == connection)
    }

    /// Whether it is connected on a socket that was opened after this other one.
    pub fn has_newer_than(&self, other: &Connection) -> bool {
        let is_newer = |own: &Connection| own.id != other.id && own.opened_at > other.opened_at;
        self.is_connected() && self.connection.as_ref().is_some_and(is_newer)
    }

    pub fn hang_up(&mut self, now: Millis) {
        self.connection = None;
        if self.is_connected() {
            self.presence = Presence::Gone(now);
        }
    }

    /// Acknowledges the input with this number, if it is the next and the allowance has room.
    pub fn accept(&mut self, number: u32, now: Millis) -> bool {
        let spent_until = self.spent_until.max(now) + INPUT_COST;
        let accepted = self.ack.checked_add(1) == Some(number) && spent_until <= now + BURST;
        if accepted {
            self.ack = number;
            self.spent_until = spent_until;
        }
        accepted
    }
}
