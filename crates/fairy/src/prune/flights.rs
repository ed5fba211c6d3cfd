//! The flights of a king: the steps that the [mate filter](super::mate_filter) must see attacked.
//!
//! **Claim.** If a flight is not attacked once the king has left his square, the defender can move.
//!
//! **Facts and proof.** By `CHECKS_ARE_ATTACKS` such a step leaves the king out of check, unless it
//! changes more than his square. One of these cases then makes it legal. A royal man with another
//! walk than the king's has no flights.
//!
//! - If quiet moves are plain and flights are free, each empty neighbour that no mask bars is one.
//!   `FLIGHTS_FROM_CHECK_ARE_FREE` is enough if a check is demanded too.
//! - With `ESCAPES_ARE_FREE` and `PLAIN_CAPTURES`, so is a neighbour that holds an attacker who is
//!   no king. No path depends on its own end, so taking him changes no attack on that square.
//! - If quiet moves have effects, a step counts only if the king stays where he lands, and what he
//!   leaves behind can neither attack him there nor be a hurdle.
//! - If only like men hinder each other, a step counts if the king is not hindered, does not
//!   promote and cannot check: neither he nor any other defender is then in range of an attacking
//!   king. Only a move of a king, of a man with a king's walk or of a neutral can change that. The
//!   mate filter exempts those men from the flights until their move is judged in full. Where a
//!   step must end next to another man, it counts if there are two, since a plain move takes away
//!   one.
//!
//! **Example.** White Kb6 Rh1, Black Ka8. The flights are a7, b7 and b8, and only b8 is not
//! attacked.

use dawson_model::Side;

use super::analysis::Analysis;
use super::light_position::LightPosition;
use crate::{Cause, Facts, Kind, Set, Sq};

/// The fact by which an unattacked flight shows that a side can move, if it is `in_check` or not.
#[inline(always)]
pub(super) fn freedom(in_check: bool) -> Facts {
    if in_check { Facts::FLIGHTS_FROM_CHECK_ARE_FREE } else { Facts::FLIGHTS_ARE_FREE }
}

impl<const W: usize> Analysis<'_, W> {
    /// The men whom the king of `side` is as free to take as he is to make a quiet step.
    #[inline(always)]
    fn kings_prey(&self, position: &LightPosition<W>, side: Side) -> Set<W> {
        let may_capture = self.facts.contains(Facts::ESCAPES_ARE_FREE | Facts::PLAIN_CAPTURES);
        (position.men_of(side.other()) - position.royals).when(may_capture)
    }

    /// The squares to which the king of `side`, on `king`, can step unless they are attacked.
    /// `in_check` tells whether he will be in check when he is to move.
    #[inline(always)]
    pub fn flights(
        &mut self,
        position: &LightPosition<W>,
        (side, king): (Side, Sq),
        in_check: bool,
    ) -> Set<W> {
        let obstacles = position.blocked - self.kings_prey(position, side);
        let steps = self.tables.around(side, king).steps - obstacles;
        if position.kind(king) != Kind::KING {
            Set::EMPTY
        } else if self.facts.contains(freedom(in_check) | Facts::PLAIN_QUIET_MOVES) {
            steps
        } else if self.facts.contains(Facts::FLIGHTS_ARE_FREE)
            || self.facts.contains(Facts::ONLY_LIKE_MEN_HINDER)
        {
            self.safe_steps(position, side, king, steps)
        } else {
            Set::EMPTY
        }
    }

    /// Those of `steps` that are flights of the king on `king`, although the rules bind or alter
    /// quiet moves.
    #[inline(never)]
    fn safe_steps(
        &mut self,
        position: &LightPosition<W>,
        side: Side,
        king: Sq,
        steps: Set<W>,
    ) -> Set<W> {
        let (rules, tables, facts, enemy) = (self.rules, self.tables, self.facts, side.other());
        if facts.contains(Facts::FLIGHTS_ARE_FREE) {
            // The step must leave him where he is put, and nothing behind that could harm him.
            let man = position.man(side, king);
            let trail = tables.effects.of(rules, Cause::Trail, man, king);
            let is_safe = trail.fills.is_empty() || !tables.has_hurdles;
            let steps = (steps - trail.attacks[enemy.index()]).when(is_safe);
            return steps
                - steps.when(tables.effects.alter_quiet_movers).filter(|to| {
                    let effect = tables.effects.of(rules, Cause::QuietMove, man, to);
                    effect.fills != Set::of(to) || !effect.attacks[enemy.index()].is_empty()
                });
        }
        if !facts.contains(Facts::PLAIN_QUIET_MOVES) || self.may_be_hindered(position, side, king) {
            return Set::EMPTY;
        }
        // A step is harmless if no man of the side is then within range of a king.
        let mut steps = (steps - tables.entry(side, Kind::KING, king).zone)
            .filter(|to| self.contacts(position, king, to).is_none_or(Set::has_several));
        for target in position.royals & position.men_of(enemy) {
            let aimed = self.aimed_at(position, side, target).without(king);
            steps = (steps - tables.origins(side, Kind::KING, target)).when(aimed.is_empty());
        }
        steps
    }

    /// Whether the king of `side`, who is in check on `king`, has a flight that nobody attacks.
    #[inline(always)]
    pub fn has_flight(&mut self, position: &LightPosition<W>, side: Side, king: Sq) -> bool {
        let (enemy, flights) = (side.other(), self.flights(position, (side, king), true));
        let men = (enemy, position.men_of(enemy));
        self.attacked(position, men, position.blocked.without(king), flights) != flights
    }
}
