//! Request bodies. Each is declared as a serde type, and its errors name the field.

use std::ops::RangeInclusive;

use minefield_core::json;
pub(crate) use minefield_core::json::{Count, Point, is_same_key};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::error::{Error, Reason, Result};

/// A body or a message, as it was sent.
pub(crate) struct Object(Value);

impl Object {
    /// An empty body is an empty object. The parser refuses nesting deeper than 128.
    pub fn parse(body: &[u8]) -> Result<Self> {
        // This follows a byte-order mark, since Windows PowerShell writes files as UTF-16.
        let (text, _, malformed) = encoding_rs::UTF_8.decode(body);
        if malformed {
            return Err(Error::new(Reason::InvalidJson, "the body must be JSON in UTF-8"));
        }
        let not_json =
            |error| Error::new(Reason::InvalidJson, format!("the body is not valid JSON: {error}"));
        let value = match text.trim() {
            "" => Value::Null,
            _ => serde_json::from_str(&text).map_err(not_json)?,
        };
        match value {
            Value::Null => Ok(Self(Map::new().into())),
            Value::Object(_) => Ok(Self(value)),
            _ => Err(Error::new(Reason::NotAnObject, "the body must be a JSON object")),
        }
    }

    /// A body that creates or configures something must have `deny_unknown_fields`, or a slip of
    /// the pen would silently make something else.
    pub fn read<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(json::read(&self.0)?)
    }

    /// Whether this key is given as `null`, which [`Self::read`] takes for absent.
    pub fn clears(&self, field: &str) -> bool {
        let mut entries = self.0.as_object().into_iter().flatten();
        entries.any(|(key, value)| value.is_null() && is_same_key(key, field))
    }

    /// The object, but for these keys.
    pub fn without(&self, keys: &[&str]) -> Self {
        let mut value = self.0.clone();
        if let Some(entries) = value.as_object_mut() {
            entries.retain(|key, _| !keys.iter().any(|other| is_same_key(key, other)));
        }
        Self(value)
    }
}

/// Refuses a number outside the range.
pub(crate) fn within(field: &str, range: RangeInclusive<u32>, Count(number): Count) -> Result<u32> {
    let (min, max) = (*range.start(), *range.end());
    u32::try_from(number).ok().filter(|number| range.contains(number)).ok_or_else(|| {
        let message = format!("{field} must be a whole number from {min} to {max}");
        Error::out_of_range(field, min as usize..=max as usize, message)
    })
}

/// Refuses an array with more than `most` entries.
pub(crate) fn at_most<T>(field: &str, most: usize, entries: Vec<T>) -> Result<Vec<T>> {
    if entries.len() > most {
        let message = format!("{field} must be an array of at most {most} entries");
        return Err(Error::out_of_range(field, 0..=most, message));
    }
    Ok(entries)
}
