//! Runs the units of a task, and reports their games as the generic search would.

use std::sync::{Arc, OnceLock};

use dawson_model::{Found, Goal, Line, Move, Options, Phase, Ply, Side};
use dawson_search::{Halt, Portion, Reporter, move_order};
use hashbrown::HashSet;

use crate::direct::{Direct, LowerBounds};
use crate::games::GameGraph;
use crate::score::{Identity, Score, Successor, candidate, successors};
use crate::strategies::Strategies;
use crate::task::{Cut, ProofTask, Units};

/// In the order of finding, a unit with more games than this reports them at once. If still more
/// are wanted, the search starts again in printing order.
const FIRST_GAMES: usize = 32;
const CHECK_EVERY: u32 = 1024;

/// The order in which the games of one length are reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// By their moves. No game is reported until all units are done.
    Printing,
    /// By their units.
    Finding,
}

/// The games of one part of a twin on their way to the receiver.
pub struct Listing<'a> {
    options: &'a Options,
    bounds: &'a OnceLock<LowerBounds>,
    reporter: Reporter<'a>,
    opener: Side,
    goal: Goal,
    short: bool,
    /// Whether the first moves are announced.
    numbered: bool,
    /// The moves that lead to the position in hand, described and by their identities.
    plies: Vec<Ply>,
    line: Vec<Identity>,
    /// The games of this length that were reported in the order of finding.
    told: HashSet<Vec<Identity>>,
    /// Whether games are being reported in that order.
    is_telling: bool,
    /// The positions of graphs that have been gone through.
    visits: u32,
}

impl<'a> Listing<'a> {
    pub fn new(
        options: &'a Options,
        bounds: &'a OnceLock<LowerBounds>,
        (opener, goal): (Side, Goal),
        reporter: Reporter<'a>,
    ) -> Self {
        Self {
            options,
            bounds,
            reporter,
            opener,
            goal,
            short: false,
            numbered: false,
            plies: Vec::new(),
            line: Vec::new(),
            is_telling: false,
            told: HashSet::new(),
            visits: 0,
        }
    }

    /// How many games have been reported.
    pub fn solutions(&self) -> u64 {
        self.reporter.solutions
    }

    /// Reports the games of a task that starts where the twin does.
    pub fn list_length(
        &mut self,
        task: &ProofTask<'_>,
        short: bool,
        order: Order,
    ) -> Result<(), Halt> {
        (self.short, self.numbered) = (short, self.options.move_numbers && !short);
        self.told.clear();
        let portion = &task.settings.portion;
        if self.options.move_range != <_>::default() || task.schedule.plies == 1 {
            return if portion.has_the_undivided() { self.walk(task, None, 0) } else { Ok(()) };
        }
        if order == Order::Printing || matches!(portion, Portion::Shard(_)) {
            return self.list(task);
        }
        let first = ProofTask { most_games: FIRST_GAMES, ..task.clone() };
        self.is_telling = true;
        let outcome = search(&first, self.bounds, |game| {
            self.walk(task, Some(std::slice::from_ref(&game)), 0)?;
            if self.told.len() > task.most_games { Err(Cut::TooMany) } else { Ok(()) }
        });
        self.is_telling = false;
        match outcome {
            Ok(()) => Ok(()),
            Err(Cut::Halted(halt)) => Err(halt),
            Err(Cut::TooMany | Cut::OutOfNodes) => self.list(task),
        }
    }

    /// Reports a task's games in printing order. If they are too many to sort, each first move
    /// becomes a task of its own.
    fn list(&mut self, task: &ProofTask<'_>) -> Result<(), Halt> {
        if task.schedule.plies == 1 {
            return self.walk(task, None, 0);
        }
        let mut games = Vec::new();
        let outcome = search(task, self.bounds, |game| task.keep(game, &mut games));
        games.sort_unstable();
        match outcome {
            Ok(()) if task.may_join() => self.follow(task, &GameGraph::new(task, &games), 0),
            Ok(()) => self.walk(task, Some(&games), 0),
            Err(Cut::Halted(halt)) => {
                self.numbered = false;
                games.retain(|game| game.len() == task.schedule.plies);
                self.walk(task, Some(&games), 0).and(Err(halt))
            }
            Err(Cut::TooMany | Cut::OutOfNodes) => {
                drop(games);
                self.walk(task, None, 0)
            }
        }
    }

