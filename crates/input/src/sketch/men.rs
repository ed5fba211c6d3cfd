//! Writes men as a composer lists them.

use dawson_model::vocabulary::{ATTRIBUTES, COLOURS, walk_code};
use dawson_model::{Attributes, Language, Placed, Walk};

use crate::popeye::Field;

const USUAL_ORDER: [Walk; 6] =
    [Walk::KING, Walk::QUEEN, Walk::ROOK, Walk::BISHOP, Walk::KNIGHT, Walk::PAWN];

/// The `Pieces` command for some men, with a line for each colour and set of attributes. It is
/// empty if there are none.
pub fn pieces_text(men: &[Placed], language: Language) -> String {
    let mut men = men.to_vec();
    // Of the men who share a square the last listed is on top, so their order must stay.
    let shares = |one: &Placed| men.iter().filter(|other| other.square == one.square).count() > 1;
    if !men.iter().any(shares) {
        men.sort_by_key(|&Placed { square, man }| {
            let place = USUAL_ORDER.iter().position(|&walk| walk == man.walk);
            let place = place.unwrap_or(USUAL_ORDER.len());
            (man.colour, man.attributes, place, man.walk, square.file, square.rank)
        });
    }
    // `Royal` ends with the first walk after it.
    let share_line = |one: &Placed, other: &Placed| {
        (one.man.colour, one.man.attributes) == (other.man.colour, other.man.attributes)
            && (one.man == other.man || !one.man.attributes.contains(Attributes::ROYAL))
    };
    let line = |men: &[Placed]| {
        let man = men[0].man;
        let mut words = vec![COLOURS[man.colour as usize].1.get(language).to_owned()];
        let borne = ATTRIBUTES.iter().filter(|(attribute, _)| man.attributes.contains(*attribute));
        words.extend(borne.map(|(_, names)| names.get(language).to_owned()));
        for kind in men.chunk_by(|one, other| one.man == other.man) {
            let squares: String = kind.iter().map(|placed| placed.square.to_string()).collect();
            words.push(walk_code(kind[0].man.walk, language) + &squares);
        }
        words.join(" ")
    };
    let lines: Vec<String> = men.chunk_by(share_line).map(line).collect();
    if lines.is_empty() {
        return String::new();
    }
    Field::Men.command(&lines.join("\n       "), language) + "\n"
}
