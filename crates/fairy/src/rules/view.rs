//! Questions about attacks and check.

use dawson_model::Side;
use smallvec::SmallVec;

use crate::rules::hooks::Loan;
use crate::walks::{Mode, Motion, Way};
use crate::{Board, Facts, Kind, Move, MoveKind, Position, Rules, Sq, SquareSet};

/// How many of the rules a question about attacks heeds. Each level heeds those before it.
/// A rule's own questions are answered at a lower level, so that none can recurse into itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    /// Walks and masks alone.
    Walks,
    /// Which moves exist on this board at all.
    Geometry,
    /// Whether the man can act: paralysis.
    Observer,
    /// Whether he may make this capture.
    Capture,
    /// Whether the capture could be played to its end, under rules that judge the whole move.
    Observation,
    /// Whether his attack on a king is check.
    Check,
}

impl Level {
    fn lower(self) -> Self {
        match self {
            Self::Check | Self::Observation => Self::Capture,
            Self::Capture => Self::Observer,
            Self::Observer => Self::Geometry,
            Self::Geometry | Self::Walks => Self::Walks,
        }
    }
}

/// A walk that a man can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Power {
    /// The walk.
    pub kind: Kind,
    /// Where it starts, if not on his own square, which then counts as empty.
    pub via: Option<Sq>,
    /// What it serves for.
    pub mode: Mode,
}

impl Power {
    /// A walk from the man's own square, for moving and capturing.
    #[inline]
    pub const fn of(kind: Kind) -> Self {
        Self { kind, via: None, mode: Mode::Both }
    }
}

/// The walks that a man can use.
pub type Powers = SmallVec<[Power; 8]>;

/// A position as one side sees it, at some level of the rules.
#[derive(Clone, Copy)]
pub struct View<'a> {
    /// The rules.
    pub rules: &'a Rules,
    /// The position.
    pub at: &'a Position,
    /// The side that would move or attack. Neutral men count as its own.
    pub side: Side,
    /// How many of the rules are heeded.
    pub level: Level,
    /// Set by a hook that lends walks by what attacks a man, to keep out of its own questions.
    pub nested: bool,
    /// The rules that are asking, by way of [`View::enter`].
    pub entered: Guard,
}

/// Keeps a rule that asks questions at its own level from recursing. [`crate::Setup::guard`] gives
/// them out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Guard(pub(crate) u32);

