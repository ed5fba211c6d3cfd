//! Lower bounds on the moves and captures that a position still needs.
//!
//! Claim: the moves of a side, the moves of both, and the captures are each at least the least cost
//! of assigning men to the squares of the diagram.
//!
//! Needs: the claim of `transitions`, no neutral men, and no new men. A bound looks at one side's
//! men only if no man can change sides.
//!
//! Proof: each man of the diagram is a different man of the position, who gets there along a path
//! of transitions. No two transitions are paid for by the same half of a move, or by the same
//! capture. The rest are captured, for nothing. In detail:
//!
//! - Unless men come back, each capture uses up one of the men who are too many. That bounds the
//!   captures in all, and those on any one path.
//! - A man who waits for his rebirth may serve any square for nothing.
//! - Unless a side can capture its own men, each half-move is either its move or the capture of at
//!   most one of its men. So its moves and rebirths together are bounded by the half-moves.
//! - A plain step changes one man's place and nothing else, so [`StepFilter`] gives the bound after
//!   it without playing it. Bystanders may change too, but they do so for nothing, which makes no
//!   path cheaper.
//!
//! Example: under Circe, from `wKe1 wRa4 bKe8 bBd7` to `wKe2 wRh1 bKe8 bBa4`, each side needs one
//! move. The rook gets to h1 by rebirth, at no cost to White.

use dawson_fairy::{Cause, Facts, Kind, Piece, Position, Rules, Sq, SquareSet};
use dawson_model::Side;
use dawson_search::Game;

use super::evaluations::{Evaluation, EvaluationCache};
use super::rebirths::{Rebirths, SideBudget};
use super::transitions::{Cost, Transition, TransitionGraph, side_of};
use crate::assignment::MOST;

/// The costs from one place to each man of the diagram that a bound serves.
pub type Row = [u8; MOST];

/// The tables of a bound are for men who may capture 0, 1, 2 and any number of times.
const LAYERS: usize = 4;

/// Earlier in a game than this, a side has turns enough for almost anything.
const LAST_TURNS: usize = 5;

/// What a bound counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Unit {
    /// The halves of one side's moves, or of all moves.
    Halves(Option<Side>),
    /// The halves of one side's moves, and two for each fall of its men. Every half-move is one
    /// or the other at most, so this bounds how often rebirths can stand in for moves.
    Turns,
    Captures,
}

impl Unit {
    fn price(self, cost: Cost) -> u8 {
        match self {
            Self::Halves(side) if side.is_none() || side == cost.mover => cost.halves,
            Self::Halves(_) => 0,
            Self::Turns => cost.halves + 2 * u8::from(cost.falls),
            Self::Captures => cost.captures.into(),
        }
    }
}

/// One lower bound.
pub struct LowerBound {
    unit: Unit,
    /// The side whose men it assigns; `None` for all men.
    pub side: Option<Side>,
    /// How many men of the diagram it serves.
    pub squares: usize,
    /// By the captures allowed, and then by place.
    layers: Vec<Vec<Row>>,
}

/// The bounds of a twin.
pub struct LowerBounds {
    pub all: Vec<LowerBound>,
    /// If it is there, the first two bounds count White's and Black's moves.
    rebirths: Option<Rebirths>,
    /// Whether only a side's own captures take men from the other.
    sides_apart: bool,
    /// The most men that one capture removes.
    men_per_capture: usize,
    /// Whether captured men can come back, and whether a move later.
    reborn: bool,
    reborn_late: bool,
    /// Whether a quiet step changes the man who makes it.
    altered_steps: bool,
}

/// What a bound allows the side to move.
pub struct StepFilter<'a> {
    evaluation: &'a Evaluation,
    rows: &'a [Row],
    men: SquareSet,
    /// The most that the assignment may cost after a move that captures nothing.
    limit: usize,
}

impl StepFilter<'_> {
    /// Whether the bound would allow the position after a `man`'s plain step between the squares
    /// `from` and `to`.
    #[inline]
    pub fn allows(&self, rules: &Rules, man: Piece, from: Sq, to: Sq) -> bool {
        let (word, bit) = (from.index() / 64, from.index() % 64);
        let below = self.men.0[..word].iter().copied().chain([self.men.0[word] & ((1 << bit) - 1)]);
        let number = below.map(u64::count_ones).sum::<u32>() as usize;
        self.evaluation.cost_after(number, &self.rows[TransitionGraph::place(rules, man, to)])
            <= self.limit
    }
}

