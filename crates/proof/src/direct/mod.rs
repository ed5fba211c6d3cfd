//! The search move by move, for rules whose captures or moves also move or change men.

mod evaluations;
mod lower_bounds;
mod rebirths;
mod transitions;
mod vacancies;

use std::sync::Mutex;

use dawson_fairy::{Key, Move, MoveKind, Position};
use dawson_search::{Flow, Game, Halt, KeySet, Want};

use self::evaluations::EvaluationCache;
pub use self::lower_bounds::LowerBounds;
use self::vacancies::Vacancies;
use crate::score::{Code, Score, each_successor, successors};
use crate::task::{Cut, ProofTask, Units};

/// The half-moves by which the search is split.
const OPENING: usize = 2;
const CHECK_EVERY: u32 = 64;

/// The search of a task. A unit is the games that start with the same two half-moves.
pub struct Direct<'a> {
    task: &'a ProofTask<'a>,
    bounds: &'a LowerBounds,
    vacancies: Vacancies,
    failures: KeySet,
    /// The positions whose games have all been found, if lines may join.
    successes: Option<KeySet>,
    openings: Vec<(Score, Position)>,
    /// The evaluations of threads that are between units.
    evaluations: Mutex<Vec<EvaluationCache>>,
}

/// One thread's search of a unit.
struct UnitSearch<'a> {
    direct: &'a Direct<'a>,
    line: Score,
    games: &'a mut Vec<Score>,
    /// Spare lists of candidates.
    lists: Vec<Vec<Move>>,
    evaluations: EvaluationCache,
    visits: u32,
}

impl<'a> Direct<'a> {
    pub fn new(task: &'a ProofTask<'a>, bounds: &'a LowerBounds) -> Result<Self, Halt> {
        let mut openings = vec![(Score::new(), task.start.clone())];
        for left in (1..task.schedule.plies).rev().take(OPENING) {
            for (line, at) in std::mem::take(&mut openings) {
                task.check()?;
                for next in successors(task.rules, &at, |_, _| true) {
                    let line = line.iter().copied().chain([next.code]).collect();
                    openings.extend(task.onward(&next.after, left, |at| (line, at.clone())));
                }
            }
        }
        let table = |bytes| KeySet::shared(1 + task.rules.key_words(), bytes);
        let (failures, successes) = (
            table(task.settings.memory / 16 * 13),
            task.may_join().then(|| table(task.settings.memory / 16)),
        );
        let vacancies = Vacancies::new(task.rules);
        Ok(Self {
            task,
            bounds,
            vacancies,
            failures,
            successes,
            openings,
            evaluations: Mutex::default(),
        })
    }

    /// Whether a move changes the board only by moving one man.
    #[inline]
    fn is_plain_step(&self, at: &Position, mv: Move) -> bool {
        self.bounds.has_plain_steps(at)
            && matches!(mv.kind, MoveKind::Step | MoveKind::LongStep)
            && mv.victim.is_none()
            && self.task.rules.promotions(at[mv.from], mv.to).is_none()
    }
}

impl Units for Direct<'_> {
    fn count(&self) -> usize {
        self.openings.len()
    }

    fn search(&self, unit: usize, games: &mut Vec<Score>) -> Result<(), Cut> {
        let (line, at) = &self.openings[unit];
        let (spare, settings) =
            (|| self.evaluations.lock().expect("no search panics"), self.task.settings);
        let evaluations = spare().pop();
        let evaluations = evaluations.unwrap_or_else(|| {
            EvaluationCache::new(settings.memory / 8 / settings.threads.count())
        });
        let mut search = UnitSearch {
            direct: self,
            line: line.clone(),
            games,
            lists: Vec::new(),
            evaluations,
            visits: 0,
        };
        let outcome = search.explore(at, false);
        spare().push(search.evaluations);
        outcome.map(drop)
    }
}

