//! The two calls of every move, straight from the store to the table's rows.

use std::sync::Arc;

use futures_util::FutureExt;
use minefield_functions::items::{Attempt, Attributes, Failure, Items, Key, Put};

use super::rows::{self, Table, Write};
use super::worker::Queue;

/// As DynamoDB's, so that every export can be imported there.
const MAX_ITEM_BYTES: usize = 400 * 1024;

pub struct EmbeddedItems {
    queue: Queue,
    table: Arc<Table>,
}

impl EmbeddedItems {
    pub fn new(queue: Queue, table: &str) -> Self {
        Self { queue, table: Arc::new(Table::new(table)) }
    }
}

impl Items for EmbeddedItems {
    fn get<'a>(&'a self, key: &'a Key) -> Attempt<'a, Option<Attributes>> {
        let row = self.table.row(key);
        let read = async move {
            let json = self.queue.read(move |storage| row.read(storage)).await??;
            json.as_deref().map(rows::parse).transpose()
        };
        read.boxed()
    }

    fn put<'a>(&'a self, put: &'a Put) -> Attempt<'a, ()> {
        let write = async move {
            if put.size > MAX_ITEM_BYTES {
                return Err(Failure::Rejected(format!("an item of {} bytes", put.size), None));
            }
            self.queue.write(Write::new(&self.table, put)?).await
        };
        write.boxed()
    }
}
