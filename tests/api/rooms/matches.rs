use super::*;

const HOUR: Duration = Duration::from_secs(3_600);
const DAY: Duration = Duration::from_secs(86_400);

async fn listed(client: &Client) -> Vec<Value> {
    let pages = client.pages("/rooms").await;
    let entries = pages.iter().flat_map(|page| page.json.as_array().unwrap());
    entries.map(|entry| entry["room"].clone()).collect()
}

#[tokio::test]
async fn an_organisers_match_keeps_its_seats_and_shows_a_key_only_what_a_watcher_sees() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let [ada, bob, eve] =
        [world.player("Ada").await, world.player("Bob").await, world.player("Ada").await];
    let room = key.make_match(&[&ada, &bob], json!({"first_to": 2})).await;
    let id = room.as_str().unwrap();

    let refused = eve.join(&room).await;
    assert_eq!(
        (refused.outcome().1, &refused.json["reason"]),
        ("room_full", &json!("seat_not_kept"))
    );
    let mut socket = world.socket();
    let view = socket.join(&bob, id).await;
    assert_eq!((&view["maker"], &view["you"]), (&json!(null), &json!(1)));
    assert_eq!(
        view["match"],
        json!({"first_to": 2, "over": false, "winner": null, "show_by": null, "players": [
            {"id": ada.id, "name": "Ada", "wins": 0, "came": false},
            {"id": bob.id, "name": "Bob", "wins": 0, "came": true},
        ]})
    );

    ada.join(&room).await.expect(200);
    world.clock.advance(Duration::from_secs(3));
    let moderator = world.key("moderator").await;
    let view = moderator.room(&room).await;
    let watched = eve.client.get(&format!("/rooms/{id}?watch=true")).await.json;
    assert_eq!((&view["phase"], &view["you"]), (&json!("playing"), &json!(null)));
    assert_eq!([&view["board"], &eve.client.room(&room).await["board"]], [&watched["board"]; 2]);
    assert!(cells(&board(&view), "*").is_empty());

    let mine = cells(&world.solution(id).await, "*")[0];
    world.proxy.take_calls();
    let play =
        json!({"action": "play", "room": room, "round": 1, "seq": 1, "inputs": [on("flag", mine)]});
    assert_eq!(socket.ask(play).await["ack"], 1);
    assert_eq!(world.proxy.take_operations(), ["GetItem", "PutItem"]);

    ada.leave(&room).await.expect(200);
    let pushed = socket.frames().pop().unwrap();
    assert_eq!(
        (&pushed["match"]["over"], &pushed["match"]["winner"]),
        (&json!(true), &json!(bob.id))
    );
    bob.leave(&room).await.expect(200);
    assert_eq!(key.get("/rooms").await.json[0]["match"], pushed["match"]);
}

#[tokio::test]
async fn a_match_outlives_a_distant_show_by_and_costs_a_stranger_nothing() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let room =
        ada.client.make_match(&[&ada, &bob], json!({"show_by": world.time_in(59 * DAY)})).await;
    world.clock.advance(58 * DAY);
    assert_eq!(ada.join(&room).await.expect(200).json["maker"], ada.id);

    world.clock.advance(30 * DAY);
    assert_eq!(bob.client.get("/rooms").await.json[0]["match"]["winner"], ada.id);
    assert_eq!(bob.client.get("/players/me/matches").await.expect(200).json, json!([]));
    let expires_at = &world.room_item(room.as_str().unwrap()).await["expires_at"]["N"];
    assert_eq!(
        expires_at.as_str().unwrap().parse::<u64>().unwrap() / 86_400,
        1_767_261_600 / 86_400 + 89
    );

    bob.client.delete("/players/me").await.expect(204);
    let item = world.room_item(room.as_str().unwrap()).await;
    assert!(!String::from_utf8_lossy(&binary_of(&item["state"])).contains("Bob"));
    world.clock.advance(2 * DAY);
    assert_eq!(listed(&ada.client).await, [] as [Value; 0]);
}

#[tokio::test]
async fn nobody_floods_anothers_list_or_pushes_their_matches_out_of_it() {
    let world = World::new().await;
    let [ada, bob, eve] =
        [world.player("Ada").await, world.player("Bob").await, world.player("Eve").await];
    let invite = async |maker: &Player| {
        world.clock.advance(Duration::from_secs(1));
        maker.client.make_match(&[&ada, maker], json!({})).await
    };
    let mut expected = vec![invite(&bob).await, invite(&eve).await];
    ada.join(&expected[1]).await.expect(200);
    for nth in 0..12 {
        let room = invite(&eve).await;
        expected.extend((nth >= 2).then_some(room));
    }
    expected.reverse();
    assert_eq!(listed(&ada.client).await, expected);
    assert_eq!(ada.client.pages("/rooms?limit=5").await.len(), 3);
    assert_eq!(listed(&eve.client).await.len(), 13);

    for _ in 0..3 {
        let accomplice = world.player("Eve").await;
        for _ in 0..7 {
            invite(&accomplice).await;
        }
    }
    let rooms = listed(&ada.client).await;
    assert_eq!((rooms.len(), rooms.last()), (31, Some(&expected[10])));
}

