//! What the feed has been told of a room.
//!
//! A room is part of no transaction, and can be restored from a backup. Match records expire, and go with
//! their players. So neither can tell whether an event was written, and this item does.

use minefield_core::room::PlayedRound;
use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::error::Result;
use crate::events::{self, Cursor, Event};
use crate::store::{Key, Record, Stored, Transaction, packed_as_it_stands};

const DAY: Millis = 24 * 3_600_000;
/// As long as the feed keeps the event.
const KEPT_AFTER_ROUND: Millis = 30 * DAY;
/// Longer than any earlier copy of the match's room can last.
const KEPT_AFTER_MATCH: Millis = 120 * DAY;

/// This is format 1, so the fields and their order never change.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Announced {
    /// The start and the number of the latest round. Rounds are settled in their order.
    latest_round: Option<(Millis, u32)>,
    pub is_match_over: bool,
    /// The next event must follow this one, whatever its function's clock says.
    latest_event: Option<Cursor>,
    expires_at: Millis,
}

packed_as_it_stands!(Announced);

impl Record for Announced {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        Some(self.expires_at)
    }
}

impl Announced {
    /// It sorts before the room, so in an export it is never the newer of the two.
    pub const SORT_KEY: &str = "announced";

    pub fn key(room: &str) -> Key {
        Key { partition: format!("room#{room}"), sort: Self::SORT_KEY.to_owned() }
    }

    fn or_new(stored: Option<&Stored<Self>>) -> Self {
        stored.map(|stored| stored.value.clone()).unwrap_or_default()
    }
}

/// Adds `round.finished` to a transaction, unless the feed has had it. Tells whether it did.
pub(super) fn add_round(
    app: &App,
    transaction: &mut Transaction,
    stored: Option<&Stored<Announced>>,
    game: &str,
    room: &str,
    round: &PlayedRound,
) -> Result<bool> {
    let before = Announced::or_new(stored);
    let this_round = Some((round.started_at, round.round));
    if before.is_match_over || before.latest_round >= this_round {
        return Ok(false);
    }
    let event =
        Event::RoundFinished { room: room.to_owned(), game: game.to_owned(), round: round.clone() };
    let after = Announced {
        latest_round: this_round,
        is_match_over: false,
        latest_event: Some(events::add_after(app, transaction, event, before.latest_event)?),
        expires_at: app.now() + KEPT_AFTER_ROUND,
    };
    transaction.put(&Announced::key(room), stored, after).map(|_| true)
}

/// Writes `match.finished`, unless the feed has had it. Call it once the match's rounds are settled.
pub(crate) async fn record_match(
    app: &App,
    game: &str,
    room: &str,
    winner: Option<PlayerId>,
) -> Result<()> {
    let key = Announced::key(room);
    let mut transaction = app.store().transaction();
    loop {
        let stored = app.store().get::<Announced>(&key).await?;
        let before = Announced::or_new(stored.as_ref());
        if before.is_match_over {
            return Ok(());
        }
        let event = Event::MatchFinished {
            room: room.to_owned(),
            game: game.to_owned(),
            winner: winner.map(|winner| winner.0),
        };
        let after = Announced {
            latest_round: before.latest_round,
            is_match_over: true,
            latest_event: Some(events::add_after(
                app,
                &mut transaction,
                event,
                before.latest_event,
            )?),
            expires_at: app.now() + KEPT_AFTER_MATCH,
        };
        transaction.put(&key, stored.as_ref(), after)?;
        if transaction.commit().await? {
            return Ok(());
        }
    }
}
