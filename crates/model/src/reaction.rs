//! A move of a reaction variant as the sub-moves that make it up.

use std::fmt;
use std::sync::Arc;

use crate::{Diagram, Man, Placed, Square};

/// One sub-move: a man, or a group of men, goes from one square to another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Leg {
    /// The men who set out. The first supplies the way of moving, if any of them does.
    pub men: Vec<Man>,
    /// Where they set out.
    pub from: Square,
    /// The square that they reach.
    pub to: Square,
    /// The men as they arrive, after any promotion. There are none if they leave the board.
    pub arrivals: Vec<Man>,
    /// The men who are taken from their squares.
    pub victims: Vec<Placed>,
    /// Whether they meet a man on `to` who is not removed.
    pub meets: bool,
    /// Whether the victim is taken en passant. With `meets`, he is only put back on `to`, which
    /// is then the square that he crossed.
    pub en_passant: bool,
}

impl Leg {
    /// Whether a pawn is promoted.
    pub fn promotes(&self) -> bool {
        !self.arrivals.is_empty() && self.arrivals != self.men
    }

    /// Whether the same man goes on from where another sub-move has brought him.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.from == earlier.to && self.men == earlier.arrivals
    }

    /// Makes the sub-move. Men who meet share their square until one of them goes on.
    pub fn apply(&self, diagram: &mut Diagram) {
        let leaving = self.men.iter().map(|&man| Placed { square: self.from, man });
        for gone in leaving.chain(self.victims.iter().copied()) {
            if let Some(index) = diagram.men.iter().position(|&placed| placed == gone) {
                diagram.men.remove(index);
            }
        }
        let recalled = self.victims.iter().filter(|_| self.en_passant && self.meets);
        let arriving = recalled.map(|placed| placed.man).chain(self.arrivals.iter().copied());
        diagram.men.extend(arriving.map(|man| Placed { square: self.to, man }));
    }
}

/// All the legal routes of one move. Cycles make them endless, so they are found on demand.
pub trait Routes: Send + Sync {
    /// Whether some route reaches just these squares in turn, by sub-moves that each pass a test
    /// at their place.
    fn any_fits(&self, stops: &[Square], fits: &dyn Fn(usize, &Leg) -> bool) -> bool;

    /// The first few routes that repeat no state, from the shortest.
    fn first(&self, most: usize) -> Vec<Vec<Leg>>;
}

/// How a move of a reaction variant comes about.
#[derive(Clone)]
pub struct Reaction {
    /// The sub-moves of a shortest route. There is at least one.
    pub legs: Vec<Leg>,
    /// Every route to the same position.
    pub routes: Arc<dyn Routes>,
}

impl Reaction {
    /// The most route duals that are reported for one move.
    const MOST_DUALS: usize = 3;

    /// Whether more happens than that one man makes one step.
    pub fn is_compound(&self) -> bool {
        !matches!(&self.legs[..], [leg] if leg.men.len() == 1)
    }

    /// Each sub-move with the board after it, given the board before the move.
    pub fn stages(&self, before: &Diagram) -> Vec<(&Leg, Diagram)> {
        let mut board = before.clone();
        let stage = |leg| {
            Leg::apply(leg, &mut board);
            (leg, board.clone())
        };
        self.legs.iter().map(stage).collect()
    }

    /// Other routes to the same position. They make no problem unsound.
    pub fn route_duals(&self) -> Vec<Vec<Leg>> {
        let others = self.routes.first(Self::MOST_DUALS + 1).into_iter();
        others.filter(|route| *route != self.legs).take(Self::MOST_DUALS).collect()
    }
}

impl PartialEq for Reaction {
    fn eq(&self, other: &Self) -> bool {
        self.legs == other.legs
    }
}

impl Eq for Reaction {}

impl fmt::Debug for Reaction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.legs.fmt(f)
    }
}
