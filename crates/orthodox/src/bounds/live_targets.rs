//! Which targets a position can still reach, and by which moves.
//!
//! Claim: the target that a line ends in is live in each position of that line, and each of its
//! moves is among those of [`moves_towards`].
//!
//! Needs: the claim of `distances`, and that [`narrow`] sees every position of the line in turn.
//!
//! Proof: a side needs at least the sum of its men's distances to their places, and a target's
//! entry holds that sum for each side. A move changes only the mover's own term, unless it changes
//! the castling rights or the number of captures that pawns are allowed; the sums are then made
//! afresh. A target is lost when a man whom it places is captured, unless he is the victim of a
//! stalemate's last move, whose place says only where he is captured. In a stalemate, each man of
//! the defender whom the target does not place costs the attacker a capturing move, and
//! `captures` asks whether he can make them all.
//!
//! No move shortens the distance of a man who does not make it. Castling is the king's move, and
//! the rook was charged nothing for it. So a side without a spare move for a target must bring the
//! moving man one move nearer to his place. An attacker who needs all his moves for captures must
//! capture.
//!
//! Example: `wKa1 wRb1 bKh8 bPg7 bPh7` has one target if White has one move and Black none. Only
//! Rb8 is generated, and after Ka2 the target is lost.

use dawson_model::Side;
use dawson_search::{LiveTargets, TargetList};
use smallvec::SmallVec;

use super::captures::Captures;
use super::distances::{self, ANY_KIND, Distances, Men};
use super::empty_board::NEVER;
use super::mate_budget::{Aim, MateBudget};
use super::targets::{MOST_MEN, NO_PLACE, Notes, Place, Targets};
use crate::bits::{self, Bits, Sq, bit};
use crate::board::{Board, NOWHERE};
use crate::piece::{Kind, Mv};

/// The most moves of a side that an entry can hold.
pub const MOST_MOVES: u32 = 127;
/// With a longer list of live targets nearly any move keeps some target in reach.
const GUIDES_UP_TO: usize = 400;
/// With fewer moves to capture in, playing them is quicker than the test of `captures`.
pub const SIFTED_FROM: u32 = 2;

/// By place: the moves that a man needs.
type Moves = [[u8; 64]; 8];

/// The moves of a captured man. He reaches no place that names a kind. A place of [`ANY_KIND`] is
/// one on which he was to be captured.
static CAPTURED: Moves = {
    let mut moves = [[0; 64]; 8];
    let mut row = 0;
    while row < ANY_KIND {
        moves[row] = [NEVER as u8; 64];
        row += 1;
    }
    moves
};

#[inline(always)]
fn moves_to(moves: &Moves, place: Place) -> u32 {
    moves.as_flattened()[usize::from(place) % 512].into()
}

/// The number of the target that an `entry` stands for.
///
/// ```text
/// 31              14 13            7 6             0
/// | target's number | Black's moves | White's moves |
/// ```
#[inline(always)]
fn number(entry: u32) -> usize {
    (entry >> 14) as usize
}

#[inline(always)]
fn shift(side: Side) -> u32 {
    7 * side.index() as u32
}

/// The moves that a `side` needs for the target of an `entry`.
#[inline(always)]
fn needed(entry: u32, side: Side) -> u32 {
    entry >> shift(side) & MOST_MOVES
}

/// The places of the `man` with this number, in each of the `targets`.
#[inline(always)]
fn column(targets: &Targets, man: usize) -> &[u16] {
    let count = targets.entries.len();
    &targets.words[man * count..][..count]
}

/// The captures that the attacker must still make for an entry's target.
#[inline(always)]
fn captures(at: &Board, budget: MateBudget, targets: &Targets) -> impl Fn(u32) -> u32 {
    let survivors = &targets.words[targets.words.len() - targets.entries.len()..];
    let men = at.of(budget.defender).count_ones();
    move |entry| men.saturating_sub(survivors[number(entry)].into())
}

/// White's men, Black's men, the pawns, and what else the distances in `at` depend on:
///
/// ```text
/// 7      4 3               2 1               0
/// | rights | White's victims | Black's victims |
/// ```
#[inline(always)]
fn sets(at: &Board) -> [u64; 4] {
    let victims = |side: Side| distances::victims(at, side) as u64;
    [
        at.sides[0],
        at.sides[1],
        at.pawns,
        u64::from(at.rights) << 4 | victims(Side::White) << 2 | victims(Side::Black),
    ]
}

