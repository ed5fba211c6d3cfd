//! Help and series play: is there a line of exactly so many half-moves?
//!
//! A side may lack a tempo, so an answer for one length says nothing of another, and the table
//! keeps each apart.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use dawson_model::{Goal, Role};

use crate::plan::{Finish, Run, Stage};
use crate::table::Proven;
use crate::worker::{Answer, Worker};
use crate::{Budget, Game, Halt, Hint, Pass, Shortlist, Want};

/// Free threads help with nodes that have at least so many half-moves left.
const SHARED_FROM: u16 = 5;
/// So many targets cost less to sift than a look at the table.
const SHORT_LIST: usize = 250;
/// With at most so many half-moves left, a bound on compulsion must earn its keep.
pub const SPARED_UP_TO: usize = 3;
/// What a cut then saves, in tries of the bound, for each half-move.
const SAVING: i16 = 8;

/// Whether sifting a list is likely to cost less than the search that it may save.
pub fn is_worth_sifting(targets: &Shortlist<'_>, run: Run) -> bool {
    run.left > 5 || targets.entries.len() <= SHORT_LIST << (4 * run.left.saturating_sub(2))
}

/// What the game's bounds have learnt on the way to a position.
#[derive(Clone, Copy)]
pub struct Scent<'t> {
    pub hint: Hint,
    /// The targets that may still be reached, if they have been listed.
    pub targets: Option<&'t Shortlist<'t>>,
}

impl Scent<'_> {
    #[inline(always)]
    pub fn of(hint: Hint) -> Self {
        Self { hint, targets: None }
    }
}

