use std::io::Write;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use aws_sdk_apigatewaymanagement as management;
use aws_sdk_dynamodb::config::retry::RetryConfig;
use aws_sdk_dynamodb::{Client, config};
use lambda_http::http::Extensions;
use minefield_core::Millis;
use minefield_core::game::Games;
use rand::SeedableRng;
use rand::rngs::StdRng;

use crate::clock::{Clock, SystemClock};
use crate::edge::socket::ManagementApi;
use crate::settings::{CELL_CAPS, Settings, from_environment};
use crate::store::{Items, SdkItems};

/// All that a handler uses of the outside world.
pub struct App {
    pub(crate) client: Client,
    pub(crate) items: Box<dyn Items>,
    pub(crate) table: String,
    pub(crate) games: Games,
    pub(crate) retention: Option<Duration>,
    pub(crate) sockets: Option<Sockets>,
    pub(crate) open_access: bool,
    pub(crate) rate_limits: bool,
    /// Whether other processes serve the same routes, as on Lambda.
    pub(crate) one_of_many: bool,
    pub(crate) max_cells: usize,
    pub(crate) clock: Box<dyn Clock>,
    rng: Mutex<StdRng>,
    memory: Mutex<Extensions>,
    pub(crate) log: Box<dyn Fn(&str) + Send + Sync>,
}

pub(crate) struct Sockets {
    pub management: Box<dyn ManagementApi>,
    /// Where clients connect: a URL, or a path on the host that they reach the API at.
    pub address: String,
}

impl App {
    /// Uses the given table, the system's clock, randomness from the OS, and standard output.
    pub fn new(database: config::Builder, table: impl Into<String>) -> Self {
        // A retry by the SDK would hide that an earlier attempt may have landed.
        let client = Client::from_conf(database.retry_config(RetryConfig::disabled()).build());
        let table = table.into();
        Self {
            items: Box::new(SdkItems { client: client.clone(), table: table.clone() }),
            client,
            table,
            games: Games::standard(),
            retention: None,
            sockets: None,
            memory: Mutex::default(),
            open_access: true,
            rate_limits: false,
            one_of_many: false,
            max_cells: *CELL_CAPS.end(),
            clock: Box::new(SystemClock),
            rng: Mutex::new(rand::make_rng()),
            // A closed output is no reason to fail a request.
            log: Box::new(|line| drop(writeln!(std::io::stdout(), "{line}"))),
        }
    }

    /// Reads and writes single items through these, which must be those of the app's table.
    #[must_use]
    pub fn with_items(self, items: impl Items + 'static) -> Self {
        Self { items: Box::new(items), ..self }
    }

    /// Offers these games in rooms, in place of [`Games::standard`].
    #[must_use]
    pub fn with_games(self, games: Games) -> Self {
        Self { games, ..self }
    }

    /// Gives the app a socket: `management` reaches its management API, and clients connect at
    /// `address`, which is a URL or else a path on the API's own host. Without it nothing is pushed.
    #[must_use]
    pub fn with_sockets(
        self,
        management: management::config::Builder,
        address: impl Into<String>,
    ) -> Self {
        let config = management.retry_config(RetryConfig::disabled()).build();
        self.with_management_api(management::Client::from_conf(config), address)
    }

    /// Like [`Self::with_sockets`], for a gateway that is not reached through the SDK.
    #[must_use]
    pub fn with_management_api(
        self,
        management: impl ManagementApi + 'static,
        address: impl Into<String>,
    ) -> Self {
        let sockets = Sockets { management: Box::new(management), address: address.into() };
        Self { sockets: Some(sockets), ..self }
    }

    /// Allows or refuses user ids and seats that need no token. They are allowed at first.
    #[must_use]
    pub fn with_open_access(self, open_access: bool) -> Self {
        Self { open_access, ..self }
    }

    /// Lets games of Minesweeper and tic-tac-toe expire this long after their last write.
    /// At first they never do.
    #[must_use]
    pub fn with_retention(self, retention: Option<Duration>) -> Self {
        Self { retention, ..self }
    }

    /// Gives each caller an allowance on each route. There are none until this, or
    /// [`Self::with_environment`], is called.
    #[must_use]
    pub fn with_rate_limits(self, rate_limits: bool) -> Self {
        Self { rate_limits, ..self }
    }
    /// Whether callers have allowances.
    pub fn has_rate_limits(&self) -> bool {
        self.rate_limits
    }

    /// Says that a caller can spread over other processes, so the table must count the costliest requests.
    #[must_use]
    pub fn as_one_of_many(self) -> Self {
        Self { one_of_many: true, ..self }
    }

    /// Takes on the settings `OPEN_ACCESS`, `GAME_RETENTION_DAYS`, `RATE_LIMITS` and `MAX_CELLS`.
    ///
    /// # Errors
    ///
    /// If a value is not understood, so that a typing mistake cannot leave a server open.
    pub fn with_environment(self) -> Result<Self, String> {
        let Settings { open_access, rate_limits, retention_days, max_cells } = from_environment()?;
        let retention =
            (retention_days > 0).then(|| Duration::from_secs(u64::from(retention_days) * 86_400));
        Ok(Self { open_access, rate_limits, retention, max_cells, ..self })
    }

    /// Replaces the system's clock.
    #[must_use]
    pub fn with_clock(self, clock: impl Clock + 'static) -> Self {
        Self { clock: Box::new(clock), ..self }
    }

    /// Makes the app repeatable. For tests only: whoever knows the seed knows the mines.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { rng: Mutex::new(StdRng::seed_from_u64(seed)), ..self }
    }

    /// Sets the destination of the line of JSON that each request logs.
    #[must_use]
    pub fn with_log(self, log: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { log: Box::new(log), ..self }
    }

    pub(crate) fn now(&self) -> Millis {
        Millis::try_from(self.clock.now().as_millis()).unwrap_or(Millis::MAX)
    }

    /// This process's one value of type `T`, which lasts from one request to the next.
    pub(crate) fn memory<T: Default + Send + Sync + 'static>(&self) -> Arc<T> {
        let mut memory = self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        memory.get_or_insert_default::<Arc<T>>().clone()
    }

    /// A cryptographic generator for the caller's own use.
    pub(crate) fn rng(&self) -> StdRng {
        StdRng::from_rng(&mut *self.rng.lock().unwrap_or_else(PoisonError::into_inner))
    }
}
