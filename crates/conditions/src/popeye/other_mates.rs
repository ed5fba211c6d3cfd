//! Conditions that ask something else of a mate.

use dawson_fairy::{Level, Phase, Position, Rules, Setup, SquareSet, TurnRule, with_moves};
use dawson_model::Refusal;

use crate::{Entry, Given};

pub const MAFF: Entry = Entry::new(
    ["MAFF", "MAFF", "MAFF"],
    "A side is mated, or stalemated, if it has exactly one legal move, and that is its king's. \
     An orthodox mate or stalemate does not count.",
    |setup, _| {
        if setup.twin.options.goal_is_end {
            return Err(setup.refusal("cannot be combined with Option GoalIsEnd"));
        }
        setup.replace_turn(FreeField)
    },
);

pub const AMU: Entry = Entry::new(
    ["AMU", "AMU", "AMU"],
    "A mate counts only if exactly one enemy attacks the moving man before his move.",
    amu,
);

struct FreeField;

impl TurnRule for FreeField {
    fn can_move(&self, rules: &Rules, at: &Position) -> bool {
        with_moves(|moves| {
            rules.usual_candidates(at, moves);
            let mut legal = moves.iter().filter(|&&mv| rules.is_legal(at, mv));
            !legal.next().is_some_and(|mv| at[mv.from].is_royal()) || legal.next().is_some()
        })
    }
}

fn amu(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    let may_mate = setup.memory()?;
    // A move that gives no check is remembered as 0, so that it transposes with others.
    setup.record(Phase::Judge, may_mate, |turn| {
        let enemy = turn.rules.view(turn.before, turn.side.other(), Level::Observation);
        let attackers =
            || enemy.men().filter(|sq| enemy.attacks_from(SquareSet::of(sq), turn.mv.from));
        (!turn.is_trial && turn.rules.in_check(turn.at, enemy.side) && attackers().len() == 1)
            .into()
    });
    setup.require_of_mate(move |_, at, _| at.recall(may_mate) != 0);
    Ok(())
}
