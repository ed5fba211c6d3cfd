//! Puts the filters of the last moves together. The [net](super::net) comes first, since it is the
//! cheapest. The others run only if it leaves many moves, or cannot run.

use dawson_search::Want;

use super::pruner::FairyPruner;
use super::throttle::{Use, throttled};
use crate::{Move, Position, Rules, retain_from, with_moves};

/// So few moves are sooner played than filtered again.
const FEW: usize = 2;
/// What the net saves where it leaves few moves, in its own cost: if another filter would have
/// run instead, and if none would.
const SAVINGS: [i16; 2] = [2, 16];

impl FairyPruner {
    /// Appends to `out` candidates in `at`, among them all that have an outcome that serves `want`.
    pub(super) fn select_moves(
        &self,
        rules: &Rules,
        at: &Position,
        want: Want,
        out: &mut Vec<Move>,
    ) {
        if let Some(rule) = &rules.hooks.turn {
            return rule.candidates(rules, at, out);
        }
        let first = out.len();
        let mut keep = |mv| {
            out.push(mv);
            false
        };
        if self.any_last_move(rules, at, want, &mut keep).is_none() {
            rules.candidates_within(at, rules.evasions(at), out);
            self.keep_helping(rules, at, want, out, first);
            if out.len() > first + FEW {
                rules.keep_promising(at, want, out, first);
            }
            return;
        }
        if out.len() > first && rules.hooks.prefer[at.to_move.index()].is_some() {
            with_moves(|preferred| {
                rules.candidates_within(at, rules.evasions(at), preferred);
                retain_from(out, first, |mv| preferred.contains(&mv));
            });
        }
        out.extend(rules.options.null_moves.then_some(Move::NULL));
    }

    /// Whether a move passes `test`, among a selection that holds all the last moves in `at` that
    /// serve `want`. `None` if there is no selection. It heeds neither [`crate::Setup::prefer`] nor
    /// null moves.
    pub(super) fn any_last_move(
        &self,
        rules: &Rules,
        at: &Position,
        want: Want,
        test: &mut dyn FnMut(Move) -> bool,
    ) -> Option<bool> {
        if !matches!(want, Want::Reach(_) | Want::Compel(_)) {
            return None;
        }
        let Some(net) = self.net.as_ref().filter(|net| net.serves(rules, at.to_move, want)) else {
            return rules.any_filtered(at, want, test);
        };
        with_moves(|moves| {
            let mut is_selected = false;
            throttled((self.id, Use::LastMove), self.saving(rules, want), (), |cost| {
                is_selected = net.last_moves(rules, at, want, moves).is_some();
                if let (Want::Compel(goal), true) = (want, moves.len() > FEW) {
                    net.keep_helping(rules, at, Want::Reach(goal), moves, 0);
                }
                *cost += i16::from(moves.len() > FEW);
                (!is_selected || moves.len() > FEW).then_some(())
            });
            if !is_selected {
                return rules.any_filtered(at, want, test);
            }
            if moves.len() > FEW {
                let mut test = |mv| moves.contains(&mv) && test(mv);
                if let Some(found) = rules.any_filtered(at, want, &mut test) {
                    return Some(found);
                }
                if let Some(evasions) = rules.evasions(at) {
                    moves.retain(|&mv| rules.may_evade(at, &evasions, mv));
                }
            }
            Some(moves.iter().any(|&mv| test(mv)))
        })
    }

    /// Drops some of `moves`, from the index `first` on, that do not serve `want` in `at`, if the
    /// opponent's reply is the last move.
    #[inline]
    fn keep_helping(
        &self,
        rules: &Rules,
        at: &Position,
        want: Want,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let Some((net, last)) = self.net.as_ref().zip(last_reply(at, want)) else { return };
        let usage = if matches!(last, Want::Compel(_)) { Use::Compelling } else { Use::Helping };
        throttled((self.id, usage), self.saving(rules, last), (), |_| {
            let count = moves.len() - first;
            net.keep_helping(rules, at, last, moves, first);
            (moves.len() - first > count / 2).then_some(())
        });
    }

    /// What the net saves where it leaves few last moves that may serve `want`.
    #[inline]
    fn saving(&self, rules: &Rules, want: Want) -> i16 {
        let needs = match want {
            Want::Compel(_) => super::witness::NEEDS,
            _ => crate::Facts::PLAIN_QUIET_MOVES,
        };
        let has_rival = rules.usual_facts.contains(needs | crate::Facts::CHECKS_ARE_ATTACKS);
        SAVINGS[usize::from(!has_rival)]
    }
}

/// What the opponent's reply must serve if a move in `at` is to serve `want`, where that reply is
/// the last move, or compels it.
#[inline]
pub(super) fn last_reply(at: &Position, want: Want) -> Option<Want> {
    let (side, enemy) = (at.to_move, at.to_move.other());
    match want {
        Want::Compel(goal) => Some(Want::Reach(goal)),
        Want::Towards(budget, _) => {
            match (budget.moves[side.index()], budget.moves[enemy.index()], budget.compelled) {
                (1, 1, _) if budget.finisher == enemy => Some(Want::Reach(budget.goal)),
                (2, 1, true) if budget.finisher == side => Some(Want::Compel(budget.goal)),
                _ => None,
            }
        }
        _ => None,
    }
}