/// The number of the man on `square`, given where all the `men` stand. It compares 16 bytes at
/// once.
#[inline(always)]
fn man_on(men: &[Sq; MOST_MEN], square: Sq) -> usize {
    const ONES: u128 = u128::MAX / 255;
    let first_match = |half: &[u8; 16]| {
        let differences = u128::from_le_bytes(*half) ^ (ONES * u128::from(square));
        (differences.wrapping_sub(ONES) & !differences & ONES << 7).trailing_zeros() as usize / 8
    };
    let halves = men.as_chunks().0;
    match first_match(&halves[0]) {
        16 => 16 + first_match(&halves[1]),
        man => man,
    }
}

/// The targets in `words`, with the entries of a position whose men stand on `squares`. `is_dear`
/// tells that sifting them includes the test of `captures`.
pub fn first(at: &Board, squares: &[Sq], words: Vec<u16>, is_dear: bool) -> Targets {
    let mut men = [NOWHERE; MOST_MEN];
    men[..squares.len()].copy_from_slice(squares);
    let entries = (0..(words.len() / (squares.len() + 1)) as u32).map(|number| number << 14);
    let mut targets = Targets {
        words,
        entries: entries.collect(),
        notes: Notes { men, sets: sets(at) },
        is_dear,
    };
    let mut all = targets.all();
    recount(at, [MOST_MOVES; 2], &mut all);
    targets.entries = all.entries.into_vec();
    targets
}

/// Works the entries out afresh, and drops those that need more than a side's `moves`.
#[inline(never)]
fn recount(at: &Board, moves: [u32; 2], list: &mut LiveTargets<'_, Targets>) {
    for side in Side::BOTH {
        let men: SmallVec<[(&Moves, &[Place]); 16]> = bits::squares(at.of(side) & !at.holes())
            .map(|square| {
                let man = man_on(&list.notes.men, square);
                (&Distances::on(at, side, square).moves, column(list.of, man))
            })
            .collect();
        list.entries.retain(|entry| {
            let terms = men.iter().map(|(moves, places)| moves_to(moves, places[number(*entry)]));
            let sum: u32 = terms.sum();
            *entry = *entry & !(MOST_MOVES << shift(side)) | (sum & MOST_MOVES) << shift(side);
            sum <= moves[side.index()]
        });
    }
}

/// The targets that may still be reached from `at` within the `budget`. `before` holds the live
/// targets of `at`, or of the position before the last move.
#[inline]
pub fn narrow<'t>(
    at: &Board,
    budget: MateBudget,
    before: &LiveTargets<'t, Targets>,
) -> LiveTargets<'t, Targets> {
    let (was, sets) = (before.notes.sets, sets(at));
    let mut list = LiveTargets {
        of: before.of,
        entries: SmallVec::new(),
        notes: Notes { sets, ..before.notes },
    };
    let moves = Side::BOTH.map(|side| budget.moves(side).min(MOST_MOVES));
    let mover = if at.sides[0] & !was[0] != 0 { Side::White } else { Side::Black };
    let (own, other) = (mover.index(), mover.other().index());
    let (left, came) = (was[own] & !at.of(mover), at.of(mover) & !was[own]);
    let men = &mut list.notes.men;
    if came != 0 && was[3] == sets[3] {
        let (from, to) = (bits::first(left), bits::first(came));
        let man = man_on(men, from);
        let after = Distances::on(at, mover, to);
        let kind = if was[2] & bit(from) != 0 { Kind::Pawn } else { after.kind };
        let (old, new) = (&Distances::of(at, mover, kind, from).moves, &after.moves);
        let (places, shift) = (column(before.of, man), shift(mover));
        for &entry in &before.entries {
            let place = places[number(entry)];
            let change = moves_to(new, place).wrapping_sub(moves_to(old, place));
            if needed(entry, mover).wrapping_add(change) <= moves[own] {
                list.entries.push(entry.wrapping_add(change << shift));
            }
        }
    } else {
        list.entries = before.entries[..].into();
    }
    for square in bits::squares(was[other] & !at.of(mover.other())) {
        let victim = man_on(men, square);
        let places = column(before.of, victim);
        men[victim] = NOWHERE;
        list.entries.retain(|entry| moves_to(&CAPTURED, places[number(*entry)]) == 0);
    }
    // Castling moves the king and then the rook.
    let (home, kings) = (bit(4 + 56 * own as Sq), came & at.kings);
    let steps = if bits::several(came) {
        [(home, kings), (left ^ home, came ^ kings)]
    } else {
        [(left, came), (0, 0)]
    };
    for (from, to) in steps.into_iter().filter(|&(_, to)| to != 0) {
        men[man_on(men, bits::first(from))] = bits::first(to);
    }
    if came == 0 || was[3] != sets[3] {
        recount(at, moves, &mut list);
    }
    if budget.aim == Aim::Stalemate {
        let captures = captures(at, budget, before.of);
        list.entries.retain(|entry| captures(*entry) <= budget.attacker_moves);
        for side in Side::BOTH.into_iter().filter(|&side| budget.stalemates(at, side)) {
            sift_by_captures(at, budget, side, &mut list);
        }
    }
    list
}

