//! Armies in which other pieces take the places of the orthodox ones.

use dawson_fairy::{Kind, Setup};
use dawson_model::{Refusal, Walk};

use crate::Entry;
use crate::games::arrivals::{Extra, bound_proof_games};

pub const CAVALIER_MAJEUR: Entry = Entry::new(
    ["CavalierMajeur", "CavalierMajeur", "CavalierMajeur"],
    "Nightriders take the knights' place in the game array, in promotion and in Circe. The diagram \
     may have no knight.",
    |setup, _| {
        refuse(setup, &[Walk::KNIGHT])?;
        officers(setup, ["N", "B", "R", "Q"])
    },
);

pub const MARINE: Entry = Entry::new(
    ["MarineChess", "MarinesSchach", "EchecsMarins"],
    "SI, TR, ND and MS take the places of queen, rook, bishop and knight in the game array, in \
     promotion, in castling and in Circe.",
    |setup, _| {
        if setup.enlisted(Kind::KING) == Kind::KING { officers(setup, MARINES) } else { Ok(()) }
    },
);

pub const ULTRAMARINE: Entry = Entry::new(
    ["UltramarineChess", "UltramarinesSchach", "EchecsUltramarins"],
    "As MarineChess, and PO and MP take the places of king and pawn.",
    |setup, _| {
        setup.enlist(Kind::KING, Walk::new("PO"));
        setup.enlist(Kind::PAWN, Walk::new("MP"));
        officers(setup, MARINES)
    },
);

pub const ARGENTINIAN: Entry = Entry::new(
    ["ArgentinianChess", "ArgentinischesSchach", "EchecsArgentins"],
    "As MarineChess, but with SE, FA, LO and SA.",
    |setup, _| officers(setup, ["SA", "LO", "FA", "SE"]),
);

pub const LEO_FAMILY: Entry = Entry::new(
    ["Leofamily", "Leofamily", "Leofamily"],
    "As MarineChess, but with LE, PA, VA and MA. The diagram may have no orthodox officer.",
    |setup, _| {
        refuse(setup, &[Walk::KNIGHT, Walk::BISHOP, Walk::ROOK, Walk::QUEEN])?;
        officers(setup, CHINESE)
    },
);

pub const CHINESE_CHESS: Entry = Entry::new(
    ["ChineseChess", "ChinesischesSchach", "Chinoises"],
    "Pawns may also promote to LE, PA, VA and MA.",
    |setup, _| {
        let kinds = CHINESE.map(|code| setup.kind(Walk::new(code)));
        setup.promotion.further.extend(kinds);
        Ok(())
    },
);

pub const NORMAL_PAWN: Entry = Entry::new(
    ["NormalPawn", "NormalBauern", "PionNormale"],
    "A pawn on his first rank may step once, capture and check, and under Take&MakeChess may end \
     a move there.",
    |setup, _| {
        setup.pawn_steps.first_rank = setup.pawn_steps.first_rank.max(1);
        Ok(())
    },
);

pub const DUMMY: Entry = Entry::new(
    ["Dummy", "Dummy", "Dummy"],
    "Changes nothing. It lets a twin drop the conditions of the diagram.",
    |_, _| Ok(()),
);

const MARINES: [&str; 4] = ["MS", "ND", "TR", "SI"];
const CHINESE: [&str; 4] = ["MA", "VA", "PA", "LE"];

/// `codes` are those of the men who stand for knight, bishop, rook and queen.
fn officers(setup: &mut Setup<'_>, codes: [&str; 4]) -> Result<(), Refusal> {
    setup.claim("who the officers are")?;
    bound_proof_games(setup, Extra::None);
    for (kind, code) in [Kind::KNIGHT, Kind::BISHOP, Kind::ROOK, Kind::QUEEN].into_iter().zip(codes)
    {
        if setup.kind(Walk::new(code)) != kind {
            setup.enlist(kind, Walk::new(code));
        }
    }
    Ok(())
}

/// Refuses a diagram that has a man with one of `walks`.
fn refuse(setup: &Setup<'_>, walks: &[Walk]) -> Result<(), Refusal> {
    match setup.twin.diagram.men.iter().find(|placed| walks.contains(&placed.man.walk)) {
        Some(placed) => Err(setup.refusal(&format!("has no place for {placed}"))),
        None => Ok(()),
    }
}
