//! The graph of a group of men: all the ways in which they can follow a strategy, were the other
//! men not in their way.
//!
//! A node says where the men stand and how far along their itineraries they are. An edge is a
//! half-move in which one of them takes part. A capture or a castling is a *joint move*, which has
//! an edge for each of its two men.
//!
//! Claim: every game of the strategy traces a path from the first node to the goal in each group's
//! graph. At each time, the group is at a node whose window holds that time, and whose move counts
//! are lower bounds.
//!
//! Needs: the relaxed rules. `route` proves the claim for one man, and `prune` keeps it true.
//!
//! Proof for [`Graph::merge`]: a game traces a path in each of the two graphs, and so a path
//! through pairs of nodes. A half-move advances one half, or both at once if it is a joint move
//! that they share. A pair or an edge is left out only if no game can use it:
//!
//! - Two men stand on one square, or the two windows have no time in common.
//! - The fewest moves before and after it exceed what the other groups leave of the budgets.
//! - A man of the other half stands on the step's path. A captor's path lacks its last square,
//!   where the victim stands, unless he captures en passant.
//! - The side that does not move is in check before the step, or the side that moves is after it.
//!   Only checks by a step or leap count, which no man outside the group can screen. If such a man
//!   captures the checker, the checker's own edge removes him in the same half-move.
//!
//! [`Graph::restricted`] may drop edges that games use. Its results serve only to choose what to
//! merge.
//!
//! Example: `wRa1` and `wQa3` each need one move to change places. Merged with a budget of two
//! moves, each stands on the other's path, so there is no game. There are games of three moves.

use dawson_model::Side;
use dawson_orthodox::bits::{Bits, Sq, bit};
use dawson_orthodox::{Mv, NOWHERE};
use hashbrown::HashMap;

/// The most nodes that a merge makes room for in advance.
const RESERVED: usize = 1 << 12;

/// A set of move counts: bit `n` stands for `n` moves.
pub type Counts = u64;
/// A set of half-moves: bit `n` stands for the half-move `n`, counted from 0.
pub type Plies = u128;

/// Numbers of moves: White's, Black's, and at [`ALL`] those of both. Where a detour can be made by
/// either side, only the last of these shows it.
pub type Budgets = [u8; 3];
pub const ALL: usize = 2;

/// The moves that are left over if each group makes its fewest, indexed like [`Budgets`].
pub type Spare = [i32; 3];

/// A value for each side. Unlike `map`, it is inlined in every profile.
#[inline(always)]
pub fn by_side<T>(mut value: impl FnMut(usize) -> T) -> [T; 2] {
    [value(0), value(1)]
}

/// A value for each of the [`Budgets`].
#[inline(always)]
pub fn by_budget<T>(mut value: impl FnMut(usize) -> T) -> [T; 3] {
    [value(0), value(1), value(ALL)]
}

/// Names a half-move in which two men take part: a capture by its victim's number, and castling by
/// [`CASTLING`] plus the side.
pub type JointMove = u8;
pub const CASTLING: JointMove = 32;
/// Stands for no joint move: one man makes the half-move alone.
pub const ALONE: JointMove = 63;

/// One man's part in a half-move.
#[derive(Clone, Copy, Debug)]
pub struct Step {
    /// Its path: the squares that must be empty before it.
    pub path: Bits,
    /// The move; of no use unless he leads.
    pub mv: Mv,
    /// Whose turn it is.
    pub side: Side,
    pub joint: JointMove,
    /// False for a victim and for a castling rook.
    pub leads: bool,
    pub en_passant: bool,
}

impl Step {
    /// The moves that it takes from the budgets.
    #[inline]
    pub fn cost(&self) -> Budgets {
        by_budget(|of| u8::from(self.leads & (of == ALL || of == self.side.index())))
    }
}

