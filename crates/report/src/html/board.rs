//! Diagrams in SVG, and the changes from which the page's script draws later positions.
//!
//! A *token* is the name of a drawing, then any letters to be written on it: `wQ2`, `bT0NH`, `nR0k.p`.

use std::fmt::Write;
use std::sync::LazyLock;

use dawson_model::vocabulary::{ATTRIBUTES, walk_code};
use dawson_model::{Attributes, Geometry, Language, Names, Problem, Square};
use html_escape::encode_double_quoted_attribute;

use super::symbols;
use crate::Naming;
use crate::drawings::{self, UNIT, corner};
use crate::figures::Figures;
use crate::scene::{Mark, Markings, Occupant, Scene, Stage};

/// Draws the boards of one problem.
pub(super) struct Artist {
    pub figures: Figures,
    /// Those of every man drawn so far.
    pub attributes: Attributes,
    pub language: Language,
}

/// The letters on a man with each of the [`ATTRIBUTES`]. They are the initial of its English name
/// and, if an earlier attribute has that too, a later letter that tells the two apart.
static LETTERS: LazyLock<Vec<String>> = LazyLock::new(|| {
    let mut taken = Vec::<String>::new();
    let names = || ATTRIBUTES.iter().map(|(_, names)| names.english());
    for name in names() {
        let (initial, rest) = name.split_at(1);
        let namesake = names().find(|other| other.starts_with(initial)).unwrap_or(name);
        let shared = name.chars().zip(namesake.chars()).take_while(|(a, b)| a == b).count();
        let later = rest.matches(char::is_uppercase).chain(name[shared..].matches(|_| true));
        let mut choices =
            [""].into_iter().chain(later).map(|it| [initial, it].concat().to_lowercase());
        let free = choices.find(|choice| !taken.contains(choice));
        taken.push(free.unwrap_or_else(|| name.to_lowercase()));
    }
    taken
});

/// The letters and the names of each of some `attributes`.
pub(super) fn lettered(attributes: Attributes) -> impl Iterator<Item = (&'static str, Names)> {
    let rows = ATTRIBUTES.iter().zip(LETTERS.iter());
    rows.filter(move |(row, _)| attributes.contains(row.0)).map(|(row, it)| (it.as_str(), row.1))
}

impl Artist {
    pub fn new(problem: &Problem, naming: &Naming<'_>) -> Self {
        Self {
            figures: Figures::new(problem, naming),
            attributes: Attributes::empty(),
            language: naming.language_of(problem),
        }
    }

    pub fn token(&mut self, occupant: Occupant) -> String {
        let Occupant::Man(man) = occupant else { return symbols::IMITATOR.to_owned() };
        let figurine = self.figures.of(man.walk);
        let mut token = symbols::name(man.colour, figurine);
        self.attributes |= man.attributes;
        token +=
            &lettered(man.attributes).map(|(letters, _)| letters).collect::<Vec<_>>().join(".");
        token.extend(figurine.is_none().then(|| walk_code(man.walk, self.language)));
        token
    }

    pub fn board(&mut self, scene: &Scene, markings: &Markings) -> String {
        let geometry = scene.diagram.geometry;
        let (width, height) =
            (usize::from(geometry.files) * UNIT, usize::from(geometry.ranks) * UNIT);
        let mut svg = format!(
            "<svg class=\"board\" viewBox=\"-44 -12 {} {}\" role=\"img\" aria-label=\"{}\" \
             data-ranks=\"{}\"><rect class=\"light\" width=\"{width}\" height=\"{height}\"/>",
            width + 56,
            height + 56,
            encode_double_quoted_attribute(&scene.diagram.to_string()),
            geometry.ranks,
        );
        for (ground, path) in drawings::ground(geometry, markings) {
            let class = format!("{ground:?}").to_lowercase();
            let _ = write!(svg, "<path class=\"{class}\" d=\"{path}\"/>");
        }
        let _ = write!(svg, "<rect class=\"rim\" width=\"{width}\" height=\"{height}\"/>");
        svg += &coordinates(geometry);
        svg += "<g class=\"trail\"></g><g class=\"men\">";
        for (square, occupants) in scene.cells() {
            let (x, y) = corner(square, geometry);
            let _ = write!(svg, "<g data-square=\"{square}\" transform=\"translate({x} {y})\">");
            for (index, &occupant) in occupants.iter().enumerate() {
                svg += &seated(&self.token(occupant), index, occupants.len());
            }
            svg += "</g>";
        }
        svg + "</g><g class=\"marks\"></g></svg>"
    }

    /// A stage as the script reads it: the way, the squares that change, and those that are marked.
    /// `c4-f7 c4: f7:wB0 g8:bS0 +g8`.
    pub fn changes(&mut self, before: &Scene, stage: &Stage) -> String {
        let mut text = stage.way.map_or("-".to_owned(), |(from, to)| format!("{from}-{to}"));
        let (old, new) = (before.cells(), stage.after.cells());
        for square in old.keys().filter(|square| !new.contains_key(square)) {
            let _ = write!(text, " {square}:");
        }
        for (square, occupants) in new.iter().filter(|&(square, now)| old.get(square) != Some(now))
        {
            let tokens: Vec<_> = occupants.iter().map(|&occupant| self.token(occupant)).collect();
            let _ = write!(text, " {square}:{}", tokens.join(","));
        }
        for (mark, square) in &stage.marks {
            let sign = match mark {
                Mark::Arrived => '+',
                Mark::Changed => '=',
                Mark::Vanished => '-',
            };
            let _ = write!(text, " {sign}{square}");
        }
        text
    }
}

/// A token's picture on a square of its own.
pub(super) fn picture(token: &str) -> String {
    match token.split_at(3) {
        (name, "") => format!("<use href=\"#{name}\"/>"),
        (name, letters) => {
            format!("<use href=\"#{name}\"/><text x=\"98\" y=\"94\">{letters}</text>")
        }
    }
}

/// The picture of the token with this `index` among `count` on one square.
fn seated(token: &str, index: usize, count: usize) -> String {
    if count == 1 {
        return picture(token);
    }
    let (x, y, scale) = drawings::seat(index, count);
    format!("<g transform=\"translate({x} {y}) scale({scale:.2})\">{}</g>", picture(token))
}

fn coordinates(geometry: Geometry) -> String {
    let below = usize::from(geometry.ranks) * UNIT + 36;
    let files = (0..geometry.files).map(|file| Square::new(file, 0)).map(|square| {
        format!(
            "<text x=\"{}\" y=\"{below}\">{}</text>",
            corner(square, geometry).0 + 50,
            square.file_letter()
        )
    });
    let ranks = (0..geometry.ranks).map(|rank| {
        format!(
            "<text x=\"-24\" y=\"{}\">{}</text>",
            corner(Square::new(0, rank), geometry).1 + 60,
            rank + 1
        )
    });
    format!("<g class=\"coordinates\">{}</g>", files.chain(ranks).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_attributes_share_their_letters() {
        let all: Vec<_> = lettered(Attributes::all()).map(|(letters, _)| letters).collect();
        assert!(all.iter().enumerate().all(|(at, it)| it.len() <= 2 && !all[..at].contains(it)));
        let of = |attribute| lettered(attribute).next().unwrap().0;
        assert_eq!([of(Attributes::PARALYSING), of(Attributes::PATROL)], ["p", "pt"]);
    }
}
