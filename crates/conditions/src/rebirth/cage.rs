//! Cage Circe: a man is reborn where he could only capture.

use dawson_fairy::{Kind, Position, Rules, Sq, SquareSet, Turn, Veto, with_moves};

use super::squares::Occasion;

/// The squares of `free` that are cages for the man of `occasion`. He may be `standing` on the board.
pub fn cages(
    rules: &Rules,
    at: &Position,
    occasion: Occasion,
    (free, standing): (SquareSet, Option<Sq>),
) -> SquareSet {
    let mut at = at.clone();
    standing.inspect(|&sq| _ = at.take(sq));
    free.filter(|sq| !caged_kinds(rules, &at, occasion, sq).is_empty())
}

/// Promotes the pawn who has been reborn on `sq`, if he must be, to an officer who is caged there.
pub fn promote_in_cage(turn: &mut Turn<'_>, occasion: Occasion, sq: Sq) -> Result<(), Veto> {
    if promotions(turn.rules, occasion, sq).is_some() {
        let kinds = caged_kinds(turn.rules, turn.at, occasion, sq);
        let kind = kinds[turn.choose(kinds.len())?];
        turn.transform(sq, kind);
    }
    Ok(())
}

fn promotions(rules: &Rules, occasion: Occasion, sq: Sq) -> Option<&[Kind]> {
    rules.promotions(occasion.man.with_colour(occasion.side.into()), sq)
}

/// The kinds as which the man of `occasion` can arrive on `sq` and have no legal quiet move.
fn caged_kinds(rules: &Rules, at: &Position, occasion: Occasion, sq: Sq) -> Vec<Kind> {
    let mut at = at.clone();
    (at.to_move, at.passant) = (occasion.side, None);
    let is_caged = |&kind: &Kind| {
        at.set(sq, occasion.man.with_kind(kind));
        with_moves(|moves| {
            rules.mover(&at).moves_of(sq, moves);
            !moves.iter().any(|&mv| mv.victim.is_none() && rules.is_legal(&at, mv))
        })
    };
    let own = [occasion.man.kind()];
    promotions(rules, occasion, sq).unwrap_or(&own).iter().copied().filter(is_caged).collect()
}
