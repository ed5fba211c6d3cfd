//! The moves that may leave the opponent no [witness](super::witness).
//!
//! A few of his quiet leaps are picked as witnesses beforehand. To spoil one, a move must take or
//! hinder its man, fill its square, or bring about an attack on one king or the other.

use dawson_model::Side;

use super::fates::Fate;
use super::probe::{Exposure, Gaze, Probe};
use super::scene::Scene;
use super::sieve::{Change, Sieve};
use super::witness::NEEDS;
use crate::{Facts, Kind, Set, Sq};

/// So many steps of the king are taken as witnesses, and so many in all. More seldom rule out
/// another move.
const KING_STEPS: usize = 2;
const WITNESSES: usize = 3;

/// A reply, and what can spoil it.
#[derive(Clone, Copy)]
struct Witness<const W: usize> {
    from: Sq,
    to: Sq,
    kind: Kind,
    /// Where the opponent's king stands after it.
    king: Sq,
    exposure: Exposure<W>,
}

/// The sieve of the moves that may spoil every witness.
#[derive(Clone, Copy)]
pub(super) struct Spoilers<const W: usize> {
    side: Side,
    witnesses: [Witness<W>; WITNESSES],
    count: usize,
    blocked: Set<W>,
    own_kings: Set<W>,
}

impl<const W: usize> Spoilers<W> {
    /// `None` if the facts do not tell that a witness is legal.
    #[inline]
    pub fn new(probe: &mut Probe<'_, W>, scene: &Scene<W>, side: Side) -> Option<Self> {
        let (chart, enemy) = (probe.chart, side.other());
        let king = scene.king(enemy).filter(|_| probe.facts.contains(NEEDS))?;
        let own_kings = scene.royals & scene.men_of(side);
        let unused =
            Witness { from: king, to: king, kind: Kind::KING, king, exposure: Exposure::default() };
        let mut spoilers = Self {
            side,
            witnesses: [unused; WITNESSES],
            count: 0,
            blocked: scene.blocked,
            own_kings,
        };
        // The last move that matters to a witness is yet to be made.
        let scene = &scene.passed();
        let mut aimed = Set::EMPTY;
        for target in own_kings {
            aimed |= probe.aimed_at(scene, enemy, target);
        }
        if !probe.attacked(scene, (enemy, aimed), scene.blocked, own_kings).is_empty() {
            return Some(spoilers);
        }
        let steps = chart.post(enemy, scene.kind(king), king).leaps - scene.blocked;
        let men = (side, scene.men_of(side));
        let attacked =
            probe.attacked(scene, men, scene.blocked.without(king), steps | Set::of(king));
        for to in (steps - attacked).when(!probe.may_be_hindered(scene, enemy, king)) {
            let threats = probe.aimed_at(scene, side, to);
            spoilers.try_witness(probe, scene, (king, to, to), (threats, aimed));
            if spoilers.count == KING_STEPS {
                break;
            }
        }
        let threats = probe.aimed_at(scene, side, king);
        for from in (scene.men_of(enemy).without(king) - men.1).when(!attacked.contains(king)) {
            let leaps = chart.post(enemy, scene.kind(from), from).leaps - scene.blocked;
            if !leaps.is_empty()
                && !probe.may_be_hindered(scene, enemy, from)
                && leaps.any(|to| {
                    spoilers.try_witness(probe, scene, (from, to, king), (threats, aimed))
                })
                && spoilers.count == WITNESSES
            {
                break;
            }
        }
        Some(spoilers)
    }

