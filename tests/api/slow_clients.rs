//! `minefield serve` with clients that say nothing, stop halfway, or read nothing.

use std::sync::Arc;
use std::time::Duration;

use axum::response::IntoResponse;
use minefield::accept::Limits;
use tokio::io::AsyncReadExt;
use tokio::sync::Notify;

use crate::support::serving::{FOR_EVER, listen, rest_of, send_raw};
use crate::support::*;

#[tokio::test]
async fn a_connection_that_falls_silent_is_closed() {
    let limits = Limits { connections: 9, silence: Duration::from_millis(1) };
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
    let address = listen(Limits { connections: 1, silence: FOR_EVER }, answer).await;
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
    finish.notify_one();
    assert!(rest_of(busy).await.ends_with("done"));
}

#[cfg(unix)]
#[tokio::test]
async fn more_idle_connections_than_the_limit_on_files_lock_nobody_out() {
    for (limit, is_hard) in [("-Sn 100", false), ("-n 100", true)] {
        let server = Server::spawn(minefield_after(&format!("ulimit {limit}"), &["--memory"]));
        let mut idle = Vec::new();
        for _ in 0..150 {
            idle.push(send_raw(server.url.trim_start_matches("http://"), "").await);
        }
        let create = || server.client.try_send("POST", GAMES, &[], layout("*.").to_string().into());
        // On a slow machine, making room can take longer than a newcomer is kept waiting.
        while !create().await.is_ok_and(|reply| reply.status == 201) {}
        assert_eq!(server.kill().contains("only 100 files"), is_hard);
    }
}
