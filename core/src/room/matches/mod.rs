//! A match: a series of rounds between the same players, which ends once and for all.
//!
//! From its first round on, those who are still in it are those who have a seat and have not left.

mod progress;
mod view;

pub use view::{ContenderView, MatchView};

use super::{Refusal, Room};
use crate::{Millis, Player, PlayerId};

const DAY: Millis = 24 * 3_600_000;
/// How long a match without `show_by` waits for its first round.
const DEFAULT_WAIT: Millis = 30 * DAY;
/// How long its end can be read, which a bracket needs.
const KEPT_FOR: Millis = 30 * DAY;

pub(super) const OVER: Refusal = Refusal::WrongPhase("the match is over");

/// What a match's maker chooses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchTerms {
    /// The distinct players for whom seats are kept. With none, it is for those who play its first round.
    pub players: Vec<Player>,
    /// The wins that end it.
    pub first_to: u32,
    /// When those who are not there lose.
    pub show_by: Option<Millis>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Match {
    pub created_at: Millis,
    pub first_to: u32,
    pub show_by: Option<Millis>,
    /// When the lobby of its next round stops waiting.
    pub waits_until: Millis,
    /// Empty until the first round, if its maker named nobody.
    pub contenders: Vec<Contender>,
    pub end: Option<MatchEnd>,
}

/// One of a match's players. Unlike a seat, it stays when its player goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Contender {
    pub player: Player,
    pub wins: u32,
    pub came: bool,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MatchEnd {
    /// When it ended.
    pub at: Millis,
    /// Who won it, if anyone did.
    pub winner: Option<PlayerId>,
    /// Whether someone has [said](Room::settle_match) that it is recorded outside the room.
    pub is_settled: bool,
}

impl Match {
    pub fn contender_mut(&mut self, player: PlayerId) -> Option<&mut Contender> {
        self.contenders.iter_mut().find(|contender| contender.player.id == player)
    }
}

impl Room {
    /// Makes a new private room a match. Its set-up is fixed from then on.
    ///
    /// # Errors
    ///
    /// If its game has no winners, or is not for that many players.
    pub fn make_match(&mut self, terms: MatchTerms) -> Result<(), Refusal> {
        let policy = self.policy();
        if !policy.has_winners {
            return Err(Refusal::NoWinners);
        }
        let (fewest, most) = (self.fewest_contenders(), policy.seats);
        if !terms.players.is_empty() && !(fewest..=most).contains(&terms.players.len()) {
            return Err(Refusal::NumberOfPlayers { fewest, most });
        }
        let contender = |player| Contender { player, wins: 0, came: false };
        self.the_match = Some(Match {
            created_at: self.time,
            first_to: terms.first_to,
            show_by: terms.show_by,
            waits_until: terms.show_by.unwrap_or(self.time + DEFAULT_WAIT),
            contenders: terms.players.into_iter().map(contender).collect(),
            end: None,
        });
        Ok(())
    }

    /// Whether it is a match, over or not.
    pub fn is_match(&self) -> bool {
        self.the_match.is_some()
    }

    /// How its match ended, if it is one and is over.
    pub fn match_end(&self) -> Option<MatchEnd> {
        self.the_match.as_ref()?.end
    }

    /// Whether it is a match that is not over.
    pub fn is_undecided_match(&self) -> bool {
        self.is_match() && self.match_end().is_none()
    }

    /// Notes that the end of its match is recorded outside the room.
    pub fn settle_match(&mut self) {
        if let Some(Match { end: Some(end), .. }) = &mut self.the_match {
            end.is_settled = true;
        }
    }

    /// The players of its match.
    pub fn contenders(&self) -> impl Iterator<Item = PlayerId> {
        let contenders = self.the_match.iter().flat_map(|the_match| &the_match.contenders);
        contenders.map(|contender| contender.player.id)
    }

    /// Whether a match decides who sits here and when rounds start. Until then it is any private lobby.
    pub(super) fn keeps_seats(&self) -> bool {
        self.contenders().next().is_some() || self.match_end().is_some()
    }

    /// Whether it is a match whose first round has started, and which is not over.
    pub(super) fn is_in_mid_match(&self) -> bool {
        self.is_undecided_match() && (self.round > 1 || self.dealt().is_some())
    }

    fn fewest_contenders(&self) -> usize {
        self.policy().fewest.max(2)
    }

    /// The seat for a player who has none. Seats go in the order in which the maker named the players.
    pub(super) fn kept_seat(&self, player: PlayerId) -> Result<usize, Refusal> {
        let is_gathering = self.is_undecided_match() && !self.is_in_mid_match();
        let seat = self.contenders().position(|contender| contender == player);
        seat.filter(|&nth| is_gathering && nth < self.seats.len()).ok_or(Refusal::SeatNotKept)
    }

    /// When the room of a match may be forgotten, even if nobody asks for it until then.
    pub(super) fn match_expires_at(&self) -> Option<Millis> {
        let the_match = self.the_match.as_ref()?;
        let due = self.live().map_or(the_match.waits_until, |round| round.ends_at());
        let ends_by = match the_match.end {
            Some(end) => end.at,
            // A round that times out is followed by a wait for the next.
            None => due.saturating_add(self.policy().lifetime),
        };
        Some(ends_by.saturating_add(KEPT_FOR))
    }
}
