//! Cuts a solution into tokens.

use std::ops::Range;

use super::route::route;
use super::words::{Cue, DENIALS, Hint, cue, hint};
use super::{DASHES, Dialect, Marks, NO_MATCH, Number, Opinion, PrintedMove};
use crate::Notation;

/// A piece of the text.
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Range<usize>,
    /// Whether a colon follows it, as after a heading.
    pub heads: bool,
    /// What it claims, if it is a [`Cue::Filler`].
    pub hint: Option<Hint>,
}

/// What a token is.
pub(crate) enum Kind {
    Number(Number),
    Move(PrintedMove),
    /// A sign that stands apart from its move.
    Marks(Marks),
    Cue(Cue),
    Slash,
    Comma,
    /// A full stop or a semicolon.
    Stop,
    Newline,
    Open,
    Close,
    /// A word of no known meaning.
    Prose,
    /// A word that looks like a move and is none.
    Garbled,
}

struct Scanner<'d> {
    dialect: &'d Dialect,
    tokens: Vec<Token>,
    /// The last move in full, for a list to take over.
    last_move: String,
    /// Whether a move number has had a dot.
    has_dots: bool,
}

/// Scans a range of the text, in time proportional to its length.
pub(crate) fn scan(dialect: &Dialect, text: &str, range: Range<usize>) -> Vec<Token> {
    let mut scanner =
        Scanner { dialect, tokens: Vec::new(), last_move: String::new(), has_dots: false };
    let mut rest = &text[range.clone()];
    while let Some(first) = rest.chars().next() {
        if let Some(after) = scanner.route(rest, range.end - rest.len()) {
            rest = after;
            continue;
        }
        let (after, kind) = scanner.token(first, rest);
        if let Some(mut kind) = kind {
            if matches!(kind, Kind::Cue(Cue::Cook | Cue::Cooked | Cue::Dual))
                && let Some(before) = scanner.tokens.last()
                && DENIALS.contains(&&*text[before.span.clone()].to_lowercase())
            {
                kind = Kind::Prose;
            }
            let heads = after.strip_prefix([' ', '\u{a0}']).unwrap_or(after).starts_with(':');
            let span = range.end - rest.len()..range.end - after.len();
            let word = text[span.clone()].trim_end_matches(['.', ' ']);
            if word == "de"
                && dialect.notation == Notation::Hungarian
                && matches!(kind, Kind::Prose)
            {
                kind = Kind::Cue(Cue::But);
            }
            let hint = matches!(kind, Kind::Cue(Cue::Filler)).then(|| hint(word)).flatten();
            scanner.tokens.push(Token { kind, span, heads, hint });
        }
        rest = after;
    }
    scanner.tokens
}

