//! Sharing out the files that the process may have open. Each connection is one.

const MAX_SOCKETS: u64 = 10_000;
/// Someone who plays over HTTP keeps one open. Each can keep about 35 KB after a long request.
const MAX_CONNECTIONS: u64 = 2_000;
/// The server's own, and its calls to a database elsewhere, which must never go short.
const OWN: u64 = 2_000;
const WANTED: u64 = MAX_SOCKETS + MAX_CONNECTIONS + OWN;
/// However few there are, a quiet server needs this many of its own.
const FEWEST_OWN: u64 = 400;

pub struct FileLimit {
    pub sockets: usize,
    /// Those that are not sockets.
    pub connections: u32,
}

impl FileLimit {
    /// Raises the process's limit as far as it may, and warns if that is not enough.
    pub fn claim() -> Self {
        let allowed = rlimit::increase_nofile_limit(WANTED).unwrap_or(WANTED).min(WANTED);
        let own = (OWN * allowed / WANTED).max(FEWEST_OWN).min(allowed / 2);
        let part = |wanted: u64| (wanted * (allowed - own) / (WANTED - OWN)).max(1);
        let files =
            Self { sockets: part(MAX_SOCKETS) as usize, connections: part(MAX_CONNECTIONS) as u32 };
        if allowed < WANTED {
            eprintln!(
                "Warning: only {allowed} files may be open, which is room for {} sockets. Raise the hard limit \
                 (ulimit -Hn) to {WANTED} for all {MAX_SOCKETS}.",
                files.sockets
            );
        }
        files
    }
}
