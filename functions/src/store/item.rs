//! The attributes that every game's item has, around its packed state.

use std::collections::HashMap;

use aws_sdk_dynamodb::primitives::Blob;
use aws_sdk_dynamodb::types::AttributeValue;
use minefield_core::{Millis, Packed};

use super::{Revision, growth};
use crate::error::{Error, Result};

/// An item, as the SDK has it.
pub type Attributes = HashMap<String, AttributeValue>;

/// Tells one writer's write from another's.
pub(super) type WriteId = [u8; 4];

/// A value that is stored as one item.
pub(crate) trait Record: Packed + Clone + PartialEq + Send + Sync {
    /// How many of its latest writes the item remembers, for writers who lost their reply.
    const WRITES_KEPT: usize;

    /// Whether a process keeps what it has written, because a request can show that it is current.
    const REMEMBERED: bool = false;

    /// When DynamoDB may delete the item. `retention_ends` is the operator's limit for games, if any.
    fn expires_at(&self, _retention_ends: Option<Millis>) -> Option<Millis> {
        None
    }

    /// An item in another partition, which must be deleted with this one.
    fn owned(&self) -> Option<Key> {
        None
    }

    /// Adds what an earlier format kept in the attribute `notes`.
    fn with_notes(self, _notes: &[u8]) -> Self {
        self
    }
}

/// Where an item is in the table.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Key {
    /// The attribute `pk`.
    pub partition: String,
    /// The attribute `sk`.
    pub sort: String,
}

impl Key {
    pub(super) fn attributes(&self) -> Attributes {
        HashMap::from([
            ("pk".to_owned(), AttributeValue::S(self.partition.clone())),
            ("sk".to_owned(), AttributeValue::S(self.sort.clone())),
        ])
    }
}

/// A record as the table holds it.
#[derive(Clone)]
pub(crate) struct Stored<R> {
    pub value: R,
    /// Starts at 1, and rises by one with each write.
    pub version: u64,
    /// The ids of the latest writes, ending with that of `version`.
    writes: Vec<WriteId>,
    /// That of its item, in bytes.
    pub(super) size: usize,
}

impl<R: Record> Stored<R> {
    /// What a write of `value` on top of `previous` will store.
    pub(super) fn after(previous: Option<&Self>, value: R, id: WriteId) -> Self {
        let version = previous.map_or(0, |old| old.version).saturating_add(1);
        let mut writes = previous.map(|old| old.writes.clone()).unwrap_or_default();
        writes.push(id);
        writes.drain(..writes.len().saturating_sub(R::WRITES_KEPT));
        Self { value, version, writes, size: 0 }
    }

    /// Whether `earlier` is this very write, or one that led to it and is still remembered.
    pub fn descends_from(&self, earlier: &Self) -> bool {
        let age = self.version.checked_sub(earlier.version).and_then(|age| age.try_into().ok());
        age.is_some_and(|age| self.writes.iter().rev().nth(age) == earlier.writes.last())
    }

    pub(super) fn revision(&self) -> Revision {
        Revision { version: self.version, writes: self.writes.concat() }
    }

    /// The item to write in place of `previous`. That counts as growth, whether the write lands or not.
    pub(super) fn attributes(
        &mut self,
        key: &Key,
        previous: Option<&Self>,
        retention_ends: Option<Millis>,
    ) -> Result<Attributes> {
        let state =
            self.value.pack().map_err(|error| Error::Internal(format!("packing: {error}")))?;
        let mut attributes = key.attributes();
        attributes.extend([
            ("format".to_owned(), number(R::FORMAT)),
            ("version".to_owned(), number(self.version)),
            ("writes".to_owned(), AttributeValue::B(Blob::new(self.writes.concat()))),
            ("state".to_owned(), AttributeValue::B(Blob::new(state))),
        ]);
        if let Some(at) = self.value.expires_at(retention_ends) {
            attributes.insert("expires_at".to_owned(), number(at.div_ceil(1000)));
        }
        if let Some(owned) = self.value.owned() {
            attributes.insert("owned_pk".to_owned(), AttributeValue::S(owned.partition));
            attributes.insert("owned_sk".to_owned(), AttributeValue::S(owned.sort));
        }
        let item = Item(attributes);
        self.size = item.size();
        growth::note(previous.map(|previous| previous.size), self.size);
        Ok(item.0)
    }
}

/// A condition on an item, as DynamoDB takes it.
pub(super) struct Condition {
    pub expression: &'static str,
    pub names: Option<HashMap<String, String>>,
    pub values: Option<Attributes>,
}

