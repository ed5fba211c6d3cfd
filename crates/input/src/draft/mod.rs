//! A problem as typed, in any format, and its way to a [`Problem`].
//!
//! Commands come in any order, and a condition can change the board. So nothing is put on the board
//! until the whole problem has been read.

mod ranks;
mod rules;
mod setting;
mod twinning;

use std::sync::Arc;

use dawson_model::vocabulary::ConditionSyntax;
use dawson_model::{
    Attributes, Condition, Diagram, Genre, Geometry, Goal, Language, Man, Options, Problem, Side,
    Source, Square, Start, Twin, Walk,
};

pub(crate) use self::ranks::Ranks;
pub(crate) use self::setting::Setting;
use self::twinning::Stage;
pub(crate) use self::twinning::{Edit, TwinDraft};
use crate::fault::{Fault, Reading};
use crate::stipulation::Written;
use crate::text::Word;

/// A square, and where the input names it.
#[derive(Clone, Debug)]
pub(crate) struct Spot {
    pub square: Square,
    pub word: Word,
}

impl Spot {
    pub fn off_the_board(word: &Word) -> Fault {
        Fault::at(word, format!("the square {word} is off the board"))
    }

    fn on(&self, geometry: Geometry) -> Reading<Square> {
        if geometry.contains(self.square) {
            Ok(self.square)
        } else {
            Err(Self::off_the_board(&self.word))
        }
    }
}

/// A man in a list of pieces.
#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub man: Man,
    pub spot: Spot,
}

#[derive(Clone, Debug)]
pub(crate) struct Stipulated {
    pub written: Written,
    pub word: Word,
}

