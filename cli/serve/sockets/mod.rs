//! A stand-in for API Gateway's WebSocket API, and as unkind: each message is an invocation of its
//! own, a handler can answer only through the management API, and AWS's limits hold.

mod open_sockets;
mod read_budget;
mod websocket;

use std::net::IpAddr;
use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::body::Body;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::RETRY_AFTER;
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE, Engine};
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use hyper::upgrade::Upgraded;
use hyper_util::rt::TokioIo;
use minefield_functions::{App, SocketEvent, SocketRoute, routes};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep_until, timeout};
use tokio_tungstenite::tungstenite::error::ProtocolError;
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;
use tokio_tungstenite::tungstenite::protocol::frame::coding::CloseCode;
use tokio_tungstenite::tungstenite::{Error, Utf8Bytes};

pub use self::open_sockets::{OpenSocket, OpenSockets};
use self::websocket::WebSocket;
use crate::serve::gateway::{Gateway, refusal, status_of};

const MAX_IDLE: Duration = Duration::from_secs(10 * 60);
const MAX_AGE: Duration = Duration::from_secs(2 * 3600);
/// This server's own limit, for one socket.
const MAX_MESSAGES_UNDER_WAY: usize = 64;

/// What the gateway tells a function of a connection.
pub struct SocketInfo {
    /// The connection's id.
    pub id: String,
    /// In milliseconds since 1970.
    pub opened_at: i64,
    /// The client's IP address.
    pub address: Option<IpAddr>,
}

pub fn upgrade(gateway: Arc<Gateway>, sockets: &OpenSockets, mut request: Request) -> Response {
    let response = match create_response_with_body(&request, Body::empty) {
        Ok(response) => response,
        Err(Error::Protocol(ProtocolError::WrongHttpMethod)) => {
            return refusal(StatusCode::METHOD_NOT_ALLOWED);
        }
        Err(error) => return (StatusCode::BAD_REQUEST, error.to_string()).into_response(),
    };
    let upgraded = hyper::upgrade::on(&mut request);
    let (head, _) = request.into_parts();
    let address = gateway.client_ip(&head);
    let id = BASE64_URL_SAFE.encode(rand::random::<[u8; 11]>());
    let quota_share = gateway.limits.sockets_per_ip.take(address);
    let Some((quota_share, connection)) =
        quota_share.and_then(|quota_share| Some((quota_share, sockets.open(id)?)))
    else {
        gateway.metrics.count_turned_away("socket-connect");
        return ([(RETRY_AFTER, "1")], refusal(StatusCode::TOO_MANY_REQUESTS)).into_response();
    };
    let since_1970 = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    let info = Arc::new(SocketInfo {
        id: connection.id.clone(),
        opened_at: since_1970.as_millis() as i64,
        address,
    });
    tokio::spawn(async move {
        let Ok(stream) = upgraded.await else { return };
        let mut socket = WebSocket::new(TokioIo::new(stream), &gateway.limits).await;
        let code = converse(&gateway, &info, connection, &mut socket).await;
        // In a task of its own, so that it keeps nothing of the socket while it waits.
        tokio::spawn(async move {
            let arrived = Instant::now();
            match gateway.limits.disconnects.turn().await {
                Ok(_turn) => invoke_and_count(&gateway, &info, None, arrived).await,
                Err(_) => gateway.metrics.count_turned_away(routes::SOCKET_DISCONNECT.name),
            }
        });
        let _ = timeout(Duration::from_secs(1), socket.close(code)).await;
        drop(quota_share);
    });
    response
}

