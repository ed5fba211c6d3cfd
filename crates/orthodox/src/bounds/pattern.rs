//! A *pattern*: part of a stalemate, which says what stands where but not which man it is.
//!
//! A stalemate *fits* a pattern if it has the pattern's men, a man of the right side on each
//! *reserved* square, and no other men but *allowed* ones, and if its men are pinned or not as the
//! pattern says.
//!
//! Claim: a stalemate within the budget that fits a pattern still does after [`Pattern::tighten`].
//!
//! Needs: orthodox rules, and the claims of `distances` and `matching`.
//!
//! Proof: each man of the stalemate is a different man of the present position. So a side makes at
//! least the moves of its matching, and the least extra for each reserved square. If it must keep
//! more men than that, since the enemy has too few moves to capture them, it also pays for so many
//! different men to reach an allowed square. A man whose extra is more than what is left is not
//! allowed. Castling and promotion are in the distances.
//!
//! A stalemated side is not in check, so only a pin makes a move of its other men illegal. An
//! officer who is pinned along one of his own lines can capture the pinner. Hence each officer has
//! a friend or a hole on all his steps, or is a knight, rook or bishop pinned on a line that is not
//! his. Each pawn is pinned or has a man ahead. A man for whom neither can come true is not allowed.
//! A capture en passant is one more move, so leaving it out only allows more.
//!
//! Example: a black knight on a8 is allowed only if black men are allowed on b6 and c7, or a white
//! line piece on a square from which he would pin it.

use dawson_model::Side;

use super::distances::{ANY_KIND, Men};
use super::empty_board::NEVER;
use super::matching::{Matching, Row};
use super::targets::{MOST_MEN, place};
use crate::bits::{self, Bits, FILE_A, FILE_H, Sq, bit};
use crate::board::Board;
use crate::piece::Kind;

/// The sorts of place are the kinds and two more. This one is where a man is captured.
pub const VICTIM: usize = ANY_KIND;
/// The sort of a man who never moves.
pub const INERT: usize = 7;
pub const SORTS: usize = 8;

/// One side's men in the present position, and what it can do with them.
pub struct Force {
    pub men: Men,
    /// By sort and square, the moves of each man.
    pub rows: Vec<Row>,
    pub moves: u32,
    pub is_stalemated: bool,
}

impl Force {
    pub fn new(men: Men, moves: u32, is_stalemated: bool) -> Self {
        let mut rows = vec![[NEVER as u8; MOST_MEN]; 64 * SORTS];
        for (index, man) in men.iter().enumerate() {
            let kinds = man.final_kinds().iter().map(|&kind| kind as usize);
            for row in kinds.chain([VICTIM]) {
                let sort = if man.is_inert && row != VICTIM { INERT } else { row };
                for square in bits::squares(man.within(row, moves)) {
                    rows[usize::from(place(sort, square))][index] = man.moves_to(row, square) as u8;
                }
            }
        }
        Self { men, rows, moves, is_stalemated }
    }

    #[inline(always)]
    pub fn row(&self, sort: usize, square: Sq) -> &Row {
        &self.rows[usize::from(place(sort, square))]
    }
}

/// Part of a stalemate.
#[derive(Clone, Copy)]
pub struct Pattern {
    /// The men. One on a reserved square has a side, but no kind yet.
    pub board: Board,
    pub reserved: Bits,
    /// By side and sort: the empty squares, and the side's reserved ones, on which such a man may
    /// stand.
    pub allowed: [[Bits; SORTS]; 2],
    /// The men who are known to be pinned so that they have no move, and those known not to be.
    pub pinned: Bits,
    pub unpinned: Bits,
    /// By side: the fewest men that it keeps or has places for.
    pub fewest: [usize; 2],
    pub matchings: [Matching; 2],
}

impl Pattern {
    /// The squares on which a further man of a `side` may stand.
    #[inline(always)]
    pub fn room(&self, side: Side) -> Bits {
        self.allowed[side.index()].iter().fold(0, |set, squares| set | squares) & !self.reserved
    }

    /// Allows no further man of a `side` on the `squares`, unless they are reserved.
    #[inline(always)]
    pub fn forbid(&mut self, side: Side, squares: Bits) {
        let kept = !squares | self.reserved;
        self.allowed[side.index()].iter_mut().for_each(|allowed| *allowed &= kept);
    }

    /// Reserves empty `squares` for men of a `side`.
    #[inline(always)]
    pub fn reserve(&mut self, side: Side, squares: Bits) {
        self.forbid(side.other(), squares);
        self.board.sides[side.index()] |= squares;
        self.reserved |= squares;
    }

    /// The pattern with a `side`'s man of a `sort` on a `square` that is allowed for him, if the
    /// side's `force` can afford that. A victim only has to get there, and is not put on the board.
    #[inline]
    pub fn with(&self, force: &Force, side: Side, sort: usize, square: Sq) -> Option<Self> {
        let mut grown = *self;
        let men = (&force.rows[..], force.men.len());
        if !grown.matchings[side.index()].add(place(sort, square), men, force.moves) {
            return None;
        }
        if sort != VICTIM {
            grown.reserved &= !bit(square);
            grown.board.clear(bit(square));
            Side::BOTH.into_iter().for_each(|side| grown.forbid(side, bit(square)));
            match Kind::ALL.get(sort) {
                Some(&kind) => grown.board.toggle(side, kind, bit(square)),
                None => grown.board.sides[side.index()] |= bit(square),
            }
        }
        Some(grown)
    }

