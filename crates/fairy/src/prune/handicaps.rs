//! Which short cuts are off for a twin, and what switched each off.

use super::pruner::FairyPruner;
use super::{flight_bound, net, witness};
use crate::rules::promise::Hook;
use crate::tables::with_tables;
use crate::{Facts, Rules, Strictness};

/// A line for each short cut that `rules` switch off. `pruner` holds those that run.
pub(super) fn handicaps(rules: &Rules, pruner: &FairyPruner) -> Vec<String> {
    let mut lines = Lines { rules, lines: Vec::new() };
    let (checks, plain) = (Facts::CHECKS_ARE_ATTACKS, Facts::PLAIN_QUIET_MOVES);
    // Declared effects stand in for plain moves, except while a rebirth is pending.
    let is_declared = with_tables!(&rules.tables, |tables| tables.effects.cover_quiet_moves)
        && !rules.usual_facts.contains(plain);
    match &pruner.net {
        Some(_) => {}
        None if rules.board().size() > 64 => lines.off("the net", ["the board's size"]),
        None => lines.off("the net", losers(rules, net::NEEDS | plain)),
    }
    lines.needs("the mate filter", if is_declared { checks } else { checks | plain });
    lines.needs("the witness filter", checks | witness::NEEDS);
    lines.hooks("the witness filter in self play", |hook| matches!(hook, Hook::Prefer(_)));
    lines.needs("the look-ahead", checks | plain);
    lines.off("the look-ahead", rules.options.null_moves.then_some("Option NullMoves"));
    lines.needs("check evasions", Facts::UNHINDERED_ATTACKS_ARE_CHECKS | plain);
    lines.hooks("check evasions", |hook| {
        matches!(hook, Hook::Prefer(Strictness::Exact | Strictness::Ultra))
    });
    match &pruner.flight_bound {
        Some(bound) if bound.counts_flights() => {}
        Some(_) => {
            let needs = Facts::FLIGHTS_FROM_CHECK_ARE_FREE;
            let needs = if rules.facts.contains(needs) { plain } else { needs };
            lines.off("flights in the flight bound", losers(rules, needs));
        }
        None if rules.board().size() > 64 => lines.off("the flight bound", ["the board's size"]),
        None if rules.hooks.mates_without_check => {
            lines.hooks("the flight bound", |hook| hook == Hook::Mate);
        }
        None => {
            let (needs, plain) = (flight_bound::NEEDS, flight_bound::PLAIN);
            let needs = if rules.facts.contains(needs) { plain } else { needs };
            lines.off("the flight bound", losers(rules, needs));
        }
    }
    if !rules.is_chess(&rules.start) {
        match rules.promises.iter().any(|promise| promise.hook != Hook::Start) {
            true => lines.hooks("the listing of targets", |hook| hook != Hook::Start),
            false => lines.off("the listing of targets", ["the men or the board"]),
        }
    }
    lines.lines
}

/// The conditions, attributes and pieces that give up one of `needs`.
fn losers(rules: &Rules, needs: Facts) -> impl Iterator<Item = &str> {
    let is_needed = move |name| Facts::from_name(name).is_some_and(|fact| needs.contains(fact));
    rules.lost_facts().filter(move |&(fact, _)| is_needed(fact)).map(|(_, element)| element)
}

/// The lines so far.
struct Lines<'a> {
    rules: &'a Rules,
    lines: Vec<String>,
}

impl Lines<'_> {
    /// Notes that `short_cut` is off, if there are any `causes`.
    fn off<'c>(&mut self, short_cut: &str, causes: impl IntoIterator<Item = &'c str>) {
        let mut causes: Vec<&str> = causes.into_iter().collect();
        causes.sort_unstable();
        causes.dedup();
        if !causes.is_empty() {
            self.lines.push(format!("{short_cut}, because of {}", causes.join(" and ")));
        }
    }

    /// Notes whatever gives up one of the facts that `short_cut` needs.
    fn needs(&mut self, short_cut: &str, needs: Facts) {
        let when = if self.rules.usual_facts.contains(needs) { " in some positions" } else { "" };
        self.off(&format!("{short_cut}{when}"), losers(self.rules, needs));
    }

    /// Notes whatever has installed a hook that `stops` the short cut.
    fn hooks(&mut self, short_cut: &str, stops: impl Fn(Hook) -> bool) {
        let promises = self.rules.promises.iter().filter(|promise| stops(promise.hook));
        self.off(short_cut, promises.map(|promise| promise.element.as_str()));
    }
}
