//! A report's items: one in the queue for all who say the same, and a note among each reporter's own.

use minefield_core::{Millis, PlayerId};
use serde::{Deserialize, Serialize};

use crate::App;
use crate::account::secret::fingerprint;
use crate::edge::words::Word;
use crate::error::Result;
use crate::results::replay::ReplayId;
use crate::store::{Expected, Key, Record, packed_as_it_stands};

pub(super) const REPORTS_PARTITION: &str = "report";
/// How long a report waits, and how long its reporter cannot repeat it.
pub(super) const REPORT_LIFETIME: Millis = 30 * 24 * 3_600_000;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, strum::EnumIter, strum::IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub(super) enum About {
    Name,
    Cheating,
}

/// A hash of what is reported, in hex.
pub(super) struct ReportId(String);

impl ReportId {
    pub fn new(player: PlayerId, about: About, replay: Option<ReplayId>) -> Self {
        let replay = replay.map(ReplayId::to_text).unwrap_or_default();
        let subject = format!("{}\n{}\n{replay}", hex::encode(player.0), about.word());
        Self(hex::encode(fingerprint::<12>(&subject)))
    }

    pub fn parse(text: &str) -> Option<Self> {
        let bytes: [u8; 12] = hex::FromHex::from_hex(text.trim()).ok()?;
        Some(Self(hex::encode(bytes)))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn key(&self) -> Key {
        Key { partition: REPORTS_PARTITION.to_owned(), sort: self.0.clone() }
    }

    /// Takes it out of the queue, and tells whether it was there.
    pub async fn delete(&self, app: &App) -> Result<bool> {
        app.store().delete::<Report>(&self.key(), &Expected::Any).await
    }
}

/// It does not say who reported.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    pub(super) player: [u8; 16],
    pub(super) about: About,
    pub(super) replay: Option<ReplayId>,
    pub(super) reporters: u32,
    /// When the latest of them did.
    pub(super) at: Millis,
}

packed_as_it_stands!(Report);

impl Record for Report {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        Some(self.at + REPORT_LIFETIME)
    }
}

/// It outlasts a dismissal, so that one player cannot keep a report coming back.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnReport {
    pub(super) expires_at: Millis,
}

packed_as_it_stands!(OwnReport);

impl Record for OwnReport {
    const WRITES_KEPT: usize = 1;

    fn expires_at(&self, _: Option<Millis>) -> Option<Millis> {
        Some(self.expires_at)
    }
}
