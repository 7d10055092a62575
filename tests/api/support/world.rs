use std::future::ready;
use std::net::TcpListener;
use std::ops::Deref;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use minefield::database::{Embedded, Role, table};
use minefield::game::Games;
use minefield::serve::OpenSockets;
use minefield_functions::{App, Clock};
use serde_json::{Value, json};

use super::clock::TestClock;
use super::proxy::Proxy;
use super::serving::management_api;
use super::{Client, binary_of};

/// A database of its own, and a client whose functions reach it through the proxy.
pub struct World {
    client: Client,
    /// A client whose functions go around the proxy.
    pub rival: Client,
    pub proxy: Proxy,
    pub clock: TestClock,
    pub app: Arc<App>,
    pub connections: OpenSockets,
    management: aws_sdk_apigatewaymanagement::config::Builder,
    log: Arc<Mutex<Vec<String>>>,
    _database: Embedded,
}

impl World {
    pub async fn new() -> Self {
        Self::seeded(0).await
    }

    pub async fn seeded(seed: u64) -> Self {
        Self::start(seed, None, Games::standard()).await
    }

    pub async fn offering(games: Games) -> Self {
        Self::start(0, None, games).await
    }

    /// Its database is in this data folder.
    pub async fn in_folder(folder: &Path) -> Self {
        Self::start(0, Some(&folder.join("minefield.sqlite")), Games::standard()).await
    }

    async fn start(seed: u64, file: Option<&Path>, games: Games) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        // A server would sweep a file at once, by the real clock.
        let role = if file.is_some() { Role::Admin } else { Role::Server };
        let database = Embedded::start(file, role).unwrap();
        tokio::spawn(database.serve(listener).unwrap());
        table::ensure(&table::endpoint_config(&url), "minefield", true).await.unwrap();

        let clock = TestClock::new();
        let proxy = Proxy::start(url.clone(), clock.clone()).await;
        let log = Arc::<Mutex<Vec<String>>>::default();
        let connections = OpenSockets::up_to(10_000);
        let management = {
            let sockets = connections.clone();
            management_api(move |id, text| ready(sockets.push(&id, text))).await
        };
        let new_app = |url: &str, seed| {
            let log = log.clone();
            let app = App::new(table::endpoint_config(url), "minefield").with_clock(clock.clone());
            let app = app.with_sockets(management.clone(), "/ws").with_games(games.clone());
            Arc::new(
                app.with_seed(seed).with_log(move |line| log.lock().unwrap().push(line.to_owned())),
            )
        };
        let app = new_app(&proxy.url, seed);
        let rival = Client::direct(new_app(&url, !seed));
        let client = Client::direct(app.clone());
        // As on a function that has been running, which knows the settings.
        client.get("/info").await.expect(200);
        rival.get("/info").await.expect(200);
        proxy.take_calls();
        log.lock().unwrap().clear();
        Self { client, rival, proxy, clock, app, connections, management, log, _database: database }
    }

    /// A client of the same table, whose functions have open access turned off.
    pub fn closed(&self) -> Client {
        let app = App::new(table::endpoint_config(&self.proxy.url), "minefield")
            .with_clock(self.clock.clone());
        Client::direct(app.with_open_access(false).with_log(|_| {}))
    }

    /// A client of the same table, whose functions let games expire.
    pub fn with_retention(&self, retention: Duration) -> Client {
        Client::direct(self.app_with_clock_behind(Duration::ZERO).with_retention(Some(retention)))
    }

    /// Functions of the same table and sockets, on a machine whose clock is slow.
    pub fn app_with_clock_behind(&self, behind: Duration) -> App {
        let app = App::new(table::endpoint_config(&self.proxy.url), "minefield").with_log(|_| {});
        let app = app.with_clock(self.clock.behind(behind)).with_seed(behind.as_millis() as u64);
        app.with_sockets(self.management.clone(), "/ws")
    }

    /// Functions of the same table, sockets and log, which remember nothing yet.
    pub fn cold_app(&self) -> App {
        let log = self.log.clone();
        let app = self
            .app_with_clock_behind(Duration::ZERO)
            .with_seed(self.clock.now().as_nanos() as u64);
        app.with_log(move |line| log.lock().unwrap().push(line.to_owned()))
    }

    /// The lines logged since the last look.
    pub fn take_log(&self) -> Vec<String> {
        std::mem::take(&mut self.log.lock().unwrap())
    }

    /// Every item, in DynamoDB's JSON.
    pub async fn items(&self) -> Vec<Value> {
        let answer = self.call_database("Scan", json!({"TableName": "minefield"})).await;
        assert!(answer["LastEvaluatedKey"].is_null());
        answer["Items"].as_array().unwrap().clone()
    }

    /// None of these is in `answers`, the log, a call to the database or an item.
    pub async fn assert_kept_secret(&self, answers: &str, secrets: &[&str]) {
        let text = format!("{answers} {:?} {:?}", self.take_log(), self.proxy.take_calls());
        let mut bytes = text.into_bytes();
        for item in self.items().await.iter().filter(|item| item["state"].is_object()) {
            bytes.extend(binary_of(&item["state"]));
        }
        // As text, and as the bytes that hex digits stand for.
        let as_text = String::from_utf8_lossy(&bytes);
        let as_hex: String = bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        for secret in secrets {
            assert!(!as_text.contains(secret) && !as_hex.contains(secret), "{secret}");
        }
    }

    pub async fn put_item(&self, item: &Value) {
        self.put_items(std::slice::from_ref(item)).await;
    }

    pub async fn put_items(&self, items: &[Value]) {
        for batch in items.chunks(25) {
            let puts =
                Vec::from_iter(batch.iter().map(|item| json!({"PutRequest": {"Item": item}})));
            self.call_database("BatchWriteItem", json!({"RequestItems": {"minefield": puts}}))
                .await;
        }
    }

    pub async fn call_database(&self, operation: &str, body: Value) -> Value {
        let (status, answer) = self.proxy.forward(operation, &body).await;
        assert_eq!(status, 200, "{answer:?}");
        serde_json::from_slice(&answer).unwrap()
    }
}

impl Deref for World {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
