//! The engine, which owns the threads, the caches and the clock of all that it is asked to do.

use std::fmt;
use std::io::Write;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use dawson_search::{Clock, Control, Settings, TableCache, ThreadBudget};
use dawson_verify::Request;

use super::solved::{self, Event, Outcome};
use crate::monitor::Monitor;
use crate::{Batch, Error, Limits, Message, Observer, Problem, Solved, Status, Verdict};

/// Solves and verifies problems. Clones share its threads, and its cache of the tables of fairy pieces.
///
/// ```
/// use std::ops::ControlFlow;
/// use dawson::{Engine, Event, Limits};
///
/// let text = "Stipulation h#2 Pieces White Kc3 Rh1 Black Ka2";
/// let problem = dawson::read("help.inp", text).next().unwrap()?;
///
/// // Stop at the first solution.
/// let mut first = None;
/// let outcome = Engine::new(&Limits::default()).stream(&problem, |event| match event {
///     Event::Solution(solution) => {
///         first = Some(solution);
///         ControlFlow::Break(())
///     }
///     _ => ControlFlow::Continue(()),
/// })?;
/// assert!(first.is_some() && !outcome.is_complete);
/// # Ok::<(), dawson::Error>(())
/// ```
#[derive(Clone)]
pub struct Engine {
    pub(crate) threads: ThreadBudget,
    memory: usize,
    tables: TableCache,
    time: Option<Duration>,
    pub(crate) clock: Clock,
    cancel: CancelToken,
    pub(crate) observer: Option<Arc<dyn Observer>>,
}

/// Stops an [`Engine`] from any thread. What it has found is kept, and marked as unfinished.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    /// Stops all present and later work of the engines that hold this token.
    pub fn cancel(&self) {
        self.0.store(true, Relaxed);
    }

    /// Whether it has been cancelled.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Relaxed)
    }
}

/// A token that is cancelled once the flag is set, as by a signal handler.
impl From<Arc<AtomicBool>> for CancelToken {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(flag)
    }
}

/// How much [`Engine::verify`] checks. The default stops once the verdict is settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Checks {
    /// Check the printed play, and search for no cooks.
    pub printed_only: bool,
    /// List every cook and dual.
    pub all_cooks: bool,
    /// Make every dual of direct, self and reflex play a note.
    pub accept_duals: bool,
    /// For direct and self play that is too long to finish: look for cooks under restrictions that
    /// widen until the time is up. A note says what was covered.
    pub hunt: bool,
}

impl Checks {
    pub(crate) fn request(self) -> Request {
        let Self { printed_only, all_cooks, accept_duals, hunt } = self;
        Request { printed_only, all_cooks, accept_duals, hunt, ..Request::default() }
    }
}

impl Engine {
    /// An engine that keeps within the limits.
    pub fn new(limits: &Limits) -> Self {
        let (threads, memory) = limits.grant();
        let (clock, cancel) = (Clock::default(), CancelToken::default());
        Self {
            threads,
            memory,
            tables: TableCache::default(),
            time: limits.time,
            clock,
            cancel,
            observer: None,
        }
    }

    /// With a clock that tells the time since any fixed moment. WebAssembly has none of its own, and
    /// without one keeps no time limit and reports no progress.
    #[must_use]
    pub fn with_clock(self, now: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { clock: Clock::new(now), ..self }
    }

    /// With a token that stops it.
    #[must_use]
    pub fn with_cancel_token(self, cancel: CancelToken) -> Self {
        Self { cancel, ..self }
    }

    /// With an observer of its progress and messages.
    #[must_use]
    pub fn with_observer(self, observer: Arc<dyn Observer>) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// The number of its threads.
    pub fn threads(&self) -> usize {
        self.threads.count()
    }

    /// The bytes for its tables.
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Finds all solutions, and keeps them in memory. It fails if no twin can be played, as when an
    /// element is not supported.
    pub fn solve(&self, problem: &Problem) -> Result<Solved, Error> {
        Solved::collect(|receive| self.stream(problem, receive))
    }

    /// Hands the solutions to `receive` as they are found, until it breaks. It fails as
    /// [`Self::solve`] does.
    pub fn stream(
        &self,
        problem: &Problem,
        mut receive: impl FnMut(Event<'_>) -> ControlFlow<()> + Send,
    ) -> Result<Outcome, Error> {
        self.search(&problem.0, |settings| solved::stream(&problem.0, settings, &mut receive))
    }

    /// Checks the printed solution, if there is one, and the problem's soundness. It fails as
    /// [`Self::solve`] does.
    pub fn verify(&self, problem: &Problem, checks: Checks) -> Result<Verdict, Error> {
        self.search(&problem.0, |settings| {
            let open = |twin: &_| dawson_engines::solver(twin, settings);
            let verdict =
                dawson_verify::verify(&problem.0, &checks.request(), &open, &settings.control);
            Ok(Verdict::of(&verdict.map_err(Error)?))
        })
    }

    /// Works through a batch, several problems at a time, and writes to `out` in the order of the
    /// input. Refusals and warnings also go to the observer. `out` is flushed only at the end, so a
    /// writer that buffers should be flushed when progress is reported.
    pub fn run(&self, batch: Batch, out: &mut (dyn Write + Send)) -> Status {
        batch.run(self, out)
    }

    /// With so many `seconds` for each problem, if they are fewer than its own limit.
    pub(crate) fn with_seconds(self, seconds: Option<u32>) -> Self {
        let time = seconds.map(|seconds| Duration::from_secs(seconds.into()));
        Self { time: time.into_iter().chain(self.time).min(), ..self }
    }

    /// Does some `work` on a problem, with its progress reported.
    pub(crate) fn search<T>(
        &self,
        problem: &dawson_model::Problem,
        work: impl FnOnce(&Settings) -> T,
    ) -> T {
        let monitor = Arc::new(Monitor::new(self, None));
        let mut settings = self.settings(problem);
        settings.control.heartbeat = Some(monitor.clone());
        let _watch = monitor.watch(problem, &settings.control);
        self.on_a_large_stack(|| work(&settings))
    }

    /// Long play recurses deeply.
    pub(crate) fn on_a_large_stack<T>(&self, work: impl FnOnce() -> T) -> T {
        stacker::grow(self.threads.stack_bytes(), work)
    }

    /// The settings for a search of the problem that starts now.
    pub(crate) fn settings(&self, problem: &dawson_model::Problem) -> Settings {
        let control = Control {
            clock: self.clock.clone(),
            deadline: self.time_for(problem).and_then(|time| self.clock.now().checked_add(time)),
            interrupt: self.cancel.0.clone(),
            ..Control::default()
        };
        Settings {
            memory: self.memory,
            threads: self.threads.clone(),
            tables: self.tables.clone(),
            control,
            ..Settings::default()
        }
    }

    /// The time that a problem may take. As in Popeye, `Option MaxTime 0` sets no limit.
    pub(crate) fn time_for(&self, problem: &dawson_model::Problem) -> Option<Duration> {
        let own = problem.shown().options.max_time.filter(|&seconds| seconds > 0);
        own.map(Duration::from_secs).into_iter().chain(self.time).min()
    }

    pub(crate) fn cancel_token(&self) -> &CancelToken {
        &self.cancel
    }

    pub(crate) fn tell(&self, message: Message) {
        if let Some(observer) = &self.observer {
            observer.message(&message);
        }
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Engine");
        fields.field("threads", &self.threads()).field("memory", &self.memory);
        fields.field("time", &self.time).finish_non_exhaustive()
    }
}
