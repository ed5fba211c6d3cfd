//! The goals that leave one side without a move, in the terms that the bounds use.
//!
//! Claim: a line that reaches one of these goals ends with the defender out of moves, in check or
//! not as the [`Aim`] says.
//!
//! Proof: that is the definition of mate and stalemate, and of their "auto" forms, in which the
//! finisher is the defender. A double mate or countermate asks for more besides, which the bounds
//! ignore. The last move of an automate, a double mate or a countermate may be
//! made into check, so these have an aim of their own that allows it.
//!
//! Example: in `h#2`, Black is the defender, and each side has two moves.

use dawson_model::{Goal, Side};
use dawson_search::Budget;

use crate::board::Board;

/// What becomes of the side without a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// It is in check, and the last move was legal.
    Mate,
    /// It is not in check.
    Stalemate,
    /// It is in check, and the last move may have exposed the mover's king, even to the other king.
    RecklessMate,
}

impl Aim {
    pub const COUNT: usize = 3;
}

/// A budget, seen from the side that ends without a move.
#[derive(Clone, Copy, Debug)]
pub struct MateBudget {
    pub aim: Aim,
    /// The side that ends without a move.
    pub defender: Side,
    pub defender_moves: u32,
    pub attacker_moves: u32,
    /// Whether the last move is forced.
    pub is_compelled: bool,
    /// Whether the attacker ends stalemated too.
    pub is_mutual: bool,
}

impl MateBudget {
    /// The `budget` as the defender sees it, or `None` if its goal leaves neither side without a
    /// move.
    #[inline(always)]
    pub fn of(budget: Budget) -> Option<Self> {
        let (mover, other) = (budget.finisher, budget.finisher.other());
        let (aim, defender) = match budget.goal {
            Goal::Mate => (Aim::Mate, other),
            Goal::Stalemate | Goal::DoubleStalemate => (Aim::Stalemate, other),
            Goal::AutoStalemate => (Aim::Stalemate, mover),
            Goal::DoubleMate | Goal::CounterMate => (Aim::RecklessMate, other),
            Goal::AutoMate => (Aim::RecklessMate, mover),
            _ => return None,
        };
        let [defender_moves, attacker_moves] =
            [defender, defender.other()].map(|side| budget.moves[side.index()]);
        let (is_compelled, is_mutual) = (budget.compelled, budget.goal == Goal::DoubleStalemate);
        Some(Self { aim, defender, defender_moves, attacker_moves, is_compelled, is_mutual })
    }

    /// The moves that a `side` has left.
    #[inline(always)]
    pub fn moves(self, side: Side) -> u32 {
        if side == self.defender { self.defender_moves } else { self.attacker_moves }
    }

    /// Whether a `side` ends stalemated, with a king. `at` is any position of the line.
    #[inline(always)]
    pub fn stalemates(self, at: &Board, side: Side) -> bool {
        self.aim == Aim::Stalemate
            && (side == self.defender || self.is_mutual)
            && at.king(side).is_some()
    }

    #[inline(always)]
    pub fn attacker(self) -> Side {
        self.defender.other()
    }
}
