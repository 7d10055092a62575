//! A challenge as one caller sees it.

use minefield_core::minesweeper::{Game, Settings};
use serde_json::{Value, json};

use crate::App;
use crate::account::id;
use crate::api::minesweeper::{GameId, SettingsBody};
use crate::edge::auth::Actor;
use crate::edge::http::rfc3339;
use crate::error::Result;
use crate::results::challenge::{Attempts, ChallengeId, ChallengeRecord, Entrants, Maker};

/// All keys count as one maker.
pub(super) fn as_maker(actor: &Actor) -> Maker {
    actor.player().map_or(Maker::Key, |player| Maker::Player(player.0))
}

pub(super) async fn challenge_json(
    app: &App,
    id: &ChallengeId,
    challenge: &ChallengeRecord,
    entrants: &Entrants,
    caller: Option<&Actor>,
) -> Result<Value> {
    let player = caller.and_then(Actor::player);
    let mut game = None;
    let mut boards_done = 0;
    if let Some(player) = player {
        let attempts = Attempts::read(app, id, player).await?;
        if let Some(key) = attempts.latest_key(player) {
            let latest = app.store().get::<Game>(&key).await?;
            let is_under_way = latest.is_some_and(|latest| !latest.value.state().is_over());
            boards_done = attempts.begun.saturating_sub(is_under_way.into());
            game = Some(GameId::of(&key)?.to_string());
        }
    }
    let is_maker = caller.is_some_and(|caller| challenge.maker == Some(as_maker(caller)));
    let shows_entrants =
        entrants.is_restricted() && (is_maker || matches!(caller, Some(Actor::Key(_))));
    let blank = Game::without_guessing(Settings::preset(challenge.preset()?))?;
    Ok(json!({
        "id": id.as_str(),
        "title": challenge.title,
        "settings": SettingsBody::new(&blank.view()),
        "boards": challenge.board_count(),
        "same_board": challenge.has_same_board(),
        "opens_at": challenge.opens_at.map(rfc3339),
        "closes_at": rfc3339(challenge.closes_at),
        "is_restricted": entrants.is_restricted(),
        "entrants": shows_entrants.then(|| Vec::from_iter(entrants.named().map(id::to_text))),
        "is_maker": is_maker,
        "may_enter": player.map(|player| entrants.admits(player)),
        "game": game,
        "boards_done": boards_done,
        "server_time": app.now(),
    }))
}
