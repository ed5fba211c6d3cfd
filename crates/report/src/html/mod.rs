//! The page: an index, then a card for each problem. It loads nothing from elsewhere.

mod board;
mod card;
mod magic;
mod preview;
mod printed;
mod symbols;
mod tree;

use std::io::{self, Write};

use dawson_model::InputError;
use html_escape::encode_text;

pub(crate) use self::card::Card;
pub use self::preview::Preview;
pub use self::symbols::definitions;
use crate::badge::{Badge, counted};
use crate::document::{Entry, Overview, Pile};

/// A longer index is folded until it is clicked.
const LONGEST_OPEN_INDEX: u64 = 60;

const HEAD: &str = "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
    <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
    <meta http-equiv=\"Content-Security-Policy\" \
    content=\"default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'\">";

const VIEWER: &str = include_str!("viewer.js");
const BOARD_STYLES: &str = include_str!("board.css");
const CARD_STYLES: &str = include_str!("card.css");

/// The name and text of each file by which both a report and the app show boards and play.
pub const SHARED_FILES: [(&str, &str); 3] =
    [("board.css", BOARD_STYLES), ("viewer.js", VIEWER), ("card.css", CARD_STYLES)];

fn badge(Badge { tone, text }: &Badge) -> String {
    format!("<span class=\"badge {}\">{}</span> ", tone.class(), encode_text(text))
}

/// Adds a problem's row in the index, and its card.
pub(crate) fn add(number: u64, entry: Entry, pile: &mut Pile) -> io::Result<()> {
    let badges: String = entry.badges.iter().map(badge).collect();
    let source = entry.source.to_string();
    let [source, name, origin, stipulation] =
        [&source, &entry.name, &entry.origin, &entry.stipulation].map(encode_text);
    let name = if name.is_empty() { &source } else { &name };
    writeln!(
        pile.index,
        "<tr id=\"row{number}\"><td>{number}<td><a href=\"#p{number}\">{name}</a> <cite>{origin}</cite>\
         <td>{stipulation}<td>{badges}"
    )?;
    writeln!(
        pile.entries,
        "<article id=\"p{number}\" class=\"{}\">\n\
         <header><h2>{number}</h2> {badges}<span class=\"source\">{source}</span>\
         <a class=\"up\" href=\"#row{number}\">Index</a></header>\n\
         {}<div class=\"play\">",
        entry.tone().class(),
        entry.figure,
    )?;
    entry.play.pour(&mut pile.entries)?;
    writeln!(pile.entries, "</div></article>")
}

/// Writes what stands in place of a refused problem's play.
pub(crate) fn refusal(error: &InputError, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<p class=\"note fault\">{}</p>", encode_text(&error.message))?;
    error
        .excerpt
        .iter()
        .try_for_each(|excerpt| writeln!(out, "<pre>{}</pre>", encode_text(excerpt)))
}

pub(crate) fn page(overview: &Overview, piles: Vec<Pile>, out: &mut dyn Write) -> io::Result<()> {
    let title = encode_text(&overview.title);
    let styles = [BOARD_STYLES, CARD_STYLES, include_str!("page.css")].concat();
    writeln!(out, "{HEAD}\n<title>{title}</title>\n<style>\n{styles}</style>")?;
    writeln!(out, "<body>\n{}", definitions())?;
    write!(out, "<header><h1>{title}</h1>\n<p>{} ", counted(overview.problems, "problem"))?;
    for (Badge { tone, text }, count) in &overview.tally {
        write!(out, "{}", badge(&Badge::new(*tone, format!("{text}: {count}"))))?;
    }
    if overview.interrupted {
        write!(out, "<p class=\"note open\">{}", crate::INTERRUPTED)?;
    }
    writeln!(
        out,
        "<p class=\"hint\">Click a move to see it, and step on with the arrow keys.</header>"
    )?;

    let (index, entries): (Vec<_>, Vec<_>) =
        piles.into_iter().map(|pile| (pile.index, pile.entries)).unzip();
    let state = match overview.problems {
        0 | 1 => " hidden",
        2..=LONGEST_OPEN_INDEX => " open",
        _ => "",
    };
    writeln!(out, "<details{state}><summary>Index, faults first</summary><table>")?;
    index.into_iter().try_for_each(|rows| rows.pour(out))?;
    writeln!(out, "</table></details>")?;
    writeln!(out, "<main>")?;
    entries.into_iter().try_for_each(|cards| cards.pour(out))?;
    writeln!(out, "</main>\n<footer>dawson {}</footer>", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "<script>\n{VIEWER}</script>\n</body>\n</html>")
}
