use super::*;

#[tokio::test]
async fn only_its_maker_removes_a_player_from_a_lobby_and_they_stay_out() {
    let world = World::new().await;
    let mut party = Party::gather(&world, "chase", 4).await;
    let [maker, second, third, fourth] = [0, 1, 2, 3].map(|seat| party.players[seat].id.clone());
    for (seat, fields, reason) in [
        (1, json!({"remove": third}), "not_the_maker"),
        (0, json!({"remove": maker}), "invalid_field"),
        (0, json!({"remove": third, "bots": []}), "conflicting_fields"),
    ] {
        assert_eq!(party.ask(seat, "configure", fields).await["reason"], reason);
    }

    party.sockets[2].frames();
    let view = party.ask(0, "configure", json!({"remove": third})).await;
    assert_eq!(each(&view, "player"), json!([maker, second, fourth]));
    let [told] = party.sockets[2].frames().try_into().unwrap();
    assert_eq!((&told["reason"], &told["room"]), (&json!("removed"), &json!(party.room)));
    assert_eq!(party.sockets[2].join(&party.players[2], &party.room).await["reason"], "removed");

    // The maker needs no seat for it.
    party.ask(0, "leave", json!({})).await;
    party.admit(&world, "Eve").await;
    let remove = party.message("configure", json!({"remove": fourth}));
    assert_eq!(each(&party.players[0].send(remove).await.expect(200).json, "seat"), json!([0, 1]));

    party.ask(1, "start", json!({})).await;
    let remove = party.message("configure", json!({"remove": second}));
    assert_eq!(party.players[0].send(remove).await.outcome().1, "wrong_phase");
}
