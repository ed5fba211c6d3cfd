//! Verifies a problem, and keeps the verdict for when it is shown again or goes into a document.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use dawson_model::{Ending, InputError, Problem};
use dawson_report::{Markup, Writer};
use dawson_verify::{Request, Verdict};
use serde_json::Value;

use super::solve::{Relay, outcome};
use super::{Failure, Listener, Text, words};
use crate::Engine;
use crate::batch::with_naming;

/// When the kept verdicts hold more moves than this, all are forgotten.
const MOST_MOVES: usize = 200_000;

#[derive(Default)]
pub struct Verdicts(Mutex<Kept>);

#[derive(Default)]
struct Kept {
    /// Each verdict, with the seconds that did not suffice if it ran out of time.
    by_text: HashMap<Text, (Arc<Verdict>, Option<u32>)>,
    moves: usize,
}

impl Verdicts {
    /// The card of a problem that may take so many `seconds`.
    pub fn test(
        &self,
        text: &Text,
        seconds: Option<u32>,
        engine: Engine,
        listener: &Listener,
    ) -> Result<Value, Failure> {
        let problem = text.problem()?;
        let relay = Relay::new(listener, &engine);
        let engine = engine.with_observer(relay);
        let verdict = self.of(text, &problem, seconds, &engine)?;
        let entry = engine.search(&problem, |settings| {
            with_naming(None, settings, |naming| {
                Writer::new(Markup::Html, &problem, naming).verdict(&verdict)
            })
        });
        let mut outcome = outcome(entry, words::of_verdict(&verdict))?;
        outcome["isCutShort"] = verdict.ending().is_unfinished().into();
        Ok(outcome)
    }

    /// The verdict on the `problem` in a `text`. It is searched for unless a kept one is as good.
    pub fn of(
        &self,
        text: &Text,
        problem: &Problem,
        seconds: Option<u32>,
        engine: &Engine,
    ) -> Result<Arc<Verdict>, InputError> {
        let kept = || self.0.lock().expect("no holder panics");
        if let Some((verdict, too_few)) = kept().by_text.get(text)
            && too_few.is_none_or(|too_few| seconds.is_some_and(|seconds| seconds <= too_few))
        {
            return Ok(verdict.clone());
        }
        let engine = engine.clone().with_seconds(seconds);
        let verdict = Arc::new(engine.search(problem, |settings| {
            let open = |twin: &_| dawson_engines::solver(twin, settings);
            dawson_verify::verify(problem, &Request::default(), &open, &settings.control)
        })?);
        let too_few = match (verdict.ending(), seconds) {
            (Ending::Complete | Ending::Enough, _) => None,
            (Ending::OutOfTime, Some(seconds)) => Some(seconds),
            _ => return Ok(verdict),
        };
        let mut kept = kept();
        if kept.moves > MOST_MOVES {
            *kept = Kept::default();
        }
        kept.moves += moves(&verdict);
        kept.by_text.insert(text.clone(), (verdict.clone(), too_few));
        Ok(verdict)
    }
}

/// About how many moves a verdict holds. Each has a whole position.
fn moves(verdict: &Verdict) -> usize {
    const USUAL_LINE: usize = 6;
    let lines =
        verdict.twins.iter().map(|it| 1 + it.found.len() + it.play.len() + it.findings.len());
    USUAL_LINE * lines.sum::<usize>()
}
