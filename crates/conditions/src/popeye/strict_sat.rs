//! Strict SAT: a king who has once been attacked must stay attacked.

use dawson_fairy::{Phase, Position, Rules, Setup, Slot};
use dawson_model::vocabulary::Operand;
use dawson_model::{Refusal, Side};

use super::peril::Peril;
use super::sat::has_flights;
use crate::{Entry, Given};

pub const STRICT_SAT: Entry = Entry::new(
    ["StrictSAT", "StrictSAT", "StrictSAT"],
    "As SAT, until a king is first attacked, in the diagram or later. From then on he is also in \
     check whenever he is not attacked. Numbers n, for White and then for Black, make n+1 flights \
     a check, and n for such an unattacked king.",
    install,
)
.operand(Operand::Words(|word| word.bytes().all(|c| c.is_ascii_digit())));

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let numbers: Option<Vec<u8>> = given.words().iter().map(|word| word.parse().ok()).collect();
    let allowed = match numbers.as_deref() {
        Some(&[]) => [0, 0],
        Some(&[both]) => [both, both],
        Some(&[white, black]) => [white, black],
        _ => return Err(setup.refusal("takes one or two numbers of flights, up to 255")),
    };
    // The word has a bit for each side whose king has been attacked.
    let attacked = setup.memory()?;
    setup.at_start(move |rules, at| at.remember(attacked, ever_attacked(rules, at, attacked)));
    setup.record(Phase::Settle, attacked, move |turn| {
        if turn.is_trial { 0 } else { ever_attacked(turn.rules, turn.at, attacked) }
    });
    setup.redefine_check(move |rules, at, side, _| {
        let is_exposed =
            at.recall(attacked) >> side.index() & 1 != 0 && !rules.king_is_attacked(at, side);
        let needed = usize::from(allowed[side.index()]) + usize::from(!is_exposed);
        needed == 0 || has_flights(rules, at, side, needed, Peril::default())
    });
    Ok(())
}

fn ever_attacked(rules: &Rules, at: &Position, attacked: Slot) -> u64 {
    let bit = |side: Side| u64::from(rules.king_is_attacked(at, side)) << side.index();
    at.recall(attacked) | bit(Side::White) | bit(Side::Black)
}
