//! Writes a problem that came in another format in Popeye's language.

use dawson_input::{framed, pieces_text};
use dawson_model::{
    Change, Genre, Language, Mirror, Options, Placed, Problem, Rotation, Square, Start, Twin,
};
use dawson_output::input_text::condition_command;

/// The text of a problem in English. It may lack a rare detail, which [`is_same`] finds.
pub fn write(problem: &Problem) -> String {
    let (shown, printed) = (problem.shown(), &problem.printed);
    let mut lines = Vec::new();
    let credits = [
        ("Author", &problem.authors),
        ("Origin", &problem.origins),
        ("Award", &problem.awards),
        ("Title", &problem.titles),
        ("Remark", &problem.remarks),
    ];
    for (keyword, texts) in credits {
        lines.extend(texts.iter().flat_map(|text| each_line(keyword, text)));
    }
    if let Start::Other(position_a) = &shown.start {
        lines.push(pieces_text(&position_a.men, Language::English));
    }
    lines.push(stipulation(shown));
    lines.extend(shown.conditions.iter().map(condition_command));
    lines.push(options(&shown.options));
    let is_game = matches!(shown.stipulation.genre, Genre::Game | Genre::Score);
    if !(is_game && shown.start == Start::GameArray) {
        lines.push(pieces_text(&shown.diagram.men, Language::English));
    }
    let has_zero = problem.zero_position.is_some();
    for (index, twin) in problem.twins.iter().enumerate().skip(usize::from(!has_zero)) {
        let keyword = if index == 0 { "ZeroPosition" } else { "Twin" };
        let continued = if twin.continued { " Continued" } else { "" };
        let changes: Vec<_> = twin.changes.iter().map(|it| change(it, twin)).collect();
        lines.push(format!("{keyword}{continued} {}", changes.join(" ")));
    }
    let claims = [
        ("Clue", &printed.clues[..]),
        ("Intended", &printed.intended),
        ("Notation", printed.notation.as_slice()),
        ("Solution", &printed.solution),
    ];
    for (keyword, texts) in claims {
        lines.extend(texts.iter().flat_map(|(_, text)| each_line(keyword, text)));
    }
    let lines: Vec<_> = lines.iter().map(|it| it.trim_end()).filter(|it| !it.is_empty()).collect();
    framed(&lines.join("\n"), Language::English)
}

/// A command for each line of a text that is not blank.
pub fn each_line<'a>(keyword: &'a str, text: &'a str) -> impl Iterator<Item = String> + 'a {
    let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    lines.map(move |line| format!("{keyword} {line}"))
}

/// Whether two problems ask the same questions and make the same claims.
pub fn is_same(one: &Problem, other: &Problem) -> bool {
    let essence = |problem: &Problem| {
        let twins = problem.zero_position.iter().chain(&problem.twins).cloned().map(|mut twin| {
            twin.diagram.men.sort_by_key(|placed| placed.square);
            if let Start::Other(position_a) = &mut twin.start {
                position_a.men.sort_by_key(|placed| placed.square);
            }
            twin.options.no_board = false;
            Twin { line: 0, clues: Vec::new(), ..twin }
        });
        let printed = &problem.printed;
        let claims =
            [&printed.clues, &printed.intended, printed.notation.as_slice(), &printed.solution];
        let lines = |texts: &[(usize, String)]| -> Vec<Vec<String>> {
            let lines = texts.iter().flat_map(|(_, text)| each_line("", text));
            lines.map(|line| line.split_whitespace().map(str::to_owned).collect()).collect()
        };
        // A twin has no `PartialEq`, since its game holds a function.
        (format!("{:?}", twins.collect::<Vec<_>>()), claims.map(lines))
    };
    essence(one) == essence(other)
}

fn stipulation(twin: &Twin) -> String {
    let text = &twin.stipulation.text;
    format!("{}Stipulation {text}", if text.contains('[') { "S" } else { "" })
}

fn squares(squares: impl IntoIterator<Item = Square>) -> String {
    squares.into_iter().map(|square| square.to_string()).collect()
}

fn options(options: &Options) -> String {
    let flags = [
        (options.variations, "Variation"),
        (options.refutations == 1, "Try"),
        (options.set_play, "SetPlay"),
        (options.white_to_play, "WhiteToPlay"),
        (options.duplex, "Duplex"),
        (options.half_duplex, "HalfDuplex"),
        (options.quodlibet, "Quodlibet"),
        (options.no_threat, "NoThreat"),
        (options.no_short_variations, "NoShortVariations"),
        (options.post_key_play, "PostKeyPlay"),
        (options.no_king[0], "NoWk"),
        (options.no_king[1], "NoBk"),
    ];
    let mut words: Vec<String> = flags.iter().filter(|it| it.0).map(|it| it.1.into()).collect();
    words.extend((options.refutations > 1).then(|| format!("Defence {}", options.refutations)));
    words.extend(options.max_solutions.map(|most| format!("MaxSolutions {most}")));
    if !options.no_castling.is_empty() {
        words.push(format!("NoCastling {}", squares(options.no_castling.clone())));
    }
    if let Some(step) = &options.en_passant {
        words.push(format!("EnPassant {}{}{}", step.from, squares(step.crossed.clone()), step.to));
    }
    if words.is_empty() { String::new() } else { format!("Option {}", words.join(" ")) }
}

fn change(change: &Change, twin: &Twin) -> String {
    let add =
        |placed: Placed| pieces_text(&[placed], Language::English).replacen("Pieces", "Add", 1);
    match *change {
        Change::Move(placed, to) => format!("Move {} {to}", placed.square),
        Change::Exchange(one, other) => format!("Exchange {} {}", one.square, other.square),
        Change::Remove(placed) => format!("Remove {}", placed.square),
        Change::Add(placed) | Change::Replace(placed) => add(placed).trim_end().to_owned(),
        Change::Substitute(old, new) => format!("Substitute {old} {new}"),
        Change::Rotate(Rotation::Quarter) => "Rotate 90".to_owned(),
        Change::Rotate(Rotation::Half) => "Rotate 180".to_owned(),
        Change::Rotate(Rotation::ThreeQuarters) => "Rotate 270".to_owned(),
        Change::Mirror(Mirror::A1H1) => "Mirror a1<-->h1".to_owned(),
        Change::Mirror(Mirror::A1A8) => "Mirror a1<-->a8".to_owned(),
        Change::Mirror(Mirror::A1H8) => "Mirror a1<-->h8".to_owned(),
        Change::Mirror(Mirror::A8H1) => "Mirror a8<-->h1".to_owned(),
        Change::Shift(from, to) => format!("Shift {from} {to}"),
        Change::PolishType => "PolishType".to_owned(),
        Change::Stipulation => stipulation(twin),
        Change::Conditions => {
            let commands: Vec<_> = twin.conditions.iter().map(condition_command).collect();
            commands.join(" ").replace(" Condition ", " ")
        }
    }
}
