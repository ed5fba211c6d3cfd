//! The flight bound: whether the king can be checked, and every flight taken from him, in the moves
//! that are left.
//!
//! **Claim.** If [`FlightBound::may_mate`] gives `None`, no line within the budget ends in the
//! goal. Otherwise each such line ends with the defender's king on a square of the hint.
//!
//! **Facts.** `CHECKS_ARE_ATTACKS` and `MEN_MOVE_BY_WALKS`, on a board of at most 64 squares, where
//! mate needs check and the defender has one king, who is not neutral. Either quiet moves are plain
//! and captures only revive, or there is no neutral and all effects are declared and [only alter
//! the mover](only_alter_movers). So no man changes sides, and none becomes or ceases to be a king.
//! Flights count with `FLIGHTS_FROM_CHECK_ARE_FREE`. A stalemate is bounded only with
//! `FLIGHTS_ARE_FREE`, and then needs no check.
//!
//! **Proof.** Take a line that mates on the square `k`. In its final position some attacker attacks
//! `k`, and each neighbour to which the king could step is attacked, or holds a defender, or holds
//! an attacker whom the king may not be free to take. Otherwise that step is legal. Follow each man
//! through the line. [`Distances`] never exceed the moves that he made, and his [`Coverage`] holds
//! all that he attacks or immunely occupies from where he ends. So
//!
//! 1. the attackers have one coverage each, or none, whose moves add up to at most the attacker's
//!    budget, and which together hold the check;
//! 2. the king's distance to `k`, and those of different defenders to the flights that these
//!    coverages leave open, add up to at most the defender's budget.
//!
//! The bound tries every `k`, and cuts if none meets both. The budget only shrinks along a line, so
//! a square that fails stays out of the hint.
//!
//! **Exceptions.**
//!
//! - A man who can be revived goes to any of his rebirth squares for nothing, and may promote
//!   there. A defender always may. An attacker may if he is neutral, or can be captured: the
//!   defender has a move left, or men capture their friends.
//! - A neutral counts as an attacker and never as a blocker, and has all the defender's moves for
//!   nothing. On a flight he is immune or must be guarded, as any attacker.
//! - An attacker is immune if he is royal, or if `ESCAPES_ARE_FREE` or `PLAIN_CAPTURES` is missing.
//! - The attacker's king cannot end beside `k` if the defender's king would check him there. That
//!   needs `ATTACKS_ARE_CHECKS`, and captures that set out from the king's own square.
//! - Castling is one move, but is worth the king's steps and a move of the rook, so the budget
//!   grows by those steps. It needs an unmoved king, and a rook who is unmoved or can arise at
//!   home, by rebirth, by an effect or by promotion. A king whose captures take him home may castle
//!   after each. A mask could bar the single steps, so then nothing is cut.
//! - Where men leave others behind, there is no telling who will guard or block, and only the check
//!   is counted. The trail's check is among its leaver's coverages.
//! - A royal man with another walk than the king's has no flights. Neither are the diagram's holes
//!   flights, and holes that are dug later are trails.
//!
//! **Example.** White Ke2 Rh1, Black Ka8, and White alone moves. The rook checks and guards one
//! flight in one move, but the king needs four to guard the other two. So `ser-#4` is cut at the
//! root, and `ser-#5` is not: it ends with Kb6 and Rh8.

use std::sync::OnceLock;

use dawson_model::{Goal, Side};
use dawson_search::{Budget, Hint};
use smallvec::SmallVec;

use super::distances::{Coverage, Distances, FAR, numbered};
use super::guard_cache::{Attackers, OpenFlights, with_guard_cache};
use super::throttle::{TwinId, Use, throttled};
use crate::tables::only_alter_movers;
use crate::{Cause, Facts, Kind, Piece, Position, Rules, Set, Sq, SquareSet};

/// The facts without which the bound never runs.
pub(super) const NEEDS: Facts = Facts::CHECKS_ARE_ATTACKS.union(Facts::MEN_MOVE_BY_WALKS);
/// Without these facts, declared effects must tell what becomes of the men who move.
pub(super) const PLAIN: Facts = Facts::PLAIN_QUIET_MOVES.union(Facts::CAPTURES_ONLY_REVIVE);

