//! Contact grid chess: Grid chess in which a move must end next to a man in another cell.

use dawson_fairy::{Board, Phase, Position, Sq};
use dawson_model::Side;

use crate::Entry;

pub const CONTACT_GRID: Entry = Entry::new(
    ["ContactGridChess", "KontaktGitter", "ContactGrille"],
    "A move, capture or check must leave its cell of 2x2 squares, and end next to a man in another \
     cell. A Circe rebirth without such a neighbour is dropped.",
    |setup, _| {
        setup.claim("what a move must end next to")?;
        setup.share(NeedsContact);
        Side::BOTH.into_iter().for_each(|side| setup.mask(side, are_apart));
        setup.play_out_checks();
        setup.play_out_observations();
        setup.judge(Phase::Judge, |turn| {
            turn.arrival().is_none_or(|sq| has_contact(turn.board(), turn.at, sq))
        });
        Ok(())
    },
);

/// Shared where a victim is reborn only next to a man in another cell.
pub struct NeedsContact;

fn are_apart(board: &Board, one: Sq, other: Sq) -> bool {
    let cell = |sq| (board.square(sq).file / 2, board.square(sq).rank / 2);
    cell(one) != cell(other)
}

/// Whether a man in another cell stands next to `sq`.
pub fn has_contact(board: &Board, at: &Position, sq: Sq) -> bool {
    (board.neighbours(sq) & at.men()).any(|other| are_apart(board, sq, other))
}
