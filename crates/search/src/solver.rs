//! A twin's search, and its positions, behind interfaces that name no engine.

use std::any::Any;
use std::ops::Deref;
use std::sync::Arc;

use dawson_model::{Diagram, Ending, Found, Goal, Move, Play, Side};

use crate::{Covered, Flow, Halt};

/// A position of the solver that made it.
#[derive(Clone, Debug)]
pub struct Position(pub(crate) Arc<dyn Any + Send + Sync>);

/// Takes results as they are found, and breaks when it has had enough.
pub type Receiver<'a> = &'a mut (dyn FnMut(Found) -> Flow + Send);

/// Solves one twin. It dereferences to its [`Positions`], with which it shares a table.
pub trait Solver: Send + Sync {
    /// Finds everything that the twin's stipulation and options ask for. The results and their
    /// order do not depend on the number of threads. Short lines come before long ones.
    fn solve(&self, receive: Receiver<'_>) -> Ending;

    /// Finds the same results as [`Self::solve`], short lines first, but may give up the order of
    /// printing to report the first ones sooner. The order still does not depend on threads.
    fn solve_in_any_order(&self, receive: Receiver<'_>) -> Ending {
        self.solve(receive)
    }

    /// Like [`Self::solve_in_any_order`], but hunts for the keys of direct and self play under
    /// restrictions that widen, and tells what it has covered. Such keys come without their play, and
    /// a key that later proves short comes again.
    fn hunt(&self, receive: Receiver<'_>) -> (Ending, Option<Covered>) {
        (self.solve_in_any_order(receive), None)
    }

    /// What answers questions about the twin's positions.
    fn positions(&self) -> &(dyn Positions + 'static);
}

impl Deref for dyn Solver + '_ {
    type Target = dyn Positions;

    fn deref(&self) -> &Self::Target {
        self.positions()
    }
}

/// Answers questions about the positions of one twin.
pub trait Positions: Send + Sync {
    /// The starting position, with this side to move.
    fn start(&self, side: Side) -> Position;

    /// Whose turn it is.
    fn to_move(&self, at: &Position) -> Side;

    /// The board.
    fn diagram(&self, at: &Position) -> Diagram;

    /// The legal moves, each with the position after it. A move that leaves the mover in check is
    /// among them if it reaches a stipulated goal that allows that.
    fn moves(&self, at: &Position) -> Vec<(Move, Position)>;

    /// Those of [`Self::moves`] that lead to a wanted board. A turn with chains can have millions,
    /// and only these need be described.
    fn moves_to(&self, at: &Position, wanted: &dyn Fn(&Diagram) -> bool) -> Vec<(Move, Position)>;

    /// Whether a move that leads to `after` can arise when the mover plays so as to be sure of that
    /// ending or another `wanted` one. It always can, unless the opponent chooses within the turn.
    fn can_force(&self, at: &Position, after: &Position, wanted: &dyn Fn(Position) -> bool)
    -> bool;

    /// The position with the turn handed over: for a threat, or the next move of a series.
    fn pass(&self, at: &Position, why: crate::Pass) -> Position;

    /// Whether a side is in check.
    fn in_check(&self, at: &Position, side: Side) -> bool;

    /// Whether the move that led here reached a goal: mate, stalemate, check or one stipulated.
    fn reached(&self, at: &Position, goal: Goal) -> bool;

    /// The limit that has cut a move short, if any. From then on [`Self::moves`] may leave moves
    /// out, and no answer about check or mate can be trusted.
    fn halted(&self) -> Option<Halt>;

    /// Decides a statement. Its branches must come from the twin's stipulation, with any `first`,
    /// `min` and `max`.
    fn holds(&self, at: &Position, play: &Play) -> Result<bool, Halt>;
}
