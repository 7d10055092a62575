//! Where the games are kept, as the flags choose.

use std::fs::{self, File, TryLockError};
use std::net::TcpListener;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use aws_sdk_dynamodb::config::Builder;

use crate::embedded::{Embedded, Expired};
use crate::{listen, table};

const FILE: &str = "minefield.sqlite";

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The folder that holds the games [default: minefield in the user's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The table's name
    #[arg(long, value_name = "NAME", default_value = "minefield")]
    pub table: String,
}

/// A database in place of the embedded one.
#[derive(clap::Args)]
#[group(skip)]
pub struct Remote {
    /// Use the DynamoDB at this address, with dummy credentials
    #[arg(long, value_name = "URL", conflicts_with_all = ["data", "aws"])]
    dynamodb_endpoint: Option<String>,
    /// Use real DynamoDB, with the usual AWS profile and region
    #[arg(long, conflicts_with = "data")]
    aws: bool,
}

/// A database whose table is ready. An embedded one runs until this is dropped.
pub struct Database {
    pub config: Builder,
    /// Where the games are, in words.
    pub place: String,
    running: Option<(Embedded, Option<File>)>,
}

impl Database {
    pub fn is_embedded(&self) -> bool {
        self.running.is_some()
    }
}

impl Remote {
    async fn connect(&self) -> Result<Option<Database>> {
        // clap misses it if they stand on either side of a subcommand.
        ensure!(
            !self.aws || self.dynamodb_endpoint.is_none(),
            "give --aws or --dynamodb-endpoint, not both"
        );
        let (config, place) = match &self.dynamodb_endpoint {
            Some(url) => {
                ensure!(
                    url.starts_with("http://") || url.starts_with("https://"),
                    "--dynamodb-endpoint must start with http:// or https://"
                );
                (table::local_config(url), url.clone())
            }
            None if self.aws => {
                let config = aws_config::load_from_env().await;
                let region = config
                    .region()
                    .context("no AWS region is set; set AWS_REGION or AWS_PROFILE")?;
                ((&config).into(), format!("DynamoDB in {region}"))
            }
            None => return Ok(None),
        };
        Ok(Some(Database { config, place, running: None }))
    }
}

impl Args {
    /// The database of `serve`. The embedded one has no authentication, so it stays on loopback.
    pub async fn serve(&self, remote: &Remote, memory: bool) -> Result<Database> {
        match remote.connect().await? {
            Some(database) => self.ready(database, true).await,
            None => self.embedded(listen::bind("127.0.0.1", 0)?, memory).await,
        }
    }

    /// Runs the embedded database as its one server.
    pub async fn embedded(&self, listener: TcpListener, memory: bool) -> Result<Database> {
        let folder = if memory { None } else { Some(self.folder()?) };
        let lock = folder.as_deref().map(lock).transpose()?;
        self.ready(start(listener, folder.as_deref(), lock, Expired::Delete)?, true).await
    }

    /// The database of `admin`, which may share a folder with a server. It never makes a table on AWS,
    /// where a missing one is far more likely a wrong name.
    pub async fn visit(&self, remote: &Remote, may_create: bool) -> Result<Database> {
        let database = match remote.connect().await? {
            Some(_) if self.data.is_some() => bail!("give --data or another database, not both"),
            Some(database) => database,
            None => {
                let folder = self.folder()?;
                ensure!(
                    may_create || folder.join(FILE).exists(),
                    "{} holds no games; give --data, --dynamodb-endpoint or --aws",
                    folder.display()
                );
                fs::create_dir_all(&folder).with_context(|| {
                    format!("cannot write to the data folder {}", folder.display())
                })?;
                start(listen::bind("127.0.0.1", 0)?, Some(&folder), None, Expired::Keep)?
            }
        };
        self.ready(database, may_create && !remote.aws).await
    }

    fn folder(&self) -> Result<PathBuf> {
        let default = || dirs::data_dir().map(|folder| folder.join("minefield"));
        self.data.clone().or_else(default).context("no data folder is known; give --data")
    }

    async fn ready(&self, database: Database, create: bool) -> Result<Database> {
        let name = &self.table;
        let place = &database.place;
        table::ensure(&database.config, name, create)
            .await
            .with_context(|| format!("cannot use table {name:?} in {place}"))?;
        Ok(database)
    }
}

fn start(
    listener: TcpListener,
    folder: Option<&Path>,
    lock: Option<File>,
    expired: Expired,
) -> Result<Database> {
    let config = table::local_config(&listen::url(listener.local_addr()?));
    let embedded =
        Embedded::start(listener, folder.map(|folder| folder.join(FILE)).as_deref(), expired)?;
    let place = folder.map_or("memory".to_owned(), |folder| folder.display().to_string());
    Ok(Database { config, place, running: Some((embedded, lock)) })
}

/// Keeps a second server out of the folder. The OS frees the lock however the process ends.
fn lock(folder: &Path) -> Result<File> {
    let name = folder.display();
    let file = fs::create_dir_all(folder)
        .and_then(|()| File::create(folder.join("server.lock")))
        .with_context(|| format!("cannot write to the data folder {name}"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => {
            bail!(
                "another minefield is using the data folder {name}; stop it, or give --data or --memory"
            )
        }
        Err(TryLockError::Error(error)) => {
            Err(error).context(format!("cannot lock the data folder {name}"))
        }
    }
}
