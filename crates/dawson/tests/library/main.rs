//! Uses the `dawson` crate as a program does.

mod app;

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use dawson::{
    Batch, CancelToken, Checks, Colour, Engine, Event, Format, Input, Limits, Man, Message,
    Observer, Problem, Progress, Soundness, Status, Task,
};
use serde_json::Value;

const ENDLESS: &str = "Forsyth rsbqkbsr/pppppppp/8/8/8/8/PPPPPPPP/RSBQKBSR Stipulation s#30";
const MATE: &str = "Stipulation #1 Pieces White Kb6 Rh2 Black Ka8";

fn problem(text: &str) -> Problem {
    dawson::read("test.inp", text).next().unwrap().unwrap()
}

/// An engine whose clock goes on by a millisecond whenever it is read.
fn engine(limits: Limits) -> Engine {
    let readings = AtomicU64::new(0);
    Engine::new(&limits).with_clock(move || Duration::from_millis(readings.fetch_add(1, Relaxed)))
}

/// Cancels the work once its progress passes a test, and keeps the messages.
struct Canceller {
    token: CancelToken,
    is_due: fn(&Progress) -> bool,
    messages: Mutex<Vec<Message>>,
}

impl Observer for Canceller {
    fn progress(&self, progress: &Progress) {
        if (self.is_due)(progress) {
            self.token.cancel();
        }
    }

    fn message(&self, message: &Message) {
        self.messages.lock().unwrap().push(message.clone());
    }
}

fn cancelled_when(threads: usize, is_due: fn(&Progress) -> bool) -> (Engine, Arc<Canceller>) {
    let canceller =
        Arc::new(Canceller { token: CancelToken::default(), is_due, messages: Mutex::default() });
    let engine =
        engine(Limits::default().threads(threads)).with_cancel_token(canceller.token.clone());
    (engine.with_observer(canceller.clone()), canceller)
}

fn run(engine: &Engine, task: Task, input: Input) -> (Status, Vec<Value>) {
    let (mut batch, mut out) = (Batch::new(task, vec![input]), Vec::new());
    batch.format = Format::Json;
    let status = engine.run(batch, &mut out);
    (
        status,
        String::from_utf8(out)
            .unwrap()
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect(),
    )
}

#[test]
fn endless_problems_keep_no_easy_one_from_its_verdict() {
    let text = [vec![ENDLESS; 3], vec![MATE; 400]].concat().join("\nNextProblem\n");
    let file = || Input::bytes("a.inp", text.clone().into());
    let pipe = Input::stream("pipe", std::io::Cursor::new(text.clone()));
    let are_done: fn(&Progress) -> bool = |now| now.finished == 400;
    // With one thread the clock's readings are the same in every run, so a failure can be bounded.
    let is_overdue: fn(&Progress) -> bool =
        |now| now.finished == 400 || now.elapsed.as_secs() > 100;
    for (threads, input, is_due) in
        [(1, file(), is_overdue), (2, file(), are_done), (1, pipe, are_done)]
    {
        let (engine, _) = cancelled_when(threads, is_due);
        let (status, verdicts) = run(&engine, Task::Verify(Checks::default()), input);
        let soundness: Vec<_> =
            verdicts.iter().map(|it| it["soundness"].as_str().unwrap()).collect();
        assert_eq!(soundness, [vec!["unfinished"; 3], vec!["sound"; 400]].concat(), "{threads}");
        assert_eq!(status, Status::Unfinished);
    }
}

#[test]
fn a_problem_that_has_given_way_still_gets_its_verdict_in_its_place() {
    let hard = "Stipulation #7 Pieces White Kd4 Rh2 Black Kb6";
    let text = [hard, hard, MATE].join("\nNextProblem\n");
    let verdicts = |engine| {
        run(&engine, Task::Verify(Checks::default()), Input::bytes("a.inp", text.clone().into()))
    };
    let limits = Limits::default().threads(1);
    let readings = AtomicU64::new(0);
    let hurried = Engine::new(&limits)
        .with_clock(move || Duration::from_millis(100 * readings.fetch_add(1, Relaxed)));
    assert_eq!(verdicts(hurried), verdicts(Engine::new(&limits).with_clock(|| Duration::ZERO)));
}

#[test]
fn a_cancelled_batch_says_where_the_unread_problems_start() {
    let (engine, canceller) = cancelled_when(1, |now| now.elapsed > Duration::ZERO);
    let text = format!("{ENDLESS}\nNextProblem\n{MATE}");
    let (status, solved) = run(&engine, Task::Solve, Input::bytes("a.inp", text.into()));
    assert_eq!(
        (status, solved.len(), &solved[0]["status"]),
        (Status::Unfinished, 1, &"unfinished".into())
    );
    assert!(canceller.messages.lock().unwrap()[0].to_string().contains("stopped before a.inp:3"));
}

#[test]
fn progress_is_reported_and_a_cancelled_search_is_never_sound() {
    let is_due = |now: &Progress| now.problem == "test.inp:1" && now.total == 20;
    assert!(!cancelled_when(1, is_due).0.solve(&problem(ENDLESS)).unwrap().is_complete);
    let verdict = cancelled_when(2, is_due).0.verify(&problem(ENDLESS), Checks::default());
    assert_eq!(verdict.unwrap().soundness, Soundness::Unfinished);
}

#[test]
fn the_time_limit_is_kept_by_the_engines_clock() {
    let engine = engine(Limits::default().threads(1).time(Duration::from_millis(30)));
    assert!(!engine.solve(&problem(ENDLESS)).unwrap().is_complete);
    assert!(engine.solve(&problem(MATE)).unwrap().is_complete);
}

#[test]
fn the_stream_holds_what_solving_collects() {
    let (problem, engine) =
        (problem(&format!("{MATE} Twin Move h2 g2")), engine(Limits::default()));
    let mut seen = Vec::new();
    let outcome = engine.stream(&problem, |event| {
        match event {
            Event::Twin(label) => seen.push(label.to_owned()),
            Event::Solution(solution) => seen.push(solution.moves[0].text.clone()),
            _ => {}
        }
        ControlFlow::Continue(())
    });
    assert!(outcome.unwrap().is_complete);
    assert_eq!(seen, ["a", "Rh2-h8", "b", "Rg2-g8"]);
    let text = engine.solve(&problem).unwrap().text;
    assert!(text.contains("1.Rg2-g8 # !"), "{text}");
}

#[test]
fn a_position_is_changed_and_made_a_problem() {
    let mut position = problem(MATE).position();
    assert_eq!(position.remove("h2").unwrap().piece, "R");
    let mut rook = Man::new(Colour::White, "R", "g1");
    rook.attributes.push("Kamikaze".to_owned());
    position.put(&rook).unwrap();
    assert!(position.put(&Man::new(Colour::White, "Rook", "a1")).is_err());
    let composed = Problem::compose(&position, "#1", &[]).unwrap();
    assert!(composed.position().men().contains(&rook));
    let solved = composed.solve(&Limits::default()).unwrap();
    assert_eq!(solved.twins[0].solutions[0].moves[0].text, "kRg1-g8");
}
