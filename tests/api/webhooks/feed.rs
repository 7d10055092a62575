//! The task of `minefield serve`.

use std::pin::pin;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use futures_util::FutureExt;
use futures_util::future::join;
use hmac::{Hmac, KeyInit, Mac};
use minefield_functions::webhooks::{PostCounts, Sender};
use serde_json::json;
use sha2::Sha256;

use super::receiver::Post;
use super::*;
use crate::support::serving::{gateway, limits};

const DAY: Duration = Duration::from_secs(86_400);

fn assert_signed(post: &Post, secret: &str) {
    let key = BASE64_STANDARD.decode(secret.strip_prefix("whsec_").unwrap()).unwrap();
    let mut mac = Hmac::<Sha256>::new_from_slice(&key).unwrap();
    mac.update(
        format!("{}.{}.{}", post.header("webhook-id"), post.timestamp(), post.body).as_bytes(),
    );
    let signature = post.header("webhook-signature").strip_prefix("v1,").unwrap();
    mac.verify_slice(&BASE64_STANDARD.decode(signature).unwrap()).unwrap();
}

/// What a server does that has just started.
async fn follow(world: &World) -> PostCounts {
    let sender = Sender::default();
    sender.follow_feed(&world.app).await;
    sender.counts()
}

#[tokio::test]
async fn events_are_signed_and_posted_as_the_feed_shows_them_but_not_those_of_the_past() {
    let world = World::new().await;
    let receiver = Receiver::start().await;
    let owner = world.key("owner").await;
    world.clock.advance(Duration::from_secs(1));
    let secret = set_webhook(&owner, Some(&receiver.url)).await;
    world.post("/errors", json!({"message": "not for the webhook"})).await.expect(204);
    // More than a page of the feed.
    for nth in 0..105 {
        let body = json!({"banner": format!("Bañner {nth}")}).to_string();
        owner.send("PATCH", "/operator/settings", &[], body).await.expect(200);
    }

    follow(&world).await;

    let posts = receiver.take_posts();
    let feed = owner.follow_feed(&mut String::new()).await;
    assert_eq!(feed.len(), 107);
    assert_eq!(Vec::from_iter(posts.iter().map(|post| post.event.clone())), feed[1..]);
    for post in &posts {
        assert_eq!(post.event["id"], post.header("webhook-id"));
        assert_eq!(post.header("content-type"), "application/json");
        assert_signed(post, &secret);
    }
}

#[tokio::test]
async fn a_failed_post_is_tried_again_under_its_id_and_no_redirect_is_followed() {
    let (world, receiver) = world_with_webhook().await;
    receiver.script([Answer::Status(500), Answer::Redirect, Answer::Status(404), Answer::Endless]);

    assert_eq!(follow(&world).await, PostCounts { delivered: 1, failed: 3, lost: 0 });

    let posts = receiver.take_posts();
    assert_eq!(posts.len(), 4);
    for post in &posts {
        assert_eq!(post.uri, "/hook?word=unguessable");
        assert_eq!(post.header("webhook-id"), posts[0].header("webhook-id"));
        assert_eq!(post.body, posts[0].body);
    }
    let pauses = posts.windows(2).map(|pair| pair[1].timestamp() - pair[0].timestamp());
    assert_eq!(Vec::from_iter(pauses), [4, 8, 16]);
}

#[tokio::test]
async fn an_event_that_is_always_refused_is_given_up_after_five_minutes_and_holds_up_no_other() {
    let (world, receiver) = world_with_webhook().await;
    receiver.plan(refuse("bad"));
    write_event(&world, "bad").await;
    write_event(&world, "good").await;

    let counts = follow(&world).await;

    assert_eq!((counts.delivered, counts.lost), (2, 1));
    let posts = receiver.take_posts();
    let [_, first_try, .., last_try, good] = &posts[..] else { panic!() };
    assert!((290..330).contains(&(last_try.timestamp() - first_try.timestamp())));
    assert_eq!(good.timestamp(), first_try.timestamp());
    let id = last_try.header("webhook-id");
    assert_eq!(logged(&world, "webhook_lost"), [format!("{id}: the receiver answered 500")]);
    assert_eq!(follow(&world).await, PostCounts::default());
}

