//! Games of Minesweeper that began or ended after their player's career was exported.
//!
//! A listed game without an entry is no proof of that, since earlier releases struck results and left
//! their games as they were.

use minefield_core::minesweeper::{Game, Placement, Settlement, Unlisted};

use super::holdings::{Holdings, OwnGame};
use crate::App;
use crate::account::id;
use crate::error::Result;
use crate::results::listing::{Listing, time_board};
use crate::results::replay::{self, ReplayId};
use crate::results::{Attempts, Career, ChallengeId, games};
use crate::store::{Key, Transaction};

pub(super) struct Missed {
    key: Key,
    /// Otherwise only its end was.
    start_was_missed: bool,
}

/// The oldest first.
pub(super) async fn missed_games(app: &App, holdings: &Holdings) -> Result<Vec<Missed>> {
    let items = &holdings.items;
    let career = Career::or_new(items.career.as_ref());
    let mut counted: u64 = career.classic.values().map(|tally| u64::from(tally.played)).sum();
    let mut missed = Vec::new();
    for game in &items.games {
        let start_was_missed = match &game.challenge {
            Some((challenge, board)) => {
                let attempts = items.attempts.get(&Attempts::key(challenge, holdings.player));
                attempts.is_none_or(|attempts| attempts.begun < *board)
            }
            None => game.is_ranked && counted == 0,
        };
        counted = counted.saturating_sub(game.is_ranked.into());
        let is_open = career.open_games.contains(&game.key.sort);
        if start_was_missed || (is_open && was_settled(app, holdings, game).await?) {
            missed.push(Missed { key: game.key.clone(), start_was_missed });
        }
    }
    Ok(missed)
}

/// Its replay can tell too, which may have been exported later than the game.
async fn was_settled(app: &App, holdings: &Holdings, game: &OwnGame) -> Result<bool> {
    let id = ReplayId::of(&game.key);
    if game.has_added_to_results || !holdings.items.replays.contains(&id) {
        return Ok(game.has_added_to_results);
    }
    Ok(replay::kept_copy(&app.store().get_many(&[id.key()]).await?, id)?.is_some())
}

/// Counts these games until the player's own play gets in between. Returns how many it has counted.
pub(super) async fn recount(app: &App, holdings: &Holdings, missed: &[Missed]) -> Result<usize> {
    let career_key = Career::key(holdings.player);
    let mut stored_career = holdings.items.career.clone();
    for (done, game) in missed.iter().enumerate() {
        let mut transaction = app.store().transaction();
        let mut career = Career::or_new(stored_career.as_ref());
        count(app, &mut transaction, holdings, &mut career, game).await?;
        transaction.require(&id::account_key(holdings.player), &holdings.account)?;
        stored_career = Some(transaction.put(&career_key, stored_career.as_ref(), career)?);
        if !transaction.commit().await? {
            return Ok(done);
        }
    }
    games::catch_up(app, holdings.player).await?;
    Ok(missed.len())
}

async fn count(
    app: &App,
    transaction: &mut Transaction<'_>,
    holdings: &Holdings,
    career: &mut Career,
    Missed { key, start_was_missed }: &Missed,
) -> Result<()> {
    let replay_id = ReplayId::of(key);
    let found = app.store().get_many(&[key.clone(), replay_id.key()]).await?;
    let Some(stored) = found.open::<Game>(key)? else { return Ok(()) };
    let later = replay::kept_copy(&found, replay_id)?;
    let later = later.filter(|_| stored.value.settlement().is_none());
    // Any other is left to be settled as usual, which also records its event.
    let was_settled = later.is_some() || stored.value.settlement().is_some();
    let mut game = later.unwrap_or_else(|| stored.value.clone());

    if *start_was_missed {
        if let Some((id, challenge)) = ChallengeId::of(&game).zip(game.challenge()) {
            let attempts_key = Attempts::key(&id, holdings.player);
            let attempts = app.store().get(&attempts_key).await?;
            transaction.put(
                &attempts_key,
                attempts.as_ref(),
                Attempts::up_to(challenge.board, key),
            )?;
        }
        if let Some(board) = time_board(&game) {
            let tally = career.tally(board);
            tally.played = tally.played.saturating_add(1);
        }
    }
    career.open_games.retain(|sort| *sort != key.sort);
    match game.finish().filter(|_| was_settled) {
        Some(finish) => {
            games::count_win(career, &game, finish);
            let settlement = list(app, transaction, holdings, key, &game).await?;
            game.settle(game.settlement().unwrap_or(settlement));
        }
        None => career.open_game(key.sort.clone()),
    }
    if game == stored.value {
        transaction.require(key, &stored)
    } else {
        transaction.put(key, Some(&stored), game).map(drop)
    }
}

async fn list(
    app: &App,
    transaction: &mut Transaction<'_>,
    holdings: &Holdings,
    key: &Key,
    game: &Game,
) -> Result<Settlement> {
    let Some(listing) = Listing::of(holdings.player, key, game) else {
        return Ok(Settlement::Entered(Placement::default()));
    };
    let mut scores = holdings.items.entries.iter().map(|(_, own)| &own.value.entry.score);
    let has_entry = scores.any(|score| score.replay() == Some(listing.result.replay));
    if has_entry && listing.finish.unlisted == Some(Unlisted::Held) {
        return Ok(Settlement::Held);
    }
    let found = app.store().get_many(&listing.keys()).await?;
    games::list(app, transaction, &found, &holdings.account.value, key, game, &listing).await
}
