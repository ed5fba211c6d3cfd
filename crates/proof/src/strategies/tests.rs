//! No deduction loses a long game. Such games have too many strategies to list in a test, so each
//! game's own strategy is read off its moves.

use std::sync::Arc;

use dawson_model::{Side, Twin};
use dawson_orthodox::bits::{self, Sq};
use dawson_orthodox::{Board, Kind, Mv};
use dawson_search::{Game, Settings};
use smallvec::SmallVec;

use super::clashes::Clashes;
use super::group_graphs::GroupGraphs;
use super::merging::Effort;
use super::pairs::Pairs;
use super::plan::PlayPlan;
use super::player::Player;
use super::strategy::{Deed, Itinerary, Stop, Strategy};
use super::task_tables::TaskTables;
use super::{detours, pawns};
use crate::task::{ProofTask, Schedule};
use dawson_search::KeySet;

/// A game in which men seldom move twice, so that it has few spare moves to hide a wrong deduction.
/// The higher `pawn_appeal` is, the more often pawns move.
fn random_game(
    start: Board,
    (plies, pawn_appeal): (usize, u32),
    dice: &mut fastrand::Rng,
) -> Option<(Vec<Mv>, Board)> {
    let (mut at, mut game) = (start, Vec::<Mv>::new());
    for _ in 0..plies {
        let mut moves = Vec::new();
        at.legal_moves(&mut moves);
        let appeal = |mv: &Mv| match game.iter().filter(|earlier| earlier.to == mv.from).count() {
            _ if mv.is_castling() || at.is_en_passant(*mv) => 400,
            _ if mv.kind == Kind::Pawn && pawn_appeal > 110 => pawn_appeal,
            0 => 100,
            _ if mv.kind == Kind::Pawn => pawn_appeal,
            _ => 90,
        };
        let mv =
            moves.into_iter().map(|mv| (dice.u32(..appeal(&mv)), mv)).max_by_key(|pick| pick.0)?.1;
        at = at.after(mv);
        game.push(mv);
    }
    Some((game, at))
}

fn strategy_of(tables: &TaskTables, game: &[Mv]) -> Strategy {
    let itinerary = |start| Itinerary { start, stops: SmallVec::new(), in_passing: false };
    let itineraries = tables.men.iter().map(|man| itinerary(man.home)).collect();
    let mut strategy = Strategy { itineraries, castlings: [None; 2] };
    let (mut at, mut men) = (tables.start, [0; 64]);
    tables.men.iter().enumerate().for_each(|(number, man)| men[bits::index(man.home)] = number);
    for &mv in game {
        let mut shift = |from: Sq, to: Sq| men[bits::index(to)] = men[bits::index(from)];
        if mv.is_castling() {
            let (corner, beside) = mv.rook_squares();
            shift(corner, beside);
            strategy.castlings[at.turn.index()] = Some(mv);
            for (from, to) in [(mv.from, mv.to), (corner, beside)] {
                strategy.itineraries[men[bits::index(from)]].start = to;
            }
        }
        let mover = men[bits::index(mv.from)];
        let stop = |deed| Stop { kind: mv.kind, square: mv.to, deed };
        for square in bits::squares(at.victim(mv)) {
            let victim = men[bits::index(square)];
            let fall = Stop { kind: at.kind_on(square), square, deed: Deed::Falls };
            strategy.itineraries[victim].stops.push(fall);
            strategy.itineraries[victim].in_passing = at.is_en_passant(mv);
            strategy.itineraries[mover].stops.push(stop(Deed::Captures(victim as u8)));
        }
        strategy.itineraries[mover]
            .stops
            .extend((mv.becomes != mv.kind).then(|| stop(Deed::Promotes)));
        men[bits::index(mv.to)] = mover;
        at = at.after(mv);
    }
    for square in bits::squares(at.occupied()) {
        let end = Stop { kind: at.kind_on(square), square, deed: Deed::Stays };
        strategy.itineraries[men[bits::index(square)]].stops.push(end);
    }
    strategy
}

fn game_array() -> Twin {
    let text = "Stipulation dia20 Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR";
    let vocabulary = Arc::new(dawson_conditions::vocabulary());
    dawson_input::read_text("test.inp", text, vocabulary).next().unwrap().unwrap().twins.remove(0)
}

