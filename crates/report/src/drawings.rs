//! The men and the board as SVG's path data, from which the page and Word's pictures are drawn.

use dawson_model::{Geometry, Square};

use crate::figures::Figurine;
use crate::scene::Markings;

/// The side of a square.
pub(crate) const UNIT: usize = 100;

/// A shape's letter, its outlines from back to front, and the lines drawn inside them.
pub(crate) type Drawing = (char, &'static [&'static str], &'static str);

const BASE: &str = "M24 87h52v-7q0-5-5-5H29q-5 0-5 5z";

/// The figurines, in the order of [`crate::figures::Shape`].
#[rustfmt::skip]
pub(crate) const SHAPES: [Drawing; 6] = [
    ('K', &[
        "M47 9h6v6h7v6h-7v11h-6V21h-7v-6h7z",
        "M50 52c-13-10-10-23 0-23s13 13 0 23z",
        "M32 75C29 62 15 58 15 46c0-16 26-18 35 2 9-20 35-18 35-2 0 12-14 16-17 29z",
        BASE,
    ], "M50 49v17M33 66h34M33 75h34"),
    ('Q', &[
        "M31 75 17 33l17 21-1-30 11 27 6-31 6 31 11-27-1 30 17-21-14 42z",
        "M12 30a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M28 21a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0\
         M45.5 17a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M63 21a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0\
         M79 30a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0",
        BASE,
    ], "M31 66q19-6 38 0M33 75h34"),
    ('R', &["M32 75l4-35-9-7V16h10v8h8v-8h10v8h8v-8h10v17l-9 7 4 35z", BASE], "M38 40h24M34 75h32"),
    ('B', &[
        "M50 20c15 10 26 23 12 42l6 13H32l6-13C24 43 35 30 50 20z",
        "M44.5 16a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0",
        BASE,
    ], "M58 33 49 47M40 62h20M34 75h32"),
    ('S', &[
        "M31 75c0-14 14-17 17-29-5 2-9 3-12 6-3 4-7 7-11 4-5-2-8-5-6-10l13-20 1-13 10 8\
         c27-1 33 28 28 54z",
        BASE,
    ], "M36 34l2-2M24 48l1-1M52 29c11 6 14 20 12 37M34 75h34"),
    ('P', &[
        "M33 75c7-7 10-13 11-23h-8q0-8 9-9h10q9 1 9 9h-8c1 10 4 16 11 23z",
        "M39 33a11 11 0 1 0 22 0 11 11 0 1 0-22 0",
        "M28 87h44v-7q0-5-5-5H33q-5 0-5 5z",
    ], "M36 75h28"),
];

/// What stands for a man who has no figurine.
pub(crate) const TILE: Drawing = ('T', &["M50 10 88 48 50 86 12 48z"], "M50 28 70 48 50 68 30 48z");

/// An imitator.
pub(crate) const DISC: &str = "M20 50a30 30 0 1 0 60 0 30 30 0 1 0-60 0";

/// The drawing of a figurine before it is turned.
pub(crate) fn shape(figurine: Option<Figurine>) -> Drawing {
    figurine.map_or(TILE, |figurine| SHAPES[figurine.shape as usize])
}

/// The upper left corner of a square.
pub(crate) fn corner(square: Square, geometry: Geometry) -> (usize, usize) {
    (usize::from(square.file) * UNIT, usize::from(geometry.ranks - 1 - square.rank) * UNIT)
}

/// The offsets and the scale of the man with this `index` among `count` on one square. They shrink
/// and sit in rows, but two sit on the diagonal. `viewer.js` follows this rule too.
pub(crate) fn seat(index: usize, count: usize) -> (usize, usize, f32) {
    let columns = (count - 1).isqrt() + 1;
    match count {
        2 => (index * 36, index * 36, 0.64),
        _ => (
            index % columns * UNIT / columns,
            index / columns * UNIT / columns,
            1.0 / columns as f32,
        ),
    }
}

/// What is drawn under the men.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Ground {
    Dark,
    Hole,
    Framed,
    Grid,
    River,
    /// The lines on whose crossings the men of Xiangqi stand.
    Lines,
}

/// The dark squares and what the conditions draw, from back to front.
pub(crate) fn ground(geometry: Geometry, markings: &Markings) -> Vec<(Ground, String)> {
    let outline = |&square: &Square| {
        let (x, y) = corner(square, geometry);
        format!("M{x} {y}h{UNIT}v{UNIT}h-{UNIT}z")
    };
    let is_dark =
        |square: &Square| !markings.river && (square.file + square.rank).is_multiple_of(2);
    let dark = geometry.squares().filter(is_dark);
    let [river, lines] = if markings.river { xiangqi() } else { Default::default() };
    let (files, ranks) = (usize::from(geometry.files), usize::from(geometry.ranks));
    let upright = (2..files).step_by(2).map(|file| format!("M{} 0V{}", file * UNIT, ranks * UNIT));
    let level =
        (2..ranks).step_by(2).map(|rank| format!("M0 {}H{}", (ranks - rank) * UNIT, files * UNIT));
    let paths: [(Ground, String); 6] = [
        (Ground::Dark, dark.map(|square| outline(&square)).collect()),
        (Ground::River, river),
        (Ground::Lines, lines),
        (Ground::Hole, markings.holes.iter().map(outline).collect()),
        (Ground::Framed, markings.framed.iter().map(outline).collect()),
        (Ground::Grid, upright.chain(level).filter(|_| markings.grid).collect()),
    ];
    paths.into_iter().filter(|(_, path)| !path.is_empty()).collect()
}

/// The river of Xiangqi's 9x10 board, and its lines. The inner files stop at the river, and each
/// palace has its diagonals.
fn xiangqi() -> [String; 2] {
    let centre = |index: usize| index * UNIT + UNIT / 2;
    let ranks = (0..10).map(|rank| format!("M50 {}h800", centre(rank)));
    let files = (0..9).map(|file| match file {
        0 | 8 => format!("M{} 50v900", centre(file)),
        _ => format!("M{} 50v400m0 100v400", centre(file)),
    });
    let palaces = [0, 7].map(|top| format!("M350 {}l200 200m0-200-200 200", centre(top)));
    ["M50 450h800v100H50z".to_owned(), ranks.chain(files).chain(palaces).collect()]
}