    /// Adds a leap if it is a witness. `threats` are the mover's men within range of the square on
    /// which the opponent's king then stands, and `aimed` the opponent's within range of a king.
    #[inline]
    fn try_witness(
        &mut self,
        probe: &mut Probe<'_, W>,
        scene: &Scene<W>,
        (from, to, king): (Sq, Sq, Sq),
        (threats, aimed): (Set<W>, Set<W>),
    ) -> bool {
        let (side, enemy, kind) = (self.side, self.side.other(), scene.kind(from));
        let (mut gaze, blocked) = (Gaze::default(), scene.blocked.without(from) | Set::of(to));
        probe.glance(&mut gaze, probe.chart.post(enemy, kind, to), blocked, self.own_kings);
        probe.gaze(&mut gaze, scene, (side, threats), blocked, Set::of(king));
        probe.gaze(&mut gaze, scene, (enemy, aimed.without(from)), blocked, self.own_kings);
        let is_witness = gaze.attacked.is_empty();
        if is_witness {
            probe.support.leaving.insert(from);
            probe.support.arriving.insert(to);
            gaze.exposure.arriving |= Set::of(from) | Set::of(to);
            self.witnesses[self.count] = Witness { from, to, kind, king, exposure: gaze.exposure };
            self.count += 1;
        }
        is_witness
    }

    #[inline(always)]
    fn witnesses(&self) -> &[Witness<W>] {
        &self.witnesses[..self.count]
    }

    /// Those of some squares on which one of the mover's kings, gone from his own, may be attacked
    /// after each witness; and those on which he is in check at once.
    #[inline]
    fn menaces(
        &self,
        probe: &mut Probe<'_, W>,
        scene: &Scene<W>,
        king: Sq,
        squares: Set<W>,
    ) -> ([Set<W>; WITNESSES], Set<W>) {
        let (chart, enemy, blocked) = (probe.chart, self.side.other(), scene.blocked.without(king));
        let forbidden = probe.forbidden(&scene.passed(), self.side, (blocked, Some(king)), squares);
        let (squares, mut menaces) = (squares - forbidden, [Set::EMPTY; WITNESSES]);
        probe.watched[enemy.index()] |= squares;
        for (menace, witness) in menaces.iter_mut().zip(self.witnesses()) {
            let blocked = blocked.without(witness.from) | Set::of(witness.to);
            *menace = probe.hits(chart.post(enemy, witness.kind, witness.to), blocked, squares);
        }
        for from in scene.men_of(enemy) {
            let post = chart.post(enemy, scene.kind(from), from);
            if post.victims.meets(squares) {
                for (menace, witness) in menaces.iter_mut().zip(self.witnesses()) {
                    let blocked = blocked.without(witness.from) | Set::of(witness.to);
                    *menace |= probe.hits(post, blocked, squares).when(from != witness.from);
                }
            }
        }
        (menaces, forbidden)
    }
}

impl<const W: usize> Sieve<W> for Spoilers<W> {
    /// For each witness, the arrivals that may spoil it without an attack by the man on the king.
    type Task = [Set<W>; WITNESSES];

    #[inline(always)]
    fn task(
        &self,
        probe: &mut Probe<'_, W>,
        scene: &Scene<W>,
        from: Sq,
        range: Set<W>,
    ) -> (Set<W>, Self::Task) {
        let (chart, side, kind) = (probe.chart, self.side, scene.kind(from));
        let hinders = !probe.facts.contains(Facts::HARMLESS_MOVES_ARE_FREE);
        let (mut arrivals, mut task) = (range, [Set::EMPTY; WITNESSES]);
        if self.own_kings.contains(from) {
            let squares = chart.post(side, kind, from).quiet | chart.post(side, kind, from).victims;
            let squares = squares
                - (scene.men_of(side) - scene.neutrals())
                    .when(!probe.rules.switches.friendly_captures);
            let (menaces, forbidden) = self.menaces(probe, scene, from, squares);
            (arrivals, task) = (range - forbidden, menaces);
        }
        for king in self.own_kings.when(scene.neutrals().contains(from)) {
            task.iter_mut().for_each(|task| *task |= chart.origins(side.other(), kind, king));
        }
        for (task, witness) in task.iter_mut().zip(self.witnesses()) {
            let spoils =
                witness.exposure.leaving.contains(from) | (hinders & (kind == witness.kind));
            *task |= witness.exposure.arriving | Set::FULL.when(spoils);
            arrivals &= chart.origins(side, kind, witness.king) | *task;
        }
        (arrivals, task)
    }

