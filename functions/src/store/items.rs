//! The two calls that every move makes: the read of one item, and its conditional write.
//!
//! They stand behind a trait, because the SDK's signing and parsing cost far more than a database in the same
//! process takes to answer. The write path above them is the same on every database.

use aws_sdk_dynamodb::Client;
use aws_sdk_dynamodb::operation::put_item::PutItemError;
use aws_sdk_dynamodb::types::ReturnValuesOnConditionCheckFailure::AllOld;
use futures_util::FutureExt;
use futures_util::future::BoxFuture;

use super::attempt::Failure;
use super::item::{Attributes, Condition, Key};

/// One attempt at a call. The store times it out, and repeats it.
pub type Attempt<'a, T> = BoxFuture<'a, Result<T, Failure<FailedCondition>>>;

/// The items of one table.
pub trait Items: Send + Sync {
    /// The item, as every write that has been answered left it.
    fn get<'a>(&'a self, key: &'a Key) -> Attempt<'a, Option<Attributes>>;

    /// Stores an item if its condition holds. It succeeds only once the item would outlast a crash.
    fn put<'a>(&'a self, put: &'a Put) -> Attempt<'a, ()>;
}

/// A conditional write.
pub struct Put {
    /// The item's key.
    pub key: Key,
    /// The whole item, with its key.
    pub item: Attributes,
    /// About what DynamoDB bills for it, in bytes.
    pub size: usize,
    /// What the stored item must still be. With `None` there must be no item.
    pub previous: Option<Revision>,
}

/// One state of an item. Its version is not enough, since an item that was restored, or deleted and made
/// again, can reach the same version twice.
pub struct Revision {
    /// The attribute `version`.
    pub version: u64,
    /// The attribute `writes`.
    pub writes: Vec<u8>,
}

/// A write's condition did not hold.
pub struct FailedCondition {
    /// The item that is there.
    pub found: Option<Attributes>,
}

/// A table that the SDK reaches.
pub(crate) struct SdkItems {
    pub client: Client,
    pub table: String,
}

impl Items for SdkItems {
    fn get<'a>(&'a self, key: &'a Key) -> Attempt<'a, Option<Attributes>> {
        let call = self.client.get_item().table_name(&self.table).consistent_read(true);
        let call = call.set_key(Some(key.attributes()));
        let answer = call.send().map(|result| match result {
            Ok(output) => Ok(output.item),
            Err(error) => Err(Failure::from(error).with_detail(|_| None)),
        });
        answer.boxed()
    }

    fn put<'a>(&'a self, put: &'a Put) -> Attempt<'a, ()> {
        let Condition { expression, names, values } = Condition::is_at(put.previous.as_ref());
        let call = (self.client.put_item().table_name(&self.table))
            .set_item(Some(put.item.clone()))
            .condition_expression(expression)
            .set_expression_attribute_names(names)
            .set_expression_attribute_values(values)
            .return_values_on_condition_check_failure(AllOld);
        let failed_condition = |error| match error {
            PutItemError::ConditionalCheckFailedException(failure) => {
                Some(FailedCondition { found: failure.item })
            }
            _ => None,
        };
        let answer = call.send().map(move |result| match result {
            Ok(_) => Ok(()),
            Err(error) => Err(Failure::from(error).with_detail(failed_condition)),
        });
        answer.boxed()
    }
}
