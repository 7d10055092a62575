//! What a moderator does to a player.

use super::*;

async fn ranks(world: &World) -> Value {
    let page = world.get("/leaderboards/intermediate").await.json;
    let entries = page["entries"].as_array().unwrap().iter();
    entries.map(|entry| json!([entry["rank"], entry["name"]])).collect()
}

#[tokio::test]
async fn a_ban_with_an_end_lifts_itself_and_brings_the_entries_back() {
    let world = World::new().await;
    let moderator = world.key("moderator").await;
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    world.win_ranked(&ada, 60).await;
    world.win_ranked(&bob, 90).await;
    let path = format!("/operator/players/{}/ban", ada.id);
    for (bad, field) in [
        (json!({"until": "2026-01-02T00:00:00Z"}), "reason"),
        (json!({"reason": "Rude", "until": "2026-01-02T00:00"}), "until"),
        (json!({"reason": "Rude", "until": "2025-01-02T00:00:00Z"}), "until"),
    ] {
        assert_eq!(send(&moderator, "PUT", &path, bad).await.json["params"]["field"], field);
    }
    let ban = json!({"reason": "Rude", "until": "2026-01-01T12:00:00+01:00"});
    let member = send(&moderator, "PUT", &path, ban).await.expect(200).json;
    assert_eq!(member["banned_until"], "2026-01-01T11:00:00.000Z");
    let refused = ada.client.get("/players/me").await.expect(403).json;
    assert_eq!(refused["params"], json!({"until": member["banned_until"]}));
    assert_eq!(ranks(&world).await, json!([[1, "Bob"]]));

    world.clock.advance(60 * MINUTE);
    ada.client.get("/players/me").await.expect(200);
    assert_eq!(ranks(&world).await, json!([[1, "Ada"], [2, "Bob"]]));
    assert!(world.items().await.iter().all(|item| item["pk"]["S"] != "ban"));
}

#[tokio::test]
async fn a_later_ban_outlasts_an_earlier_ones_end_and_every_act_is_in_the_audit_log() {
    let world = World::new().await;
    let owner = world.key("owner").await;
    let ada = world.player("Ada").await;
    world.win_ranked(&ada, 60).await;
    let player = format!("/operator/players/{}", ada.id);
    let ban = format!("{player}/ban");
    send(&owner, "PUT", &ban, json!({"reason": "Rude", "until": "2026-01-01T11:00:00Z"})).await;
    let member = send(&owner, "PUT", &ban, json!({"reason": "Cheat"})).await.json;
    assert_eq!(member["banned_until"], "9999-01-01T00:00:00.000Z");
    world.clock.advance(120 * MINUTE);
    assert_eq!(ranks(&world).await, json!([]));
    ada.client.get("/players/me").await.expect(403);

    assert_eq!(owner.delete(&ban).await.json["banned_until"], Value::Null);
    let name = json!({"name": "Quiet Otter", "lock": true, "reason": "Rude name"});
    send(&owner, "PUT", &format!("{player}/name"), name).await.expect(200);
    assert_eq!(ranks(&world).await, json!([[1, "Quiet Otter"]]));
    let code = owner.post(&format!("{player}/codes"), json!({})).await.expect(201).json;
    assert_eq!(world.sign_in(code["code"].as_str().unwrap()).await.json["id"], ada.id);
    let said = world.admin(&["ban", &ada.id, "--reason", "Again"], "").await.unwrap();
    assert_eq!(said, "Banned Quiet Otter until you lift the ban\n");
    owner.delete(&player).await.expect(204);

    let mut acts = Vec::from_iter(audit(&owner).await.iter().map(|act| json!([act[0], act[2]])));
    // `admin` goes by the real clock.
    acts.sort_by_key(|act| act[1] == "Again");
    let expected = json!([
        ["player.ban", "Rude"],
        ["player.ban", "Cheat"],
        ["player.unban", null],
        ["player.rename", "Rude name"],
        ["player.code", null],
        ["player.delete", null],
        ["player.ban", "Again"],
    ]);
    assert_eq!(json!(acts), expected);
    let first = owner.get("/operator/audit?limit=3").await.json;
    let rest = format!("/operator/audit?before={}", first["next"].as_str().unwrap());
    let rest = owner.get(&rest).await.json;
    assert_eq!((rest["events"].as_array().unwrap().len(), &rest["next"]), (5, &Value::Null));
}
