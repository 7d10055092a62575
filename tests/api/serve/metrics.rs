//! `GET /metrics`.

use futures_util::{FutureExt, SinkExt, StreamExt};
use minefield::serve::{Lane, LaneSize, Limits};
use minefield_functions::admin;
use tokio_tungstenite::connect_async;

use crate::support::serving::{FOR_EVER, gateway, limits, listen_for_sockets, rest_of, send_raw};
use crate::support::*;

/// The whole answer. The route is not in the OpenAPI file, against which a `Client` would check it.
async fn scrape(address: &str, key: Option<&str>) -> String {
    let header = key.map(|key| format!("Authorization: Bearer {key}\r\n")).unwrap_or_default();
    rest_of(send_raw(address, &format!("GET /metrics HTTP/1.0\r\n{header}\r\n")).await).await
}

#[tokio::test]
async fn only_a_key_reads_the_metrics() {
    let world = World::new().await;
    let address = listen_for_sockets(&world, &gateway(&world, limits())).await;
    let mut callers = vec![(None, 401), (Some(world.player("Ada").await.token), 403)];
    for (name, role, status) in [
        ("a", "organiser", 200),
        ("b", "moderator", 200),
        ("c", "owner", 200),
        ("revoked", "owner", 401),
    ] {
        callers.push((Some(admin::create_key(&world.app, name, role).await.unwrap()), status));
    }
    admin::revoke_key(&world.app, "revoked").await.unwrap();

    for (key, status) in callers {
        let answer = scrape(&address, key.as_deref()).await;
        assert!(answer.starts_with(&format!("HTTP/1.0 {status}")), "{answer}");
        assert_eq!(answer.contains("minefield_open_sockets"), status == 200);
    }
}

#[tokio::test]
async fn they_count_requests_messages_and_overload_by_route_and_never_by_path() {
    let world = World::new().await;
    let key = admin::create_key(&world.app, "prometheus", "moderator").await.unwrap();
    let lists = Lane::new(LaneSize { at_once: 1, waiting: 1, max_wait: FOR_EVER });
    let gateway = gateway(&world, Limits { lists, ..limits() });
    let address = listen_for_sockets(&world, &gateway).await;
    let client = Client::through(gateway.clone());

    let game = client.create(layout("*..")).await;
    for column in [0, 0, 7] {
        client.act(&game, "mark", cell(0, column)).await;
    }
    rest_of(send_raw(&address, "GET /no-such-path HTTP/1.0\r\n\r\n").await).await;
    let _running = gateway.limits.lists.turn().await.unwrap();
    let mut waiting = Box::pin(gateway.limits.lists.turn());
    assert!((&mut waiting).now_or_never().is_none());
    client.get(GAMES).await.expect(503);
    let (mut socket, _) = connect_async(format!("ws://{address}/ws")).await.unwrap();
    socket.send(r#"{"action": "no-such-action"}"#.into()).await.unwrap();
    socket.next().await.unwrap().unwrap();

    // A message is counted just after its answer.
    let mut text = String::new();
    for _ in 0..1_000 {
        text = scrape(&address, Some(&key)).await;
        if text.contains("socket-default") {
            break;
        }
    }
    for line in [
        "content-type: text/plain; version=0.0.4",
        r#"minefield_requests_total{route="mark-cell",status="200"} 2"#,
        r#"minefield_requests_total{route="mark-cell",status="400"} 1"#,
        r#"minefield_requests_total{route="socket-default",status="400"} 1"#,
        r#"minefield_request_duration_seconds_bucket{route="mark-cell",le="+Inf"} 3"#,
        r#"minefield_turned_away_total{route="list-games"} 1"#,
        r#"minefield_lane_requests{lane="lists",state="running"} 1"#,
        r#"minefield_lane_requests{lane="lists",state="waiting"} 1"#,
        r#"minefield_lane_requests{lane="solver",state="running"} 0"#,
        "minefield_open_sockets 1",
        r#"minefield_webhook_posts_total{outcome="lost"} 0"#,
    ] {
        assert!(text.lines().any(|found| found == line), "{line} is not in {text}");
    }
    assert!(!text.contains("no-such") && !text.contains("/users"));
}
