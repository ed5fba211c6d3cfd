//! The order of work: every twin's printed play first, then the search for cooks.

use dawson_model::vocabulary::Customs;
use dawson_model::{Ending, Genre, InputError, MoveRange, Options, Problem, Refusal, Side, Twin};
use dawson_search::{Control, Solver};

use crate::grammar::split_by_twin;
use crate::intended::{self, Intended};
use crate::printed::{Checked, Page};
use crate::referee::Referee;
use crate::soundness::{Claimed, Search};
use crate::source::Source;
use crate::write::Speller;
use crate::{
    Fault, Finding, LineKind, Notation, PrintedLine, PrintedVerdict, Request, Soundness,
    TwinVerdict, Verdict, magic, puzzles,
};

/// Makes the solver of a twin.
pub type Open<'a> = &'a (dyn Fn(&Twin) -> Result<Box<dyn Solver>, Refusal> + Sync);

/// Checks a problem's printed solution and its soundness. `control` is that of the solvers.
pub fn verify(
    problem: &Problem,
    request: &Request,
    open: Open<'_>,
    control: &Control,
) -> Result<Verdict, InputError> {
    if problem.twins.iter().any(|twin| twin.stipulation.genre == Genre::Magic) {
        return magic::verify(problem);
    }
    let intentions = intended::read(problem)?;
    let notation = problem.printed.notation.as_ref();
    let notation = notation
        .map(|(line, name)| name.parse().map_err(|message| problem.error(*line, message)))
        .transpose()?;
    let source = Source::join(&problem.printed.solution);
    let ranges = split_by_twin(problem, &source.text);
    let audit = Audit { problem, request, open, control };

    let mut twins = Vec::new();
    for (twin, ranges) in problem.twins.iter().zip(&ranges) {
        let page = Page { source: &source, ranges, notation, reply_in: request.notation };
        twins.push(audit.read(twin, &page)?);
    }
    if let (Some(surplus), Some(last)) = (ranges[twins.len()].first(), twins.last_mut()) {
        last.note_surplus(&source, surplus.start);
    }
    if !request.printed_only {
        for (twin, intended) in twins.iter_mut().zip(intentions) {
            audit.search(twin, &intended);
        }
    }
    Ok(Verdict { twins: twins.into_iter().map(|twin| twin.verdict).collect() })
}

struct Audit<'a> {
    problem: &'a Problem,
    request: &'a Request,
    open: Open<'a>,
    control: &'a Control,
}

/// A twin whose printed play has been checked.
struct Read {
    /// The twin without the options that only add to the output.
    twin: Twin,
    verdict: TwinVerdict,
    notation: Notation,
    claimed: Vec<Claimed>,
    /// Its solver, if that is kept for the search.
    solver: Option<Box<dyn Solver>>,
}

impl Read {
    /// Records that play which starts at this offset is printed for a twin after this last one.
    fn note_surplus(&mut self, source: &Source, offset: usize) {
        let label = &self.twin.label;
        let reason = format!("play is printed for a further twin, but the last twin is {label})");
        let finding = Finding::new(Fault::Unreadable, label, reason);
        self.verdict.findings.push(Finding { line: source.line_at(offset), ..finding });
        self.verdict.printed = self.verdict.printed.min(PrintedVerdict::Unreadable);
    }
}

fn plain(twin: &Twin) -> Twin {
    let options = Options {
        refutations: 0,
        set_play: false,
        variations: false,
        move_numbers: false,
        ..twin.options.clone()
    };
    Twin { options, ..twin.clone() }
}

fn unrestricted(twin: &Twin) -> Twin {
    let options = Options {
        max_threat: None,
        max_flights: None,
        non_trivial: None,
        keep_mating_piece: false,
        move_range: MoveRange::default(),
        ..twin.options.clone()
    };
    Twin { options, ..twin.clone() }
}

/// Takes from a score's first number how its moves are counted.
fn number_score(twin: &mut Twin, page: &Page<'_>) {
    if twin.customs.contains(Customs::NUMBERED_SERIES) {
        // White has the odd series.
        twin.first_series = page.first_number(twin).and_then(|it| it.first).unwrap_or(1).max(1);
        twin.stipulation.starter =
            if twin.first_series % 2 == 1 { Side::White } else { Side::Black };
        (twin.options.half_duplex, twin.options.duplex) = (false, false);
    } else if twin.options.half_duplex {
        // The second player is to move already, so `1...` is his move and passes no turn.
        twin.stipulation.opens_mid_move = page.first_number(twin).is_some_and(|it| it.second_half);
    }
}

