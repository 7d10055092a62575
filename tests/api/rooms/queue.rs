use std::collections::BTreeMap;

use futures_util::future::join_all;
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;

/// Every public room as someone with no seat sees it.
async fn rooms(world: &World) -> Vec<Value> {
    let items = world.items().await;
    let rooms = items.iter().filter(|item| item["sk"]["S"] == "room");
    rooms.map(|item| json!(open_room(item).view(Audience::Outsider, 0).unwrap())).collect()
}

/// Each player has one seat in a game that is still on.
async fn assert_each_seated_once(world: &World, names: impl Iterator<Item = String>) {
    let rooms = rooms(world).await;
    let mut seats = BTreeMap::new();
    let players = |room: &Value| room["players"].as_array().unwrap().clone();
    for player in rooms.iter().filter(|room| room["phase"] != "finished").flat_map(players) {
        *seats.entry(player["name"].as_str().unwrap().to_owned()).or_insert(0) +=
            usize::from(player["connected"] == true);
    }
    seats.retain(|_, count| *count > 0);
    assert_eq!(seats, names.map(|name| (name, 1)).collect());
}

/// A client that keeps the rules of the queue.
struct Waiter {
    player: Player,
    socket: Socket,
    /// Its latest view, unless it must queue.
    view: Option<Value>,
}

impl Waiter {
    async fn many(world: &World, count: usize) -> Vec<Self> {
        let new = async |nth| {
            let player = world.player(&format!("Player {nth}")).await;
            Self { player, socket: world.socket(), view: None }
        };
        join_all((0..count).map(new)).await
    }

    async fn send(&mut self, message: Value) {
        self.socket.send_text(&message.to_string()).await;
        self.read();
    }

    fn read(&mut self) {
        let place = |view: &Value| (view["room"].clone(), view["version"].as_u64());
        for frame in self.socket.frames() {
            let is_old = self.view.as_ref().map(place).is_some_and(|(room, version)| {
                room == frame["room"] && version > frame["version"].as_u64()
            });
            if frame["type"] != "room" || !is_old {
                self.view = Some(frame).filter(|frame| frame["type"] == "room");
            }
        }
    }

    async fn queue(&mut self, game: &str) {
        self.send(json!({"action": "queue", "game": game, "token": self.player.token})).await;
    }

    /// What it does at `wake_at`.
    async fn wake(&mut self, game: &str) {
        self.read();
        if let Some(view) = self.view.as_ref().filter(|view| view["phase"] == "lobby") {
            assert!(
                view["wake_at"].as_u64().unwrap() <= view["server_time"].as_u64().unwrap() + 2_000
            );
            self.send(json!({"action": "sync", "room": view["room"]})).await;
        }
        if self.view.is_none() {
            self.queue(game).await;
        }
    }
}

