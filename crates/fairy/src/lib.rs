//! The engine in which fairy pieces and conditions combine.
//!
//! A [`Setup`] starts as orthodox chess. Conditions add walks and hooks to it, and
//! [`Setup::finish`] turns it into [`Rules`], which the search plays. The engine knows no
//! condition by name.
//!
//! `rules` makes and plays moves, `tables` compiles walks for quick look-up, and `prune` holds the
//! short cuts. The first two never use the last. `game` puts the rules before the search.
//!
//! This crate is internal to `dawson` and may change in any release.

mod board;
mod game;
mod lists;
mod moves;
mod piece;
mod position;
mod prune;
mod rules;
mod squares;
mod tables;
pub mod walks;

pub use board::{Board, COMPASS, Vector, forward};
pub use lists::{dedup_from, retain_from, with_moves};
pub use moves::{Move, MoveKind};
pub use piece::{Kind, Mark, Piece};
pub use position::{LastMove, Passant, Position, Slot};
pub use rules::Rules;
pub use rules::beneath::Depth;
pub use rules::castling::Castling;
pub use rules::declared::{Cause, DeclaredEffect, Outcomes};
pub use rules::facts::Facts;
pub use rules::hooks::{Phase, Strictness, TurnRule, Veto};
pub use rules::key::Key;
pub use rules::promise::Promise;
pub use rules::promotion::{Promotion, PromotionRule};
pub use rules::setup::{Setup, Switches};
pub use rules::supposition::Supposition;
pub use rules::turn::Turn;
pub use rules::view::{Guard, Level, Power, Powers, View};
pub use squares::{Set, Sq, SquareSet, Squares};
