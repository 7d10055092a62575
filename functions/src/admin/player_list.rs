//! The list of players.

use std::ops::ControlFlow;

use minefield_core::{Millis, Name, PlayerId};
use unicode_normalization::UnicodeNormalization;

use super::AdminError;
use crate::App;
use crate::account::{Account, id};
use crate::error::Error;
use crate::store::Item;

const MARKS: [&str; 3] = ["banned", "locked", "deleting"];

/// A line of the list of players.
pub struct Listed {
    /// The player's id.
    pub id: String,
    /// Their name, unless their item cannot be read.
    pub name: Option<String>,
    /// Whichever hold of `banned`, `locked` and `deleting`.
    pub marks: Vec<&'static str>,
}

/// All players must be held to be sorted, so each is kept small, and their names share one text.
#[derive(Default)]
struct Roll {
    lines: Vec<Line>,
    /// With a line break after each. A name that is not ASCII comes after its folded form.
    names: String,
}

struct Line {
    player: PlayerId,
    names_start: u32,
    has_folded_form: bool,
    marks: [bool; MARKS.len()],
}

/// Every player whose name holds `text`, by name. It reads the whole table.
pub async fn list_players(
    app: &App,
    text: &str,
) -> Result<impl Iterator<Item = Listed> + use<>, AdminError> {
    let wanted = folded(text);
    let mut roll = Roll::default();
    if app
        .scan(Some(id::ACCOUNT_SORT_KEY), |item| roll.add(&item, &wanted, app.now()))
        .await?
        .is_some()
    {
        return Err(
            Error::Internal("there are too many players to list; give --name".to_owned()).into()
        );
    }
    let Roll { mut lines, names } = roll;
    lines.sort_unstable_by(|one, other| {
        let by_name = one.sort_key(&names).cmp(other.sort_key(&names));
        by_name.then(one.player.0.cmp(&other.player.0))
    });
    Ok(lines.into_iter().map(move |line| line.listed(&names)))
}

impl Roll {
    /// It breaks off if the roll is full.
    fn add(&mut self, item: &Item, wanted: &str, now: Millis) -> ControlFlow<()> {
        let Ok(names_start) = u32::try_from(self.names.len()) else {
            return ControlFlow::Break(());
        };
        let player = id::in_partition(&item.key().partition).and_then(id::parse);
        let account = item.open::<Account>().ok().map(|stored| stored.value.seen_at(now));
        let name = account.as_ref().map_or("", |account| account.name.as_str());
        let folded = folded(name);
        if let Some(player) = player.filter(|_| folded.contains(wanted)) {
            let marks =
                account.as_ref().map(|found| [found.banned, found.name_locked, found.deleting]);
            let marks = marks.unwrap_or_default();
            let has_folded_form = !name.is_ascii();
            self.lines.push(Line { player, names_start, has_folded_form, marks });
            if has_folded_form {
                self.names.extend([&folded, "\n"]);
            }
            self.names.extend([name, "\n"]);
        }
        ControlFlow::Continue(())
    }
}

impl Line {
    fn sort_key(&self, names: &str) -> impl Iterator<Item = u8> {
        let bytes = names[self.names_start as usize..].bytes();
        bytes.take_while(|&byte| byte != b'\n').map(|byte| byte.to_ascii_lowercase())
    }

    fn listed(&self, names: &str) -> Listed {
        let name = names[self.names_start as usize..].split('\n').nth(self.has_folded_form.into());
        let marks = MARKS.into_iter().zip(self.marks);
        Listed {
            id: id::to_text(self.player),
            name: name.filter(|name| !name.is_empty()).map(str::to_owned),
            marks: marks.filter_map(|(mark, holds)| holds.then_some(mark)).collect(),
        }
    }
}

/// Without the differences behind which a name could hide: letter case, width and zero-width characters.
fn folded(text: &str) -> String {
    let shown = text.trim().nfkc().filter(|&c| !Name::is_zero_width(c));
    // Capitals first, which makes `ß` and `ss` the same, and both kinds of sigma.
    shown.flat_map(char::to_uppercase).flat_map(char::to_lowercase).collect()
}
