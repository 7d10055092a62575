//! The routes that tell about the server itself.

use minefield_core::game::{Kind, Mode};
use serde_json::json;

use crate::App;
use crate::edge::http::{Request, Response};
use crate::error::Result;
use crate::site::Settings;

pub(crate) async fn ping(app: &App, _: &Request) -> Result<Response> {
    app.store().require_room().await?;
    Ok(Response::text("pong"))
}

pub(crate) async fn get_info(app: &App, request: &Request) -> Result<Response> {
    let version = env!("CARGO_PKG_VERSION");
    let socket_url = app.sockets.as_ref().and_then(|sockets| match &sockets.address {
        path if path.starts_with('/') => Some(request.socket_origin()? + path),
        url => Some(url.clone()),
    });
    let game = |kind: Kind| {
        json!({
            "name": kind.name(),
            "seats": kind.most_seats(),
            "queue": kind.policy(Mode::Public).is_some(),
            "bots": kind.has_bots(),
            "rated": kind.is_rated(),
        })
    };
    let settings = Settings::lately(app).await?;
    Response::json(&json!({
        "version": version,
        "socket_url": socket_url,
        "server_time": app.now(),
        "max_cells": app.max_cells,
        "sign_up": settings.sign_up,
        "paused": settings.paused,
        "banner": settings.banner,
        "games": Vec::from_iter(app.games.iter().map(game)),
    }))
}
