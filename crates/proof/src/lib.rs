//! The search for proof games: `dia`, `a=>b` and their series forms.
//!
//! Where the rules only take moves away from orthodox chess, `strategies` decides what becomes of
//! each man before it plays a move. Where they also move or change men, and declare how, `direct`
//! searches move by move within budgets. All else is left to the generic search.
//!
//! This crate is internal to `dawson` and may change in any release.

mod assignment;
mod direct;
mod games;
mod journal;
mod listing;
mod score;
mod solver;
mod strategies;
mod task;

pub use solver::solver;
