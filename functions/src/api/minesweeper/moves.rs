//! Playing moves.

use minefield_core::Millis;
use minefield_core::minesweeper::{Action, Batch, Game};

use super::body::{GameBody, tagged};
use super::id::{Address, NOT_FOUND};
use super::input::{self, ActionName};
use super::solving;
use crate::App;
use crate::edge::http::{Request, Response};
use crate::error::{Code, Error, Result};
use crate::results::challenge::follow_closing_time;
use crate::results::games;
use crate::store::{Expected, Key, Remembered, Stored};

/// For one request. It takes another if a flag is set meanwhile.
const MAX_SEARCHES: usize = 3;

pub(crate) async fn reveal_cell(app: &App, request: &Request) -> Result<Response> {
    play_one(app, request, ActionName::Reveal).await
}

pub(crate) async fn mark_cell(app: &App, request: &Request) -> Result<Response> {
    play_one(app, request, ActionName::Mark).await
}

pub(crate) async fn chord_cell(app: &App, request: &Request) -> Result<Response> {
    play_one(app, request, ActionName::Chord).await
}

pub(crate) async fn play_moves(app: &App, request: &Request) -> Result<Response> {
    let address = Address::authorize(app, request).await?;
    play(app, request, address, &input::batch(request.body()?)?).await
}

async fn play_one(app: &App, request: &Request, action: ActionName) -> Result<Response> {
    let address = Address::authorize(app, request).await?;
    play(app, request, address, &input::single(&request.body()?, action)).await
}

async fn play(app: &App, request: &Request, address: Address, batch: &Batch) -> Result<Response> {
    let key = address.key();
    let mut stored = match apply_batch(app, request, &address, batch).await {
        Ok(stored) => settled(app, &key, stored).await,
        Err(error) => {
            // This may be the last move again, sent because its function died before settling.
            let is_late = matches!(error.code(), Code::GameOver | Code::VersionMismatch);
            if is_late
                && address.user.player().is_some()
                && let Ok(Some(stored)) = app.store().get(&key).await
            {
                settled(app, &key, stored).await;
            }
            return Err(error);
        }
    };

    let now = time_to_show(app, &mut stored.value).await;
    let Address { user, id } = address;
    let mut body = GameBody::new(id.to_string(), &user, stored.version, &stored.value, now);
    body.ack = batch.numbering.map(|numbering| stored.value.ack(numbering.client));
    tagged(Response::json(&body)?, stored.version)
}

/// The time by which to show a game after a move. That move stands, so if the closing time of a shared
/// board cannot be read, the answer keeps the board sealed.
async fn time_to_show(app: &App, game: &mut Game) -> Millis {
    let is_shared = game.challenge().is_some_and(|challenge| challenge.same_board);
    if is_shared && game.state().is_over() && follow_closing_time(app, game).await.is_err() {
        return Millis::MIN;
    }
    app.now()
}

/// What a batch made of a game, apart from the write path.
struct Searched {
    before: Game,
    after: Game,
}

/// Stores the game as a batch leaves it. The write path's step must be quick, so where the batch starts
/// a long search, that step only says so. It is made again with the search's result.
async fn apply_batch(
    app: &App,
    request: &Request,
    address: &Address,
    batch: &Batch,
) -> Result<Stored<Game>> {
    // Waiting for other writers must not make a move later than it was.
    let arrived_at = app.now();
    let mut rng = app.rng();
    let reveals = batch.moves.iter().any(|sent| sent.played.action == Action::Reveal);
    let overtaken = || Error::Busy("the game kept changing while a board was sought".to_owned());
    let mut searched: Option<Searched> = None;
    let mut searches = 0;
    loop {
        let mut needs_search = None;
        let apply = |game: &mut Game| {
            if let Some(searched) = searched.as_ref().filter(|searched| searched.before == *game) {
                *game = searched.after.clone();
            } else if reveals && game.may_search_long() {
                needs_search = Some(game.clone());
                return Err(overtaken());
            } else {
                game.play_batch(batch, arrived_at, &mut rng)?;
            }
            Ok(())
        };
        let result = change(app, request, address, Some(batch), apply).await;
        // A remembered game can ask for a search that the stored one turns out not to need.
        let is_waiting = matches!(result, Err(Error::Busy(_))) && searches < MAX_SEARCHES;
        let Some(game) = needs_search.filter(|_| is_waiting) else { return result };
        searched = Some(play_apart(app, game, batch.clone(), arrived_at).await?);
        searches += 1;
    }
}

async fn play_apart(app: &App, before: Game, batch: Batch, now: Millis) -> Result<Searched> {
    let mut rng = app.rng();
    let play = move || {
        let mut after = before.clone();
        after.play_batch(&batch, now, &mut rng)?;
        Ok(Searched { before, after })
    };
    solving::search(app, play).await?
}

/// The game with its result settled. If that fails, its moves stand all the same, and it is tried later.
pub(super) async fn settled(app: &App, key: &Key, stored: Stored<Game>) -> Stored<Game> {
    if stored.value.unsettled().is_none() {
        return stored;
    }
    games::settle(app, key, stored.clone()).await.unwrap_or_else(|error| {
        app.log_failure("a result is left unsettled", &error);
        stored
    })
}

/// Applies a change to a game, under the request's `If-Match`.
pub(super) async fn change(
    app: &App,
    request: &Request,
    address: &Address,
    batch: Option<&Batch>,
    mut apply: impl FnMut(&mut Game) -> Result<()>,
) -> Result<Stored<Game>> {
    let expected = request.if_match()?;
    let decide = |stored: Option<&Stored<Game>>| {
        let stored = stored.ok_or(NOT_FOUND)?;
        expected.check(stored.version)?;
        let mut game = stored.value.clone();
        apply(&mut game)?;
        if game.counts() && !stored.value.state().is_over() && game != stored.value {
            game.check_clock(app.now());
        }
        Ok(game)
    };
    let key = address.key();
    let mut store = app.store();
    match store.remembered(&key).filter(|game| is_current(game, &expected, batch)) {
        Some(game) => store.update_remembered(&key, game.stored, decide).await,
        None => store.update(&key, decide).await,
    }
}

/// Whether the request shows that nobody has written to the game since this process did.
fn is_current(game: &Remembered<Game>, expected: &Expected, batch: Option<&Batch>) -> bool {
    match expected {
        Expected::OneOf(versions) => versions.iter().max() == Some(&game.stored.version),
        // A numbering tells of its own client only, and not of a hint or another tab.
        Expected::Any => {
            !game.contested && batch.is_some_and(|batch| batch.follows_on(&game.stored.value))
        }
    }
}
