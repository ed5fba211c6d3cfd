//! The graphs of all the groups of a strategy, and the deductions that pass between them.
//!
//! At first each man is a group. Pruning one group's graph tells the others more, and that is
//! repeated until little changes. Merging two groups finds the detours and the order that their men
//! force on each other.
//!
//! Claim: every game of the strategy respects the allowance with which a group is pruned.
//!
//! Needs: the claim of `graph` for all the other groups.
//!
//! Proof: each part of the allowance follows from that claim.
//!
//! - A side makes exactly its budget of moves, so the group's total makes up the budget with some
//!   choice of the others' totals. Men who are in no group may make any number from their fewest.
//! - A step is played at its side's turn, and a joint move at a time that both its groups allow.
//! - At each time a group is at some node whose window holds that time. A square that is occupied
//!   in all those nodes is surely occupied, so no other group's path crosses it then. A square that
//!   is checked in all of them is surely checked, so no king steps onto it then.
//!
//! Example: no series of exactly two moves leads from `wKe1 wSb1` to `wKe1 wSc3`. The knight makes
//! one move or at least three, and the king none or at least two.

use std::ops::Range;
use std::sync::Arc;

use dawson_model::Side;
use dawson_orthodox::Kind;
use dawson_orthodox::bits::{self, Bits, bit, index};
use dawson_search::mix;

use super::detours::Detours;
use super::graph::{ALL, Budgets, Counts, Graph, Merged, Plies, Spare, Step, by_budget, by_side};
use super::group::{Certain, PieceGroup, add_certainties};
use super::merging::EarlyEnd;
use super::prune::{Allowance, GraphPruner, span};
use super::route::{ExtraCaptures, Tracer};
use super::strategy::{Deed, Strategy};
use super::task_tables::{MOST_MEN, TaskTables};
use crate::task::{ProofTask, Schedule};

/// The most rounds of pruning at a time. Later rounds seldom repay their cost.
const ROUNDS: usize = 4;
/// With more edges than this in all the graphs, their pruning may outlast a time limit.
const LARGE: usize = 1 << 14;

/// The strategy has no game.
#[derive(Debug)]
pub struct Refuted;

/// What became of a request to prune a group.
#[derive(PartialEq, Eq)]
enum Pruning {
    Done,
    /// Its allowance is the one that it was last pruned with.
    Needless,
}

/// What became of a request to merge two groups.
#[derive(PartialEq, Eq)]
pub enum Merging {
    Done,
    /// Their graph would be too large, so they stay apart.
    TooLarge,
}

/// The sums of a count from each set. Those over 63 are lost, and no budget is so large.
#[inline]
pub fn sums(one: Counts, other: Counts) -> Counts {
    bits::squares(other).fold(0, |sums, moves| sums | one << moves)
}

/// The groups of one strategy.
#[derive(Clone)]
pub struct GroupGraphs<'a> {
    tables: &'a TaskTables,
    pub groups: Vec<PieceGroup>,
    pub steps: Arc<[Step]>,
    /// By man, the numbers of his steps.
    steps_of: [Range<usize>; 2 * MOST_MEN],
    /// By side, the numbers of moves that the men in no group can make.
    extras: [Counts; 2],
    /// By side, the half-moves that it plays.
    turns: [Plies; 2],
    /// By joint move, the half-moves at which it can happen.
    joint_plies: [Plies; 64],
    /// The men of the conflict that is being merged, as a set.
    pub conflict: u64,
}

impl<'a> GroupGraphs<'a> {
    /// The men of a complete strategy.
    pub fn whole(tables: &'a TaskTables, strategy: &Strategy) -> Result<Self, Refuted> {
        let detours = Detours::new(tables, strategy, &Side::BOTH).ok_or(Refuted)?;
        Self::new(tables, strategy, &detours, ExtraCaptures::None, 0..tables.men.len(), [1; 2])
    }

    /// The set `men` of a complete strategy. The others are in nobody's way, and make any number of
    /// moves from their fewest.
    pub fn some(
        tables: &'a TaskTables,
        strategy: &Strategy,
        detours: &Detours,
        men: u64,
    ) -> Result<Self, Refuted> {
        let extras = Side::BOTH.map(|side| {
            let others = tables.men_of(side).filter(|man| men >> man & 1 == 0);
            Counts::MAX << others.map(|man| detours.moves[man]).sum::<usize>()
        });
        let men = bits::squares(men).map(usize::from);
        Self::new(tables, strategy, detours, ExtraCaptures::None, men, extras)
    }

