//! Lèse-majesté: the side that is not to move may be in check in the diagram.

use dawson_fairy::{Facts, Phase, Setup};
use dawson_model::Refusal;

use crate::{Entry, Given};

pub const LESE_MAJESTE: Entry = Entry::new(
    ["LeseMajeste", "LeseMajeste", "LeseMajeste"],
    "The side that is not to move may be in check in the diagram. Its king cannot be captured, so \
     a waiting move can mate.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    // A check that waits in the diagram counts only once a move has been made.
    let is_diagram = setup.memory()?;
    setup.at_start(move |_, at| at.remember(is_diagram, 1));
    setup.record(Phase::Escort, is_diagram, |_| 0);
    setup
        .redefine_check(move |_, at, side, usual| {
            (side == at.to_move || at.recall(is_diagram) == 0) && usual()
        })
        .keeps(Facts::CHECKS_ARE_ATTACKS | Facts::ATTACKS_ARE_CHECKS | Facts::ESCAPES_ARE_FREE)
        .suspended_while(is_diagram);
    Ok(())
}
