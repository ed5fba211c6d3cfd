//! A stipulation's play, compiled for searching.

use dawson_model::{Branch, Exit, Goal, Options, Play, Role, Side, Step};

use crate::Budget;

/// A [`Play`] whose branches point into a [`Plan`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Test {
    Goal(Goal),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
    Branch {
        cursor: PlayCursor,
        switch_side: bool,
        silent: bool,
    },
    /// `KeepMatingPiece`: the side to move, or else the other, has more than its king.
    Armed {
        to_move: bool,
    },
}

/// A point in a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayCursor {
    /// The index of the [`Stage`] that is played next.
    pub stage: u16,
    /// No exit counts before so many more half-moves.
    pub min: u16,
    /// The half-moves left.
    pub left: u16,
    /// The non-trivial defences that `NonTrivial` has granted so far. Where no option restricts the
    /// play, it is 0 or the code of a hunt's [restriction](crate::Restriction).
    pub granted: u16,
}

impl PlayCursor {
    /// Whether an exit after the next move counts.
    #[inline(always)]
    pub fn may_exit(self) -> bool {
        self.min <= 1
    }

    /// The moves left to the side to move, where the sides alternate.
    pub fn moves(self) -> u16 {
        self.left.div_ceil(2)
    }

    /// Whether a win in so many half-moves takes fewer moves than are left.
    pub fn is_short(self, plies: u16) -> bool {
        self.within(plies).moves() < self.moves()
    }

    #[inline(always)]
    pub fn within(self, left: u16) -> Self {
        Self { left, ..self }
    }

    #[inline(always)]
    pub fn exactly(self, left: u16) -> Self {
        Self { min: left, left, ..self }
    }
}

/// A [`Step`], with what the search can know of it beforehand.
#[derive(Clone, Debug)]
pub struct Stage {
    pub role: Role,
    pub next: u16,
    /// What must hold before the move.
    pub entry: Vec<Test>,
    /// What must hold after it.
    pub duties: Vec<Test>,
    /// The exits, each with whether it ends play.
    pub exits: Vec<(Test, bool)>,
    pub only_in_check: bool,
    pub finish: Finish,
    /// A goal among the exits that is reached by leaving the mover in check.
    pub reckless: Option<Goal>,
    pub horizon: Option<Horizon>,
    /// Whether `Threat`, `MaxFlightsquares` or `NonTrivial` apply to this defence.
    pub restricted: bool,
    /// Whether this attack is the first of a cycle with nothing but a goal after each attack.
    pub plain_direct: bool,
    /// Whether it is the first of a cycle with nothing but a goal after each defence.
    pub plain_self: bool,
}

/// The shape of a stage's exits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finish {
    /// There are none.
    Never,
    /// The move reaches this goal.
    Reach(Goal),
    /// Every reply reaches this goal.
    Compel(Goal),
    /// Anything else.
    Other,
}

/// What must follow a stage's move if its exit is to hold. Index 0 is the side that moved.
#[derive(Clone, Copy, Debug)]
pub struct Horizon {
    goal: Goal,
    finisher: usize,
    moves: [u32; 2],
    compelled: bool,
}

/// The stages of all branches: those of branch `id` start at `2 * id`.
#[derive(Debug)]
pub struct Plan {
    stages: Vec<Stage>,
}

impl Plan {
    pub fn new(play: &Play, options: &Options) -> Self {
        let mut branches = Vec::new();
        play.walk(&mut |play| {
            branches.extend(if let Play::Branch(branch) = play {
                Some(branch.clone())
            } else {
                None
            })
        });
        let slots = branches.iter().map(|branch| 2 * usize::from(branch.id) + 2).max().unwrap_or(0);
        let unused =
            Step { role: Role::Help, exits: Vec::new(), constraint: None, only_in_check: false };
        let mut plan = Self { stages: vec![Stage::new(&unused, &unused, 0); slots] };
        // Inner branches come last in the walk, and outer ones need them.
        for branch in branches.iter().rev() {
            plan.add(branch);
        }
        if let Play::Branch(main) = play {
            plan.apply(options, main, &play.goals());
        }
        plan
    }

    #[inline(always)]
    pub fn stage(&self, cursor: PlayCursor) -> &Stage {
        &self.stages[usize::from(cursor.stage)]
    }

    /// The point after one more half-move.
    #[inline(always)]
    pub fn advance(&self, cursor: PlayCursor) -> PlayCursor {
        PlayCursor {
            stage: self.stage(cursor).next,
            min: cursor.min.saturating_sub(1),
            left: cursor.left - 1,
            ..cursor
        }
    }

