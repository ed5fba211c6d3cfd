//! The app's page, which is in `page/`, and the local server that shows it.
//!
//! The server hands out the page's files (`site`), and talks to each open page over a WebSocket
//! (`session`). It keeps the page's collections in the user's data folder (`store`), and passes all
//! chess to a [`Solver`], of which it knows nothing.
//!
//! This crate is internal to `dawson` and may change in any release.

mod browser;
mod session;
mod site;
mod store;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::serve::ListenerExt;
use tokio::sync::{Notify, watch};

use store::Store;

/// How long the server waits for its first page, if it has opened the browser.
const FIRST_PAGE: Duration = Duration::from_secs(600);
/// How long it waits after the last page has gone, which may be for a reload.
const NEXT_PAGE: Duration = Duration::from_secs(15);

/// Takes each event of a request.
pub type Listener = Arc<dyn Fn(String) + Send + Sync>;

/// Answers a page's request, unless the flag is set meanwhile. It is called on a thread of its own.
pub type Solver = Box<dyn Fn(&str, Arc<AtomicBool>, Listener) + Send + Sync>;

/// A file that the page opens when it starts.
pub struct File {
    /// Its name without its folder.
    pub name: String,
    /// Its contents, or why they cannot be read.
    pub bytes: io::Result<Vec<u8>>,
}

/// A server that listens on a free port of the loopback interface.
pub struct Server {
    listener: TcpListener,
    shared: Arc<Shared>,
}

/// What all requests share.
struct Shared {
    /// The only value that the header `Host` may have.
    host: String,
    /// The first part of every path.
    secret: String,
    solver: Solver,
    store: Mutex<Store>,
    /// They go to the first page that asks.
    files: Mutex<Vec<File>>,
    /// The number of open pages.
    pages: watch::Sender<usize>,
    quit: Notify,
}

impl Server {
    /// Starts to listen. Pages wait until [`Self::run`] is called.
    pub fn bind(solver: Solver, files: Vec<File>) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        listener.set_nonblocking(true)?;
        let random = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
        let shared = Shared {
            host: listener.local_addr()?.to_string(),
            secret: format!("{:016x}{:016x}", random()?, random()?),
            solver,
            store: Mutex::new(Store::open()?),
            files: Mutex::new(files),
            pages: watch::Sender::new(0),
            quit: Notify::new(),
        };
        Ok(Self { listener, shared: Arc::new(shared) })
    }

    /// The page's address. Whoever knows it can read the user's collections.
    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.shared.host, self.shared.secret)
    }

    /// Serves until the user quits or the last page has closed. With a `browser`, it opens one, and
    /// tells that function if it cannot.
    pub fn run(self, browser: Option<fn(io::Error)>) -> io::Result<()> {
        let address = self.address();
        let _door = browser.and_then(|warn| browser::open(&address).map_err(warn).ok());
        let Self { listener, shared } = self;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let served = runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(listener)?;
            // Events are small, and must not wait to fill a packet.
            let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
            let patience = browser.map_or(Duration::MAX, |_| FIRST_PAGE);
            tokio::select! {
                served = axum::serve(listener, site::router(shared.clone())) => served,
                () = shared.quit.notified() => Ok(()),
                () = deserted(shared.pages.subscribe(), patience) => Ok(()),
            }
        });
        // Nothing waits for a search, and no saving is under way between two polls.
        runtime.shutdown_background();
        served
    }
}

/// Ends when no page has been open for a while. `patience` is the wait for the first.
async fn deserted(mut pages: watch::Receiver<usize>, mut patience: Duration) {
    while tokio::time::timeout(patience, pages.changed()).await.is_ok() {
        patience = if *pages.borrow_and_update() == 0 { NEXT_PAGE } else { Duration::MAX };
    }
}