/// A cut earns this much for each move that it saves, in units of about one move played.
const EARNED: i16 = 8;

/// What is known of one man on one square.
struct ManTables {
    distances: Distances,
    /// His coverages, by the square of the defender's king and by the attacking side.
    coverages: Vec<OnceLock<Vec<Coverage>>>,
}

/// The tables of the bound, which are filled as they are needed.
pub(super) struct FlightBound {
    id: TwinId,
    /// Whether declared effects may alter the men who move.
    has_effects: bool,
    /// Whether the flights count. If not, the bound asks for the check alone.
    counts_flights: bool,
    /// Whether the flights count when the king is not in check, too.
    bounds_stalemates: bool,
    /// For each side, the squares on which it may get a rook that counts as unmoved.
    new_rooks: [SquareSet; 2],
    /// By kind, colour, royalty, whether the man can be revived, and square.
    man_tables: Vec<OnceLock<Box<ManTables>>>,
    /// The numbers of each square's neighbours, in ascending order.
    neighbours: Vec<[u8; 8]>,
    /// For each square and side, the neighbours that count as its king's flights, numbered as in a
    /// [`Coverage`].
    flights: Vec<[u8; 2]>,
}

impl FlightBound {
    /// The bound for `rules`, which are those of the twin `id`, if they have the facts that it
    /// needs.
    pub fn new(rules: &Rules, id: TwinId) -> Option<Self> {
        let has_effects = !rules.facts.contains(PLAIN);
        // Effects are declared for men who are not neutral.
        let has_neutrals = rules.start.men_of(Side::White).meets(rules.start.men_of(Side::Black));
        let runs = rules.facts.contains(NEEDS)
            && !rules.hooks.mates_without_check
            && rules.board().size() <= 64
            && (!has_effects || !has_neutrals && only_alter_movers(rules));
        if !runs {
            return None;
        }
        // One for each kind, square and colour, royal or not, revived or not.
        let man_tables = rules.compiled_walks.len() * 64 * 3 * 4;
        let around = |sq| {
            let mut neighbours = rules.board().neighbours(sq).into_iter();
            [(); 8].map(|()| neighbours.next().map_or(0, |sq| sq.index() as u8))
        };
        let counts_flights = rules.facts.contains(Facts::FLIGHTS_FROM_CHECK_ARE_FREE)
            && rules.declared_effects(Cause::Trail).next().is_none();
        let holes = rules.start.blocked() - rules.start.men();
        let flights = |sq| {
            let steps =
                |side| (rules.ranges.steps(side, sq) - holes).when(counts_flights).resized();
            Side::BOTH.map(|side| numbered(steps(side), rules.board().neighbours(sq).resized()))
        };
        // A rook may castle once he is reborn, or arises by promotion, on his home square.
        let new_rooks = |side: Side| {
            let zones = rules.kinds().filter_map(|kind| rules.promotion(kind)).map(|rule| {
                rule.zones[side.index()] | rule.zones[side.other().index()].when(has_neutrals)
            });
            let is_anywhere = rules.revival.is_some() || has_effects;
            zones.fold(SquareSet::FULL.when(is_anywhere), |all, zone| all | zone)
        };
        Some(Self {
            has_effects,
            counts_flights,
            new_rooks: Side::BOTH.map(new_rooks),
            bounds_stalemates: counts_flights && rules.facts.contains(Facts::FLIGHTS_ARE_FREE),
            flights: rules.board().all().into_iter().map(flights).collect(),
            id,
            man_tables: (0..man_tables).map(|_| OnceLock::new()).collect(),
            neighbours: rules.board().all().into_iter().map(around).collect(),
        })
    }

    /// Whether the bound asks more of a mate than the check.
    pub fn counts_flights(&self) -> bool {
        self.counts_flights
    }

