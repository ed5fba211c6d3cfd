//! Readers for Popeye's input language and other problem files.
//!
//! Bytes become lines and words (`text`), each format's reader makes a `draft` of a problem from
//! them, and the draft is set up on the board and twinned.
//!
//! This crate is internal to `dawson` and may change in any release.

mod draft;
mod fault;
mod folders;
mod formats;
mod keywords;
mod popeye;
mod problems;
pub mod stipulation;
mod text;

pub use folders::expand;
pub use problems::{Problems, read_bytes, read_file, read_stream, read_text};
