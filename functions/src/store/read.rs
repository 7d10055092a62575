//! Reads. All are strongly consistent, and all are safe to repeat.

use std::time::Duration;

use aws_sdk_dynamodb::types::{AttributeValue, Select};

use super::attempt::{Failure, ITEM_TIMEOUT, PAGE_TIMEOUT, RetryBudget};
use super::item::Item;
use super::{Key, Record, Store, Stored};
use crate::error::{Error, Result};

/// Sort keys rise with the time of creation.
#[derive(Clone, Copy, PartialEq, strum::EnumIter, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Order {
    Oldest,
    Newest,
}

/// The items of a partition whose sort keys start with `prefix` and come `after` one of them.
pub(crate) struct Range<'a> {
    pub partition: &'a str,
    pub prefix: &'a str,
    pub order: Order,
    pub after: Option<String>,
    pub most: Option<usize>,
}

pub(crate) struct Page {
    pub items: Vec<Item>,
    /// The sort key to go on after, unless this page is certainly the last.
    pub next: Option<String>,
}

impl Store<'_> {
    pub async fn get<R: Record>(&mut self, key: &Key) -> Result<Option<Stored<R>>> {
        let item = self.read(key, &mut self.retry_budget()).await?;
        item.map(|item| item.open()).transpose()
    }

    pub(super) async fn read(
        &mut self,
        key: &Key,
        budget: &mut RetryBudget,
    ) -> Result<Option<Item>> {
        let items = self.items;
        Ok(self.repeat(ITEM_TIMEOUT, budget, || items.get(key)).await?.map(Item))
    }

    /// Up to 1 MB of a range.
    pub async fn page(&mut self, range: &Range<'_>) -> Result<Page> {
        let partition = range.partition.to_owned();
        let start = range.after.clone().map(|sort| Key { partition: partition.clone(), sort });
        let query = (self.client.query().table_name(self.table).consistent_read(true))
            .key_condition_expression("pk = :pk")
            .expression_attribute_values(":pk", AttributeValue::S(partition))
            .scan_index_forward(range.order == Order::Oldest)
            .set_exclusive_start_key(start.as_ref().map(Key::attributes))
            .set_limit(range.most.and_then(|most| most.try_into().ok()));
        // DynamoDB refuses an empty value for a key.
        let query = match range.prefix {
            "" => query,
            prefix => (query.key_condition_expression("pk = :pk AND begins_with(sk, :prefix)"))
                .expression_attribute_values(":prefix", AttributeValue::S(prefix.to_owned())),
        };
        let page =
            self.repeat(PAGE_TIMEOUT, &mut self.retry_budget(), || query.clone().send()).await?;
        Ok(Page {
            items: page.items.unwrap_or_default().into_iter().map(Item).collect(),
            next: page.last_evaluated_key.map(|key| Item(key).sort_key().to_owned()),
        })
    }

    /// The number of a partition's items that sort before this key, unless there are `most` or more.
    pub async fn count_before(&mut self, key: &Key, most: u16) -> Result<Option<u32>> {
        let query = (self.client.query().table_name(self.table).consistent_read(true))
            .key_condition_expression("pk = :pk AND sk < :sk")
            .expression_attribute_values(":pk", AttributeValue::S(key.partition.clone()))
            .expression_attribute_values(":sk", AttributeValue::S(key.sort.clone()))
            .select(Select::Count)
            .limit(most.into());
        let page =
            self.repeat(PAGE_TIMEOUT, &mut self.retry_budget(), || query.clone().send()).await?;
        Ok(u32::try_from(page.count).ok().filter(|&count| count < most.into()))
    }

    /// Makes a call that does no harm when repeated, until it is answered or budget runs out.
    pub(super) async fn repeat<T, E, F, Cause>(
        &mut self,
        timeout: Duration,
        budget: &mut RetryBudget,
        call: impl Fn() -> F,
    ) -> Result<T>
    where
        F: Future<Output = Result<T, Cause>>,
        Cause: Into<Failure<E>>,
    {
        loop {
            let cause = match self.attempt(timeout, call()).await {
                Ok(output) => return Ok(output),
                Err(Failure::Rejected(cause, _)) => return Err(self.rejection(cause)),
                Err(Failure::Declined(cause) | Failure::Unknown(cause)) => cause,
            };
            if !self.pause(budget).await {
                return Err(Error::Busy(cause));
            }
        }
    }
}
