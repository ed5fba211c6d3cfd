//! How hard a direct mate is to refute from a position. This changes the order of the search and
//! nothing else.
//!
//! The rating estimates the base-2 logarithm of the nodes, in hundredths and up to a constant. Its
//! weights were fitted to the measured cost of each defence in some thousands of positions.

use dawson_model::Side;

use crate::bits::{self, Bits, Sq, bit};
use crate::board::Board;

/// One value for each of three, four, and five or more moves left.
type Weights = [i32; 3];

// Each of these is for a doubling.
const MOVES: Weights = [110, 123, 136];
const MOBILITY: Weights = [26, 22, 22];
const CHECKS: Weights = [12, 25, 22];
const SAFE_CHECKS: Weights = [13, 11, 17];
const FLIGHTS: Weights = [-10, -22, -27];
const DEFENDERS_MOBILITY: Weights = [-27, -45, -55];
const DEFENDERS_CHECKS: Weights = [-18, -21, -27];
const DEFENDERS_SAFE_CHECKS: Weights = [-12, -17, -28];
const DEFENDERS_FLIGHTS: Weights = [-12, -8, -6];
/// For the defender's checks if he is giving one already.
const FURTHER_CHECKS: Weights = [21, 24, 25];
/// For the squares that the defender attacks within one step of the attacker's king, and within two.
const NEXT_TO_KING: Weights = [-14, -19, -16];
const NEAR_KING: Weights = [-12, -21, -24];

// Each of these counts once.
const IN_CHECK: Weights = [-46, -53, -49];
const CHECKER_EXPOSED: Weights = [-7, 8, 28];
const DEFENDER_CAN_CHECK: Weights = [-37, -47, -37];
const DEFENDER_HAS_QUEEN: Weights = [-12, -26, -40];
/// For each step of the defender's king from an edge, up to two each way.
const FROM_EDGE: Weights = [-17, -19, -16];
/// For a side's best man who can be won, by [`Force::exposed`].
const EXPOSED: Weights = [7, 12, 8];
const DEFENDER_EXPOSED: Weights = [11, 18, 26];

/// A feature that counts once has this value.
const ONE: i32 = 64;

/// What the men of one side attack.
struct Force {
    side: Side,
    pawns: Bits,
    knights: Bits,
    diagonal: Bits,
    straight: Bits,
    king: Bits,
    all: Bits,
    /// The pawns' single steps.
    pushes: Bits,
    /// About the number of moves of all but the king.
    mobility: u32,
}

impl Force {
    #[inline(always)]
    fn new(board: &Board, side: Side) -> Self {
        let (men, occupied) = (board.of(side), board.occupied());
        let attacks = |kind: Bits, of: fn(Sq, Bits) -> Bits| {
            bits::squares(kind & men).fold(0, |set, from| set | of(from, occupied))
        };
        let knights = attacks(board.knights, |from, _| bits::knight(from));
        let (diagonal, straight) =
            (attacks(board.diagonal, bits::bishop), attacks(board.straight, bits::rook));
        let (pawns, king) =
            (bits::pawn_spread(side, board.pawns & men), bits::king_spread(board.kings & men));
        let pushes = bits::forward(side, board.pawns & men) & !occupied;
        let mobility =
            [knights, diagonal, straight, pushes].iter().map(|set| (set & !men).count_ones()).sum();
        let all = pawns | knights | diagonal | straight | king;
        Self { side, pawns, knights, diagonal, straight, king, all, pushes, mobility }
    }

    /// The squares on which these men can give a direct check to the enemy on the square `king`.
    #[inline(always)]
    fn checks(&self, board: &Board, king: Sq) -> Bits {
        let (men, occupied) = (board.of(self.side), board.occupied());
        let (diagonal, straight) = (bits::bishop(king, occupied), bits::rook(king, occupied));
        let by_queens = bits::squares(board.diagonal & board.straight & men)
            .fold(0, |set, from| set | bits::bishop(from, occupied) | bits::rook(from, occupied));
        (self.knights & bits::knight(king)
            | (self.diagonal | by_queens) & diagonal
            | (self.straight | by_queens) & straight
            | self.pushes & bits::pawn(self.side.other(), king))
            & !men
    }

