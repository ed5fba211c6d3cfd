//! The app's [`Service`](dawson::app::Service) as a WebAssembly module, which `site/worker.js` runs.
#![cfg(target_arch = "wasm32")]

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use dawson::app::Service;
use dawson::{CancelToken, Engine, Limits};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance, js_name = now)]
    fn milliseconds() -> f64;

    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(event: &str);
}

static SERVICE: LazyLock<Service> = LazyLock::new(|| {
    let clock = || Duration::from_secs_f64(milliseconds() / 1000.0);
    Service::new(Engine::new(&Limits::default()).with_clock(clock))
});

/// Answers a request, and posts each event to the page. The page stops it by ending the worker.
#[wasm_bindgen]
pub fn answer(request: &str) {
    SERVICE.answer(request, CancelToken::default(), Arc::new(|event| post_message(&event)));
}
