//! The quick deductions about a strategy: men that never move, the detours that they force, and the
//! order of the captures.
//!
//! Claim: in every game of the strategy the walls never move, and each man makes at least his
//! counted moves.
//!
//! Needs: the relaxed rules. Captures that are not yet chosen can only lengthen routes, so they may
//! be missing.
//!
//! Proof: a man who does not castle, and has nothing to do but end at home, can only leave and come
//! back. A pawn cannot do that, and an officer needs two spare moves and a first step that no wall
//! bars. Otherwise he is a wall. Officers' routes are then measured again round the walls, which
//! may use up spare moves and so make more walls. [`captures_fit`] gives its own proof.
//!
//! Example: with three moves to get from `wKe1 wRa1 wPa3` to `wKe1 wRa5 wPa3`, the pawn is a wall.
//! The rook needs all three to pass him, so the king is a wall too.

use dawson_model::Side;
use dawson_orthodox::Kind;
use dawson_orthodox::bits::{self, Sq, bit};
use smallvec::SmallVec;

use super::pawns;
use super::strategy::{Deed, Stop, Strategy};
use super::task_tables::{MOST_MEN, NEVER, TaskTables, Walls};

/// What is known once walls and detours are settled.
pub struct Detours {
    pub walls: Walls,
    /// The fewest moves of each man, castling aside.
    pub moves: [usize; 2 * MOST_MEN],
    /// The moves that each side has over.
    pub spare: [usize; 2],
}

impl Detours {
    /// The walls and detours of the men of some `sides`, or `None` if they cannot follow the
    /// `strategy`.
    pub fn new(tables: &TaskTables, strategy: &Strategy, sides: &[Side]) -> Option<Self> {
        let men = || sides.iter().flat_map(|&side| tables.men_of(side));
        let mut known = Self { walls: tables.walls, moves: [0; 2 * MOST_MEN], spare: [0; 2] };
        for man in men() {
            known.moves[man] = strategy.itineraries[man].moves(tables, tables.men[man].side);
        }
        loop {
            for &side in sides {
                let castling = strategy.castlings[side.index()].iter().len();
                let spent: usize = known.moves[tables.men_of(side)].iter().sum();
                known.spare[side.index()] =
                    tables.schedule.budgets()[side.index()].checked_sub(spent + castling)?;
            }
            let before = known.walls;
            for man in men() {
                if known.never_moves(tables, strategy, man) {
                    known.walls.add(&tables.relaxed, tables.men[man]);
                }
            }
            if known.walls == before {
                return Some(known);
            }
            for man in men() {
                if known.moves[man] > 0 {
                    let legs = strategy.itineraries[man].legs();
                    let side = tables.men[man].side;
                    known.moves[man] = legs.map(|leg| known.length(tables, side, leg)).sum();
                }
            }
        }
    }

    /// Whether the man with this `number` is a wall, and not yet known as one.
    fn never_moves(&self, tables: &TaskTables, strategy: &Strategy, number: usize) -> bool {
        let (man, itinerary) = (tables.men[number], &strategy.itineraries[number]);
        self.walls.squares & bit(man.home) == 0
            && itinerary.start == man.home
            && itinerary.stops[0] == Stop { kind: man.kind, square: man.home, deed: Deed::Stays }
            && (man.kind == Kind::Pawn
                || self.spare[man.side.index()] < 2
                || tables.relaxed.quiet(man.side, man.kind, man.home, &self.walls) == 0)
    }

    /// The fewest moves from a square to a stop, round the walls.
    fn length(&self, tables: &TaskTables, side: Side, (from, stop): (Sq, Stop)) -> usize {
        let least = stop.moves_from(tables, side, from);
        if stop.kind == Kind::Pawn || least == 0 {
            return least;
        }
        let (mut seen, mut front, mut moves) = (0, bit(from), 0);
        while front != 0 && seen & bit(stop.square) == 0 {
            let steps = |from| tables.relaxed.takes(side, stop.kind, from, &self.walls);
            front = bits::squares(front).map(steps).fold(0, |all, some| all | some) & !seen;
            seen |= front;
            moves += 1;
        }
        if seen & bit(stop.square) == 0 { NEVER.into() } else { moves }
    }
}

/// Whether the captures can be put in an order that fits the game's length. A capture comes after
/// the earlier stops of its captor and after the last move of its victim, and a pawn waits as
/// `pawns` says. If these demands run in a
/// cycle, the times grow until they pass the end of the game.
pub fn captures_fit(tables: &TaskTables, strategy: &Strategy) -> bool {
    let schedule = tables.schedule;
    let Some(waits) = pawns::waits(tables, strategy) else { return false };
    let is_involved = |&man: &usize| {
        let stops = &strategy.itineraries[man].stops;
        stops.len() > 1 || stops[0].deed == Deed::Falls || waits[man] != 0
    };
    let involved: SmallVec<[usize; 16]> = (0..tables.men.len()).filter(is_involved).collect();
    // By victim, the earliest time by which he is gone.
    let mut gone = [0; 2 * MOST_MEN];
    loop {
        let before = gone;
        for &man in &involved {
            let (side, itinerary) = (tables.men[man].side, &strategy.itineraries[man]);
            let castling = usize::from(itinerary.start != tables.men[man].home);
            let mut time = schedule.time_after(side, 0, castling);
            let freed = bits::squares(waits[man].into()).map(|victim| gone[usize::from(victim)]);
            let run_ends = freed.max().map_or(0, |freed| schedule.time_after(side, freed, 1));
            for (from, stop) in itinerary.legs() {
                time = schedule.time_after(side, time, stop.moves_from(tables, side, from));
                time = time.max(run_ends);
                let victim = match stop.deed {
                    Deed::Captures(victim) => usize::from(victim),
                    Deed::Falls => {
                        time = schedule.time_after(side.other(), time, 1);
                        man
                    }
                    Deed::Promotes | Deed::Stays => continue,
                };
                time = time.max(gone[victim]);
                gone[victim] = time;
            }
            if time > schedule.plies {
                return false;
            }
        }
        if gone == before {
            return true;
        }
    }
}
