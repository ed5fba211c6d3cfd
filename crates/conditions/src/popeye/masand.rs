//! Masand: a man who gives check changes the colour of those whom he observes.

use dawson_fairy::{Cause, Facts, Level, MoveKind, Phase, Setup, SquareSet, Turn};
use dawson_model::{Colour, Refusal};

use super::common::change_sides_on;
use super::isardam::ColoursCanVeto;
use crate::{Entry, Given};

pub const MASAND: Entry = Entry::new(
    ["Masand", "Masand", "Masand"],
    "When the moving man himself gives check, every man whom he attacks or guards changes colour, \
     kings aside.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    if setup.men().any(|man| man.colour == Colour::Neutral) {
        return Err(setup.refusal("cannot be combined with Neutral men"));
    }
    // Isardam judges a capture by its colours too. Each trial within a trial has a man fewer,
    // but there can be so many that they must heed the time limit themselves.
    let colours_matter = setup.shared::<ColoursCanVeto>().is_some();
    setup
        .effect(Phase::Aftermath, move |turn| {
            let has_captured = turn.at.men().len() < turn.before.men().len();
            if !turn.is_trial || colours_matter && has_captured && !turn.rules.must_stop() {
                recolour(turn);
            }
            Ok(())
        })
        .declare(Cause::Bystander, |_, man, sq, visit| {
            if !man.is_royal() {
                visit(man.with_colour(man.colour().swapped()), SquareSet::of(sq));
            }
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .acts_only_on_checks();
    Ok(())
}

fn recolour(turn: &mut Turn<'_>) {
    let Some(sq) = turn.arrival().filter(|_| turn.mv.kind != MoveKind::Swap) else { return };
    let mover = SquareSet::of(sq) & turn.at.men_of(turn.side);
    let observes =
        |turn: &Turn<'_>, target| turn.view(Level::Observation).attacks_from(mover, target);
    // The check may be another man's, as when Brunner chess pins the mover.
    if turn.at.royals_of(turn.side.other()).any(|king| observes(turn, king))
        && turn.rules.in_check(turn.at, turn.side.other())
    {
        // Each change may bear on whom else he observes.
        for target in turn.at.men() - turn.at.royals() {
            if observes(turn, target) {
                change_sides_on(turn, target);
            }
        }
    }
}
