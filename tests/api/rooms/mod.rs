//! Rooms through their handlers. The rules themselves are tested in the core.

mod bots;
mod coop;
mod events;
mod inputs;
mod leaks;
mod matches;
mod message_ids;
mod messages;
mod pushes;
mod queue;
mod removal;
mod simulation;
mod sprint;
mod storage;
mod watchers;
mod wire;

use std::time::Duration;

use minefield_core::room::Audience;
use minefield_functions::admin;
use serde_json::{Value, json};

use crate::support::*;

/// A private room, with a player and a socket on each seat.
struct Party {
    room: String,
    round: u32,
    players: Vec<Player>,
    sockets: Vec<Socket>,
}

/// As the server makes them up.
const TYPICAL_NAMES: [&str; 8] = [
    "Brave Otter 42",
    "Nimble Falcon 17",
    "Gentle Badger 88",
    "Steady Puffin 60",
    "Clever Walrus 23",
    "Curious Beaver 51",
    "Patient Magpie 76",
    "Lively Marmot 35",
];

impl Party {
    async fn gather(world: &World, game: &str, count: usize) -> Self {
        Self::named(world, game, &TYPICAL_NAMES[..count]).await
    }

    async fn named(world: &World, game: &str, names: &[&str]) -> Self {
        let mut players = Vec::new();
        for name in names {
            players.push(world.player(name).await);
        }
        let room = create_room(&players[0], game).await;
        let mut sockets = Vec::from_iter(players.iter().map(|_| world.socket()));
        for (socket, player) in sockets.iter_mut().zip(&players) {
            assert_eq!(socket.join(player, &room).await["type"], "room");
        }
        Self { room, round: 1, players, sockets }
    }

    /// Two in a Race or four in a Chase of this size, with the countdown over.
    async fn playing(world: &World, game: &str, size: &str) -> Self {
        let mut party = Self::gather(world, game, seats_of(game)).await;
        party.start(world, size).await;
        party
    }

    async fn start(&mut self, world: &World, size: &str) {
        self.start_with(world, json!({"size": size})).await;
    }

    async fn start_on(&mut self, world: &World, preset: &str) {
        self.start_with(world, json!({"setup": {"preset": preset}})).await;
    }

    async fn start_with(&mut self, world: &World, fields: Value) {
        self.ask(0, "start", fields).await;
        world.clock.advance(Duration::from_secs(6));
        assert_eq!(self.ask(0, "sync", json!({})).await["phase"], "playing");
        for socket in self.sockets.iter_mut() {
            drop(socket.frames());
        }
    }

    fn message(&self, action: &str, mut fields: Value) -> Value {
        for (key, value) in
            [("action", json!(action)), ("room", json!(self.room)), ("round", json!(self.round))]
        {
            fields.as_object_mut().unwrap().entry(key).or_insert(value);
        }
        fields
    }

    async fn ask(&mut self, seat: usize, action: &str, fields: Value) -> Value {
        let message = self.message(action, fields);
        self.sockets[seat].ask(message).await
    }

    /// After a result, everyone asks for another round.
    async fn open_next_lobby(&mut self) {
        self.ask(0, "again", json!({})).await;
        self.round += 1;
        for seat in 1..self.sockets.len() {
            self.ask(seat, "again", json!({})).await;
        }
    }

    /// Returns the answer to a new player's `join`.
    async fn admit(&mut self, world: &World, name: &str) -> Value {
        let (player, mut socket) = (world.player(name).await, world.socket());
        let answer = socket.join(&player, &self.room).await;
        self.players.push(player);
        self.sockets.push(socket);
        answer
    }

    /// Sends the seat's next inputs.
    async fn play(&mut self, seat: usize, inputs: &[Value]) -> Value {
        let seq = self.ask(seat, "sync", json!({})).await["ack"].as_u64().unwrap() + 1;
        self.ask(seat, "play", json!({"seq": seq, "inputs": inputs})).await
    }

    /// Reveals them as fast as a seat may, and returns its last view.
    async fn reveal_all(&mut self, world: &World, seat: usize, cells: &[[usize; 2]]) -> Value {
        let mut view = Value::Null;
        for some in cells.chunks(32) {
            world.clock.advance(Duration::from_millis(1_600));
            let inputs = Vec::from_iter(some.iter().map(|&cell| on("reveal", cell)));
            view = self.play(seat, &inputs).await;
        }
        view
    }

    /// Those that seat 0 has yet to reveal, in Co-op or a Sprint.
    async fn covered_safe_cells(&mut self, world: &World) -> Vec<[usize; 2]> {
        let mines = cells(&self.solution(world).await, "*");
        let mut covered = cells(&board(&self.ask(0, "sync", json!({})).await), ".");
        covered.retain(|cell| !mines.contains(cell));
        covered
    }

    async fn solution(&self, world: &World) -> Vec<String> {
        world.solution(&self.room).await
    }
}

fn seats_of(game: &str) -> usize {
    if game == "race" { 2 } else { 4 }
}

async fn create_room(player: &Player, game: &str) -> String {
    let created = player.client.post("/rooms", json!({"game": game})).await.expect(201);
    created.json["room"].as_str().unwrap().to_owned()
}

/// The cells that show one of these symbols, in reading order.
fn cells(board: &[String], symbols: &str) -> Vec<[usize; 2]> {
    let in_row = |(row, text): (usize, &String)| {
        Vec::from_iter(text.match_indices(|c| symbols.contains(c)).map(|(column, _)| [row, column]))
    };
    board.iter().enumerate().flat_map(in_row).collect()
}

fn board(view: &Value) -> Vec<String> {
    serde_json::from_value(view["board"].clone()).unwrap()
}

/// An input on a cell.
fn on(action: &str, [row, column]: [usize; 2]) -> Value {
    json!({"do": action, "row": row, "column": column})
}

/// One field of every player.
fn each(view: &Value, field: &str) -> Value {
    view["players"].as_array().unwrap().iter().map(|player| player[field].clone()).collect()
}
