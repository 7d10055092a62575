//! One call to DynamoDB, what its failure means, and when to make another.

use std::error::Error as StdError;
use std::time::Duration;

use aws_sdk_dynamodb::config::http::HttpResponse;
use aws_sdk_dynamodb::error::{ProvideErrorMetadata, SdkError};
use rand::RngExt;

use super::Store;

/// DynamoDB answers for one item within milliseconds. A longer silence is more likely a dead
/// connection, which a function can hold after it has been frozen.
pub(super) const ITEM_TIMEOUT: Duration = Duration::from_millis(500);
pub(super) const PAGE_TIMEOUT: Duration = Duration::from_secs(2);

const RETRY_TIME: Duration = Duration::from_secs(3);
/// Never reached while the clock runs; it ends the loop if the clock is set back.
const MAX_PAUSES: u32 = 200;
const BASE_PAUSE: Duration = Duration::from_millis(20);
const MAX_PAUSE: Duration = Duration::from_millis(200);

/// Why a call gave no result, with a description for the log.
pub enum Failure<E> {
    /// Not carried out, and worth another try: throttled, locked, or never sent.
    Declined(String),
    /// Perhaps carried out, or about to be.
    Unknown(String),
    /// Not carried out, and repeating it will not help.
    Rejected(String, Option<Box<E>>),
}

impl<E> Failure<E> {
    /// The same failure, with what `detail` makes of a rejection's error.
    pub(super) fn with_detail<D>(self, detail: impl FnOnce(E) -> Option<D>) -> Failure<D> {
        match self {
            Self::Declined(cause) => Failure::Declined(cause),
            Self::Unknown(cause) => Failure::Unknown(cause),
            Self::Rejected(cause, error) => {
                Failure::Rejected(cause, error.and_then(|error| detail(*error)).map(Box::new))
            }
        }
    }
}

impl<E: ProvideErrorMetadata + StdError + 'static> From<SdkError<E, HttpResponse>> for Failure<E> {
    fn from(error: SdkError<E, HttpResponse>) -> Self {
        // Minefield makes no transaction and no replica, but its operator may.
        const PASSING: [&str; 5] = [
            "ThrottlingException",
            "ProvisionedThroughputExceededException",
            "RequestLimitExceeded",
            "TransactionConflictException",
            "ReplicatedWriteConflictException",
        ];
        match error {
            SdkError::ServiceError(answer) => {
                let status = answer.raw().status().as_u16();
                let error = answer.into_err();
                let code = error.code().unwrap_or_default();
                // Not the raw answer, which can hold an item and so its mines.
                let text =
                    format!("DynamoDB: {status} {code} {}", error.message().unwrap_or_default());
                match status {
                    _ if PASSING.contains(&code) => Self::Declined(text),
                    429 => Self::Declined(text),
                    400..500 if status != 408 && !code.is_empty() => {
                        Self::Rejected(text, Some(Box::new(error)))
                    }
                    _ => Self::Unknown(text),
                }
            }
            SdkError::ConstructionFailure(_) => Self::Rejected(describe(&error), None),
            _ if causes(&error).any(is_failure_to_connect) => Self::Declined(describe(&error)),
            _ => Self::Unknown(describe(&error)),
        }
    }
}

/// How much longer an operation may go on trying.
pub(crate) struct RetryBudget {
    deadline: Duration,
    pauses: u32,
}

impl Store<'_> {
    pub fn retry_budget(&self) -> RetryBudget {
        RetryBudget { deadline: self.clock.now() + RETRY_TIME, pauses: 0 }
    }

    pub(super) fn has_time(&self, budget: &RetryBudget) -> bool {
        self.clock.now() < budget.deadline && budget.pauses < MAX_PAUSES
    }

    /// Sleeps with full jitter, or returns false at once if the budget has run out.
    pub async fn pause(&mut self, budget: &mut RetryBudget) -> bool {
        if !self.has_time(budget) {
            return false;
        }
        let ceiling = (BASE_PAUSE * (1 << budget.pauses.min(8))).min(MAX_PAUSE);
        budget.pauses += 1;
        self.clock.pause(ceiling.mul_f64(self.rng.random())).await;
        true
    }

    pub(super) fn attempt<T, E>(
        &self,
        timeout: Duration,
        call: impl Future<Output = Result<T, impl Into<Failure<E>>>>,
    ) -> impl Future<Output = Result<T, Failure<E>>> {
        // A call through the SDK is large. Unboxed, it would make every handler that can come here as large.
        let call = Box::pin(call);
        async move {
            tokio::select! {
                biased;
                result = call => result.map_err(Into::into),
                () = self.clock.timeout(timeout) => Err(Failure::Unknown(format!("no answer in {timeout:?}"))),
            }
        }
    }
}

fn causes<'e>(
    error: &'e (dyn StdError + 'static),
) -> impl Iterator<Item = &'e (dyn StdError + 'static)> {
    std::iter::successors(Some(error), |&error| error.source()).take(16)
}

fn is_failure_to_connect(error: &(dyn StdError + 'static)) -> bool {
    error.downcast_ref().is_some_and(hyper_util::client::legacy::Error::is_connect)
}

pub(crate) fn describe(error: &(dyn StdError + 'static)) -> String {
    causes(error).map(ToString::to_string).collect::<Vec<_>>().join(": ")
}
