//! The witness filter: the moves that may leave the opponent no [witness](super::witness).
//!
//! **Claim.** A move that this filter drops is illegal, or leaves the opponent a witness. So it
//! neither mates, stalemates, nor compels a check or a mate.
//!
//! **Facts.** Those of a witness. The opponent has one king, and no king is neutral.
//!
//! **Proof.** Up to three of the opponent's quiet leaps are chosen before the move. Each is by a
//! man whom no like man is in range to hinder, and would leave no king attacked if the mover
//! passed. After a plain step such a leap is still a witness, unless the step
//!
//! 1. captures its man or fills its square;
//! 2. empties a square, or gives a hurdle, that opens a path to either king after the leap;
//! 3. brings the mover to attack the square where the opponent's king stands after the leap;
//! 4. is a king's, to a square that is attacked after the leap;
//! 5. is a neutral's, who may attack his own side's king from where he lands;
//! 6. is by a man of the leaper's kind, where like men hinder each other; or
//! 7. is by the only man next to the leap's square, where a step must end next to one. Few
//!    leaps do, so a longer step without hurdles serves too, and filling its way spoils it.
//!
//! A step must spoil every chosen leap. One that may is judged again in the position after it,
//! where any witness will do. With no leap chosen, every step is judged so.
//!
//! **Exceptions.**
//!
//! - A king's step onto a square where he is certainly in check is dropped as illegal.
//! - A captor who goes on is bound by nothing if he is a king, or if his victim is a leaper or
//!   closes one of the paths in 2.
//! - A move with effects is judged only if nobody is ever hindered, quiet moves are plain and the
//!   mover is no king. Each square that its men may fill or attack counts for 1 to 3, but a revived
//!   victim fills one square at most, so two leaps to different squares outlast him.
//! - An effect may put an opponent in range of the mover's king. If his path is open at once, the
//!   move is illegal. Otherwise only a leap from a square on such a path can open it. That needs
//!   `ATTACKS_ARE_CHECKS`, exact tables and no hurdles; without them the move is kept.
//! - [`super::filter_pass`] deals with promotion, castling, swaps and en passant.
//!
//! **Example.** White Kb6 Bc1, Black Ka8, and White is to stalemate. The witness is Kb8. Only Bf4
//! and steps of the king can spoil it, and Kc7 leaves the witness Ka7. The filter keeps Bf4 alone.

use dawson_model::Side;

use super::analysis::{Analysis, AttackSummary, Dependencies};
use super::light_position::LightPosition;
use super::move_filter::{Change, MoveFilter};
use super::witness::NEEDS;
use crate::tables::EffectReach;
use crate::{Facts, Kind, Set, Sq};

/// How many steps of the king are taken as witnesses.
const KING_STEPS: usize = 2;
/// How many witnesses are taken in all. More seldom rule out another move.
const WITNESSES: usize = 3;

/// A reply, and what can spoil it.
#[derive(Clone, Copy)]
struct Witness<const W: usize> {
    from: Sq,
    to: Sq,
    kind: Kind,
    /// Where the opponent's king stands after it.
    king: Sq,
    /// The squares whose emptying or filling could spoil it.
    dependencies: Dependencies<W>,
}

/// The filter of the moves that may spoil every witness.
#[derive(Clone, Copy)]
pub(super) struct WitnessFilter<const W: usize> {
    mover: Side,
    witnesses: [Witness<W>; WITNESSES],
    count: usize,
    blocked: Set<W>,
    /// The mover's kings.
    own_kings: Set<W>,
}

