//! What the attributes share that act on a hopper's hurdle.

use dawson_fairy::{Facts, Setup};
use dawson_model::{Alteration, Attributes};

const OF_HOPPERS: Attributes =
    Attributes::HURDLE_COLOUR_CHANGING.union(Attributes::BUL).union(Attributes::DOB);

/// Shared once the promotions are on offer.
struct Offered;

/// A pawn promotes to a hopper with or without these attributes, as the diagram has him.
pub fn offer_promotion(setup: &mut Setup<'_>) {
    if setup.shared::<Offered>().is_some() {
        return;
    }
    setup.share(Offered);
    let mut models: Vec<_> =
        setup.men().map(|man| (man.walk, man.attributes & OF_HOPPERS)).collect();
    models.sort_unstable();
    models.dedup();
    let used = models.iter().fold(Attributes::empty(), |all, &(_, attributes)| all | attributes);
    let marks: Vec<_> = used.iter().map(|attribute| (attribute, setup.mark(attribute))).collect();
    setup
        .after_promotion(move |turn, sq| {
            let walk = turn.rules.walk(turn.at[sq].kind());
            let mut options = models.iter().filter(|model| model.0 == walk).map(|model| model.1);
            let chosen =
                turn.choose(options.clone().count()).ok().and_then(|index| options.nth(index));
            if let Some(attributes) = chosen.filter(|attributes| !attributes.is_empty()) {
                let own = marks.iter().filter(|(attribute, _)| attributes.contains(*attribute));
                let man = own.fold(turn.at[sq], |man, &(_, mark)| man.with(mark));
                turn.at.set(sq, man);
                turn.note_alteration(sq, |rules| Alteration::Attributes(rules.man(man)));
            }
        })
        .keeps(Facts::PLAIN_MOVES);
}
