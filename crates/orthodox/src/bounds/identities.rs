//! Turns the pattern of a stalemate into targets, by saying which man takes each place.
//!
//! Claim: a line within the budget that ends in a stalemate which fits the pattern ends in one of
//! these targets.
//!
//! Needs: the claims of `matching` and `routes`. The pattern holds all the men of a stalemated side.
//!
//! Proof: every choice of different men is tried whose distances are within each side's moves. The
//! man who makes the attacker's only capture has moved. Pawns exclude two more kinds of choice:
//!
//! - A pawn changes his file by one with each capture, and only an enemy who has no place, and is no
//!   king, can be his victim. So those enemies bound the files that all the pawns cross.
//! - If those captures are all needed to reach the pawns' files, a pawn who ends on his own file
//!   has never left it. No pawn who starts behind him has then passed him without a capture.
//!
//! Example: if White has a bare king, the places b2 and b3 go to `bPb5` and `bPb7` in that order.

use std::ops::ControlFlow::Continue;

use dawson_model::Side;
use dawson_search::Flow;
use smallvec::SmallVec;

use super::partial_mate::PartialMate;
use super::pattern::{INERT, Pattern};
use super::routes;
use super::stalemates::StalemateLister;
use super::targets::{self, Place};
use crate::bits::{self, Sq, bit};
use crate::piece::Kind;

/// How far the choice of one side's men has come.
#[derive(Clone, Copy)]
struct Choice {
    side: Side,
    /// The number of the next place.
    next: usize,
    /// What the men chosen so far add to the moves of the side's matching, at least.
    excess: u32,
    /// The captures that its pawns can still make.
    captures: u32,
}

impl StalemateLister<'_, '_> {
    /// Lists the targets of a complete `pattern`.
    pub fn identify(&mut self, pattern: &Pattern) -> Flow {
        let keeps = |side: usize| pattern.matchings[side].places().len() >= pattern.fewest[side];
        if !(keeps(0) && keeps(1)) {
            return Continue(());
        }
        let partial = PartialMate { board: pattern.board, ..self.lister.blank() };
        self.choose(pattern, &partial, self.first_choice(pattern, self.lister.budget.attacker()))
    }

    fn first_choice(&self, pattern: &Pattern, side: Side) -> Choice {
        let victims = |board: &crate::Board| (board.of(side.other()) & !board.kings).count_ones();
        let captures = victims(self.lister.at) - victims(&pattern.board);
        Choice { side, next: 0, excess: 0, captures }
    }

    /// Goes on with each man for the place that comes next in the `choice`. `partial` holds the men
    /// and the moves that are left.
    fn choose(&mut self, pattern: &Pattern, partial: &PartialMate, choice: Choice) -> Flow {
        self.lister.count_step()?;
        let (side, defender) = (choice.side, self.lister.budget.defender);
        let (force, matching) = (&self.forces[side.index()], &pattern.matchings[side.index()]);
        let Some(&place) = matching.places().get(choice.next) else {
            return if choice.captures == 0 && self.has_overtaking(side) {
                Continue(())
            } else if side != defender {
                self.choose(pattern, partial, self.first_choice(pattern, defender))
            } else if self.lister.is_listed() || !self.is_possible(partial) {
                Continue(())
            } else {
                self.lister.add_target(partial)
            };
        };
        let (sort, square) = (usize::from(place / 64), place as Sq % 64);
        let is_captor = side != defender && self.capture == Some(square);
        for index in bits::squares(partial.open[side.index()]) {
            let (man, moves) =
                (force.men[usize::from(index)], force.row(sort, square)[index as usize]);
            let excess = choice.excess + matching.excess(choice.next, index.into(), moves);
            let paid = u32::from(moves).max(is_captor.into());
            let is_pawn = sort == Kind::Pawn as usize;
            let files = if is_pawn { u32::from((man.square % 8).abs_diff(square % 8)) } else { 0 };
            if matching.moves + excess > force.moves
                || paid > partial.moves[side.index()]
                || files > choice.captures
                || is_captor && man.square == square
            {
                continue;
            }
            let mut chosen = *partial;
            chosen.open[side.index()] ^= bit(index);
            chosen.moves[side.index()] -= paid;
            chosen.moved[side.index()] |= if is_captor { bit(index) } else { 0 };
            let choice =
                Choice { next: choice.next + 1, excess, captures: choice.captures - files, side };
            let row = if sort == INERT { man.kind as usize } else { sort };
            *self.lister.place_of(side, index) = targets::place(row, square);
            self.choose(pattern, &chosen, choice)?;
            *self.lister.place_of(side, index) = targets::NO_PLACE;
        }
        Continue(())
    }

    /// Whether the attacker may make all the captures that `partial` needs, and all men may arrive.
    fn is_possible(&mut self, partial: &PartialMate) -> bool {
        let (defender, attacker) = (self.lister.budget.defender, self.lister.budget.attacker());
        let places = &self.lister.places_of(attacker)[..self.forces[attacker.index()].men.len()];
        let (victims, spare) = (partial.open[defender.index()], partial.moves[defender.index()]);
        self.captures.as_mut().is_none_or(|captures| captures.are_possible(places, victims, spare))
            && routes::are_open(self.lister, partial)
    }

    /// Whether one of a `side`'s pawns would pass another, though neither leaves their file.
    fn has_overtaking(&self, side: Side) -> bool {
        let men = self.forces[side.index()].men.iter().zip(self.lister.places_of(side));
        // The ranks count from the side's home, and a promoted pawn ends on the last.
        let (flip, last_rank) = (56 * side.index() as Sq, 56);
        let on_file = |(man, &place): (&&super::distances::Distances, &Place)| {
            let (from, to) = (man.square ^ flip, (place as Sq % 64) ^ flip);
            match Kind::ALL.get(usize::from(place / 64)).filter(|_| man.kind == Kind::Pawn)? {
                Kind::Pawn => (from % 8 == to % 8).then_some((from, to)),
                _ => Some((from, last_rank + from % 8)),
            }
        };
        let pawns: SmallVec<[(Sq, Sq); 16]> = men.filter_map(on_file).collect();
        pawns.iter().any(|&(from, to)| {
            pawns.iter().any(|&(ahead, end)| ahead % 8 == from % 8 && from < ahead && to > end)
        })
    }
}
