use rand::SeedableRng;
use rand::rngs::StdRng;

use super::inputs::next_inputs;
use super::*;

/// The item's largest size while a full room plays a round to its end.
async fn largest_item(game: &str, names: &[&str]) -> usize {
    let world = World::new().await;
    let mut party = Party::named(&world, game, &names[..seats_of(game)]).await;
    party.start(&world, "large").await;
    let solution = party.solution(&world).await;
    let rng = &mut StdRng::seed_from_u64(1);
    let mut largest = 0;
    for seat in (0..party.sockets.len()).cycle().take(2_000) {
        world.clock.advance(Duration::from_secs(1));
        let view = party.ask(seat, "sync", json!({})).await;
        let mut inputs = next_inputs(&view, &solution, rng);
        inputs.truncate(32);
        let seq = view["ack"].as_u64().unwrap() + 1;
        let view = party.ask(seat, "play", json!({"seq": seq, "inputs": inputs})).await;
        largest = largest.max(item_size(&world.room_item(&party.room).await));
        if view["phase"] == "finished" {
            assert!(cells(&board(&view), "abcd").len() >= 20, "{view}");
            return largest;
        }
    }
    panic!("the {game} does not end");
}

#[tokio::test]
async fn a_full_room_is_within_1_kb_with_usual_names_and_2_kb_with_the_longest() {
    let longest = "💣".repeat(32);
    for game in ["race", "chase"] {
        let typical = largest_item(game, &TYPICAL_NAMES).await;
        let most = largest_item(game, &[longest.as_str(); 4]).await;
        assert!(typical <= 1024 && most <= 2048, "{game}: {typical}, {most}");
    }
}

/// Eight players flag the mines and reveal the rest. Each also sets two wrong flags, and tries a mine.
/// Returns the size of the largest room that is written, which is the one with the result to settle.
async fn play_expert_round(world: &World, party: &mut Party, game: &str) -> usize {
    party.start_on(world, "expert").await;
    let mines = cells(&party.solution(world).await, "*");
    let safe = party.covered_safe_cells(world).await;
    let (wrong, safe) = safe.split_at(2);
    for seat in 0..8 {
        let mistakes = [on("flag", wrong[0]), on("flag", wrong[1]), on("reveal", mines[50])];
        party.play(seat, &mistakes).await;
        if game == "coop" {
            party.play(seat, &[on("point", wrong[0])]).await;
        }
    }

    let mut inputs = Vec::from_iter(mines.iter().map(|&cell| on("flag", cell)));
    inputs.extend(safe.iter().map(|&cell| on("reveal", cell)));
    // In Co-op they take turns cell by cell, so that no two flags in a row are one player's.
    let sharers = if game == "coop" { 8 } else { 1 };
    for batch in inputs.chunks(32 * sharers) {
        world.clock.advance(Duration::from_secs(5));
        for seat in 0..8 {
            let share = batch.iter().skip(seat % sharers).step_by(sharers);
            party.play(seat, &Vec::from_iter(share.cloned())).await;
        }
    }
    // It ends with the wrong flags standing, which leaves the most to store.
    admin::end_room(&world.app, &party.room).await.unwrap();
    assert_eq!(party.ask(0, "sync", json!({})).await["result"]["reason"], "timeout");

    let calls = world.proxy.take_calls();
    let items = calls.iter().map(|(_, call)| &call["Item"]);
    items.filter(|item| item["sk"]["S"] == "room").map(item_size).max().unwrap()
}

#[tokio::test]
async fn eight_on_an_expert_board_are_within_2_kb_with_the_result_of_the_round_before() {
    for game in ["coop", "sprint"] {
        let world = World::new().await;
        let mut party = Party::gather(&world, game, 8).await;
        party.start_on(&world, "expert").await;
        admin::end_room(&world.app, &party.room).await.unwrap();
        party.open_next_lobby().await;
        let bytes = play_expert_round(&world, &mut party, game).await;
        println!("{game}: {bytes} bytes");
        assert!(bytes <= 2048, "{game}: {bytes}");
    }
}

