//! A diagram without play, as the app shows it while a problem is composed.

use dawson_model::{Man, Problem};

use super::Card;
use super::board::picture;
use crate::Naming;
use crate::captions::Caption;
use crate::scene::Occupant;
use crate::writer::Layout;

/// The markup of a problem that has not been solved.
pub struct Preview {
    /// The diagram with its credits and caption.
    pub figure: String,
    /// The contents of an SVG picture, 100 wide and high, of each man that was asked for.
    pub pictures: Vec<String>,
}

impl Preview {
    /// The preview of a `problem`, with pictures of the `men` that could be added to it.
    pub fn new(problem: &Problem, naming: &Naming<'_>, men: &[Man]) -> Self {
        let mut card = Card::new(problem, naming);
        let figure = card.figure(problem, &Caption::new(problem, naming));
        let pictures = men.iter().map(|&man| picture(&card.artist.token(Occupant::Man(man))));
        Self { figure, pictures: pictures.collect() }
    }
}
