//! Magic squares, which change the colour of whoever arrives on them.

use dawson_fairy::{Facts, Phase, Setup, SquareSet};
use dawson_model::Refusal;
use dawson_model::vocabulary::Operand;

use super::common::{change_sides, listed_squares};
use super::types::{TYPE_1, TYPE_2};
use crate::{Entry, Given};

pub const MAGIC_SQUARES: Entry = Entry::new(
    ["MagicSquares", "MagischeFelder", "CaseMagique"],
    "A man who arrives on one of the squares listed changes colour, unless he is royal or neutral. \
     Under Type2 he does so before a rebirth of AntiCirce, and not after it.",
    install,
)
.operand(Operand::Squares)
.modifiers(&[TYPE_1, TYPE_2]);

/// Shared with the squares on which a captor changes sides before he is reborn.
pub struct TurnsCaptors(pub SquareSet);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let (magic, is_early) = (listed_squares(setup, given)?, given.has(TYPE_2));
    if is_early {
        setup.share(TurnsCaptors(magic));
        setup.give_up_facts();
    }
    setup
        .effect(if is_early { Phase::Tribute } else { Phase::Recolour }, move |turn| {
            if let Some(sq) = turn.arrival().filter(|&sq| magic.contains(sq)) {
                change_sides(turn, sq);
            }
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE)
        .declare_change(move |_, man, sq| {
            let turns = magic.contains(sq) && !man.is_royal();
            if turns { man.with_colour(man.colour().swapped()) } else { man }
        });
    Ok(())
}
