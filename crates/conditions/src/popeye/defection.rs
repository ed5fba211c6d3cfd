//! Conditions under which a man changes sides by where his move ends.

use dawson_fairy::{Facts, Move, Phase, Piece, Rules, Setup, Sq};
use dawson_model::{Colour, Refusal, Side};
use dawson_search::Pass;

use super::changes::mover;
use crate::{Entry, Given};

pub const PURSUIT: Entry = Entry::new(
    ["ChameleonPursuit", "ChamaeleonVerfolgung", "CameleonPoursuite"],
    "A man who lands on the square that the previous move left goes over to the opponent, unless \
     he is royal or neutral.",
    pursuit,
);

pub const DARK_SIDE: Entry = Entry::new(
    ["DarkSide", "DarkSide", "DarkSide"],
    "A man who ends a move in the opponent's half goes over to him, unless he is royal or neutral.",
    |setup, _| in_enemy_half(setup, &Side::BOTH),
);

pub const TRAITOR: Entry = Entry::new(
    ["TraitorChess", "TraitorChess", "EchecsTraitor"],
    "A black man other than the king who ends a move on ranks 1 to 4 turns white. This is not \
     written in the move.",
    |setup, _| in_enemy_half(setup, &[Side::Black]),
);

fn defector(man: Piece) -> Piece {
    if man.is_royal() { man } else { man.with_colour(man.colour().swapped()) }
}

fn pursuit(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    let left = setup.memory()?;
    let word = |sq| u64::from(Sq::pack(Some(sq)));
    setup
        .effect(Phase::Recolour, move |turn| {
            let pursues = turn.before.recall(left) == word(turn.mv.to);
            let arrival =
                mover(turn).filter(|&sq| pursues && !turn.at[sq].serves(turn.side.other()));
            arrival.inspect(|&sq| turn.recolour(sq, defector(turn.at[sq]).colour()));
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .declare_change(|_, man, _| defector(man));
    setup.record(
        Phase::Judge,
        left,
        move |turn| if turn.mv == Move::NULL { 0 } else { word(turn.mv.from) },
    );
    setup.on_pass(move |at, why| {
        if why == Pass::Hypothetical {
            at.remember(left, 0);
        }
    });
    Ok(())
}

fn in_enemy_half(setup: &mut Setup<'_>, sides: &'static [Side]) -> Result<(), Refusal> {
    setup.claim("who changes sides in the opponent's half")?;
    let arrived = move |rules: &Rules, man: Piece, sq: Sq| {
        let board = rules.board();
        let is_abroad = |&side: &Side| {
            man.colour() == Colour::from(side)
                && board.rank_for(side, sq) >= board.geometry().ranks / 2
        };
        if sides.iter().any(is_abroad) { defector(man) } else { man }
    };
    setup
        .effect(Phase::Recolour, move |turn| {
            if let Some(sq) = mover(turn).filter(|&sq| turn.at[sq].serves(turn.side)) {
                let man = arrived(turn.rules, turn.at[sq], sq);
                // Popeye's notation has no sign for a traitor's change.
                if sides.len() > 1 {
                    turn.recolour(sq, man.colour());
                } else if man != turn.at[sq] {
                    turn.at.set(sq, man);
                    turn.rules.renew_castling(turn.at, sq);
                }
            }
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .declare_change(arrived);
    Ok(())
}