impl<const W: usize> WitnessFilter<W> {
    /// The filter for the moves of `mover` in `position`. `None` if the facts do not tell that a
    /// witness is legal.
    #[inline]
    pub fn new(
        analysis: &mut Analysis<'_, W>,
        position: &LightPosition<W>,
        mover: Side,
    ) -> Option<Self> {
        let (tables, opponent) = (analysis.tables, mover.other());
        let king = position.king(opponent).filter(|_| analysis.facts.contains(NEEDS))?;
        let own_kings = position.royals & position.men_of(mover);
        let unused = Witness {
            from: king,
            to: king,
            kind: Kind::KING,
            king,
            dependencies: Dependencies::default(),
        };
        let mut filter = Self {
            mover,
            witnesses: [unused; WITNESSES],
            count: 0,
            blocked: position.blocked,
            own_kings,
        };
        // The last move that matters to a witness is yet to be made.
        let position = &position.passed();
        let mut aimed = Set::EMPTY;
        for target in own_kings {
            aimed |= analysis.aimed_at(position, opponent, target);
        }
        if !analysis.attacked(position, (opponent, aimed), position.blocked, own_kings).is_empty() {
            return Some(filter);
        }
        let steps = tables.entry(opponent, position.kind(king), king).leaps - position.blocked;
        let men = (mover, position.men_of(mover));
        let attacked =
            analysis.attacked(position, men, position.blocked.without(king), steps | Set::of(king));
        for to in (steps - attacked).when(!analysis.may_be_hindered(position, opponent, king)) {
            let threats = analysis.aimed_at(position, mover, to);
            filter.try_witness(analysis, position, (king, to, to), (threats, aimed));
            if filter.count == KING_STEPS {
                break;
            }
        }
        let threats = analysis.aimed_at(position, mover, king);
        for from in (position.men_of(opponent).without(king) - men.1).when(!attacked.contains(king))
        {
            let entry = tables.entry(opponent, position.kind(from), from);
            let leaps = match tables.contacts.is_some() && entry.captures_plainly {
                true => tables.reach(entry, position.blocked).quiet - entry.zone - entry.long_steps,
                false => entry.leaps,
            } - position.blocked;
            if !leaps.is_empty()
                && !analysis.may_be_hindered(position, opponent, from)
                && leaps.any(|to| {
                    filter.try_witness(analysis, position, (from, to, king), (threats, aimed))
                })
                && filter.count == WITNESSES
            {
                break;
            }
        }
        Some(filter)
    }

    /// Adds the leap from `from` to `to` if it is a witness, and tells whether it is. The
    /// opponent's king then stands on `king`. `threats` are the mover's men within range of that
    /// square, and `aimed` the opponent's men within range of one of the mover's kings.
    #[inline]
    fn try_witness(
        &mut self,
        analysis: &mut Analysis<'_, W>,
        position: &LightPosition<W>,
        (from, to, king): (Sq, Sq, Sq),
        (threats, aimed): (Set<W>, Set<W>),
    ) -> bool {
        let (mover, opponent, kind) = (self.mover, self.mover.other(), position.kind(from));
        let contacts = analysis.contacts(position, from, to);
        if contacts.is_some_and(Set::is_empty) {
            return false;
        }
        let (mut summary, blocked) =
            (AttackSummary::default(), position.blocked.without(from) | Set::of(to));
        analysis.summarise_man(
            &mut summary,
            analysis.tables.entry(opponent, kind, to),
            blocked,
            self.own_kings,
        );
        analysis.summarise(&mut summary, position, (mover, threats), blocked, Set::of(king));
        analysis.summarise(
            &mut summary,
            position,
            (opponent, aimed.without(from)),
            blocked,
            self.own_kings,
        );
        let is_witness = summary.attacked.is_empty();
        if is_witness {
            analysis.dependencies.leaving.insert(from);
            let entry = analysis.tables.entry(opponent, kind, from);
            let paths = contacts.map_or(&[][..], |_| analysis.tables.quiet_paths(entry, to));
            let way = paths.iter().fold(Set::EMPTY, |way, path| way | path.clear);
            analysis.dependencies.arriving |= way | Set::of(to);
            summary.dependencies.arriving |= way | Set::of(from) | Set::of(to);
            summary.dependencies.leaving |=
                contacts.filter(|men| !men.has_several()).unwrap_or_default();
            self.witnesses[self.count] =
                Witness { from, to, kind, king, dependencies: summary.dependencies };
            self.count += 1;
        }
        is_witness
    }

