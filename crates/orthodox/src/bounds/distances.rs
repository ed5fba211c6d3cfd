//! Tables of the fewest moves of one man, to each square and as each kind.
//!
//! Claim: in any line, a side makes at least the sum of its men's distances to where they end.
//! Castling counts as a move of the king.
//!
//! Needs: orthodox moves, and no man comes back to the board.
//!
//! Proof: each move belongs to one man, and `empty_board` bounds his moves but for castling. A man
//! who may castle has not moved, so castling can only be the start of his route. The king therefore
//! also starts from g1 and c1 for one move, and the rook from f1 or d1 for none. A pawn can capture
//! no more often than the enemy has men besides the king. With three or more he is allowed six
//! captures, which is all that a pawn can make.
//!
//! So a distance of 0 does not show that a rook stays where he is. Whoever charges him for a
//! capture, or takes him for a wall, must allow for that.
//!
//! Example: with the right to castle, the rook of `wKe1 wRh1` is 0 moves from f1 and 1 from f8, and
//! the king is 1 from g1. Without it, the three distances are 1, 2 and 2.

use std::sync::OnceLock;

use dawson_model::Side;
use smallvec::SmallVec;

use super::coverage::{self, Coverage};
use super::empty_board::{self, NEVER};
use super::mate_budget::Aim;
use crate::bits::{self, Bits, Sq, bit};
use crate::board::{Board, corner_right};
use crate::piece::Kind;

/// The row of [`Distances::moves`] for a man of whatever kind.
pub const ANY_KIND: usize = 6;
/// The row for a man who may end anywhere, and so needs no move.
pub const ANYWHERE: usize = 7;
/// No route is longer.
const LONGEST: usize = 12;
/// The classes of pawns, by the most captures that they can make.
const CAPTURES: [u32; 4] = [0, 1, 2, 6];
const CLASSES: usize = 6 + 2 + 2 * CAPTURES.len();

