//! No selection of candidates leaves out a wanted move, in any position of a random game.
//!
//! Whole problems seldom have solutions. Here each position is a test of every short cut.

use dawson_fairy::{Move, Position, Rules};
use dawson_model::{Goal, Side};
use dawson_search::{Budget, Flow, Game, Hint, Pruner, Want};
use fastrand::Rng;

use crate::properties::seeds;
use crate::random::Composer;
use crate::{read, settings};

const PLIES: usize = 8;
/// With more outcomes than this, three half-moves take too long.
const WIDEST: usize = 45;

fn all_outcomes(rules: &Rules, at: &Position) -> Vec<(Move, Position)> {
    let mut moves = Vec::new();
    rules.select(at, Want::All, &mut moves);
    outcomes(rules, at, moves)
}

fn outcomes(rules: &Rules, at: &Position, moves: Vec<Move>) -> Vec<(Move, Position)> {
    let mut found = Vec::new();
    for mv in moves {
        let _ = rules.play(at, mv, |after| {
            found.push((mv, after.clone()));
            Flow::Continue(())
        });
    }
    found
}

/// The definitions of the wants, by rules that take no short cut.
struct Oracle<'a>(&'a Rules);

impl Oracle<'_> {
    fn next(&self, at: &Position) -> impl Iterator<Item = Position> + use<> {
        all_outcomes(self.0, at).into_iter().map(|(_, after)| after)
    }

    fn is_reached(&self, at: &Position, goal: Goal) -> bool {
        match goal {
            Goal::Mate => self.0.is_mate(at),
            Goal::Stalemate => self.0.is_stalemate(at),
            _ => self.0.in_check(at, at.to_move),
        }
    }

    fn can_reach(&self, at: &Position, goal: Goal) -> bool {
        self.next(at).any(|after| self.is_reached(&after, goal))
    }

    fn must(&self, at: &Position, test: impl Fn(&Position) -> bool) -> bool {
        let mut next = self.next(at).peekable();
        next.peek().is_some() && next.all(|after| test(&after))
    }

    fn is_wanted(&self, after: &Position, want: Want) -> bool {
        let compels = |at: &Position, goal| self.must(at, |end| self.is_reached(end, goal));
        match want {
            Want::All => true,
            Want::Reach(goal) => self.is_reached(after, goal),
            Want::Compel(goal) => compels(after, goal),
            Want::ForceInTwo(goal) => {
                self.is_reached(after, goal) || self.must(after, |at| self.can_reach(at, goal))
            }
            Want::Towards(Budget { goal, compelled: false, .. }, _) => self.can_reach(after, goal),
            Want::Towards(Budget { goal, .. }, _) => self.next(after).any(|at| compels(&at, goal)),
        }
    }
}

fn wants(side: Side, is_narrow: bool) -> Vec<Want> {
    let towards = |goal, finisher: Side, compelled| {
        let mut moves = [1; 2];
        moves[finisher.index()] += u32::from(compelled);
        Want::Towards(Budget { goal, finisher, moves, compelled }, Hint::NONE)
    };
    let mut wants = vec![Want::All, Want::Compel(Goal::Mate), Want::Compel(Goal::Check)];
    for goal in [Goal::Mate, Goal::Stalemate, Goal::Check] {
        wants.extend([Want::Reach(goal), towards(goal, side.other(), false)]);
    }
    if is_narrow {
        wants.push(Want::ForceInTwo(Goal::Mate));
        wants.extend([Goal::Check, Goal::Mate].map(|goal| towards(goal, side, true)));
    }
    wants
}

/// Compares the selections in one position, and counts those that leave a move out.
fn compare(pruned: &Rules, oracle: &Oracle<'_>, at: &Position, context: &str) -> usize {
    let (all, pruner) = (all_outcomes(oracle.0, at), pruned.pruner());
    let context = |what: &dyn std::fmt::Debug| {
        let men = pruned.diagram(at).men;
        let men = men
            .iter()
            .map(|placed| format!("{:?} {}{}", placed.man.colour, placed.man.walk, placed.square));
        format!("{context}\n{what:?} for {:?} in {}", at.to_move, men.collect::<Vec<_>>().join(" "))
    };
    // Pruned rules forget a long step that nobody can answer.
    let same = |(mv, after): &(Move, Position)| {
        let mut after = after.clone();
        after.passant = None;
        (*mv, after)
    };
    let selection = |want| {
        let mut moves = Vec::new();
        pruner.select(pruned, at, want, &mut moves);
        outcomes(pruned, at, moves).iter().map(same).collect::<Vec<_>>()
    };
    assert!(all.iter().map(same).eq(selection(Want::All)), "{}", context(&"the moves"));
    for (mv, after) in &all {
        let ends = |rules: &Rules| (rules.is_mate(after), rules.is_stalemate(after));
        assert_eq!(ends(pruned), ends(oracle.0), "{}", context(mv));
        let must_mate = pruner.must_reach(pruned, after, Goal::Mate);
        let is_compelled = || oracle.is_wanted(after, Want::Compel(Goal::Mate));
        assert!(must_mate.is_none_or(|must| must == is_compelled()), "{}", context(mv));
    }
    let can_mate = pruner.can_reach(pruned, at, Goal::Mate);
    assert!(
        can_mate.is_none_or(|can| can == oracle.can_reach(at, Goal::Mate)),
        "{}",
        context(&"#1")
    );
    let is_narrow =
        all.len() < WIDEST && all.iter().all(|(_, after)| oracle.next(after).count() < WIDEST);
    let mut narrowed = 0;
    for want in wants(at.to_move, is_narrow) {
        let selected = selection(want);
        narrowed += usize::from(selected.len() < all.len());
        for outcome in all.iter().filter(|outcome| !selected.contains(&same(outcome))) {
            assert!(!oracle.is_wanted(&outcome.1, want), "{}", context(&(want, outcome.0)));
        }
    }
    narrowed
}

#[test]
fn selections_hold_every_wanted_move() {
    play_games(Composer::fairy, 60);
}

#[test]
fn selections_hold_every_wanted_move_under_special_rules() {
    play_games(Composer::special, 30);
}

pub fn play_games(compose: fn(Composer) -> String, usual: u64) {
    let mut narrowed = 0;
    for seed in seeds(usual) {
        let (text, mut dice) = (compose(Composer::new(seed)), Rng::with_seed(seed));
        let Ok(problem) = read(&text) else { continue };
        let rules = |exhaustive| dawson_conditions::rules(&problem.twins[0], &settings(exhaustive));
        let (Ok(pruned), Ok(exhaustive)) = (rules(false), rules(true)) else { continue };
        let oracle = Oracle(&exhaustive);
        let starts = Side::BOTH.map(|side| exhaustive.start(side));
        let mut at = starts.into_iter().find(|at| !exhaustive.in_check(at, at.to_move.other()));
        for ply in 0..PLIES {
            let Some(here) = &at else { break };
            narrowed += compare(&pruned, &oracle, here, &format!("seed {seed}, ply {ply}: {text}"));
            // The game leans towards cramped positions, in which goals are near.
            let mut next: Vec<Position> = oracle.next(here).collect();
            dice.shuffle(&mut next);
            at = next
                .into_iter()
                .take(4)
                .min_by_key(|after| oracle.next(after).count().wrapping_sub(1));
        }
    }
    assert!(narrowed > seeds(usual).count());
}
