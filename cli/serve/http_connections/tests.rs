//! Clients that say nothing, or stop halfway.

use std::sync::Arc;

use axum::body::to_bytes;
use axum::response::IntoResponse;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::{Notify, Semaphore};

use super::*;

const FOR_EVER: Duration = Duration::from_secs(3_600);

/// The address of a server that gives every request this answer.
async fn listen<F: Future<Output = Response> + Send + 'static>(
    limits: ConnectionLimits,
    answer: impl Fn(Request) -> F + Clone + Send + Sync + 'static,
) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let address = listener.local_addr().unwrap().to_string();
    tokio::spawn(accept(listener, limits, answer, std::future::pending()));
    address
}

async fn send_raw(address: &str, text: &str) -> TcpStream {
    let mut stream = TcpStream::connect(address).await.unwrap();
    stream.write_all(text.as_bytes()).await.unwrap();
    stream
}

/// All that comes until the server closes the connection.
async fn rest_of(mut stream: TcpStream) -> String {
    let mut bytes = Vec::new();
    drop(stream.read_to_end(&mut bytes).await);
    String::from_utf8(bytes).unwrap()
}

#[tokio::test]
async fn a_connection_that_falls_silent_is_closed() {
    let limits = ConnectionLimits { connections: 9, silence: Duration::from_millis(1) };
    let address = listen(limits, async |_| "pong".into_response()).await;
    for said in ["", "GET /ping HT", "GET /ping HTTP/1.1\r\n\r\n"] {
        rest_of(send_raw(&address, said).await).await;
    }
}

#[tokio::test]
async fn a_full_server_closes_its_oldest_idle_connection_but_no_busy_one() {
    let [began, finish] = [(); 2].map(|()| Arc::new(Notify::new()));
    let signals = (began.clone(), finish.clone());
    let answer = move |_| {
        let (began, finish) = signals.clone();
        async move {
            began.notify_one();
            finish.notified().await;
            "done".into_response()
        }
    };
    let address = listen(ConnectionLimits { connections: 1, silence: FOR_EVER }, answer).await;
    let idle = send_raw(&address, "").await;
    let newcomer = send_raw(&address, "").await;
    assert_eq!(rest_of(idle).await, "");
    drop(newcomer);

    // It is refused until the server has seen the newcomer go.
    let busy = loop {
        let mut stream = send_raw(&address, "GET / HTTP/1.1\r\nConnection: close\r\n\r\n").await;
        tokio::select! {
            () = began.notified() => break stream,
            _ = stream.read_u8() => {}
        }
    };
    let refusal = rest_of(send_raw(&address, "").await).await;
    assert!(refusal.starts_with("HTTP/1.1 503") && refusal.contains("Retry-After: 1"), "{refusal}");
    assert!(refusal.contains("Access-Control-Allow-Origin: *"), "{refusal}");
    finish.notify_one();
    assert!(rest_of(busy).await.ends_with("done"));
}

/// Reads an answer that ends in `!`.
async fn hear(stream: &mut TcpStream) {
    while stream.read_u8().await.unwrap() != b'!' {}
}

async fn ask(stream: &mut TcpStream) {
    stream.write_all(b"GET / HTTP/1.1\r\n\r\n").await.unwrap();
    hear(stream).await;
}

#[tokio::test]
async fn a_connection_in_use_outlasts_a_younger_one_that_is_idle() {
    let limits = ConnectionLimits { connections: 2, silence: FOR_EVER };
    let address = listen(limits, async |_| "!".into_response()).await;
    let mut older = send_raw(&address, "").await;
    let mut younger = send_raw(&address, "").await;
    ask(&mut younger).await;
    ask(&mut older).await;

    ask(&mut send_raw(&address, "").await).await;
    ask(&mut older).await;
    assert_eq!(rest_of(younger).await, "");
}

#[tokio::test]
async fn the_wait_for_an_answer_does_not_count_as_idle() {
    let begun = Arc::new(Notify::new());
    let signal = begun.clone();
    let answer = move |request: Request| {
        signal.notify_one();
        to_bytes(request.into_body(), 9).map(|_| "!".into_response())
    };
    let address = listen(ConnectionLimits { connections: 2, silence: FOR_EVER }, answer).await;
    let mut slow = send_raw(&address, "POST / HTTP/1.1\r\nContent-Length: 4\r\n\r\n").await;
    begun.notified().await;
    let mut quick = send_raw(&address, "").await;
    ask(&mut quick).await;
    slow.write_all(b"late").await.unwrap();
    hear(&mut slow).await;

    ask(&mut send_raw(&address, "").await).await;
    ask(&mut slow).await;
    assert_eq!(rest_of(quick).await, "");
}

#[tokio::test]
async fn half_of_a_head_makes_way_when_older_connections_are_busy() {
    let begun = Arc::new(Semaphore::new(0));
    let counted = begun.clone();
    let answer = move |request: Request| {
        counted.add_permits(1);
        async move { to_bytes(request.into_body(), 9).await.unwrap().into_response() }
    };
    let address = listen(ConnectionLimits { connections: 3, silence: FOR_EVER }, answer).await;
    let head = "POST / HTTP/1.1\r\nConnection: close\r\nContent-Length: 4\r\n\r\n";
    let uploads = [send_raw(&address, head).await, send_raw(&address, head).await];
    drop(begun.acquire_many(2).await);
    let halfway = send_raw(&address, &head[..20]).await;

    assert!(rest_of(send_raw(&address, &format!("{head}next")).await).await.ends_with("next"));
    assert_eq!(rest_of(halfway).await, "");
    for mut upload in uploads {
        upload.write_all(b"late").await.unwrap();
        assert!(rest_of(upload).await.ends_with("late"));
    }
}
