//! Stores copies of one board, with their mines only once. Put `#[serde(with = "mines::copies")]` on a
//! field of the type `Vec<Board>`.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::Board;
use super::record::{DAMAGED, Field1, Play1};

/// Writes the boards.
///
/// # Errors
///
/// If there are none, or their mines differ.
pub fn serialize<S: Serializer>(boards: &[Board], serializer: S) -> Result<S::Ok, S::Error> {
    let field = boards.first().map(|first| &first.field);
    let field = field.filter(|&field| boards.iter().all(|board| board.field == *field));
    let field = field.ok_or_else(|| ser::Error::custom("the boards are not copies of one"))?;
    (Field1::new(field), Vec::from_iter(boards.iter().map(Play1::new))).serialize(serializer)
}

/// Reads the boards.
///
/// # Errors
///
/// If they are damaged.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Board>, D::Error> {
    let (field, plays) = <(Field1, Vec<Play1>)>::deserialize(deserializer)?;
    let field = field.open().ok_or_else(|| de::Error::custom(DAMAGED))?;
    let open = |play: Play1| play.open(field.clone()).ok_or_else(|| de::Error::custom(DAMAGED));
    plays.into_iter().map(open).collect()
}
