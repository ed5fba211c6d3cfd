//! The files of other programs. Their values are read by the grammar of Popeye's English.

mod lines;
mod movetext;
mod olive;
mod pgn;
mod phrase;
mod yaml;

use dawson_model::{Language, Side};

pub(crate) use self::lines::{epd, fen};
pub(crate) use self::olive::olive;
pub(crate) use self::pgn::pgn;
use self::phrase::{black_begins, phrase};
use crate::draft::Draft;
use crate::fault::{Fault, Reading};
use crate::popeye::{Conditions, Parser};
use crate::text::{Word, Words};

/// An entry is solved with `Option NoBoard Variation`.
fn new_draft(line: usize) -> Draft {
    let mut draft = Draft::new(line, Language::English);
    draft.options.no_board = true;
    draft.options.variations = true;
    draft
}

/// Reads values in Popeye's language, to their last word. `read` gets their name as the keyword.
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

/// Reads a stipulation, in words or in either of Popeye's forms, and any options and conditions after it.
fn stipulate(line: usize, text: &str, conditions: &Conditions, draft: &mut Draft) -> Reading<()> {
    // A phrase must end the text, or a condition after it would be lost.
    let words: Vec<_> = text.split_whitespace().collect();
    let before_count = match words[..] {
        [.., preposition, _, last] if last.to_lowercase().starts_with("move") => preposition,
        [.., preposition, _] => preposition,
        _ => "",
    };
    let phrased = phrase(text).filter(|_| before_count.eq_ignore_ascii_case("in"));
    if let Some(phrased) = &phrased {
        if let Some(name) = conditions.named_in(text) {
            let message =
                format!("a stipulation in words takes no condition; write `{phrased} {name}`");
            return Err(Fault::on_line(line, message));
        }
        draft.to_move = black_begins(text).then_some(Side::Black).or(draft.to_move);
    }
    let text = phrased.as_deref().unwrap_or(text);
    let first = text.split_whitespace().next().unwrap_or_default();
    let structured = ["white", "black"].iter().any(|side| first.eq_ignore_ascii_case(side));
    parse("stipulation", [(line, text)], conditions, |parser, keyword| {
        draft.stipulate(if structured {
            parser.structured(keyword)
        } else {
            parser.stipulation(keyword)
        }?);
        parser.options_and_conditions(draft)
    })
}
