//! Turns one problem's solutions (`solutions`), or the verdict on it (`verdict`), into an entry.

mod solutions;
mod verdict;

use std::io::{self, Write};

use dawson_model::{Diagram, Genre, Problem, Twin};
use dawson_output::notation::ply_text;
use dawson_verify::{Namer, Verdict};

use crate::badge::{Badge, Tone};
use crate::captions::{self, Caption};
use crate::remarks::Remark;
use crate::rows::{Item, Row};
use crate::{Entry, Markup, Naming, Spool, html, latex};

/// How one markup shows a problem.
pub(crate) trait Layout: Send {
    /// Opens a twin whose play begins in `start`. A problem without twins has no `header`.
    fn twin(
        &mut self,
        header: Option<&str>,
        twin: &Twin,
        start: &Diagram,
        out: &mut dyn Write,
    ) -> io::Result<()>;
    /// Names the kind of play that follows.
    fn heading(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()>;
    fn row(&mut self, row: &Row, out: &mut dyn Write) -> io::Result<()>;
    fn note(&mut self, tone: Tone, label: &str, text: &str, out: &mut dyn Write) -> io::Result<()>;
    /// Shows the printed solution as it was typed. All twins have been opened by then.
    fn printed(&mut self, verdict: &Verdict, out: &mut dyn Write) -> io::Result<()>;
    /// The diagram with its credits and caption. It is asked for last, so that its legend can
    /// name the men who appear only in play.
    fn figure(&mut self, problem: &Problem, caption: &Caption) -> String;
}

/// Writes a problem's play to a [`Spool`], and then makes an [`Entry`] of that.
pub struct Writer<'a> {
    problem: &'a Problem,
    naming: Naming<'a>,
    layout: Box<dyn Layout>,
    /// The namer, the genre and the last heading of the twin that is open.
    namer: Option<Namer>,
    genre: Genre,
    heading: &'static str,
    search: solutions::Search,
    badges: Vec<Badge>,
    is_sound: bool,
}

impl<'a> Writer<'a> {
    /// A writer of one problem's entry.
    pub fn new(markup: Markup, problem: &'a Problem, naming: Naming<'a>) -> Self {
        Self {
            problem,
            naming,
            layout: match markup {
                Markup::Html => Box::new(html::Card::new(problem, &naming)),
                Markup::Latex => Box::new(latex::Listing::new(problem, &naming)),
            },
            namer: None,
            genre: problem.shown().stipulation.genre,
            heading: "",
            search: solutions::Search::default(),
            badges: Vec::new(),
            is_sound: false,
        }
    }

    /// The entry of a problem that was solved into `play`.
    pub fn entry(mut self, play: Spool) -> Entry {
        let caption =
            Caption { is_sound: self.is_sound, ..Caption::new(self.problem, &self.naming) };
        Entry {
            source: self.problem.source.clone(),
            name: captions::name(self.problem),
            origin: self.problem.origins.join(", "),
            figure: self.layout.figure(self.problem, &caption),
            stipulation: caption.stipulation,
            badges: self.badges,
            play,
        }
    }

    /// Shows the problem's remarks, clues and warnings.
    fn preface(&mut self, out: &mut dyn Write) -> io::Result<()> {
        for remark in &self.problem.remarks {
            self.layout.note(Tone::Plain, "", remark, out)?;
        }
        let clues: Vec<_> = self.problem.printed.clues.iter().map(|it| it.1.as_str()).collect();
        if !clues.is_empty() {
            self.layout.note(Tone::Plain, "clues", &clues.join("\n"), out)?;
        }
        Remark::warnings(self.problem).try_for_each(|warning| self.remark(&warning, out))
    }

    /// Opens a twin. A solver can take milliseconds to make, so only one that `has_play` gets one.
    fn open_twin(&mut self, twin: &Twin, has_play: bool, out: &mut dyn Write) -> io::Result<()> {
        let solver = has_play.then(|| (self.naming.open)(twin).ok()).flatten();
        let start = (solver.as_ref())
            .map(|solver| solver.diagram(&solver.start(twin.stipulation.starter)))
            .unwrap_or_else(|| twin.diagram.clone());
        let notation = self.naming.notation_of(self.problem);
        self.namer = solver.map(|solver| Namer::new(solver, twin, notation));
        (self.genre, self.heading) = (twin.stipulation.genre, "");
        let header = self.problem.is_twinned().then(|| captions::header(twin, notation));
        self.layout.twin(header.as_deref(), twin, &start, out)
    }

    /// Shows a remark, with the play that belongs to it.
    fn remark(&mut self, remark: &Remark, out: &mut dyn Write) -> io::Result<()> {
        self.layout.note(remark.tone, &remark.label, &remark.text, out)?;
        self.row(Row::line(&remark.line, self.genre), out)?;
        let mut corrected = Row::line(&remark.corrected, self.genre);
        if !corrected.items.is_empty() {
            corrected.items.insert(0, Item::Word("corrected:"));
        }
        self.row(corrected, out)
    }

    fn rows(
        &mut self,
        heading: &'static str,
        rows: Vec<Row>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if std::mem::replace(&mut self.heading, heading) != heading {
            self.layout.heading(heading, out)?;
        }
        rows.into_iter().try_for_each(|row| self.row(row, out))
    }

    fn row(&mut self, mut row: Row, out: &mut dyn Write) -> io::Result<()> {
        let mut after_opening = false;
        for item in &mut row.items {
            let Item::Step(step) = item else {
                after_opening = false;
                continue;
            };
            let number = match (step.ply.opens, after_opening) {
                (true, _) => format!("{}.", step.ply.number),
                (false, false) => format!("{}...", step.ply.number),
                (false, true) => String::new(),
            };
            let name = (self.namer.as_mut().and_then(|namer| namer.name(step.depth, &step.ply.mv)))
                .unwrap_or_else(|| ply_text(step.ply, self.naming.language_of(self.problem)));
            step.text = format!("{number}{name}{}", step.mark);
            after_opening = step.ply.opens;
        }
        if row.items.is_empty() { Ok(()) } else { self.layout.row(&row, out) }
    }
}
