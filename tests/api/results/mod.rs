//! Ranked games, leaderboards, ratings, challenges and shared replays.

mod abandoned;
mod challenges;
mod events;
mod held;
mod leaderboards;
mod ranked;
mod ratings;
mod released;
mod replays;
mod rounds;
mod settling;
mod strikes;
mod tournament_changes;
mod tournament_lists;
mod tournaments;

use std::time::Duration;

use minefield_functions::admin;
use serde_json::{Value, json};

use crate::support::*;

const BOARD: &str = "/leaderboards/intermediate";

/// A world whose clock moves only when it is told to, from 10:00 on Thursday, 1 January 2026.
async fn still_world() -> World {
    let world = World::new().await;
    world.clock.stop();
    world
}

/// These fields of each entry of a page.
async fn entries(client: &Client, path: &str, fields: &[&str]) -> Value {
    let page = client.get(path).await.expect(200).json;
    let pick = |entry: &Value| Value::from_iter(fields.iter().map(|field| entry[field].clone()));
    page["entries"].as_array().unwrap().iter().map(pick).collect()
}

/// The `data` of each event of this type.
async fn events_of(world: &World, kind: &str) -> Vec<Value> {
    let events = world.events().await.into_iter().filter(|event| event["type"] == kind);
    events.map(|mut event| event["data"].take()).collect()
}

/// Makes a challenge, on beginners' boards unless the body says otherwise, and returns its id.
async fn tournament(maker: &Client, mut body: Value) -> String {
    body.as_object_mut().unwrap().entry("preset").or_insert(json!("beginner"));
    maker.post("/challenges", body).await.expect(201).json["id"].as_str().unwrap().to_owned()
}

async fn change(client: &Client, challenge: &str, body: Value) -> Reply {
    client.send("PATCH", &format!("/challenges/{challenge}"), &[], body.to_string()).await
}

async fn ask_for_attempt(player: &Player, challenge: &str) -> Reply {
    player
        .client
        .post(&format!("/users/{}/games", player.id), json!({"challenge": challenge}))
        .await
}

async fn attempt(player: &Player, challenge: &str) -> String {
    ask_for_attempt(player, challenge).await.expect(201).header("location").to_owned()
}

/// Sends a moderator's `approve`, `strike` or `unstrike` for the game at this path.
async fn moderate(key: &Client, action: &str, game: &str) -> Reply {
    let method = if action == "unstrike" { "DELETE" } else { "PUT" };
    let noun = if action == "approve" { "approval" } else { "strike" };
    let path = format!("/operator/results/{}/{noun}", replay_of(game));
    key.send(method, &path, &[], json!({"reason": "Seen"}).to_string()).await
}

fn refusal(reply: &Reply) -> (u16, &str) {
    (reply.status, reply.json["reason"].as_str().unwrap_or_default())
}

async fn profile(world: &World, player: &Player) -> Value {
    world.get(&format!("/profiles/{}", player.id)).await.expect(200).json
}

/// Played, won and the best time, on the intermediate board.
async fn tally(world: &World, player: &Player) -> Value {
    let tally = &profile(world, player).await["classic"]["intermediate"];
    json!([tally["played"], tally["won"], tally["best_ms"]])
}

/// A rating, and the number of its rounds.
async fn rating(world: &World, player: &Player, game: &str) -> (i64, i64) {
    let rating = &profile(world, player).await["ratings"][game];
    (rating["rating"].as_i64().unwrap(), rating["games"].as_i64().unwrap())
}

async fn players<const COUNT: usize>(world: &World, names: [&str; COUNT]) -> [Player; COUNT] {
    let mut players = Vec::new();
    for name in names {
        players.push(world.player(name).await);
    }
    players.try_into().ok().unwrap()
}

/// Deletes the items whose sort keys start so, as their expiry would.
async fn forget(world: &World, sort_prefix: &str) {
    for item in world.items().await {
        if item["sk"]["S"].as_str().unwrap().starts_with(sort_prefix) {
            let key = json!({"pk": item["pk"], "sk": item["sk"]});
            world.call_database("DeleteItem", json!({"TableName": "minefield", "Key": key})).await;
        }
    }
}

async fn matches(player: &Player) -> Vec<Value> {
    player.client.get("/players/me/matches").await.expect(200).json.as_array().unwrap().clone()
}
