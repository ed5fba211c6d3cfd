//! Mars Circe and its kin: a man sets out from his rebirth square.

use dawson_fairy::walks::Mode;
use dawson_fairy::{
    Facts, Kind, Move, MoveKind, Piece, Power, Powers, Setup, Sq, SquareSet, View, dedup_from,
    retain_from,
};
use dawson_model::vocabulary::ModifierSyntax;
use dawson_model::{Refusal, Side};

use super::immune::{OF_CAPTURES, OF_REAL_REBIRTHS};
use super::modifiers as m;
use super::squares::Occasion;
use super::variant::{Place, Rebirth};
use crate::{Entry, Given};

pub const MARS: Entry = Entry::new(
    ["MarsCirce", "MarsCirce", "MarsCirce"],
    "To capture or check, a man, even a king, sets out from his Circe square, which must be empty \
     or his own. Other moves are as usual. With RexExclusive a king neither captures nor checks.",
    |setup, given| install(setup, given, true, Mode::Capture, Mode::Quiet),
)
.modifiers(m::ALL);

pub const ANTI_MARS: Entry = Entry::new(
    ["AntiMarsCirce", "AntiMarsCirce", "AntiMarsCirce"],
    "To move without capturing, a man, even a king, sets out from his Circe square, which must be \
     empty or his own. Only a pawn's long step may end where he stood. Captures and checks are as \
     usual.",
    |setup, given| install(setup, given, true, Mode::Quiet, Mode::Capture),
)
.modifiers(m::ALL);

pub const PHANTOM: Entry = Entry::new(
    ["PhantomChess", "PhantomSchach", "EchecsPhantom"],
    "A man, unless he is royal, may also move and capture from his Circe square if that is empty.",
    |setup, given| install(setup, given, false, Mode::Both, Mode::Both),
)
.modifiers(m::ALL);

/// The modifiers that need the square of a capture, which a man who sets out does not yet have.
const OF_CAPTURE_SQUARES: &[ModifierSyntax] = &[
    m::FILE,
    m::SYMMETRY,
    m::VERTICAL_SYMMETRY,
    m::HORIZONTAL_SYMMETRY,
    m::CAPTURE_SQUARE,
    m::CHEYLAN,
];

