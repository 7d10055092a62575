//! Settling the rounds of rooms: one transaction writes a match record for each person, their ratings,
//! and the event.

use minefield_core::PlayerId;
use minefield_core::room::PlayedRound;

use super::announced::{self, Announced};
use super::entry::OwnEntry;
use super::matches::{Match, RatingChange};
use super::rating::{Rating, after_round};
use super::{Board, Career, Period, Score, Table};
use crate::App;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::store::{Found, Key, Transaction};

/// Where a round to be settled comes from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Source {
    Room,
    /// Another player's match record, so the round has had its event.
    Repair,
}

/// Enters a round in the records of those of its players who do not have it yet.
pub(crate) async fn settle(
    app: &App,
    game: &str,
    room: &str,
    round: &PlayedRound,
    source: Source,
) -> Result<()> {
    let played = Match {
        game: game.to_owned(),
        room: room.to_owned(),
        round: round.clone(),
        rating: None,
        refunded: None,
    };
    let mut keys = vec![Announced::key(room)];
    for (player, _) in played.people() {
        keys.extend([id::account_key(player), played.key(player)]);
    }
    keys.extend(played.rated_people().flat_map(|(player, _)| rating_keys(game, player)));
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&keys).await?;
        let mut has_writes = enter(&mut transaction, &played, &found)?;
        let is_first = !played.people().any(|(player, _)| found.has(&played.key(player)));
        if is_first && source == Source::Room {
            let stored = found.open(&Announced::key(room))?;
            has_writes |=
                announced::add_round(app, &mut transaction, stored.as_ref(), game, room, round)?;
        }
        if !has_writes || transaction.commit().await? {
            return Ok(());
        }
    }
}

/// One person's rating across a round.
struct Rated {
    player: PlayerId,
    career: Career,
    after: Rating,
}

fn rate(played: &Match, found: &Found) -> Result<Vec<Rated>> {
    let mut careers = Vec::new();
    let mut placed = Vec::new();
    for (player, line) in played.rated_people() {
        let career = Career::or_new(found.open(&Career::key(player))?.as_ref());
        placed.push((career.rating(&played.game), line.place));
        careers.push((player, career));
    }
    let rated = |((player, career), after)| Rated { player, career, after };
    Ok(careers.into_iter().zip(after_round(&placed)).map(rated).collect())
}

/// Adds the writes, and tells whether there are any. A deleted player gets none.
fn enter(transaction: &mut Transaction, played: &Match, found: &Found) -> Result<bool> {
    let (game, started_at) = (&played.game, played.round.started_at);
    let ratings = rate(played, found)?;
    let mut has_writes = false;
    for (player, _) in played.people() {
        let rated = ratings.iter().find(|rated| rated.player == player);
        let is_counted = found.has(&played.key(player))
            || rated.is_some_and(|rated| rated.career.has_counted(game, started_at));
        let account = match found.open::<Account>(&id::account_key(player)) {
            // One corrupt account must not keep the others from their result.
            Err(Error::Internal(_)) => None,
            account => account?,
        };
        let Some(account) = account.filter(|account| !is_counted && !account.value.deleting) else {
            continue;
        };
        has_writes = true;
        transaction.require(&id::account_key(player), &account)?;
        let mut rating = None;
        if let Some(Rated { career, after, .. }) = rated {
            let before = career.rating(game).points();
            rating = Some(RatingChange { before, after: after.points() });
            let mut career = career.clone();
            career.count_round(game, started_at);
            career.ratings.insert(game.to_owned(), *after);
            write_rating(transaction, found, game, player, &account.value, career)?;
        }
        transaction.put(&played.key(player), None, Match { rating, ..played.clone() })?;
    }
    Ok(has_writes)
}

fn table(game: &str) -> Table {
    Board::Ratings(game.to_owned()).table(Period::All, 0)
}

/// What [`write_rating`] must have found.
pub(super) fn rating_keys(game: &str, player: PlayerId) -> [Key; 2] {
    [Career::key(player), table(game).entry_key(player)]
}

/// Stores a career whose rating has changed, and its entry unless the rating is provisional.
pub(super) fn write_rating(
    transaction: &mut Transaction,
    found: &Found,
    game: &str,
    player: PlayerId,
    account: &Account,
    career: Career,
) -> Result<()> {
    let [career_key, entry_key] = rating_keys(game, player);
    let rating = career.rating(game);
    transaction.put(&career_key, found.open(&career_key)?.as_ref(), career)?;
    if rating.is_provisional() {
        return Ok(());
    }
    let score = Score::Rating { rating: rating.points(), games: rating.games };
    let previous = found.open(&entry_key)?;
    let entry = OwnEntry::new(&table(game), player, score);
    entry.write(transaction, &entry_key, previous.as_ref(), !account.banned)
}
