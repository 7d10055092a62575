use super::*;

#[tokio::test]
async fn the_others_get_a_push_only_when_what_they_can_see_has_changed() {
    let world = World::new().await;
    let mut party = Party::gather(&world, "sprint", 2).await;
    party.start_on(&world, "expert").await;
    let (_, mut watcher) = watchers::watcher(&world, &party).await;
    let mut view = party.ask(0, "sync", json!({})).await;
    let rivals_board = party.ask(1, "sync", json!({})).await["board"].take();
    let mines = cells(&party.solution(&world).await, "*");
    let numbers = cells(&party.solution(&world).await, "12345678");
    let mut safe = party.covered_safe_cells(&world).await;
    safe.retain(|cell| numbers.contains(cell));

    let reveals = safe[..8].iter().map(|&cell| on("reveal", cell));
    let inputs = [on("flag", mines[0])].into_iter().chain(reveals).chain([on("reveal", mines[1])]);
    let mut pushes = 0;
    for input in inputs {
        let after = party.play(0, &[input]).await;
        assert_ne!(after["board"], view["board"]);
        let is_news = after["players"] != view["players"];
        for (socket, board) in
            [(&mut party.sockets[1], &rivals_board), (&mut watcher, &json!(null))]
        {
            let frames = socket.frames();
            assert_eq!(frames.len(), usize::from(is_news));
            assert!(frames.iter().all(|frame| frame["board"] == *board));
        }
        pushes += usize::from(is_news);
        view = after;
    }
    // Eight cells of 381 are two or three percent, and then there is the freeze.
    assert!((3..=4).contains(&pushes), "{pushes}");
    assert_eq!(party.play(0, &[on("reveal", safe[8])]).await["refused"]["code"], "frozen");
    assert_eq!(party.admit(&world, "Late").await["code"], "already_started");

    party.ask(1, "leave", json!({})).await;
    let end = watcher.frames().pop().unwrap();
    assert_eq!(end["result"]["reason"], "forfeit");
    assert_eq!(cells(&board(&end), "*"), mines);
}

#[tokio::test]
async fn eight_from_the_queue_are_ranked_and_rated_and_a_winner_may_go_early() {
    let world = World::new().await;
    world.clock.stop();
    let mut party =
        Party { room: String::new(), round: 1, players: Vec::new(), sockets: Vec::new() };
    for name in TYPICAL_NAMES {
        let (player, mut socket) = (world.player(name).await, world.socket());
        party.room = socket.queue(&player, "sprint").await["room"].as_str().unwrap().to_owned();
        party.players.push(player);
        party.sockets.push(socket);
    }
    world.clock.advance(Duration::from_secs(3));
    let safe = party.covered_safe_cells(&world).await;
    let mine = cells(&party.solution(&world).await, "*")[0];
    for seat in 0..8 {
        party.play(seat, &[on("flag", mine)]).await;
    }
    // Seat 0 gets far, and then leaves. It sees no more for that, even as a watcher.
    let own = party.reveal_all(&world, 0, &safe[..64]).await;
    assert_eq!(party.ask(0, "leave", json!({})).await["board"], own["board"]);
    let watched = party.players[0].client.get(&format!("/rooms/{}?watch=true", party.room)).await;
    assert_eq!(watched.json["board"], own["board"]);
    party.reveal_all(&world, 2, &safe[..32]).await;
    party.reveal_all(&world, 7, &safe).await;
    assert_eq!(party.play(7, &[on("flag", mine)]).await["refused"]["code"], "not_in_play");
    party.ask(7, "leave", json!({})).await;
    let mut view = party.reveal_all(&world, 5, &safe).await;
    while view["result"].is_null() {
        world.clock.advance(Duration::from_secs(20));
        for seat in 1..7 {
            view = party.ask(seat, "sync", json!({})).await;
        }
    }

    let result = &view["result"];
    let line = |line: &Value| json!([line["seat"], line["place"], line["alive"]]);
    assert_eq!(
        Value::from_iter(result["standings"].as_array().unwrap().iter().map(line)).to_string(),
        "[[7,1,true],[5,2,true],[2,3,true],[1,4,true],[3,4,true],[4,4,true],[6,4,true],[0,8,false]]"
    );
    assert_eq!(result["reason"], "timeout");
    assert_eq!(result["duration_ms"], result["finished_ms"][7].as_u64().unwrap() + 60_000);
    for (seat, rating) in [(7, 1_700), (0, 1_263)] {
        let path = format!("/profiles/{}", party.players[seat].id);
        assert_eq!(world.get(&path).await.json["ratings"]["sprint"]["rating"], rating);
    }
}

#[tokio::test]
async fn one_who_beats_the_bots_does_not_wait_for_them() {
    let world = World::new().await;
    let mut party = Party::gather(&world, "sprint", 1).await;
    party.ask(0, "configure", json!({"bots": vec!["easy"; 7]})).await;
    party.start_on(&world, "intermediate").await;
    let safe = party.covered_safe_cells(&world).await;
    let end = party.reveal_all(&world, 0, &safe).await;
    assert_eq!(json!([end["result"]["reason"], end["players"][0]["wins"]]), json!(["cleared", 1]));
}
