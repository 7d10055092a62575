//! `POST /reports`

use minefield_core::PlayerId;
use serde::Deserialize;
use serde_json::json;

use super::actions::NO_SUCH_PLAYER;
use super::report::{About, OwnReport, REPORT_LIFETIME, Report, ReportId};
use crate::App;
use crate::account::secret::fingerprint;
use crate::account::{Account, directory, id};
use crate::edge::http::{Request, Response};
use crate::edge::words::Word;
use crate::edge::{auth, fields};
use crate::error::{Error, Reason, Result};
use crate::events::{self, Event};
use crate::results::replay::{self, ReplayId};
use crate::store::{Key, Walk};

const OWN_PREFIX: &str = "report#";
/// Within a report's lifetime, so that one player cannot bury the queue.
const MAX_REPORTS: usize = 20;
const NO_SUCH_REPLAY: Error = Error::NotFound("replay");

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewReport {
    player: String,
    about: About,
    replay: Option<String>,
}

pub(crate) async fn create_report(app: &App, request: &Request) -> Result<Response> {
    let reporter = auth::player(app, request).await?;
    let NewReport { player, about, replay } = request.body()?;
    let player = fields::player("player", &player)?;
    if player == reporter {
        return Err(Error::must_be("player", "someone other than you"));
    }
    let account = directory::read(app, player).await?.filter(|account| !account.deleting);
    let account = account.ok_or(NO_SUCH_PLAYER)?;
    let replay = match replay {
        Some(text) => Some(replay_of(app, player, &text).await?),
        None => None,
    };
    // A name is the same on every replay, and a new name can be reported anew.
    let (replay, name) = match about {
        About::Name => (None, account.name.as_str()),
        About::Cheating => (replay, ""),
    };
    let id = ReportId::new(player, about, replay);
    let subject: [u8; 12] = fingerprint(&format!("{}\n{name}", id.as_str()));
    let own_key = id::key_in(reporter, format!("{OWN_PREFIX}{}", hex::encode(subject)));
    let report = Report { player: player.0, about, replay, reporters: 1, at: app.now() };
    store(app, reporter, &own_key, &id, report).await?;
    Ok(Response::json(&json!({}))?.with_status(201))
}

/// Or one player could be shown to a moderator with another's game.
async fn replay_of(app: &App, player: PlayerId, text: &str) -> Result<ReplayId> {
    let replay = ReplayId::parse(text).ok_or(NO_SUCH_REPLAY)?;
    let (_, key) = replay::read(app, replay).await?.ok_or(NO_SUCH_REPLAY)?;
    let is_theirs = key.partition == id::account_key(player).partition;
    is_theirs.then_some(replay).ok_or_else(|| Error::must_be("replay", "one of that player's"))
}

async fn store(
    app: &App,
    reporter: PlayerId,
    own_key: &Key,
    id: &ReportId,
    report: Report,
) -> Result<()> {
    let account_key = id::account_key(reporter);
    let mut transaction = app.store().transaction();
    loop {
        let made = reports_made(app, &own_key.partition).await?;
        if made.contains(own_key) {
            return Ok(());
        }
        if made.len() >= MAX_REPORTS {
            let message = format!("a player may make {MAX_REPORTS} reports in 30 days");
            return Err(Error::new(Reason::TooManyReports, message).with("max", MAX_REPORTS));
        }
        let found = app.store().get_many(&[own_key.clone(), id.key(), account_key.clone()]).await?;
        let account = found.open::<Account>(&account_key)?.filter(|read| !read.value.deleting);
        transaction.require(&account_key, &account.ok_or(Error::TOKEN_UNKNOWN)?)?;
        let lapsed = found.open::<OwnReport>(own_key)?;
        if lapsed.as_ref().is_some_and(|own| app.now() < own.value.expires_at) {
            return Ok(());
        }
        let own = OwnReport { expires_at: report.at + REPORT_LIFETIME };
        transaction.put(own_key, lapsed.as_ref(), own)?;
        let earlier = found.open::<Report>(&id.key())?;
        let reporters = earlier.as_ref().map_or(1, |read| read.value.reporters.saturating_add(1));
        transaction.put(&id.key(), earlier.as_ref(), Report { reporters, ..report.clone() })?;
        let event = Event::ReportCreated {
            report: id.as_str().to_owned(),
            player: report.player,
            about: report.about.word().to_owned(),
            replay: report.replay.map(ReplayId::to_text),
        };
        events::add(app, &mut transaction, event)?;
        if transaction.commit().await? {
            return Ok(());
        }
    }
}

/// The keys of a player's notes that have not expired.
async fn reports_made(app: &App, partition: &str) -> Result<Vec<Key>> {
    let mut notes = Walk::new(app, partition, OWN_PREFIX);
    let mut keys = Vec::new();
    while let Some(item) = notes.next_item().await? {
        let note = app.open_listed::<OwnReport>(&item)?;
        keys.extend(note.filter(|note| app.now() < note.value.expires_at).map(|_| item.key()));
    }
    Ok(keys)
}
