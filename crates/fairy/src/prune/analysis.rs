//! Questions about attacks in a [`LightPosition`], with a record of what the answers depend on.
//!
//! The filters drop moves because some path is closed, or because some path to a king is open. Each
//! method that finds such a thing records the squares that could undo it, for the
//! [look-ahead](super::lookahead). A closed path opens only if a square that must be clear is
//! emptied or a hurdle arrives. An open one closes only if a clear square is filled, or a hurdle or
//! its man leaves. A new attack by the moving man himself is caught by `watched`.
//!
//! Check is *certain* only if the tables are exact and `UNHINDERED_ATTACKS_ARE_CHECKS` holds.
//! Unless `ATTACKS_ARE_CHECKS` holds too, no like man may be in range of the checker or have just
//! moved.
//!
//! Where a step must end next to another man, harmless steps count as free, and each user asks for
//! the [contacts](Analysis::contacts) of those that it relies on.

use dawson_model::Side;

use super::light_position::LightPosition;
use crate::tables::{AttackTables, Path, SquareEntry};
use crate::{Facts, Position, Rules, Set, Sq};

/// The changes to the board that could open some path, or undo some other finding.
#[derive(Clone, Copy, Default)]
pub(super) struct Dependencies<const W: usize> {
    /// The squares whose emptying could do it.
    pub leaving: Set<W>,
    /// The squares whose filling could do it.
    pub arriving: Set<W>,
}

/// How a side's men bear on some squares, and how one move could add to that without the moving
/// man's own attacks.
#[derive(Clone, Copy, Default)]
pub(super) struct AttackSummary<const W: usize> {
    /// The squares that are attacked.
    pub attacked: Set<W>,
    /// The squares that could be attacked once one of `dependencies.leaving` is empty.
    pub screened: Set<W>,
    /// The squares that could be attacked once one of `dependencies.arriving` is filled.
    pub hurdled: Set<W>,
    pub dependencies: Dependencies<W>,
}

/// Answers questions about positions in which `facts` hold.
pub(super) struct Analysis<'a, const W: usize> {
    pub rules: &'a Rules,
    pub tables: &'a AttackTables<W>,
    pub facts: Facts,
    /// Whether `dependencies` and `watched` are kept up.
    pub is_recording: bool,
    /// All that has been ruled out so far stays ruled out after a plain quiet move that touches
    /// none of these squares, and whose man does not come within range of `watched`.
    pub dependencies: Dependencies<W>,
    /// For each side, the squares that it was found not to attack.
    pub watched: [Set<W>; 2],
}

impl<'a, const W: usize> Analysis<'a, W> {
    /// An analysis of `at` and of the positions that plain moves lead to. `None` unless checks need
    /// attacks, and quiet moves are plain or have declared effects. While a rebirth is pending, any
    /// quiet move does more than its declared effects say.
    #[inline(always)]
    pub fn new(rules: &'a Rules, tables: &'a AttackTables<W>, at: &Position) -> Option<Self> {
        let mut facts = rules.facts_at(at);
        if tables.contacts.is_some() {
            facts |= Facts::HARMLESS_MOVES_ARE_FREE;
        }
        let quiet_moves_are_known = facts.contains(Facts::PLAIN_QUIET_MOVES)
            || tables.effects.cover_quiet_moves && rules.is_nothing_pending(at);
        (facts.contains(Facts::CHECKS_ARE_ATTACKS) && quiet_moves_are_known).then_some(Self {
            rules,
            tables,
            facts,
            is_recording: false,
            dependencies: Dependencies::default(),
            watched: [Set::EMPTY; 2],
        })
    }

    /// The men in `position` who give a step from `from` to `to` the contact that it needs. `None`
    /// if the rules ask for none.
    #[inline(always)]
    pub fn contacts(&mut self, position: &LightPosition<W>, from: Sq, to: Sq) -> Option<Set<W>> {
        let men = position.men_of(Side::White) | position.men_of(Side::Black);
        let contacts = self.tables.contacts.as_ref()?[to.index()] & men.without(from);
        self.dependencies.leaving |= contacts;
        Some(contacts)
    }

    /// Those of `targets` that the man with `entry` attacks, with obstacles on `blocked`.
    #[inline(always)]
    pub fn hits(&mut self, entry: &SquareEntry<W>, blocked: Set<W>, targets: Set<W>) -> Set<W> {
        if !entry.victims.meets(targets) {
            return Set::EMPTY;
        }
        let hits = self.tables.attacked(entry, blocked, targets);
        self.note_closed(entry, (entry.victims & targets) - hits, Set::EMPTY);
        hits
    }

