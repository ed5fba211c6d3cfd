//! Two pawns who face each other on a file cannot pass each other.
//!
//! A pawn's *run* is the part of his file that he walks before his first stop. He *leaves* it by
//! capturing or being captured.
//!
//! Claim: if the runs of two facing pawns share a square, one of them leaves before the other has
//! finished his run, and from a square ahead of the other's home.
//!
//! Needs: the relaxed rules, and a strategy whose captures are all chosen.
//!
//! Proof: a pawn changes his file only at a capturing stop, and a double step crosses no man. So
//! while both are on their runs, each is ahead of the other. They cannot then both be at their ends.
//! A pawn who stays never leaves, and one who is promoted on the file has first passed the other's
//! home. A pawn who is captured en passant falls on the square of his double step, where his run
//! ends.
//!
//! Example: if `wPa2` is promoted on a8 and `bPa7` captures on b6, that capture comes first. So its
//! victim is not the promoted pawn.

use dawson_model::Side;
use dawson_orthodox::Kind;
use dawson_orthodox::bits::Sq;

use super::strategy::{Deed, Strategy};
use super::task_tables::{MOST_MEN, TaskTables};

/// By man, the victims whose captures come before he has finished his run, as a set.
pub type Waits = [u32; 2 * MOST_MEN];

/// A pawn's run, with its ranks counted from White's side.
struct Run {
    man: usize,
    file: Sq,
    home: Sq,
    end: Sq,
    /// The victim of the capture with which he leaves it.
    exit: Option<usize>,
}

fn runs(tables: &TaskTables, strategy: &Strategy, side: Side) -> impl Iterator<Item = Run> {
    tables.men_of(side).filter(|&man| tables.men[man].kind == Kind::Pawn).map(move |man| {
        let (home, stop) = (tables.men[man].home, strategy.itineraries[man].stops[0]);
        let rank = stop.square / 8;
        let (end, exit) = match stop.deed {
            Deed::Captures(victim) if side == Side::White => (rank - 1, Some(victim.into())),
            Deed::Captures(victim) => (rank + 1, Some(victim.into())),
            Deed::Falls => (rank, Some(man)),
            Deed::Promotes | Deed::Stays => (rank, None),
        };
        Run { man, file: home % 8, home: home / 8, end, exit }
    })
}

/// What the pawns of a `strategy` must wait for, or `None` if two of them block each other for good.
pub fn waits(tables: &TaskTables, strategy: &Strategy) -> Option<Waits> {
    let mut waits = [0; 2 * MOST_MEN];
    let blacks: smallvec::SmallVec<[Run; 8]> = runs(tables, strategy, Side::Black).collect();
    for white in runs(tables, strategy, Side::White) {
        let meets = |black: &&Run| {
            black.file == white.file && white.home < black.home && white.end >= black.end
        };
        for black in blacks.iter().filter(meets) {
            let white_exit = white.exit.filter(|_| white.end < black.home);
            match (white_exit, black.exit.filter(|_| black.end > white.home)) {
                (None, None) => return None,
                (Some(victim), None) => waits[black.man] |= 1 << victim,
                (None, Some(victim)) => waits[white.man] |= 1 << victim,
                (Some(_), Some(_)) => {}
            }
        }
    }
    Some(waits)
}
