//! The moves that can check where men borrow their walks.
//!
//! A check is the end of a chain of attacks by one walk, from a man who owns it over any number of
//! borrowers. Before the move no chain is whole. So of a chain after it, take the link nearest the
//! king that was not there before: either the moving man makes it, or his move opened its lane.

use dawson_model::Side;

use super::chart::{Chart, with_chart};
use super::probe::Exposure;
use crate::{Facts, Kind, Move, Position, Rules, Set, Sort, Sq, retain_from};

impl Rules {
    /// Drops some of the candidates, from an index on, that give no check.
    pub(crate) fn keep_linking(&self, at: &Position, moves: &mut Vec<Move>, first: usize) {
        let facts = self.facts_at(at);
        if facts.contains(Facts::PLAIN_QUIET_MOVES) && self.hooks.check.is_empty() {
            with_chart!(&self.charts, |chart| {
                if let Some(links) = Links::new(self, chart, at) {
                    retain_from(moves, first, |mv| !facts.has_plain(mv) || links.may_close(mv));
                }
            });
        }
    }
}

/// The ends of the chains that lead to the enemy kings, and what could add to them.
struct Links<'a, const W: usize> {
    rules: &'a Rules,
    chart: &'a Chart<W>,
    at: &'a Position,
    exposure: Exposure<W>,
    /// By kind, the squares from which a man of the side to move could add a link with that walk.
    arrivals: smallvec::SmallVec<[Set<W>; 16]>,
    /// The same for any walk that some man owns.
    borrowed_arrivals: Set<W>,
}

impl<'a, const W: usize> Links<'a, W> {
    /// `None` if a chain may be whole already, or some attacks are along no lane.
    fn new(rules: &'a Rules, chart: &'a Chart<W>, at: &'a Position) -> Option<Self> {
        let has_lanes = |kind| rules.has_routes(kind) || rules.borrows(kind);
        if !chart.has_borrowers || !chart.is_complete || !rules.kinds().all(has_lanes) {
            return None;
        }
        let mut links = Self {
            rules,
            chart,
            at,
            exposure: Exposure::default(),
            arrivals: smallvec::smallvec![Set::EMPTY; rules.breeds.len()],
            borrowed_arrivals: Set::EMPTY,
        };
        for owner in at.men().resized::<W>() {
            let (kind, mut seen) = (at[owner].kind(), [Set::EMPTY; 2]);
            if links.arrivals[kind.index()].is_empty() && !rules.borrows(kind) {
                for king in at.royals_of(at.to_move.other()).resized::<W>() {
                    links.follow(kind, (at.to_move, king), &mut seen)?;
                }
                links.borrowed_arrivals |= links.arrivals[kind.index()];
            }
        }
        Some(links)
    }

    /// Follows a side's attacks on a square backwards. `None` if they may lead to an owner.
    fn follow(
        &mut self,
        kind: Kind,
        (side, target): (Side, Sq),
        seen: &mut [Set<W>; 2],
    ) -> Option<()> {
        let (rules, chart, at) = (self.rules, self.chart, self.at);
        if seen[side.index()].contains(target) {
            return Some(());
        }
        seen[side.index()].insert(target);
        let (origins, blocked) = (chart.origins(side, kind, target), at.blocked().resized());
        self.arrivals[kind.index()] |= origins.when(side == at.to_move);
        for from in origins & at.men_of(side).resized() {
            let (own, post) = (at[from].kind(), chart.post(side, kind, from));
            if own != kind && !rules.borrows(own) {
                continue;
            }
            if post.is_widened || chart.has_open_lane(post, target, blocked) {
                if own == kind {
                    return None;
                }
                self.follow(kind, (rules.lending_side(own, side), from), seen)?;
            } else {
                for lane in chart.lanes(post, target) {
                    self.exposure.leaving |= lane.clear & blocked;
                    self.exposure.arriving |= lane.hurdles - blocked;
                }
            }
        }
        Some(())
    }

    /// Whether a plain move may make a chain whole.
    #[inline]
    fn may_close(&self, mv: Move) -> bool {
        let (man, taken) = (self.at[mv.from], Set::maybe(mv.victim));
        let arrivals = match self.rules.borrows(man.kind()) {
            true => self.borrowed_arrivals,
            false => self.arrivals[man.kind().index()],
        };
        let zone = self.chart.post(self.at.to_move, man.kind(), mv.from).zone;
        man.is_neutral()
            || mv.sort != Sort::Step
            || (arrivals | self.exposure.arriving | zone).contains(mv.to)
            || (Set::of(mv.from) | taken).meets(self.exposure.leaving)
    }
}
