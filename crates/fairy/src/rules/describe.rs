//! A move as it is printed, with its effects.

use dawson_model::{Action, Effect};

use crate::rules::turn::Choices;
use crate::{Move, MoveKind, Position, Rules};

impl Rules {
    /// Describes a move as it is without a [`crate::TurnRule`]. Where several choices lead to
    /// `after`, the number of the outcome tells which is meant.
    pub fn usual_description(
        &self,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        let mut choices = Choices::default();
        let (mut effects, mut legal) = (None, 0);
        loop {
            let (mut result, mut log) = (at.clone(), Vec::new());
            let mut turn = self.turn(at, &mut result, at.to_move, mv, &mut choices);
            turn.log = Some(&mut log);
            if turn.run().is_ok() {
                let fits = result.men() == after.men()
                    && result.men().into_iter().all(|sq| result[sq] == after[sq]);
                if fits && (effects.is_none() || legal <= outcome) {
                    effects = Some(log);
                }
                legal += usize::from(self.is_allowed(at, &result, false));
            }
            if !choices.advance() {
                break;
            }
        }
        dawson_model::Move {
            side: at.to_move,
            action: self.action(at, mv),
            effects: [self.preludes(at, mv), effects.unwrap_or_default()].concat(),
            check: self.in_check(after, at.to_move.other()),
            after: self.diagram(after),
        }
    }

    /// Where men go before the move proper.
    fn preludes(&self, at: &Position, mv: Move) -> Vec<Effect> {
        let Some(castling) = self.castling(mv) else {
            let start = self.hooks.capture_start.as_ref().filter(|_| mv.victim.is_some());
            let start = start.map(|start| start(self, at[mv.from].kind(), at.to_move, mv.from));
            let via = mv.via.or(start).filter(|&via| via != mv.from);
            return Vec::from_iter(via.map(|via| Effect::Via(self.board.square(via))));
        };
        let (home, corner) = (castling.king.0, castling.rook.0);
        let ways = [(mv.from, home), (mv.hurdle.unwrap_or(corner), corner)].into_iter();
        let prepared =
            |(from, to)| Effect::Prepared(self.placed(from, at[from]), self.board.square(to));
        ways.filter(|(from, to)| from != to).map(prepared).collect()
    }

    fn action(&self, at: &Position, mv: Move) -> Action {
        let square = |sq| self.board.square(sq);
        let placed = |sq| self.placed(sq, at[sq]);
        match mv.kind {
            MoveKind::Null => Action::Null,
            // A man who changes places with a friend of another kind is named second.
            MoveKind::Swap
                if at[mv.to].colour() == at[mv.from].colour()
                    && !at[mv.to].is(at[mv.from].kind()) =>
            {
                Action::Swap(placed(mv.to), placed(mv.from))
            }
            MoveKind::Swap => Action::Swap(placed(mv.from), placed(mv.to)),
            MoveKind::Castling => {
                let castling = self.castlings[usize::from(mv.data)];
                let squares = |(from, to)| (square(from), square(to));
                let (king, rook) = (squares(castling.king), squares(castling.rook));
                Action::Castling { wing: castling.wing, king, rook }
            }
            _ => Action::Step {
                man: self.man(at[mv.from]),
                from: square(mv.from),
                to: square(mv.to),
                victim: mv.victim.map(placed),
                en_passant: mv.kind == MoveKind::EnPassant,
            },
        }
    }
}
