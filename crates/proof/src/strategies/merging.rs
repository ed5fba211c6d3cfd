//! Merges groups, within limits on the effort.

use dawson_search::Halt;

use super::conflicts::MergePlanner;
use super::group_graphs::{GroupGraphs, Merging, Refuted};
use crate::task::ProofTask;

/// So many of the first groups of a merge order that is no conflict start no other merge order.
const SPENT: usize = 4;

/// Why deduction has ended early.
#[derive(Clone, Copy, Debug)]
pub enum EarlyEnd {
    Refuted,
    Halted(Halt),
}

impl From<Halt> for EarlyEnd {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

impl From<Refuted> for EarlyEnd {
    fn from(_: Refuted) -> Self {
        Self::Refuted
    }
}

/// How large graphs may grow, in edges.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// A trial merge of subgraphs.
    pub subgraph: usize,
    /// The graph of a group.
    pub group: usize,
    /// All the graphs of a strategy.
    pub graphs: usize,
}

impl GroupGraphs<'_> {
    /// Merges conflicts until no more are found that are small enough.
    pub fn merge_conflicts(
        &mut self,
        task: &ProofTask<'_>,
        effort: Effort,
    ) -> Result<(), EarlyEnd> {
        // The men whose conflicts have proved too large.
        let mut postponed = 0;
        while let Some(conflict) = self.find_conflict(task, !self.groups_of(postponed), effort)? {
            let mut merged = self.clone();
            self.conflict = conflict.iter().fold(0, |all, men| all | men);
            let count = merged.merge_all(task, &conflict, effort)?;
            self.conflict = 0;
            if count == conflict.len() {
                *self = merged;
            } else {
                postponed |= conflict.iter().max_by_key(|&&men| self.size_of(men)).unwrap_or(&0);
            }
        }
        Ok(())
    }

    /// A conflict among the groups of the set `open`, as the sets of its groups' men.
    fn find_conflict(
        &self,
        task: &ProofTask<'_>,
        open: u64,
        effort: Effort,
    ) -> Result<Option<Vec<u64>>, Halt> {
        let (planner, mut fresh) = (MergePlanner::new(task, self, open, effort.subgraph)?, open);
        while let Some(order) = planner.next_order(fresh, open)? {
            if order.is_conflict {
                return Ok(Some(self.men_of(&order.groups)));
            }
            order.groups.iter().take(SPENT).for_each(|group| fresh &= !(1 << group));
        }
        Ok(None)
    }

    /// The graphs with their tightest groups merged, so that play sees at once when a move spoils
    /// their order. These merges prove no detours, and would make later conflicts too large.
    pub fn merged_for_play(&self, task: &ProofTask<'_>, effort: Effort) -> Result<Self, EarlyEnd> {
        let (planner, mut open) = (MergePlanner::new(task, self, !0, effort.subgraph)?, !0);
        let mut merged_for_play = self.clone();
        while let Some(mut order) = planner.next_order(open, open)? {
            planner.extend_order(&mut order.groups, open);
            let merged = merged_for_play.merge_all(task, &self.men_of(&order.groups), effort)?;
            order.groups[..merged].iter().for_each(|group| open &= !(1 << group));
        }
        Ok(merged_for_play)
    }

    /// Merges groups, given by their men, while they are small enough, and tells how many are one.
    fn merge_all(
        &mut self,
        task: &ProofTask<'_>,
        groups: &[u64],
        effort: Effort,
    ) -> Result<usize, EarlyEnd> {
        for (merged, &next) in groups.iter().enumerate().skip(1) {
            task.check()?;
            let most_edges = effort.group.min(effort.graphs.saturating_sub(self.size()));
            if self.merge(task, groups[0] | next, most_edges)? == Merging::TooLarge {
                return Ok(merged);
            }
        }
        Ok(groups.len())
    }

    fn men_of(&self, groups: &[usize]) -> Vec<u64> {
        groups.iter().map(|&group| self.groups[group].men).collect()
    }

    fn size_of(&self, men: u64) -> usize {
        let groups = self.groups.iter().filter(|group| group.men & men != 0);
        groups.map(|group| group.graph.edges.len()).sum()
    }
}
