//! The fields of `POST /rooms` that make a match.

use minefield_core::game::MAX_SEATS;
use minefield_core::room::MatchTerms;
use minefield_core::{Millis, Player};

use crate::App;
use crate::account::directory;
use crate::api::rooms::input::{Mode, NewRoom};
use crate::edge::fields;
use crate::edge::json::{at_most, within};
use crate::error::{Error, Result};

const MAX_FIRST_TO: u32 = 10;
const MAX_DAYS_AHEAD: Millis = 60;

/// `None` if the request is for an ordinary room.
pub(in crate::api::rooms) async fn terms(app: &App, room: &NewRoom) -> Result<Option<MatchTerms>> {
    let field = match room {
        NewRoom { players: Some(_), .. } => "players",
        NewRoom { show_by: Some(_), .. } => {
            return Err(Error::must_be("show_by", "given with players, who must come by then"));
        }
        NewRoom { first_to: Some(_), .. } => "first_to",
        _ => return Ok(None),
    };
    if let Mode::Solo = room.mode {
        return Err(Error::must_be("mode", "private in a match"));
    }
    if room.bots.as_ref().is_some_and(|bots| !bots.is_empty()) {
        return Err(Error::conflicting(field, "bots"));
    }
    let first_to = room.first_to.map(|count| within("first_to", 1..=MAX_FIRST_TO, count));
    Ok(Some(MatchTerms {
        first_to: first_to.transpose()?.unwrap_or(1),
        show_by: room.show_by.as_deref().map(|text| show_by(text, app.now())).transpose()?,
        players: match &room.players {
            Some(ids) => players(app, ids.clone()).await?,
            None => Vec::new(),
        },
    }))
}

fn show_by(text: &str, now: Millis) -> Result<Millis> {
    let time = fields::time("show_by", text)?;
    if time <= now || time > now + MAX_DAYS_AHEAD * 24 * 3_600_000 {
        return Err(Error::must_be("show_by", &format!("within the next {MAX_DAYS_AHEAD} days")));
    }
    Ok(time)
}

async fn players(app: &App, texts: Vec<String>) -> Result<Vec<Player>> {
    if texts.is_empty() {
        return Err(Error::must_be("players", "an array of at least two players' ids"));
    }
    let field = |nth| format!("players[{nth}]");
    let mut ids = Vec::new();
    for (nth, text) in at_most("players", MAX_SEATS, texts)?.iter().enumerate() {
        let id = fields::player(&field(nth), text)?;
        if ids.contains(&id) {
            return Err(Error::must_be(&field(nth), "a player who is not named already"));
        }
        ids.push(id);
    }
    let accounts = directory::read_many(app, &ids).await?;
    let player = |(nth, id)| {
        let account = accounts.iter().find(|(owner, _)| *owner == id);
        let account = account.and_then(|(_, account)| account.as_ref());
        match account.filter(|account| !account.deleting) {
            Some(account) => Ok(Player { id, name: account.name.clone() }),
            None => Err(Error::must_be(&field(nth), "the id of a player who exists")),
        }
    };
    ids.into_iter().enumerate().map(player).collect()
}
