//! Isardam: no move may leave a man attacked by an enemy of his own kind.

use dawson_fairy::{Level, Phase, Position, Rules, Setup};
use dawson_model::{Refusal, Side};

use super::common::{PARALYSIS, REX_INCLUSIVE, TYPE_A, TYPE_B, attacks_by_kind};
use crate::{Entry, Given};

pub const ISARDAM: Entry = Entry::new(
    ["Isardam", "Isardam", "Isardam"],
    "A move is illegal if it leaves a man attacked by an enemy of his own kind, and an attack is \
     no check if taking the king would be such a move. Under TypeB checks are orthodox. Kings are \
     exempt, unless RexInclusive is given.",
    install,
)
.modifiers(&[TYPE_A, TYPE_B, REX_INCLUSIVE]);

/// Shared where a change of colour can make a capture illegal.
pub struct ColoursCanVeto;

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    setup.claim(PARALYSIS)?;
    let kings_too = given.has(REX_INCLUSIVE);
    if given.has(TYPE_B) {
        setup
            .require(move |rules, at, _| !has_like_attack(rules, at, kings_too))
            .only_forbids_like_attacks();
    } else {
        setup.share(ColoursCanVeto);
        setup.play_out_checks();
        setup.play_out_observations();
        setup
            .judge(Phase::Judge, move |turn| !has_like_attack(turn.rules, turn.at, kings_too))
            .only_forbids_like_attacks();
    }
    setup.ignore_capture_starts();
    Ok(())
}

fn has_like_attack(rules: &Rules, at: &Position, kings_too: bool) -> bool {
    Side::BOTH.into_iter().any(|side| {
        let enemy = rules.view(at, side.other(), Level::Geometry);
        let men = if kings_too { at.men_of(side) } else { at.men_of(side) - at.royals() };
        men.any(|sq| attacks_by_kind(enemy, at[sq].kind(), sq))
    })
}
