//! Times dawson beside Popeye, on one thread each, and checks that they print the same play.
//!
//! ```sh
//! cargo build --release
//! cargo bench -p dawson-benches --bench popeye -- "$PWD/target/release/dawson" /path/to/py
//! ```

use std::fmt::Write;
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};
use std::time::Instant;

use dawson_benches::ORTHODOX;
use fastrand::Rng;

/// Each gets one seeded random position.
#[rustfmt::skip]
const CONDITIONS: [&str; 24] = [
    "Circe", "MirrorCirce", "PWC", "ParrainCirce", "ChameleonCirce", "AntiCirce", "MarsCirce",
    "PhantomChess", "Madrasi", "Isardam", "EiffelChess", "AndernachChess", "EinsteinChess",
    "Sentinelles", "KoeKo", "Patrouille", "SuperGuards", "AnnanChess", "FaceToFace", "Breton",
    "TransmutedKings", "Masand", "Take&MakeChess", "MarsCirce Madrasi",
];
const STIPULATIONS: [&str; 3] = ["h#3", "hs#3", "h=3"];
/// Popeye is stopped after so many seconds, and the ratio is then a lower bound.
const MOST_SECONDS: &str = "120";

/// The seconds that a program took, and the lines of play that it printed.
struct Run {
    seconds: f64,
    play: Vec<String>,
    is_finished: bool,
}

fn run(program: &str, flags: &[&str], file: &Path) -> Run {
    let start = Instant::now();
    let output = Command::new(program).args(flags).arg(file).stdin(Stdio::null()).output();
    let (seconds, output) = (start.elapsed().as_secs_f64(), output.expect("the program starts"));
    let text = String::from_utf8_lossy(&output.stdout);
    let lines = text.lines().map(|line| line.split_whitespace().collect::<String>());
    let mut play: Vec<String> = lines.filter(|line| line.starts_with("1.")).collect();
    play.sort();
    Run { seconds, play, is_finished: text.contains("solution finished") }
}

/// Both kings and two more men for each side, under a `condition`.
fn random_problem(condition: &str, stipulation: &str, dice: &mut Rng) -> String {
    let mut squares: Vec<u8> = (8..56).collect();
    dice.shuffle(&mut squares);
    let mut text = format!("Stipulation {stipulation} Condition {condition} Pieces");
    for (side, squares) in ["White", "Black"].into_iter().zip(squares.chunks(3)) {
        let _ = write!(text, " {side}");
        for (index, square) in squares.iter().enumerate() {
            let kind = if index == 0 { 'K' } else { char::from(b"QRRBBSSPP"[dice.usize(..9)]) };
            let _ = write!(text, " {kind}{}{}", char::from(b'a' + square % 8), square / 8 + 1);
        }
    }
    text
}

fn main() -> ExitCode {
    let paths: Vec<String> = std::env::args().skip(1).filter(|it| !it.starts_with('-')).collect();
    let [dawson, popeye] = &paths[..] else {
        println!("To time dawson beside Popeye, give the paths of both programs after `--`.");
        return ExitCode::SUCCESS;
    };
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    let file = folder.path().join("problem.inp");
    let solve = |problem: &str| {
        let text = format!("BeginProblem\nOption NoBoard\n{problem}\nEndProblem\n");
        std::fs::write(&file, text).expect("the problem can be written");
        run(dawson, &["solve", "--threads", "1", "--memory", "1G"], &file)
    };
    let orthodox = ORTHODOX.map(|(name, problem)| {
        let suits = ["help", "series", "stalemate"].contains(&name);
        (name, format!("{problem}{}", if suits { " Option Intelligent" } else { "" }))
    });
    let mut dice = Rng::with_seed(1);
    let fairy = CONDITIONS.into_iter().zip(STIPULATIONS.into_iter().cycle()).map(|(name, play)| {
        // A position in which the wrong king is in check is refused.
        let problems = std::iter::repeat_with(|| random_problem(name, play, &mut dice));
        (name, problems.take(100).find(|it| solve(it).is_finished).expect("some position is legal"))
    });
    let mut agree = true;
    for (title, problems) in [("Orthodox", orthodox.to_vec()), ("Fairy", fairy.collect())] {
        println!("\n{title:20}{:>9}{:>9}{:>9}", "dawson", "Popeye", "Ratio");
        let mut ratios = Vec::new();
        for (name, problem) in problems {
            let ours = solve(&problem);
            let theirs = run(popeye, &["-maxmem", "1G", "-maxtime", MOST_SECONDS], &file);
            // Popeye's table can lose lines, so a difference counts only if it stays without one.
            let is_other = |theirs: &Run| theirs.is_finished && ours.play != theirs.play;
            let differs = !ours.is_finished
                || is_other(&theirs) && is_other(&run(popeye, &["-maxmem", "0"], &file));
            let remark = match (differs, theirs.is_finished) {
                (true, _) => format!("  the play differs: {problem}"),
                (false, false) => "  or more: Popeye did not finish".to_owned(),
                (false, true) => String::new(),
            };
            let ratio = theirs.seconds / ours.seconds;
            println!("{name:20}{:9.3}{:9.3}{ratio:9.1}{remark}", ours.seconds, theirs.seconds);
            ratios.push(ratio);
            agree &= !differs;
        }
        let mean = (ratios.iter().map(|it| it.ln()).sum::<f64>() / ratios.len() as f64).exp();
        println!(
            "Geometric mean {mean:.1}, worst {:.1}",
            ratios.into_iter().fold(f64::MAX, f64::min)
        );
    }
    ExitCode::from(u8::from(!agree))
}
