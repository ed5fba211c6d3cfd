//! Witnesses: replies that show that a side is neither mated, stalemated nor compelled to check.
//!
//! **Claim.** Each move that [`Analysis::any_witness`] offers is legal and gives no check. If the
//! side must play its greatest moves, it has at least some legal move.
//!
//! **Facts.** `CHECKS_ARE_ATTACKS` and [`NEEDS`], and [`FOR_CAPTURES`] for a capture. The side has
//! one king, and no king is neutral.
//!
//! **Proof.** A witness is a plain step of a man's own walk, after which no king of either side is
//! attacked. So neither side is in check, and by `ONLY_LIKE_MEN_HINDER` the step is legal unless
//! the man is hindered, which the caller rules out. The step must surely exist: it is a leap to an
//! empty square, which depends on no other square, or it comes from tables that are exact for that
//! man. All attacks on both kings are tested on the board after it. Only men in range of a king can
//! make one, and the mover from where he lands.
//!
//! **Exceptions.** No witness promotes or is a long step, since the position after it would not be
//! known. None is a neutral's, who would attack both kings, and none captures a king. If an enemy
//! king is attacked already, none is offered. In check, only the king's steps, blocks of every open
//! path and captures of a lone checker are tried. That loses witnesses at worst. Where a step must
//! end next to another man, a witness does.
//!
//! **Example.** White Kb6 Bc1, Black Ka8. The step Kb8 is Black's only witness.

use dawson_model::Side;

use super::analysis::Analysis;
use super::light_position::LightPosition;
use crate::{Facts, Kind, Set, Sq};

/// The facts by which a harmless quiet step is legal.
pub(super) const NEEDS: Facts = Facts::PLAIN_QUIET_MOVES.union(Facts::ONLY_LIKE_MEN_HINDER);
/// With these facts too, a capture can be a witness.
const FOR_CAPTURES: Facts =
    Facts::CAPTURES_ARE_AS_FREE.union(Facts::PLAIN_CAPTURES).union(Facts::CAPTORS_STAY);

impl<const W: usize> Analysis<'_, W> {
    /// Whether `side` has a witness in `position` whose squares of departure and arrival pass
    /// `test`. Only the men whose squares pass `is_free` count. The facts must include [`NEEDS`].
    #[inline]
    pub fn any_witness(
        &mut self,
        position: &LightPosition<W>,
        side: Side,
        is_free: impl Fn(&Self, Sq) -> bool,
        mut test: impl FnMut(&mut Self, Sq, Sq) -> bool,
    ) -> bool {
        let (tables, enemy) = (self.tables, side.other());
        let Some(king) = position.king(side) else { return false };
        let (targets, mut aimed) = (position.royals & position.men_of(enemy), Set::EMPTY);
        for target in targets {
            aimed |= self.aimed_at(position, side, target);
        }
        if !self.attacked(position, (side, aimed), position.blocked, targets).is_empty() {
            return false;
        }
        // Whether a step that leaves the king safe gives no check, and passes the test.
        let mut serves = |analysis: &mut Self, from: Sq, to: Sq| {
            let blocked = position.blocked.without(from) | Set::of(to);
            let others = (side, aimed.without(from).without(to));
            let serves = analysis.contacts(position, from, to).is_none_or(|men| !men.is_empty())
                && analysis
                    .hits(tables.entry(side, position.kind(from), to), blocked, targets)
                    .is_empty()
                && analysis.attacked(position, others, blocked, targets).is_empty()
                && test(analysis, from, to);
            analysis.dependencies.leaving |= Set::of(from).when(serves);
            analysis.dependencies.arriving |= Set::of(to).when(serves);
            serves
        };

        let entry = tables.entry(side, position.kind(king), king);
        let prey =
            (position.men_of(enemy) - position.royals).when(self.facts.contains(FOR_CAPTURES));
        let captures =
            (prey & tables.around(side, king).steps).when(position.kind(king) == Kind::KING);
        let steps = (entry.leaps - position.blocked) | (entry.leaps & captures);
        let enemies = (enemy, position.men_of(enemy));
        let attacked =
            self.attacked(position, enemies, position.blocked.without(king), steps | Set::of(king));
        let steps = steps - attacked;
        if !steps.is_empty() && is_free(self, king) && steps.any(|to| serves(self, king, to)) {
            return true;
        }

        // A check can only be blocked, or the checker captured.
        let threats = self.aimed_at(position, enemy, king);
        let (is_check, mut useful, mut checker) = (attacked.contains(king), Set::FULL, Set::EMPTY);
        for from in threats.when(is_check) {
            let paths = tables.paths(tables.entry(enemy, position.kind(from), from), king);
            for path in paths.iter().filter(|path| path.is_open(position.blocked)) {
                useful &= path.clear;
                checker.insert(from);
            }
        }
        let checker = (checker & prey).when(!checker.has_several());
        let men = position.men_of(side).without(king) - enemies.1;
        men.when(!(useful | checker).is_empty()).any(|from| {
            let entry = tables.entry(side, position.kind(from), from);
            let is_exact = entry.captures_plainly || entry.is_regular && tables.makes_moves;
            let uses_paths = (is_check || tables.contacts.is_some())
                && is_exact
                && (entry.quiet.meets(useful) || entry.victims.meets(checker));
            let moves = if uses_paths {
                let reach = tables.reach(entry, position.blocked);
                (((reach.quiet & useful) - position.blocked) | (reach.attacks & checker))
                    - entry.zone
                    - entry.long_steps
            } else {
                (entry.leaps & useful) - position.blocked
            };
            !moves.is_empty()
                && is_free(self, from)
                && moves.any(|to| {
                    let blocked = position.blocked.without(from) | Set::of(to);
                    let threats = (enemy, threats.without(to));
                    self.dependencies.arriving |= entry.needs.when(uses_paths);
                    self.dependencies.leaving |=
                        entry.needs.when(uses_paths && !entry.captures_plainly);
                    self.attacked(position, threats, blocked, Set::of(king)).is_empty()
                        && serves(self, from, to)
                })
        })
    }
}
