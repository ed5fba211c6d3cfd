//! The walks of a twin as sets of squares, laid out for questions that make no move.
//!
//! The paths of all entries lie in one list. Each entry has a row of `bounds` into it, with two for
//! each square of the board:
//!
//! ```text
//! bounds[row + 2 * sq]       bounds[row + 2 * sq + 1]       bounds[row + 2 * sq + 2]
//! |-- captures on sq --------|-- quiet moves to sq ---------|
//! ```

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use dawson_model::Side;

use super::builder::build;
use super::effects::EffectTables;
use super::magic::{Magic, Reach};
use super::ranges::Ranges;
use super::spec::TableSpec;
use crate::{Kind, Rules, Set, Sq, Strictness};

/// What one route asks of the squares between its ends: that `clear` be empty, and `hurdles`
/// filled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Path<const W: usize> {
    pub clear: Set<W>,
    pub hurdles: Set<W>,
}

impl<const W: usize> Path<W> {
    #[inline(always)]
    pub fn needs(self) -> Set<W> {
        self.clear | self.hurdles
    }

    #[inline(always)]
    pub fn is_open(self, blocked: Set<W>) -> bool {
        ((self.clear & blocked) | (self.hurdles - blocked)).is_empty()
    }
}

/// What one kind of one side could do from one square. The first three sets are those of its range
/// in [`Ranges`].
#[derive(Clone, Default)]
pub(crate) struct SquareEntry<const W: usize> {
    pub quiet: Set<W>,
    pub victims: Set<W>,
    pub leaps: Set<W>,
    /// Where the kind promotes, for either side.
    pub zone: Set<W>,
    /// Where a quiet move is a long step.
    pub long_steps: Set<W>,
    /// The squares on which its paths depend.
    pub needs: Set<W>,
    /// What it reaches whatever stands elsewhere.
    pub(super) sure: Reach<W>,
    pub(super) magics: OnceLock<Box<[Magic<W>]>>,
    /// Whether its moves and attacks are just those that [`AttackTables::reach`] gives, holes aside.
    pub is_regular: bool,
    /// Whether it is regular and needs no hurdle, so that an open path is a bare capture.
    pub captures_plainly: bool,
    /// Whether orphans borrow another table for it.
    pub has_orphan_routes: bool,
    /// Whether it has so many paths that those to a few squares are sooner tested one by one.
    pub has_many_paths: bool,
    /// Where the bounds of its paths begin: two for each square, of captures and of quiet moves.
    pub(super) row: u32,
    /// Whether it can capture on another square than that on which it lands.
    pub captures_aside: bool,
}

/// What holds of one square for all the kinds of one side.
#[derive(Clone, Copy, Default)]
pub(crate) struct TargetEntry<const W: usize> {
    /// The squares from which it could be attacked.
    pub any_origins: Set<W>,
    /// The squares that some attack on it needs empty.
    pub lines: Set<W>,
    /// The [steps](crate::tables::Ranges::steps) of a king who stands on it.
    pub steps: Set<W>,
}

/// For each square, those from which one kind of one side could attack it.
pub(crate) struct Origins<const W: usize>(pub(super) [[Set<W>; 64]; W]);

impl<const W: usize> Origins<W> {
    #[inline(always)]
    pub fn of(&self, target: Sq) -> &Set<W> {
        &self.0.as_flattened()[if W == 1 { target.index() % 64 } else { target.index() }]
    }
}

/// The tables for boards whose sets fit `W` words. The lists come from the cache, and twins share
/// them. The flags and effects are each twin's own.
#[derive(Clone, Default)]
pub(crate) struct AttackTables<const W: usize> {
    pub(super) kinds: usize,
    pub(super) entries: Arc<[SquareEntry<W>]>,
    pub(super) origins: Arc<[Origins<W>]>,
    pub(super) targets: Arc<[TargetEntry<W>]>,
    pub(super) bounds: Arc<[u32]>,
    pub(super) paths: Arc<[Path<W>]>,
    /// The bytes that those hold, with the magics that have been built so far.
    pub(super) bytes: Arc<AtomicUsize>,
    /// Whether any path needs a hurdle.
    pub(crate) has_hurdles: bool,
    /// Whether every open path is an attack.
    pub(crate) is_exact: bool,
    /// Whether every attack is along a path.
    pub(crate) is_complete: bool,
    /// Whether no rule asks more of a check than an open path.
    pub(crate) decides_checks: bool,
    /// Whether regular entries may stand in for the walks' own tables.
    pub(crate) makes_moves: bool,
    /// Whether some kind borrows its walks.
    pub(crate) has_borrowers: bool,
    /// Whether no rule asks more of a check than an attack.
    pub(crate) has_plain_checks: bool,
    pub(crate) effects: EffectTables<W>,
    /// The squares next to each, if harmless steps are free but for having to end next to a man.
    pub(crate) contacts: Option<Vec<Set<W>>>,
}

