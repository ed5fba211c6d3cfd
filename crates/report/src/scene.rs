//! All that a diagram shows, and how a move changes it.

use std::collections::BTreeMap;

use dawson_model::{Action, Diagram, Effect, Man, Move, Square, Twin};
use dawson_output::scenery;

/// What stands on a square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Occupant {
    Man(Man),
    Imitator,
}

/// The men and imitators on a board.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub diagram: Diagram,
    imitators: Vec<Square>,
}

/// A move, or one sub-move of a chain.
pub(crate) struct Stage {
    /// Where the moving man starts and arrives, unless the player passes.
    pub way: Option<(Square, Square)>,
    pub after: Scene,
}

impl Scene {
    pub fn new(twin: &Twin, diagram: &Diagram) -> Self {
        Self { diagram: diagram.clone(), imitators: scenery::imitators(twin) }
    }

    /// The occupants of each square that has any.
    pub fn cells(&self) -> BTreeMap<Square, Vec<Occupant>> {
        let men = self.diagram.men.iter().map(|placed| (placed.square, Occupant::Man(placed.man)));
        let imitators = self.imitators.iter().map(|&square| (square, Occupant::Imitator));
        let mut cells = BTreeMap::<_, Vec<_>>::new();
        for (square, occupant) in men.chain(imitators) {
            cells.entry(square).or_default().push(occupant);
        }
        cells.values_mut().for_each(|occupants| occupants.sort_unstable());
        cells
    }

    /// The stages of a move: one, or several for a chain. The last ends as the move does.
    pub fn stages(&self, mv: &Move) -> Vec<Stage> {
        let chain = mv.reaction().filter(|reaction| reaction.legs.len() > 1);
        let legs = chain.map(|chain| chain.stages(&self.diagram)).unwrap_or_default();
        let mut stages: Vec<_> = (legs.into_iter())
            .map(|(leg, diagram)| Stage {
                way: Some((leg.from, leg.to)),
                after: Self { diagram, imitators: self.imitators.clone() },
            })
            .collect();
        let way = stages.pop().map_or_else(|| way(&mv.action), |last| last.way);
        stages.push(Stage { way, after: self.after(mv) });
        stages
    }

    fn after(&self, mv: &Move) -> Self {
        let moved = mv.effects.iter().rev().find_map(|effect| match effect {
            Effect::Imitators(squares) => Some(squares),
            _ => None,
        });
        Self { diagram: mv.after.clone(), imitators: moved.unwrap_or(&self.imitators).clone() }
    }
}

fn way(action: &Action) -> Option<(Square, Square)> {
    match *action {
        Action::Step { from, to, .. } | Action::Castling { king: (from, to), .. } => {
            Some((from, to))
        }
        Action::Swap(own, other) => Some((own.square, other.square)),
        _ => None,
    }
}

/// What the conditions draw on the board itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Markings {
    pub holes: Vec<Square>,
    /// The squares that other conditions name, such as magic squares and wormholes.
    pub framed: Vec<Square>,
    /// Whether the usual grid of 2x2 cells is in force.
    pub grid: bool,
}

impl Markings {
    pub fn of(twin: &Twin) -> Self {
        Self {
            holes: scenery::holes(twin),
            framed: scenery::special_squares(twin),
            grid: scenery::shown_grid(twin).is_some_and(|grid| grid.modifiers.is_empty()),
        }
    }
}
