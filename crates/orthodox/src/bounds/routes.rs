//! Whether the men of a partial mate can get to their places, past the men who never move.
//!
//! A side's *spare* moves are those that the partial mate has not spent. They are all that it has
//! for detours and for its open men. A *wall* is a man who stays on his square through the whole
//! line.
//!
//! Claim: if [`are_open`] is false, no line within the budget ends in a position that contains the
//! partial mate and has the captures that it assumes.
//!
//! Needs: orthodox moves. Men who may castle, and a pawn who may be captured en passant, are
//! exempt: they are never walls, and their own routes are not looked at.
//!
//! Proof: the walls are the holes and these men:
//!
//! - One who is placed where he stands, if he is a pawn or inert, or his side has fewer than the
//!   two spare moves that it takes to leave and return. The partial mate needs him, so he is not
//!   captured.
//! - One who is not placed, if he is inert or his side has no spare move, provided that he is a
//!   king or no enemy can capture him. An enemy can only if the way to his own place through that
//!   square fits his own moves and all the spare ones. If such a wall was assumed to be captured,
//!   as every unplaced man of a stalemated side is, the partial mate fails at once.
//!
//! Nobody crosses a wall. No king enters a square that an enemy wall attacks by a step or leap,
//! unless the aim lets him move into check. A pawn leaves his file only where an unplaced enemy can
//! afford to stand, or behind such a square en passant. Each placed man's shortest route under
//! these limits is a lower bound, and the detours of all of them come out of the same spare moves.
//!
//! Example: with one move for White and none for Black, `wKa1 wRb1 bKh8 bPg7 bPh7 bPb5` has no
//! target. The rook would need two moves to take the pawn and go on to b8, so the pawn is a wall.

use dawson_model::Side;

use super::distances::{ANY_KIND, Distances};
use super::empty_board::{self, NEVER};
use super::mate_budget::Aim;
use super::partial_mate::{PartialMate, TargetLister};
use crate::bits::{self, Bits, Sq, bit};
use crate::piece::Kind;

/// What a partial mate asks of one man.
#[derive(Clone, Copy)]
struct Assignment {
    man: &'static Distances,
    /// What he ends as and where, if he survives in the partial mate.
    end: Option<(Kind, Sq)>,
    /// The moves that the partial mate has set aside for him.
    paid: u32,
}

/// What a side's men can do, as sets of squares.
#[derive(Clone, Copy, Default)]
struct Mobility {
    /// The men who never move, and whom the partial mate does not need.
    idle: Bits,
    /// Those who never move, and whom it needs.
    needed: Bits,
    /// Where a man who is not needed can be captured.
    victims: Bits,
}

fn assignments<'s>(
    lister: &'s TargetLister<'_>,
    partial: &PartialMate,
    side: Side,
) -> impl Iterator<Item = Assignment> + 's {
    let moved = partial.moved[side.index()];
    let places = lister.places_of(side);
    lister.men[side.index()].iter().zip(places).enumerate().map(move |(index, (&man, &place))| {
        let (row, square) = (usize::from(place / 64), place as Sq % 64);
        let paid = man.moves_to(row, square).max((moved >> index) as u32 & 1);
        Assignment { man, end: Kind::ALL.get(row).map(|&kind| (kind, square)), paid }
    })
}

/// False if the men of `partial` cannot all arrive, or the captures that it assumes cannot be made.
pub fn are_open(lister: &TargetLister<'_>, partial: &PartialMate) -> bool {
    let mobilities = Side::BOTH.map(|side| mobility(lister, partial, side));
    let mut walls = lister.at.holes();
    for side in Side::BOTH {
        let (own, enemy) = (mobilities[side.index()], side.other());
        let mut spared =
            partial.captured_in_place & lister.at.of(side) | own.idle & !lister.at.kings;
        // A stalemate names all the defender's survivors.
        let all_are_captured =
            lister.budget.aim == Aim::Stalemate && side == lister.budget.defender;
        let captured_in_place = if all_are_captured { spared } else { partial.captured_in_place };
        for assignment in assignments(lister, partial, enemy) {
            let moves = assignment.paid + partial.moves[enemy.index()];
            if moves > 0 && spared != 0 {
                spared &= !captures(assignment, enemy, moves, spared);
            }
        }
        if captured_in_place & spared != 0 {
            return false;
        }
        walls |= spared | own.needed | own.idle & lister.at.kings;
    }
    Side::BOTH.into_iter().all(|side| {
        let mut spare = partial.moves[side.index()];
        assignments(lister, partial, side).all(|assignment| {
            let Some(end) = assignment.end else { return true };
            if assignment.paid == 0 || lister.exempt & bit(assignment.man.square) != 0 {
                return true;
            }
            let barred = match assignment.man.kind {
                Kind::King if lister.budget.aim != Aim::RecklessMate => {
                    guarded(lister, side.other(), walls)
                }
                _ => 0,
            };
            let obstacles = Obstacles {
                side,
                walls,
                barred,
                victims: mobilities[side.other().index()].victims,
            };
            let moves = obstacles.moves(assignment.man, end, assignment.paid + spare);
            moves.inspect(|moves| spare -= moves.saturating_sub(assignment.paid)).is_some()
        })
    })
}

