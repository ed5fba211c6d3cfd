//! Snek chess: when an officer is captured, a lesser man of his side takes his walk.

use dawson_fairy::{Facts, Kind, Phase, Setup};
use dawson_model::Refusal;

use super::changes::transform_on;
use super::common::of_kind;
use crate::Entry;

pub const SNEK: Entry = Entry::new(
    ["SnekChess", "SnekSchach", "EchecsSnek"],
    "When a queen is captured, a rook of her side becomes a queen; likewise a bishop becomes a \
     rook, a knight a bishop, and the king a royal knight. The captor picks the man. When a pawn \
     is captured, his royal man is a king again.",
    |setup, _| install(setup, Kind::KING),
);

pub const CIRCLE: Entry = Entry::new(
    ["SnekCircleChess", "SnekZirkulaerSchach", "EchecsSnekCirculaires"],
    "As SnekChess, but a captured knight turns a queen into a knight, and kings and pawns play no \
     part.",
    |setup, _| install(setup, Kind::QUEEN),
);

/// The matter claimed by the conditions that change the walks of men who do not move.
pub const OTHERS_WALKS: &str = "how other men than the mover change their walks";

fn install(setup: &mut Setup<'_>, knights_heir: Kind) -> Result<(), Refusal> {
    setup.claim(OTHERS_WALKS)?;
    setup
        .effect(Phase::Tribute, move |turn| {
            let Some(victim) = turn.victim else { return Ok(()) };
            let (rules, loser) = (turn.rules, turn.side.other());
            let heir = match rules.counts_as(victim.kind()) {
                Kind::QUEEN => Kind::ROOK,
                Kind::ROOK => Kind::BISHOP,
                Kind::BISHOP => Kind::KNIGHT,
                Kind::KNIGHT => knights_heir,
                Kind::PAWN if knights_heir == Kind::KING => {
                    let (king, royals) = (rules.enlisted(Kind::KING), turn.at.royals_of(loser));
                    let changed = royals - of_kind(turn.at, royals, king);
                    changed.into_iter().for_each(|sq| transform_on(turn, sq, king));
                    return Ok(());
                }
                _ => return Ok(()),
            };
            let heirs = of_kind(turn.at, turn.at.men_of(loser), rules.enlisted(heir));
            if !heirs.is_empty() {
                let sq = turn.choose_square(heirs)?;
                transform_on(turn, sq, victim.kind());
            }
            Ok(())
        })
        .keeps(Facts::PLAIN_QUIET_MOVES | Facts::ESCAPES_ARE_FREE);
    Ok(())
}
