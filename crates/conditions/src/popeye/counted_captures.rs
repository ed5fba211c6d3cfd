//! Conditions under which a capture depends on how many captures there are.

use dawson_fairy::{
    Facts, Level, Move, MoveKind, Setup, Sq, SquareSet, View, dedup_from, with_moves,
};
use dawson_model::vocabulary::ModifierSyntax;
use dawson_model::{Refusal, Side};

use crate::{Entry, Given, modifier};

pub const CAST: Entry = Entry::new(
    ["CASTChess", "CASTSchach", "CASTEchecs"],
    "A man who has two or more captures, an attack on the king among them, may make none and gives \
     no check. With Inverse he captures and checks only if he has two or more. A capture en \
     passant is not counted.",
    cast,
)
.modifiers(&[INVERSE]);

pub const MULTI_CAPTURES: Entry = Entry::new(
    ["MultiCaptures", "MultiCaptures", "MultiCaptures"],
    "A man can be captured, except en passant, and a king is in check, only if two or more enemy \
     moves could capture him; a man with two routes counts twice. \
     White or Black limits the rule to that side's captures and checks.",
    multi_captures,
)
.modifiers(&[WHITE, BLACK]);

pub const PEPO: Entry = Entry::new(
    ["Pepo", "Pepo", "Pepo"],
    "Check needs two attackers, neither of them a king. A king who is attacked at all cannot move.",
    pepo,
);

const INVERSE: ModifierSyntax = modifier(["Inverse", "Invers", "Invverse"]);
const WHITE: ModifierSyntax = modifier(["White", "Weiss", "Blancs"]);
const BLACK: ModifierSyntax = modifier(["Black", "Schwarz", "Noirs"]);

fn cast(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let is_inverse = given.has(INVERSE);
    let allows = move |view: View<'_>, mv: Move| match captures(view, mv.from) {
        0 => true,
        1 => !is_inverse,
        _ => is_inverse,
    };
    setup
        .restrict_moves(move |view, mv| mv.victim.is_none() || allows(view, mv))
        .keeps(Facts::QUIET_MOVES_ARE_FREE);
    setup.restrict(Level::Check, allows);
    Ok(())
}

/// The number of captures that the walks of the man on `from` give him.
fn captures(view: View<'_>, from: Sq) -> usize {
    with_moves(|moves| {
        view.powers(from).into_iter().for_each(|power| view.walk(from, power, moves));
        moves.retain(|mv| mv.victim.is_some() && mv.kind != MoveKind::EnPassant);
        dedup_from(moves, 0);
        moves.len()
    })
}

fn multi_captures(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let (white, black) = (given.has(WHITE), given.has(BLACK));
    let is_bound = move |side| if side == Side::White { white || !black } else { black || !white };
    setup.restrict(Level::Capture, move |view, mv| {
        let Some(victim) = mv.victim.filter(|_| mv.kind != MoveKind::EnPassant) else {
            return true;
        };
        let ways = |from: Sq| {
            let ways = view.rules.table(view.at[from].kind(), view.side).ways(from, victim);
            ways.iter().filter(|way| way.is_open(view.at, view.side, None)).count().max(1)
        };
        let attackers = || view.men().filter(|sq| view.attacks_from(SquareSet::of(sq), victim));
        !is_bound(view.side) || attackers().into_iter().map(ways).sum::<usize>() > 1
    });
    Ok(())
}

fn pepo(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    setup.disable(|view, sq| {
        view.at[sq].is_royal() && view.opponent().at_level(Level::Geometry).attacks(sq)
    });
    setup.restrict(Level::Check, |view, attack| {
        let men = view.men() - view.at.royals();
        men.contains(attack.from)
            && attack.victim.is_some_and(|king| view.attacks_from(men.without(attack.from), king))
    });
    Ok(())
}
