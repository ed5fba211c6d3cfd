//! The text of one problem as the page holds it, and why it may be refused.

use std::fmt::Display;
use std::sync::{Arc, LazyLock};

use dawson_input::Sketch;
use dawson_model::vocabulary::Vocabulary;
use dawson_model::{InputError, Problem};
use serde::{Deserialize, Serialize};

/// The most bytes in the text of one problem.
pub const LONGEST: usize = 200_000;

pub static VOCABULARY: LazyLock<Arc<Vocabulary>> =
    LazyLock::new(|| Arc::new(dawson_engines::vocabulary()));

#[derive(Clone, Deserialize, PartialEq, Eq, Hash)]
pub struct Text {
    pub text: String,
    /// The suffix of a file that would hold it.
    pub format: String,
}

/// Why a request is not met.
#[derive(Debug, Serialize)]
pub struct Failure {
    message: String,
    /// The line at fault, from 1; 0 if there is none.
    line: usize,
    excerpt: Option<String>,
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), line: 0, excerpt: None }
    }
}

impl From<InputError> for Failure {
    fn from(InputError { source, message, excerpt }: InputError) -> Self {
        Self { message, line: source.line, excerpt }
    }
}

impl Text {
    pub fn popeye(text: String) -> Self {
        Self { text, format: "inp".to_owned() }
    }

    fn name(&self) -> String {
        format!("text.{}", self.format)
    }

    fn refusal(&self, line: usize, message: &str) -> InputError {
        let source = dawson_model::Source { file: self.name().into(), line };
        InputError { source, message: message.to_owned(), excerpt: None }
    }

    /// Its first two problems, or why they are refused. There is at least one.
    pub fn entries(&self) -> Vec<Result<Problem, InputError>> {
        if self.text.len() > LONGEST {
            let message = format!("the text of a problem may have at most {LONGEST} letters");
            return vec![Err(self.refusal(0, &message))];
        }
        dawson_input::read_text(&self.name(), &self.text, VOCABULARY.clone()).take(2).collect()
    }

    /// Its one problem. A second is refused, since a verdict would seem to speak of both.
    pub fn problem(&self) -> Result<Problem, InputError> {
        self.only(self.entries())
    }

    /// The one problem among its `entries`.
    pub fn only(
        &self,
        mut entries: Vec<Result<Problem, InputError>>,
    ) -> Result<Problem, InputError> {
        if let [_, second] = &entries[..] {
            let line = second.as_ref().map_or_else(|it| it.source.line, |it| it.source.line);
            return Err(self.refusal(line, "the text holds more than one problem"));
        }
        let mut problem = entries.swap_remove(0)?;
        let file = self.name() + ":";
        for warning in &mut problem.warnings {
            *warning = warning.replacen(&file, "line ", 1);
        }
        Ok(problem)
    }

    /// Its commands, if it is in Popeye's language.
    pub fn sketch(&self) -> Option<Sketch> {
        Sketch::new(&self.name(), Some(&self.text).filter(|it| it.len() <= LONGEST)?, &VOCABULARY)
    }
}
