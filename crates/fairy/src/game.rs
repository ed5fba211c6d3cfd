//! The rules as the search sees them.

use dawson_model::{Diagram, Goal, Side};
use dawson_search::{Flow, Game, Halt, Pass, Want};

use crate::rules::candidates::Order;
use crate::{Facts, Key, Move, Position, Rules, with_moves};

impl Rules {
    #[inline]
    fn play_turn(
        &self,
        at: &Position,
        mv: Move,
        into_check: bool,
        mut visit: impl FnMut(&Position) -> Flow,
    ) -> Flow {
        match &self.hooks.turn {
            Some(rule) => rule.play(self, at, mv, into_check, &mut visit),
            None => self.usual_play(at, mv, into_check, visit),
        }
    }

    /// Whether the side to move has a legal move, though its king was not seen to have a flight.
    #[inline]
    fn can_parry(&self, at: &Position) -> bool {
        match self.facts.contains(Facts::FLIGHTS_FROM_CHECK_ARE_FREE) {
            true => self.has_legal_move(at, Order::KingLast),
            false => self.can_move(at),
        }
    }

    /// Whether the side to move, if it cannot move, is mated rather than stalemated.
    fn loses_if_stuck(&self, at: &Position) -> bool {
        let check = self.in_check(at, at.to_move);
        self.hooks.mate.iter().fold(check, |so_far, hook| hook(self, at, so_far))
    }
}

impl Game for Rules {
    type State = Position;
    type Move = Move;
    type Key = Key;

    const HAS_DEAR_MOVES: bool = true;
    const HAS_MANY_OUTCOMES: bool = true;

    fn start(&self, side: Side) -> Position {
        let mut at = self.start.clone();
        at.to_move = side;
        at.passant.take_if(|passant| !self.start[passant.pawn].serves(side.other()));
        self.hooks.starter.iter().for_each(|hook| hook(self, &mut at));
        at
    }

    #[inline]
    fn to_move(&self, at: &Position) -> Side {
        at.to_move
    }

    #[inline]
    fn pass(&self, at: &Position, why: Pass) -> Position {
        let mut after = at.clone();
        after.to_move = at.to_move.other();
        after.passant.take_if(|passant| {
            !self.switches.long_step_outlasts_pass || at[passant.pawn].serves(at.to_move)
        });
        self.hooks.pass.iter().for_each(|hook| hook(self, &mut after, why));
        after
    }

    fn candidates(&self, at: &Position, out: &mut Vec<Move>) {
        match &self.hooks.turn {
            Some(rule) => rule.candidates(self, at, out),
            None => self.usual_candidates(at, out),
        }
    }

    #[inline]
    fn play(&self, at: &Position, mv: Move, visit: impl FnMut(&Position) -> Flow) -> Flow {
        self.play_turn(at, mv, false, visit)
    }

    fn play_into_check(
        &self,
        at: &Position,
        mv: Move,
        visit: impl FnMut(&Position) -> Flow,
    ) -> Flow {
        self.play_turn(at, mv, true, visit)
    }

    #[inline]
    fn in_check(&self, at: &Position, side: Side) -> bool {
        Self::in_check(self, at, side)
    }

    fn can_move(&self, at: &Position) -> bool {
        match &self.hooks.turn {
            Some(rule) => rule.can_move(self, at),
            None => self.can_usually_move(at),
        }
    }

    fn achieved(&self, at: &Position, goal: Goal) -> bool {
        self.has_achieved(at, goal)
    }

    fn key_words(&self) -> usize {
        self.key.words
    }

    #[inline]
    fn key(&self, at: &Position, key: &mut Key) -> bool {
        self.write_key(at, key)
    }

    fn diagram(&self, at: &Position) -> Diagram {
        Self::diagram(self, at)
    }

    fn describe(
        &self,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        match &self.hooks.turn {
            Some(rule) => rule.describe(self, at, mv, outcome, after),
            None => self.usual_description(at, mv, outcome, after),
        }
    }

    #[inline]
    fn is_mate(&self, at: &Position) -> bool {
        let loses = if self.hooks.mate.is_empty() {
            self.in_check(at, at.to_move) && !self.has_flight(at) && !self.can_parry(at)
        } else {
            !self.can_move(at) && self.loses_if_stuck(at)
        };
        loses && self.hooks.mate_tests.iter().all(|test| test(self, at, at.to_move))
    }

    fn is_stalemate(&self, at: &Position) -> bool {
        if self.hooks.mate.is_empty() {
            !self.has_witness(at) && !self.in_check(at, at.to_move) && !self.can_move(at)
        } else {
            !self.can_move(at) && !self.loses_if_stuck(at)
        }
    }

    fn is_contested(&self) -> bool {
        self.hooks.turn.as_ref().is_some_and(|rule| rule.is_contested())
    }

    fn forcible(&self, at: &Position, wanted: &mut [bool]) {
        if let Some(rule) = &self.hooks.turn {
            rule.forcible(self, at, wanted);
        }
    }

    fn fault_at_start(&self, side: Side) -> Option<String> {
        let at = self.start(side);
        self.hooks.fault.iter().find_map(|hook| hook(self, &at))
    }

    #[inline]
    fn halted(&self) -> Option<Halt> {
        self.halt.get().copied()
    }

    fn flights(&self, at: &Position) -> u32 {
        with_moves(|moves| {
            self.select(at, Want::All, moves);
            let by_king = moves.iter().filter(|&&mv| mv != Move::NULL && at[mv.from].is_royal());
            by_king.filter(|&&mv| self.play(at, mv, |_| Flow::Break(())).is_break()).count() as u32
        })
    }

    #[inline]
    fn move_slot(&self, mv: Move) -> usize {
        (mv.from.index() * 64 + mv.to.index()) % 4096
    }
}
