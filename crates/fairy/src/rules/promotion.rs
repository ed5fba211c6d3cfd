//! Promotion.

use dawson_model::Side;

use crate::rules::army::Army;
use crate::tables::CompiledWalk;
use crate::walks::Role;
use crate::{Board, Kind, MoveKind, Piece, Rules, Sq, SquareSet, Turn, Veto};

/// Where and to what men promote.
#[derive(Clone, Debug)]
pub struct Promotion {
    /// The squares on which each side's pawns promote.
    pub zones: [SquareSet; 2],
    /// What pawns promote to. By default, the orthodox officers and all others in the diagram.
    pub choices: Option<Vec<Kind>>,
    /// What pawns promote to besides the default.
    pub further: Vec<Kind>,
    /// Kinds, pawns or not, that promote by a rule of their own.
    pub exceptions: Vec<PromotionRule>,
    /// The rank, from a side's own and from 0, on which men who arose by promotion are at home.
    pub rank: u8,
    /// The rule for each kind.
    by_kind: Vec<Option<PromotionRule>>,
}

/// Where and to what one kind promotes.
#[derive(Clone, Debug)]
pub struct PromotionRule {
    /// The kind.
    pub kind: Kind,
    /// The squares on which it promotes, for each side.
    pub zones: [SquareSet; 2],
    /// What it promotes to.
    pub choices: Vec<Kind>,
}

impl Promotion {
    pub(crate) fn on_last_rank(board: &Board) -> Self {
        let zones = Side::BOTH.map(|side| board.last_rank(side));
        Self {
            zones,
            rank: board.geometry().ranks - 1,
            choices: None,
            further: Vec::new(),
            exceptions: Vec::new(),
            by_kind: Vec::new(),
        }
    }

    /// Settles the rule of each kind, given those that are in the diagram.
    pub(crate) fn complete(
        &mut self,
        compiled_walks: &[CompiledWalk],
        present: &[Kind],
        army: Army,
    ) {
        let usual = |pawn: &CompiledWalk| {
            let kind =
                |&walk| compiled_walks.iter().position(|compiled| compiled.rule.walk == walk);
            let enlisted = |index| army.get(index).copied().unwrap_or(Kind(index as u8));
            let mut usual: Vec<Kind> =
                pawn.rule.officers.iter().filter_map(kind).map(enlisted).collect();
            let is_officer = |kind: &&Kind| compiled_walks[kind.index()].rule.role == Role::Officer;
            for &kind in present.iter().filter(is_officer).chain(&self.further) {
                if !usual.contains(&kind) {
                    usual.push(kind);
                }
            }
            usual
        };
        let rule = |(index, compiled): (u8, &CompiledWalk)| {
            let kind = Kind(index);
            let exception = self.exceptions.iter().find(|rule| rule.kind == kind);
            let zones = match compiled.rule.role {
                _ if exception.is_some() => return exception.cloned(),
                Role::Pawn => self.zones,
                Role::ReversePawn => [self.zones[1], self.zones[0]],
                _ => return None,
            };
            Some(PromotionRule {
                kind,
                zones,
                choices: self.choices.clone().unwrap_or_else(|| usual(compiled)),
            })
        };
        self.by_kind = (0..).zip(compiled_walks).map(rule).collect();
    }
}

impl Rules {
    /// Where and to what a kind promotes, if it does.
    #[inline]
    pub fn promotion(&self, kind: Kind) -> Option<&PromotionRule> {
        self.promotion.by_kind[kind.index()].as_ref()
    }

    /// See [`Promotion::rank`].
    #[inline]
    pub fn promotion_rank(&self) -> u8 {
        self.promotion.rank
    }

    /// What a man must promote to on a square, if he must. A neutral pawn promotes on either
    /// side's last rank.
    #[inline]
    pub fn promotions(&self, man: Piece, sq: Sq) -> Option<&[Kind]> {
        let rule = self.promotion(man.kind())?;
        let promotes = |side: Side| man.serves(side) && rule.zones[side.index()].contains(sq);
        Side::BOTH.into_iter().any(promotes).then_some(&rule.choices)
    }
}

impl Turn<'_> {
    /// Promotes the man on a square, if he must promote there. Each choice is an outcome.
    #[inline]
    pub fn promote(&mut self, sq: Sq) -> Result<(), Veto> {
        match self.rules.promotions(self.at[sq], sq) {
            Some(choices) => self.promote_to(sq, choices),
            None => Ok(()),
        }
    }

    /// Promotes the man on `sq`, if he must promote there as a man of the moving side.
    #[inline]
    pub fn promote_for_mover(&mut self, sq: Sq) -> Result<(), Veto> {
        let man = self.at[sq];
        let man = if man.is_neutral() { man.with_colour(self.side.into()) } else { man };
        self.rules.promotions(man, sq).map_or(Ok(()), |choices| self.promote_to(sq, choices))
    }

    fn promote_to(&mut self, sq: Sq, choices: &[Kind]) -> Result<(), Veto> {
        let hooks = &self.rules.hooks;
        if hooks.instead_of_promotion.iter().any(|offer| offer(self, sq)) {
            return Ok(());
        }
        let kind = choices[self.choose(choices.len())?];
        self.transform_by_promotion(sq, kind);
        self.promoted.insert(sq);
        self.rules.renew_castling(self.at, sq);
        hooks.after_promotion.iter().for_each(|hook| hook(self, sq));
        Ok(())
    }
}

/// A neutral pawn who moves promotes only on the moving side's last rank, and an exchange of places
/// promotes nobody.
pub(crate) fn promote_mover(turn: &mut Turn<'_>) -> Result<(), Veto> {
    let Some(sq) = turn.arrival().filter(|_| turn.mv.kind != MoveKind::Swap) else { return Ok(()) };
    turn.promote_for_mover(sq)
}
