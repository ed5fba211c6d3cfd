//! The page's definitions of the men, to which its boards refer.

use std::fmt::Write;

use dawson_model::Colour;

use crate::drawings::{self, DISC, SHAPES, TILE};
use crate::figures::{Figurine, Turn};

/// Each colour's letter, its fill and the paint of its inner lines.
const PAINTS: [(char, &str, &str); 3] =
    [('w', "#fff", "#1b1b1b"), ('b', "#1b1b1b", "#fff"), ('n', "url(#halves)", "url(#contrast)")];

/// The name of an imitator's drawing.
pub(super) const IMITATOR: &str = "bI0";

/// The three characters that name a man's drawing. Without a figurine it is a tile.
pub(super) fn name(colour: Colour, figurine: Option<Figurine>) -> String {
    let (shape, turn) = (drawings::shape(figurine).0, figurine.map_or(Turn::Upright, |it| it.turn));
    format!("{}{shape}{}", PAINTS[colour as usize].0, turn as u8)
}

/// An invisible picture that defines every drawing.
pub fn definitions() -> String {
    let mut svg = "<svg class=\"definitions\" aria-hidden=\"true\"><defs>\n".to_owned();
    for (id, left, right) in [("halves", "#fff", "#1b1b1b"), ("contrast", "#1b1b1b", "#fff")] {
        let _ = writeln!(
            svg,
            "<linearGradient id=\"{id}\" gradientUnits=\"userSpaceOnUse\" x1=\"0\" x2=\"100\">\
             <stop offset=\".5\" stop-color=\"{left}\"/><stop offset=\".5\" stop-color=\"{right}\"/>\
             </linearGradient>"
        );
    }
    for (shape, outlines, lines) in SHAPES.into_iter().chain([TILE]) {
        let outlines: String =
            outlines.iter().map(|path| format!("<path d=\"{path}\"/>")).collect();
        let _ =
            writeln!(svg, "<g id=\"{shape}\">{outlines}</g><path id=\"{shape}-\" d=\"{lines}\"/>");
        for (colour, fill, line) in PAINTS {
            let _ = write!(
                svg,
                "<g id=\"{colour}{shape}0\"><use href=\"#{shape}\" fill=\"{fill}\" stroke=\"#1b1b1b\"/>\
                 <use href=\"#{shape}-\" fill=\"none\" stroke=\"{line}\"/></g>"
            );
            for turn in 1..4 {
                let _ = write!(
                    svg,
                    "<use id=\"{colour}{shape}{turn}\" href=\"#{colour}{shape}0\" \
                     transform=\"rotate({} 50 50)\"/>",
                    90 * turn
                );
            }
            svg.push('\n');
        }
    }
    svg + &format!("<path id=\"{IMITATOR}\" d=\"{DISC}\" fill=\"#1b1b1b\"/></defs></svg>")
}
