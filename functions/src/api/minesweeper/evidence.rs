//! What a moderator learns from a replay.

use minefield_core::minesweeper::Game;
use quick_cache::sync::Cache;
use serde_json::json;

use super::hints::review;
use super::replays::{NO_SUCH_REPLAY, SharedReplay};
use super::solving::solve;
use crate::App;
use crate::edge::auth::{self, Duty};
use crate::edge::http::{Request, Response};
use crate::error::Result;
use crate::results::board_name;
use crate::results::replay::{self, ReplayId};

const MAX_REMEMBERED: usize = 2_000;

/// A replay in a few figures. Without a replay that may be shown, there are none.
#[derive(Clone, Default)]
pub(crate) struct Evidence {
    pub board: Option<String>,
    pub time_ms: Option<u64>,
    pub bbbv: Option<u64>,
    pub suspicion: Option<f64>,
}

/// A finished game never changes, and a console asks for its queue again and again.
struct Memory(Cache<ReplayId, Evidence>);

impl Default for Memory {
    fn default() -> Self {
        Self(Cache::new(MAX_REMEMBERED))
    }
}

impl Evidence {
    pub async fn of(app: &App, replay: Option<ReplayId>) -> Result<Self> {
        let Some(replay) = replay else { return Ok(Self::default()) };
        if let Some(evidence) = app.memory::<Memory>().0.get(&replay) {
            return Ok(evidence);
        }
        let Some((game, _)) = replay::read(app, replay).await? else { return Ok(Self::default()) };
        let evidence = solve(app, move || Self::from(&game)).await?;
        app.memory::<Memory>().0.insert(replay, evidence.clone());
        Ok(evidence)
    }
}

/// None of it depends on a mine that the player did not see, so it may be shown while a board is shared.
impl From<&Game> for Evidence {
    fn from(game: &Game) -> Self {
        let finish = game.finish();
        Self {
            board: board_name(game),
            time_ms: finish.map(|finish| finish.time_ms),
            bbbv: finish.map(|finish| finish.bbbv_solved),
            suspicion: game.suspicion(),
        }
    }
}

pub(crate) async fn inspect_replay(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Moderate).await?;
    let id = ReplayId::parse(request.path_parameter("replay")).ok_or(NO_SUCH_REPLAY)?;
    let shared = SharedReplay::read(app, id).await?;
    let mut body = json!(shared.body(app)?);
    body["suspicion"] = json!(Evidence::of(app, Some(id)).await?.suspicion);
    body["review"] = json!(review(app, shared.game).await?);
    Response::json(&body)
}
