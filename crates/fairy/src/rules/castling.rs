//! Castling.

use dawson_model::{CastlingWing, Side};

use crate::{Board, Kind, Move, MoveKind, Position, Rules, Sq, View};

/// One way of castling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Castling {
    /// Who castles.
    pub side: Side,
    /// Towards which side of the board.
    pub wing: CastlingWing,
    /// The king's squares before and after.
    pub king: (Sq, Sq),
    /// The rook's squares before and after.
    pub rook: (Sq, Sq),
}

impl Castling {
    /// Castling on the first rank with the rooks in the corners. The king, on a file counted from
    /// 0, moves so many squares, and the rook lands on the last square that he crosses.
    pub fn usual(board: &Board, king_file: u8, squares: u8) -> Vec<Self> {
        let wings = [
            (
                CastlingWing::King,
                board.geometry().files - 1,
                king_file + squares,
                king_file + squares - 1,
            ),
            (CastlingWing::Queen, 0, king_file - squares, king_file - squares + 1),
        ];
        let of_side = |side| {
            let home = move |file| board.home(side, file, 0);
            wings.map(|(wing, corner, king_to, rook_to)| Self {
                side,
                wing,
                king: (home(king_file), home(king_to)),
                rook: (home(corner), home(rook_to)),
            })
        };
        Side::BOTH.into_iter().flat_map(of_side).collect()
    }
}

impl View<'_> {
    /// Appends the castlings of an unmoved king whose rook is unmoved and whose way is clear.
    pub fn castlings(self, king: Sq, out: &mut Vec<Move>) {
        for (number, castling) in self.rules.castlings.iter().enumerate() {
            if castling.king.0 == king && self.at.unmoved.contains(castling.rook.0) {
                out.extend(self.castling_from(number, king, castling.rook.0));
            }
        }
    }

    /// One of [`Rules::castlings`] with the king and the rook on these squares, who first go to
    /// their home squares, if the way is clear.
    pub fn castling_from(self, number: usize, king: Sq, rook: Sq) -> Option<Move> {
        let castling = &self.rules.castlings[number];
        let (home, corner) = (castling.king.0, castling.rook.0);
        let is_clear = |sq| sq == king || sq == rook || self.at[sq].is_none();
        let possible = castling.side == self.side
            && self.at[king].is(self.rules.enlisted(Kind::KING))
            && self.at[rook].is(self.rules.enlisted(Kind::ROOK))
            && self.at[rook].serves(self.side)
            && self.board().between(home, corner).all(is_clear);
        possible.then(|| Move {
            hurdle: Some(rook).filter(|&rook| rook != corner),
            data: number as u16,
            ..Move::new(king, castling.king.1).of_kind(MoveKind::Castling)
        })
    }
}

impl Rules {
    /// The ways of castling.
    pub fn castlings(&self) -> &[Castling] {
        &self.castlings
    }

    /// The castling that a move is, if it is one.
    #[inline]
    pub fn castling(&self, mv: Move) -> Option<&Castling> {
        (mv.kind == MoveKind::Castling).then(|| &self.castlings[usize::from(mv.data)])
    }

    /// Makes a king or a rook on his home square unmoved, as after a rebirth.
    pub fn renew_castling(&self, at: &mut Position, sq: Sq) {
        let is_home = |castling: &Castling| {
            let holds = |kind| at[sq].is(self.enlisted(kind)) && at[sq].serves(castling.side);
            castling.king.0 == sq && holds(Kind::KING) || castling.rook.0 == sq && holds(Kind::ROOK)
        };
        if self.tracked.contains(sq) && self.castlings.iter().any(is_home) {
            at.unmoved.insert(sq);
        }
    }

    /// Whether the king is out of check at home and on each square that he crosses.
    pub(crate) fn may_castle(&self, at: &Position, mv: Move, castling: &Castling) -> bool {
        let (home, to) = castling.king;
        let is_safe = |sq| {
            let mut crossing = at.clone();
            let king = crossing.take(mv.from);
            if let Some(rook) = mv.hurdle {
                let rook = crossing.take(rook);
                crossing.set(castling.rook.0, rook);
            }
            crossing.set(sq, king);
            self.hooks.crossing.iter().for_each(|hook| hook(self, &mut crossing, home, sq));
            !self.in_check(&crossing, castling.side)
        };
        is_safe(home) && self.board.between(home, to).all(is_safe)
    }

    /// Takes away the rights that `CastlingMutuallyExclusive` ties to a castling.
    pub(crate) fn exclude_castlings(&self, at: &mut Position, castling: &Castling) {
        let rook = self.board.square(castling.rook.0);
        for &(white, black) in &self.options.exclusive_castlings {
            for (used, lost) in [(white, black), (black, white)] {
                if used == rook && self.board.geometry().contains(lost) {
                    at.unmoved.remove(self.board.sq(lost));
                }
            }
        }
    }
}
