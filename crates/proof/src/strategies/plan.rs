//! The graphs of a strategy, laid out for `player`.

use dawson_orthodox::bits::Bits;
use dawson_search::{Game, PLY_BITS};

use super::graph::{ALONE, Graph, Node, Spare, Step, by_budget, by_side};
use super::group_graphs::GroupGraphs;
use super::pairs::Pairs;
use super::task_tables::TaskTables;
use crate::task::ProofTask;

/// The bits of a key that hold the square of a capture en passant.
pub const PASSED_BITS: u32 = 7;

/// An edge, with the spare moves that it costs.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The path of its step, or all squares if the step does not lead.
    pub path: Bits,
    pub to: u32,
    pub step: u32,
    pub loss: [i8; 3],
    pub is_joint: bool,
}

/// A group's graph, laid out for play.
pub struct Part<'a> {
    pub nodes: &'a [Node],
    /// Where the choices of each node start: those at White's turn, then those at Black's.
    offsets: Vec<u32>,
    choices: Vec<Choice>,
    /// The word and the bit at which a key holds its node.
    pub field: (usize, u32),
    pub joints: u64,
}

impl<'a> Part<'a> {
    fn new(graph: &'a Graph, steps: &[Step], field: (usize, u32)) -> Self {
        let (mut offsets, mut choices) = (vec![0], Vec::with_capacity(graph.edges.len()));
        for (node, range) in graph.nodes.iter().zip(graph.offsets().windows(2)) {
            for side in 0..2 {
                for edge in &graph.edges[range[0] as usize..range[1] as usize] {
                    let step = &steps[edge.step as usize];
                    if step.side.index() == side {
                        let (before, after) = (node.least, graph.nodes[edge.to as usize].least);
                        let loss = by_budget(|side| {
                            (step.cost()[side] + after[side]) as i8 - before[side] as i8
                        });
                        let (path, is_joint) =
                            (if step.leads { step.path } else { Bits::MAX }, step.joint != ALONE);
                        choices.push(Choice { path, to: edge.to, step: edge.step, loss, is_joint });
                    }
                }
                offsets.push(choices.len() as u32);
            }
        }
        Self { nodes: &graph.nodes, offsets, choices, field, joints: graph.joints }
    }

    #[inline]
    pub fn choices(&self, node: u32, side: usize) -> &[Choice] {
        let first = 2 * node as usize + side;
        &self.choices[self.offsets[first] as usize..self.offsets[first + 1] as usize]
    }
}

/// What all the players of one strategy share.
pub struct PlayPlan<'a> {
    pub task: &'a ProofTask<'a>,
    pub tables: &'a TaskTables,
    pub steps: &'a [Step],
    pub parts: Vec<Part<'a>>,
    pub pairs: &'a Pairs<'a>,
    pub spare: Spare,
    /// By side, the parts that have something to do at its turns.
    pub movers: [Vec<usize>; 2],
    /// The words of a key that hold the nodes.
    pub node_words: usize,
    /// Whether the strategy has a capture en passant.
    pub en_passant: bool,
}

impl<'a> PlayPlan<'a> {
    pub fn new(
        task: &'a ProofTask<'a>,
        tables: &'a TaskTables,
        graphs: &'a GroupGraphs<'_>,
        pairs: &'a Pairs<'a>,
    ) -> Self {
        let (steps, mut parts) = (&graphs.steps[..], Vec::new());
        let (mut word, mut used) = (0, PLY_BITS + PASSED_BITS);
        for graph in graphs.groups.iter().map(|group| &*group.graph) {
            let bits = graph.nodes.len().next_power_of_two().ilog2();
            if used + bits > 64 {
                (word, used) = (word + 1, 0);
            }
            if bits > 0 {
                parts.push(Part::new(graph, steps, (word, used)));
                used += bits;
            }
        }
        let movers = by_side(|side| {
            let leads = |choice: &Choice| steps[choice.step as usize].cost()[side] > 0;
            (0..parts.len()).filter(|&part| parts[part].choices.iter().any(leads)).collect()
        });
        let en_passant = steps.iter().any(|step| step.en_passant);
        Self {
            task,
            tables,
            steps,
            parts,
            pairs,
            spare: graphs.spare(),
            movers,
            node_words: word + 1,
            en_passant,
        }
    }

    /// The words of a key.
    pub fn key_words(&self) -> usize {
        self.node_words
            + if self.tables.relaxed.needs_real_rules { self.task.rules.key_words() } else { 0 }
    }
}
