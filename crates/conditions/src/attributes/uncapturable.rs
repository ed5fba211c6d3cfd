//! Men who cannot be captured.

use dawson_fairy::{Facts, Setup};
use dawson_model::{Attributes, Refusal};

use crate::AttributeEntry;

pub const UNCAPTURABLE: AttributeEntry = AttributeEntry {
    attribute: Attributes::UNCAPTURABLE,
    rule: "The man cannot be captured, not even en passant. Checks are as usual.",
    install,
};

/// Shared once the rule is in force.
struct Installed;

pub fn install(setup: &mut Setup<'_>) -> Result<(), Refusal> {
    if setup.shared::<Installed>().is_none() {
        let uncapturable = setup.mark(Attributes::UNCAPTURABLE);
        setup.share(Installed);
        setup
            .restrict_moves(move |view, mv| {
                mv.victim.is_none_or(|sq| !view.at[sq].has(uncapturable))
            })
            .keeps(Facts::QUIET_MOVES_ARE_FREE);
    }
    Ok(())
}