impl Stipulated {
    fn has_goal(&self, goal: Goal) -> bool {
        self.written.lower(&Options::default()).play.goals().contains(&goal)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Conditioned {
    pub condition: Condition,
    pub syntax: ConditionSyntax,
    pub word: Word,
    /// Those that its operands name.
    pub squares: Vec<Spot>,
}

#[derive(Debug, Default)]
pub(crate) struct Draft {
    /// Its texts. The twins are made by [`Draft::finish`].
    pub problem: Problem,
    pub settings: Vec<Setting>,
    /// Those that came before `a=>b`.
    position_a: Option<Vec<Setting>>,
    stipulation: Option<Stipulated>,
    pub conditions: Vec<Conditioned>,
    pub options: Options,
    /// The squares that the options name.
    pub named_squares: Vec<Spot>,
    /// What a FEN says.
    pub to_move: Option<Side>,
    pub zero_position: bool,
    pub twins: Vec<TwinDraft>,
    pub warnings: Vec<Fault>,
}

impl Draft {
    pub fn new(line: usize, language: Language) -> Self {
        let source = Source { line, ..Source::default() };
        Self { problem: Problem { source, language, ..Problem::default() }, ..Self::default() }
    }

    /// As in Popeye, the first stipulation counts, and `a=>b` makes the men so far position A.
    pub fn stipulate(&mut self, stipulated: Stipulated) {
        if let Some(first) = &self.stipulation {
            let message =
                format!("this stipulation is ignored: line {} has one", first.word.line());
            return self.warnings.push(Fault::at(&stipulated.word, message));
        }
        if stipulated.has_goal(Goal::AToB) {
            self.position_a = Some(std::mem::take(&mut self.settings));
        }
        self.stipulation = Some(stipulated);
    }

    pub fn add_conditions(&mut self, mut conditions: Vec<Conditioned>) {
        conditions
            .iter_mut()
            .for_each(|given| given.condition.with_position_b = self.position_a.is_some());
        self.conditions.extend(conditions);
    }

    /// Whether the first move is numbered `1...`.
    pub fn opens_mid_move(&self) -> bool {
        let lowered = self.stipulation.as_ref().map(|given| given.written.lower(&self.options));
        lowered.is_some_and(|stipulation| match stipulation.genre {
            Genre::Game => self.to_move == Some(Side::Black),
            _ => stipulation.opens_mid_move,
        })
    }

    pub fn finish(mut self, file: &Arc<str>) -> Reading<Problem> {
        let line = self.problem.source.line;
        let stipulation = (self.stipulation.as_ref())
            .ok_or_else(|| Fault::on_line(line, "the problem has no stipulation"))?;
        let first = Stage::new(&self.settings, stipulation, &self.conditions, &mut self.warnings)?;
        let position_a = (self.position_a.as_ref())
            .map(|settings| setting::set_up(settings, first.board, &mut self.warnings))
            .transpose()?;

        let shown = self.twin(&first, position_a.as_ref(), line, !self.zero_position)?;
        let mut twins = Vec::new();
        if self.zero_position {
            self.problem.zero_position = Some(shown);
        } else {
            twins.push(shown);
        }
        let mut last = first.clone();
        for draft in &self.twins {
            let mut stage = if draft.continued { last } else { first.clone() };
            let changes = stage.edit(draft, &mut self.warnings)?;
            let twin = self.twin(&stage, position_a.as_ref(), draft.line, true)?;
            twins.push(Twin {
                label: label(twins.len()),
                continued: draft.continued,
                changes,
                ..twin
            });
            last = stage;
        }
        self.warnings.extend(self.idle_en_passant(&twins));
        let warnings = self.warnings.iter().map(|warning| warning.warning(file)).collect();
        Ok(Problem { source: Source { file: file.clone(), line }, twins, warnings, ..self.problem })
    }

    /// A twin may lack the pawn that `EnPassant` names. If all do, the square is probably mistyped.
    fn idle_en_passant(&self, twins: &[Twin]) -> Option<Fault> {
        let to = self.options.en_passant.as_ref()?.to;
        let has_man = |twin: &Twin| {
            let diagram = if let Start::Other(a) = &twin.start { a } else { &twin.diagram };
            diagram.men.iter().any(|placed| placed.square == to)
        };
        let message = format!("no pawn can be taken en passant on {to}: the square is empty");
        let spot = self.named_squares.iter().rfind(|spot| spot.square == to)?;
        (!twins.iter().any(has_man)).then(|| Fault::at(&spot.word, message))
    }

    fn twin(
        &self,
        stage: &Stage,
        position_a: Option<&Diagram>,
        line: usize,
        is_solved: bool,
    ) -> Reading<Twin> {
        let mut twin =
            Twin::new(stage.diagram.clone(), stage.stipulation.written.lower(&self.options));
        twin.line = line;
        twin.conditions = stage.rules.conditions();
        (twin.game, twin.customs) = (stage.board.game, stage.board.customs);
        twin.clues.clone_from(&self.problem.printed.clues);
        twin.options = self.options.clone();
        let follows_fen = !self.options.duplex && white_attacks(&twin);
        for spot in &self.named_squares {
            spot.on(twin.diagram.geometry)?;
        }

        let goals = twin.stipulation.play.goals();
        let genre = twin.stipulation.genre;
        if let Some(game) =
            twin.game.filter(|_| genre == Genre::Game || goals.contains(&Goal::Diagram))
        {
            twin.stipulation.starter = if game.starter == Side::White {
                twin.stipulation.starter
            } else {
                twin.stipulation.starter.other()
            };
        }
        twin.options.half_duplex |=
            follows_fen && self.to_move == Some(twin.stipulation.starter.other());
        if matches!(genre, Genre::Score | Genre::Magic) {
            return puzzle(twin, stage);
        } else if genre == Genre::Game && twin.diagram.men.is_empty() {
            twin.start = Start::GameArray;
            twin.diagram = stage.board.game_array().unwrap_or(twin.diagram);
            return Ok(twin);
        } else if goals.contains(&Goal::Diagram) {
            twin.start = Start::GameArray;
        } else if goals.contains(&Goal::AToB) {
            let message = "a=>b needs position A before the stipulation, and position B after it";
            let position_a = position_a.filter(|a| !a.men.is_empty());
            let position_a =
                position_a.ok_or_else(|| Fault::at(&stage.stipulation.word, message))?;
            twin.start = Start::Other(position_a.clone());
        }
        if is_solved && !stage.board.kingless {
            let diagram = if let Start::Other(a) = &twin.start { a } else { &twin.diagram };
            check_kings(diagram, &twin.options, line)?;
        }
        Ok(twin)
    }
}

/// A puzzle is given by its clues alone.
fn puzzle(mut twin: Twin, stage: &Stage) -> Reading<Twin> {
    let (word, text) = (&stage.stipulation.word, &twin.stipulation.text);
    let condition = twin.conditions.first().map(|condition| condition.names.english());
    let pieces = (!twin.diagram.men.is_empty()).then_some("Pieces");
    if let Some(stranger) = condition.or(pieces) {
        return Err(Fault::at(
            word,
            format!("the stipulation {text} cannot be combined with {stranger}"),
        ));
    }
    if twin.clues.is_empty() {
        return Err(Fault::at(word, format!("the stipulation {text} needs Clue lines")));
    }
    if twin.stipulation.genre == Genre::Score {
        (twin.start, twin.diagram) = (Start::GameArray, Diagram::game_array());
    }
    Ok(twin)
}

/// Whether a FEN's side to move says who attacks. In cooperative play the stipulation alone decides.
fn white_attacks(twin: &Twin) -> bool {
    let cooperative =
        matches!(twin.stipulation.genre, Genre::Help | Genre::HelpSelf | Genre::ProofGame);
    !cooperative && twin.stipulation.starter == Side::White
}

fn check_kings(diagram: &Diagram, options: &Options, line: usize) -> Reading<()> {
    const ROYAL_WALKS: [Walk; 4] = [Walk::KING, Walk::new("PO"), Walk::new("ST"), Walk::new("YE")];
    let is_royal =
        |man: Man| ROYAL_WALKS.contains(&man.walk) || man.attributes.contains(Attributes::ROYAL);
    for (side, name, option) in [(Side::White, "White", "NoWk"), (Side::Black, "Black", "NoBk")] {
        let serves = |man: Man| man.colour.side().is_none_or(|owner| owner == side);
        let has_king = diagram.men.iter().any(|placed| serves(placed.man) && is_royal(placed.man));
        if !has_king && !options.no_king[side.index()] {
            let message = format!("{name} has no king; add one, or `Option {option}`");
            return Err(Fault::on_line(line, message));
        }
    }
    Ok(())
}

fn label(index: usize) -> String {
    match ('a'..='z').nth(index) {
        Some(letter) => letter.to_string(),
        None => format!("z{}", index - 25),
    }
}
