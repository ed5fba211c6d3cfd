//! The bitboard engine for orthodox chess, for Progressive chess with orthodox men, and for score
//! puzzles.
//!
//! This crate is internal to `dawson` and may change in any release.

pub mod bits;
mod board;
mod bounds;
mod checks;
mod compel;
mod forcing;
mod futility;
mod game;
mod lines;
mod movegen;
mod outlook;
mod piece;
pub mod progressive;
mod pruner;
pub mod puzzles;
mod rating;
mod setup;

use dawson_model::{Refusal, Twin};
use dawson_search::{Settings, Solver};

pub use board::{Board, LastMove, NOWHERE, corner_right};
pub use bounds::{Targets, list_targets, narrow};
pub use game::Orthodox;
pub use piece::{Kind, Mv};
pub use pruner::OrthodoxPruner;

/// The solver of a twin, or `None` if the twin needs the fairy engine.
pub fn solver(twin: &Twin, settings: &Settings) -> Option<Result<Box<dyn Solver>, Refusal>> {
    let game = Orthodox::new(twin)?;
    let pruner = OrthodoxPruner::new(&game, twin);
    Some(dawson_search::solver((game, None), pruner, twin, settings))
}
