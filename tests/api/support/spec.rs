//! infra/openapi.yaml, as the judge of every response.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex};

use jsonschema::{Draft, Validator};
use serde_json::{Value, json};

use super::{Reply, repository};

pub static OPENAPI: LazyLock<Value> = LazyLock::new(|| yaml("infra/openapi.yaml"));

/// CloudFormation's tags are dropped: `!Ref Api` reads as `Api`.
pub fn yaml(path: &str) -> Value {
    let text = std::fs::read_to_string(repository(path)).unwrap();
    let text = ["!Ref ", "!GetAtt ", "!Sub "].iter().fold(text, |text, tag| text.replace(tag, ""));
    serde_saphyr::from_str(&text).unwrap()
}

/// Each operation, with its method in capitals and its path.
pub fn operations() -> impl Iterator<Item = (String, &'static str, &'static Value)> {
    OPENAPI["paths"].as_object().unwrap().iter().flat_map(|(path, methods)| {
        let methods = methods.as_object().unwrap().iter();
        methods.map(move |(method, operation)| (method.to_uppercase(), path.as_str(), operation))
    })
}

pub fn resolve(node: &Value) -> &Value {
    node["$ref"].as_str().map_or(node, |target| OPENAPI.pointer(&target[1..]).unwrap())
}

pub fn check(method: &str, path: &str, reply: &Reply) {
    let segments: Vec<&str> = path.split('?').next().unwrap().split('/').collect();
    let matches = |pattern: &str| {
        pattern.split('/').count() == segments.len()
            && pattern.split('/').zip(&segments).all(|(a, b)| a.starts_with('{') || a == *b)
    };
    let context = format!("{method} {path:.200} answered {} {:.300}", reply.status, reply.text);
    let Some((_, _, operation)) =
        operations().find(|(m, pattern, _)| m == method && matches(pattern))
    else {
        return assert!(method == "OPTIONS" || reply.status == 404, "{context}");
    };

    let response = resolve(&operation["responses"][reply.status.to_string()]);
    assert!(!response.is_null(), "undocumented status: {context}");
    for name in ["ETag", "Link", "Location", "Retry-After"] {
        let header = resolve(&response["headers"][name]);
        match reply.headers.get(name) {
            None => assert!(header["required"] != true, "no {name}: {context}"),
            Some(value) => validate(&header["schema"], &json!(value.to_str().unwrap()), &context),
        }
    }
    if response["content"].is_null() {
        return assert_eq!(reply.text, "", "{context}");
    }
    let kind = reply.header("content-type").split(';').next().unwrap();
    let body = if kind == "application/json" { &reply.json } else { &json!(reply.text) };
    validate(&response["content"][kind]["schema"], body, &context);

    // The reference allows the gateway's own failures, but here they would be a handler's panic.
    assert!(reply.status < 500 || reply.json["code"].is_string(), "a crash: {context}");
    assert!(reply.status != 503 || reply.headers.contains_key("retry-after"), "{context}");
}

pub fn validate(schema: &Value, value: &Value, context: &str) {
    static VALIDATORS: LazyLock<Mutex<HashMap<String, Arc<Validator>>>> =
        LazyLock::new(Mutex::default);
    assert!(!schema.is_null(), "no schema: {context}");
    let added = added_by(&value["game"]);
    let compile = || {
        let options =
            jsonschema::options().with_draft(Draft::Draft202012).should_validate_formats(true);
        Arc::new(options.build(&strict(schema, added.unwrap_or_default())).unwrap())
    };
    let key = format!("{added:?} {schema}");
    let validator = VALIDATORS.lock().unwrap().entry(key).or_insert_with(compile).clone();
    let is_anothers_view = value["type"] == "room" && added.is_none();
    if !is_anothers_view && let Err(error) = validator.validate(value) {
        panic!("{:.300} at {}: {context}", error.to_string(), error.instance_path());
    }
}

/// The extension that has the fields which a game adds. The OpenAPI file knows those of our own games only.
fn added_by(game: &Value) -> Option<&'static str> {
    match game.as_str()? {
        "race" | "chase" => Some("x-race-and-chase"),
        "coop" => Some("x-coop"),
        "sprint" => Some("x-sprint"),
        _ => None,
    }
}

/// OpenAPI 3.0's dialect as JSON Schema, in which a field that is not documented is an error.
fn strict(schema: &Value, extension: &str) -> Value {
    let strict = |schema| strict(schema, extension);
    match resolve(schema) {
        Value::Array(items) => items.iter().map(strict).collect(),
        Value::Object(entries) => {
            let mut schema: Value =
                entries.iter().map(|(key, value)| (key, strict(value))).collect();
            if schema["nullable"] == true {
                schema["type"] = json!([schema["type"], "null"]);
                if let Some(Value::Array(choices)) = schema.get_mut("enum") {
                    choices.push(Value::Null);
                }
            }
            if let Some(added) = entries.get(extension).map(strict) {
                let fields = added["properties"].as_object().unwrap().clone();
                let required = added["required"].as_array().unwrap().clone();
                schema["properties"].as_object_mut().unwrap().extend(fields);
                schema["required"].as_array_mut().unwrap().extend(required);
            }
            if entries.contains_key("properties") {
                schema["additionalProperties"] = json!(false);
            }
            schema
        }
        other => other.clone(),
    }
}
