//! Republican chess: a king appears only where he is mated.

use dawson_fairy::{Kind, Mark, Phase, Piece, Position, Rules, Setup, SquareSet, Supposition};
use dawson_model::Refusal;
use dawson_search::Game;

use super::types::{TYPE_1, TYPE_2, chosen_type};
use crate::{Entry, Given};

pub const REPUBLICAN: Entry = Entry::new(
    ["RepublicanChess", "RepublikanerSchach", "EchecsRepublicains"],
    "After a move, a missing enemy king may be put on any empty square where he is mated. Under \
     Type1 that ends the play. Under Type2, the default, the mated side may still answer with a \
     move that lifts the check by putting the other king in mate.",
    install,
)
.kingless()
.modifiers(&[TYPE_1, TYPE_2]);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    setup.claim("who is royal")?;
    let ends_play = chosen_type(setup, given, &[TYPE_1, TYPE_2])? == Some(0);
    let no_placing = setup.supposition()?;
    setup.expect_extra_men(2);
    setup.give_up_facts();
    setup.effect(Phase::Settle, move |turn| {
        let (rules, enemy) = (turn.rules, turn.side.other());
        if turn.is_trial || no_placing.holds(turn.at) || !turn.at.royals_of(enemy).is_empty() {
            return Ok(());
        }
        let king = Piece::new(Kind::KING, enemy.into()).with(Mark::ROYAL);
        let squares = turn.once(|at| mating_squares(rules, at, king, no_placing));
        if let Some(sq) = squares.into_iter().nth(turn.choose(squares.len() + 1)?) {
            turn.add(sq, king);
            no_placing.set(turn.at, ends_play);
        }
        Ok(())
    });
    Ok(())
}

/// The squares on which `king`, of the side to move, would be mated without giving check.
fn mating_squares(rules: &Rules, at: &Position, king: Piece, no_placing: Supposition) -> SquareSet {
    let mut supposed = no_placing.made_of(at);
    (rules.board().all() - at.blocked()).filter(|sq| {
        supposed.set(sq, king);
        let is_mated = rules.is_mate(&supposed) && !rules.in_check(&supposed, at.to_move.other());
        supposed.take(sq);
        is_mated
    })
}