/// Calls `test` with so many random games, each with its task and the position that it ends in.
fn each_game(count: u64, pawn_appeal: u32, mut test: impl FnMut(&ProofTask<'_>, &[Mv], &Board)) {
    let (mut twin, settings) = (game_array(), Settings::default());
    let start = Board::from_diagram(&twin.diagram).unwrap();
    let rounds: u64 = std::env::var("DAWSON_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    for seed in 0..count * rounds {
        let (mut dice, plies) = (fastrand::Rng::with_seed(seed), 14 + seed as usize % 30);
        let Some((game, end)) = random_game(start, (plies, pawn_appeal), &mut dice) else {
            continue;
        };
        twin.diagram = end.diagram();
        let rules = &dawson_conditions::rules(&twin, &settings).unwrap();
        let task = ProofTask {
            twin: &twin,
            rules,
            settings: &settings,
            start: rules.start(Side::White),
            schedule: Schedule { first: Side::White, series: false, plies },
            is_whole: true,
            most_games: 1,
        };
        test(&task, &game, &end);
    }
}

#[test]
fn facing_pawns_lose_no_game_and_cannot_pass() {
    let mut waiting = 0;
    each_game(150, 300, |task, game, end| {
        let tables = TaskTables::new(task).unwrap();
        let mut strategy = strategy_of(&tables, game);
        assert!(detours::captures_fit(&tables, &strategy), "{}", end.diagram());
        waiting +=
            pawns::waits(&tables, &strategy).unwrap().iter().filter(|&&set| set != 0).count();
        // The a-pawns are White's ninth man and Black's first.
        for (man, square) in [(8, 32), (16, 24)] {
            let stays = Stop { kind: Kind::Pawn, square, deed: Deed::Stays };
            strategy.itineraries[man].stops = smallvec::smallvec![stays];
        }
        assert_eq!(pawns::waits(&tables, &strategy), None);
    });
    assert!(waiting > 50);
}

#[test]
fn no_set_of_men_clashes_in_a_game() {
    let mut dice = fastrand::Rng::with_seed(1);
    each_game(40, 110, |task, game, end| {
        let (tables, clashes) = (TaskTables::new(task).unwrap(), Clashes::default());
        let strategy = strategy_of(&tables, game);
        let is_busy =
            |&man: &usize| strategy.itineraries[man].stops[0].square != tables.men[man].home;
        let busy: Vec<usize> = (0..tables.men.len()).filter(is_busy).collect();
        for _ in 0..6 {
            clashes.note((0..3).fold(0, |men, _| men | 1 << dice.choice(&busy).unwrap()));
        }
        assert_eq!(clashes.refutes(task, &tables, &strategy), Ok(false), "{}", end.diagram());
    });
}

#[test]
fn a_game_survives_every_deduction_about_its_strategy() {
    let mut merges = 0;
    each_game(60, 110, |task, game, end| {
        let (tables, plies) = (TaskTables::new(task).unwrap(), game.len());
        let (start, strategy) = (tables.start, strategy_of(&tables, game));
        assert!(detours::captures_fit(&tables, &strategy), "{}", end.diagram());
        let effort = Effort { subgraph: 300, group: 2000, graphs: 1 << 20 };
        let mut graphs = GroupGraphs::whole(&tables, &strategy).expect("the strategy has a game");
        let singles = graphs.groups.len();
        graphs.merge_conflicts(task, effort).expect("the strategy has a game");
        let merged_for_play =
            graphs.merged_for_play(task, effort).expect("the strategy has a game");
        merges += singles - merged_for_play.groups.len();
        let pairs = Pairs::new(task, &graphs, 1000, 1 << 20).unwrap();
        let plan = PlayPlan::new(task, &tables, &merged_for_play, &pairs);
        let (failures, mut lines) = (KeySet::private(plan.key_words(), 1 << 10), 0);
        let found = &mut |_: &[Mv]| {
            lines += 1;
            Ok(())
        };
        Player::new(&plan, &failures, (game, plies), found).run().unwrap();
        let passes = (1..plies)
            .any(|ply| game[..ply].iter().fold(start, |at, &mv| at.after(mv)).has_men_of(end));
        assert!(lines == 1 || passes, "{}", end.diagram());
    });
    assert!(merges > 200);
}
