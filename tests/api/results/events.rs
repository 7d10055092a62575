//! A result's events exist exactly once.

use super::*;

#[tokio::test]
async fn every_game_that_counts_is_announced_with_its_standing() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let won = world.begin_ranked(&ada).await;
    world.win_after(&ada, &won, 60).await;
    let lost = world.lose_after(&ada, &world.begin_ranked(&ada).await, 5).await;
    assert_eq!(lost.json["standing"]["reason"], "lost");
    world.win_ranked(&ada, 1).await;
    let held = world.win_fast(&ada, &attempt(&ada, "daily").await).await;
    world.lose_after(&ada, &world.begin(&ada, json!({"preset": "expert"})).await, 5).await;

    let finished = events_of(&world, "game.finished").await;
    let summary = |data: &Value| {
        json!([
            data["board"],
            data["won"],
            data["standing"]["reason"],
            data["challenge"],
            data["replay"]
        ])
    };
    assert_eq!(
        Value::from_iter(finished.iter().map(summary)),
        json!([
            ["intermediate", true, null, null, replay_of(&won)],
            ["intermediate", false, "lost", null, null],
            ["intermediate", true, "too_fast", null, null],
            ["daily-2026-01-01", true, "held", "daily-2026-01-01", held],
        ])
    );
    assert_eq!(
        json!([finished[0]["time_ms"], finished[0]["standing"]["rank"]]),
        json!([60_000, 1])
    );
    let [waiting] = events_of(&world, "result.held").await.try_into().unwrap();
    assert_eq!(json!([waiting["player"]["id"], waiting["replay"]]), json!([ada.id, held]));
    assert_eq!(tally(&world, &ada).await, json!([3, 2, 60_000]));
}

#[tokio::test]
async fn whatever_befalls_the_last_move_its_events_exist_once() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let mut games = 0;
    for ((nth, mishap), wins) in mishaps(5).flat_map(|case| [(case, true), (case, false)]) {
        let game = world.begin_ranked(&ada).await;
        let (mines, safe) = world.reveals(&game).await;
        let batch = json!({"client": "tab", "seq": 1, "moves": if wins { safe } else { mines }});
        world
            .clock
            .advance(Duration::from_secs(world.stored_game(&game).await.difficulty().bbbv / 8));
        mishap.befall(&world, nth, ada.client.act(&game, "batch", batch.clone())).await;
        ada.client.act(&game, "batch", batch).await.expect(200);
        games += 1;
    }
    assert_eq!(events_of(&world, "game.finished").await.len(), games);
    assert_eq!(events_of(&world, "result.held").await.len(), games / 2);
    assert_eq!(tally(&world, &ada).await, json!([games, games / 2, null]));
}

#[tokio::test]
async fn a_game_that_a_backup_brings_back_is_not_announced_or_listed_again() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    world.win_ranked(&ada, 60).await;
    for was_won in [true, false] {
        let game = world.begin_ranked(&ada).await;
        let backup = world.game_item(&game).await;
        if was_won {
            world.win_after(&ada, &game, 90).await;
        } else {
            world.lose_after(&ada, &game, 30).await;
        }
        ada.client.delete(&game).await.expect(204);
        world.put_item(&backup).await;
        assert_eq!(world.win_after(&ada, &game, 10).await.json["standing"]["reason"], "struck");
    }
    assert_eq!(events_of(&world, "game.finished").await.len(), 3);
    assert_eq!(tally(&world, &ada).await, json!([3, 2, 60_000]));
}

#[tokio::test]
async fn a_move_that_does_not_end_an_attempt_takes_one_call() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let id = tournament(&ada.client, json!({"preset": "expert", "same_board": true})).await;
    let game = attempt(&ada, &id).await;
    let (mines, _) = world.reveals(&game).await;
    for (seq, mine) in (1..=2).zip(&mines) {
        world.proxy.take_calls();
        let flag = json!({"action": "mark", "row": mine["row"], "column": mine["column"]});
        ada.client
            .act(&game, "batch", json!({"client": "tab", "seq": seq, "moves": [flag]}))
            .await
            .expect(200);
    }
    assert_eq!(world.proxy.take_operations(), ["PutItem"]);
}
