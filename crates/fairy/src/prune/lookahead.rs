//! The look-ahead: rules out the last move but one, or but two, without playing it.
//!
//! **Claim.** In help play, a dropped move is illegal or leaves the opponent no last move. In
//! direct play, a dropped attack is illegal, or has a defence after which there is no last move.
//!
//! **Facts.** `PLAIN_QUIET_MOVES`, and those of the last move's filter. There are no null moves.
//! Direct play needs the facts of a [witness](super::witness) too, and a defender who need not play
//! his greatest moves, since that very reply must be open to him.
//!
//! **Proof for help play.** After a plain move the position is known, and the same facts hold in
//! it, so the last move's filter can be run there. To save most of those runs, it is first run as
//! if the side passed, while the [`Analysis`] records what each finding depends on. Suppose that
//! this leaves no last move. Take a quiet step that touches no square on which the filter as a
//! whole depends, and brings its man in range of no watched square. It leaves the filter valid, and
//! every man's moves ruled out unless it touches what his own findings depend on. So only those men
//! are filtered again.
//!
//! **Proof for direct play.** A witness after the attack shows that the attack neither mates nor
//! stalemates. It is a plain move too, so the position after it is known. If the filter leaves no
//! last move there, the witness refutes the attack.
//!
//! **Exceptions.** A move is kept unseen if it is not plain, promotes, castles, swaps or takes a
//! king, or is a long step, which could be answered en passant. A step of a king or a neutral
//! changes what the filter is about, so the filter is made afresh. A king's move into certain check
//! is dropped. If passing leaves a last move, only the kings' moves are looked into.
//!
//! **Example.** White Kc6 Rg1, Black Ka8, wazir a6 and Ph5, in `h#1`. If Black passes, Rg8+ leaves
//! the flight a7. The step h4 touches nothing that this depends on, and is dropped. The wazir's
//! step to a7 is kept.

use dawson_model::{Goal, Side};
use dawson_search::Want;
use smallvec::SmallVec;

use super::analysis::{Analysis, Dependencies};
use super::last_moves::last_reply;
use super::light_position::LightPosition;
use super::mate_filter::MateFilter;
use super::move_filter::MoveFilter;
use super::select::Requirement;
use super::witness;
use super::witness_filter::WitnessFilter;
use crate::tables::with_tables;
use crate::{Facts, Move, MoveKind, Position, Rules, Set, Sq, retain_from};

/// How many witnesses are tried against an attack.
const DEFENCES: u32 = 2;

impl Rules {
    /// Drops some of `moves`, from the index `first` on, that do not serve `want` in `at`.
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
            Want::Reach(Goal::Mate | Goal::Check) => {
                return self.keep_chain_checks(at, moves, first);
            }
            _ => match last_reply(at, want) {
                Some(last) => (enemy, last),
                None => return,
            },
        };
        let needs = if finisher == side { witness::NEEDS } else { Facts::PLAIN_QUIET_MOVES };
        with_tables!(&self.tables, |tables| {
            if let Some(mut analysis) = Analysis::new(self, tables, at)
                && analysis.facts.contains(needs)
                && !self.options.null_moves
                && let Some(requirement) = analysis.requirement(finisher, last)
            {
                let position = &LightPosition::new(at);
                match finisher == side {
                    true => analysis.keep_attacks(side, position, requirement, moves, first),
                    false => analysis.keep_helpful(side, position, requirement, moves, first),
                }
            }
        });
    }
}

