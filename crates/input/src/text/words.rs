//! A cursor over the words of a problem.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use regex_lite::Regex;

use super::{Line, Lines, Supply, visible};
use crate::fault::{Fault, Reading, quoted};

/// A stretch of a line.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    line: Arc<Line>,
    range: Range<usize>,
}

impl Word {
    /// All of a value that another format holds.
    pub fn whole(number: usize, text: &str) -> Self {
        let text = visible(text);
        Self { range: 0..text.len(), line: Arc::new(Line { number, text }) }
    }

    pub fn text(&self) -> &str {
        &self.line.text[self.range.clone()]
    }

    pub fn line(&self) -> usize {
        self.line.number
    }

    /// The text of the line before and after the word.
    pub fn surroundings(&self) -> (&str, &str) {
        (&self.line.text[..self.range.start], &self.line.text[self.range.end..])
    }

    /// Where it starts in a text of tidied lines, which start at the offsets `lines`.
    pub fn offset(&self, lines: &[usize]) -> usize {
        lines[self.line.number - 1] + self.range.start
    }

    /// Whether it starts where the `other` word does.
    pub fn is_at(&self, other: &Self) -> bool {
        (self.line(), self.range.start) == (other.line(), other.range.start)
    }

    pub fn starts_line(&self) -> bool {
        self.surroundings().0.trim_end().is_empty()
    }

    /// The word that `part`, a slice of this one's text, is.
    pub fn part(&self, part: &str) -> Self {
        let start = self.range.start + (part.as_ptr().addr() - self.text().as_ptr().addr());
        Self { line: self.line.clone(), range: start..start + part.len() }
    }

    /// All of the line that the word is in.
    pub fn whole_line(&self) -> Self {
        Self { line: self.line.clone(), range: 0..self.line.text.len() }
    }

    /// The stretch from the start of this word to the end of `last`, a later word of its line.
    pub fn up_to(&self, last: &Self) -> Self {
        Self { line: self.line.clone(), range: self.range.start..last.range.end }
    }

    /// What is left of the word after its first `length` bytes.
    pub fn after(&self, length: usize) -> Self {
        self.part(&self.text()[length..])
    }

    /// The text with hyphens for a word processor's dashes.
    pub fn hyphenated(&self) -> Cow<'_, str> {
        match self.text() {
            text if text.is_ascii() => text.into(),
            text => text.replace(is_dash, "-").replace("<->", "<-->").into(),
        }
    }
}

/// Writes the word in back quotes, for a message.
impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quoted(self.text()))
    }
}

pub(crate) fn is_dash(c: char) -> bool {
    matches!(c, '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | ',' | ';')
}

/// A place to go back to.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mark {
    line: usize,
    offset: usize,
}

/// Words are read from the file only when asked for, and kept until [`Words::forget`].
#[derive(Default)]
pub(crate) struct Words {
    source: Option<Lines>,
    kept: Vec<Arc<Line>>,
    at: Mark,
    /// Where the cursor was at the last [`Words::forget`].
    oldest: Mark,
    /// The first line that could not be read, since this was last taken.
    pub fault: Option<Fault>,
}

