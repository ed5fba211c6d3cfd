//! Check evasions: the moves that can answer a check, and those that are plainly legal or not.
//!
//! **Claim.** A candidate that [`Rules::may_evade`] rejects leaves its side in check.
//!
//! **Facts.** `UNHINDERED_ATTACKS_ARE_CHECKS` and `PLAIN_QUIET_MOVES`.
//!
//! **Proof.** Take one attack on a king, by an open route. A plain move that neither starts, ends
//! nor captures on the king's square, the checker's, his hurdles' or those that he needs clear
//! leaves that route open. So it is still check, unless the checker is hindered. Only a like man
//! can do that, by attacking him or by having just moved. The squares of like men, and of those who
//! could promote to one, therefore count as touching the check.
//!
//! **Exceptions.**
//!
//! - If a like man is in range of the checker, any move might open his line, and nothing is
//!   dropped.
//! - Nothing is dropped for a side whose illegal moves count when its greatest are chosen.
//! - A capture with effects is dropped only if they are declared, leave no trail, and can put
//!   neither man on one of those squares. Every attack must be check, and neither man neutral, nor
//!   the victim a friend or a king. Any other move that is not plain is kept.
//! - A man's moves are not even generated if his range meets none of the squares. That needs
//!   `MEN_MOVE_BY_WALKS`, no capture with effects in his range, and no capture en passant. A king's
//!   always are.
//!
//! **Example.** White Ke1 Rb2 Sa1, Black Kh8 Pe2 and a grasshopper on e5, who checks over e2. The
//! squares are e1 to e5. Sb3 is dropped. Rxe2 is kept, and found illegal when it is played.

use dawson_model::Side;

use super::attack_tables::{AttackTables, with_tables};
use crate::{Cause, Facts, Move, MoveKind, Position, Rules, Set, Sq, SquareSet, Strictness};

/// The squares that a move must touch to answer a check.
#[derive(Clone, Copy)]
pub(crate) struct Evasions {
    pub facts: Facts,
    /// The king, the attacker, his hurdles and the squares between.
    pub squares: SquareSet,
}

impl Evasions {
    /// Whether `mv` starts, ends or captures on one of the squares.
    #[inline(always)]
    pub fn is_touched_by(&self, mv: Move) -> bool {
        self.squares.contains(mv.from)
            || self.squares.contains(mv.to)
            || mv.victim.is_some_and(|victim| self.squares.contains(victim))
    }
}

impl Rules {
    /// What can answer the check to the side to move, if there is one that the facts explain.
    #[inline]
    pub(crate) fn evasions(&self, at: &Position) -> Option<Evasions> {
        let (facts, enemy) = (self.facts_at(at), at.to_move.other());
        let counts_illegal_moves = matches!(
            self.hooks.prefer[at.to_move.index()],
            Some((Strictness::Exact | Strictness::Ultra, _))
        );
        if !facts.contains(Facts::UNHINDERED_ATTACKS_ARE_CHECKS | Facts::PLAIN_QUIET_MOVES)
            || counts_illegal_moves
        {
            return None;
        }
        let king = at.royals_of(at.to_move).first()?;
        for from in self.tables.attackers(at, enemy, at.men_of(enemy), king) {
            for way in self.table(at[from].kind(), enemy).ways(from, king) {
                if way.is_open(at, enemy, None) && self.is_unmasked(enemy, from, way.to) {
                    let squares = way.clear | way.hurdles().chain([king, from]).collect();
                    let hinderers = match facts.contains(Facts::ATTACKS_ARE_CHECKS) {
                        true => SquareSet::EMPTY,
                        false => self.hinderers(at, from)?,
                    };
                    return Some(Evasions { facts, squares: squares | hinderers });
                }
            }
        }
        None
    }

    /// The men of the side to move who could hinder the man on `sq` by moving. `None` if a move of
    /// another could do it.
    fn hinderers(&self, at: &Position, sq: Sq) -> Option<SquareSet> {
        let (side, kind) = (at.to_move, at[sq].kind());
        let like = at.men_of(side).filter(|from| at[from].kind() == kind);
        if self.facts.contains(Facts::ATTACKS_HINDER_NOBODY) {
            return Some(like);
        }
        let promoting = at.men_of(side).filter(|from| self.promotion(at[from].kind()).is_some());
        let is_in_range = like.meets(self.ranges.origins(side, sq)[kind.index()]);
        (!is_in_range).then_some(like | promoting)
    }

    /// Whether the man on `from` could have a move that is among `evasions`.
    #[inline]
    pub(crate) fn may_evade_with(&self, at: &Position, evasions: Evasions, from: Sq) -> bool {
        let Evasions { facts, squares } = evasions;
        let (man, side) = (at[from], at.to_move);
        let range = self.ranges.range(side, man.kind(), from);
        let is_plain = facts.contains(Facts::PLAIN_CAPTURES);
        !facts.contains(Facts::MEN_MOVE_BY_WALKS)
            || (range.quiet | range.capture | range.victims | SquareSet::of(from)).meets(squares)
            || !is_plain && range.victims.meets(at.men())
            || at.passant.is_some()
            || man.is_royal()
    }

