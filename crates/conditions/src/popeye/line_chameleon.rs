//! Line chameleon chess: an officer becomes the one whose file he lands on.

use dawson_fairy::{Cause, Facts, Kind, Phase, Piece, Rules, Sq, SquareSet};

use super::changes::mover;
use crate::Entry;

pub const LINE_CHAMELEON: Entry = Entry::new(
    ["LineChameleonChess", "LinienChamaeleonSchach", "EchecsCameleonLigne"],
    "A queen, rook, bishop or knight, even one just promoted, becomes the officer whose file he \
     lands on. On the e-file he stays as he is, and so does a castling rook.",
    |setup, _| {
        setup
            .effect(Phase::Substitute, |turn| {
                if let Some(sq) = mover(turn) {
                    turn.transform(sq, changed(turn.rules, turn.at[sq], sq).kind());
                    if turn.at[sq].kind() != turn.mover.kind() {
                        turn.rules.renew_castling(turn.at, sq);
                    }
                }
                Ok(())
            })
            .keeps(Facts::ESCAPES_ARE_FREE)
            .declare(Cause::Change, |rules, man, sq, visit| {
                let promotes = rules.promotions(man, sq).is_some();
                let officer = if promotes { man.with_kind(Kind::QUEEN) } else { man };
                visit(changed(rules, officer, sq), SquareSet::of(sq));
            });
        Ok(())
    },
);

fn changed(rules: &Rules, man: Piece, sq: Sq) -> Piece {
    if !(Kind::KNIGHT..=Kind::QUEEN).contains(&man.kind()) {
        return man;
    }
    man.with_kind(match rules.board().square(sq).file {
        0 | 7 => Kind::ROOK,
        1 | 6 => Kind::KNIGHT,
        2 | 5 => Kind::BISHOP,
        3 => Kind::QUEEN,
        _ => man.kind(),
    })
}
