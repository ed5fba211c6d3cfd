//! Black checks: Black moves only to give check.

use dawson_fairy::{Move, Position, Rules, TurnRule, retain_from};
use dawson_model::Side;
use dawson_search::Flow;

use crate::Entry;

pub const BLACK_CHECKS: Entry = Entry::new(
    ["BlackChecks", "SchwarzSchaecher", "NoirEchecs"],
    "Black must give check if he can, and otherwise passes, which he may not do in check. He is \
     mated or stalemated only if no orthodox move would save him.",
    |setup, _| {
        if setup.twin.options.goal_is_end {
            return Err(setup.refusal("cannot be combined with Option GoalIsEnd"));
        }
        setup.replace_turn(ChecksOnly)
    },
);

struct ChecksOnly;

impl TurnRule for ChecksOnly {
    fn candidates(&self, rules: &Rules, at: &Position, out: &mut Vec<Move>) {
        let first = out.len();
        rules.usual_candidates(at, out);
        if at.to_move == Side::Black {
            retain_from(out, first, |mv| {
                self.play(rules, at, mv, false, &mut |_| Flow::Break(())).is_break()
            });
            if out.len() == first {
                out.push(Move::NULL);
            }
        }
    }

    fn play(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        into_check: bool,
        visit: &mut dyn FnMut(&Position) -> Flow,
    ) -> Flow {
        let is_free = at.to_move == Side::White || mv == Move::NULL;
        rules.usual_play(at, mv, into_check, |after| {
            if is_free || rules.in_check(after, Side::White) {
                visit(after)
            } else {
                Flow::Continue(())
            }
        })
    }

    fn can_move(&self, rules: &Rules, at: &Position) -> bool {
        rules.can_usually_move(at)
    }
}
