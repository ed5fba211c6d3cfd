//! Replays the lines of a strategy under the real rules.

use dawson_fairy::{Key, Position, Rules};
use dawson_orthodox::Mv;
use dawson_search::Game;
use hashbrown::HashMap;

use super::player::Finder;
use super::relaxed_rules::real;
use crate::score::{Code, Score, Successor, successors};
use crate::task::{Cut, ProofTask};

/// The legal move that does what an orthodox one does.
pub fn follow(rules: &Rules, at: &Position, mv: Mv) -> Option<Successor> {
    let (from, to) = (real(mv.from), real(mv.to));
    let outcomes = successors(rules, at, |_, real| real.from == from && real.to == to);
    outcomes.into_iter().find(|next| next.after[to].kind().0 == mv.becomes as u8)
}

/// Keeps the scores of the lines that are legal games. It remembers the last line, since the next
/// mostly starts in the same way.
pub struct Replay<'a> {
    task: &'a ProofTask<'a>,
    games: &'a mut Vec<Score>,
    /// Each move with its code and the position from which the game goes on.
    played: Vec<(Mv, Code, Position)>,
    /// By the player's key, the real positions from which it has found all its lines.
    finished: HashMap<Vec<u64>, Vec<Key>>,
}

impl<'a> Replay<'a> {
    /// The scores are added to `games`.
    pub fn new(task: &'a ProofTask<'a>, games: &'a mut Vec<Score>) -> Self {
        Self { task, games, played: Vec::new(), finished: HashMap::new() }
    }

    /// The position after a `line`, if that is legal and ends in the diagram or may go on.
    fn play(&mut self, line: &[Mv]) -> Option<&Position> {
        let task = self.task;
        let same = self.played.iter().zip(line).take_while(|((old, ..), new)| old == *new).count();
        self.played.truncate(same);
        for (ply, &mv) in line.iter().enumerate().skip(same) {
            let at = self.played.last().map_or(&task.start, |(.., at)| at);
            let next = follow(task.rules, at, mv)?;
            let after = match task.schedule.plies - ply - 1 {
                0 => task.is_reached(&next.after).then_some(next.after)?,
                left => task.onward(&next.after, left, Position::clone)?,
            };
            self.played.push((mv, next.code, after));
        }
        self.played.last().map(|(.., at)| at)
    }

    /// The key of the position after a `line`, if it is legal and has one.
    fn real_key(&mut self, line: &[Mv]) -> Option<Key> {
        let (rules, mut key) = (self.task.rules, Key::default());
        rules.key(self.play(line)?, &mut key).then_some(key)
    }
}

impl Finder for Replay<'_> {
    fn take(&mut self, line: &[Mv]) -> Result<(), Cut> {
        if self.play(line).is_none() {
            return Ok(());
        }
        self.task.keep(self.played.iter().map(|&(_, code, _)| code).collect(), self.games)
    }

    fn joins(&mut self, line: &[Mv], key: &[u64]) -> bool {
        !self.finished.is_empty()
            && self.finished.contains_key(key)
            && self.real_key(line).is_some_and(|real| self.finished[key].contains(&real))
    }

    fn finish(&mut self, line: &[Mv], key: &[u64]) {
        if self.task.may_join()
            && let Some(real) = self.real_key(line)
        {
            self.finished.entry(key.to_vec()).or_default().push(real);
        }
    }
}
