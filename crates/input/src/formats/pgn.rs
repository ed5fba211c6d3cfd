//! `.pgn`: each game is a problem, and its moves are the printed solution.

use std::collections::BTreeMap;
use std::iter::{self, Peekable};
use std::sync::Arc;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::character::complete::{anychar, char, space0};
use nom::combinator::{not, value};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::movetext::Movetext;
use super::{new_draft, parse, phrase, stipulate};
use crate::draft::{Draft, Setting};
use crate::fault::{Fault, Reading, quoted};
use crate::popeye::Conditions;
use crate::text::{Line, Lines, Word};

pub(crate) fn pgn(
    lines: Lines,
    conditions: Arc<Conditions>,
) -> impl Iterator<Item = Reading<Draft>> {
    let mut lines = lines.peekable();
    iter::from_fn(move || Some(Game::read(&mut lines)?.draft(&conditions)))
}

#[derive(Default)]
struct Game {
    line: usize,
    /// By their names in lower case.
    tags: BTreeMap<String, (usize, String)>,
    movetext: Movetext,
    /// The first line of moves after the result.
    stray_moves: Option<usize>,
    fault: Option<Fault>,
}

/// `[Name "value"]`. Many programs forget to escape a quotation mark in the value.
fn tag_pair(input: &str) -> IResult<&str, (&str, String)> {
    let name = take_while1(|c: char| c.is_alphanumeric() || c == '_');
    let close = || (char('"'), space0, char(']'));
    let escaped = alt((value('"', tag("\\\"")), value('\\', tag("\\\\"))));
    let character = alt((escaped, preceded(not(close()), anychar)));
    let text = delimited((space0, char('"')), many0(character), close()).map(String::from_iter);
    delimited((char('['), space0), (name, text), space0).parse(input)
}

impl Game {
    fn read(lines: &mut Peekable<Lines>) -> Option<Self> {
        let mut game = Self::default();
        while let Some(line) =
            lines.next_if(|line| !line.as_ref().is_ok_and(|line| game.ends_before(line)))
        {
            if let Err(fault) = line.and_then(|line| game.take(&line)) {
                game.fault.get_or_insert(fault);
            }
        }
        (!game.tags.is_empty() || game.movetext.started || game.fault.is_some()).then_some(game)
    }

    fn ends_before(&self, line: &Line) -> bool {
        let Ok((_, (name, _))) = tag_pair(line.text.trim_start()) else { return false };
        // A comment left open does not swallow the next game.
        let in_comment = self.movetext.in_comment && name != "Event";
        !in_comment && (self.movetext.started || self.tags.contains_key(&name.to_lowercase()))
    }

    fn take(&mut self, line: &Line) -> Reading<()> {
        let mut rest = line.text.trim_start();
        if self.line == 0 && !rest.is_empty() {
            self.line = line.number;
        }
        while rest.starts_with('[') && !self.movetext.in_comment {
            let unreadable = |_| {
                Fault::on_line(line.number, format!("the tag {} is not understood", quoted(rest)))
            };
            let (after, (name, value)) = tag_pair(rest).map_err(unreadable)?;
            self.tags.insert(name.to_lowercase(), (line.number, value));
            rest = after;
        }
        if self.movetext.closed && rest.starts_with("1.") {
            self.stray_moves.get_or_insert(line.number);
        }
        if line.text.starts_with('%') || self.movetext.closed {
            return Ok(());
        }
        self.movetext.read(line.number, rest)
    }

    /// A tag that says something: PGN writes question marks for what is unknown.
    fn tag(&self, name: &str) -> Option<(usize, &str)> {
        let (line, value) = self.tags.get(name)?;
        Some((*line, value.trim())).filter(|(_, value)| value.contains(|c| !"?.-".contains(c)))
    }

    /// A tag with a phrase such as "Mate in 2". `Event` and `Site` come last, since they may
    /// speak of a whole collection.
    fn phrased_tag(&self) -> Option<(usize, &str)> {
        let phrased = self.tags.iter().filter(|(_, (_, text))| phrase(text).is_some());
        let (_, (line, text)) =
            phrased.min_by_key(|(name, _)| matches!(name.as_str(), "event" | "site"))?;
        Some((*line, text))
    }

    fn stipulation(&self) -> Reading<(usize, String)> {
        let tagged = self.tag("stipulation").map(|(line, text)| (line, text.to_owned()));
        let phrased = || self.phrased_tag().and_then(|(line, text)| Some((line, phrase(text)?)));
        let played = || Some((self.tag("fen")?.0, format!("#{}", self.movetext.moves_to_mate()?)));
        tagged.or_else(phrased).or_else(played).ok_or_else(|| {
            let example = if self.tag("fen").is_some() { "#2" } else { "game" };
            let message = format!(
                "the game has no stipulation; add a tag such as [Stipulation \"{example}\"]"
            );
            Fault::on_line(self.line, message)
        })
    }

    fn draft(mut self, conditions: &Conditions) -> Reading<Draft> {
        if let Some(fault) = self.fault.take() {
            return Err(fault);
        }
        if let Some((line, variant)) = self.tag("variant")
            && !["standard", "chess", "normal", "from position"]
                .contains(&variant.to_lowercase().as_str())
        {
            return Err(Fault::on_line(
                line,
                format!("the variant {} is not supported", quoted(variant)),
            ));
        }
        let mut draft = new_draft(self.line);
        let (line, stipulation) = self.stipulation()?;
        stipulate(line, &stipulation, conditions, &mut draft)?;
        match self.tag("fen") {
            Some(fen) => {
                parse("FEN", [fen], conditions, |parser, name| parser.fen(name, &mut draft))?
            }
            None if stipulation.eq_ignore_ascii_case("game") => {}
            None => draft
                .settings
                .push(Setting::GameArray(Word::whole(self.line, "a game without FEN"))),
        }
        let rules = ["condition", "conditions", "option", "options"].map(|name| self.tag(name));
        parse("tag", rules.into_iter().flatten(), conditions, |parser, _| {
            parser.options_and_conditions(&mut draft)
        })?;
        if draft.conditions.is_empty()
            && self.tag("stipulation").is_none()
            && let Some((line, text)) = self.phrased_tag()
            && let Some(name) = conditions.named_in(text)
        {
            let message = format!("`{name}` is ignored here; a condition needs a Condition tag");
            draft.warnings.push(Fault::on_line(line, message));
        }
        let stray = "moves after the result are ignored; a new game needs its tags";
        draft.warnings.extend(self.stray_moves.map(|line| Fault::on_line(line, stray)));

        let text =
            |name| self.tag(name).map(|(_, text)| text).filter(|text| phrase(text).is_none());
        draft.problem.authors.extend(text("white").map(str::to_owned));
        let date = text("date").map(|date| date.trim_end_matches(['?', '.']));
        let origin: Vec<_> = [text("event"), text("site"), date].into_iter().flatten().collect();
        draft.problem.origins.extend((!origin.is_empty()).then(|| origin.join(", ")));
        draft.problem.printed.solution = self.movetext.lines(draft.opens_mid_move())?;
        Ok(draft)
    }
}
