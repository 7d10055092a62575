//! Events, posted to a receiver on loopback.

mod feed;
mod receiver;
mod stream;

use std::time::Duration;

use minefield_functions::admin;
use serde_json::{Value, json};

use self::receiver::{Answer, Receiver};
use crate::support::*;

/// Returns the secret.
async fn set_webhook(owner: &Client, url: Option<&str>) -> String {
    let body = json!({"webhook_url": url}).to_string();
    let reply = owner.send("PATCH", "/operator/settings", &[], body).await.expect(200);
    reply.json["webhook_secret"].as_str().unwrap_or_default().to_owned()
}

/// A world whose webhook leads to a receiver. Its one event since then is that change of the settings.
async fn world_with_webhook() -> (World, Receiver) {
    let world = World::new().await;
    let receiver = Receiver::start().await;
    let owner = world.key("owner").await;
    world.clock.advance(Duration::from_secs(1));
    set_webhook(&owner, Some(&receiver.url)).await;
    (world, receiver)
}

/// Writes an event with this subject, as `minefield admin` does in its own process.
async fn write_event(world: &World, subject: &str) {
    admin::create_key(&world.cold_app(), subject, "moderator").await.unwrap();
}

fn refuse(subject: &'static str) -> impl FnMut(&Value) -> Answer {
    move |event| Answer::Status(if event["data"]["subject"] == subject { 500 } else { 204 })
}

/// The details of the log's lines with this event, since the last look.
fn logged(world: &World, event: &str) -> Vec<String> {
    let lines = world.take_log().into_iter().map(|line| serde_json::from_str(&line).unwrap());
    let lines = lines.filter(|line: &Value| line["event"] == event);
    lines.map(|line| line["detail"].as_str().unwrap().to_owned()).collect()
}