    /// `None` if the goal of `budget` cannot be reached from `at`. Otherwise those squares of
    /// `hint` on which the defender's king still might be mated or stalemated.
    #[inline]
    pub fn may_mate(
        &self,
        rules: &Rules,
        at: &Position,
        budget: Budget,
        hint: Hint,
    ) -> Option<Hint> {
        let checks = match budget.goal {
            Goal::Mate => true,
            Goal::Stalemate | Goal::MateOrStalemate | Goal::DoubleStalemate
                if self.bounds_stalemates =>
            {
                false
            }
            _ => return Some(hint),
        };
        // The last move alone is decided faster by its own filter.
        if budget.moves[0] + budget.moves[1] < 2 {
            return Some(hint);
        }
        let attacker = budget.finisher;
        let king = at.royals_of(attacker.other()).only().filter(|&king| !at[king].is_neutral());
        let moves = [attacker, attacker.other()]
            .map(|side| self.walk_steps(rules, at, side, budget.moves[side.index()]));
        match (king, moves) {
            (Some(king), [Some(attack), Some(defence)]) => {
                let saving = EARNED * i16::from(attack.min(15) + defence.min(15));
                throttled((self.id, Use::FlightBound([attack, defence])), saving, hint, |cost| {
                    self.mating_squares(
                        rules,
                        at,
                        (attacker, king, checks),
                        [attack, defence],
                        hint,
                        cost,
                    )
                })
            }
            _ => Some(hint),
        }
    }

    /// How many steps of single men by their walks are worth as much as `moves` moves of `side`, if
    /// that is known. Castling is worth the king's steps and a move of the rook.
    #[inline]
    fn walk_steps(&self, rules: &Rules, at: &Position, side: Side, moves: u32) -> Option<u8> {
        let moves = u8::try_from(moves).ok().filter(|&moves| moves < FAR / 2)?;
        let has_rook =
            |rook| at.unmoved.contains(rook) || self.new_rooks[side.index()].contains(rook);
        let is_unmoved = at.unmoved.meets(at.royals_of(side));
        // A king whose captures take him home may castle after each of them.
        let times =
            match self.has_effects && rules.declared_effects(Cause::Capture).next().is_some() {
                true => (moves + u8::from(is_unmoved)) / 2,
                false => u8::from(is_unmoved && moves > 0),
            };
        let may_be_rook =
            |sq| self.man_tables(rules, at[sq], sq, true).distances.may_be(Kind::ROOK);
        if times == 0 || !at.men_of(side).any(may_be_rook) {
            return Some(moves);
        }
        let castlings = rules
            .castlings
            .iter()
            .filter(|castling| castling.side == side && has_rook(castling.rook.0));
        match castlings
            .map(|castling| rules.board.vector(castling.king.0, castling.king.1).0.unsigned_abs())
            .max()
        {
            Some(steps) => Some(moves.saturating_add(steps.saturating_mul(times)))
                .filter(|&moves| moves < FAR - 1 && rules.masks.is_none()),
            None => Some(moves),
        }
    }

    /// The squares of `hint`, less the first few on which the king from `king` cannot be mated, or
    /// `None` if he can be on none. `attack` and `defence` are the sides' steps, and `checks` tells
    /// whether a check is due. The work done is added to `cost`.
    fn mating_squares(
        &self,
        rules: &Rules,
        at: &Position,
        (attacker, king, checks): (Side, Sq, bool),
        [attack, defence]: [u8; 2],
        hint: Hint,
        cost: &mut i16,
    ) -> Option<Hint> {
        let is_helped =
            rules.revival.is_some() || at.men_of(attacker).meets(at.men_of(attacker.other()));
        let squares = at.men_of(attacker).resized();
        let blockers = at.men_of(attacker.other()).without(king) - at.men_of(attacker);
        let has_kings_walk = at[king].is(Kind::KING);
        let attackers = Attackers {
            twin: self.id,
            side: attacker.index() as u8,
            checks,
            moves: attack,
            defender_moves: if is_helped { defence } else { 0 },
            blockers: if has_kings_walk { blockers.len().min(8) as u8 } else { 8 },
            squares,
            men: squares.into_iter().map(|sq| at[sq].with_origin(None).0).collect(),
        };
        let distances = |sq| &self.man_tables(rules, at[sq], sq, true).distances;
        let blockers: SmallVec<[&[u8; 64]; 16]> =
            blockers.into_iter().map(|sq| &distances(sq).by_square).collect();
        let walks = distances(king);
        with_guard_cache(&attackers, |cache| {
            let mut squares = (Set([hint.0]) & walks.within(defence)) - cache.hopeless;
            for sq in squares {
                let spare = defence - walks.by_square[sq.index()];
                let open_flights = cache.open_flights(sq, || {
                    *cost += 2 * attackers.men.len() as i16;
                    self.open_flights(rules, &attackers, attacker, sq)
                });
                let neighbours = &self.neighbours[sq.index()];
                let is_shut = |&open: &u8| {
                    !has_kings_walk || can_block(neighbours, open, &blockers, 0, spare)
                };
                if open_flights.sets().iter().any(is_shut) {
                    return Some(Hint(squares.0[0]));
                }
                squares.remove(sq);
            }
            None
        })
    }

