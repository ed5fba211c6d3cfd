//! Single box: no side may have more men of a kind than one set of chessmen holds.

use dawson_fairy::{
    Kind, Level, Move, Phase, Position, Power, Rules, Setup, Sq, SquareSet, Turn, TurnRule, Veto,
    with_moves,
};
use dawson_model::{Alteration, Colour, Effect, Man, Refusal, Side};
use dawson_search::Flow;

use super::common::of_kind;
use super::types::{TYPE_1, TYPE_2, TYPE_3, chosen_type};
use crate::{Entry, Given};

pub const SINGLE_BOX: Entry = Entry::new(
    ["SingleBox", "NurPartiesatzSteine", "SingleBox"],
    "No move may leave a side with more men of a kind than the game array has. Under Type1 that \
     binds checks too. Under Type2 and Type3 a pawn with no officer to become waits on the last \
     rank. Under Type2 the opponent promotes him in the move that frees an officer. Under Type3 \
     his own side does so before its next move, and meanwhile he checks as each free officer.",
    install,
)
.modifiers(&[TYPE_1, TYPE_2, TYPE_3]);

const BOX: [(Kind, usize); 6] = [
    (Kind::QUEEN, 1),
    (Kind::KNIGHT, 2),
    (Kind::ROOK, 2),
    (Kind::BISHOP, 2),
    (Kind::PAWN, 8),
    (Kind::KING, 1),
];

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    setup.claim(super::snek::OTHERS_WALKS)?;
    if setup.men().any(|man| !man.walk.is_orthodox()) {
        return Err(setup.refusal("cannot be combined with fairy pieces"));
    }
    let variant = chosen_type(setup, given, &[TYPE_1, TYPE_2, TYPE_3])?.unwrap_or(0);
    setup.judge(Phase::Judge, |turn| Side::BOTH.into_iter().all(|side| fits_box(turn.at, side)));
    if variant == 0 {
        setup.play_out_checks();
        return Ok(());
    }
    setup.promotion.further.push(Kind::PAWN);
    setup.give_up_facts();
    if variant == 1 {
        setup.effect(Phase::Tribute, promote_for_opponent);
        setup.judge(Phase::Judge, |turn| {
            Side::BOTH.into_iter().all(|side| promotions(turn.rules, turn.at, side).is_empty())
        });
        return Ok(());
    }
    setup.judge(Phase::Judge, |turn| promotions(turn.rules, turn.at, turn.side).is_empty());
    setup.lend(|view, sq, powers| {
        if view.level == Level::Check && waiting_pawns(view.rules, view.at, view.side).contains(sq)
        {
            *powers = free_officers(view.rules, view.at, view.side).map(Power::of).collect();
        }
    });
    setup.replace_turn(PromotionFirst)
}

fn count(at: &Position, side: Side, kind: Kind) -> usize {
    of_kind(at, at.men_of(side), kind).len()
}

fn fits_box(at: &Position, side: Side) -> bool {
    BOX.into_iter().all(|(kind, most)| count(at, side, kind) <= most)
}

fn waiting_pawns(rules: &Rules, at: &Position, side: Side) -> SquareSet {
    let zone =
        rules.promotion(Kind::PAWN).map_or(SquareSet::EMPTY, |rule| rule.zones[side.index()]);
    of_kind(at, at.men_of(side) & zone, Kind::PAWN)
}

/// The officers of `side` that are in the box and that a pawn may become.
fn free_officers(rules: &Rules, at: &Position, side: Side) -> impl Iterator<Item = Kind> {
    let choices = rules.promotion(Kind::PAWN).map_or(&[][..], |rule| &rule.choices);
    let is_free =
        move |&&(kind, most): &&_| choices.contains(&kind) && count(at, side, kind) < most;
    BOX[..4].iter().filter(is_free).map(|&(kind, _)| kind)
}

/// Each waiting pawn of `side` with each free officer.
fn promotions(rules: &Rules, at: &Position, side: Side) -> Vec<(Sq, Kind)> {
    let of_pawn = |sq| free_officers(rules, at, side).map(move |kind| (sq, kind));
    waiting_pawns(rules, at, side).into_iter().flat_map(of_pawn).collect()
}

fn promote_for_opponent(turn: &mut Turn<'_>) -> Result<(), Veto> {
    let options = promotions(turn.rules, turn.at, turn.side.other());
    if !options.is_empty() {
        let (sq, kind) = options[turn.choose(options.len())?];
        turn.at.set(sq, turn.at[sq].with_kind(kind));
        turn.note(|rules| {
            let officer = Man::new(Colour::White, rules.walk(kind));
            Effect::AlteredOn(rules.board().square(sq), Alteration::Walk(officer))
        });
    }
    Ok(())
}

/// A turn that starts with the promotion of a waiting pawn, if one is due.
struct PromotionFirst;

/// The positions from which the move proper can be made, each with the promotion that leads there.
fn starts(rules: &Rules, at: &Position) -> Vec<((Sq, Kind), Position)> {
    let promoted = |(sq, kind)| {
        let mut start = at.clone();
        start.set(sq, at[sq].with_kind(kind));
        ((sq, kind), start)
    };
    promotions(rules, at, at.to_move).into_iter().map(promoted).collect()
}

/// Visits the legal outcomes of `mv` in `start`, if it is a candidate there.
fn play_from(
    rules: &Rules,
    start: &Position,
    mv: Move,
    visit: impl FnMut(&Position) -> Flow,
) -> Flow {
    let is_candidate = with_moves(|moves| {
        rules.usual_candidates(start, moves);
        moves.contains(&mv)
    });
    if is_candidate { rules.usual_play(start, mv, false, visit) } else { Flow::Continue(()) }
}

impl TurnRule for PromotionFirst {
    fn candidates(&self, rules: &Rules, at: &Position, out: &mut Vec<Move>) {
        let (starts, first) = (starts(rules, at), out.len());
        if starts.is_empty() {
            rules.usual_candidates(at, out);
        }
        for (_, start) in &starts {
            with_moves(|moves| {
                rules.usual_candidates(start, moves);
                moves.retain(|mv| !out[first..].contains(mv));
                out.append(moves);
            });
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
        let starts = starts(rules, at);
        if starts.is_empty() {
            return rules.usual_play(at, mv, into_check, visit);
        }
        starts.iter().try_for_each(|(_, start)| play_from(rules, start, mv, &mut *visit))
    }

    fn describe(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        let mut earlier = 0;
        for ((sq, kind), start) in starts(rules, at) {
            let first = earlier;
            let _ = play_from(rules, &start, mv, |_| {
                earlier += 1;
                Flow::Continue(())
            });
            if outcome < earlier {
                let mut described = rules.usual_description(&start, mv, outcome - first, after);
                let promotion = Effect::PromotedFirst(rules.board().square(sq), rules.walk(kind));
                described.effects.insert(0, promotion);
                return described;
            }
        }
        rules.usual_description(at, mv, outcome, after)
    }
}
