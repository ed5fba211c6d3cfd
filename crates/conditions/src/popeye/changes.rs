//! Changes to men that several conditions make, and questions that they ask first.

use dawson_fairy::{Kind, Level, MoveKind, Setup, Sq, SquareSet, Turn};
use dawson_model::{Alteration, Attributes, Colour, Effect, Man, Refusal};

/// Where the man who has moved stands, unless he has only changed places or has left the board.
#[inline]
pub fn mover(turn: &Turn<'_>) -> Option<Sq> {
    turn.arrival().filter(|_| turn.mv.kind != MoveKind::Swap)
}

/// Gives the moving man, who is on `sq`, the walk of `kind`. Only the walk is written: `Be4-h7=S`.
pub fn substitute(turn: &mut Turn<'_>, sq: Sq, kind: Kind) {
    turn.at.set(sq, turn.at[sq].with_kind(kind));
    turn.rules.renew_castling(turn.at, sq);
    turn.note(|rules| Effect::Altered(Alteration::Walk(Man::new(Colour::White, rules.walk(kind)))));
}

/// Gives the man on `sq` the walk of `kind`, and names his square: `[d7=P]`.
pub fn transform_on(turn: &mut Turn<'_>, sq: Sq, kind: Kind) {
    let man = turn.at[sq].with_kind(kind);
    turn.at.set(sq, man);
    turn.rules.renew_castling(turn.at, sq);
    turn.note(|rules| {
        Effect::AlteredOn(rules.board().square(sq), Alteration::Walk(rules.man(man)))
    });
}

/// Whether the man on `sq` is of the moving side and attacks the opponent's king.
pub fn attacks_king(turn: &Turn<'_>, sq: Sq) -> bool {
    let (view, man) =
        (turn.view(Level::Observation), SquareSet::of(sq) & turn.at.men_of(turn.side));
    turn.at.royals_of(turn.side.other()).any(|king| view.attacks_from(man, king))
}

/// Refuses a royal man with an `attribute` that could take him from his side.
pub fn refuse_royal_bearers(setup: &Setup<'_>, attribute: Attributes) -> Result<(), Refusal> {
    match setup.men().any(|man| man.attributes.contains(attribute) && setup.is_royal(man)) {
        true => Err(setup.refusal("cannot be given to a royal man")),
        false => Ok(()),
    }
}
