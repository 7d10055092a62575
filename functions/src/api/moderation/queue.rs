//! What waits for a moderator: reports, and results that are held.

use std::cmp::Reverse;

use futures_util::future::try_join_all;
use minefield_core::Millis;
use serde_json::{Value, json};

use super::report::{About, REPORT_LIFETIME, REPORTS_PARTITION, Report};
use crate::App;
use crate::account::Names;
use crate::api::minesweeper::Evidence;
use crate::edge::auth::{self, Duty};
use crate::edge::http::{Request, Response, rfc3339};
use crate::error::Result;
use crate::events::who;
use crate::results::held;
use crate::results::replay::ReplayId;
use crate::store::{Order, Range};

/// Of each kind, with those of banned players. The rest come up as these are dealt with.
const MAX_READ: usize = 1_000;
/// Each replay takes a read and some milliseconds.
const MAX_JUDGED: usize = 200;
const MAX_SHOWN: usize = 100;
const REPLAYS_AT_ONCE: usize = 10;

struct Waiting {
    id: String,
    player: [u8; 16],
    /// `None` for a held result.
    about: Option<About>,
    reporters: u32,
    at: Millis,
    replay: Option<ReplayId>,
}

pub(crate) async fn get_queue(app: &App, request: &Request) -> Result<Response> {
    auth::operator(app, request, Duty::Moderate).await?;
    let (mut waiting, names) = read(app).await?;
    let total = waiting.len();
    // Held results come first, since anyone can add reports.
    waiting.sort_by_key(|entry| (entry.about.is_some(), Reverse(entry.reporters), entry.at));
    waiting.truncate(MAX_JUDGED);
    let mut evidence = Vec::new();
    for some in waiting.chunks(REPLAYS_AT_ONCE) {
        let look_ups = some.iter().map(|entry| Evidence::of(app, entry.replay));
        evidence.extend(try_join_all(look_ups).await?);
    }
    let mut entries = Vec::from_iter(waiting.iter().zip(evidence));
    entries.sort_by(|(one, ones), (other, others)| {
        let suspicion = |evidence: &Evidence| evidence.suspicion.unwrap_or(-1.0);
        let by_suspicion = suspicion(others).total_cmp(&suspicion(ones));
        by_suspicion.then(other.reporters.cmp(&one.reporters)).then(one.at.cmp(&other.at))
    });
    let shown = entries.iter().take(MAX_SHOWN);
    let shown = Vec::from_iter(shown.map(|(entry, evidence)| entry.to_json(evidence, &names)));
    Response::json(&json!({"entries": shown, "total": total}))
}

/// How many entries the queue has.
pub(crate) async fn waiting(app: &App) -> Result<usize> {
    Ok(read(app).await?.0.len())
}

/// Without the entries of players who are banned or gone.
async fn read(app: &App) -> Result<(Vec<Waiting>, Names)> {
    let mut waiting = reports(app).await?;
    let held = held::first(app, MAX_READ).await?.into_iter().map(|held| Waiting {
        id: held.replay.to_text(),
        player: held.player,
        about: None,
        reporters: 0,
        at: held.at,
        replay: Some(held.replay),
    });
    waiting.extend(held);
    let mut names = Names::default();
    names.look_up(app, waiting.iter().map(|entry| entry.player).collect()).await?;
    waiting.retain(|entry| names.public(&entry.player).is_some());
    Ok((waiting, names))
}

async fn reports(app: &App) -> Result<Vec<Waiting>> {
    let (partition, most) = (REPORTS_PARTITION, Some(MAX_READ));
    let range = Range { partition, prefix: "", order: Order::Oldest, after: None, most };
    let mut reports = Vec::new();
    for item in app.store().page(&range).await?.items {
        let Some(stored) = app.open_listed::<Report>(&item)? else { continue };
        let Report { player, about, replay, reporters, at } = stored.value;
        if app.now() < at + REPORT_LIFETIME {
            let id = item.sort_key().to_owned();
            reports.push(Waiting { id, player, about: Some(about), reporters, at, replay });
        }
    }
    Ok(reports)
}

impl Waiting {
    fn to_json(&self, evidence: &Evidence, names: &Names) -> Value {
        json!({
            "id": self.id,
            "kind": if self.about.is_some() { "report" } else { "held" },
            "player": who(names, &self.player),
            "about": self.about,
            "reports": self.reporters,
            "at": rfc3339(self.at),
            "replay": self.replay.map(ReplayId::to_text),
            "board": evidence.board,
            "time_ms": evidence.time_ms,
            "bbbv": evidence.bbbv,
            "suspicion": evidence.suspicion,
        })
    }
}
