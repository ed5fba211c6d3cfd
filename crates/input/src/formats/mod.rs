//! The formats other than Popeye's. Their values are read by the grammar of Popeye's language.

mod captions;
mod fields;
mod lines;
mod mail;
mod movetext;
mod olive;
mod pgn;
mod position;
mod table;
mod tags;
mod tex;
mod yaml;

use std::io::Read;
use std::sync::Arc;

use dawson_model::Language;

use self::captions::Captions;
use crate::draft::Draft;
use crate::fault::Reading;
use crate::popeye::{
    Abbreviations, Conditions, LONGEST_PREAMBLE, Parser, PopeyeFile, Traces, is_frame,
};
use crate::text::{Lines, Supply, Word, Words, pattern};

pub(crate) type Drafts = Box<dyn Iterator<Item = Reading<Draft>> + Send>;

/// The problems in the bytes of a file whose name ends in `suffix`, which is in lower case.
pub(crate) fn read(
    suffix: &str,
    bytes: Box<dyn Read + Send>,
    supply: Supply,
    conditions: Arc<Conditions>,
) -> Drafts {
    if suffix == "xlsx" {
        return Box::new(table::workbook(bytes, conditions));
    }
    let mut lines = Lines::new(bytes, supply);
    match of_text(suffix, &mut lines) {
        "olv" => Box::new(olive::olive(lines, conditions)),
        "pgn" => Box::new(pgn::pgn(lines, conditions)),
        "epd" => Box::new(lines::epd(lines, conditions)),
        "fen" => Box::new(lines::fen(lines, conditions)),
        "csv" | "tsv" => Box::new(table::delimited(lines, conditions)),
        "tex" => Box::new(tex::diagrams(lines, conditions)),
        "mail" => Box::new(mail::Mail::new(lines, conditions)),
        _ => Box::new(PopeyeFile::new(lines, conditions)),
    }
}

/// The suffix of a file's name, in lower case.
pub(crate) fn suffix(name: &str) -> String {
    name.rsplit_once('.').map(|(_, suffix)| suffix.to_lowercase()).unwrap_or_default()
}

/// The format of a text file: its usual suffix, or `mail`. No line is taken.
pub(crate) fn of_text(suffix: &str, lines: &mut Lines) -> &'static str {
    SUFFIXES.into_iter().find(|&known| known == suffix).unwrap_or_else(|| recognise(lines))
}

/// The suffixes that settle the format of a text file.
const SUFFIXES: [&str; 7] = ["olv", "pgn", "epd", "fen", "csv", "tsv", "tex"];

/// The format of a text whose suffix says nothing. It is a mail if it has a position, but neither
/// Popeye's frame nor its keywords. A stream is read no further than its first problem with keywords.
fn recognise(lines: &mut Lines) -> &'static str {
    let mut traces = Traces::default();
    for index in 0..LONGEST_PREAMBLE {
        let line = match lines.ahead(index) {
            Some(Ok(line)) => line,
            Some(Err(_)) => continue,
            None => break,
        };
        // Excel saves "Unicode text" with tabs and the suffix `.txt`.
        if !traces.has_position() && line.text.contains('\t') && table::is_heading(&line.text) {
            return "tsv";
        }
        let line = Word::whole(line.number, &line.tidied().text);
        if is_frame(&line, &traces) {
            return "inp";
        }
        traces.note(&line);
        if traces.has_keywords() {
            return "inp";
        }
    }
    if traces.has_position() { "mail" } else { "inp" }
}

/// An entry is solved with `Option NoBoard Variation`.
fn new_draft(line: usize) -> Draft {
    let mut draft = Draft::new(line, Language::English);
    draft.options.no_board = true;
    draft.options.variations = true;
    draft
}

/// Reads values in Popeye's English, to their last word. `read` gets their name as the keyword.
fn parse<'a>(
    name: &str,
    values: impl IntoIterator<Item = (usize, &'a str)>,
    conditions: &Conditions,
    read: impl FnOnce(&mut Parser, &Word) -> Reading<()>,
) -> Reading<()> {
    let mut values = values.into_iter().peekable();
    let keyword = Word::whole(values.peek().map_or(0, |&(line, _)| line), name);
    let mut words = Words::of(values);
    let mut parser = Parser::new(&mut words, Language::English, conditions);
    read(&mut parser, &keyword)?;
    parser.end()
}

/// Reads a field that a program has written for the stipulation: an `sstipulation`, or a caption
/// whose options and conditions may be abbreviated.
fn stipulate(line: usize, text: &str, conditions: &Conditions, draft: &mut Draft) -> Reading<()> {
    if pattern!(r"(?i)^\s*(white|black)\s.*\[").is_match(text) {
        return parse("stipulation", [(line, text)], conditions, |parser, keyword| {
            draft.stipulate(parser.structured(keyword)?)?;
            parser.options_and_conditions(draft)
        });
    }
    let captions =
        Captions { abbreviations: Abbreviations::Allowed, ..Captions::english(conditions) };
    captions.read(&Word::whole(line, text), draft)
}
