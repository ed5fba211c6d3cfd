//! Diagrams as grey PNG pictures, which need no font on the reader's machine.

use std::io;

use dawson_model::{Colour, Man};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};
use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, Point, SpreadMode, Stroke, Transform,
};

use crate::drawings::{self, Ground, UNIT};
use crate::figures::Figures;
use crate::scene::{Markings, Occupant, Scene};

/// The width of a board's frame, in pixels. A square has [`UNIT`] of them.
const FRAME: usize = 8;

const BLACK: u8 = 0;
const HOLE: u8 = 60;
const DARK: u8 = 200;
const WHITE: u8 = 255;

/// A PNG file, with its width and height in pixels.
pub(super) struct Picture {
    pub png: Vec<u8>,
    pub size: (u32, u32),
}

impl Picture {
    pub fn board(scene: &Scene, markings: &Markings, figures: &mut Figures) -> Self {
        let geometry = scene.diagram.geometry;
        let [width, height] = [geometry.files, geometry.ranks].map(|it| usize::from(it) * UNIT);
        let mut canvas = Canvas::new(width + 2 * FRAME, height + 2 * FRAME, BLACK);
        let board = Transform::from_translate(FRAME as f32, FRAME as f32);
        canvas.fill(&format!("M0 0h{width}v{height}H0z"), &grey(WHITE), board);
        for (ground, path) in drawings::ground(geometry, markings) {
            match ground {
                Ground::Dark | Ground::River => canvas.fill(&path, &grey(DARK), board),
                Ground::Lines => canvas.stroke(&path, &grey(HOLE), 3.0, board),
                Ground::Hole => canvas.fill(&path, &grey(HOLE), board),
                Ground::Framed | Ground::Grid => canvas.stroke(&path, &grey(BLACK), 6.0, board),
            }
        }
        for (square, occupants) in scene.cells() {
            let (left, top) = drawings::corner(square, geometry);
            for (index, &occupant) in occupants.iter().enumerate() {
                let (x, y, scale) = drawings::seat(index, occupants.len());
                let seat = board.pre_translate((left + x) as f32, (top + y) as f32);
                canvas.occupant(occupant, figures, seat.pre_scale(scale, scale));
            }
        }
        canvas.picture()
    }

    /// A man alone, for a legend.
    pub fn man(man: Man, figures: &mut Figures) -> Self {
        let mut canvas = Canvas::new(UNIT, UNIT, WHITE);
        canvas.occupant(Occupant::Man(man), figures, Transform::identity());
        canvas.picture()
    }
}

struct Canvas(Pixmap);

impl Canvas {
    fn new(width: usize, height: usize, background: u8) -> Self {
        let mut pixmap = Pixmap::new(width as u32, height as u32).expect("a board has squares");
        pixmap.fill(shade(background));
        Self(pixmap)
    }

    fn fill(&mut self, outline: &str, paint: &Paint<'_>, place: Transform) {
        if let Some(path) = path(outline) {
            self.0.fill_path(&path, paint, FillRule::Winding, place, None);
        }
    }

    fn stroke(&mut self, lines: &str, paint: &Paint<'_>, width: f32, place: Transform) {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        if let Some(path) = path(lines) {
            self.0.stroke_path(&path, paint, &stroke, place, None);
        }
    }

    fn occupant(&mut self, occupant: Occupant, figures: &mut Figures, place: Transform) {
        let Occupant::Man(man) = occupant else {
            return self.fill(drawings::DISC, &grey(BLACK), place);
        };
        let figurine = figures.of(man.walk);
        let (body, inner) = match man.colour {
            Colour::White => (grey(WHITE), grey(BLACK)),
            Colour::Black => (grey(BLACK), grey(WHITE)),
            Colour::Neutral => (halves(WHITE, BLACK), halves(BLACK, WHITE)),
        };
        let degrees = figurine.map_or(0.0, |figurine| 90.0 * f32::from(figurine.turn as u8));
        // In print the men fill their squares more than on a screen.
        let place = (place.pre_translate(50.0, 50.0).pre_rotate(degrees))
            .pre_scale(1.08, 1.08)
            .pre_translate(-50.0, -50.0);
        let (_, outlines, lines) = drawings::shape(figurine);
        for outline in outlines {
            self.fill(outline, &body, place);
            self.stroke(outline, &grey(BLACK), 3.4, place);
        }
        self.stroke(lines, &inner, 3.0, place);
    }

    fn picture(self) -> Picture {
        let size = (self.0.width(), self.0.height());
        let greys: Vec<_> = self.0.pixels().iter().map(|pixel| pixel.red()).collect();
        let mut png = Vec::new();
        encode(&greys, size, &mut png)
            .expect("the size fits the pixels, and memory takes any write");
        Picture { png, size }
    }
}

fn encode(greys: &[u8], (width, height): (u32, u32), png: &mut Vec<u8>) -> io::Result<()> {
    let mut encoder = png::Encoder::new(png, width, height);
    encoder.set_color(png::ColorType::Grayscale);
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(greys)?;
    Ok(writer.finish()?)
}

fn shade(level: u8) -> Color {
    Color::from_rgba8(level, level, level, u8::MAX)
}

fn grey(level: u8) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(shade(level));
    paint
}

/// The paint of a neutral man, which changes in the middle of his square.
fn halves(left: u8, right: u8) -> Paint<'static> {
    let stops = vec![GradientStop::new(0.0, shade(left)), GradientStop::new(1.0, shade(right))];
    let [start, end] = [49.5, 50.5].map(|x| Point::from_xy(x, 0.0));
    let shader = LinearGradient::new(start, end, stops, SpreadMode::Pad, Transform::identity());
    Paint { shader: shader.expect("the gradient has a length"), ..Paint::default() }
}

/// The path that SVG's path `data` describes, unless that is empty.
fn path(data: &str) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in SimplifyingPathParser::from(data).flatten() {
        match segment {
            SimplePathSegment::MoveTo { x, y } => path.move_to(x as f32, y as f32),
            SimplePathSegment::LineTo { x, y } => path.line_to(x as f32, y as f32),
            SimplePathSegment::Quadratic { x1, y1, x, y } => {
                path.quad_to(x1 as f32, y1 as f32, x as f32, y as f32);
            }
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => {
                path.cubic_to(x1 as f32, y1 as f32, x2 as f32, y2 as f32, x as f32, y as f32);
            }
            SimplePathSegment::ClosePath => path.close(),
        }
    }
    path.finish()
}
