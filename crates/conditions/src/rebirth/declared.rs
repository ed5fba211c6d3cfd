//! What a rebirth declares for the bounds of proof games.

use dawson_fairy::{Cause, Facts, Kind, Move, Piece, Promise, Rules, Sq, SquareSet};
use dawson_model::Side;

use super::squares::Occasion;
use super::variant::{IfOccupied, Moment, Place, Rebirth};

impl Rebirth {
    /// Declares the rebirth of victims, with [`Cause::Victim`], or of captors, with [`Cause::Capture`].
    /// It tells whether it could: a captor's rebirth must come at once, a victim's by the next move.
    pub fn declare(&self, hook: &mut Promise, cause: Cause) -> bool {
        match (self.moment, cause) {
            _ if self.stacks() => return false,
            (Moment::AtOnce, _) => {}
            (Moment::NextMove, Cause::Victim) => _ = hook.declare_bare(Cause::Delay),
            _ => return false,
        }
        if self.if_occupied == IfOccupied::Assassinate
            || self.if_occupied == IfOccupied::Vanish && cause == Cause::Capture
        {
            hook.declare_bare(Cause::Removal);
        }
        let rebirth = self.clone();
        hook.declare(cause, move |rules, man, square, visit| {
            let side = man.colour().side().unwrap_or(Side::White);
            let matters = |kind: &Kind| rebirth.clone || rebirth.couscous || *kind == Kind::KING;
            for kind in rules.kinds().filter(matters).filter(|_| rebirth.concerns(man)) {
                let other = Piece::new(kind, side.other().into());
                let others = [other, other.with(dawson_fairy::Mark::ROYAL)];
                // A king is always royal, so no man is cloned as one.
                for other in others.into_iter().skip(usize::from(kind == Kind::KING)) {
                    let man = rebirth.reborn(man, other);
                    let occasion = Occasion { man, side, other, square, mv: Move::NULL };
                    let squares = rebirth.possible_squares(rules, cause, occasion);
                    visit(man, squares);
                    if rebirth.turncoat {
                        visit(man.with_colour(side.other().into()), squares);
                    }
                }
            }
        });
        true
    }

    /// At least the rebirth squares of a man who stands on the occasion's square.
    fn possible_squares(&self, rules: &Rules, cause: Cause, occasion: Occasion) -> SquareSet {
        use Place::{Anywhere, Cage, Departure, Diagram, Equipollents, Make};
        let board = rules.board();
        let may_take_afar = rules.kinds().any(|kind| kind > Kind::KING)
            || !rules.facts().contains(Facts::MEN_MOVE_BY_WALKS);
        if self.place == Make && cause == Cause::Victim {
            let (man, side) = self.model(occasion);
            let table = rules.table(man.kind(), side);
            let reach = table.quiet_reach(occasion.square) | table.capture_reach(occasion.square);
            let is_plain = rules.own_walks() && !self.couscous && self.flips == (false, false);
            return if is_plain { reach } else { board.all() };
        }
        if matches!(self.place, Anywhere | Cage | Departure | Diagram | Equipollents | Make)
            || self.frischauf.is_some()
            || cause == Cause::Capture && may_take_afar
        {
            return board.all();
        }
        // A capture en passant happens a rank behind the captor.
        let behind = board.offset(occasion.square, (0, -dawson_fairy::forward(occasion.side)));
        let may_pass = cause == Cause::Capture
            && (self.clone || !self.changes.is_empty() || occasion.man.is(Kind::PAWN));
        let capture_squares =
            [Some(occasion.square), behind.filter(|_| may_pass)].into_iter().flatten();
        capture_squares
            .filter_map(|square: Sq| self.square(rules, Occasion { square, ..occasion }))
            .collect()
    }
}
