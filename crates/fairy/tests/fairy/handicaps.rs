//! What a condition costs: the short cuts that it switches off, and nothing if it is idle.

use dawson_search::Pruner;

use crate::{fairy_solver, printed, read, settings};

const MEN: &str = "Stipulation h#2 Pieces White Kc5 Rh2 Qd2 Black Ka3 Pb5 Sg8";

fn handicaps(conditions: &str) -> Vec<String> {
    let problem = read(&format!("{MEN} {conditions}")).unwrap();
    let rules = dawson_conditions::rules(&problem.twins[0], &settings(false)).unwrap();
    rules.pruner().handicaps(&rules)
}

#[test]
fn each_short_cut_that_is_off_is_named_with_its_cause() {
    assert_eq!(handicaps(""), [""; 0]);
    assert_eq!(handicaps("Condition NoIProm"), [""; 0]);
    assert_eq!(handicaps("Condition Circe"), ["the listing of targets, because of Circe"]);
    assert_eq!(
        handicaps("Condition Circe Masand"),
        [
            "the mate filter, because of Masand",
            "the witness filter, because of Masand",
            "the look-ahead, because of Masand",
            "check evasions, because of Masand",
            "the flight bound, because of Masand",
            "the listing of targets, because of Circe and Masand",
        ]
    );
    for (conditions, line) in [
        ("Condition Circe Parrain", "the mate filter in some positions, because of Circe"),
        ("Condition MessignyChess", "the net, because of MessignyChess"),
        ("Condition Sentinelles", "flights in the flight bound, because of Sentinelles"),
        ("Condition AndernachChess", "the flight bound, because of AndernachChess"),
        (
            "Condition BlackMaximummer",
            "the witness filter in self play, because of BlackMaximummer",
        ),
        ("Option NullMoves", "the look-ahead, because of Option NullMoves"),
        ("White Gh1", "the listing of targets, because of the men or the board"),
    ] {
        let lines = handicaps(conditions);
        assert!(lines.iter().any(|known| known == line), "{conditions}: {lines:?}");
    }
}

#[test]
fn an_idle_condition_costs_mars_circe_no_nodes() {
    let search = |conditions: &str| {
        let (problem, settings) = (read(&format!("{MEN} {conditions}")).unwrap(), settings(false));
        let solutions = printed(&*fairy_solver(&problem.twins[0], &settings).unwrap());
        (settings.control.progress.nodes(), solutions)
    };
    let alone = search("Condition MarsCirce");
    assert_eq!(search("Condition MarsCirce NoIProm"), alone);
    // This condition changes nothing either, but it installs a hook.
    assert!(search("Condition MarsCirce BGL -").0 > 5 * alone.0);
}
