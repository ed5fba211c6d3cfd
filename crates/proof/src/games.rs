//! Many games as a graph of their positions, so that each move is played and described once.
//!
//! A search may hand over a line that *joins* an earlier one: it stops in a position from which the
//! search has already handed over all that it will find.
//!
//! Claim: the paths that reach the diagram are the games of the task.
//!
//! Proof: a position's key and the number of half-moves played decide what may follow. So each such
//! path is a game, whichever lines its moves come from. A game is either a line, or begins with a
//! line that joins. Its rest was then found after another beginning, and is a path by induction.

use std::sync::Arc;

use dawson_fairy::{Key, Position};
use dawson_model::Move;
use dawson_search::{Game, move_order};
use hashbrown::HashMap;

use crate::score::{Identity, Score, candidate, successors};
use crate::task::ProofTask;

/// A move that is part of a game.
pub struct Edge {
    pub mv: Arc<Move>,
    pub identity: Identity,
    /// The number of the position after it, or `None` if that is the diagram at the game's end.
    pub to: Option<usize>,
}

/// The positions of a task's games, by their numbers. The start is number 0.
#[derive(Default)]
pub struct GameGraph {
    edges: Vec<Vec<Edge>>,
    numbers: HashMap<(Key, usize), usize>,
}

impl GameGraph {
    /// The graph of a `task`'s sorted `lines`.
    pub fn new(task: &ProofTask<'_>, lines: &[Score]) -> Self {
        let mut graph = Self::default();
        graph.add(task, &task.start, lines, 0);
        graph.edges.iter_mut().for_each(|edges| edges.sort_by_key(|edge| move_order(&edge.mv)));
        graph
    }

    /// The moves from the position with this `number`, in printing order.
    pub fn edges(&self, number: usize) -> &[Edge] {
        &self.edges[number]
    }

    /// Adds the rest of the sorted `lines`, whose first `depth` half-moves lead to `at`, and gives
    /// the number of that position.
    fn add(&mut self, task: &ProofTask<'_>, at: &Position, lines: &[Score], depth: usize) -> usize {
        let (mut key, new) = (Key::default(), self.edges.len());
        let has_key = task.rules.key(at, &mut key);
        let number = if has_key { *self.numbers.entry((key, depth)).or_insert(new) } else { new };
        if number == new {
            self.edges.push(Vec::new());
        }
        let lines = &lines[lines.partition_point(|line| line.len() == depth)..];
        for lines in lines.chunk_by(|one, other| one[depth] == other[depth]) {
            let (code, left) = (lines[0][depth], task.schedule.plies - depth - 1);
            let outcomes = successors(task.rules, at, |place, _| place == candidate(code));
            let Some(next) = outcomes.into_iter().find(|next| next.code == code) else { continue };
            let to = match left {
                0 => task.is_reached(&next.after).then_some(None),
                _ => {
                    task.onward(&next.after, left, |at| Some(self.add(task, at, lines, depth + 1)))
                }
            };
            if let Some(to) = to
                .filter(|_| self.edges[number].iter().all(|edge| edge.identity != next.identity()))
            {
                self.edges[number].push(Edge {
                    mv: Arc::new(next.describe(task.rules, at)),
                    identity: next.identity(),
                    to,
                });
            }
        }
        number
    }
}