    /// The men of one side who are not captured, in a strategy that has no captures yet. The other
    /// men are in nobody's way and make any number of moves.
    pub fn survivors(
        tables: &'a TaskTables,
        strategy: &Strategy,
        detours: &Detours,
        side: Side,
    ) -> Result<Self, Refuted> {
        let falls = |&man: &usize| strategy.itineraries[man].end().deed == Deed::Falls;
        let mut extras = [Counts::MAX; 2];
        let victims = tables.men_of(side).filter(falls).map(|man| detours.moves[man]);
        extras[side.index()] = victims.reduce(|sum, moves| sum + moves).map_or(1, |sum| !0 << sum);
        // A pawn that strays from the way to his file must come back: two captures more.
        let captures_due: usize =
            tables.men_of(side).map(|man| strategy.itineraries[man].captures_due()).sum();
        let extra_captures = if captures_due + 2 <= tables.captures(side) {
            ExtraCaptures::Any
        } else {
            ExtraCaptures::Needed
        };
        let men = tables.men_of(side).filter(|man| !falls(man));
        Self::new(tables, strategy, detours, extra_captures, men, extras)
    }

    fn new(
        tables: &'a TaskTables,
        strategy: &Strategy,
        detours: &Detours,
        extra_captures: ExtraCaptures,
        men: impl Iterator<Item = usize>,
        extras: [Counts; 2],
    ) -> Result<Self, Refuted> {
        let (mut groups, mut steps, walls) = (Vec::new(), Vec::new(), &detours.walls);
        let mut steps_of = [const { 0..0 }; 2 * MOST_MEN];
        for number in men.filter(|&man| walls.squares & bit(tables.men[man].home) == 0) {
            let allowance = detours.moves[number] + detours.spare[tables.men[number].side.index()];
            let first = steps.len();
            let tracer = Tracer { tables, strategy, walls, extra_captures, number, allowance };
            let graph = tracer.graph(&mut steps).ok_or(Refuted)?;
            groups.push(PieceGroup::new(graph, 1 << number));
            steps_of[number] = first..steps.len();
        }
        let mut graphs = Self {
            tables,
            groups,
            steps: steps.into(),
            steps_of,
            extras,
            turns: Side::BOTH.map(|side| turns(tables.schedule, side)),
            joint_plies: [Plies::MAX; 64],
            conflict: 0,
        };
        graphs.settle(|| Ok::<(), Refuted>(()))?;
        Ok(graphs)
    }

    /// The edges of all graphs.
    pub fn size(&self) -> usize {
        self.groups.iter().map(|group| group.graph.edges.len()).sum()
    }

    pub fn budgets(&self) -> Budgets {
        self.tables.budgets()
    }

    /// The most moves that the other groups leave to those whose places are listed in `without`.
    pub fn budgets_left(&self, without: &[usize]) -> Budgets {
        let (totals, most) = self.totals_left(without);
        let [white, black] = totals.map(|totals| totals.checked_ilog2().unwrap_or(0) as u8);
        [white, black, most]
    }

    /// The moves that the groups' fewest leave over.
    pub fn spare(&self) -> Spare {
        by_budget(|of| {
            let least = self.groups.iter().map(|group| i32::from(group.graph.nodes[0].least[of]));
            i32::from(self.budgets()[of]) - least.sum::<i32>()
        })
    }

    /// The places of the groups that have men in a set, as a set.
    pub fn groups_of(&self, men: u64) -> u64 {
        let has = |group: &PieceGroup| u64::from(group.men & men != 0);
        self.groups.iter().rev().fold(0, |places, group| places << 1 | has(group))
    }

    /// The squares to which a man can move.
    pub fn reachable(&self, man: usize) -> Bits {
        let groups = self.groups.iter().filter(|group| group.men >> man & 1 != 0);
        let steps = groups.flat_map(|group| &group.graph.edges).map(|edge| edge.step as usize);
        let own = steps.filter(|step| self.steps_of[man].contains(step));
        own.fold(0, |reachable, step| reachable | bit(self.steps[step].mv.to))
    }

    /// What the other groups leave to those whose places are listed in `without`: by side, the
    /// totals that make up the budget with some choice of theirs, and the most moves of both sides
    /// together.
    fn totals_left(&self, without: &[usize]) -> ([Counts; 2], u8) {
        let others = || (0..self.groups.len()).filter(|group| !without.contains(group));
        let budgets = self.tables.schedule.budgets();
        let totals = by_side(|side| {
            let within = (2 << budgets[side]) - 1;
            let spent = others().fold(self.extras[side], |spent, group| {
                let totals = self.groups[group].totals[side];
                // A group that is not pruned yet has every total from its least.
                if totals >> 63 == 0 {
                    sums(spent, totals)
                } else {
                    (spent | spent.wrapping_neg()) << totals.trailing_zeros()
                }
            });
            (spent & within).reverse_bits() >> (63 - budgets[side])
        });
        let least = others().map(|group| self.groups[group].graph.nodes[0].least[ALL]);
        (totals, least.fold(self.budgets()[ALL], u8::saturating_sub))
    }

    /// Prunes the groups until none has less allowance than when it was last pruned.
    /// `check` is asked before each pruning, since one can take long.
    fn settle<E: From<Refuted>>(&mut self, check: impl Fn() -> Result<(), E>) -> Result<(), E> {
        let mut certain = vec![Certain::default(); self.tables.schedule.plies + 1];
        for group in &self.groups {
            add_certainties(&mut certain, group);
        }
        let (mut pruner, mut step_plies) = (GraphPruner::default(), vec![0; self.steps.len()]);
        for _ in 0..ROUNDS {
            let mut settled = true;
            for group in 0..self.groups.len() {
                check()?;
                if self.prune(group, &certain, &mut pruner, &mut step_plies)? == Pruning::Done {
                    add_certainties(&mut certain, &self.groups[group]);
                    settled = false;
                }
            }
            if settled {
                break;
            }
        }
        Ok(())
    }

