//! Requests as JSON.

use grundy_engine::{answer, Error, Request, Response};
use serde_json::{json, Value};
use std::ops::ControlFlow;
use std::sync::Arc;

pub const LASKER: &str = "n -> a for a in 0..n; n -> a, n - a for a in 1..n";
pub const NIM: &str = "(a, b) -> (a - k, b) or (a, b - k) for k in 1..=max(a, b)";
pub const UP_TO_C: &str = "n -> n - k for k in 1..=c; where c >= 1";
pub const WYTHOFF: &str =
    "(a, b) -> (a - k, b) or (a, b - k) or (a - k, b - k) for k in 1..=max(a, b)";
/// Only one of its kinds pins m.
pub const PINNED: &str = "start(s) -> heap(s); heap(n) -> heap(n - k) for k in 1..=m; where m >= 1; where s >= 0 and m == 3";

/// Each option goes where a request has it.
pub fn request(verb: &str, text: &str, options: Value) -> Request {
    let mut request = json!({"verb": {"name": verb}, "source": {"text": text}});
    for (key, value) in options.as_object().unwrap() {
        match &**key {
            "emit" => request["verb"][key] = json!([value]),
            "claim" | "to" | "limit" | "svg" | "positions" | "sliders" | "zoom" | "start"
            | "side" | "moves" => request["verb"][key] = value.clone(),
            _ => request[key] = value.clone(),
        }
    }
    serde_json::from_value(request).unwrap()
}

pub fn ask(verb: &str, text: &str, options: Value) -> Result<Response, Error> {
    answer(&request(verb, text, options), Arc::new(|_| ControlFlow::Continue(())), &|_| {})
}

#[track_caller]
pub fn details(verb: &str, text: &str, options: Value) -> Value {
    json!(ask(verb, text, options).unwrap_or_else(|error| panic!("{text}: {error}")).details)
}

/// The function in the one language that was asked for.
#[track_caller]
pub fn code(response: Response) -> String {
    response.code.into_iter().next().expect("there is code").text.unwrap()
}

/// What `values` prints.
#[track_caller]
pub fn values(text: &str, options: Value) -> String {
    match ask("values", text, options).unwrap_or_else(|error| panic!("{text}: {error}")).details {
        grundy_engine::Details::Values(values) => values.to_string(),
        other => panic!("{other:?}"),
    }
}
