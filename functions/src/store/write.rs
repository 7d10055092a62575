//! The one write path of every game, which applies a change exactly once.

use aws_sdk_dynamodb::operation::delete_item::DeleteItemError;
use aws_sdk_dynamodb::types::ReturnValuesOnConditionCheckFailure::AllOld;
use rand::RngExt;

use super::attempt::{Failure, ITEM_TIMEOUT, RetryBudget};
use super::item::{Item, WriteId, number};
use super::{FailedCondition, Key, Put, Record, Remembered, Store, Stored};
use crate::error::{Error, Result};

/// The versions that a caller is willing to change.
pub(crate) enum Expected {
    Any,
    OneOf(Vec<u64>),
}

impl Expected {
    pub fn check(&self, version: u64) -> Result<()> {
        match self {
            Self::OneOf(versions) if !versions.contains(&version) => {
                Err(Error::VersionMismatch(version))
            }
            _ => Ok(()),
        }
    }
}

/// How a conditional write ended.
enum WriteOutcome {
    Applied,
    ConditionFailed {
        /// The item that failed the condition, if there is one.
        found: Option<Item>,
        /// Whether an earlier copy of this very write may be what changed it.
        in_doubt: bool,
    },
}

impl Store<'_> {
    /// Stores a record under a key that must be new, with no read.
    pub async fn create<R: Record>(&mut self, key: &Key, value: R) -> Result<Stored<R>> {
        self.update_likely_new(key, |existing| match existing {
            None => Ok(value.clone()),
            Some(_) => Err(Error::Busy(format!("the new key {:?} is taken", key.sort))),
        })
        .await
    }

    /// Does what [`Self::update`] does, but first takes the key for new, which needs no read.
    pub async fn update_likely_new<R: Record>(
        &mut self,
        key: &Key,
        decide: impl FnMut(Option<&Stored<R>>) -> Result<R>,
    ) -> Result<Stored<R>> {
        let budget = self.retry_budget();
        self.write(key, None, budget, decide).await
    }

    /// Reads an item, asks `decide` for its next value, and stores that unless it is the same.
    ///
    /// `decide` is asked again whenever another writer got there first. Only its last answer counts.
    pub async fn update<R: Record>(
        &mut self,
        key: &Key,
        decide: impl FnMut(Option<&Stored<R>>) -> Result<R>,
    ) -> Result<Stored<R>> {
        let mut budget = self.retry_budget();
        let current = self.read(key, &mut budget).await?.map(|item| item.open()).transpose()?;
        self.write(key, current, budget, decide).await
    }

    /// Does what [`Self::update`] does, starting from what the caller has just read.
    pub async fn update_read<R: Record>(
        &mut self,
        key: &Key,
        current: Option<Stored<R>>,
        budget: RetryBudget,
        decide: impl FnMut(Option<&Stored<R>>) -> Result<R>,
    ) -> Result<Stored<R>> {
        self.write(key, current, budget, decide).await
    }

    /// The record as this process last wrote it, if it still knows.
    pub fn remembered<R: Record>(&self, key: &Key) -> Option<Remembered<R>> {
        self.recent.recall(key)
    }

    /// Does what [`Self::update`] does, but starts from a remembered item and not from a read. If that
    /// is stale, its write fails and costs as much as five reads, so do not guess.
    pub async fn update_remembered<R: Record>(
        &mut self,
        key: &Key,
        remembered: Stored<R>,
        mut decide: impl FnMut(Option<&Stored<R>>) -> Result<R>,
    ) -> Result<Stored<R>> {
        let mut first = match decide(Some(&remembered)) {
            Ok(value) if value != remembered.value => Some(value),
            // With nothing to write, no condition would tell whether the memory is right.
            _ => return self.update(key, decide).await,
        };
        let decide = |current: Option<&Stored<R>>| first.take().map_or_else(|| decide(current), Ok);
        let budget = self.retry_budget();
        self.write(key, Some(remembered), budget, decide).await
    }

    async fn write<R: Record>(
        &mut self,
        key: &Key,
        mut current: Option<Stored<R>>,
        mut budget: RetryBudget,
        mut decide: impl FnMut(Option<&Stored<R>>) -> Result<R>,
    ) -> Result<Stored<R>> {
        let mut first_conflict = true;
        loop {
            let value = decide(current.as_ref())?;
            if let Some(unchanged) = current.take_if(|current| current.value == value) {
                return Ok(unchanged);
            }
            let id: WriteId = self.rng.random();
            let mut next = Stored::after(current.as_ref(), value, id);

            let WriteOutcome::ConditionFailed { found, in_doubt } =
                self.put(key, current.as_ref(), &mut next, &mut budget).await?
            else {
                return Ok(next);
            };
            if in_doubt {
                match found.as_ref().and_then(|found| found.write_of(next.version)) {
                    Some(winner) if winner == id => return Ok(next),
                    // Another write took that version, so no late copy of ours can land.
                    Some(_) => {}
                    None => {
                        let cause = "a reply was lost, and the item no longer records that write";
                        return Err(Error::OutcomeUnknown(cause.to_owned()));
                    }
                }
            }

            // The item that came back is fresh, so it is worth one try at once. After a pause it
            // would be stale, and would only lose again.
            let item =
                if std::mem::take(&mut first_conflict) && found.is_some() && self.has_time(&budget)
                {
                    found
                } else if self.pause(&mut budget).await {
                    self.read(key, &mut budget).await?
                } else {
                    return Err(Error::Busy("other writers kept getting there first".to_owned()));
                };
            current = item.map(|item| item.open()).transpose()?;
        }
    }

    async fn put<R: Record>(
        &mut self,
        key: &Key,
        previous: Option<&Stored<R>>,
        next: &mut Stored<R>,
        budget: &mut RetryBudget,
    ) -> Result<WriteOutcome> {
        let item = next.attributes(key, previous, self.retention_ends())?;
        let previous = previous.map(Stored::revision);
        let put = Put { key: key.clone(), item, size: next.size, previous };
        let items = self.items;
        let outcome = self.send_until_known(budget, || items.put(&put)).await?;
        if R::REMEMBERED && matches!(outcome, WriteOutcome::Applied) {
            self.recent.remember(key, Item(put.item), next.version);
        }
        Ok(outcome)
    }

    /// Deletes an item, and tells whether there was one. It is not unpacked, so a corrupt one can
    /// be deleted too; one in a newer format is left alone.
    pub async fn delete<R: Record>(&mut self, key: &Key, expected: &Expected) -> Result<bool> {
        self.recent.forget(key);
        let mut condition = "attribute_exists(pk) AND NOT #format > :format".to_owned();
        let mut delete = (self.client.delete_item().table_name(self.table))
            .set_key(Some(key.attributes()))
            .expression_attribute_names("#format", "format")
            .expression_attribute_values(":format", number(R::FORMAT))
            .return_values_on_condition_check_failure(AllOld);
        if let Expected::OneOf(versions) = expected {
            // No item has version 0, which keeps the list from being empty.
            let mut names = Vec::new();
            for (nth, &version) in versions.iter().chain(&[0]).enumerate() {
                names.push(format!(":v{nth}"));
                delete = delete.expression_attribute_values(format!(":v{nth}"), number(version));
            }
            condition += &format!(" AND #version IN ({})", names.join(", "));
            delete = delete.expression_attribute_names("#version", "version");
        }
        let delete = delete.condition_expression(condition);
        let failed_condition = |error| match error {
            DeleteItemError::ConditionalCheckFailedException(failure) => {
                Some(FailedCondition { found: failure.item })
            }
            _ => None,
        };
        let send = || async {
            let result = delete.clone().send().await;
            result.map_err(|error| Failure::from(error).with_detail(failed_condition))
        };
        match self.send_until_known(&mut self.retry_budget(), send).await? {
            WriteOutcome::Applied => Ok(true),
            WriteOutcome::ConditionFailed { found: None, in_doubt } => Ok(in_doubt),
            WriteOutcome::ConditionFailed { found: Some(item), .. } => {
                item.readable_format::<R>()?;
                Err(Error::VersionMismatch(item.positive("version")?))
            }
        }
    }

    /// Sends the identical write until DynamoDB says whether its condition held.
    async fn send_until_known<T, F>(
        &mut self,
        budget: &mut RetryBudget,
        send: impl Fn() -> F,
    ) -> Result<WriteOutcome>
    where
        F: Future<Output = Result<T, Failure<FailedCondition>>>,
    {
        // Doubt gets a budget of its own: an answer is worth most when the time is nearly up.
        let mut doubt: Option<RetryBudget> = None;
        loop {
            let cause = match self.attempt::<T, FailedCondition>(ITEM_TIMEOUT, send()).await {
                Ok(_) => return Ok(WriteOutcome::Applied),
                Err(Failure::Rejected(cause, failed_condition)) => {
                    let in_doubt = doubt.is_some();
                    return match failed_condition.map(|failed| failed.found.map(Item)) {
                        Some(found) => Ok(WriteOutcome::ConditionFailed { found, in_doubt }),
                        None if in_doubt => Err(Error::OutcomeUnknown(cause)),
                        None => Err(self.rejection(cause)),
                    };
                }
                Err(Failure::Declined(cause)) => cause,
                Err(Failure::Unknown(cause)) => {
                    doubt.get_or_insert_with(|| self.retry_budget());
                    cause
                }
            };
            if !self.pause(doubt.as_mut().unwrap_or(budget)).await {
                return Err(if doubt.is_some() {
                    Error::OutcomeUnknown(cause)
                } else {
                    Error::Busy(cause)
                });
            }
        }
    }
}
