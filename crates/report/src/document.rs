//! A whole report, collected problem by problem.

use std::collections::BTreeMap;
use std::io::{self, Write};

use dawson_model::{InputError, Source};

use crate::badge::{Badge, Tone};
use crate::{Markup, Spool, html, latex};

/// One problem's part of a report.
pub struct Entry {
    pub(crate) source: Source,
    /// What the index calls it: its authors or else its title, if it has any.
    pub(crate) name: String,
    /// Where it was published.
    pub(crate) origin: String,
    pub(crate) stipulation: String,
    pub(crate) badges: Vec<Badge>,
    /// The markup of the diagram with its credits and caption.
    pub(crate) figure: String,
    /// The markup of the findings and the play.
    pub(crate) play: Spool,
}

impl Entry {
    /// What it says of the problem in a few words.
    pub fn badges(&self) -> &[Badge] {
        &self.badges
    }

    /// The markup of its diagram, and that of its play.
    pub fn into_markup(self) -> io::Result<(String, String)> {
        let mut play = Vec::new();
        self.play.pour(&mut play)?;
        Ok((self.figure, String::from_utf8_lossy(&play).into_owned()))
    }

    /// That of its gravest badge.
    pub fn tone(&self) -> Tone {
        self.badges.iter().map(|badge| badge.tone).min().unwrap_or(Tone::Plain)
    }
}

/// What a report says before its first problem.
#[derive(Default)]
pub(crate) struct Overview {
    pub title: String,
    pub problems: u64,
    /// How many problems bear each badge. A mere number of solutions is not tallied.
    pub tally: BTreeMap<Badge, u64>,
    /// Whether the run was stopped, so that later problems may be missing.
    pub interrupted: bool,
}

/// Entries that are shown together, with their rows in the index.
#[derive(Default)]
pub(crate) struct Pile {
    pub index: Spool,
    pub entries: Spool,
}

/// Takes a run's problems in input order, and writes the report once it has them all.
pub struct Document {
    markup: Markup,
    first_number: u64,
    overview: Overview,
    /// A page shows faults first, then open questions. LaTeX keeps the order of the input.
    piles: BTreeMap<Tone, Pile>,
}

impl Document {
    /// A report without problems.
    pub fn new(markup: Markup, title: String, first_number: u64) -> Self {
        Self {
            markup,
            first_number,
            overview: Overview { title, ..Overview::default() },
            piles: BTreeMap::new(),
        }
    }

    /// Adds the next problem.
    pub fn add(&mut self, entry: Entry) -> io::Result<()> {
        let number = self.first_number + self.overview.problems;
        self.overview.problems += 1;
        for badge in entry.badges.iter().filter(|badge| badge.tone != Tone::Plain) {
            *self.overview.tally.entry(badge.clone()).or_default() += 1;
        }
        match self.markup {
            Markup::Html => {
                let pile = self.piles.entry(entry.tone().min(Tone::Good)).or_default();
                html::add(number, entry, pile)
            }
            Markup::Latex => latex::add(number, entry, self.piles.entry(Tone::Plain).or_default()),
        }
    }

    /// Adds a refusal in the place of the next problem.
    pub fn refuse(&mut self, error: &InputError) -> io::Result<()> {
        let mut play = Spool::default();
        match self.markup {
            Markup::Html => html::refusal(error, &mut play),
            Markup::Latex => latex::refusal(error, &mut play),
        }?;
        self.add(Entry {
            source: error.source.clone(),
            name: String::new(),
            origin: String::new(),
            stipulation: String::new(),
            badges: vec![Badge::new(Tone::Fault, "refused")],
            figure: String::new(),
            play,
        })
    }

    /// Writes the report.
    pub fn write(mut self, interrupted: bool, out: &mut dyn Write) -> io::Result<()> {
        self.overview.interrupted = interrupted;
        let piles = self.piles.into_values().collect();
        match self.markup {
            Markup::Html => html::page(&self.overview, piles, out),
            Markup::Latex => latex::document(&self.overview, piles, out),
        }?;
        out.flush()
    }
}
