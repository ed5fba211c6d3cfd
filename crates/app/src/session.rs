//! The talk with one open page. Each message has a number, which the events that answer it bear too.

use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Weak};

use axum::extract::ws::{Message, WebSocket};
use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;

use crate::{File, Listener, Shared};

#[derive(Deserialize)]
struct Numbered {
    id: u64,
    #[serde(flatten)]
    order: Order,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Order {
    /// A request for the solver.
    Ask {
        request: String,
    },
    /// Stops the request that has this message's number.
    Stop,
    Keys,
    Load {
        key: u64,
    },
    Save {
        key: u64,
        text: String,
        replaces: Option<u64>,
    },
    Delete {
        key: u64,
    },
    Files,
    Quit,
}

struct Session {
    shared: Arc<Shared>,
    events: mpsc::UnboundedSender<String>,
    /// The flag that stops each running request.
    running: HashMap<u64, Weak<AtomicBool>>,
}

/// Answers a page until it closes, and then stops its searches.
pub async fn attend(mut socket: WebSocket, shared: Arc<Shared>) {
    let (events, mut waiting) = mpsc::unbounded_channel();
    shared.pages.send_modify(|pages| *pages += 1);
    let mut session = Session { shared, events, running: HashMap::new() };
    loop {
        tokio::select! {
            message = socket.recv() => match message {
                Some(Ok(Message::Text(text))) => match serde_json::from_str(&text) {
                    Ok(message) => session.obey(message),
                    Err(_) => break,
                },
                Some(Ok(_)) => {}
                Some(Err(_)) | None => break,
            },
            // A page that is closing takes no more events, but its last words may be yet to save.
            Some(event) = waiting.recv() => drop(socket.send(Message::text(event)).await),
        }
    }
    session.running.values().filter_map(Weak::upgrade).for_each(|stop| stop.store(true, Relaxed));
    session.shared.pages.send_modify(|pages| *pages -= 1);
}

impl Session {
    /// All but the solver's work is done at once, so that savings keep their order.
    fn obey(&mut self, Numbered { id, order }: Numbered) {
        let events = self.events.clone();
        let listener: Listener =
            Arc::new(move |event| drop(events.send(format!(r#"{{"id":{id},"event":{event}}}"#))));
        let shared = self.shared.clone();
        let store = || shared.store.lock().expect("no holder panics");
        let result = match order {
            Order::Ask { request } => return self.ask(id, request, listener),
            Order::Stop => {
                let stop = self.running.remove(&id).and_then(|stop| stop.upgrade());
                return stop.into_iter().for_each(|stop| stop.store(true, Relaxed));
            }
            Order::Keys => store().keys().map(Value::from),
            Order::Load { key } => store().load(key).map(Value::from),
            Order::Save { key, text, replaces } => {
                store().save(key, &text, replaces).map(Value::from)
            }
            Order::Delete { key } => store().delete(key).map(Value::from),
            Order::Files => {
                let mut files = shared.files.lock().expect("no holder panics");
                Ok(files.drain(..).map(encoded).collect())
            }
            Order::Quit => return shared.quit.notify_one(),
        };
        listener(event(result));
    }

    fn ask(&mut self, id: u64, request: String, listener: Listener) {
        let (shared, stop) = (self.shared.clone(), Arc::new(AtomicBool::new(false)));
        self.running.retain(|_, stop| stop.strong_count() > 0);
        self.running.insert(id, Arc::downgrade(&stop));
        tokio::task::spawn_blocking(move || {
            let answer = || (shared.solver)(&request, stop, listener.clone());
            if catch_unwind(AssertUnwindSafe(answer)).is_err() {
                listener(event(Err(io::Error::other("the solver has met a fault of its own"))));
            }
        });
    }
}

fn event(result: io::Result<Value>) -> String {
    let event = match result {
        Ok(value) => json!({ "done": value }),
        Err(error) => json!({ "failed": { "message": error.to_string(), "line": 0 } }),
    };
    event.to_string()
}

fn encoded(File { name, bytes }: File) -> Value {
    match bytes {
        Ok(bytes) => json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) }),
        Err(error) => json!({ "name": name, "error": error.to_string() }),
    }
}
