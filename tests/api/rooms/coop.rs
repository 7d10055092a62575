use super::*;

#[tokio::test]
async fn one_starts_alone_and_seven_friends_join_in_mid_round() {
    let world = World::new().await;
    let mut party = Party::gather(&world, "coop", 1).await;
    party.start_on(&world, "expert").await;
    let safe = party.covered_safe_cells(&world).await;
    for (seat, name) in TYPICAL_NAMES.iter().enumerate().skip(1) {
        let joined = party.admit(&world, name).await;
        assert_eq!(json!([joined["phase"], joined["you"]]), json!(["playing", seat]));
        let view = party.play(seat, &[on("flag", safe[seat])]).await;
        assert_eq!(party.sockets[0].frames().pop().unwrap()["board"], view["board"]);
    }
    let view = party.ask(0, "sync", json!({})).await;
    assert_eq!(cells(&board(&view), "h"), [safe[7]]);
    assert_eq!(each(&view, "flags"), json!([0, 1, 1, 1, 1, 1, 1, 1]));

    // A leaver's seat is kept for them, with what they have done.
    party.ask(3, "leave", json!({})).await;
    assert_eq!(party.admit(&world, "Ninth").await["code"], "room_full");
    let back = party.sockets[3].join(&party.players[3], &party.room).await;
    let own = &back["players"][3];
    assert_eq!(json!([back["you"], own["gave_up"], own["flags"]]), json!([3, false, 1]));
    let view = party.play(3, &[on("reveal", safe[0])]).await;
    assert!(view["refused"].is_null() && view["players"][3]["score"].as_u64() > Some(0));

    let outside = party.play(0, &[json!({"do": "point", "row": -1, "column": 0})]).await;
    assert_eq!(outside["refused"]["code"], "off_the_board");
}

#[tokio::test]
async fn a_leaver_shares_first_place_and_only_a_cleared_board_is_a_win() {
    for (is_cleared, reason) in [(true, "cleared"), (false, "all_dead")] {
        let world = World::new().await;
        let mut party = Party::gather(&world, "coop", 3).await;
        party.start_on(&world, "beginner").await;
        party.ask(1, "leave", json!({})).await;
        // Being away for long forfeits nothing.
        party.sockets.pop().unwrap().close().await;
        world.clock.advance(Duration::from_secs(600));
        let solution = party.solution(&world).await;
        let chosen = cells(&solution, if is_cleared { "." } else { "*" });
        let end = party.reveal_all(&world, 0, &chosen).await;

        let standings = end["result"]["standings"].as_array().unwrap();
        let line = |line: &Value| json!([line["place"], line["gave_up"], line["alive"]]);
        assert_eq!(
            json!([end["result"]["reason"], Value::from_iter(standings.iter().map(line))]),
            json!([reason, [[1, false, is_cleared], [1, true, false], [1, false, is_cleared]]])
        );
        assert_eq!(each(&end, "wins"), json!([0, 0, 0]));
        assert_eq!(cells(&board(&end), "*A"), cells(&solution, "*"));
        let matches = party.players[1].client.get("/players/me/matches").await.expect(200).json;
        assert_eq!(json!([matches[0]["game"], matches[0]["rated"]]), json!(["coop", false]));
        let stats = admin::stats(&world.app).await.unwrap();
        let (_, count) = stats.iter().find(|(period, _)| period.kind == "coop").unwrap();
        assert_eq!((count.all, count.won), (1, Some(is_cleared.into())));
    }
}

#[tokio::test]
async fn the_round_ends_when_the_last_person_leaves_the_bots() {
    let world = World::new().await;
    let mut party = Party::gather(&world, "coop", 1).await;
    party.ask(0, "configure", json!({"bots": ["hard", "easy"]})).await;
    party.start_on(&world, "intermediate").await;
    assert_eq!(party.admit(&world, "Late").await["you"], 3);
    assert_eq!(party.ask(0, "leave", json!({})).await["phase"], "playing");
    assert_eq!(party.ask(1, "leave", json!({})).await["result"]["reason"], "deserted");

    let queued = party.players[0].send(json!({"action": "queue", "game": "coop"})).await;
    assert!(queued.expect(400).text.contains("no_queue"));
}