    #[inline(always)]
    fn admits(
        &self,
        probe: &mut Probe<'_, W>,
        task: &Self::Task,
        (from, kind): (Sq, Kind),
        to: Sq,
    ) -> bool {
        let post = probe.chart.post(self.side, kind, to);
        for (task, witness) in task.iter().zip(self.witnesses()) {
            let blocked = self.blocked.without(from).without(witness.from) | Set::of(witness.to);
            if !task.contains(to) && probe.hits(post, blocked, Set::of(witness.king)).is_empty() {
                return false;
            }
        }
        true
    }

    #[inline]
    fn keeps(&self, probe: &mut Probe<'_, W>, after: &Scene<W>) -> bool {
        let enemy = self.side.other();
        let is_free = |probe: &Probe<'_, W>, sq| !probe.may_be_hindered(after, enemy, sq);
        !probe.any_witness(after, enemy, is_free, |_, _, _| true)
            && !probe.is_left_in_check(after, self.side)
    }

    /// A man who comes to attack the mover's king spoils no witness that opens no line to him: the
    /// attack was there before, and made the move illegal. A victim who is put back fills the
    /// square of one witness at most.
    #[inline]
    fn keeps_change(&self, probe: &mut Probe<'_, W>, change: &Change<W>) -> bool {
        let (chart, facts) = (probe.chart, probe.rules.facts);
        let (side, enemy) = (self.side.index(), self.side.other().index());
        let Change { from, empties, mover, victim } = change;
        if !facts.contains(Facts::PLAIN_QUIET_MOVES | Facts::HARMLESS_MOVES_ARE_FREE)
            || self.own_kings.contains(*from)
        {
            return true;
        }
        let mut risky = Set::EMPTY;
        for king in self.own_kings & (mover.attacks[enemy] | victim.attacks[enemy]) {
            if !facts.contains(Facts::ATTACKS_ARE_CHECKS) || chart.has_hurdles || !chart.is_exact {
                return true;
            }
            risky |= chart.around(self.side.other(), king).lines;
        }
        let mut squares = Set::EMPTY;
        for witness in self.witnesses() {
            let hurdles = witness.exposure.arriving.when(chart.has_hurdles);
            let is_spoilt = (witness.exposure.leaving | Set::of(witness.from)).meets(*empties)
                || risky.contains(witness.from)
                || mover.fills.contains(witness.to)
                || hurdles.meets(mover.fills | victim.fills)
                || (mover.attacks[side] | victim.attacks[side]).contains(witness.king);
            squares |= Set::of(witness.to).when(!is_spoilt);
        }
        !squares.has_several() && (squares - victim.fills).is_empty()
    }

    /// By the same reasons, two leaps to different squares are enough, or one to a square that the
    /// victim cannot fill.
    #[inline]
    fn keeps_revival(&self, probe: &mut Probe<'_, W>, after: &Scene<W>, victim: &Fate<W>) -> bool {
        let (chart, enemy) = (probe.chart, self.side.other());
        let needs = NEEDS | Facts::HARMLESS_MOVES_ARE_FREE | Facts::ATTACKS_ARE_CHECKS;
        if !probe.facts.contains(needs) || !chart.is_exact {
            return true;
        }
        let (mut risky, mut squares) = (Set::EMPTY, Set::EMPTY);
        for king in after.royals & after.men_of(self.side) & victim.attacks[enemy.index()] {
            risky |= chart.around(enemy, king).lines;
        }
        let is_enough = |probe: &mut Probe<'_, W>, from, to| {
            if chart.post(enemy, after.kind(from), from).leaps.contains(to) {
                probe.support.leaving.insert(from);
                probe.support.arriving.insert(to);
                squares.insert(to);
            }
            squares.has_several() || !(squares - victim.fills).is_empty()
        };
        !probe.any_witness(after, enemy, |_, from| !risky.contains(from), is_enough)
    }

    #[inline(always)]
    fn after_step(&self, from: Sq, to: Sq) -> Self {
        Self { blocked: self.blocked.without(from) | Set::of(to), ..*self }
    }

    #[inline(always)]
    fn exposed(&self, from: Sq) -> Set<W> {
        let add =
            |set, witness: &Witness<W>| set | Set::of(witness.from) | witness.exposure.leaving;
        self.witnesses().iter().fold(Set::FULL.when(self.own_kings.contains(from)), add)
    }
}
