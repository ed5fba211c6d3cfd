//! Disters: a side must keep two men as far apart, or as close, as it can.

use dawson_fairy::{Setup, Sq, Strictness};
use dawson_model::vocabulary::Operand;
use dawson_model::{Refusal, Side};

use super::common::listed_squares;
use crate::{Entry, Given};

pub const WHITE_MAX: Entry = Entry::new(
    ["WhiteMaxDister", "WeisserMaxDister", "BlancMaxDister"],
    "The two squares name two men, who are followed as they move. White must play a move that \
     leaves them farthest apart. A capture of either ranks last, and once one is gone all moves \
     are equal.",
    |setup, given| install(setup, given, Side::White, 1),
)
.operand(Operand::Squares);

pub const WHITE_MIN: Entry = Entry::new(
    ["WhiteMinDister", "WeisserMinDister", "BlancMinDister"],
    "As WhiteMaxDister, but the move must leave them closest.",
    |setup, given| install(setup, given, Side::White, -1),
)
.operand(Operand::Squares);

pub const BLACK_MAX: Entry = Entry::new(
    ["BlackMaxDister", "SchwarzerMaxDister", "NoirMaxDister"],
    "WhiteMaxDister, for Black.",
    |setup, given| install(setup, given, Side::Black, 1),
)
.operand(Operand::Squares);

pub const BLACK_MIN: Entry = Entry::new(
    ["BlackMinDister", "SchwarzerMinDister", "NoirMinDister"],
    "WhiteMinDister, for Black.",
    |setup, given| install(setup, given, Side::Black, -1),
)
.operand(Operand::Squares);

/// The squares of the two men in the diagram. All disters of a twin share them.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Pair([Sq; 2]);

/// `sign` is 1 if the distance must be greatest, and -1 if least.
fn install(setup: &mut Setup<'_>, given: &Given<'_>, side: Side, sign: i32) -> Result<(), Refusal> {
    let squares: Vec<Sq> = listed_squares(setup, given)?.into_iter().collect();
    let is_occupied = |&sq: &Sq| setup.start().top(setup.board.square(sq)).is_some();
    let pair = squares.try_into().ok().map(Pair).filter(|pair| pair.0.iter().all(is_occupied));
    let pair = pair.ok_or_else(|| setup.refusal("needs the squares of two men"))?;
    if setup.shared().is_some_and(|other: &Pair| *other != pair) {
        return Err(setup.refusal("must name the same two men as the other dister"));
    }
    setup.share(pair);
    setup.track_origins();
    setup.prefer(side, Strictness::Legal, move |view, mv| {
        let place = |origin| {
            let sq = view.at.men().into_iter().find(|&sq| view.at[sq].origin() == Some(origin))?;
            (mv.victim != Some(sq)).then_some(if sq == mv.from { mv.to } else { sq })
        };
        match pair.0.map(place) {
            [Some(one), Some(other)] => sign * view.board().distance_squared(one, other),
            _ => i32::MIN + 1,
        }
    })
}
