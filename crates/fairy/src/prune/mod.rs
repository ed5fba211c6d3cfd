//! The short cuts. Each runs only where the [`crate::Facts`] that it needs hold, and an exhaustive
//! search is told that none does.
//!
//! The *attacker* is the side that mates, and the *defender* the side that is mated. A move is
//! *plain* if it only moves or promotes its man and removes his victim. A *path* is what one route
//! asks of the squares between its ends: that some are empty, and that others hold hurdles.
//!
//! The proofs use two estimates of attacks.
//!
//! - From above: a man attacks a square if one of his paths to it is open. This ignores every rule
//!   that forbids an attack, and lets any obstacle serve as a hurdle. With `CHECKS_ARE_ATTACKS`, a
//!   king who is not attacked in this sense is not in check. "Attack" means this unless a proof
//!   says otherwise.
//! - From below: a king is *certainly* in check if the tables are exact and no rule can hinder the
//!   man whose path is open. Only this may show that a move is illegal.
//!
//! The tests in `tests/fairy` check the positions that the proofs give. Most code is
//! generic over `W`, the words in a set of squares, so that a board of up to 64 squares pays for
//! one word.

mod analysis;
mod backward;
mod chain_filter;
mod distances;
mod filter_pass;
mod flight_bound;
mod flights;
mod guard_cache;
mod handicaps;
mod last_moves;
mod light_position;
mod lookahead;
mod mate_filter;
mod move_filter;
mod net;
mod orthodox;
mod pruner;
mod rating;
mod select;
mod throttle;
mod witness;
mod witness_filter;
