//! Lost pieces: a man who would be mated if he were royal leaves the board.

use dawson_fairy::{LastMove, Mark, Phase, Position, Rules, Setup, SquareSet, Supposition};
use dawson_model::Refusal;
use dawson_search::{Game, Pass};

use crate::games::arrivals::{Extra, bound_proof_games};
use crate::{Entry, Given};

pub const LOST_PIECES: Entry = Entry::new(
    ["LostPieces", "VerloreneSteine", "PiecesPerdues"],
    "After each move, and after the pass that shows a threat, every enemy but the king is removed \
     who would be mated if he were the only royal man on the board.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    let trial = setup.supposition()?;
    bound_proof_games(setup, Extra::None);
    setup.effect(Phase::Reckoning, move |turn| {
        if !turn.is_trial {
            lost(turn.rules, turn.at, trial).into_iter().for_each(|sq| _ = turn.remove(sq));
        }
        Ok(())
    });
    setup.effect_of_pass(move |rules, at, why| {
        // Set play starts from the diagram as it stands.
        if why == Pass::Hypothetical && at.last != LastMove::default() {
            lost(rules, at, trial).into_iter().for_each(|sq| _ = at.take(sq));
        }
    });
    Ok(())
}

/// The lost men of the side to move in `at`.
fn lost(rules: &Rules, at: &Position, trial: Supposition) -> SquareSet {
    if trial.holds(at) {
        return SquareSet::EMPTY;
    }
    let mut supposed = trial.made_of(at);
    at.royals().into_iter().for_each(|king| _ = supposed.set(king, at[king].without(Mark::ROYAL)));
    (at.men_of(at.to_move) - at.royals()).filter(|sq| {
        supposed.replace(sq, at[sq].with(Mark::ROYAL));
        let is_mated = rules.is_mate(&supposed);
        supposed.replace(sq, at[sq]);
        is_mated
    })
}
