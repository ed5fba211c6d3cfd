//! Properties of the orthodox engine, on seeded random positions.

mod foresight;
mod perft;
mod planted;
mod positions;
mod pruning;
mod sifting;
