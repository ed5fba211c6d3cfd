//! Immune and Geneva chess: a capture needs an empty rebirth square, though nobody is reborn.

use dawson_fairy::{Facts, Level, Move, Setup, SquareSet, View};
use dawson_model::Refusal;
use dawson_model::vocabulary::ModifierSyntax;

use super::modifiers as m;
use super::squares::Occasion;
use super::variant::{IfOccupied, Place, Rebirth};
use crate::{Entry, Given};

pub const IMMUNE: Entry = Entry::new(
    ["ImmunChess", "Immunschach", "Immun"],
    "A man, unless he is royal, can be captured only if his Circe square is empty or is the one \
     that the captor leaves.",
    install_immune,
)
.modifiers(m::ALL);

pub const GENEVA: Entry = Entry::new(
    ["GenevaChess", "GenferSchach", "EchecsGeneve"],
    "A man, unless he is royal, can capture and check only if his Circe square is empty.",
    install_geneva,
)
.modifiers(m::ALL);

/// The modifiers that say when a man is reborn or what becomes of him.
pub(super) const OF_REAL_REBIRTHS: &[ModifierSyntax] = &[
    m::LAST_MOVE,
    m::WAIT_CAPTURE,
    m::PARRAIN,
    m::CONTRA_PARRAIN,
    m::TURNCOATS,
    m::RELAXED,
    m::ASSASSIN,
    m::CAGE,
    m::VOLCANIC,
    m::PARACHUTE,
];

/// The modifiers that find the square from the other man, from the move, or from a changed walk.
pub(super) const OF_CAPTURES: &[ModifierSyntax] = &[
    m::COUSCOUS,
    m::CLONE,
    m::EQUIPOLLENTS,
    m::PWC,
    m::TAKE_MAKE,
    m::CHAMELEON,
    m::EINSTEIN,
    m::REVERSAL_EINSTEIN,
];

fn install_immune(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let rebirth = Rebirth::default().varied(setup, given, OF_REAL_REBIRTHS)?;
    // An assassin checks by capturing another man than the king.
    let assassins =
        setup.shared().is_some_and(|circe: &Rebirth| circe.if_occupied == IfOccupied::Assassinate);
    if rebirth.rex_inclusive || assassins {
        let (spares_kings, rebirth) = (!rebirth.rex_inclusive, rebirth.clone());
        setup
            .restrict(Level::Check, move |view, mv| rebirth.leaves_capturable(view, mv))
            .keeps_if(spares_kings, Facts::ATTACKS_ARE_CHECKS);
    }
    setup
        .restrict_moves(move |view, mv| rebirth.leaves_capturable(view, mv))
        .keeps(Facts::QUIET_MOVES_ARE_FREE);
    Ok(())
}

fn install_geneva(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let meaningless = [OF_REAL_REBIRTHS, OF_CAPTURES].concat();
    let for_moves = Rebirth::default().varied(setup, given, &meaningless)?;
    let for_checks = for_moves.clone();
    // A man who may not capture still observes.
    setup
        .restrict_moves(move |view, mv| mv.victim.is_none() || for_moves.lets_capture(view, mv))
        .keeps(Facts::QUIET_MOVES_ARE_FREE);
    setup.restrict(Level::Check, move |view, mv| for_checks.lets_capture(view, mv));
    Ok(())
}

impl Rebirth {
    /// Whether the rebirth square of the man who makes a capture is empty, or does not matter.
    #[inline]
    fn lets_capture(&self, view: View<'_>, mv: Move) -> bool {
        let man = view.at[mv.from];
        let square = if self.place == Place::Home { mv.from } else { mv.to };
        let occasion = Occasion { man, side: view.side, other: man, square, mv };
        !self.concerns(man) || self.has_room(view, occasion, false)
    }

    /// Whether a move's victim, if it has one, is not immune.
    #[inline]
    fn leaves_capturable(&self, view: View<'_>, mv: Move) -> bool {
        let victim =
            mv.victim.map(|sq| view.at[sq]).filter(|&man| man.is_man() && self.concerns(man));
        let occasion = victim
            .and_then(|victim| self.occasion_of_victim(victim, view.at[mv.from], view.side, mv));
        occasion.is_none_or(|occasion| self.has_room(view, occasion, true))
    }

    /// Whether a rebirth square is empty once the capture is made, if `captor_leaves` his own.
    fn has_room(&self, view: View<'_>, occasion: Occasion, captor_leaves: bool) -> bool {
        let Move { from, to, victim, .. } = occasion.mv;
        let vacated = SquareSet::maybe(victim) | SquareSet::maybe(captor_leaves.then_some(from));
        let obstacles = (view.at.blocked() - vacated) | SquareSet::of(to);
        !(self.squares(view.rules, view.at, occasion) - obstacles).is_empty()
    }
}