#[tokio::test]
async fn moves_go_on_while_the_receiver_hangs_and_the_log_never_names_it() {
    let (world, receiver) = world_with_webhook().await;
    let game = world.create(layout("*..")).await;
    receiver.script([Answer::Hang]);

    let (counts, ()) = join(follow(&world), async {
        receiver.hanging.notified().await;
        for _ in 0..3 {
            world.act(&game, "mark", cell(0, 0)).await.expect(200);
        }
        world.clock.expire();
    })
    .await;

    assert_eq!(counts, PostCounts { delivered: 1, failed: 1, lost: 0 });
    let log = world.take_log().concat();
    assert!(log.contains("did not answer within 10s"));

    // The receiver speaks no TLS.
    let secret =
        set_webhook(&world.key("owner").await, Some(&receiver.url.replace("http", "https"))).await;
    assert_eq!(follow(&world).await.lost, 2);
    let log = log + &world.take_log().concat();
    assert!(log.contains("the connection failed"));
    for hidden in ["127.0.0.1", "unguessable", &secret["whsec_".len()..]] {
        assert!(!log.contains(hidden), "{hidden}");
    }
}

#[tokio::test]
async fn a_restart_posts_what_was_left_however_late_and_nothing_that_was_done() {
    let (world, receiver) = world_with_webhook().await;
    follow(&world).await;
    write_event(&world, "left").await;
    receiver.script([Answer::Hang]);
    tokio::select! {
        _ = follow(&world) => panic!("it has no answer yet"),
        () = receiver.hanging.notified() => {}
    }
    assert_eq!(receiver.take_subjects(), ["settings", "left"]);

    world.clock.advance(3 * DAY);
    receiver.script([Answer::Status(503)]);
    world.proxy.script("Query", [Fault::Deny]);
    follow(&world).await;

    assert_eq!(receiver.take_subjects(), ["left", "left"]);
}

#[tokio::test]
async fn a_new_address_gets_what_waits_but_not_what_happened_while_there_was_none() {
    let (world, old) = world_with_webhook().await;
    let new = Receiver::start().await;
    let owner = world.with_token(&admin::create_key(&world.app, "waiting", "owner").await.unwrap());
    world.clock.advance(Duration::from_secs(1));
    set_webhook(&owner, Some(&new.url)).await;
    follow(&world).await;
    assert_eq!(new.take_subjects(), ["settings", "waiting", "settings"]);

    set_webhook(&owner, None).await;
    write_event(&world, "unheard").await;
    assert_eq!(follow(&world).await, PostCounts::default());
    world.clock.advance(Duration::from_secs(1));
    set_webhook(&owner, Some(&new.url)).await;
    follow(&world).await;
    assert_eq!(new.take_subjects(), ["settings"]);
    assert!(old.take_posts().is_empty());
}

#[tokio::test]
async fn the_task_sleeps_until_a_request_and_without_a_webhook_until_the_settings_change() {
    let world = World::new().await;
    let receiver = Receiver::start().await;
    let gateway = gateway(&world, limits());
    let client = Client::through(gateway.clone());
    let key = admin::create_key(&world.app, "ada", "owner").await.unwrap();
    world.clock.advance(Duration::from_secs(1));
    let work = || gateway.webhooks.post_what_is_due(&world.app);

    world.proxy.take_calls();
    let mut sleep = pin!(work().await.notified());
    assert_eq!(world.proxy.take_operations(), ["GetItem"]);
    client.create(layout("*..")).await;
    assert!(sleep.as_mut().now_or_never().is_none());
    set_webhook(&client.with_token(&key), Some(&receiver.url)).await;
    assert!(sleep.now_or_never().is_some());

    // Those requests may have written events since it last looked.
    assert!(work().await.notified().now_or_never().is_some());
    let mut sleep = pin!(work().await.notified());
    assert_eq!(receiver.take_subjects(), ["settings"]);
    write_event(&world, "from-admin").await;
    world.clock.advance(DAY);
    client.get("/ping").await.expect(200);
    assert!(sleep.as_mut().now_or_never().is_none());

    client.get(GAMES).await.expect(200);
    assert!(sleep.now_or_never().is_some());
    work().await;
    assert_eq!(receiver.take_subjects(), ["from-admin"]);
}

#[tokio::test]
async fn a_place_stored_in_format_1_is_followed() {
    let (world, receiver) = world_with_webhook().await;
    world.put_item(&fixture("webhook-1/posted")["item"]).await;
    world.clock.advance(Duration::from_secs(5));
    write_event(&world, "later").await;
    follow(&world).await;
    assert_eq!(receiver.take_subjects(), ["later"]);
}
