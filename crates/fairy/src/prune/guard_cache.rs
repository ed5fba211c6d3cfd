//! Which flights of a mating square the attackers must leave open, for the [flight
//! bound](super::flight_bound).
//!
//! **Claim.** However the attackers spend their moves, if they give the check that is due and leave
//! no more flights than could be blocked, they leave open all of one set in [`OpenFlights`].
//!
//! **Proof.** The men are added one at a time, each with any one of his coverages or with none. A
//! combination is dropped only if it is over the budget, or if another holds as much in as few
//! moves. Where two sets are merged, their common part asks less of the defender than either. The
//! answer depends on nothing but [`Attackers`] and the square, so each thread keeps it while the
//! defenders move about.
//!
//! **Example.** White Ke2 Rh1 with four moves, against a king on a8. Each way of checking leaves b7
//! or another flight open, so with no blocker there is no set, and the square is hopeless.

use std::cell::RefCell;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::distances::{CHECK, Coverage, Coverages, keep_best};
use super::throttle::TwinId;
use crate::{Set, Sq};

/// How many sets of attackers a thread remembers: about 11 MB.
const REMEMBERED: usize = 1 << 14;
/// How many sets of open flights are kept for one square.
const MOST_SETS: usize = 7;

/// The attackers, their moves, and what little matters of the defenders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attackers {
    pub twin: TwinId,
    /// The index of the attacking side.
    pub side: u8,
    /// Whether they must give check.
    pub checks: bool,
    /// Their own moves.
    pub moves: u8,
    /// The defender's moves, or 0 if they can neither move nor revive an attacker.
    pub defender_moves: u8,
    /// The most neighbours that the defenders could block.
    pub blockers: u8,
    /// Where the attackers stand.
    pub squares: Set<1>,
    /// The men on those squares, without their origins.
    pub men: SmallVec<[u32; 8]>,
}

/// Sets of neighbours, as in a [`Coverage`]. Whatever the attackers do that gives the check that is
/// due, they leave all of one of these unguarded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct OpenFlights {
    sets: [u8; MOST_SETS],
    count: u8,
}

impl OpenFlights {
    /// The sets among `flights` that `attackers` may leave open. `men` gives each one's coverages,
    /// nearest first, and the moves that he has for nothing. Sets that are too large to block are
    /// left out.
    pub fn new<'a>(
        men: impl Iterator<Item = (&'a [Coverage], u8)>,
        attackers: &Attackers,
        flights: u8,
    ) -> Self {
        let Attackers { moves, blockers, checks, .. } = *attackers;
        let check = if checks { CHECK } else { 0 };
        let wanted = u16::from(flights) | check;
        let may_mate = |squares: u16| {
            squares & check == check && (wanted & !squares).count_ones() <= blockers.into()
        };
        let mut together = Coverages::from_elem(Coverage { moves: 0, squares: 0 }, 1);
        let (mut checking, mut men) = (Coverages::new(), men.peekable());
        while let Some((coverages, free)) = men.next() {
            let (before, is_last) = (Coverages::from_slice(&together), men.peek().is_none());
            for coverage in coverages.iter().take_while(|coverage| coverage.moves <= moves + free) {
                for others in &before {
                    let spent = others.moves + coverage.moves.saturating_sub(free);
                    let squares = others.squares | coverage.squares & wanted;
                    if spent > moves || squares == others.squares {
                    } else if squares == wanted {
                        return Self { sets: [0; MOST_SETS], count: 1 };
                    } else if !is_last {
                        keep_best(&mut together, Coverage { moves: spent, squares });
                    } else if may_mate(squares) {
                        keep_best(&mut checking, Coverage { moves: 0, squares });
                    }
                }
            }
        }
        for &coverage in together.iter().filter(|coverage| may_mate(coverage.squares)) {
            keep_best(&mut checking, Coverage { moves: 0, ..coverage });
        }
        let mut open_flights = Self::default();
        checking.iter().for_each(|coverage| open_flights.add(flights & !(coverage.squares as u8)));
        open_flights
    }

    /// Adds `set`. When there is no room, it is merged with the one that is most like it.
    fn add(&mut self, set: u8) {
        if let Some(free) = self.sets.get_mut(usize::from(self.count)) {
            *free = set;
            self.count += 1;
        } else if let Some(most_alike) =
            self.sets.iter_mut().max_by_key(|known| (**known & set).count_ones())
        {
            *most_alike &= set;
        }
    }

    #[inline]
    pub fn sets(&self) -> &[u8] {
        &self.sets[..usize::from(self.count)]
    }
}

/// The open flights of each mating square, as far as they have been asked for.
pub(super) struct GuardCache {
    known: Set<1>,
    /// The squares that are known to have no set that could be blocked.
    pub hopeless: Set<1>,
    open_flights: [OpenFlights; 64],
}

impl GuardCache {
    /// The open flights of a king on `sq`, which `find` works out the first time.
    #[inline]
    pub fn open_flights(&mut self, sq: Sq, find: impl FnOnce() -> OpenFlights) -> OpenFlights {
        if !self.known.contains(sq) {
            let open_flights = find();
            self.hopeless |= Set::of(sq).when(open_flights.sets().is_empty());
            self.known.insert(sq);
            self.open_flights[sq.index()] = open_flights;
        }
        self.open_flights[sq.index()]
    }
}

/// Runs `job` with what this thread keeps about `attackers`.
#[inline]
pub(super) fn with_guard_cache<T>(
    attackers: &Attackers,
    job: impl FnOnce(&mut GuardCache) -> T,
) -> T {
    thread_local! {
        static CACHES: RefCell<HashMap<Attackers, Box<GuardCache>>> = RefCell::default();
    }
    CACHES.with_borrow_mut(|caches| {
        if let Some(cache) = caches.get_mut(attackers) {
            return job(cache);
        }
        if caches.len() >= REMEMBERED {
            caches.clear();
        }
        let blank = GuardCache {
            known: Set::EMPTY,
            hopeless: Set::EMPTY,
            open_flights: [OpenFlights::default(); 64],
        };
        job(caches.entry(attackers.clone()).or_insert(Box::new(blank)))
    })
}