    /// Records that a finding depends on the man with `entry` having no capture on `victims`, and
    /// no quiet move to `quiet`.
    #[inline(always)]
    pub fn note_closed(&mut self, entry: &SquareEntry<W>, victims: Set<W>, quiet: Set<W>) {
        if self.is_recording {
            self.record_closed(entry, victims, quiet);
        }
    }

    #[cold]
    fn record_closed(&mut self, entry: &SquareEntry<W>, victims: Set<W>, quiet: Set<W>) {
        let tables = self.tables;
        let mut record = |paths: &[Path<W>]| {
            for path in paths {
                self.dependencies.leaving |= path.clear;
                self.dependencies.arriving |= path.hurdles;
            }
        };
        victims.into_iter().for_each(|sq| record(tables.paths(entry, sq)));
        quiet.into_iter().for_each(|sq| record(tables.quiet_paths(entry, sq)));
    }

    /// Those of `targets` that `men`, who serve `side`, attack with obstacles on `blocked`.
    #[inline(always)]
    pub fn attacked(
        &mut self,
        position: &LightPosition<W>,
        (side, men): (Side, Set<W>),
        blocked: Set<W>,
        targets: Set<W>,
    ) -> Set<W> {
        self.watched[side.index()] |= targets;
        let mut left = targets;
        for from in men {
            left =
                left - self.hits(self.tables.entry(side, position.kind(from), from), blocked, left);
        }
        targets - left
    }

    /// Those of `squares` on which a king of `side` would certainly be in check, with obstacles on
    /// `blocked`. `mover` is the square of the man who is about to move, if one is.
    #[inline(always)]
    pub fn forbidden(
        &mut self,
        position: &LightPosition<W>,
        side: Side,
        (blocked, mover): (Set<W>, Option<Sq>),
        squares: Set<W>,
    ) -> Set<W> {
        let (tables, enemy, mut forbidden) = (self.tables, side.other(), Set::EMPTY);
        let is_known = tables.is_exact && self.facts.contains(Facts::UNHINDERED_ATTACKS_ARE_CHECKS);
        for from in position.men_of(enemy).when(is_known) {
            let entry = tables.entry(enemy, position.kind(from), from);
            if !entry.victims.meets(squares) || !entry.is_regular {
                continue;
            }
            let hits = (tables.reach(entry, blocked).attacks & squares) - forbidden;
            let is_hindered = || {
                mover.is_some_and(|sq| position.kind(sq) == position.kind(from))
                    || self.has_hindrance(position, enemy, from)
            };
            if hits.is_empty() || !self.facts.contains(Facts::ATTACKS_ARE_CHECKS) && is_hindered() {
                continue;
            }
            forbidden |= hits;
            if self.is_recording {
                self.record_open(entry, from, hits);
            }
        }
        forbidden
    }

    /// Records that a finding depends on the attacks on `targets` by the man on `from`.
    #[cold]
    fn record_open(&mut self, entry: &SquareEntry<W>, from: Sq, targets: Set<W>) {
        self.dependencies.leaving.insert(from);
        for path in targets.into_iter().flat_map(|sq| self.tables.paths(entry, sq)) {
            self.dependencies.leaving |= path.hurdles;
            self.dependencies.arriving |= path.clear;
        }
    }

    /// Whether `side` is certainly in check in `position`, so that its move there was illegal.
    #[inline]
    pub fn is_left_in_check(&mut self, position: &LightPosition<W>, side: Side) -> bool {
        let kings = position.royals & position.men_of(side);
        !self.forbidden(position, side, (position.blocked, None), kings).is_empty()
    }

    /// The squares of which a plain step of `side` must touch one, or leave it in check: those of
    /// one open path to a king, with its ends, and of the men who could hinder the checker.
    #[inline(never)]
    pub fn parries(&mut self, position: &LightPosition<W>, side: Side) -> Set<W> {
        let (tables, enemy) = (self.tables, side.other());
        let is_known = tables.is_exact
            && self.facts.contains(Facts::UNHINDERED_ATTACKS_ARE_CHECKS | Facts::PLAIN_QUIET_MOVES);
        for king in (position.royals & position.men_of(side)).when(is_known) {
            for from in position.men_of(enemy) & tables.around(enemy, king).any_origins {
                let entry = tables.entry(enemy, position.kind(from), from);
                let paths =
                    if entry.victims.contains(king) { tables.paths(entry, king) } else { &[] };
                if let Some(path) = paths.iter().find(|path| path.is_open(position.blocked)) {
                    self.dependencies.leaving |= path.hurdles | Set::of(from);
                    self.dependencies.arriving |= path.clear;
                    let squares = path.needs() | Set::of(from) | Set::of(king);
                    return squares | self.hinderers(position, side, from);
                }
            }
        }
        Set::FULL
    }

