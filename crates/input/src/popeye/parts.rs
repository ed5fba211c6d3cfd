//! Cuts the text of one problem into its commands, and reads on after a bad one.

use dawson_model::{Goal, Language};

use super::closing::closing;
use super::commands::{COMMANDS, Command};
use super::parser::List;
use super::{Conditions, Field, Parser, opening};
use crate::draft::Draft;
use crate::fault::Reading;
use crate::text::{Lines, Word, Words};

/// One command, up to the next.
pub(crate) struct Part {
    /// There is none for a command that no form shows.
    pub field: Option<Field>,
    pub text: String,
    /// What it gives its field. A FEN gives the words after its ranks.
    pub values: Vec<String>,
}

/// A text whose first problem is cut into its commands.
pub(crate) struct Parts {
    pub language: Language,
    /// The text before the first command.
    pub head: String,
    pub commands: Vec<Part>,
    /// The text from the command that closes the problem on.
    pub tail: String,
    /// Whether a command that sets up men cannot be read to its end.
    pub has_unread_men: bool,
}

/// Where a command starts.
struct Start {
    word: Word,
    command: Option<Command>,
    field: Option<Field>,
    /// Whether it goes on with a twin that another command has interrupted.
    resumes_twin: bool,
}

impl Parts {
    /// Cuts the text that has these `tidy` lines and that `source` reads. The draft holds all the
    /// commands that could be read.
    pub fn read(tidy: &[String], source: Lines, conditions: &Conditions) -> (Self, Draft) {
        let (mut text, mut lines) = (String::new(), Vec::new());
        for line in tidy {
            lines.push(text.len());
            text.extend([line, "\n"]);
        }
        let mut words = Words::new(source);
        let language = opening::open(&mut words).language.unwrap_or_default();
        let mut draft = Draft::new(1, language);
        let mut parser = Parser::new(&mut words, language, conditions);
        let (starts, has_unread_men) = parser.starts(&mut draft);
        let end = parser.latest.map_or(text.len(), |word| word.offset(&lines));

        let mut cuts: Vec<usize> = starts.iter().map(|it| it.word.offset(&lines)).collect();
        cuts.push(end);
        let named: Vec<usize> = draft.conditions.iter().map(|it| it.word.offset(&lines)).collect();
        let mut commands = Vec::<Part>::new();
        for (start, cut) in starts.iter().zip(cuts.windows(2)) {
            let (whole, operand) = (&text[cut[0]..cut[1]], cut[0] + start.word.text().len());
            let mut values = match (start.field, start.command) {
                (Some(Field::Twins), _) => vec![one_line(whole)],
                (Some(Field::Men), Some(Command::Fen)) => {
                    let fields = one_line(&text[operand..cut[1]]);
                    Vec::from_iter(fields.split_once(' ').map(|(_, rest)| rest.to_owned()))
                }
                (Some(Field::Men) | None, _) => Vec::new(),
                (Some(Field::Conditions), _) => {
                    let own = named.iter().copied().filter(|at| (operand..cut[1]).contains(at));
                    let cuts: Vec<_> = [operand].into_iter().chain(own).chain([cut[1]]).collect();
                    cuts.windows(2).map(|cut| one_line(&text[cut[0]..cut[1]])).collect()
                }
                _ => vec![text[operand..cut[1]].trim().replace('\n', " ")],
            };
            values.retain(|value| !value.is_empty());
            let twins = commands.iter_mut().filter(|part| part.field == Some(Field::Twins));
            if start.resumes_twin
                && let Some(twin) = twins.flat_map(|part| &mut part.values).next_back()
            {
                twin.extend(values.drain(..).map(|rest| format!(" {rest}")));
            }
            commands.push(Part { field: start.field, text: whole.to_owned(), values });
        }
        let (head, tail) = (text[..cuts[0]].to_owned(), text[end..].to_owned());
        (Self { language, head, commands, tail, has_unread_men }, draft)
    }
}

fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ").trim_matches([',', ';']).to_owned()
}

impl Parser<'_> {
    /// Reads a problem. Returns the starts of its commands, and whether some men were not read.
    fn starts(&mut self, draft: &mut Draft) -> (Vec<Start>, bool) {
        let (mut starts, mut has_unread_men) = (Vec::<Start>::new(), false);
        loop {
            self.latest = self.words.approach();
            let Some(word) = self.latest.clone() else { break };
            let mark = self.words.mark();
            let mut start = Start { word, command: None, field: None, resumes_twin: false };
            let is_bad = match self.one_command(&mut start, draft) {
                Ok(Step::Closed) => break,
                Ok(Step::Read) => false,
                Err(_) => true,
            };
            if is_bad {
                self.words.go_back(mark);
                self.skip_to_command();
            }
            let is_stray = is_bad && start.command.is_none() && start.field.is_none();
            let last = starts.last().and_then(|last| last.field);
            let field = if is_stray && self.list == List::Pieces { last } else { start.field };
            has_unread_men |= is_bad && field == Some(Field::Men);
            // The men and conditions before `a=>b` belong to position A, which is not the diagram.
            let is_a_to_b = || draft.stipulation().is_some_and(|it| it.has_goal(Goal::AToB));
            if start.field == Some(Field::Stipulation) && is_a_to_b() {
                for earlier in &mut starts {
                    earlier.field.take_if(|it| matches!(it, Field::Men | Field::Conditions));
                }
            }
            // A stray word belongs to the command on whose line it stands.
            if !is_stray || start.word.starts_line() || starts.is_empty() {
                starts.push(start);
            }
        }
        (starts, has_unread_men)
    }

    /// Reads one command, and notes in its `start` what it is before anything can fail.
    fn one_command(&mut self, start: &mut Start, draft: &mut Draft) -> Reading<Step> {
        (start.field, start.resumes_twin) = (Some(Field::Twins), true);
        self.resume_twin(draft)?;
        if self.words.approach().is_none_or(|next| !next.is_at(&start.word)) {
            return Ok(Step::Read);
        }
        start.resumes_twin = false;
        if self.labelled_twin(draft)? {
            return Ok(Step::Read);
        }
        start.field = None;
        if closing(self.words, self.language)?.is_some() {
            return Ok(Step::Closed);
        }
        self.words.approach();
        match self.keyword(COMMANDS)? {
            Some((command, word)) => {
                (start.command, start.field) = (Some(command), Field::of(command));
                self.command(command, &word, draft)?;
            }
            None => self.end()?,
        }
        Ok(Step::Read)
    }

    /// Goes to the next line that opens with a command.
    fn skip_to_command(&mut self) {
        let opens =
            |word: Word| word.text().len() > 2 && opening::command(&word, self.language).is_some();
        loop {
            self.words.rest_of_line();
            if self.words.approach().is_none_or(opens) {
                break;
            }
        }
    }
}

enum Step {
    Read,
    Closed,
}
