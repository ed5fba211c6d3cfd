//! Series capture: a man who captures may move again at once.

use dawson_fairy::{Move, MoveKind, Position, Rules, TurnRule};
use dawson_model::{Action, Effect};
use dawson_search::{Flow, Game};

use crate::Entry;
use crate::games::arrivals::{Extra, bound_proof_games};

pub const SERIES_CAPTURE: Entry = Entry::new(
    ["SeriesCapture", "SerienSchlag", "SerieCapture"],
    "A man who captures may stop or move again at once, and so on while he captures. He must stop \
     when he gives check or has changed sides, and may not repeat a position. Each step has its \
     effects and must be legal. Check is a threat to capture with the first step.",
    |setup, _| {
        bound_proof_games(setup, Extra::None);
        setup.replace_turn(Series)
    },
);

/// A turn of more steps ends the search as unfinished. Only rebirths can make one so long.
const MOST_STEPS: usize = 100;

struct Series;

/// One step of a turn.
struct Step {
    before: Position,
    mv: Move,
    /// Its place among the outcomes of `mv`.
    outcome: usize,
    after: Position,
}

/// Visits each turn that goes on from `steps` with `mv` in `at`.
fn explore(
    rules: &Rules,
    (at, mv): (&Position, Move),
    steps: &mut Vec<Step>,
    visit: &mut dyn FnMut(&[Step]) -> Flow,
) -> Flow {
    let mut outcomes = 0..;
    rules.usual_play(at, mv, false, |after| {
        let outcome = outcomes.next().unwrap_or_default();
        if steps.iter().any(|step| step.after == *after) {
            return Flow::Continue(());
        }
        steps.push(Step { before: at.clone(), mv, outcome, after: after.clone() });
        visit(steps)?;
        let captor =
            after.last.arrival.filter(|&sq| mv.victim.is_some() && after[sq].serves(at.to_move));
        if let Some(captor) = captor.filter(|_| !rules.in_check(after, after.to_move)) {
            if steps.len() >= MOST_STEPS {
                rules.give_up();
            }
            if steps.len() > 8 && (rules.must_stop() || rules.halted().is_some()) {
                return Flow::Break(());
            }
            let (mut next, mut moves) = (after.clone(), Vec::new());
            next.to_move = at.to_move;
            rules.mover(&next).moves_of(captor, &mut moves);
            for mv in moves.into_iter().filter(|mv| mv.kind != MoveKind::Castling) {
                explore(rules, (&next, mv), steps, visit)?;
            }
        }
        steps.pop();
        Flow::Continue(())
    })
}

impl TurnRule for Series {
    fn play(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        into_check: bool,
        visit: &mut dyn FnMut(&Position) -> Flow,
    ) -> Flow {
        if mv.victim.is_none() {
            return rules.usual_play(at, mv, into_check, visit);
        }
        explore(rules, (at, mv), &mut Vec::new(), &mut |steps| {
            let mut after = steps[steps.len() - 1].after.clone();
            // The goals ask about the first step's capture.
            (after.last.captured, after.last.en_passant) = (true, mv.kind == MoveKind::EnPassant);
            visit(&after)
        })
    }

    fn describe(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        let (mut described, mut turns) = (None, 0..);
        let _ = explore(rules, (at, mv), &mut Vec::new(), &mut |steps| {
            if turns.next() != Some(outcome) {
                return Flow::Continue(());
            }
            let describe = |step: &Step| {
                rules.usual_description(&step.before, step.mv, step.outcome, &step.after)
            };
            described = steps.iter().map(describe).reduce(join);
            Flow::Break(())
        });
        described.unwrap_or_else(|| rules.usual_description(at, mv, outcome, after))
    }

    fn can_move(&self, rules: &Rules, at: &Position) -> bool {
        rules.can_usually_move(at)
    }
}

/// The turn that consists of the steps `so_far` and the `next`.
fn join(mut so_far: dawson_model::Move, next: dawson_model::Move) -> dawson_model::Move {
    if let Action::Step { to, victim, .. } = next.action {
        so_far.effects.push(Effect::Onward(to, victim));
    }
    so_far.effects.extend(next.effects);
    dawson_model::Move { check: next.check, after: next.after, ..so_far }
}
