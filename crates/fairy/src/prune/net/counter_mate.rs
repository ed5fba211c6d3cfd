//! The last moves after which a step of the defender's king could mate. The [net](super) keeps
//! them where the defender is to be compelled to mate, since such a step refutes nothing.
//!
//! **Claim.** After a legal move that is not kept here, no step of the defender's king to a flight
//! mates.
//!
//! **Facts.** Those of the net. Mate needs check, and the attacker has one king.
//!
//! **Proof.** The step mates only if some defender then has the attacker's king in range: one of
//! the men, a trail, or the king from his flight. If every open path is a check, none was open
//! after the legal last move, so a man who stands still needs a path that the step opens: one that
//! passes the king's square, or has a hurdle on a flight. Besides, each flight of the attacker's
//! king must be in some defender's range, or filled by the defender's king or the last move.
//!
//! **Exceptions.** A move is kept if its man may change sides or go elsewhere, and a king's if he
//! may be changed at all, or captures with effects. The defenders that a capture's effects may
//! bring count with their whole ranges. Where a proviso puts that king's flights in doubt, a
//! check is enough.
//!
//! **Example.** White Ka1 Pa2 Bb1 Sh1, Black Kd4 Bh8. A step of the black king off the long
//! diagonal mates, so Sg3 is kept although it leaves him flights.

use super::place;
use super::scene::{Attacker, Defence, Scene};
use crate::tables::SquareEntry;
use crate::{Kind, Piece, Set, Sq};

/// What the defenders could do to the attacker's king once their own has stepped.
#[derive(Clone, Copy, Default)]
pub(super) struct Counters {
    /// The attacker's king, unless no step is feared.
    pub king: Option<Sq>,
    /// His square, and those to which he could move.
    pub squares: Set<1>,
    /// Those of `squares` on which he could be checked.
    pub checks: Set<1>,
    /// The squares that the defenders could attack or their king could fill.
    pub held: Set<1>,
    /// The squares on which he has no flights that count.
    pub stranded: Set<1>,
}

impl Counters {
    /// These counters and those of a defender who could attack `range`, whatever the step.
    #[inline(always)]
    pub fn with(&self, range: Set<1>) -> Self {
        Self { checks: self.checks | range & self.squares, held: self.held | range, ..*self }
    }
}

/// The arrivals after which a step of the defender's king could mate.
#[derive(Clone, Copy, Default)]
pub(super) struct Risks {
    of_king: Set<1>,
    of_others: Set<1>,
    /// Every square if a step is feared at all, and otherwise none.
    feared: Set<1>,
}

impl Risks {
    /// Those of a step by `attacker`.
    #[inline(always)]
    pub fn of(&self, attacker: &Attacker<'_>) -> Set<1> {
        match attacker.man.is_royal() {
            true => self.of_king | attacker.arrivals.altered & self.feared,
            false => self.of_others | attacker.arrivals.straying & self.feared,
        }
    }

    /// Whether the defenders add no arrival to those that are kept wherever they stand.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        (self.of_king | self.of_others).is_empty()
    }
}

impl Scene<'_> {
    /// The counters of `defence`, in which no man but the king may have moved. `None` if a step is
    /// feared and the attacker has no single king.
    #[inline(always)]
    pub fn counters(&self, defence: &Defence) -> Option<Counters> {
        if !self.demand.may_counter {
            return Some(Counters::default());
        }
        let (king, defender) = (self.king(self.side)?, self.side.other());
        let mut counters = Counters { king: Some(king), ..Counters::default() };
        let own = self.at[defence.moved.map_or(defence.king, |(from, _)| from)];
        let mut trails = self.net.arrivals(self.rules, defender, own).trail(defence.king, defender);
        for attacker in &self.attackers {
            trails |= attacker.arrivals.trail(attacker.from, defender);
            counters.squares |=
                (attacker.quiet | attacker.victims | Set::of(king)).when(attacker.from == king);
        }
        // A king with a king's walk has each square in range from which the other could check him.
        let zone = self.net.kings_zones[defender.index()][place(defence.king)];
        let keep_apart = self.at[king].kind() == Kind::KING && self.net.kings_keep_apart;
        counters = counters.with(trails | zone.when(!keep_apart));
        counters.held |= zone;
        for from in defence.men {
            self.add_counter(&mut counters, (self.at[from], from), defence.king);
        }
        Some(counters)
    }

    /// Adds to `counters` the defender `man` on `sq`, whose king is about to step from `king`.
    #[inline(always)]
    pub fn add_counter(&self, counters: &mut Counters, (man, sq): (Piece, Sq), king: Sq) {
        let defender = self.side.other();
        if self.net.proviso.is_some() {
            let [_, victims] = self.net.arrivals(self.rules, defender, man).elsewhere(sq);
            *counters = counters.with(victims);
        }
        let entry = self.tables.entry(defender, man.kind(), sq);
        let targets = entry.victims & counters.squares;
        counters.held |= entry.victims;
        counters.checks |= match self.net.has_certain_checks {
            true => self.opened(entry, targets, king),
            false => targets,
        };
    }

    /// Those of `targets` to which a step of the defender's king from `king` could open a path for
    /// the man with `entry`.
    #[inline(always)]
    pub fn opened(&self, entry: &SquareEntry<1>, targets: Set<1>, king: Sq) -> Set<1> {
        let steps = self.tables.around(self.side.other(), king).steps;
        let is_near = entry.needs.meets(Set::of(king) | steps.when(self.tables.has_hurdles));
        targets.when(is_near).filter(|target| {
            let mut paths = self.tables.paths(entry, target).iter();
            paths.any(|path| path.clear.contains(king) || path.hurdles.meets(steps))
        })
    }

    /// The flights that the attacker's king, who stands on `king` in the position, would have on
    /// `sq` after the step.
    #[inline(always)]
    fn escapes(&self, defence: &Defence, counters: &Counters, king: Sq, sq: Sq) -> Set<1> {
        (self.safe_steps(self.side, self.at[king], sq) - defence.blocked - counters.held)
            .when(!counters.stranded.contains(sq))
    }

    /// The arrivals of the attackers' steps after which `counters` could mate.
    #[inline(always)]
    pub fn risks(&self, defence: &Defence, counters: &Counters) -> Risks {
        let Some(king) = counters.king else { return Risks::default() };
        let mut risks = Risks { feared: Set::FULL, ..Risks::default() };
        for sq in counters.checks {
            let escapes = self.escapes(defence, counters, king, sq);
            if sq != king {
                risks.of_king |= Set::of(sq).when(escapes.is_empty());
            } else if !escapes.has_several() {
                risks.of_others = escapes | Set::FULL.when(escapes.is_empty());
            }
        }
        risks
    }

    /// Whether `counters` could mate the attacker's king where he stands, once a man has been put
    /// on one square of each of `fills`.
    pub fn may_be_countered(
        &self,
        defence: &Defence,
        counters: &Counters,
        fills: [Set<1>; 2],
    ) -> bool {
        counters.king.filter(|&king| counters.checks.contains(king)).is_some_and(|king| {
            let escapes = self.escapes(defence, counters, king, king);
            let filled = fills.iter().filter(|squares| squares.meets(escapes)).count();
            escapes.len() <= filled && (escapes - fills[0] - fills[1]).is_empty()
        })
    }
}