    /// The men of `side` by whose moves the enemy on `sq` could come to be hindered. A pawn could
    /// by promoting, and any man by opening a line if a like man is in range.
    fn hinderers(&self, position: &LightPosition<W>, side: Side, sq: Sq) -> Set<W> {
        if self.facts.contains(Facts::ATTACKS_ARE_CHECKS) {
            return Set::EMPTY;
        }
        let by_attack = !self.facts.contains(Facts::ATTACKS_HINDER_NOBODY);
        let may_be_like =
            |kind| kind == position.kind(sq) || by_attack && self.rules.promotion(kind).is_some();
        let is_in_range = self.has_hindrance(&position.passed(), side.other(), sq);
        position.men_of(side).filter(|from| is_in_range || may_be_like(position.kind(from)))
    }

    /// Whether the man of `side` on `sq` might be hindered, where only like men can do that.
    #[inline(always)]
    pub fn may_be_hindered(&self, position: &LightPosition<W>, side: Side, sq: Sq) -> bool {
        !self.facts.contains(Facts::HARMLESS_MOVES_ARE_FREE)
            && self.has_hindrance(position, side, sq)
    }

    /// Whether an enemy of the kind of the man on `sq`, who serves `side`, is in range of him or
    /// has just moved, and the rules let that hinder him.
    #[inline]
    fn has_hindrance(&self, position: &LightPosition<W>, side: Side, sq: Sq) -> bool {
        let (kind, enemy) = (position.kind(sq), side.other());
        let in_range = self.tables.origins(enemy, kind, sq) & position.men_of(enemy);
        !self.facts.contains(Facts::MOVES_HINDER_NOBODY) && position.moved == Some(kind)
            || !self.facts.contains(Facts::ATTACKS_HINDER_NOBODY)
                && in_range.any(|from| position.kind(from) == kind)
    }

    /// Adds to `summary` how the man with `entry` bears on `targets`, with obstacles on `blocked`.
    #[inline(always)]
    pub fn summarise_man(
        &mut self,
        summary: &mut AttackSummary<W>,
        entry: &SquareEntry<W>,
        blocked: Set<W>,
        targets: Set<W>,
    ) {
        let hits = self.hits(entry, blocked, targets);
        summary.attacked |= hits;
        for target in (entry.victims & targets) - hits {
            self.add_closed_paths(summary, entry, blocked, target);
        }
    }

    /// Adds to `summary` what could open the paths of the man with `entry` to `target`. Of the
    /// `blocked` squares one move empties one at most, or two if the captor may go elsewhere.
    #[inline(always)]
    pub fn add_closed_paths(
        &self,
        summary: &mut AttackSummary<W>,
        entry: &SquareEntry<W>,
        blocked: Set<W>,
        target: Sq,
    ) {
        let empties_two =
            || !self.facts.contains(Facts::CAPTORS_STAY) || self.tables.effects.alter_captors;
        for path in self.tables.paths(entry, target) {
            let (blockers, missing) = (path.clear & blocked, path.hurdles - blocked);
            if blockers.has_several() && (!empties_two() || blockers.len() > 2) {
            } else if missing.is_empty() {
                summary.screened.insert(target);
                summary.dependencies.leaving |= blockers;
            } else {
                summary.hurdled.insert(target);
                summary.dependencies.arriving |= missing;
            }
        }
    }

    /// Adds to `summary` how `men`, who serve `side`, bear on `targets`, with obstacles on
    /// `blocked`.
    #[inline(always)]
    pub fn summarise(
        &mut self,
        summary: &mut AttackSummary<W>,
        position: &LightPosition<W>,
        (side, men): (Side, Set<W>),
        blocked: Set<W>,
        targets: Set<W>,
    ) {
        self.watched[side.index()] |= targets;
        for from in men {
            self.summarise_man(
                summary,
                self.tables.entry(side, position.kind(from), from),
                blocked,
                targets,
            );
        }
    }

    /// The men of `side` who could attack `target` were every path open.
    #[inline(always)]
    pub fn aimed_at(&mut self, position: &LightPosition<W>, side: Side, target: Sq) -> Set<W> {
        self.watched[side.index()].insert(target);
        self.tables.aimed_at((side, position.men_of(side)), |index| position.kind_on(index), target)
    }
}