    #[inline(always)]
    fn witnesses(&self) -> &[Witness<W>] {
        &self.witnesses[..self.count]
    }

    /// For each witness, those of `squares` on which the mover's king from `king` may be attacked
    /// after it. Then those on which he is certainly in check at once.
    #[inline]
    fn attacked_after(
        &self,
        analysis: &mut Analysis<'_, W>,
        position: &LightPosition<W>,
        king: Sq,
        squares: Set<W>,
    ) -> ([Set<W>; WITNESSES], Set<W>) {
        let (tables, opponent, blocked) =
            (analysis.tables, self.mover.other(), position.blocked.without(king));
        let forbidden =
            analysis.forbidden(&position.passed(), self.mover, (blocked, Some(king)), squares);
        let (squares, mut attacked_after) = (squares - forbidden, [Set::EMPTY; WITNESSES]);
        analysis.watched[opponent.index()] |= squares;
        for (attacked, witness) in attacked_after.iter_mut().zip(self.witnesses()) {
            let blocked = blocked.without(witness.from) | Set::of(witness.to);
            *attacked =
                analysis.hits(tables.entry(opponent, witness.kind, witness.to), blocked, squares);
        }
        for from in position.men_of(opponent) {
            let entry = tables.entry(opponent, position.kind(from), from);
            if entry.victims.meets(squares) {
                for (attacked, witness) in attacked_after.iter_mut().zip(self.witnesses()) {
                    let blocked = blocked.without(witness.from) | Set::of(witness.to);
                    *attacked |= analysis.hits(entry, blocked, squares).when(from != witness.from);
                }
            }
        }
        (attacked_after, forbidden)
    }
}

impl<const W: usize> MoveFilter<W> for WitnessFilter<W> {
    /// For each witness, the arrivals that may spoil it without an attack by the man on the king.
    type Task = [Set<W>; WITNESSES];

    #[inline(always)]
    fn task(
        &self,
        analysis: &mut Analysis<'_, W>,
        position: &LightPosition<W>,
        from: Sq,
        range: Set<W>,
    ) -> (Set<W>, Self::Task) {
        let (tables, mover, kind) = (analysis.tables, self.mover, position.kind(from));
        let hinders = !analysis.facts.contains(Facts::HARMLESS_MOVES_ARE_FREE);
        let (mut arrivals, mut task) = (range, [Set::EMPTY; WITNESSES]);
        if self.own_kings.contains(from) {
            let squares =
                tables.entry(mover, kind, from).quiet | tables.entry(mover, kind, from).victims;
            let squares = squares
                - (position.men_of(mover) - position.neutrals())
                    .when(!analysis.rules.switches.friendly_captures);
            let (attacked_after, forbidden) =
                self.attacked_after(analysis, position, from, squares);
            (arrivals, task) = (range - forbidden, attacked_after);
        }
        for king in self.own_kings.when(position.neutrals().contains(from)) {
            task.iter_mut().for_each(|task| *task |= tables.origins(mover.other(), kind, king));
        }
        for (task, witness) in task.iter_mut().zip(self.witnesses()) {
            let spoils =
                witness.dependencies.leaving.contains(from) | (hinders & (kind == witness.kind));
            *task |= witness.dependencies.arriving | Set::FULL.when(spoils);
            arrivals &= tables.origins(mover, kind, witness.king) | *task;
        }
        (arrivals, task)
    }

    #[inline(always)]
    fn admits(
        &self,
        analysis: &mut Analysis<'_, W>,
        task: &Self::Task,
        (from, kind): (Sq, Kind),
        to: Sq,
    ) -> bool {
        let entry = analysis.tables.entry(self.mover, kind, to);
        for (task, witness) in task.iter().zip(self.witnesses()) {
            let blocked = self.blocked.without(from).without(witness.from) | Set::of(witness.to);
            if !task.contains(to) && analysis.hits(entry, blocked, Set::of(witness.king)).is_empty()
            {
                return false;
            }
        }
        true
    }

