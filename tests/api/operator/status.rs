//! The console's figures.

use super::*;

fn figures(tally: &Value) -> Value {
    json!([tally["players"], tally["games"], tally["rounds"]])
}

#[tokio::test]
async fn the_status_adds_up_the_feed_whether_it_was_asked_before_or_not() {
    let world = World::new().await;
    let text =
        minefield_functions::admin::create_key(&world.app, "mod", "moderator").await.unwrap();
    let status = async |client: &Client| {
        client.with_token(&text).get("/operator/status").await.expect(200).json
    };
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    assert_eq!(figures(&status(&world).await["now"]), json!([0, 0, 0]));
    world.win_ranked(&ada, 60).await;
    world.win_ranked(&ada, 70).await;
    world.post("/errors", json!({"message": "x"})).await.expect(204);
    world.proxy.script("GetItem", [Fault::Deny]);
    ada.client.get("/players/me").await.expect(500);
    report_name(&bob, &ada).await.expect(201);

    world.clock.advance(120 * MINUTE);
    let race = world.begin_race([&ada, &bob]).await;
    world.clock.advance(Duration::from_secs(11));
    let warm = status(&world).await;
    let cold = status(&Client::direct(world.cold_app().as_one_of_many())).await;
    for status in [&warm, &cold] {
        assert_eq!(figures(&status["now"]), json!([2, 0, 1]));
        let hours = status["hours"].as_array().unwrap();
        assert_eq!(hours[21]["at"], "2026-01-01T10:00:00.000Z");
        assert_eq!(
            Value::from_iter(hours[21..].iter().map(figures)),
            json!([[1, 2, 0], [0, 0, 0], [2, 0, 1]])
        );
        assert_eq!(
            json!([hours[21]["page_errors"], status["waiting"], status["complete"]]),
            json!([1, 1, true])
        );
        assert_eq!(status["rooms"][0]["room"], race);
    }
    assert_eq!(json!([warm["hours"][21]["errors"], cold["hours"][21]["errors"]]), json!([1, null]));

    // Both have walked away, and nothing has written the room's end.
    world.clock.advance(20 * MINUTE);
    let later = status(&world).await;
    assert_eq!((figures(&later["now"]), &later["rooms"]), (json!([0, 0, 0]), &json!([])));
}

#[tokio::test]
async fn a_requests_line_names_its_game_or_room() {
    let world = World::new().await;
    let ada = world.player("Ada").await;
    world.take_log();
    let game = world.create(layout("*..")).await;
    world.act(&game, "reveal", cell(9, 9)).await.expect(400);
    let room = ada.client.post("/rooms", json!({"game": "race"})).await.json["room"].take();
    world.socket().join(&ada, room.as_str().unwrap()).await;
    let subject = |line: &String| {
        let line: Value = serde_json::from_str(line).unwrap();
        json!([line["game"], line["room"]])
    };
    let id = game.rsplit('/').next();
    let subjects = Value::from_iter(world.take_log().iter().map(subject));
    assert_eq!(subjects, json!([[id, null], [id, null], [null, room], [null, room]]));
}
