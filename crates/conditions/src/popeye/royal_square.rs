//! Royal squares, which stand in for a side's king.

use dawson_fairy::{Level, Setup};
use dawson_model::vocabulary::Operand;
use dawson_model::{Refusal, Side};

use super::common::listed_squares;
use crate::{Entry, Given};

pub const WHITE: Entry = Entry::new(
    ["WhiteRoyalSquare", "WeissesKoeniglichesFeld", "BlancCaseRoyal"],
    "White has no king, and is in check when the square named is attacked, empty or not.",
    |setup, given| install(setup, given, Side::White),
)
.kingless()
.operand(Operand::Squares);

pub const BLACK: Entry = Entry::new(
    ["BlackRoyalSquare", "SchwarzesKoeniglichesFeld", "NoirCaseRoyal"],
    "WhiteRoyalSquare, for Black.",
    |setup, given| install(setup, given, Side::Black),
)
.kingless()
.operand(Operand::Squares);

fn install(setup: &mut Setup<'_>, given: &Given<'_>, owner: Side) -> Result<(), Refusal> {
    let royal =
        listed_squares(setup, given)?.only().ok_or_else(|| setup.refusal("needs one square"))?;
    if setup.men().any(|man| setup.is_royal(man) && man.colour != owner.other().into()) {
        return Err(setup.refusal(&format!("cannot be combined with a royal man of {owner:?}'s")));
    }
    setup.give_up_facts();
    setup.redefine_check(move |rules, at, side, usual| {
        if side == owner {
            rules.view(at, side.other(), Level::Check).attacks(royal)
        } else {
            usual()
        }
    });
    Ok(())
}
