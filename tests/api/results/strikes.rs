//! A strike takes one result, the next best takes its place, and it can be undone.

use base64::prelude::{BASE64_STANDARD, Engine};
use minefield_core::Packed;
use minefield_core::minesweeper::Game;

use super::*;

/// The best time of all time, of this week and of today, and the profile's best and recent times, in seconds.
async fn times(world: &World, player: &Player) -> Value {
    let seconds = |time: &Value| json!(time.as_u64().map(|time| time / 1_000));
    let mut times = Vec::new();
    for period in ["all", "week", "day"] {
        let rows = entries(world, &format!("{BOARD}?period={period}"), &["time_ms"]).await;
        assert!(rows[1].is_null());
        times.push(seconds(&rows[0][0]));
    }
    let tally = &profile(world, player).await["classic"]["intermediate"];
    times.push(seconds(&tally["best_ms"]));
    times.push(tally["recent_ms"].as_array().unwrap().iter().map(seconds).collect());
    json!(times)
}

async fn won_in(world: &World, player: &Player, seconds: u64) -> String {
    let game = world.begin_ranked(player).await;
    world.win_after(player, &game, seconds).await;
    game
}

async fn states(key: &Client, player: &Player) -> Value {
    let list = key.get(&format!("/operator/players/{}/results", player.id)).await.expect(200).json;
    list["results"].as_array().unwrap().iter().map(|result| result["state"].clone()).collect()
}

#[tokio::test]
async fn the_next_best_takes_its_place_in_every_period_even_from_a_deleted_game() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    let mut games = Vec::new();
    for (days_later, seconds) in [(0, 60), (5, 70), (1, 50), (0, 80)] {
        world.clock.advance(Duration::from_secs(days_later * 86_400));
        games.push(won_in(&world, &ada, seconds).await);
    }
    ada.client.delete(&games[3]).await.expect(204);
    let before = json!([50, 50, 50, 50, [60, 70, 50, 80]]);
    assert_eq!(times(&world, &ada).await, before);

    for _ in 0..2 {
        moderate(&key, "strike", &games[2]).await.expect(204);
    }
    assert_eq!(times(&world, &ada).await, json!([60, 70, 80, 60, [60, 70, 80]]));
    assert_eq!(ada.client.get(&games[2]).await.json["standing"]["reason"], "struck");
    world.get(&format!("/replays/{}", replay_of(&games[3]))).await.expect(200);
    moderate(&key, "strike", &games[3]).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([60, 70, null, 60, [60, 70]]));
    assert_eq!(states(&key, &ada).await, json!(["struck", "struck", "listed", "listed"]));

    for game in &games[2..] {
        moderate(&key, "unstrike", game).await.expect(204);
    }
    assert_eq!(times(&world, &ada).await, before);
    assert_eq!(ada.client.get(&games[2]).await.json["standing"]["rank"], 1);
    assert_eq!(events_of(&world, "operator.acted").await.len(), 4);
}

#[tokio::test]
async fn a_rejected_held_result_waits_again_when_that_is_undone() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let replay = world.win_fast(&ada, &world.begin_ranked(&ada).await).await;
    let admin = async |args: &[&str]| world.admin(args, "").await.unwrap().replace(&replay, "R");
    assert_eq!(
        admin(&["strike-result", &replay, "--reason", "A bot"]).await,
        "Struck the result R\n"
    );
    assert_eq!(admin(&["held"]).await, "");
    world.admin(&["approve", &replay], "").await.unwrap_err();
    assert_eq!(admin(&["unstrike-result", &replay]).await, "The result R is held again\n");
    assert_eq!(times(&world, &ada).await, json!([null, null, null, null, []]));
    assert_eq!(admin(&["approve", &replay]).await, "Approved the result R, which is listed now\n");

    let audit = world.key("moderator").await.get("/operator/audit").await.json;
    let acts = audit["events"].as_array().unwrap().iter().rev().map(|event| event["data"].clone());
    let acts = Vec::from_iter(acts.filter(|act| act["action"] != "key.create"));
    assert_eq!(
        acts[0],
        json!({"key": "admin", "action": "result.strike", "subject": replay, "reason": "A bot"})
    );
    assert_eq!(
        json!([acts[1]["action"], acts[2]["action"]]),
        json!(["result.unstrike", "result.approve"])
    );
}

