//! What a man could attack or fill by a quiet move, for each square on which it may arrive.

use dawson_model::Side;

use super::place;
use crate::rules::promise::proviso::Starts;
use crate::tables::outcomes;
use crate::{Cause, Mark, Piece, Rules, Set, Sq, SquareSet};

/// The quiet moves of one kind of one side, with every promotion and declared effect.
pub(super) struct Arrivals {
    /// By square, the arrivals after which he could attack it.
    attacking: [Set<1>; 64],
    /// By square, the arrivals after which he could attack it or stand on it.
    holding: [Set<1>; 64],
    /// By his square of departure and by side, what his trail could attack for that side.
    trails: [[Set<1>; 2]; 64],
    /// By his square, where his quiet moves could arrive and his victims stand if he set out from
    /// another.
    elsewhere: [[Set<1>; 2]; 64],
    /// The arrivals after which he may be another man, or stand elsewhere.
    pub altered: Set<1>,
    /// The arrivals after which he may serve the opponent, or stand elsewhere.
    pub straying: Set<1>,
    /// Whether he can capture on another square than that on which he lands.
    pub captures_aside: bool,
    /// The squares on which he may leave something.
    pub trailing: Set<1>,
    /// The squares on which he may leave a man of the opponent's.
    pub arming: Set<1>,
}

impl Arrivals {
    /// The arrivals of a man of `side` who has the kind and royalty of `like`. He may set out from
    /// other `starts` too.
    #[cold]
    pub fn new(rules: &Rules, side: Side, like: Piece, starts: Option<&Starts>) -> Self {
        let man = Piece::new(like.kind(), side.into());
        let man = if like.is_royal() { man.with(Mark::ROYAL) } else { man };
        let elsewhere = |side: Side, man: Piece, sq: Sq| {
            let start = starts.and_then(|start| start(rules, man, side, sq));
            start.map(|start| *rules.ranges.range(side, man.kind(), start)).unwrap_or_default()
        };
        let attacks = |side: Side, man: Piece, squares: SquareSet| {
            let squares = squares.when(man.serves(side)).into_iter();
            let ranges = squares.map(|sq| {
                rules.ranges.range(side, man.kind(), sq).victims | elsewhere(side, man, sq).victims
            });
            ranges.fold(Set::<1>::EMPTY, |all, range| all | range.resized())
        };
        let mut arrivals = Self {
            attacking: [Set::EMPTY; 64],
            holding: [Set::EMPTY; 64],
            trails: [[Set::EMPTY; 2]; 64],
            elsewhere: [[Set::EMPTY; 2]; 64],
            altered: Set::EMPTY,
            straying: Set::EMPTY,
            captures_aside: rules.table(man.kind(), side).captures_aside(),
            trailing: Set::EMPTY,
            arming: Set::EMPTY,
        };
        for sq in rules.board().all() {
            let (single, range) = (Set::of(sq), elsewhere(side, man, sq));
            arrivals.elsewhere[place(sq)] = [range.quiet.resized(), range.victims.resized()];
            for (new, squares) in outcomes(rules, Cause::QuietMove, man, sq) {
                let attacked = attacks(side, new, squares);
                attacked.into_iter().for_each(|to| arrivals.attacking[place(to)] |= single);
                for to in attacked | squares.resized() {
                    arrivals.holding[place(to)] |= single;
                }
                let is_away = !squares.without(sq).is_empty();
                arrivals.altered |= single.when(is_away || new != man);
                arrivals.straying |= single.when(is_away || new.serves(side.other()));
            }
            for (left, squares) in outcomes(rules, Cause::Trail, man, sq) {
                arrivals.trailing |= single;
                arrivals.arming |= single.when(left.serves(side.other()));
                for side in Side::BOTH {
                    arrivals.trails[place(sq)][side.index()] |= attacks(side, left, squares);
                }
            }
        }
        arrivals
    }

    /// The arrivals after which the man could attack `target`.
    #[inline(always)]
    pub fn attacking(&self, target: Sq) -> Set<1> {
        self.attacking[place(target)]
    }

    /// The arrivals after which the man could attack `target` or stand on it.
    #[inline(always)]
    pub fn holding(&self, target: Sq) -> Set<1> {
        self.holding[place(target)]
    }

    /// Where the quiet moves of the man on `from` could arrive if he set out from another square,
    /// and where his victims could then stand.
    #[inline(always)]
    pub fn elsewhere(&self, from: Sq) -> [Set<1>; 2] {
        self.elsewhere[place(from)]
    }

    /// What the man's trail on `from` could attack for `side`.
    #[inline(always)]
    pub fn trail(&self, from: Sq, side: Side) -> Set<1> {
        self.trails[place(from)][side.index()]
    }
}
