//! A board as it is stored. Eight copies of an expert board must leave a room within 2 KB, so what
//! players usually do takes one bit for each cell.

use serde::{Deserialize, Serialize};

use super::Board;
use crate::Size;
use crate::game::MAX_SEATS;
use crate::grid::{CellSet, Field, Find};

pub(super) const DAMAGED: &str = "no play reaches the board";

#[derive(Serialize, Deserialize)]
pub(super) struct Board1(Field1, Play1);

#[derive(Serialize, Deserialize)]
pub(super) struct Field1 {
    rows: usize,
    columns: usize,
    mines: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Play1 {
    /// The set of the safe cells that are revealed, and the mines that are flagged.
    solved: Vec<u8>,
    /// The safe cells that are flagged, and the mines that are set off. Each is its distance in reading
    /// order from the one before, which usually takes one byte.
    mistakes: Vec<usize>,
    /// Whose the flags and explosions are, in reading order: a seat, and how many in a row.
    owners: Vec<(u8, usize)>,
}

impl From<Board> for Board1 {
    fn from(board: Board) -> Self {
        Self(Field1::new(&board.field), Play1::new(&board))
    }
}

impl TryFrom<Board1> for Board {
    type Error = &'static str;

    fn try_from(Board1(field, play): Board1) -> Result<Self, Self::Error> {
        field.open().and_then(|field| play.open(field)).ok_or(DAMAGED)
    }
}

impl Field1 {
    pub fn new(Field { size, mines }: &Field) -> Self {
        Self { rows: size.rows(), columns: size.columns(), mines: mines.to_bytes() }
    }

    pub fn open(self) -> Option<Field> {
        let size = Size::new(self.rows, self.columns).ok()?;
        Some(Field { size, mines: CellSet::from_bytes(size, self.mines)? })
    }
}

impl Play1 {
    pub fn new(board: &Board) -> Self {
        let mut solved = board.revealed.clone();
        let mut mistakes = Vec::new();
        let mut latest_mistake = 0;
        let mut owners: Vec<(u8, usize)> = Vec::new();
        for (&index, &mark) in &board.marks {
            if matches!(mark, Find::Flagged(_)) && board.field.mines.contains(index) {
                solved.set(index, true);
            } else {
                mistakes.push(index - latest_mistake);
                latest_mistake = index;
            }
            let (Find::Flagged(seat) | Find::SetOff(seat)) = mark;
            match owners.last_mut() {
                Some((owner, count)) if *owner == seat => *count += 1,
                _ => owners.push((seat, 1)),
            }
        }
        Self { solved: solved.to_bytes(), mistakes, owners }
    }

    pub fn open(self, field: Field) -> Option<Board> {
        let solved = CellSet::from_bytes(field.size, self.solved)?;
        let mut marked = solved.intersection(&field.mines);
        let mut mistake = 0_usize;
        for distance in self.mistakes {
            mistake = mistake.checked_add(distance).filter(|&index| index < field.size.area())?;
            if solved.contains(mistake) || !marked.set(mistake, true) {
                return None;
            }
        }

        let runs = self.owners.into_iter();
        let mut owners = runs.flat_map(|(seat, count)| std::iter::repeat_n(seat, count));
        let mut revealed = solved.clone();
        let mut marks = Vec::new();
        for index in marked.iter() {
            let seat = owners.next().filter(|&seat| usize::from(seat) < MAX_SEATS)?;
            let is_set_off = field.mines.contains(index) && !solved.contains(index);
            marks.push((index, if is_set_off { Find::SetOff(seat) } else { Find::Flagged(seat) }));
            revealed.set(index, false);
        }
        let marks = marks.into_iter().collect();
        owners.next().is_none().then_some(Board { field, revealed, marks })
    }
}