impl Condition {
    /// The item is as it was read, or is still missing.
    pub fn is_still<R: Record>(read: Option<&Stored<R>>) -> Self {
        Self::is_at(read.map(Stored::revision).as_ref())
    }

    pub fn is_at(revision: Option<&Revision>) -> Self {
        let Some(Revision { version, writes }) = revision else {
            return Self { expression: "attribute_not_exists(pk)", names: None, values: None };
        };
        let names = ["version", "writes"].map(|name| (format!("#{name}"), name.to_owned()));
        let values = [
            (":previous".to_owned(), number(*version)),
            (":writes".to_owned(), AttributeValue::B(Blob::new(writes.clone()))),
        ];
        Self {
            expression: "#version = :previous AND #writes = :writes",
            names: Some(names.into()),
            values: Some(values.into()),
        }
    }
}

pub(super) fn number(value: u64) -> AttributeValue {
    AttributeValue::N(value.to_string())
}

/// An item whose state has not been unpacked.
pub(crate) struct Item(pub Attributes);

impl Item {
    pub fn key(&self) -> Key {
        Key { partition: self.text("pk").to_owned(), sort: self.sort_key().to_owned() }
    }

    /// What [`Record::owned`] gave.
    pub fn owned(&self) -> Option<Key> {
        let key = Key {
            partition: self.text("owned_pk").to_owned(),
            sort: self.text("owned_sk").to_owned(),
        };
        (!key.partition.is_empty()).then_some(key)
    }

    pub fn sort_key(&self) -> &str {
        self.text("sk")
    }

    /// About what DynamoDB bills for it, in bytes.
    pub fn size(&self) -> usize {
        let size = |value: &AttributeValue| match value {
            AttributeValue::B(bytes) => bytes.as_ref().len(),
            AttributeValue::S(text) | AttributeValue::N(text) => text.len(),
            _ => 0,
        };
        self.0.iter().map(|(name, value)| name.len() + size(value)).sum()
    }

    pub fn open<R: Record>(&self) -> Result<Stored<R>> {
        let format = self.readable_format::<R>()?;
        let version = self.positive("version")?;
        let writes = self.writes().ok_or_else(|| self.corrupt("no valid writes"))?.to_vec();
        let state = self.state().ok_or_else(|| self.corrupt("no state"))?;
        let value = R::unpack(format, state).map_err(|reason| self.corrupt(&reason.to_string()))?;
        let value = match self.binary("notes") {
            Some(notes) => value.with_notes(notes),
            None => value,
        };
        Ok(Stored { value, version, writes, size: self.size() })
    }

    pub fn format(&self) -> Result<u64> {
        self.positive("format")
    }

    pub(super) fn expires_at(&self) -> Option<Millis> {
        self.number("expires_at").map(|seconds| seconds.saturating_mul(1000))
    }

    /// Functions are updated one by one, so a newer format is a passing state, and not damage.
    pub(super) fn readable_format<R: Record>(&self) -> Result<u64> {
        match self.format()? {
            format if format <= R::FORMAT => Ok(format),
            format => Err(Error::Busy(format!("{} has the newer format {format}", self.name()))),
        }
    }

    pub(super) fn positive(&self, name: &str) -> Result<u64> {
        let number = self.number(name).filter(|&number| number > 0);
        number.ok_or_else(|| self.corrupt(&format!("no valid {name}")))
    }

    fn number(&self, name: &str) -> Option<u64> {
        self.0.get(name)?.as_n().ok()?.parse().ok()
    }

    /// The id of the write that made `version`, if the item still remembers it.
    pub(super) fn write_of(&self, version: u64) -> Option<WriteId> {
        let age = self.positive("version").ok()?.checked_sub(version)?;
        self.writes()?.iter().rev().nth(usize::try_from(age).ok()?).copied()
    }

    pub(super) fn state(&self) -> Option<&[u8]> {
        self.binary("state")
    }

    fn writes(&self) -> Option<&[WriteId]> {
        let (ids, rest) = self.binary("writes")?.as_chunks();
        rest.is_empty().then_some(ids)
    }

    fn binary(&self, name: &str) -> Option<&[u8]> {
        Some(self.0.get(name)?.as_b().ok()?.as_ref())
    }

    fn text(&self, name: &str) -> &str {
        self.0.get(name).and_then(|value| value.as_s().ok()).map_or("", String::as_str)
    }

    fn name(&self) -> String {
        format!("item {:?} {:?}", self.text("pk"), self.sort_key())
    }

    fn corrupt(&self, reason: &str) -> Error {
        Error::Internal(format!("{} is corrupt: {reason}", self.name()))
    }
}
