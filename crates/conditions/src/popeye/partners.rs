//! Conditions under which two men on related squares exchange their walks.

use dawson_fairy::walks::Lender;
use dawson_fairy::{Board, Facts, Level, Setup, Sq, View, forward};
use dawson_model::{Refusal, Side};

use super::common::{KindsAreLent, LENDING};
use crate::Entry;

pub const FACE_TO_FACE: Entry = Entry::new(
    ["FaceToFace", "AngesichtZuAngesicht", "FaceAFace"],
    "A man and the enemy directly in front of him exchange their walks while they stand so.",
    |setup, _| with_enemy(setup, |board, side, sq| board.offset(sq, (0, forward(side)))),
);

pub const BACK_TO_BACK: Entry = Entry::new(
    ["BackToBack", "RueckenAnRuecken", "DosADos"],
    "A man and the enemy directly behind him exchange their walks while they stand so.",
    |setup, _| with_enemy(setup, |board, side, sq| board.offset(sq, (0, -forward(side)))),
);

pub const POINT_REFLECTION: Entry = Entry::new(
    ["PointReflection", "Punktspiegelung", "ReflexionCentrale"],
    "Two men of any colour who stand opposite each other across the centre of the board exchange \
     their walks while they stand so.",
    |setup, _| {
        setup.share(KindsAreLent);
        let square = |board: &Board, _, sq| Some(board.opposite(sq));
        let lender = Lender { square, may_be_friend: true, may_be_enemy: true };
        install(setup, lender, |view, sq| view.at[sq].is_man())
    },
);

/// Pairs a man with the enemy on the `square` that belongs to his side and his own. Rules that ask
/// who observes a man see no such exchange.
fn with_enemy(
    setup: &mut Setup<'_>,
    square: fn(&Board, Side, Sq) -> Option<Sq>,
) -> Result<(), Refusal> {
    install(setup, Lender { square, may_be_friend: false, may_be_enemy: true }, |view, sq| {
        view.level >= Level::Capture && view.at[sq].serves(view.side.other())
    })
}

/// Pairs a man with his `lender`, if the latter's square passes `is_partner`.
fn install(
    setup: &mut Setup<'_>,
    lender: Lender,
    is_partner: impl Fn(View<'_>, Sq) -> bool + Copy + Send + Sync + 'static,
) -> Result<(), Refusal> {
    let partner = move |view: View<'_>, sq| {
        (lender.square)(view.board(), view.side, sq).filter(|&sq| is_partner(view, sq))
    };
    setup.claim(LENDING)?;
    setup
        .lend(move |view, sq, powers| {
            if let Some(partner) = partner(view, sq) {
                powers.iter_mut().for_each(|power| power.kind = view.at[partner].kind());
            }
        })
        .keeps(Facts::WALKS_START_IN_PLACE)
        .lends_from(lender);
    // A king castles only while he has his own walk, and with a man who counts as a rook.
    let kinds_are_lent = setup.shared::<KindsAreLent>().is_some();
    setup
        .restrict_moves(move |view, mv| {
            let is_himself = |sq| {
                partner(view, sq)
                    .is_none_or(|partner| view.at[partner].kind() == view.at[sq].kind())
            };
            view.rules.castling(mv).is_none_or(|castling| {
                is_himself(mv.from) && (!kinds_are_lent || is_himself(castling.rook.0))
            })
        })
        .keeps(Facts::ESCAPES_ARE_FREE);
    Ok(())
}
