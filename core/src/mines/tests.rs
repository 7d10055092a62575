use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt, SeedableRng};

use super::*;
use crate::grid::Find;
use crate::packed;

/// Its mines are at 0,2 and 2,0 and 2,2 and 2,6 and 3,0 and 3,6.
pub const DRAWN: &str = "01*.... 13..... *.*...* *.....*";

/// Moves such as `"0f0,2 1r3,4"`: the seat; a letter for the action; and the cell.
pub fn moves(script: &str) -> impl Iterator<Item = (usize, char, Cell)> {
    script.split_whitespace().map(|word| {
        let digit = |nth: usize| usize::from(word.as_bytes()[nth] - b'0');
        (digit(0), char::from(word.as_bytes()[1]), Cell { row: digit(2), column: digit(4) })
    })
}

impl View {
    pub(crate) fn picture(&self) -> String {
        self.board.as_ref().map(|rows| rows.join(" ")).unwrap_or_default()
    }

    /// For the checker: mostly a safe cell, so that rounds get far, and else any, even off the board.
    pub(crate) fn sample_cell(&self, rng: &mut dyn Rng) -> Cell {
        let rows = self.board.as_ref().unwrap();
        let anywhere = Cell {
            row: rng.random_range(0..=rows.len()),
            column: rng.random_range(0..rows[0].len()),
        };
        let covered = if rng.random_ratio(3, 4) { self.covered() } else { Vec::new() };
        let safe = covered.iter().filter(|covered| covered.chance == 0.0).choose(rng);
        safe.map_or(anywhere, |covered| covered.cell)
    }
}

impl Board {
    /// A board with the mines of `other`, which has come as far as this one but in other places.
    pub(crate) fn elsewhere_on(&self, other: &Self, rng: &mut dyn Rng) -> Self {
        let mut board = Self::covered(other.field.clone());
        let size = board.field.size;
        let safe = (0..size.area()).filter(|&index| !other.field.mines.contains(index));
        for &index in Vec::from_iter(safe).sample(rng, self.revealed.count()) {
            board.revealed.set(index, true);
        }
        board.flag(size.cell(rng.random_range(0..size.area())), 0, true);
        board
    }

    /// `u` lifts a flag.
    fn make(&mut self, (seat, letter, cell): (usize, char, Cell)) -> Uncovered {
        match letter {
            'r' => self.reveal(cell, seat),
            'c' => self.chord(cell, seat),
            _ => {
                self.flag(cell, seat, letter == 'f');
                Uncovered::default()
            }
        }
    }
}

fn played(script: &str) -> Board {
    let mut board = Board::from_picture(DRAWN).unwrap();
    moves(script).for_each(|one| _ = board.make(one));
    board
}

#[test]
fn each_rule_on_a_drawn_board() {
    let opening = "01..... 13..... ....... .......";
    #[rustfmt::skip]
    let cases = [
        ("a 0 cascades", "0r0,5", "01.1000 13.2011 ...102. ...102.", 6),
        ("a flag stops a cascade", "7f1,4 0r0,5", "01.1000 13.2h11 ....... .......", 5),
        ("a mine stays on show", "1r0,2 0r0,2 0f0,2 0u0,2", "01B.... 13..... ....... .......", 5),
        ("a flag guards its cell", "0f0,2 1r0,2", "01a.... 13..... ....... .......", 5),
        ("a flag stays its first owner's", "0f0,2 1f0,2", "01a.... 13..... ....... .......", 5),
        ("anyone lifts a flag", "0f0,2 1u0,2", opening, 6),
        ("a number takes no flag", "0f0,1", opening, 6),
        ("a chord needs a number, and its flags", "0c0,1 0c0,5", opening, 6),
        ("a chord counts an explosion", "1r0,2 0c0,1", "01B.... 132.... ....... .......", 5),
        ("a chord trusts a wrong flag", "1f1,2 0c0,1", "01A.... 13b.... ....... .......", 4),
        ("nothing happens off the board", "0r4,0 0f0,7 0c9,9", opening, 6),
        ("flags can outnumber mines", "0f3,0 0f3,1 0f3,2 0f3,3 0f3,4 0f3,5 0f3,6", "01..... 13..... ....... aaaaaaa", -1),
    ];
    for (rule, script, picture, mines_left) in cases {
        let view = played(script).view();
        assert_eq!((&*view.picture(), view.mines_left), (picture, Some(mines_left)), "{rule}");
    }
}

#[test]
fn after_a_round_every_letter_is_a_mine() {
    let board = played("0f0,2 1f0,3 2r2,0");
    assert_eq!(board.view().flags_by_seat(), [1, 1, 0, 0, 0, 0, 0, 0]);
    assert_eq!(board.view_with_mines().picture(), "01a.... 13..... C.*...* *.....*");
    assert_eq!(board.solution().picture(), "01*1000 1322011 *3*102* *31102*");
}

#[test]
fn a_picture_that_is_no_board_is_refused() {
    for picture in ["", "..* ..", "2* ..", "a* .."] {
        assert_eq!(Board::from_picture(picture), None, "{picture}");
    }
}

/// The rules again, on the symbols of a view.
struct Model {
    solution: Vec<Vec<u8>>,
    shown: Vec<Vec<u8>>,
}

