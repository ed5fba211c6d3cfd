//! Tests of the fairy engine, with the conditions of the registry.

mod backward;
mod cache;
mod handicaps;
mod limits;
mod net;
mod printing;
mod properties;
mod random;
mod rebirth;
mod short_cuts;
mod targets;
mod walks;
mod wants;

use std::sync::{Arc, LazyLock};

use dawson_model::vocabulary::Vocabulary;
use dawson_model::{Ending, Problem, Refusal, Twin};
use dawson_output::{SolutionWriter, TextWriter};
use dawson_search::{Flow, Settings, Solver};

fn read(text: &str) -> Result<Problem, String> {
    static VOCABULARY: LazyLock<Arc<Vocabulary>> =
        LazyLock::new(|| Arc::new(dawson_conditions::vocabulary()));
    let mut problems = dawson_input::read_text("test.inp", text, Arc::clone(&VOCABULARY));
    problems.next().expect("the text holds a problem").map_err(|error| error.message)
}

fn settings(exhaustive: bool) -> Settings {
    Settings { memory: 1 << 20, exhaustive, ..Settings::default() }
}

fn fairy_solver(twin: &Twin, settings: &Settings) -> Result<Box<dyn Solver>, Refusal> {
    dawson_conditions::rules(twin, settings)?.solver(twin, settings)
}

/// The lines that a solver prints, sorted, each with single spaces.
fn printed(solver: &dyn Solver) -> Vec<String> {
    let (mut writer, mut out) = (TextWriter::default(), Vec::new());
    let ending = solver.solve(&mut |found| {
        writer.found(&found, &mut out).unwrap();
        Flow::Continue(())
    });
    assert_eq!(ending, Ending::Complete);
    let squeezed = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut lines: Vec<String> = String::from_utf8(out).unwrap().lines().map(squeezed).collect();
    lines.retain(|line| !line.is_empty());
    lines.sort();
    lines
}

/// The solutions of a problem that needs no kings, or why it is refused.
fn solved(text: &str) -> Result<Vec<String>, String> {
    let problem = read(&format!("Option NoWk NoBk {text}"))?;
    let solver = fairy_solver(&problem.twins[0], &settings(false)).map_err(|refusal| refusal.0)?;
    Ok(printed(&*solver))
}

/// The keys of a one-mover, sorted, without numbers and signs.
fn keys(text: &str) -> Vec<String> {
    let bare = |line: &String| line[2..].split(' ').next().unwrap().to_owned();
    solved(text).unwrap().iter().map(bare).collect()
}
