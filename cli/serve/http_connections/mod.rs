//! The connections of `serve`, until they become sockets: how many, and for how long.

#[cfg(test)]
mod tests;

use std::convert::Infallible;
use std::io::{ErrorKind, Write};
use std::pin::pin;
use std::time::Duration;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use futures_util::FutureExt;
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::time::sleep;
use tokio_io_timeout::TimeoutStream;

use crate::serve::gateway::Peer;
use crate::serve::overload::{ConnectionSlots, Slot};

/// A request's line and headers. API Gateway allows 10 KB.
const MAX_HEAD_BYTES: usize = 16 * 1024;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(500);
const NO_ROOM: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nConnection: close\r\n\
    Access-Control-Allow-Origin: *\r\nContent-Type: application/json\r\nContent-Length: 33\r\n\r\n\
    {\"message\":\"Service Unavailable\"}";

#[derive(Clone, Copy)]
pub struct ConnectionLimits {
    pub connections: u32,
    /// How long a client may take over a request's head, or read nothing of an answer.
    pub silence: Duration,
}

/// Accepts connections until `stop`, and then waits for the requests that are under way.
pub async fn accept<F: Future<Output = Response> + Send + 'static>(
    listener: TcpListener,
    limits: ConnectionLimits,
    answer: impl Fn(Request) -> F + Clone + Send + 'static,
    stop: impl Future<Output = ()>,
) {
    let mut slots = ConnectionSlots::new(limits.connections);
    let accept = async {
        let mut is_refusing = false;
        loop {
            let (stream, peer) = match listener.accept().await {
                Ok(accepted) => accepted,
                Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
                Err(error) => {
                    eprintln!("minefield: cannot accept a connection: {error}");
                    sleep(PAUSE_AFTER_FAILURE).await;
                    continue;
                }
            };
            let Some(slot) = slots.take().await else {
                if !std::mem::replace(&mut is_refusing, true) {
                    eprintln!(
                        "minefield: all {} connections are busy, so new ones are refused",
                        limits.connections
                    );
                }
                drop(stream.into_std().and_then(|mut stream| stream.write(NO_ROOM)));
                continue;
            };
            is_refusing &= !slots.are_half_free();
            tokio::spawn(converse(stream, Peer(peer.ip()), limits.silence, answer.clone(), slot));
        }
    };
    tokio::select! {
        () = accept => {}
        () = stop => {}
    }
    drop(listener);
    slots.clear().await;
}

/// Once its slot is wanted, it still answers a request whose head has arrived.
async fn converse<F: Future<Output = Response> + Send + 'static>(
    stream: TcpStream,
    peer: Peer,
    silence: Duration,
    answer: impl Fn(Request) -> F + Send + 'static,
    mut slot: Slot,
) {
    drop(stream.set_nodelay(true));
    let mut stream = TimeoutStream::new(stream);
    stream.set_write_timeout(Some(silence));
    let activity = slot.activity.clone();
    let service = service_fn(move |request| {
        activity.note_use();
        let mut request = Request::map(request, Body::new);
        request.extensions_mut().insert(peer);
        let activity = activity.clone();
        answer(request).map(move |response| {
            // Or one who has waited long would seem the idlest, just as they send their next request.
            activity.note_use();
            Ok::<_, Infallible>(response)
        })
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(silence)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(Box::pin(stream)), service)
        .with_upgrades();
    let mut connection = pin!(connection);
    // Its errors are the client's doing: a hang-up, a silence, or something that is not HTTP.
    tokio::select! {
        biased;
        _ = &mut connection => return,
        () = slot.until_wanted() => connection.as_mut().graceful_shutdown(),
    }
    // hyper would wait for the rest of a first head, although not of a later one.
    let was_used = slot.activity.last_use().is_some();
    if was_used && connection.as_mut().now_or_never().is_none() {
        slot.keep_for_now();
        drop(connection.await);
    }
}
