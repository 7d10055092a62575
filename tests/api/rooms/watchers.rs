use super::*;

pub(super) async fn watcher(world: &World, party: &Party) -> (Player, Socket) {
    let player = world.player("Eve").await;
    let mut socket = world.socket();
    let view = socket.ask(party.message("watch", json!({"token": player.token}))).await;
    assert_eq!((&view["type"], &view["you"]), (&json!("room"), &Value::Null), "{view}");
    (player, socket)
}

#[tokio::test]
async fn in_a_race_a_watcher_sees_a_cell_only_once_both_have_revealed_it() {
    let world = World::new().await;
    let mut party = Party::playing(&world, "race", "").await;
    let (eve, mut socket) = watcher(&world, &party).await;
    let [told] = party.sockets[0].frames().try_into().unwrap();
    assert_eq!(told["watchers"], 1);
    let covered = cells(&board(&told), ".");
    let safe = cells(&party.solution(&world).await, "12345678");
    let cell = *safe.iter().find(|cell| covered.contains(cell)).unwrap();
    let path = format!("/rooms/{}?watch=true", party.room);

    for (seat, pushes) in [(0, 0), (1, 1)] {
        party.ask(seat, "play", json!({"seq": 1, "inputs": [on("reveal", cell)]})).await;
        assert_eq!(socket.frames().len(), pushes);
        let view = eve.client.get(&path).await.expect(200).json;
        assert_eq!(cells(&board(&view), ".").contains(&cell), seat == 0);
    }
    let play = party.message("play", json!({"seq": 1, "inputs": []}));
    assert_eq!(socket.ask(play).await["code"], "not_seated");
    eve.client.get(&format!("{path}e")).await.expect(400);
}

#[tokio::test]
async fn a_racer_who_watches_learns_nothing_of_what_the_rival_has_revealed() {
    let world = World::new().await;
    let mut party = Party::playing(&world, "race", "").await;
    let covered = cells(&board(&party.ask(0, "sync", json!({})).await), ".");
    let safe = cells(&party.solution(&world).await, "12345678");
    let cell = *safe.iter().find(|cell| covered.contains(cell)).unwrap();
    let reveal = json!({"seq": 1, "inputs": [on("reveal", cell)]});
    let own = board(&party.ask(0, "play", reveal.clone()).await);
    let mut second_tab = world.socket();
    let watch = party.message("watch", json!({"token": party.players[0].token}));
    assert_eq!(board(&second_tab.ask(watch.clone()).await), own);
    assert_eq!(board(&party.players[0].send(watch).await.json), own);
    let asked = party.players[0].client.get(&format!("/rooms/{}?watch=true", party.room)).await;
    assert_eq!((board(&asked.json), &asked.json["you"]), (own, &Value::Null));

    party.ask(1, "play", reveal).await;
    assert!(second_tab.frames().is_empty());
}

#[tokio::test]
async fn a_watcher_goes_by_leaving_by_closing_by_a_410_and_by_entering_another_room() {
    let world = World::new().await;
    let mut party = Party::playing(&world, "chase", "small").await;
    let mut watchers = Vec::new();
    for _ in 0..16 {
        watchers.push(watcher(&world, &party).await);
    }
    let (eve, mut socket) = watchers.pop().unwrap();
    let watch = party.message("watch", json!({"token": eve.token}));
    assert_eq!(world.socket().ask(watch.clone()).await["code"], "room_full");
    assert_eq!(eve.client.post("/rooms/messages", watch).await.json["watchers"], 16);

    assert_eq!(socket.ask(party.message("leave", json!({}))).await["watchers"], 15);
    watchers.pop().unwrap().1.close().await;
    watchers[0].1.queue(&eve, "race").await;
    drop(watchers.pop());
    party.ask(0, "sync", json!({})).await;
    let step = json!({"seq": 1, "inputs": [{"do": "step", "direction": "up"}]});
    party.sockets[0].send_text(&party.message("play", step).to_string()).await;
    let counts = party.sockets[0].frames().into_iter().map(|frame| frame["watchers"].clone());
    assert_eq!(Vec::from_iter(counts), [13, 12], "the answer comes before any push to a watcher");
}

#[tokio::test]
async fn a_watchers_sync_writes_nothing() {
    let world = World::new().await;
    let party = Party::playing(&world, "race", "").await;
    let (_, mut socket) = watcher(&world, &party).await;
    world.clock.advance(Duration::from_secs(10));
    world.proxy.take_calls();
    assert!(socket.ask(party.message("sync", json!({}))).await["board"].is_array());
    assert_eq!(world.proxy.take_operations(), ["GetItem"]);
}
