//! Who must be told of a change.

use super::seat::Watcher;
use super::view::Views;
use super::{Audience, Connection, Refusal, Room, View};
use crate::game::Fault;
use crate::{Millis, PlayerId};

/// What to send to one connection.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Its seat sees something new.
    View(Box<View>),
    /// Watchers see something new.
    WatchersView(Box<View>),
    /// It no longer has its seat, for this reason.
    Unseated(Refusal),
}

impl Room {
    /// What each connection but `except` must hear, now that `before` has become this room.
    ///
    /// # Errors
    ///
    /// If the game's part of a view is faulty.
    pub fn notices(
        &self,
        before: &Self,
        except: Option<&str>,
        now: Millis,
    ) -> Result<Vec<(String, Notice)>, Fault> {
        self.notices_from(&mut Views::of(self, now), before, except, now)
    }

    /// Like [`Self::notices`], for a caller who has drawn some of this room's `views` already.
    pub(super) fn notices_from(
        &self,
        views: &mut Views,
        before: &Self,
        except: Option<&str>,
        now: Millis,
    ) -> Result<Vec<(String, Notice)>, Fault> {
        let mut old_views = Views::of(before, now.max(self.time));
        let is_told = |connection: &&Connection| Some(connection.id.as_str()) != except;
        let mut notices = Vec::new();
        for (nth, seat) in self.persons() {
            let audience = Audience::Seat(nth);
            let Some(connection) = seat.connection.as_ref().filter(|_| seat.is_connected()) else {
                // Drawn all the same, or one player could store a round that another cannot be shown.
                views.for_audience(audience)?;
                continue;
            };
            if is_told(&connection)
                && let Some(view) =
                    news(views.for_audience(audience)?, old_views.for_audience(audience)?)
            {
                notices.push((connection.id.clone(), Notice::View(view)));
            }
        }
        for Watcher { player, connection } in &self.watchers {
            if is_told(&connection)
                && let Some(view) =
                    news(views.for_watcher(*player)?, old_views.for_watcher(*player)?)
            {
                notices.push((connection.id.clone(), Notice::WatchersView(view)));
            }
        }
        for (_, seat) in before.taken() {
            let Some(connection) = seat.connection.as_ref().filter(is_told) else { continue };
            if let Some(reason) = self.why_unseated(seat.player.id, connection) {
                notices.push((connection.id.clone(), Notice::Unseated(reason)));
            }
        }
        Ok(notices)
    }

    /// `None` if the player still sits here, and on no other connection.
    fn why_unseated(&self, player: PlayerId, connection: &Connection) -> Option<Refusal> {
        if self.removed.contains(&player) {
            return Some(Refusal::Removed);
        }
        let own = self.taken().find(|(_, seat)| seat.player.id == player && !seat.left);
        let Some((_, seat)) = own else { return Some(Refusal::NotSeated) };
        let current = seat.connection.as_ref()?;
        (current.id != connection.id).then_some(Refusal::Replaced)
    }
}

/// The new view, if it has changed. A change in the times alone is not worth a push.
fn news(new: View, old: View) -> Option<Box<View>> {
    (new != View { times: new.times, ..old }).then(|| Box::new(new))
}
