//! From the text of a solution to tokens. Nothing here looks at a position.

mod comments;
mod dialect;
mod forms;
mod marks;
mod numbers;
mod printed_move;
mod promotion;
mod rarer;
mod route;
mod scan;
mod suffixes;
mod twinning;
mod twins;
mod words;

pub(crate) use comments::blank_comments;
pub(crate) use dialect::{Dialect, Routes, games_letters, is_fairy};
pub(crate) use forms::{Fit, NO_CAPTURE};
pub(crate) use marks::{Marks, Opinion, Outcome};
pub(crate) use numbers::Number;
pub(crate) use printed_move::PrintedMove;
pub(crate) use scan::{Kind, Token, scan};
pub(crate) use twinning::{Heading, Twinning};
pub(crate) use twins::split_by_twin;
pub(crate) use words::{Cue, Hint, admits_no_solution, says_nothing};

/// What a parser returns. No error is ever shown, so none is kept.
type Parsed<'t, T> = nom::IResult<&'t str, T, ()>;

const NO_MATCH: nom::Err<()> = nom::Err::Error(());

/// Hyphens and dashes.
const DASHES: &str = "-–—‐‑−";

/// Takes up to a few spaces within a line. The bound keeps scanning linear.
fn gap(text: &str) -> Parsed<'_, &str> {
    nom::bytes::complete::take_while_m_n(0, 3, |c: char| c.is_whitespace() && c != '\n')(text)
}

/// Takes nothing, and succeeds unless a word goes on.
fn boundary(text: &str) -> Parsed<'_, ()> {
    if text.starts_with(char::is_alphanumeric) { Err(NO_MATCH) } else { Ok((text, ())) }
}
