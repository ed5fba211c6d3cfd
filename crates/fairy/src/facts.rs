//! What the rules of a twin keep true of orthodox chess.

bitflags::bitflags! {
    /// Statements on which pruning relies. Each condition lists those that it keeps, and a pruning
    /// rule runs only if every condition in force keeps all that it needs. A fact left out costs
    /// time, never a solution.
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
        /// The same without exception.
        const ATTACKS_ARE_CHECKS = 1 << 1 | Self::UNHINDERED_ATTACKS_ARE_CHECKS.bits();
        /// A step that neither captures nor promotes changes the board only by moving the man,
        /// and one that promotes only by changing his kind too.
        const PLAIN_QUIET_MOVES = 1 << 2;
        /// A capture changes the board only by moving or promoting the captor, by removing men,
        /// and by putting the victim back where [`crate::Setup::revives_on`] says.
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
        /// No move is a swap.
        const MOVES_BEGIN_AS_WALKS = 1 << 5 | Self::MOVES_ARE_WALKS_OR_SWAPS.bits();
        /// No captor goes on.
        const CAPTORS_STAY = 1 << 6;
        /// Each move is castling, a null move, or one step of the man's own walk.
        const MEN_MOVE_BY_WALKS = Self::CAPTORS_STAY.bits() | Self::MOVES_BEGIN_AS_WALKS.bits();
        /// A side can move if its king, with a king's walk, has a step to an empty square that no mask bars and that
        /// leaves the side out of check.
        const FLIGHTS_ARE_FREE = 1 << 7 | Self::FLIGHTS_FROM_CHECK_ARE_FREE.bits();
        /// The same, for a side that is in check.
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
        /// Flights and harmless moves are both free.
        const QUIET_MOVES_ARE_FREE = Self::HARMLESS_MOVES_ARE_FREE.bits() | Self::FLIGHTS_ARE_FREE.bits();
        /// Any man's capture of one who is no king is legal wherever such a step would be.
        const CAPTURES_ARE_AS_FREE = 1 << 17;
        /// That holds, and the king's captures are as free as his flights.
        const ESCAPES_ARE_FREE =
            1 << 9 | Self::QUIET_MOVES_ARE_FREE.bits() | Self::CAPTURES_ARE_AS_FREE.bits();
    }
}

impl Facts {
    /// What is kept by a condition that changes neither the board nor check, but forbids moves.
    pub const FORBIDS_MOVES: Self = Self::all().difference(Self::ESCAPES_ARE_FREE);
    /// What is kept by a condition that changes nothing, but forbids moves and checks alike.
    pub const FORBIDS_ATTACKS: Self = Self::FORBIDS_MOVES.difference(Self::ATTACKS_ARE_CHECKS);
    /// What is kept by a condition that changes nothing, but lets like men hinder each other. It must
    /// also give up the fact that tells how.
    pub const HINDERS_LIKE_MEN: Self = Self::FORBIDS_ATTACKS
        .union(Self::ONLY_LIKE_MEN_HINDER)
        .union(Self::CAPTURES_ARE_AS_FREE)
        .union(Self::UNHINDERED_ATTACKS_ARE_CHECKS);
    /// What is kept by a condition that forbids captures and checks, but no other move.
    pub const FORBIDS_CAPTURES: Self = Self::FORBIDS_ATTACKS.union(Self::QUIET_MOVES_ARE_FREE);
    /// What is kept by a condition that adds effects to captures, and forbids nothing.
    pub const ALTERS_CAPTURES: Self = Self::all().difference(Self::PLAIN_CAPTURES);
    /// What is kept by a condition that adds effects to any move, and forbids nothing.
    pub const ALTERS_MOVES: Self = Self::ALTERS_CAPTURES.difference(Self::PLAIN_QUIET_MOVES);
    /// What is kept by a condition that lends men other walks, for moving and checking alike.
    pub const LENDS_WALKS: Self =
        Self::PLAIN_QUIET_MOVES.union(Self::PLAIN_CAPTURES).union(Self::WALKS_START_IN_PLACE);
}
