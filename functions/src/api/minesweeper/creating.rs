//! Creating a game: an ordinary one, a ranked one, or an attempt at a challenge.

use minefield_core::minesweeper::{Challenge, Game};
use minefield_core::{Millis, PlayerId};

use super::id::GameId;
use super::new_game::{NewGame, require_within_cap};
use super::solving::search;
use crate::App;
use crate::account::directory;
use crate::api::idempotency::{Creation, Earlier};
use crate::edge::auth::UserId;
use crate::edge::http::{Request, rfc3339};
use crate::error::{Error, Reason, Result};
use crate::results::challenge::notes::Note;
use crate::results::challenge::{Attempts, ChallengeId, ChallengeRecord, Entrants};
use crate::results::games;
use crate::site;
use crate::store::{Expected, Key, Stored};

/// The game that the request asks for, which may be one that is there already.
pub(super) async fn create(
    app: &App,
    request: &Request,
    user: &UserId,
) -> Result<(Key, Stored<Game>)> {
    let body = NewGame::read(&request.json()?)?;
    let creation = Creation::new(app, request, "minesweeper", Some(user))?;
    let contestant = || {
        user.player().ok_or_else(|| {
            Error::new(
                Reason::NeedsPlayer,
                "ranked and challenge need a player's id, not an open user id",
            )
        })
    };
    if let Some(text) = body.challenge()? {
        let id = ChallengeId::parse(text, app.now()).ok_or(Error::NotFound("challenge"))?;
        return attempt(app, &creation, contestant()?, &id).await;
    }
    let game = body.game()?;
    require_within_cap(app, game.settings().size())?;
    let key_of = |id: &str| Ok(GameId::parse(id)?.key(user));
    if let Err(refusal) = site::require_unpaused(app).await {
        // A copy of a request from before the pause still gets its game.
        let Earlier::Made(id, stored) = creation.earlier(key_of).await? else {
            return Err(refusal);
        };
        return Ok((key_of(&id)?, stored));
    }
    if game.counts() {
        return begin(app, &creation, contestant()?, &game, None).await;
    }
    let (id, stored) = creation.store(&fresh_id(app).to_string(), key_of, game).await?;
    let key = key_of(&id)?;
    if let Some(player) = user.player() {
        take_back_if_deleted(app, player, &key).await?;
    }
    Ok((key, stored))
}

fn fresh_id(app: &App) -> GameId {
    GameId::new(app.clock.now(), &mut app.rng())
}

/// The attempt that is under way, or else one at the next board, or else the last.
async fn attempt(
    app: &App,
    creation: &Creation<'_>,
    player: PlayerId,
    id: &ChallengeId,
) -> Result<(Key, Stored<Game>)> {
    let challenge = ChallengeRecord::load(app, id).await?;
    // This only spares the search. It is the transaction that keeps a player to one attempt at a board.
    let attempts = Attempts::read(app, id, player).await?;
    let has_begun_all = attempts.begun >= challenge.board_count();
    if let Some(key) = attempts.latest_key(player)
        && let Some(mut stored) = app.store().get::<Game>(&key).await?
        && (has_begun_all || !stored.value.state().is_over())
    {
        stored.value.set_closing_time(challenge.closes_at);
        return Ok((key, stored));
    }
    require_entry(&challenge, &Entrants::read(app, id).await?, player, app.now())?;
    site::require_unpaused(app).await?;

    // Whoever has deleted their last game may play that board again, but not for a result.
    let number = if has_begun_all { attempts.begun } else { attempts.begun + 1 };
    let terms = Challenge { is_late: has_begun_all, ..challenge.for_attempt(id, number) };
    let board = if challenge.has_same_board() {
        challenge.deal(number, &mut app.rng())?
    } else {
        let (dealer, mut rng) = (challenge.clone(), app.rng());
        search(app, move || dealer.deal(number, &mut rng)).await??
    };
    let game = board.attempt(challenge.preset()?, terms, app.now());
    let note = (number == 1 && !id.is_daily()).then(|| Note::key(Some(player), id, &challenge));
    begin(app, creation, player, &game, note).await
}

fn require_entry(
    challenge: &ChallengeRecord,
    entrants: &Entrants,
    player: PlayerId,
    now: Millis,
) -> Result<()> {
    if !entrants.admits(player) {
        return Err(Error::fixed(Reason::NotAnEntrant, "this challenge is only for its entrants"));
    }
    let Some(opens_at) = challenge.opens_at.filter(|&opens_at| now < opens_at).map(rfc3339) else {
        return Ok(());
    };
    Err(Error::new(Reason::NotOpen, format!("the challenge opens at {opens_at}"))
        .with("opens_at", opens_at))
}

/// Stores a game that counts, in one transaction with its count and the request's key. `note` is the key
/// that puts its challenge in the player's list.
async fn begin(
    app: &App,
    creation: &Creation<'_>,
    player: PlayerId,
    game: &Game,
    note: Option<Key>,
) -> Result<(Key, Stored<Game>)> {
    let closed = games::catch_up(app, player).await?;
    let user = UserId::of(player);
    let key_of = |id: &str| Ok(GameId::parse(id)?.key(&user));
    let fresh = fresh_id(app);
    let key = fresh.key(&user);
    let mut transaction = app.store().transaction();
    loop {
        let earlier = creation.earlier(key_of).await;
        let kept = match earlier.map_err(|error| transaction.after_failure(error))? {
            Earlier::Made(id, stored) => return Ok((key_of(&id)?, stored)),
            Earlier::Nothing(kept) => kept,
        };
        let begun = games::begin(app, &mut transaction, player, &key, game, &closed).await;
        let stored = match begun.map_err(|error| transaction.after_failure(error))? {
            games::Begun::Earlier(key, stored) => return Ok((key, stored)),
            games::Begun::OnCommit(stored) => stored,
        };
        if let Some(note) = &note {
            transaction.overwrite(note, Note::MadeOrEntered)?;
        }
        creation.tie(&mut transaction, kept.as_ref(), &fresh.to_string())?;
        if transaction.commit().await? {
            return Ok((key, stored));
        }
    }
}

/// A deletion marks the account and then lists its games; this stores a game and then looks at the
/// account. So one of the two sees the other, and no game outlives its player.
async fn take_back_if_deleted(app: &App, player: PlayerId, game: &Key) -> Result<()> {
    let Ok(account) = directory::read(app, player).await else { return Ok(()) };
    if account.is_some_and(|account| !account.deleting) {
        return Ok(());
    }
    app.store().delete::<Game>(game, &Expected::Any).await?;
    Err(Error::TOKEN_UNKNOWN)
}
