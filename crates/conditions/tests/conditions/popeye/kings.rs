//! Kings who come, go or change, and other ways to castle.

use dawson_search::Game;

use crate::play::{assert_moves, position, start};

#[test]
fn losing_chess_compels_even_a_kings_capture() {
    let at = start("Stipulation =1 Pieces white Kh1 Ra1 black Ka8 Condition LosingChess").unwrap();
    assert_moves(&at, "R", "Ra1*a8");
}

#[test]
fn the_last_man_of_a_kind_is_checked() {
    let at = position("ExtinctionChess", "white Kh1 Pb2 black Kh8 Sc4 Ba4 Ba6");
    assert_moves(&at, "b", "b2-b4");
}

#[test]
fn only_a_lone_king_is_royal() {
    let at = position("RoyalDynasty", "white Kh1 Ra1 black Ka5 Ka8");
    assert_moves(&at, "*", "Ra1*a5 +");
    assert_moves(&at, "Ra1-a4", "Ra1-a4");
}

#[test]
fn a_republican_king_appears_mated() {
    let at = position("RepublicanChess", "white Rb2 Rc7 Pg6");
    assert_moves(
        &at,
        "Rb2-b8",
        "Rb2-b8, Rb2-b8[+bKe8] +, Rb2-b8[+bKf8] +, Rb2-b8[+bKg8] +, Rb2-b8[+bKh8] +",
    );
}

#[test]
fn a_super_transmuting_king_becomes_his_attacker() {
    let at = position("WhiteSuperTransmutingKing", "white Kh1 Rf1 black Kh8 Sf2");
    assert_moves(&at, "-", "Kh1-g3=S");
}

#[test]
fn oscillating_kings_change_places() {
    let at = position("WhiteOscillatingKings", "white Kh1 Pa2 black Kh8");
    assert_moves(&at, "a", "a2-a3[Kh8<->Kh1], a2-a4[Kh8<->Kh1]");
}

#[test]
fn swapping_kings_change_places_after_a_check() {
    let at = position("SwappingKings", "white Kh1 Rb2 black Kd8 Sg8");
    assert_moves(&at, "Rb2-d", "Rb2-d2[Kd8<->Kh1]");
    assert_moves(&at, "Rb2-a", "Rb2-a2");
}

#[test]
fn a_royal_square_is_checked_when_empty() {
    let at = position("BlackRoyalSquare e4", "white Kh1 Sb1 black Pa7");
    assert_moves(&at, "S", "Sb1-a3, Sb1-c3 +, Sb1-d2 +");
}

#[test]
fn castling_chess_takes_any_partner() {
    let at = position("CastlingChess", "white Kd4 black Kh7 Pg4 Pd6");
    assert_moves(&at, "/", "Kd4-f4/bPg4-e4");
}

#[test]
fn rokagogo_takes_rooks_only() {
    let at = position("Rokagogo", "white Kd4 Rd8 Ra1 black Kh7 Pg4");
    assert_moves(&at, "/", "Kd4-d6/wRd8-d5");
}

#[test]
fn exchange_castling_is_allowed_once() {
    let at = position("ExchangeCastling", "white Kd4 Sd8 Pa2 black Kh7");
    assert_moves(&at, "<", "Sd8<->Kd4");
    let at = at.after("Sd8<->Kd4").after("Kh7-h6");
    assert_moves(&at, "<", "");
}

#[test]
fn exclusive_chess_forbids_dual_mates() {
    let at = position("ExclusiveChess", "white Kf7 Rg1 Rg2 black Kh8");
    assert_moves(&at, " +", "Rg2-g8 +");
}

#[test]
fn exclusive_chess_allows_a_lone_mate() {
    let at = position("ExclusiveChess", "white Kf7 Rg1 black Kh8");
    assert_moves(&at, " +", "Rg1-g8 +, Rg1-h1 +");
}

/// Whether `mv` mates under `conditions`.
fn mates(conditions: &str, men: &str, mv: &str) -> bool {
    let play = position(conditions, men).after(mv);
    play.rules.is_mate(&play.at)
}

#[test]
fn maff_needs_exactly_one_flight() {
    assert!(mates("MAFF", "white Kf6 Rg1 black Kh8", "Rg1-h1"));
    assert!(!mates("MAFF", "white Kf7 Rg1 black Kh8", "Rg1-h1"));
}

#[test]
fn amu_needs_a_mover_who_is_attacked_once() {
    assert!(mates("AMU", "white Kf7 Rg1 black Kh8 Ba7", "Rg1-h1"));
    assert!(!mates("AMU", "white Kf7 Rg1 black Kh8", "Rg1-h1"));
}

#[test]
fn a_strict_sat_king_must_stay_attacked() {
    let men = "white Ka1 Pa2b2 Bb1 Sg6 black Kh8 Pg7h7 Bg8";
    assert_moves(&position("StrictSAT", men), "Sg6-e", "Sg6-e5 +, Sg6-e7 +");
    assert_moves(&position("SAT", men), "Sg6-e", "Sg6-e5, Sg6-e7");
}
