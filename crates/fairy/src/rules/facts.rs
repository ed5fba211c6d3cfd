//! What the rules of a twin keep true of orthodox chess.

bitflags::bitflags! {
    /// Statements on which pruning relies. A fact holds only if every installed hook spares it or
    /// promises to keep it: see [`crate::Promise`]. A fact left out costs time, never a solution.
    /// A fact includes the bits of those that it implies.
    ///
    /// A man *attacks* a square if his own walk, from his own square, could capture there, and
    /// no [`crate::Setup::mask`] bars that move.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Facts: u32 {
        /// A side is in check only if an enemy man attacks one of its royal men.
        const CHECKS_ARE_ATTACKS = 1 << 0;
        /// A side is in check whenever an enemy man attacks one of its royal men, unless he is
        /// hindered: see [`Self::ONLY_LIKE_MEN_HINDER`].
        const UNHINDERED_ATTACKS_ARE_CHECKS = 1 << 13;
        /// A side is in check whenever an enemy man attacks one of its royal men.
        const ATTACKS_ARE_CHECKS = 1 << 1 | Self::UNHINDERED_ATTACKS_ARE_CHECKS.bits();
        /// A step that neither captures nor promotes changes the board only by moving the man,
        /// and one that promotes only by changing his kind and marks too.
        const PLAIN_QUIET_MOVES = 1 << 2;
        /// A capture changes the board only by moving or promoting the captor, by removing men,
        /// and by putting the victim back where [`crate::Promise::revives_on`] says.
        const CAPTURES_ONLY_REVIVE = 1 << 3;
        /// A capture changes the board only by moving or promoting the captor and removing the
        /// victim.
        const PLAIN_CAPTURES = 1 << 4 | Self::CAPTURES_ONLY_REVIVE.bits();
        /// Every walk that a man is lent starts on his own square.
        const WALKS_START_IN_PLACE = 1 << 10;
        /// Each move is castling, a null move, a swap with a capturable man of his kind, or a step of
        /// the man's own walk from his own square, though a captor may go on from there with a
        /// quiet step of his victim's walk.
        const MOVES_ARE_WALKS_OR_SWAPS = 1 << 11;
        /// Moves are walks or swaps, and none is a swap.
        const MOVES_BEGIN_AS_WALKS = 1 << 5 | Self::MOVES_ARE_WALKS_OR_SWAPS.bits();
        /// No captor goes on.
        const CAPTORS_STAY = 1 << 6;
        /// A step of a king with a king's walk is legal if it goes to an empty square, no mask bars
        /// it and it leaves his side out of check, unless [`crate::Setup::prefer`] puts another
        /// move before it.
        const FLIGHTS_ARE_FREE = 1 << 7 | Self::FLIGHTS_FROM_CHECK_ARE_FREE.bits();
        /// A side that is in check can move if its king has such a step.
        const FLIGHTS_FROM_CHECK_ARE_FREE = 1 << 14;
        /// Any man's such step is legal unless it checks or promotes, [`crate::Setup::prefer`] puts
        /// another before it, or he is *hindered*: paralysed or disabled. He is hindered only if an
        /// enemy of his kind attacks him, if only en passant, or a man of his kind made the last move.
        const ONLY_LIKE_MEN_HINDER = 1 << 12;
        /// An attack by a man of his kind does not hinder a man.
        const ATTACKS_HINDER_NOBODY = 1 << 15;
        /// A move by a man of his kind does not hinder a man.
        const MOVES_HINDER_NOBODY = 1 << 16;
        /// Such a step is legal without that last exception.
        const HARMLESS_MOVES_ARE_FREE = 1 << 8 | Self::ONLY_LIKE_MEN_HINDER.bits();
        /// Any man's capture of one who is no king is legal wherever such a step would be.
        const CAPTURES_ARE_AS_FREE = 1 << 17;
        /// Quiet moves are free, captures are as free, and so are the king's captures as his flights.
        const ESCAPES_ARE_FREE =
            1 << 9 | Self::QUIET_MOVES_ARE_FREE.bits() | Self::CAPTURES_ARE_AS_FREE.bits();
    }
}

/// Facts that are often needed together.
impl Facts {
    /// Each move is castling, a null move, or one step of the man's own walk.
    pub const MEN_MOVE_BY_WALKS: Self = Self::CAPTORS_STAY.union(Self::MOVES_BEGIN_AS_WALKS);
    /// Flights and harmless moves are both free.
    pub const QUIET_MOVES_ARE_FREE: Self =
        Self::HARMLESS_MOVES_ARE_FREE.union(Self::FLIGHTS_ARE_FREE);
    /// Quiet moves and captures are both plain.
    pub const PLAIN_MOVES: Self = Self::PLAIN_QUIET_MOVES.union(Self::PLAIN_CAPTURES);
    /// Neither an attack nor a move by a man of his kind hinders a man.
    pub const LIKE_MEN_HINDER_NOBODY: Self =
        Self::ATTACKS_HINDER_NOBODY.union(Self::MOVES_HINDER_NOBODY);
}