    /// The stage that plays the last of the half-moves left.
    #[inline(always)]
    pub fn last_stage(&self, cursor: PlayCursor) -> &Stage {
        let stage = self.stage(cursor);
        if cursor.left % 2 == 1 { stage } else { &self.stages[usize::from(stage.next)] }
    }

    /// The lengths at which a branch can end, from the shortest.
    pub fn lengths(&self, cursor: PlayCursor) -> impl Iterator<Item = u16> + '_ {
        (cursor.min.max(1)..=cursor.left)
            .filter(move |&left| self.last_stage(cursor.within(left)).finish != Finish::Never)
    }

    /// Whether `Threat`, `MaxFlightsquares` or `NonTrivial` apply to some defence.
    pub fn is_restricted(&self) -> bool {
        self.stages.iter().any(|stage| stage.restricted)
    }

    /// The goals that are reached by leaving the mover in check.
    pub fn reckless_goals(&self) -> impl Iterator<Item = Goal> + '_ {
        self.stages.iter().filter_map(|stage| stage.reckless)
    }

    /// The most moves left for each side in lines of `cursor.left` half-moves, if they all have one goal.
    #[inline(always)]
    pub fn budget(&self, cursor: PlayCursor, to_move: Side) -> Option<Budget> {
        let horizon = self.horizon(cursor)?;
        let mut moves = horizon.moves;
        if to_move == Side::Black {
            moves.swap(0, 1);
        }
        let finisher = if horizon.finisher == 0 { to_move } else { to_move.other() };
        Some(Budget { goal: horizon.goal, finisher, moves, compelled: horizon.compelled })
    }

    /// Index 0 is the side to move.
    #[inline(always)]
    fn horizon(&self, cursor: PlayCursor) -> Option<Horizon> {
        let (mut horizon, left) = (self.last_stage(cursor).horizon?, u32::from(cursor.left));
        if self.stage(cursor).role == Role::Series {
            horizon.moves[0] += left;
            return Some(horizon);
        }
        if left % 2 == 0 {
            horizon = horizon.swapped();
        }
        horizon.moves = [horizon.moves[0] + left.div_ceil(2), horizon.moves[1] + left / 2];
        Some(horizon)
    }

    /// Index 0 is the side that has just moved.
    fn horizon_of(&self, test: &Test) -> Option<Horizon> {
        match *test {
            Test::Goal(goal) => {
                Some(Horizon { goal, finisher: 0, moves: [0; 2], compelled: false })
            }
            Test::All(ref parts) => parts.iter().find_map(|part| self.horizon_of(part)),
            Test::Branch { cursor, switch_side, .. } => {
                let (stage, next) = (self.stage(cursor), self.last_stage(cursor.within(2)));
                let one_way_out =
                    stage.role == Role::Series || stage.exits.is_empty() || next.exits.is_empty();
                let longest = cursor.within(self.lengths(cursor).last().filter(|_| one_way_out)?);
                let mut horizon = self.horizon(longest)?;
                let last = self.last_stage(longest);
                horizon.compelled |= last.role == Role::Defend
                    && longest.left == 1
                    && matches!(last.finish, Finish::Reach(_));
                Some(if switch_side { horizon } else { horizon.swapped() })
            }
            Test::Not(_) | Test::Any(_) | Test::Armed { .. } => None,
        }
    }

    fn add(&mut self, branch: &Branch) {
        let (base, count) = (2 * usize::from(branch.id), branch.cycle.len());
        for (index, step) in branch.cycle.iter().enumerate() {
            let other = (index + 1) % count;
            let mut stage = Stage::new(step, &branch.cycle[other], (base + other) as u16);
            if let [(only, _)] = &stage.exits[..] {
                stage.horizon = self.horizon_of(only);
                stage.finish = match *only {
                    _ if !stage.duties.is_empty() => Finish::Other,
                    Test::Goal(goal) if stage.reckless.is_none() => Finish::Reach(goal),
                    Test::Branch { cursor, switch_side: false, .. } if cursor.left == 1 => {
                        match *self.stage(cursor) {
                            Stage { role: Role::Defend, finish: Finish::Reach(goal), .. } => {
                                Finish::Compel(goal)
                            }
                            _ => Finish::Other,
                        }
                    }
                    _ => Finish::Other,
                };
            }
            self.stages[base + index] = stage;
        }
        for index in base..base + count {
            let (attack, defence) =
                (&self.stages[index], &self.stages[usize::from(self.stages[index].next)]);
            let is_plain = attack.role == Role::Attack && !defence.only_in_check;
            let is_resisted = defence.role == Role::Defend;
            let finishes = (attack.finish, defence.finish);
            self.stages[index].plain_direct =
                is_plain && matches!(finishes, (Finish::Reach(_), Finish::Never));
            self.stages[index].plain_self =
                is_plain && is_resisted && matches!(finishes, (Finish::Never, Finish::Reach(_)));
        }
    }

    /// The options that bear on the outermost branch.
    fn apply(&mut self, options: &Options, main: &Branch, goals: &[Goal]) {
        let limited = options.max_threat.is_some()
            || options.max_flights.is_some()
            || options.non_trivial.is_some();
        for step in 0..main.cycle.len() {
            let cursor = PlayCursor::of(&main.after(step as u32))
                .within(main.max.saturating_sub(step as u32).max(1) as u16);
            let finisher = self.horizon(cursor).map(|horizon| horizon.finisher);
            let stage = &mut self.stages[usize::from(cursor.stage)];
            stage.restricted = limited && stage.role == Role::Defend;
            if options.goal_is_end {
                let of_moves = goals.iter().filter(|goal| {
                    !matches!(goal, Goal::Mate | Goal::Stalemate | Goal::MateOrStalemate)
                });
                stage.entry.extend(of_moves.map(|&goal| Test::Not(Box::new(Test::Goal(goal)))));
            }
            if options.keep_mating_piece {
                stage.entry.extend(finisher.map(|finisher| Test::Armed { to_move: finisher == 0 }));
            }
        }
    }
}

