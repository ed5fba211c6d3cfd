//! The modifiers that name a type of a condition.

use dawson_fairy::Setup;
use dawson_model::Refusal;
use dawson_model::vocabulary::ModifierSyntax;

use crate::{Given, modifier};

pub const TYPE_1: ModifierSyntax = modifier(["Type1", "Typ1", "Type1"]);
pub const TYPE_2: ModifierSyntax = modifier(["Type2", "Typ2", "Type2"]);
pub const TYPE_3: ModifierSyntax = modifier(["Type3", "Typ3", "Type3"]);
pub const TYPE_C: ModifierSyntax = modifier(["TypeC", "TypC", "TypeC"]);
pub const TYPE_D: ModifierSyntax = modifier(["TypeD", "TypD", "TypeD"]);

/// The index of whichever of `types` is given. Two of them are refused.
pub fn chosen_type(
    setup: &Setup<'_>,
    given: &Given<'_>,
    types: &[ModifierSyntax],
) -> Result<Option<usize>, Refusal> {
    let mut chosen = (0..types.len()).filter(|&index| given.has(types[index]));
    match (chosen.next(), chosen.next()) {
        (Some(first), Some(second)) => {
            let [first, second] = [first, second].map(|index| types[index].names.english());
            Err(setup.refusal(&format!("cannot be both {first} and {second}")))
        }
        (first, _) => Ok(first),
    }
}
