//! Whose list a challenge is in.

use super::*;

async fn listed(client: &Client) -> Vec<String> {
    let pages = client.pages("/challenges?limit=4").await;
    let challenges = pages.iter().flat_map(|page| page.json.as_array().unwrap());
    challenges.map(|challenge| challenge["id"].as_str().unwrap().to_owned()).collect()
}

/// This player, and others who do not exist.
fn among(player: &Player, count: usize) -> Vec<String> {
    (1..count).map(|nth| format!("p_{nth:032x}")).chain([player.id.clone()]).collect()
}

#[tokio::test]
async fn a_list_has_what_was_made_or_entered_and_invitations_while_they_hold() {
    let world = still_world().await;
    let key = world.key("organiser").await;
    let [ada, bob] = players(&world, ["Ada", "Bob"]).await;
    let mut ids = Vec::new();
    for (maker, entrants) in [(&key, 1_000), (&ada.client, 32), (&ada.client, 33), (&ada.client, 1)]
    {
        ids.push(tournament(maker, json!({"hours": 1, "entrants": among(&bob, entrants)})).await);
        world.clock.advance(Duration::from_secs(1));
    }
    let [by_key, small, large, dropped] = [0, 1, 2, 3].map(|nth| ids[nth].as_str());
    change(&ada.client, dropped, json!({"entrants": []})).await.expect(200);
    attempt(&bob, "daily").await;
    assert_eq!(listed(&key).await, [by_key]);
    assert_eq!(listed(&ada.client).await, [small, large, dropped]);
    assert_eq!(listed(&bob.client).await, [by_key, small]);
    assert!(!json!(world.items().await).to_string().contains("user#p_0000"));

    attempt(&bob, small).await;
    attempt(&bob, large).await;
    change(&ada.client, small, json!({"entrants": [bob.id]})).await.expect(200);
    world.clock.advance(Duration::from_secs(25 * 3_600));
    assert_eq!(listed(&bob.client).await, [small, large]);

    for player in [&ada, &bob] {
        player.client.delete("/players/me").await.expect(204);
    }
    assert!(!json!(world.items().await).to_string().contains("user#"));
}

#[tokio::test]
async fn strangers_cannot_flood_a_list() {
    let world = still_world().await;
    let ada = world.player("Ada").await;
    let invite = async |maker: &Client| {
        world.clock.advance(Duration::from_secs(1));
        tournament(maker, json!({"entrants": [ada.id]})).await
    };
    let patient = world.player("Joe").await;
    let expired = invite(&patient.client).await;
    world.clock.advance(Duration::from_secs(3 * 86_400));
    for expected in [3, 6, 9, 10] {
        let stranger = world.player("Eve").await;
        for _ in 0..4 {
            invite(&stranger.client).await;
        }
        assert_eq!(listed(&ada.client).await.len(), expected);
    }
    change(&patient.client, &expired, json!({"closes_at": "2026-01-20T00:00:00Z"}))
        .await
        .expect(200);
    assert_eq!(listed(&ada.client).await.len(), 10);
    let by_key = invite(&world.key("organiser").await).await;
    assert_eq!(listed(&ada.client).await.last(), Some(&by_key));
}

#[tokio::test]
async fn whatever_befalls_its_creation_there_is_one_tournament_with_its_invitations() {
    let world = still_world().await;
    for (nth, mishap) in mishaps(7) {
        let [ada, bob] = players(&world, ["Ada", "Bob"]).await;
        let body =
            json!({"preset": "beginner", "same_board": true, "entrants": [bob.id]}).to_string();
        let create =
            || ada.client.send("POST", "/challenges", &[("idempotency-key", "k")], body.clone());
        mishap.befall(&world, nth, create()).await;
        let made = create().await.expect(201).json;
        for player in [&ada, &bob] {
            assert_eq!(
                json!(listed(&player.client).await),
                json!([made["id"]]),
                "{mishap:?} at {nth}"
            );
        }
    }
}
