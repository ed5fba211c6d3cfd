//! One question for a search: which games of exactly this length lead from here to the diagram?

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use dawson_fairy::{Position, Rules};
use dawson_model::{Goal, Side, Twin};
use dawson_search::{Game, Halt, Pass, Portion, Progress, Settings, Shard};

use crate::journal::JobJournal;
use crate::score::Score;

/// Who plays each half-move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The side that plays the first.
    pub first: Side,
    /// Whether that side plays them all.
    pub series: bool,
    /// How many there are.
    pub plies: usize,
}

impl Schedule {
    /// The side that plays a half-move, counted from 0.
    #[inline]
    pub fn mover(self, ply: usize) -> Side {
        if self.series || ply.is_multiple_of(2) { self.first } else { self.first.other() }
    }

    /// The moves of each side, by [`Side::index`].
    #[inline]
    pub fn budgets(self) -> [usize; 2] {
        let answers = if self.series { 0 } else { self.plies / 2 };
        Side::BOTH.map(|side| if side == self.first { self.plies - answers } else { answers })
    }

    /// What is left after so many half-moves.
    #[inline]
    pub fn after(self, plies: usize) -> Self {
        Self { first: self.mover(plies), plies: self.plies - plies, ..self }
    }

    /// Whether the last move was the finishing side's, when so many half-moves are left.
    #[inline]
    pub fn may_end(self, left: usize) -> bool {
        self.series || left.is_multiple_of(2)
    }

    /// The time at which a side can have made so many moves, if it starts at `time`.
    pub fn time_after(self, side: Side, time: usize, moves: usize) -> usize {
        match (moves, self.series) {
            (0, _) => time,
            (_, true) => time + moves,
            (_, false) => time + 2 * moves - usize::from(self.mover(time) == side),
        }
    }
}

/// Why a search ends without its whole answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// It must stop.
    Halted(Halt),
    /// It has more games than may be held at once.
    TooMany,
    /// It has used up the nodes that it was allowed.
    OutOfNodes,
}

impl From<Halt> for Cut {
    fn from(halt: Halt) -> Self {
        Self::Halted(halt)
    }
}

/// A search as a numbered sequence of units. Each game belongs to one unit, and the numbering
/// depends on the task and the number of shards alone.
pub trait Units: Sync {
    /// How many units there are.
    fn count(&self) -> usize;

    /// Adds the games of one unit. It fails with [`Cut::TooMany`] once they are too many.
    fn search(&self, unit: usize, games: &mut Vec<Score>) -> Result<(), Cut>;
}

/// A starting position and an exact length.
#[derive(Clone)]
pub struct ProofTask<'a> {
    pub twin: &'a Twin,
    pub rules: &'a Rules,
    pub settings: &'a Settings,
    pub start: Position,
    pub schedule: Schedule,
    /// Whether it starts where the twin does, and so is divided among shards and recorded.
    pub is_whole: bool,
    /// The most games that may be held at once.
    pub most_games: usize,
}

impl ProofTask<'_> {
    /// Whether a line may stop where it joins an earlier one, as `games` says. The games of a whole
    /// twin are recorded and shared out, so each must be complete.
    #[inline]
    pub fn may_join(&self) -> bool {
        !self.is_whole
    }

    /// The shard whose units are wanted, if not all are.
    pub fn shard(&self) -> Option<Shard> {
        match self.settings.portion {
            Portion::Shard(shard) if self.is_whole => Some(shard),
            _ => None,
        }
    }

    /// Whether a position is the diagram.
    #[inline]
    pub fn is_reached(&self, at: &Position) -> bool {
        self.rules.achieved(at, Goal::Diagram)
    }

    /// Visits the position from which a game goes on after a move, if it may. `left` half-moves
    /// are still to be played, and at least one. Play ends when the diagram is reached.
    #[inline]
    pub fn onward<T>(
        &self,
        after: &Position,
        left: usize,
        visit: impl FnOnce(&Position) -> T,
    ) -> Option<T> {
        if self.schedule.may_end(left) && self.is_reached(after) {
            None
        } else if !self.schedule.series {
            Some(visit(after))
        } else if self.rules.in_check(after, after.to_move) {
            None
        } else {
            Some(visit(&self.rules.pass(after, Pass::Series)))
        }
    }

    /// Counts a step of deduction as a node, and fails once the search must stop. It reads the
    /// clock.
    pub fn check(&self) -> Result<(), Halt> {
        self.check_after(1)
    }

    /// Counts so many `nodes`, and fails once the search must stop. It reads the clock.
    pub fn check_after(&self, nodes: u64) -> Result<(), Halt> {
        self.trust_rules()?;
        self.settings.control.progress.count_nodes(nodes);
        self.settings.control.check()
    }

    /// Fails if the rules have given up inside a move, so that games may be missing or illegal.
    fn trust_rules(&self) -> Result<(), Halt> {
        self.rules.halted().map_or(Ok(()), Err)
    }

    /// Adds a game to those of a unit.
    pub fn keep(&self, game: Score, games: &mut Vec<Score>) -> Result<(), Cut> {
        games.push(game);
        if games.len() > self.most_games { Err(Cut::TooMany) } else { Ok(()) }
    }

    /// Shares out so many `jobs` among the threads, each to `search`, and hands their games to
    /// `receive` in the order of the jobs, until one fails. A job that fails still gives the games
    /// that it had found. The `subject` names the list of jobs in the journal.
    pub fn gather(
        &self,
        (jobs, subject): (usize, &str),
        progress: Option<&Progress>,
        search: impl Fn(usize, &mut Vec<Score>) -> Result<(), Cut> + Sync,
        mut receive: impl FnMut(Score) -> Result<(), Cut> + Send,
    ) -> Result<(), Cut> {
        let journal = JobJournal::open(self, &format!("{jobs} {subject}"));
        let run = |job| {
            if let Some(games) = journal.recall(job) {
                progress.inspect(|progress| progress.advance());
                return (Ok(()), games);
            }
            let mut games = Vec::new();
            let searched = search(job, &mut games);
            if let Err(halt) = self.trust_rules() {
                return (Err(halt.into()), Vec::new());
            }
            games.sort_unstable();
            if searched.is_ok() {
                journal.enter(job, &games);
                progress.inspect(|progress| progress.advance());
            }
            (searched, games)
        };
        // While many games wait for an earlier job, later jobs are put off until their turn.
        let (mut outcome, waiting) = (Ok(()), AtomicUsize::new(0));
        let job = |(): &mut (), job| {
            let result = (waiting.load(Relaxed) <= self.most_games).then(|| run(job))?;
            waiting.fetch_add(result.1.len(), Relaxed);
            Some(result)
        };
        let emit = |(): &mut (), job, result: Option<(_, Vec<Score>)>| {
            waiting.fetch_sub(result.as_ref().map_or(0, |(_, games)| games.len()), Relaxed);
            let (searched, games) = result.unwrap_or_else(|| run(job));
            outcome = games.into_iter().try_for_each(&mut receive).and(searched);
            outcome.map_err(|_| Halt::Enough)
        };
        let _ = self.settings.threads.in_order(jobs, &mut (), || (), job, emit);
        outcome.and_then(|()| Ok(self.trust_rules()?))
    }
}
