//! Builds the layers of the [backward bound](super), a few steps at a time.
//!
//! A step is about the work of one retraction. A stage begins only once the search has paid for
//! what it is expected to cost, so nothing is spent on one that would outlast the search.

use std::sync::OnceLock;

use dawson_model::Goal;
use dawson_search::{Flow, Game};
use hashbrown::HashSet;

use super::Aim;
use super::finals::{Finals, Pattern};
use super::material::{Material, Placement, Step};
use crate::rules::promise::Hook;
use crate::{Move, Position, Rules, Sq, with_moves};

/// The keys of the positions that are at most so many half-moves from the goal, with one side to
/// move.
pub(super) type Layer = HashSet<u64>;

/// The most steps that are taken at a time, so that the search goes on looking at its limits.
const STEPS_AT_A_TIME: i64 = 200_000;
/// The steps that it costs to ask the rules whether a position is final, or a move allowed.
const STEPS_PER_RULING: i64 = 3;
/// The steps that it costs to look for a position's retractions.
const STEPS_PER_POSITION: i64 = 3;
/// Patterns are made before their cost is known, and so at this many times the price.
const PATTERN_PRICE: i64 = 6;
/// The first layers save less than the filters of last moves do. So they are begun only once this
/// many times their cost is paid.
const FIRST_LAYER_MARGIN: i64 = 2;
/// What an entry takes at worst, in a set that is growing and in the list of new ones.
const ENTRY_BYTES: usize = 48;

enum Stage {
    /// The patterns are being made.
    Patterns(Finals),
    /// Their idle men are being placed.
    Finals,
    /// The positions that are new in the last layer are being retracted from.
    Retracting,
    /// No more layers will come.
    Over,
}

/// The work on the layers for one aim.
pub(super) struct Builder {
    aim: Aim,
    stage: Stage,
    /// The steps that must be paid for before the stage begins.
    price: i64,
    /// Each pattern that is left, with the first slot whose man may still be placed.
    patterns: Vec<(Pattern, usize)>,
    /// The number of the layer that is being built, and what it holds so far.
    depth: usize,
    layer: Layer,
    /// Its positions that the layer two before lacks.
    new: Vec<u64>,
    /// Those of the last layer that are yet to be retracted from, and how many there were.
    waiting: Vec<u64>,
    sources: usize,
    /// The steps that this layer has taken.
    spent: i64,
    /// The bytes of the finished layers.
    bytes: usize,
    /// Whether a hook may forbid a move that the routes allow.
    has_hooks: bool,
}

impl Builder {
    pub fn new(rules: &Rules, material: &Material, aim: Aim) -> Self {
        Self {
            aim,
            stage: Finals::new(rules, material, aim).map_or(Stage::Over, Stage::Patterns),
            price: 0,
            patterns: Vec::new(),
            depth: 0,
            layer: Layer::new(),
            new: Vec::new(),
            waiting: Vec::new(),
            sources: 0,
            spent: 0,
            bytes: 0,
            has_hooks: rules.promises.iter().any(|promise| promise.hook != Hook::Start),
        }
    }

    /// Takes some of the steps that `credit` pays for. Each finished layer goes into `layers`,
    /// which may hold `most_bytes`.
    pub fn advance(
        &mut self,
        rules: &Rules,
        material: &Material,
        (layers, most_bytes): (&[OnceLock<Layer>], usize),
        credit: &mut i64,
    ) {
        let end = *credit - STEPS_AT_A_TIME;
        while *credit > end {
            let is_making_patterns = matches!(self.stage, Stage::Patterns(_));
            if is_making_patterns && *credit < 0 {
                return;
            }
            if !is_making_patterns && self.price > 0 {
                if *credit < self.price {
                    return;
                }
                self.price = 0;
            }
            let steps = match &mut self.stage {
                Stage::Over => return,
                Stage::Patterns(finals) => {
                    let pattern = finals.step(material);
                    if finals.is_done() {
                        self.stage = Stage::Finals;
                    }
                    pattern.inspect(|&pattern| self.add_pattern(rules, material, pattern));
                    PATTERN_PRICE
                }
                Stage::Finals => match self.patterns.pop() {
                    Some((pattern, slot)) => self.complete(rules, material, pattern, slot),
                    None => self.finish_layer(layers),
                },
                Stage::Retracting => match self.waiting.pop() {
                    Some(key) => self.retract(rules, material, key.to_le_bytes()),
                    None => self.finish_layer(layers),
                },
            };
            (*credit, self.spent) = (*credit - steps, self.spent + steps);
            let patterns = 2 * size_of_val(&self.patterns[..]);
            if self.bytes + patterns + ENTRY_BYTES * self.layer.len() > most_bytes {
                self.give_up();
            }
        }
    }

    fn give_up(&mut self) {
        self.stage = Stage::Over;
        (self.patterns, self.layer, self.new, self.waiting) = Default::default();
    }

    /// Notes `pattern`, and adds to the price what placing its idle men will cost.
    fn add_pattern(&mut self, rules: &Rules, material: &Material, pattern: Pattern) {
        let idle = material.men.iter().zip(pattern.placement).filter(|&(_, sq)| sq == 0);
        let room = |man| (rules.board().all().resized() & pattern.room(man)).len() as i64 + 1;
        let positions: i64 = idle.map(|(&man, _)| room(man)).product();
        let cost = FIRST_LAYER_MARGIN * STEPS_PER_RULING * positions;
        self.price = self.price.saturating_add(cost);
        self.patterns.push((pattern, 0));
    }

