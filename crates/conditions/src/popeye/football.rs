//! Football: a man who reaches a side line may be substituted.

use dawson_fairy::walks::Role;
use dawson_fairy::{Board, Cause, Facts, Kind, Phase, Piece, Rules, Setup, Sq, SquareSet};
use dawson_model::Refusal;
use dawson_model::vocabulary::Operand;

use super::changes::{mover, substitute};
use crate::{Entry, Given};

pub const FOOTBALL: Entry = Entry::new(
    ["Football", "Fussball", "Football"],
    "A man other than a king who lands on the a-file or the h-file may become any of the pieces \
     listed. With no list he may become a pawn or any officer in play.",
    install,
)
.operand(Operand::Walks);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let listed: Vec<Kind> = given.walks().into_iter().map(|walk| setup.kind(walk)).collect();
    let bench = move |rules: &Rules, man: Piece, sq: Sq| -> Vec<Kind> {
        if man.is_royal() || !is_side_line(rules.board(), sq) {
            return Vec::new();
        }
        let is_substitute = |kind: Kind| match listed.is_empty() {
            true => kind == Kind::PAWN || rules.role(kind) == Role::Officer,
            false => listed.contains(&kind) && rules.role(kind) != Role::Royal,
        };
        rules.kinds().filter(|&kind| kind != man.kind() && is_substitute(kind)).collect()
    };
    let declared = bench.clone();
    setup
        .effect(Phase::Substitute, move |turn| {
            let Some(sq) = mover(turn) else { return Ok(()) };
            let bench = bench(turn.rules, turn.at[sq], sq);
            if let Some(index) = turn.choose(bench.len() + 1)?.checked_sub(1) {
                substitute(turn, sq, bench[index]);
            }
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .declare(Cause::Change, move |rules, man, sq, visit| {
            for kind in declared(rules, man, sq) {
                visit(man.with_kind(kind), SquareSet::of(sq));
            }
        });
    Ok(())
}

fn is_side_line(board: &Board, sq: Sq) -> bool {
    [0, board.geometry().files - 1].contains(&board.square(sq).file)
}