/// Lets 4 s pass, after which at most one lobby may have anyone in it.
async fn assert_nobody_waits_beside_another(world: &World, waiters: &mut [Waiter], game: &str) {
    for _ in 0..2 {
        world.clock.advance(Duration::from_secs(2));
        join_all(waiters.iter_mut().map(|waiter| waiter.wake(game))).await;
    }
    let mut waiting = rooms(world).await;
    waiting.retain(|room| room["phase"] == "lobby" && room["players"][0].is_object());
    assert!(waiting.len() <= 1, "{waiting:?}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn two_hundred_who_queue_at_once_are_seated_at_the_first_try_with_few_writes() {
    let world = World::new().await;
    world.clock.freeze_with_real_pauses();
    let mut waiters = Waiter::many(&world, 200).await;
    world.proxy.take_calls();
    join_all(waiters.iter_mut().map(|waiter| waiter.queue("chase"))).await;
    assert!(waiters.iter().all(|waiter| waiter.view.is_some()));
    assert_each_seated_once(&world, (0..200).map(|nth| format!("Player {nth}"))).await;

    // Patience runs out where many contend for one item, whatever the clock says.
    let calls = world.proxy.take_calls();
    let mut attempts: BTreeMap<_, usize> = BTreeMap::new();
    for (_, body) in calls.iter().filter(|(operation, _)| operation == "PutItem") {
        *attempts
            .entry(["pk", "sk"].map(|key| body["Item"][key]["S"].as_str().unwrap()))
            .or_default() += 1;
    }
    let writes = calls.iter().filter(|(operation, _)| !operation.contains("Get")).count();
    assert!(writes <= 6 * 200 && attempts.values().all(|&count| count <= 30), "{writes}");
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn in_a_crowd_some_queue_twice_and_some_leave() {
    for game in ["race", "chase"] {
        let world = World::new().await;
        world.clock.freeze_with_real_pauses();
        let mut waiters = Waiter::many(&world, 60).await;
        let leaves = |nth: usize| nth.is_multiple_of(7);
        join_all(waiters.iter_mut().enumerate().map(async |(nth, waiter)| {
            let client = waiter.player.client.clone();
            let again = client.post("/rooms/messages", json!({"action": "queue", "game": game}));
            tokio::join!(waiter.queue(game), join_all((nth % 5 == 0).then_some(again)));
            if leaves(nth) {
                let room = &waiter.view.as_ref().unwrap()["room"];
                waiter.send(json!({"action": "leave", "room": room, "round": 1})).await;
            }
        }))
        .await;
        let stayers = waiters.into_iter().enumerate().filter(|(nth, _)| !leaves(*nth));
        let (mut names, mut waiters): (Vec<_>, Vec<_>) =
            stayers.map(|(nth, waiter)| (format!("Player {nth}"), waiter)).unzip();
        assert_nobody_waits_beside_another(&world, &mut waiters, game).await;

        // Someone whose opponent left during the countdown has won already.
        let mut is_on = waiters.iter_mut().map(|waiter| {
            waiter.read();
            waiter.view.as_ref().unwrap()["phase"] != "finished"
        });
        names.retain(|_| is_on.next().unwrap());
        assert_each_seated_once(&world, names.into_iter()).await;
    }
}

#[tokio::test]
async fn while_things_are_calm_a_newcomer_fills_the_gap_of_someone_who_left() {
    let world = World::new().await;
    let mut waiters = Waiter::many(&world, 12).await;
    let (stayers, leavers) = waiters.split_at_mut(4);
    stayers[0].queue("chase").await;
    for leaver in leavers {
        leaver.queue("chase").await;
        let view = leaver.view.take().unwrap();
        assert_eq!(view["players"][0]["name"], "Player 0");
        leaver.send(json!({"action": "leave", "room": view["room"], "round": 1})).await;
    }
    for stayer in &mut stayers[1..] {
        stayer.queue("chase").await;
    }
    assert_eq!(stayers[3].view.as_ref().unwrap()["phase"], "countdown");
}

#[tokio::test]
async fn someone_who_left_a_lobby_long_ago_meets_whoever_waits_now() {
    let world = World::new().await;
    let mut waiters = Waiter::many(&world, 4).await;
    waiters[0].queue("race").await;
    let room = waiters[0].view.take().unwrap()["room"].take();
    waiters[0].send(json!({"action": "leave", "room": room, "round": 1})).await;
    // This one's function dies with the room's other ticket.
    world.proxy.die_at(4, waiters[1].queue("race")).await;
    waiters[2].queue("race").await;
    waiters[0].queue("race").await;
    assert_eq!(each(waiters[0].view.as_ref().unwrap(), "name"), json!(["Player 2", "Player 0"]));
}

#[tokio::test]
async fn those_who_wait_go_on_when_an_operator_deletes_their_room_or_the_queue() {
    for deletes_room in [true, false] {
        let world = World::new().await;
        let mut waiters = Waiter::many(&world, 2).await;
        waiters[0].queue("race").await;
        let old = waiters[0].view.as_ref().unwrap()["room"].as_str().unwrap().to_owned();
        let target =
            if deletes_room { admin::Target::Room(&old) } else { admin::Target::Queue("race") };
        admin::delete(&world.app, target).await.unwrap();
        waiters[1].queue("race").await;
        assert_nobody_waits_beside_another(&world, &mut waiters, "race").await;
        waiters[0].read();
        let view = waiters[0].view.as_ref().unwrap();
        assert!(view["room"] != old && view["phase"] != "lobby", "{view}");
    }
}

#[tokio::test]
async fn functions_that_die_between_writes_seat_nobody_twice_and_strand_nobody() {
    let world = World::new().await;
    let mut waiters = Waiter::many(&world, 21).await;
    let rng = &mut StdRng::seed_from_u64(1);
    for _ in 0..60 {
        let waiter = &mut waiters[rng.random_range(0..21)];
        world.proxy.die_at(rng.random_range(3..11), waiter.queue("race")).await;
    }
    for waiter in &mut waiters {
        waiter.queue("race").await;
    }
    assert_nobody_waits_beside_another(&world, &mut waiters, "race").await;
    assert_each_seated_once(&world, (0..21).map(|nth| format!("Player {nth}"))).await;
}

#[tokio::test]
async fn queueing_again_returns_to_a_game_and_after_it_finds_another() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    let bob = world.player("Bob").await;
    let mut first = world.socket();
    let mut second = world.socket();
    let room = first.queue(&ada, "race").await["room"].take();
    assert_eq!(each(&first.queue(&ada, "race").await, "name"), json!(["Ada"]));
    assert_eq!(second.queue(&bob, "race").await["phase"], "countdown");
    let waiting = world
        .player("Eve")
        .await
        .client
        .post("/rooms/messages", json!({"action": "queue", "game": "race"}))
        .await
        .json;
    assert_eq!(first.queue(&ada, "race").await["room"], room);

    second.ask(json!({"action": "leave", "room": room, "round": 1})).await;
    let next = first.queue(&ada, "race").await;
    assert_eq!((&next["room"], each(&next, "name")), (&waiting["room"], json!(["Eve", "Ada"])));
    assert_each_seated_once(&world, ["Ada", "Eve"].map(str::to_owned).into_iter()).await;
}

#[tokio::test]
async fn a_queue_that_was_left_for_days_opens_a_new_room() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    let mut socket = world.socket();
    let old = socket.queue(&ada, "chase").await;
    world.clock.advance(Duration::from_secs(3 * 86_400));
    let new = socket.queue(&ada, "chase").await;
    assert!(new["room"] != old["room"] && new["phase"] == "lobby", "{new}");
}