impl Words {
    pub fn new(source: Lines) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    /// The words of values that another format holds, each with its line number.
    pub fn of<'a>(values: impl IntoIterator<Item = (usize, &'a str)>) -> Self {
        let kept = values.into_iter().map(|(number, text)| Word::whole(number, text).line);
        Self { kept: kept.collect(), ..Self::default() }
    }

    pub fn mark(&self) -> Mark {
        self.at
    }

    pub fn go_back(&mut self, mark: Mark) {
        self.at = mark;
    }

    /// Drops the lines before this one, and with them every mark.
    pub fn forget(&mut self) {
        self.kept.drain(..self.at.line);
        self.at.line = 0;
        self.oldest = self.at;
    }

    /// Goes back to where lines were last forgotten.
    pub fn rewind(&mut self) {
        self.at = self.oldest;
    }

    /// Whether asking for a word of a later line might wait for a user.
    pub fn may_wait(&self) -> bool {
        self.at.line + 1 >= self.kept.len() && self.source.as_ref().is_some_and(Lines::may_wait)
    }

    pub fn is_typed(&self) -> bool {
        self.source.as_ref().is_some_and(|lines| lines.supply == Supply::Typed)
    }

    /// Goes to the start of the next line. False at the end of the file.
    pub fn next_line(&mut self) -> bool {
        let wanted = if self.kept.is_empty() { 0 } else { self.at.line + 1 };
        if wanted == self.kept.len() {
            let Some(line) = self.source.as_mut().and_then(Iterator::next) else { return false };
            let line = line.unwrap_or_else(|fault| {
                self.fault.get_or_insert(fault);
                Line { number: 0, text: String::new() }
            });
            // One kept line stands for a whole run of blank ones.
            if self.kept.last().is_some_and(|last| last.text.chars().all(is_separator)) {
                self.kept.pop();
            }
            self.kept.push(Arc::new(line));
        }
        self.at = Mark { line: wanted.min(self.kept.len() - 1), offset: 0 };
        true
    }

    fn take_on_line(&mut self, ends: fn(char) -> bool) -> Option<Word> {
        let line = self.kept.get(self.at.line)?;
        let rest = line.text.get(self.at.offset..)?;
        let start = self.at.offset + rest.find(|c| !ends(c))?;
        let end = line.text[start..].find(ends).map_or(line.text.len(), |length| start + length);
        self.at.offset = end;
        Some(Word { line: line.clone(), range: start..end })
    }

    fn take(&mut self, ends: fn(char) -> bool) -> Option<Word> {
        loop {
            if let Some(word) = self.take_on_line(ends) {
                return Some(word);
            }
            if !self.next_line() {
                return None;
            }
        }
    }

    /// The next word. Commas and semicolons separate words, as spaces do.
    pub fn next(&mut self) -> Option<Word> {
        self.take(is_separator)
    }

    /// The next word, with any commas in it.
    pub fn next_with_commas(&mut self) -> Option<Word> {
        self.approach()?;
        let word = self.take(|c| matches!(c, ' ' | ';'))?;
        Some(word.part(word.text().trim_end_matches(is_separator)))
    }

    pub fn next_on_line(&mut self) -> Option<Word> {
        self.take_on_line(is_separator)
    }

    pub fn peek(&mut self) -> Option<Word> {
        let mark = self.mark();
        let word = self.next();
        self.go_back(mark);
        word
    }

    /// Runs a reader, and goes back if it finds nothing.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mark = self.mark();
        let found = read(self);
        if found.is_none() {
            self.go_back(mark);
        }
        found
    }

    /// What the next word means, if it means something to `read`. Only then is it taken.
    pub fn next_if<T>(&mut self, read: impl FnOnce(&Word) -> Option<T>) -> Option<T> {
        self.attempt(|words| read(&words.next()?))
    }

    /// Takes as many bytes of this line as `read` finds a meaning in, from the next word on.
    pub fn prefix<T>(
        &mut self,
        read: impl FnOnce(&Word) -> Option<(usize, T)>,
    ) -> Option<(Word, T)> {
        self.attempt(|words| {
            let first = words.next_on_line()?;
            let rest = first.whole_line().after(first.range.start);
            let (length, meaning) = read(&rest)?;
            words.at.offset = first.range.start + length;
            Some((rest.part(rest.text()[..length].trim_end()), meaning))
        })
    }

    /// Whether no word is left on this line.
    pub fn is_at_end_of_line(&mut self) -> bool {
        let mut is_at_end = false;
        self.attempt(|words| {
            is_at_end = words.next_on_line().is_none();
            None::<()>
        });
        is_at_end
    }

    /// Takes what `pattern`, which starts with `^`, matches from the next word of this line on.
    pub fn matching(&mut self, pattern: &Regex) -> Option<Word> {
        self.prefix(|rest| Some((pattern.find(rest.text())?.end(), ()))).map(|(word, ())| word)
    }

    /// Goes to the start of the next word, on whichever line that is, and returns the word.
    pub fn approach(&mut self) -> Option<Word> {
        let word = self.next()?;
        self.give_back(&word, word.text().len());
        Some(word)
    }

    /// The word that must follow a keyword.
    pub fn operand(&mut self, keyword: &Word, what: &str) -> Reading<Word> {
        self.next().ok_or_else(|| missing(keyword, what))
    }

    /// The number that must follow a keyword.
    pub fn number(&mut self, keyword: &Word) -> Reading<u32> {
        let word = self.operand(keyword, "a number")?;
        word.text().parse().map_err(|_| match word.text().bytes().all(|b| b.is_ascii_digit()) {
            true => Fault::at(&word, format!("{word} is over the limit of {}", u32::MAX)),
            false => Fault::at(&word, format!("{keyword} needs a whole number, not {word}")),
        })
    }

    /// Whether a comma follows the last word.
    pub fn at_comma(&self) -> bool {
        let rest = self.kept.get(self.at.line).and_then(|line| line.text.get(self.at.offset..));
        rest.is_some_and(|rest| rest.trim_start().starts_with(','))
    }

    /// The rest of the line without spaces at its ends, if there is any.
    pub fn rest_of_line(&mut self) -> Option<Word> {
        let rest = self.take_on_line(|_| false)?;
        Some(rest.part(rest.text().trim())).filter(|rest| !rest.text().is_empty())
    }

    /// Gives back the last `length` bytes of `word`, which was the last thing taken.
    pub fn give_back(&mut self, word: &Word, length: usize) {
        self.at.offset = word.range.end - length;
    }
}

/// The fault of a keyword at the end of the input.
pub(crate) fn missing(keyword: &Word, what: &str) -> Fault {
    Fault::at(keyword, format!("{keyword} must be followed by {what}"))
}
