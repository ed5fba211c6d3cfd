//! Exclusive chess: a mating move is legal only if it is the only one.

use dawson_fairy::{Facts, Phase, Position, Rules, Setup, Supposition, Veto, with_moves};
use dawson_model::Refusal;
use dawson_search::{Flow, Game};

use crate::{Entry, Given};

pub const EXCLUSIVE: Entry = Entry::new(
    ["ExclusiveChess", "ExklusivSchach", "EchecsExclusif"],
    "A mating move is legal only if it is the side's only one. A move that is illegal for this \
     reason is no parry either. A cross-check whose legality depends on itself is illegal.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    // It holds in a position whose mating moves are being counted, and not after any of them.
    let counting = setup.supposition()?;
    setup
        .effect(Phase::Judge, move |turn| {
            counting.set(turn.at, false);
            if turn.is_trial || counting.holds(turn.before) {
                return Ok(());
            }
            match mates(turn.rules, turn.at) {
                Some(false) => Ok(()),
                Some(true) if !has_several_mates(turn.rules, turn.before, counting) => Ok(()),
                _ => Err(Veto),
            }
        })
        .keeps(Facts::PLAIN_MOVES | Facts::HARMLESS_MOVES_ARE_FREE | Facts::CAPTURES_ARE_AS_FREE);
    Ok(())
}

/// Whether the move that led to `at` mates, unless that depends on itself.
fn mates(rules: &Rules, at: &Position) -> Option<bool> {
    if !rules.in_check(at, at.to_move) || rules.in_check(at, at.to_move.other()) {
        return Some(false);
    }
    rules.unless_circular(at, || rules.is_mate(at))
}

fn has_several_mates(rules: &Rules, at: &Position, counting: Supposition) -> bool {
    let (at, mut found) = (counting.made_of(at), 0);
    let mut count = |after: &Position| {
        found += usize::from(mates(rules, after) == Some(true));
        if found > 1 { Flow::Break(()) } else { Flow::Continue(()) }
    };
    with_moves(|moves| {
        rules.usual_candidates(&at, moves);
        moves.iter().any(|&mv| rules.usual_play(&at, mv, false, &mut count).is_break())
    })
}
