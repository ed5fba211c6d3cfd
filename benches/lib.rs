//! What the benchmarks share.

use std::sync::Arc;

use criterion::Criterion;
use dawson_model::{Ending, Problem};
use dawson_search::{Flow, Settings};

/// One named position for each genre of orthodox play.
pub const ORTHODOX: [(&str, &str); 6] = [
    ("direct", "Stipulation #6 Pieces White Ke3 Rb2 Sd3 Pg2 Black Kh5 Bc8 Pg5h6a7"),
    ("self", "Stipulation s#4 Pieces White Ka1 Qd4 Rb6 Bf3 Sc5 Black Kc2 Rh8 Bh7 Pa3b4g6"),
    ("help", "Stipulation h#5 Pieces White Kh1 Bb1 Black Ke5 Ra8 Sg8 Pa7b7"),
    ("helpself", "Stipulation hs#3 Pieces White Kc1 Rd4 Bf4 Black Ka3 Qh7 Sg6 Pe6"),
    ("series", "Stipulation ser-h#9 Pieces White Kh1 Sg1 Black Ke5 Ra8 Bc8 Pb7d6"),
    ("stalemate", "Stipulation h=5 Pieces White Kc2 Rh4 Black Ka6 Sd8 Pb6f7"),
];

/// Reads problems that are known to be well formed.
pub fn problems(text: &str) -> Vec<Problem> {
    dawson_input::read_text("bench.inp", text, Arc::new(dawson_engines::vocabulary()))
        .map(|problem| problem.expect("a benchmark's problem is well formed"))
        .collect()
}

/// Times the solving of each named problem, on one thread and from an empty table.
pub fn time_solving(group: &str, named: &[(&str, &str)]) {
    let mut criterion = Criterion::default().sample_size(10).configure_from_args();
    let mut group = criterion.benchmark_group(group);
    for &(name, text) in named {
        let twin = problems(text).remove(0).twins.remove(0);
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                let solver = dawson_engines::solver(&twin, &Settings::default());
                let ending = solver.expect("it is supported").solve(&mut |_| Flow::Continue(()));
                assert_eq!(ending, Ending::Complete);
            });
        });
    }
    group.finish();
    criterion.final_summary();
}
