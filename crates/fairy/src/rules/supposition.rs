//! Rules that play moves on trial, and what keeps them from recursing for ever.

use std::cell::RefCell;

use dawson_model::Refusal;
use dawson_search::Halt;

use crate::{Position, Rules, Setup, Slot};

/// Marks the positions that a rule makes up to answer a question, and all that follow from them.
/// The rule leaves such play alone.
#[derive(Clone, Copy, Debug)]
pub struct Supposition(Slot);

impl Setup<'_> {
    /// A new supposition, which holds in no position of the play.
    pub fn supposition(&mut self) -> Result<Supposition, Refusal> {
        self.memory().map(Supposition)
    }
}

impl Supposition {
    /// Whether it holds in `at`.
    #[inline]
    pub fn holds(self, at: &Position) -> bool {
        at.recall(self.0) != 0
    }

    /// A copy of `at` in which it holds.
    pub fn made_of(self, at: &Position) -> Position {
        let mut at = at.clone();
        self.set(&mut at, true);
        at
    }

    /// Makes it hold in `at`, or not.
    pub fn set(self, at: &mut Position, holds: bool) {
        at.remember(self.0, holds.into());
    }
}

/// After so many nested questions the chain may prove long, and the clock is watched.
const LONG_CHAIN: usize = 4;

thread_local! {
    /// The positions about which a question is open, each reached while answering the one before.
    static PENDING: RefCell<Vec<Position>> = const { RefCell::new(Vec::new()) };
}

impl Rules {
    /// Answers a `question` about `at` whose answer may need the same question about later
    /// positions. There is no answer if it is already open for `at`, or if the search's time is up.
    pub fn unless_circular<T>(&self, at: &Position, question: impl FnOnce() -> T) -> Option<T> {
        let is_late = |pending: &Vec<_>| pending.len() >= LONG_CHAIN && self.must_stop();
        if PENDING.with_borrow(|pending| is_late(pending) || pending.contains(at)) {
            return None;
        }
        PENDING.with_borrow_mut(|pending| pending.push(at.clone()));
        let answer = question();
        PENDING.with_borrow_mut(Vec::pop);
        Some(answer)
    }

    /// Ends the search as unfinished, for a rule that meets a move too large to work out.
    pub fn give_up(&self) {
        let _ = self.halt.set(Halt::OutOfMemory);
    }
}
