//! Popeye's diagram, with the heading above it and the caption below.

use std::fmt::Write;

use dawson_model::vocabulary::walk_code;
use dawson_model::{Diagram, Language, Man, Names, Problem, Side, Square, Start, Twin, vocabulary};

use crate::caption::fairy_lines;
use crate::notation::placed_text;
use crate::scenery::Scenery;

const DUPLEX: Names = Names::same("Duplex");
const HALF_DUPLEX: Names = Names(["HalfDuplex", "HalbDuplex", "DemiDuplex"]);

/// The heading, diagram and caption of a problem.
pub fn problem_text(problem: &Problem) -> String {
    let (twin, language) = (problem.shown(), problem.language);
    let scenery = Scenery::of(twin);
    let mut text = String::from("\n");
    for line in
        [&problem.authors, &problem.origins, &problem.awards, &problem.titles].into_iter().flatten()
    {
        text += &centred(line, &twin.diagram);
    }
    text += "\n";
    if let Start::Other(first) = &twin.start {
        let starter: Side = twin.starters()[0];
        let arrow = format!("=> ({} ->)", vocabulary::COLOURS[starter.index()].1.get(language));
        let _ = write!(
            text,
            "{}{}\n{}\n\n",
            grid(first, &scenery, language),
            count_line("", first),
            centred(&arrow, first)
        );
    }
    text += &grid(&twin.diagram, &scenery, language);
    text += &count_line(&stipulation_text(twin), &twin.diagram);
    let duplex = [(twin.options.half_duplex, HALF_DUPLEX), (twin.options.duplex, DUPLEX)]
        .into_iter()
        .find(|&(set, _)| set);
    let duplex = duplex.map(|(_, names)| names.get(language).to_owned());
    let quodlibet = twin.options.quodlibet.then(|| "Quodlibet".to_owned());
    let lines = fairy_lines(twin, language).into_iter().chain(duplex).chain(quodlibet);
    lines
        .chain(shared_squares(&twin.diagram, language))
        .for_each(|line| text += &centred(&line, &twin.diagram));
    text
}

/// The stipulation with the options that restrict it: `s#4/2/3;1,2`.
fn stipulation_text(twin: &Twin) -> String {
    let (mut text, options) = (twin.stipulation.text.clone(), &twin.options);
    let _ = match (options.max_threat, options.max_flights) {
        (Some(threat), Some(flights)) => write!(text, "/{threat}/{flights}"),
        (Some(threat), None) => write!(text, "/{threat}"),
        (None, Some(flights)) => write!(text, "//{flights}"),
        (None, None) => Ok(()),
    };
    if let Some(limit) = options.non_trivial {
        let _ = write!(text, ";{},{}", limit.extra, limit.moves);
    }
    text
}

fn width(diagram: &Diagram) -> usize {
    4 * usize::from(diagram.geometry.files) + 5
}

fn centred(line: &str, diagram: &Diagram) -> String {
    format!(
        "{:indent$}{line}\n",
        "",
        indent = width(diagram).saturating_sub(line.chars().count()) / 2
    )
}

fn count_line(stipulation: &str, diagram: &Diagram) -> String {
    let counts = match diagram.census() {
        [white, black, 0] => format!("{white} + {black}"),
        [white, black, neutral] => format!("{white} + {black} + {neutral}n"),
    };
    let room =
        (width(diagram) - 4).saturating_sub(stipulation.chars().count()).max(counts.len() + 1);
    format!("  {stipulation}{counts:>room$}\n")
}

fn grid(diagram: &Diagram, scenery: &Scenery, language: Language) -> String {
    let files = 0..diagram.geometry.files;
    let letters: String =
        files.clone().map(|file| format!("---{}", Square::new(file, 0).file_letter())).collect();
    let edge = format!("+{letters}---+\n");
    let mut text = format!("{edge}|{:inner$}|\n", "", inner = width(diagram) - 2);
    for rank in (0..diagram.geometry.ranks).rev() {
        let (mut row, mut gap) = (String::new(), String::new());
        for file in files.clone() {
            let (sign, beneath) = cell(diagram, scenery, Square::new(file, rank), language);
            let _ = match scenery.has_line_left_of(file) && sign.len() <= 2 {
                true => write!(row, " |{sign:>2}"),
                false => write!(row, "{sign:>4}"),
            };
            let line = if scenery.has_line_below(rank) { " ---" } else { "    " };
            gap += &beneath.map_or(line.to_owned(), |code| format!("{code:>3} "));
        }
        let label = (rank + 1).to_string();
        let row = row.strip_prefix(&" ".repeat(label.len() - 1)).unwrap_or(&row);
        let _ = write!(text, "{label}{row}{label:>4}\n| {gap}  |\n");
    }
    text + &edge
}

/// What stands for a square, and the second half of a hunter's code, which goes beneath it.
fn cell(
    diagram: &Diagram,
    scenery: &Scenery,
    square: Square,
    language: Language,
) -> (String, Option<String>) {
    let man = match diagram.on(square).collect::<Vec<Man>>()[..] {
        [] => return (scenery.sign(square).to_owned(), None),
        [man] => man,
        _ => return ("*".to_owned(), None),
    };
    let (colour, code) = (["", "-", "="][man.colour as usize], |walk| walk_code(walk, language));
    match man.walk.hunter_parts() {
        Some((away, homeward)) => (format!("{colour}{}/", code(away)), Some(code(homeward))),
        None => (format!("{colour}{}", code(man.walk)), None),
    }
}

/// The men on each square that the grid marks with `*`.
fn shared_squares(diagram: &Diagram, language: Language) -> Vec<String> {
    let shared = diagram.geometry.squares().filter(|&square| diagram.on(square).count() > 1);
    let list = |square: Square| {
        let men = diagram.men.iter().filter(|placed| placed.square == square);
        format!(
            "* {}",
            men.map(|&placed| placed_text(placed, language)).collect::<Vec<_>>().join(" ")
        )
    };
    shared.map(list).collect()
}
