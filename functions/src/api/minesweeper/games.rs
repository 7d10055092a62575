//! The routes that create, read and delete games.

use lambda_http::http::header::LOCATION;
use minefield_core::minesweeper::Game;

use super::body::{GameBody, require_closed, tagged};
use super::id::{Address, GameId, NOT_FOUND};
use super::moves::settled;
use super::{creating, input};
use crate::App;
use crate::edge::auth::UserId;
use crate::edge::http::{Listing, Request, Response, escape};
use crate::edge::log::{self, Subject};
use crate::edge::words::Word;
use crate::error::{Error, Result};
use crate::results::games;
use crate::store::Stored;

pub(crate) async fn create_game(app: &App, request: &Request) -> Result<Response> {
    let user = UserId::authorize(app, request).await?;
    let (key, stored) = creating::create(app, request, &user).await?;
    let id = GameId::of(&key)?;
    log::about(Subject::Game(id.to_string()));
    let location = format!("{}/{id}", games_path(&user));
    respond(app, &user, id, &stored)?.with_status(201).with_header(LOCATION, &location)
}

pub(crate) async fn list_games(app: &App, request: &Request) -> Result<Response> {
    let user = UserId::authorize(app, request).await?;
    let states = request.query("state")?.map(|words| input::states(&words)).transpose()?;
    let filter = states.as_ref().map(|states| {
        let words: Vec<&str> = states.iter().map(|&state| state.word()).collect();
        format!("state={}", escape(&words.join(",")))
    });
    let mut listing = Listing::new(app, request, games_path(&user), filter)?;
    let now = app.now();
    let show = |key: &str, stored: Stored<Game>| {
        let id = key.trim_start_matches(GameId::KEY_PREFIX).to_owned();
        (states.as_ref().is_none_or(|states| states.contains(&stored.value.state())))
            .then(|| GameBody::new(id, &user, stored.version, &stored.value, now))
    };
    let _ = listing.add(&user.partition(), GameId::KEY_PREFIX, show).await?;
    listing.finish()
}

pub(crate) async fn get_game(app: &App, request: &Request) -> Result<Response> {
    let address = Address::authorize(app, request).await?;
    let stored = app.store().get(&address.key()).await?.ok_or(NOT_FOUND)?;
    let stored = settled(app, &address.key(), stored).await;
    // An attempt on a shared board shows more once its challenge closes, with no new version.
    let is_shared = stored.value.challenge().is_some_and(|challenge| challenge.same_board);
    if request.has_version(stored.version)? && !is_shared {
        return tagged(Response::empty(304), stored.version);
    }
    respond(app, &address.user, address.id, &stored)
}

pub(crate) async fn delete_game(app: &App, request: &Request) -> Result<Response> {
    let address = Address::authorize(app, request).await?;
    let key = address.key();
    // Only a player's game can count. One that is corrupt can be deleted too.
    if address.user.player().is_some() {
        match app.store().get::<Game>(&key).await {
            Ok(Some(stored)) => {
                // Or its player could have another attempt.
                require_closed(&stored.value, app.now())?;
                games::settle(app, &key, stored).await?;
            }
            Ok(None) | Err(Error::Internal(_)) => {}
            Err(error) => return Err(error),
        }
    }
    let deleted = app.store().delete::<Game>(&key, &request.if_match()?).await?;
    if deleted { Ok(Response::empty(204)) } else { Err(NOT_FOUND) }
}

fn games_path(user: &UserId) -> String {
    format!("/users/{}/games", escape(user.as_str()))
}

fn respond(app: &App, user: &UserId, id: GameId, stored: &Stored<Game>) -> Result<Response> {
    let body = GameBody::new(id.to_string(), user, stored.version, &stored.value, app.now());
    tagged(Response::json(&body)?, stored.version)
}
