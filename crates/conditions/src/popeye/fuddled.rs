//! Fuddled men: the man whom a side moved last must rest.

use dawson_fairy::{MoveKind, Phase, Setup, Sq, Turn};
use dawson_model::{Refusal, Side};

use crate::{Entry, Given};

pub const FUDDLED: Entry = Entry::new(
    ["FuddledMen", "FuddledMen", "FuddledMen"],
    "The man whom a side moved last cannot move, capture or check until that side has moved \
     another. Castling fuddles both men. Nobody is fuddled in the diagram.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    // Two bytes of the word hold the squares of each side's fuddled men.
    let fuddled = setup.memory()?;
    let bytes = |side: Side| 2 * side.index()..2 * side.index() + 2;
    setup.record(Phase::Judge, fuddled, move |turn| {
        let mut word = turn.before.recall(fuddled).to_le_bytes();
        word[bytes(turn.side)].copy_from_slice(&[turn.arrival(), partner(turn)].map(Sq::pack));
        u64::from_le_bytes(word)
    });
    setup.disable(move |view, sq| {
        view.at.recall(fuddled).to_le_bytes()[bytes(view.side)].contains(&Sq::pack(Some(sq)))
    });
    Ok(())
}

/// Where the second man of the moving side stands, if one has moved.
fn partner(turn: &Turn<'_>) -> Option<Sq> {
    let swapped = (turn.mv.kind == MoveKind::Swap).then_some(turn.mv.from);
    let rook = turn.rules.castling(turn.mv).map(|castling| castling.rook.1);
    rook.or(swapped).filter(|&sq| turn.at[sq].serves(turn.side))
}
