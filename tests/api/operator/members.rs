//! Sign-in by the organiser's own user ids.

use std::collections::BTreeSet;

use futures_util::future::join_all;
use minefield_functions::admin;

use super::*;

async fn sign_in(key: &Client, body: Value) -> Reply {
    key.post("/operator/sign-ins", body).await
}

async fn found(key: &Client, query: &str) -> Value {
    key.get(&format!("/operator/players?{query}")).await.expect(200).json
}

async fn accounts(world: &World) -> usize {
    world.items().await.iter().filter(|item| item["sk"]["S"] == "player").count()
}

#[tokio::test]
async fn a_member_is_the_same_player_under_every_key_and_only_keys_see_their_id() {
    let world = World::new().await;
    let (organiser, owner) = (world.key("organiser").await, world.key("owner").await);
    let first = sign_in(&organiser, json!({"external_id": "90210", "name": "Ada"})).await;
    let ada = world.holder_of(world.sign_in(first.json["code"].as_str().unwrap()).await);
    assert_eq!(first.expect(201).json["player"], json!({"id": ada.id, "name": "Ada"}));
    assert_eq!(ada.client.devices().await.len(), 1);
    let renamed = send(&ada.client, "PATCH", "/players/me", json!({"name": "Eve"})).await;
    assert_eq!(refusal(&renamed), (403, "name_locked"));

    for same in [json!(90210), json!(" 90210\n")] {
        let again = sign_in(&owner, json!({"external_id": same})).await.expect(201);
        assert_eq!(again.json["player"], json!({"id": ada.id, "name": "Ada"}));
    }
    for bad in [json!(""), json!(1.5), json!(1_u64 << 60), json!("a\u{0}b"), json!("x".repeat(129))]
    {
        let reply = sign_in(&owner, json!({"external_id": bad})).await;
        assert_eq!(reply.expect(400).json["params"]["field"], "external_id");
    }
    let member = found(&organiser, "external_id=90210").await;
    assert_eq!(member, found(&organiser, &format!("id={}", ada.id)).await);
    assert_eq!(json!([member[0]["id"], member[0]["external_id"]]), json!([ada.id, "90210"]));
    for path in ["/players/me".to_owned(), format!("/profiles/{}", ada.id)] {
        assert!(!ada.client.get(&path).await.expect(200).text.contains("external"));
    }

    ada.client.delete("/players/me").await.expect(204);
    assert_eq!(found(&organiser, "external_id=90210").await, json!([]));
    assert!(!json!(world.items().await).to_string().contains("external#"));
    let anew = sign_in(&organiser, json!({"external_id": "90210"})).await.expect(201);
    assert_ne!(anew.json["player"]["id"], ada.id);
}

#[tokio::test]
async fn many_who_ask_at_once_get_one_player() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    world.clock.freeze_with_real_pauses();
    let replies = join_all((0..12).map(|_| sign_in(&key, json!({"external_id": "ada"})))).await;
    let mut players = BTreeSet::new();
    for reply in replies {
        let code = reply.expect(201).json["code"].take();
        players.insert(world.holder_of(world.sign_in(code.as_str().unwrap()).await).id);
    }
    assert_eq!((players.len(), accounts(&world).await), (1, 1));
}

#[tokio::test]
async fn a_sign_in_that_goes_wrong_and_is_repeated_makes_one_player() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    for (made, (nth, mishap)) in mishaps(5).enumerate() {
        let body = json!({"external_id": made});
        mishap.befall(&world, nth, sign_in(&key, body.clone())).await;
        sign_in(&key, body).await.expect(201);
        assert_eq!(accounts(&world).await, made + 1, "{mishap:?} at {nth}");
    }
}

#[tokio::test]
async fn an_account_gets_an_external_id_only_by_a_link_code_that_its_player_made() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    let link =
        async |id: &str, code: &str| sign_in(&key, json!({"external_id": id, "code": code})).await;
    for code in
        [ada.client.code("recovery").await, admin::link_code(&world.app, &ada.id).await.unwrap()]
    {
        assert_eq!(refusal(&link("a", &code).await), (401, "code_wrong"));
    }
    let code = ada.client.code("link").await;
    assert_eq!(link("a", &code).await.expect(201).json["player"]["id"], ada.id);
    world.sign_in(&code).await.expect(401);
    assert_eq!(sign_in(&key, json!({"external_id": "a"})).await.json["player"]["id"], ada.id);

    let bobs = bob.client.code("link").await;
    assert_eq!(refusal(&link("a", &bobs).await), (409, "external_id_taken"));
    assert_eq!(refusal(&link("b", &ada.client.code("link").await).await), (409, "has_external_id"));
    link("b", &bobs).await.expect(201);
}

#[tokio::test]
async fn a_restored_member_keeps_their_id_unless_it_has_gone_to_another_since() {
    let (old, new) = (World::new().await, World::new().await);
    let (old_key, new_key) = (old.key("organiser").await, new.key("organiser").await);
    let player = async |key: &Client, id: &str| {
        sign_in(key, json!({"external_id": id})).await.json["player"]["id"].take()
    };
    let (ada, old_bob) = (player(&old_key, "ada").await, player(&old_key, "bob").await);
    let new_bob = player(&new_key, "bob").await;
    new.admin(&["import"], &old.admin(&["export"], "").await.unwrap()).await.unwrap();
    assert_eq!([player(&new_key, "ada").await, player(&new_key, "bob").await], [ada, new_bob]);
    let restored = found(&new_key, &format!("id={}", old_bob.as_str().unwrap())).await;
    assert_eq!(json!([restored[0]["id"], restored[0]["external_id"]]), json!([old_bob, null]));
}

#[tokio::test]
async fn a_keys_allowance_is_its_own_and_holds_a_thousand_sign_ins() {
    let world = World::new().await;
    let text = admin::create_key(&world.app, "bot", "organiser").await.unwrap();
    world.clock.stop();
    let stranger = Client::direct(world.cold_app().with_rate_limits(true));
    while sign_in(&stranger, json!({})).await.status != 429 {}
    // Requests that fail are counted too, and are quick.
    let key = stranger.with_token(&text);
    for _ in 0..999 {
        sign_in(&key, json!({})).await.expect(400);
    }
    sign_in(&key, json!({"external_id": "ada"})).await.expect(201);
    sign_in(&key, json!({"external_id": "bob"})).await.expect(429);
}
