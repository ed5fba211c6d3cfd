//! Hoppers who change the colour of their hurdles.

use dawson_fairy::{Facts, Phase, Setup};
use dawson_model::{Attributes, Refusal};

use super::hoppers::offer_promotion;
use crate::AttributeEntry;

pub const HURDLE_COLOUR_CHANGING: AttributeEntry = AttributeEntry {
    attribute: Attributes::HURDLE_COLOUR_CHANGING,
    rule: "A man whom he hops over changes colour, unless that man is royal or neutral. \
           Pawns may promote to such hoppers as the diagram has.",
    install,
};

fn install(setup: &mut Setup<'_>) -> Result<(), Refusal> {
    let changing = setup.mark(Attributes::HURDLE_COLOUR_CHANGING);
    setup.track_hurdles();
    offer_promotion(setup);
    setup
        .effect(Phase::Hurdle, move |turn| {
            let hurdle = turn.mv.hurdle.filter(|_| turn.mover.has(changing));
            if let Some(sq) = hurdle.filter(|&sq| turn.at[sq].is_man() && !turn.at[sq].is_royal()) {
                turn.recolour(sq, turn.at[sq].colour().swapped());
            }
            Ok(())
        })
        .keeps(Facts::ESCAPES_ARE_FREE);
    Ok(())
}
