//! The bound for mate and stalemate: every flight must be dealt with.
//!
//! In the end each neighbour of the king's square is attacked by the hunter or occupied by one of
//! the king's own men. On an empty board routes are no longer and attacks no fewer, so the hunter
//! leaves at least one of the gaps that [`Siege`] lists. The prey then needs its king's moves to the
//! square, and a different man's moves to each square of that gap. A square for which it has too few
//! is out of reach from here and from every later position.

use std::cell::OnceCell;

use smallvec::SmallVec;

use super::aim::{Aim, Hunt};
use super::rover::{self, ANY_KIND, Rover, Rovers};
use super::siege::Siege;
use crate::bits::{self, Bits, Sq};
use crate::board::Board;
use crate::piece::Kind;

const KING: usize = Kind::King as usize;

/// Those of the `live` squares on which the prey's king can still end.
#[inline]
pub fn live_squares(at: &Board, hunt: Hunt, live: Bits) -> Bits {
    let Some(king) = at.king(hunt.prey) else {
        return if hunt.aim == Aim::Stalemate { live } else { 0 };
    };
    let king = Rover::king(at, hunt.prey, king);
    let near = live & king.within(KING, hunt.prey_moves);
    if near == 0 || is_overwhelmed(at, hunt) {
        return near;
    }
    // Those who compel a mate have strong enemies, against whom further squares are seldom ruled out.
    let home = near & bits::bit(king.square);
    if hunt.is_compelled && home != 0 && home != near && reachable(at, hunt, king, home) != 0 {
        return near;
    }
    reachable(at, hunt, king, near)
}

#[inline(always)]
fn reachable(at: &Board, hunt: Hunt, king: &Rover, squares: Bits) -> Bits {
    Siege::of(at, hunt, squares, |siege, possible| {
        let blockers = Blockers::new(at, hunt);
        let is_live = |&square: &Sq| {
            let spare = hunt.prey_moves - king.moves_to(KING, square);
            siege.gaps(square).iter().any(|&gap| blockers.can_fill(gap, spare))
        };
        bits::squares(possible).filter(is_live).fold(0, |set, square| set | bits::bit(square))
    })
}

/// Whether the hunter has a large force, and plays a series or is compelled. Then each position needs
/// a siege of its own, which is dear and seldom rules anything out.
#[inline(always)]
fn is_overwhelmed(at: &Board, hunt: Hunt) -> bool {
    (hunt.prey_moves == 0 || hunt.is_compelled)
        && hunt.hunter_moves > 1
        && at.of(hunt.hunter()).count_ones() > 6
}

/// With the prey to move: the only squares to which its king, and its other men, can go and leave
/// one of the `live` squares in reach. With one move to spare, a man must fill the last hole of a gap.
#[inline]
pub fn useful_arrivals(at: &Board, hunt: Hunt, live: Bits) -> (Bits, Bits) {
    let (Some(king), false) = (at.king(hunt.prey), at.may_castle(hunt.prey)) else {
        return (Bits::MAX, Bits::MAX);
    };
    let (king, moves) = (Rover::king(at, hunt.prey, king), hunt.prey_moves);
    let for_king = (1..moves.min(8)).fold(live, |set, _| bits::king_spread(set));
    if moves >= 2 && live & king.within(KING, moves - 2) != 0 {
        return (for_king, Bits::MAX);
    }
    let men = at.of(hunt.prey) & !at.kings;
    let for_others = Siege::of(at, hunt, live & king.within(KING, moves - 1), |siege, possible| {
        let gaps = bits::squares(possible).flat_map(|square| siege.gaps(square));
        gaps.map(|gap| gap & !men).fold(0, |set, holes| match holes {
            0 => Bits::MAX,
            _ if bits::several(holes) => set,
            _ => set | holes,
        })
    });
    (for_king, for_others)
}

/// The prey's men other than the king.
struct Blockers<'a> {
    at: &'a Board,
    hunt: Hunt,
    /// The squares on which one of them can stand without spending a move.
    now: Bits,
    /// The men, and the squares that one of them can reach in one, two and three moves.
    reach: OnceCell<(Rovers, [Bits; 3])>,
}

impl<'a> Blockers<'a> {
    #[inline(always)]
    fn new(at: &'a Board, hunt: Hunt) -> Self {
        let mut now = at.of(hunt.prey) & !at.kings;
        if at.rights != 0 {
            let castlers = Rover::all(at, hunt.prey, at.straight & bits::END_RANKS);
            now = castlers.iter().fold(now, |set, man| set | man.within(ANY_KIND, 0));
        }
        Self { at, hunt, now, reach: OnceCell::new() }
    }

    #[inline(always)]
    fn can_fill(&self, gap: Bits, moves: u32) -> bool {
        let holes = gap & !self.now;
        match moves {
            _ if holes == 0 => true,
            0 => false,
            1 => !bits::several(holes) && holes & self.reach().1[0] != 0,
            _ => holes.count_ones() <= moves && self.can_fill_by_trial(gap, moves),
        }
    }

    fn reach(&self) -> &(Rovers, [Bits; 3]) {
        self.reach.get_or_init(|| {
            let men = Rover::all(self.at, self.hunt.prey, !self.at.kings);
            let within = |moves| men.iter().fold(0, |set, man| set | man.within(ANY_KIND, moves));
            let reach = [1, 2, 3].map(within);
            (men, reach)
        })
    }

    fn can_fill_by_trial(&self, gap: Bits, moves: u32) -> bool {
        let (men, reach) = self.reach();
        let least = |square: Sq| {
            let beyond = |set: &&Bits| **set & bits::bit(square) == 0;
            (square, [self.now].iter().chain(reach).filter(beyond).count() as u32)
        };
        let by_need = bits::squares(gap & !self.now).chain(bits::squares(gap & self.now));
        let places: SmallVec<[(Sq, u32); 8]> = by_need.map(least).collect();
        rover::can_share_out(men, &places, moves, &|man, square| man.moves_to(ANY_KIND, square))
    }
}
