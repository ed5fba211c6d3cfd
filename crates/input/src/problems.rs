//! The problems of a file, one at a time.

use std::io::Read;
use std::iter;
use std::path::Path;
use std::sync::Arc;

use dawson_model::vocabulary::Vocabulary;
use dawson_model::{InputError, Problem};

use crate::draft::Draft;
use crate::fault::{Fault, Reading};
use crate::folders::suffix;
use crate::formats;
use crate::popeye::{Conditions, PopeyeFile};
use crate::text::Lines;

const MOST_PROBLEMS: usize = 10_000_000;

type Drafts = Box<dyn Iterator<Item = Reading<Draft>> + Send>;

/// The problems of one file, read as they are asked for. A bad problem is one error in its place.
pub struct Problems {
    file: Arc<str>,
    drafts: Drafts,
    count: usize,
}

impl Problems {
    fn new(name: &str, suffix: &str, lines: Reading<Lines>, vocabulary: &Vocabulary) -> Self {
        let conditions = Arc::new(Conditions::new(vocabulary));
        let drafts: Drafts = match (lines, suffix) {
            (Err(fault), _) => Box::new(iter::once(Err(fault))),
            (Ok(lines), "olv") => Box::new(formats::olive(lines, conditions)),
            (Ok(lines), "pgn") => Box::new(formats::pgn(lines, conditions)),
            (Ok(lines), "epd") => Box::new(formats::epd(lines, conditions)),
            (Ok(lines), "fen") => Box::new(formats::fen(lines, conditions)),
            (Ok(lines), _) => Box::new(PopeyeFile::new(lines, conditions)),
        };
        Self { file: name.into(), drafts, count: 0 }
    }
}

impl Iterator for Problems {
    type Item = Result<Problem, InputError>;

    fn next(&mut self) -> Option<Self::Item> {
        let draft = match self.drafts.next() {
            None if self.count > 0 => return None,
            None => Err(Fault::on_line(0, "no problem found")),
            Some(_) if self.count == MOST_PROBLEMS => {
                self.drafts = Box::new(iter::empty());
                Err(Fault::on_line(0, format!("more problems than the limit of {MOST_PROBLEMS}")))
            }
            Some(draft) => draft,
        };
        self.count += 1;
        let problem = draft.and_then(|draft| draft.finish(&self.file));
        Some(problem.map_err(|fault| fault.in_file(&self.file)))
    }
}

/// Reads a file. The suffixes `.olv`, `.pgn`, `.epd` and `.fen` pick those formats; any other file
/// is in Popeye's language.
pub fn read_file(path: &Path, vocabulary: Arc<Vocabulary>) -> Problems {
    let lines = match path.is_dir() {
        true => std::fs::read_dir(path)
            .map(|_| Lines::of_bytes(Vec::new()))
            .map_err(|error| Fault::on_line(0, format!("cannot be read: {error}"))),
        false => Lines::open(path),
    };
    Problems::new(&path.display().to_string(), &suffix(path), lines, &vocabulary)
}

/// Reads Popeye's language from a stream. A problem is given as soon as its last line has come.
pub fn read_stream(
    name: &str,
    bytes: Box<dyn Read + Send>,
    vocabulary: Arc<Vocabulary>,
) -> Problems {
    Problems::new(name, "", Ok(Lines::stream(bytes)), &vocabulary)
}

/// Reads text as [`read_file`] would read a file of this name.
pub fn read_text(name: &str, text: &str, vocabulary: Arc<Vocabulary>) -> Problems {
    read_bytes(name, text.into(), vocabulary)
}

/// Reads bytes as [`read_file`] would read a file of this name.
pub fn read_bytes(name: &str, bytes: Vec<u8>, vocabulary: Arc<Vocabulary>) -> Problems {
    Problems::new(name, &suffix(Path::new(name)), Ok(Lines::of_bytes(bytes)), &vocabulary)
}
