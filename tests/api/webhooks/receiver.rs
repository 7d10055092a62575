//! Keeps what is posted to it, and answers as the test says.

use std::future::pending;
use std::sync::{Arc, Mutex};

use axum::Router;
use axum::body::{Body, Bytes};
use axum::http::{HeaderMap, StatusCode, Uri};
use axum::response::{IntoResponse, Redirect, Response};
use futures_util::stream;
use serde_json::Value;
use tokio::net::TcpListener;
use tokio::sync::Notify;

pub enum Answer {
    Status(u16),
    /// To another path of this receiver.
    Redirect,
    Hang,
    /// A 200 whose body never ends.
    Endless,
}

pub struct Post {
    pub uri: Uri,
    pub headers: HeaderMap,
    pub body: String,
    pub event: Value,
}

type Plan = Box<dyn FnMut(&Value) -> Answer + Send>;

#[derive(Clone)]
pub struct Receiver {
    pub url: String,
    /// Tells of a post that gets no answer.
    pub hanging: Arc<Notify>,
    posts: Arc<Mutex<Vec<Post>>>,
    plan: Arc<Mutex<Plan>>,
}

impl Receiver {
    pub async fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let receiver = Self {
            url: format!("http://{}/hook?word=unguessable", listener.local_addr().unwrap()),
            hanging: Arc::default(),
            posts: Arc::default(),
            plan: Arc::new(Mutex::new(Box::new(|_| Answer::Status(204)))),
        };
        let server = receiver.clone();
        let answer = move |uri, headers, body| server.clone().answer(uri, headers, body);
        tokio::spawn(axum::serve(listener, Router::new().fallback(answer)).into_future());
        receiver
    }

    pub fn plan(&self, plan: impl FnMut(&Value) -> Answer + Send + 'static) {
        *self.plan.lock().unwrap() = Box::new(plan);
    }

    /// The next posts get these answers, and later ones 204.
    pub fn script(&self, answers: impl IntoIterator<Item = Answer>) {
        let mut answers = Vec::from_iter(answers).into_iter();
        self.plan(move |_| answers.next().unwrap_or(Answer::Status(204)));
    }

    /// The posts since the last look, in the order of their ids.
    pub fn take_posts(&self) -> Vec<Post> {
        let mut posts = std::mem::take(&mut *self.posts.lock().unwrap());
        posts.sort_by_key(|post| post.event["id"].to_string());
        posts
    }

    /// The subjects of those posts. A change of the settings is `settings`.
    pub fn take_subjects(&self) -> Vec<String> {
        let subject = |post: Post| match &post.event["data"] {
            data if data["action"] == "settings.change" => "settings".to_owned(),
            data => data["subject"].as_str().unwrap().to_owned(),
        };
        self.take_posts().into_iter().map(subject).collect()
    }

    async fn answer(self, uri: Uri, headers: HeaderMap, body: String) -> Response {
        let event = serde_json::from_str(&body).unwrap_or_default();
        let answer = self.plan.lock().unwrap()(&event);
        self.posts.lock().unwrap().push(Post { uri, headers, body, event });
        match answer {
            Answer::Status(status) => StatusCode::from_u16(status).unwrap().into_response(),
            Answer::Redirect => Redirect::temporary("/elsewhere").into_response(),
            Answer::Endless => {
                Body::from_stream(stream::pending::<std::io::Result<Bytes>>()).into_response()
            }
            Answer::Hang => {
                self.hanging.notify_one();
                pending().await
            }
        }
    }
}

impl Post {
    pub fn header(&self, name: &str) -> &str {
        self.headers[name].to_str().unwrap()
    }

    pub fn timestamp(&self) -> u64 {
        self.header("webhook-timestamp").parse().unwrap()
    }
}