    /// Prunes the group with this `number`, given what is `certain` at each time. `step_plies` is a
    /// buffer.
    fn prune(
        &mut self,
        number: usize,
        certain: &[Certain],
        pruner: &mut GraphPruner,
        step_plies: &mut [Plies],
    ) -> Result<Pruning, Refuted> {
        let ((totals, most), plies) = (self.totals_left(&[number]), self.tables.schedule.plies);
        let group = &mut self.groups[number];
        let own = |time: usize| group.certain.get(time).map_or(0, |own| own.held);
        let held = |time: usize| certain[time].held & !own(time) & group.crosses;
        let checks = |side: usize, time: usize| certain[time].guards[1 - side] & group.kings[side];
        let allowance = |totals: [Counts; 2], joint_plies: &[Plies; 64]| {
            let joints = bits::squares(group.graph.joints).map(|joint| joint_plies[index(joint)]);
            let joints = joints.flat_map(|plies| [plies as u64, (plies >> 64) as u64]);
            let times = (0..=plies).map(|time| held(time) ^ checks(0, time) << 1 ^ checks(1, time));
            totals.into_iter().chain(joints).chain(times).fold(most.into(), mix)
        };
        let narrowed = by_side(|side| totals[side] & group.totals[side]);
        let allowance = allowance(narrowed, &self.joint_plies);
        // Equal hashes of different allowances would only lose a pruning.
        if allowance == group.allowance {
            return Ok(Pruning::Needless);
        }
        let blocked = times_by_square(plies, held);
        for man in bits::squares(group.men).map(usize::from) {
            let (steps, man) = (&self.steps_of[man], self.tables.men[man]);
            let checked = (man.kind == Kind::King)
                .then(|| times_by_square(plies, |time| checks(man.side.index(), time)));
            for number in steps.clone() {
                let step = &self.steps[number];
                let open =
                    self.turns[step.side.index()] & self.joint_plies[usize::from(step.joint)];
                let shut = bits::squares(step.path).map(|square| blocked[index(square)]);
                let checked = checked.as_ref().map_or(0, |times| times[index(step.mv.to)] >> 1);
                step_plies[number] = shut.fold(open & !checked, |open, shut| open & !shut);
            }
        }
        let left = Allowance {
            steps: &self.steps,
            plies: step_plies,
            totals: narrowed,
            most,
            end: plies as u8,
        };
        group.totals = pruner
            .prune(Arc::make_mut(&mut group.graph), &left, &mut self.joint_plies)
            .ok_or(Refuted)?;
        group.allowance = allowance;
        group.summarise(&self.steps, plies);
        Ok(Pruning::Done)
    }

    /// Merges the two groups that have men in the set `men`, unless their graph would have more
    /// than `most_edges`.
    pub fn merge(
        &mut self,
        task: &ProofTask<'_>,
        men: u64,
        most_edges: usize,
    ) -> Result<Merging, EarlyEnd> {
        let places = self.groups_of(men);
        let places = [places.trailing_zeros(), places.ilog2()].map(|place| place as usize);
        let [one, other] = places.map(|place| &self.groups[place]);
        let pair = [&*one.graph, &*other.graph];
        let graph = match Graph::merge(pair, &self.steps, self.budgets_left(&places), most_edges) {
            Merged::Graph(graph, _) => graph,
            Merged::Impossible => return Err(EarlyEnd::Refuted),
            Merged::TooLarge => return Ok(Merging::TooLarge),
        };
        let mut merged = PieceGroup::new(graph, one.men | other.men);
        merged.certain.clone_from(&one.certain);
        add_certainties(&mut merged.certain, other);
        self.groups.retain(|group| group.men & men == 0);
        self.groups.insert(0, merged);
        // Small graphs are pruned faster than the clock is read.
        let is_large = self.size() > LARGE;
        self.settle(|| if is_large { Ok(task.check()?) } else { Ok(()) }).map(|()| Merging::Done)
    }
}

fn turns(schedule: Schedule, side: Side) -> Plies {
    let plies = (0..schedule.plies).filter(|&ply| schedule.mover(ply) == side);
    plies.fold(0, |turns, ply| turns | 1 << ply)
}

/// Turns a set of squares for each time into a set of times for each square.
fn times_by_square(plies: usize, squares: impl Fn(usize) -> Bits) -> [Plies; 64] {
    let (mut times, mut before) = ([0; 64], 0);
    for time in 0..=plies {
        let now = squares(time);
        for square in bits::squares(now ^ before) {
            times[index(square)] ^= span(time as u8, plies as u8 + 1);
        }
        before = now;
    }
    times
}