/// Where the men of a group stand, and how far along their itineraries they are.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub occupied: Bits,
    /// By side, the squares on which its men give a check that nothing can screen.
    pub guards: [Bits; 2],
    /// By side, the numbers of moves in which its men can finish. Pruning sets them.
    pub to_go: [Counts; 2],
    /// The fewest moves that lead here.
    pub made: Budgets,
    /// The fewest moves that finish.
    pub least: Budgets,
    /// By side, the king's square, or [`NOWHERE`].
    pub kings: [Sq; 2],
    /// The fewest half-moves of the whole game that have been played while the men stand so.
    pub earliest: u8,
    /// The most half-moves that have been played while they do. With `earliest` it is the window.
    pub latest: u8,
}

impl Node {
    #[inline]
    fn in_check(&self, side: Side) -> bool {
        let king = self.kings[side.index()];
        king != NOWHERE && self.guards[side.other().index()] & bit(king) != 0
    }

    /// The men of two groups together, if they can stand so at one time within the budgets.
    #[inline(always)]
    fn with(&self, other: &Self, budgets: Budgets) -> Option<Self> {
        let (earliest, latest) = (self.earliest.max(other.earliest), self.latest.min(other.latest));
        let made = by_budget(|of| self.made[of] + other.made[of]);
        let least = by_budget(|of| self.least[of] + other.least[of]);
        let fits = (0..=ALL).all(|of| made[of].saturating_add(least[of]) <= budgets[of]);
        (self.occupied & other.occupied == 0 && earliest <= latest && fits).then(|| Self {
            occupied: self.occupied | other.occupied,
            guards: by_side(|side| self.guards[side] | other.guards[side]),
            to_go: [0; 2],
            made,
            least,
            kings: by_side(|side| self.kings[side].min(other.kings[side])),
            earliest,
            latest,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub from: u32,
    pub to: u32,
    /// The number of its step among those of the strategy.
    pub step: u32,
}

/// The men start at node 0.
#[derive(Clone, Debug, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
    /// Sorted by the node that they leave.
    pub edges: Vec<Edge>,
    /// The node at which every man has finished.
    pub goal: usize,
    /// The joint moves in which just one of its men takes part, as a set.
    pub joints: u64,
}

/// The outcome of merging two graphs.
pub enum Merged {
    /// The graph, and for each of its nodes those of the two halves.
    Graph(Graph, Vec<[u32; 2]>),
    /// The men cannot all finish.
    Impossible,
    TooLarge,
}

impl Graph {
    /// For each node and one more, the number of edges that leave earlier nodes.
    pub fn offsets(&self) -> Vec<u32> {
        let mut offsets = vec![0; self.nodes.len() + 1];
        self.edges.iter().for_each(|edge| offsets[edge.from as usize + 1] += 1);
        (1..offsets.len()).for_each(|node| offsets[node] += offsets[node - 1]);
        offsets
    }

    /// The part of the graph from which the goal is reached by edges that pass a test. The test
    /// gets the number of an edge's step between its two nodes.
    pub fn restricted(&self, keeps: impl Fn(&Node, usize, &Node) -> bool) -> Self {
        let node = |number: u32| &self.nodes[number as usize];
        let is_kept = |edge: &&Edge| keeps(node(edge.from), edge.step as usize, node(edge.to));
        let mut edges: Vec<Edge> = self.edges.iter().filter(is_kept).copied().collect();
        let (mut leads, mut unsettled) = (vec![false; self.nodes.len()], true);
        leads[self.goal] = true;
        while std::mem::take(&mut unsettled) {
            for edge in edges.iter().rev() {
                if leads[edge.to as usize] && !leads[edge.from as usize] {
                    (leads[edge.from as usize], unsettled) = (true, true);
                }
            }
        }
        edges.retain(|edge| leads[edge.to as usize]);
        leads[0] = true;
        let mut graph = Self { nodes: self.nodes.clone(), edges, ..*self };
        graph.keep_nodes(&leads);
        graph
    }

    /// Drops the nodes that are not marked. No edge may touch them.
    pub fn keep_nodes(&mut self, marked: &[bool]) {
        let (mut numbers, mut kept) = (Vec::with_capacity(marked.len()), 0);
        for (old, &is_marked) in marked.iter().enumerate() {
            numbers.push(kept as u32);
            self.nodes[kept] = self.nodes[old];
            kept += usize::from(is_marked);
        }
        self.nodes.truncate(kept);
        self.goal = numbers[self.goal] as usize;
        for edge in &mut self.edges {
            (edge.from, edge.to) = (numbers[edge.from as usize], numbers[edge.to as usize]);
        }
    }

    /// The graph of a `pair` of groups together, which may spend `budgets` between them. It gives
    /// up at more than `most_edges`.
    pub fn merge(pair: [&Self; 2], steps: &[Step], budgets: Budgets, most_edges: usize) -> Merged {
        let Some(start) = pair[0].nodes[0].with(&pair[1].nodes[0], budgets) else {
            return Merged::Impossible;
        };
        let offsets = pair.map(Self::offsets);
        let leaving = |half: usize, node: u32| {
            let offsets = &offsets[half][node as usize..];
            &pair[half].edges[offsets[0] as usize..offsets[1] as usize]
        };
        let (common, joints) = (pair[0].joints & pair[1].joints, pair[0].joints ^ pair[1].joints);
        let expected = (pair[0].nodes.len().saturating_mul(pair[1].nodes.len()) / 2)
            .min(most_edges / 4)
            .min(RESERVED);
        let (nodes, edges) = (Vec::with_capacity(expected), Vec::with_capacity(4 * expected));
        let mut merged = Self { nodes, edges, joints, goal: 0 };
        let mut halves = Vec::with_capacity(expected);
        merged.nodes.push(start);
        halves.push([0u32; 2]);
        let mut numbers: HashMap<u64, u32> = HashMap::with_capacity(expected);
        numbers.insert(0, 0);
        let key = |[one, other]: [u32; 2]| u64::from(one) << 32 | u64::from(other);
        let mut from = 0;
        while let Some(&here) = halves.get(from) {
            let node = merged.nodes[from];
            for half in 0..2 {
                let others = pair[1 - half].nodes[here[1 - half] as usize].occupied;
                for edge in leaving(half, here[half]) {
                    let step = &steps[edge.step as usize];
                    if step.path & others != 0 || node.in_check(step.side.other()) {
                        continue;
                    }
                    let mut there = here;
                    there[half] = edge.to;
                    if common >> step.joint & 1 != 0 {
                        let mut answers = leaving(1 - half, here[1 - half]).iter();
                        match answers.find(|answer| steps[answer.step as usize].joint == step.joint)
                        {
                            Some(answer) if step.leads => there[1 - half] = answer.to,
                            _ => continue,
                        }
                    }
                    let [one, other] = by_side(|half| &pair[half].nodes[there[half] as usize]);
                    let Some(next) = one.with(other, budgets) else { continue };
                    let (side, cost) = (step.side.index(), u8::from(step.leads));
                    let exceeds = |of: usize| node.made[of] + cost + next.least[of] > budgets[of];
                    if next.in_check(step.side) || exceeds(side) || exceeds(ALL) {
                        continue;
                    }
                    let to = *numbers.entry(key(there)).or_insert_with(|| {
                        halves.push(there);
                        merged.nodes.push(next);
                        halves.len() as u32 - 1
                    });
                    merged.edges.push(Edge { from: from as u32, to, step: edge.step });
                }
            }
            if merged.edges.len() > most_edges {
                return Merged::TooLarge;
            }
            from += 1;
        }
        match numbers.get(&key(pair.map(|graph| graph.goal as u32))) {
            Some(&goal) => Merged::Graph(Self { goal: goal as usize, ..merged }, halves),
            None => Merged::Impossible,
        }
    }
}