#[tokio::test]
async fn the_giant_board_with_the_longest_names_and_two_results_fits_a_frame() {
    let longest = "💣".repeat(32);
    for game in ["coop", "sprint"] {
        let world = World::new().await;
        let mut party = Party::named(&world, game, &[longest.as_str(); 8]).await;
        let mut view = Value::Null;
        for _ in 0..2 {
            party.start_on(&world, "giant").await;
            admin::end_room(&world.app, &party.room).await.unwrap();
            view = party.ask(0, "sync", json!({})).await;
            party.open_next_lobby().await;
        }
        assert!(view["result"].is_object() && view["last_result"].is_object());
        assert_eq!(cells(&board(&view), "*").len(), 400);
        let bytes = view.to_string().len();
        println!("{game}: {bytes} bytes");
        assert!(bytes <= 32 * 1024, "{game}: {bytes}");
    }
}

#[tokio::test]
async fn a_room_is_gone_a_day_after_its_last_change_even_if_its_item_is_not() {
    let world = World::new().await;
    world.clock.stop();
    let party = Party::gather(&world, "race", 1).await;
    let expiry = |items: &[Value], kind: &str| {
        items.iter().find(|item| item["sk"]["S"] == kind).unwrap()["expires_at"]["N"].clone()
    };
    let items = world.items().await;
    assert_eq!(
        ["room", "connection", "player"].map(|kind| expiry(&items, kind)),
        [json!("1767348000"), json!("1767272400"), json!(null)]
    );
    let rule = world.call_database("DescribeTimeToLive", json!({"TableName": "minefield"})).await;
    assert_eq!(
        rule["TimeToLiveDescription"],
        json!({"AttributeName": "expires_at", "TimeToLiveStatus": "ENABLED"})
    );

    world.clock.advance(Duration::from_secs(86_400));
    assert_eq!(party.players[0].client.get(&format!("/rooms/{}", party.room)).await.status, 404);
}

/// The fixtures are items as a release stored them. Never regenerate one; add more beside it.
#[tokio::test]
async fn rooms_stored_in_every_format_open_and_play_on() {
    let fixtures = [1, 2, 3].map(|format| files(&format!("tests/fixtures/room-{format}")));
    assert_eq!(fixtures.each_ref().map(|files| files.len()), [7, 1, 2]);
    for text in fixtures.iter().flat_map(|files| files.values()) {
        let fixture: Value = serde_json::from_str(text).unwrap();
        let world = World::new().await;
        let view = &fixture["view"];
        world.put_items(fixture["items"].as_array().unwrap()).await;
        world.clock.stop();
        world.clock.advance(Duration::from_millis(
            view["server_time"].as_u64().unwrap() - 1_767_261_600_000,
        ));
        let client = world.with_token(fixture["token"].as_str().unwrap());
        let path = format!("/rooms/{}", view["room"].as_str().unwrap());
        let opened = client.get(&path).await.expect(200).json;
        assert_eq!(&cut_to_the_shape_of(&opened, view), view);

        if let Some(hidden) = fixture.get("hidden") {
            assert_eq!(&json!(world.solution(&path[7..]).await), hidden);
        }
        if view["mode"] == "public" {
            let queued = client
                .post("/rooms/messages", json!({"action": "queue", "game": view["game"]}))
                .await;
            assert_eq!(queued.json["room"], view["room"]);
            invoke(&world.app, fixture["connection"].as_str().unwrap(), 0, None).await;
            assert_eq!(
                each(
                    &json!(
                        world.stored_room(&path[7..]).await.view(Audience::Outsider, 0).unwrap()
                    ),
                    "connected"
                )[0],
                false
            );
        }
        if let Some(solution) = fixture.get("solution") {
            world.clock.advance(Duration::from_secs(7_200));
            assert_eq!(&client.get(&path).await.json["board"], solution);
        }
    }
}

#[tokio::test]
async fn a_stored_match_of_format_4_is_listed_and_plays_on_to_its_end() {
    let stored = fixture("room-4/race-match-second-round");
    let world = World::new().await;
    world.clock.stop();
    world.put_items(stored["items"].as_array().unwrap()).await;
    let client = world.with_token(stored["token"].as_str().unwrap());
    let listed = client.get("/rooms").await.expect(200).json;
    assert_eq!(cut_to_the_shape_of(&listed[0], &stored["listed"]), stored["listed"]);

    let room = &listed[0]["room"];
    let leave = json!({"action": "leave", "room": room, "round": 2});
    let ended = client.post("/rooms/messages", leave).await.expect(200).json;
    assert_eq!((&ended["maker"], &ended["match"]["winner"]), (&stored["maker"], &stored["rival"]));
    world.clock.advance(Duration::from_secs(60));
    let types = Value::from_iter(world.events().await.iter().map(|event| event["type"].clone()));
    assert_eq!(types, json!(["round.finished", "match.finished"]));
}
