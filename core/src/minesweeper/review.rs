//! The review of a finished game: did the player have to guess?

use rand::SeedableRng;
use rand::rngs::StdRng;

use super::moves::LateLoss;
use super::{Action, FirstClick, Game, Layout, Move, State};
use crate::solver::{Judge, Judgement, Position};

/// The verdict on each reveal and chord of a replay.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// In the order of play.
    pub moves: Vec<Reviewed>,
    /// The product of `1 - risk` over the moves that were survived.
    pub luck: f64,
    /// False if the budget or the replay ran out. The losing move has a budget of its own.
    pub complete: bool,
}

/// One move of a review.
#[derive(Clone, Debug, PartialEq)]
pub struct Reviewed {
    /// Its place among the game's moves. Only the losing move can be beyond the end of the replay.
    pub index: usize,
    /// Whether it lost the game.
    pub is_fatal: bool,
    /// What it was.
    pub judgement: Judgement,
}

impl Game {
    /// Judges each move by what the player could see at that moment, once the game is over.
    pub fn review(&self) -> Option<Review> {
        let replay = self.replay()?;
        let area = self.field.size.area();
        let mut game = self.at_its_start();
        let mut judge = Some(Judge::new(area));
        let mut review = Review { moves: Vec::new(), luck: 1.0, complete: !replay.truncated };

        for (index, played) in replay.moves.iter().map(|logged| logged.played).enumerate() {
            let cells = game.opened_by(played);
            let is_fatal = cells.iter().any(|&cell| self.field.mines.contains(cell));
            if is_fatal {
                judge = Some(Judge::new(area));
            }
            if !cells.is_empty() {
                let is_promised =
                    game.state() == State::New && self.settings.first_click() != FirstClick::Any;
                let judgement = match &mut judge {
                    _ if is_promised => Some(Judgement::SAFE),
                    Some(judge) => judge.judge(&cells, || game.position()),
                    None => None,
                };
                match judgement {
                    Some(judgement) => review.add(Reviewed { index, is_fatal, judgement }),
                    None => {
                        review.complete = false;
                        judge = None;
                    }
                }
            }
            game.play_again(played)?;
        }
        if let Some(reviewed) = self.log.late_loss.as_ref().and_then(|loss| self.review_late(loss))
        {
            review.add(reviewed);
        }
        Some(review)
    }

    /// The same mines, with nothing played.
    pub(super) fn at_its_start(&self) -> Self {
        Self { layout: Layout::Custom, field: self.field.clone(), ..Self::new(self.settings) }
    }

    pub(super) fn play_again(&mut self, played: Move) -> Option<()> {
        // The mines are laid already, so nothing is drawn from it.
        self.play(&[played], 0, &mut StdRng::seed_from_u64(0)).ok().map(drop)
    }

    fn review_late(&self, loss: &LateLoss) -> Option<Reviewed> {
        let size = self.field.size;
        let before = Self { revealed: loss.revealed_before.clone(), ..self.clone() };
        let action =
            if before.revealed.contains(loss.cell) { Action::Chord } else { Action::Reveal };
        let cells = before.opened_by(Move { action, cell: size.cell(loss.cell) });
        let judgement = Judge::new(size.area()).judge(&cells, || before.position())?;
        let index = usize::try_from(self.log.total.checked_sub(1)?).ok()?;
        Some(Reviewed { index, is_fatal: true, judgement })
    }

    /// The cells that a logged move reveals by itself, before any cascade.
    pub(super) fn opened_by(&self, played: Move) -> Vec<usize> {
        let size = self.field.size;
        let Some(index) = size.index(played.cell) else { return Vec::new() };
        let is_closed = |&near: &usize| !self.revealed.contains(near) && !self.flags.contains(near);
        match played.action {
            Action::Reveal => vec![index],
            Action::Chord => size.neighbours(index).filter(is_closed).collect(),
            Action::Mark(_) => Vec::new(),
        }
    }

    fn position(&self) -> Position {
        let size = self.field.size;
        let number = |index| self.revealed.contains(index).then(|| self.field.count(index));
        Position::new(size, (0..size.area()).map(number).collect(), self.settings.bombs())
    }
}

impl Review {
    fn add(&mut self, reviewed: Reviewed) {
        if !reviewed.is_fatal {
            self.luck *= 1.0 - reviewed.judgement.risk;
        }
        self.moves.push(reviewed);
    }
}
