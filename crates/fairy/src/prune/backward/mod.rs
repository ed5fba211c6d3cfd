//! The backward bound: with few men, the positions from which the goal is a few half-moves away are
//! listed by retracting moves from every final position.
//!
//! **Claim.** If a position is not in the layer for its number of half-moves, no line within them
//! ends in the goal.
//!
//! **Facts.** `CHECKS_ARE_ATTACKS`, `PLAIN_MOVES` and `MEN_MOVE_BY_WALKS`. The sides alternate. The
//! board has at most 64 squares and [`MOST_MEN`] men, none of whom is neutral, promotes, makes long
//! steps or can castle, and the rules remember nothing. So a position is its men and the side to
//! move, and each line keeps to the diagram's men, less those who are captured. The defender has
//! one king, and no rule redefines mate.
//!
//! **Proof.** By induction over the layers. Layer 0 holds every [final position](finals). A line of
//! at most `n` half-moves is shorter by two, and then its start is in layer `n - 2`, which layer
//! `n` includes. Or it begins with a step along an open route into layer `n - 1`, and every such
//! step is [retracted](layers), with any missing man as its victim. A retraction is left out only
//! if the side that is not to move would be in check, if the rules do not allow the move there, or
//! if it is a last move that is not compelled and must be.
//!
//! **Exceptions.** A position in which the side that is not to move is in check is never cut.
//! Mirror images share one entry only if the routes, the holes and every hook have that symmetry.
//!
//! The layers are built as the search pays for them, so a short search builds none, and a long one
//! spends about as much on them as on itself.
//!
//! **Example.** White Kc5 Rh2, Black Ka1, in `h#3` under Madrasi. Layer 0 holds the mates on the
//! rim, such as Kb3 Rh1 against Kb1. Layer 1 adds Rh2 in place of Rh1, with White to move.

mod finals;
mod layers;
mod material;

use std::sync::{Mutex, OnceLock};

use dawson_model::{Genre, Goal, Play, Role, Side, Twin};
use dawson_search::{Budget, Settings};

use self::layers::{Builder, Layer};
use self::material::{MOST_MEN, Material};
use crate::rules::promise::Hook;
use crate::{Facts, Position, Rules};

/// The facts without which the bound never runs.
const NEEDS: Facts =
    Facts::CHECKS_ARE_ATTACKS.union(Facts::PLAIN_MOVES).union(Facts::MEN_MOVE_BY_WALKS);
/// No layer is built for more half-moves than this.
const DEEPEST: usize = 64;
/// One question in two to the power of this pays for all of them.
const SAMPLING: u32 = 8;
/// The steps of building that one question pays for: if a layer answers it, and if the search must.
const STEPS_PER_QUESTION: [i64; 2] = [2, 10];
/// The steps that a search must pay for before anything is set up.
const ENTRY_FEE: i64 = 200_000;
/// The steps that an audited search with at most so many men is given, so that even a short one has
/// layers to check.
const AUDIT_CREDIT: (i64, usize) = (600_000, 4);
/// The layers may take one part in so many of the memory.
const MEMORY_SHARE: usize = 4;

/// What the last move must reach.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Aim {
    goal: Goal,
    finisher: Side,
    compelled: bool,
}

/// The layers for one side as the finisher.
struct Table {
    /// The aim that was first asked about. No other is bounded.
    aim: OnceLock<Aim>,
    /// By the half-moves left, as far as they are built.
    layers: Vec<OnceLock<Layer>>,
    /// The steps that are paid for and not yet taken, and the work so far.
    work: Mutex<(i64, Option<Builder>)>,
}

/// The tables of the bound, which grow during the search.
pub(super) struct BackwardBound {
    material: OnceLock<Option<Material>>,
    tables: [Table; 2],
    /// The most bytes that the layers of one table may hold, and how many tables are used.
    bytes: usize,
    finishers: usize,
    is_audited: bool,
}