impl Scanner<'_> {
    fn token<'t>(&mut self, first: char, text: &'t str) -> (&'t str, Option<Kind>) {
        let after_first = &text[first.len_utf8()..];
        let kind = match first {
            '\n' => Kind::Newline,
            _ if first.is_whitespace() => return (after_first, None),
            _ if let Some((rest, kind)) = self.play(text) => return (rest, Some(kind)),
            // In `2.Qa7 A#` a theme's letter parts the move from its sign.
            'A'..='Z'
                if let Some(rest) = after_first.strip_prefix('#')
                    && let Some(Token { kind: Kind::Move(_), .. }) = self.tokens.last() =>
            {
                return (rest, Some(Kind::Cue(Cue::Filler)));
            }
            _ if first.is_alphanumeric() => return word(text),
            '[' if let Some(rest) = super::rarer::lost_man(self.dialect, text) => {
                return (rest, None);
            }
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            '/' | '|' | '\\' => Kind::Slash,
            ',' => Kind::Comma,
            ';' if self.is_list_open(after_first) => Kind::Slash,
            '&' => Kind::Cue(Cue::And),
            '.' | ';' => Kind::Stop,
            '>' | '→' | '⇒' | 'Δ' | '∆' | '△' => Kind::Cue(Cue::Threat),
            '*' if after_first.trim_start_matches([')', ' ']).starts_with('1') => {
                Kind::Cue(Cue::Set)
            }
            '$' => return glyph(after_first),
            '♔'..='♟' => return (word(after_first).0, Some(Kind::Garbled)),
            _ => return (after_first, None),
        };
        (after_first, Some(kind))
    }

    /// Whether a semicolon before this text stands between two entries of a list.
    fn is_list_open(&self, text: &str) -> bool {
        let last = self.tokens.last().map(|token| &token.kind);
        let next = text.trim_start_matches(' ');
        self.dialect.semicolon_lists
            && matches!(last, Some(Kind::Move(_) | Kind::Marks(_)))
            && PrintedMove::parse_in_list(self.dialect, &self.last_move, next).is_ok()
    }

    /// Reads a route as its moves.
    fn route<'t>(&mut self, text: &'t str, offset: usize) -> Option<&'t str> {
        self.numbered_route(text, offset).or_else(|| {
            self.dialect.routes?;
            let (rest, stages) = route(self.dialect, None, text).ok()?;
            self.tokens.extend(stages.into_iter().map(|(_, printed, place)| Token {
                kind: Kind::Move(printed),
                span: offset + place.start..offset + place.end,
                heads: false,
                hint: None,
            }));
            Some(rest)
        })
    }

    /// Replaces a range of numbers and the route after it with its moves, each under its number.
    fn numbered_route<'t>(&mut self, text: &'t str, offset: usize) -> Option<&'t str> {
        let Token { kind: Kind::Number(range), span, .. } = self.tokens.last()? else {
            return None;
        };
        let (range, span) = (*range, span.clone());
        let numbers = range.first.zip(range.last).filter(|(first, last)| first < last)?;
        let (rest, stages) = route(self.dialect, Some(numbers), text).ok()?;
        self.tokens.pop();
        for (last, printed, place) in stages {
            let number = Number { first: Some(last), last: Some(last), ..range };
            self.tokens.push(Token {
                kind: Kind::Number(number),
                span: span.clone(),
                heads: false,
                hint: None,
            });
            let span = offset + place.start..offset + place.end;
            self.tokens.push(Token { kind: Kind::Move(printed), span, heads: false, hint: None });
        }
        Some(rest)
    }

    /// A move, a number or a sign.
    fn play<'t>(&mut self, text: &'t str) -> Option<(&'t str, Kind)> {
        let kinds = self.tokens.iter().rev().take(2).map(|token| &token.kind).collect::<Vec<_>>();
        let in_list = matches!(
            kinds[..],
            [Kind::Slash | Kind::Comma | Kind::Open, Kind::Move(_) | Kind::Marks(_)]
                | [Kind::Cue(Cue::Or), _]
        );
        if let [Kind::Number(Number { second_half: true, .. }), ..] = kinds[..]
            && let Ok((rest, printed)) = PrintedMove::parse_spaced_tilde(self.dialect, text)
        {
            return Some((rest, Kind::Move(printed)));
        }
        // The digit of `2Ra7` is the man's rank only in a text whose numbers have dots.
        let printed = match in_list {
            _ if !self.has_dots && text.starts_with(|c: char| ('1'..='9').contains(&c)) => {
                Err(NO_MATCH)
            }
            true => PrintedMove::parse_in_list(self.dialect, &self.last_move, text),
            false => PrintedMove::parse(self.dialect, text)
                .map(|(rest, mv)| (rest, (mv, text[..text.len() - rest.len()].to_owned()))),
        };
        if let Ok((rest, (printed, full))) = printed {
            // `any` and `else` are moves only where a move is due, and `(B)` is a label.
            let taken = &text[..text.len() - rest.len()];
            let is_capture = self.dialect.descriptive && taken.contains('x');
            let is_word = taken.chars().all(char::is_alphabetic) && !is_capture;
            let is_due = match kinds[..] {
                [Kind::Number(_) | Kind::Slash | Kind::Comma, ..] => true,
                [Kind::Move(_) | Kind::Marks(_) | Kind::Close, ..] => {
                    !printed.may_pass() || starts_with_digit(rest)
                }
                _ => false,
            };
            if !is_word || is_due {
                self.last_move = full;
                return Some((rest, Kind::Move(printed)));
            }
        }
        if let Ok((rest, number)) = Number::parse(text) {
            let ordinal = !number.dotted && rest.starts_with(char::is_alphabetic);
            if !ordinal || PrintedMove::parse(self.dialect, rest).is_ok() {
                self.has_dots |= number.dotted;
                return Some((rest, Kind::Number(number)));
            }
        }
        // `#2` is a stipulation and `+wPe4` a twin.
        let (rest, marks) = Marks::parse(text).ok()?;
        Some(match marks.opinion.is_none() && rest.starts_with(char::is_alphanumeric) {
            true if text.starts_with('+') && rest.starts_with(char::is_lowercase) => {
                (rest.trim_start_matches(|c: char| c.is_alphanumeric() || c == '/'), Kind::Prose)
            }
            true => (rest, Kind::Prose),
            false => (rest, Kind::Marks(marks)),
        })
    }
}