/// Drops the targets of the `list` whose unplaced men of a stalemated `side` cannot all be captured.
#[inline(never)]
fn sift_by_captures(
    at: &Board,
    budget: MateBudget,
    side: Side,
    list: &mut LiveTargets<'_, Targets>,
) {
    let (enemy, moves) = (side.other(), budget.moves(side).min(MOST_MOVES));
    if list.entries.is_empty() || budget.moves(enemy) < SIFTED_FROM {
        return;
    }
    let [(captors, ends), (men, places)] = [enemy, side].map(|side| {
        let man = |square| {
            (Distances::on(at, side, square), column(list.of, man_on(&list.notes.men, square)))
        };
        bits::squares(at.of(side) & !at.holes())
            .map(man)
            .collect::<(Men, SmallVec<[&[Place]; 16]>)>()
    });
    let Some(mut captures) = Captures::new((enemy, budget.moves(enemy)), &captors, &men) else {
        return;
    };
    let own = &mut [NO_PLACE; MOST_MEN][..ends.len()];
    list.entries.retain(|entry| {
        own.iter_mut().zip(&ends).for_each(|(end, ends)| *end = ends[number(*entry)]);
        let is_victim = |places: &&[Place]| u64::from(places[number(*entry)] == NO_PLACE);
        let victims = places.iter().rev().fold(0, |set, places| set << 1 | is_victim(places));
        captures.are_possible(own, victims, moves.saturating_sub(needed(*entry, side)))
    });
}

/// Appends to `out` legal moves from `at`, among them all that keep a target of the `list` in
/// reach. It appends nothing, and returns false, if that may be nearly any move.
#[inline]
pub fn moves_towards(
    at: &Board,
    budget: MateBudget,
    list: &LiveTargets<'_, Targets>,
    out: &mut Vec<Mv>,
) -> bool {
    let (side, moves) = (at.turn, budget.moves(at.turn));
    if list.entries.len() > GUIDES_UP_TO {
        return false;
    }
    let captures = captures(at, budget, list.of);
    let must_capture = budget.aim == Aim::Stalemate && side != budget.defender;
    let defender = at.of(budget.defender) | at.passed_square();
    let arrivals =
        |entry: u32| if must_capture && captures(entry) >= moves { defender } else { Bits::MAX };
    let spare = list.entries.iter().filter(|&&entry| needed(entry, side) < moves);
    let for_all = spare.fold(0, |set, &entry| set | arrivals(entry));
    if for_all == Bits::MAX {
        return false;
    }
    let wanted = |kind: Kind, from: Sq| {
        let man = Distances::of(at, side, kind, from);
        let places = column(list.of, man_on(&list.notes.men, from));
        list.entries.iter().fold(for_all, |set, &entry| {
            let place = places[number(entry)];
            match moves_to(&man.moves, place) {
                0 => set,
                away => set | arrivals(entry) & man.approaches(place as Sq % 64, away - 1),
            }
        })
    };
    at.legal_moves_within(wanted, out);
    true
}
