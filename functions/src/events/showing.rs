//! Events as the feed and the webhook show them. That is for keys only, since it has external ids.

use minefield_core::PlayerId;
use minefield_core::room::Played;
use serde_json::{Value, json};

use super::{Event, Logged};
use crate::App;
use crate::account::{Names, id};
use crate::edge::http::rfc3339;
use crate::error::Result;

/// Those of these events that are published, with their players as they are now.
pub(crate) async fn show(app: &App, events: &[Logged]) -> Result<Vec<Value>> {
    let mut names = Names::default();
    names.look_up(app, events.iter().flat_map(|logged| logged.event.players()).collect()).await?;
    let show = |logged: &Logged| {
        let (kind, data) = describe(&logged.event, &names)?;
        let at = rfc3339(logged.cursor.time());
        Some(json!({"id": logged.id(), "type": kind, "at": at, "data": data}))
    };
    Ok(events.iter().filter_map(show).collect())
}

/// A player, as an operator sees them.
pub(crate) fn who(names: &Names, player: &[u8; 16]) -> Value {
    json!({
        "id": id::to_text(PlayerId(*player)),
        "name": names.of(player),
        "external_id": names.external_id(player),
    })
}

/// Its type and its data.
fn describe(event: &Event, names: &Names) -> Option<(&'static str, Value)> {
    let who = |player: &[u8; 16]| who(names, player);
    Some(match event {
        Event::GameFinished { player, board, won, time_ms, standing, challenge, replay } => (
            "game.finished",
            json!({
                "player": who(player), "board": board, "won": won, "time_ms": time_ms,
                "standing": standing, "challenge": challenge, "replay": replay,
            }),
        ),
        Event::ResultHeld { player, board, time_ms, replay } => (
            "result.held",
            json!({"player": who(player), "board": board, "time_ms": time_ms, "replay": replay}),
        ),
        Event::RoundStarted { room, game, round, players } => {
            let players = Vec::from_iter(players.iter().map(who));
            (
                "round.started",
                json!({"room": room, "game": game, "round": round, "players": players}),
            )
        }
        Event::RoundFinished { room, game, round } => {
            let standing = |Played { seat, player, bot, place, score, .. }: &Played| {
                let player = player.as_ref().map(who);
                json!({"seat": seat, "player": player, "bot": bot, "place": place, "score": score})
            };
            let data = json!({
                "room": room, "game": game, "round": round.round, "reason": round.reason,
                "rated": round.rated, "standings": Vec::from_iter(round.standings.iter().map(standing)),
            });
            ("round.finished", data)
        }
        Event::MatchFinished { room, game, winner } => (
            "match.finished",
            json!({"room": room, "game": game, "winner": winner.as_ref().map(who)}),
        ),
        Event::ReportCreated { report, player, about, replay } => (
            "report.created",
            json!({"report": report, "player": who(player), "about": about, "replay": replay}),
        ),
        Event::OperatorActed { key, action, subject, reason } => (
            "operator.acted",
            json!({"key": key, "action": action, "subject": subject, "reason": reason}),
        ),
        Event::PageError => return None,
    })
}
