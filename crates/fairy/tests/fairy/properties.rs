//! Short cuts lose nothing, and the two engines play the same chess.

use crate::random::Composer;
use crate::{fairy_solver, printed, read, settings};

/// The seeds to try. `DAWSON_SEEDS=1000..9000` gives a longer run.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    let Ok(range) = std::env::var("DAWSON_SEEDS") else { return 0..usual };
    let (first, end) = range.split_once("..").expect("DAWSON_SEEDS is a range");
    first.parse().unwrap()..end.parse().unwrap()
}

/// Checks that enough of the problems had solutions for a comparison to mean something.
fn expect_solutions(tried: usize, solutions: &[usize]) {
    let solved = solutions.iter().filter(|&&lines| lines > 0).count();
    println!("{tried} problems drawn, {} compared, {solved} with solutions", solutions.len());
    assert!(solved * 20 > tried);
}

#[test]
fn pruned_search_equals_exhaustive_search() {
    compare_searches(Composer::fairy, 500);
}

#[test]
fn pruned_search_equals_exhaustive_search_under_special_rules() {
    compare_searches(Composer::special, 300);
}

pub fn compare_searches(compose: fn(Composer) -> String, usual: u64) {
    let compare = |seed| {
        let text = compose(Composer::new(seed));
        let problem = read(&text).ok()?;
        let solve = |exhaustive| {
            fairy_solver(&problem.twins[0], &settings(exhaustive))
                .ok()
                .map(|solver| printed(&*solver))
        };
        let pruned = solve(false)?;
        assert_eq!(Some(&pruned), solve(true).as_ref(), "seed {seed}: {text}");
        Some(pruned.len())
    };
    expect_solutions(seeds(usual).count(), &seeds(usual).filter_map(compare).collect::<Vec<_>>());
}

#[test]
fn without_conditions_the_engine_equals_the_orthodox_one() {
    let compare = |seed| {
        let (text, settings) = (Composer::new(seed).orthodox(), settings(false));
        let problem = read(&text).ok()?;
        let orthodox = printed(&*dawson_orthodox::solver(&problem.twins[0], &settings)?.ok()?);
        assert_eq!(
            printed(&*fairy_solver(&problem.twins[0], &settings).unwrap()),
            orthodox,
            "seed {seed}: {text}"
        );
        Some(orthodox.len())
    };
    expect_solutions(seeds(300).count(), &seeds(300).filter_map(compare).collect::<Vec<_>>());
}

/// A condition that may mind where captures start, however idle, makes Mars Circe lend walks
/// instead of compiling them.
#[test]
fn rerouted_captures_equal_lent_ones() {
    let compare = |seed| {
        let others = [
            "",
            "",
            "Madrasi",
            "Isardam",
            "Disparate",
            "AndernachChess",
            "Patrouille",
            "KoeKo",
            "Maximummer",
        ];
        let text = Composer::new(seed).martian() + " " + others[seed as usize % others.len()];
        let solve = |text: &str, is_rerouted| {
            let (problem, settings) = (read(text).ok()?, settings(false));
            let rules = dawson_conditions::rules(&problem.twins[0], &settings).unwrap();
            assert_eq!(rules.own_walks(), is_rerouted, "{text}");
            Some(printed(&*rules.solver(&problem.twins[0], &settings).ok()?))
        };
        let rerouted = solve(&text, true);
        assert_eq!(rerouted, solve(&format!("{text} BGL -"), false), "seed {seed}: {text}");
        rerouted.map(|lines| lines.len())
    };
    expect_solutions(seeds(150).count(), &seeds(150).filter_map(compare).collect::<Vec<_>>());
}