impl<G: Game> Worker<'_, G> {
    /// Whether a line of exactly `run.left` half-moves ends in an exit. With `SURVEY` the search
    /// goes on after the first, so that the table knows them all when they are listed.
    #[inline(always)]
    pub fn has_line<const SURVEY: bool>(
        &mut self,
        at: &G::State,
        run: Run,
        scent: Scent<'_>,
    ) -> Answer {
        if self.gate.is_some_and(|gate| !self.admits(gate, at, run)) {
            return Ok(false);
        }
        let stage = self.plan.stage(run);
        let ends = match stage.finish {
            _ if run.left != 1 || stage.only_in_check => None,
            Finish::Reach(Goal::Mate) => Some(self.can_mate(at, stage)?),
            Finish::Compel(_) => Some(self.can_compel(at, run, scent.hint)?),
            _ => None,
        };
        match ends {
            Some(ends) => Ok(ends && self.all_hold(at, &stage.entry)?),
            None => self.has_longer_line::<SURVEY>(at, run, scent),
        }
    }

    /// A call of its own keeps [`Self::has_line`] small.
    #[inline(never)]
    fn can_mate(&mut self, at: &G::State, stage: &Stage) -> Answer {
        self.can_finish(at, stage)
    }

    /// Whether the last move of helpself play, or of a series, can compel the goal.
    #[inline(never)]
    fn can_compel(&mut self, at: &G::State, run: Run, hint: Hint) -> Answer {
        let stage = self.plan.stage(run);
        if G::HAS_DEAR_MOVES && self.hint_at(at, run, hint, None).is_none() {
            return Ok(false);
        }
        let mut key = G::Key::default();
        if !self.pruning || !self.game.key(at, &mut key) {
            return self.can_finish(at, stage);
        }
        let key = &key.as_ref()[..self.game.key_words()];
        let question = 2 * u64::from(run.stage) + 1 + self.game.to_move(at).index() as u64;
        let place = self.scratch.recent.place(key, question);
        if place.is_some_and(|place| self.scratch.recent.has(place, key, question)) {
            return Ok(false);
        }
        let compels = self.can_finish(at, stage)?;
        if let (false, Some(place)) = (compels, place) {
            self.scratch.recent.note(place, key, question);
        }
        Ok(compels)
    }

    #[inline(never)]
    fn has_longer_line<const SURVEY: bool>(
        &mut self,
        at: &G::State,
        run: Run,
        scent: Scent<'_>,
    ) -> Answer {
        let stage = self.plan.stage(run);
        if let Some(passed) = self.idle(at, stage) {
            return Ok(run.left > 1
                && self.all_hold(at, &stage.entry)?
                && self.has_line::<SURVEY>(&passed, self.plan.advance(run), scent)?);
        }
        if let Some(verdict) = self.map.and_then(|map| map.verdict(self.game, at, run)) {
            return Ok(verdict);
        }
        // A short list is sifted sooner than the table is read.
        let sifted_first = run.left > 1
            && scent.targets.is_some_and(|targets| targets.entries.len() <= SHORT_LIST);
        let mut targets = self.narrow(at, run, scent.targets.filter(|_| sifted_first));
        let Some(hint) = self.thrifty_hint_at(at, run, scent.hint, targets.as_ref()) else {
            return Ok(false);
        };
        if run.left == 1 {
            return Ok(self.can_finish_towards(at, run, hint)? && self.all_hold(at, &stage.entry)?);
        }
        self.tick()?;
        let (known, slot) = self.recall(at, run, true);
        match known.verdict(run.left.into()) {
            Some(verdict) => return Ok(verdict),
            None if self.salvage_until.is_some() && run.left > 2 => return Ok(false),
            None if !self.all_hold(at, &stage.entry)? => return Ok(false),
            None => {}
        }
        if !sifted_first {
            targets = self.narrow(
                at,
                run,
                scent.targets.filter(|targets| is_worth_sifting(targets, run)),
            );
        }
        let found = AtomicBool::new(false);
        if !targets.as_ref().is_some_and(Shortlist::is_empty) {
            let (next, scent) = (self.plan.advance(run), Scent { hint, targets: targets.as_ref() });
            let shared = run.left >= SHARED_FROM && self.salvage_until.is_none();
            let (start, alone) = (
                self.generate_towards(at, run, scent),
                if shared { usize::from(!SURVEY) } else { usize::MAX },
            );
            self.find_move(
                at,
                start,
                alone,
                #[inline(always)]
                |worker, _, after| {
                    let leads_on = worker.onward(
                        after,
                        stage,
                        #[inline(always)]
                        |worker, at| worker.has_line::<SURVEY>(at, next, scent),
                    )?;
                    // A success is stored at once, so that it outlives a time limit. A survey that
                    // may pause must not, or it would skip the rest of this node when it goes on.
                    if leads_on && !found.swap(true, Relaxed) && worker.pause_at.is_none() {
                        worker.remember(&slot, Proven::new(true, run.left.into()))?;
                    }
                    Ok(leads_on && !SURVEY)
                },
            )?;
        }
        let found = found.into_inner();
        if !found || self.pause_at.is_some() {
            self.remember(&slot, Proven::new(found, run.left.into()))?;
        }
        Ok(found)
    }

    /// Like [`Self::can_finish`], where the exit may need further moves.
    fn can_finish_towards(&mut self, at: &G::State, run: Run, hint: Hint) -> Answer {
        let stage = self.plan.stage(run);
        match (stage.finish, stage.reckless, self.budget(at, run)) {
            (Finish::Other, None, Some(budget)) if budget.moves[0] + budget.moves[1] > 1 => {
                self.tick()?;
                let exits = |worker: &mut Self, after: &G::State| worker.exits(after, stage);
                self.any_move(at, Want::Towards(budget, hint), exits)
            }
            _ => self.can_finish(at, stage),
        }
    }

    /// In a parry series, the position after the idle side's pass if it has no check to parry.
    #[inline(always)]
    pub fn idle(&self, at: &G::State, stage: &Stage) -> Option<G::State> {
        (stage.only_in_check && !self.game.in_check(at, self.game.to_move(at)))
            .then(|| self.game.pass(at, Pass::Series))
    }

    /// The hint to hand down, unless the goal is out of reach. A position's own targets, if it has
    /// a list, say more than the game's other bounds.
    #[inline(always)]
    pub fn hint_at(
        &self,
        at: &G::State,
        run: Run,
        hint: Hint,
        targets: Option<&Shortlist<'_>>,
    ) -> Option<Hint> {
        match (targets, self.budget(at, run)) {
            (Some(targets), _) => (!targets.is_empty()).then_some(hint),
            (None, Some(budget)) => self.game.may_reach(at, budget, hint),
            (None, None) => Some(hint),
        }
    }

    /// The same, but for a bound that seldom cuts. The side that is compelled to mate is often too
    /// strong for one. Games with dear moves see to this themselves.
    #[inline(always)]
    fn thrifty_hint_at(
        &mut self,
        at: &G::State,
        run: Run,
        hint: Hint,
        targets: Option<&Shortlist<'_>>,
    ) -> Option<Hint> {
        let (game, budget) = (self.game, self.budget(at, run));
        let is_spared = !G::HAS_DEAR_MOVES && targets.is_none();
        match (budget, self.scratch.credits.get_mut(usize::from(run.left))) {
            (Some(budget), Some(credit)) if is_spared && budget.compelled => {
                credit.spend(SAVING * run.left as i16, hint, |_| game.may_reach(at, budget, hint))
            }
            _ => self.hint_at(at, run, hint, targets),
        }
    }

    /// Like [`Self::generate`], for the moves that follow a position's own scent.
    #[inline(always)]
    pub fn generate_towards(&mut self, at: &G::State, run: Run, scent: Scent<'_>) -> usize {
        let (start, Some(budget)) = (self.scratch.moves.len(), self.budget(at, run)) else {
            return self.generate(at, Want::All);
        };
        let moves = &mut self.scratch.moves;
        if !scent
            .targets
            .is_some_and(|targets| self.game.candidates_towards(at, budget, targets, moves))
        {
            self.generate(at, Want::Towards(budget, scent.hint));
        }
        start
    }

    /// Those targets of this position, or of the one before it, that may still be reached.
    #[inline(always)]
    pub fn narrow<'t>(
        &self,
        at: &G::State,
        run: Run,
        targets: Option<&Shortlist<'t>>,
    ) -> Option<Shortlist<'t>> {
        let targets = targets?;
        Some(self.game.narrow(at, self.budget(at, run)?, targets))
    }

    /// What the game's bounds may rely on. They are not asked without pruning.
    #[inline(always)]
    pub fn budget(&self, at: &G::State, run: Run) -> Option<Budget> {
        self.plan.budget(run, self.game.to_move(at)).filter(|_| self.pruning)
    }

    /// Visits the position from which play goes on after a move that is not the last, if it may.
    #[inline(always)]
    pub fn onward<T: Default>(
        &mut self,
        after: &G::State,
        stage: &Stage,
        visit: impl FnOnce(&mut Self, &G::State) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let switched;
        let at = if stage.role == Role::Series {
            let Some(state) = self.switched(after) else { return Ok(T::default()) };
            switched = state;
            &switched
        } else {
            after
        };
        if self.is_over(after, stage)? { Ok(T::default()) } else { visit(self, at) }
    }
}