impl<'a> View<'a> {
    /// The board.
    #[inline]
    pub fn board(self) -> &'a Board {
        self.rules.board()
    }

    /// This position as the other side sees it.
    #[inline]
    pub fn opponent(self) -> Self {
        Self { side: self.side.other(), ..self }
    }

    /// This view at `level`.
    #[inline]
    pub fn at_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The view for the questions of the rule that owns `guard`, or `None` if this view already
    /// serves one of them.
    #[inline]
    pub fn enter(self, guard: Guard) -> Option<Self> {
        let entered = Guard(self.entered.0 | guard.0);
        (entered.0 != self.entered.0).then_some(Self { entered, ..self })
    }

    /// The squares of the side's men.
    #[inline]
    pub fn men(self) -> SquareSet {
        self.at.men_of(self.side)
    }

    /// Whether any man of the side attacks a square, whatever stands there.
    #[inline]
    pub fn attacks(self, target: Sq) -> bool {
        self.attacks_from(self.men(), target)
    }

    /// Whether a man on one of these squares attacks a square.
    #[inline]
    pub fn attacks_from(self, men: SquareSet, target: Sq) -> bool {
        self.any_attack(men, target, |_| true)
    }

    /// Whether a man on one of these squares has an attack on a square that passes a test.
    #[inline]
    pub fn any_attack(self, men: SquareSet, target: Sq, test: impl Fn(Move) -> bool) -> bool {
        if !self.rules.hooks.lend.is_empty() {
            let is_in_place = self.rules.facts.contains(Facts::WALKS_START_IN_PLACE);
            let men = if is_in_place {
                men & self.rules.ranges.any_origins(self.side, target)
            } else {
                men
            };
            return men.any(|from| from != target && self.lent_attack(from, target, &test));
        }
        if self.rules.is_exhaustive {
            return self.any_traced_attack(men, target, &test);
        }
        self.rules.tables.attackers(self.at, self.side, men, target).any(|from| {
            if self.rules.tables.captures_plainly(self.at, self.side, from) {
                let attack = Move::capture(from, target);
                self.counts(attack) && test(attack)
            } else if self.rules.own_walks || self.rules.has_routes(self.at[from].kind()) {
                self.own_attack(from, target, &test)
            } else {
                self.lent_attack(from, target, &test)
            }
        })
    }

    /// Whether one of `men` has an attack on `target` that passes `test`, by the routes alone.
    #[inline(never)]
    fn any_traced_attack(self, men: SquareSet, target: Sq, test: &dyn Fn(Move) -> bool) -> bool {
        men.without(target).any(|from| match self.rules.has_routes(self.at[from].kind()) {
            true => self.own_attack(from, target, &test),
            false => self.lent_attack(from, target, test),
        })
    }

    #[inline]
    fn own_attack(self, from: Sq, target: Sq, test: &impl Fn(Move) -> bool) -> bool {
        let ways = self.rules.table(self.at[from].kind(), self.side).ways(from, target);
        ways.iter().any(|way| {
            way.is_open(self.at, self.side, None) && {
                let attack = attack(from, None, target, way);
                self.counts(attack) && test(attack)
            }
        })
    }

    /// Whether the man on a square would attack another square if he had a walk.
    pub fn attacks_as(self, from: Sq, power: Power, target: Sq) -> bool {
        self.power_attack(from, power, target, &|_| true)
    }

    /// Whether one of `men` attacks `target` by the walk of `kind`, be it his own or lent.
    #[inline]
    pub fn attacks_by_walk(self, men: SquareSet, kind: Kind, target: Sq) -> bool {
        if self.rules.hooks.lend.is_empty() {
            return self.attacks_from(men.filter(|from| self.at[from].kind() == kind), target);
        }
        men.without(target).any(|from| {
            let mut powers = self.lent_powers(from).into_iter().filter(|power| power.kind == kind);
            powers.any(|power| self.any_power_attack(from, power, target, &|_| true))
        })
    }

    /// The walks that the man on a square can use.
    #[inline]
    pub fn powers(self, from: Sq) -> Powers {
        let mut powers = self.lent_powers(from);
        if powers.iter().any(|power| self.rules.borrows(power.kind)) {
            self.resolve_borrowing(from, &mut powers);
        }
        powers
    }

    /// The walks that hooks lend the man on `from`, with those of orphans and friends left
    /// unresolved.
    #[inline]
    pub fn lent_powers(self, from: Sq) -> Powers {
        self.powers_by(from, |_| true)
    }

    /// The kinds that the man on `from` counts as. A transmuted king may have several.
    pub fn lent_kinds(self, from: Sq) -> impl Iterator<Item = Kind> {
        self.powers_by(from, |loan| loan == Loan::Kind).into_iter().map(|power| power.kind)
    }

    /// The walks of the man on `from` by the hooks whose loan passes `counts`.
    #[inline(always)]
    fn powers_by(self, from: Sq, counts: impl Fn(Loan) -> bool) -> Powers {
        let mut powers = Powers::new();
        powers.push(Power::of(self.at[from].kind()));
        for (_, lend) in self.rules.hooks.lend.iter().filter(|&&(loan, _)| counts(loan)) {
            lend(self, from, &mut powers);
        }
        powers
    }

    /// Whether the man on a square can neither move nor attack.
    #[inline]
    pub fn is_paralysed(self, sq: Sq) -> bool {
        self.rules.hooks.paralyse.iter().any(|test| test(self.at_level(Level::Geometry), sq))
    }

    /// If the man on a square is disabled, the number of amendments whose moves he loses.
    #[inline]
    pub(crate) fn disablement(self, sq: Sq) -> Option<usize> {
        let mut tests = self.rules.hooks.disable.iter().rev();
        tests.find(|(test, _)| test(self.at_level(Level::Observer), sq)).map(|&(_, lost)| lost)
    }

    fn lent_attack(self, from: Sq, target: Sq, test: &dyn Fn(Move) -> bool) -> bool {
        self.lent_powers(from).iter().any(|&power| self.any_power_attack(from, power, target, test))
    }

    #[inline]
    fn any_power_attack(
        self,
        from: Sq,
        power: Power,
        target: Sq,
        test: &dyn Fn(Move) -> bool,
    ) -> bool {
        if self.rules.borrows(power.kind) {
            self.borrowed_attack(from, power, target, test)
        } else {
            self.power_attack(from, power, target, test)
        }
    }

    #[inline]
    pub(crate) fn power_attack(
        self,
        from: Sq,
        power: Power,
        target: Sq,
        test: &dyn Fn(Move) -> bool,
    ) -> bool {
        if !power.mode.captures() {
            return false;
        }
        let (start, vacated) = (power.via.unwrap_or(from), power.via.map(|_| from));
        let succeeds = |attack| self.counts(attack) && test(attack);
        if let Motion::Flood(flood) = self.rules.compiled_walks[power.kind.index()].rule.motion {
            return flood
                .reach(self.board(), start, self.at.blocked().without(from))
                .contains(target)
                && succeeds(Move { via: power.via, ..Move::capture(from, target) });
        }
        self.table_for(from, power).ways(start, target).iter().any(|way| {
            way.is_open(self.at, self.side, vacated)
                && succeeds(attack(from, power.via, target, way))
        })
    }

    /// Whether the rules up to this level allow an attack.
    #[inline]
    pub(crate) fn counts(self, attack: Move) -> bool {
        self.rules.is_unmasked(self.side, attack.from, attack.to)
            && self.passes_restrictions(attack)
            && (self.level < Level::Observer || !self.is_paralysed(attack.from))
            && (self.level < Level::Capture || self.disablement(attack.from).is_none())
            && (self.level < Level::Observation || self.rules.would_capture(self, attack))
    }

    #[inline]
    pub(crate) fn passes_restrictions(self, mv: Move) -> bool {
        let restrictions = self.rules.hooks.restrict.iter();
        restrictions
            .filter(|&&(level, _)| level <= self.level)
            .all(|(level, allows)| allows(self.at_level(level.lower()), mv))
    }
}

