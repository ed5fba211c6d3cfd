//! Sets of squares as 64-bit words, and the squares that each piece attacks.
//!
//! Square 0 is a1 and square 63 is h8.

use dawson_model::{Side, Square};

pub use crate::lines::{bishop, rook};

/// A set of squares.
pub type Bits = u64;
/// A square's number.
pub type Sq = u8;

/// The a-file.
pub const FILE_A: Bits = 0x0101_0101_0101_0101;
/// The h-file.
pub const FILE_H: Bits = FILE_A << 7;
/// The first and the eighth rank.
pub const END_RANKS: Bits = 0xff00_0000_0000_00ff;

/// The set of one square.
#[inline(always)]
pub const fn bit(square: Sq) -> Bits {
    1 << (square & 63)
}

/// The lowest square of a set that is not empty.
#[inline(always)]
pub const fn first(set: Bits) -> Sq {
    set.trailing_zeros() as Sq
}

/// Whether a set has more than one square.
#[inline(always)]
pub const fn several(set: Bits) -> bool {
    set & set.wrapping_sub(1) != 0
}

/// The squares of a set, from the lowest.
#[inline(always)]
pub fn squares(set: Bits) -> impl Iterator<Item = Sq> {
    Squares(set)
}

struct Squares(Bits);

impl Iterator for Squares {
    type Item = Sq;

    #[inline(always)]
    fn next(&mut self) -> Option<Sq> {
        if self.0 == 0 {
            return None;
        }
        let square = first(self.0);
        self.0 &= self.0 - 1;
        Some(square)
    }

    // The default versions of these two are not always inlined.
    #[inline(always)]
    fn fold<T, F: FnMut(T, Sq) -> T>(self, mut value: T, mut step: F) -> T {
        for square in self {
            value = step(value, square);
        }
        value
    }

    #[inline(always)]
    fn for_each<F: FnMut(Sq)>(self, mut visit: F) {
        for square in self {
            visit(square);
        }
    }
}

/// A square's number, from the model's square.
pub const fn number(square: Square) -> Sq {
    square.rank * 8 + square.file
}

/// The model's square, from its number.
pub const fn named(square: Sq) -> Square {
    Square::new(square % 8, square / 8)
}

/// A square as an index that needs no bounds check.
#[inline(always)]
pub const fn index(square: Sq) -> usize {
    (square & 63) as usize
}

/// A side's rank, counted from 0 at its home.
#[inline(always)]
pub const fn rank(side: Side, rank: u8) -> Bits {
    0xff << (8 * if matches!(side, Side::White) { rank } else { 7 - rank })
}

/// A set moved one rank forward. Squares on the last rank wrap round, so pass none.
#[inline(always)]
pub const fn forward(side: Side, set: Bits) -> Bits {
    set.rotate_left(8 + 48 * side.index() as u32)
}

/// The squares that a set of pawns attacks.
#[inline(always)]
pub const fn pawn_spread(side: Side, pawns: Bits) -> Bits {
    let ahead = if matches!(side, Side::White) { pawns << 8 } else { pawns >> 8 };
    (ahead & !FILE_A) >> 1 | (ahead & !FILE_H) << 1
}

/// A set with all its neighbours.
#[inline(always)]
pub const fn king_spread(set: Bits) -> Bits {
    let row = set | (set & !FILE_A) >> 1 | (set & !FILE_H) << 1;
    row | row << 8 | row >> 8
}

/// The squares that a man attacks on an empty board, by his row: the kinds in their order, with a
/// white pawn first, and then [`BLACK_PAWN`].
#[inline(always)]
pub const fn range(row: usize, from: Sq) -> Bits {
    SQUARES[index(from)].0[row % 8]
}

/// The squares that a pawn attacks.
#[inline(always)]
pub fn pawn(side: Side, from: Sq) -> Bits {
    range(BLACK_PAWN * side.index(), from)
}

/// The squares that a knight attacks.
#[inline(always)]
pub fn knight(from: Sq) -> Bits {
    range(1, from)
}

/// The squares that a king attacks.
#[inline(always)]
pub fn king(from: Sq) -> Bits {
    range(5, from)
}

/// The squares that a bishop attacks on an empty board.
#[inline(always)]
pub fn diagonals(from: Sq) -> Bits {
    range(2, from)
}

/// The squares that a rook attacks on an empty board.
#[inline(always)]
pub fn straights(from: Sq) -> Bits {
    range(3, from)
}

/// The squares strictly between two on one line; none if they share no line.
#[inline(always)]
pub fn between(one: Sq, other: Sq) -> Bits {
    let (one, other) = (one & 63, other & 63);
    let span = (Bits::MAX << one) ^ (Bits::MAX << other);
    line(one, other) & span & span.wrapping_sub(1)
}

/// The whole line through two squares; none if they share no line.
#[inline(always)]
pub fn line(one: Sq, other: Sq) -> Bits {
    LINES[index(one)][index(other)]
}

/// One cache line for each square.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct FromSquare([Bits; 8]);

/// The row of a black pawn in [`range`].
pub const BLACK_PAWN: usize = 6;

/// The squares along a vector and its opposite, for at most `range` steps or until a man is met.
pub(crate) const fn both_ways(
    from: usize,
    files: i32,
    ranks: i32,
    range: i32,
    occupied: Bits,
) -> Bits {
    let mut set = 0;
    let mut sign = -1;
    while sign <= 1 {
        let mut steps = 1;
        while steps <= range {
            let (file, rank) =
                (from as i32 % 8 + sign * steps * files, from as i32 / 8 + sign * steps * ranks);
            if file < 0 || file > 7 || rank < 0 || rank > 7 {
                break;
            }
            set |= 1 << (rank * 8 + file);
            if occupied >> (rank * 8 + file) & 1 != 0 {
                break;
            }
            steps += 1;
        }
        sign += 2;
    }
    set
}

static SQUARES: [FromSquare; 64] = {
    let mut table = [FromSquare([0; 8]); 64];
    let mut from = 0;
    while from < 64 {
        let bishop = both_ways(from, 1, 1, 7, 0) | both_ways(from, 1, -1, 7, 0);
        let rook = both_ways(from, 1, 0, 7, 0) | both_ways(from, 0, 1, 7, 0);
        table[from] = FromSquare([
            pawn_spread(Side::White, 1 << from),
            both_ways(from, 1, 2, 1, 0)
                | both_ways(from, 2, 1, 1, 0)
                | both_ways(from, 1, -2, 1, 0)
                | both_ways(from, 2, -1, 1, 0),
            bishop,
            rook,
            bishop | rook,
            king_spread(1 << from) ^ 1 << from,
            pawn_spread(Side::Black, 1 << from),
            0,
        ]);
        from += 1;
    }
    table
};

static LINES: [[Bits; 64]; 64] = {
    let mut table = [[0; 64]; 64];
    let vectors = [(1, 0), (0, 1), (1, 1), (1, -1)];
    let mut entry = 0;
    while entry < 256 {
        let (from, (files, ranks)) = (entry / 4, vectors[entry % 4]);
        let others = both_ways(from, files, ranks, 7, 0);
        let mut rest = others;
        while rest != 0 {
            table[from][first(rest) as usize] = others | 1 << from;
            rest &= rest - 1;
        }
        entry += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn between_leaves_out_both_ends() {
        assert_eq!(between(0, 27), bit(9) | bit(18));
        assert_eq!(between(27, 0), bit(9) | bit(18));
        assert_eq!(between(0, 1) | between(0, 17) | between(5, 5), 0);
    }
}
