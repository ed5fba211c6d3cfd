//! The fewest moves that a man needs, on a board where every path is open.
//!
//! **Claim.** If a man can be of some kind on some square after making `n` steps, [`Distances`] has
//! that placement with at most `n` moves.
//!
//! **Facts.** Those of the [flight bound](super::flight_bound).
//!
//! **Proof.** By induction over his steps. Each is a step of his own walk, so it arrives within his
//! range, and not on one of the diagram's holes. It ends in one of its declared outcomes if moves
//! have effects, and otherwise in a promotion or in nothing. Between his steps he can only be
//! captured and revived, which costs him no move and may promote him. The search is breadth first,
//! with rebirths at the front of the queue, so it finds each placement with its least number of
//! moves. Colour and royalty never change, so kind and square tell placements apart.
//!
//! **Exceptions.** A neutral has both sides' steps, and his pawn may stay a pawn where only one
//! side promotes. A man who is left behind starts with the moves that his leaver has made by then.
//! He may check, but his squares are not among his leaver's distances. Counts stop growing just
//! short of [`FAR`], which only lowers them.
//!
//! **Example.** A rook on h1 is one move from h8, where he checks a king on a8 and covers b8.

use std::collections::VecDeque;

use dawson_model::Side;
use smallvec::SmallVec;

use crate::tables::outcomes;
use crate::{Cause, Kind, Piece, Rules, Set, Sq, SquareSet};

/// The distance to a square that cannot be reached. It is more than any budget.
pub(super) const FAR: u8 = u8::MAX / 2;
/// The bit of a [`Coverage`] that stands for the king's own square.
pub(super) const CHECK: u16 = 1 << 8;

/// The squares round a king that a man can hold after `moves` moves.
///
/// ```text
/// squares:  bit 8 | bits 7 to 0                    round e4:  5 6 7
///           CHECK | neighbours, lowest square first           3 K 4
///                                                             0 1 2
/// ```
///
/// A king on the rim has fewer neighbours, which take the lowest bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Coverage {
    pub moves: u8,
    pub squares: u16,
}

pub(super) type Coverages = SmallVec<[Coverage; 32]>;

/// Those of `squares` that are among a king's `neighbours`, numbered as in a [`Coverage`].
#[inline]
pub(super) fn numbered(squares: Set<1>, neighbours: Set<1>) -> u8 {
    let (mut left, mut bits, mut bit) = (neighbours.0[0], 0, 0);
    while left != 0 {
        bits |= u8::from(squares.0[0] & left & left.wrapping_neg() != 0) << bit;
        (left, bit) = (left & (left - 1), bit + 1);
    }
    bits
}

/// Adds `new` to `coverages`, so that none of them holds as much as another in as few moves.
#[inline]
pub(super) fn keep_best(coverages: &mut Coverages, new: Coverage) {
    let beats = |one: Coverage, other: Coverage| {
        one.moves <= other.moves && other.squares & !one.squares == 0
    };
    if !coverages.iter().any(|&known| beats(known, new)) {
        coverages.retain(|known| !beats(new, *known));
        coverages.push(new);
    }
}

/// A man on a square, and the moves that it takes to have him there.
#[derive(Clone, Copy)]
struct Placement {
    man: Piece,
    sq: Sq,
    moves: u8,
    /// Whether he is not the man whose distances these are, but was left behind by him.
    is_trail: bool,
}

/// Where a man can get to.
pub(super) struct Distances {
    /// Each kind and square that he or his trail can reach, nearest first.
    placements: Vec<Placement>,
    /// The moves to each square, as whatever kind.
    pub by_square: [u8; 64],
    /// The squares within each number of moves, until no more come.
    within_moves: Vec<Set<1>>,
    kinds: Vec<Kind>,
}

