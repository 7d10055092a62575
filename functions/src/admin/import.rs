//! What must be done around adding items from another table, or from an earlier time.

use std::collections::HashMap;

use aws_sdk_dynamodb::types::AttributeValue;
use minefield_core::{Millis, PlayerId};

use super::AdminError;
use super::admission::{Admission, Decision, player_of};
use crate::App;
use crate::account::{self, id};
use crate::api::tictactoe::operator as tictactoe;
use crate::error::Result;
use crate::results::repair::{self, TornRounds};
use crate::results::{MATCH_PREFIX, Match};
use crate::store::Item;

type Attributes = HashMap<String, AttributeValue>;

/// Longer than an export takes, and shorter than any match is kept. So if one person lacks the match
/// of a round this near the export's end, it has not merely expired.
const TORN_WITHIN: Millis = 12 * 3_600_000;

/// The kinds of item that an import takes at different times.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// A user's item that is none of the next two.
    Owned,
    /// A player's match.
    Match,
    /// A player's account.
    Account,
    /// An item outside the users' partitions.
    Other,
}

/// What is to become of some items.
#[derive(Default)]
pub struct Sorted {
    /// Those that the caller should add, unless their key is taken by then.
    pub to_add: Vec<Attributes>,
    /// How many the import makes by itself.
    pub made: usize,
    /// How many have a key that is taken.
    pub there_already: usize,
    /// How many must not come back.
    pub left_out: usize,
}

/// One import.
#[derive(Default)]
pub struct Import {
    admission: Admission,
    rounds: TornRounds,
    latest_round: Millis,
    /// Of tic-tac-toe.
    counters: Vec<Item>,
    last_game: Option<Item>,
    had_counter: bool,
}

impl Import {
    /// Call for each item of the export, before anything else.
    pub fn survey(&mut self, item: Attributes) -> Part {
        let item = Item(item);
        let key = item.key();
        if id::in_partition(&key.partition).is_none() {
            let is_later = |last: &Item| last.sort_key() < item.sort_key();
            if tictactoe::is_counter(&key) {
                self.counters.push(item);
            } else if tictactoe::is_game(&key) && self.last_game.as_ref().is_none_or(is_later) {
                self.last_game = Some(item);
            }
            Part::Other
        } else if key.sort == id::ACCOUNT_SORT_KEY {
            self.admission.expect(&item);
            Part::Account
        } else if key.sort.starts_with(MATCH_PREFIX) {
            let ended_at = item.open::<Match>().map_or(0, |stored| stored.value.round.at);
            self.latest_round = self.latest_round.max(ended_at);
            Part::Match
        } else {
            Part::Owned
        }
    }

    /// Call before anything is added. Or the games of tic-tac-toe would be missing from the list, and
    /// new games would be given their ids.
    pub async fn begin(&mut self, app: &App) -> Result<(), AdminError> {
        self.had_counter = tictactoe::has_counter(app).await?;
        let highest = Vec::from_iter(self.counters.drain(..).chain(self.last_game.take()));
        Ok(tictactoe::reserve_ids(app, &highest).await?)
    }

    /// Judges items by what the table now holds. Give them in the export's order.
    pub async fn sort(&mut self, app: &App, items: Vec<Attributes>) -> Result<Sorted, AdminError> {
        let items = Vec::from_iter(items.into_iter().map(Item));
        let decisions = self.admission.judge(app, &items).await?;
        let mut sorted = Sorted::default();
        for (item, decision) in items.into_iter().zip(decisions) {
            match decision {
                _ if !self.had_counter && tictactoe::is_counter(&item.key()) => sorted.made += 1,
                Decision::Add => sorted.to_add.push(item.0),
                Decision::Remake => sorted.made += 1,
                Decision::ThereAlready => sorted.there_already += 1,
                Decision::LeaveOut => sorted.left_out += 1,
            }
        }
        Ok(sorted)
    }

    /// Call after adding items. It takes back those that a deletion which began meanwhile may have missed.
    pub async fn note_added(
        &mut self,
        app: &App,
        added: Vec<Attributes>,
    ) -> Result<(), AdminError> {
        let added = Vec::from_iter(added.into_iter().map(Item));
        tictactoe::reserve_ids(app, &added).await?;
        let orphans = self.admission.orphans(app, &added).await?;
        Ok(app.store().delete_many(&orphans).await?)
    }

    /// Call for all the export's matches, once they and the accounts are in the table.
    pub async fn check_rounds(
        &mut self,
        app: &App,
        matches: Vec<Attributes>,
    ) -> Result<(), AdminError> {
        let since = self.latest_round.min(app.now()).saturating_sub(TORN_WITHIN);
        let recent = |item: Item| {
            let played = item.open::<Match>().ok()?.value;
            player_of(&item.key()).zip((played.round.at >= since).then_some(played))
        };
        let matches = Vec::from_iter(matches.into_iter().map(Item).filter_map(recent));
        Ok(self.rounds.check(app, matches).await?)
    }

    /// Enters the rounds that were checked for those who lack them. Returns how many such there were.
    pub async fn mend_rounds(&mut self, app: &App) -> Result<usize, AdminError> {
        Ok(std::mem::take(&mut self.rounds).mend(app).await?)
    }

    /// The last work, a piece for each player: it makes their rows and their codes' items, and mends
    /// their results. Each piece returns how many games and replays needed that.
    pub fn mend_players(
        &self,
        app: &App,
    ) -> impl Iterator<Item = impl Future<Output = Result<usize, AdminError>>> {
        self.admission.players().map(|player| mend_player(app, player))
    }
}

async fn mend_player(app: &App, player: PlayerId) -> Result<usize, AdminError> {
    account::repair::remake_codes(app, player).await?;
    account::repair::remake_external_id(app, player).await?;
    Ok(repair::mend(app, player).await?)
}
