//! Cuts a file into problems, and goes on after a bad one.

use std::sync::Arc;

use dawson_model::Language;

use super::commands::{Command, NEXT};
use super::{Conditions, Parser, opening};
use crate::draft::Draft;
use crate::fault::{Fault, Reading};
use crate::keywords::Spelling;
use crate::text::{Lines, Word, Words};

/// The problems of a file in Popeye's language.
pub(crate) struct PopeyeFile {
    words: Words,
    conditions: Arc<Conditions>,
    /// Known once the first problem has been asked for.
    language: Option<Language>,
    /// A protocol stays open for the problems after its own.
    protocol: Option<(usize, String)>,
    ended: bool,
}

impl PopeyeFile {
    pub fn new(lines: Lines, conditions: Arc<Conditions>) -> Self {
        Self { words: Words::new(lines), conditions, language: None, protocol: None, ended: false }
    }

    /// The next problem, unless it has no word at all.
    fn problem(&mut self, language: Language) -> Option<Reading<Draft>> {
        let first = self.words.peek();
        let mut draft = Draft::new(first.as_ref().map_or(0, Word::line), language);
        draft.problem.protocol = self.protocol.clone();
        let read = Parser::new(&mut self.words, language, &self.conditions).problem(&mut draft);
        self.protocol.clone_from(&draft.problem.protocol);
        let closing = match &read {
            Ok(closing) => *closing,
            Err(_) => {
                self.words.rewind();
                self.skip_problem(language)
            }
        };
        self.ended = closing == Command::End;
        if let Some(fault) = self.words.fault.take() {
            return Some(Err(fault));
        }
        let closes = |word: &Word| opening::command(word, language) == Some(closing);
        first.filter(|first| !closes(first)).map(|_| read.map(|_| draft))
    }

    /// Passes over a bad problem, and returns the command that closes it.
    fn skip_problem(&mut self, language: Language) -> Command {
        while let Some(word) = self.words.next() {
            self.words.forget();
            let sure = word.starts_line() || word.text().len() > 3;
            let command = opening::command(&word, language).filter(|_| sure);
            match command.or_else(|| misspelt_next(&word, language)) {
                Some(Command::Text(_)) => drop(self.words.rest_of_line()),
                Some(Command::Begin) if word.starts_line() && word.text().len() > 3 => {
                    return Command::Next;
                }
                Some(closing @ (Command::Next | Command::End))
                    if opening::at_command_or_line_end(&mut self.words, language)
                        || Spelling::of(&word, language).is(NEXT[language as usize]) =>
                {
                    return closing;
                }
                _ => {}
            }
        }
        Command::End
    }

    /// Notes a second `BeginProblem` on the last problem before it.
    fn note_later_beginning(&mut self, last: Reading<Draft>) -> Reading<Draft> {
        let Some(word) = opening::later_beginning(&mut self.words) else { return last };
        let note = format!(
            "{word} on line {} is ignored, with all after it, because the input has ended; \
             put NextProblem between problems",
            word.line()
        );
        let mut draft = last.map_err(|fault| fault.with_note(&note))?;
        draft.warnings.push(Fault::at(&word, note));
        Ok(draft)
    }
}

/// A slip in `NextProblem` spoils the problem before it, but need not spoil the one after.
fn misspelt_next(word: &Word, language: Language) -> Option<Command> {
    let name = NEXT[language as usize];
    let close = word.starts_line() && word.text().len().abs_diff(name.len()) <= 1;
    close.then(|| Spelling::of(word, language).nearest([name])).flatten().map(|_| Command::Next)
}

impl Iterator for PopeyeFile {
    type Item = Reading<Draft>;

    fn next(&mut self) -> Option<Self::Item> {
        let language = *self.language.get_or_insert_with(|| opening::open(&mut self.words));
        while !self.ended {
            match self.problem(language) {
                Some(last) if self.ended => return Some(self.note_later_beginning(last)),
                Some(problem) => return Some(problem),
                None => {}
            }
        }
        None
    }
}
