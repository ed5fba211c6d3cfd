//! The move generator, against an independent one and against its own short cuts.

use dawson_model::Side;
use dawson_orthodox::bits::{Sq, bit};
use dawson_orthodox::{Board, Kind};
use fastrand::Rng;

use crate::positions;

const POSITIONS: [&str; 5] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N w - - 0 1",
];

fn successors(at: &Board) -> Vec<Board> {
    let mut moves = Vec::new();
    at.legal_moves(&mut moves);
    assert_eq!(at.count_moves(), moves.len());
    moves.into_iter().map(|mv| at.after(mv)).collect()
}

fn ours(at: &Board, depth: u32) -> u64 {
    if depth == 0 { 1 } else { successors(at).iter().map(|next| ours(next, depth - 1)).sum() }
}

fn theirs(at: &cozy_chess::Board, depth: u32) -> u64 {
    let mut count = u64::from(depth == 0);
    at.generate_moves(|moves| {
        for mv in moves.into_iter().filter(|_| depth > 0) {
            let mut next = at.clone();
            next.play_unchecked(mv);
            count += theirs(&next, depth - 1);
        }
        false
    });
    count
}

#[test]
fn perft_equals_that_of_cozy_chess() {
    for fen in POSITIONS {
        let (reference, mut board) =
            (cozy_chess::Board::from_fen(fen, false).unwrap(), Board::EMPTY);
        for square in reference.occupied() {
            let side = Side::BOTH[reference.color_on(square).unwrap() as usize];
            board.toggle(
                side,
                Kind::ALL[reference.piece_on(square).unwrap() as usize],
                bit(square as Sq),
            );
        }
        let board = Board::from_diagram(&board.diagram()).unwrap();
        assert_eq!(ours(&board, 4), theirs(&reference, 4), "{fen}");
    }
}

#[test]
fn the_last_moves_short_cuts_equal_their_definitions() {
    let must_mate = |at: &Board| {
        let mut moves = Vec::new();
        at.legal_moves(&mut moves);
        !moves.is_empty() && moves.iter().all(|&mv| at.after(mv).is_mate())
    };
    let mut hits = [0; 2];
    for seed in 0..positions::count(12_000) {
        let mut dice = Rng::with_seed(seed);
        let men = dice.u32(4..12);
        let twin = positions::twin(&mut dice, "#1", men);
        let start = Board::from_diagram(&twin.diagram)
            .unwrap()
            .prepared(Side::BOTH[seed as usize % 2], &twin.options);
        if start.checkers(start.turn.other()) != 0 {
            continue;
        }
        for at in successors(&start) {
            let next = successors(&at);
            assert!(next.iter().all(|at| at.must_mate() == must_mate(at)), "seed {seed}: {at:?}");
            let truth = [next.iter().any(Board::is_mate), next.iter().any(must_mate)];
            assert_eq!([at.mates_in_one(), at.compels_mate()], truth, "seed {seed}: {at:?}");
            hits.iter_mut().zip(truth).for_each(|(hits, hit)| *hits += u32::from(hit));
        }
    }
    assert!(hits.iter().all(|&hits| hits > 5), "{hits:?}");
}
