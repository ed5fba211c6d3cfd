//! The search's answers to questions about single positions, as `verify` asks them.

use std::sync::Arc;

use dawson_model::{Diagram, Goal, Move, Play, Side};

use crate::plan::Test;
use crate::search::Search;
use crate::worker::Worker;
use crate::{Game, Halt, Pass, Position, Positions, Pruner, move_order};

impl<G: Game, P: Pruner<G>> Search<G, P> {
    fn state<'a>(&self, at: &'a Position) -> &'a G::State {
        at.0.downcast_ref().expect("a position is shown only to the solver that made it")
    }

    /// The legal moves that lead to a wanted position, in printing order.
    fn described(
        &self,
        at: &Position,
        wanted: impl Fn(&G::State) -> bool,
    ) -> Vec<(Move, Position)> {
        let (at, mut worker) = (self.state(at), self.worker());
        let mut successors = worker.all_successors(at);
        successors.extend(
            self.plan
                .reckless_goals()
                .take(1)
                .flat_map(|goal| worker.reckless_successors(at, goal)),
        );
        let mut moves: Vec<_> = successors
            .into_iter()
            .filter(|next| wanted(&next.state))
            .map(|next| {
                (
                    self.game.describe(at, next.mv, next.outcome, &next.state),
                    Position(Arc::new(next.state)),
                )
            })
            .collect();
        moves.sort_by_cached_key(|(mv, _)| move_order(mv));
        moves
    }

    fn worker(&self) -> Worker<'_, G, P> {
        Worker::new(self, None)
    }
}

impl<G: Game, P: Pruner<G>> Positions for Search<G, P> {
    fn start(&self, side: Side) -> Position {
        Position(Arc::new(self.game.start(side)))
    }

    fn to_move(&self, at: &Position) -> Side {
        self.game.to_move(self.state(at))
    }

    fn diagram(&self, at: &Position) -> Diagram {
        self.game.diagram(self.state(at))
    }

    fn moves(&self, at: &Position) -> Vec<(Move, Position)> {
        self.described(at, |_| true)
    }

    fn moves_to(&self, at: &Position, wanted: &dyn Fn(&Diagram) -> bool) -> Vec<(Move, Position)> {
        self.described(at, |after| wanted(&self.game.diagram(after)))
    }

    fn can_force(
        &self,
        at: &Position,
        after: &Position,
        wanted: &dyn Fn(Position) -> bool,
    ) -> bool {
        if !self.game.is_contested() {
            return true;
        }
        let (at, board) = (self.state(at), self.diagram(after));
        let endings = self.worker().all_successors(at);
        let is_meant: Vec<bool> =
            endings.iter().map(|next| self.game.diagram(&next.state) == board).collect();
        let survives = |mut flags: Vec<bool>| {
            self.game.forcible(at, &mut flags);
            flags.iter().zip(&is_meant).any(|(&is_forcible, &is_meant)| is_forcible && is_meant)
        };
        // Most moves leave the opponent no choice, and then no other ending need be judged.
        if !is_meant.contains(&true) || survives(is_meant.clone()) {
            return true;
        }
        let is_wanted = (endings.into_iter().zip(&is_meant))
            .map(|(next, &is_meant)| is_meant || wanted(Position(Arc::new(next.state))));
        survives(is_wanted.collect())
    }

    fn pass(&self, at: &Position, why: Pass) -> Position {
        Position(Arc::new(self.game.pass(self.state(at), why)))
    }

    fn in_check(&self, at: &Position, side: Side) -> bool {
        self.game.in_check(self.state(at), side)
    }

    fn reached(&self, at: &Position, goal: Goal) -> bool {
        self.worker().reached(self.state(at), goal)
    }

    fn halted(&self) -> Option<Halt> {
        self.game.halted()
    }

    fn holds(&self, at: &Position, play: &Play) -> Result<bool, Halt> {
        let (at, mut worker) = (self.state(at), self.worker());
        let holds = match Test::new(play) {
            Test::Branch { cursor, switch_side: false, .. }
                if worker.suits_proof_numbers(cursor) =>
            {
                worker.solvable_in_turns(at, cursor)?
            }
            test => worker.holds(at, &test)?,
        };
        self.game.halted().map_or(Ok(holds), Err)
    }
}
