//! Anticirce: a man who captures is reborn.

use dawson_fairy::{Cause, Facts, Level, Phase, Position, Rules, Setup, Sq, Turn, Veto};
use dawson_model::{Refusal, Side};
use dawson_search::Flow;

use super::limbo::Limbo;
use super::modifiers as m;
use super::squares::Occasion;
use super::variant::{IfOccupied, Moment, Place, Rebirth};
use crate::{Entry, Given};

pub const ANTI_CIRCE: Entry = Entry::new(
    ["AntiCirce", "AntiCirce", "AntiCirce"],
    "A man who captures, even a king, is reborn on his Circe square. If that is occupied he can \
     neither capture nor check. A pawn is promoted first. He may capture on the rebirth square \
     itself, but not under Cheylan.",
    install,
)
.modifiers(m::ALL);

fn install(setup: &mut Setup<'_>, given: &Given<'_>) -> Result<(), Refusal> {
    let usual = Rebirth {
        rewards: true,
        rex_inclusive: true,
        if_occupied: IfOccupied::Forbid,
        ..Rebirth::default()
    };
    let rebirth = usual.varied(setup, given, &[m::WAIT_CAPTURE])?;
    setup.play_out_checks();
    if rebirth.if_occupied == IfOccupied::Assassinate {
        setup.redefine_check(|rules, at, side, in_check| {
            in_check() || could_assassinate_king(rules, at, side)
        });
    }
    let limbo =
        (rebirth.moment != Moment::AtOnce).then(|| Limbo::new(setup, &rebirth)).transpose()?;
    let played = rebirth.clone();
    let hook = match limbo {
        None => setup.effect(Phase::MoverRebirth, move |turn| played.revive_captor(turn)),
        Some(limbo) => {
            setup.effect(Phase::MoverRebirth, move |turn| played.revive_waiting_captor(turn, limbo))
        }
    };
    hook.keeps(Facts::PLAIN_QUIET_MOVES | Facts::QUIET_MOVES_ARE_FREE);
    limbo.inspect(|limbo| limbo.qualify(hook));
    rebirth.declare(hook, Cause::Capture);
    Ok(())
}

impl Rebirth {
    /// The victims' rebirth as it applies to a captor who falls with his victim. He goes to his
    /// own square, and is lost if that is occupied. Under `Take&Make` he moves as the other side's man.
    pub fn for_fallen_captor(&self) -> Self {
        let mirror = self.mirror != (self.place == Place::Make);
        Self { mirror, couscous: false, if_occupied: IfOccupied::Vanish, ..self.clone() }
    }

    /// Sends the moving man, if he has captured, to his rebirth square.
    #[inline]
    pub fn revive_captor(&self, turn: &mut Turn<'_>) -> Result<(), Veto> {
        self.capturing(turn).map_or(Ok(()), |(sq, occasion)| self.send_home(turn, sq, occasion))
    }

    /// Sends home the captor who waits in `limbo`, and leaves this turn's captor there.
    fn revive_waiting_captor(&self, turn: &mut Turn<'_>, limbo: Limbo) -> Result<(), Veto> {
        let next = self.capturing(turn).map(|(square, occasion)| Occasion { square, ..occasion });
        limbo.pass_through(turn, next, |turn, occasion| {
            // The rebirth falls to whoever stands on the square, and must be possible even if
            // nobody does.
            let man = turn.at[occasion.square];
            if !man.is_man() {
                let sq = self.choose_square(turn, occasion, None)?;
                return sq.map_or(Ok(()), |sq| self.arrive(turn, sq, None, |_| Ok(())));
            }
            let man = self.reborn(man, occasion.other);
            self.send_home(turn, occasion.square, Occasion { man, ..occasion })
        })
    }

    /// The man who has captured in this turn and his square, if he is due to be reborn.
    #[inline]
    fn capturing(&self, turn: &Turn<'_>) -> Option<(Sq, Occasion)> {
        let sq = turn.captor().filter(|&sq| self.concerns(turn.at[sq]))?;
        let (other, square) = turn.victim.zip(turn.mv.victim)?;
        let man = self.reborn(turn.at[sq], other);
        let has_turned = self.turning_squares.contains(sq) && !man.is_royal();
        let side = if has_turned { turn.side.other() } else { turn.side };
        Some((sq, Occasion { man, side, other, square, mv: turn.mv }))
    }

    /// A man who is not reborn is lost. No side may assassinate its own king, even to take the other.
    fn send_home(&self, turn: &mut Turn<'_>, from: Sq, occasion: Occasion) -> Result<(), Veto> {
        let kings = turn.at.royals_of(turn.side).without(from);
        let Some(home) = self.choose_square(turn, occasion, Some(from))? else {
            turn.lift(from);
            return Ok(());
        };
        if kings.contains(home) && !self.stacks() {
            return Err(Veto);
        }
        turn.at.last.mover_reborn = turn.arrival() == Some(from);
        self.arrive(turn, home, Some(from), |turn| {
            turn.relocate(from, home, occasion.man);
            self.settle(turn, home, occasion)
        })
    }
}

/// Whether the opponent has a capture whose rebirth would remove one of a side's kings.
fn could_assassinate_king(rules: &Rules, at: &Position, side: Side) -> bool {
    let (enemy, kings) = (rules.view(at, side.other(), Level::Capture), at.royals_of(side));
    let kills = |after: &mut Position| {
        if after.royals_of(side) == kings { Flow::Continue(()) } else { Flow::Break(()) }
    };
    (at.men_of(side) - kings).any(|sq| {
        enemy.any_attack(enemy.men(), sq, |mv| rules.outcomes(at, enemy.side, mv, kills).is_break())
    })
}
