//! Two to four players take turns to play a card from a hidden hand. The highest sum wins.

use std::cell::Cell;
use std::sync::atomic::{AtomicU32, Ordering};

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::Bug::*;
use crate::check::{Checkable, Checker};
use crate::game::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Bug {
    PanicsOnThirdCard,
    PanicsOnLeaving,
    ForgetsNewcomers,
    PanicsInFinalView,
    PanicsInBot,
    PanicsWithFour,
    PanicsInLongGame,
    NoDealForTwo,
    NoDealForThree,
    NeverUsesUpCards,
    NoOutcome,
    WaitsForLeaver,
    BotPasses,
    TicksWithoutOutcome,
    EventStaysDue,
    SkipsField,
    SkipsFieldUnseenByEq,
    LoadsNothing,
    UsesStatic,
    StateGrows,
    ViewGrows,
    ClashInView,
    ClashInPlayer,
    ClashInTotals,
    TotalsAreANumber,
    LeakInView,
    LeakToWatcher,
    LeakToWatcherAndLazyRedraw,
    LeakInRefusal,
    LeakInNextEvent,
    LeakInEndsAt,
    LeakInTurn,
    LeakInPlayer,
    LeakToBot,
    EmptyRedraw,
}

thread_local! {
    /// Each test has a thread of its own. A type for each bug would compile the checker as many times.
    static PLANTED: Cell<Option<Bug>> = const { Cell::new(None) };
}

/// A checker of the game, which from now on has this bug in this test.
pub fn with_bug(bug: Option<Bug>) -> Checker<Cards> {
    PLANTED.set(bug);
    Checker::new()
}

