//! Deleting the items that have expired, a page at a time, so that no call waits long.

use std::time::{Duration, Instant, SystemTime};

use anyhow::Result;
use dynoxide::storage::Storage;
use dynoxide::storage_backend::sql_builders::escape_table_name;

const SWEEP_EVERY: Duration = Duration::from_secs(3600);
const PAGE_ROWS: usize = 100;
/// It leaves the write lock to `admin`, and the processor to the players.
const BETWEEN_PAGES: Duration = Duration::from_millis(10);

pub struct Sweep {
    /// When the next page is.
    pub due: Instant,
    /// Those that this round has yet to finish.
    tables: Vec<SweptTable>,
}

struct SweptTable {
    /// Escaped for SQL.
    name: String,
    /// The way through an item's JSON to its time of expiry.
    path: String,
    last_row: i64,
}

impl Sweep {
    /// A database in memory starts empty, so only a file can have something to delete at once.
    pub fn new(is_file: bool) -> Self {
        let wait = if is_file { Duration::ZERO } else { SWEEP_EVERY };
        Self { due: Instant::now() + wait, tables: Vec::new() }
    }

    pub fn go_on(&mut self, storage: &Storage) {
        let now = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        if let Err(error) = self.sweep_page(storage, now.as_secs()) {
            eprintln!("minefield: expired items were not deleted: {error}");
            self.tables.clear();
        }
        self.due =
            Instant::now() + if self.tables.is_empty() { SWEEP_EVERY } else { BETWEEN_PAGES };
    }

    fn sweep_page(&mut self, storage: &Storage, now_seconds: u64) -> Result<()> {
        if self.tables.is_empty() {
            self.tables = tables_with_expiry(storage)?;
        }
        let Some(SweptTable { name, path, last_row }) = self.tables.last_mut() else {
            return Ok(());
        };
        let page = format!(
            r#"SELECT rowid FROM "{name}" WHERE rowid > ?1 ORDER BY rowid LIMIT {PAGE_ROWS}"#
        );
        let end = format!("SELECT max(rowid) FROM ({page})");
        let end: Option<i64> = storage.conn().query_row(&end, [*last_row], |row| row.get(0))?;
        let Some(end) = end else {
            self.tables.pop();
            return Ok(());
        };
        let expiry = "CAST(iif(json_valid(item_json), item_json ->> ?3) AS INTEGER)";
        let delete = format!(
            r#"DELETE FROM "{name}" WHERE rowid > ?1 AND rowid <= ?2 AND {expiry} BETWEEN 1 AND ?4 - 1"#
        );
        storage.conn().execute(&delete, (*last_row, end, &*path, now_seconds))?;
        *last_row = end;
        Ok(())
    }
}

fn tables_with_expiry(storage: &Storage) -> Result<Vec<SweptTable>> {
    let tables = storage.list_ttl_enabled_tables()?.into_iter().filter_map(|table| {
        let path = format!(r#"$."{}".N"#, table.ttl_attribute?);
        Some(SweptTable { name: escape_table_name(&table.table_name), path, last_row: 0 })
    });
    Ok(tables.collect())
}
