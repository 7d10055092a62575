//! A game's bug harms only its own room.

use minefield::game::rand::Rng;
use minefield::game::{Game, Millis, Outcome, Refusal, Viewer};
use minefield_functions::admin::{self, Target};

use super::*;

#[tokio::test]
async fn a_bug_gives_an_error_and_changes_nothing() {
    let world = relay_world().await;
    let table = Table::public(&world, "relay").await;
    let mut socket = world.socket();
    socket.join(&table.players[1], table.room.as_str().unwrap()).await;
    table.view(0).await;
    let before = world.items().await;
    for (bug, logged) in [
        ("in_play", "panicked: the secrets are"),
        ("in_others_view", "panicked"),
        ("clash", "the field `phase`"),
        ("bloat", "the state takes"),
        ("long_view", "the view takes"),
        ("endless_event", "next_event never gets later"),
        ("winner_from_nowhere", "a seat that nobody has"),
    ] {
        world.take_log();
        let reply = table.play(0, json!({"plant": bug})).await.expect(500);
        assert_eq!(reply.json["reason"], "game_error");
        let log = world.take_log().concat();
        assert!(!reply.text.contains(logged) && log.contains(logged), "{bug}");
        assert!(log.contains(&format!("room {} of relay", table.room.as_str().unwrap())), "{log}");
        assert_eq!((&world.items().await, socket.frames()), (&before, vec![]), "{bug}");
    }
    socket.close().await;
    table.play(0, json!({"plant": "in_others_view"})).await.expect(500);
    assert_eq!(table.add(0, 2).await["total"], 2);
}

#[tokio::test]
async fn a_lobby_whose_game_will_not_deal_can_still_be_mended_or_left() {
    let world = relay_world().await;
    for game in ["relay", "relay-by-post"] {
        let table = Table::private(&world, json!({"game": game, "setup": {"goal": 13}}), 2).await;
        world.clock.advance(Duration::from_secs(30));
        assert_eq!(table.view(0).await["phase"], "lobby");
        table.send(1, "leave", json!({})).await.expect(200);
        table.send(0, "configure", json!({"setup": {"goal": 12}})).await.expect(200);
        assert_ne!(table.send(1, "join", json!({})).await.json["phase"], "lobby");
    }
}

#[tokio::test]
async fn the_players_of_a_room_that_cannot_go_on_can_queue_again_and_see_their_results() {
    let world = relay_world().await;
    let table = Table::public(&world, "relay").await;
    table.play(0, json!({"plant": "at_the_deadline"})).await.expect(200);
    world.clock.advance(Duration::from_secs(3_600));
    assert_eq!(table.send(0, "sync", json!({})).await.json["reason"], "game_error");

    let [ada, bob] = [&table.players[0], &table.players[1]];
    ada.client.get("/players/me/matches").await.expect(200);
    assert_ne!(world.queue_up(&[ada, bob], "relay").await, table.room);
    let room = Target::Room(table.room.as_str().unwrap());
    assert_eq!(admin::delete(&world.app, room).await.unwrap(), 1);
}

#[tokio::test]
async fn a_room_of_a_game_that_is_not_registered_is_refused_and_left_alone() {
    let world = relay_world().await;
    let table = Table::private(&world, json!({"game": "relay"}), 2).await;
    let room = table.room.as_str().unwrap();
    let before = world.room_item(room).await;
    let ada = Client::direct(world.cold_app().with_games(Games::standard()))
        .with_token(&table.players[0].token);
    let error = ada.get(&format!("/rooms/{room}")).await.expect(404).json;
    assert_eq!(
        json!([error["reason"], error["params"]]),
        json!(["unknown_game", {"game": "relay"}])
    );
    assert!(
        ada.post("/rooms", json!({"game": "relay"}))
            .await
            .expect(400)
            .text
            .contains("one of race, chase")
    );
    ada.get("/players/me/matches").await.expect(200);
    ada.delete("/players/me").await.expect(204);
    assert_eq!(world.room_item(room).await, before);
}

/// A later build of the relay, which reads its rounds and cannot say when they end.
#[derive(Clone, PartialEq, serde::Serialize, serde::Deserialize)]
struct BrokenUpdate {}

impl Game for BrokenUpdate {
    const NAME: &str = "relay";
    type Setup = relay::Setup;
    type Input = ();
    type View = ();

    fn deal(_: &Self::Setup, _: &[usize], _: Millis, _: &mut dyn Rng) -> Result<Self, Refusal> {
        Ok(Self {})
    }

    fn play(&mut self, _: usize, (): (), _: Millis, _: &mut dyn Rng) -> Result<(), Refusal> {
        Ok(())
    }

    fn view(&self, _: Viewer, _: Millis) {}

    fn outcome(&self) -> Option<Outcome> {
        None
    }

    fn ends_at(&self) -> Option<Millis> {
        panic!("a planted bug")
    }
}

#[tokio::test]
async fn an_operator_can_delete_a_public_room_that_an_update_has_broken() {
    let world = relay_world().await;
    let table = Table::public(&world, "relay").await;
    let updated = world.cold_app().with_games(Games::none().with::<BrokenUpdate>());
    let room = table.room.as_str().unwrap();
    assert_eq!(admin::delete(&updated, Target::Room(room)).await.unwrap(), 1);
    table.players[0].client.get(&format!("/rooms/{room}")).await.expect(404);
}