impl Audit<'_> {
    fn solver(&self, twin: &Twin) -> Result<Box<dyn Solver>, InputError> {
        (self.open)(twin).map_err(|refusal| self.problem.refusal(twin, refusal))
    }

    fn read(&self, twin: &Twin, page: &Page<'_>) -> Result<Read, InputError> {
        let mut twin = plain(twin);
        if twin.stipulation.genre == Genre::Game {
            number_score(&mut twin, page);
        }
        let solver = self.solver(&twin)?;
        let referee = Referee::new(&*solver, &twin).under(self.control);
        let (mut checked, mut halt) = (page.check(&referee), referee.halt());
        // A restricted search can prove that a move works, but not that it fails.
        let free = unrestricted(&twin);
        if referee.has_disproved() && free.options != twin.options {
            let solver = self.solver(&free)?;
            let referee = Referee::new(&*solver, &free).under(self.control);
            (checked, halt) = (page.check(&referee), referee.halt());
        }
        let Checked { verdict: printed, notation, findings, ends } = checked;
        let lines = ends.iter().filter(|end| !end.trail.is_empty());
        let verdict = TwinVerdict {
            label: twin.label.clone(),
            printed,
            soundness: Soundness::None,
            ending: halt.map_or(Ending::Complete, Ending::from),
            restrictions: twin.options.restrictions(),
            findings,
            found: Vec::new(),
            play: lines
                .map(|end| PrintedLine { kind: end.kind, plies: end.trail.plies() })
                .collect(),
        };
        let intended = ends.iter().filter(|end| end.kind == LineKind::Solution && !end.is_cook);
        let claimed = intended.map(Claimed::new).collect();
        // One solver's tables at a time are all that the memory limit allows.
        let is_kept = self.problem.twins.len() == 1 && twin.starters().len() == 1;
        Ok(Read { solver: is_kept.then_some(solver), twin, verdict, notation, claimed })
    }

    fn search(&self, read: &mut Read, intended: &Intended) {
        if read.twin.stipulation.genre == Genre::Game {
            return;
        }
        for starter in read.twin.starters() {
            let half_duplex = starter != read.twin.stipulation.starter;
            let options = Options { duplex: false, half_duplex, ..read.twin.options.clone() };
            let part = Twin { options, ..read.twin.clone() };
            let solver = match read.solver.take().map_or_else(|| (self.open)(&part), Ok) {
                Ok(solver) => solver,
                // The twin as a whole was accepted, so this half of a duplex cannot be started.
                Err(Refusal(reason)) => {
                    read.verdict.soundness = Soundness::NoSolution;
                    read.verdict.findings.push(Finding::new(
                        Fault::NoSolution,
                        &part.label,
                        reason,
                    ));
                    continue;
                }
            };
            let referee = &Referee::new(&*solver, &part).under(self.control);
            let search = Search {
                referee,
                starter,
                is_duplex: read.twin.starters().len() > 1,
                notation: read.notation,
                intended: share(read, intended, starter),
                claimed: read.claimed.iter().filter(|line| line.starter == starter).collect(),
                all_cooks: self.request.all_cooks,
            };
            let searched = match part.stipulation.genre {
                Genre::Score => {
                    let games: Vec<_> = search.claimed.iter().map(|line| &line.plies[..]).collect();
                    puzzles::search(Speller { referee, notation: read.notation }, &games, intended)
                }
                _ => search.run(),
            };
            let verdict = &mut read.verdict;
            verdict.soundness = verdict.soundness.min(searched.soundness);
            verdict.ending = verdict.ending.max(searched.ending);
            verdict.findings.extend(searched.findings);
            verdict.found.extend(searched.found);
        }
        // Duals in play that was not all read may have been missed.
        if read.verdict.printed == PrintedVerdict::Unproved {
            read.verdict.soundness = read.verdict.soundness.min(Soundness::Unfinished);
        }
    }
}

/// What is intended in the part that one side starts. In a duplex a pattern is each part's, and a
/// number is the total, unless it is 1 or that many are printed for each part.
fn share(read: &Read, intended: &Intended, starter: Side) -> Intended {
    let (&[total @ (2..)], [_, _]) = (&intended.numbers[..], &read.twin.starters()[..]) else {
        return intended.clone();
    };
    let printed = |side| read.claimed.iter().filter(|line| line.starter == side).count();
    let (own, other) = (printed(starter), printed(starter.other()));
    let is_first = starter == read.twin.stipulation.starter;
    let number = match own + other == total && own > 0 && other > 0 {
        true => own,
        false if own == total && other == total => total,
        false => (total + usize::from(is_first)) / 2,
    };
    Intended { numbers: vec![number], ..intended.clone() }
}
