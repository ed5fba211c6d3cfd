//! Scores and problems in the games that are played over the board, and the puzzles.

use std::path::Path;
use std::sync::Arc;

use dawson_search::Settings;
use dawson_verify::{PrintedVerdict, Soundness};

use crate::{IN_FULL, PRINTED_ONLY, read, sentences, verify, verify_with};

#[track_caller]
fn assert_score(conditions: &str, score: &str, expected: &[&str]) {
    let verdict = verify(&format!("Stipulation game Condition {conditions}"), score, PRINTED_ONLY);
    let reasons: Vec<&str> = verdict.findings().map(|finding| &*finding.reason).collect();
    assert_eq!(reasons, expected);
    assert_eq!(verdict.printed() == PrintedVerdict::Confirmed, expected.is_empty());
}

#[test]
fn a_score_may_open_with_blacks_move() {
    let findings = |position: &str, score| {
        sentences(&verify(&format!("Stipulation game\nFEN {position}"), score, PRINTED_ONLY))
    };
    let (in_check, after_double_step) = ("R3k3/8/8/8/8/8/8/4K3 b", "4k3/8/8/8/3pP3/8/8/4K3 b - e3");
    for score in ["1...Ke7 2.Ra7+", "23... Ke7 24.Ra7+", "1. ... Ke7", "1.Ke7 Ra7+", "Ke7 Ra7+"] {
        assert_eq!(findings(in_check, score), [""; 0], "{score}");
    }
    assert_eq!(findings(after_double_step, "1...dxe3 2.Ke2"), [""; 0]);
    let white_moves = findings(after_double_step, "1...Kd1");
    assert_eq!(white_moves, ["1...Kd1 is not a legal move (line 3)"]);
}

#[test]
fn the_magazine_has_faults_only_where_it_is_given_as_printed() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../problems/variant-chess-55");
    let vocabulary = Arc::new(dawson_engines::vocabulary());
    let files = dawson_input::expand(&[folder]).into_iter();
    let mut faults = Vec::new();
    for problem in files.flat_map(|file| dawson_input::read_file(&file, vocabulary.clone())) {
        let verdict = verify_with(&problem.unwrap(), PRINTED_ONLY, &Settings::default()).unwrap();
        faults.extend(verdict.findings().filter_map(|finding| finding.text.clone()));
    }
    let expected = "1...g1B+, 1...g5-h4, 6...e1-f2, 5...c5-b5, 26.e1-d2, 3...Nxe7 e.p., 2.Rxf6 ep, \
        Rxcg2, 3.Nk1-l3, Nk1-13, Cj8-16, C16-j8, 24.Fi5-h6, 3.f7, 5.fxc7, 6.Nxf7, 4.Nxf8";
    assert_eq!(faults.join(", "), expected);
}

#[test]
fn each_progressive_series_needs_its_number_and_its_length() {
    let game = "ProgressiveChess";
    assert_score(game, "1 e4 2 e5 f6 3 Qh5+ 4 g6 gxh5", &[]);
    assert_score(game, "2 e5 f6 3 e4", &[]);
    assert_score(game, "1 e4 2 e5 3 Nf3", &["3.Nf3 comes before the end of series 2"]);
    assert_score(game, "1 e4 e5", &["1.e5 opens series 2, which lacks its number"]);
    assert_score(game, "1 e4 3 e5", &["3.e5 opens series 2"]);
}

#[test]
fn en_passant_is_open_to_the_first_move_of_a_series_only() {
    let opening = "1 e4 2 a6 a5 3 e5 h3 h4 4 d5 a4 a3 h6";
    assert_score("ProgressiveChess", &format!("{opening} 5 exd6 ep"), &[]);
    assert_score(
        "ProgressiveChess",
        &format!("{opening} 5 h5 exd6"),
        &["5.exd6 is not a legal move"],
    );
}

#[test]
fn a_move_with_two_readings_is_unreadable_except_for_an_exchange() {
    let score = "1 Nf3 a6 2 d3 a5 3 Nd2";
    assert_score("AmbiguousChess", score, &["3.Nd2 can be Sbd2 or Sfd2"]);
    let verdict = verify("Stipulation game Condition PutBack", "1 e4 d5 2 exd5", PRINTED_ONLY);
    assert_eq!(verdict.printed(), PrintedVerdict::Unreadable);
    assert_score("MessignyChess", "1 d4 d6 2 P~P d3", &[]);
    assert_score("MessignyChess", "1 Pd7~Pd2", &["1.Pd7~Pd2 is not a legal move"]);
}

