//! Cuts a file into problems, and goes on after a bad one.

use std::sync::Arc;

use dawson_model::Language;

use super::closing::{Closing, closing};
use super::commands::{Command, END, NEXT};
use super::opening::{self, Opening};
use super::{Conditions, Parser};
use crate::draft::Draft;
use crate::fault::Reading;
use crate::keywords::Spelling;
use crate::text::{Lines, Word, Words};

/// Where the reader is in the file.
#[derive(Clone, Copy)]
enum Place {
    Top,
    Inside(Language),
    AfterEnd,
    Bottom,
}

/// Where the commands of a problem stand.
pub(crate) struct Span {
    pub language: Language,
    pub first: Word,
    /// The word that closes the problem, unless the end of the file does.
    pub closing: Option<Word>,
}

/// The problems of a file in Popeye's language.
pub(crate) struct PopeyeFile {
    words: Words,
    conditions: Arc<Conditions>,
    place: Place,
    /// A protocol stays open for the problems after its own, up to `EndProblem`.
    protocol: Option<(usize, String)>,
    /// That of the problem read last.
    pub span: Option<Span>,
}

impl PopeyeFile {
    pub fn new(lines: Lines, conditions: Arc<Conditions>) -> Self {
        Self { words: Words::new(lines), conditions, place: Place::Top, protocol: None, span: None }
    }

    /// The next problem, unless it has no word at all.
    fn problem(&mut self, language: Language) -> Option<Reading<Draft>> {
        let Some(first) = self.words.peek() else {
            self.place = Place::Bottom;
            return self.words.fault.take().map(Err);
        };
        self.words.forget();
        if let Ok(Some(closing)) = closing(&mut self.words, language) {
            self.close(closing);
            return self.words.fault.take().map(Err);
        }
        self.words.rewind();
        let mut draft = Draft::new(first.line(), language);
        draft.problem.protocol = self.protocol.clone();
        let mut parser = Parser::new(&mut self.words, language, &self.conditions);
        let read = parser.problem(&mut draft);
        let mut latest = parser.latest;
        self.protocol.clone_from(&draft.problem.protocol);
        let closing = read.as_ref().ok().copied().unwrap_or_else(|| {
            self.words.rewind();
            self.skip_problem(language, &mut latest)
        });
        self.span = Some(Span { language, first, closing: latest });
        self.close(closing);
        Some(self.words.fault.take().map_or(read.map(|_| draft), Err))
    }

    fn close(&mut self, closing: Closing) {
        self.place = match closing {
            Closing::Next => return,
            Closing::End => Place::AfterEnd,
            Closing::Begin(language) => Place::Inside(language),
        };
        self.protocol = None;
    }

    /// Passes over a bad problem, and returns the command that closes it. `latest` gets its word.
    fn skip_problem(&mut self, language: Language, latest: &mut Option<Word>) -> Closing {
        while let Some(word) = self.words.approach() {
            *latest = Some(word.clone());
            self.words.forget();
            let is_sure = word.starts_line() || word.text().len() > 3;
            if is_sure && let Ok(Some(closing)) = closing(&mut self.words, language) {
                return closing;
            }
            self.words.rewind();
            self.words.next();
            let is_end = Spelling::of(&word, language).is(END[language as usize]);
            match opening::command(&word, language) {
                Some(Command::Text(_)) if is_sure => drop(self.words.rest_of_line()),
                Some(Command::End) if is_end && word.starts_line() => return Closing::End,
                None if is_misspelt_next(&word, language)
                    && opening::at_command_or_line_end(&mut self.words, language) =>
                {
                    return Closing::Next;
                }
                _ => {}
            }
        }
        *latest = None;
        Closing::End
    }
}

/// A slip in `NextProblem` spoils the problem before it, but need not spoil the one after.
fn is_misspelt_next(word: &Word, language: Language) -> bool {
    let name = NEXT[language as usize];
    let is_close = word.starts_line() && word.text().len().abs_diff(name.len()) <= 1;
    is_close && Spelling::of(word, language).nearest([name]).is_some()
}

impl Iterator for PopeyeFile {
    type Item = Reading<Draft>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Opening { language, outside } = match self.place {
                Place::Top => opening::open(&mut self.words),
                Place::AfterEnd => opening::reopen(&mut self.words),
                Place::Bottom => return None,
                Place::Inside(language) => match self.problem(language) {
                    Some(problem) => return Some(problem),
                    None => continue,
                },
            };
            self.place = language.map_or(Place::Bottom, Place::Inside);
            if let Some(fault) = outside {
                return Some(Err(fault));
            }
        }
    }
}
