//! Makes one file of a collection: its texts, a report, a column or a spreadsheet.

use std::io;

use base64::Engine as _;
use base64::prelude::BASE64_STANDARD;
use dawson_model::{InputError, Problem, Source};
use dawson_report::{Column, Document, Item, Markup, Medium, Naming, Rows, Sheet, Writer};
use dawson_verify::Verdict;
use serde::Deserialize;
use serde_json::{Value, json};

use super::import::as_remarks;
use super::test::Verdicts;
use super::{Failure, Listener, Text};
use crate::Engine;
use crate::batch::with_naming;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    form: Form,
    title: String,
    problems: Vec<Listed>,
    first_number: u32,
    notation: Option<String>,
    /// The time for each problem that has no verdict yet.
    seconds: Option<u32>,
}

#[derive(Deserialize)]
struct Listed {
    #[serde(flatten)]
    text: Text,
    /// The file and line from which it came.
    source: String,
    /// The warnings about its text in that file.
    notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Form {
    Collection,
    Report,
    WordColumn,
    LatexColumn,
    Sheet,
}

/// A problem with its verdict and what names its moves, or why it is refused.
type Checked<'a> = Result<(&'a Problem, &'a Verdict, Naming<'a>), &'a InputError>;

/// The bytes of the file, in Base64.
pub fn export(
    order: &Order,
    verdicts: &Verdicts,
    engine: &Engine,
    listener: &Listener,
) -> Result<Value, Failure> {
    let notation = order.notation.as_deref().map(str::parse).transpose().map_err(Failure::new)?;
    let each = |add: &mut dyn FnMut(Checked<'_>) -> io::Result<()>| {
        for (done, listed) in order.problems.iter().enumerate() {
            if engine.cancel_token().is_cancelled() {
                return Err(io::ErrorKind::Interrupted.into());
            }
            let progress = json!({ "done": done, "total": order.problems.len(), "play": "" });
            listener(json!({ "progress": progress }).to_string());
            let source = Source { file: listed.source.as_str().into(), line: 0 };
            let checked = listed.text.problem().and_then(|problem| {
                Ok((verdicts.of(&listed.text, &problem, order.seconds, engine)?, problem))
            });
            let (verdict, mut problem) = match checked {
                Ok((verdict, problem)) => (verdict, Problem { source, ..problem }),
                Err(error) => {
                    add(Err(&InputError { source, ..error }))?;
                    continue;
                }
            };
            problem.warnings.extend_from_slice(&listed.notes);
            let mut verdict = Verdict::clone(&verdict);
            engine.clone().with_seconds(order.seconds).search(&problem, |settings| {
                if matches!(order.form, Form::WordColumn | Form::LatexColumn) {
                    let open = |twin: &_| dawson_engines::solver(twin, settings);
                    dawson_report::add_variations(&problem, &mut verdict, &open);
                }
                with_naming(notation, settings, |naming| add(Ok((&problem, &verdict, naming))))
            })?;
        }
        Ok(())
    };
    let (first, mut bytes) = (order.first_number.into(), Vec::new());
    let written = match order.form {
        Form::Collection => return Ok(BASE64_STANDARD.encode(collection(&order.problems)).into()),
        Form::Report => {
            let mut document = Document::new(Markup::Html, order.title.clone(), first);
            let added = each(&mut |checked| match checked {
                Ok((problem, verdict, naming)) => {
                    document.add(Writer::new(Markup::Html, problem, naming).verdict(verdict))
                }
                Err(error) => document.refuse(error),
            });
            added.and_then(|()| document.write(false, &mut bytes))
        }
        Form::WordColumn | Form::LatexColumn => {
            let medium = if order.form == Form::WordColumn { Medium::Word } else { Medium::Latex };
            let mut column = Column::new(medium, first, notation);
            let added = each(&mut |checked| {
                column.add(checked.map_or_else(Item::refusal, |(problem, verdict, naming)| {
                    Item::new(medium, problem, verdict, &naming)
                }))
            });
            added.and_then(|()| column.write(false, &mut bytes))
        }
        Form::Sheet => Sheet::begin(first, &mut bytes).and_then(|mut sheet| {
            each(&mut |checked| {
                let rows = checked.map_or_else(Rows::refusal, |it| Rows::of(it.0, it.1));
                sheet.add(&rows, &mut bytes)
            })
        }),
    };
    written.map(|()| BASE64_STANDARD.encode(bytes).into()).map_err(Failure::new)
}

/// One file in Popeye's language. A text in another format is kept as remarks.
fn collection(problems: &[Listed]) -> String {
    let framed = |Listed { text, .. }: &Listed| {
        text.sketch().map_or_else(|| as_remarks(&text.text).text, |sketch| sketch.framed())
    };
    let joined = problems.iter().map(framed).collect::<String>();
    // Popeye itself stops at the first `EndProblem`.
    joined.replace("\nEndProblem\nBeginProblem\n", "\n\nNextProblem\n")
}
