//! Which sieve serves which of the search's wants, and the moves that come out of it.

use dawson_model::{Goal, Side};
use dawson_search::Want;

use super::cage::{Cage, Demands};
use super::chart::{Chart, with_chart};
use super::probe::Probe;
use super::scene::Scene;
use super::sieve::{Sieve, Sifting};
use super::spoilers::Spoilers;
use super::witness;
use crate::{Facts, Move, Position, Rules, Set, with_moves};

/// The property that a last move must have.
#[derive(Clone, Copy)]
pub(super) enum Finale {
    Cage(Demands),
    NoWitness,
}

impl Rules {
    /// Whether a move passes a test, among a selection that holds all the last moves that are
    /// wanted. `None` if there is no selection. It heeds neither [`crate::Setup::prefer`] nor null
    /// moves.
    #[inline]
    pub(crate) fn any_sifted(
        &self,
        at: &Position,
        want: Want,
        test: &mut dyn FnMut(Move) -> bool,
    ) -> Option<bool> {
        with_chart!(&self.charts, |chart| self.any_last_move(chart, at, want, test))
    }

    fn any_last_move<const W: usize>(
        &self,
        chart: &Chart<W>,
        at: &Position,
        want: Want,
        test: &mut dyn FnMut(Move) -> bool,
    ) -> Option<bool> {
        let (probe, side) = (&mut Probe::new(self, chart, at)?, at.to_move);
        let (finale, scene) = (probe.finale(side, want)?, &Scene::new(at));
        Some(match finale {
            Finale::Cage(demands) => {
                let sieve = &Cage::new(probe, scene, side, demands)?;
                self.any_picked(at, Sifting::new(probe, scene, side, sieve), test)
            }
            Finale::NoWitness => {
                let sieve = &Spoilers::new(probe, scene, side)?;
                self.any_picked(at, Sifting::new(probe, scene, side, sieve), test)
            }
        })
    }

    #[inline(always)]
    fn any_picked<const W: usize>(
        &self,
        at: &Position,
        mut sifting: Sifting<'_, '_, W, impl Sieve<W>>,
        test: &mut dyn FnMut(Move) -> bool,
    ) -> bool {
        sifting.any(Set::FULL, |sifting, pick| {
            with_moves(|moves| {
                let view = self.mover(at);
                let are_allowed = view.offers_of(pick.from, moves);
                moves.iter().any(|&mv| {
                    pick.holds(mv)
                        && (are_allowed || view.allows(mv))
                        && sifting.keeps(mv)
                        && test(mv)
                })
            })
        })
    }

    /// Whether the side to move is sure to have a legal move that gives no check, unless
    /// [`crate::Setup::prefer`] puts another before it.
    #[inline]
    pub(crate) fn has_witness(&self, at: &Position) -> bool {
        with_chart!(&self.charts, |chart| {
            let probe = Probe::new(self, chart, at);
            probe.filter(|probe| probe.facts.contains(witness::NEEDS)).is_some_and(|mut probe| {
                let view = self.mover(at);
                let is_free =
                    |_: &Probe<'_, _>, sq| !view.is_paralysed(sq) && view.disablement(sq).is_none();
                probe.any_witness(&Scene::new(at), at.to_move, is_free, |_, _, _| true)
            })
        })
    }

    /// Whether the side to move, which is in check, is sure to have a legal move by its king.
    #[inline]
    pub(crate) fn has_flight(&self, at: &Position) -> bool {
        with_chart!(&self.charts, |chart| {
            let probe = Probe::new(self, chart, at);
            probe
                .filter(|probe| probe.facts.contains(Facts::FLIGHTS_FROM_CHECK_ARE_FREE))
                .is_some_and(|mut probe| {
                    let scene = Scene::new(at);
                    scene
                        .king(at.to_move)
                        .is_some_and(|king| probe.has_flight(&scene, at.to_move, king))
                })
        })
    }
}

impl<const W: usize> Probe<'_, W> {
    /// What a side's last move must achieve to be wanted, if the rules let that be told.
    #[inline(always)]
    pub fn finale(&self, side: Side, want: Want) -> Option<Finale> {
        let hooks = &self.rules.hooks;
        let cage = |check, no_flight| Some(Finale::Cage(Demands { check, no_flight }));
        match want {
            Want::Reach(Goal::Check) => cage(true, false),
            Want::Reach(Goal::Mate) if !hooks.mates_without_check => cage(true, true),
            Want::Reach(
                Goal::Mate | Goal::Stalemate | Goal::MateOrStalemate | Goal::DoubleStalemate,
            ) => match self.facts.contains(witness::NEEDS) {
                true => Some(Finale::NoWitness),
                false => cage(false, true),
            },
            Want::Compel(Goal::Mate) if hooks.mates_without_check => None,
            Want::Compel(Goal::Mate | Goal::Check) => {
                hooks.prefer[side.other().index()].is_none().then_some(Finale::NoWitness)
            }
            _ => None,
        }
    }

    /// Whether a sieve keeps a move of one of some men of a side.
    #[inline(never)]
    pub fn may_pass(
        &mut self,
        scene: &Scene<W>,
        (side, men): (Side, Set<W>),
        sieve: &impl Sieve<W>,
    ) -> bool {
        Sifting::new(self, scene, side, sieve).any(men, |_, _| true)
    }

    /// Whether a side may have a move in a scene that achieves this.
    #[inline]
    pub fn may_finish(&mut self, scene: &Scene<W>, side: Side, finale: Finale) -> bool {
        match finale {
            Finale::Cage(demands) => Cage::new(self, scene, side, demands)
                .is_none_or(|sieve| self.may_pass(scene, (side, Set::FULL), &sieve)),
            Finale::NoWitness => Spoilers::new(self, scene, side)
                .is_none_or(|sieve| self.may_pass(scene, (side, Set::FULL), &sieve)),
        }
    }
}
