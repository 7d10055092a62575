//! From a call in DynamoDB's JSON to dynoxide's action, and back.

use axum::http::StatusCode;
use dynoxide::DynoxideError;
use dynoxide::actions::vector_lifecycle::VectorIndexLifecycle;
use dynoxide::actions::{
    batch_get_item, batch_write_item, create_table, delete_item, delete_table, describe_table,
    describe_time_to_live, get_item, list_tables, put_item, query, scan, transact_get_items,
    transact_write_items, update_item, update_time_to_live,
};
use dynoxide::storage::Storage;
use futures_util::FutureExt;
use minefield_functions::items::DISK_FULL_CODE;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::stand_in::Answer;

pub struct Call {
    /// The header `X-Amz-Target`.
    pub target: String,
    pub body: Vec<u8>,
}

impl Call {
    fn operation(&self) -> &str {
        self.target.strip_prefix("DynamoDB_20120810.").unwrap_or_default()
    }

    pub fn only_reads(&self) -> bool {
        matches!(self.operation(), "GetItem" | "BatchGetItem" | "Query" | "Scan")
    }

    fn run<In: DeserializeOwned, Out: Serialize, F: Future<Output = dynoxide::Result<Out>>>(
        &self,
        method: impl FnOnce(In) -> F,
    ) -> Answer {
        // SQLite blocks, so a method never has anything to wait for.
        let stalled = || Err(DynoxideError::InternalServerError("a call stalled".to_owned()));
        let result = serde_json::from_slice(&self.body)
            .map_err(|error| DynoxideError::ValidationException(error.to_string()))
            .and_then(|request| method(request).now_or_never().unwrap_or_else(stalled))
            .and_then(|output| {
                serde_json::to_string(&output)
                    .map_err(|error| DynoxideError::InternalServerError(error.to_string()))
            });
        match result {
            Ok(body) => Answer { status: StatusCode::OK, body },
            Err(error) if is_disk_full(&error) => {
                Answer::error(StatusCode::BAD_REQUEST, DISK_FULL_CODE, "the disk is full")
            }
            Err(error) => Answer {
                status: StatusCode::from_u16(error.status_code())
                    .unwrap_or(StatusCode::INTERNAL_SERVER_ERROR),
                body: error.to_json(),
            },
        }
    }

    fn unknown(&self) -> Answer {
        let message = format!("the embedded database has no operation {:?}", self.target);
        Answer::error(StatusCode::BAD_REQUEST, "UnknownOperationException", &message)
    }
}

/// SQLite has rolled the write back, so the caller gets a definite refusal, and not a 500 that leaves it in
/// doubt. dynoxide passes on only the text of SQLite's error.
fn is_disk_full(error: &DynoxideError) -> bool {
    error.status_code() == 500 && error.to_string().contains("database or disk is full")
}

/// A transaction's `ClientRequestToken` is ignored. Minefield sends none twice, and relies on conditions instead.
pub fn answer(storage: &Storage, call: &Call) -> Answer {
    let no_vectors = VectorIndexLifecycle::new();
    match call.operation() {
        "GetItem" => call.run(|request| get_item::execute(storage, request)),
        "PutItem" => call.run(|request| put_item::execute(storage, request)),
        "UpdateItem" => call.run(|request| update_item::execute(storage, request)),
        "DeleteItem" => call.run(|request| delete_item::execute(storage, request)),
        "Query" => call.run(|request| query::execute(storage, request)),
        "Scan" => call.run(|request| scan::execute(storage, request)),
        "BatchGetItem" => call.run(|request| batch_get_item::execute(storage, request)),
        "BatchWriteItem" => call.run(|request| batch_write_item::execute(storage, request)),
        "TransactGetItems" => call.run(|request| transact_get_items::execute(storage, request)),
        "TransactWriteItems" => call.run(|request| transact_write_items::execute(storage, request)),
        "CreateTable" => call.run(|request| create_table::execute(storage, request)),
        "DeleteTable" => call.run(|request| delete_table::execute(storage, request, &no_vectors)),
        "DescribeTable" => {
            call.run(|request| describe_table::execute(storage, request, &no_vectors))
        }
        "ListTables" => call.run(|request| list_tables::execute(storage, request)),
        "DescribeTimeToLive" => {
            call.run(|request| describe_time_to_live::execute(storage, request))
        }
        "UpdateTimeToLive" => call.run(|request| update_time_to_live::execute(storage, request)),
        _ => call.unknown(),
    }
}