impl Model {
    fn around(&self, at: Cell) -> Vec<Cell> {
        let all = (0..9).flat_map(|row| (0..9).map(move |column| Cell { row, column }));
        all.filter(|cell| cell.row.abs_diff(at.row).max(cell.column.abs_diff(at.column)) == 1)
            .collect()
    }

    fn make(&mut self, (seat, letter, cell): (usize, char, Cell)) {
        let Cell { row, column } = cell;
        let is_marked = |near: &&Cell| self.shown[near.row][near.column].is_ascii_alphabetic();
        let marked = self.around(cell).iter().filter(is_marked).count() as u8;
        let (symbol, spreads) = match (letter, self.shown[row][column], self.solution[row][column])
        {
            ('r', b'.', b'*') => (b'A' + seat as u8, false),
            ('r', b'.', number) => (number, number == b'0'),
            ('f', b'.', _) => (b'a' + seat as u8, false),
            ('u', b'a'..=b'h', _) => (b'.', false),
            ('c', number @ b'0'..=b'8', _) => (number, number - b'0' == marked),
            _ => return,
        };
        self.shown[row][column] = symbol;
        for near in self.around(cell).into_iter().filter(|_| spreads) {
            self.make((seat, 'r', near));
        }
    }

    fn count(&self, is_counted: fn(&u8) -> bool) -> usize {
        self.shown.concat().into_iter().filter(is_counted).count()
    }
}

#[test]
fn random_play_agrees_with_a_plain_model_and_is_stored_whole() {
    let symbols =
        |view: View| Vec::from_iter(view.board.unwrap().into_iter().map(String::into_bytes));
    for seed in 0..100 {
        let rng = &mut StdRng::seed_from_u64(seed);
        let mut board = Board::deal(Preset::Beginner, rng).unwrap();
        let mut model = Model { solution: symbols(board.solution()), shown: symbols(board.view()) };
        for _ in 0..150 {
            let cell = Cell { row: rng.random_range(0..9), column: rng.random_range(0..9) };
            let one = (rng.random_range(0..8), *b"rffucc".choose(rng).unwrap() as char, cell);
            let cells = model.count(u8::is_ascii_digit);
            let mines = model.count(u8::is_ascii_uppercase);
            model.make(one);
            let uncovered = board.make(one);
            assert_eq!(symbols(board.view()), model.shown, "seed {seed}");
            assert_eq!(cells + uncovered.cells, model.count(u8::is_ascii_digit));
            assert_eq!(mines + uncovered.mines, model.count(u8::is_ascii_uppercase));
            assert_eq!(usize::from(board.progress()), (cells + uncovered.cells) * 100 / 71);
            assert_eq!(packed::read(&packed::write(&board).unwrap()), Ok(board.clone()));
        }
    }
}

#[test]
fn damaged_bytes_give_an_error_or_a_board_that_play_could_reach() {
    let bytes = packed::write(&played("0f0,2 1f0,3 2r2,0 0r1,3")).unwrap();
    let mut refused = 0;
    for (nth, bit) in (0..bytes.len()).flat_map(|nth| (0..8).map(move |bit| (nth, bit))) {
        let mut damaged = bytes.clone();
        damaged[nth] ^= 1 << bit;
        let Ok(board) = packed::read::<Board>(&damaged) else {
            refused += 1;
            continue;
        };
        assert!(!board.revealed.intersects(&board.field.mines));
        for (&index, mark) in &board.marks {
            assert!(!board.revealed.contains(index));
            assert!(matches!(mark, Find::Flagged(_)) || board.field.mines.contains(index));
        }
        assert!(board.view().picture().bytes().all(|symbol| symbol <= b'h'));
    }
    assert!(refused > 0);
}

#[test]
fn boards_with_other_mines_are_not_stored_as_copies() {
    let boards = ["*..", "..*"].map(|picture| Board::from_picture(picture).unwrap());
    assert!(copies::serialize(&boards, serde_json::value::Serializer).is_err());
}

#[test]
fn every_preset_is_dealt_open_and_can_be_cleared_by_proof_from_its_view() {
    let presets = [
        (Preset::Beginner, (9, 9, 10), 300),
        (Preset::Intermediate, (16, 16, 40), 20),
        (Preset::Expert, (16, 30, 99), 10),
        (Preset::Giant, (32, 60, 400), 5),
    ];
    for (preset, shape, seeds) in presets {
        for seed in 0..seeds {
            let mut board = Board::deal(preset, &mut StdRng::seed_from_u64(seed)).unwrap();
            let View { board: Some(rows), mines_total: Some(mines), .. } = board.view() else {
                panic!("no board");
            };
            assert_eq!((rows.len(), rows[0].len(), mines), shape);
            assert!(rows.concat().contains('0') && !board.is_cleared());
            while !board.is_cleared() {
                let mut safe = board.view().covered();
                safe.retain(|covered| covered.chance == 0.0);
                assert!(!safe.is_empty(), "{preset:?}, seed {seed}");
                for covered in safe {
                    assert_eq!(board.reveal(covered.cell, 0).mines, 0);
                }
            }
        }
    }
}
