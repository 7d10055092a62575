//! A signed-out, a banned and a deleted player's token, on every route and message.
//!
//! `players.rs` shows that each of these requests succeeds while the token is good.

use super::*;

#[derive(Clone, Copy, Debug)]
enum Fate {
    SignedOut,
    Banned,
    Deleted,
}

const FATES: [Fate; 3] = [Fate::SignedOut, Fate::Banned, Fate::Deleted];

impl Fate {
    /// In another process than the one that serves the test.
    async fn befall(self, world: &World, player: &Player) {
        let elsewhere = world.rival.with_token(&player.token);
        match self {
            Self::SignedOut => {
                let devices = elsewhere.devices().await;
                let own = devices.iter().find(|device| device["current"] == true).unwrap();
                elsewhere.sign_out(own).await.expect(204);
            }
            Self::Banned => {
                drop(admin::ban(&world.cold_app(), &player.id, None, None).await.unwrap())
            }
            Self::Deleted => drop(elsewhere.delete("/players/me").await.expect(204)),
        }
        world.clock.advance(CONTRACT_DELAY);
    }

    fn refusal(self) -> (u16, &'static str) {
        match self {
            Self::Banned => (403, "banned"),
            Self::SignedOut | Self::Deleted => REFUSED,
        }
    }
}

#[tokio::test]
async fn every_route_that_takes_a_token_refuses_it_and_changes_nothing() {
    for fate in FATES {
        let scene = Scene::new().await;
        fate.befall(&scene.world, &scene.ada).await;
        let before = scene.world.items().await;
        let mut walked = 0;
        for route in Scene::routes() {
            let mut operations = spec::operations().map(|(_, _, operation)| operation);
            let operation = operations.find(|found| found["operationId"] == route.name).unwrap();
            if operation["security"] != json!([]) {
                let reply = scene.request(&scene.ada.client, route).await;
                assert_eq!(reply.outcome(), fate.refusal(), "{fate:?} on {}", route.name);
                walked += 1;
            }
        }
        for action in ACTIONS {
            let reply = scene.ada.client.post("/rooms/messages", scene.message(action, "")).await;
            assert_eq!(reply.outcome(), fate.refusal(), "{fate:?} on {action}");
        }
        assert!(walked >= 24 && scene.world.items().await == before, "{fate:?}: {walked}");
    }
}

#[tokio::test]
async fn every_message_on_a_seated_socket_is_refused() {
    for fate in FATES {
        for action in ACTIONS {
            let mut scene = Scene::new().await;
            fate.befall(&scene.world, &scene.ada).await;
            let frame = scene.lobby_socket.ask(scene.message(action, &scene.ada.token)).await;
            let shows_token = matches!(action, "join" | "queue" | "watch");
            let code = if shows_token { fate.refusal().1 } else { "not_seated" };
            assert_eq!(frame["code"], code, "{fate:?} on {action}");
        }
    }
}

#[tokio::test]
async fn a_banned_players_code_signs_nobody_in_until_the_ban_is_lifted() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    let code = ada.client.code("link").await;
    Fate::Banned.befall(&world, &ada).await;
    assert_eq!(world.sign_in(&code).await.outcome(), (403, "banned"));
    let games = format!("/users/{}/games", ada.id);
    ada.client.get(&games).await.expect(403);
    admin::unban(&world.cold_app(), &ada.id).await.unwrap();
    ada.client.get(&games).await.expect(200);
    world.sign_in(&code).await.expect(201);
}

#[tokio::test]
async fn in_a_race_a_ban_or_a_deletion_forfeits_and_a_sign_out_only_disconnects() {
    for fate in FATES {
        let world = World::new().await;
        let ada = world.player("Ada").await;
        let phone = ada.client.another_device().await;
        let bob = world.player("Bob").await;
        let mut sockets = [world.socket(), world.socket(), world.socket()];
        sockets[0].queue(&phone, "race").await;
        let room = sockets[1].queue(&bob, "race").await["room"].take();
        fate.befall(&world, &phone).await;

        let sync = json!({"action": "sync", "room": room});
        let view = sockets[1].ask(sync.clone()).await;
        assert_eq!(view["players"][0]["connected"], false, "{fate:?}");
        assert_eq!(view.to_string().contains("Ada"), !matches!(fate, Fate::Deleted));
        assert_eq!(sockets[0].ask(sync).await["code"], "not_seated");
        if let Fate::SignedOut = fate {
            let back = sockets[2].join(&ada, room.as_str().unwrap()).await;
            assert_eq!((&back["phase"], &back["you"]), (&json!("playing"), &json!(0)));
        } else {
            assert_eq!(view["result"]["reason"], "forfeit");
        }
    }
}

#[tokio::test]
async fn a_seat_on_a_new_device_is_not_lost_to_what_another_function_remembers() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    let bob = world.player("Bob").await;
    let room = ada.client.post("/rooms", json!({"game": "chase"})).await.json["room"].take();
    let join = json!({"action": "join", "room": room});
    let elsewhere = world.rival.with_token(&bob.token);
    ada.client.post("/rooms/messages", join.clone()).await.expect(200);
    elsewhere.post("/rooms/messages", join.clone()).await.expect(200);

    let mut socket = world.socket();
    socket.join(&ada.client.another_device().await, room.as_str().unwrap()).await;
    let view = elsewhere.post("/rooms/messages", join).await.json;
    assert_eq!(view["players"][0]["connected"], true);
}

#[tokio::test]
async fn a_watcher_stops_being_pushed_to() {
    for fate in FATES {
        let world = World::new().await;
        let ada = world.player("Ada").await;
        let bob = world.player("Bob").await;
        let room = bob.client.post("/rooms", json!({"game": "chase"})).await.json["room"].take();
        let mut socket = world.socket();
        socket.ask(json!({"action": "watch", "room": room, "token": ada.token})).await;
        fate.befall(&world, &ada).await;
        let view = world.socket().join(&bob, room.as_str().unwrap()).await;
        assert_eq!((&view["watchers"], socket.frames().len()), (&json!(0), 0), "{fate:?}");
    }
}
