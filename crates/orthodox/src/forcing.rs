//! Bounds on forced play: a mate that cannot be reached with help cannot be forced.
//!
//! Claim: where [`may_force`] says no, the side to move cannot force the mate within the budget.
//! After each attack that [`sift_attacks`] drops, a step of the defender's king refutes it.
//!
//! Needs: the claim of `bounds::flight_bound`. The sifting is for selfmates, and drops nothing
//! while either side may castle.
//!
//! Proof: a king alone gives no check, and gains no men. Otherwise a forced mate has a longest line,
//! in which every last move mates. That line meets the budget, so the flight bound allows it.
//!
//! For the sifting, let the defender's king step to an empty square before the attack is made, and
//! let the flight bound rule out a mate with all the attacker's moves and one fewer of the
//! defender's. That bound counts each man's moves on an empty board, in any order. So it also rules
//! out every line that begins with an attack and that step, and mates later. The step itself can
//! mate only by uncovering a check. An attack is therefore dropped if it leaves such a step legal,
//! and does not leave the king alone between one of his line pieces and the attacker's king.
//!
//! Example: in `wKa1 wQd3 bKg7 bPb5` with `s#2`, the pawn has one move if Black's king takes the
//! other, and cannot then check. Every move that leaves that king a flight is dropped.

use dawson_model::Goal;
use dawson_search::{Budget, Hint};

use crate::bits::{self, bit};
use crate::board::Board;
use crate::bounds::Bounds;
use crate::piece::{Kind, Mv};

/// With more moves left, the flight bound seldom rules out a selfmate.
const MOST_MOVES: u32 = 4;
/// So many of the king's steps are looked at.
const STEPS: usize = 3;

/// Whether the flight bound is worth asking about a `budget` for the side to move in `at`.
#[inline(always)]
fn is_short_selfmate(at: &Board, budget: Budget) -> bool {
    budget.goal == Goal::Mate
        && budget.finisher != at.turn
        && budget.moves[at.turn.index()] <= MOST_MOVES
}

#[inline(always)]
fn may_compel(bounds: &Bounds, at: &Board, budget: Budget) -> bool {
    bounds.may_reach(at, Budget { compelled: true, ..budget }, Hint::NONE).is_some()
}

/// See [`dawson_search::Pruner::may_force`].
#[inline(always)]
pub fn may_force(bounds: &Bounds, at: &Board, budget: Budget) -> bool {
    if budget.goal == Goal::Mate && at.of(budget.finisher) & !at.kings == 0 {
        return false;
    }
    !is_short_selfmate(at, budget) || may_compel(bounds, at, budget)
}

/// See [`dawson_search::Pruner::sift_forcing`].
pub fn sift_attacks(bounds: &Bounds, at: &Board, mut budget: Budget, attacks: &mut [Mv]) -> usize {
    let defender = at.turn.other();
    let (Some(own_king), Some(king), true, 0) =
        (at.king(at.turn), at.king(defender), is_short_selfmate(at, budget), at.rights)
    else {
        return attacks.len();
    };
    budget.moves[defender.index()] -= 1;
    let passed = at.handed_over();
    let refuting = bits::squares(passed.flights(king) & !at.occupied())
        .take(STEPS)
        .filter(|&to| !may_compel(bounds, &passed.after(Mv::new(Kind::King, king, to)), budget))
        .fold(0, |set, to| set | bit(to));
    if refuting == 0 {
        return attacks.len();
    }
    let mut kept = 0;
    for index in 0..attacks.len() {
        let (mv, after) = (attacks[index], at.after(attacks[index]));
        let target = if mv.kind == Kind::King { mv.to } else { own_king };
        let is_refuted = after.screens(target, defender) & bit(king) == 0
            && bits::squares(refuting).any(|to| after.is_safe(Mv::new(Kind::King, king, to)));
        attacks[kept] = mv;
        kept += usize::from(!is_refuted);
    }
    kept
}
