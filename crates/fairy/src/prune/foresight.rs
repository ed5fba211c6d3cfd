//! Rules out the last move but one, or but two, without playing it.
//!
//! After a plain move the scene is known, and the sieve of the last move can be run on it. In help
//! play it is first run as if the side passed. If that leaves no last move, a quiet move that
//! touches nothing on which the sieve rests needs it run again only for those men whose own
//! findings it touches. In direct play an attack fails if it leaves a witness, which shows too that
//! it neither mates nor stalemates, after which the sieve leaves no last move.

use dawson_model::{Goal, Side};
use dawson_search::Want;
use smallvec::SmallVec;

use super::cage::Cage;
use super::chart::with_chart;
use super::probe::{Exposure, Probe};
use super::scene::Scene;
use super::select::Finale;
use super::sieve::Sieve;
use super::spoilers::Spoilers;
use super::witness;
use crate::{Facts, Move, Position, Rules, Set, Sort, Sq, retain_from};

/// So many witnesses are tried against an attack.
const DEFENCES: u32 = 2;

impl Rules {
    /// Drops some of the candidates, from an index on, that are not wanted.
    #[inline]
    pub(crate) fn keep_promising(
        &self,
        at: &Position,
        want: Want,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let (side, enemy) = (at.to_move, at.to_move.other());
        let (finisher, last) = match want {
            Want::ForceInTwo(goal @ (Goal::Mate | Goal::Stalemate))
                if self.hooks.prefer[enemy.index()].is_none() =>
            {
                (side, Want::Reach(goal))
            }
            Want::Reach(Goal::Mate) if self.hooks.mates_without_check => return,
            Want::Reach(Goal::Mate | Goal::Check) => return self.keep_linking(at, moves, first),
            Want::Compel(goal) => (enemy, Want::Reach(goal)),
            Want::Towards(budget, _) => {
                match (budget.moves[side.index()], budget.moves[enemy.index()], budget.compelled) {
                    (1, 1, _) if budget.finisher == enemy => (enemy, Want::Reach(budget.goal)),
                    (2, 1, true) if budget.finisher == side => (enemy, Want::Compel(budget.goal)),
                    _ => return,
                }
            }
            _ => return,
        };
        let needs = if finisher == side { witness::NEEDS } else { Facts::PLAIN_QUIET_MOVES };
        with_chart!(&self.charts, |chart| {
            if let Some(mut probe) = Probe::new(self, chart, at)
                && probe.facts.contains(needs)
                && !self.options.null_moves
                && let Some(finale) = probe.finale(finisher, last)
            {
                let scene = &Scene::new(at);
                match finisher == side {
                    true => probe.keep_attacks(side, scene, finale, moves, first),
                    false => probe.keep_helpful(side, scene, finale, moves, first),
                }
            }
        });
    }
}

impl<const W: usize> Probe<'_, W> {
    /// The scene after a move, if that is plain, takes no king and allows no capture en passant.
    #[inline(always)]
    fn foresee(&self, side: Side, scene: &Scene<W>, mv: Move) -> Option<Scene<W>> {
        let taken = Set::maybe(mv.victim);
        let is_known = mv.sort != Sort::LongStep
            && self.facts.has_plain(mv)
            && !self.chart.post(side, scene.kind(mv.from), mv.from).zone.contains(mv.to)
            && !taken.meets(scene.royals);
        is_known.then(|| scene.after(mv.from, mv.to, scene.kind(mv.from), taken))
    }

    /// Whether a king has moved into check. Other moves are too seldom illegal to be worth a look.
    #[inline(always)]
    fn walks_into_check(&mut self, after: &Scene<W>, side: Side, mv: Move) -> bool {
        after.royals.contains(mv.to) && self.is_left_in_check(after, side)
    }

    /// Keeps the moves after which the opponent may finish.
    fn keep_helpful(
        &mut self,
        side: Side,
        scene: &Scene<W>,
        finale: Finale,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let (scene, enemy) = (&scene.passed(), side.other());
        self.is_recording = true;
        match finale {
            Finale::Cage(demands) => Cage::new(self, scene, enemy, demands)
                .map(|sieve| self.keep_by((side, scene), (finale, sieve), moves, first)),
            Finale::NoWitness => Spoilers::new(self, scene, enemy)
                .map(|sieve| self.keep_by((side, scene), (finale, sieve), moves, first)),
        };
    }

    /// The same, given the sieve of the last move as it is if the side passes, and its support.
    #[inline(always)]
    fn keep_by(
        &mut self,
        (side, scene): (Side, &Scene<W>),
        (finale, sieve): (Finale, impl Sieve<W>),
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let (enemy, common) = (side.other(), std::mem::take(&mut self.support));
        let mut supports = SmallVec::<[(Sq, Exposure<W>); 16]>::new();
        let is_threatened = scene.men_of(enemy).any(|man| {
            let may_finish = self.may_pass(scene, (enemy, Set::of(man)), &sieve);
            supports.push((man, std::mem::take(&mut self.support)));
            may_finish
        });
        self.is_recording = false;
        let (supports, watched) = (&supports[..], self.watched[side.index()]);
        let leaving = common.leaving | scene.royals | scene.neutrals();
        let (king, mut forbidden) = (scene.king(side), Set::EMPTY);
        if let Some(king) = king {
            let steps = self.chart.post(side, scene.kind(king), king).quiet - scene.blocked;
            forbidden =
                self.forbidden(scene, side, (scene.blocked.without(king), Some(king)), steps);
        }
        retain_from(moves, first, |mv| {
            if is_threatened && !scene.royals.contains(mv.from) {
                return true;
            }
            let post = self.chart.post(side, scene.kind(mv.from), mv.to);
            let is_step =
                mv.sort == Sort::Step && mv.victim.is_none() && !post.zone.contains(mv.to);
            if is_step
                && !leaving.contains(mv.from)
                && !common.arriving.contains(mv.to)
                && !post.victims.meets(watched)
            {
                let mut men = Set::EMPTY;
                for (man, support) in supports {
                    let is_touched =
                        support.leaving.contains(mv.from) | support.arriving.contains(mv.to);
                    men |= Set::of(*man).when(is_touched);
                }
                return !men.is_empty() && {
                    let after = scene.after_step(mv.from, mv.to);
                    self.may_pass(&after, (enemy, men), &sieve.after_step(mv.from, mv.to))
                };
            }
            let is_kings_step = is_step && king == Some(mv.from);
            !(is_kings_step && forbidden.contains(mv.to))
                && self.foresee(side, scene, mv).is_none_or(|after| {
                    (is_kings_step || !self.walks_into_check(&after, side, mv))
                        && self.may_finish(&after, enemy, finale)
                })
        });
    }

    /// Keeps the attacks that no witness is seen to refute.
    fn keep_attacks(
        &mut self,
        side: Side,
        scene: &Scene<W>,
        finale: Finale,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let enemy = side.other();
        retain_from(moves, first, |mv| {
            self.foresee(side, scene, mv).is_none_or(|after| {
                let (mut tries, mut is_refuted) = (0, false);
                let is_free = |probe: &Self, sq| !probe.may_be_hindered(&after, enemy, sq);
                !self.walks_into_check(&after, side, mv) && {
                    self.any_witness(&after, enemy, is_free, |probe, from, to| {
                        is_refuted = !probe.may_finish(&after.after_step(from, to), side, finale);
                        tries += 1;
                        is_refuted || tries == DEFENCES
                    });
                    !is_refuted
                }
            })
        });
    }
}
