//! The positions that the short cuts' proofs give, and others that try single steps of them.

use dawson_fairy::Rules;
use dawson_model::{Goal, Side};
use dawson_search::{Budget, Game, Hint, Pruner, Want};

use crate::{fairy_solver, printed, read, settings};

/// The solutions of the problem in `text`, on which the usual and the exhaustive search must agree.
pub fn agreed_solutions(text: &str) -> Vec<String> {
    let problem = read(text).unwrap();
    let solve =
        |exhaustive| printed(&*fairy_solver(&problem.twins[0], &settings(exhaustive)).unwrap());
    let solutions = solve(true);
    assert_eq!(solve(false), solutions, "{text}");
    solutions
}

#[test]
fn the_flight_bound_counts_castling_with_a_promoted_rook() {
    let text = "Stipulation ser-#2 Condition PromOnly R \
                Pieces White Ke1 PPh2 Black Kf3 DUe2e3e4g3g4";
    assert_eq!(agreed_solutions(text), ["1.PPh2-h1=R 2.0-0 #"]);
}

/// The bishop's long path to d10 is closed only on its last squares. The rook guards d10, not he.
#[test]
fn the_mate_filter_binds_no_man_to_a_flight_that_he_only_seems_to_guard() {
    let text = "Stipulation h#1 Condition DecaChess \
                Pieces White Ka1 RBe3 Rd1e1 Black Ke10 Pj6 DUb6b8f8f9f10g7";
    assert!(agreed_solutions(text).contains(&"1.j6-j5 RBe3-c1 #".to_owned()));
}

fn rules(men: &str) -> Rules {
    let problem = read(&format!("Stipulation h#1 Pieces {men}")).unwrap();
    dawson_conditions::rules(&problem.twins[0], &settings(false)).unwrap()
}

/// The moves of `side` among `men` that are selected for `want`, each as two squares.
pub fn selected(men: &str, side: Side, want: Want) -> Vec<String> {
    let (rules, mut moves) = (rules(men), Vec::new());
    rules.pruner().select(&rules, &rules.start(side), want, &mut moves);
    let square = |sq| rules.board().square(sq);
    moves.iter().map(|mv| format!("{}{}", square(mv.from), square(mv.to))).collect()
}

/// Checks that `kept` is among `moves`, and that `dropped` is not.
pub fn expect(moves: &[String], kept: &str, dropped: &str) {
    assert!(moves.iter().any(|mv| mv == kept) && moves.iter().all(|mv| mv != dropped), "{moves:?}");
}

pub fn white_mates(moves: [u32; 2]) -> Budget {
    Budget { goal: Goal::Mate, finisher: Side::White, moves, compelled: false }
}

#[test]
fn the_example_of_the_mate_filter() {
    assert_eq!(selected("White Kb6 Rh1 Black Ka8", Side::White, Want::Reach(Goal::Mate)), ["h1h8"]);
}

#[test]
fn the_example_of_the_witness_filter() {
    let want = Want::Reach(Goal::Stalemate);
    assert_eq!(selected("White Kb6 Bc1 Black Ka8", Side::White, want), ["c1f4"]);
}

#[test]
fn the_example_of_the_look_ahead() {
    let want = Want::Towards(white_mates([1, 1]), Hint::NONE);
    expect(&selected("White Kc6 Rg1 Black Ka8 WEa6 Ph5", Side::Black, want), "a6a7", "h5h4");
}

#[test]
fn the_example_of_the_chain_filter() {
    let want = Want::Reach(Goal::Check);
    expect(&selected("White Ka1 Rh1 Fe4 Black Ke8", Side::White, want), "h1h4", "h1h2");
}

#[test]
fn the_example_of_check_evasions() {
    let men = "White Ke1 Rb2 Sa1 Black Kh8 Pe2 Ge5";
    expect(&selected(men, Side::White, Want::All), "b2e2", "a1b3");
}

#[test]
fn the_example_of_the_flight_bound() {
    let rules = rules("White Ke2 Rh1 Black Ka8");
    let (at, pruner) = (rules.start(Side::White), rules.pruner());
    let is_cut =
        |moves| pruner.may_reach(&rules, &at, white_mates([moves, 0]), Hint::NONE).is_none();
    assert_eq!([4, 5].map(is_cut), [true, false]);
}

#[test]
fn the_example_of_the_orthodox_targets() {
    let text = "Stipulation ser-#2 Condition Hole h5 Pieces White Kb6 Rh1 Black Ka8";
    assert!(agreed_solutions(text).contains(&"1.Rh1-g1 2.Rg1-g8 #".to_owned()));
}
