//! The gist of a search or a verdict, in plain sentences.

use dawson_output::Summary;
use dawson_verify::{Legality, PrintedVerdict, Soundness, Verdict};

pub const TOO_MUCH_FOUND: &str =
    "Stopped: there is more play than a page can show, so this is not all of it.";
pub const TOO_MUCH_TO_SHOW: &str =
    "There is more than a page can show. The saved report has it all.";
const REFUSED: &str = "A twin could not be played.";

/// Why a search may have missed a solution, if it may.
fn caveat(cause: Option<&str>, restrictions: &[&str]) -> Option<String> {
    let restricted = format!("the option {} can hide a solution", restrictions.join(", "));
    cause.map(str::to_owned).or((!restrictions.is_empty()).then_some(restricted))
}

pub fn of_search(summary: &Summary) -> String {
    match caveat(summary.ending.cause(), &summary.restrictions) {
        Some(caveat) => format!("Not a complete search: {caveat}."),
        None if summary.refusals.is_empty() => "The search is complete.".to_owned(),
        None => REFUSED.to_owned(),
    }
}

/// The sentences about faults come first.
pub fn of_verdict(verdict: &Verdict) -> String {
    let is_illegal = verdict.legality() == Legality::Illegal;
    let caveat = caveat(verdict.ending().cause(), &verdict.restrictions());
    let unproved =
        caveat.map_or("Not proved sound.".into(), |it| format!("Not proved sound: {it}."));
    let is_all_sound = verdict.twins.iter().all(|twin| twin.soundness == Soundness::Sound);
    let soundness = match verdict.soundness() {
        Soundness::NoSolution => "Unsound: it has no solution, or fewer than are intended.",
        Soundness::Short => "Unsound: it can be solved in fewer moves.",
        Soundness::Cooked => "Cooked: it has a solution that is not intended.",
        Soundness::Dualled => "Dualled: there is a second way within the intended play.",
        Soundness::Unfinished => &unproved,
        Soundness::Sound if is_all_sound && !is_illegal => {
            "Sound: a complete search found no cook."
        }
        Soundness::Sound => "",
        Soundness::None => "Games, studies and puzzles are not searched for cooks.",
    };
    let printed = match verdict.printed() {
        PrintedVerdict::Wrong => "The printed solution has a mistake.",
        PrintedVerdict::Unreadable => "Part of the printed solution cannot be read.",
        PrintedVerdict::Unproved => "The printed solution is not proved.",
        PrintedVerdict::Confirmed => "The printed solution is right.",
        PrintedVerdict::Absent => "",
    };
    let mut sentences = [soundness, printed];
    if verdict.printed().is_fault() && !verdict.soundness().is_fault() {
        sentences.reverse();
    }
    let illegal = is_illegal.then_some("Illegal: no game can reach the position.");
    let refused = verdict.refusals().next().map(|_| REFUSED);
    let all = illegal.into_iter().chain(refused).chain(sentences).filter(|it| !it.is_empty());
    all.collect::<Vec<_>>().join(" ")
}
