//! The feed shows each event once, whatever the order in which writes land.

use std::collections::BTreeSet;

use futures_util::future::join_all;

use super::*;

#[tokio::test]
async fn a_reader_beside_writers_with_slow_clocks_sees_each_event_once_and_within_15_seconds() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let mut players = Vec::new();
    for (nth, behind) in [0, 0, 1, 2, 3, 5].into_iter().enumerate() {
        let function = world.app_with_clock_behind(Duration::from_secs(behind));
        players.push(Client::direct(function).player(&format!("Player {nth}")).await);
    }
    world.clock.freeze_with_real_pauses();
    world.clock.advance(MINUTE);
    let mut cursor = String::new();
    key.follow_feed(&mut cursor).await;

    let mut seen = Vec::new();
    for step in 1..players.len() {
        let target = |nth: usize| &players[(nth + step) % players.len()];
        let writes =
            players.iter().enumerate().map(|(nth, player)| report_name(player, target(nth)));
        let (replies, events) = tokio::join!(join_all(writes), key.follow_feed(&mut cursor));
        assert!(replies.iter().all(|reply| reply.status == 201));
        seen.extend(events);
        world.clock.advance(Duration::from_secs(3));
    }
    world.clock.advance(Duration::from_secs(12));
    seen.extend(key.follow_feed(&mut cursor).await);
    let ids = BTreeSet::from_iter(seen.iter().map(|event| event["id"].to_string()));
    assert_eq!((seen.len(), ids.len()), (30, 30));
    assert!(seen.is_sorted_by_key(|event| event["at"].to_string()));
}

#[tokio::test]
async fn a_write_that_lands_after_a_later_one_is_not_passed_over() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    world.clock.advance(MINUTE);
    let mut cursor = "now".to_owned();
    key.follow_feed(&mut cursor).await;
    let mut calls = 0;
    world.proxy.plan(move |operation| {
        calls += usize::from(calls > 0 || operation == "TransactWriteItems");
        match calls {
            0 => Fault::Pass,
            1 => Fault::Late,
            _ => Fault::Deny,
        }
    });
    report_name(&ada, &bob).await.expect(500);
    world.proxy.heal();
    report_name(&bob, &ada).await.expect(201);
    world.clock.advance(Duration::from_secs(5));
    let mut seen = key.follow_feed(&mut cursor).await;
    world.proxy.clone().land_late_calls().await;
    world.clock.advance(Duration::from_secs(10));
    seen.extend(key.follow_feed(&mut cursor).await);
    let reported = Vec::from_iter(seen.iter().map(|event| &event["data"]["player"]["name"]));
    assert_eq!(reported, ["Bob", "Ada"]);
}

#[tokio::test]
async fn the_feed_shows_players_as_they_are_now_for_30_days() {
    let world = World::new().await;
    let key = world.key("organiser").await;
    let (ada, bob) = (world.player("Ada").await, world.player("Bob").await);
    for _ in 0..3 {
        world.post("/errors", json!({"message": "Not for the feed"})).await.expect(204);
    }
    report_name(&ada, &bob).await.expect(201);
    let link =
        json!({"external_id": "b-1", "code": bob.client.code("link").await, "name": "Robert"});
    key.post("/operator/sign-ins", link).await.expect(201);
    let [report, linked] = world.events().await.try_into().unwrap();
    assert_eq!(
        report["data"]["player"],
        json!({"id": bob.id, "name": "Robert", "external_id": "b-1"})
    );

    let first_after = async |after: &Value| {
        let path = format!("/operator/events?limit=1&after={}", after.as_str().unwrap());
        key.get(&path).await.expect(200).json["events"][0].take()
    };
    assert_eq!(first_after(&report["id"]).await, linked);
    let whole = key.get("/operator/events").await.json;
    assert_eq!(first_after(&whole["events"][0]["id"]).await, report);
    assert_eq!(first_after(&json!("2025-01-01T00:00:00Z")).await, whole["events"][0]);
    assert_eq!(refusal(&key.get("/operator/events?after=7").await), (400, "invalid_cursor"));

    bob.client.delete("/players/me").await.expect(204);
    let gone = json!({"id": bob.id, "name": "Deleted player", "external_id": null});
    assert_eq!(world.events().await[0]["data"]["player"], gone);
    world.clock.advance(MINUTE * 60 * 24 * 30);
    assert_eq!(world.events().await, [Value::Null; 0]);
    assert_eq!(audit(&world.key("moderator").await).await, [json!(["player.link", bob.id, null])]);
}