/// The tables of a twin, as narrow as its board allows. The default ones are empty, and their flags
/// say that they can answer nothing.
pub(crate) enum SizedTables {
    Narrow(AttackTables<1>),
    Wide(AttackTables<3>),
}

/// Evaluates `$job` with the tables in `$sized`, whatever their width.
macro_rules! with_tables {
    ($sized:expr, |$tables:ident| $job:expr) => {
        match $sized {
            $crate::tables::SizedTables::Narrow($tables) => $job,
            $crate::tables::SizedTables::Wide($tables) => $job,
        }
    };
}
pub(crate) use with_tables;

impl Default for SizedTables {
    fn default() -> Self {
        Self::Narrow(AttackTables::default())
    }
}

impl SizedTables {
    pub(super) fn new(spec: &TableSpec, ranges: &Ranges) -> Self {
        match spec.board.size() {
            ..=64 => Self::Narrow(build(spec, ranges)),
            _ => Self::Wide(build(spec, ranges)),
        }
    }

    /// These tables with the flags and effects of `rules`, which must fit the spec that built them.
    pub(super) fn adapted_to(&self, rules: &Rules) -> Self {
        match self {
            Self::Narrow(tables) => Self::Narrow(tables.adapted_to(rules)),
            Self::Wide(tables) => Self::Wide(tables.adapted_to(rules)),
        }
    }

    /// The bytes that the tables hold by now.
    pub(super) fn bytes(&self) -> usize {
        with_tables!(self, |tables| tables.bytes.load(Relaxed))
    }

    /// Marks the tables as inexact if the board `has_holes` and some path needs a hurdle. A hole
    /// fills a path's hurdle, but most walks cannot hop over one.
    pub fn allow_for_holes(&mut self, has_holes: bool) {
        with_tables!(self, |tables| {
            tables.is_exact &= !(has_holes && tables.has_hurdles);
            tables.decides_checks &= tables.is_exact;
            tables.makes_moves &= !(has_holes && tables.has_hurdles);
        });
    }
}

impl<const W: usize> AttackTables<W> {
    fn adapted_to(&self, rules: &Rules) -> Self {
        let hooks = &rules.hooks;
        let is_exact = self.is_exact && rules.own_walks;
        let has_plain_checks = hooks.spare_attacks()
            && !rules.switches.checks_are_played_out
            && !hooks.prefer.iter().flatten().any(|&(how, _)| how == Strictness::Ultra);
        Self {
            is_exact,
            is_complete: hooks.lend.is_empty(),
            decides_checks: is_exact && has_plain_checks,
            makes_moves: !rules.switches.tracks_hurdles,
            has_borrowers: rules.kinds().any(|kind| rules.borrows(kind)),
            has_plain_checks,
            effects: EffectTables::new(rules),
            contacts: rules.contacts().map(|sets| sets.iter().map(|set| set.resized()).collect()),
            ..self.clone()
        }
    }

    #[inline(always)]
    fn row(&self, side: Side, sq: Sq) -> usize {
        (2 * sq.index() + side.index()) * self.kinds
    }

    #[inline(always)]
    pub(crate) fn entry(&self, side: Side, kind: Kind, from: Sq) -> &SquareEntry<W> {
        &self.entries[self.row(side, from) + kind.index()]
    }

    /// The squares from which a man of `side` and `kind` could attack `target`.
    #[inline(always)]
    pub(crate) fn origins(&self, side: Side, kind: Kind, target: Sq) -> Set<W> {
        *self.all_origins(side, kind).of(target)
    }

    #[inline(always)]
    pub(crate) fn all_origins(&self, side: Side, kind: Kind) -> &Origins<W> {
        &self.origins[2 * kind.index() + side.index()]
    }