impl Horizon {
    #[inline(always)]
    fn swapped(self) -> Self {
        Self { finisher: 1 - self.finisher, moves: [self.moves[1], self.moves[0]], ..self }
    }
}

impl Stage {
    fn new(step: &Step, previous: &Step, next: u16) -> Self {
        let reckless = step.exits.iter().find_map(|exit| match exit.play {
            Play::Goal(goal @ (Goal::DoubleMate | Goal::CounterMate | Goal::AutoMate)) => {
                Some(goal)
            }
            _ => None,
        });
        let constraint = previous.constraint.iter().map(Test::new).collect();
        let (entry, duties) = if is_about_the_move(previous) {
            (Vec::new(), constraint)
        } else {
            (constraint, Vec::new())
        };
        Self {
            role: step.role,
            next,
            entry,
            duties,
            exits: step
                .exits
                .iter()
                .map(|exit| (Test::new(&exit.play), ends_play(exit, step.role)))
                .collect(),
            only_in_check: step.only_in_check,
            finish: if step.exits.is_empty() { Finish::Never } else { Finish::Other },
            reckless,
            horizon: None,
            restricted: false,
            plain_direct: false,
            plain_self: false,
        }
    }
}

/// Play does not go on past its goal, except that an attacker who is too early under `exact-` may
/// try again, and a series may leave a stalemate. A mate needs no test: no move can follow it.
fn ends_play(exit: &Exit, role: Role) -> bool {
    use Goal::{Mate, MateOrStalemate, Stalemate};
    match exit.play {
        Play::Goal(Mate | Stalemate | MateOrStalemate) => false,
        Play::Goal(_) => exit.ends_play || role != Role::Attack,
        _ => exit.ends_play,
    }
}

/// Whether a series step's constraint speaks of the move itself, and so is tested after it.
fn is_about_the_move(step: &Step) -> bool {
    let mut has_branch = false;
    if let Some(constraint) = &step.constraint {
        constraint.walk(&mut |play| has_branch |= matches!(play, Play::Branch(_)));
    }
    step.role == Role::Series && !has_branch
}

impl PlayCursor {
    fn of(branch: &Branch) -> Self {
        let plies = |count: u32| count.min(i16::MAX as u32 - 1) as u16;
        Self {
            stage: 2 * u16::from(branch.id) + branch.first as u16,
            min: plies(branch.min),
            left: plies(branch.max),
            granted: 0,
        }
    }
}

impl Test {
    pub fn new(play: &Play) -> Self {
        match play {
            Play::Goal(goal) => Self::Goal(*goal),
            Play::Not(inner) => Self::Not(Box::new(Self::new(inner))),
            Play::All(parts) => Self::All(parts.iter().map(Self::new).collect()),
            Play::Any(parts) => Self::Any(parts.iter().map(Self::new).collect()),
            Play::Branch(branch) => Self::Branch {
                cursor: PlayCursor::of(branch),
                switch_side: branch.switch_side,
                silent: branch.silent,
            },
        }
    }
}
