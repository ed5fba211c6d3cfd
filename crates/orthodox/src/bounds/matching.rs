//! The cheapest way of giving each of some places a man of its own, kept up as places are added.
//!
//! This is the Hungarian method. Each place has a *price* and each man a *premium*, and a man's
//! moves to a place are never fewer than its price less his premium. [`Matching::moves`] is the sum
//! of the prices less that of the premiums.
//!
//! Claim: any men who fill the places, and further ones, make at least [`Matching::moves`] and, for
//! each further place, its man's moves and his premium.
//!
//! Proof: add up the inequalities of the places. No premium is negative, and each man serves once,
//! so no more than the sum of the premiums is taken off.
//!
//! Example: `wRa1` needs one move to a5, and `wRb2` two. Each needs one to a2. The two places
//! together take two moves, with the second rook on a2.

use super::targets::{MOST_MEN, Place};

/// A number of moves for each man of a side.
pub type Row = [u8; MOST_MEN];

const FREE: u8 = u8::MAX;

/// The places of one side, and a cheapest choice of men for them.
#[derive(Clone, Copy)]
pub struct Matching {
    places: [Place; MOST_MEN],
    count: usize,
    /// By the number of a place.
    prices: Row,
    /// By man.
    pub premiums: Row,
    /// By man, the number of his place, or [`FREE`].
    served: Row,
    /// The fewest moves that fill all the places.
    pub moves: u32,
}

impl Matching {
    pub const EMPTY: Self = Self {
        places: [0; MOST_MEN],
        count: 0,
        prices: [0; MOST_MEN],
        premiums: [0; MOST_MEN],
        served: [FREE; MOST_MEN],
        moves: 0,
    };

    /// The places, in the order in which they were added.
    #[inline(always)]
    pub fn places(&self) -> &[Place] {
        &self.places[..self.count]
    }

    /// The fewest moves that a further place adds, if the men need those in `row` to get there.
    #[inline(always)]
    pub fn least_extra(&self, row: &Row) -> u32 {
        let mut least = u8::MAX;
        for (moves, premium) in row.iter().zip(&self.premiums) {
            least = least.min(moves.saturating_add(*premium));
        }
        least.into()
    }

    /// The fewest moves that are added to [`Self::moves`] if the place with this `number` is filled
    /// by a `man` who needs so many `moves` for it.
    #[inline(always)]
    pub fn excess(&self, number: usize, man: usize, moves: u8) -> u32 {
        u32::from(moves) + u32::from(self.premiums[man]) - u32::from(self.prices[number])
    }

    /// Adds a `place`, for one of so many `men` whose moves to each place are in `rows`. It returns
    /// false, and the matching is of no further use, if that takes more moves than `most`, which is
    /// below 128.
    #[inline]
    pub fn add(&mut self, place: Place, (rows, men): (&[Row], usize), most: u32) -> bool {
        if self.count >= men {
            return false;
        }
        let new = self.count;
        (self.places[new], self.count) = (place, new + 1);
        // By man: the least excess with which a chain of displaced men reaches him, and the man
        // before him in it.
        let (mut gaps, mut before) = ([u32::MAX; MOST_MEN], [FREE; MOST_MEN]);
        let (mut number, mut last, mut reached, mut length) = (new, FREE, 0u64, 0);
        loop {
            let row = &rows[usize::from(self.places[number])];
            let (mut best, mut next) = (u32::MAX, 0);
            for man in (0..men.min(MOST_MEN)).filter(|man| reached >> man & 1 == 0) {
                let gap = length + self.excess(number, man, row[man]);
                if gap < gaps[man] {
                    (gaps[man], before[man]) = (gap, last);
                }
                let rank = 2 * gaps[man] + u32::from(self.served[man] != FREE);
                if rank < best {
                    (best, next) = (rank, man);
                }
            }
            (length, last) = (best / 2, next as u8);
            if self.moves + length > most {
                return false;
            }
            if self.served[next] == FREE {
                break;
            }
            (number, reached) = (self.served[next].into(), reached | 1 << next);
        }
        for man in crate::bits::squares(reached).map(usize::from) {
            let rise = (length - gaps[man]) as u8;
            self.premiums[man] += rise;
            self.prices[usize::from(self.served[man])] += rise;
        }
        (self.prices[new], self.moves) = (length as u8, self.moves + length);
        while last != FREE {
            let previous = before[usize::from(last)];
            let freed = self.served.get(usize::from(previous)).copied();
            (self.served[usize::from(last)], last) = (freed.unwrap_or(new as u8), previous);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The fewest moves for the places in `rows`, with the `men` in a set.
    fn by_trial(rows: &[Row], men: u64) -> u32 {
        let Some((row, rest)) = rows.split_first() else { return 0 };
        let with = |man: u8| u32::from(row[usize::from(man)]) + by_trial(rest, men ^ 1 << man);
        crate::bits::squares(men).map(with).min().unwrap()
    }

    #[test]
    fn each_place_raises_the_moves_to_the_least_of_all_choices() {
        let mut dice = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            let (men, most, mut matching) = (dice.usize(1..7), dice.u32(..25), Matching::EMPTY);
            let moves = |dice: &mut fastrand::Rng, man| if man < men { dice.u8(..9) } else { 200 };
            let rows: Vec<Row> =
                (0..men).map(|_| std::array::from_fn(|man| moves(&mut dice, man))).collect();
            for place in 0..men {
                let least = by_trial(&rows[..=place], (1 << men) - 1);
                assert!(matching.moves + matching.least_extra(&rows[place]) <= least);
                assert_eq!(matching.add(place as Place, (&rows, men), most), least <= most);
                if least > most {
                    break;
                }
                assert_eq!(matching.moves, least);
            }
        }
    }
}
