//! The final positions of the [backward bound](super), as patterns that leave idle men unplaced.
//!
//! **Claim.** Each position in which the defender is mated or stalemated, or a mirror image of it,
//! is made from some pattern by putting idle men on free squares.
//!
//! **Proof.** Take such a position. If it is a mate, an attacker has an open route to the king. By
//! the fact that flights are free, each neighbour to which the king could step is filled, or an
//! attacker has a route to it that is open once the king stands there. If the king is as free to
//! capture as to step, an attacker on that square who is no king needs such a route too. A pattern
//! meets these needs one at a time, in every way: with a man who is placed already, or with a new
//! one. A flight on which a defender stands is taken as blocked. Each route's hurdles are filled
//! with any man, and its other squares are kept empty. So some pattern agrees with the position in
//! every choice. Where the facts give no flights, there are just fewer needs. Where every attack is
//! a check, the attacker's king is never put beside the defender's.
//!
//! **Example.** A king on a8 is mated by a king and a rook. One pattern has Rh8, which checks and
//! guards b8, and Kb6. It keeps b8 to g8 empty.

use dawson_model::{Goal, Side};

use super::Aim;
use super::material::{Group, Material, Placement, Step};
use crate::prune::flights::freedom;
use crate::{Facts, Kind, Piece, Rules, Set, Sq};

/// Some of the men of a final position, and what is still asked of the others.
#[derive(Clone, Copy)]
pub(super) struct Pattern {
    pub placement: Placement,
    defender: Side,
    /// The defender's king.
    king: Sq,
    /// The squares on which he would check an attacking king, whatever stands elsewhere.
    beside: Set<1>,
    /// The squares of the men and the holes.
    pub filled: Set<1>,
    /// The squares that must stay empty.
    clear: Set<1>,
    /// The flights that an attack takes, and on which no defender stands.
    guarded: Set<1>,
    /// The squares on which hurdles are yet to be put.
    hurdles: Set<1>,
    /// The flights that are yet to be taken, and the king's square until he is checked.
    due: Set<1>,
}

/// Makes the patterns for one aim.
pub(super) struct Finals {
    attacker: Side,
    /// Whether the king may take an unguarded attacker.
    takes_freely: bool,
    /// The patterns that still have needs, or have not been handed out.
    open: Vec<Pattern>,
}

impl Finals {
    /// The search for the final positions of `aim`. `None` if the defender has no single king.
    pub fn new(rules: &Rules, material: &Material, aim: Aim) -> Option<Self> {
        let (defender, checks) = (aim.finisher.other(), aim.goal == Goal::Mate);
        let king = rules.start[rules.start.royals_of(defender).only()?];
        let slot = material.men.iter().position(|&man| man == king)?;
        let has_flights = king.kind() == Kind::KING && rules.facts.contains(freedom(checks));
        let kings_keep_apart =
            king.kind() == Kind::KING && rules.facts.contains(Facts::ATTACKS_ARE_CHECKS);
        let holes = material.empty.blocked();
        let pattern = |king: Sq| {
            let mut placement = Placement::default();
            placement[slot] = Sq::pack(Some(king));
            let steps = (rules.ranges.steps(defender, king) - holes).resized();
            let flights = steps.when(has_flights);
            let (filled, due) =
                (holes.resized() | Set::of(king), flights | Set::of(king).when(checks));
            Pattern {
                placement,
                defender,
                king,
                beside: steps.when(kings_keep_apart),
                filled,
                clear: Set::EMPTY,
                guarded: Set::EMPTY,
                hurdles: Set::EMPTY,
                due,
            }
        };
        let squares = (rules.board().all() - holes).filter(|sq| material.is_least(sq));
        Some(Self {
            attacker: aim.finisher,
            takes_freely: rules.facts.contains(Facts::ESCAPES_ARE_FREE),
            open: squares.into_iter().map(pattern).collect(),
        })
    }

    /// Whether every pattern has been handed out.
    pub fn is_done(&self) -> bool {
        self.open.is_empty()
    }

    /// Works on one pattern, and hands it out if it has no need left.
    pub fn step(&mut self, material: &Material) -> Option<Pattern> {
        let pattern = self.open.pop()?;
        let target = (pattern.due & Set::of(pattern.king)).first().or(pattern.due.first());
        if let Some(sq) = pattern.hurdles.first() {
            let groups = material.groups.iter();
            self.open.extend(groups.filter_map(|group| pattern.with(group, sq)));
        } else if let Some(sq) = target {
            self.take(material, Pattern { due: pattern.due.without(sq), ..pattern }, sq);
        } else {
            return Some(pattern);
        }
        None
    }

    /// Adds the ways in which `pattern` can have `target` blocked or attacked.
    fn take(&mut self, material: &Material, pattern: Pattern, target: Sq) {
        let (first, attacker) = (self.open.len(), self.attacker);
        for group in &material.groups {
            let blocks = group.side != attacker || group.man.is_royal() || !self.takes_freely;
            if blocks && target != pattern.king {
                if pattern.has(group, target) {
                    self.open.truncate(first);
                    return self.open.push(pattern);
                }
                self.open.extend(pattern.with(group, target));
            }
            for step in group.attacking[target.index()].iter().filter(|_| group.side == attacker) {
                let Some(new) = pattern.with_attack(group, step) else { continue };
                // An attack that asks nothing new covers every other way.
                if new.filled == pattern.filled
                    && new.clear == pattern.clear
                    && new.hurdles.is_empty()
                {
                    self.open.truncate(first);
                    return self.open.push(new);
                }
                let unplaced = new.placement[..material.men.len()].iter().filter(|&&sq| sq == 0);
                if new.hurdles.len() <= unplaced.count() {
                    self.open.push(Pattern { guarded: new.guarded | Set::of(target), ..new });
                }
            }
        }
    }
}

impl Pattern {
    /// The squares, on the board or not, on which `man` could be added.
    #[inline]
    pub fn room(&self, man: Piece) -> Set<1> {
        let barred = match man.serves(self.defender) {
            true => self.guarded,
            false => self.beside.when(man.is_royal()),
        };
        Set::FULL - self.filled - self.clear - barred
    }

    /// Whether a man of `group` stands on `sq`.
    #[inline]
    fn has(&self, group: &Group, sq: Sq) -> bool {
        self.placement[group.slots.clone()].contains(&Sq::pack(Some(sq)))
    }

    /// This pattern with one more man of `group`, on `sq`, if there is such a man and room for him.
    #[inline]
    fn with(mut self, group: &Group, sq: Sq) -> Option<Self> {
        if !self.room(group.man).contains(sq) {
            return None;
        }
        *self.placement[group.slots.clone()].iter_mut().find(|slot| **slot == 0)? =
            Sq::pack(Some(sq));
        self.filled.insert(sq);
        self.hurdles.remove(sq);
        Some(self)
    }

    /// This pattern with a man of `group` who has `step` open, once the king stands on its victim's
    /// square.
    #[inline]
    fn with_attack(self, group: &Group, step: &Step) -> Option<Self> {
        let vacated = Set::of(self.king).when(step.victim != self.king);
        if step.clear.meets(self.filled - vacated) || step.hurdles.meets(self.clear | vacated) {
            return None;
        }
        let new = if self.has(group, step.from) { self } else { self.with(group, step.from)? };
        Some(Self {
            clear: new.clear | (step.clear - vacated),
            hurdles: step.hurdles - new.filled,
            ..new
        })
    }
}
