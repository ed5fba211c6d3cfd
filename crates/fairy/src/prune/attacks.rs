//! Attacks and checks in a position, straight from the chart.

use dawson_model::Side;

use super::chart::{Chart, Charts, with_chart};
use super::loans::Loans;
use crate::{Level, Move, Position, Rules, Set, Sq, SquareSet};

impl Charts {
    /// Those of a side's men on some squares whose own walks have an open lane to a square. A man
    /// without routes always has one.
    #[inline(always)]
    pub fn attackers(&self, at: &Position, side: Side, men: SquareSet, target: Sq) -> SquareSet {
        with_chart!(self, |chart| chart.attackers(at, side, men.resized(), target).resized())
    }

    /// Whether an open lane of a side's man on a square is a capture and no more.
    #[inline(always)]
    pub fn strikes(&self, at: &Position, side: Side, from: Sq) -> bool {
        with_chart!(self, |chart| chart.post(side, at[from].kind(), from).strikes)
    }

    /// Whether one of a side's kings is attacked, if the lanes settle that.
    #[inline(always)]
    pub fn tell_check(&self, rules: &Rules, at: &Position, side: Side) -> Option<bool> {
        with_chart!(self, |chart| chart.tell_check(rules, at, side))
    }
}

impl<const W: usize> Chart<W> {
    /// Whether the man on a square, who serves a side, has an open lane to another.
    #[inline(always)]
    fn has_lane(
        &self,
        at: &Position,
        (side, from): (Side, Sq),
        blocked: Set<W>,
        target: Sq,
    ) -> bool {
        let post = self.post(side, at[from].kind(), from);
        post.victims.contains(target) && self.has_open_lane(post, target, blocked)
    }

    #[inline(always)]
    fn attackers(&self, at: &Position, side: Side, men: Set<W>, target: Sq) -> Set<W> {
        let (blocked, mut attackers) = (at.blocked().resized(), Set::EMPTY);
        for from in men & self.around(side, target).horizon {
            if self.has_lane(at, (side, from), blocked, target) {
                attackers.insert(from);
            }
        }
        attackers
    }

    /// Whether one of a side's men has an open lane to a square, on a board with these obstacles.
    #[inline(always)]
    pub(super) fn attacks(
        &self,
        at: &Position,
        (side, men): (Side, Set<W>),
        blocked: Set<W>,
        target: Sq,
    ) -> bool {
        for from in men & self.around(side, target).horizon {
            if self.has_lane(at, (side, from), blocked, target) {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn tell_check(&self, rules: &Rules, at: &Position, side: Side) -> Option<bool> {
        let (enemy, kings) = (side.other(), at.royals_of(side).resized::<W>());
        if !self.is_complete || at.passant.is_some_and(|passant| kings.contains(passant.pawn)) {
            return None;
        }
        if self.has_borrowers {
            return self.tell_borrowed_check(rules, at, side);
        }
        for king in kings {
            if self.attacks(at, (enemy, at.men_of(enemy).resized()), at.blocked().resized(), king) {
                return if self.tells_checks {
                    Some(true)
                } else {
                    self.judge_check(rules, at, side)
                };
            }
        }
        Some(false)
    }

    /// The same, where some men borrow their walks.
    #[inline(never)]
    fn tell_borrowed_check(&self, rules: &Rules, at: &Position, side: Side) -> Option<bool> {
        let (loans, kings) = (Loans::new(rules, self, at), at.royals_of(side).resized::<W>());
        match rules.is_exhaustive {
            false if !kings.any(|king| loans.may_attack(side.other(), king)) => Some(false),
            false if self.has_plain_checks => Some(true),
            _ => None,
        }
    }

    /// Whether the rules count an open lane to one of a side's kings, if those are bare captures.
    #[inline(never)]
    fn judge_check(&self, rules: &Rules, at: &Position, side: Side) -> Option<bool> {
        let enemy = rules.view(at, side.other(), Level::Check);
        for king in at.royals_of(side).resized::<W>() {
            for from in self.attackers(at, enemy.side, enemy.men().resized(), king) {
                if rules.is_exhaustive || !self.post(enemy.side, at[from].kind(), from).strikes {
                    return None;
                }
                if enemy.counts(Move::capture(from, king)) {
                    return Some(true);
                }
            }
        }
        Some(false)
    }
}
