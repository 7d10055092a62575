//! After a change, a challenge's present times decide, also for attempts that began before it.

use super::*;

const HOUR: Duration = Duration::from_secs(3_600);

/// Whether each way of reading a finished attempt shows its mines.
async fn shows_mines(
    world: &World,
    player: &Player,
    game: &str,
    id: &str,
    last_batch: &Value,
) -> [bool; 8] {
    let client = &player.client;
    let moderator = world.key("moderator").await;
    let replay = replay_of(game);
    [
        client.get(game).await.json["mines"].is_array(),
        client.get(&format!("/users/{}/games", player.id)).await.json[0]["mines"].is_array(),
        ask_for_attempt(player, id).await.json["mines"].is_array(),
        client.act(game, "batch", last_batch.clone()).await.expect(200).json["mines"].is_array(),
        client.get(&format!("{game}/replay")).await.status == 200,
        client.get(&format!("{game}/review")).await.status == 200,
        world.get(&format!("/replays/{replay}")).await.status == 200,
        moderator.get(&format!("/operator/replays/{replay}")).await.status == 200,
    ]
}

#[tokio::test]
async fn a_shared_board_stays_sealed_until_the_present_close_and_never_reopens() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let id = tournament(&ada.client, json!({"same_board": true, "hours": 1})).await;
    let game = attempt(&ada, &id).await;
    let batch = json!({"client": "tab", "seq": 1, "moves": world.reveals(&game).await.0});
    ada.client.act(&game, "batch", batch.clone()).await.expect(200);
    let until = |time: &str| json!({"closes_at": format!("2026-01-01T{time}Z")});
    change(&ada.client, &id, until("12:00:30")).await.expect(200);

    world.clock.advance(2 * HOUR);
    assert_eq!(shows_mines(&world, &ada, &game, &id, &batch).await, [false; 8]);
    assert_eq!(refusal(&ada.client.delete(&game).await), (400, "challenge_open"));
    change(&ada.client, &id, until("13:00:00")).await.expect(400);
    change(&ada.client, &id, json!({"closed": true})).await.expect(200);
    assert_eq!(shows_mines(&world, &ada, &game, &id, &batch).await, [true; 8]);
    change(&ada.client, &id, until("13:00:00")).await.expect(400);
}

#[tokio::test]
async fn the_present_closing_time_decides_what_is_listed() {
    let world = still_world().await;
    let [ada, bob, eve, joe] = players(&world, ["Ada", "Bob", "Eve", "Joe"]).await;
    let id = tournament(&ada.client, json!({"hours": 1})).await;
    let mut games = Vec::new();
    for player in [&ada, &bob, &eve, &joe] {
        games.push(attempt(player, &id).await);
    }
    let extend = json!({"closes_at": "2026-01-01T20:00:00Z"});
    change(&ada.client, &id, extend.clone()).await.expect(200);
    assert_eq!(world.win_after(&ada, &games[0], 7_200).await.json["standing"]["rank"], 1);
    let hint = format!("{}/hint", games[2]);
    assert_eq!(refusal(&eve.client.post(&hint, json!({})).await), (400, "challenge_open"));

    let closed = change(&ada.client, &id, json!({"closes_at": "2020-01-01T00:00:00Z"})).await;
    assert_eq!(closed.json["closes_at"], "2026-01-01T12:00:00.000Z");
    assert_eq!(world.win_after(&bob, &games[1], 1).await.json["standing"]["reason"], "closed");
    eve.client.post(&hint, json!({})).await.expect(200);
    joe.client.delete(&games[3]).await.expect(204);

    // Nothing that was done while it was closed gains anyone a result.
    change(&ada.client, &id, extend).await.expect(200);
    assert_eq!(bob.client.get(&games[1]).await.json["standing"]["reason"], "closed");
    for player in [&eve, &joe] {
        let won = world.win_after(player, &attempt(player, &id).await, 60).await;
        assert_eq!(won.json["standing"]["reason"], "closed");
    }
    assert_eq!(entries(&world, &format!("/leaderboards/{id}"), &["name"]).await, json!([["Ada"]]));
}

#[tokio::test]
async fn only_its_maker_or_an_organiser_changes_it_and_a_key_leaves_one_event() {
    let world = still_world().await;
    let key = world.key("organiser").await;
    let [ada, eve] = players(&world, ["Ada", "Eve"]).await;
    let id =
        tournament(&ada.client, json!({"title": "Cup", "opens_at": "2026-02-01T00:00:00Z"})).await;
    let close = json!({"closed": true});
    assert_eq!(refusal(&change(&eve.client, &id, close.clone()).await), (403, "not_the_maker"));
    assert_eq!(refusal(&change(&key, "daily", close.clone()).await), (403, "not_the_maker"));
    change(&ada.client, &id, json!({"opens_at": "2026-03-01T00:00:00Z"})).await.expect(400);
    assert!(
        change(&ada.client, &id, json!({"title": null})).await.expect(200).json["title"].is_null()
    );

    world.proxy.script("TransactWriteItems", [Fault::Cut { landed: true }]);
    let closed = change(&key, &id, close).await.expect(200).json;
    assert_eq!(
        json!([closed["opens_at"], closed["closes_at"]]),
        json!([null, "2026-01-01T10:00:00.000Z"])
    );
    let [act] = events_of(&world, "operator.acted").await.try_into().unwrap();
    assert_eq!(json!([act["action"], act["subject"]]), json!(["challenge.change", id]));
}
