//! The `Intended` lines: `2`, `2.1.1.1`, `a) 2 b) 1`, `duals`.

use dawson_model::{InputError, Problem};

use crate::source::excerpt;

/// What the composer intends in one twin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Intended {
    /// One number for a count of solutions, more for a pattern, none if nothing is stated.
    pub numbers: Vec<usize>,
    /// Whether the printed duals and multiple threats are accepted.
    pub duals: bool,
}

/// The intention for each twin.
pub(crate) fn read(problem: &Problem) -> Result<Vec<Intended>, InputError> {
    let mut twins = vec![Intended::default(); problem.twins.len()];
    for (line, text) in &problem.printed.intended {
        read_line(problem, text, &mut twins).map_err(|message| problem.error(*line, message))?;
    }
    Ok(twins)
}

fn read_line(problem: &Problem, text: &str, twins: &mut [Intended]) -> Result<(), String> {
    let expected =
        "give a number, a pattern such as 2.1.1.1, a list such as a) 2 b) 1, or \"duals\"";
    let spaced = text.to_lowercase().replace(')', ") ").replace([',', '(', '*'], " ");
    let mut chosen = 0..twins.len();
    let mut is_stated = false;
    // The count of solutions that this line has given the chosen twins.
    let mut count = None;
    for word in spaced.split_whitespace() {
        if let Some(label) = word.strip_suffix(')') {
            let twin = problem.twins.iter().position(|twin| twin.label == label);
            let twin =
                twin.ok_or_else(|| format!("Intended: there is no twin {})", excerpt(label)))?;
            (chosen, is_stated, count) = (twin..twin + 1, false, None);
            continue;
        }
        match word.trim_end_matches(';') {
            "duals" | "dual" | "duale" => {
                twins[chosen.clone()].iter_mut().for_each(|twin| twin.duals = true)
            }
            "solution" | "solutions" | "sol." | "lösung" | "lösungen" | "" => continue,
            _ => {
                let numbers = numbers(word).ok_or_else(|| {
                    format!("Intended: cannot read \"{}\": {expected}", excerpt(word))
                })?;
                let product = numbers.iter().copied().fold(1, usize::saturating_mul);
                if count.replace(product).is_some_and(|earlier| earlier != product) {
                    return Err(format!("Intended: two counts for one twin: {expected}"));
                }
                twins[chosen.clone()].iter_mut().for_each(|twin| twin.numbers.clone_from(&numbers));
            }
        }
        is_stated = true;
    }
    if is_stated { Ok(()) } else { Err(format!("Intended: {expected}")) }
}

/// A number or a pattern. The leading nought of `0.2.1.1` is a move that is not played, and
/// closing dots stand for ones.
fn numbers(word: &str) -> Option<Vec<usize>> {
    let digits = word.trim_end_matches(['.', '…', ';']);
    let digits = digits.strip_prefix("0.").unwrap_or(digits);
    let positive = |number: &str| number.parse().ok().filter(|&number: &usize| number > 0);
    digits.split(['.', ';']).take(20_000).map(positive).collect()
}
