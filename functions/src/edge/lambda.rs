//! A function's life: connect once, then answer events.

use std::time::Duration;

use aws_config::environment::EnvironmentVariableCredentialsProvider;
use lambda_http::{Error, LambdaEvent, lambda_runtime, service_fn};
use minefield_core::game::Games;

use super::http::{HttpEvent, Route};
use super::socket::{SocketEvent, SocketRoute};
use crate::settings::{Wiring, from_environment};
use crate::site::Settings;
use crate::webhooks::{DELIVER_EVENTS, Sender, StreamBatch};
use crate::{App, routes};

const LONGEST_WARM_UP: Duration = Duration::from_secs(2);

/// Serves one HTTP route as a Lambda function, until Lambda ends the process.
///
/// `TABLE_NAME` names the table; a function that is given none opens no connection ahead of time.
/// `DYNAMODB_ENDPOINT`, unless empty, replaces AWS's DynamoDB. `SOCKET_URL`, unless empty, is the
/// WebSocket API's stage. See also [`App::with_environment`].
pub fn run(route: &'static Route) -> Result<(), Error> {
    serve(Games::standard(), async |app| answer_http(route, app).await)
}

/// Serves one route of the socket as a Lambda function. It reads the variables that [`run`] does.
pub fn run_socket(route: &'static SocketRoute) -> Result<(), Error> {
    serve(Games::standard(), async |app| answer_socket(route, app).await)
}

/// Posts the events that the table's stream announces to the webhook. It reads the variables that [`run`] does.
pub fn run_delivery() -> Result<(), Error> {
    serve(Games::standard(), answer_stream)
}

/// Serves the route that the function's handler setting names, such as `create-room`, with these games,
/// or else delivers events. So one binary can be every function of a stack. It reads the variables that
/// [`run`] does.
pub fn run_named_route(games: Games) -> Result<(), Error> {
    let name = std::env::var("_HANDLER").map_err(|_| "_HANDLER is not set; Lambda sets it")?;
    if let Some(route) = routes::ALL.iter().find(|route| route.name == name) {
        serve(games, async |app| answer_http(route, app).await)
    } else if let Some(route) = routes::SOCKET.iter().find(|route| route.name == name) {
        serve(games, async |app| answer_socket(route, app).await)
    } else if name == DELIVER_EVENTS {
        serve(games, answer_stream)
    } else {
        Err(format!("the function's handler is {name:?}, which is the name of no route").into())
    }
}

async fn answer_http(route: &'static Route, app: &App) -> Result<(), Error> {
    // `lambda_http::run` would first turn the event into an `http::Request`, and panics where a
    // client has put a character in the query or the path that no URI may hold.
    lambda_runtime::run(service_fn(|event: LambdaEvent<HttpEvent>| async move {
        Ok::<_, Error>(route.call(app, event.payload).await)
    }))
    .await
}

async fn answer_socket(route: &'static SocketRoute, app: &App) -> Result<(), Error> {
    lambda_runtime::run(service_fn(|event: LambdaEvent<SocketEvent>| async move {
        route.call(app, event.payload).await;
        // No client sees this, but without it the gateway would send them an error.
        Ok::<_, Error>(serde_json::json!({"statusCode": 200}))
    }))
    .await
}

async fn answer_stream(app: &App) -> Result<(), Error> {
    let sender = &Sender::default();
    lambda_runtime::run(service_fn(|event: LambdaEvent<StreamBatch>| async move {
        Ok::<_, Error>(sender.answer_stream(app, event.payload).await)
    }))
    .await
}

fn serve(games: Games, answer: impl AsyncFnOnce(&App) -> Result<(), Error>) -> Result<(), Error> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    runtime.block_on(async {
        let app = connect(from_environment()?).await.with_games(games);
        answer(&app.with_environment()?).await
    })
}

async fn connect(Wiring { region, table, dynamodb_endpoint, socket_url }: Wiring) -> App {
    // Lambda puts the role's credentials and the region in the environment. Naming both keeps the
    // SDK from looking further, which would end at the instance metadata address.
    let mut config = aws_config::from_env()
        .credentials_provider(EnvironmentVariableCredentialsProvider::new())
        .region(aws_config::Region::new(region));
    if !dynamodb_endpoint.is_empty() {
        config = config.endpoint_url(dynamodb_endpoint);
    }
    let config = config.load().await;
    let table_name = if table.is_empty() { "minefield" } else { &table };
    let mut app = App::new((&config).into(), table_name).as_one_of_many();
    if !socket_url.is_empty() {
        // The management API has the stage's own address, under https.
        let management = aws_sdk_apigatewaymanagement::config::Builder::from(&config);
        app = app.with_sockets(
            management.endpoint_url(socket_url.replacen("ws", "http", 1)),
            socket_url,
        );
    }
    if !table.is_empty() {
        // This pays for DNS, TCP and TLS while Lambda gives a function a whole core, and spares the first
        // request a read. After a failure, that request does both.
        let _ = tokio::time::timeout(LONGEST_WARM_UP, Settings::read(&app)).await;
    }
    app
}
