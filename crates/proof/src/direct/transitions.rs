//! The transition graph: all that can happen to a man, with nothing in his way.
//!
//! Claim: in every game, each man follows a path of transitions, and each transition is paid for by
//! a move or half a move of its own, or by a capture.
//!
//! Needs: the conditions declare every way in which they move or change men. Where they lend walks
//! that they do not declare, a man may go to any square.
//!
//! Proof: there is a transition for each move and capture by a man's own or a declared walk, for
//! each castling, and for each declared effect on a man who does not move. Castling and swapping
//! move two men, who pay half a move each. The effects of one move and promotion are applied in any
//! order and any number of times. A man of the diagram whose place no transition leads to has stood
//! there all along. He is a wall, which no route crosses.
//!
//! Example: under Circe, a white rook on a4 has transitions to the squares of its rank and file for
//! a move each, and one to h1 for being captured.

use dawson_fairy::walks::Need;
use dawson_fairy::{Cause, Facts, Kind, Mark, Piece, Position, Rules, Sq, SquareSet};
use dawson_model::Side;
use smallvec::{SmallVec, smallvec};

/// What is paid for a transition. A move counts as two halves, so that two men can share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// The side that moves; `None` if either side may.
    pub mover: Option<Side>,
    /// The halves of moves that are spent.
    pub halves: u8,
    /// Whether he captures.
    pub captures: bool,
    /// Whether he is captured.
    pub falls: bool,
}

/// One thing that can happen to a man. Its ends are numbered by [`TransitionGraph::place`].
#[derive(Clone, Copy, Debug)]
pub struct Transition {
    pub from: u32,
    pub to: u32,
    pub cost: Cost,
}

/// The transitions between all places. A place is a square with a man's kind, side and royalty.
pub struct TransitionGraph<'a> {
    rules: &'a Rules,
    /// The squares of the men who never move.
    walls: SquareSet,
    pub transitions: Vec<Transition>,
    /// Whether a man can change sides.
    pub mixes: bool,
}

/// Some men and some squares. Any of the men may stand on any of the squares.
struct Outcomes {
    men: SmallVec<[Piece; 8]>,
    squares: SquareSet,
}

impl<'a> TransitionGraph<'a> {
    /// The number of the place of a `man` on a `square`. It counts squares first, then sides, then
    /// royalty, then kinds.
    #[inline]
    pub fn place(rules: &Rules, man: Piece, square: Sq) -> usize {
        let type_number = 4 * man.kind().index()
            + 2 * usize::from(man.is_royal())
            + usize::from(man.serves(Side::Black));
        type_number * rules.board().size() + square.index()
    }

    /// How many places there are.
    pub fn places(rules: &Rules) -> usize {
        4 * rules.kinds().count() * rules.board().size()
    }

    /// The kind and the square of a place.
    #[inline]
    pub fn site(rules: &Rules, place: u32) -> (Kind, Sq) {
        let size = rules.board().size();
        (Kind((place as usize / size / 4) as u8), Sq::new(place as usize % size))
    }

    /// The graph of the men of the position `start`, and of all that they can become. Each wall
    /// takes transitions away and may make more walls, so it is built until no more appear.
    pub fn new(rules: &'a Rules, start: &Position) -> Self {
        let (mut walls, target) = (SquareSet::EMPTY, rules.target());
        loop {
            let mut graph = Self { rules, walls, transitions: Vec::new(), mixes: false };
            let mut types = SmallVec::new();
            start.men().into_iter().for_each(|square| add(&mut types, start[square]));
            let mut next = 0;
            while let Some(&man) = types.get(next) {
                for from in rules.board().all() - walls {
                    graph.add_transitions(man, from, &mut types);
                }
                next += 1;
            }
            let entered = graph.entered(start);
            walls =
                target.men().filter(|square| !entered[Self::place(rules, target[square], square)]);
            if walls == graph.walls {
                return graph;
            }
        }
    }

    /// By place, whether a man of the starting position can come to it by a transition.
    fn entered(&self, start: &Position) -> Vec<bool> {
        let mut entered = vec![false; Self::places(self.rules)];
        let mut held = entered.clone();
        for square in start.men() {
            held[Self::place(self.rules, start[square], square)] = true;
        }
        let mut unsettled = true;
        while std::mem::take(&mut unsettled) {
            for transition in &self.transitions {
                let to = transition.to as usize;
                if held[transition.from as usize] && !entered[to] {
                    (held[to], entered[to], unsettled) = (true, true, true);
                }
            }
        }
        entered
    }

