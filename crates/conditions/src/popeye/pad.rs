//! PAD chess: a man may capture only once, and vanishes if he does so again.

use dawson_fairy::{Facts, Phase, Setup, Veto};
use dawson_model::vocabulary::ModifierSyntax;
use dawson_model::{Attributes, Refusal};

use super::common::REX_INCLUSIVE;
use crate::{Entry, Given, modifier};

pub const PAD: Entry = Entry::new(
    ["PADChess", "PADSchach", "PADechecs"],
    "A man vanishes with his second capture. With Strict he may neither make it nor check, and a \
     reborn victim starts afresh. Kings are exempt; with RexInclusive a king may capture once.",
    install,
)
.modifiers(&[STRICT, REX_INCLUSIVE]);

const STRICT: ModifierSyntax = modifier(["Strict", "Strikt", "Stricte"]);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let (is_strict, kings_too) = (given.has(STRICT), given.has(REX_INCLUSIVE));
    let has_captured = setup.mark(Attributes::empty());
    if is_strict || kings_too {
        setup.play_out_checks();
    }
    setup
        .effect(Phase::Recolour, move |turn| {
            if is_strict {
                turn.victim = turn.victim.map(|victim| victim.without(has_captured));
            }
            let Some(sq) = turn.captor().filter(|_| kings_too || !turn.mover.is_royal()) else {
                return Ok(());
            };
            match turn.at[sq] {
                man if !man.has(has_captured) => turn.at.replace(sq, man.with(has_captured)),
                man if is_strict || man.is_royal() => return Err(Veto),
                _ => _ = turn.remove(sq),
            }
            Ok(())
        })
        .keeps(Facts::PLAIN_QUIET_MOVES | Facts::QUIET_MOVES_ARE_FREE);
    Ok(())
}
