mod client;
mod clock;
mod mishap;
mod operator;
mod process;
mod proxy;
mod racing;
mod ranked;
pub mod serving;
mod site;
mod socket;
pub mod spec;
mod walk;
mod world;

use std::path::PathBuf;

use base64::prelude::{BASE64_STANDARD, Engine};
pub use client::{Client, Player, Reply};
pub use mishap::{Mishap, mishaps};
pub use process::{Server, minefield, minefield_after};
pub use proxy::Fault;
pub use ranked::replay_of;
use serde_json::{Value, json};
pub use site::{Site, admin_on};
pub use socket::{Socket, frame, invoke, open_room};
pub use walk::{ACTIONS, Scene};
pub use world::World;

pub const GAMES: &str = "/users/111/games";

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A stored item, and what it must mean, from tests/fixtures.
pub fn fixture(name: &str) -> Value {
    let text = std::fs::read_to_string(repository(&format!("tests/fixtures/{name}.json")));
    serde_json::from_str(&text.unwrap()).unwrap()
}

/// The bytes of a binary attribute.
pub fn binary_of(attribute: &Value) -> Vec<u8> {
    BASE64_STANDARD.decode(attribute["B"].as_str().unwrap()).unwrap()
}

/// As DynamoDB bills it: names and values, and a number as at most its digits and one byte.
pub fn item_size(item: &Value) -> usize {
    let size = |value: &Value| match (value["S"].as_str(), value["N"].as_str()) {
        (Some(text), _) => text.len(),
        (_, Some(digits)) => digits.len() + 1,
        _ => binary_of(value).len(),
    };
    item.as_object().unwrap().iter().map(|(name, value)| name.len() + size(value)).sum()
}

/// The files in one of the repository's folders, by name without the extension.
pub fn files(folder: &str) -> std::collections::BTreeMap<String, String> {
    let entries = std::fs::read_dir(repository(folder)).unwrap().map(|entry| entry.unwrap().path());
    let read = |path: PathBuf| {
        let name = path.file_stem().unwrap().to_str().unwrap().to_owned();
        (name, std::fs::read_to_string(path).unwrap())
    };
    entries.map(read).collect()
}

/// Settings from rows such as `"..* ..."`, where `*` is a bomb.
pub fn layout(picture: &str) -> Value {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mines: Vec<[usize; 2]> = (rows.iter().enumerate())
        .flat_map(|(row, text)| text.match_indices('*').map(move |(column, _)| [row, column]))
        .collect();
    json!({"rows": rows.len(), "columns": rows[0].len(), "mines": mines})
}

/// Settings for which the search for a board without a guess uses its whole budget, and fails.
pub fn hopeless_search() -> Value {
    json!({"rows": 1, "columns": 256, "bombs_number": 128, "no_guess": true})
}

pub fn cell(row: usize, column: usize) -> Value {
    json!({"row": row, "column": column})
}

/// A batch of marks on one cell.
pub fn toggles(count: usize) -> Value {
    json!({"moves": vec![json!({"action": "mark", "row": 0, "column": 0}); count]})
}

/// A batch of numbered marks, on these columns of the first row.
pub fn numbered_marks(client: &str, seq: usize, columns: &[usize]) -> Value {
    let mark = |column| json!({"action": "mark", "row": 0, "column": column});
    json!({"client": client, "seq": seq, "moves": Vec::from_iter(columns.iter().map(mark))})
}

/// The name of a route's function in the template.
pub fn resource_name(route: &str) -> String {
    route.split('-').map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

/// An answer without the fields that were added after an older one was recorded.
pub fn cut_to_the_shape_of(new: &Value, old: &Value) -> Value {
    match (new, old) {
        (Value::Object(_), Value::Object(old)) => old
            .iter()
            .map(|(key, old)| (key.clone(), cut_to_the_shape_of(&new[key], old)))
            .collect(),
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).map(|(new, old)| cut_to_the_shape_of(new, old)).collect()
        }
        _ => new.clone(),
    }
}