#[test]
fn a_move_without_a_capture_sign_is_quiet_if_it_can_be() {
    assert_score("EnPassantChess", "1 d4 h5 2 Bxh6 Nxh6", &[]);

    // Had 2 Bh6 taken the pawn en passant, 2...h4 could not follow, and the file would be open.
    assert_score("EnPassantChess", "1 d4 h5 2 Bh6 h4", &[]);
    assert_score("EnPassantChess", "1 d4 h5 2 Bh6 Nf6 3 Bg5 Rh4", &["3...Rh4 is not a legal move"]);
}

#[test]
fn a_seirawan_entry_must_be_written() {
    assert_score("SeirawanChess", "1 Nf3/H e5 2 Hh3", &[]);
    assert_score("SeirawanChess", "1 Nf3 e5 2 Hh3", &["2.Hh3 is not a legal move"]);
}

#[test]
fn an_ambiguous_key_is_a_square() {
    let problem = "Condition AmbiguousChess Stipulation #1 Pieces White Kb6 Rd1 Black Ka8 White";
    let verdict = verify(&format!("{problem} Pd7"), "1.d8=Q#", PRINTED_ONLY);
    assert!(sentences(&verdict)[0].contains("the opponent chooses 1.d8="), "{verdict:?}");
    let two_ways = "Condition AmbiguousChess Stipulation +1 Pieces White Ka1 Sb5 Se6 Black Ka8";
    let verdict = verify(two_ways, "1.Sbc7+", IN_FULL);
    assert_eq!(
        (verdict.printed(), verdict.soundness()),
        (PrintedVerdict::Confirmed, Soundness::Sound)
    );
}

#[test]
fn a_target_on_a_far_rank_goes_in_brackets() {
    let problem = "Condition DecaChess Stipulation z(j10)1 Pieces White Ka1 Rj1 Black Kc9";
    assert_eq!(verify(problem, "1.Rj10", IN_FULL).soundness(), Soundness::Sound);
}

#[test]
fn a_score_puzzle_counts_final_positions() {
    let fool = "Stipulation score\nClue 1 Pawn Pawn 2 Pawn Human checkmate.";
    let verdict = verify(fool, "1 f3 e5 2 g4 Qh4", IN_FULL);
    assert_eq!(
        (verdict.printed(), verdict.soundness()),
        (PrintedVerdict::Confirmed, Soundness::Cooked)
    );
    assert_eq!(verdict.findings().count(), 3);
    let all_four = verify(&format!("{fool}\nIntended 4"), "1 g4 e6 2 f4 Qh4#", IN_FULL);
    assert_eq!(all_four.soundness(), Soundness::Sound);
    let misfit = verify(fool, "1 f3 e5 2 g4 Qg5", PRINTED_ONLY);
    let expected = "after 1.f3 e5 2.g4, 2...Qg5 is \"Human\", but the clue is \"Human checkmate\"";
    assert_eq!(sentences(&misfit), [expected]);
    assert_eq!(verify(fool, "1 f3 e5", PRINTED_ONLY).printed(), PrintedVerdict::Wrong);
}

#[test]
fn magic_claims_are_judged_one_by_one() {
    let square = "Stipulation magic\nClue size 3x3\nClue lines\nClue tour";
    let verdict = verify(square, "4 9 2\n3 5 7\n8 1 6", IN_FULL);
    let expected = "\"tour\" is false: 3 and 4 are not a knight's leap apart (line 4)";
    assert_eq!(sentences(&verdict), [expected]);
    assert_eq!(verify(square, "4 9 two", IN_FULL).printed(), PrintedVerdict::Unreadable);
}

#[test]
fn bad_clues_are_errors() {
    let error = |text| {
        let verdict = read(text).and_then(|it| verify_with(&it, IN_FULL, &Settings::default()));
        verdict.unwrap_err().message
    };
    assert!(error("Stipulation score\nClue Pawn Dragon").contains("dragon"));
    assert!(error("Stipulation score").contains("needs Clue"));
    assert!(error("Stipulation score Condition Circe\nClue Pawn").contains("Circe"));
    assert!(error("Stipulation magic\nClue lines").contains("size"));
}

#[test]
fn a_fen_names_the_mover_where_black_starts_the_game() {
    let findings = |side: &str, score| {
        let position = format!("FEN 8/8/8/8/8/8/8/8 {side}\nPieces White CMc3 Black CMf6");
        let problem = format!("Stipulation game Condition Checkers\n{position}");
        sentences(&verify(&problem, score, PRINTED_ONLY))
    };
    assert_eq!(findings("b", "f6-g5 c3-d4"), [""; 0]);
    assert_eq!(findings("w", "c3-d4 f6-g5"), [""; 0]);
    assert_eq!(findings("b", "c3-d4 f6-g5").len(), 1);
}
