//! Proof numbers and hunts find only true keys, and lose none.

use std::collections::BTreeMap;

use dawson_model::{Ending, Found, Language};
use dawson_output::notation::move_text;
use dawson_search::{Covered, Flow, Receiver, Restriction, Settings, Solver, ThreadBudget};

use crate::{twin, with_looks};

/// 1.Sf7+ leads to a smothered mate in five, and the other first moves are far too dear to refute.
const SMOTHERED: &str = "Stipulation #12 Pieces White Kh1 Qc4 Sg5 Ra1 Bb2 Pa2b3c3g2h2
    Black Kh8 Qb6 Re8 Ba8 Pa7b7g7h7";
/// These have several keys, some of them short.
const FINISHABLE: [&str; 4] = [
    "Stipulation #6 Pieces White Ke5 Rb2 Black Kg8",
    "Stipulation #5 Pieces White Kf5 Qa2 Black Kg7 Pb4 Condition Circe",
    "Stipulation =5 Pieces White Kc5 Qh3 Black Kb7",
    "Stipulation s#5 Pieces White Ka1 Qd3 Ba2 Sa4 Black Kc1 Pa3",
];

/// The keys that a `search` reports, each with whether it is short.
fn keys<T>(search: impl FnOnce(Receiver<'_>) -> T) -> (BTreeMap<String, bool>, T) {
    let mut keys = BTreeMap::new();
    let ending = search(&mut |found| {
        if let Found::Key { play, short } = found {
            keys.insert(move_text(&play.ply.mv, Language::English), short);
        }
        Flow::Continue(())
    });
    (keys, ending)
}

fn solver(text: &str, settings: &Settings) -> Box<dyn Solver> {
    dawson_engines::solver(&twin(text), settings).unwrap()
}

#[test]
fn a_stopped_search_names_a_key_that_it_has_not_come_to() {
    let settings = with_looks(20_000);
    let (keys, ending) = keys(|receive| solver(SMOTHERED, &settings).solve(receive));
    assert_eq!((keys.contains_key("Sg5-f7"), ending), (true, Ending::OutOfTime), "{keys:?}");
    let open = &settings.control.progress.frontier().open_moves;
    assert!(open.iter().any(|mv| move_text(mv, Language::English) == "Sg5-f7"));
}

#[test]
fn a_finished_hunt_has_the_keys_of_the_usual_search() {
    for text in FINISHABLE {
        let (due, _) = keys(|receive| solver(text, &Settings::default()).solve(receive));
        assert!(!due.is_empty(), "{text}");
        for threads in [1, 3] {
            let settings = Settings { threads: ThreadBudget::new(threads), ..Settings::default() };
            let (found, (ending, _)) = keys(|receive| solver(text, &settings).hunt(receive));
            assert_eq!((&found, ending), (&due, Ending::Complete), "{text}");
        }
    }
}

#[test]
fn a_stopped_hunt_has_every_key_that_it_claims_to_cover() {
    let (mut by_checks, mut by_length) = (0, 0);
    for looks in [30, 300, 3000, 10_000] {
        let (keys, (ending, covered)) =
            keys(|receive| solver(SMOTHERED, &with_looks(looks)).hunt(receive));
        let Covered { moves, restrictions } = covered.unwrap();
        let has_checks = restrictions.iter().any(|it| matches!(it, Restriction::QuietMoves(_)));
        assert_eq!(ending, Ending::OutOfTime);
        assert!(keys.contains_key("Sg5-f7") || !has_checks && moves < 5, "{looks}");
        (by_checks, by_length) = (by_checks + u32::from(has_checks), by_length + moves / 5);
    }
    assert!(by_checks > 0 && by_length > 0);
}
