//! One problem on the page.

use std::fmt::Write as _;
use std::io::{self, Write};

use dawson_model::{Colour, Diagram, Genre, Man, Problem, Twin};
use dawson_verify::Verdict;
use html_escape::encode_text;

use super::board::{Artist, lettered, picture};
use super::tree::{Node, Tree};
use super::{magic, printed};
use crate::Naming;
use crate::badge::Tone;
use crate::captions::{Caption, piece_count, rules};
use crate::rows::{Item, Row, Step};
use crate::scene::{Markings, Occupant, Scene};
use crate::writer::Layout;

/// A caption names no more twins than this. Each still has its heading in the play.
const MOST_TWINS: usize = 25;

/// Each button does what its key does.
const BUTTONS: &str = "<nav><p class=\"now\" aria-live=\"polite\"></p>\
    <button data-key=\"Escape\">Diagram</button><button data-key=\"ArrowLeft\">Back</button>\
    <button data-key=\"ArrowRight\">Next</button><button data-key=\"ArrowDown\">Next line</button></nav>";

pub(crate) struct Card {
    pub(super) artist: Artist,
    /// The diagram.
    board: String,
    tree: Tree,
    /// The start of each twin so far.
    starts: Vec<Node>,
    /// The twin's start, then the position after each move of the current line.
    line: Vec<Node>,
}

impl Card {
    pub fn new(problem: &Problem, naming: &Naming<'_>) -> Self {
        let mut artist = Artist::new(problem, naming);
        let board = Self::board(&mut artist, problem.shown(), &problem.shown().diagram);
        // The men of all twins get their figurines before any that appear only in play.
        for placed in problem.twins.iter().flat_map(|twin| &twin.diagram.men) {
            artist.figures.of(placed.man.walk);
        }
        Self { artist, board, tree: Tree::default(), starts: Vec::new(), line: Vec::new() }
    }

    fn board(artist: &mut Artist, twin: &Twin, diagram: &Diagram) -> String {
        artist.board(&Scene::new(twin, diagram), &Markings::of(twin))
    }

    fn step(&mut self, step: &Step, out: &mut dyn Write) -> io::Result<()> {
        self.line.truncate(step.depth + 1);
        let (node, attributes) =
            self.tree.child(&self.line[step.depth], &step.ply.mv, &mut self.artist);
        self.line.push(node);
        write!(out, "<button {attributes}>{}</button> ", encode_text(&step.text))
    }

    fn legend(&mut self) -> String {
        let mut legend = String::new();
        for walk in self.artist.figures.fairies() {
            let token = self.artist.token(Occupant::Man(Man::new(Colour::White, walk)));
            let _ = write!(
                legend,
                "<li><svg class=\"men\" viewBox=\"0 0 100 100\">{}</svg> {}",
                picture(&token),
                encode_text(&self.artist.figures.explanation(walk))
            );
        }
        for (letters, names) in lettered(self.artist.attributes) {
            let _ = write!(legend, "<li><b>{letters}</b> {}", names.get(self.artist.language));
        }
        legend
    }
}

/// One paragraph for each text.
fn paragraphs<T: AsRef<str>>(class: &str, texts: impl IntoIterator<Item = T>) -> String {
    let paragraph = |text: T| format!("<p class=\"{class}\">{}</p>", encode_text(&text));
    texts.into_iter().map(paragraph).collect()
}

/// The line under a board.
fn stipulation(text: &str, count: &str) -> String {
    format!("<p class=\"stipulation\"><b>{}</b> <span>{count}</span></p>", encode_text(text))
}

impl Layout for Card {
    /// A twin is a marker among the rows. It holds its own caption, and its own start if that is
    /// not the diagram.
    fn twin(
        &mut self,
        header: Option<&str>,
        twin: &Twin,
        start: &Diagram,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let node = self.tree.root(Scene::new(twin, start));
        let hidden = if header.is_some() { "" } else { " hidden" };
        write!(out, "<h3 class=\"twin\" data-node=\"{}\"{hidden}>", node.number)?;
        self.starts.push(node.clone());
        self.line = vec![node];
        let is_diagram = start.clone().sorted() == twin.diagram.clone().sorted();
        let board =
            Self::board(&mut self.artist, twin, if is_diagram { &twin.diagram } else { start });
        write!(out, "<button>{}</button>", encode_text(header.unwrap_or_default()))?;
        let is_magic = twin.stipulation.genre == Genre::Magic;
        if !is_magic && (header.is_some() || board != self.board) {
            let label = header.map_or(String::new(), |_| format!("{}) ", twin.label));
            write!(
                out,
                "<template>{}{}<div class=\"rules\">{}</div></template>",
                if board == self.board { "" } else { &board },
                stipulation(&(label + &twin.stipulation.text), &piece_count(&twin.diagram)),
                paragraphs("rule", rules(twin, self.artist.language)),
            )?;
        }
        writeln!(out, "</h3>")
    }

    fn heading(&mut self, text: &str, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "<h4>{text}</h4>")
    }

    fn row(&mut self, row: &Row, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "<p class=\"row\" style=\"--indent:{}\">", row.indent)?;
        for item in &row.items {
            match item {
                Item::Word(word) => write!(out, "<i>{word}</i> ")?,
                Item::Step(step) => self.step(step, out)?,
            }
        }
        writeln!(out, "</p>")
    }

    fn note(&mut self, tone: Tone, label: &str, text: &str, out: &mut dyn Write) -> io::Result<()> {
        let label = if label.is_empty() { String::new() } else { format!("<b>{label}</b> ") };
        writeln!(out, "<p class=\"note {}\">{label}{}</p>", tone.class(), encode_text(text))
    }

    fn printed(&mut self, verdict: &Verdict, out: &mut dyn Write) -> io::Result<()> {
        printed::write(verdict, &self.starts, (&mut self.tree, &mut self.artist), out)
    }

    fn figure(&mut self, problem: &Problem, caption: &Caption) -> String {
        let shown = problem.shown();
        let credits = [
            paragraphs("author", &problem.authors),
            paragraphs("origin", problem.origins.iter().chain(&problem.awards)),
            paragraphs("title", &problem.titles),
        ];
        let twins = caption.twins.iter().take(MOST_TWINS).map(String::as_str);
        let more = (caption.twins.len() > MOST_TWINS).then_some("…");
        let (board, count, buttons) = match shown.stipulation.genre {
            Genre::Magic => (magic::tables(problem), String::new(), ""),
            _ => (self.board.clone(), piece_count(&shown.diagram), BUTTONS),
        };
        format!(
            "<figure><div class=\"credits\">{}</div>\n<div class=\"stage\">\
             <div class=\"frame\">{board}</div>\n{}{buttons}</div>\
             <figcaption><div class=\"rules\">{}</div>{}<ul>{}</ul></figcaption></figure>\n",
            credits.concat(),
            stipulation(&caption.stipulation, &count),
            paragraphs("rule", &caption.conditions),
            paragraphs("twinning", twins.chain(more)),
            self.legend(),
        )
    }
}
