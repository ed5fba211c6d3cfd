//! Andernach chess and its opposite: the moving man changes sides.

use dawson_fairy::{Cause, Facts, MoveKind, Phase, Setup, SquareSet};
use dawson_model::Refusal;

use crate::Entry;

pub const ANDERNACH: Entry = Entry::new(
    ["AndernachChess", "AndernachSchach", "EchecsAndernach"],
    "A man who captures, unless he is royal or neutral, goes over to the opponent.",
    |setup, _| install(setup, true),
);

pub const ANTI_ANDERNACH: Entry = Entry::new(
    ["AntiAndernachChess", "AntiAndernachSchach", "EchecsAntiAndernach"],
    "A man who moves without capturing, unless he is royal or neutral, goes over to the \
     opponent.",
    |setup, _| install(setup, false),
);

fn install(setup: &mut Setup<'_>, on_capture: bool) -> Result<(), Refusal> {
    let cause = if on_capture { Cause::Capture } else { Cause::QuietMove };
    setup
        .effect(Phase::Recolour, move |turn| {
            // An earlier phase may have taken the man off the board.
            let applies = turn.victim.is_some() == on_capture && turn.mv.kind != MoveKind::Swap;
            let arrival = turn.arrival().filter(|_| applies);
            if let Some(sq) =
                arrival.filter(|&sq| !turn.at[sq].is_royal() && !turn.at[sq].is_neutral())
            {
                turn.recolour(sq, turn.side.other().into());
            }
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .keeps_if(on_capture, Facts::PLAIN_QUIET_MOVES)
        .declare(cause, |_, man, sq, visit| {
            if !man.is_royal() {
                visit(man.with_colour(man.colour().swapped()), SquareSet::of(sq));
            }
        });
    setup.ignore_capture_starts();
    Ok(())
}