    /// The flights of a king on `king` that `attackers` must leave open.
    fn open_flights(
        &self,
        rules: &Rules,
        attackers: &Attackers,
        attacker: Side,
        king: Sq,
    ) -> OpenFlights {
        let flights = self.flights[king.index()][attacker.other().index()];
        let men =
            attackers.squares.into_iter().zip(attackers.men.iter().map(|&man| Piece(man))).map(
                |(from, man)| {
                    let is_revived = attackers.defender_moves > 0
                        || man.is_neutral()
                        || rules.switches.friendly_captures;
                    let man_tables = self.man_tables(rules, man, from, is_revived);
                    let coverages = man_tables.coverages[2 * king.index() + attacker.index()]
                        .get_or_init(|| {
                            Self::coverages(rules, &man_tables.distances, man, attacker, king)
                        });
                    (&coverages[..], if man.is_neutral() { attackers.defender_moves } else { 0 })
                },
            );
        OpenFlights::new(men, attackers, flights)
    }

    /// The coverages of a king on `king` by the attacker `man`, who has these `distances`.
    fn coverages(
        rules: &Rules,
        distances: &Distances,
        man: Piece,
        attacker: Side,
        king: Sq,
    ) -> Vec<Coverage> {
        let is_immune = man.is_royal()
            || !rules.facts.contains(Facts::ESCAPES_ARE_FREE | Facts::PLAIN_CAPTURES);
        let kings_keep_apart = man.is_royal()
            && !rules.is_rerouted()
            && rules.facts.contains(Facts::ATTACKS_ARE_CHECKS)
            && rules
                .start
                .royals_of(attacker.other())
                .into_iter()
                .all(|sq| rules.start[sq].is(Kind::KING));
        let beside = if kings_keep_apart {
            rules.ranges.steps(attacker.other(), king)
        } else {
            SquareSet::EMPTY
        };
        distances.coverages(rules, attacker, king, is_immune, beside)
    }

    /// The tables of `man` on `from`. With `is_revived`, he may be captured and reborn.
    #[inline]
    fn man_tables(&self, rules: &Rules, man: Piece, from: Sq, is_revived: bool) -> &ManTables {
        let is_revived = is_revived && rules.revival.is_some();
        let variety =
            4 * man.colour() as usize + 2 * usize::from(man.is_royal()) + usize::from(is_revived);
        self.man_tables[(man.kind().index() * 12 + variety) * 64 + from.index()].get_or_init(|| {
            let distances = Distances::new(rules, man, from, is_revived, self.has_effects);
            Box::new(ManTables {
                distances,
                coverages: (0..128).map(|_| OnceLock::new()).collect(),
            })
        })
    }
}

/// Whether different `men`, given by their distances, can reach the `open` ones of `neighbours` in
/// `moves` moves. Those whose bits are set in `busy` are taken.
fn can_block(neighbours: &[u8; 8], open: u8, men: &[&[u8; 64]], busy: u64, moves: u8) -> bool {
    let Some(&sq) = neighbours.get(open.trailing_zeros() as usize) else { return true };
    let rest = open & (open - 1);
    men.iter().enumerate().any(|(index, distances)| {
        let left = moves.checked_sub(distances[usize::from(sq % 64)]);
        left.filter(|_| busy >> index & 1 == 0).is_some_and(|left| {
            rest == 0 || can_block(neighbours, rest, men, busy | 1 << index, left)
        })
    })
}
