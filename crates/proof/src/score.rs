//! Games as lists of small integers.

use dawson_fairy::{Move, Position, Rules, with_moves};
use dawson_search::{Flow, Game, Want};

/// A half-move, by the place of its candidate among those of the position, and of its outcome among
/// those of the candidate.
///
/// ```text
/// 31     16 15         0
/// | outcome | candidate |
/// ```
pub type Code = u32;

/// A game from the start of a task.
pub type Score = Vec<Code>;

/// A half-move, by its candidate and the place of its outcome. Unlike a [`Code`], it is the same in
/// all positions that share a key.
pub type Identity = (Move, u32);

/// A legal move with the position after it.
pub struct Successor {
    pub code: Code,
    pub mv: Move,
    pub after: Position,
}

impl Successor {
    pub fn identity(&self) -> Identity {
        (self.mv, self.code >> 16)
    }

    /// Describes the move, which was played at this position.
    pub fn describe(&self, rules: &Rules, at: &Position) -> dawson_model::Move {
        rules.describe(at, self.mv, (self.code >> 16) as usize, &self.after)
    }
}

/// The place of a move's candidate.
pub fn candidate(code: Code) -> usize {
    (code & 0xffff) as usize
}

/// Visits the outcomes of those candidates that are wanted, in the game's order.
#[inline]
pub fn each_successor(
    rules: &Rules,
    at: &Position,
    candidates: &[Move],
    mut wanted: impl FnMut(usize, Move) -> bool,
    mut visit: impl FnMut(Code, Move, &Position) -> Flow,
) -> Flow {
    for (place, &mv) in candidates.iter().enumerate().filter(|&(place, &mv)| wanted(place, mv)) {
        let mut outcome = 0;
        rules.play(at, mv, |after| {
            outcome += 1;
            visit(place as Code | (outcome - 1) << 16, mv, after)
        })?;
    }
    Flow::Continue(())
}

/// The outcomes of those candidates that are wanted, in the game's order.
pub fn successors(
    rules: &Rules,
    at: &Position,
    wanted: impl FnMut(usize, Move) -> bool,
) -> Vec<Successor> {
    let mut found = Vec::new();
    with_moves(|candidates| {
        rules.select(at, Want::All, candidates);
        let _ = each_successor(rules, at, candidates, wanted, |code, mv, after| {
            found.push(Successor { code, mv, after: after.clone() });
            Flow::Continue(())
        });
    });
    found
}
