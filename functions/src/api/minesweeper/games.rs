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
use crate::results::challenge::{ClosingTimes, follow_closing_time};
use crate::results::games;
use crate::store::Stored;

pub(crate) async fn create_game(app: &App, request: &Request) -> Result<Response> {
    let user = UserId::authorize(app, request).await?;
    let (key, mut stored) = creating::create(app, request, &user).await?;
    // Only a game that was there already can have missed a change, or be over.
    if stored.version > 1 {
        follow_closing_time(app, &mut stored.value).await?;
    }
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
    loop {
        let page = listing.read_page(&user.partition(), GameId::KEY_PREFIX).await?;
        let mut closing_times = ClosingTimes::default();
        if user.player().is_some() {
            let games = page.items.iter().filter_map(|item| item.open::<Game>().ok());
            games.for_each(|stored| closing_times.ask_for(&stored.value));
            listing.count_lookups(closing_times.look_up(app).await?);
        }
        let show = |key: &str, mut stored: Stored<Game>| {
            let id = key.trim_start_matches(GameId::KEY_PREFIX).to_owned();
            closing_times.give_to(&mut stored.value);
            (states.as_ref().is_none_or(|states| states.contains(&stored.value.state())))
                .then(|| GameBody::new(id, &user, stored.version, &stored.value, now))
        };
        if listing.add_page(page, show)?.is_some() {
            return listing.finish();
        }
    }
}

pub(crate) async fn get_game(app: &App, request: &Request) -> Result<Response> {
    let address = Address::authorize(app, request).await?;
    let stored = app.store().get(&address.key()).await?.ok_or(NOT_FOUND)?;
    let mut stored = settled(app, &address.key(), stored).await;
    follow_closing_time(app, &mut stored.value).await?;
    // What an attempt shows changes with its challenge, with no new version.
    if request.has_version(stored.version)? && stored.value.challenge().is_none() {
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
            Ok(Some(mut stored)) => {
                follow_closing_time(app, &mut stored.value).await?;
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
