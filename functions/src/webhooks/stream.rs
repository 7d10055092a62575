//! On AWS: the keys of new events arrive from the table's stream, and Lambda does the retrying.

use futures_util::future::try_join_all;
use serde::{Deserialize, Serialize};

use super::{DELIVER_EVENTS, HISTORY_AFTER, Sender};
use crate::error::Result;
use crate::events::{Cursor, Logged, Stream};
use crate::{App, site};

/// What Lambda sends from a DynamoDB stream that carries only keys.
#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
pub struct StreamBatch {
    records: Vec<StreamRecord>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct StreamRecord {
    event_name: String,
    dynamodb: Change,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Change {
    keys: Keys,
    sequence_number: String,
}

#[derive(Deserialize)]
struct Keys {
    pk: Text,
    sk: Text,
}

#[derive(Deserialize)]
struct Text {
    #[serde(rename = "S")]
    value: String,
}

/// Lambda sends the batch again from the record that this names, if it names one.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct StreamReply {
    batch_item_failures: Vec<ItemFailure>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ItemFailure {
    item_identifier: String,
}

impl StreamRecord {
    fn sort_key(&self) -> &str {
        &self.dynamodb.keys.sk.value
    }

    fn is_of_new_event(&self, app: &App) -> bool {
        let is_recent = |cursor: Cursor| app.now().saturating_sub(cursor.time()) < HISTORY_AFTER;
        self.event_name == "INSERT"
            && self.dynamodb.keys.pk.value == Stream::Feed.partition()
            && Cursor::parse(self.sort_key()).is_some_and(is_recent)
    }
}

impl Sender {
    /// Posts the batch's events, and logs one line as a route does.
    pub async fn answer_stream(&self, app: &App, batch: StreamBatch) -> StreamReply {
        let began = app.now();
        let mut records = batch.records;
        records.retain(|record| record.is_of_new_event(app));
        let outcome = self.deliver_records(app, &records).await;
        let error = outcome.as_ref().err();
        let status = error.map_or(200, |error| error.code().status());
        app.log_request(DELIVER_EVENTS, None, began, status, error);

        let waiting = outcome.unwrap_or(records.first());
        let failure = waiting
            .map(|record| ItemFailure { item_identifier: record.dynamodb.sequence_number.clone() });
        StreamReply { batch_item_failures: Vec::from_iter(failure) }
    }

    /// Returns the first that waits for another try.
    async fn deliver_records<'a>(
        &self,
        app: &App,
        records: &'a [StreamRecord],
    ) -> Result<Option<&'a StreamRecord>> {
        if records.is_empty() {
            return Ok(None);
        }
        let Some(webhook) = site::webhook(app).await? else { return Ok(None) };
        let reads = records.iter().map(|record| Logged::read(app, record.sort_key()));
        let events = Vec::from_iter(try_join_all(reads).await?.into_iter().flatten());
        // The stream never sleeps.
        let awake_since = 0;
        let waiting = self.deliver(app, &webhook, &events, awake_since).await?;
        let Some(waiting) = waiting.and_then(|place| events.get(place)) else { return Ok(None) };
        Ok(records.iter().find(|record| record.sort_key() == waiting.cursor.as_str()))
    }
}
