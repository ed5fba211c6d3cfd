//! Finds the moves of a side that may have some property, without generating any.
//!
//! A plain move empties its square of departure, perhaps its victim's too, and fills its square of
//! arrival. A sieve first narrows the arrivals for each man, and then judges the scene after each
//! move that is left. A move with declared effects is judged by all that those might do. Any other
//! move is kept.

use dawson_model::Side;

use super::chart::Post;
use super::fates::Fate;
use super::probe::Probe;
use super::scene::Scene;
use crate::{Cause, Facts, Kind, Move, Set, Sq};

/// All that a move with declared effects might do to the board.
pub(super) struct Change<const W: usize> {
    pub from: Sq,
    /// The squares that it may empty.
    pub empties: Set<W>,
    /// What becomes of the moving man, with what he leaves behind.
    pub mover: Fate<W>,
    /// What becomes of the victim, who fills one square at most.
    pub victim: Fate<W>,
}

/// A property of moves. Each method may err only by keeping too much.
pub(super) trait Sieve<const W: usize> {
    /// What is left for one man to do.
    type Task;
    /// Where, within a range, a step of the man on a square must arrive if it empties no other
    /// square and leaves him as he is, and what he must do there.
    fn task(
        &self,
        probe: &mut Probe<'_, W>,
        scene: &Scene<W>,
        from: Sq,
        range: Set<W>,
    ) -> (Set<W>, Self::Task);
    /// Whether such a step may do it.
    fn admits(&self, probe: &mut Probe<'_, W>, task: &Self::Task, man: (Sq, Kind), to: Sq) -> bool;
    /// Whether a plain move to this scene may have the property.
    fn keeps(&self, probe: &mut Probe<'_, W>, after: &Scene<W>) -> bool;
    /// Whether a move with this change may have it.
    fn keeps_change(&self, probe: &mut Probe<'_, W>, change: &Change<W>) -> bool;
    /// Whether a capture may have it that leads to this scene, were it not that the victim may
    /// come back to his own side. No lane needs a hurdle, so he can only close the others' lanes.
    fn keeps_revival(&self, probe: &mut Probe<'_, W>, after: &Scene<W>, victim: &Fate<W>) -> bool;
    /// The same sieve after a quiet step of the opponent's that touches nothing on which it rests.
    fn after_step(&self, from: Sq, to: Sq) -> Self;
    /// False if the men on two squares, who are of one kind, cannot have it by changing places.
    #[inline(always)]
    fn admits_swap(&self, _: &mut Probe<'_, W>, _: &Scene<W>, _: (Sq, Sq)) -> bool {
        true
    }
    /// The squares that a step by the man on a square cannot empty too, and stay bound by his task.
    fn exposed(&self, from: Sq) -> Set<W>;
    /// Where he must arrive if he takes a victim on one of those, and goes on.
    #[inline(always)]
    fn arrivals_past(&self, _: &mut Probe<'_, W>, _: &Scene<W>, _: (Sq, Sq)) -> Set<W> {
        Set::FULL
    }
}

/// The moves of one man that a sieve keeps.
#[derive(Clone, Copy)]
pub(super) struct Pick<const W: usize> {
    pub from: Sq,
    /// Where his moves that capture nothing arrive.
    quiet: Set<W>,
    /// Where his victims stand.
    victims: Set<W>,
    /// Where his captures arrive.
    landings: Set<W>,
}

impl<const W: usize> Pick<W> {
    #[inline(always)]
    pub fn holds(&self, mv: Move) -> bool {
        match mv.victim {
            Some(victim) => self.victims.contains(victim) && self.landings.contains(mv.to),
            None => self.quiet.contains(mv.to),
        }
    }

    #[inline(always)]
    fn keep_captures(&mut self, victim: Sq, landings: Set<W>) {
        self.victims |= Set::of(victim).when(!landings.is_empty());
        self.landings |= landings;
    }
}

/// A sieve at work on the moves of a side.
pub(super) struct Sifting<'s, 'a, const W: usize, S> {
    probe: &'s mut Probe<'a, W>,
    scene: &'s Scene<W>,
    side: Side,
    sieve: &'s S,
    /// [`Probe::parries`], once they are needed.
    parries: Option<Set<W>>,
}

impl<'s, 'a, const W: usize, S: Sieve<W>> Sifting<'s, 'a, W, S> {
    #[inline(always)]
    pub fn new(probe: &'s mut Probe<'a, W>, scene: &'s Scene<W>, side: Side, sieve: &'s S) -> Self {
        Self { probe, scene, side, sieve, parries: None }
    }

    /// False if the side is still in check after a move that changes only some squares.
    #[inline(always)]
    fn may_parry(&mut self, changed: Set<W>) -> bool {
        self.parries.get_or_insert_with(|| self.probe.parries(self.scene, self.side)).meets(changed)
    }

    /// Whether the pick of one of some men passes a test. Those with no move in theirs are left out.
    #[inline]
    pub fn any(&mut self, men: Set<W>, mut test: impl FnMut(&mut Self, Pick<W>) -> bool) -> bool {
        let (scene, side, facts) = (self.scene, self.side, self.probe.facts);
        let (own, enemies) = (scene.men_of(side), scene.men_of(side.other()));
        let prey = enemies | own.when(self.probe.rules.switches.friendly_captures);
        let is_plain =
            facts.contains(Facts::PLAIN_QUIET_MOVES | Facts::PLAIN_CAPTURES | Facts::CAPTORS_STAY);
        // The first leg of a capture that goes on heeds no mask, as the chart does.
        let is_charted = facts.contains(Facts::MOVES_ARE_WALKS_OR_SWAPS)
            && (facts.contains(Facts::CAPTORS_STAY) || self.probe.rules.masks.is_none());
        let may_be_odd =
            match scene.passant.is_some() || !facts.contains(Facts::MOVES_BEGIN_AS_WALKS) {
                true => own,
                false => scene.unmoved & scene.royals,
            };
        let (chart, stays) = (self.probe.chart, facts.contains(Facts::CAPTORS_STAY));
        let goes_on = !stays && facts.contains(Facts::PLAIN_QUIET_MOVES | Facts::PLAIN_CAPTURES);
        let shifts = !facts.contains(Facts::PLAIN_QUIET_MOVES) && chart.fates.shift_quiet_movers;
        for from in own & men {
            let post = chart.post(side, scene.kind(from), from);
            let range = if stays { post.quiet | post.victims } else { Set::FULL };
            let (arrivals, task) = self.sieve.task(self.probe, scene, from, range);
            let arrivals = arrivals | post.zone;
            let quiet = post.quiet & (arrivals | Set::FULL.when(shifts));
            let is_bound = is_plain && !post.captures_aside;
            let victims = match is_bound {
                true => arrivals,
                false if goes_on && !post.captures_aside && arrivals.is_empty() => {
                    self.sieve.exposed(from)
                }
                false => Set::FULL,
            };
            let victims = post.victims & (victims | scene.royals);
            self.probe.support.leaving |= quiet;
            self.probe.support.arriving |= victims;
            let (quiet, victims) = (quiet - scene.blocked, victims & prey);
            if (quiet | victims).is_empty() && !may_be_odd.contains(from) && is_charted {
                continue;
            }
            let all = Set::FULL.when(!is_charted);
            let mut pick = Pick { from, quiet: all, victims: all, landings: all };
            if is_charted {
                let reach = chart.reach(post, scene.blocked);
                self.probe.note_closed(post, victims - reach.attacks, quiet - reach.quiet);
                let admits = |sifting: &mut Self, to| {
                    post.zone.contains(to)
                        || sifting.sieve.admits(sifting.probe, &task, (from, scene.kind(from)), to)
                };
                for to in quiet & reach.quiet {
                    if (shifts || admits(self, to))
                        && self.may_parry(Set::of(from) | Set::of(to))
                        && self.keeps_quiet_move(from, to)
                    {
                        pick.quiet.insert(to);
                    }
                }
                for victim in victims & reach.attacks {
                    if !is_bound
                        || scene.royals.contains(victim)
                        || admits(self, victim) && self.may_parry(Set::of(from) | Set::of(victim))
                    {
                        self.pick_captures(&mut pick, post, victim, arrivals);
                    }
                }
                if may_be_odd.contains(from) {
                    self.pick_oddities(&mut pick, post);
                }
            }
            if !(pick.quiet | pick.victims).is_empty() && test(self, pick) {
                return true;
            }
        }
        false
    }

    /// Whether a move that a pick holds is kept, now that all of it is known.
    #[inline]
    pub fn keeps(&mut self, mv: Move) -> bool {
        let facts = self.probe.facts;
        let is_judged = match mv.victim {
            Some(victim) => victim == mv.to && facts.contains(Facts::MEN_MOVE_BY_WALKS),
            None => facts.contains(Facts::MOVES_ARE_WALKS_OR_SWAPS),
        };
        is_judged
            || !facts.has_plain(mv)
            || Set::maybe(mv.victim).meets(self.scene.royals)
            || self.keeps_step(mv.from, mv.to, Set::maybe(mv.victim))
    }

    #[inline(always)]
    fn keeps_quiet_move(&mut self, from: Sq, to: Sq) -> bool {
        match self.probe.facts.contains(Facts::PLAIN_QUIET_MOVES) {
            true => self.keeps_step(from, to, Set::EMPTY),
            false => self.keeps_shifts(from, to, None),
        }
    }

    #[inline]
    fn pick_captures(&mut self, pick: &mut Pick<W>, post: &Post<W>, victim: Sq, arrivals: Set<W>) {
        let (from, scene, chart, facts) =
            (pick.from, self.scene, self.probe.chart, self.probe.facts);
        let is_plain = facts.contains(Facts::PLAIN_CAPTURES);
        if post.captures_aside
            || scene.royals.contains(victim)
            || !is_plain && !chart.fates.cover_captures
        {
            return pick.keep_captures(victim, Set::FULL);
        }
        let mut landings = Set::of(victim);
        if !facts.contains(Facts::CAPTORS_STAY) {
            let onward = chart.post(self.side.other(), scene.kind(victim), victim);
            let arrivals = match is_plain {
                true if !self.sieve.exposed(from).contains(victim) => arrivals,
                true => self.sieve.arrivals_past(self.probe, scene, (from, victim)) | post.zone,
                false => Set::FULL,
            };
            let (range, blocked) = (onward.quiet & arrivals, scene.blocked.without(from));
            if range.is_empty() {
                return;
            }
            self.probe.support.leaving |= range | onward.needs;
            self.probe.support.arriving |= onward.needs.when(chart.has_hurdles);
            landings = (range & chart.reach(onward, blocked).quiet) - blocked;
        }
        let kept = landings.filter(|to| match is_plain {
            true => self.keeps_step(from, to, Set::of(victim)),
            false => self.keeps_shifts(from, to, Some(victim)),
        });
        pick.keep_captures(victim, kept);
    }

    /// Captures en passant, swaps and castling.
    #[inline(never)]
    fn pick_oddities(&mut self, pick: &mut Pick<W>, post: &Post<W>) {
        let (from, scene, side, facts) = (pick.from, self.scene, self.side, self.probe.facts);
        if let Some(passant) = scene.passant
            && passant.crossed.into_iter().flatten().any(|sq| post.victims.contains(sq))
        {
            pick.keep_captures(passant.pawn, Set::FULL);
        }
        let is_plain = facts.contains(Facts::PLAIN_QUIET_MOVES);
        if !facts.contains(Facts::MOVES_BEGIN_AS_WALKS) {
            let friends = scene.men_of(side).when(self.probe.rules.switches.friendly_captures);
            let others = (scene.men_of(side.other()) | friends).without(from);
            let partners = others.filter(|partner| scene.kind(partner) == scene.kind(from));
            self.probe.support.leaving |= partners;
            pick.quiet |= partners.filter(|partner| {
                !is_plain
                    || self.sieve.admits_swap(self.probe, scene, (from, partner))
                        && self.sieve.keeps(self.probe, &scene.after_swap(from, partner))
            });
        }
        let rules = self.probe.rules;
        for castling in rules.castlings.iter().filter(|_| scene.unmoved.contains(from)) {
            let ((king, king_to), (rook, rook_to)) = (castling.king, castling.rook);
            if king != from || castling.side != side || !scene.unmoved.contains(rook) {
                continue;
            }
            let landings = Set::of(king_to) | Set::of(rook_to);
            self.probe.support.leaving |= landings;
            let is_simple = is_plain && !landings.meets(Set::of(king) | Set::of(rook));
            if !is_simple
                || !landings.meets(scene.blocked) && {
                    let after = scene.after_step(rook, rook_to).after_step(king, king_to);
                    self.sieve.keeps(self.probe, &after)
                }
            {
                pick.quiet.insert(king_to);
            }
        }
    }

    /// Whether a plain step is kept, with any promotion that it may end in.
    #[inline]
    fn keeps_step(&mut self, from: Sq, to: Sq, taken: Set<W>) -> bool {
        let (scene, kind) = (self.scene, self.scene.kind(from));
        let promotes = self.probe.chart.post(self.side, kind, from).zone.contains(to);
        let rule = if promotes { self.probe.rules.promotion(kind) } else { None };
        let mut keeps = |kind| self.sieve.keeps(self.probe, &scene.after(from, to, kind, taken));
        rule.is_some_and(|rule| rule.choices.iter().any(|&kind| keeps(kind)))
            || rule.is_none_or(|rule| !rule.zones[self.side.index()].contains(to)) && keeps(kind)
    }

    /// Whether a step with declared effects is kept.
    #[inline]
    fn keeps_shifts(&mut self, from: Sq, to: Sq, victim: Option<Sq>) -> bool {
        let (scene, side, rules) = (self.scene, self.side, self.probe.rules);
        let (fates, empties) = (&self.probe.chart.fates, Set::of(from) | Set::maybe(victim));
        let takes_friend = victim.is_some_and(|victim| scene.men_of(side).contains(victim));
        if empties.meets(scene.neutrals()) || takes_friend {
            return true;
        }
        let man = scene.man(side, from);
        let mut change = Change { from, empties, mover: Fate::default(), victim: Fate::default() };
        if let Some(sq) = victim {
            change.mover = *fates.of(rules, Cause::Capture, man, to);
            change.victim = *fates.of(rules, Cause::Fall, scene.man(side.other(), sq), sq);
        } else {
            change.mover = *fates.of(rules, Cause::QuietMove, man, to);
        }
        if fates.may_trail(man.kind()) {
            let trail = fates.of(rules, Cause::Trail, man, from);
            change.mover.fills |= trail.fills;
            (0..2).for_each(|side| change.mover.attacks[side] |= trail.attacks[side]);
        }
        self.sieve.keeps_change(self.probe, &change)
            && (!rules.facts.contains(Facts::ATTACKS_ARE_CHECKS)
                || self.may_parry(empties | change.mover.fills | change.victim.fills))
            && victim.is_none_or(|victim| self.keeps_revival(from, to, victim, &change.victim))
    }

    /// Judges a capture by its scene, if its only effect is to put the victim back.
    #[inline]
    fn keeps_revival(&mut self, from: Sq, to: Sq, victim: Sq, fate: &Fate<W>) -> bool {
        let (chart, kind) = (self.probe.chart, self.scene.kind(from));
        let is_foreseen = chart.fates.only_revive
            && !chart.has_hurdles
            && self.probe.facts == self.probe.rules.facts
            && fate.attacks[self.side.index()].is_empty()
            && !chart.post(self.side, kind, from).zone.contains(to);
        !is_foreseen || {
            let after = self.scene.after(from, to, kind, Set::of(victim));
            self.sieve.keeps_revival(self.probe, &after, fate)
        }
    }
}
