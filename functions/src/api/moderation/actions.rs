//! What an operator does to a player, through a route or with `minefield admin`. Each change and its line
//! in the audit log are one transaction.

use minefield_core::{Millis, Name, PlayerId};

use super::report::{About, ReportId};
use super::timed_bans;
use crate::App;
use crate::account::issuing::{self, Issued};
use crate::account::{Account, CodeKind, directory, id};
use crate::edge::auth::Operator;
use crate::error::{Error, Result};
use crate::events::Event;
use crate::results::moderation::match_rows_to_ban;

pub(crate) const NO_SUCH_PLAYER: Error = Error::NotFound("player");

/// Who acts on whom, and why.
pub(crate) struct Case<'a> {
    app: &'a App,
    operator: Operator,
    pub player: PlayerId,
    pub reason: Option<String>,
}

fn living(account: Option<&Account>) -> Result<Account> {
    account.filter(|account| !account.deleting).cloned().ok_or(NO_SUCH_PLAYER)
}

impl<'a> Case<'a> {
    pub fn new(app: &'a App, operator: Operator, player: &str) -> Result<Self> {
        let player = id::parse_typed(player).ok_or(NO_SUCH_PLAYER)?;
        Ok(Self { app, operator, player, reason: None })
    }

    fn event(&self, action: &str) -> Option<Event> {
        Some(self.operator.act(action, Some(&id::to_text(self.player)), self.reason.as_deref()))
    }

    async fn change(&self, action: &str, change: impl Fn(&mut Account)) -> Result<Account> {
        let decide = |account: Option<&Account>| {
            let mut account = living(account)?;
            change(&mut account);
            Ok(account)
        };
        directory::update_with_event(self.app, self.player, self.event(action), decide).await
    }

    /// It also closes any report of the name. The caller erases the old name from rooms and games.
    pub async fn rename(&self, name: &str, lock: bool) -> Result<Account> {
        let name = Name::new(name)?;
        let rename = |account: &mut Account| {
            account.rename(name.clone());
            account.name_locked = lock;
            account.name_moderated = true;
        };
        let account = self.change("player.rename", rename).await?;
        ReportId::new(self.player, About::Name, None).delete(self.app).await?;
        Ok(account)
    }

    pub async fn ban(&self, until: Option<Millis>) -> Result<Account> {
        if let Some(until) = until {
            if until <= self.app.now() {
                return Err(Error::must_be("until", "in the future"));
            }
            timed_bans::note(self.app, self.player, until).await?;
        }
        let ban = |account: &mut Account| {
            account.banned = true;
            account.ban_ends_at = until;
            account.ban_reason.clone_from(&self.reason);
        };
        let account = self.change("player.ban", ban).await?;
        match_rows_to_ban(self.app, self.player).await.map(|()| account)
    }

    pub async fn unban(&self) -> Result<Account> {
        let account = self.change("player.unban", Account::lift_ban).await?;
        match_rows_to_ban(self.app, self.player).await.map(|()| account)
    }

    /// For a player who has lost every device.
    pub async fn link_code(&self) -> Result<Issued> {
        let admit = |account: Option<&Account>| {
            let account = living(account)?;
            account.require_unbanned().map(|()| account)
        };
        let event = self.event("player.code");
        issuing::issue(self.app, self.player, CodeKind::Link, None, event, admit).await
    }

    /// Marks the account for deletion, unless it is marked already.
    pub async fn begin_deletion(&self) -> Result<Account> {
        let mark = |account: Option<&Account>| {
            let mut account = account.ok_or(NO_SUCH_PLAYER)?.clone();
            account.begin_deletion();
            Ok(account)
        };
        directory::update_with_event(self.app, self.player, self.event("player.delete"), mark).await
    }
}
