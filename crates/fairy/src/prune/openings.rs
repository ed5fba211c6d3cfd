//! Which neighbours of a mating square the attackers must leave unguarded.
//!
//! The answer depends on the attackers and their moves alone, so each thread keeps it while the
//! defenders move about.

use std::cell::RefCell;

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::travel::{CHECK, Cover, Covers, keep_best};
use crate::{Set, Sq};

/// How many sets of attackers a thread remembers: about 11 MB.
const REMEMBERED: usize = 1 << 14;
const MOST_SETS: usize = 7;

/// The attackers, their moves, and what little matters of the defenders.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Attackers {
    /// Tells the rules of one twin from those of another.
    pub rules: u64,
    pub side: u8,
    /// Whether they must give check.
    pub checks: bool,
    /// Their own moves.
    pub moves: u8,
    /// The defenders' moves, as far as those can move or revive an attacker.
    pub favours: u8,
    /// The most neighbours that the defenders could block.
    pub blockers: u8,
    pub squares: Set<1>,
    /// The men on those squares, without their origins.
    pub men: SmallVec<[u32; 8]>,
}

/// Sets of neighbours, as in a [`Cover`]. Whatever the attackers do that gives the check that is
/// due, they leave all of one of these unguarded.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Openings {
    sets: [u8; MOST_SETS],
    count: u8,
}

impl Openings {
    /// The openings among some `flights`, given each man's covers, nearest first, and the moves
    /// that he has free. Those that are too wide to block are left out.
    pub fn new<'a>(
        men: impl Iterator<Item = (&'a [Cover], u8)>,
        attackers: &Attackers,
        flights: u8,
    ) -> Self {
        let Attackers { moves, blockers, checks, .. } = *attackers;
        let check = if checks { CHECK } else { 0 };
        let wanted = u16::from(flights) | check;
        let may_mate = |squares: u16| {
            squares & check == check && (wanted & !squares).count_ones() <= blockers.into()
        };
        let mut together = Covers::from_elem(Cover { moves: 0, squares: 0 }, 1);
        let (mut checking, mut men) = (Covers::new(), men.peekable());
        while let Some((covers, free)) = men.next() {
            let (before, is_last) = (Covers::from_slice(&together), men.peek().is_none());
            for cover in covers.iter().take_while(|cover| cover.moves <= moves + free) {
                for others in &before {
                    let spent = others.moves + cover.moves.saturating_sub(free);
                    let squares = others.squares | cover.squares & wanted;
                    if spent > moves || squares == others.squares {
                    } else if squares == wanted {
                        return Self { sets: [0; MOST_SETS], count: 1 };
                    } else if !is_last {
                        keep_best(&mut together, Cover { moves: spent, squares });
                    } else if may_mate(squares) {
                        keep_best(&mut checking, Cover { moves: 0, squares });
                    }
                }
            }
        }
        for &cover in together.iter().filter(|cover| may_mate(cover.squares)) {
            keep_best(&mut checking, Cover { moves: 0, ..cover });
        }
        let mut openings = Self::default();
        checking.iter().for_each(|cover| openings.add(flights & !(cover.squares as u8)));
        openings
    }

    /// When there is no room, a set is merged with its likest. Their common part asks less than
    /// either.
    fn add(&mut self, set: u8) {
        if let Some(free) = self.sets.get_mut(usize::from(self.count)) {
            *free = set;
            self.count += 1;
        } else if let Some(likest) =
            self.sets.iter_mut().max_by_key(|known| (**known & set).count_ones())
        {
            *likest &= set;
        }
    }

    #[inline]
    pub fn sets(&self) -> &[u8] {
        &self.sets[..usize::from(self.count)]
    }
}

/// The openings of each mating square, as far as they have been asked for.
pub(super) struct Survey {
    known: Set<1>,
    /// The squares that are known to have no opening.
    pub hopeless: Set<1>,
    openings: [Openings; 64],
}

impl Survey {
    /// The openings of a square, which a function finds the first time.
    #[inline]
    pub fn openings(&mut self, sq: Sq, find: impl FnOnce() -> Openings) -> Openings {
        if !self.known.contains(sq) {
            let openings = find();
            self.hopeless |= Set::of(sq).when(openings.sets().is_empty());
            self.known.insert(sq);
            self.openings[sq.index()] = openings;
        }
        self.openings[sq.index()]
    }
}

/// Runs a job with what this thread remembers about some attackers.
#[inline]
pub(super) fn with_survey<T>(attackers: &Attackers, job: impl FnOnce(&mut Survey) -> T) -> T {
    thread_local! {
        static SURVEYS: RefCell<HashMap<Attackers, Box<Survey>>> = RefCell::default();
    }
    SURVEYS.with_borrow_mut(|surveys| {
        if let Some(survey) = surveys.get_mut(attackers) {
            return job(survey);
        }
        if surveys.len() >= REMEMBERED {
            surveys.clear();
        }
        let blank =
            Survey { known: Set::EMPTY, hopeless: Set::EMPTY, openings: [Openings::default(); 64] };
        job(surveys.entry(attackers.clone()).or_insert(Box::new(blank)))
    })
}