    /// Whether `mv` could be among `evasions`.
    #[inline]
    pub(crate) fn may_evade(&self, at: &Position, evasions: &Evasions, mv: Move) -> bool {
        let squares = &evasions.squares;
        evasions.is_touched_by(mv)
            || !evasions.facts.has_plain(mv)
                && with_tables!(&self.tables, |tables| tables.may_fill(
                    self,
                    at,
                    mv,
                    squares.resized()
                ))
    }

    /// Whether `mv` is legal in `at`, if moves have no effects and the tables decide checks.
    #[inline]
    pub(crate) fn known_legality(&self, at: &Position, mv: Move) -> Option<bool> {
        let is_bare = self.only_promotes
            && self.hooks.legal.is_empty()
            && self.hooks.check.is_empty()
            && self.facts.contains(Facts::CHECKS_ARE_ATTACKS);
        is_bare.then(|| self.known_safety(at, at.to_move, mv))?
    }

    /// Whether the one king of `side` has at least `count` moves by his own walk that take no king
    /// and after which no enemy attacks him, if the tables tell.
    #[inline]
    pub fn has_safe_steps(&self, at: &Position, side: Side, count: usize) -> Option<bool> {
        (self.masks.is_none() && at.passant.is_none())
            .then(|| with_tables!(&self.tables, |tables| tables.has_safe_steps(at, side, count)))?
    }

    /// Whether no enemy attacks the kings of `side` once its man has made the bare step `mv`, if
    /// the tables tell.
    #[inline]
    pub fn known_safety(&self, at: &Position, side: Side, mv: Move) -> Option<bool> {
        (mv.kind == MoveKind::Step && !self.is_exhaustive && at.passant.is_none())
            .then(|| with_tables!(&self.tables, |tables| tables.known_safety(at, side, mv)))?
    }
}

impl Facts {
    /// Whether `mv` changes the board only by moving or promoting the man and removing his victim.
    #[inline(always)]
    pub(crate) fn has_plain(self, mv: Move) -> bool {
        let plain =
            if mv.victim.is_some() { Self::PLAIN_CAPTURES } else { Self::PLAIN_QUIET_MOVES };
        matches!(mv.kind, MoveKind::Step | MoveKind::LongStep | MoveKind::EnPassant)
            && self.contains(plain)
    }
}

impl<const W: usize> AttackTables<W> {
    /// Whether the effects of `mv`, which is not plain, could put a man on one of `squares`, or do
    /// anything else to a check.
    #[inline(never)]
    fn may_fill(&self, rules: &Rules, at: &Position, mv: Move, squares: Set<W>) -> bool {
        let (side, man, victim) = (at.to_move, at[mv.from], at[mv.to]);
        let is_covered = self.effects.cover_captures
            && !self.effects.has_trails
            && rules.facts.contains(Facts::ATTACKS_ARE_CHECKS)
            && mv.victim == Some(mv.to)
            && mv.kind == MoveKind::Step
            && !(man.is_neutral() || victim.serves(side) || victim.is_royal());
        let fills = |cause, man| self.effects.of(rules, cause, man, mv.to).fills;
        !is_covered || (fills(Cause::Capture, man) | fills(Cause::Victim, victim)).meets(squares)
    }

    #[inline(always)]
    fn has_safe_steps(&self, at: &Position, side: Side, mut count: usize) -> Option<bool> {
        let king = at.royals_of(side).resized::<W>().only().filter(|_| self.decides_checks)?;
        let (entry, enemy) = (self.entry(side, at[king].kind(), king), side.other());
        if !entry.captures_plainly || !entry.zone.is_empty() || at[king].is_neutral() {
            return None;
        }
        let (blocked, enemies) = (at.blocked().resized().without(king), at.men_of(enemy).resized());
        let reach = self.reach(entry, blocked);
        let steps = (reach.quiet - blocked) | ((reach.attacks & enemies) - at.royals().resized());
        Some(steps.any(|to| {
            let men = (enemy, enemies.without(to));
            count -= usize::from(!self.attacks(at, men, blocked | Set::of(to), to));
            count == 0
        }))
    }

    #[inline(always)]
    fn known_safety(&self, at: &Position, side: Side, mv: Move) -> Option<bool> {
        let (enemy, man) = (side.other(), at[mv.from]);
        let (taken, royals) = (Set::maybe(mv.victim), at.royals().resized::<W>());
        let promotes = self.entry(side, man.kind(), mv.from).zone.contains(mv.to);
        if !self.decides_checks || man.is_neutral() || promotes || taken.meets(royals) {
            return None;
        }
        let blocked = (at.blocked().resized() - taken).without(mv.from) | Set::of(mv.to);
        let enemies = at.men_of(enemy).resized() - taken;
        Some(!(royals & at.men_of(side).resized()).any(|king| {
            let king = if king == mv.from { mv.to } else { king };
            self.attacks(at, (enemy, enemies), blocked, king)
        }))
    }
}
