//! Popeye's conditions that dawson knows by name only, so that it can refuse them by name.

/// English, German and French. Popeye's manual gives no rule for these, and Popeye applies none.
pub(crate) const UNSUPPORTED: &[[&str; 3]] =
    &[["PatienceChess", "PatienceSchach", "EchecsPatience"]];
