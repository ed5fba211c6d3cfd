//! The net: the last moves that could close it round a king, judged by ranges alone.
//!
//! It asks less than the [mate filter](super::mate_filter) does, since it takes every path to be
//! open. In return it costs a fraction, and runs under rules that have no other filter.
//!
//! **Claim.** A last move that the net drops is illegal or misses its [`Demand`]: the defender's
//! king is not in check where he must be, or he has a legal step, which does not mate where that
//! matters.
//!
//! **Facts.** `CHECKS_ARE_ATTACKS` and `MOVES_BEGIN_AS_WALKS`, and quiet moves that are plain or
//! have declared effects. Flights count by `FLIGHTS_ARE_FREE`, or by `FLIGHTS_FROM_CHECK_ARE_FREE`
//! if a check is demanded. The hooks of one condition may lack these facts under a
//! [proviso](provisos). Nothing is pending, the board has at most 64 squares, no man takes his
//! friends, and the defender has one king. No king is neutral.
//!
//! **Proof.** Call the king's empty neighbours, to which he can step unchanged, his flights. After
//! the move a square is attacked only if it is in range of an attacker who did not move, of the
//! mover's trail, or of what the mover or his victim has become. The [`Arrivals`] and the declared
//! effects hold all of those. So if none of them has the king in range, there is no check. If none
//! fills or has in range some flight, the king's step there leaves him out of check, and is legal.
//! Removing a man puts nothing in range and fills nothing. Where the step must not mate,
//! [`counter_mate`] keeps the moves after which it could.
//!
//! **Exceptions.**
//!
//! - A capture is kept if its effects are undeclared or put off, if the captor lands beside his
//!   victim or goes on, or if it takes a king, or takes a neutral and has effects. A victim who is
//!   put back fills one flight at most.
//! - If every attack is a check, a king's step beside the other king is dropped as illegal, unless
//!   it may take him elsewhere.
//! - Every move is kept while a capture en passant may be open.
//! - Castling is judged as a step of the king and one of the rook, together.
//! - A neutral is bound by nothing unless all moves are plain and only the defender's king matters.
//! - A defender who must play his greatest moves has some move if he has a flight, but it may be
//!   one that mates. So the net does not ask what he is compelled to.
//!
//! **Example.** White Kb6 Rh1, Black Ka8, in Haaner chess. Only Rh8 checks and has b8 in range.

mod arrivals;
mod counter_mate;
mod helping;
mod provisos;
mod scene;

use std::sync::OnceLock;

use dawson_model::{Goal, Side};
use dawson_search::Want;

use self::arrivals::Arrivals;
use self::provisos::Lending;

use crate::rules::promise::proviso::{Proviso, Starts};
use crate::tables::SizedTables;
use crate::{Cause, Facts, Kind, Mark, Piece, Rules, Set, Sq};

/// The facts without which the net never runs.
pub(super) const NEEDS: Facts = Facts::CHECKS_ARE_ATTACKS.union(Facts::MOVES_BEGIN_AS_WALKS);

/// What is known of the captures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Captures {
    /// They do no more than a quiet move to the victim's square could, besides removing men.
    LikeSteps,
    /// Their declared effects tell what becomes of the captor and his victim.
    Declared,
    Unknown,
}

/// What the last move must achieve.
#[derive(Clone, Copy)]
struct Demand {
    /// The defender's king must be in check.
    check: bool,
    /// He must have no flight.
    no_flight: bool,
    /// A flight is allowed if the step to it could mate.
    may_counter: bool,
    /// A flight is allowed if he is in check.
    check_excuses: bool,
}

/// What the net knows of a twin's rules.
pub(super) struct Net {
    /// What holds while nothing is pending, with what the proviso wins back.
    facts: Facts,
    proviso: Option<Proviso>,
    lending: Option<Box<Lending>>,
    captures: Captures,
    /// Whether an open path is always a check.
    has_certain_checks: bool,
    /// Whether a man with a king's walk who has an enemy with that walk in range is in his.
    kings_keep_apart: bool,
    /// Whether a king with a king's walk certainly checks an enemy king on each square to which he
    /// can step.
    kings_repel: bool,
    /// By kind, side and royalty.
    arrivals: Vec<OnceLock<Box<Arrivals>>>,
    /// For each side and square, the squares that its king could fill or attack by a step from it.
    kings_zones: [[Set<1>; 64]; 2],
}

