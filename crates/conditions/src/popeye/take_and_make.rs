//! Take&Make: a captor goes on with a move of his victim.

use dawson_fairy::{
    Cause, Facts, Level, Move, MoveKind, Setup, Sq, View, dedup_from, retain_from, with_moves,
};
use dawson_model::Refusal;
use dawson_model::vocabulary::ModifierSyntax;

use super::common::{CAPTURING, victims_moves};
use crate::{Entry, Given, modifier};

pub const TAKE_AND_MAKE: Entry = Entry::new(
    ["Take&MakeChess", "Take&MakeSchach", "Take&MakeEchecs"],
    "A man who captures must go on, in the same turn, with a move that his victim could make \
     without capturing. A pawn promotes only where that ends, and may not end on his first rank. \
     Checks are orthodox; with Absolute a check too needs such a move after the king's capture.",
    install,
)
.modifiers(&[ABSOLUTE]);

const ABSOLUTE: ModifierSyntax = modifier(["Absolute", "Absolut", "Absolu"]);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    setup.claim(CAPTURING)?;
    // The rank, from his own side, that is the lowest on which a pawn may end.
    let lowest = u8::from(setup.pawn_steps.first_rank == 0);
    setup
        .amend(move |view, _, moves, first| {
            if moves[first..].iter().all(|mv| mv.victim.is_none()) {
                return;
            }
            with_moves(|whole| {
                retain_from(moves, first, |mv| {
                    mv.victim.inspect(|&victim| make(view, (mv, victim), lowest, whole)).is_none()
                });
                dedup_from(whole, 0);
                moves.append(whole);
            });
        })
        .keeps(Facts::PLAIN_CAPTURES | Facts::MOVES_BEGIN_AS_WALKS | Facts::QUIET_MOVES_ARE_FREE)
        .declare(Cause::OtherCapture, |rules, man, _, visit| visit(man, rules.board().all()));
    if given.has(ABSOLUTE) {
        setup.restrict(Level::Check, move |view, attack| {
            with_moves(|whole| {
                let king = attack.victim.filter(|&sq| view.at[sq].is_man());
                king.inspect(|&king| make(view, (attack, king), lowest, whole)).is_none()
                    || !whole.is_empty()
            })
        });
    }
    Ok(())
}

/// Appends the whole moves that begin with the capture `take`. A pawn ends on his `lowest` rank or above.
fn make(view: View<'_>, (take, victim): (Move, Sq), lowest: u8, out: &mut Vec<Move>) {
    let first = out.len();
    victims_moves(view.opponent(), (take.from, victim), take.to, out);
    let is_pawn = view.rules.is_pawn(view.at[take.from].kind());
    retain_from(out, first, |mv| !is_pawn || view.board().rank_for(view.side, mv.to) >= lowest);
    for mv in &mut out[first..] {
        *mv = Move { to: mv.to, kind: MoveKind::Step, ..take };
    }
}
