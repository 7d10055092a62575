//! Items as the rows in which dynoxide keeps them.
//!
//! dynoxide commits each write by itself, and prepares its statements anew for each. So the calls of a move have
//! statements of their own here. They rely on its columns, which is why Cargo.toml pins its minor version, and on
//! Minefield's table having no index and no stream.

use std::sync::Arc;

use aws_sdk_dynamodb::types::AttributeValue;
use dynoxide::storage::{Storage, compute_hash_prefix};
use dynoxide::storage_backend::sql_builders::escape_table_name;
use minefield_functions::items::{
    Attributes, DISK_FULL_CODE, FailedCondition, Failure, Key, Put, Revision,
};
use rusqlite::{ErrorCode, OptionalExtension, Transaction, TransactionBehavior};
use serde::Deserialize;

pub type Outcome<T> = Result<T, Failure<FailedCondition>>;

/// The statements for one table.
pub struct Table {
    select: String,
    insert: String,
    update: String,
}

impl Table {
    pub fn new(name: &str) -> Self {
        let name = escape_table_name(name);
        Self {
            select: format!(r#"SELECT item_json FROM "{name}" WHERE pk = ?1 AND sk = ?2"#),
            insert: format!(
                r#"INSERT INTO "{name}" (pk, sk, item_json, item_size, hash_prefix) VALUES (?1, ?2, ?3, ?4, ?5)"#
            ),
            // In its place, so that a commit seldom has more than one page to write for it.
            update: format!(
                r#"UPDATE "{name}" SET item_json = ?3, item_size = ?4 WHERE pk = ?1 AND sk = ?2"#
            ),
        }
    }

    pub fn row(self: &Arc<Self>, key: &Key) -> Row {
        Row {
            table: self.clone(),
            pk: format!("S:{}", key.partition),
            sk: format!("S:{}", key.sort),
        }
    }
}

/// Where one item is, or would be.
pub struct Row {
    table: Arc<Table>,
    pk: String,
    sk: String,
}

impl Row {
    /// The item in DynamoDB's JSON.
    pub fn read(&self, storage: &Storage) -> Outcome<Option<String>> {
        self.select(storage).map_err(|error| not_carried_out(&error))
    }

    fn select(&self, storage: &Storage) -> rusqlite::Result<Option<String>> {
        let mut select = storage.conn().prepare_cached(&self.table.select)?;
        select.query_row((&self.pk, &self.sk), |row| row.get(0)).optional()
    }
}

pub fn parse(json: &str) -> Outcome<Attributes> {
    // serde's own message could quote the item, and so its mines.
    let damaged = |_| Failure::Rejected("a stored item is not DynamoDB's JSON".to_owned(), None);
    Ok(serde_json::from_str::<serde_dynamo::Item>(json).map_err(damaged)?.into())
}

/// A conditional write, ready for its commit.
pub struct Write {
    row: Row,
    json: String,
    size: usize,
    condition: Condition,
}

enum Condition {
    /// dynoxide orders a scan by this hash of the partition key.
    IsNew {
        hash_prefix: String,
    },
    IsAt(StoredRevision),
}

#[derive(PartialEq, Deserialize)]
struct StoredRevision {
    version: serde_dynamo::AttributeValue,
    writes: serde_dynamo::AttributeValue,
}

impl Write {
    pub fn new(table: &Arc<Table>, put: &Put) -> Outcome<Self> {
        let json = serde_json::to_string(&serde_dynamo::Item::from(put.item.clone()))
            .map_err(|error| Failure::Rejected(error.to_string(), None))?;
        let condition = match &put.previous {
            Some(Revision { version, writes }) => Condition::IsAt(StoredRevision {
                version: AttributeValue::N(version.to_string()).into(),
                writes: AttributeValue::B(writes.clone().into()).into(),
            }),
            None => {
                let partition = dynoxide::AttributeValue::S(put.key.partition.clone());
                Condition::IsNew { hash_prefix: compute_hash_prefix(&partition) }
            }
        };
        Ok(Self { row: table.row(&put.key), json, size: put.size, condition })
    }

    pub fn has_row_of(&self, other: &Self) -> bool {
        (&self.row.pk, &self.row.sk) == (&other.row.pk, &other.row.sk)
    }

    /// The outer error spoils the whole transaction, and the inner one is this write's own.
    fn apply(&self, storage: &Storage) -> rusqlite::Result<Outcome<()>> {
        let Self { row: Row { table, pk, sk }, json, size, .. } = self;
        let is_at = |stored: &str, revision: &StoredRevision| {
            serde_json::from_str::<StoredRevision>(stored).is_ok_and(|stored| stored == *revision)
        };
        let connection = storage.conn();
        match (&self.condition, self.row.select(storage)?) {
            (Condition::IsNew { hash_prefix }, None) => {
                connection.prepare_cached(&table.insert)?.execute((
                    pk,
                    sk,
                    json,
                    size,
                    hash_prefix,
                ))?
            }
            (Condition::IsAt(revision), Some(stored)) if is_at(&stored, revision) => {
                connection.prepare_cached(&table.update)?.execute((pk, sk, json, size))?
            }
            (_, stored) => return Ok(Err(failed_condition(stored.as_deref()))),
        };
        Ok(Ok(()))
    }
}

fn failed_condition(stored: Option<&str>) -> Failure<FailedCondition> {
    match stored.map(parse).transpose() {
        Ok(found) => {
            let detail = Box::new(FailedCondition { found });
            Failure::Rejected("the condition failed".to_owned(), Some(detail))
        }
        Err(damaged) => damaged,
    }
}

/// Applies the writes in their order, in one transaction, and returns each one's outcome. If the
/// transaction fails they all do, since a failed condition may have met a write that is now undone.
pub fn commit(storage: &Storage, writes: &[Write]) -> Vec<Outcome<()>> {
    let apply_all = || -> rusqlite::Result<_> {
        // Unless it is committed, dropping it rolls it back.
        let transaction =
            Transaction::new_unchecked(storage.conn(), TransactionBehavior::Immediate)?;
        let outcomes = writes.iter().map(|write| write.apply(storage));
        Ok((outcomes.collect::<rusqlite::Result<Vec<_>>>()?, transaction))
    };
    let fail_all =
        |failure: fn(&_) -> _, error| writes.iter().map(|_| Err(failure(&error))).collect();
    match apply_all().map(|(outcomes, transaction)| (outcomes, transaction.commit())) {
        Ok((outcomes, Ok(()))) => outcomes,
        Ok((_, Err(error))) => fail_all(perhaps_committed, error),
        Err(error) => fail_all(not_carried_out, error),
    }
}

fn not_carried_out(error: &rusqlite::Error) -> Failure<FailedCondition> {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => Failure::Rejected(format!("{DISK_FULL_CODE}: {error}"), None),
        _ => Failure::Declined(format!("SQLite: {error}")),
    }
}

/// A commit that the disk has failed to confirm may be on it all the same.
fn perhaps_committed(error: &rusqlite::Error) -> Failure<FailedCondition> {
    match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => not_carried_out(error),
        _ => Failure::Unknown(format!("SQLite: {error}")),
    }
}
