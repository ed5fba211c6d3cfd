//! Role exchange: White may change sides in place of a move.

use dawson_fairy::{LastMove, Move, MoveKind, Position, Rules, Setup, Slot, SquareSet, TurnRule};
use dawson_model::vocabulary::Operand;
use dawson_model::{Action, Effect, Goal, Refusal, Side};
use dawson_search::{Flow, Game};

use super::revolving::carry;
use crate::{Entry, Given};

pub const ROLE_EXCHANGE: Entry = Entry::new(
    ["RoleExchange", "Rollentausch", "EchangeRole"],
    "In place of a move White may turn the board round and change every man's colour; Black is \
     then to move. A number after the name is how often he may. Mate and stalemate are judged \
     without it.",
    install,
)
.operand(Operand::Words(|word| word.bytes().all(|c| c.is_ascii_digit())));

const EXCHANGE: Move = Move::NULL.of_kind(MoveKind::Custom);

struct Exchanges {
    /// The number of exchanges allowed and the word that counts them, if there is a limit.
    limit: Option<(u64, Slot)>,
    /// The goals that end the play under `Option GoalIsEnd`.
    endings: Vec<Goal>,
}

impl Exchanges {
    fn has_ended(&self, rules: &Rules, at: &Position) -> bool {
        self.endings.iter().any(|goal| match goal {
            Goal::Mate => rules.is_mate(at),
            Goal::Stalemate => rules.is_stalemate(at),
            Goal::MateOrStalemate => !rules.can_usually_move(at),
            _ => false,
        })
    }
}

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let limit = match given.words()[..] {
        [] => None,
        [number] if let Ok(most) = number.parse() => Some((most, setup.memory()?)),
        _ => return Err(setup.refusal("takes one number of exchanges")),
    };
    let goals = setup.twin.stipulation.play.goals();
    let endings = goals.into_iter().filter(|_| setup.twin.options.goal_is_end).collect();
    setup.replace_turn(Exchanges { limit, endings })
}

impl TurnRule for Exchanges {
    fn candidates(&self, rules: &Rules, at: &Position, out: &mut Vec<Move>) {
        rules.usual_candidates(at, out);
        if at.to_move == Side::White
            && self.limit.is_none_or(|(most, made)| at.recall(made) < most)
            && !self.has_ended(rules, at)
        {
            out.push(EXCHANGE);
        }
    }

    fn play(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        into_check: bool,
        visit: &mut dyn FnMut(&Position) -> Flow,
    ) -> Flow {
        if mv != EXCHANGE {
            return rules.usual_play(at, mv, into_check, visit);
        }
        let (board, mut after) = (rules.board(), at.clone());
        carry(&mut after, board.all(), |sq| board.opposite(sq));
        for sq in after.men() {
            after.set(sq, after[sq].with_colour(after[sq].colour().swapped()));
        }
        (after.to_move, after.passant, after.last) = (Side::Black, None, LastMove::default());
        after.unmoved = SquareSet::EMPTY;
        if let Some((_, made)) = self.limit {
            after.remember(made, at.recall(made) + 1);
        }
        if into_check || !rules.in_check(&after, Side::White) {
            visit(&after)
        } else {
            Flow::Continue(())
        }
    }

    fn describe(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        if mv != EXCHANGE {
            return rules.usual_description(at, mv, outcome, after);
        }
        dawson_model::Move {
            side: Side::White,
            action: Action::Null,
            effects: vec![Effect::RoleExchange],
            check: rules.in_check(after, Side::Black),
            after: rules.diagram(after),
        }
    }

    fn can_move(&self, rules: &Rules, at: &Position) -> bool {
        rules.can_usually_move(at)
    }
}
