//! Says what an unfinished hunt has covered.

use dawson_model::Side;
use dawson_search::{Covered, Restriction};

/// The note on a hunt for the keys of an `attacker`. `covered` is `None` if the play has no hunt.
pub(super) fn coverage_text(covered: Option<&Covered>, attacker: Side) -> String {
    let Some(Covered { moves, restrictions }) = covered else {
        return "the search was the usual one: only direct and self play without a restricting option is hunted"
            .to_owned();
    };
    let mut parts = Vec::new();
    if *moves > 0 {
        parts.push(format!("every solution of up to {}", counted(*moves, "move", "moves")));
    }
    if !restrictions.is_empty() {
        let ways: Vec<String> = restrictions.iter().copied().map(habit).collect();
        parts.push(format!(
            "every solution in which {attacker:?}, between the key and the last two moves of each line, {}",
            ways.join("; or ")
        ));
    }
    match parts.is_empty() {
        true => "the hunt covered nothing in full".to_owned(),
        false => format!("the hunt covered only {}", parts.join(", and ")),
    }
}

/// What an attacker does who keeps to a `restriction`.
fn habit(restriction: Restriction) -> String {
    match restriction {
        Restriction::QuietMoves(0) => "always checks".to_owned(),
        Restriction::QuietMoves(most) => {
            format!("plays at most {} without check", counted(most, "move", "moves"))
        }
        Restriction::Replies(most) => {
            format!("never leaves more than {}", counted(most, "reply", "replies"))
        }
        Restriction::Flights(0) => "never leaves a flight".to_owned(),
        Restriction::Flights(most) => {
            format!("never leaves more than {}", counted(most, "flight", "flights"))
        }
        Restriction::Threat(moves) => {
            format!("always checks or threatens to win in {}", counted(moves, "move", "moves"))
        }
    }
}

fn counted(number: u16, one: &str, several: &str) -> String {
    format!("{number} {}", if number == 1 { one } else { several })
}