impl BackwardBound {
    /// The bound for `twin` under `rules`, if they have the facts that it needs.
    pub fn new(rules: &Rules, twin: &Twin, settings: &Settings) -> Option<Self> {
        let (start, hooks) = (&rules.start, &rules.hooks);
        let mut alternates = matches!(
            twin.stipulation.genre,
            Genre::Help | Genre::HelpSelf | Genre::SelfPlay | Genre::Reflex
        );
        twin.stipulation.play.walk(&mut |play| {
            if let Play::Branch(branch) = play {
                let mut steps = branch.cycle.iter();
                alternates &= !branch.switch_side
                    && steps.all(|step| step.role != Role::Series && !step.only_in_check);
            }
        });
        let only_forbids = rules.promises.iter().all(|promise| match promise.hook {
            Hook::Start | Hook::Mask | Hook::Prefer(_) => true,
            Hook::Hinder | Hook::Restrict(_) | Hook::Forbid | Hook::PlayedOutChecks => {
                start.unmoved.is_empty()
            }

            Hook::Bookkeeping => start.unmoved.is_empty(),
            _ => false,
        });
        let is_simple = |sq| !start[sq].is_neutral() && rules.promotion(start[sq].kind()).is_none();
        let runs = alternates
            && only_forbids
            && rules.facts.contains(NEEDS)
            && hooks.mate_tests.is_empty()
            && hooks.starter.is_empty()
            && hooks.pass.is_empty()
            && rules.key.memory_words == 0
            && !rules.switches.tracks_origins
            && rules.board().size() <= 64
            && start.men().len() <= MOST_MEN
            && start.men().into_iter().all(is_simple)
            && (start.unmoved - start.royals()).is_empty()
            && start.passant.is_none();
        let is_audited = settings.is_audited() && start.men().len() <= AUDIT_CREDIT.1;
        let table = |_| Table {
            aim: OnceLock::new(),
            layers: (0..=DEEPEST).map(|_| OnceLock::new()).collect(),
            work: Mutex::new((if is_audited { AUDIT_CREDIT.0 } else { -ENTRY_FEE }, None)),
        };
        runs.then(|| Self {
            material: OnceLock::new(),
            tables: Side::BOTH.map(table),
            bytes: settings.memory / MEMORY_SHARE / twin.starters().len(),
            finishers: twin.starters().len(),
            is_audited,
        })
    }

    /// The most bytes that the bound may come to hold.
    pub fn most_bytes(&self) -> usize {
        self.bytes * self.finishers
    }

    /// Whether the goal of `budget` may be reached from `at`. `None` if no layer tells.
    #[inline]
    pub fn may_reach(&self, rules: &Rules, at: &Position, budget: Budget) -> Option<bool> {
        let Budget { goal, finisher, moves, compelled } = budget;
        let (table, aim) = (&self.tables[finisher.index()], Aim { goal, finisher, compelled });
        let plies = (moves[0] + moves[1]) as usize;
        if !matches!(goal, Goal::Mate | Goal::Stalemate)
            || (at.to_move == finisher) != (plies % 2 == 1)
            || *table.aim.get_or_init(|| aim) != aim
        {
            return None;
        }
        let layer = table.layers.get(plies).and_then(OnceLock::get);
        let mixed = at.blocked().0[0].wrapping_mul(0x9e37_79b9_7f4a_7c15);
        if mixed >> (u64::BITS - SAMPLING) == 0 || self.is_audited && layer.is_none() {
            self.pay(
                rules,
                table,
                aim,
                STEPS_PER_QUESTION[usize::from(layer.is_none())] << SAMPLING,
            );
        }
        let material = self.material.get()?.as_ref()?;
        Some(layer?.contains(&material.key(at)) || rules.in_check(at, at.to_move.other()))
    }

    /// Credits `table` with `steps` for the work of the search, and builds what that pays for.
    #[cold]
    fn pay(&self, rules: &Rules, table: &Table, aim: Aim, steps: i64) {
        let Ok(mut work) = table.work.try_lock() else { return };
        let (credit, builder) = &mut *work;
        *credit += steps;
        if *credit > 0
            && let Some(material) = self.material.get_or_init(|| Material::new(rules))
        {
            let builder = builder.get_or_insert_with(|| Builder::new(rules, material, aim));
            builder.advance(rules, material, (&table.layers, self.bytes), credit);
        }
    }
}
