//! Runs the search, and keeps as much of what it finds as there is room for.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use dawson_model::{Ending, Found, Genre, Phase, Ply};
use dawson_search::Covered;

use super::Search;
use super::quota::{Quota, Standing};
use crate::printed::MOST_FINDINGS;
use crate::referee::Referee;
use crate::write::Speller;
use crate::{Fault, LineKind};

/// A solution or a set line that is not plainly intended.
pub(super) struct Extra {
    pub standing: Standing,
    pub phase: Phase,
    pub plies: Vec<Ply>,
    /// Its moves in short algebraic.
    pub text: String,
}

/// What a search found.
#[derive(Default)]
pub(super) struct Harvest {
    pub found: Vec<Found>,
    /// How many solutions are not in `found`.
    pub unlisted: u64,
    pub extras: Vec<Extra>,
    /// How many lines of each standing are not among the `extras`.
    pub more: BTreeMap<Standing, u64>,
    /// What a hunt has searched in full.
    pub covered: Option<Covered>,
}

/// The phase and the moves of a solution or a set line, and whether it is short.
pub(super) fn solution(found: &Found) -> Option<(Phase, &[Ply], bool)> {
    match found {
        Found::Line(phase, line) => Some((*phase, &line.plies, line.short)),
        Found::Key { play, short } => {
            Some((Phase::Actual, std::slice::from_ref(&play.ply), *short))
        }
        _ => None,
    }
}

impl Search<'_> {
    /// Runs the search until it ends or the verdict is settled. The first line of each standing is
    /// always kept, and others while the problem's `room` for half-moves lasts.
    pub(super) fn harvest(
        &self,
        actual: &mut Quota,
        set: &mut Quota,
        room: &mut usize,
    ) -> (Harvest, Ending) {
        let (solver, twin) = (self.referee.solver, self.referee.twin);
        let (starter, notation, all_cooks) = (self.starter, self.notation, self.request.all_cooks);
        let mut harvest = Harvest { found: vec![Found::Part(starter)], ..Harvest::default() };
        let whole_set_lines = self.lines(LineKind::Set).map(|line| {
            let is_whole = line.plies.last().is_some_and(|ply| ply.goal.is_some());
            if is_whole { line.plies.len() } else { usize::MAX }
        });
        let longest_set = whole_set_lines.max();
        let mut listed = BTreeMap::<Standing, usize>::new();
        let receive = &mut |result| {
            let Some((phase, plies, short)) = solution(&result) else {
                return ControlFlow::Continue(());
            };
            let referee = &Referee::new(solver, twin);
            let standing = match phase {
                Phase::Set if longest_set.is_some_and(|it| plies.len() > it) => {
                    Standing::LongerSetLine
                }
                Phase::Set => set.admit(referee, plies),
                Phase::Actual if short => Standing::Unintended(Fault::Short),
                Phase::Actual => actual.admit(referee, plies),
            };
            let standing = match standing {
                // A proof game that can be played in another order is cooked.
                Standing::Unintended(Fault::Dual) if twin.stipulation.genre == Genre::ProofGame => {
                    Standing::Unintended(Fault::Cook)
                }
                standing => standing,
            };
            let listed = listed.entry(standing).or_default();
            let has_room = *listed == 0 || *room >= plies.len();
            if standing == Standing::Intended {
                *listed += 1;
            } else if has_room && (all_cooks || *listed < MOST_FINDINGS) {
                *listed += 1;
                let text = Speller { referee, notation }.line(starter, plies);
                harvest.extras.push(Extra { standing, phase, plies: plies.to_vec(), text });
            } else {
                *harvest.more.entry(standing).or_default() += 1;
            }
            if has_room {
                *room = room.saturating_sub(plies.len());
                harvest.found.push(result);
            } else if phase == Phase::Actual {
                harvest.unlisted += 1;
            }
            match (phase, standing) {
                (Phase::Actual, Standing::Unintended(Fault::Short | Fault::Cook)) if !all_cooks => {
                    ControlFlow::Break(())
                }
                _ => ControlFlow::Continue(()),
            }
        };
        let (ending, covered) = match self.request.hunt {
            true => solver.hunt(receive),
            false => (solver.solve_in_any_order(receive), None),
        };
        (Harvest { covered, ..harvest }, ending)
    }
}