fn mobility(lister: &TargetLister<'_>, partial: &PartialMate, side: Side) -> Mobility {
    let (mut mobility, spare) = (Mobility::default(), partial.moves[side.index()]);
    for Assignment { man, end, paid } in assignments(lister, partial, side) {
        let home = if paid == 0 { bit(man.square) & !lister.exempt } else { 0 };
        if end.is_some() {
            mobility.needed |=
                if spare < 2 || man.kind == Kind::Pawn || man.is_inert { home } else { 0 };
        } else {
            mobility.idle |= if spare == 0 || man.is_inert { home } else { 0 };
            if man.kind != Kind::King {
                mobility.victims |= man.within(ANY_KIND, paid + spare);
            }
        }
    }
    // A pawn may be captured en passant.
    mobility.victims |= bits::forward(side.other(), mobility.victims & bits::rank(side, 3));
    mobility
}

/// The squares `among` which a `side`'s man may capture, and still fulfil his assignment within so
/// many `moves`.
fn captures(Assignment { man, end, .. }: Assignment, side: Side, moves: u32, among: Bits) -> Bits {
    let near = among & man.within(ANY_KIND, moves);
    if man.kind != Kind::Pawn {
        let Some((_, to)) = end.filter(|_| near != 0) else { return near };
        let on_the_way = |first| man.within(ANY_KIND, first) & man.approaches(to, moves - first);
        return (1..=moves).map(on_the_way).fold(0, |set, squares| set | squares) & near;
    }
    let can_capture = |&square: &Sq| {
        man.final_kinds().iter().any(|&kind| {
            let before = match kind {
                Kind::Pawn => bits::squares(bits::pawn(side.other(), square))
                    .map(|from| man.moves_to(kind as usize, from) + 1)
                    .fold(NEVER, u32::min),
                _ => man.moves_to(kind as usize, square),
            };
            let after = |(becomes, to)| empty_board::as_kind(side, kind, square, becomes, to, 6);
            before <= moves && before + end.map_or(0, after) <= moves
        })
    };
    bits::squares(near).filter(can_capture).fold(0, |set, square| set | bit(square))
}

/// The squares that those `walls` which are a `side`'s men attack, whatever the other men do.
fn guarded(lister: &TargetLister<'_>, side: Side, walls: Bits) -> Bits {
    let at = lister.at;
    bits::squares(walls & at.of(side) & !at.holes() & !at.inert())
        .fold(0, |set, wall| set | at.kind_on(wall).attacks(side, wall, Bits::MAX))
}

/// The board as one man finds it.
struct Obstacles {
    side: Side,
    walls: Bits,
    /// Where he cannot step.
    barred: Bits,
    /// Where a pawn can capture.
    victims: Bits,
}

impl Obstacles {
    /// The fewest moves in which a `man` gets to the square `to` as a `kind`, unless they are more
    /// than `most`.
    fn moves(&self, man: &Distances, (kind, to): (Kind, Sq), most: u32) -> Option<u32> {
        let (side, open) = (self.side, !(self.walls | self.barred));
        let start = bit(man.square);
        let (mut pawns, mut officers) =
            if man.kind == Kind::Pawn { (start, 0) } else { (0, start) };
        let mut seen = officers;
        for moves in 0..=most {
            if bit(to) & if kind == Kind::Pawn { pawns } else { officers } != 0 {
                return Some(moves);
            }
            if moves == most || pawns | officers == 0 {
                break;
            }
            let single = bits::forward(side, pawns) & open;
            let double = bits::forward(side, single & bits::rank(side, 2));
            pawns = (single | double | bits::pawn_spread(side, pawns) & self.victims) & open;
            let reach = |set, from| set | kind.attacks(side, from, self.walls);
            officers = bits::squares(officers).fold(0, reach) & open & !seen;
            officers |= if kind == Kind::Pawn { 0 } else { pawns & bits::END_RANKS };
            (pawns, seen) = (pawns & !bits::END_RANKS, seen | officers);
        }
        None
    }
}
