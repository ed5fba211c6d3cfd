//! Which facts each hook gives up, and how a condition wins some back.

pub(crate) mod proviso;

use dawson_model::Refusal;

use self::proviso::{Indifference, Proviso};
use crate::rules::declared::DeclaredEffect;
use crate::rules::hooks::Revival;
use crate::{Facts, Level, Piece, Rules, Setup, Slot, SquareSet, Strictness};

/// The sorts of hook, as far as they differ in the facts that they can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hook {
    /// A change to the starting position.
    Start,
    /// A bound on proof games.
    DiagramBound,
    /// What is remembered, or asked of a goal or a diagram. It changes no move and no check.
    Bookkeeping,
    Mask,
    Lend,
    /// Captures that set out from other squares, once they are compiled into the walks.
    Reroute,
    Amend,
    FriendlyCaptures,
    /// Paralysis or disablement.
    Hinder,
    Restrict(Level),
    /// A ban on moves or on the positions after them, which leaves attacks alone.
    Forbid,
    Prefer(Strictness),
    Effect,
    Promotion,
    PlayedOutChecks,
    Check,
    Mate,
    Turn,
}

impl Hook {
    /// The facts that no hook of this sort can break. It gives up all others, and so any new one.
    pub(crate) fn spares(self) -> Facts {
        let (board, free) = (Facts::PLAIN_MOVES, Facts::ESCAPES_ARE_FREE);
        let walks = Facts::MEN_MOVE_BY_WALKS | Facts::WALKS_START_IN_PLACE;
        let no_new_checks = Facts::CHECKS_ARE_ATTACKS;
        let checks = no_new_checks | Facts::ATTACKS_ARE_CHECKS;
        let unhindered = Facts::LIKE_MEN_HINDER_NOBODY;
        match self {
            Self::Start
            | Self::DiagramBound
            | Self::Bookkeeping
            | Self::Mask
            | Self::Prefer(Strictness::Legal) => board | walks | checks | unhindered | free,
            Self::Lend => board | unhindered,
            // A king cannot take his neighbours as freely as he steps.
            Self::Reroute => board | walks | checks | unhindered | Facts::QUIET_MOVES_ARE_FREE,
            Self::Amend => {
                Facts::PLAIN_QUIET_MOVES | Facts::WALKS_START_IN_PLACE | checks | unhindered
            }
            Self::FriendlyCaptures => Facts::PLAIN_QUIET_MOVES | walks | checks | unhindered | free,
            Self::Hinder => board | walks | no_new_checks,
            Self::Restrict(level) if level >= Level::Capture => {
                board | walks | no_new_checks | unhindered | Facts::QUIET_MOVES_ARE_FREE
            }
            Self::Restrict(_) | Self::Prefer(Strictness::Ultra) | Self::Mate => {
                board | walks | no_new_checks | unhindered
            }
            Self::Forbid | Self::Prefer(Strictness::Exact) => board | walks | checks | unhindered,
            Self::Effect => walks | checks | unhindered,
            Self::Promotion => walks | checks | unhindered | free,
            Self::PlayedOutChecks => board | walks | no_new_checks | unhindered | free,
            Self::Check => board | walks | unhindered,
            Self::Turn => Facts::empty(),
        }
    }
}

/// What is known of one installed hook. At first that is what all hooks of its sort spare; its
/// condition may promise more. A false promise loses solutions.
pub struct Promise {
    pub(crate) element: String,
    pub(crate) hook: Hook,
    pub(crate) kept: Facts,
    pub(crate) suspension: Option<(Slot, Facts)>,
    pub(crate) effects: Vec<DeclaredEffect>,
    pub(crate) revival: Option<Revival>,
    pub(crate) proviso: Option<Proviso>,
    pub(crate) ignores: Indifference,
}

impl Promise {
    /// Promises that this hook keeps `facts` true.
    pub fn keeps(&mut self, facts: Facts) -> &mut Self {
        self.kept |= facts;
        self
    }

    /// Promises `facts` if `applies`, for a hook that has several forms.
    pub fn keeps_if(&mut self, applies: bool, facts: Facts) -> &mut Self {
        self.keeps(if applies { facts } else { Facts::empty() })
    }