    #[inline(always)]
    pub(crate) fn around(&self, side: Side, sq: Sq) -> &TargetEntry<W> {
        &self.targets[2 * sq.index() + side.index()]
    }

    /// The ends of the paths of `entry` that are open with obstacles on `blocked`. It may hold
    /// more, unless the entry is regular.
    #[inline(always)]
    pub(crate) fn reach(&self, entry: &SquareEntry<W>, blocked: Set<W>) -> Reach<W> {
        let mut reach = entry.sure;
        for magic in entry.magics.get_or_init(|| self.magics(entry)) {
            reach = reach.and(magic.reach(blocked));
        }
        reach
    }

    #[cold]
    fn magics(&self, entry: &SquareEntry<W>) -> Box<[Magic<W>]> {
        let mut paths: Vec<(Path<W>, Reach<W>)> = Vec::new();
        let mut add = |found: &[Path<W>], end: Reach<W>| {
            for &path in found.iter().filter(|path| !path.needs().is_empty()) {
                match paths.iter_mut().find(|(known, _)| *known == path) {
                    Some((_, ends)) => *ends = ends.and(end),
                    None => paths.push((path, end)),
                }
            }
        };
        for sq in entry.victims {
            add(self.paths(entry, sq), Reach { attacks: Set::of(sq), quiet: Set::EMPTY });
        }
        for sq in entry.quiet {
            add(self.quiet_paths(entry, sq), Reach { attacks: Set::EMPTY, quiet: Set::of(sq) });
        }
        let magics = Magic::all(paths);
        self.bytes.fetch_add(magics.iter().map(Magic::bytes).sum(), Relaxed);
        magics
    }

    /// The paths by which the man with `entry` could capture on `victim`.
    #[inline(always)]
    pub(crate) fn paths(&self, entry: &SquareEntry<W>, victim: Sq) -> &[Path<W>] {
        self.paths_at(entry.row as usize + 2 * victim.index())
    }

    /// Whether the man with `entry` has a path to `victim` that is open with obstacles on
    /// `blocked`.
    #[inline(always)]
    pub(crate) fn has_open_path(
        &self,
        entry: &SquareEntry<W>,
        victim: Sq,
        blocked: Set<W>,
    ) -> bool {
        self.paths(entry, victim).iter().any(|path| path.is_open(blocked))
    }

    /// At least those of `targets` that the man with `entry` attacks, with obstacles on `blocked`.
    /// Findings that are compared with each other must all come from here, since [`Self::reach`]
    /// may give more.
    #[inline(always)]
    pub(crate) fn attacked(
        &self,
        entry: &SquareEntry<W>,
        blocked: Set<W>,
        targets: Set<W>,
    ) -> Set<W> {
        match entry.has_many_paths {
            true => self.open_targets(entry, blocked, entry.victims & targets),
            false => self.reach(entry, blocked).attacks & targets,
        }
    }

    /// Those of `targets` to which the man with `entry` has an open path.
    #[cold]
    fn open_targets(&self, entry: &SquareEntry<W>, blocked: Set<W>, targets: Set<W>) -> Set<W> {
        targets.filter(|target| self.has_open_path(entry, target, blocked))
    }

    /// The paths by which the man with `entry` could move quietly to `to`.
    #[inline(always)]
    pub(crate) fn quiet_paths(&self, entry: &SquareEntry<W>, to: Sq) -> &[Path<W>] {
        self.paths_at(entry.row as usize + 2 * to.index() + 1)
    }

    #[inline(always)]
    fn paths_at(&self, index: usize) -> &[Path<W>] {
        let bounds = &self.bounds[index..index + 2];
        &self.paths[bounds[0] as usize..bounds[1] as usize]
    }

    /// Those of `men`, who serve `side`, who could attack `target` were every path open. `kind_on`
    /// gives the kind on a square's index.
    #[inline(always)]
    pub(crate) fn aimed_at(
        &self,
        (side, men): (Side, Set<W>),
        kind_on: impl Fn(usize) -> Kind,
        target: Sq,
    ) -> Set<W> {
        (men & self.around(side, target).any_origins)
            .within(|index| self.all_origins(side, kind_on(index)).of(target))
    }
}
