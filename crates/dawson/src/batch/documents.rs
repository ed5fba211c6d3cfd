//! The solutions or verdicts of a batch, as one document.

use std::io::Write;

use dawson_fairy::walks::CATALOGUE;
use dawson_model::{InputError, Problem, Walk};
use dawson_output::Summary;
use dawson_report::{
    Column, Document, Entry, Item, Markup, Medium, Naming, Rows, Sheet, Spool, Writer,
};
use dawson_search::{Portion, Settings};
use dawson_verify::{Notation, Verdict};

use super::runner::{Job, Report, Runner};
use super::{Batch, Ended, Input, Status, Task, solve, verify};
use crate::Checks;

/// A kind of document.
#[derive(Clone, Copy, Debug)]
pub enum Form {
    Report(Markup),
    Column(Medium),
    Sheet,
}

/// The title of the document that a task makes of some inputs.
pub fn title(task: Task, inputs: &[Input]) -> String {
    let subject = if matches!(task, Task::Verify(_)) { "Verification" } else { "Solutions" };
    match inputs {
        [only]
            if !only.is_stream()
                && let Some(name) = only.name().file_name() =>
        {
            format!("{subject}: {}", name.display())
        }
        _ => subject.to_owned(),
    }
}

/// Runs a batch whose output is a document. Only a report can be made without verdicts.
pub fn run(runner: Runner<'_>, form: Form, title: String, out: &mut (dyn Write + Send)) -> Ended {
    match (form, runner.batch.task) {
        (Form::Report(markup), _) => report(runner, markup, title, out),
        (Form::Column(medium), Task::Verify(checks)) => column(runner, medium, checks, out),
        (Form::Sheet, Task::Verify(checks)) => sheet(runner, checks, out),
        _ => unreachable!("the batch was checked"),
    }
}

fn report(
    runner: Runner<'_>,
    markup: Markup,
    title: String,
    out: &mut (dyn Write + Send),
) -> Ended {
    let (batch, cancel) = (runner.batch, runner.engine.cancel_token());
    let mut document = Document::new(markup, title, batch.first_number.into());
    let add = &mut |result: Result<Entry, InputError>, _: &mut dyn Write| match result {
        Ok(entry) => document.add(entry),
        Err(error) => document.refuse(&error),
    };
    let (status, added) = match batch.task {
        Task::Verify(checks) => {
            let make = |problem: &Problem, verdict: &Verdict, naming: Naming<'_>| {
                Writer::new(markup, problem, naming).verdict(verdict)
            };
            runner.run(&Verdicts { batch, checks, make }, out, add)
        }
        _ => runner.run(&Solutions(batch, markup), out, add),
    };
    (status, added.and_then(|()| document.write(cancel.is_cancelled(), out)))
}

fn column(
    runner: Runner<'_>,
    medium: Medium,
    checks: Checks,
    out: &mut (dyn Write + Send),
) -> Ended {
    let (batch, cancel) = (runner.batch, runner.engine.cancel_token());
    let mut column = Column::new(medium, batch.first_number.into(), batch.notation());
    let make = |problem: &Problem, verdict: &Verdict, naming: Naming<'_>| {
        Item::new(medium, problem, verdict, &naming)
    };
    let (status, added) = runner.run(&Verdicts { batch, checks, make }, out, &mut |item, _| {
        column.add(item.unwrap_or_else(|error| Item::refusal(&error)))
    });
    (status, added.and_then(|()| column.write(cancel.is_cancelled(), out)))
}

fn sheet(runner: Runner<'_>, checks: Checks, out: &mut (dyn Write + Send)) -> Ended {
    let (batch, cancel) = (runner.batch, runner.engine.cancel_token());
    let mut sheet = match Sheet::begin(batch.first_number.into(), out) {
        Ok(sheet) => sheet,
        Err(error) => return (Status::Good, Err(error)),
    };
    let make = |problem: &Problem, verdict: &Verdict, _: Naming<'_>| Rows::of(problem, verdict);
    let (status, added) = runner.run(&Verdicts { batch, checks, make }, out, &mut |rows, out| {
        sheet.add(&rows.unwrap_or_else(|error| Rows::refusal(&error)), out)
    });
    (status, added.and_then(|()| if cancel.is_cancelled() { sheet.interrupt(out) } else { Ok(()) }))
}

struct Solutions<'a>(&'a Batch, Markup);

impl Job for Solutions<'_> {
    type Outcome = (Summary, Entry);
    type Result = Entry;

    fn search(
        &self,
        problem: &Problem,
        settings: &Settings,
        _: &mut (dyn Write + Send),
    ) -> Result<Self::Outcome, InputError> {
        with_naming(self.0.notation(), settings, |naming| {
            let mut writer = Writer::new(self.1, problem, naming);
            let mut play = Spool::default();
            let summary = solve::solve(self.0, problem, settings, &mut writer, &mut play)?;
            Ok((summary, writer.entry(play)))
        })
    }

    fn report(
        &self,
        _: &Problem,
        (summary, entry): Self::Outcome,
        _: &mut dyn Write,
    ) -> Report<Entry> {
        solve::report(summary, entry)
    }
}

/// Verifies each problem, and has `make` turn the verdict into the problem's part of a document.
struct Verdicts<'a, F> {
    batch: &'a Batch,
    checks: Checks,
    make: F,
}

impl<T: Send, F: Fn(&Problem, &Verdict, Naming<'_>) -> T + Sync> Job for Verdicts<'_, F> {
    type Outcome = (Verdict, Settings);
    type Result = T;

    const CAN_RESTART: bool = true;
    /// The parts wait in memory.
    const MOST_WAITING: usize = 3000;

    fn search(
        &self,
        problem: &Problem,
        settings: &Settings,
        _: &mut (dyn Write + Send),
    ) -> Result<Self::Outcome, InputError> {
        let mut verdict = verify::verify(self.batch, self.checks, problem, settings)?;
        if let Some(Form::Column(_)) = self.batch.format.form() {
            // This search keeps the problem's limits, and is no part of a checkpoint or a merge.
            let control = settings.control.clone();
            let whole = Settings { control, portion: Portion::Whole, ..settings.without_search() };
            let open = |twin: &_| dawson_engines::solver(twin, &whole);
            dawson_report::add_variations(problem, &mut verdict, &open);
        }
        Ok((verdict, settings.clone()))
    }

    fn report(
        &self,
        problem: &Problem,
        (verdict, settings): Self::Outcome,
        _: &mut dyn Write,
    ) -> Report<T> {
        let part = with_naming(self.batch.notation(), &settings, |naming| {
            (self.make)(problem, &verdict, naming)
        });
        verify::report(&verdict, part)
    }
}

/// Lends what names a problem's men and moves. Moves that were found in time are still named after
/// the time is up.
pub fn with_naming<T>(
    notation: Option<Notation>,
    settings: &Settings,
    write: impl FnOnce(Naming<'_>) -> T,
) -> T {
    let untimed = settings.without_search();
    let open = |twin: &_| dawson_engines::solver(twin, &untimed);
    write(Naming { notation, open: &open, walk_name })
}

fn walk_name(walk: Walk) -> Option<&'static str> {
    CATALOGUE.iter().find(|rule| rule.walk == walk).map(|rule| rule.name)
}
