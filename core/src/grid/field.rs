use std::collections::BTreeMap;

use rand::Rng;
use rand::seq::SliceRandom;

use super::{CellSet, Find, Size};

/// A board and its mines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Field {
    pub size: Size,
    pub mines: CellSet,
}

impl Field {
    pub fn empty(size: Size) -> Self {
        Self { size, mines: CellSet::empty(size) }
    }

    /// From rows such as `"..* ..."`, where `*` is a mine.
    #[cfg(test)]
    pub fn drawn(picture: &str) -> Self {
        let rows: Vec<&str> = picture.split_whitespace().collect();
        let mut field = Self::empty(Size::new(rows.len(), rows[0].len()).unwrap());
        for (index, _) in rows.concat().match_indices('*') {
            field.mines.set(index, true);
        }
        field
    }

    /// The number that a revealed cell shows.
    pub fn count(&self, index: usize) -> u8 {
        self.mines.count_around(self.size, index)
    }

    /// Rows of text: a number or `*` for each of the cells that are `shown`, a letter for each find,
    /// and `.` for the rest.
    pub fn draw(
        &self,
        shown: impl Iterator<Item = usize>,
        finds: &BTreeMap<usize, Find>,
    ) -> Vec<String> {
        // Counting from the mines is several times less work than counting around each shown cell.
        let mut solution = vec![b'0'; self.size.area()];
        for mine in self.mines.iter() {
            self.size.neighbours(mine).for_each(|near| solution[near] += 1);
        }
        self.mines.iter().for_each(|mine| solution[mine] = b'*');

        let mut symbols = vec![b'.'; self.size.area()];
        shown.for_each(|index| symbols[index] = solution[index]);
        for (&index, find) in finds {
            symbols[index] = find.symbol();
        }
        let rows = symbols.chunks(self.size.columns());
        rows.map(|row| str::from_utf8(row).unwrap_or_default().to_owned()).collect()
    }

    /// Lays anew the mines that are not known, and that touch no revealed cell.
    pub fn move_unseen_mines(
        &mut self,
        revealed: &CellSet,
        is_known: impl Fn(usize) -> bool,
        rng: &mut dyn Rng,
    ) {
        let is_unseen = |&index: &usize| {
            !is_known(index)
                && !revealed.contains(index)
                && revealed.count_around(self.size, index) == 0
        };
        let mut unseen: Vec<usize> = (0..self.size.area()).filter(is_unseen).collect();
        let mines = unseen.iter().filter(|&&index| self.mines.contains(index)).count();
        unseen.shuffle(rng);
        for (nth, index) in unseen.into_iter().enumerate() {
            self.mines.set(index, nth < mines);
        }
    }

    /// The board's 3BV: its openings, plus the safe cells that touch none.
    pub fn bbbv(&self) -> u64 {
        let safe = (0..self.size.area()).filter(|&index| !self.mines.contains(index));
        self.clicks_to_reveal(safe, &CellSet::empty(self.size))
    }

    /// The fewest clicks that reveal these safe cells, if no cascade enters a `blocked` one.
    pub fn clicks_to_reveal(&self, safe: impl Iterator<Item = usize>, blocked: &CellSet) -> u64 {
        let (zeros, numbers): (Vec<usize>, Vec<usize>) =
            safe.partition(|&index| self.count(index) == 0);
        let mut revealed = CellSet::empty(self.size);
        let clicks = zeros.into_iter().chain(numbers);
        clicks.filter(|&index| self.reveal(index, &mut revealed, blocked, true)).count() as u64
    }

    /// Adds a cell to `revealed` unless it is there already or is `blocked`, and tells whether it
    /// did. With `cascade`, each 0 that this reveals does the same to its neighbours.
    pub fn reveal(
        &self,
        index: usize,
        revealed: &mut CellSet,
        blocked: &CellSet,
        cascade: bool,
    ) -> bool {
        let mut uncover = |index| !blocked.contains(index) && revealed.set(index, true);
        if !uncover(index) {
            return false;
        }
        if cascade && !self.mines.contains(index) {
            // A cell enters only as it is revealed, so the board's area bounds this loop.
            let mut fresh = vec![index];
            while let Some(next) = fresh.pop() {
                if self.count(next) == 0 {
                    fresh.extend(self.size.neighbours(next).filter(|&other| uncover(other)));
                }
            }
        }
        true
    }
}
