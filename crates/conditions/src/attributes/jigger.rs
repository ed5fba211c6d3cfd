//! Jiggers, who must land next to another man.

use dawson_fairy::Phase;
use dawson_model::Attributes;

use crate::AttributeEntry;

pub const JIGGER: AttributeEntry = AttributeEntry {
    attribute: Attributes::JIGGER,
    rule: "The man's move, capture or check must end next to another man.",
    install: |setup| {
        let jigger = setup.mark(Attributes::JIGGER);
        setup.play_out_checks();
        setup.play_out_observations();
        setup.judge(Phase::Judge, move |turn| {
            let arrival = turn.arrival().filter(|_| turn.mover.has(jigger));
            arrival.is_none_or(|sq| turn.board().neighbours(sq).meets(turn.at.men()))
        });
        Ok(())
    },
};
