//! What a client that has gone wrong can do under the default settings, and that play stays clear of it.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use minefield::serve::{Gateway, Limits, SocketQuota};
use minefield_functions::{App, Clock, routes};
use serde_json::{Value, json};
use tokio_tungstenite::connect_async;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::client::IntoClientRequest;

use crate::support::serving::{gateway, limits, listen_for_sockets};
use crate::support::*;

fn limited(world: &World) -> App {
    world.clock.stop();
    world.cold_app().with_rate_limits(true)
}

fn log_lines(world: &World) -> Vec<Value> {
    world.take_log().iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The most that the web client asks of each route, in requests a minute, for as long as one likes.
const FASTEST_PLAY: [(&str, u32); 13] = [
    ("play-moves", 600),
    ("create-game", 60),
    ("get-review", 60),
    ("get-replay", 60),
    ("get-hint", 120),
    ("analyze-position", 120),
    ("get-leaderboard", 120),
    ("get-profile", 60),
    ("list-games", 30),
    ("get-tictactoe", 120),
    ("socket-play", 600),
    ("socket-sync", 250),
    // A room that is played by polling.
    ("send-message", 850),
];

#[test]
fn an_allowance_covers_the_fastest_play_and_is_at_most_a_quarter_of_its_throttle() {
    let http = routes::ALL.iter().map(|route| (route.name, route.needs));
    let all =
        Vec::from_iter(http.chain(routes::SOCKET.iter().map(|route| (route.name, route.needs))));
    assert!(all.iter().all(|(_, needs)| needs.callers >= 4));
    for (name, a_minute) in FASTEST_PLAY {
        let (_, needs) = all.iter().find(|(route, _)| *route == name).unwrap();
        let rate = needs.throttle.unwrap_or(routes::Throttle::DEFAULT).rate;
        assert!(60 * rate / needs.callers >= a_minute, "{name}");
    }
}

#[tokio::test]
async fn what_a_caller_stores_is_charged_by_its_size_on_every_route() {
    let world = World::new().await;
    let client = Client::direct(limited(&world));
    let stored = async || -> usize {
        let count =
            world.call_database("Scan", json!({"TableName": "minefield", "Limit": 1})).await;
        item_size(&count["Items"][0])
    };
    let largest = json!({"difficulty": 256});
    let mut made = 0;
    let refusal = loop {
        // Well within the route's own allowance.
        world.clock.advance(Duration::from_secs(1));
        let reply = client.post(GAMES, largest.clone()).await;
        if reply.status != 201 {
            break reply;
        }
        made += 1;
        assert!(made < 400, "it was never refused");
    };
    let size = stored().await;
    assert!((5_000_000..10_000_000).contains(&(made * size)), "{made} of {size} bytes");
    assert_eq!(refusal.outcome(), (429, "rate_limited"));
    assert_eq!(client.post("/game/create", json!({})).await.status, 429);
    client.get(&format!("{GAMES}?limit=1")).await.expect(200);
    client.seen_at("192.0.2.1").post(GAMES, largest.clone()).await.expect(201);

    // From here on it gets what the clock pays off.
    let began = world.clock.now();
    let mut made = 0;
    while made < 10 {
        let reply = client.post(GAMES, largest.clone()).await;
        match reply.status {
            201 => made += 1,
            _ => world
                .clock
                .advance(Duration::from_secs(reply.header("retry-after").parse().unwrap())),
        }
    }
    let a_day = (made * size) as f64 * 86_400.0 / (world.clock.now() - began).as_secs_f64();
    assert!((50e6..125e6).contains(&a_day), "{a_day}");
}

#[tokio::test]
async fn repeated_refusals_are_summed_up_in_the_log() {
    let world = World::new().await;
    let client = Client::direct(limited(&world));
    let mut refused = 0;
    for _ in 0..100 {
        refused += u64::from(client.get("/games").await.status == 429);
    }
    let lines = log_lines(&world);
    assert_eq!((refused, lines.len()), (95, 6));
    world.clock.advance(Duration::from_secs(10));
    client.get("/ping").await.expect(200);
    let [sum, ping] = log_lines(&world).try_into().unwrap();
    assert_eq!(
        json!([sum["route"], sum["status"], sum["repeats"], sum["caller"], ping["route"]]),
        json!(["list-tictactoe", 429, 94, lines[5]["caller"], "ping"])
    );
}

#[tokio::test]
async fn a_clock_that_is_set_back_puts_nobody_in_debt() {
    let world = World::new().await;
    for app in [limited(&world), limited(&world).as_one_of_many()] {
        let client = Client::direct(app);
        for _ in 0..2 {
            client.get("/ping").await.expect(200);
            client.post("/players", json!({})).await.expect(201);
            world.clock.set_back(Duration::from_secs(3_600));
        }
        // Nor does it forgive one.
        while client.get("/games").await.status == 200 {}
        world.clock.set_back(Duration::from_secs(3_600));
        assert_eq!(client.get("/games").await.header("retry-after"), "4");
    }
}

#[tokio::test]
async fn on_lambda_the_players_of_one_school_do_not_share_a_sockets_allowance() {
    let world = World::new().await;
    let function = Arc::new(limited(&world).as_one_of_many());
    let mut sockets = [(); 2].map(|()| world.socket().served_by(&function));
    let start = json!({"action": "start", "room": "bbbbbbbbbb", "round": 1});
    while sockets[0].ask(start.clone()).await["code"] != "rate_limited" {}
    assert_eq!(sockets[1].ask(start).await["code"], "not_found");
}

#[tokio::test]
async fn the_log_tells_once_of_a_proxy_that_is_not_trusted() {
    let world = World::new().await;
    for (trusted_proxies, header, value, warnings) in [
        (0, "accept", "*/*", 0),
        (0, "x-forwarded-for", "192.0.2.1", 1),
        (0, "forwarded", "for=192.0.2.1", 1),
        (1, "x-forwarded-for", "192.0.2.1", 0),
        (1, "x-forwarded-for", "192.0.2.1, 10.0.0.1", 1),
    ] {
        let client =
            Client::through(Gateway::new(world.app.clone(), limits(), trusted_proxies).unwrap());
        for _ in 0..3 {
            client.send("GET", "/ping", &[(header, value)], "").await.expect(200);
        }
        let log = world.take_log().concat();
        assert_eq!(log.matches("TRUSTED_PROXIES").count(), warnings, "{trusted_proxies}: {value}");
        assert!(!log.contains("192.0.2.1"));
    }
}

#[tokio::test]
async fn an_address_has_only_so_many_sockets() {
    let world = World::new().await;
    let limits = Limits { sockets_per_ip: SocketQuota::of(2), ..limits() };
    let gateway = Gateway::new(world.app.clone(), limits, 1).unwrap();
    let server = listen_for_sockets(&world, &Arc::new(gateway)).await;
    let connect = async |caller: &str| {
        let mut request = format!("ws://{server}/ws").into_client_request().unwrap();
        request.headers_mut().insert("x-forwarded-for", caller.parse().unwrap());
        connect_async(request).await.ok()
    };
    let first = connect("2001:db8::1").await.unwrap();
    let _second = connect("2001:db8::2").await.unwrap();
    assert!(connect("2001:db8::3").await.is_none());
    assert!(connect("192.0.2.1").await.is_some());
    drop(first);
    for _ in 0..6_000 {
        if connect("2001:db8::3").await.is_some() {
            return;
        }
        tokio::time::sleep(Duration::from_millis(10)).await;
    }
    panic!("a closed socket's place is never free");
}

#[tokio::test]
async fn a_socket_that_neither_sits_down_nor_watches_is_closed() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    let room = ada.client.post("/rooms", json!({"game": "chase"})).await.json["room"].take();
    let limits = Limits { time_to_enter: Duration::from_secs(1), ..limits() };
    let server = listen_for_sockets(&world, &gateway(&world, limits)).await;
    // On a slow machine the time can run out before the answer comes.
    let answered = async |action: &str| {
        for _ in 0..100 {
            let (mut socket, _) = connect_async(format!("ws://{server}/ws")).await.unwrap();
            let message = json!({"action": action, "room": room, "token": ada.token});
            drop(socket.send(Message::text(message.to_string())).await);
            if socket.next().await.is_some_and(|frame| frame.is_ok_and(|frame| frame.is_text())) {
                return socket;
            }
        }
        panic!("{action} is never answered");
    };
    let sockets = [answered("join").await, answered("watch").await];

    // It was opened last, so by now the others' time is up too.
    assert!(answered("sync").await.next().await.unwrap().unwrap().is_close());
    for mut socket in sockets {
        socket
            .send(Message::text(json!({"action": "sync", "room": room}).to_string()))
            .await
            .unwrap();
        assert!(socket.next().await.unwrap().unwrap().is_text());
    }
}