    /// Drops allowed men that no stalemate can have. It returns false if no stalemate fits.
    #[inline]
    pub fn tighten(&mut self, forces: &[Force; 2]) -> bool {
        if !Side::BOTH.into_iter().all(|side| self.afford(side, &forces[side.index()])) {
            return false;
        }
        for side in Side::BOTH.into_iter().filter(|side| forces[side.index()].is_stalemated) {
            self.immobilise(side);
        }
        true
    }

    /// Allows only the men that a `side`'s `force` has moves left for.
    #[inline(always)]
    fn afford(&mut self, side: Side, force: &Force) -> bool {
        let (matching, allowed) = (&self.matchings[side.index()], &mut self.allowed[side.index()]);
        let reserved = self.reserved & self.board.of(side);
        let taken = matching.places().len() + reserved.count_ones() as usize;
        let mut least = matching.moves;
        for square in bits::squares(reserved) {
            let sorts = (0..SORTS).filter(|&sort| allowed[sort] & bit(square) != 0);
            let extras = sorts.map(|sort| matching.least_extra(force.row(sort, square)));
            least += extras.fold(NEVER, u32::min);
        }
        if least > force.moves || taken > force.men.len() {
            return false;
        }
        let spare = force.moves - least;
        let mut affordable = [reserved; SORTS];
        if taken < force.men.len() {
            affordable[INERT] = Bits::MAX;
            for (man, &premium) in force.men.iter().zip(&matching.premiums) {
                let Some(moves) = spare.checked_sub(premium.into()) else { continue };
                for &kind in man.final_kinds() {
                    affordable[kind as usize] |= man.within(kind as usize, moves);
                }
            }
        }
        if self.board.king(side).is_some() {
            affordable[Kind::King as usize] = 0;
        }
        allowed.iter_mut().zip(affordable).for_each(|(allowed, squares)| *allowed &= squares);
        let lacking = self.fewest[side.index()].saturating_sub(taken);
        lacking == 0 || self.can_keep(side, force, lacking, spare)
    }

    /// Whether so many `more` men of a `side`'s `force` can get to allowed squares with its `spare`
    /// moves.
    fn can_keep(&self, side: Side, force: &Force, more: usize, spare: u32) -> bool {
        let (allowed, premiums) =
            (&self.allowed[side.index()], &self.matchings[side.index()].premiums);
        let (mut waiting, mut more, mut spent) = ((1u64 << force.men.len()) - 1, more, 0);
        for extra in 0.. {
            if spent > spare || waiting == 0 {
                break;
            }
            for index in bits::squares(waiting) {
                let man = force.men[usize::from(index)];
                let Some(moves) = u32::checked_sub(extra, premiums[usize::from(index)].into())
                else {
                    continue;
                };
                let arrives = |&kind: &Kind| {
                    let sort = if man.is_inert { INERT } else { kind as usize };
                    man.within(kind as usize, moves) & allowed[sort] & !self.reserved != 0
                };
                if man.final_kinds().iter().any(arrives) {
                    (waiting, more) = (waiting ^ bit(index), more - 1);
                    if more == 0 {
                        return true;
                    }
                }
            }
            spent += more as u32;
        }
        false
    }

    /// Allows only those men of a stalemated `side` who can still be blocked or pinned.
    #[inline(always)]
    fn immobilise(&mut self, side: Side) {
        let [on_diagonal, on_straight] =
            [Kind::Bishop, Kind::Rook].map(|line| self.pinnable(side, line));
        let enemies = self.board.occupied() | self.room(side.other());
        loop {
            let (friends, before) = (self.board.of(side) | self.room(side), self.room(side));
            let (gaps, allowed) = (!friends, &mut self.allowed[side.index()]);
            let beside = (gaps & !FILE_A) >> 1 | (gaps & !FILE_H) << 1;
            let two_aside =
                (gaps & !(FILE_A | FILE_A << 1)) >> 2 | (gaps & !(FILE_H | FILE_H >> 1)) << 2;
            let (straight, diagonal) = (beside | gaps << 8 | gaps >> 8, beside << 8 | beside >> 8);
            let leap = beside << 16 | beside >> 16 | two_aside << 8 | two_aside >> 8;
            let blocked = bits::forward(side.other(), friends | enemies);
            allowed[Kind::Pawn as usize] &= blocked | on_diagonal | on_straight;
            allowed[Kind::Knight as usize] &= !leap | on_diagonal | on_straight;
            allowed[Kind::Bishop as usize] &= !diagonal | on_straight;
            allowed[Kind::Rook as usize] &= !straight | on_diagonal;
            allowed[Kind::Queen as usize] &= !(straight | diagonal);
            if self.room(side) == before {
                return;
            }
        }
    }

    /// Squares that include all on which a `side`'s man can be pinned along a line of the bishop or
    /// the rook, whichever `line` is.
    #[inline(always)]
    fn pinnable(&self, side: Side, line: Kind) -> Bits {
        let Some(king) = self.board.king(side) else { return Bits::MAX };
        let (occupied, pinners) = (self.board.occupied(), self.pinners(side.other(), line));
        if pinners & line.range(side, king) == 0 {
            return 0;
        }
        let seen = line.attacks(side, king, occupied);
        let pinners = pinners & line.attacks(side, king, occupied & !(seen & self.board.of(side)));
        bits::squares(pinners).fold(0, |set, pinner| set | bits::between(king, pinner)) & seen
    }

    /// Where a `side` has, or may have, a queen or a man of the kind `line`.
    #[inline(always)]
    pub fn pinners(&self, side: Side, line: Kind) -> Bits {
        let allowed = &self.allowed[side.index()];
        (self.board.all(line) | self.board.all(Kind::Queen)) & self.board.of(side)
            | allowed[line as usize]
            | allowed[Kind::Queen as usize]
    }
}
