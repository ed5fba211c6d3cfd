//! Finds the games of one strategy.
//!
//! Play and deduction take turns, each with more effort than before, until one of them ends the
//! matter. Effort is counted in positions and edges, never by the clock. A strategy that outlasts
//! the largest graphs is heavy, and is split among the threads by its first moves.

use dawson_orthodox::Mv;
use dawson_search::{Halt, KeySet, Shard, mix};

use super::clashes::Clashes;
use super::detours;
use super::group_graphs::GroupGraphs;
use super::merging::{EarlyEnd, Effort};
use super::pairs::Pairs;
use super::plan::PlayPlan;
use super::player::{Finder, Player};
use super::replay::Replay;
use super::strategy::Strategy;
use super::task_tables::TaskTables;
use crate::score::Score;
use crate::task::{Cut, ProofTask};

/// The positions of the first round, which has no merges.
pub const FIRST_NODE_LIMIT: usize = 2048;
/// Each round has so many times as many as the one before.
pub const GROWTH: usize = 4;
/// The most edges that one merge may make. It is done well within a second.
const MOST_EDGES: usize = 1 << 21;
const MOST_SUBGRAPH_EDGES: usize = 1 << 14;
/// What an edge takes in graphs, in a plan and in the buffers that make them.
const EDGE_BYTES: usize = 96;
/// The half-moves by which a heavy strategy is split.
const OPENING: usize = 4;
/// The memory for graphs, and again for the table, while shards look for large strategies. It does
/// not depend on the settings.
const DIVISION_BYTES: usize = 8 << 20;

/// How a round of play ends.
#[derive(PartialEq, Eq)]
enum Round {
    /// All the games of the strategy are found.
    Decided,
    /// It ran out of nodes, so another round follows.
    Open,
}

/// The search of one strategy at a time.
#[derive(Clone, Copy)]
pub struct StrategySearch<'a> {
    pub task: &'a ProofTask<'a>,
    pub tables: &'a TaskTables,
    /// The share of the games that is wanted, if not all are.
    pub share: Option<Shard>,
    /// What has refuted other strategies, unless the effort must not depend on that.
    pub clashes: Option<&'a Clashes>,
}

impl<'a> StrategySearch<'a> {
    /// Adds the games of a complete strategy.
    pub fn run(self, strategy: &Strategy, games: &mut Vec<Score>) -> Result<(), Cut> {
        let (bytes, known) = (self.memory_share(), games.len());
        self.rounds(strategy, bytes, |plan, (wasted, node_limit)| {
            if wasted >= (bytes / EDGE_BYTES).min(MOST_EDGES) {
                return self.play_heavy(strategy, plan, games).map(|()| Round::Decided);
            }
            let failures = KeySet::private(plan.key_words(), bytes);
            match self.play(plan, &failures, &[], node_limit as u64, games) {
                Err(Cut::OutOfNodes) => games.truncate(known),
                outcome => return outcome.map(|()| Round::Decided),
            }
            Ok(Round::Open)
        })
    }

    /// Whether a `strategy` is still open after the round whose limit is `most_nodes`. The answer
    /// does not depend on the settings.
    pub fn outlasts(self, strategy: &Strategy, most_nodes: usize) -> Result<bool, Cut> {
        let outcome = self.rounds(strategy, DIVISION_BYTES, |plan, (_, node_limit)| {
            let failures = KeySet::private(plan.key_words(), DIVISION_BYTES);
            match self.follow(plan, &failures, &[], node_limit as u64, &mut |_: &[Mv]| Ok(())) {
                Err(Cut::OutOfNodes) if node_limit < most_nodes => Ok(Round::Open),
                outcome => outcome.map(|()| Round::Decided),
            }
        });
        if outcome == Err(Cut::OutOfNodes) { Ok(true) } else { outcome.map(|()| false) }
    }

