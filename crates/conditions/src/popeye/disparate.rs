//! Disparate: a side may not answer with the kind of man that has just moved.

use dawson_fairy::{Facts, Kind, MoveKind, Phase, Setup};
use dawson_model::{Refusal, Side};

use super::common::ONLY_LIKE_MEN_HINDER;
use crate::{Entry, Given};

pub const DISPARATE: Entry = Entry::new(
    ["Disparate", "Disparate", "Disparate"],
    "When a man has moved, the opponent's men of that kind can neither move nor check for one \
     turn.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    let barred = setup.memory()?;
    // The bar holds at once, so that it binds a man who is reborn by a move of his own.
    setup.record(Phase::Escort, barred, |turn| {
        let mover =
            Some(turn.mover).filter(|mover| mover.is_man() && turn.mv.kind != MoveKind::Swap);
        mover.map_or(0, |mover| code(turn.side.other(), mover.kind()))
    });
    setup
        .disable(move |view, sq| view.at.recall(barred) == code(view.side, view.at[sq].kind()))
        .keeps(ONLY_LIKE_MEN_HINDER | Facts::ATTACKS_HINDER_NOBODY);
    setup.ignore_capture_starts();
    Ok(())
}

/// A side's men of one kind, as a number other than 0.
fn code(side: Side, kind: Kind) -> u64 {
    (1 + 2 * kind.index() + side.index()) as u64
}
