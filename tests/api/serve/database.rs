//! The embedded database: who can reach it, and what its calls in the process answer.

use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::operation::put_item::PutItemError;
use aws_sdk_dynamodb::operation::transact_write_items::TransactWriteItemsError;
use aws_sdk_dynamodb::types::AttributeValue::S;
use aws_sdk_dynamodb::types::ReturnValuesOnConditionCheckFailure::AllOld;
use aws_sdk_dynamodb::types::{Put, TransactWriteItem};
use futures_util::future::join_all;
use minefield::database::{Embedded, Role, table};
use minefield_functions::App;
use tempfile::TempDir;

use crate::support::serving::{rest_of, send_raw};
use crate::support::*;

/// The TCP ports that a process listens on.
#[cfg(target_os = "linux")]
fn ports_of(process: &std::process::Child) -> Vec<u16> {
    use std::fs;
    let files = fs::read_dir(format!("/proc/{}/fd", process.id())).unwrap();
    let files = Vec::from_iter(files.filter_map(|file| fs::read_link(file.unwrap().path()).ok()));
    let tables = ["tcp", "tcp6"].map(|name| fs::read_to_string(format!("/proc/net/{name}")));
    let tables = String::from_iter(tables.into_iter().flatten());
    let port = |line: &str| {
        let fields = Vec::from_iter(line.split_whitespace());
        let is_own = files.contains(&format!("socket:[{}]", fields[9]).into());
        let is_listening = fields[3] == "0A";
        let port = u16::from_str_radix(fields[1].rsplit(':').next()?, 16).ok()?;
        (is_own && is_listening).then_some(port)
    };
    tables.lines().filter_map(port).collect()
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn serve_listens_on_one_port_and_admin_on_none() {
    use std::io::Read;
    use std::process::Stdio;

    let site = Site::new();
    let (ada, ..) = site.play().await;
    let port: u16 = site.server.url.rsplit(':').next().unwrap().parse().unwrap();
    assert_eq!(ports_of(&site.server.child), [port]);

    let mut admin = minefield(&["admin", "delete", "player", &ada.id, "--data"]);
    admin.arg(site.folder.path()).stdin(Stdio::piped()).stderr(Stdio::piped());
    let mut admin = admin.spawn().unwrap();
    // It asks once its database is open.
    let mut question = [0; 6];
    admin.stderr.as_mut().unwrap().read_exact(&mut question).unwrap();
    assert_eq!((&question, ports_of(&admin)), (b"Delete", vec![]));
    admin.wait().unwrap();
}

#[tokio::test]
async fn db_answers_programs_and_no_browser() {
    const TARGET: &str = "X-Amz-Target: DynamoDB_20120810.Scan";
    const BODY: &str = r#"{"TableName": "minefield"}"#;
    let db = Server::start(&["db", "--memory"]);
    let address = db.url.trim_start_matches("http://");
    for (method, host, headers, status) in [
        ("POST", address, &[TARGET][..], 200),
        ("POST", "localhost:8000", &[TARGET], 200),
        ("POST", "[::1]:8000", &[TARGET], 200),
        ("POST", "host.docker.internal:8000", &[TARGET], 200),
        // A preflight, and the call that it would allow.
        ("OPTIONS", address, &["Origin: https://a.example"], 403),
        ("POST", address, &[TARGET, "Origin: https://a.example"], 403),
        ("POST", address, &[TARGET, "Origin: null"], 403),
        ("POST", address, &[TARGET, "Sec-Fetch-Site: same-origin"], 403),
        // Requests that need no preflight.
        ("POST", address, &["Content-Type: text/plain"], 403),
        ("GET", address, &[TARGET], 403),
        // A site whose name now leads here.
        ("POST", "a.example:8000", &[TARGET], 403),
        ("POST", "localhost.a.example", &[TARGET], 403),
    ] {
        let request = format!(
            "{method} / HTTP/1.1\r\nHost: {host}\r\n{}\r\nConnection: close\r\n\
             Content-Length: {}\r\n\r\n{BODY}",
            headers.join("\r\n"),
            BODY.len()
        );
        let answer = rest_of(send_raw(address, &request).await).await;
        assert!(answer.starts_with(&format!("HTTP/1.1 {status}")), "{request}\n{answer}");
        assert_eq!(answer.contains("Items"), status == 200);
        assert!(!answer.to_lowercase().contains("access-control"), "{answer}");
    }
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_the_data_folder() {
    use std::fs;
    use std::os::unix::fs::PermissionsExt;

    let parent = TempDir::new().unwrap();
    let folder = parent.path().join("games");
    let files = ["", "-wal", "-shm"].map(|end| folder.join(format!("minefield.sqlite{end}")));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    for _ in ["new", "as an earlier release left it"] {
        let serve = minefield_after("umask 022", &["serve", "--data", folder.to_str().unwrap()]);
        let server = Server::spawn(serve);
        assert_eq!((mode(&folder), files.each_ref().map(mode)), (0o700, [0o600; 3]));
        drop(server);
        for file in &files {
            fs::set_permissions(file, fs::Permissions::from_mode(0o644)).unwrap();
        }
    }
}

async fn client_of(database: &Embedded) -> Client {
    table::ensure(&database.config(), "minefield", true).await.unwrap();
    table::client(&database.config())
}

async fn put(client: &Client, key: &str) {
    let put = client.put_item().table_name("minefield").item("pk", S(key.to_owned()));
    put.item("sk", S("item".to_owned())).send().await.unwrap();
}

#[tokio::test]
async fn a_failed_condition_comes_with_its_item_and_a_cancellation_with_its_reasons() {
    let database = Embedded::start(None, Role::Server).unwrap();
    let client = client_of(&database).await;
    put(&client, "taken").await;
    let item = |key: &str| {
        Some([("pk", key), ("sk", "item")].map(|(name, text)| (name.into(), S(text.into()))).into())
    };
    let is_free = "attribute_not_exists(pk)";

    let again = client.put_item().table_name("minefield").set_item(item("taken"));
    let again = again.condition_expression(is_free);
    let error = again.return_values_on_condition_check_failure(AllOld).send().await.unwrap_err();
    let PutItemError::ConditionalCheckFailedException(failure) = error.into_service_error() else {
        panic!("another error");
    };
    assert_eq!(failure.item, item("taken"));

    let writes = ["free", "taken"].map(|key| {
        let put = Put::builder().table_name("minefield").set_item(item(key));
        TransactWriteItem::builder().put(put.condition_expression(is_free).build().unwrap()).build()
    });
    let error = client.transact_write_items().set_transact_items(Some(writes.into())).send().await;
    let error = error.unwrap_err().into_service_error();
    let TransactWriteItemsError::TransactionCanceledException(failure) = error else {
        panic!("{error:?}");
    };
    let codes = Vec::from_iter(failure.cancellation_reasons().iter().flat_map(|why| why.code()));
    assert_eq!(codes, ["None", "ConditionalCheckFailed"]);
    assert_eq!(client.scan().table_name("minefield").send().await.unwrap().count, 1);
}

#[tokio::test]
async fn a_snapshot_sees_no_later_write_and_holds_none_up() {
    let folder = TempDir::new().unwrap();
    let database = Embedded::start(Some(&folder.path().join("games")), Role::Server).unwrap();
    let client = client_of(&database).await;
    put(&client, "before").await;
    let snapshot = database.snapshot().unwrap();
    let still = table::client(&snapshot.config());
    for key in ["after", "later"] {
        assert_eq!(still.scan().table_name("minefield").send().await.unwrap().count, 1);
        put(&client, key).await;
    }
    assert_eq!(client.scan().table_name("minefield").send().await.unwrap().count, 3);
}

#[tokio::test]
async fn moves_that_share_commits_count_once_beside_those_of_another_process() {
    let folder = TempDir::new().unwrap();
    let world = World::in_folder(folder.path()).await;
    let server =
        Embedded::start(Some(&folder.path().join("minefield.sqlite")), Role::Admin).unwrap();
    let app = App::new(server.config(), "minefield").with_items(server.items("minefield"));
    let direct =
        crate::support::Client::direct(app.with_clock(world.clock.clone()).with_log(|_| {}));
    let clients = [&direct, &direct, &world.rival];

    let games = join_all(clients.map(|client| client.create(layout("*.......")))).await;
    let marks = games.iter().flat_map(|game| {
        (0..8).map(move |column| clients[column % 3].act(game, "mark", cell(0, column as _)))
    });
    for reply in join_all(marks).await {
        reply.expect(200);
    }
    for (game, client) in games.iter().flat_map(|game| clients.map(|client| (game, client))) {
        let stored = client.get(game).await;
        assert_eq!((stored.board().as_str(), stored.version()), ("XXXXXXXX", 9));
    }
}
