//! Beginning and settling the games of Minesweeper that count.

use minefield_core::minesweeper::{Finish, Game, Placement, Settlement, Unlisted};
use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::challenge::follow_closing_time;
use super::history::{ResultRecord, State};
use super::listing::{Listing, board_name, living, time_board};
use super::replay::{self, ReplayId};
use super::{Attempts, Career, ChallengeId, held};
use crate::App;
use crate::account::{Account, id};
use crate::error::{Error, Result};
use crate::events::{self, Event, Standing};
use crate::store::{Found, Key, Record, Stored, Transaction, packed_as_it_stands};

/// Tells that a game has ended with a result that is not listed. The replay tells of any other.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Ended {
    at: Millis,
}

packed_as_it_stands!(Ended);

impl Record for Ended {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, retention_ends: Option<Millis>) -> Option<Millis> {
        retention_ends
    }
}

impl Ended {
    /// It sorts before its game, so that an export never has it without the game's end.
    fn key(game: &Key) -> Key {
        Key { partition: game.partition.clone(), sort: format!("ended#{}", game.sort) }
    }
}

/// A game that counts.
pub(crate) enum Begun {
    /// The game that this key has already, or the player's attempt at the same board of a challenge.
    Earlier(Key, Stored<Game>),
    /// The game as the transaction will store it.
    OnCommit(Stored<Game>),
}

/// Adds the writes that store a game that counts, and count it. `closed` is what [`catch_up`] gave.
pub(crate) async fn begin(
    app: &App,
    transaction: &mut Transaction<'_>,
    player: PlayerId,
    key: &Key,
    game: &Game,
    closed: &[String],
) -> Result<Begun> {
    let attempt_key = ChallengeId::of(game).map(|challenge| Attempts::key(&challenge, player));
    let mut keys = vec![id::account_key(player), Career::key(player), key.clone()];
    keys.extend(attempt_key.clone());
    let found = app.store().get_many(&keys).await?;
    if let Some(existing) = found.open(key)? {
        return Ok(Begun::Earlier(key.clone(), existing));
    }
    let account = living(&found, player)?.ok_or(Error::TOKEN_UNKNOWN)?;
    let stored_career = found.open(&Career::key(player))?;

    if let Some((attempt_key, challenge)) = attempt_key.as_ref().zip(game.challenge()) {
        let stored = found.open(attempt_key)?;
        let attempts = Attempts::or_new(stored.as_ref());
        if let Some(latest) =
            attempts.latest_key(player).filter(|_| attempts.begun >= challenge.board)
        {
            match app.store().get(&latest).await? {
                Some(existing) => return Ok(Begun::Earlier(latest, existing)),
                None if challenge.is_late => {}
                None => {
                    return Err(Error::Busy(
                        "an attempt was made and deleted meanwhile".to_owned(),
                    ));
                }
            }
        }
        transaction.put(attempt_key, stored.as_ref(), Attempts::up_to(challenge.board, key))?;
    }
    let mut career = Career::or_new(stored_career.as_ref());
    career.open_games.retain(|sort| !closed.contains(sort));
    career.open_game(key.sort.clone());
    if let Some(board) = time_board(game) {
        let tally = career.tally(board);
        tally.played = tally.played.saturating_add(1);
    }
    transaction.require(&id::account_key(player), &account)?;
    transaction.put(&Career::key(player), stored_career.as_ref(), career)?;
    transaction.put(key, None, game.clone()).map(Begun::OnCommit)
}

/// Settles whatever a dead function has left among a player's latest games. Returns the sort keys of
/// those that will have no more to settle.
pub(crate) async fn catch_up(app: &App, player: PlayerId) -> Result<Vec<String>> {
    let open = Career::read(app, player).await?.open_games;
    let keys = Vec::from_iter(open.into_iter().map(|sort| id::key_in(player, sort)));
    let found = app.store().get_many(&keys).await?;
    let mut closed = Vec::new();
    for key in keys {
        // One that cannot be opened must not keep the player from playing.
        let Ok(stored) = found.open::<Game>(&key) else { continue };
        let game = match stored {
            Some(stored) => Some(settle(app, &key, stored).await?.value),
            None => None,
        };
        if game.is_none_or(|game| !game.counts() || game.state().is_over()) {
            closed.push(key.sort);
        }
    }
    Ok(closed)
}

/// Enters a game's result, if that has yet to be done. Returns the game as it then is.
pub(crate) async fn settle(app: &App, key: &Key, mut game: Stored<Game>) -> Result<Stored<Game>> {
    let player = id::in_partition(&key.partition).and_then(id::parse);
    let mut transaction = app.store().transaction();
    while let Some(player) = player.filter(|_| game.value.unsettled().is_some()) {
        let Some(settled) = enter(app, &mut transaction, player, key, &game).await? else { break };
        if transaction.commit().await? {
            if settled.value.settlement() == Some(Settlement::Held) {
                app.log_event("result_held", "a result waits for you; see minefield admin held");
            }
            return Ok(settled);
        }
        // A game that has been deleted meanwhile has nothing left to count.
        let Some(current) = app.store().get(key).await? else { break };
        game = current;
    }
    Ok(game)
}

