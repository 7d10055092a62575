//! What `minefield serve` adds to the handlers.

mod database;
mod metrics;
mod overload;
mod process;
mod slow_clients;
mod sockets;
mod web_files;
