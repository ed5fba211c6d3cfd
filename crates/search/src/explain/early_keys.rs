//! Looks for keys by proof numbers while the first moves are judged in turn.
//!
//! A search that finishes prints the same with or without this. One that is stopped can still name
//! the keys that were found here.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::decide::proof_numbers::{HEAD_START, ProofNumbers};
use crate::plan::PlayCursor;
use crate::worker::Worker;
use crate::{Game, Halt, Pruner};

/// Proof numbers may always play one move for so many of the plain order.
const LEAST_SHARE: u64 = 24;
/// Until a key is known, they may also play one for every two, up to so many.
const BONUS: u64 = 8_000_000;

/// The search by proof numbers among the first moves of one part of a twin.
pub struct EarlyKeys<'a, G: Game> {
    /// The diagram, and the position after each first move.
    positions: (&'a G::State, Vec<&'a G::State>),
    cursor: PlayCursor,
    /// By first move: whether it is still worth looking at.
    open: Vec<AtomicBool>,
    /// By first move: the fewest half-moves in which it is known to win.
    wins: Mutex<Vec<Option<u16>>>,
    /// The moves that the plain order has played.
    plain_work: AtomicU64,
    /// The numbers, once they are needed, and the moves played for them.
    search: Mutex<(Option<ProofNumbers>, u64)>,
}

impl<'a, G: Game> EarlyKeys<'a, G> {
    /// The search from `at`, among the first moves at `cursor` that lead to the `attacks`.
    pub fn new(at: &'a G::State, attacks: Vec<&'a G::State>, cursor: PlayCursor) -> Self {
        Self {
            open: attacks.iter().map(|_| AtomicBool::new(true)).collect(),
            wins: Mutex::new(vec![None; attacks.len()]),
            positions: (at, attacks),
            cursor,
            plain_work: AtomicU64::new(0),
            search: Mutex::default(),
        }
    }

    /// Takes the first move with this `index` out of the search.
    pub fn close(&self, index: usize) {
        self.open[index].store(false, Relaxed);
    }

    /// Notes that the first move with this `index` wins in so many half-moves.
    pub fn note_win(&self, index: usize, plies: u16) {
        let known = &mut self.wins.lock().expect("no holder panics")[index];
        *known = Some(known.map_or(plies, |known| known.min(plies)));
        self.close(index);
    }

    /// The fewest half-moves in which the first move with this `index` is known to win.
    pub fn win(&self, index: usize) -> Option<u16> {
        self.wins.lock().expect("no holder panics")[index]
    }

    /// Counts the moves that the plain order has just `played`, and lets proof numbers have their share.
    pub fn keep_up<P: Pruner<G>>(
        &self,
        worker: &mut Worker<'_, G, P>,
        played: u64,
    ) -> Result<(), Halt> {
        let work = (self.plain_work.fetch_add(played, Relaxed) + played).saturating_sub(HEAD_START);
        if work == 0 {
            return Ok(());
        }
        let has_key = self.wins.lock().expect("no holder panics").iter().any(Option::is_some);
        let bonus = if has_key || G::HAS_DEAR_MOVES { 0 } else { BONUS.min(work / 2) };
        self.search_up_to(worker, work / LEAST_SHARE + bonus)
    }

    /// Searches until a key is found or `total` moves have been played in all, unless another thread
    /// is at it.
    pub fn search_up_to<P: Pruner<G>>(
        &self,
        worker: &mut Worker<'_, G, P>,
        total: u64,
    ) -> Result<(), Halt> {
        let Ok(mut search) = self.search.try_lock() else { return Ok(()) };
        let (numbers, spent) = &mut *search;
        // A short turn would go on finding the way back to where the last one ended.
        if total < *spent + *spent / 8 + HEAD_START / 32 || !worker.suits_proof_numbers(self.cursor)
        {
            return Ok(());
        }
        let numbers =
            numbers.get_or_insert_with(|| ProofNumbers::new(worker.search.settings.memory));
        let ((at, attacks), before) = (&self.positions, worker.moves_played);
        let is_open = |index: usize| self.open[index].load(Relaxed);
        let found = worker.for_a_turn(total - *spent, |worker| {
            worker.find_win(numbers, (at, attacks), self.cursor, is_open)
        });
        *spent += worker.moves_played - before;
        if let Some((index, plies)) = found?.flatten() {
            worker.game.halted().map_or(Ok(()), Err)?;
            self.note_win(index, plies);
        }
        Ok(())
    }
}
