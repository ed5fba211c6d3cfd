//! The capture that led to the diagram, for a rebirth that is put off.

use dawson_model::Placed;
use dawson_model::vocabulary::Operand;

use crate::Entry;

pub const LAST_CAPTURE: Entry = Entry::new(
    ["LastCapture", "LetzterSchlag", "DernierePrise"],
    "The move before the diagram captured this man on this square, so under Circe Parrain or \
     LastMove the first move brings him back.",
    |setup, given| {
        let Some(victim) = given.man() else { return Ok(()) };
        if !victim.man.attributes.is_empty() {
            return Err(setup.refusal("takes a man without attributes"));
        }
        if setup.twin.options.en_passant.is_some() {
            return Err(setup.refusal("cannot be combined with Option EnPassant"));
        }
        setup.share(LastCapture(victim));
        Ok(())
    },
)
.operand(Operand::Man);

/// Shared with the victim of the move before the diagram.
#[derive(Clone, Copy)]
pub struct LastCapture(pub Placed);
