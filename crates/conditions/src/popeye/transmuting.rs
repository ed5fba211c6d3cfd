//! Transmuting and reflective kings, who move like the men that attack them.

use dawson_fairy::{Cause, Facts, Level, Power, Powers, Setup, Sq, SquareSet, View};
use dawson_model::{Refusal, Side};

use crate::Entry;
use crate::observers::MovesNeedObservations;

macro_rules! kings {
    ($names:expr, $rule:literal, $sides:expr, $own_walk:ident) => {
        Entry::new($names, $rule, |setup, _| install(setup, &$sides, OwnWalk::$own_walk))
    };
}

pub const TRANSMUTED: Entry = kings!(
    ["TransmutedKings", "TransmutierendeKoenige", "RoisTransmutes"],
    "An attacked king moves, captures and checks only like the men who attack him. \
     He guards and paralyses as a plain king.",
    Side::BOTH,
    Lost
);
pub const WHITE_TRANSMUTED: Entry = kings!(
    ["WhiteTransmutedKing", "WeisserTransmutierenderKoenig", "BlancRoiTransmute"],
    "TransmutedKings, for White only.",
    [Side::White],
    Lost
);
pub const BLACK_TRANSMUTED: Entry = kings!(
    ["BlackTransmutedKing", "SchwarzerTransmutierenderKoenig", "NoirRoiTransmute"],
    "TransmutedKings, for Black only.",
    [Side::Black],
    Lost
);
pub const REFLECTIVE: Entry = kings!(
    ["ReflectiveKings", "ReflektierendeKoenige", "RoisReflecteurs"],
    "An attacked king also moves, captures and checks like the men who attack him.",
    Side::BOTH,
    Kept
);
pub const WHITE_REFLECTIVE: Entry = kings!(
    ["WhiteReflectiveKing", "WeisserReflektierenderKoenig", "BlancRoiReflecteur"],
    "ReflectiveKings, for White only.",
    [Side::White],
    Kept
);
pub const BLACK_REFLECTIVE: Entry = kings!(
    ["BlackReflectiveKing", "SchwarzerReflektierenderKoenig", "NoirRoiReflecteur"],
    "ReflectiveKings, for Black only.",
    [Side::Black],
    Kept
);

/// What becomes of an attacked king's own walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OwnWalk {
    Lost,
    Kept,
}

/// Lends the kings of `sides` the walks of their attackers.
pub fn install(setup: &mut Setup<'_>, sides: &'static [Side], own: OwnWalk) -> Result<(), Refusal> {
    claim_kings(setup, sides)?;
    setup
        .lend(move |view, sq, powers| {
            let Some(enemy) = attackers_view(view, sq, sides) else { return };
            let taken = attacking_walks(enemy, sq);
            if !taken.is_empty() {
                // An attacked king ignores a walk that another rule lends him.
                powers.clear();
                powers.extend((own == OwnWalk::Kept).then(|| Power::of(view.at[sq].kind())));
                powers.extend(taken);
            }
        })
        .keeps(Facts::WALKS_START_IN_PLACE)
        .lends_to_attacked_kings()
        .declare(Cause::LentWalk, |rules, man, _, visit| {
            for kind in rules.kinds().filter(|_| man.is_royal()) {
                visit(man.with_kind(kind), SquareSet::EMPTY);
            }
        });
    Ok(())
}

/// Reserves the matter of how some sides' kings move.
pub fn claim_kings(setup: &mut Setup<'_>, sides: &[Side]) -> Result<(), Refusal> {
    MovesNeedObservations::share(setup);
    let matters = ["how White's king moves", "how Black's king moves"];
    sides.iter().try_for_each(|side| setup.claim(matters[side.index()]))
}

/// The view in which to seek the attackers of the man on `sq`, if he is a king of one of `sides`.
/// He is a plain king while any king's attackers are sought, and where he only guards or observes.
#[inline]
pub fn attackers_view<'a>(view: View<'a>, sq: Sq, sides: &[Side]) -> Option<View<'a>> {
    let applies = view.at[sq].is_royal()
        && sides.contains(&view.side)
        && !view.nested
        && view.level >= Level::Capture;
    applies.then(|| View { nested: true, ..view.opponent().at_level(Level::Observation) })
}

/// The walks by which the side of `enemy` attacks `king`.
pub fn attacking_walks(enemy: View<'_>, king: Sq) -> Powers {
    let mut walks = Powers::new();
    for from in enemy.men().without(king) {
        for power in enemy.powers(from) {
            if !walks.contains(&Power::of(power.kind)) && enemy.attacks_as(from, power, king) {
                walks.push(Power::of(power.kind));
            }
        }
    }
    walks
}
