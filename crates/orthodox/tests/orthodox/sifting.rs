//! The filters of forced play drop nothing that works.

use dawson_model::{Goal, Side};
use dawson_orthodox::{Board, Mv, Orthodox, OrthodoxPruner};
use dawson_search::{Budget, Game, Pruner};
use fastrand::Rng;

use crate::positions;

fn moves(at: &Board) -> Vec<Mv> {
    let mut moves = Vec::new();
    at.legal_moves(&mut moves);
    moves
}

/// Playable positions of up to thirteen men, with either side to move.
fn boards(count: u64) -> impl Iterator<Item = Board> {
    (0..positions::count(count))
        .flat_map(|seed| {
            let mut dice = Rng::with_seed(seed);
            let men = dice.u32(3..=13);
            let twin = positions::twin(&mut dice, "#2", men);
            Side::BOTH.map(|side| {
                Board::from_diagram(&twin.diagram).unwrap().prepared(side, &twin.options)
            })
        })
        .filter(|at| at.checkers(at.turn.other()) == 0)
}

#[test]
fn a_defence_refutes_every_attack_that_is_sifted_out_by_it() {
    let (mut dropped, mut kept) = (0, 0);
    for at in boards(1500) {
        for defence in moves(&at.handed_over()).into_iter().step_by(3) {
            let mut attacks = moves(&at);
            let count = at.sift_attacks(defence, &mut attacks);
            for attack in moves(&at).into_iter().filter(|mv| !attacks[..count].contains(mv)) {
                let after = at.after(attack);
                let refutes =
                    moves(&after).contains(&defence) && !after.after(defence).mates_in_one();
                assert!(refutes, "{} {attack:?} {defence:?}", at.diagram());
                dropped += 1;
            }
            kept += count;
        }
    }
    assert!(20 * dropped > kept, "{dropped} dropped, {kept} kept");
}

/// Whether the side to move can be mated with help in so many moves.
fn can_be_mated(at: &Board, moves_left: u32) -> bool {
    moves(at).into_iter().map(|mv| at.after(mv)).any(|at| {
        at.mates_in_one()
            || moves_left > 1
                && moves(&at).into_iter().any(|mv| can_be_mated(&at.after(mv), moves_left - 1))
    })
}

#[test]
fn what_the_selfmate_bounds_drop_has_no_mate_even_with_help() {
    let (mut cut, mut dropped) = (0, 0);
    for seed in 0..positions::count(1500) {
        let mut dice = Rng::with_seed(seed);
        let men = dice.u32(3..=8);
        let twin = positions::twin(&mut dice, "s#2", men);
        let game = Orthodox::new(&twin).unwrap();
        let (pruner, at) = (OrthodoxPruner::new(&game, &twin), game.start(Side::White));
        let budget =
            Budget { goal: Goal::Mate, finisher: Side::Black, moves: [2, 2], compelled: false };
        if at.checkers(Side::Black) != 0 {
            continue;
        }
        if !pruner.may_force(&game, &at, budget) {
            assert!(!can_be_mated(&at, 2), "{}", at.diagram());
            cut += 1;
            continue;
        }
        let mut attacks = moves(&at);
        let count = pruner.sift_forcing(&game, &at, budget, &mut attacks);
        for attack in moves(&at).into_iter().filter(|mv| !attacks[..count].contains(mv)) {
            let after = at.after(attack);
            let mut escapes = moves(&after).into_iter().map(|mv| after.after(mv));
            let is_refuted = escapes.any(|at| !at.is_mate() && !can_be_mated(&at, 1));
            assert!(is_refuted, "{} {attack:?}", at.diagram());
            dropped += 1;
        }
    }
    assert!(cut > 100 && dropped > 300, "{cut} cut, {dropped} dropped");
}
