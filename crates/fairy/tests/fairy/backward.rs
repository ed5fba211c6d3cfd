//! The backward bound loses no solution. An audited search builds its layers at once.

use std::sync::Arc;

use dawson_model::Square;
use dawson_search::{Inspection, Settings};
use fastrand::Rng;

use crate::properties::seeds;
use crate::{printed, read};

/// The lines that the problem in `text` prints under `settings`, and the nodes that they take.
/// `None` if it is refused.
fn search(text: &str, settings: Settings) -> Option<(Vec<String>, u64)> {
    let twin = &read(text).ok()?.twins[0];
    let rules = |settings| dawson_conditions::rules(twin, settings).ok();
    let exhaustive = Settings { exhaustive: true, ..settings.clone() };
    let solver = rules(&settings)?.audited_solver(rules(&exhaustive), twin, &settings).ok()?;
    let lines = printed(&*solver);
    drop(solver);
    let bad_cut = settings.inspection.as_ref().and_then(|inspection| inspection.bad_cut());
    assert!(bad_cut.is_none(), "{text}");
    Some((lines, settings.control.progress.nodes()))
}

fn audited() -> Settings {
    Settings { inspection: Some(Arc::new(Inspection::audit(200))), ..Settings::default() }
}

/// A problem with four men in one corner of the board.
fn miniature(seed: u64) -> String {
    let mut dice = Rng::with_seed(seed);
    let (file, rank) = (4 * dice.u8(..2), 4 * dice.u8(..2));
    let mut squares: Vec<_> =
        (0..16).map(|index| Square::new(file + index % 4, rank + index / 4)).collect();
    dice.shuffle(&mut squares);
    let mut pick = |options: &[&'static str]| options[dice.usize(..options.len())];
    let stipulation = pick(&["h#2", "h#2.5", "h#2.5", "h=2", "hs#2", "hs=2"]);
    let [attacker, defender] =
        if stipulation.starts_with("hs") { ["Black", "White"] } else { ["White", "Black"] };
    let (first, second) =
        (pick(&["Q", "R", "L", "AM"]), pick(&["G", "S", "N", "L", "LE", "EQ", "R"]));
    let third = pick(&[attacker, defender]);
    let condition = pick(&[
        "",
        "",
        "",
        "Condition BlackMaximummer",
        "Condition Madrasi RexInclusive",
        "Condition KoeKo",
        "Condition Isardam",
        "Condition GridChess",
    ]);
    let [a, b, c, d] = [0, 1, 2, 3].map(|index| squares[index]);
    let hole = if seed.is_multiple_of(7) {
        format!("Condition Hole {}", squares[4])
    } else {
        String::new()
    };
    format!(
        "Stipulation {stipulation} Pieces {attacker} K{a} {first}{b} {defender} K{c} \
         {third} {second}{d} {condition} {hole}"
    )
}

#[test]
fn the_backward_bound_loses_no_solution() {
    let (mut solved, mut shortened) = (0, 0);
    for seed in seeds(120) {
        let text = miniature(seed);
        let Some((lines, nodes)) = search(&text, audited()) else { continue };
        let exhaustive = search(&text, Settings { exhaustive: true, ..Settings::default() });
        assert_eq!(
            Some(&lines),
            exhaustive.map(|(lines, _)| lines).as_ref(),
            "seed {seed}: {text}"
        );
        solved += usize::from(!lines.is_empty());
        shortened +=
            usize::from(search(&text, Settings::default()).is_some_and(|usual| nodes < usual.1));
    }
    println!("{solved} with solutions, {shortened} shortened");
    assert!(solved.min(shortened) * 12 > seeds(120).count());
}

#[test]
fn the_example_of_the_backward_bound() {
    let text = "Stipulation h#3 Pieces White Kc5 Rh2 Black Ka1 Condition Madrasi";
    let [(lines, nodes), (usual_lines, usual_nodes)] =
        [audited(), Settings::default()].map(|settings| search(text, settings).unwrap());
    assert_eq!(lines, usual_lines);
    assert!(!lines.is_empty() && nodes < usual_nodes);
}