#[tokio::test]
async fn after_a_whole_board_is_struck_none_of_its_results_comes_back_by_itself() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    let old = [won_in(&world, &ada, 60).await, won_in(&world, &ada, 70).await];
    world.proxy.script("TransactWriteItems", [Fault::Cut { landed: true }]);
    let body = json!({"board": "intermediate", "reason": "A bot"});
    let struck = key.post(&format!("/operator/players/{}/strikes", ada.id), body).await.expect(200);
    assert_eq!(struck.json, json!({"entries": 3, "games": 2, "refunds": 0}));
    assert_eq!(events_of(&world, "operator.acted").await.len(), 1);

    moderate(&key, "strike", &won_in(&world, &ada, 90).await).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([null, null, null, null, []]));
    moderate(&key, "unstrike", &old[1]).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([70, 70, 70, 70, [70]]));
}

#[tokio::test]
async fn whatever_befalls_a_strike_it_happens_and_is_logged_once() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    won_in(&world, &ada, 90).await;
    let game = won_in(&world, &ada, 60).await;
    // The earlier calls only read.
    let cases = Vec::from_iter(mishaps(10).filter(|&(nth, _)| nth >= 8));
    for &(nth, mishap) in &cases {
        mishap.befall(&world, nth, moderate(&key, "strike", &game)).await;
        moderate(&key, "strike", &game).await.expect(204);
        assert_eq!(times(&world, &ada).await, json!([90, 90, 90, 90, [90]]), "{mishap:?} at {nth}");
        moderate(&key, "unstrike", &game).await.expect(204);
    }
    assert_eq!(events_of(&world, "operator.acted").await.len(), 2 * cases.len());
}

#[tokio::test]
async fn a_win_that_is_settled_during_a_strike_is_not_lost() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    let best = won_in(&world, &ada, 60).await;
    let game = world.begin_ranked(&ada).await;
    let batch = world.winning_batch(&game).await;
    world.clock.advance(Duration::from_secs(70));
    let elsewhere = world.rival.with_token(&ada.token);
    let meanwhile = async move { elsewhere.act(&game, "batch", batch).await.expect(200) };
    world.proxy.script("TransactWriteItems", [Fault::meanwhile(meanwhile)]);
    moderate(&key, "strike", &best).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([70, 70, 70, 70, [70]]));
}

/// Stores a ranked intermediate game in format 4, which ends with this placement.
async fn store_in_format_4(world: &World, game: &str, placement: &[u8]) {
    let mut item = world.game_item(game).await;
    let state = binary_of(&item["state"]);
    let length =
        (0..state.len()).rfind(|&length| Game::unpack(3, &state[..length]).is_ok()).unwrap();
    let state = [&state[..length], &[1, 1, 0], placement].concat();
    item["format"]["N"] = json!("4");
    item["state"]["B"] = json!(BASE64_STANDARD.encode(state));
    world.put_item(&item).await;
}

#[tokio::test]
async fn wins_in_format_4_take_a_struck_ones_place_and_its_losses_stay_settled() {
    let world = still_world().await;
    let key = world.key("moderator").await;
    let ada = world.player("Ada").await;
    let best = won_in(&world, &ada, 60).await;
    let second = won_in(&world, &ada, 70).await;
    store_in_format_4(&world, &second, &[1, 0, 0]).await;
    ada.client.delete(&best).await.expect(204);
    let lost = world.begin_ranked(&ada).await;
    world.lose_after(&ada, &lost, 5).await;
    store_in_format_4(&world, &lost, &[0]).await;
    for prefix in ["result#", "ended#"] {
        forget(&world, prefix).await;
    }
    assert_eq!(ada.client.get(&lost).await.json["standing"]["reason"], "lost");
    assert_eq!(events_of(&world, "game.finished").await.len(), 3);
    assert_eq!(states(&key, &ada).await, json!(["listed"]));

    moderate(&key, "strike", &won_in(&world, &ada, 50).await).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([60, 60, 60, 60, [60, 70]]));
    moderate(&key, "strike", &best).await.expect(204);
    assert_eq!(times(&world, &ada).await, json!([70, 70, 70, 70, [70]]));
}
