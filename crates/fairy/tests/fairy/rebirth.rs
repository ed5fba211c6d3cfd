//! The Circe family.

use crate::{keys, solved};

#[test]
fn each_variant_finds_its_square() {
    for (condition, capture) in [
        ("Circe", "Rc2*c5[+bSb8]"),
        ("MirrorCirce", "Rc2*c5[+bSg1]"),
        ("FileCirce", "Rc2*c5[+bSc8]"),
        ("RankCirce", "Rc2*c5[+bSg5]"),
        ("CouscousCirce", "Rc2*c5[+bSa1]"),
        ("CirceClone", "Rc2*c5[+bRh8]"),
        ("ChameleonCirce", "Rc2*c5[+bBf8]"),
        ("Circe Einstein", "Rc2*c5[+bPc7]"),
        ("PWC", "Rc2*c5[+bSc2]"),
        ("EquipollentsCirce", "Rc2*c5[+bSc8]"),
        ("SymmetryCirce", "Rc2*c5[+bSf4]"),
        ("VerticalSymmetryCirce", "Rc2*c5[+bSf5]"),
        ("HorizontalSymmetryCirce", "Rc2*c5[+bSc4]"),
        ("AntipodeanCirce", "Rc2*c5[+bSg1]"),
        ("DiametralCirce", "Rc2*c5[+bSg1]"),
        ("VerticalMirrorCirce", "Rc2*c5[+bSg8]"),
        ("DiagramCirce", "Rc2*c5"),
        ("CirceTurncoats", "Rc2*c5[+bSb8=w]"),
        ("AntiCirce", "Rc2*c5[wRc5->a1]"),
        ("MirrorAntiCirce", "Rc2*c5[wRc5->h8]"),
        ("AntiCloneCirce", "Rc2*c5[wRc5->Sg1]"),
        ("AntiCirce Einstein", "Rc2*c5[wRc5->Qd1]"),
        ("Circe AntiCirce", "Rc2*c5[wRc5->a1][+bSb8]"),
    ] {
        let text = format!("Stipulation x1 Pieces White Rc2 Black Sc5 Condition {condition}");
        assert_eq!(keys(&text), [capture], "{condition}");
    }
}

#[test]
fn an_occupied_square_is_heeded_as_the_variant_says() {
    let captures = |condition| {
        keys(&format!("Stipulation x1 Pieces White Rc2 Ba1 Black Sc5 Bb8 Condition {condition}"))
    };
    assert_eq!(captures("Circe"), ["Rc2*c5"]);
    assert_eq!(captures("CirceAssassin"), ["Rc2*c5[+bSb8]"]);
    assert_eq!(captures("AntiCirce Relaxed"), ["Rc2*c5"]);
    for condition in ["Circe Strict", "AntiCirce", "ImmunChess"] {
        assert!(captures(condition).is_empty(), "{condition}");
    }
    assert_eq!(captures("SuperCirce").len(), 62);
    assert_eq!(captures("AprilChess S").len(), 61);
}

#[test]
fn a_check_needs_the_whole_capture() {
    let checks = |rest| keys(&format!("Stipulation +1 Pieces White Rb2 Black Kh5 {rest}"));
    assert_eq!(checks("Condition AntiCirce"), ["Rb2-b5", "Rb2-h2"]);
    assert!(checks("Bh1 Condition AntiCirce").is_empty());
    assert!(checks("Condition Circe RexInclusive").is_empty());
    assert_eq!(checks("Be8 Condition Circe RexInclusive"), ["Rb2-b5", "Rb2-h2"]);
}

#[test]
fn a_put_off_rebirth_follows_the_next_move() {
    let lines =
        solved("Stipulation h~1 Pieces White Pa2 Sd4 Black Pe5 Condition ParrainCirce").unwrap();
    assert!(lines.contains(&"1.e5*d4 a2-a4[+wSd6]".to_owned()), "{lines:?}");
}

#[test]
fn martians_set_out_from_home() {
    assert_eq!(
        keys("Stipulation x1 Pieces White Rc5 Black Sa7 Bc7 Condition MarsCirce"),
        ["Rc5-a1*a7"]
    );
    let moves = keys("Stipulation ~1 Pieces White Kg2 Rh5 Condition AntiMarsCirce");
    assert!(moves.contains(&"[wKg2->e1][wRh5->h1]0-0".to_owned()), "{moves:?}");
    assert!(!moves.contains(&"Rh5-h1-h5".to_owned()));
}

#[test]
fn a_combination_without_meaning_is_refused_by_name() {
    for (condition, reason) in [
        ("FileCirce SymmetryCirce", "Circe cannot be both File and Symmetry"),
        ("MarsCirce Couscous", "MarsCirce Couscous has no defined meaning"),
        ("ImmunChess Volcanic", "ImmunChess Volcanic has no defined meaning"),
    ] {
        let text = format!("Stipulation x1 Pieces White Rc2 Black Sc5 Condition {condition}");
        assert_eq!(solved(&text).unwrap_err(), reason);
    }
}
