//! The points at which conditions act.

use dawson_model::{Refusal, Side};
use dawson_search::{Flow, Pass};

use crate::{Kind, Level, Move, Piece, Position, Powers, Rules, Setup, Sq, SquareSet, Turn, View};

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
    /// He changes his walk.
    Transform,
    /// A capture changes or removes other men.
    Tribute,
    /// He is reborn.
    MoverRebirth,
    /// He changes colour.
    Recolour,
    /// A captured man is reborn.
    VictimRebirth,
    /// Something is left on the square of departure.
    Trail,
    /// The new position changes other men.
    Aftermath,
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
hook!(PassHook, (&mut Position, Pass));
hook!(Revival, (&Rules, Piece) -> SquareSet);
hook!(CaptureStart, (&Rules, Kind, Side, Sq) -> Sq);
hook!(FaultHook, (&Rules, &Position) -> Option<String>);

/// The measures of some moves.
pub(crate) type Sizes = smallvec::SmallVec<[i32; 64]>;

/// All that conditions have added to the rules.
#[derive(Default)]
pub(crate) struct Hooks {
    pub lend: Vec<LendHook>,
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

/// Hooks of one sort run in the order in which they were added.
impl Setup<'_> {
    /// Changes the walks that the man on a square uses, for moving and attacking alike.
    pub fn lend(&mut self, hook: impl Fn(View<'_>, Sq, &mut Powers) + Send + Sync + 'static) {
        self.hooks.lend.push(Box::new(hook));
    }

    /// Changes or adds to the moves of the man on a square, which start at the given index of the
    /// list. It has no effect on attacks. Masks and restrictions apply afterwards.
    pub fn amend(
        &mut self,
        hook: impl Fn(View<'_>, Sq, &mut Vec<Move>, usize) + Send + Sync + 'static,
    ) {
        self.hooks.amend.push(Box::new(hook));
    }

    /// The man on a square neither moves nor attacks if the test holds. The test's own questions
    /// are answered at [`Level::Geometry`].
    pub fn paralyse(&mut self, test: impl Fn(View<'_>, Sq) -> bool + Send + Sync + 'static) {
        self.hooks.paralyse.push(Box::new(test));
    }

    /// The man on a square neither moves, captures nor checks if the test holds, but unlike a
    /// paralysed man he still observes. He keeps the quiet moves from his own square, other than
    /// castling, that a later [`Self::amend`] adds. The test's own questions are answered at
    /// [`Level::Observer`].
    pub fn disable(&mut self, test: impl Fn(View<'_>, Sq) -> bool + Send + Sync + 'static) {
        self.hooks.disable.push((Box::new(test), self.hooks.amend.len()));
    }

    /// Keeps only the attacks, at this level and above, that pass a test. [`Level::Geometry`]
    /// and [`Level::Observer`] apply to all moves too, and [`Level::Capture`] to all captures.
    /// The test's own questions are answered one level lower.
    pub fn restrict(
        &mut self,
        level: Level,
        allows: impl Fn(View<'_>, Move) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.restrict.push((level, Box::new(allows)));
    }

    /// Keeps only the moves that pass a test. It has no effect on attacks.
    pub fn restrict_moves(
        &mut self,
        allows: impl Fn(View<'_>, Move) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.restrict_moves.push(Box::new(allows));
    }

    /// A side must play one of its moves of greatest measure. A side can have one such rule.
    pub fn prefer(
        &mut self,
        side: Side,
        strictness: Strictness,
        measure: impl Fn(View<'_>, Move) -> i32 + Send + Sync + 'static,
    ) -> Result<(), Refusal> {
        self.prefer_while(side, strictness, |_| true, measure)
    }

    /// The same, in the positions that pass a test. In others all its moves measure alike.
    pub fn prefer_while(
        &mut self,
        side: Side,
        strictness: Strictness,
        applies: impl Fn(&Position) -> bool + Send + Sync + 'static,
        measure: impl Fn(View<'_>, Move) -> i32 + Send + Sync + 'static,
    ) -> Result<(), Refusal> {
        self.claim(["White's choice of moves", "Black's choice of moves"][side.index()])?;
        let measure_all = move |view: View<'_>, moves: &[Move], sizes: &mut [i32]| {
            applies(view.at).then(|| {
                let mut greatest = i32::MIN;
                for (&mv, size) in moves.iter().zip(sizes) {
                    *size = measure(view, mv);
                    greatest = greatest.max(*size);
                }
                greatest
            })
        };
        self.hooks.prefer[side.index()] = Some((strictness, Box::new(measure_all)));
        Ok(())
    }

    /// Adds something that follows each move.
    pub fn effect(
        &mut self,
        phase: Phase,
        effect: impl Fn(&mut Turn<'_>) -> Result<(), Veto> + Send + Sync + 'static,
    ) {
        self.hooks.effects.push((phase, Box::new(effect)));
    }

    /// Offers the pawn on a square another fate than promotion. The hook tells if it was taken.
    pub fn instead_of_promotion(
        &mut self,
        hook: impl Fn(&mut Turn<'_>, Sq) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.instead_of_promotion.push(Box::new(hook));
    }

    /// Adds something that follows each promotion.
    pub fn after_promotion(&mut self, hook: impl Fn(&mut Turn<'_>, Sq) + Send + Sync + 'static) {
        self.hooks.after_promotion.push(Box::new(hook));
    }

    /// Redefines whether a side is in check. The last argument gives the answer of the rules so far.
    pub fn redefine_check(
        &mut self,
        hook: impl Fn(&Rules, &Position, Side, &dyn Fn() -> bool) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.check.push(Box::new(hook));
    }

    /// Redefines whether a side to move that cannot move is mated rather than stalemated. The last
    /// argument is the answer of the rules so far, at first whether it is in check.
    pub fn redefine_mate(
        &mut self,
        hook: impl Fn(&Rules, &Position, bool) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.mate.push(Box::new(hook));
        self.hooks.mates_without_check = true;
    }

    /// A side to move that would be mated is stalemated instead, unless the position passes a test.
    pub fn restrict_mate(
        &mut self,
        test: impl Fn(&Rules, &Position) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.mate.push(Box::new(move |rules, at, is_mate| is_mate && test(rules, at)));
    }

    /// A side is mated only if the position passes a test too. If it fails, it is no stalemate either.
    pub fn require_of_mate(
        &mut self,
        test: impl Fn(&Rules, &Position, Side) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.mate_tests.push(Box::new(test));
    }

    /// A proof game has reached its diagram only if the position passes a test too.
    pub fn require_of_diagram(&mut self, test: impl Fn(&Position) -> bool + Send + Sync + 'static) {
        self.hooks.diagram_tests.push(Box::new(test));
    }

    /// A side's move is legal only if the position after it passes a test. The test comes after
    /// that for self-check, and is not made of the capture of a king.
    pub fn require(
        &mut self,
        test: impl Fn(&Rules, &Position, Side) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.legal.push(Box::new(test));
    }

    /// Changes the starting position, in which the men and `unmoved` are already set.
    pub fn at_start(&mut self, hook: impl Fn(&Rules, &mut Position) + Send + Sync + 'static) {
        self.hooks.start.push(Box::new(hook));
    }

    /// Changes the starting position once `to_move` is set, as it is for each half of a duplex.
    pub fn for_starter(&mut self, hook: impl Fn(&Rules, &mut Position) + Send + Sync + 'static) {
        self.hooks.starter.push(Box::new(hook));
    }

    /// Changes the position in which a castling king, gone from the first square to the second, is
    /// tested for check.
    pub fn on_crossing(
        &mut self,
        hook: impl Fn(&Rules, &mut Position, Sq, Sq) + Send + Sync + 'static,
    ) {
        self.hooks.crossing.push(Box::new(hook));
    }

    /// Changes a position whose turn has just been handed over without a move.
    pub fn on_pass(&mut self, hook: impl Fn(&mut Position, Pass) + Send + Sync + 'static) {
        self.hooks.pass.push(Box::new(hook));
    }

    /// Tells why a starting position cannot be played, if it cannot.
    pub fn find_fault(
        &mut self,
        hook: impl Fn(&Rules, &Position) -> Option<String> + Send + Sync + 'static,
    ) {
        self.hooks.fault.push(Box::new(hook));
    }

    /// Prunes proof games. The test may fail only if the diagram cannot be reached with so many
    /// more moves of White's and Black's.
    pub fn bound_diagram(
        &mut self,
        may_reach: impl Fn(&Rules, &Position, [u32; 2]) -> bool + Send + Sync + 'static,
    ) {
        self.hooks.diagram_bound = Some(Box::new(may_reach));
    }

    /// Replaces the making of a whole turn. A twin can have one such rule, and no pruning runs.
    pub fn replace_turn(&mut self, rule: impl TurnRule + 'static) -> Result<(), Refusal> {
        self.claim("what a turn is")?;
        self.hooks.turn = Some(Box::new(rule));
        Ok(())
    }
}