    /// The worth of the best of these men whom the `enemy` attacks unguarded, or with a lesser man.
    #[inline(always)]
    fn exposed(&self, board: &Board, enemy: &Self) -> i32 {
        let queens = board.diagonal & board.straight;
        let exposed = (board.of(self.side) & !board.kings)
            & (enemy.all & !self.all
                | !board.pawns & enemy.pawns
                | board.straight & enemy.knights
                | queens & enemy.all & !enemy.king);
        let worths = [(queens, 30), (board.straight, 20), (!board.pawns, 13), (board.pawns, 4)];
        worths.iter().find(|(kind, _)| exposed & kind != 0).map_or(0, |(_, worth)| worth * ONE / 10)
    }
}

/// About the base-2 logarithm of one more than `count`, times [`ONE`].
#[inline(always)]
fn doublings(count: u32) -> i32 {
    const LOGARITHMS: [u16; 256] = {
        let (mut table, mut count) = ([0; 256], 0);
        while count < table.len() {
            let whole = (count + 1).ilog2();
            let rest = (((count + 1) << 6 >> whole) - 64) as u32;
            table[count] = (64 * whole + rest + rest * (64 - rest) / 185) as u16;
            count += 1;
        }
        table
    };
    LOGARITHMS[count as usize % 256].into()
}

impl Board {
    /// The rating of this position, in which the attacker is to move and has so many `moves`.
    /// `None` if a side has no king.
    pub fn outlook(&self, moves: u16) -> Option<i32> {
        let (us, them) = (self.turn, self.turn.other());
        let (own_king, king) = (self.king(us)?, self.king(them)?);
        let (ours, theirs) = (Force::new(self, us), Force::new(self, them));
        let (our_checks, their_checks) = (ours.checks(self, king), theirs.checks(self, own_king));
        let is_check = theirs.all & bit(own_king) != 0;
        let flights = (ours.king & !self.of(us) & !theirs.all).count_ones();
        let replies = if is_check { self.count_moves() as u32 } else { ours.mobility + flights };
        let by_others = ours.pawns | ours.knights | ours.diagonal | ours.straight;
        let takes_checker =
            is_check && self.checkers(us) & (by_others | ours.king & !theirs.all) != 0;
        let from_edge = |line: Sq| i32::from(line.min(7 - line).min(2));
        let (size, once) = (|set: Bits| doublings(set.count_ones()), |it| ONE * i32::from(it));
        let counter_checks = size(their_checks);
        let features = [
            (MOVES, doublings(replies)),
            (MOBILITY, doublings(ours.mobility)),
            (CHECKS, size(our_checks)),
            (SAFE_CHECKS, size(our_checks & !theirs.all)),
            (FLIGHTS, doublings(flights)),
            (DEFENDERS_MOBILITY, doublings(theirs.mobility)),
            (DEFENDERS_CHECKS, counter_checks),
            (DEFENDERS_SAFE_CHECKS, size(their_checks & !ours.all)),
            (DEFENDERS_FLIGHTS, size(theirs.king & !self.of(them) & !ours.all)),
            (FURTHER_CHECKS, counter_checks * i32::from(is_check)),
            (NEXT_TO_KING, size(ours.king & theirs.all)),
            (NEAR_KING, size(bits::king_spread(ours.king) & theirs.all)),
            (IN_CHECK, once(is_check)),
            (CHECKER_EXPOSED, once(takes_checker)),
            (DEFENDER_CAN_CHECK, once(their_checks != 0)),
            (DEFENDER_HAS_QUEEN, once(self.diagonal & self.straight & self.of(them) != 0)),
            (FROM_EDGE, ONE * (from_edge(king % 8) + from_edge(king / 8))),
            (EXPOSED, ours.exposed(self, &theirs)),
            (DEFENDER_EXPOSED, theirs.exposed(self, &ours)),
        ];
        let column = usize::from(moves.clamp(3, 5) - 3);
        Some(features.iter().map(|(weights, value)| weights[column] * value).sum::<i32>() / ONE)
    }
}
