//! Captures that set out from another square, compiled into the walks' own tables.
//!
//! Such a capture is a route like any other, which needs that square to be empty. So the men
//! need no lent walks, and the short cuts apply.

use dawson_model::Side;
use dawson_search::Settings;

use crate::rules::promise::Hook;
use crate::{Kind, Rules, Setup, Sq};

impl Setup<'_> {
    /// Tells that all that a [`Self::lend`] hook does is to lend each man his own walk for
    /// captures from the square that a function gives for his kind, side and square, if it is empty
    /// or his own. If all other hooks [ignore that](Self::ignore_capture_starts), the engine may
    /// then play the rule itself.
    pub fn only_starts_captures(
        &mut self,
        start: impl Fn(&Rules, Kind, Side, Sq) -> Sq + Send + Sync + 'static,
    ) {
        self.hooks.capture_start = Some(Box::new(start));
    }
}

impl Rules {
    /// Replaces the tables and drops the lending hook, if every walk allows.
    pub(crate) fn reroute(&mut self, settings: &Settings) {
        let is_simple =
            |kind| self.has_routes(kind) && !self.table(kind, Side::White).captures_aside();
        let all_are_simple = self.kinds().all(is_simple);
        let Some(start) = self.hooks.capture_start.take().filter(|_| all_are_simple) else {
            return;
        };
        for kind in self.kinds() {
            let starts = Side::BOTH.map(|side| {
                self.board.all().into_iter().map(|from| start(self, kind, side, from)).collect()
            });
            self.compiled_walks[kind.index()].reroute(starts, settings);
        }
        self.hooks.lend.clear();
        (self.hooks.capture_start, self.own_walks) = (Some(start), true);
        for promise in self.promises.iter_mut().filter(|promise| promise.hook == Hook::Lend) {
            promise.keeps(Hook::Reroute.spares()).proviso = None;
        }
    }

    /// Whether captures set out from other squares by the men's own tables.
    #[inline]
    pub(crate) fn is_rerouted(&self) -> bool {
        self.hooks.capture_start.is_some()
    }
}
