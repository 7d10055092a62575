//! Public Races and matches, over HTTPS.

use std::time::Duration;

use minefield_functions::Clock;
use serde_json::{Value, json};

use super::{Client, Player, Reply, World};

impl Player {
    pub async fn send(&self, message: Value) -> Reply {
        self.client.post("/rooms/messages", message).await
    }

    /// Makes the first input of a room's first round, which changes nothing.
    pub async fn dawdle(&self, room: &Value, game: &str) {
        let input = match game {
            "race" => json!({"do": "chord", "row": 0, "column": 0}),
            _ => json!({"do": "step", "direction": "up", "from": [9, 9]}),
        };
        let play = json!({"action": "play", "room": room, "round": 1, "seq": 1, "inputs": [input]});
        self.send(play).await.expect(200);
    }

    pub async fn leave(&self, room: &Value) -> Reply {
        self.send(json!({"action": "leave", "room": room, "round": 1})).await
    }
}

impl World {
    /// Seats them from the queue, and returns the room.
    pub async fn queue_up(&self, players: &[&Player], game: &str) -> Value {
        let mut room = Value::Null;
        for player in players {
            let seated = player.send(json!({"action": "queue", "game": game})).await;
            room = seated.expect(200).json["room"].take();
        }
        room
    }

    /// The room of a Race that is rated, since both have made an input.
    pub async fn begin_race(&self, players: [&Player; 2]) -> Value {
        let room = self.queue_up(&players, "race").await;
        self.clock.advance(Duration::from_secs(3));
        for player in players {
            player.dawdle(&room, "race").await;
        }
        room
    }

    pub async fn beat(&self, winner: &Player, loser: &Player) {
        loser.leave(&self.begin_race([winner, loser]).await).await.expect(200);
    }
}

impl Client {
    /// Makes a match of Race with these further fields, and returns its room.
    pub async fn make_match(&self, players: &[&Player], mut fields: Value) -> Value {
        fields["game"] = json!("race");
        fields["players"] = players.iter().map(|player| json!(player.id)).collect();
        self.post("/rooms", fields).await.expect(201).json["room"].take()
    }

    pub async fn room(&self, room: &Value) -> Value {
        self.get(&format!("/rooms/{}", room.as_str().unwrap())).await.expect(200).json
    }
}

impl Player {
    pub async fn join(&self, room: &Value) -> Reply {
        self.send(json!({"action": "join", "room": room})).await
    }
}

impl World {
    /// A time in RFC 3339, that long from now.
    pub fn time_in(&self, length: Duration) -> String {
        let millis = (self.clock.now() + length).as_millis() as i64;
        jiff::Timestamp::from_millisecond(millis).unwrap().to_string()
    }
}