/// Takes the number of one of PGN's glyphs. `$1` to `$6` are `!`, `?`, `!!`, `??`, `!?` and `?!`.
fn glyph(text: &str) -> (&str, Option<Kind>) {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let opinion = match &text[..text.len() - rest.len()] {
        "1" | "3" => Opinion::Good,
        "2" | "4" | "6" => Opinion::Bad,
        "5" => Opinion::Doubtful,
        _ => return (rest, Some(Kind::Cue(Cue::Filler))),
    };
    (rest, Some(Kind::Marks(Marks { opinion: Some(opinion), ..Marks::default() })))
}

fn starts_with_digit(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit())
}

/// Takes a word that is no move.
fn word(text: &str) -> (&str, Option<Kind>) {
    let joins = |c: char| ":*×='".contains(c) || DASHES.contains(c);
    let length = text.find(|c: char| !c.is_alphanumeric() && !joins(c)).unwrap_or(text.len());
    let word = text[..length].trim_end_matches(joins);
    let rest = &text[word.len()..];
    let kind = match cue(word) {
        // An abbreviation's full stop ends no sentence.
        Some(cue) => return (rest.strip_prefix(". ").unwrap_or(rest), Some(Kind::Cue(cue))),
        // "C+" is "tested by computer".
        None if word == "C" && rest.starts_with('+') => return (&rest[1..], Some(Kind::Prose)),
        None if is_garbled(word, rest) => Kind::Garbled,
        // A single letter is the label of a theme.
        None if word.chars().count() == 1 => Kind::Cue(Cue::Filler),
        None => Kind::Prose,
    };
    (rest, Some(kind))
}

/// Whether a word is more like a move than like prose: `Qz9`, `Kd44`, `Qd#`, `0-0-0-0`.
fn is_garbled(word: &str, rest: &str) -> bool {
    let longest_run = word.split(|c: char| !c.is_lowercase()).map(|run| run.chars().count()).max();
    let is_ordinal =
        word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(char::is_alphabetic);
    let is_route = word.starts_with(char::is_alphabetic)
        && word.matches(|c| DASHES.contains(c) || "x:*×".contains(c)).count() > 2;
    longest_run <= Some(3)
        && !is_ordinal
        && (is_route || word.matches(|c: char| c.is_ascii_digit()).count() < 5)
        && (word.contains(|c: char| c.is_ascii_digit()) || rest.starts_with(['#', '+', '~']))
        && !(rest.starts_with('#') && starts_with_digit(&rest[1..]))
}