fn has(bug: Bug) -> bool {
    PLANTED.get() == Some(bug)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Cards {
    hands: Vec<Vec<u8>>,
    played: Vec<(usize, u8)>,
    turn: usize,
    left: Vec<usize>,
    starts_at: Millis,
    ticks: u64,
    notes: String,
    #[serde(skip)]
    unstored: usize,
}

impl PartialEq for Cards {
    fn eq(&self, other: &Self) -> bool {
        (&self.hands, &self.played, self.turn, &self.left, self.ticks, &self.notes)
            == (&other.hands, &other.played, other.turn, &other.left, other.ticks, &other.notes)
            && (self.unstored == other.unstored || has(SkipsFieldUnseenByEq))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Setup {
    pub cards: usize,
}

impl Default for Setup {
    fn default() -> Self {
        Self { cards: 4 }
    }
}

#[derive(Serialize)]
pub struct View {
    hand: Vec<u8>,
    played: Vec<(usize, u8)>,
    #[serde(flatten)]
    extra: Value,
    /// Harmless, unless a bot or `player_fields` reads more than their lengths.
    #[serde(skip)]
    hands: Vec<Vec<u8>>,
}

impl Cards {
    fn pass_turn(&mut self) {
        let seats = self.hands.len();
        let mut next = (1..=seats).map(|step| (self.turn + step) % seats);
        self.turn = next.find(|&seat| !self.hands[seat].is_empty()).unwrap_or(self.turn);
    }

    /// What a planted leak gives away, once the round is under way.
    fn secret(&self) -> u8 {
        if self.played.len() < 2 { 0 } else { self.hands.iter().flatten().sum() }
    }

    fn bot(view: &View, seat: usize, _: Level, rng: &mut dyn Rng) -> Turn<u8> {
        assert!(!has(PanicsInBot) || view.hand.len() > 2, "planted");
        let nth = match PLANTED.get() {
            Some(BotPasses) if view.hand.len() == 3 => return Turn::PASS,
            Some(LeakToBot) => {
                usize::from(view.hands[(seat + 1) % view.hands.len()].iter().sum::<u8>())
            }
            _ => rng.random_range(0..12),
        };
        Turn::play(view.hand[nth % view.hand.len()])
    }
}

impl Game for Cards {
    const NAME: &str = "cards";
    const SEATS: std::ops::RangeInclusive<usize> = 2..=4;
    const BOT: Option<Bot<Self>> = Some(Self::bot);

    type Setup = Setup;
    type Input = u8;
    type View = View;

    fn policy(setup: &Setup, mode: Mode) -> Result<Policy, Refusal> {
        if setup.cards == 0 {
            return Err(Refusal::new("no_cards"));
        }
        Ok(Policy { drop_in: has(ForgetsNewcomers), ..Policy::live(Self::SEATS, mode)? })
    }

    fn deal(
        setup: &Setup,
        seats: &[usize],
        starts_at: Millis,
        rng: &mut dyn Rng,
    ) -> Result<Self, Refusal> {
        match (PLANTED.get(), seats.len()) {
            (Some(NoDealForTwo), 2) | (Some(NoDealForThree), 3) => {
                return Err(Refusal::new("planted"));
            }
            (Some(PanicsWithFour), 4) => panic!("planted"),
            _ => {}
        }
        let hand = |_| (0..setup.cards).map(|_| rng.random_range(0..10)).collect();
        Ok(Self {
            hands: seats.iter().map(hand).collect(),
            played: Vec::new(),
            turn: 0,
            left: Vec::new(),
            starts_at,
            ticks: 0,
            notes: String::new(),
            unstored: 0,
        })
    }

    fn is_to_move(&self, seat: usize) -> bool {
        seat == self.turn
            || (has(LeakInTurn) && self.secret() % 2 == 1 && !self.hands[seat].is_empty())
    }

    fn play(&mut self, seat: usize, card: u8, _: Millis, _: &mut dyn Rng) -> Result<(), Refusal> {
        static CALLS: AtomicU32 = AtomicU32::new(0);
        let Some(nth) = self.hands[seat].iter().position(|&held| held == card) else {
            let is_told = has(LeakInRefusal) && self.secret() % 2 == 1;
            return Err(Refusal::new(if is_told { "held_by_another" } else { "not_in_hand" }));
        };
        if !has(NeverUsesUpCards) {
            self.hands[seat].remove(nth);
            self.played.push((seat, card));
        }
        match (PLANTED.get(), self.played.len()) {
            (Some(PanicsOnThirdCard), 3) | (Some(PanicsInLongGame), 17) => panic!("planted"),
            (Some(SkipsField | SkipsFieldUnseenByEq), 2..) => self.unstored += 1,
            (Some(UsesStatic), 2..) => {
                self.notes = CALLS.fetch_add(1, Ordering::Relaxed).to_string()
            }
            (Some(StateGrows), _) => self.notes += &"x".repeat(12_000),
            _ => {}
        }
        self.pass_turn();
        Ok(())
    }

    fn leave(&mut self, seat: usize, _: Millis, _: &mut dyn Rng) -> Leaving {
        assert!(!has(PanicsOnLeaving), "planted");
        self.hands[seat].clear();
        self.left.push(seat);
        if self.turn == seat && !has(WaitsForLeaver) {
            self.pass_turn();
        }
        Leaving::PlaysOn
    }

    fn next_event(&self) -> Option<Millis> {
        match PLANTED.get() {
            Some(EventStaysDue) if self.played.len() >= 2 => Some(self.starts_at),
            Some(TicksWithoutOutcome) => Some(self.starts_at + 7_000 * (self.ticks + 1)),
            Some(LeakInNextEvent) if self.ticks == 0 => {
                Some(self.starts_at + 3_600_000 + u64::from(self.secret()))
            }
            _ => None,
        }
    }

    fn run_event(&mut self, _: Millis, _: &mut dyn Rng) {
        self.ticks += 1;
    }

    fn ends_at(&self) -> Option<Millis> {
        (has(LeakInEndsAt)).then(|| self.starts_at + 600_000 + u64::from(self.secret()))
    }

    fn view(&self, viewer: Viewer, _: Millis) -> View {
        let is_under_way = self.played.len() >= 2;
        let extra = match (PLANTED.get(), viewer) {
            (Some(LeakInView), Viewer::Seat(_))
            | (Some(LeakToWatcher | LeakToWatcherAndLazyRedraw), Viewer::Watcher) => {
                json!({ "hint": self.secret() })
            }
            (Some(SkipsFieldUnseenByEq), _) => json!({ "streak": self.unstored }),
            (Some(ViewGrows), _) => json!({ "log": "x".repeat(12_000 * self.played.len()) }),
            (Some(ClashInView), _) if is_under_way => json!({ "round": 1 }),
            _ => json!({}),
        };
        View {
            hand: viewer.seat().map(|seat| self.hands[seat].clone()).unwrap_or_default(),
            played: self.played.clone(),
            extra,
            hands: self.hands.clone(),
        }
    }

    fn final_view(&self, viewer: Viewer, now: Millis) -> View {
        assert!(!has(PanicsInFinalView) || viewer != Viewer::Seat(1), "planted");
        self.view(viewer, now)
    }

    fn player_fields(view: &View, seat: usize) -> impl Serialize {
        match (PLANTED.get(), view.played.len()) {
            (Some(ClashInPlayer), 2..) => json!({ "wins": 0 }),
            (Some(LeakInPlayer), 2..) => json!({ "best": view.hands[seat].iter().max() }),
            _ => json!({ "cards": view.hands[seat].len() }),
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        if self.hands.iter().any(|hand| !hand.is_empty())
            || matches!(PLANTED.get(), Some(NoOutcome | TicksWithoutOutcome))
        {
            return None;
        }
        let sum = |seat| {
            self.played.iter().filter(|play| play.0 == seat).map(|play| i32::from(play.1)).sum()
        };
        let totals = match PLANTED.get() {
            Some(ClashInTotals) => json!({ "reason": 1 }),
            Some(TotalsAreANumber) => json!(1),
            _ => json!({ "cards": self.played.len() }),
        };
        Some(Outcome::by_score("played_out", (0..self.hands.len()).map(sum)).with_totals(totals))
    }

    fn load(_: u32, bytes: &[u8]) -> Result<Self, FormatError> {
        let game: Self = saving::read(bytes)?;
        if has(LoadsNothing) && game.played.len() >= 2 { saving::read(&[]) } else { Ok(game) }
    }
}

impl Checkable for Cards {
    fn sample_input(view: &View, _: usize, rng: &mut dyn Rng) -> u8 {
        let held = view.hand.choose(rng).filter(|_| rng.random_ratio(3, 4));
        held.copied().unwrap_or_else(|| rng.random_range(0..10))
    }

    fn redraw(&mut self, viewer: Viewer, rng: &mut dyn Rng) {
        if has(EmptyRedraw) || (has(LeakToWatcherAndLazyRedraw) && viewer == Viewer::Watcher) {
            return;
        }
        for (seat, hand) in self.hands.iter_mut().enumerate() {
            if viewer != Viewer::Seat(seat) {
                hand.fill_with(|| rng.random_range(0..10));
            }
        }
    }
}