#[tokio::test]
async fn a_queue_whose_tickets_never_move_gives_up_as_busy() {
    let world = World::new().await;
    let mut sockets = [world.socket(), world.socket(), world.socket()];
    for socket in &mut sockets[..2] {
        socket.queue(&world.player("Ada").await, "race").await;
    }
    let late = world.player("Eve").await;
    let tickets =
        world.items().await.into_iter().find(|item| item["sk"]["S"] == "tickets").unwrap();
    let same = move || Fault::Answer(json!({"Attributes": tickets}));
    world.proxy.plan(move |operation| if operation == "UpdateItem" { same() } else { Fault::Pass });
    assert_eq!(sockets[2].queue(&late, "race").await["code"], "busy");
}

#[tokio::test]
async fn a_pause_refuses_new_rooms_and_the_queue_but_lets_a_player_back_into_their_round() {
    let world = World::new().await;
    let [ada, bob, eve] =
        [world.player("Ada").await, world.player("Bob").await, world.player("Eve").await];
    let room = world.begin_race([&ada, &bob]).await;
    let pause = json!({"paused": true}).to_string();
    world.key("owner").await.send("PATCH", "/operator/settings", &[], pause).await.expect(200);
    world.clock.advance(Duration::from_secs(25));

    assert_eq!(eve.client.post("/rooms", json!({"game": "race"})).await.outcome(), (503, "paused"));
    assert_eq!(world.socket().queue(&eve, "race").await["code"], "paused");
    assert_eq!(world.socket().queue(&ada, "race").await["room"], room);
    bob.leave(&room).await.expect(200);
    assert_eq!(world.socket().queue(&ada, "race").await["code"], "paused");
}
