//! What a bot makes of a shared board, from a view alone.

use super::Position;
use crate::grid::BoardView;
use crate::{Cell, Size};

/// One cell, as far as the view tells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spot {
    Revealed,
    Flagged,
    SetOff,
    /// With this chance of a mine, which is 0 or 1 only if that is proved.
    Covered(f64),
}

pub(crate) struct Reading {
    pub size: Size,
    /// In reading order.
    pub spots: Vec<Spot>,
}

impl Reading {
    /// `safe` is a covered cell that the viewer knows to be safe, having flagged it in vain.
    pub fn new(view: &BoardView, safe: Option<Cell>) -> Option<Self> {
        let size = Size::new(view.board.len(), view.board.first()?.len()).ok()?;
        let symbols = view.board.concat().into_bytes();
        if symbols.len() != size.area() {
            return None;
        }
        let number = |symbol: &u8| symbol.is_ascii_digit().then(|| symbol - b'0');
        let position = Position::new(size, symbols.iter().map(number).collect(), view.mines_total);

        let found = (0..symbols.len()).filter(|&index| symbols[index].is_ascii_alphabetic());
        let mut known: Vec<(usize, bool)> = found.map(|index| (index, true)).collect();
        known.extend(safe.and_then(|cell| size.index(cell)).map(|index| (index, false)));
        let chances = position.quick_chances(&known)?.cells;

        let spot = |(symbol, chance): (&u8, Option<f64>)| match chance {
            None => Spot::Revealed,
            Some(_) if symbol.is_ascii_lowercase() => Spot::Flagged,
            Some(_) if symbol.is_ascii_uppercase() => Spot::SetOff,
            Some(chance) => Spot::Covered(chance),
        };
        Some(Self { size, spots: symbols.iter().zip(chances).map(spot).collect() })
    }

    /// The covered cells, each with its chance of a mine.
    pub fn covered(&self) -> impl Iterator<Item = (usize, f64)> + Clone {
        self.spots.iter().enumerate().filter_map(|(index, spot)| match spot {
            Spot::Covered(chance) => Some((index, *chance)),
            _ => None,
        })
    }

    pub fn touches_revealed(&self, index: usize) -> bool {
        self.size.neighbours(index).any(|near| self.spots[near] == Spot::Revealed)
    }
}
