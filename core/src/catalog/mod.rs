//! Minefield's own games. Nothing else outside their folders names them.

mod early_rooms;
mod early_rounds;
#[cfg(test)]
mod tests;

pub use self::early_rounds::{GameName1, PlayedRound1};
use crate::chase::Chase;
use crate::coop::Coop;
use crate::game::Games;
use crate::race::Race;
use crate::sprint::Sprint;

impl Games {
    /// The games that come with Minefield: Race, Chase, Co-op and Sprint.
    pub fn standard() -> Self {
        Self::none().with::<Race>().with::<Chase>().with::<Coop>().with::<Sprint>()
    }
}