impl Distances {
    /// The distances of `man` from `from`. If he can be `revived`, that takes him no move. With
    /// `has_effects`, each move may end in any of its declared outcomes.
    pub fn new(rules: &Rules, man: Piece, from: Sq, revived: bool, has_effects: bool) -> Self {
        let holes = rules.start.blocked() - rules.start.men();
        let row = |man: Piece, is_trail| 2 * man.kind().index() + usize::from(is_trail);
        let mut seen = vec![holes; 2 * rules.compiled_walks.len()];
        let mut entered = vec![[holes; 2]; 2 * rules.compiled_walks.len()];
        let mut open = VecDeque::from([Placement { man, sq: from, moves: 0, is_trail: false }]);
        let mut distances = Self {
            placements: Vec::new(),
            by_square: [FAR; 64],
            within_moves: Vec::new(),
            kinds: Vec::new(),
        };
        while let Some(placement @ Placement { man, sq, moves, is_trail }) = open.pop_front() {
            if seen[row(man, is_trail)].contains(sq) {
                continue;
            }
            // Rebirth squares depend on the man alone, so his first placement is the best for them.
            let is_first = seen[row(man, is_trail)] == holes;
            seen[row(man, is_trail)].insert(sq);
            distances.add(placement);
            if let (Some(revival), true) = (&rules.revival, revived && is_first) {
                for sq in revival(rules, man) {
                    let promoted = rules.promotions(man, sq).unwrap_or_default();
                    for &kind in promoted.iter().chain([&man.kind()]) {
                        open.push_front(Placement { man: man.with_kind(kind), sq, ..placement });
                    }
                }
            }
            // Steps are queued in the order of their length, so a second one is never better.
            let (moves, [quiet, captures]) =
                ((moves + 1).min(FAR - 1), destinations(rules, man, sq));
            let mut queue = |man: Piece, squares: SquareSet, is_trail| {
                let new = squares - seen[row(man, is_trail)];
                open.extend(new.into_iter().map(|sq| Placement { man, sq, moves, is_trail }));
            };
            for (left, squares) in outcomes(rules, Cause::Trail, man, sq) {
                queue(left, squares.when(left.is_man()), true);
            }
            let ends =
                if has_effects { [quiet, captures] } else { [quiet | captures, SquareSet::EMPTY] };
            for (index, cause) in [Cause::QuietMove, Cause::Capture].into_iter().enumerate() {
                let entered = &mut entered[row(man, is_trail)][index];
                let new = ends[index] - *entered;
                *entered |= new;
                for to in new {
                    if has_effects {
                        for (man, squares) in outcomes(rules, cause, man, to) {
                            queue(man, squares, is_trail);
                        }
                    } else {
                        let promoted = rules.promotions(man, to);
                        for &kind in promoted.unwrap_or_default() {
                            queue(man.with_kind(kind), SquareSet::of(to), is_trail);
                        }
                        // A neutral pawn stays one on a square where only the other side promotes.
                        if promoted.is_none() || man.is_neutral() {
                            queue(man, SquareSet::of(to), is_trail);
                        }
                    }
                }
            }
        }
        distances
    }

    fn add(&mut self, placement @ Placement { man, sq, moves, is_trail }: Placement) {
        if !self.may_be(man.kind()) {
            self.kinds.push(man.kind());
        }
        self.placements.push(placement);
        if !is_trail {
            self.by_square[sq.index()] = self.by_square[sq.index()].min(moves);
            let nearer = self.within_moves.last().copied().unwrap_or_default();
            self.within_moves.resize(usize::from(moves) + 1, nearer);
            self.within_moves[usize::from(moves)].insert(sq);
        }
    }

    /// Whether the man is of `kind`, or can come to be.
    pub fn may_be(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// The squares that the man can reach in `moves` moves.
    #[inline]
    pub fn within(&self, moves: u8) -> Set<1> {
        self.within_moves
            .get(usize::from(moves))
            .or(self.within_moves.last())
            .copied()
            .unwrap_or_default()
    }

    /// The best coverages of a king on `king` by the man, who serves `side`, nearest first. With
    /// `is_immune` he also holds a neighbour by standing on it. He cannot end on `barred`.
    pub fn coverages(
        &self,
        rules: &Rules,
        side: Side,
        king: Sq,
        is_immune: bool,
        barred: SquareSet,
    ) -> Vec<Coverage> {
        let (neighbours, mut coverages) =
            (rules.board().neighbours(king).resized::<1>(), Coverages::new());
        let (zone, mut seen) = (neighbours | Set::of(king), SmallVec::<[Set<1>; 32]>::new());
        for &Placement { man, sq, moves, is_trail } in &self.placements {
            if sq == king || barred.contains(sq) && !is_trail {
                continue;
            }
            let attacked = rules.ranges.range(side, man.kind(), sq).victims.resized();
            let held = (attacked | Set::of(sq).when(is_immune)) & zone;
            // The placements come nearest first, so one that holds no more than another is no better.
            if held.is_empty() || seen.iter().any(|&known| (held - known).is_empty()) {
                continue;
            }
            seen.push(held);
            let check = if attacked.contains(king) { CHECK } else { 0 };
            let squares = u16::from(numbered(held, neighbours)) | check;
            keep_best(&mut coverages, Coverage { moves, squares });
        }
        coverages.to_vec()
    }
}

/// Where the quiet moves of `man` from `from` could arrive, and where his captures could.
fn destinations(rules: &Rules, man: Piece, from: Sq) -> [SquareSet; 2] {
    let ranges = Side::BOTH
        .into_iter()
        .filter(|&side| man.serves(side))
        .map(|side| rules.ranges.range(side, man.kind(), from));
    ranges.fold([SquareSet::EMPTY; 2], |[quiet, captures], range| {
        [quiet | range.quiet, captures | range.capture]
    })
}
