//! Frankfurt and Protean chess: a captor takes his victim's walk.

use dawson_fairy::{Facts, Kind, Phase, Piece, Setup};
use dawson_model::{Attributes, Refusal, Walk};

use super::common::{CAPTORS_WALK, REX_EXCLUSIVE};
use crate::{AttributeEntry, Entry, Given};

pub const FRANKFURT: Entry = Entry::new(
    ["FrankfurtChess", "FrankfurtSchach", "Francfort"],
    "A man who captures takes his victim's walk. With RexExclusive a king does not.",
    |setup, given| install(setup, given, Kind::PAWN),
)
.modifiers(&[REX_EXCLUSIVE]);

pub const PROTEAN: Entry = Entry::new(
    ["ProteanChess", "ProteischesSchach", "EchecsProtee"],
    "As FrankfurtChess, but whoever captures a pawn goes on in that pawn's direction.",
    |setup, given| {
        setup.claim(CAPTORS_WALK)?;
        let reverse_pawn = setup.kind(Walk::new("PP"));
        install(setup, given, reverse_pawn)
    },
)
.modifiers(&[REX_EXCLUSIVE]);

pub const ATTRIBUTE: AttributeEntry = AttributeEntry {
    attribute: Attributes::PROTEAN,
    rule: "The man follows the rule of ProteanChess.",
    install: |setup| {
        let (protean, reverse_pawn) =
            (setup.mark(Attributes::PROTEAN), setup.kind(Walk::new("PP")));
        inherit(setup, reverse_pawn, move |man| man.has(protean));
        Ok(())
    },
};

/// Shared where a captor takes his victim's walk.
pub struct CaptorsInherit;

/// The captor of a pawn becomes a `pawns_heir`, and the other way round.
fn install(setup: &mut Setup<'_>, given: &Given<'_>, pawns_heir: Kind) -> Result<(), Refusal> {
    setup.claim("which walk a captor inherits")?;
    setup.share(CaptorsInherit);
    let kings_too = !given.has(REX_EXCLUSIVE);
    inherit(setup, pawns_heir, move |man| kings_too || !man.is_royal());
    Ok(())
}

/// Makes each captor for whom `applies` holds take his victim's walk.
fn inherit(
    setup: &mut Setup<'_>,
    pawns_heir: Kind,
    applies: impl Fn(Piece) -> bool + Send + Sync + 'static,
) {
    setup
        .effect(Phase::Hurdle, move |turn| {
            if let (Some(sq), Some(victim)) = (turn.captor(), turn.victim)
                && applies(turn.at[sq])
            {
                let kind = match victim.kind() {
                    Kind::PAWN => pawns_heir,
                    kind if kind == pawns_heir => Kind::PAWN,
                    kind => kind,
                };
                turn.transform(sq, kind);
                turn.rules.renew_castling(turn.at, sq);
            }
            Ok(())
        })
        .keeps(Facts::PLAIN_QUIET_MOVES | Facts::ESCAPES_ARE_FREE);
}
