//! Whom a request is counted against.

use std::net::IpAddr;

use minefield_core::PlayerId;
use quick_cache::sync::Cache;

use crate::App;
use crate::account::id;
use crate::account::secret::fingerprint;
use crate::error::{Error, Result};
use crate::keys::Operator;

const MAX_CONNECTIONS_REMEMBERED: usize = 20_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Caller {
    Player(PlayerId),
    /// A hash of the name of an operator's key.
    Key([u8; 8]),
    Address(IpAddr),
    /// A hash of a socket's id, where the function cannot know who sits on it.
    Connection([u8; 8]),
    /// All whose events name no address count as one.
    Unknown,
}

/// What counts as one address: for IPv6 its /64, all of which one household can use.
pub fn network_of(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(whole) => IpAddr::V6((whole.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

/// Who last showed a token on each socket. Its later messages carry none.
struct Senders(Cache<String, PlayerId>);

impl Default for Senders {
    fn default() -> Self {
        Self(Cache::new(MAX_CONNECTIONS_REMEMBERED))
    }
}

impl Caller {
    /// The player if the check of a token found one, and else the address.
    pub fn new(checked: Result<Option<PlayerId>>, client_ip: Option<&str>) -> Result<Self> {
        match checked {
            Ok(Some(player)) => Ok(Self::Player(player)),
            // The handler would only wait for the table a second time.
            Err(error @ Error::Busy(_)) => Err(error),
            Ok(None) | Err(_) => Ok(Self::at(client_ip)),
        }
    }

    pub fn of_key(operator: &Operator) -> Self {
        Self::Key(fingerprint(&operator.name))
    }

    fn at(client_ip: Option<&str>) -> Self {
        let address = client_ip.and_then(|text| text.parse::<IpAddr>().ok());
        address.map_or(Self::Unknown, |address| Self::Address(network_of(address)))
    }

    /// The same caller, or the player whom this process has seen on their socket.
    pub fn on_socket(self, app: &App, connection: &str) -> Self {
        let senders = app.memory::<Senders>();
        if let Self::Player(player) = self {
            senders.0.insert(connection.to_owned(), player);
        }
        // On Lambda the token went to another function, and a school's players share their address.
        let unseen = if app.one_of_many { Self::Connection(fingerprint(connection)) } else { self };
        senders.0.get(connection).map_or(unseen, Self::Player)
    }

    /// For the log and the table, neither of which holds an address.
    pub fn name(self, app: &App) -> String {
        match self {
            Self::Player(player) => id::to_text(player),
            Self::Address(address) => {
                let hash: [u8; 8] = fingerprint(&format!("{} {address}", app.table));
                format!("address_{}", hex::encode(hash))
            }
            Self::Key(hash) => format!("key_{}", hex::encode(hash)),
            Self::Connection(hash) => format!("connection_{}", hex::encode(hash)),
            Self::Unknown => "unknown".to_owned(),
        }
    }
}
