//! The function that the table's stream wakes.

use std::collections::BTreeSet;

use minefield_functions::webhooks::Sender;

use super::*;

/// The sample event's record for each item of the table, numbered from 1 in the order of their sort keys.
async fn records(world: &World) -> Vec<Value> {
    let sample: Value = serde_json::from_str(&files("events")["deliver-events"]).unwrap();
    let mut items = world.items().await;
    items.sort_by_key(|item| item["sk"].to_string());
    let record = |(item, number): (&Value, u32)| {
        let mut record = sample["Records"][0].clone();
        record["dynamodb"]["Keys"] = json!({"pk": item["pk"], "sk": item["sk"]});
        record["dynamodb"]["SequenceNumber"] = json!(number.to_string());
        record
    };
    items.iter().zip(1..).map(record).collect()
}

/// Returns the records that Lambda would send again.
async fn invoke(world: &World, sender: &Sender, records: &[Value]) -> Vec<Value> {
    let batch = serde_json::from_value(json!({"Records": records})).unwrap();
    let reply = json!(sender.answer_stream(&world.app, batch).await);
    let failures = reply["batchItemFailures"].as_array().unwrap();
    let has_failed = |record: &Value| {
        failures.contains(&json!({"itemIdentifier": record["dynamodb"]["SequenceNumber"]}))
    };
    records.iter().skip_while(|record| !has_failed(record)).cloned().collect()
}

#[tokio::test]
async fn a_batch_comes_again_from_its_first_failure_until_that_is_five_minutes_old() {
    let (world, receiver) = world_with_webhook().await;
    receiver.plan(refuse("bad"));
    write_event(&world, "bad").await;
    write_event(&world, "good").await;
    let sender = Sender::default();

    let again = invoke(&world, &sender, &records(&world).await).await;
    assert_eq!(receiver.take_subjects(), ["settings", "bad", "good"]);

    world.clock.advance(Duration::from_secs(299));
    assert_eq!(invoke(&world, &sender, &again).await, again);
    assert_eq!(receiver.take_subjects(), ["bad"]);

    // In a new process.
    world.clock.advance(Duration::from_secs(1));
    assert!(invoke(&world, &Sender::default(), &again).await.is_empty());
    assert_eq!(receiver.take_subjects(), ["bad", "good"]);
    assert_eq!(logged(&world, "webhook_lost").len(), 1);
}

#[tokio::test]
async fn a_failing_table_loses_no_event_and_is_an_error_in_the_log() {
    let (world, receiver) = world_with_webhook().await;
    let sender = Sender::default();
    world.proxy.script("GetItem", [Fault::Pass, Fault::Deny]);

    let again = invoke(&world, &sender, &records(&world).await).await;
    assert!(world.take_log().pop().unwrap().contains(r#""ERROR","route":"deliver-events""#));

    assert!(invoke(&world, &sender, &again).await.is_empty());
    assert_eq!(receiver.take_subjects(), ["settings"]);
}

#[tokio::test]
async fn nothing_is_posted_for_an_expiry_or_for_an_old_event_that_an_import_brings_back() {
    let (world, receiver) = world_with_webhook().await;
    let inserts = records(&world).await;
    let mut removals = inserts.clone();
    removals.iter_mut().for_each(|record| record["eventName"] = json!("REMOVE"));
    assert!(invoke(&world, &Sender::default(), &removals).await.is_empty());

    let template = spec::yaml("infra/template.yaml");
    let trigger = &template["Resources"]["DeliverEventsTrigger"]["Properties"];
    let max_age = trigger["MaximumRecordAgeInSeconds"].as_u64().unwrap();
    world.clock.advance(Duration::from_secs(max_age));
    assert!(invoke(&world, &Sender::default(), &inserts).await.is_empty());
    assert!(receiver.take_posts().is_empty());

    // One that has only waited behind others is still posted.
    world.clock.set_back(Duration::from_secs(1));
    invoke(&world, &Sender::default(), &inserts).await;
    assert_eq!(receiver.take_subjects(), ["settings"]);
}

#[tokio::test]
async fn the_function_uses_exactly_the_actions_on_the_table_that_it_is_allowed() {
    let (world, receiver) = world_with_webhook().await;
    let report = json!({"player": world.player("Ada").await.id, "about": "name"});
    world.player("Bob").await.client.post("/reports", report).await.expect(201);
    let records = records(&world).await;
    world.proxy.take_calls();

    let batch = serde_json::from_value(json!({"Records": records})).unwrap();
    Sender::default().answer_stream(&world.cold_app(), batch).await;

    assert_eq!(receiver.take_posts().pop().unwrap().event["data"]["player"]["name"], "Ada");
    let used = world.proxy.take_operations().into_iter().map(|name| format!("dynamodb:{name}"));
    let template = spec::yaml("infra/template.yaml");
    assert_eq!(
        template["Resources"]["DeliverEvents"]["Properties"]["Policies"][0]["Statement"][0],
        json!({"Effect": "Allow", "Action": BTreeSet::from_iter(used), "Resource": "Table.Arn"})
    );
}