impl<const W: usize> Analysis<'_, W> {
    /// What `position` becomes by the move `mv` of `side`, if that is plain, promotes nobody, takes
    /// no king and allows no capture en passant.
    #[inline(always)]
    fn position_after(
        &self,
        side: Side,
        position: &LightPosition<W>,
        mv: Move,
    ) -> Option<LightPosition<W>> {
        let taken = Set::maybe(mv.victim);
        let is_known = mv.kind != MoveKind::LongStep
            && self.facts.has_plain(mv)
            && !self.tables.entry(side, position.kind(mv.from), mv.from).zone.contains(mv.to)
            && !taken.meets(position.royals);
        is_known.then(|| position.after(mv.from, mv.to, position.kind(mv.from), taken))
    }

    /// Whether `mv`, which led to `after`, took a king of `side` into certain check. Other moves
    /// are too seldom illegal to be worth a look.
    #[inline(always)]
    fn walks_into_check(&mut self, after: &LightPosition<W>, side: Side, mv: Move) -> bool {
        after.royals.contains(mv.to) && self.is_left_in_check(after, side)
    }

    /// Keeps those `moves` of `side`, from the index `first` on, after which the opponent may have
    /// a last move that meets `requirement`.
    fn keep_helpful(
        &mut self,
        side: Side,
        position: &LightPosition<W>,
        requirement: Requirement,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let (position, enemy) = (&position.passed(), side.other());
        self.is_recording = true;
        match requirement {
            Requirement::Attacks(demands) => MateFilter::new(self, position, enemy, demands)
                .map(|filter| self.keep_by((side, position), (requirement, filter), moves, first)),
            Requirement::NoWitness => WitnessFilter::new(self, position, enemy)
                .map(|filter| self.keep_by((side, position), (requirement, filter), moves, first)),
        };
    }

    /// Does the work of [`Self::keep_helpful`], given the last move's `filter` as it is if `side`
    /// passes. The dependencies recorded so far must be those of that filter.
    #[inline(always)]
    fn keep_by(
        &mut self,
        (side, position): (Side, &LightPosition<W>),
        (requirement, filter): (Requirement, impl MoveFilter<W>),
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let (enemy, common) = (side.other(), std::mem::take(&mut self.dependencies));
        let mut by_man = SmallVec::<[(Sq, Dependencies<W>); 16]>::new();
        let is_threatened = position.men_of(enemy).any(|man| {
            let may_finish = self.may_pass(position, (enemy, Set::of(man)), &filter);
            by_man.push((man, std::mem::take(&mut self.dependencies)));
            may_finish
        });
        self.is_recording = false;
        let (by_man, watched) = (&by_man[..], self.watched[side.index()]);
        let leaving = common.leaving | position.royals | position.neutrals();
        let (king, mut forbidden) = (position.king(side), Set::EMPTY);
        if let Some(king) = king {
            let steps = self.tables.entry(side, position.kind(king), king).quiet - position.blocked;
            forbidden =
                self.forbidden(position, side, (position.blocked.without(king), Some(king)), steps);
        }
        retain_from(moves, first, |mv| {
            if is_threatened && !position.royals.contains(mv.from) {
                return true;
            }
            let entry = self.tables.entry(side, position.kind(mv.from), mv.to);
            let is_step =
                mv.kind == MoveKind::Step && mv.victim.is_none() && !entry.zone.contains(mv.to);
            if is_step
                && !leaving.contains(mv.from)
                && !common.arriving.contains(mv.to)
                && !entry.victims.meets(watched)
            {
                let mut men = Set::EMPTY;
                for (man, dependencies) in by_man {
                    let is_touched = dependencies.leaving.contains(mv.from)
                        | dependencies.arriving.contains(mv.to);
                    men |= Set::of(*man).when(is_touched);
                }
                return !men.is_empty() && {
                    let after = position.after_step(mv.from, mv.to);
                    self.may_pass(&after, (enemy, men), &filter.after_step(mv.from, mv.to))
                };
            }
            let is_kings_step = is_step && king == Some(mv.from);
            !(is_kings_step && forbidden.contains(mv.to))
                && self.position_after(side, position, mv).is_none_or(|after| {
                    (is_kings_step || !self.walks_into_check(&after, side, mv))
                        && self.may_finish(&after, enemy, requirement)
                })
        });
    }

    /// Keeps those `moves` of `side`, from the index `first` on, that no witness is seen to refute.
    /// The last move must meet `requirement`.
    fn keep_attacks(
        &mut self,
        side: Side,
        position: &LightPosition<W>,
        requirement: Requirement,
        moves: &mut Vec<Move>,
        first: usize,
    ) {
        let enemy = side.other();
        retain_from(moves, first, |mv| {
            self.position_after(side, position, mv).is_none_or(|after| {
                let (mut tries, mut is_refuted) = (0, false);
                let is_free = |analysis: &Self, sq| !analysis.may_be_hindered(&after, enemy, sq);
                !self.walks_into_check(&after, side, mv) && {
                    self.any_witness(&after, enemy, is_free, |analysis, from, to| {
                        is_refuted =
                            !analysis.may_finish(&after.after_step(from, to), side, requirement);
                        tries += 1;
                        is_refuted || tries == DEFENCES
                    });
                    !is_refuted
                }
            })
        });
    }
}
