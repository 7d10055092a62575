//! Giving back the points that a struck player took from others.

use minefield_core::{Millis, PlayerId};

use crate::App;
use crate::account::{Account, id};
use crate::error::Result;
use crate::results::DAY;
use crate::results::rounds::{rating_keys, write_rating};
use crate::results::{Career, MATCH_PREFIX, Match};
use crate::store::{Key, Walk};

/// A rating has made up for an older loss by itself.
const RECENT: Millis = 30 * DAY;

/// Refunds each recent round in which someone lost points, and did not beat this player. Returns how many
/// refunds there were. None is made twice.
pub(super) async fn refund_victims(app: &App, game: &str, cheat: PlayerId) -> Result<usize> {
    let since = app.now().saturating_sub(RECENT);
    let partition = &id::account_key(cheat).partition;
    let mut matches =
        Walk::new(app, partition, MATCH_PREFIX).after(format!("{MATCH_PREFIX}{since:013}"));
    let mut refunds = 0;
    while let Some(item) = matches.next_item().await? {
        let Some(stored) = app.open_listed::<Match>(&item)? else { continue };
        let played = stored.value;
        for victim in victims(&played, cheat).filter(|_| played.game == game) {
            refunds += usize::from(refund(app, game, victim, &played.key(victim)).await?);
        }
    }
    Ok(refunds)
}

fn victims(played: &Match, cheat: PlayerId) -> impl Iterator<Item = PlayerId> {
    let own = played.rated_people().find(|&(player, _)| player == cheat);
    let others = played.rated_people().filter(move |&(player, _)| player != cheat);
    let beaten =
        others.filter(move |(_, line)| own.is_some_and(|(_, own)| own.place <= line.place));
    beaten.map(|(player, _)| player)
}

/// Tells whether there were points to give back.
async fn refund(app: &App, game: &str, victim: PlayerId, match_key: &Key) -> Result<bool> {
    let account_key = id::account_key(victim);
    let keys = [[account_key.clone(), match_key.clone()], rating_keys(game, victim)].concat();
    let mut transaction = app.store().transaction();
    loop {
        let found = app.store().get_many(&keys).await?;
        let account = found.open::<Account>(&account_key)?.filter(|found| !found.value.deleting);
        let Some((account, played)) = account.zip(found.open::<Match>(match_key)?) else {
            return Ok(false);
        };
        let lost = played.value.rating.map_or(0, |change| change.before - change.after);
        let mut career = Career::or_new(found.open(&Career::key(victim))?.as_ref());
        // A victim who has been struck too has no rating left.
        let rating = career.ratings.get_mut(game);
        let Some(rating) = rating.filter(|_| lost > 0 && played.value.refunded.is_none()) else {
            return Ok(false);
        };
        *rating = rating.raised_by(lost);
        transaction.require(&account_key, &account)?;
        let refunded = Match { refunded: Some(lost), ..played.value.clone() };
        transaction.put(match_key, Some(&played), refunded)?;
        write_rating(&mut transaction, &found, game, victim, &account.value, career)?;
        if transaction.commit().await? {
            return Ok(true);
        }
    }
}