/// The men of a side.
pub type Men = SmallVec<[&'static Distances; 16]>;

/// The fewest moves of one man. Men who are alike and stand on the same square share one table.
pub struct Distances {
    /// What he is now.
    pub kind: Kind,
    /// Whether he never moves or attacks. His kind then only names a row.
    pub is_inert: bool,
    /// Where he stands.
    pub square: Sq,
    /// By the kind that he arrives as and the square: the fewest moves, or [`NEVER`].
    pub moves: [[u8; 64]; 8],
    /// By row of `moves` and number of moves: the squares that he reaches within so many.
    within: [[Bits; LONGEST + 1]; 7],
    /// By aim and the square of the defender's king: his best coverages, once they are asked for.
    coverages: [[OnceLock<Box<[Coverage]>>; 64]; Aim::COUNT],
    side: Side,
}

impl Distances {
    /// The distances of a `side`'s king, who stands on `square`.
    #[inline(always)]
    pub fn king(at: &Board, side: Side, square: Sq) -> &'static Self {
        Self::get(side, Kind::King, square, 0, at.rights & corner_right(square) != 0)
    }

    /// The distances of the `side`'s man who stands on `square`.
    #[inline(always)]
    pub fn on(at: &Board, side: Side, square: Sq) -> &'static Self {
        if at.inert() & bit(square) != 0 {
            return Self::inert(square);
        }
        Self::of(at, side, at.kind_on(square), square)
    }

    /// The distances of a man on `square` who never moves.
    #[cold]
    pub fn inert(square: Sq) -> &'static Self {
        static ALL: [OnceLock<Box<Distances>>; 64] = [const { OnceLock::new() }; 64];
        ALL[bits::index(square)].get_or_init(|| {
            let mut man = Box::new(Self::new(Side::White, Kind::Knight, square, 0, false));
            man.is_inert = true;
            man.moves
                .as_flattened_mut()
                .iter_mut()
                .filter(|moves| **moves > 0)
                .for_each(|moves| *moves = NEVER as u8);
            man.within.as_flattened_mut().iter_mut().for_each(|set| *set &= bit(square));
            man
        })
    }

    /// The distances that a `side`'s man of a `kind` would have, were he on `square`.
    #[inline(always)]
    pub fn of(at: &Board, side: Side, kind: Kind, square: Sq) -> &'static Self {
        let victims = if kind == Kind::Pawn { victims(at, side) } else { 0 };
        Self::get(side, kind, square, victims, at.rights & corner_right(square) != 0)
    }

    /// The distances of a `side`'s men on some `squares`, the king first. Inert men are left out.
    #[inline]
    pub fn all(at: &Board, side: Side, squares: Bits) -> Men {
        let (mut men, squares, victims) = (Men::new(), at.of(side) & squares, victims(at, side));
        macro_rules! add {
            ($($kind:ident),*) => {$(
                for square in bits::squares(at.all(Kind::$kind) & squares) {
                    let castles = matches!(Kind::$kind, Kind::King | Kind::Rook) && at.rights & corner_right(square) != 0;
                    men.push(Self::get(side, Kind::$kind, square, victims, castles));
                }
            )*};
        }
        add!(King, Queen, Rook, Bishop, Knight, Pawn);
        men
    }

    /// The shared table of a man. `victims` is an index into [`CAPTURES`], and `castles` says
    /// whether he may castle.
    #[inline(always)]
    fn get(side: Side, kind: Kind, square: Sq, victims: usize, castles: bool) -> &'static Self {
        static ALL: [[OnceLock<Box<Distances>>; 64]; CLASSES] =
            [const { [const { OnceLock::new() }; 64] }; CLASSES];
        let class = match kind {
            Kind::Pawn => 8 + CAPTURES.len() * side.index() + victims,
            _ if castles => 6 + usize::from(kind == Kind::King),
            _ => kind as usize,
        };
        ALL[class][bits::index(square)]
            .get_or_init(|| Box::new(Self::new(side, kind, square, CAPTURES[victims], castles)))
    }

    #[cold]
    fn new(side: Side, kind: Kind, from: Sq, captures: u32, castles: bool) -> Self {
        let mut starts = vec![(from, 0)];
        match kind {
            Kind::King if castles => starts.extend([(from - 2, 1), (from + 2, 1)]),
            Kind::Rook if castles => {
                starts.push((if from.is_multiple_of(8) { from + 3 } else { from - 2 }, 0))
            }
            _ => {}
        }
        let mut moves = [[NEVER as u8; 64]; 8];
        moves[ANYWHERE] = [0; 64];
        let mut within = [[0; LONGEST + 1]; 7];
        for &becomes in final_kinds(kind) {
            for to in 0..64 {
                let by = |&(start, before): &(Sq, u32)| {
                    before + empty_board::as_kind(side, kind, start, becomes, to, captures)
                };
                let needed = starts.iter().map(by).fold(NEVER, u32::min);
                for row in [becomes as usize, ANY_KIND] {
                    let fewest = &mut moves[row][bits::index(to)];
                    *fewest = (*fewest).min(needed as u8);
                    within[row].iter_mut().skip(needed as usize).for_each(|set| *set |= bit(to));
                }
            }
        }
        let coverages = [const { [const { OnceLock::new() }; 64] }; Aim::COUNT];
        Self { kind, is_inert: false, square: from, moves, within, coverages, side }
    }

    /// The squares on which he can stand after at most so many `moves`, as the kind of a `row`.
    #[inline(always)]
    pub fn within(&self, row: usize, moves: u32) -> Bits {
        self.within[row][LONGEST.min(moves as usize)]
    }

    /// The fewest moves to a `square`, arriving as the kind of a `row`.
    #[inline(always)]
    pub fn moves_to(&self, row: usize, square: Sq) -> u32 {
        self.moves[row][bits::index(square)].into()
    }

    /// The fewest moves to one of the `squares`, as whatever kind, or [`NEVER`].
    #[inline(always)]
    pub fn moves_to_any(&self, squares: Bits) -> u32 {
        let nearest = self.within[ANY_KIND].iter().position(|within| within & squares != 0);
        nearest.map_or(NEVER, |moves| moves as u32)
    }

    /// Squares that include all from which he would get to `to` within so many `moves`. He has
    /// moved by then, so he cannot castle.
    #[inline(always)]
    pub fn approaches(&self, to: Sq, moves: u32) -> Bits {
        match self.kind {
            Kind::Pawn => Bits::MAX,
            kind => Self::get(self.side, kind, to, 0, false).within(kind as usize, moves),
        }
    }

    /// The kinds that he can be in the end.
    #[inline(always)]
    pub fn final_kinds(&self) -> &'static [Kind] {
        final_kinds(self.kind)
    }

    /// His best coverages for an `aim`, against a defender's king on the square `king`. The
    /// cheapest come first.
    #[inline(always)]
    pub fn coverages(&self, aim: Aim, king: Sq) -> &[Coverage] {
        // Only a pawn's attacks depend on his side, and the sides share no pawn's entry.
        self.coverages[aim as usize][bits::index(king)]
            .get_or_init(|| coverage::best(self, self.side, aim, king))
    }
}

#[inline(always)]
fn final_kinds(kind: Kind) -> &'static [Kind] {
    if kind == Kind::Pawn { &Kind::ALL[..5] } else { &Kind::ALL[kind as usize..=kind as usize] }
}

/// The index in [`CAPTURES`] for the pawns of a `side`, from the number of men that they could
/// capture.
#[inline(always)]
pub fn victims(at: &Board, side: Side) -> usize {
    let enemies = at.of(side.other()) & !at.kings;
    let rest = enemies & enemies.wrapping_sub(1);
    usize::from(enemies != 0) + usize::from(rest != 0) + usize::from(bits::several(rest))
}

/// Whether each of the `places` can get one of the `men` to itself, within a `budget` of moves for
/// all. `moves` gives the moves of a man to a place, and each place comes with a lower bound on
/// them.
pub fn can_assign<Place: Copy>(
    men: &[&Distances],
    places: &[(Place, u32)],
    budget: u32,
    moves: &impl Fn(&Distances, Place) -> u32,
) -> bool {
    fn assign<Place: Copy>(
        men: &[&Distances],
        places: &[(Place, u32)],
        (used, spare): (u64, u32),
        moves: &impl Fn(&Distances, Place) -> u32,
    ) -> bool {
        let Some((&(place, least), rest)) = places.split_first() else { return true };
        men.iter().enumerate().any(|(index, man)| {
            let needed = if used >> index & 1 == 0 { moves(man, place) } else { NEVER };
            needed < NEVER
                && needed - least <= spare
                && assign(men, rest, (used | 1 << index, spare - (needed - least)), moves)
        })
    }
    let least: u32 = places.iter().map(|&(_, least)| least).sum();
    places.len() <= men.len() && least <= budget && assign(men, places, (0, budget - least), moves)
}
