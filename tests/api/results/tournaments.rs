//! Challenges with several boards, times and entrants.

use futures_util::future::join_all;

use super::*;

async fn table(world: &World, id: &str) -> Value {
    let fields = ["name", "boards_won", "boards_played", "time_ms"];
    entries(world, &format!("/leaderboards/{id}"), &fields).await
}

#[tokio::test]
async fn boards_come_in_order_and_entries_rank_by_wins_and_then_time() {
    let world = still_world().await;
    let [ada, bob, eve] = players(&world, ["Ada", "Bob", "Eve"]).await;
    let id = tournament(&ada.client, json!({"boards": 3, "title": " Cup "})).await;
    let mut last = String::new();
    for (player, seconds) in [(&bob, [20, 0, 20]), (&eve, [0, 10, 20]), (&ada, [50, 50, 50])] {
        for (done, seconds) in seconds.into_iter().enumerate() {
            let games = join_all((0..2).map(|_| attempt(player, &id))).await;
            assert!(games[0] == games[1] && games[0] != last);
            last = games[0].clone();
            assert_eq!(
                player.client.get(&format!("/challenges/{id}")).await.json["boards_done"],
                done
            );
            let ended = match seconds {
                0 => world.lose_after(player, &last, 100).await,
                _ => world.win_after(player, &last, seconds).await,
            };
            assert_eq!(ended.json["challenge"]["board"], done + 1);
        }
        assert_eq!(attempt(player, &id).await, last);
    }
    assert_eq!(
        table(&world, &id).await,
        json!([["Ada", 3, 3, 150_000], ["Eve", 2, 3, 30_000], ["Bob", 2, 3, 40_000]])
    );
    let best = entries(&world, &format!("/leaderboards/{id}?limit=1"), &["won", "replay"]).await;
    assert_eq!(best, json!([[true, replay_of(&last)]]));
    let shown = ada.client.get(&format!("/challenges/{id}")).await.json;
    assert_eq!(
        json!([shown["title"], shown["boards_done"], shown["is_maker"]]),
        json!(["Cup", 3, true])
    );
}

#[tokio::test]
async fn an_entry_follows_its_held_approved_struck_and_restored_boards() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    let id =
        tournament(&ada.client, json!({"preset": "intermediate", "boards": 2, "same_board": true}))
            .await;
    let fast = attempt(&ada, &id).await;
    world.win_fast(&ada, &fast).await;
    let fast_ms = world.stored_game(&fast).await.finish().unwrap().time_ms;
    let slow = attempt(&ada, &id).await;
    world.win_after(&ada, &slow, 100).await;
    assert_eq!(table(&world, &id).await, json!([["Ada", 1, 1, 100_000]]));
    for (action, game, expected) in [
        ("approve", &fast, json!([["Ada", 2, 2, 100_000 + fast_ms]])),
        ("strike", &slow, json!([["Ada", 1, 1, fast_ms]])),
        ("strike", &fast, json!([])),
        ("unstrike", &slow, json!([["Ada", 1, 1, 100_000]])),
    ] {
        moderate(&key, action, game).await.expect(204);
        assert_eq!(table(&world, &id).await, expected, "{action}");
    }
}

#[tokio::test]
async fn shared_boards_are_the_same_for_all_and_differ_from_each_other() {
    let world = still_world().await;
    let [ada, bob] = players(&world, ["Ada", "Bob"]).await;
    let id = tournament(&ada.client, json!({"boards": 2, "same_board": true})).await;
    let mut boards = Vec::new();
    for player in [&ada, &ada, &bob, &bob] {
        let game = attempt(player, &id).await;
        boards.push(world.reveals(&game).await.0);
        assert!(world.lose_after(player, &game, 5).await.json["mines"].is_null());
    }
    assert!(boards[..2] == boards[2..] && boards[0] != boards[1]);
    let replays = entries(&world, &format!("/leaderboards/{id}?limit=1"), &["replays"]).await;
    assert_eq!(replays, json!([[[null, null]]]));
}

#[tokio::test]
async fn only_entrants_play_and_only_once_it_is_open() {
    let world = still_world().await;
    let key = world.key("organiser").await;
    let [ada, eve] = players(&world, ["Ada", "Eve"]).await;
    let unknown = format!("p_{}", "0".repeat(32));
    let body = json!({"boards": 2, "opens_at": "2026-01-01T12:00:00+01:00", "hours": 1, "entrants": [ada.id, unknown]});
    let id = tournament(&key, body).await;
    let path = format!("/challenges/{id}");
    assert_eq!(key.get(&path).await.json["entrants"], json!([unknown, ada.id]));
    let shown = eve.client.get(&path).await.json;
    assert_eq!(
        json!([shown["entrants"], shown["is_restricted"], shown["may_enter"], shown["closes_at"]]),
        json!([null, true, false, "2026-01-01T12:00:00.000Z"])
    );
    assert_eq!(refusal(&ask_for_attempt(&ada, &id).await), (400, "not_open"));
    world.clock.advance(Duration::from_secs(3_600));
    assert_eq!(refusal(&ask_for_attempt(&eve, &id).await), (403, "not_an_entrant"));

    let game = attempt(&ada, &id).await;
    change(&key, &id, json!({"entrants": [eve.id]})).await.expect(200);
    assert_eq!(attempt(&ada, &id).await, game);
    world.win_after(&ada, &game, 60).await;
    assert_eq!(refusal(&ask_for_attempt(&ada, &id).await), (403, "not_an_entrant"));
    change(&key, &id, json!({"entrants": null})).await.expect(200);
    assert_ne!(attempt(&ada, &id).await, game);
}

#[tokio::test]
async fn a_pause_stops_new_games_and_boards_but_not_the_attempt_under_way() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let id = tournament(&ada.client, json!({"boards": 2})).await;
    let game = attempt(&ada, &id).await;
    let games = format!("/users/{}/games", ada.id);
    let create = async |key| {
        ada.client
            .send("POST", &games, &[("idempotency-key", key)], r#"{"preset": "expert"}"#)
            .await
    };
    create("before").await.expect(201);
    let owner = world.key("owner").await;
    owner.send("PATCH", "/operator/settings", &[], r#"{"paused": true}"#).await.expect(200);

    create("before").await.expect(201);
    assert_eq!(refusal(&create("after").await), (503, "paused"));
    assert_eq!(attempt(&ada, &id).await, game);
    world.win_after(&ada, &game, 60).await;
    assert_eq!(refusal(&ask_for_attempt(&ada, &id).await), (503, "paused"));
}

#[tokio::test]
async fn a_bad_tournament_is_refused_with_the_field_at_fault() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    for (field, mut body) in [
        ("boards", json!({"boards": 11})),
        ("title", json!({"title": "x".repeat(81)})),
        ("opens_at", json!({"opens_at": "2026-01-02T10:00:00"})),
        ("opens_at", json!({"opens_at": "2028-01-01T10:00:00Z"})),
        ("closes_at", json!({"closes_at": "2026-01-01T09:00:00Z"})),
        ("closes_at", json!({"closes_at": "2026-03-01T09:00:00Z"})),
        ("closes_at", json!({"closes_at": "2026-01-02T09:00:00Z", "hours": 1})),
        ("entrants[1]", json!({"entrants": [ada.id, "Bob"]})),
        ("entrants", json!({"entrants": vec![&ada.id; 1_001]})),
    ] {
        body["preset"] = json!("beginner");
        assert_eq!(
            ada.client.post("/challenges", body).await.expect(400).json["params"]["field"],
            field
        );
    }
}
