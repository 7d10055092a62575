//! A match, as everyone may see it.

use serde::Serialize;

use super::Contender;
use crate::room::Room;
use crate::room::results::as_text;
use crate::{Millis, PlayerId};

/// A match in a view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct MatchView {
    /// When it was made. Lists show that, and views do not.
    #[serde(skip)]
    pub created_at: Millis,
    /// The wins that end it.
    pub first_to: u32,
    /// Whether it has ended.
    pub over: bool,
    /// Who won it.
    #[serde(serialize_with = "as_text")]
    pub winner: Option<PlayerId>,
    /// When those who are not there lose.
    pub show_by: Option<Millis>,
    /// Its players, whether they have a seat or not.
    pub players: Vec<ContenderView>,
}

/// One of a match's players in a view.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct ContenderView {
    /// Who they are. It is never `None`.
    #[serde(serialize_with = "as_text")]
    pub id: Option<PlayerId>,
    /// Their name.
    pub name: String,
    /// The rounds that they have won.
    pub wins: u32,
    /// Whether they have ever sat down.
    pub came: bool,
}

impl Room {
    /// Its match, if it is one.
    pub fn match_view(&self) -> Option<MatchView> {
        let the_match = self.the_match.as_ref()?;
        let contender = |Contender { player, wins, came }: &Contender| ContenderView {
            id: Some(player.id),
            name: player.name.as_str().to_owned(),
            wins: *wins,
            came: *came,
        };
        Some(MatchView {
            created_at: the_match.created_at,
            first_to: the_match.first_to,
            over: the_match.end.is_some(),
            winner: the_match.end.and_then(|end| end.winner),
            show_by: the_match.show_by,
            players: the_match.contenders.iter().map(contender).collect(),
        })
    }
}
