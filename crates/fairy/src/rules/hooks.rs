//! The points at which conditions act.

use dawson_model::Side;
use dawson_search::{Flow, Pass};

use crate::{Kind, Level, Move, Piece, Position, Powers, Rules, Sq, SquareSet, Turn, View};

/// The stages of a turn after the man has moved, in order. Effects of one phase run in the order
/// in which they were added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// What moves along with the man.
    Escort,
    /// What happens to a man who was hopped over.
    Hurdle,
    /// The moving man may leave the board.
    Vanish,
    /// He is promoted.
    Promote,
    /// Men come up from beneath the board, and he is exchanged for another or sent on elsewhere.
    Substitute,
    /// He changes his walk.
    Transform,
    /// A capture changes or removes other men.
    Tribute,
    /// He is reborn.
    MoverRebirth,
    /// He changes colour.
    Recolour,
    /// Other men are moved.
    Displace,
    /// A captured man is reborn.
    VictimRebirth,
    /// Men change colour by where all now stand.
    Enchant,
    /// Something is left on the square of departure.
    Trail,
    /// Men appear, or the board turns.
    Settle,
    /// The new position changes other men.
    Aftermath,
    /// It is decided who is royal, lost or mated.
    Reckoning,
    /// The board is final: the move may be vetoed, and memory written.
    Judge,
}

/// An effect's refusal of the move, or of the choices made so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Veto;

/// How strictly a side must play the moves of greatest measure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// It plays the greatest of its legal moves.
    Legal,
    /// It plays the greatest of all its moves, and cannot move if those are illegal.
    Exact,
    /// It plays so too, and checks only if the king's capture would be such a move.
    Ultra,
}

/// The making of a whole turn, for variants that are not one move followed by effects. Each
/// method's default is what the engine does without such a rule.
pub trait TurnRule: Send + Sync {
    /// Appends the candidate moves of the side to move.
    fn candidates(&self, rules: &Rules, at: &Position, out: &mut Vec<Move>) {
        rules.usual_candidates(at, out);
    }

    /// Visits a candidate's legal outcomes, each with `to_move` and `last` set. With `into_check`,
    /// those that leave the mover in check count too.
    fn play(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        into_check: bool,
        visit: &mut dyn FnMut(&Position) -> Flow,
    ) -> Flow {
        rules.usual_play(at, mv, into_check, visit)
    }

    /// Describes the outcome `after`, which was visit number `outcome` of [`Self::play`].
    fn describe(
        &self,
        rules: &Rules,
        at: &Position,
        mv: Move,
        outcome: usize,
        after: &Position,
    ) -> dawson_model::Move {
        rules.usual_description(at, mv, outcome, after)
    }

    /// Whether the side to move has a legal move.
    fn can_move(&self, rules: &Rules, at: &Position) -> bool {
        let mut moves = Vec::new();
        self.candidates(rules, at, &mut moves);
        moves.iter().any(|&mv| self.play(rules, at, mv, false, &mut |_| Flow::Break(())).is_break())
    }

    /// See [`dawson_search::Game::is_contested`].
    fn is_contested(&self) -> bool {
        false
    }

    /// See [`dawson_search::Game::is_assured`].
    fn is_assured(&self, _rules: &Rules, _at: &Position, _mv: Move) -> bool {
        false
    }

    /// See [`dawson_search::Game::forcible`].
    fn forcible(&self, _rules: &Rules, _at: &Position, _wanted: &mut [bool]) {}
}

/// Declares the type of a boxed hook.
macro_rules! hook {
    ($name:ident, $($signature:tt)*) => {
        pub(crate) type $name = Box<dyn Fn $($signature)* + Send + Sync>;
    };
}

hook!(LendHook, (View<'_>, Sq, &mut Powers));
hook!(AmendHook, (View<'_>, Sq, &mut Vec<Move>, usize));
hook!(ManTest, (View<'_>, Sq) -> bool);
hook!(MoveTest, (View<'_>, Move) -> bool);
hook!(Measure, (View<'_>, &[Move], &mut [i32]) -> Option<i32>);
hook!(EffectHook, (&mut Turn<'_>) -> Result<(), Veto>);
hook!(PromotionHook, (&mut Turn<'_>, Sq));
hook!(PromotionOffer, (&mut Turn<'_>, Sq) -> bool);
hook!(CheckHook, (&Rules, &Position, Side, &dyn Fn() -> bool) -> bool);
hook!(MateHook, (&Rules, &Position, bool) -> bool);
hook!(LegalHook, (&Rules, &Position, Side) -> bool);
hook!(StartHook, (&Rules, &mut Position));
hook!(CrossingHook, (&Rules, &mut Position, Sq, Sq));
hook!(DiagramBound, (&Rules, &Position, [u32; 2]) -> bool);
hook!(DiagramTest, (&Position) -> bool);
hook!(PassHook, (&Rules, &mut Position, Pass));
hook!(Revival, (&Rules, Piece) -> SquareSet);
hook!(CaptureStart, (&Rules, Kind, Side, Sq) -> Sq);
hook!(FaultHook, (&Rules, &Position) -> Option<String>);

/// What a hook that lends walks changes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Loan {
    /// A man's walks, and the kind that he counts as.
    Kind,
    /// His walks alone.
    Walk,
}

/// The measures of some moves.
pub(crate) type Sizes = smallvec::SmallVec<[i32; 64]>;

/// All that conditions have added to the rules.
#[derive(Default)]
pub(crate) struct Hooks {
    pub lend: Vec<(Loan, LendHook)>,
    pub capture_start: Option<CaptureStart>,
    pub amend: Vec<AmendHook>,
    pub paralyse: Vec<ManTest>,
    /// Each with the number of hooks in `amend` that came before it.
    pub disable: Vec<(ManTest, usize)>,
    pub restrict: Vec<(Level, MoveTest)>,
    pub restrict_moves: Vec<MoveTest>,
    /// A measure writes down the size of each move, and gives the greatest, if it applies.
    pub prefer: [Option<(Strictness, Measure)>; 2],
    pub effects: Vec<(Phase, EffectHook)>,
    pub instead_of_promotion: Vec<PromotionOffer>,
    pub after_promotion: Vec<PromotionHook>,
    pub check: Vec<CheckHook>,
    pub mate: Vec<MateHook>,
    /// Whether a side can be mated without being in check.
    pub mates_without_check: bool,
    pub mate_tests: Vec<LegalHook>,
    pub diagram_tests: Vec<DiagramTest>,
    pub legal: Vec<LegalHook>,
    pub start: Vec<StartHook>,
    pub starter: Vec<StartHook>,
    pub crossing: Vec<CrossingHook>,
    pub pass: Vec<PassHook>,
    pub fault: Vec<FaultHook>,
    pub diagram_bound: Option<DiagramBound>,
    pub turn: Option<Box<dyn TurnRule>>,
}

impl Hooks {
    /// Whether every attack by a man's walk counts, masks aside.
    #[inline]
    pub fn spare_attacks(&self) -> bool {
        self.restrict.is_empty() && self.paralyse.is_empty() && self.disable.is_empty()
    }
}