    /// Goes through the task's first moves in printing order. `games`, if they are known, are
    /// sorted, and start `depth` half-moves before the task does.
    fn walk(
        &mut self,
        task: &ProofTask<'_>,
        games: Option<&[Score]>,
        depth: usize,
    ) -> Result<(), Halt> {
        let (rules, is_root) = (task.rules, self.plies.is_empty());
        let (numbered, range) = (is_root && self.numbered, self.options.move_range);
        let played: Option<HashSet<usize>> = games
            .filter(|_| !numbered)
            .map(|games| games.iter().map(|game| candidate(game[depth])).collect());
        let is_played = |place, _| played.as_ref().is_none_or(|played| played.contains(&place));
        let describe = |next: Successor| (Arc::new(next.describe(rules, &task.start)), next);
        let mut moves: Vec<_> =
            successors(rules, &task.start, is_played).into_iter().map(describe).collect();
        moves.sort_by_key(|(mv, _)| move_order(mv));
        let wanted = range.first.unwrap_or(1)..=range.last.unwrap_or(u32::MAX);
        for (number, (mv, next)) in (1..).zip(moves) {
            if is_root && !wanted.contains(&number) {
                continue;
            }
            if numbered {
                self.reporter.send(Found::FirstMove(number, mv.clone()))?;
            }
            let games = games.map(|games| {
                let later = &games[games.partition_point(|game| game[depth] < next.code)..];
                &later[..later.partition_point(|game| game[depth] == next.code)]
            });
            if games.is_none_or(|games| !games.is_empty()) {
                self.with_move(mv, next.identity(), |listing| {
                    listing.go_on(task, &next, games, depth + 1)
                })?;
            }
        }
        Ok(())
    }

    /// Reports the games that go on from the position with this `number` in a task's `graph`.
    fn follow(
        &mut self,
        task: &ProofTask<'_>,
        graph: &GameGraph,
        number: usize,
    ) -> Result<(), Halt> {
        self.visits = self.visits.wrapping_add(1);
        if self.visits.is_multiple_of(CHECK_EVERY) {
            task.check()?;
        }
        graph.edges(number).iter().try_for_each(|edge| {
            self.with_move(edge.mv.clone(), edge.identity, |listing| match edge.to {
                Some(next) => listing.follow(task, graph, next),
                None => listing.report(),
            })
        })
    }

    /// Calls `go_on` while the move `mv`, which has this `identity`, ends the moves in hand.
    fn with_move(
        &mut self,
        mv: Arc<Move>,
        identity: Identity,
        go_on: impl FnOnce(&mut Self) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let opens = mv.side == self.opener;
        let number = self.plies.last().map_or(0, |ply| ply.number) + u32::from(opens);
        self.plies.push(Ply { mv, number, opens, goal: None });
        self.line.push(identity);
        let outcome = go_on(self);
        self.plies.pop();
        self.line.pop();
        outcome
    }

    fn go_on(
        &mut self,
        task: &ProofTask<'_>,
        next: &Successor,
        games: Option<&[Score]>,
        depth: usize,
    ) -> Result<(), Halt> {
        let schedule = task.schedule.after(1);
        if schedule.plies > 0 {
            let onward = task.onward(&next.after, schedule.plies, |start| {
                let rest = ProofTask { start: start.clone(), schedule, is_whole: false, ..*task };
                if games.is_some() { self.walk(&rest, games, depth) } else { self.list(&rest) }
            });
            return onward.unwrap_or(Ok(()));
        }
        if task.is_reached(&next.after) { self.report() } else { Ok(()) }
    }

    /// Reports the game in hand, unless that has been done.
    fn report(&mut self) -> Result<(), Halt> {
        if self.told.contains(&self.line) {
            return Ok(());
        }
        if self.is_telling {
            self.told.insert(self.line.clone());
        }
        let mut plies = self.plies.clone();
        plies.last_mut().into_iter().for_each(|last| last.goal = Some(self.goal));
        self.reporter.send(Found::Line(Phase::Actual, Line { plies, short: self.short }))
    }
}

/// Hands over all the games of a task, unit by unit.
fn search(
    task: &ProofTask<'_>,
    bounds: &OnceLock<LowerBounds>,
    receive: impl FnMut(Score) -> Result<(), Cut> + Send,
) -> Result<(), Cut> {
    task.check()?;
    let units: Box<dyn Units> = match Strategies::new(task)? {
        Some(strategies) => Box::new(strategies),
        None => Box::new(Direct::new(task, bounds.get_or_init(|| LowerBounds::new(task.rules)))?),
    };
    let progress = &task.settings.control.progress;
    progress.begin(units.count() as u64);
    let shard = task.shard();
    let search = |unit, games: &mut Vec<Score>| {
        let is_own = shard.is_none_or(|shard| shard.owns(unit as u64));
        if is_own { units.search(unit, games) } else { Ok(()) }
    };
    task.gather((units.count(), &format!("units {shard:?}")), Some(progress), search, receive)
}
