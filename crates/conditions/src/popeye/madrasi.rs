//! Madrasi and Eiffel chess: an attack by the right sort of enemy paralyses a man.

use dawson_fairy::{Facts, Kind, Setup, Sq, View};
use dawson_model::Refusal;

use super::common::{ONLY_LIKE_MEN_HINDER, PARALYSIS, REX_INCLUSIVE, attacks_by_kind};
use crate::{Entry, Given};

pub const MADRASI: Entry = Entry::new(
    ["Madrasi", "Madrasi", "Madrasi"],
    "A man attacked by an enemy of his own kind cannot move, capture or check, though he still \
     paralyses. Kings are exempt, unless RexInclusive is given. Where walks are lent, the walk of \
     the attack counts, provided that the attacking side has a man of that kind.",
    madrasi,
)
.modifiers(&[REX_INCLUSIVE]);

pub const EIFFEL: Entry = Entry::new(
    ["EiffelChess", "EiffelSchach", "EchecsEiffel"],
    "A pawn paralyses an enemy knight that it attacks, a knight a bishop, a bishop a rook, a rook \
     a queen and a queen a pawn.",
    eiffel,
);

fn madrasi(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    setup.claim(PARALYSIS)?;
    let kings_too = given.has(REX_INCLUSIVE);
    setup.let_long_step_outlast_pass();
    setup
        .paralyse(move |view, sq| {
            (kings_too || !view.at[sq].is_royal())
                && attacks_by_kind(view.opponent(), view.at[sq].kind(), sq)
        })
        .keeps(ONLY_LIKE_MEN_HINDER | Facts::MOVES_HINDER_NOBODY)
        .keeps_if(!kings_too, Facts::FLIGHTS_ARE_FREE);
    setup.ignore_capture_starts();
    setup.ignore_directions();
    Ok(())
}

fn eiffel(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    setup.claim(PARALYSIS)?;
    setup
        .paralyse(is_attacked_from_below)
        .keeps(Facts::FLIGHTS_ARE_FREE | Facts::LIKE_MEN_HINDER_NOBODY);
    Ok(())
}

/// Whether an enemy attacks the man on `sq` whose kind comes just before his in Eiffel chess.
pub fn is_attacked_from_below(view: View<'_>, sq: Sq) -> bool {
    let paralyser = match view.at[sq].kind() {
        Kind::KNIGHT => Kind::PAWN,
        Kind::BISHOP => Kind::KNIGHT,
        Kind::ROOK => Kind::BISHOP,
        Kind::QUEEN => Kind::ROOK,
        Kind::PAWN => Kind::QUEEN,
        _ => return false,
    };
    attacks_by_kind(view.opponent(), paralyser, sq)
}
