//! Players' reports, and the moderator's queue.

use super::*;

async fn queue(moderator: &Client) -> Vec<Value> {
    let queue = moderator.get("/operator/queue").await.expect(200).json;
    queue["entries"].as_array().unwrap().clone()
}

#[tokio::test]
async fn a_repeated_report_counts_once_even_after_a_mishap_or_a_dismissal() {
    let world = World::new().await;
    let moderator = world.key("moderator").await;
    let eve = world.player("Rude").await;
    let mut reporters = Vec::new();
    for (nth, mishap) in mishaps(5) {
        let reporter = world.player("Ada").await;
        mishap.befall(&world, nth, report_name(&reporter, &eve)).await;
        report_name(&reporter, &eve).await.expect(201);
        reporters.push(reporter);
    }
    let [entry] = queue(&moderator).await.try_into().unwrap();
    assert_eq!(
        json!([entry["player"]["id"], entry["about"], entry["reports"]]),
        json!([eve.id, "name", 15])
    );
    assert_eq!(world.events().await.len(), 15);

    let path = format!("/operator/reports/{}", entry["id"].as_str().unwrap());
    moderator.delete(&path).await.expect(204);
    moderator.delete(&path).await.expect(404);
    report_name(&reporters[0], &eve).await.expect(201);
    assert_eq!(queue(&moderator).await.len(), 0);

    send(&eve.client, "PATCH", "/players/me", json!({"name": "Ruder"})).await.expect(200);
    report_name(&reporters[0], &eve).await.expect(201);
    assert_eq!(queue(&moderator).await.len(), 1);
    let rename = format!("/operator/players/{}/name", eve.id);
    send(&moderator, "PUT", &rename, json!({"name": "Otter"})).await.expect(200);
    assert_eq!(queue(&moderator).await.len(), 0);
}

#[tokio::test]
async fn a_player_can_neither_frame_another_nor_bury_the_queue() {
    let world = World::new().await;
    let (eve, ada) = (world.player("Eve").await, world.player("Ada").await);
    world.win_ranked(&eve, 60).await;
    let replay = world.get("/leaderboards/intermediate").await.json["entries"][0]["replay"].take();
    let framed = json!({"player": ada.id, "about": "cheating", "replay": replay});
    assert_eq!(eve.client.post("/reports", framed).await.json["params"]["field"], "replay");
    report_name(&eve, &eve).await.expect(400);

    for _ in 0..20 {
        report_name(&eve, &world.player("Bob").await).await.expect(201);
    }
    assert_eq!(refusal(&report_name(&eve, &ada).await), (403, "too_many_reports"));
    world.clock.advance(MINUTE * 60 * 24 * 30);
    report_name(&eve, &ada).await.expect(201);
    assert_eq!(queue(&world.key("moderator").await).await.len(), 1);
}

#[tokio::test]
async fn the_queue_puts_first_whoever_never_stopped_to_think_and_decides_nothing() {
    let world = World::new().await;
    let moderator = world.key("moderator").await;
    let (ada, eve) = (world.player("Ada").await, world.player("Eve").await);
    report_name(&eve, &ada).await.expect(201);
    // She opens cells in reading order, all at one moment, as only someone who knows the mines can.
    let game = world.begin_ranked(&eve).await;
    let bbbv = world.stored_game(&game).await.difficulty().bbbv;
    assert_eq!(world.win_after(&eve, &game, bbbv / 8).await.json["standing"]["reason"], "held");

    let [held, report] = queue(&moderator).await.try_into().unwrap();
    assert_eq!(
        json!([held["kind"], held["board"], held["bbbv"]]),
        json!(["held", "intermediate", bbbv])
    );
    assert!(held["suspicion"].as_f64().unwrap() > 0.6, "{held}");
    assert_eq!(json!([report["kind"], report["suspicion"]]), json!(["report", null]));
    eve.client.get("/players/me").await.expect(200);

    let ban = format!("/operator/players/{}/ban", eve.id);
    send(&moderator, "PUT", &ban, json!({"reason": "Cheat"})).await.expect(200);
    assert_eq!(queue(&moderator).await, [report]);
    let replay = held["replay"].as_str().unwrap();
    world.get(&format!("/replays/{replay}")).await.expect(404);
    let inspected = moderator.get(&format!("/operator/replays/{replay}")).await.expect(200).json;
    assert_eq!(inspected["suspicion"], held["suspicion"]);
    assert!(inspected["review"].to_string().contains("needless_guess"));
}
