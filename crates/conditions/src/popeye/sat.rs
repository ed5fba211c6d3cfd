//! SAT: a king is in check when he has a flight.

use dawson_fairy::{Level, Move, Position, Power, Rules, Setup, with_moves};
use dawson_model::vocabulary::Operand;
use dawson_model::{Refusal, Side};

use super::peril::Peril;
use crate::{Entry, Given};

pub const SAT: Entry = Entry::new(
    ["SAT", "SAT", "SAT"],
    "A king is in check if he has a flight, and not otherwise: a square of his own walk that is \
     not attacked, whether or not other rules let him go there. \
     A number after the name is how many such flights make a check; an attacked king then \
     needs one more.",
    install,
)
.operand(Operand::Words(|word| word.bytes().all(|c| c.is_ascii_digit())));

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let needed = match given.words()[..] {
        [] => Some(1),
        [number] => number.parse().ok().filter(|&flights| flights > 0),
        _ => None,
    };
    let needed = needed
        .map(|flights: u8| usize::from(flights))
        .ok_or_else(|| setup.refusal("takes one number of flights, from 1 to 255"))?;
    let peril = Peril::of(setup);
    setup.redefine_check(move |rules, at, side, _| {
        let side = peril.target(side);
        let needed = needed + usize::from(needed > 1 && peril.holds(rules, at, side));
        has_flights(rules, at, side, needed, peril)
    });
    Ok(())
}

/// Whether the king of `side` has at least `needed` flights, which is 1 or more.
pub fn has_flights(rules: &Rules, at: &Position, side: Side, needed: usize, peril: Peril) -> bool {
    let view = rules.view(at, side, Level::Capture);
    if peril.is_usual()
        && let Some(has_flights) = rules.has_safe_steps(at, side, needed)
    {
        return has_flights;
    }
    // What would follow the step, such as a rebirth, does not count.
    let is_safe = |mv: &&Move| {
        if peril.is_usual()
            && let Some(is_safe) = rules.known_safety(at, side, **mv)
        {
            return is_safe;
        }
        let mut after = at.clone();
        let king = after.take(mv.from);
        // The square is tested as it is, unless only the capture of a king can tell.
        if rules.switches().checks_are_played_out {
            after.set(mv.to, king);
        }
        !peril.holds_on(rules, &after, side, mv.to)
    };
    with_moves(|moves| {
        for king in at.royals_of(side) {
            let own = Power::of(at[king].kind());
            match rules.borrows(own.kind) {
                true => view.powers(king).into_iter().for_each(|lent| view.walk(king, lent, moves)),
                false => view.walk(king, own, moves),
            }
        }
        let prey = at.men_of(side.other()) - at.royals();
        let steps = moves.iter().filter(|mv| mv.victim.is_none_or(|sq| prey.contains(sq)));
        steps.filter(is_safe).nth(needed - 1).is_some()
    })
}
