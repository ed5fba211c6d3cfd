//! Back home: a man must return to his square in the diagram if he can.

use dawson_fairy::{Level, Move, Position, Setup, Strictness, View, with_moves};
use dawson_model::{Refusal, Side};

use crate::{Entry, Given};

pub const BACK_HOME: Entry = Entry::new(
    ["BackHome", "NachHause", "Retour"],
    "A side that can legally move a man to his square in the diagram must make such a move. An \
     attack is check only if the attacker's side has none, or if the king's capture is one.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    setup.track_origins();
    setup.restrict(Level::Check, |view, attack| goes_home(view.at, attack) || !must_go_home(view));
    Side::BOTH.into_iter().try_for_each(|side| {
        setup.prefer(side, Strictness::Legal, |view, mv| goes_home(view.at, mv).into())
    })
}

fn goes_home(at: &Position, mv: Move) -> bool {
    at[mv.from].origin() == Some(mv.to)
}

/// Whether the side of `view`, were it to move, could bring a man home other than by taking a king.
/// Each test of legality within another has one more man at home, so they come to an end.
fn must_go_home(view: View<'_>) -> bool {
    let (rules, mut at) = (view.rules, view.at.clone());
    at.to_move = view.side;
    let strays = view.men().filter(|sq| at[sq].origin().is_some_and(|home| home != sq));
    with_moves(|moves| {
        strays.into_iter().for_each(|from| rules.mover(&at).moves_of(from, moves));
        moves.retain(|&mv| goes_home(&at, mv) && mv.victim.is_none_or(|sq| !at[sq].is_royal()));
        moves.iter().any(|&mv| rules.is_legal(&at, mv))
    })
}
