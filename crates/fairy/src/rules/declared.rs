//! What conditions declare of the ways in which they move and change men.
//!
//! A proof game's bounds are built from these declarations, and the short cuts for mates use them.
//! A hook that alters the board and declares nothing costs them, and so time. One that declares
//! anything must declare all that it does, or games are lost; declaring more than can happen is
//! harmless. A declaration says nothing of its condition's other hooks.

use crate::{Facts, Piece, Promise, Rules, Sq, SquareSet};

/// What gives rise to a declared effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The man has arrived on the square without capturing, perhaps by castling.
    QuietMove,
    /// He has arrived on it by capturing.
    Capture,
    /// He is captured on it.
    Victim,
    /// He stands on it during another man's capture.
    Escort,
    /// He stands on it, and the move is a swap: the outcome is the man who takes his place.
    Swap,
    /// He stands on it and may move and capture by the walk of the outcome's man.
    LentWalk,
    /// He stands on it and makes a capture that his own walk lacks.
    OtherCapture,
    /// A capture may take one more man off the board. See [`Promise::declare_bare`].
    Removal,
    /// A captured man's rebirth may wait until the next move. See [`Promise::declare_bare`].
    Delay,
    /// He has moved to it, capturing or not, and stays there.
    Change,
    /// He stands on it during another man's move, and stays there. Only proof games get bounds from
    /// this.
    Bystander,
    /// He has left it: the outcome is what may be put there. Proof games get no bounds from this.
    Trail,
}

/// The causes that the bounds of proof games allow for. Any other costs a twin those bounds.
const BOUNDED: [Cause; 11] = [
    Cause::QuietMove,
    Cause::Capture,
    Cause::Victim,
    Cause::Escort,
    Cause::Swap,
    Cause::LentWalk,
    Cause::OtherCapture,
    Cause::Removal,
    Cause::Delay,
    Cause::Change,
    Cause::Bystander,
];

/// Takes an outcome of a declared effect: what the man may become, and the squares on which he may then stand.
pub type Outcomes<'a> = &'a mut dyn FnMut(Piece, SquareSet);

type Rule = Box<dyn Fn(&Rules, Piece, Sq, Outcomes<'_>) + Send + Sync>;

/// A way in which men are moved or changed. It need not happen, and promotion may follow it.
pub struct DeclaredEffect {
    cause: Cause,
    rule: Rule,
}

impl DeclaredEffect {
    /// Visits the outcomes for a man on a square. The man is not neutral and shows no mark but
    /// royalty, so the outcomes cover him with any other marks.
    pub fn each(&self, rules: &Rules, man: Piece, square: Sq, visit: Outcomes<'_>) {
        (self.rule)(rules, man, square, visit);
    }
}

/// The declarations of a twin.
pub(crate) struct Declarations {
    all: Vec<DeclaredEffect>,
    /// The facts given up by hooks that declared nothing.
    unexplained: Facts,
    /// The facts given up by hooks that change bystanders.
    lost_to_bystanders: Facts,
}

impl Declarations {
    /// Takes the declarations out of `promises`.
    pub fn gather(promises: &mut [Promise]) -> Self {
        let silent = promises.iter().filter(|promise| promise.effects.is_empty());
        let changes_bystanders = |promise: &&Promise| {
            promise.effects.iter().any(|effect| effect.cause == Cause::Bystander)
        };
        Self {
            unexplained: silent.map(Promise::lost).collect(),
            lost_to_bystanders: promises
                .iter()
                .filter(changes_bystanders)
                .map(Promise::lost)
                .collect(),
            all: promises.iter_mut().flat_map(|promise| promise.effects.drain(..)).collect(),
        }
    }
}

impl Promise {
    /// Declares an effect of this hook. All that the hook does must then be declared.
    pub fn declare(
        &mut self,
        cause: Cause,
        rule: impl Fn(&Rules, Piece, Sq, Outcomes<'_>) + Send + Sync + 'static,
    ) -> &mut Self {
        self.effects.push(DeclaredEffect { cause, rule: Box::new(rule) });
        self
    }

    /// Declares that a man who has moved may become another on his square of arrival.
    pub fn declare_change(
        &mut self,
        change: impl Fn(&Rules, Piece, Sq) -> Piece + Send + Sync + 'static,
    ) -> &mut Self {
        self.declare(Cause::Change, move |rules, man, sq, visit| {
            visit(change(rules, man, sq), SquareSet::of(sq));
        })
    }

    /// Declares a cause that has no outcomes.
    pub fn declare_bare(&mut self, cause: Cause) -> &mut Self {
        self.declare(cause, |_, _, _, _| {})
    }
}

impl Rules {
    /// The declared effects with `cause`.
    pub fn declared_effects(&self, cause: Cause) -> impl Iterator<Item = &DeclaredEffect> {
        self.declarations.all.iter().filter(move |effect| effect.cause == cause)
    }

    /// The facts about the board's changes that are given up with no effects declared instead. If it
    /// is [`Facts::MEN_MOVE_BY_WALKS`] alone, each move is still one man's step or usual castling.
    pub fn unexplained(&self) -> Facts {
        let changes = Facts::PLAIN_MOVES | Facts::WALKS_START_IN_PLACE | Facts::MEN_MOVE_BY_WALKS;
        let mut lost = self.declarations.unexplained & changes;
        lost.set(Facts::MEN_MOVE_BY_WALKS, lost.intersects(Facts::MEN_MOVE_BY_WALKS));
        let has_odd_moves = lost.contains(Facts::MEN_MOVE_BY_WALKS) && !self.hooks.amend.is_empty();
        let has = |cause| self.declared_effects(cause).next().is_some();
        // A man with a lent walk swaps with a man of that kind, and a swap declares only his own.
        let is_unbounded =
            self.declarations.all.iter().any(|effect| !BOUNDED.contains(&effect.cause))
                || (has(Cause::Swap) && has(Cause::LentWalk));
        if has_odd_moves || is_unbounded || self.hooks.turn.is_some() { changes } else { lost }
    }

    /// Whether declared effects explain to the short cuts for mates all that is lost of `facts`.
    pub(crate) fn explains(&self, facts: Facts) -> bool {
        !(self.declarations.unexplained | self.declarations.lost_to_bystanders).intersects(facts)
    }

    /// The rules that the engine varies by itself.
    pub fn switches(&self) -> &crate::Switches {
        &self.switches
    }
}
