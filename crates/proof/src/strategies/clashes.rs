//! Remembers the few men whose conflict refuted a strategy, and tries them first in later ones.
//!
//! Strategies that follow each other mostly differ in men who have no part in the conflict.
//!
//! Claim: a strategy that [`Clashes::refutes`] has no game.
//!
//! Needs: the claims of `detours` and `group_graphs`.
//!
//! Proof: nothing is taken over from the earlier strategy but the choice of men. Their graphs are
//! traced and merged afresh, with the other men off the board and making any number of moves from
//! their fewest. That only allows more, also where one of the others captures, is captured or
//! castles with one of the chosen men.
//!
//! Example: if `bRa8` has just the moves to capture on c1 by way of the c-file, while `wPc2` ends on
//! c3, these two refute every such strategy, whatever White promotes to elsewhere.

use std::sync::Mutex;

use dawson_model::Side;
use dawson_search::Halt;

use super::detours::Detours;
use super::group_graphs::{GroupGraphs, Merging};
use super::merging::EarlyEnd;
use super::strategy::Strategy;
use super::task_tables::TaskTables;
use crate::task::ProofTask;

/// A conflict of more men is not remembered.
const MOST_MEN: u32 = 4;
/// The most edges of a merge.
const MOST_EDGES: usize = 2048;
const MOST_CLASHES: usize = 6;
/// The tries in vain that a refutation pays for, and the most that a clash can save up.
const REWARD: u32 = 6;
const MOST_CREDIT: u32 = 60;

/// The sets of men that have lately refuted strategies, each with the tries in vain that it has
/// left. Threads share them, so which are tried depends on timing, but the games never do.
#[derive(Default)]
pub struct Clashes(Mutex<Vec<(u64, u32)>>);

impl Clashes {
    fn list(&self) -> std::sync::MutexGuard<'_, Vec<(u64, u32)>> {
        self.0.lock().expect("no search panics")
    }

    /// Notes that the set `men` has refuted a strategy.
    pub fn note(&self, men: u64) {
        if (2..=MOST_MEN).contains(&men.count_ones()) {
            let mut list = self.list();
            let known = list.iter().position(|clash| clash.0 == men);
            let credit = known.map_or(0, |place| list.remove(place).1);
            list.insert(0, (men, MOST_CREDIT.min(credit + REWARD)));
            list.truncate(MOST_CLASHES);
        }
    }

    /// Whether one of the remembered sets of men cannot follow a complete `strategy`.
    pub fn refutes(
        &self,
        task: &ProofTask<'_>,
        tables: &TaskTables,
        strategy: &Strategy,
    ) -> Result<bool, Halt> {
        let clashes = self.list().clone();
        if clashes.is_empty() {
            return Ok(false);
        }
        let Some(detours) = Detours::new(tables, strategy, &Side::BOTH) else { return Ok(true) };
        for (men, _) in clashes {
            let graphs = GroupGraphs::some(tables, strategy, &detours, men);
            match graphs.map_err(EarlyEnd::from).and_then(|graphs| merge_all(task, graphs)) {
                Err(EarlyEnd::Halted(halt)) => return Err(halt),
                Err(EarlyEnd::Refuted) => {
                    self.note(men);
                    return Ok(true);
                }
                Ok(()) => self.list().retain_mut(|(known, credit)| {
                    *credit -= u32::from(*known == men);
                    *credit > 0
                }),
            }
        }
        Ok(false)
    }
}

/// Merges the groups of the `graphs` into one, unless that is too large.
fn merge_all(task: &ProofTask<'_>, mut graphs: GroupGraphs<'_>) -> Result<(), EarlyEnd> {
    while let [one, other, ..] = &graphs.groups[..]
        && graphs.merge(task, one.men | other.men, MOST_EDGES)? == Merging::Done
    {}
    Ok(())
}