    /// The men of a strategy; `None` if it is refuted at first sight.
    pub fn graphs(self, strategy: &Strategy) -> Result<Option<GroupGraphs<'a>>, Halt> {
        let clashes = |clashes: &Clashes| clashes.refutes(self.task, self.tables, strategy);
        let is_open = detours::captures_fit(self.tables, strategy)
            && !self.clashes.map_or(Ok(false), clashes)?;
        Ok(is_open.then(|| GroupGraphs::whole(self.tables, strategy).ok()).flatten())
    }

    /// Deduces and plays in turn, until the `strategy` is refuted or `play` decides it. The graphs
    /// may take so many `bytes`. `play` gets the nodes that the round before spent in vain, and its
    /// own node limit.
    fn rounds(
        self,
        strategy: &Strategy,
        bytes: usize,
        mut play: impl FnMut(&PlayPlan<'_>, (usize, usize)) -> Result<Round, Cut>,
    ) -> Result<(), Cut> {
        let Self { task, tables, .. } = self;
        let Some(mut graphs) = self.graphs(strategy)? else { return Ok(()) };
        let all_edges = bytes / EDGE_BYTES;
        // The effort of a round answers to the positions that the round before spent in vain.
        let (mut wasted, mut node_limit) = (0, FIRST_NODE_LIMIT);
        loop {
            let group = wasted.min(MOST_EDGES);
            let effort = Effort {
                subgraph: (wasted / 64).min(MOST_SUBGRAPH_EDGES),
                group,
                graphs: all_edges,
            };
            let merged_for_play = match self.deduce(&mut graphs, effort) {
                Ok(merged_for_play) => merged_for_play,
                Err(EarlyEnd::Refuted) => {
                    self.clashes.inspect(|clashes| clashes.note(graphs.conflict));
                    return Ok(());
                }
                Err(EarlyEnd::Halted(halt)) => return Err(halt.into()),
            };
            let pairs = Pairs::new(task, &graphs, group / 4, all_edges)?;
            let plan =
                PlayPlan::new(task, tables, merged_for_play.as_ref().unwrap_or(&graphs), &pairs);
            if play(&plan, (wasted, node_limit))? == Round::Decided {
                return Ok(());
            }
            (wasted, node_limit) = (node_limit, GROWTH * node_limit);
        }
    }

    /// The bytes that one thread may use for its graphs, and again for its table.
    fn memory_share(self) -> usize {
        self.task.settings.memory / self.task.settings.threads.count() / 2
    }

    /// Merges the conflicts among the `graphs`, and gives a copy that is merged further for play,
    /// if any `effort` is allowed.
    fn deduce<'c>(
        self,
        graphs: &mut GroupGraphs<'c>,
        effort: Effort,
    ) -> Result<Option<GroupGraphs<'c>>, EarlyEnd> {
        if effort.group == 0 {
            return Ok(None);
        }
        // A conflict is merged once for all later rounds, and so is worth more.
        graphs.merge_conflicts(
            self.task,
            Effort { group: (4 * effort.group).min(MOST_EDGES), ..effort },
        )?;
        graphs.merged_for_play(self.task, effort).map(Some)
    }

    fn play(
        self,
        plan: &PlayPlan<'_>,
        failures: &KeySet,
        opening: &[Mv],
        node_limit: u64,
        games: &mut Vec<Score>,
    ) -> Result<(), Cut> {
        self.follow(plan, failures, opening, node_limit, &mut Replay::new(self.task, games))
    }

    fn follow(
        self,
        plan: &PlayPlan<'_>,
        failures: &KeySet,
        opening: &[Mv],
        node_limit: u64,
        found: &mut dyn Finder,
    ) -> Result<(), Cut> {
        let mut player = Player::new(plan, failures, (opening, self.tables.schedule.plies), found);
        (player.node_limit, player.share) = (node_limit, self.share);
        player.run()
    }

    /// Splits a strategy by its first moves, among threads that share one table.
    fn play_heavy(
        self,
        strategy: &Strategy,
        plan: &PlayPlan<'_>,
        games: &mut Vec<Score>,
    ) -> Result<(), Cut> {
        let failures = KeySet::shared(plan.key_words(), self.memory_share());
        let mut openings = Vec::new();
        let found = &mut |line: &[Mv]| {
            openings.push(line.to_vec());
            Ok(())
        };
        let horizon = OPENING.min(self.tables.schedule.plies);
        let mut opener = Player::new(plan, &failures, (&[], horizon), found);
        opener.share = self.share;
        opener.run()?;
        let search = |opening: usize, games: &mut Vec<Score>| {
            self.play(plan, &failures, &openings[opening], u64::MAX, games)
        };
        let code = |mv: &Mv| u32::from_le_bytes([mv.from, mv.to, mv.becomes as u8, 0]).into();
        let digest = openings.iter().flatten().map(code).fold(1, mix);
        let subject = format!("{strategy:?} {:?} {digest}", self.share);
        self.task
            .gather((openings.len(), &subject), None, search, |game| self.task.keep(game, games))
    }
}
