//! Hunts for keys in play that is too long to search in full.
//!
//! The full search takes turns, one length after another, with proof numbers and with searches in
//! which the attacker is [restricted](Restriction). Each restriction is widened once its search is
//! done. A win under a restriction is a win, so every key is true. The hunt ends only when the full
//! search does.

use std::sync::Mutex;

use dawson_model::{Found, Variation};

use super::early_keys::EarlyKeys;
use super::{Count, Outlet, Shown};
use crate::decide::restrictions::Restriction;
use crate::plan::PlayCursor;
use crate::worker::Worker;
use crate::{Flow, Game, Halt, Pruner};

/// The moves that each search may play in the first round. Every round is a quarter longer.
const FIRST_TURN: u64 = 20_000;
/// The full search has so many turns in a round, and proof numbers so many.
const FULL_TURNS: u64 = 3;
const PROOF_TURNS: u64 = 2;

/// What a hunt has searched in full.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Covered {
    /// Every solution of up to so many moves has been found.
    pub moves: u16,
    /// So has every key with a solution that keeps to one of these restrictions.
    pub restrictions: Vec<Restriction>,
}

/// One of the searches that take turns.
struct Sweep {
    /// The point of the key in each of its stages, from the narrowest.
    stages: Vec<PlayCursor>,
    /// The stages that are done, and the first moves that are done in the next.
    done: (usize, usize),
}

impl Sweep {
    fn new(stages: impl Iterator<Item = PlayCursor>) -> Mutex<Self> {
        Mutex::new(Self { stages: stages.collect(), done: (0, 0) })
    }

    /// The widest stage that is done.
    fn covered(sweep: &Mutex<Self>) -> Option<PlayCursor> {
        let sweep = sweep.lock().expect("no holder panics");
        sweep.stages[..sweep.done.0].last().copied()
    }
}

impl<G: Game, P: Pruner<G>> Worker<'_, G, P> {
    /// Reports each key among the first `moves` as it is found, without its play. A key that later
    /// proves short is reported again.
    pub(super) fn hunt_keys(
        &mut self,
        (moves, keys): (&[(u32, Shown<G>)], &EarlyKeys<'_, G>),
        cursor: PlayCursor,
        count: Count,
        outlet: &mut Outlet<'_, G, P>,
    ) -> Result<(), Halt> {
        let lengths = || self.plan.lengths(cursor).map(|length| cursor.within(length));
        let (mut sweeps, longest) = (vec![Sweep::new(lengths())], lengths().last());
        sweeps.extend(Restriction::widening(cursor.moves()).map(|stages| {
            Sweep::new(stages.into_iter().map(|restriction| restriction.after_key(cursor)))
        }));
        let (mut reported, mut turn, mut proof_work) = (vec![None; moves.len()], FIRST_TURN, 0);
        while Sweep::covered(&sweeps[0]) != longest {
            proof_work += PROOF_TURNS * turn;
            let (search, helper_factory, halt) =
                (self.search, self.helper_factory(), Mutex::new(None));
            search.settings.threads.share(
                sweeps.len() + 1,
                self,
                helper_factory,
                |worker, task| {
                    let turn = if task == 0 { FULL_TURNS * turn } else { turn };
                    let ended = match sweeps.get(task) {
                        Some(sweep) => {
                            let sweep = &mut sweep.lock().expect("no holder panics");
                            worker
                                .for_a_turn(turn, |worker| worker.sweep(sweep, moves, keys))
                                .map(drop)
                        }
                        None => keys.search_up_to(worker, proof_work),
                    };
                    ended.err().map_or(Flow::Continue(()), |reason| {
                        *halt.lock().expect("no holder panics") = Some(reason);
                        Flow::Break(())
                    })
                },
            );
            let covered = Covered {
                moves: Sweep::covered(&sweeps[0]).map_or(0, PlayCursor::moves),
                restrictions: (sweeps[1..].iter().filter_map(Sweep::covered))
                    .map(Restriction::at)
                    .collect(),
            };
            outlet.covered.iter_mut().for_each(|place| **place = Some(covered.clone()));
            for (index, (_, attack)) in moves.iter().enumerate() {
                let is_short = keys.win(index).map(|plies| cursor.is_short(plies));
                if let Some(short) = is_short.filter(|_| is_short != reported[index]) {
                    reported[index] = is_short;
                    let play = Variation::new(count.ply(attack.mv.clone()));
                    outlet.send(Found::Key { play, short })?;
                }
            }
            halt.into_inner().expect("no holder panics").map_or(Ok(()), Err)?;
            turn += turn / 4;
        }
        Ok(())
    }

    /// Goes on with a `sweep` over the first `moves`, and notes the wins among the `keys`.
    fn sweep(
        &mut self,
        sweep: &mut Sweep,
        moves: &[(u32, Shown<G>)],
        keys: &EarlyKeys<'_, G>,
    ) -> Result<(), Halt> {
        while let Some(&cursor) = sweep.stages.get(sweep.done.0) {
            while let Some((_, attack)) = moves.get(sweep.done.1) {
                self.check()?;
                let index = sweep.done.1;
                if keys.win(index).is_none_or(|plies| plies > cursor.left)
                    && let Some(plies) = self.winning_length(&attack.state, cursor)?
                {
                    self.game.halted().map_or(Ok(()), Err)?;
                    keys.note_win(index, plies);
                }
                self.game.halted().map_or(Ok(()), Err)?;
                sweep.done.1 += 1;
            }
            sweep.done = (sweep.done.0 + 1, 0);
        }
        Ok(())
    }
}
