//! What only the inside of the database can show: a full disk, one commit for many writes, and the sweep.

use std::sync::Arc;

use aws_sdk_dynamodb::types::AttributeValue::{B, N, S};
use dynoxide::storage::Storage;
use minefield_functions::items::{Failure, Key, Put, Revision};
use serde_json::{Value, json};

use super::operations::{self, Call};
use super::rows::{self, Outcome, Table, Write};
use super::sweep::Sweep;
use crate::stand_in::Answer;

fn call(storage: &Storage, operation: &str, mut body: Value) -> Answer {
    body["TableName"] = json!("games");
    let target = format!("DynamoDB_20120810.{operation}");
    operations::answer(storage, &Call { target, body: body.to_string().into() })
}

fn storage() -> Storage {
    let storage = Storage::memory().unwrap();
    let keys = [("pk", "HASH"), ("sk", "RANGE")];
    let table = json!({
        "BillingMode": "PAY_PER_REQUEST",
        "KeySchema": keys.map(|(name, kind)| json!({"AttributeName": name, "KeyType": kind})),
        "AttributeDefinitions": keys.map(|(name, _)| json!({"AttributeName": name, "AttributeType": "S"})),
    });
    assert_eq!(call(&storage, "CreateTable", table).status, 200);
    storage
}

/// The write of this version of an item. Its `writes` is one byte, which names its writer.
fn write(key: &str, version: u64, writer: u8, after_writer: u8, bytes: usize) -> Write {
    let item = [
        ("pk", S(key.to_owned())),
        ("sk", S("item".to_owned())),
        ("version", N(version.to_string())),
        ("writes", B(vec![writer].into())),
        ("state", B(vec![7; bytes].into())),
    ];
    let put = Put {
        key: Key { partition: key.to_owned(), sort: "item".to_owned() },
        item: item.map(|(name, value)| (name.to_owned(), value)).into(),
        size: bytes,
        previous: (version > 1)
            .then(|| Revision { version: version - 1, writes: vec![after_writer] }),
    };
    Write::new(&Arc::new(Table::new("games")), &put).ok().unwrap()
}

fn describe(outcome: Outcome<()>) -> String {
    match outcome {
        Ok(()) => "stored".to_owned(),
        Err(Failure::Rejected(_, Some(failed))) => match failed.found {
            Some(item) => format!("met version {}", item["version"].as_n().unwrap()),
            None => "met nothing".to_owned(),
        },
        Err(Failure::Rejected(cause, None)) => format!("rejected: {cause}"),
        Err(Failure::Declined(cause) | Failure::Unknown(cause)) => cause,
    }
}

fn keys(storage: &Storage) -> Vec<String> {
    let page: Value = serde_json::from_str(&call(storage, "Scan", json!({})).body).unwrap();
    let items = page["Items"].as_array().unwrap().iter();
    let mut keys = Vec::from_iter(items.map(|item| item["pk"]["S"].as_str().unwrap().to_owned()));
    keys.sort();
    keys
}

#[test]
fn writes_that_share_a_commit_each_meet_what_the_earlier_ones_left() {
    let storage = storage();
    let (writes, expected): (Vec<_>, Vec<_>) = [
        (write("a", 1, 1, 0, 9), "stored"),
        (write("a", 1, 2, 0, 9), "met version 1"),
        (write("a", 2, 3, 2, 9), "met version 1"),
        (write("a", 3, 3, 1, 9), "met version 1"),
        (write("a", 2, 4, 1, 9), "stored"),
        (write("a", 2, 5, 1, 9), "met version 2"),
        (write("b", 2, 6, 1, 9), "met nothing"),
        (write("c", 1, 7, 0, 9), "stored"),
    ]
    .into_iter()
    .unzip();
    assert_eq!(Vec::from_iter(rows::commit(&storage, &writes).into_iter().map(describe)), expected);
    assert_eq!(keys(&storage), ["a", "c"]);
}

#[test]
fn a_row_is_the_same_whether_dynoxide_or_a_move_wrote_it() {
    let row = |storage: &Storage| {
        let select =
            "SELECT json_array(pk, sk, hash_prefix, cached_at, json(item_json)) FROM games";
        let row: String = storage.conn().query_row(select, [], |row| row.get(0)).unwrap();
        serde_json::from_str::<Value>(&row).unwrap()
    };
    let (ours, theirs) = (storage(), storage());
    let key = "user#é'\"";
    rows::commit(&ours, &[write(key, 1, 1, 0, 3)]);
    let item = json!({
        "pk": {"S": key}, "sk": {"S": "item"}, "version": {"N": "1"}, "writes": {"B": "AQ=="}, "state": {"B": "BwcH"},
    });
    assert_eq!(call(&theirs, "PutItem", json!({"Item": item})).status, 200);
    assert_eq!(row(&ours), row(&theirs));

    let outcomes = rows::commit(&theirs, &[write(key, 2, 2, 1, 3)]);
    assert_eq!(Vec::from_iter(outcomes.into_iter().map(describe)), ["stored"]);
}

#[test]
fn a_write_for_which_sqlite_has_no_room_is_refused_with_a_code() {
    let storage = storage();
    storage.conn().pragma_update(None, "max_page_count", 1).unwrap();

    let item = json!({"pk": {"S": "a"}, "sk": {"S": "a"}, "filler": {"S": "x".repeat(100_000)}});
    let transaction = json!({"TransactItems": [{"Put": {"TableName": "games", "Item": item}}]});
    for (operation, body) in
        [("PutItem", json!({"Item": item})), ("TransactWriteItems", transaction)]
    {
        let answer = call(&storage, operation, body);
        assert_eq!(answer.status, 400, "{}", answer.body);
        assert!(answer.body.contains("DiskFullException"), "{}", answer.body);
    }

    let together =
        [write("small", 1, 1, 0, 9), write("small", 1, 2, 0, 9), write("large", 1, 3, 0, 100_000)];
    for outcome in rows::commit(&storage, &together).into_iter().map(describe) {
        assert!(outcome.starts_with("rejected: DiskFullException"), "{outcome}");
    }
    assert_eq!(keys(&storage), [""; 0]);
    rows::commit(&storage, &together[..1]);
    assert_eq!(keys(&storage), ["small"]);
}

#[test]
fn a_sweep_deletes_what_has_expired_on_every_page_and_nothing_else() {
    let storage = storage();
    let rule = json!({"TimeToLiveSpecification": {"AttributeName": "expires_at", "Enabled": true}});
    assert_eq!(call(&storage, "UpdateTimeToLive", rule).status, 200);
    let expiries = [
        ("gone", json!({"N": "1000"})),
        ("later", json!({"N": "99999999999"})),
        ("text", json!({"S": "1000"})),
        ("never", Value::Null),
    ];
    let mut kept = Vec::new();
    for (nth, (name, expiry)) in expiries.iter().cycle().take(250).enumerate() {
        let key = format!("{name} {nth}");
        let mut item = json!({"pk": {"S": key}, "sk": {"S": "item"}});
        if !expiry.is_null() {
            item["expires_at"] = expiry.clone();
        }
        assert_eq!(call(&storage, "PutItem", json!({"Item": item})).status, 200);
        kept.extend((*name != "gone").then_some(key));
    }
    kept.sort();

    let mut sweep = Sweep::new(true);
    sweep.go_on(&storage);
    assert_eq!(keys(&storage).len(), 250 - 25, "one page at a time");
    for _ in 0..3 {
        sweep.go_on(&storage);
    }
    assert_eq!(keys(&storage), kept);
    assert!(sweep.due.duration_since(std::time::Instant::now()).as_secs() > 60, "it rests");
}
