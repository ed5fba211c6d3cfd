//! Where a man is reborn.

use dawson_fairy::walks::Role;
use dawson_fairy::{Kind, Level, Move, Piece, Position, Power, Rules, Sq, SquareSet, Vector};
use dawson_model::{Side, Square};

use super::variant::{Place, Rebirth};

/// A man who is to be reborn, and the capture that is the cause.
#[derive(Clone, Copy, Debug)]
pub struct Occasion {
    /// The man, with the walk that he is reborn with.
    pub man: Piece,
    /// The side for which he is reborn: the mover's for a captor, and the opponent's for a victim.
    pub side: Side,
    /// The other man in the capture.
    pub other: Piece,
    /// The square of the capture.
    pub square: Sq,
    /// The move that brings the rebirth about.
    pub mv: Move,
}

impl Rebirth {
    /// The squares, empty or not, on which a man may be reborn. It is at most one, unless the
    /// player has a choice.
    #[inline]
    pub(super) fn squares(&self, rules: &Rules, at: &Position, occasion: Occasion) -> SquareSet {
        match self.place {
            Place::Anywhere | Place::Cage => rules.board().all(),
            Place::Make => self.made_squares(rules, at, occasion),
            _ => SquareSet::maybe(self.square(rules, occasion)),
        }
    }

    /// The rebirth square, if there is just one.
    #[inline]
    pub(super) fn square(&self, rules: &Rules, occasion: Occasion) -> Option<Sq> {
        let (board, Occasion { square: sq, mv, .. }) = (rules.board(), occasion);
        let (man, side) = self.model(occasion);
        let Square { file, rank } = board.square(sq);
        let found = match self.place {
            Place::Home => self.home(rules, man, side, sq),
            Place::File => board.home(side, file, self.home_rank(rules, man)),
            Place::Rank => {
                let side = Side::BOTH[usize::from((rank % 2 == 1) != self.mirror)];
                board.sq(Square::new(board.square(self.home(rules, man, side, sq)).file, rank))
            }
            Place::Diagram => man.origin()?,
            Place::Symmetry => board.opposite(sq),
            Place::VerticalSymmetry => flipped(rules, sq, (true, false)),
            Place::HorizontalSymmetry => flipped(rules, sq, (false, true)),
            Place::Antipodes => board.sq(Square::new(file ^ 4, rank ^ 4)),
            Place::Equipollents => {
                let (files, ranks) = displacement(rules, mv);
                board.offset(sq, if self.mirror { (-files, -ranks) } else { (files, ranks) })?
            }
            Place::Departure => mv.from,
            Place::Capture => sq,
            Place::Anywhere | Place::Cage | Place::Make => return None,
        };
        Some(flipped(rules, found, self.flips))
    }

    /// The man and the side for whom the square is found.
    #[inline]
    pub(super) fn model(&self, occasion: Occasion) -> (Piece, Side) {
        let man = if self.couscous { occasion.other } else { occasion.man };
        (man, if self.couscous == self.mirror { occasion.side } else { occasion.side.other() })
    }

    /// The squares to which the man could move from the capture square, in his captor's place.
    fn made_squares(&self, rules: &Rules, at: &Position, occasion: Occasion) -> SquareSet {
        let ((man, side), from) = (self.model(occasion), occasion.square);
        let squares = if rules.walks_are_free() {
            let view = rules.view(at, side, Level::Walks);
            view.arrivals(from, Power::of(man.kind())) & rules.unmasked(side, from)
        } else {
            let mut at = at.clone();
            at.set(from, if man.serves(side) { man } else { man.with_colour(side.into()) });
            rules.view(&at, side, Level::Capture).quiet_arrivals(from)
        };
        match self.flips {
            (false, false) => squares,
            flips => squares.into_iter().map(|sq| flipped(rules, sq, flips)).collect(),
        }
    }

    /// A man's square in the game array. A rook, bishop or knight keeps the colour of his square,
    /// and a pawn or fairy piece his file.
    #[inline]
    pub(super) fn home(&self, rules: &Rules, man: Piece, side: Side, sq: Sq) -> Sq {
        let board = rules.board();
        let of_same_colour = |file: u8| {
            let home = board.home(side, file, 0);
            if board.is_light(home) == board.is_light(sq) { file } else { 7 - file }
        };
        let rank = self.home_rank(rules, man);
        let file = match rules.counts_as(man.kind()) {
            _ if rank != 0 => board.square(sq).file,
            Kind::ROOK => of_same_colour(0),
            Kind::KNIGHT => of_same_colour(1),
            Kind::BISHOP => of_same_colour(2),
            Kind::QUEEN => 3,
            _ => 4,
        };
        board.home(side, file, rank)
    }

    /// A man's rank in the game array, from his own side. A fairy piece arose by promotion.
    #[inline]
    fn home_rank(&self, rules: &Rules, man: Piece) -> u8 {
        let last = rules.board().geometry().ranks - 1;
        match rules.role(man.kind()) {
            _ if self.frischauf.is_some_and(|promoted| man.has(promoted)) => rules.promotion_rank(),
            Role::Pawn => 1,
            Role::ReversePawn => last - 1,
            _ if rules.is_enlisted(man.kind()) => 0,
            _ => rules.promotion_rank(),
        }
    }
}

#[inline]
fn flipped(rules: &Rules, sq: Sq, (files, ranks): (bool, bool)) -> Sq {
    let board = rules.board();
    let (square, image) = (board.square(sq), board.square(board.opposite(sq)));
    let file = if files { image.file } else { square.file };
    board.sq(Square::new(file, if ranks { image.rank } else { square.rank }))
}

/// How far a move goes. In castling the ways of king and rook add up.
fn displacement(rules: &Rules, mv: Move) -> Vector {
    let (files, ranks) = rules.board().vector(mv.from, mv.to);
    let (more_files, more_ranks) = rules
        .castling(mv)
        .map_or((0, 0), |castling| rules.board().vector(castling.rook.0, castling.rook.1));
    (files + more_files, ranks + more_ranks)
}