#[tokio::test]
async fn a_match_that_cannot_be_played_is_refused_with_the_field_at_fault() {
    let world = World::new().await;
    let [ada, bob, eve] =
        [world.player("Ada").await, world.player("Bob").await, world.player("Eve").await];
    let nobody = format!("p_{}", "0".repeat(32));
    for (field, change) in [
        ("game", json!({"game": "coop"})),
        ("mode", json!({"game": "chase", "mode": "solo"})),
        ("players", json!({"bots": ["easy"]})),
        ("players", json!({"players": []})),
        ("players", json!({"players": [ada.id]})),
        ("players", json!({"players": [ada.id, bob.id, eve.id]})),
        ("players[1]", json!({"players": [ada.id, ada.id]})),
        ("players[1]", json!({"players": [ada.id, "Bob"]})),
        ("players[1]", json!({"players": [ada.id, nobody]})),
        ("first_to", json!({"first_to": 0})),
        ("first_to", json!({"first_to": 11})),
        ("show_by", json!({"show_by": "2026-01-02T10:00:00"})),
        ("show_by", json!({"show_by": "2025-01-02T10:00:00Z"})),
        ("show_by", json!({"show_by": world.time_in(61 * DAY)})),
        ("show_by", json!({"show_by": world.time_in(HOUR), "players": null})),
    ] {
        let mut body = json!({"game": "race", "players": [ada.id, bob.id]});
        body.as_object_mut().unwrap().extend(change.as_object().unwrap().clone());
        let refused = ada.client.post("/rooms", body).await.expect(400);
        assert_eq!(refused.json["params"]["field"], field, "{change}");
    }
    assert_eq!(listed(&ada.client).await.len(), 0);
}

#[tokio::test]
async fn an_organiser_ends_only_matches_and_a_moderator_any_room() {
    let world = World::new().await;
    let party = Party::playing(&world, "race", "small").await;
    let [organiser, moderator] = [world.key("organiser").await, world.key("moderator").await];
    let [ada, bob] = [&party.players[0], &party.players[1]];
    let room = ada.client.make_match(&[ada, bob], json!({})).await;
    let end = async |key: &Client, room: &str| {
        key.post(&format!("/operator/rooms/{room}/end"), json!({"reason": "Called off"}))
            .await
            .status
    };
    assert_eq!(end(&organiser, &party.room).await, 403);
    assert_eq!(end(&moderator, "bbbbbbbbbb").await, 404);
    assert_eq!(end(&organiser, room.as_str().unwrap()).await, 204);
    assert_eq!(end(&moderator, &party.room).await, 204);
    admin::end_room(&world.app, &party.room).await.unwrap();

    let ended = bob.client.room(&room).await;
    assert_eq!((&ended["match"]["over"], &ended["match"]["winner"]), (&json!(true), &json!(null)));
    assert_eq!(ada.client.room(&json!(party.room)).await["result"]["reason"], "timeout");
    let mut acts = world.events().await;
    acts.retain(|event| event["data"]["action"] == "room.end");
    let acts = Vec::from_iter(
        acts.iter().map(|act| json!([act["data"]["subject"], act["data"]["reason"]])),
    );
    assert_eq!(
        json!(acts),
        json!([[room, "Called off"], [party.room, "Called off"], [party.room, null]])
    );
}

#[tokio::test]
async fn a_restore_keeps_the_end_of_a_match_and_never_brings_back_an_earlier_state() {
    let world = World::new().await;
    let [ada, bob] = [world.player("Ada").await, world.player("Bob").await];
    let room = ada.client.make_match(&[&ada, &bob], json!({})).await;
    let id = room.as_str().unwrap();
    let before = world.admin(&["export"], "").await.unwrap();
    for player in [&ada, &bob] {
        player.join(&room).await.expect(200);
    }
    let ended = bob.leave(&room).await.expect(200).json["match"].take();

    let other = World::new().await;
    other.admin(&["import"], &world.admin(&["export"], "").await.unwrap()).await.unwrap();
    assert_eq!(other.with_token(&bob.token).get("/rooms").await.json[0]["match"], ended);

    admin::delete(&world.app, admin::Target::Room(id)).await.unwrap();
    world.admin(&["import"], &before).await.unwrap();
    bob.join(&room).await.expect(404);
}