impl UnitSearch<'_> {
    /// Whether a game leads on from `at`. `is_prechecked` tells that the bounds of the side that
    /// has just moved allowed this position before the move was played.
    fn explore(&mut self, at: &Position, is_prechecked: bool) -> Result<bool, Cut> {
        let Direct { task, bounds, ref vacancies, ref failures, ref successes, .. } = *self.direct;
        let (rules, schedule) = (task.rules, task.schedule.after(self.line.len()));
        if self.visits.is_multiple_of(CHECK_EVERY) {
            task.check_after(CHECK_EVERY.into())?;
        }
        self.visits = self.visits.wrapping_add(1);
        let moves = schedule.budgets();
        let Some(spare) = vacancies.spare(at, moves[0] + moves[1]) else { return Ok(false) };
        if !bounds.can_clear(at, rules.target(), moves)
            || !bounds.can_fall(&mut self.evaluations, rules, (at, moves))
        {
            return Ok(false);
        }
        let (mut position, mut key) = (Key::default(), [0; 1 + size_of::<Key>() / 8]);
        let words = rules.key(at, &mut position).then(|| 1 + rules.key_words());
        key[0] = schedule.plies as u64;
        key[1..].copy_from_slice(&position);
        if words.is_some_and(|words| failures.contains(&key[..words])) {
            return Ok(false);
        }
        if let (Some(successes), Some(words)) = (successes, words)
            && successes.contains(&key[..words])
        {
            return task.keep(self.line.clone(), self.games).map(|()| true);
        }
        let mut candidates = self.lists.pop().unwrap_or_default();
        candidates.clear();
        let mut found = Ok(false);
        if self.sift(at, moves, is_prechecked, &mut candidates).is_continue() {
            let direct = self.direct;
            let is_left = |_, mv: Move| {
                mv != Move::NULL
                    && (spare > 1 || vacancies.waste(mv, direct.is_plain_step(at, mv)) <= spare)
            };
            let _ = each_successor(rules, at, &candidates, is_left, |code, mv, after| {
                let is_prechecked = self.direct.is_plain_step(at, mv);
                found =
                    self.go_on(code, after, is_prechecked).map(|leads| leads || found == Ok(true));
                if found.is_ok() { Flow::Continue(()) } else { Flow::Break(()) }
            });
        }
        self.lists.push(candidates);
        match (found, words, successes) {
            (Ok(false), Some(words), _) => failures.insert(&key[..words]),
            (Ok(true), Some(words), Some(successes)) => successes.insert(&key[..words]),
            _ => {}
        }
        found
    }

    /// Lists the `candidates` of `at`, with a null move in place of each that the bounds rule out.
    /// Breaks if they rule out the position itself, given the `moves` that are left.
    #[inline(never)]
    fn sift(
        &mut self,
        at: &Position,
        moves: [usize; 2],
        is_prechecked: bool,
        candidates: &mut Vec<Move>,
    ) -> Flow {
        let direct = self.direct;
        let Direct { task: &ProofTask { rules, .. }, bounds, .. } = *direct;
        for (number, bound) in bounds.all.iter().enumerate() {
            let is_movers = bound.side != Some(at.to_move.other());
            if is_prechecked && !is_movers || !bound.is_worthwhile(moves[0] + moves[1]) {
                continue;
            }
            let Some(filter) = bounds.evaluate(number, &mut self.evaluations, rules, (at, moves))
            else {
                return Flow::Break(());
            };
            if is_movers {
                if candidates.is_empty() {
                    rules.select(at, Want::All, candidates);
                }
                for mv in candidates.iter_mut().filter(|mv| direct.is_plain_step(at, **mv)) {
                    if !filter.allows(rules, at[mv.from], mv.from, mv.to) {
                        *mv = Move::NULL;
                    }
                }
            }
        }
        Flow::Continue(())
    }

    fn go_on(&mut self, code: Code, after: &Position, is_prechecked: bool) -> Result<bool, Cut> {
        let task = self.direct.task;
        self.line.push(code);
        let found = match task.schedule.plies - self.line.len() {
            0 if task.is_reached(after) => task.keep(self.line.clone(), self.games).map(|()| true),
            0 => Ok(false),
            left => {
                task.onward(after, left, |at| self.explore(at, is_prechecked)).unwrap_or(Ok(false))
            }
        };
        self.line.pop();
        found
    }
}