/// Adds the writes. Returns the game as they will leave it, or `None` if its player is gone.
async fn enter(
    app: &App,
    transaction: &mut Transaction<'_>,
    player: PlayerId,
    key: &Key,
    stored: &Stored<Game>,
) -> Result<Option<Stored<Game>>> {
    let mut game = stored.value.clone();
    follow_closing_time(app, &mut game).await?;
    let Some(finish) = game.finish() else { return Ok(None) };
    let listing = Listing::of(player, key, &game);
    let replay_id = ReplayId::of(key);
    let mut keys =
        vec![id::account_key(player), Career::key(player), replay_id.key(), Ended::key(key)];
    keys.extend(listing.iter().flat_map(Listing::keys));
    keys.extend(listing.as_ref().map(Listing::record_key));
    let found = app.store().get_many(&keys).await?;
    let Some(account) = living(&found, player)? else { return Ok(None) };
    let stored_career = found.open(&Career::key(player))?;
    let mut career = Career::or_new(stored_career.as_ref());
    career.open_games.retain(|sort| *sort != key.sort);

    // The game may have ended once already, before a backup brought it back from an earlier time.
    let first_end = first_end(&found, key)?;
    let settlement = match (first_end, &listing) {
        (None, Some(listing)) => {
            list(app, transaction, &found, &account.value, key, &game, listing).await?
        }
        (None, None) => {
            transaction.overwrite(&Ended::key(key), Ended { at: finish.at })?;
            Settlement::Entered(Placement::default())
        }
        (Some(at), _) if at != finish.at => Settlement::Struck,
        (Some(_), Some(listing)) => settlement_on_record(&found, listing)?,
        (Some(_), None) => Settlement::Entered(Placement::default()),
    };
    game.settle(settlement);
    if first_end.is_none() {
        count_win(&mut career, &game, finish);
        announce(app, transaction, player, &game, listing.map(|_| replay_id))?;
    }
    transaction.require(&id::account_key(player), &account)?;
    transaction.put(&Career::key(player), stored_career.as_ref(), career)?;
    transaction.put(key, Some(stored), game).map(Some)
}

/// When the game under this key ended, if that has been settled before.
fn first_end(found: &Found, key: &Key) -> Result<Option<Millis>> {
    let listed = replay::kept_copy(found, ReplayId::of(key))?.and_then(|copy| copy.finish());
    let unlisted = found.open::<Ended>(&Ended::key(key))?;
    Ok(listed.map(|finish| finish.at).or(unlisted.map(|ended| ended.value.at)))
}

fn settlement_on_record(found: &Found, listing: &Listing) -> Result<Settlement> {
    let record = found.open::<ResultRecord>(&listing.record_key())?;
    Ok(match record.map(|record| record.value.state) {
        Some(State::Held) => Settlement::Held,
        Some(State::Struck { .. }) => Settlement::Struck,
        Some(State::Listed) | None => Settlement::Entered(Placement::default()),
    })
}

/// Adds the events of a game that has just been settled.
fn announce(
    app: &App,
    transaction: &mut Transaction,
    PlayerId(player): PlayerId,
    game: &Game,
    replay: Option<ReplayId>,
) -> Result<()> {
    let (Some(Finish { won, time_ms, .. }), Some(board), Some(standing)) =
        (game.finish(), board_name(game), standing(game))
    else {
        return Ok(());
    };
    let replay = replay.map(ReplayId::to_text);
    let finished = Event::GameFinished {
        player,
        board: board.clone(),
        won,
        time_ms,
        standing,
        challenge: game.challenge().map(|challenge| challenge.id.clone()),
        replay: replay.clone(),
    };
    events::add(app, transaction, finished)?;
    if let Some(replay) = replay.filter(|_| game.settlement() == Some(Settlement::Held)) {
        events::add(app, transaction, Event::ResultHeld { player, board, time_ms, replay })?;
    }
    Ok(())
}

/// How a game has placed. `None` until its result has been settled.
pub(crate) fn standing(game: &Game) -> Option<Standing> {
    let Placement { rank, personal_best } = match game.settlement()? {
        Settlement::Entered(placement) => placement,
        Settlement::Held | Settlement::Struck => Placement::default(),
    };
    let unlisted = game.finish()?.unlisted;
    let reason = unlisted.map(|reason| <&str>::from(reason).to_owned());
    Some(Standing { listed: unlisted.is_none(), reason, rank, personal_best })
}

/// Adds the writes that hold or list a result, and keep its record and its replay.
pub(super) async fn list(
    app: &App,
    transaction: &mut Transaction<'_>,
    found: &Found,
    account: &Account,
    key: &Key,
    game: &Game,
    listing: &Listing,
) -> Result<Settlement> {
    replay::write(transaction, key, game)?;
    if listing.finish.unlisted == Some(Unlisted::Held) {
        transaction.overwrite(&listing.record_key(), listing.record(State::Held))?;
        held::hold(transaction, listing, account)?;
        return Ok(Settlement::Held);
    }
    transaction.overwrite(&listing.record_key(), listing.record(State::Listed))?;
    listing.enter(app, transaction, found, account).await.map(Settlement::Entered)
}

/// Counts the game in the career, if it is a ranked win.
pub(super) fn count_win(career: &mut Career, game: &Game, finish: Finish) {
    let Some(board) = time_board(game).filter(|_| finish.won) else { return };
    let tally = career.tally(board);
    tally.won = tally.won.saturating_add(1);
    if finish.unlisted.is_none() {
        tally.add_time(finish.time_ms);
    }
}
