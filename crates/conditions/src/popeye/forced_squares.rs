//! Forced squares, to which a side must move if it can.

use dawson_fairy::{Setup, Strictness};
use dawson_model::vocabulary::Operand;
use dawson_model::{Refusal, Side};

use super::common::listed_squares;
use crate::{Entry, Given};

pub const WHITE: Entry = Entry::new(
    ["WhiteForcedSquare", "WeissesZwangsfeld", "BlancCaseForce"],
    "White must, if he can, move to one of the squares listed.",
    |setup, given| install(setup, given, Side::White, Strictness::Legal),
)
.operand(Operand::Squares);

pub const BLACK: Entry = Entry::new(
    ["BlackForcedSquare", "SchwarzesZwangsfeld", "NoirCaseForce"],
    "Black must, if he can, move to one of the squares listed.",
    |setup, given| install(setup, given, Side::Black, Strictness::Legal),
)
.operand(Operand::Squares);

pub const WHITE_CONSEQUENT: Entry = Entry::new(
    ["WhiteConsequentForcedSquare", "WeissesKonsequentesZwangsfeld", "BlancCaseForceConsequent"],
    "If any move of White's, legal or not, reaches one of the squares listed, he may play only \
     such moves, and checks only a king who stands on one.",
    |setup, given| install(setup, given, Side::White, Strictness::Ultra),
)
.operand(Operand::Squares);

pub const BLACK_CONSEQUENT: Entry = Entry::new(
    ["BlackConsequentForcedSquare", "SchwarzesKonsequentesZwangsfeld", "NoirCaseForceConsequent"],
    "WhiteConsequentForcedSquare, for Black.",
    |setup, given| install(setup, given, Side::Black, Strictness::Ultra),
)
.operand(Operand::Squares);

fn install(
    setup: &mut Setup<'_>,
    given: &Given<'_>,
    side: Side,
    strictness: Strictness,
) -> Result<(), Refusal> {
    let forced = listed_squares(setup, given)?;
    setup.prefer(side, strictness, move |_, mv| forced.contains(mv.to).into())
}
