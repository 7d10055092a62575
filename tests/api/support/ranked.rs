//! Playing games whose mines the server has laid, by looking in the table.

use std::time::Duration;

use minefield_core::Packed;
use minefield_core::minesweeper::Game;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Player, Reply, World, binary_of, cell, fixture};

/// The id that the replay of the game at this path has, or will have.
pub fn replay_of(path: &str) -> String {
    let [_, _, user, _, id] = Vec::from_iter(path.split('/')).try_into().unwrap();
    let digest = Sha256::digest(format!("replay\nuser#{user}\ngame#{id}"));
    digest[..12].iter().map(|byte| format!("{byte:02x}")).collect()
}

impl World {
    /// The player of `player-1/ada`, whose item the caller has stored.
    pub fn player_of_fixture(&self) -> Player {
        let stored = fixture("player-1/ada");
        let [id, token] =
            [&stored["player"]["id"], &stored["token"]].map(|text| text.as_str().unwrap());
        Player { id: id.to_owned(), token: token.to_owned(), client: self.with_token(token) }
    }

    pub async fn game_item(&self, path: &str) -> Value {
        let [_, _, user, _, id] = Vec::from_iter(path.split('/')).try_into().unwrap();
        let key = json!({"pk": {"S": format!("user#{user}")}, "sk": {"S": format!("game#{id}")}});
        self.call_database("GetItem", json!({"TableName": "minefield", "Key": key})).await["Item"]
            .take()
    }

    pub async fn stored_game(&self, path: &str) -> Game {
        let item = self.game_item(path).await;
        let format = item["format"]["N"].as_str().unwrap().parse().unwrap();
        Game::unpack(format, &binary_of(&item["state"])).unwrap()
    }

    /// A reveal of each of a game's mines, and of each of its safe cells.
    pub async fn reveals(&self, path: &str) -> (Vec<Value>, Vec<Value>) {
        let game = self.stored_game(path).await;
        let size = game.view().settings.size();
        let mines = Vec::from_iter(game.hidden_mines().iter().map(|mine| (mine.row, mine.column)));
        let cells =
            (0..size.rows()).flat_map(|row| (0..size.columns()).map(move |column| (row, column)));
        let (mines, safe): (Vec<_>, Vec<_>) = cells.partition(|cell| mines.contains(cell));
        let reveal = |(row, column)| json!({"action": "reveal", "row": row, "column": column});
        (mines.into_iter().map(reveal).collect(), safe.into_iter().map(reveal).collect())
    }

    /// Creates a game, makes the first reveal if it needs one, and returns its path.
    pub async fn begin(&self, player: &Player, settings: Value) -> String {
        let created = player.client.post(&format!("/users/{}/games", player.id), settings).await;
        let created = created.expect(201);
        if created.json["state"] == "new" {
            player.client.act(created.header("location"), "reveal", cell(4, 4)).await.expect(200);
        }
        created.header("location").to_owned()
    }

    pub async fn begin_ranked(&self, player: &Player) -> String {
        self.begin(player, json!({"preset": "intermediate", "ranked": true})).await
    }

    /// The numbered batch that wins a game.
    pub async fn winning_batch(&self, path: &str) -> Value {
        json!({"client": "tab", "seq": 1, "moves": self.reveals(path).await.1})
    }

    pub async fn win_after(&self, player: &Player, path: &str, seconds: u64) -> Reply {
        self.clock.advance(Duration::from_secs(seconds));
        player.client.act(path, "batch", self.winning_batch(path).await).await.expect(200)
    }

    /// Wins at about 8 3BV a second, which is held. Returns the replay's id.
    pub async fn win_fast(&self, player: &Player, path: &str) -> String {
        let bbbv = self.stored_game(path).await.difficulty().bbbv;
        let won = self.win_after(player, path, bbbv / 8).await;
        assert_eq!(won.json["standing"]["reason"], "held");
        replay_of(path)
    }

    pub async fn lose_after(&self, player: &Player, path: &str, seconds: u64) -> Reply {
        self.clock.advance(Duration::from_secs(seconds));
        let mine = self.reveals(path).await.0.remove(0);
        player.client.act(path, "reveal", mine).await.expect(200)
    }

    pub async fn win_ranked(&self, player: &Player, seconds: u64) -> Reply {
        self.win_after(player, &self.begin_ranked(player).await, seconds).await
    }
}
