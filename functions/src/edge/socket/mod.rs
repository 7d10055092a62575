//! The socket edge: from a WebSocket API's event to a handler, and pushes back.

mod management;
mod push;
mod route;

pub use management::{ManagementApi, PostError};
pub(crate) use push::{PUSH_TIMEOUT, Pushed, error_frame};
pub(crate) use route::Frame;
pub use route::{SocketEvent, SocketRoute};