impl LowerBounds {
    /// Whether the `rules` account for every change to the board. A lent walk may lead anywhere.
    pub fn suit(rules: &Rules) -> bool {
        let start = rules.start(Side::White);
        let is_plain = |at: &Position| {
            at.men().len() <= MOST && !at.men_of(Side::White).meets(at.men_of(Side::Black))
        };
        (rules.unexplained() - Facts::MEN_MOVE_BY_WALKS).is_empty()
            && is_plain(&start)
            && is_plain(rules.target())
    }

    pub fn new(rules: &Rules) -> Self {
        let start = rules.start(Side::White);
        let graph = TransitionGraph::new(rules, &start);
        let has = |cause| rules.declared_effects(cause).next().is_some();
        let reborn = has(Cause::Victim);
        let mut kinds = Vec::new();
        for side in Side::BOTH {
            kinds.push((Unit::Halves(Some(side)), (!graph.mixes).then_some(side)));
            kinds.extend((!graph.mixes && !reborn).then_some((Unit::Captures, Some(side))));
        }
        if reborn && !graph.mixes && !rules.switches().friendly_captures {
            kinds.extend(Side::BOTH.map(|side| (Unit::Turns, Some(side))));
        }
        if graph.mixes {
            kinds.insert(0, (Unit::Halves(None), None));
            kinds.extend((!reborn).then_some((Unit::Captures, None)));
        }
        let removals = rules.declared_effects(Cause::Removal).count();
        let bound = |(unit, side)| LowerBound::new(rules, &graph.transitions, unit, side, reborn);
        // Otherwise a capture need not happen where the captor arrives, or the rebirth at once.
        let has_plain_captures = rules.facts().contains(Facts::MEN_MOVE_BY_WALKS)
            && rules.kinds().all(|kind| kind <= Kind::KING)
            && ![Cause::Capture, Cause::Delay, Cause::Change, Cause::Bystander]
                .into_iter()
                .any(has)
            && !rules.switches().friendly_captures;
        let rebirths = (reborn && has_plain_captures && !graph.mixes).then(|| {
            let walks: Vec<Transition> = graph
                .transitions
                .iter()
                .filter(|transition| !transition.cost.falls)
                .copied()
                .collect();
            let unfallen =
                |side| LowerBound::new(rules, &walks, Unit::Halves(Some(side)), Some(side), true);
            Rebirths::new(rules, &graph, Side::BOTH.map(|side| unfallen(side).layers.remove(0)))
        });
        Self {
            all: kinds.into_iter().map(bound).collect(),
            sides_apart: !graph.mixes && removals == 0 && !rules.switches().friendly_captures,
            men_per_capture: 1 + removals,
            rebirths,
            reborn,
            reborn_late: has(Cause::Delay),
            altered_steps: has(Cause::QuietMove) || has(Cause::Change),
        }
    }

    /// Whether a captured man may be waiting for his rebirth.
    #[inline]
    fn has_limbo(&self, at: &Position) -> bool {
        self.reborn_late && at.last.captured
    }

    /// Whether a quiet step from a position only moves the man, unless it promotes him.
    #[inline]
    pub fn has_plain_steps(&self, at: &Position) -> bool {
        !self.altered_steps && !self.has_limbo(at)
    }

    /// Whether the men that `at` has beyond those of the `target` can all be captured in the
    /// `moves` that are left.
    #[inline]
    pub fn can_clear(&self, at: &Position, target: &Position, moves: [usize; 2]) -> bool {
        let can_take = |side: Side| {
            let enemy = side.other();
            at.men_of(enemy).len() <= target.men_of(enemy).len() + moves[side.index()]
        };
        if self.sides_apart {
            Side::BOTH.into_iter().all(can_take)
        } else {
            at.men().len() <= target.men().len() + self.men_per_capture * (moves[0] + moves[1])
        }
    }