/// Shared, with its name, by a condition whose moves have a meaning from a man's own square only.
pub struct StartsInPlace(pub &'static str);

/// `reborn` is what a man may do from his rebirth square, and `in_place` what from his own.
fn install(
    setup: &mut Setup<'_>,
    given: &Given<'_>,
    rex_inclusive: bool,
    reborn: Mode,
    in_place: Mode,
) -> Result<(), Refusal> {
    if let Some(StartsInPlace(rival)) = setup.shared() {
        return Err(setup.refusal(&format!(
            "cannot be combined with {rival}: both decide where a move starts"
        )));
    }
    for (applies, matter) in [
        (reborn.captures(), "where a capture starts"),
        (reborn.moves(), "where a quiet move starts"),
    ] {
        applies.then(|| setup.claim(matter)).transpose()?;
    }
    let mut meaningless = [OF_REAL_REBIRTHS, OF_CAPTURES, OF_CAPTURE_SQUARES].concat();
    // Popeye's manual gives AntiMars Circe with the antipodes a name of its own.
    meaningless.push(if reborn == Mode::Quiet { m::REX_EXCLUSIVE } else { m::ANTIPODES });
    let rebirth = Rebirth { rex_inclusive, sets_out: true, ..Rebirth::default() }.varied(
        setup,
        given,
        &meaningless,
    )?;
    if in_place == Mode::Capture {
        let rebirth = rebirth.clone();
        setup
            .amend(move |view, from, moves, first| {
                rebirth.add_long_step_in_place(view, from, moves);
                rebirth.add_castlings(view, from, moves, first);
            })
            .keeps(Facts::PLAIN_CAPTURES);
    }
    if reborn == Mode::Capture && rebirth.serves_all_alike() {
        let rebirth = rebirth.clone();
        setup.only_starts_captures(move |rules, kind, side, from| {
            let occasion = Rebirth::setting_out(Piece::new(kind, side.into()), side, from);
            rebirth.square(rules, occasion).expect("such a rebirth has one square")
        });
    }
    let (has_one_start, starter) = (in_place.moves() && rebirth.has_one_start(), rebirth.clone());
    let hook = setup.vary_walks(move |view, from, powers| {
        if rebirth.concerns(view.at[from]) {
            rebirth.displace(view, from, powers, reborn, in_place);
        } else if view.at[from].is_royal() && !rebirth.rex_inclusive {
            powers.retain(|power| power.mode.and(in_place).map(|mode| power.mode = mode).is_some());
        }
    });
    if has_one_start {
        hook.adds_starts(move |rules, man, side, from| {
            starter
                .square(rules, Rebirth::setting_out(man, side, from))
                .filter(|_| starter.concerns(man))
        });
    }
    Ok(())
}

impl Rebirth {
    /// Whether every man has one rebirth square, which depends on his kind, side and square alone.
    fn serves_all_alike(&self) -> bool {
        self.has_one_start() && self.rex_inclusive && self.april.is_none()
    }

    /// Whether a man's rebirth square, if he has one, depends on his kind, side and square alone.
    fn has_one_start(&self) -> bool {
        matches!(self.place, Place::Home | Place::Rank) && self.frischauf.is_none()
    }

    #[inline]
    fn setting_out(man: Piece, side: Side, from: Sq) -> Occasion {
        Occasion { man, side, other: man, square: from, mv: Move::new(from, from) }
    }

    /// The rebirth squares from which the man on a square can set out with a walk.
    #[inline]
    fn starts(&self, view: View<'_>, from: Sq, kind: Kind) -> SquareSet {
        let occasion = Self::setting_out(view.at[from].with_kind(kind), view.side, from);
        self.squares(view.rules, view.at, occasion) - view.at.blocked().without(from)
    }

    /// A pawn's long step is the one move that may end where the man stood.
    fn add_long_step_in_place(&self, view: View<'_>, from: Sq, moves: &mut Vec<Move>) {
        for power in view.powers(from) {
            if power.via.is_some() && view.rules.is_pawn(power.kind) {
                let first = moves.len();
                view.walk(from, power, moves);
                retain_from(moves, first, |mv| mv.to == from && mv.kind == MoveKind::LongStep);
            }
        }
    }

    /// A king castles with any rook, if both are reborn at home. A rook who is there already must
    /// not have moved.
    fn add_castlings(&self, view: View<'_>, king: Sq, moves: &mut Vec<Move>, first: usize) {
        if !view.at[king].is(Kind::KING) || !self.concerns(view.at[king]) {
            return;
        }
        for (number, castling) in view.rules.castlings().iter().enumerate() {
            if self.starts(view, king, Kind::KING).contains(castling.king.0) {
                let moved = SquareSet::of(castling.rook.0) - view.at.unmoved;
                let rooks = (view.men() - moved).filter(|sq| view.at[sq].is(Kind::ROOK));
                let rooks =
                    rooks.filter(|sq| self.starts(view, sq, Kind::ROOK).contains(castling.rook.0));
                moves.extend(
                    rooks.into_iter().filter_map(|rook| view.castling_from(number, king, rook)),
                );
            }
        }
        dedup_from(moves, first);
    }

    #[inline]
    fn displace(
        &self,
        view: View<'_>,
        from: Sq,
        powers: &mut Powers,
        reborn: Mode,
        in_place: Mode,
    ) {
        for power in std::mem::take(powers) {
            powers.extend(power.mode.and(in_place).map(|mode| Power { mode, ..power }));
            if let Some(mode) = power.mode.and(reborn) {
                let starts = self.starts(view, from, power.kind);
                powers.extend(starts.into_iter().map(|start| Power {
                    mode,
                    via: Some(start),
                    ..power
                }));
            }
        }
    }
}
