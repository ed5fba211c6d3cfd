//! Checkless chess: a check is legal only if it is mate.

use dawson_fairy::{Facts, Position, Rules};

use crate::Entry;

pub const CHECKLESS: Entry = Entry::new(
    ["ChecklessChess", "OhneSchach", "SansEchecs"],
    "A check is legal only if it is mate, so a cross-check parries only if it mates in turn.",
    |setup, _| {
        setup
            .require(|rules, at, side| !rules.in_check(at, side.other()) || is_mate(rules, at))
            .keeps(Facts::HARMLESS_MOVES_ARE_FREE | Facts::CAPTURES_ARE_AS_FREE);
        Ok(())
    },
);

/// Whether a check is mate. A cross-check that repeats a position proves nothing, and is illegal.
fn is_mate(rules: &Rules, at: &Position) -> bool {
    rules.unless_circular(at, || !rules.can_usually_move(at)) == Some(true)
}
