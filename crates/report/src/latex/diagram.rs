//! A problem as a `diagram` environment, in the package's German piece letters.

use std::fmt::Write;

use dawson_model::vocabulary::walk_code;
use dawson_model::{Colour, Geometry, Language, Man, Problem, Square};

use super::escape::escaped;
use crate::captions::{caption, header};
use crate::figures::{Figures, Figurine};
use crate::scene::{Markings, Occupant, Scene};

/// More lines of one kind than this would push the diagram off its page.
const MOST_LINES: usize = 12;

fn colour_letter(colour: Colour) -> char {
    ['w', 's', 'n'][colour as usize]
}

/// `DU` is the queen upside down.
fn letters(Figurine { shape, turn }: Figurine) -> String {
    ["K", "D", "T", "L", "S", "B"][shape as usize].to_owned() + ["", "R", "U", "L"][turn as usize]
}

/// A rank above the ninth must be one token.
fn name(square: Square) -> String {
    match square.rank + 1 {
        rank @ 10.. => format!("{}{{{rank}}}", square.file_letter()),
        _ => square.to_string(),
    }
}

/// What stands on the squares, in the package's lists.
#[derive(Default)]
struct Squares {
    pieces: Vec<String>,
    /// Holes, men who share a square and men without a figurine.
    texts: Vec<String>,
    /// The squares of such men. The package would draw its shading over them.
    unshaded: Vec<String>,
    /// The numbers of white, black and neutral men among `texts`, which the package does not count.
    uncounted: [usize; 3],
}

impl Squares {
    fn new(scene: &Scene, figures: &mut Figures, language: Language) -> Self {
        let mut squares = Self { uncounted: scene.diagram.census(), ..Self::default() };
        for (square, occupants) in scene.cells() {
            let square = name(square);
            match occupants[..] {
                [Occupant::Imitator] => squares.pieces.push(format!("sC{square}")),
                [Occupant::Man(man)] if let Some(figurine) = figures.of(man.walk) => {
                    let colour = colour_letter(man.colour);
                    squares.pieces.push(format!("{colour}{}{square}", letters(figurine)));
                    squares.uncounted[man.colour as usize] -= 1;
                }
                _ => {
                    let rows = occupants.chunks((occupants.len() - 1).isqrt() + 1).map(|row| {
                        row.iter().map(|&occupant| in_text(occupant, figures, language)).collect()
                    });
                    let rows = rows.collect::<Vec<String>>().join("\\\\");
                    squares.texts.push(format!("{{\\onsquare{{\\shortstack{{{rows}}}}}}}{square}"));
                    squares.unshaded.push(square);
                }
            }
        }
        squares
    }
}

fn in_text(occupant: Occupant, figures: &mut Figures, language: Language) -> String {
    let Occupant::Man(man) = occupant else { return "\\Imi{}".to_owned() };
    match figures.of(man.walk) {
        Some(figurine) => format!("\\{}{}{{}}", colour_letter(man.colour), letters(figurine)),
        None => {
            let colour = dawson_output::notation::colour_letter(man.colour, language);
            format!("{colour}{}", walk_code(man.walk, language))
        }
    }
}

/// Each fairy walk in the colours in which the diagram has it.
fn legend(scene: &Scene, figures: &mut Figures, language: Language) -> Vec<String> {
    let walks = figures.fairies();
    let explain = |walk| {
        let men =
            [Colour::White, Colour::Black, Colour::Neutral].map(|colour| Man::new(colour, walk));
        let is_shown = |man: &Man| {
            scene
                .diagram
                .men
                .iter()
                .any(|placed| (placed.man.colour, placed.man.walk) == (man.colour, walk))
        };
        let shown = men.into_iter().filter(is_shown);
        let pictures: Vec<_> =
            shown.map(|man| in_text(Occupant::Man(man), figures, language)).collect();
        format!("{} = {}", pictures.join(" "), escaped(&figures.explanation(walk, language)))
    };
    walks.into_iter().map(explain).collect()
}

fn lines(texts: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
    let mut lines: Vec<_> =
        texts.into_iter().take(MOST_LINES + 1).map(|text| escaped(text.as_ref())).collect();
    if let Some(beyond) = lines.get_mut(MOST_LINES) {
        *beyond = "\\dots".to_owned();
    }
    lines
}

pub(super) fn environment(problem: &Problem, is_sound: bool) -> String {
    let (shown, language) = (problem.shown(), problem.language);
    let (scene, markings) = (Scene::new(shown, &shown.diagram), Markings::of(shown));
    let mut figures = Figures::new(problem);
    let mut squares = Squares::new(&scene, &mut figures, language);
    squares.texts.extend(markings.holes.iter().map(|&hole| format!("{{\\hole}}{}", name(hole))));
    let twins = problem.twins.iter().filter(|twin| !twin.changes.is_empty());

    let size = match shown.diagram.geometry {
        Geometry::STANDARD => String::new(),
        Geometry { files, ranks } => format!("[{files}x{ranks}]"),
    };
    let mut text = format!("\\begin{{diagram}}{size}\n");
    let new_line = "\\\\{}";
    for (command, items, separator) in [
        ("author", lines(&problem.authors), new_line),
        ("source", lines(&problem.origins), new_line),
        ("award", lines(&problem.awards), new_line),
        ("dedication", lines(&problem.titles), new_line),
        ("pieces", squares.pieces, ", "),
        ("fieldtext", squares.texts, ", "),
        ("nofields", squares.unshaded, ", "),
        ("fieldframe", markings.framed.into_iter().map(name).collect(), ", "),
        ("stipulation", lines([&shown.stipulation.text]), ""),
        ("condition", lines(caption(problem)), "; "),
        ("twins", lines(twins.map(|twin| header(twin, language))), "; "),
        ("remark", legend(&scene, &mut figures, language), "; "),
    ] {
        if !items.is_empty() {
            let _ = writeln!(text, "  \\{command}{{{}}}%", items.join(separator));
        }
    }
    for (colour, count) in ["white", "black", "neutral"].into_iter().zip(squares.uncounted) {
        text.extend(
            (count > 0).then(|| format!("  \\setcounter{{cpd@{colour}Pieces}}{{{count}}}%\n")),
        );
    }
    text.extend(markings.grid.then_some("  \\stdgrid\n"));
    text.extend(is_sound.then_some("  \\showcomputer\\Co+\n"));
    text + "\\end{diagram}\n"
}
