//! Closing sign-up, pausing, and the banner.

use super::*;

async fn change(owner: &Client, body: Value) -> Reply {
    send(owner, "PATCH", "/operator/settings", body).await
}

#[tokio::test]
async fn a_change_keeps_the_rest_and_reaches_another_function_within_25_seconds() {
    let world = World::new().await;
    let owner = world.key("owner").await;
    let defaults = json!({"sign_up": "open", "paused": false, "banner": null, "webhook_url": null});
    assert_eq!(owner.get("/operator/settings").await.json, defaults);

    let url = "https://example.com/hook";
    let set = change(&owner, json!({"banner": " <b>Cup</b> ", "webhook_url": url})).await.json;
    assert!(set["webhook_secret"].as_str().unwrap().starts_with("whsec_"));
    assert_eq!(
        change(&owner, json!({"paused": true})).await.json,
        json!({"sign_up": "open", "paused": true, "banner": "<b>Cup</b>", "webhook_url": url})
    );
    world.clock.advance(Duration::from_secs(25));
    let info = world.rival.get("/info").await.json;
    assert_eq!(json!([info["paused"], info["banner"]]), json!([true, "<b>Cup</b>"]));

    for bad in [
        json!({"banner": "two\nlines"}),
        json!({"webhook_url": "example.com"}),
        json!({"pause": true}),
    ] {
        change(&owner, bad).await.expect(400);
    }
    let cleared = json!({"paused": false, "banner": null, "webhook_url": ""});
    assert_eq!(change(&owner, cleared.clone()).await.json, defaults);
    change(&owner, cleared).await.expect(200);
    let subjects = Vec::from_iter(audit(&owner).await.iter().map(|act| act[1].clone()));
    assert_eq!(
        subjects,
        [
            "banner: \"<b>Cup</b>\", webhook_url: set",
            "paused: true",
            "banner: null, paused: false, webhook_url: cleared"
        ]
    );
}

#[tokio::test]
async fn with_sign_up_closed_only_players_and_members_play() {
    let world = World::new().await;
    let owner = world.key("owner").await;
    let ada = world.player("Ada").await;
    let game = world.create(layout("*..")).await;
    world.post("/game/create", json!({})).await.expect(200);
    change(&owner, json!({"sign_up": "closed"})).await.expect(200);
    for reply in [
        world.post("/players", json!({})).await,
        world.post(GAMES, layout("*..")).await,
        world.act(&game, "reveal", cell(0, 1)).await,
        world.post("/game/create", json!({})).await,
        world.post("/game/move", json!({"gameId": "0", "player": "X", "location": 0})).await,
    ] {
        assert_eq!(refusal(&reply), (403, "sign_up_closed"));
    }
    let code = owner.post("/operator/sign-ins", json!({"external_id": "bob"})).await.json;
    let bob = world.holder_of(world.sign_in(code["code"].as_str().unwrap()).await);
    for player in [ada, bob] {
        world.begin_ranked(&player).await;
    }
}

#[tokio::test]
async fn a_pause_refuses_what_is_new_and_lets_the_rest_finish() {
    let world = World::new().await;
    let owner = world.key("owner").await;
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    let games = format!("/users/{}/games", ada.id);
    let attempt = world.begin(&ada, json!({"challenge": "daily"})).await;
    let race = world.begin_race([&ada, &bob]).await;
    ada.client.post("/game/create", json!({"both": true})).await.expect(200);
    change(&owner, json!({"paused": true})).await.expect(200);

    assert_eq!(world.begin(&ada, json!({"challenge": "daily"})).await, attempt);
    bob.leave(&race).await.expect(200);
    world.win_after(&ada, &attempt, 60).await;
    ada.client.win_as_x("0", &ada.client).await;
    world.take_log();
    for reply in [
        world.post(GAMES, layout("*..")).await,
        ada.client.post(&games, json!({"preset": "expert", "ranked": true})).await,
        bob.client.post(&format!("/users/{}/games", bob.id), json!({"challenge": "daily"})).await,
        ada.client.post("/game/create", json!({})).await,
        ada.client.post("/game/rematch", json!({"gameId": "0"})).await,
        ada.client.post("/rooms", json!({"game": "race"})).await,
        bob.send(json!({"action": "queue", "game": "chase"})).await,
    ] {
        assert_eq!(reply.outcome(), (503, "paused"), "{}", reply.text);
    }
    assert!(!world.take_log().concat().contains("ERROR"));
}
