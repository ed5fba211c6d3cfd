//! Each fact as a test of one position, written from its statement.

use dawson_fairy::{
    Facts, Kind, Level, Move, MoveKind, Piece, Position, Power, Rules, Sq, SquareSet,
};
use dawson_model::Side;
use dawson_search::Flow;

/// A position, with the facts claimed for it and the kind of the man who has just moved.
pub struct Sample<'a> {
    pub rules: &'a Rules,
    pub at: &'a Position,
    pub facts: Facts,
    pub moved: Option<Kind>,
}

type Check = fn(&Sample<'_>) -> bool;

pub const CHECKS: &[(Facts, Check)] = &[
    (Facts::CHECKS_ARE_ATTACKS, |sample| {
        let is_explained = |side| !sample.checkers(side).is_empty();
        Side::BOTH
            .into_iter()
            .all(|side| !sample.rules.in_check(sample.at, side) || is_explained(side))
    }),
    (Facts::UNHINDERED_ATTACKS_ARE_CHECKS, |sample| {
        sample.attacks_are_checks(|side, sq| !sample.may_be_hindered(side, sq))
    }),
    (Facts::ATTACKS_ARE_CHECKS, |sample| sample.attacks_are_checks(|_, _| true)),
    (Facts::PLAIN_QUIET_MOVES, |sample| {
        sample.all_steps(false, |mv, after| sample.changes(mv, after).is_empty())
    }),
    (Facts::PLAIN_CAPTURES, |sample| {
        sample.all_steps(true, |mv, after| sample.changes(mv, after).is_empty())
    }),
    (Facts::CAPTURES_ONLY_REVIVE, |sample| {
        sample.all_steps(true, |mv, after| {
            let victim = sample.at[mv.victim.expect("it is a capture")];
            let new = sample.changes(mv, after) & after.blocked();
            let is_revived = |sq| sample.is_same_or_promoted(victim, after[sq], sq);
            new.len() <= 1 && (new & sample.rules.revival_squares(victim)).filter(is_revived) == new
        })
    }),
    (Facts::WALKS_START_IN_PLACE, |sample| {
        let view = sample.rules.mover(sample.at);
        !view.men().any(|sq| view.lent_powers(sq).iter().any(|power| power.via.is_some()))
    }),
    (Facts::MOVES_ARE_WALKS_OR_SWAPS, |sample| {
        sample.moves().into_iter().all(|mv| match mv.kind {
            MoveKind::Castling | MoveKind::Null => true,
            MoveKind::Swap => sample.at[mv.to].is(sample.at[mv.from].kind()),
            _ => sample
                .walk(mv.from)
                .iter()
                .any(|step| step.victim == mv.victim && (step.to == mv.to || mv.victim.is_some())),
        })
    }),
    (Facts::MOVES_BEGIN_AS_WALKS, |sample| {
        sample.moves().iter().all(|mv| mv.kind != MoveKind::Swap)
    }),
    (Facts::CAPTORS_STAY, |sample| {
        let mut captures = sample.moves().into_iter().filter(|mv| mv.kind == MoveKind::Step);
        captures.all(|mv| {
            let table = sample.rules.table(sample.at[mv.from].kind(), sample.at.to_move);
            let lands = |from, victim| table.ways(from, victim).iter().any(|way| way.to == mv.to);
            // A captor who does not stand on his victim's square has a walk that lands elsewhere.
            mv.victim.is_none_or(|victim| {
                victim == mv.to || sample.rules.board().all().any(|from| lands(from, victim))
            })
        })
    }),
    (Facts::FLIGHTS_FROM_CHECK_ARE_FREE, |sample| {
        !sample.rules.in_check(sample.at, sample.at.to_move) || sample.king_is_free(false)
    }),
    (Facts::FLIGHTS_ARE_FREE, |sample| sample.flights_are_legal()),
    (Facts::ESCAPES_ARE_FREE, |sample| sample.king_is_free(true)),
    (Facts::ONLY_LIKE_MEN_HINDER, |sample| sample.unhindered_men_are_free(false)),
    (Facts::ATTACKS_HINDER_NOBODY, |sample| {
        sample.is_not_hindered_by(Facts::ATTACKS_HINDER_NOBODY)
    }),
    (Facts::MOVES_HINDER_NOBODY, |sample| sample.is_not_hindered_by(Facts::MOVES_HINDER_NOBODY)),
    (Facts::HARMLESS_MOVES_ARE_FREE, |sample| sample.men_are_free(false, |_| true)),
    (Facts::CAPTURES_ARE_AS_FREE, |sample| sample.unhindered_men_are_free(true)),
];

impl Sample<'_> {
    /// The men of `side` whose own walk could capture the man on `target`, if only en passant.
    fn attackers(&self, side: Side, target: Sq) -> SquareSet {
        let passed = self.at.passant.filter(|passant| passant.pawn == target);
        let crossed: SquareSet =
            passed.iter().flat_map(|passant| passant.crossed).flatten().collect();
        self.attackers_of(side, SquareSet::of(target) | crossed).without(target)
    }

    fn attackers_of(&self, side: Side, targets: SquareSet) -> SquareSet {
        self.at.men_of(side).filter(|from| {
            let table = self.rules.table(self.at[from].kind(), side);
            targets.without(from).any(|target| {
                let mut ways = table.ways(from, target).iter();
                ways.any(|way| {
                    way.is_open(self.at, side, None) && self.rules.is_unmasked(side, from, way.to)
                })
            })
        })
    }

    fn checkers(&self, side: Side) -> SquareSet {
        self.attackers_of(side.other(), self.at.royals_of(side))
    }

    fn attacks_are_checks(&self, counts: impl Fn(Side, Sq) -> bool) -> bool {
        Side::BOTH.into_iter().all(|side| {
            !self.checkers(side).any(|sq| counts(side.other(), sq))
                || self.rules.in_check(self.at, side)
        })
    }

    fn may_be_hindered(&self, side: Side, sq: Sq) -> bool {
        let kind = self.at[sq].kind();
        let is_attacked = self.attackers(side.other(), sq).any(|from| self.at[from].is(kind));
        !self.facts.contains(Facts::ATTACKS_HINDER_NOBODY) && is_attacked
            || !self.facts.contains(Facts::MOVES_HINDER_NOBODY) && self.moved == Some(kind)
    }

    /// Whether the men are free whom only the cause that `fact` denies could hinder.
    fn is_not_hindered_by(&self, fact: Facts) -> bool {
        let facts = (self.facts - Facts::LIKE_MEN_HINDER_NOBODY) | fact;
        Sample { facts, ..*self }.unhindered_men_are_free(false)
    }

    /// The moves of the side to move, preferred or not.
    fn moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.rules.mover(self.at).moves(&mut moves);
        moves
    }

    /// The moves of the own walk of the man on `from` that no mask bars.
    fn walk(&self, from: Sq) -> Vec<Move> {
        let (side, mut moves) = (self.at.to_move, Vec::new());
        let view = self.rules.view(self.at, side, Level::Walks);
        view.walk(from, Power::of(self.at[from].kind()), &mut moves);
        moves
    }

    fn outcomes(&self, mv: Move) -> Vec<Position> {
        let mut outcomes = Vec::new();
        let _ = self.rules.outcomes(self.at, self.at.to_move, mv, |after| {
            outcomes.push(after.clone());
            Flow::Continue(())
        });
        outcomes
    }

    /// Whether each outcome of each quiet step, or else of each capture, passes `test`.
    fn all_steps(&self, captures: bool, test: impl Fn(Move, &Position) -> bool) -> bool {
        let steps = self.moves().into_iter().filter(|mv| {
            matches!(mv.kind, MoveKind::Step | MoveKind::LongStep | MoveKind::EnPassant)
                && mv.victim.is_some() == captures
        });
        steps.into_iter().all(|mv| self.outcomes(mv).iter().all(|after| test(mv, after)))
    }

    /// The position after a step that has no effects.
    fn bare(&self, mv: Move) -> Position {
        let mut after = self.at.clone();
        let man = after.take(mv.from);
        mv.victim.inspect(|&victim| _ = after.take(victim));
        after.set(mv.to, man);
        after.passant = None;
        after
    }

    fn is_same_or_promoted(&self, old: Piece, new: Piece, sq: Sq) -> bool {
        old == new
            || old.is_man()
                && new.is_man()
                && (old.colour(), old.is_royal()) == (new.colour(), new.is_royal())
                && self.rules.promotions(old, sq).is_some_and(|kinds| kinds.contains(&new.kind()))
    }

    /// The squares on which `after` differs from what the step and a promotion bring about.
    fn changes(&self, mv: Move, after: &Position) -> SquareSet {
        let bare = self.bare(mv);
        (bare.blocked() | after.blocked()).filter(|sq| {
            bare[sq] != after[sq]
                && !(sq == mv.to && self.is_same_or_promoted(bare[sq], after[sq], sq))
        })
    }

    /// The unmasked quiet steps, or else the captures of men who are no kings, of the man on `from`.
    fn steps(&self, from: Sq, captures: bool) -> impl Iterator<Item = Move> {
        self.walk(from).into_iter().filter(move |mv| {
            mv.victim.is_some() == captures
                && mv.victim.is_none_or(|sq| !self.at[sq].is_royal())
                && self.rules.is_unmasked(self.at.to_move, from, mv.to)
        })
    }

    /// Whether a step leaves a position that passes `test`. A vetoed step is judged bare.
    fn leaves(&self, mv: Move, test: impl Fn(&Position) -> bool) -> bool {
        let outcomes = self.outcomes(mv);
        if outcomes.is_empty() { test(&self.bare(mv)) } else { outcomes.iter().any(test) }
    }

    fn king_is_free(&self, captures: bool) -> bool {
        let side = self.at.to_move;
        let kings = self.at.royals_of(side).filter(|sq| self.at[sq].is(Kind::KING));
        let has_flight = kings.any(|king| {
            let mut steps = self.steps(king, captures);
            steps.any(|mv| self.leaves(mv, |after| !self.rules.in_check(after, side)))
        });
        !has_flight || self.rules.can_usually_move(self.at)
    }

    /// Whether each quiet step of a king that leaves his side out of check is legal.
    fn flights_are_legal(&self) -> bool {
        let (rules, at, moves) = (self.rules, self.at, self.moves());
        let kings = at.royals_of(at.to_move).filter(|sq| at[sq].is(Kind::KING));
        let steps = kings.into_iter().flat_map(|king| self.steps(king, false));
        steps.filter(|&mv| self.leaves(mv, |after| !rules.in_check(after, at.to_move))).all(|mv| {
            moves.contains(&mv) && rules.usual_play(at, mv, false, |_| Flow::Break(())).is_break()
        })
    }

    fn unhindered_men_are_free(&self, captures: bool) -> bool {
        !self.facts.contains(Facts::ONLY_LIKE_MEN_HINDER)
            || self.men_are_free(captures, |sq| !self.may_be_hindered(self.at.to_move, sq))
    }

    /// Whether each harmless step of the men who pass `counts` is legal.
    fn men_are_free(&self, captures: bool, counts: impl Fn(Sq) -> bool) -> bool {
        let (rules, at, moves) = (self.rules, self.at, self.moves());
        let is_harmless = |&mv: &Move| {
            rules.promotions(at[mv.from], mv.to).is_none()
                && self
                    .leaves(mv, |after| Side::BOTH.iter().all(|&side| !rules.in_check(after, side)))
        };
        let men = at.men_of(at.to_move).filter(counts).into_iter();
        men.flat_map(|from| self.steps(from, captures)).filter(is_harmless).all(|mv| {
            moves.contains(&mv) && rules.usual_play(at, mv, false, |_| Flow::Break(())).is_break()
        })
    }
}
