//! Two games that differ only in what a player may not know send that player the same frames.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;

/// Moves a stored mine to a safe cell, both far from anything that is revealed.
async fn move_a_mine(world: &World, party: &Party, shown: &[String]) {
    let solution = party.solution(world).await;
    let columns = solution[0].len();
    let revealed = cells(shown, "012345678");
    let farthest = |symbols| {
        let distance = |cell: &[usize; 2]| {
            revealed
                .iter()
                .map(|near| near[0].abs_diff(cell[0]).max(near[1].abs_diff(cell[1])))
                .min()
        };
        cells(&solution, symbols).into_iter().max_by_key(distance).unwrap()
    };
    let flip = |plane: &mut [u8], [row, column]: [usize; 2]| {
        plane[(row * columns + column) / 8] ^= 1 << ((row * columns + column) % 8)
    };
    let mut plane = vec![0; (solution.len() * columns).div_ceil(8)];
    for mine in cells(&solution, "*") {
        flip(&mut plane, mine);
    }

    let mut item = world.room_item(&party.room).await;
    let mut state = binary_of(&item["state"]);
    let start = state.windows(plane.len()).position(|bytes| bytes == plane).unwrap();
    for symbols in ["*", "12345678"] {
        flip(&mut state[start..], farthest(symbols));
    }
    item["state"]["B"] = json!(BASE64_STANDARD.encode(state));
    world.put_item(&item).await;
    assert_ne!(party.solution(world).await, solution);
}

/// Everything that the seats, a watcher and a stranger get, while the players act at the edge of what is shown
/// and time passes. With `other_cells`, a Race's seat 1 acts elsewhere, and only seat 0's is kept.
async fn transcript(game: &str, moved: bool, other_cells: bool) -> Vec<Value> {
    let world = World::new().await;
    world.clock.stop();
    let mut party = Party::playing(&world, game, "large").await;
    let solution = party.solution(&world).await;
    let shown = board(&party.ask(0, "sync", json!({})).await);
    if moved {
        move_a_mine(&world, &party, &shown).await;
    }
    let revealed = cells(&shown, "12345678");
    let at_edge = |symbols| {
        let touches = |cell: &[usize; 2]| {
            revealed
                .iter()
                .any(|near| near[0].abs_diff(cell[0]) < 2 && near[1].abs_diff(cell[1]) < 2)
        };
        Vec::from_iter(
            cells(&solution, symbols)
                .into_iter()
                .filter(|cell| touches(cell) && !revealed.contains(cell)),
        )
    };
    let mines = at_edge("*");
    let mut safe = at_edge("12345678");
    if other_cells {
        safe = Vec::from_iter(
            cells(&solution, "0")
                .into_iter()
                .filter(|cell| !cells(&shown, "0").contains(cell))
                .take(1),
        );
        safe.insert(
            0,
            *cells(&solution, "3").iter().find(|cell| !revealed.contains(cell)).unwrap(),
        );
    }
    let face = |action, direction| json!({"do": action, "direction": direction});
    let script = match game {
        "race" => [
            (1, on("flag", safe[0])),
            (1, on("reveal", safe[1])),
            (0, on("flag", mines[0])),
            (1, on("reveal", mines[1])),
        ],
        _ => [
            (0, face("step", "up")),
            (1, face("flag", "left")),
            (2, face("step", "left")),
            (3, face("step", "up")),
        ],
    };

    let stranger = world.player("Eve").await;
    let mut watcher = world.socket();
    let mut frames =
        vec![watcher.ask(party.message("watch", json!({"token": stranger.token}))).await];
    let mut acks = [0; 4];
    for (seat, input) in script {
        acks[seat] += 1;
        let messages = [
            party.message("play", json!({"seq": acks[seat], "inputs": [input]})),
            party.message("again", json!({})),
        ];
        for message in messages {
            party.sockets[seat].send_text(&message.to_string()).await;
        }
        world.clock.advance(Duration::from_secs(25));
        for (socket, player) in party.sockets.iter().zip(&party.players) {
            socket
                .send_text(&party.message("join", json!({"token": player.token})).to_string())
                .await;
        }
        frames.push(party.players[0].client.get(&format!("/rooms/{}", party.room)).await.json);
        frames.push(stranger.client.get(&format!("/rooms/{}", party.room)).await.json);
        frames.push(stranger.client.get(&format!("/rooms/{}?watch=true", party.room)).await.json);
    }
    frames.extend(watcher.frames());
    frames.extend(party.sockets[0].frames());
    assert!(frames.iter().all(|frame| frame["phase"] != "finished"));
    assert_eq!(game == "chase", frames.iter().any(|frame| frame["bonuses"][0].is_object()));
    if moved || !other_cells {
        frames.extend(party.sockets[1..].iter_mut().flat_map(Socket::frames));
    }
    without_player_ids(frames)
}

/// They are random, and differ between two worlds.
fn without_player_ids(mut frames: Vec<Value>) -> Vec<Value> {
    let players = frames.iter_mut().filter_map(|frame| frame.get_mut("players")?.as_array_mut());
    for player in players.flatten() {
        player["player"].take();
    }
    for maker in frames.iter_mut().filter_map(|frame| frame.get_mut("maker")) {
        maker.take();
    }
    frames
}

#[tokio::test]
async fn no_frame_depends_on_a_hidden_mine() {
    for game in ["race", "chase"] {
        assert_eq!(transcript(game, false, false).await, transcript(game, true, false).await);
    }
}

#[tokio::test]
async fn no_frame_depends_on_the_cells_that_the_opponent_has_tried() {
    let all = transcript("race", false, false).await;
    let first_seat = transcript("race", false, true).await;
    assert_eq!(all[..first_seat.len()], first_seat);
}

#[tokio::test]
async fn no_frame_of_a_game_against_bots_depends_on_a_mine_that_they_have_not_come_near() {
    let transcript = async |game: &str, bots: Value, moved: bool| {
        let world = World::new().await;
        world.clock.stop();
        let mut party = Party::gather(&world, game, 1).await;
        party.ask(0, "configure", json!({"bots": bots})).await;
        party.ask(0, "start", json!({})).await;
        let countdown = party.ask(0, "sync", json!({})).await;
        let shown = board(&countdown);
        if moved {
            move_a_mine(&world, &party, &shown).await;
        }
        let [now, start] =
            ["server_time", "starts_at"].map(|time| countdown[time].as_u64().unwrap());
        world.clock.advance(Duration::from_millis(start - now));
        let mut frames = Vec::new();
        for _ in 0..16 {
            world.clock.advance(Duration::from_millis(250));
            frames.push(party.ask(0, "sync", json!({})).await);
        }
        assert_ne!(board(frames.last().unwrap()), shown);
        without_player_ids(frames)
    };
    for (game, bots) in [("race", json!(["hard"])), ("chase", json!(["hard", "easy", "medium"]))] {
        assert_eq!(transcript(game, bots.clone(), false).await, transcript(game, bots, true).await);
    }
}
