//! `GET /metrics`, for Prometheus. Every label is a route's name, a status or a fixed word, so no
//! caller can add a series.

use std::time::Instant;

use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use minefield_functions::{HttpEvent, routes};
use prometheus::core::Collector;
use prometheus::{
    HistogramOpts, HistogramVec, IntCounterVec, IntGauge, IntGaugeVec, Opts, Registry, Result,
    TEXT_FORMAT, TextEncoder,
};

use super::gateway::{Gateway, refusal, status_of};
use super::sockets::OpenSockets;

pub const PATH: &str = "/metrics";

/// In seconds: from a move on an idle server, to a request that has used up its retries.
const DURATION_BUCKETS: [f64; 10] = [0.001, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

/// What is counted as it happens. The rest is read when Prometheus asks.
pub struct Metrics {
    requests: IntCounterVec,
    durations: HistogramVec,
    turned_away: IntCounterVec,
}

impl Metrics {
    pub fn new() -> Result<Self> {
        let requests =
            Opts::new("requests_total", "Requests and socket messages that were handled");
        let durations = HistogramOpts::new(
            "request_duration_seconds",
            "How long they took, with the wait for a turn",
        );
        let turned_away =
            Opts::new("turned_away_total", "Requests, messages and sockets that found no room");
        Ok(Self {
            requests: IntCounterVec::new(requests, &["route", "status"])?,
            durations: HistogramVec::new(durations.buckets(DURATION_BUCKETS.into()), &["route"])?,
            turned_away: IntCounterVec::new(turned_away, &["route"])?,
        })
    }

    pub fn count_request(&self, route: &'static str, status: StatusCode, arrived: Instant) {
        self.requests.with_label_values(&[route, status.as_str()]).inc();
        self.durations.with_label_values(&[route]).observe(arrived.elapsed().as_secs_f64());
    }

    pub fn count_turned_away(&self, route: &'static str) {
        self.turned_away.with_label_values(&[route]).inc();
    }
}

pub async fn answer(gateway: &Gateway, sockets: &OpenSockets, head: Parts) -> Response {
    // Checking a key can take a read, so a flood of wrong ones must wait in a lane like any other.
    let Ok(_turn) = gateway.limits.scrapes.turn().await else {
        gateway.metrics.count_turned_away("metrics");
        return refusal(StatusCode::SERVICE_UNAVAILABLE);
    };
    // The route that tells a key its own name admits any key, and nobody else.
    let mut event = HttpEvent::default();
    event.request_context.http.source_ip = gateway.client_ip(&head).map(|ip| ip.to_string());
    event.headers = head.headers;
    let reply = routes::GET_KEY.call(&gateway.app, event).await;
    if status_of(reply.status_code) != StatusCode::OK {
        return gateway.respond(&routes::GET_KEY, reply);
    }
    match text(gateway, sockets) {
        Ok(text) => {
            let headers =
                [(header::CONTENT_TYPE, TEXT_FORMAT), (header::CACHE_CONTROL, "no-store")];
            (headers, text).into_response()
        }
        Err(error) => {
            gateway.app.log_warning(&format!("the metrics were not written: {error}"));
            refusal(StatusCode::INTERNAL_SERVER_ERROR)
        }
    }
}

fn text(gateway: &Gateway, sockets: &OpenSockets) -> Result<String> {
    let Metrics { requests, durations, turned_away } = &*gateway.metrics;
    let collectors: [Box<dyn Collector>; _] = [
        Box::new(requests.clone()),
        Box::new(durations.clone()),
        Box::new(turned_away.clone()),
        Box::new(open_sockets(sockets)?),
        Box::new(lanes(gateway)?),
        Box::new(webhook_posts(gateway)?),
    ];
    let registry = Registry::new_custom(Some("minefield".to_owned()), None)?;
    for collector in collectors {
        registry.register(collector)?;
    }
    TextEncoder::new().encode_to_string(&registry.gather())
}

fn open_sockets(sockets: &OpenSockets) -> Result<IntGauge> {
    let gauge = IntGauge::new("open_sockets", "WebSockets that are open")?;
    gauge.set(sockets.count() as i64);
    Ok(gauge)
}

fn lanes(gateway: &Gateway) -> Result<IntGaugeVec> {
    let options =
        Opts::new("lane_requests", "What is running, or waiting for a turn, in each lane");
    let gauges = IntGaugeVec::new(options, &["lane", "state"])?;
    for (name, lane) in gateway.limits.lanes() {
        gauges.with_label_values(&[name, "running"]).set(lane.running() as i64);
        gauges.with_label_values(&[name, "waiting"]).set(lane.waiting() as i64);
    }
    Ok(gauges)
}

fn webhook_posts(gateway: &Gateway) -> Result<IntCounterVec> {
    let options = Opts::new("webhook_posts_total", "Posts to the webhook, by how they ended");
    let counters = IntCounterVec::new(options, &["outcome"])?;
    let counts = gateway.webhooks.sender.counts();
    counters.with_label_values(&["delivered"]).inc_by(counts.delivered);
    counters.with_label_values(&["failed"]).inc_by(counts.failed);
    counters.with_label_values(&["lost"]).inc_by(counts.lost);
    Ok(counters)
}
