//! Leffie: no move may bring about a paralysis of Eiffel chess.

use dawson_fairy::{Level, Phase};
use dawson_model::Side;

use super::madrasi::is_attacked_from_below;
use crate::Entry;

pub const LEFFIE: Entry = Entry::new(
    ["Leffie", "Leffie", "Leffie"],
    "No move may leave a pawn attacking an enemy knight, a knight a bishop, a bishop a rook, a rook \
     a queen or a queen a pawn. An attack is no check if taking the king would be such a move.",
    |setup, _| {
        setup.play_out_checks();
        setup.play_out_observations();
        setup.judge(Phase::Judge, |turn| {
            !Side::BOTH.into_iter().any(|side| {
                let view = turn.rules.view(turn.at, side, Level::Geometry);
                view.men().any(|sq| is_attacked_from_below(view, sq))
            })
        });
        Ok(())
    },
);
