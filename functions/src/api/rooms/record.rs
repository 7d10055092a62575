//! The items of rooms; see docs/reference/storage.md.

use minefield_core::game::{self, Fault};
use minefield_core::room::{Room, RoomRecord, Unopened};
use minefield_core::{FormatError, Millis, Packed};
use serde::{Deserialize, Serialize};

use super::id::RoomId;
use crate::App;
use crate::error::{Error, Reason, Result};
use crate::store::{Record, packed_as_it_stands};

/// A room's item. The store reads and writes it without knowing its game.
#[derive(Clone, PartialEq)]
pub(crate) struct RoomItem {
    record: RoomRecord,
    /// Known only of an item that is about to be written.
    expires_at: Option<Millis>,
}

/// Does work that calls a game's rules, and gives an error if they panic.
pub(super) fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    game::guard(work)?
}

/// Whether the error is the room's own, since its game is broken or is not offered. Work on many rooms passes
/// over such a room.
pub(super) fn is_game_unusable(error: &Error) -> bool {
    matches!(error, Error::GameFault(_) | Error::Refused { reason: Reason::UnknownGame, .. })
}

impl RoomItem {
    pub(super) fn of(room: &Room) -> Result<Self> {
        guarded(|| {
            let expires_at = (!room.must_be_kept()).then(|| room.expires_at());
            Ok(Self { record: room.to_record()?, expires_at })
        })
    }

    pub(super) fn game(&self) -> &str {
        self.record.game()
    }

    pub(crate) fn is_undecided_match(&self) -> bool {
        self.record.is_undecided_match()
    }

    pub(super) fn open(&self, app: &App) -> Result<Room> {
        guarded(|| Ok(self.record.open(&app.games)?))
    }

    /// The item after a change to its room. Without a change it is the same, so that nothing is written.
    pub(super) fn changed(&self, app: &App, change: impl FnOnce(&mut Room)) -> Result<Self> {
        let before = self.open(app)?;
        guarded(|| {
            let mut room = before.clone();
            change(&mut room);
            if room == before { Ok(self.clone()) } else { Self::of(&room) }
        })
    }
}

impl Packed for RoomItem {
    const FORMAT: u64 = RoomRecord::FORMAT;

    fn pack(&self) -> Result<Vec<u8>, FormatError> {
        self.record.pack()
    }

    fn unpack(format: u64, bytes: &[u8]) -> Result<Self, FormatError> {
        Ok(Self { record: RoomRecord::unpack(format, bytes)?, expires_at: None })
    }
}

impl Record for RoomItem {
    const WRITES_KEPT: usize = 8;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        self.expires_at
    }

    fn with_notes(self, notes: &[u8]) -> Self {
        Self { record: self.record.with_notes(notes), ..self }
    }
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::GameFault(fault.to_string())
    }
}

impl From<Unopened> for Error {
    fn from(unopened: Unopened) -> Self {
        match unopened {
            Unopened::UnknownGame(ref game) => {
                Self::new(Reason::UnknownGame, &unopened).with("game", game.as_str())
            }
            // Functions are updated one by one, so this will pass.
            Unopened::NewerFormat(_) => Self::Busy(unopened.to_string()),
            Unopened::Fault(fault) => fault.into(),
        }
    }
}

/// The room that a connection sits in. This is format 1, so the fields and their order never change.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RoomRef {
    pub room: RoomId,
    pub expires_at: Option<Millis>,
}

packed_as_it_stands!(RoomRef);

impl Record for RoomRef {
    const WRITES_KEPT: usize = 8;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        self.expires_at
    }
}
