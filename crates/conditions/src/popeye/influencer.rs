//! Influencer: the enemies next to a man who has moved become pawns.

use dawson_fairy::{Facts, Kind, Phase, Turn, Vector, Veto};

use super::changes::{mover, transform_on};
use crate::Entry;

pub const INFLUENCER: Entry = Entry::new(
    ["Influencer", "Influencer", "Influenceur"],
    "After a man other than a king has moved, each enemy next to him, kings aside, becomes a pawn. \
     One on the first or last rank takes the mover's walk instead. A castling rook influences too.",
    |setup, _| {
        setup.claim(super::snek::OTHERS_WALKS)?;
        setup.effect(Phase::Aftermath, influence).keeps(Facts::ESCAPES_ARE_FREE);
        Ok(())
    },
);

/// The neighbours in the order in which their changes are written.
const AROUND: [Vector; 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (-1, 1), (1, 1), (1, -1), (-1, -1)];

fn influence(turn: &mut Turn<'_>) -> Result<(), Veto> {
    let (board, enemy) = (turn.board(), turn.side.other());
    let rook = turn.rules.castling(turn.mv).map(|castling| castling.rook.1);
    let Some(source) = rook.or(mover(turn).filter(|_| !turn.mover.is_royal())) else {
        return Ok(());
    };
    let mut changed = Vec::new();
    for sq in AROUND.into_iter().filter_map(|step| board.offset(source, step)) {
        if turn.at[sq].serves(enemy) && !turn.at[sq].is_royal() {
            let is_at_end = board.rank_for(enemy, sq) == 0 || board.rank_for(turn.side, sq) == 0;
            transform_on(turn, sq, if is_at_end { turn.at[source].kind() } else { Kind::PAWN });
            changed.push(sq);
        }
    }
    // A man who takes a pawn's walk on his last rank is promoted.
    changed.into_iter().try_for_each(|sq| {
        let promotes = turn.rules.promotions(turn.at[sq].with_colour(enemy.into()), sq).is_some();
        if promotes { turn.promote(sq) } else { Ok(()) }
    })
}