#[inline]
fn attack(from: Sq, via: Option<Sq>, target: Sq, way: &Way) -> Move {
    Move { victim: Some(target), via, hurdle: way.hurdles().last(), ..Move::new(from, way.to) }
}

impl Rules {
    /// A position as one side sees it.
    #[inline]
    pub fn view<'a>(&'a self, at: &'a Position, side: Side, level: Level) -> View<'a> {
        View { rules: self, at, side, level, nested: false, entered: Guard::default() }
    }

    /// Whether a side, to move or not, is in check.
    #[inline]
    pub fn in_check(&self, at: &Position, side: Side) -> bool {
        if self.hooks.check.is_empty() {
            self.king_is_attacked(at, side)
        } else {
            self.redefined_check(at, side, self.hooks.check.len())
        }
    }

    fn redefined_check(&self, at: &Position, side: Side, hooks: usize) -> bool {
        match hooks.checked_sub(1) {
            None => self.king_is_attacked(at, side),
            Some(last) => {
                self.hooks.check[last](self, at, side, &|| self.redefined_check(at, side, last))
            }
        }
    }

    /// Whether a side is in check by the usual definition.
    pub fn king_is_attacked(&self, at: &Position, side: Side) -> bool {
        self.tables
            .known_check(self, at, side)
            .unwrap_or_else(|| self.king_is_truly_attacked(at, side))
    }

    #[inline(never)]
    fn king_is_truly_attacked(&self, at: &Position, side: Side) -> bool {
        let enemy = self.view(at, side.other(), Level::Check);
        at.royals_of(side).any(|king| enemy.attacks(king) || enemy.attacks_in_passing(king))
    }
}

impl View<'_> {
    /// Whether a royal pawn that has just made a long step could be captured en passant.
    #[inline]
    fn attacks_in_passing(self, king: Sq) -> bool {
        self.at.passant.is_some_and(|passant| passant.pawn == king)
            && self.men().any(|from| {
                let mut moves = Vec::new();
                self.moves_of(from, &mut moves);
                moves.iter().any(|mv| mv.kind == MoveKind::EnPassant)
            })
    }
}