/// Returns the code with which to close.
async fn converse(
    gateway: &Arc<Gateway>,
    info: &Arc<SocketInfo>,
    mut connection: OpenSocket,
    socket: &mut WebSocket<TokioIo<Upgraded>>,
) -> CloseCode {
    let opened = Instant::now();
    let too_many = || json!({"message": "Too Many Requests", "connectionId": info.id}).to_string();
    let mut under_way = FuturesUnordered::new();
    let mut lifetime = gateway.limits.time_to_enter;
    loop {
        let expiry = (Instant::now() + MAX_IDLE).min(opened + lifetime);
        let text = tokio::select! {
            () = sleep_until(expiry) => return CloseCode::Away,
            Some(push) = connection.pushes.recv() => {
                if lifetime < MAX_AGE && is_view(&push.text) {
                    lifetime = MAX_AGE;
                }
                push.text
            },
            Some(outcome) = under_way.next() => match outcome {
                Ok(Err(Shed)) => too_many(),
                _ => continue,
            },
            message = socket.receive() => match message {
                Break(code) => return code,
                Continue(None) => continue,
                Continue(Some(body)) if under_way.len() >= MAX_MESSAGES_UNDER_WAY => {
                    gateway.metrics.count_turned_away(route_of(Some(&body)).name);
                    too_many()
                }
                Continue(Some(body)) => {
                    under_way.push(tokio::spawn(invoke_in_turn(gateway.clone(), info.clone(), body)));
                    continue;
                }
            },
        };
        if let Err(code) = socket.send(text).await {
            return code;
        }
    }
}

/// A socket gets a room's view only once it has a seat, or watches.
fn is_view(text: &str) -> bool {
    serde_json::from_str::<Value>(text).is_ok_and(|frame| frame["type"] == "room")
}

/// A message for which there was no room.
struct Shed;

async fn invoke_in_turn(
    gateway: Arc<Gateway>,
    info: Arc<SocketInfo>,
    body: Utf8Bytes,
) -> Result<(), Shed> {
    let arrived = Instant::now();
    let shed = |cause| {
        let route = route_of(Some(&body));
        route.shed(&gateway.app, cause);
        gateway.metrics.count_turned_away(route.name);
        Shed
    };
    let _share = gateway.limits.incoming.take(body.len()).map_err(shed)?;
    let _turn = gateway.limits.messages.turn().await.map_err(shed)?;
    invoke_and_count(&gateway, &info, Some(&body), arrived).await;
    Ok(())
}

async fn invoke_and_count(
    gateway: &Gateway,
    info: &SocketInfo,
    body: Option<&str>,
    arrived: Instant,
) {
    // Boxed, so that a message which waits is small.
    let (route, status) = Box::pin(invoke(&gateway.app, info, body)).await;
    gateway.metrics.count_request(route.name, status, arrived.into_std());
    gateway.webhooks.after_message();
}

fn route_of(body: Option<&str>) -> &'static SocketRoute {
    let message: Option<Value> = body.and_then(|body| serde_json::from_str(body).ok());
    let action = message.as_ref().and_then(|message| message["action"].as_str());
    let key =
        body.map_or(Some("$disconnect"), |_| action.filter(|action| !action.starts_with('$')));
    let route = routes::SOCKET.iter().find(|route| Some(route.key) == key);
    route.copied().unwrap_or(&routes::SOCKET_DEFAULT)
}

/// Calls the function for a message, or without one for the connection's end. Returns its route, and the
/// status that it logged.
pub async fn invoke(
    app: &App,
    info: &SocketInfo,
    body: Option<&str>,
) -> (&'static SocketRoute, StatusCode) {
    let route = route_of(body);
    let mut event = SocketEvent::default();
    event.body = body.map(str::to_owned);
    let context = &mut event.request_context;
    context.route_key = Some(route.key.to_owned());
    context.event_type = Some(body.map_or("DISCONNECT", |_| "MESSAGE").to_owned());
    context.request_id = Some(format!("{:016x}", rand::random::<u64>()));
    context.connection_id = Some(info.id.clone());
    context.connected_at = info.opened_at;
    context.identity.source_ip = info.address.map(|address| address.to_string());
    (route, status_of(route.call(app, event).await))
}

#[test]
fn a_view_is_known_by_its_type_wherever_that_stands() {
    assert!(is_view(r#"{"id": 7, "type": "room"}"#));
    assert!(!is_view(r#"{"params": {"type":"room"}, "type": "error"}"#));
}
