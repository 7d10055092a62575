//! World-class times wait for the operator, who approves or strikes them.

use super::*;

/// Wins a game at about 8 3BV a second.
async fn win_fast(world: &World, player: &Player, game: &str) -> Value {
    let bbbv = world.stored_game(game).await.difficulty().bbbv;
    world.win_after(player, game, bbbv / 8).await.json
}

fn unlisted(reason: &str) -> Value {
    json!({"listed": false, "reason": reason, "rank": null, "personal_best": false})
}

/// The fields of each line that `admin held` prints.
async fn waiting(world: &World) -> Vec<Vec<String>> {
    let lines = world.admin(&["held"], "").await.unwrap();
    lines.lines().map(|line| line.split('\t').map(str::to_owned).collect()).collect()
}

#[tokio::test]
async fn a_held_result_is_listed_only_once_it_is_approved() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    for (settings, board) in [
        (json!({"preset": "expert", "ranked": true}), "expert"),
        (json!({"challenge": "daily"}), "daily-2026-01-01"),
    ] {
        let game = world.begin(&ada, settings).await;
        let won = win_fast(&world, &ada, &game).await;
        assert_eq!(won["standing"], unlisted("held"));
        assert_eq!(world.take_log().concat().matches("result_held").count(), 1);
        let path = format!("/leaderboards/{board}");
        let page = ada.client.get(&path).await.json;
        assert_eq!(json!([page["entries"], page["me"]]), json!([[], null]));

        let [line] = waiting(&world).await.try_into().unwrap();
        assert_eq!(line[1..3], [board, ada.id.as_str()]);
        assert_eq!(world.get(&format!("/replays/{}", line[0])).await.json["stats"], won["stats"]);
        world.admin(&["approve", &line[0]], "").await.unwrap();
        let listed = json!([[line[0], won["stats"]["time_ms"]]]);
        assert_eq!(entries(&world, &path, &["replay", "time_ms"]).await, listed);
        assert_eq!(
            ada.client.get(&game).await.json["standing"],
            json!({"listed": true, "reason": null, "rank": 1, "personal_best": true})
        );
        let again = world.admin(&["approve", &line[0]], "").await.unwrap_err();
        assert!(again.contains("held result has not been found"), "{again}");
    }
    let expert = &profile(&world, &ada).await["classic"]["expert"];
    assert_eq!(json!([expert["won"], expert["recent_ms"]]), json!([1, [expert["best_ms"]]]));
}

#[tokio::test]
async fn a_held_result_outlives_its_game_and_is_out_of_sight_during_a_ban() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let game = world.begin_ranked(&ada).await;
    let time = win_fast(&world, &ada, &game).await["stats"]["time_ms"].take();
    assert_eq!(tally(&world, &ada).await, json!([1, 1, null]));
    ada.client.delete(&game).await.expect(204);
    admin::ban(&world.app, &ada.id, None, None).await.unwrap();
    assert!(waiting(&world).await.is_empty());
    admin::unban(&world.app, &ada.id).await.unwrap();

    let replay = waiting(&world).await[0][0].clone();
    world.proxy.script("TransactWriteItems", [Fault::Cut { landed: true }]);
    admin::approve(&world.app, &replay).await.unwrap();
    assert_eq!(tally(&world, &ada).await, json!([1, 1, time]));
}

#[tokio::test]
async fn every_struck_game_says_so_and_claims_no_rank() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let mut games = Vec::new();
    for seconds in [60, 90] {
        let game = world.begin_ranked(&ada).await;
        world.win_after(&ada, &game, seconds).await;
        games.push(game);
    }
    games.push(world.begin_ranked(&ada).await);
    win_fast(&world, &ada, &games[2]).await;
    let elsewhere = world.begin(&ada, json!({"challenge": "daily"})).await;
    world.win_after(&ada, &elsewhere, 60).await;
    let replay = waiting(&world).await[0][0].clone();

    let said = world.admin(&["strike", "intermediate", &ada.id], "").await.unwrap();
    assert_eq!(said, "Entries struck: 4\nGames marked as struck: 3\n");
    for game in &games {
        assert_eq!(ada.client.get(game).await.json["standing"], unlisted("struck"));
    }
    assert_eq!(ada.client.get(&elsewhere).await.json["standing"]["rank"], 1);
    assert!(waiting(&world).await.is_empty() && admin::approve(&world.app, &replay).await.is_err());
}