impl Net {
    /// The net for `rules`, if they have the facts that it needs.
    pub fn new(rules: &Rules) -> Option<Self> {
        let SizedTables::Narrow(tables) = &rules.tables else { return None };
        let (facts, proviso) = rules.facts_with_proviso();
        let knows_steps = facts.contains(Facts::PLAIN_QUIET_MOVES)
            || tables.effects.cover_quiet_moves && proviso.is_none();
        // The ranges heed the masks from where a walk starts to where it ends, but the rules from
        // where the man stood to where he lands.
        let has_ranges = rules.masks.is_none()
            || facts.contains(Facts::CAPTORS_STAY) && starts(proviso).is_none();
        if !facts.contains(NEEDS) || !knows_steps || !has_ranges || rules.switches.friendly_captures
        {
            return None;
        }
        let lacks = |cause| rules.declared_effects(cause).next().is_none();
        let is_declared = proviso.is_none()
            && rules.facts == rules.usual_facts
            && rules.explains(Facts::PLAIN_CAPTURES)
            && lacks(Cause::Escort)
            && lacks(Cause::Delay);
        let captures = match facts.contains(Facts::CAPTORS_STAY) {
            true if facts.contains(Facts::PLAIN_CAPTURES) => Captures::LikeSteps,
            true if is_declared && lacks(Cause::Capture) && lacks(Cause::Victim) => {
                Captures::LikeSteps
            }
            true if is_declared && tables.effects.cover_captures => Captures::Declared,
            _ => Captures::Unknown,
        };
        let (mut kings_zones, mut kings_keep_apart) = ([[Set::EMPTY; 64]; 2], true);
        for (side, sq) in rules.board().all().into_iter().flat_map(|sq| Side::BOTH.map(|s| (s, sq)))
        {
            kings_keep_apart &= tables.entry(side, Kind::KING, sq).victims
                == tables.origins(side.other(), Kind::KING, sq);
            for to in tables.around(side, sq).steps {
                let king = Piece::new(Kind::KING, side.into()).with(Mark::ROYAL);
                if let Some(start) = starts(proviso).and_then(|start| start(rules, king, side, to))
                {
                    kings_zones[side.index()][sq.index()] |=
                        tables.entry(side, Kind::KING, start).victims;
                    kings_keep_apart = false;
                }
                kings_zones[side.index()][sq.index()] |=
                    tables.entry(side, Kind::KING, to).victims | Set::of(to);
            }
        }
        Some(Self {
            facts,
            lending: Lending::of(rules, proviso),
            proviso: proviso.cloned(),
            captures,
            has_certain_checks: tables.is_exact && rules.facts.contains(Facts::ATTACKS_ARE_CHECKS),
            arrivals: (0..4 * rules.compiled_walks.len()).map(|_| OnceLock::new()).collect(),
            kings_zones,
            kings_keep_apart,
            kings_repel: rules.facts.contains(Facts::ATTACKS_ARE_CHECKS) && !rules.is_rerouted(),
        })
    }

    /// Whether the net can tell anything of the last moves of `side` that serve `want`.
    #[inline]
    pub fn serves(&self, rules: &Rules, side: Side, want: Want) -> bool {
        self.demand(rules, side, want).is_some()
    }

    /// What a last move of `side` must achieve to serve `want`, if the net can tell anything.
    #[inline]
    fn demand(&self, rules: &Rules, side: Side, want: Want) -> Option<Demand> {
        let (hooks, are_free) = (&rules.hooks, self.facts.contains(Facts::FLIGHTS_ARE_FREE));
        let transmutes = matches!(self.proviso, Some(Proviso::AttackedKings));
        let check =
            Demand { check: true, no_flight: false, may_counter: false, check_excuses: false };
        let stuck = Demand {
            check: false,
            no_flight: true,
            may_counter: transmutes,
            check_excuses: transmutes,
        };
        match want {
            Want::Reach(Goal::Check) => Some(check),
            Want::Reach(Goal::Mate) if !hooks.mates_without_check => {
                let no_flight = self.facts.contains(Facts::FLIGHTS_FROM_CHECK_ARE_FREE);
                Some(Demand { no_flight: no_flight && !transmutes, ..check })
            }
            _ if !are_free => None,
            Want::Reach(Goal::Stalemate | Goal::DoubleStalemate) if hooks.mate.is_empty() => {
                Some(Demand { check_excuses: false, ..stuck })
            }
            Want::Reach(
                Goal::Mate | Goal::Stalemate | Goal::MateOrStalemate | Goal::DoubleStalemate,
            ) => Some(stuck),
            Want::Compel(Goal::Mate)
                if !hooks.mates_without_check && hooks.prefer[side.other().index()].is_none() =>
            {
                Some(Demand { may_counter: true, ..stuck })
            }
            _ => None,
        }
    }

    /// The arrivals of `man` when he moves for `side`.
    #[inline(always)]
    fn arrivals(&self, rules: &Rules, side: Side, man: Piece) -> &Arrivals {
        let index = 4 * man.kind().index() + 2 * side.index() + usize::from(man.is_royal());
        self.arrivals[index].get_or_init(|| {
            Box::new(Arrivals::new(rules, side, man, starts(self.proviso.as_ref())))
        })
    }
}

/// The other squares from which `proviso` lets men set out, if it does.
fn starts(proviso: Option<&Proviso>) -> Option<&Starts> {
    match proviso {
        Some(Proviso::OtherStarts(starts)) => Some(starts),
        _ => None,
    }
}

/// The place of `sq` in a table of the squares of a board that fits one word.
#[inline(always)]
fn place(sq: Sq) -> usize {
    sq.index() % 64
}
