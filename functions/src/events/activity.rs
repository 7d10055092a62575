//! The last day's events, added up. A process keeps the sums, so that a console which asks again reads
//! only what is new.

use std::collections::{BTreeMap, HashMap, HashSet};

use minefield_core::Millis;

use super::{Cursor, Event, Logged, Stream, newest_before, page_after};
use crate::App;
use crate::error::Result;
use crate::store::PAGE_ITEMS;

pub(crate) const HOUR: Millis = 60 * MINUTE;
const MINUTE: Millis = 60_000;
const HOURS: u64 = 24;
/// What counts as now.
const LATELY: Millis = 15 * MINUTE;
/// The reading of one request, in each direction.
const MAX_PAGES: usize = 20;
const MAX_PLAYERS_IN_A_TALLY: usize = 50_000;
const MAX_ROUNDS: usize = 100;

#[derive(Clone, Default)]
pub(crate) struct Tally {
    pub players: HashSet<[u8; 16]>,
    pub games: u64,
    pub rounds: u64,
    pub page_errors: u64,
}

/// A room's latest round.
#[derive(Clone)]
pub(crate) struct BegunRound {
    at: Millis,
    pub room: String,
    pub game: String,
    pub round: u32,
    pub players: Vec<[u8; 16]>,
}

#[derive(Default)]
pub(crate) struct Activity {
    /// The latest event that has been counted.
    newest: Option<Cursor>,
    /// The earliest, while the day has earlier ones still to count.
    unfinished: Option<Cursor>,
    /// Both by their starts.
    hours: BTreeMap<Millis, Tally>,
    minutes: BTreeMap<Millis, Tally>,
    /// By the room's id.
    rounds: HashMap<String, BegunRound>,
}

impl Activity {
    /// Counts what is new, and then a bounded part of the past, the latest first.
    pub async fn catch_up(&mut self, app: &App) -> Result<()> {
        if !self.count_newer(app).await? {
            let start = Some(Cursor::settled(app));
            *self = Self { newest: start.clone(), unfinished: start, ..Self::default() };
        }
        self.count_older(app).await?;
        self.forget_the_past(app.now());
        Ok(())
    }

    /// Tells whether it has reached the present.
    async fn count_newer(&mut self, app: &App) -> Result<bool> {
        for _ in 0..MAX_PAGES {
            let Some(newest) = &self.newest else { break };
            let page = page_after(app, Some(newest), PAGE_ITEMS.into()).await?;
            page.events.into_iter().for_each(|logged| self.count(logged));
            self.newest = Some(page.next);
            if page.is_last {
                return Ok(true);
            }
        }
        Ok(false)
    }

    async fn count_older(&mut self, app: &App) -> Result<()> {
        for _ in 0..MAX_PAGES {
            let Some(oldest) = &self.unfinished else { break };
            let page = newest_before(app, Stream::Feed, oldest, PAGE_ITEMS.into()).await?;
            page.events.into_iter().for_each(|logged| self.count(logged));
            let is_finished = page.is_last || page.next.time() < first_hour(app.now());
            self.unfinished = (!is_finished).then_some(page.next);
        }
        Ok(())
    }

    fn count(&mut self, Logged { cursor, event }: Logged) {
        let at = cursor.time();
        self.hours.entry(at - at % HOUR).or_default().count(&event);
        self.minutes.entry(at - at % MINUTE).or_default().count(&event);
        if let Event::RoundStarted { room, game, round, players } = event
            && self.rounds.get(&room).is_none_or(|known| known.round < round)
        {
            self.rounds.insert(room.clone(), BegunRound { at, room, game, round, players });
        }
    }

    fn forget_the_past(&mut self, now: Millis) {
        self.hours.retain(|&start, _| start >= first_hour(now));
        self.minutes.retain(|&start, _| start + LATELY > now);
        if let Some(earliest) = self.latest_rounds().get(MAX_ROUNDS - 1) {
            self.rounds.retain(|_, round| round.at >= earliest.at);
        }
    }

    pub fn is_complete(&self) -> bool {
        self.unfinished.is_none()
    }

    /// The last 15 minutes.
    pub fn lately(&self) -> Tally {
        let mut sum = Tally::default();
        for minute in self.minutes.values() {
            sum.players.extend(&minute.players);
            sum.games += minute.games;
            sum.rounds += minute.rounds;
            sum.page_errors += minute.page_errors;
        }
        sum
    }

    /// Each hour's start and tally, ending with the present one.
    pub fn hours(&self, now: Millis) -> impl Iterator<Item = (Millis, Tally)> {
        let starts = (0..HOURS).map(move |nth| first_hour(now) + nth * HOUR);
        starts.map(|start| (start, self.hours.get(&start).cloned().unwrap_or_default()))
    }

    /// The latest first.
    pub fn latest_rounds(&self) -> Vec<BegunRound> {
        let mut rounds = Vec::from_iter(self.rounds.values().cloned());
        rounds.sort_by_key(|round| std::cmp::Reverse(round.at));
        rounds
    }

    pub fn forget_round(&mut self, round: &BegunRound) {
        self.rounds.remove(&round.room);
    }
}

fn first_hour(now: Millis) -> Millis {
    (now / HOUR).saturating_sub(HOURS - 1) * HOUR
}

impl Tally {
    fn count(&mut self, event: &Event) {
        match event {
            Event::GameFinished { .. } => self.games += 1,
            Event::RoundStarted { .. } => self.rounds += 1,
            Event::PageError => self.page_errors += 1,
            _ => return,
        }
        if self.players.len() < MAX_PLAYERS_IN_A_TALLY {
            self.players.extend(event.players());
        }
    }
}
