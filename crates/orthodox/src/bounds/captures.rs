//! Whether the men whom a stalemate has no place for can all be captured in time.
//!
//! The *captors* are one side's men, and the *victims* are the men of the other, stalemated side
//! whom a target does not place. A side's *spare* moves are those that its places leave over.
//!
//! Claim: in a line that ends in the target, each victim has a move of the captors to himself, and
//! the victims' distances to the landing squares of those moves add up to their spare moves at most.
//!
//! Needs: the claim of `distances`, and a target that places all the survivors of that side.
//!
//! Proof: a move captures one man at most. The captor who makes his side's nth move lands within n
//! moves of his square, and so near his own place that the later moves bring him there. His whole
//! route takes no more than his distance and all his side's spare moves. Castling captures nothing,
//! and a rook's distances allow for it. A pawn may land wherever he or an officer that he becomes
//! can get to. The victim stands on the landing square, or beside the captor's start if a pawn
//! takes en passant. He has walked there with spare moves, since he has no place. Pins and checks
//! only forbid moves. The cheapest choice of moves for the victims is a `matching`.
//!
//! Example: `wKe1` has four moves and ends on e1. Only his second move can land on the third rank,
//! so he cannot capture both `bPd3` and `bPe3` unless Black has a spare move.

use dawson_model::Side;
use smallvec::SmallVec;

use super::distances::{ANY_KIND, Distances};
use super::empty_board::NEVER;
use super::matching::{Matching, Row};
use super::targets::{MOST_MEN, Place};
use crate::bits::{self, Bits, Sq, bit};
use crate::piece::Kind;

/// Captors with more moves than a row of a matching holds are not tested.
pub const MOST_MOVES: u32 = MOST_MEN as u32;

/// The test of the targets of one position. It keeps what it has worked out for the last places of
/// the captors, which the next target mostly shares.
pub struct Captures<'a> {
    side: Side,
    captors: &'a [&'static Distances],
    enemies: &'a [&'static Distances],
    /// The moves of the captors.
    moves: usize,
    places: SmallVec<[Place; 16]>,
    /// By the captors' move, the squares on which it can capture a man.
    landings: [Bits; MOST_MEN],
    /// By enemy, his distance to those squares for each move, if he is in the set `measured`.
    walks: [Row; MOST_MEN],
    measured: u64,
    /// By such an enemy, the least of those distances, and the set of the moves that have it.
    nearest: [(u8, u32); MOST_MEN],
    /// The victims and spare moves that were last asked about, and the answer.
    last: ((u64, u32), bool),
}

impl<'a> Captures<'a> {
    /// The test for a `side`'s `captors`, who have so many `moves`, against all their `enemies`.
    pub fn new(
        (side, moves): (Side, u32),
        captors: &'a [&'static Distances],
        enemies: &'a [&'static Distances],
    ) -> Option<Self> {
        (moves <= MOST_MOVES).then(|| Self {
            side,
            captors,
            enemies,
            moves: moves as usize,
            places: SmallVec::new(),
            landings: [0; MOST_MEN],
            walks: [[NEVER as u8; MOST_MEN]; MOST_MEN],
            measured: 0,
            nearest: [(0, 0); MOST_MEN],
            last: ((0, 0), true),
        })
    }

    /// Whether the captors can take all the `victims`, who have so many `spare` moves, on the way
    /// to their own `places`. The victims are a set of indices among the enemies.
    #[inline]
    pub fn are_possible(&mut self, places: &[Place], victims: u64, spare: u32) -> bool {
        if victims == 0 {
            return true;
        }
        if !self.places.iter().eq(places) {
            self.find_landings(places);
        }
        if self.last.0 != (victims, spare) {
            self.last = ((victims, spare), self.can_match(victims, spare));
        }
        self.last.1
    }

    /// Whether each of the `victims` can have a move of the captors, within his side's `spare` moves.
    fn can_match(&mut self, victims: u64, spare: u32) -> bool {
        let (mut least, mut taken, mut is_matched) = (0, 0, true);
        for victim in bits::squares(victims).map(usize::from) {
            if self.measured >> victim & 1 == 0 {
                self.measure(victim);
            }
            let (walk, moves) = self.nearest[victim];
            let free = moves & !taken;
            least += u32::from(walk);
            (taken, is_matched) = (taken | free & free.wrapping_neg(), is_matched && free != 0);
            if least > spare {
                return false;
            }
        }
        let mut matching = Matching::EMPTY;
        let add = |victim: u8| matching.add(victim.into(), (&self.walks, self.moves), spare);
        is_matched || bits::squares(victims).all(add)
    }

    /// Works out the distances of the enemy with the index `victim`.
    fn measure(&mut self, victim: usize) {
        let (man, mut nearest) = (self.enemies[victim], (NEVER as u8, 0));
        for (number, &landings) in self.landings[..self.moves].iter().enumerate() {
            let walk = man.moves_to_any(landings) as u8;
            self.walks[victim][number] = walk;
            if walk < nearest.0 {
                nearest = (walk, 0);
            }
            nearest.1 |= u32::from(walk == nearest.0) << number;
        }
        (self.nearest[victim], self.measured) = (nearest, self.measured | 1 << victim);
    }

    fn find_landings(&mut self, places: &[Place]) {
        (self.places, self.measured, self.last) = (SmallVec::from_slice(places), 0, ((0, 0), true));
        let (side, moves, landings) =
            (self.side, self.moves as u32, &mut self.landings[..self.moves]);
        landings.fill(0);
        let distance =
            |man: &Distances, place: Place| man.moves_to((place / 64).into(), place as Sq % 64);
        let men = || self.captors.iter().zip(places).filter(|(man, _)| !man.is_inert);
        let spare = moves.saturating_sub(men().map(|(man, &place)| distance(man, place)).sum());
        for (man, &place) in men() {
            let (own, end) = (distance(man, place) + spare, place as Sq % 64);
            let kind = Kind::ALL.get(usize::from(place / 64));
            let near_end = |moves: u32| match kind {
                None => Bits::MAX,
                Some(Kind::Pawn) => behind(side, end, moves),
                Some(_) if moves == 0 => bit(end),
                Some(_) => man.approaches(end, moves),
            };
            let row = if kind == Some(&Kind::Pawn) { Kind::Pawn as usize } else { ANY_KIND };
            let mut on_route = 0;
            for (made, landings) in (1..).zip(landings.iter_mut()) {
                if made <= own {
                    on_route |= man.within(row, made) & near_end(own - made);
                }
                let squares = on_route & near_end(moves - made);
                let passing =
                    if man.kind == Kind::Pawn { squares & bits::rank(side, 5) } else { 0 };
                *landings |= squares | bits::forward(side.other(), passing);
            }
        }
    }
}

/// Squares that include all on which a `side`'s pawn can capture, and then get to the square `end`
/// within so many `moves`. After a capture he has no double step.
fn behind(side: Side, end: Sq, moves: u32) -> Bits {
    let back = |set: Bits| {
        bits::pawn_spread(side.other(), set) | bits::forward(side.other(), set & !bits::END_RANKS)
    };
    (0..moves.min(5)).fold(bit(end), |set, _| set | back(set))
}
