//! What rooms leave in the feed.

use super::*;

/// Each room's events, as their types.
async fn types_by_room(world: &World, rooms: &[Value]) -> Vec<String> {
    let events = world.events().await;
    let types = |room: &Value| {
        let own = events.iter().filter(|event| event["data"]["room"] == *room);
        Vec::from_iter(own.map(|event| event["type"].as_str().unwrap())).join(" ")
    };
    rooms.iter().map(types).collect()
}

async fn begin_match(players: [&Player; 2]) -> Value {
    let room = players[0].client.make_match(&players, json!({})).await;
    for player in players {
        player.join(&room).await.expect(200);
    }
    room
}

const WHOLE_MATCH: &str = "round.started round.finished match.finished";

#[tokio::test]
async fn a_match_has_its_events_once_and_in_order_whatever_befalls_the_call_that_ends_it() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let mut rooms = Vec::new();
    for (nth, mishap) in mishaps(8) {
        let room = begin_match([&ada, &bob]).await;
        mishap.befall(&world, nth, bob.leave(&room)).await;
        bob.leave(&room).await;
        assert_eq!(ada.client.room(&room).await["match"]["winner"], ada.id, "{mishap:?} at {nth}");
        assert!(!world.stored_room(room.as_str().unwrap()).await.has_unsettled());
        rooms.push(room);
    }
    assert_eq!(types_by_room(&world, &rooms).await, vec![WHOLE_MATCH; rooms.len()]);
}

#[tokio::test]
async fn a_match_that_nobody_played_has_its_event_once_whatever_befalls_the_key_that_asks() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let mut rooms = Vec::new();
    for (nth, mishap) in mishaps(8) {
        let minute = Duration::from_secs(60);
        let room = key.make_match(&[&ada, &bob], json!({"show_by": world.time_in(minute)})).await;
        world.clock.advance(minute);
        mishap.befall(&world, nth, key.get(&format!("/rooms/{}", room.as_str().unwrap()))).await;
        assert_eq!(key.room(&room).await["match"]["over"], true);
        rooms.push(room);
    }
    assert_eq!(types_by_room(&world, &rooms).await, vec!["match.finished"; rooms.len()]);
}

#[tokio::test]
async fn a_round_has_at_most_one_start_whatever_befalls_the_call_that_starts_it() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let mut rooms = Vec::new();
    for (nth, mishap) in mishaps(9) {
        let room = json!(create_room(&ada, "race").await);
        ada.join(&room).await.expect(200);
        mishap.befall(&world, nth, bob.join(&room)).await;
        assert_eq!(bob.join(&room).await.json["you"], 1);
        rooms.push(room);
    }
    let types = types_by_room(&world, &rooms).await;
    for ((_, mishap), types) in mishaps(9).zip(&types) {
        let may_be_lost = !matches!(mishap, Mishap::LosesReply);
        assert!(
            types == "round.started" || (types.is_empty() && may_be_lost),
            "{mishap:?}: {types}"
        );
    }
}

#[tokio::test]
async fn a_restored_room_has_no_second_event_even_once_its_players_records_are_gone() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let rooms = [begin_match([&ada, &bob]).await, world.begin_race([&ada, &bob]).await];
    let mut backups = Vec::new();
    for room in &rooms {
        backups.push(world.room_item(room.as_str().unwrap()).await);
        bob.leave(room).await.expect(200);
    }
    for player in [&ada, &bob] {
        player.client.delete("/players/me").await.expect(204);
    }
    world.put_items(&backups).await;
    for room in &rooms {
        assert_eq!(key.room(room).await["phase"], "finished");
    }
    assert_eq!(types_by_room(&world, &rooms).await, [WHOLE_MATCH, "round.started round.finished"]);
}

#[tokio::test]
async fn the_end_of_a_match_follows_its_round_even_from_a_function_with_a_slow_clock() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let room = begin_match([&ada, &bob]).await;
    world.proxy.script("TransactWriteItems", [Fault::Pass, Fault::Deny]);
    bob.leave(&room).await.expect(200);
    world.proxy.heal();
    assert!(world.stored_room(room.as_str().unwrap()).await.has_unsettled());

    let slow = Client::direct(world.app_with_clock_behind(Duration::from_secs(2)));
    slow.with_token(&ada.token).room(&room).await;
    assert_eq!(types_by_room(&world, &[room]).await, [WHOLE_MATCH]);
}

#[tokio::test]
async fn a_void_round_has_a_start_and_no_end() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let room = world.queue_up(&[&ada, &bob], "race").await;
    assert_eq!(bob.leave(&room).await.json["result"]["void"], true);
    let [event] = world.events().await.try_into().unwrap();
    let who = |player: &Player, name| json!({"id": player.id, "name": name, "external_id": null});
    assert_eq!(
        event["data"],
        json!({"room": room, "game": "race", "round": 1, "players": [who(&ada, "Ada"), who(&bob, "Bob")]})
    );
}
