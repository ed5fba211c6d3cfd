//! `MaxFlightsquares`, `Threat` and `NonTrivial`, and the restrictions of a hunt, which count a
//! position as defended without searching it. They can hide solutions, and the result says so.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use crate::plan::PlayCursor;
use crate::worker::Worker;
use crate::{Game, Halt, Pass, Pruner, Want};

/// What a hunt asks of every attack in a line but the key and the last two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Restriction {
    /// At most so many of them give no check.
    QuietMoves(u16),
    /// Each leaves at most so many legal replies.
    Replies(u16),
    /// Each leaves the king at most so many flights.
    Flights(u16),
    /// Each checks, or threatens to win within so many moves.
    Threat(u16),
}

/// A restriction's code has one more than its number in the low bits, and its kind above them.
const KIND_SHIFT: u16 = 5;
/// Added to the code until the key has been played.
const AT_KEY: u16 = 1 << 7;

impl Restriction {
    /// For each kind, the restrictions for play of so many `moves`, from the narrowest.
    pub(crate) fn widening(moves: u16) -> impl Iterator<Item = Vec<Self>> {
        let restricted = moves.saturating_sub(3).min(30);
        let kinds: [Vec<Self>; 4] = [
            (0..restricted).map(Self::QuietMoves).collect(),
            [1, 2, 3, 4, 6, 8, 12, 16].map(Self::Replies).into(),
            (0..4).map(Self::Flights).collect(),
            (1..=restricted.min(4)).map(Self::Threat).collect(),
        ];
        kinds.into_iter().filter(move |_| restricted > 0)
    }

    /// The `cursor` of a key, with this restriction on the play that follows.
    pub(crate) fn after_key(self, cursor: PlayCursor) -> PlayCursor {
        PlayCursor { granted: AT_KEY | self.code(), ..cursor }
    }

    fn code(self) -> u16 {
        let (kind, number) = match self {
            Self::QuietMoves(number) => (0, number),
            Self::Replies(number) => (1, number),
            Self::Flights(number) => (2, number),
            Self::Threat(number) => (3, number),
        };
        kind << KIND_SHIFT | (number + 1)
    }

    /// The restriction of a `cursor` that has one.
    pub(crate) fn at(cursor: PlayCursor) -> Self {
        let kinds = [Self::QuietMoves, Self::Replies, Self::Flights, Self::Threat];
        let code = cursor.granted & !AT_KEY;
        kinds[usize::from(code >> KIND_SHIFT)](code % (1 << KIND_SHIFT) - 1)
    }
}

impl<G: Game, P: Pruner<G>> Worker<'_, G, P> {
    /// The half-moves of an attack in so many moves, the first of which is played at `cursor`.
    pub fn plies_of(&self, moves: u32, cursor: PlayCursor) -> u16 {
        (2 * moves).saturating_sub(u32::from(cursor.left % 2)).min(i16::MAX as u32) as u16
    }

    /// The point from which the defences are searched, or `None` if the defender has escaped.
    #[inline(never)]
    pub fn restrict(
        &mut self,
        at: &G::State,
        mut cursor: PlayCursor,
    ) -> Result<Option<PlayCursor>, Halt> {
        let options = &self.search.options;
        if cursor.left < 2 {
            return Ok(Some(cursor));
        }
        if !self.plan.stage(cursor).restricted {
            return self.restrict_in_hunt(at, cursor);
        }
        let next = self.plan.advance(cursor);
        if options.max_flights.is_some_and(|most| next.left > 2 && self.game.flights(at) > most) {
            return Ok(None);
        }
        if let Some(moves) = options.max_threat
            && !self.game.in_check(at, self.game.to_move(at))
        {
            let plies = self.plies_of(moves, next);
            if plies <= next.left
                && (plies == 0
                    || !self.attack(&self.game.pass(at, Pass::Hypothetical), next.within(plies))?)
            {
                return Ok(None);
            }
        }
        if let Some(limit) = options.non_trivial {
            let trivial =
                cursor.within(self.plies_of(limit.moves + u32::from(next.left % 2), next) + 1);
            if trivial.left < cursor.left {
                let allowed = limit.extra.saturating_sub(cursor.granted.into()) + 1;
                let count = AtomicU32::new(0);
                let has_too_many = self.any_move(at, Want::All, |worker, after| {
                    Ok(worker.refutes(after, trivial)? && count.fetch_add(1, Relaxed) >= allowed)
                })?;
                if has_too_many {
                    return Ok(None);
                }
                cursor.granted += count.into_inner().saturating_sub(1) as u16;
            }
        }
        Ok(Some(cursor))
    }

    /// Like [`Self::restrict`], for a `cursor` with a hunt's restriction.
    fn restrict_in_hunt(
        &mut self,
        at: &G::State,
        cursor: PlayCursor,
    ) -> Result<Option<PlayCursor>, Halt> {
        let (mut restriction, next) = (Restriction::at(cursor), self.plan.advance(cursor));
        let is_check = self.game.in_check(at, self.game.to_move(at));
        let is_allowed = match &mut restriction {
            _ if cursor.granted & AT_KEY != 0 || next.moves() < 2 => true,
            Restriction::QuietMoves(_) | Restriction::Threat(_) if is_check => true,
            Restriction::QuietMoves(left) => left.checked_sub(1).map(|rest| *left = rest).is_some(),
            Restriction::Replies(most) => self.successors(at, Want::All)?.len() <= (*most).into(),
            Restriction::Flights(most) => self.game.flights(at) <= (*most).into(),
            Restriction::Threat(moves) => {
                let left = self.plies_of((*moves).into(), next);
                let threat = PlayCursor { left, granted: 0, ..next };
                left > next.left || self.attack(&self.game.pass(at, Pass::Hypothetical), threat)?
            }
        };
        let granted = if next.moves() > 2 { restriction.code() } else { 0 };
        Ok(is_allowed.then_some(PlayCursor { granted, ..cursor }))
    }
}
