use std::sync::Arc;

use axum::body::Body;
use axum::http::request::Builder;
use axum::http::{HeaderMap, Request};
use flate2::read::GzDecoder;
use http_body_util::BodyExt;
use minefield::serve::{Gateway, Peer};
use minefield_functions::App;
use serde_json::{Value, json};

use super::serving::limits;
use super::{GAMES, spec};

/// Makes requests, and holds every response against infra/openapi.yaml.
#[derive(Clone)]
pub struct Client {
    target: Target,
    authorization: Option<String>,
    peer: Peer,
}

#[derive(Clone)]
enum Target {
    /// Each request has a gateway of its own, and so never waits for a turn.
    Direct(Arc<App>),
    Through(Arc<Gateway>),
    Http(reqwest::Client, String),
}

pub struct Player {
    pub id: String,
    pub token: String,
    /// Sends the token with every request.
    pub client: Client,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub text: String,
    /// Null if the body is not JSON.
    pub json: Value,
}

impl Client {
    /// Through the gateway's code, in this process.
    pub fn direct(app: impl Into<Arc<App>>) -> Self {
        Self::of(Target::Direct(app.into()))
    }

    /// Through this gateway, whose bounds hold for all its requests together.
    pub fn through(gateway: impl Into<Arc<Gateway>>) -> Self {
        Self::of(Target::Through(gateway.into()))
    }

    fn of(target: Target) -> Self {
        Self { target, authorization: None, peer: Peer([127, 0, 0, 1].into()) }
    }

    /// The same client, as the gateway would see it at another address. Nothing is sent there.
    pub fn seen_at(&self, address: &str) -> Self {
        Self { peer: Peer(address.parse().unwrap()), ..self.clone() }
    }

    /// To a running `minefield serve`.
    pub fn http(url: &str) -> Self {
        let http = reqwest::Client::builder().no_proxy().build().unwrap();
        Self::of(Target::Http(http, url.to_owned()))
    }

    pub fn with_token(&self, token: &str) -> Self {
        Self { authorization: Some(format!("Bearer {token}")), ..self.clone() }
    }

    pub async fn player(&self, name: &str) -> Player {
        self.holder_of(self.post("/players", json!({"name": name})).await)
    }

    /// A new code of this client's player.
    pub async fn code(&self, kind: &str) -> String {
        let created = self.post("/players/me/codes", json!({"kind": kind})).await.expect(201);
        created.json["code"].as_str().unwrap().to_owned()
    }

    pub async fn sign_in(&self, code: &str) -> Reply {
        self.post("/players/sign-in", json!({"code": code})).await
    }

    /// This client's player, on a new device.
    pub async fn another_device(&self) -> Player {
        self.holder_of(self.sign_in(&self.code("link").await).await)
    }

    pub async fn devices(&self) -> Vec<Value> {
        self.get("/players/me/devices").await.expect(200).json.as_array().unwrap().clone()
    }

    pub async fn sign_out(&self, device: &Value) -> Reply {
        self.delete(&format!("/players/me/devices/{}", device["id"].as_str().unwrap())).await
    }

    /// The player whose token is in this answer.
    pub fn holder_of(&self, reply: Reply) -> Player {
        let created = reply.expect(201).json;
        let [id, token] = ["id", "token"].map(|key| created[key].as_str().unwrap().to_owned());
        Player { id, client: self.with_token(&token), token }
    }

    pub async fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl Into<Vec<u8>>,
    ) -> Reply {
        self.try_send(method, path, headers, body.into()).await.unwrap()
    }

    pub async fn try_send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: Vec<u8>,
    ) -> reqwest::Result<Reply> {
        let authorization = self.authorization.as_deref().map(|value| ("authorization", value));
        let request = (headers.iter().copied().chain(authorization))
            .fold(Request::builder().method(method), |request, (name, value)| {
                request.header(name, value)
            });
        let through = async |gateway: &Gateway, request: Builder, body| {
            let request = request.uri(path).extension(self.peer).body(Body::from(body)).unwrap();
            let (head, body) = gateway.handle(request).await.into_parts();
            Reply::new(
                head.status.as_u16(),
                head.headers,
                &body.collect().await.unwrap().to_bytes(),
            )
        };
        let reply = match &self.target {
            Target::Direct(app) => {
                through(&Gateway::new(app.clone(), limits(), 0).unwrap(), request, body).await
            }
            Target::Through(gateway) => through(gateway, request, body).await,
            Target::Http(http, base) => {
                let request = request.uri(format!("{base}{path}")).body(body).unwrap();
                let response = http.execute(request.try_into()?).await?;
                let status = response.status().as_u16();
                let headers = response.headers().clone();
                Reply::new(status, headers, &response.bytes().await?)
            }
        };
        spec::check(method, path, &reply);
        Ok(reply)
    }

    pub async fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "").await
    }

    pub async fn delete(&self, path: &str) -> Reply {
        self.send("DELETE", path, &[], "").await
    }

    pub async fn post(&self, path: &str, body: Value) -> Reply {
        self.send("POST", path, &[("content-type", "application/json")], body.to_string()).await
    }

    /// Creates a game of Minesweeper, and returns its path.
    pub async fn create(&self, settings: Value) -> String {
        self.post(GAMES, settings).await.expect(201).header("location").to_owned()
    }

    pub async fn act(&self, game: &str, action: &str, body: Value) -> Reply {
        self.send("PUT", &format!("{game}/actions/{action}"), &[], body.to_string()).await
    }

    /// Plays a game of tic-tac-toe to a win along the top row.
    pub async fn win_as_x(&self, game: &str, o: &Self) {
        for (nth, location) in [0, 3, 1, 4, 2].into_iter().enumerate() {
            let (client, side) = [(self, "X"), (o, "O")][nth % 2];
            let body = json!({"gameId": game, "player": side, "location": location});
            client.post("/game/move", body).await.expect(200);
        }
    }

    /// Every response of a list.
    pub async fn pages(&self, path: &str) -> Vec<Reply> {
        let mut pages = vec![self.get(path).await.expect(200)];
        while let Some(next) = pages.last().unwrap().next() {
            assert!(pages.len() < 1_000, "the list does not end");
            pages.push(self.get(&next).await.expect(200));
        }
        pages
    }
}

impl Reply {
    pub fn new(status: u16, headers: HeaderMap, body: &[u8]) -> Self {
        let text = match headers.get("content-encoding") {
            Some(_) => std::io::read_to_string(GzDecoder::new(body)).unwrap(),
            None => String::from_utf8(body.to_vec()).unwrap(),
        };
        Self { status, headers, json: serde_json::from_str(&text).unwrap_or_default(), text }
    }

    #[track_caller]
    pub fn expect(self, status: u16) -> Self {
        assert_eq!(self.status, status, "{:.500}", self.text);
        self
    }

    /// The status, and the error's code or else nothing.
    pub fn outcome(&self) -> (u16, &str) {
        (self.status, self.json["code"].as_str().unwrap_or_default())
    }

    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn next(&self) -> Option<String> {
        let link = self.headers.get("link")?.to_str().unwrap();
        Some(link[1..link.find('>').unwrap()].to_owned())
    }

    /// A Minesweeper board as rows such as `"EEe EEX"`.
    pub fn board(&self) -> String {
        let rows: Vec<Vec<String>> = serde_json::from_value(self.json["board"].clone()).unwrap();
        rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join(" ")
    }

    pub fn version(&self) -> u64 {
        self.json["version"].as_u64().unwrap()
    }
}
