//! The embedded DynamoDB: dynoxide, called in this process.

mod items;
mod operations;
mod port;
mod rows;
mod sweep;
#[cfg(test)]
mod tests;
mod worker;

use std::io;
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use aws_sdk_dynamodb::config::Builder;
use dynoxide::storage::Storage;
use minefield_functions::items::Items;

use self::items::EmbeddedItems;
use self::operations::Call;
use self::worker::Worker;
use crate::stand_in;

/// Who has opened the database.
#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// It deletes the items that have expired.
    Server,
    /// It deletes nothing, since the folder may be an archive, and leaves time for a server's writes.
    Admin,
}

/// A running database. Dropping it stops it.
pub struct Embedded {
    worker: Worker,
    file: Option<PathBuf>,
}

impl Embedded {
    /// Opens the database in `file`, or one in memory.
    pub fn start(file: Option<&Path>, role: Role) -> Result<Self> {
        let storage = match file {
            Some(file) => open(file)?,
            None => Storage::memory()?,
        };
        Ok(Self { worker: Worker::start(storage, role)?, file: file.map(Path::to_owned) })
    }

    /// The same file, for scans that all see it as the first one did. Nothing is copied, and no writer
    /// waits, but SQLite's log grows until this is dropped.
    pub fn snapshot(&self) -> Result<Self> {
        let storage = open(self.file.as_deref().context("a database in memory has no snapshot")?)?;
        storage.conn().execute_batch("PRAGMA query_only = true; BEGIN DEFERRED")?;
        Ok(Self { worker: Worker::start(storage, Role::Admin)?, file: None })
    }

    /// How the SDK calls it.
    pub fn config(&self) -> Builder {
        let queue = self.worker.queue();
        Builder::from(&stand_in::in_process(move |request| {
            let target = request.headers().get("x-amz-target").unwrap_or_default();
            let body = request.body().bytes().unwrap_or_default().to_vec();
            queue.clone().call(Call { target: target.to_owned(), body })
        }))
    }

    /// The single items of a table, reached without the SDK. Writes that arrive together share a commit.
    pub fn items(&self, table: &str) -> impl Items + use<> {
        EmbeddedItems::new(self.worker.queue(), table)
    }

    /// Answers other programs, but no browser, while the future runs. The listener must be non-blocking.
    pub fn serve(
        &self,
        listener: TcpListener,
    ) -> io::Result<impl Future<Output = io::Result<()>> + use<>> {
        Ok(port::serve(tokio::net::TcpListener::from_std(listener)?, self.worker.queue()))
    }
}

fn open(file: &Path) -> Result<Storage> {
    let path = file.to_str().context("the data folder's name must be valid Unicode")?;
    let storage = Storage::new(path).with_context(|| format!("cannot open the database {path}"))?;
    // SQLite's default, unless it was built with another. With less, a power cut can undo a commit.
    storage.conn().pragma_update(None, "synchronous", "FULL")?;
    Ok(storage)
}
