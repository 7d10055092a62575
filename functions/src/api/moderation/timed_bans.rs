//! Bans that end by themselves. Whoever reads such an account sees that its time is over, but nothing
//! runs at that time to put its rows back on the leaderboards. So a look at a leaderboard does.

use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use super::actions::NO_SUCH_PLAYER;
use crate::App;
use crate::account::{Account, directory, id};
use crate::error::{Error, Result};
use crate::results::moderation::match_rows_to_ban;
use crate::store::{Expected, Key, Order, Range, Record, packed_as_it_stands};

const PARTITION: &str = "ban";
const LIFTED_AT_ONCE: usize = 5;

/// It only says when to look. The account may have been banned anew since, or unbanned.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct BanEnd {
    player: [u8; 16],
    at: Millis,
}

packed_as_it_stands!(BanEnd);

impl Record for BanEnd {
    const WRITES_KEPT: usize = 1;
}

/// Call before the ban is stored.
pub(super) async fn note(app: &App, player: PlayerId, at: Millis) -> Result<()> {
    let sort = format!("{at:015}#{}", id::to_text(player));
    let key = Key { partition: PARTITION.to_owned(), sort };
    app.store().update_likely_new(&key, |_| Ok(BanEnd { player: player.0, at })).await.map(drop)
}

/// Finishes the bans whose time is over. A leaderboard can be shown even if that fails.
pub(crate) async fn lift_those_due(app: &App) {
    if let Err(error) = try_lifting(app).await {
        app.log_failure("a ban that is over still hides its player's entries", &error);
    }
}

async fn try_lifting(app: &App) -> Result<()> {
    let most = Some(LIFTED_AT_ONCE);
    let range = Range { partition: PARTITION, prefix: "", order: Order::Oldest, after: None, most };
    for item in app.store().page(&range).await?.items {
        let end = item.open::<BanEnd>()?.value;
        if end.at > app.now() {
            break;
        }
        let player = PlayerId(end.player);
        let store_as_read = |account: Option<&Account>| account.cloned().ok_or(NO_SUCH_PLAYER);
        match directory::update(app, player, store_as_read).await {
            Ok(_) => match_rows_to_ban(app, player).await?,
            Err(Error::NotFound(_)) => {}
            Err(error) => return Err(error),
        }
        app.store().delete::<BanEnd>(&item.key(), &Expected::Any).await?;
    }
    Ok(())
}
