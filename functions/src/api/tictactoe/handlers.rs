use minefield_core::tictactoe::{Game, Invite, Occupant, Side};
use serde_json::json;

use super::body::{GameBody, holders, refuse};
use super::id::{GameId, NOT_FOUND};
use super::input::{Join, Lookup, Move, NewGame, Rematch};
use crate::account::Names;
use crate::account::secret::fingerprint;
use crate::api::idempotency::Creation;
use crate::edge::auth;
use crate::edge::auth::UserId;
use crate::edge::http::{Listing, Request, Response};
use crate::edge::json::Count;
use crate::edge::log::{self, Subject};
use crate::edge::words::Word;
use crate::error::{Error, Reason, Result};
use crate::store::Stored;
use crate::{App, site};

pub(crate) async fn create_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let caller = auth::caller(app, request).await?;
    let NewGame { side, bot, both: holds_both } = request.body()?;
    let side = side.unwrap_or(Side::X);
    if holds_both && bot.is_some() {
        return Err(Error::conflicting("both", "bot"));
    }
    let creation = Creation::new(app, request, "tictactoe", caller.map(UserId::of).as_ref())?;
    let host = match caller {
        Some(_) => Some(auth::identify(app, request).await?.id),
        None => auth::allow_open(app).await.map(|()| None)?,
    };
    site::require_unpaused(app).await?;

    let mut answer = json!({});
    let game = match (host, bot) {
        (host, Some(level)) => Game::against_bot(host, side, level, &mut app.rng()),
        (Some(host), None) if holds_both => Game::on_one_screen(host),
        (None, None) if holds_both => return Err(auth::TOKEN_NEEDED),
        (Some(host), None) => {
            let secret = auth::repeatable_secret(request)?;
            answer["invite"] = json!(secret);
            Game::by_invitation(host, side, invite(&secret))
        }
        (None, None) => Game::open(),
    };
    let fresh = GameId::next(&mut app.store()).await?;
    let (id, _) =
        creation.store(&fresh.to_string(), |id| Ok(GameId::parse(id)?.key()), game).await?;
    log::about(Subject::Game(id.clone()));
    answer["id"] = json!(id);
    Response::json(&answer)
}

pub(crate) async fn get_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let viewer = auth::caller(app, request).await?;
    let id = match request.query("id")? {
        Some(text) => GameId::parse(&text)?,
        None => request.body::<Lookup>()?.id.parse()?,
    };
    log::about(Subject::Game(id.to_string()));
    let stored = app.store().get::<Game>(&id.key()).await?.ok_or(NOT_FOUND)?;
    let mut names = Names::default();
    names.look_up(app, holders(&stored.value)).await?;
    Response::json(&GameBody::new(id, &stored.value, &names, viewer))
}

pub(crate) async fn list_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let viewer = auth::caller(app, request).await?;
    let mut listing = Listing::new(app, request, "/games".to_owned(), None)?;
    let issued = GameId::issued(&mut app.store()).await?;
    let mut names = Names::default();
    let (order, after) = listing.start();
    let after = after.and_then(|key| GameId::parse(key).ok());
    let mut ends = GameId::partition_ends(issued, order, after).peekable();
    while let Some(end) = ends.next().map(GameId::key) {
        let flow = loop {
            let page = listing.read_page(&end.partition, GameId::KEY_PREFIX).await?;
            let games = page.items.iter().filter_map(|item| item.open::<Game>().ok());
            let players = games.flat_map(|stored| holders(&stored.value)).collect();
            listing.count_lookups(names.look_up(app, players).await?);
            let show = |key: &str, stored: Stored<Game>| {
                Some(GameBody::new(GameId::parse(key).ok()?, &stored.value, &names, viewer))
            };
            if let Some(flow) = listing.add_page(page, show)? {
                break flow;
            }
        };
        if flow.is_break()
            || (ends.peek().is_some() && listing.leave_partition(end.sort).is_break())
        {
            break;
        }
    }
    listing.finish()
}

pub(crate) async fn move_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let caller = auth::caller(app, request).await?;
    let Move { player: side, location: Count(location), game_id } = request.body()?;
    let id = game_id.parse()?;
    log::about(Subject::Game(id.to_string()));
    let mut rng = app.rng();
    let mut open_seat_refusal = auth::allow_open(app).await.err();
    let decide = |stored: Option<&Stored<Game>>| {
        let mut game = stored.ok_or(NOT_FOUND)?.value.clone();
        let is_open = game.view(None).seats[side as usize] == Occupant::Anyone;
        if let Some(refusal) = open_seat_refusal.take_if(|_| is_open) {
            return Err(refusal);
        }
        game.play(caller, side, location, &mut rng).map_err(|refusal| refuse(refusal, caller))?;
        Ok(game)
    };
    app.store().update(&id.key(), decide).await?;
    Ok(Response::empty(200))
}

pub(crate) async fn join_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let guest = auth::identify(app, request).await?.id;
    let body: Join = request.body()?;
    let shown = body.invite.map(|secret| invite(secret.trim()));
    let id = body.game_id.parse()?;
    log::about(Subject::Game(id.to_string()));
    let mut side = None;
    let decide = |stored: Option<&Stored<Game>>| {
        let mut game = stored.ok_or(NOT_FOUND)?.value.clone();
        side = Some(game.join(guest, shown).map_err(|refusal| refuse(refusal, Some(guest)))?);
        Ok(game)
    };
    app.store().update(&id.key(), decide).await?;
    Response::json(&json!({"side": side.map(Word::word)}))
}

/// The old game is first given the new one's id. Every copy of the request then creates under that id,
/// unless something is there, so a copy finishes what a function that died had begun.
pub(crate) async fn rematch_tictactoe(app: &App, request: &Request) -> Result<Response> {
    let caller = auth::player(app, request).await?;
    let finished = request.body::<Rematch>()?.game_id.parse()?;
    log::about(Subject::Game(finished.to_string()));
    let key = finished.key();
    let mut store = app.store();
    let stored = store.get::<Game>(&key).await?.ok_or(NOT_FOUND)?;
    if !holders(&stored.value).contains(&caller.0) {
        return Err(Error::new(Reason::NoSeat, "only a player of the game can ask for a rematch"));
    }
    if !stored.value.view(None).board.is_over() {
        return Err(Error::new(Reason::GameNotOver, "the game is not over"));
    }
    let next = stored.value.swapped(&mut app.rng());

    let offered = match stored.value.rematch() {
        Some(id) => id,
        None => {
            site::require_unpaused(app).await?;
            GameId::next(&mut store).await?.0
        }
    };
    let offer = |stored: Option<&Stored<Game>>| {
        let mut game = stored.ok_or(NOT_FOUND)?.value.clone();
        game.offer_rematch(offered);
        Ok(game)
    };
    let old = store.update_read(&key, Some(stored), store.retry_budget(), offer).await?;
    let id = GameId(old.value.rematch().unwrap_or(offered));
    let create =
        |stored: Option<&Stored<Game>>| Ok(stored.map_or(&next, |made| &made.value).clone());
    store.update(&id.key(), create).await?;
    Response::json(&json!({"id": id.to_string()}))
}

/// Only a fingerprint is stored, so not even a copy of the table lets anyone join.
fn invite(secret: &str) -> Invite {
    Invite(fingerprint(secret))
}