    /// Whether each man who needs a rebirth can fall where the opponent can afford to capture.
    #[inline]
    pub fn can_fall(
        &self,
        evaluations: &mut EvaluationCache,
        rules: &Rules,
        (at, moves): (&Position, [usize; 2]),
    ) -> bool {
        let Some(rebirths) = &self.rebirths else { return true };
        Side::BOTH.into_iter().all(|side| {
            let (victims, captors) = (side.index(), side.other().index());
            let table = |number: usize| (number, &self.all[number], 0);
            let evaluation =
                evaluations.evaluate(table(captors), rules, (at, at.men_of(side.other())), false);
            let (rows, limit) = (self.all[captors].rows(0), 2 * moves[captors]);
            // With a move to spare he can capture almost anywhere.
            if evaluation.cost > limit || limit - evaluation.cost >= 2 {
                return evaluation.cost <= limit;
            }
            if evaluation.captures.is_none_or(|(known, _)| known != limit) {
                evaluation.captures =
                    Some((limit, rebirths.captures(rules, SideBudget { evaluation, rows, limit })));
            }
            let captures = evaluation.captures.map_or(SquareSet::EMPTY, |(_, squares)| squares);
            let evaluation =
                evaluations.evaluate(table(victims), rules, (at, at.men_of(side)), false);
            let (rows, limit) = (self.all[victims].rows(0), 2 * moves[victims]);
            if evaluation.falls.as_ref().is_none_or(|(known, _)| *known != limit) {
                let falls = rebirths.falls(rules, SideBudget { evaluation, rows, limit }, victims);
                evaluation.falls = Some((limit, falls));
            }
            evaluation
                .falls
                .iter()
                .flat_map(|(_, falls)| falls)
                .all(|squares| squares.meets(captures))
        })
    }

    /// What the bound with this `number` allows the side to move in `at`, or `None` if it shows
    /// that the diagram cannot be reached in so many `moves`.
    #[inline]
    pub fn evaluate<'a>(
        &'a self,
        number: usize,
        evaluations: &'a mut EvaluationCache,
        rules: &Rules,
        (at, moves): (&Position, [usize; 2]),
    ) -> Option<StepFilter<'a>> {
        let bound = &self.all[number];
        let men_of =
            |at: &Position, side: Option<Side>| side.map_or(at.men(), |side| at.men_of(side));
        // Unless men come back, each capture uses up one of the men who are too many.
        let victims_side = bound.side.filter(|_| self.sides_apart).map(Side::other);
        let captures = match self.reborn {
            true => LAYERS,
            false => men_of(at, victims_side)
                .len()
                .checked_sub(men_of(rules.target(), victims_side).len())?,
        };
        let (limit, price) = match bound.unit {
            Unit::Halves(Some(side)) => {
                (2 * moves[side.index()], 2 * usize::from(side == at.to_move))
            }
            Unit::Halves(None) | Unit::Turns => (2 * (moves[0] + moves[1]), 2),
            Unit::Captures => (captures, 0),
        };
        let (layer, men) = (captures.min(bound.layers.len() - 1), men_of(at, bound.side));
        let evaluation =
            evaluations.evaluate((number, bound, layer), rules, (at, men), self.has_limbo(at));
        let (rows, after) = (bound.rows(layer), limit.saturating_sub(price));
        (evaluation.cost <= limit).then_some(StepFilter { evaluation, rows, men, limit: after })
    }
}

impl LowerBound {
    /// By place, the costs for a man who may make as many captures as a `layer` allows.
    #[inline]
    pub fn rows(&self, layer: usize) -> &[Row] {
        &self.layers[layer]
    }

    /// Whether the bound is worth evaluating when so many `plies` are left.
    #[inline]
    pub fn is_worthwhile(&self, plies: usize) -> bool {
        self.unit != Unit::Turns || plies <= LAST_TURNS
    }

    fn new(
        rules: &Rules,
        transitions: &[Transition],
        unit: Unit,
        side: Option<Side>,
        reborn: bool,
    ) -> Self {
        let target = rules.target();
        let men =
            target.men().filter(|square| side.is_none_or(|side| side_of(target[square]) == side));
        let mut arrived = [u8::MAX; MOST];
        // The columns past the diagram's men stand for being captured, which costs nothing.
        arrived[men.len()..].fill(0);
        let mut rows = vec![arrived; TransitionGraph::places(rules)];
        for (column, square) in men.into_iter().enumerate() {
            rows[TransitionGraph::place(rules, target[square], square)][column] = 0;
        }
        let mut layers: Vec<Vec<Row>> = Vec::new();
        for layer in if reborn { LAYERS - 1 } else { 0 }..LAYERS {
            let mut unsettled = true;
            while std::mem::take(&mut unsettled) {
                for transition in transitions {
                    let beyond = match layers.last() {
                        _ if !transition.cost.captures || layer == LAYERS - 1 => {
                            rows[transition.to as usize]
                        }
                        Some(fewer) => fewer[transition.to as usize],
                        None => continue,
                    };
                    let (row, price) =
                        (&mut rows[transition.from as usize], unit.price(transition.cost));
                    let best: Row =
                        std::array::from_fn(|man| row[man].min(beyond[man].saturating_add(price)));
                    unsettled |= std::mem::replace(row, best) != best;
                }
            }
            layers.push(rows.clone());
        }
        Self { unit, side, squares: men.len(), layers }
    }
}
