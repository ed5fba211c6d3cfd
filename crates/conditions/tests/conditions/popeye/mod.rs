//! Popeye's conditions and attributes. The answers follow Popeye, except in `differences`.

mod attributes;
mod boards;
mod borrowed;
mod changes;
mod differences;
mod duties;
mod effects;
mod goals;
mod hindrances;
mod kings;
mod limits;
mod pairs;
mod rarer;
mod refusals;
mod stacks;
mod walks;