    /// Makes the promises so far hold only in positions in which `slot` is 0. A move for which
    /// they hold must leave the slot at 0.
    pub fn suspended_while(&mut self, slot: Slot) -> &mut Self {
        self.suspension = Some((slot, self.kept - self.hook.spares()));
        self
    }

    /// Promises [`Facts::CAPTURES_ONLY_REVIVE`], with every square on which this hook can put a
    /// captured man back.
    pub fn revives_on(
        &mut self,
        squares: impl Fn(&Rules, Piece) -> SquareSet + Send + Sync + 'static,
    ) -> &mut Self {
        self.revival = Some(Box::new(squares));
        self.keeps(Facts::CAPTURES_ONLY_REVIVE)
    }

    /// The facts that this hook gives up in some position.
    pub(crate) fn lost(&self) -> Facts {
        self.kept.complement() | self.suspension.map_or(Facts::empty(), |(_, suspended)| suspended)
    }
}

impl Setup<'_> {
    /// Notes that the element being added has installed a hook.
    pub(crate) fn promise(&mut self, hook: Hook) -> &mut Promise {
        let (element, kept) = (self.installing().to_owned(), hook.spares());
        let index = self.promises.len();
        let (suspension, effects, revival) = (None, Vec::new(), None);
        let (proviso, ignores) = (None, Indifference::empty());
        self.promises.push(Promise {
            element,
            hook,
            kept,
            suspension,
            effects,
            revival,
            proviso,
            ignores,
        });
        &mut self.promises[index]
    }

    /// The sorts of the hooks that act after the start.
    pub(crate) fn hooks_in_play(&self) -> impl Iterator<Item = Hook> {
        self.promises.iter().map(|promise| promise.hook).filter(|&hook| hook != Hook::Start)
    }

    /// Switches on what the installed hooks allow, and drops what they spoil.
    pub(crate) fn settle_hooks(&mut self) -> Result<(), Refusal> {
        self.switches.only_the_board_varies =
            self.hooks_in_play().next().is_none() && self.has_orthodox_men();
        let minds_starts = |promise: &&Promise| {
            promise.hook != Hook::Start && !promise.ignores.contains(Indifference::CAPTURE_STARTS)
        };
        if !self.promises.iter().filter(minds_starts).map(|promise| promise.hook).eq([Hook::Lend]) {
            self.hooks.capture_start = None;
        }
        let bounder = self.promises.iter().find(|promise| promise.hook == Hook::DiagramBound);
        let spoils_bound = |other: &Promise| {
            bounder.is_some_and(|bounder| bounder.element != other.element)
                && other.lost().intersects(Facts::PLAIN_MOVES | Facts::MEN_MOVE_BY_WALKS)
        };
        if self.promises.iter().any(spoils_bound) {
            self.hooks.diagram_bound = None;
        }
        // The fact allows for one set of squares only.
        for second in self.promises.iter_mut().filter(|promise| promise.revival.is_some()).skip(1) {
            second.kept -= Facts::PLAIN_CAPTURES;
        }
        if self.twin.options.null_moves {
            self.forbid_second_null_move()?;
        }
        Ok(())
    }
}

impl Rules {
    /// Each fact that does not hold in every position, with each condition, attribute or piece
    /// that gives it up.
    pub fn lost_facts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        <Facts as bitflags::Flags>::FLAGS.iter().flat_map(|fact| {
            let losers =
                self.promises.iter().filter(|promise| promise.lost().intersects(*fact.value()));
            let mut names: Vec<&str> = losers.map(|promise| promise.element.as_str()).collect();
            names.dedup();
            names.into_iter().map(|name| (fact.name(), name))
        })
    }

    /// Every square on which a captured man can be put back, where
    /// [`Facts::CAPTURES_ONLY_REVIVE`] holds.
    pub fn revival_squares(&self, man: Piece) -> SquareSet {
        self.revival.as_ref().map_or(SquareSet::EMPTY, |squares| squares(self, man))
    }

    /// Works out the facts from the promises.
    pub(crate) fn settle_facts(&mut self) {
        let usual = self.promises.iter().fold(Facts::all(), |kept, promise| kept & promise.kept);
        let trusted = if self.is_exhaustive { Facts::empty() } else { Facts::all() };
        self.declared = self.promises.iter().fold(usual, |kept, promise| kept - promise.lost());
        (self.facts, self.usual_facts) = (self.declared & trusted, usual & trusted);
    }
}
