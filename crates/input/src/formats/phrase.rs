//! Stipulations in English words.

/// The stipulation that a phrase such as "Mate in 2" or "helpmate in three" gives.
pub(super) fn phrase(text: &str) -> Option<String> {
    const NUMBERS: [&str; 9] =
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
    const PREFIXES: [(&str, &str); 5] =
        [("series", "ser-"), ("help", "h"), ("self", "s"), ("reflex", "r"), ("check", "")];

    let text = text.to_lowercase().replace('½', ".5");
    let words: Vec<_> = text
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .filter(|word| !word.is_empty())
        .collect();
    (2..words.len()).filter(|&at| words[at - 1] == "in").find_map(|at| {
        let count = words[at].trim_end_matches('.');
        let count = match NUMBERS.iter().position(|&number| number == count) {
            Some(index) => (index + 1).to_string(),
            None => count.starts_with(|c: char| c.is_ascii_digit()).then(|| count.to_owned())?,
        };
        let is_prefix =
            |word: &&&str| **word == "stale" || PREFIXES.iter().any(|(name, _)| name == *word);
        let apart = words[..at - 2].iter().rev().take_while(is_prefix).count();
        let name = words[at - 2 - apart..at - 1].concat();
        let mut rest = name.trim_end_matches('s').strip_suffix("mate")?;
        let mut stipulation = String::new();
        for (word, sign) in PREFIXES {
            if let Some(after) = rest.strip_prefix(word) {
                stipulation.push_str(sign);
                rest = after;
            }
        }
        let goal = [("", '#'), ("stale", '=')].into_iter().find(|&(word, _)| word == rest)?.1;
        Some(format!("{stipulation}{goal}{count}"))
    })
}

/// Whether a phrase says "Black mates" or "Black to play", and nothing of White.
pub(super) fn black_begins(text: &str) -> bool {
    let text = text.to_lowercase();
    !text.contains("white") && ["black mates", "black to "].iter().any(|words| text.contains(words))
}

#[cfg(test)]
mod tests {
    use super::phrase;

    #[test]
    fn a_phrase_gives_its_own_genre() {
        for (text, stipulation) in [
            ("Mate in 2", Some("#2")),
            ("No. 7: White mates in three moves.", Some("#3")),
            ("Checkmate in 4.", Some("#4")),
            ("Helpmate in 2.5", Some("h#2.5")),
            ("self-mate in 3", Some("s#3")),
            ("Series help stalemate in 9", Some("ser-h=9")),
            ("Climate in 2020", None),
            ("Mate in Paris", None),
        ] {
            assert_eq!(phrase(text).as_deref(), stipulation, "{text}");
        }
    }
}