    #[inline]
    fn keeps(&self, analysis: &mut Analysis<'_, W>, after: &LightPosition<W>) -> bool {
        let opponent = self.mover.other();
        let is_free =
            |analysis: &Analysis<'_, W>, sq| !analysis.may_be_hindered(after, opponent, sq);
        !analysis.any_witness(after, opponent, is_free, |_, _, _| true)
            && !analysis.is_left_in_check(after, self.mover)
    }

    /// A man who comes to attack the mover's king spoils no witness that opens no line to him: the
    /// attack was there before, and made the move illegal. A victim who is put back fills the
    /// square of one witness at most.
    #[inline]
    fn keeps_change(&self, analysis: &mut Analysis<'_, W>, change: &Change<W>) -> bool {
        let (tables, facts) = (analysis.tables, analysis.rules.facts);
        let (mover, opponent) = (self.mover.index(), self.mover.other().index());
        let Change { from, empties, mover: man, victim } = change;
        if !facts.contains(Facts::PLAIN_QUIET_MOVES | Facts::HARMLESS_MOVES_ARE_FREE)
            || self.own_kings.contains(*from)
        {
            return true;
        }
        let mut risky = Set::EMPTY;
        for king in self.own_kings & (man.attacks[opponent] | victim.attacks[opponent]) {
            if !facts.contains(Facts::ATTACKS_ARE_CHECKS) || tables.has_hurdles || !tables.is_exact
            {
                return true;
            }
            risky |= tables.around(self.mover.other(), king).lines;
        }
        let mut squares = Set::EMPTY;
        for witness in self.witnesses() {
            let hurdles = witness.dependencies.arriving.when(tables.has_hurdles);
            let is_spoilt = (witness.dependencies.leaving | Set::of(witness.from)).meets(*empties)
                || risky.contains(witness.from)
                || man.fills.contains(witness.to)
                || hurdles.meets(man.fills | victim.fills)
                || (man.attacks[mover] | victim.attacks[mover]).contains(witness.king);
            squares |= Set::of(witness.to).when(!is_spoilt);
        }
        !squares.has_several() && (squares - victim.fills).is_empty()
    }

    /// Two leaps to different squares refute the capture, or one to a square that `victim` cannot
    /// fill.
    #[inline]
    fn keeps_revival(
        &self,
        analysis: &mut Analysis<'_, W>,
        after: &LightPosition<W>,
        victim: &EffectReach<W>,
    ) -> bool {
        let (tables, opponent) = (analysis.tables, self.mover.other());
        let needs = NEEDS | Facts::HARMLESS_MOVES_ARE_FREE | Facts::ATTACKS_ARE_CHECKS;
        if !analysis.facts.contains(needs) || !tables.is_exact {
            return true;
        }
        let (mut risky, mut squares) = (Set::EMPTY, Set::EMPTY);
        for king in after.royals & after.men_of(self.mover) & victim.attacks[opponent.index()] {
            risky |= tables.around(opponent, king).lines;
        }
        let is_enough = |analysis: &mut Analysis<'_, W>, from, to| {
            if tables.entry(opponent, after.kind(from), from).leaps.contains(to) {
                analysis.dependencies.leaving.insert(from);
                analysis.dependencies.arriving.insert(to);
                squares.insert(to);
            }
            squares.has_several() || !(squares - victim.fills).is_empty()
        };
        !analysis.any_witness(after, opponent, |_, from| !risky.contains(from), is_enough)
    }

    #[inline(always)]
    fn after_step(&self, from: Sq, to: Sq) -> Self {
        Self { blocked: self.blocked.without(from) | Set::of(to), ..*self }
    }

    #[inline(always)]
    fn critical_squares(&self, from: Sq) -> Set<W> {
        let add =
            |set, witness: &Witness<W>| set | Set::of(witness.from) | witness.dependencies.leaving;
        self.witnesses().iter().fold(Set::FULL.when(self.own_kings.contains(from)), add)
    }
}
