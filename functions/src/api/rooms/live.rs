//! Which rooms have a round going on.

use std::collections::HashSet;

use super::id::RoomId;
use super::record::{RoomItem, guarded};
use crate::App;
use crate::error::Result;

/// Those of these distinct rooms whose round is not over, nor overdue. Nothing is written.
pub(crate) async fn live_among(
    app: &App,
    ids: impl Iterator<Item = &str>,
) -> Result<HashSet<String>> {
    let ids = Vec::from_iter(ids.filter_map(|id| RoomId::parse(id).ok()));
    let found = app.store().get_many(&Vec::from_iter(ids.iter().map(RoomId::key))).await?;
    let is_live = |id: &RoomId| {
        let Some(stored) = found.open::<RoomItem>(&id.key())? else { return Ok(false) };
        let mut room = stored.value.open(app)?;
        guarded(|| {
            room.end_if_overdue(app.now(), &mut app.rng());
            Ok(room.is_live())
        })
    };
    let live = ids.iter().filter(|id| is_live(id).unwrap_or(false));
    Ok(live.map(|id| id.as_str().to_owned()).collect())
}
