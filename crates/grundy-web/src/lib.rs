//! `grundy-engine` for the page's worker. Requests and responses cross as JSON.

use grundy_engine::{Error, Observer, Request, Response};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, PoisonError};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen(raw_module = "../page/engine/reports.ts")]
extern "C" {
    #[wasm_bindgen(js_name = reportActivity)]
    fn report_activity(activity: &str);
    #[wasm_bindgen(js_name = reportSoFar)]
    fn report_so_far(response: &str);
    #[wasm_bindgen(js_name = reportPanic)]
    fn report_panic(message: &str);
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| report_panic(&panic.to_string())));
}

/// The JSON of a `Result` of a [`Response`] or an [`Error`]. To cancel it, the page ends the worker.
#[wasm_bindgen]
pub fn answer(request: &str) -> String {
    let result = serde_json::from_str::<Request>(request)
        .map_err(|error| Error::Other { message: format!("the request cannot be read: {error}") })
        .and_then(|request| grundy_engine::answer(&request, observer(), &so_far));
    serde_json::to_string(&result).expect("a response has only text for keys")
}

fn so_far(response: Response) {
    report_so_far(&serde_json::to_string(&response).expect("a response has only text for keys"));
}

/// The engine repeats itself every millisecond, so only changes are passed on.
fn observer() -> Observer {
    let last: Mutex<String> = Mutex::default();
    Arc::new(move |activity| {
        let mut last = last.lock().unwrap_or_else(PoisonError::into_inner);
        if *last != activity {
            activity.clone_into(&mut last);
            report_activity(activity);
        }
        ControlFlow::Continue(())
    })
}
