//! Breton: a capture costs the captor's side a man of the victim's kind.

use dawson_fairy::{Cause, Facts, Phase, Setup};
use dawson_model::Refusal;
use dawson_model::vocabulary::ModifierSyntax;

use super::common::{change_sides_on, of_kind};
use crate::{Entry, Given, modifier};

pub const BRETON: Entry = Entry::new(
    ["Breton", "Breton", "Breton"],
    "After a capture the mover removes one of his own men of the victim's kind, if he has one. \
     With Adverse it is one of the opponent's, and with Chromatic the man changes colour instead. \
     With PY this comes after promotion, not before, and neutral men count.",
    install,
)
.modifiers(&[ADVERSE, CHROMATIC, PY]);

const ADVERSE: ModifierSyntax = modifier(["Adverse", "Advers", "Adverse"]);
const CHROMATIC: ModifierSyntax = modifier(["Chromatic", "Chromatisch", "Chromatique"]);
const PY: ModifierSyntax = modifier(["PY", "PY", "PY"]);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let (adverse, chromatic, py) = (given.has(ADVERSE), given.has(CHROMATIC), given.has(PY));
    let forfeit = setup.effect(if py { Phase::Tribute } else { Phase::Vanish }, move |turn| {
        let Some(victim) = turn.victim else { return Ok(()) };
        let (at, side) = (&*turn.at, if adverse { turn.side.other() } else { turn.side });
        let men = if py { at.men_of(side) } else { at.men_of(side) - at.men_of(side.other()) };
        let liable = of_kind(at, men - at.royals(), victim.kind());
        if !liable.is_empty() {
            let sq = turn.choose_square(liable)?;
            if chromatic {
                change_sides_on(turn, sq);
            } else {
                turn.remove(sq);
            }
        }
        Ok(())
    });
    forfeit.keeps(Facts::PLAIN_QUIET_MOVES | Facts::ESCAPES_ARE_FREE);
    if !chromatic {
        forfeit.keeps(Facts::CAPTURES_ONLY_REVIVE).declare_bare(Cause::Removal);
    }
    Ok(())
}
