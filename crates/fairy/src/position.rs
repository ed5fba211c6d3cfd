//! A position: the men, the side to move and all that the rules remember.

use std::ops::Index;

use dawson_model::Side;

use crate::squares::MOST_SQUARES;
use crate::{Piece, Set, Sq, SquareSet};

/// The number of words that conditions may remember between turns.
pub(crate) const MEMORY_WORDS: usize = 6;

/// A word of a position's memory. [`crate::Setup::memory`] gives them out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot(pub(crate) usize);

/// A pawn that has just made a long step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passant {
    /// Where it stands.
    pub pawn: Sq,
    /// The squares on which it can be captured.
    pub crossed: [Option<Sq>; 3],
}

impl Passant {
    /// The pawn on a square, which crossed at most three others.
    pub fn new(pawn: Sq, crossed: impl IntoIterator<Item = Sq>) -> Self {
        let mut crossed = crossed.into_iter().fuse();
        Self { pawn, crossed: std::array::from_fn(|_| crossed.next()) }
    }
}

/// What the goals need to know of the last move. It is no part of a position's key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LastMove {
    /// Where the moving man stands, if he is still on the board.
    pub arrival: Option<Sq>,
    /// Where a captured man was reborn.
    pub victim_rebirth: Option<Sq>,
    /// Whether the moving man was reborn.
    pub mover_reborn: bool,
    /// Whether the move captured.
    pub captured: bool,
    /// Whether it captured en passant.
    pub en_passant: bool,
    /// Whether it was castling.
    pub castled: bool,
}

/// A position. Indexing it by a square gives the man there, or what else the square holds.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    cells: [Piece; MOST_SQUARES],
    sides: [SquareSet; 2],
    blocked: SquareSet,
    royals: SquareSet,
    /// The squares, among those that the rules track, whose men have not moved. Any change to a
    /// square takes it out.
    pub unmoved: SquareSet,
    memory: [u64; MEMORY_WORDS],
    /// The pawn that can be captured en passant.
    pub passant: Option<Passant>,
    /// The move that led here.
    pub last: LastMove,
    /// Whose turn it is.
    pub to_move: Side,
}

impl Index<Sq> for Position {
    type Output = Piece;

    #[inline]
    fn index(&self, sq: Sq) -> &Piece {
        &self.cells[sq.index()]
    }
}

impl Position {
    /// An empty board with White to move.
    pub fn empty() -> Self {
        Self {
            cells: [Piece::NONE; MOST_SQUARES],
            sides: [SquareSet::EMPTY; 2],
            blocked: SquareSet::EMPTY,
            royals: SquareSet::EMPTY,
            unmoved: SquareSet::EMPTY,
            memory: [0; MEMORY_WORDS],
            passant: None,
            last: LastMove::default(),
            to_move: Side::White,
        }
    }

    /// The squares of the men that a side may move: its own and the neutral ones.
    #[inline]
    pub fn men_of(&self, side: Side) -> SquareSet {
        self.sides[side.index()]
    }

    /// The squares of all men.
    #[inline]
    pub fn men(&self) -> SquareSet {
        self.sides[0] | self.sides[1]
    }

    /// The squares of men and holes.
    #[inline]
    pub fn blocked(&self) -> SquareSet {
        self.blocked
    }

    /// The squares of all royal men.
    #[inline]
    pub fn royals(&self) -> SquareSet {
        self.royals
    }

    /// The squares of a side's royal men.
    #[inline]
    pub fn royals_of(&self, side: Side) -> SquareSet {
        self.royals & self.men_of(side)
    }

    /// What the square with this number holds.
    #[inline]
    pub(crate) fn cell(&self, index: usize) -> Piece {
        self.cells[index]
    }

    /// Puts a man, a hole or nothing on a square, and returns what that replaces.
    #[inline]
    pub fn set(&mut self, sq: Sq, piece: Piece) -> Piece {
        let single = SquareSet::of(sq);
        let update = |set: &mut SquareSet, holds: bool| {
            *set = if holds { *set | single } else { *set - single };
        };
        update(&mut self.sides[0], piece.serves(Side::White));
        update(&mut self.sides[1], piece.serves(Side::Black));
        update(&mut self.blocked, !piece.is_none());
        update(&mut self.royals, piece.is_royal());
        update(&mut self.unmoved, false);
        std::mem::replace(&mut self.cells[sq.index()], piece)
    }

    /// Changes the man on `sq` into `piece`. If he was unmoved, he stays so.
    pub fn replace(&mut self, sq: Sq, piece: Piece) {
        let unmoved = self.unmoved;
        self.set(sq, piece);
        self.unmoved = unmoved;
    }

    /// The cells that a board of at most 64 squares leaves unused.
    pub(crate) fn spare_cells(&self) -> &[Piece] {
        &self.cells[64..]
    }

    /// The cells of [`Self::spare_cells`], for writing.
    pub(crate) fn spare_cells_mut(&mut self) -> &mut [Piece] {
        &mut self.cells[64..]
    }

    /// Lifts the man on a square.
    #[inline]
    pub fn take(&mut self, sq: Sq) -> Piece {
        self.set(sq, Piece::NONE)
    }

    /// Takes the man on one square to another, replacing what is there.
    #[inline(always)]
    pub(crate) fn shift(&mut self, from: Sq, to: Sq) {
        let man = std::mem::take(&mut self.cells[from.index()]);
        self.cells[to.index()] = man;
        if from.index() | to.index() < 64 {
            self.note_shift::<1>(man, from, to);
        } else {
            self.note_shift::<3>(man, from, to);
        }
    }

    /// Brings the first words of the sets up to date.
    #[inline(always)]
    fn note_shift<const W: usize>(&mut self, man: Piece, from: Sq, to: Sq) {
        let (arrival, touched) = (Set::<W>::of(to), Set::of(from) | Set::of(to));
        let update = |set: &mut SquareSet, holds: bool| {
            let new = (set.resized() - touched) | arrival.when(holds);
            set.0[..W].copy_from_slice(&new.0);
        };
        update(&mut self.sides[0], man.serves(Side::White));
        update(&mut self.sides[1], man.serves(Side::Black));
        update(&mut self.blocked, true);
        update(&mut self.royals, man.is_royal());
        update(&mut self.unmoved, false);
    }

    /// What a memory slot holds. It starts as 0.
    #[inline]
    pub fn recall(&self, slot: Slot) -> u64 {
        self.memory[slot.0]
    }

    /// Writes a memory slot.
    #[inline]
    pub fn remember(&mut self, slot: Slot, word: u64) {
        self.memory[slot.0] = word;
    }
}