    /// Adds the transitions of a `man` on the square `from`, and adds to `types` the men that he
    /// can become.
    fn add_transitions(&mut self, man: Piece, from: Sq, types: &mut SmallVec<[Piece; 8]>) {
        let (rules, walls, side) = (self.rules, self.walls, side_of(man));
        let mut transition = |outcomes: Outcomes, cost| {
            for &new in &outcomes.men {
                add(types, new);
                self.mixes |= side_of(new) != side;
                let [from, to] = [(man, from), (new, Sq::new(0))]
                    .map(|(man, square)| Self::place(rules, man, square) as u32);
                let ends = outcomes.squares.into_iter().map(|square| to + square.index() as u32);
                self.transitions.extend(ends.map(|to| Transition { from, to, cost }));
            }
        };
        let own = |halves, captures| Cost { mover: Some(side), halves, captures, falls: false };
        for (cause, squares) in
            [Cause::QuietMove, Cause::Capture].into_iter().zip(walk(rules, man, from, walls))
        {
            // Arrivals with like outcomes share their transitions.
            let mut groups: Vec<Outcomes> = Vec::new();
            for outcomes in squares.into_iter().map(|to| outcomes_of(rules, cause, man, to)) {
                match groups.iter_mut().find(|group| group.men == outcomes.men) {
                    Some(group) => group.squares |= outcomes.squares,
                    None => groups.push(outcomes),
                }
            }
            groups.into_iter().for_each(|group| transition(group, own(2, cause == Cause::Capture)));
        }
        for castling in rules.castlings().iter().filter(|castling| castling.side == side) {
            for (kind, (home, to)) in [(Kind::KING, castling.king), (Kind::ROOK, castling.rook)] {
                if man.kind() == kind && from == home {
                    transition(outcomes_of(rules, Cause::QuietMove, man, to), own(1, false));
                }
            }
        }
        for (cause, halves) in
            [(Cause::Victim, 0), (Cause::Escort, 0), (Cause::Bystander, 0), (Cause::Swap, 1)]
        {
            if rules.declared_effects(cause).next().is_some() {
                let cost =
                    Cost { mover: None, halves, captures: false, falls: cause == Cause::Victim };
                transition(outcomes_of(rules, cause, man, from), cost);
            }
        }
    }
}

/// The side of a man who is not neutral.
#[inline]
pub fn side_of(man: Piece) -> Side {
    if man.serves(Side::Black) { Side::Black } else { Side::White }
}

/// Adds a man to a list, without the marks that places do not tell apart.
fn add(men: &mut SmallVec<[Piece; 8]>, man: Piece) {
    let plain = Piece::new(man.kind(), man.colour());
    let plain = if man.is_royal() { plain.with(Mark::ROYAL) } else { plain };
    if !men.contains(&plain) {
        men.push(plain);
    }
}

/// Where a man's quiet moves and his captures can end, with only the walls in his way.
fn walk(rules: &Rules, man: Piece, from: Sq, walls: SquareSet) -> [SquareSet; 2] {
    let side = side_of(man);
    if rules.unexplained().contains(Facts::MEN_MOVE_BY_WALKS) {
        return [rules.board().all() - walls; 2];
    }
    let (mut quiet, mut captures, mut kinds) =
        (SquareSet::EMPTY, SquareSet::EMPTY, vec![man.kind()]);
    for effect in rules.declared_effects(Cause::LentWalk) {
        effect.each(rules, man, from, &mut |lender, _| kinds.push(lender.kind()));
    }
    for route in kinds.into_iter().flat_map(|kind| rules.routes(kind, side, from)) {
        let is_walled =
            |&(square, need): &(Sq, Need)| need == Need::Empty && walls.contains(square);
        if rules.is_unmasked(side, from, route.to) && !route.needs.iter().any(is_walled) {
            quiet |= SquareSet::maybe(route.mode.moves().then_some(route.to));
            captures |= SquareSet::maybe(route.mode.captures().then_some(route.to));
        }
    }
    for effect in rules.declared_effects(Cause::OtherCapture) {
        effect.each(rules, man, from, &mut |_, squares| captures |= squares);
    }
    [quiet - walls, captures - walls]
}

/// What a man can be, and where, after something has happened to him on a square. The effects and
/// promotion are applied in any order and any number of times, so no order of effects is missed.
/// A man who has moved may be changed on any square that the effects take him to.
fn outcomes_of(rules: &Rules, cause: Cause, man: Piece, square: Sq) -> Outcomes {
    let has_moved = !matches!(cause, Cause::Victim | Cause::Bystander);
    let mut outcomes = Outcomes { men: smallvec![man], squares: SquareSet::of(square) };
    loop {
        let before = (outcomes.men.clone(), outcomes.squares);
        for &man in &before.0 {
            for effect in rules.declared_effects(cause) {
                effect.each(rules, man, square, &mut |new, squares| {
                    add(&mut outcomes.men, new);
                    outcomes.squares |= squares;
                });
            }
            for effect in rules.declared_effects(Cause::Change).filter(|_| has_moved) {
                for square in before.1 {
                    effect.each(rules, man, square, &mut |new, _| add(&mut outcomes.men, new));
                }
            }
            let rule = rules.promotion(man.kind());
            let promotes = rule.filter(|rule| rule.zones[side_of(man).index()].meets(before.1));
            for &kind in promotes.into_iter().flat_map(|rule| &rule.choices) {
                add(&mut outcomes.men, man.with_kind(kind));
            }
        }
        if before.0.len() == outcomes.men.len() && before.1 == outcomes.squares {
            return outcomes;
        }
    }
}