    /// Places the next idle man of `pattern`, from `slot` on, in every way. If there is none, the
    /// position is added if it is final. Gives the steps taken.
    fn complete(
        &mut self,
        rules: &Rules,
        material: &Material,
        pattern: Pattern,
        slot: usize,
    ) -> i64 {
        let placement = pattern.placement;
        if let Some(slot) = (slot..material.men.len()).find(|&slot| placement[slot] == 0) {
            for sq in rules.board().all().resized() & pattern.room(material.men[slot]) {
                let mut new = pattern;
                new.placement[slot] = Sq::pack(Some(sq));
                new.filled.insert(sq);
                self.patterns.push((new, slot + 1));
            }
            self.patterns.extend((!material.men[slot].is_royal()).then_some((pattern, slot + 1)));
            return 1;
        }
        let at = material.position(placement, self.aim.finisher.other());
        if !rules.in_check(&at, self.aim.finisher) && self.is_final(rules, &at) {
            self.add(material.key_of(placement));
        }
        STEPS_PER_RULING
    }

    fn is_final(&self, rules: &Rules, at: &Position) -> bool {
        if self.aim.goal == Goal::Mate { rules.is_mate(at) } else { rules.is_stalemate(at) }
    }

    #[inline]
    fn add(&mut self, key: u64) {
        if self.layer.insert(key) {
            self.new.push(key);
        }
    }

    /// Puts the layer among `layers`, and begins the next. Gives the steps taken.
    fn finish_layer(&mut self, layers: &[OnceLock<Layer>]) -> i64 {
        self.bytes += self.layer.allocation_size();
        layers[self.depth].get_or_init(|| std::mem::take(&mut self.layer));
        // Each source is expected to cost what one of the last layer's did.
        let each = self.spent.checked_div(self.sources as i64).unwrap_or(STEPS_PER_POSITION);
        (self.waiting, self.stage) = (std::mem::take(&mut self.new), Stage::Retracting);
        (self.sources, self.spent) = (self.waiting.len(), 0);
        self.price = each * self.sources as i64;
        self.depth += 1;
        if self.depth == layers.len() {
            self.give_up();
        } else if let Some(shorter) =
            self.depth.checked_sub(2).and_then(|depth| layers[depth].get())
        {
            self.layer = shorter.clone();
        }
        1 + self.layer.len() as i64 / 16
    }

    /// Adds the positions from which one move leads to `after`. Gives the steps taken.
    fn retract(&mut self, rules: &Rules, material: &Material, after: Placement) -> i64 {
        let side = if self.depth % 2 == 1 { self.aim.finisher } else { self.aim.finisher.other() };
        let (mut at, mut steps) = (material.position(after, side), STEPS_PER_POSITION);
        let blocked = at.blocked().resized::<1>();
        let opponents = material.groups.iter().filter(|group| group.side != side);
        let missing: smallvec::SmallVec<[usize; 8]> = opponents
            .filter_map(|group| group.slots.clone().find(|&slot| after[slot] == 0))
            .collect();
        for group in material.groups.iter().filter(|group| group.side == side) {
            for slot in group.slots.clone() {
                let Some(to) = Sq::unpack(after[slot]) else { continue };
                for step in &group.arriving[to.index()] {
                    if !step.is_open(blocked.without(to)) {
                        continue;
                    }
                    let mut placement = after;
                    placement[slot] = Sq::pack(Some(step.from));
                    at.shift(to, step.from);
                    if step.mode.moves() {
                        steps += self.consider(rules, &at, step, material.key_of(placement));
                    }
                    for &victim in missing.iter().filter(|_| step.mode.captures()) {
                        let mut placement = placement;
                        placement[victim] = Sq::pack(Some(step.victim));
                        at.set(step.victim, material.men[victim]);
                        steps += self.consider(rules, &at, step, material.key_of(placement));
                        at.take(step.victim);
                    }
                    at.shift(step.from, to);
                }
            }
        }
        steps
    }

    /// Adds `at`, which has `key`, if `step` may be played there in a line. Gives the steps taken.
    #[inline]
    fn consider(&mut self, rules: &Rules, at: &Position, step: &Step, key: u64) -> i64 {
        if self.layer.contains(&key) || rules.in_check(at, at.to_move.other()) {
            return 1;
        }
        let must_compel = self.aim.compelled && self.depth == 1;
        if !must_compel && !self.has_hooks {
            self.add(key);
            return 1;
        }
        let is_allowed = with_moves(|moves| {
            rules.candidates(at, moves);
            let is_step = |mv: Move| mv.from == step.from && mv.to == step.to;
            let declines = |after: &Position| match self.is_final(rules, after) {
                true => Flow::Continue(()),
                false => Flow::Break(()),
            };
            moves.iter().any(|&mv| is_step(mv) && rules.is_legal(at, mv))
                && !(must_compel && moves.iter().any(|&mv| rules.play(at, mv, declines).is_break()))
        });
        if is_allowed {
            self.add(key);
        }
        STEPS_PER_RULING
    }
}
