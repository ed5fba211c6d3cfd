//! Popeye's options.

use crate::Square;

/// The options of a problem. Those that change nothing in dawson, such as `Beep`, are not kept.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// `Defence n`: show tries with up to so many refutations. `Try` sets 1.
    pub refutations: u32,
    /// `TrivialTriesAvoid`.
    pub no_trivial_tries: bool,
    /// `SetPlay`.
    pub set_play: bool,
    /// `WhiteToPlay`.
    pub white_to_play: bool,
    /// `Variations`.
    pub variations: bool,
    /// `NoThreat`.
    pub no_threat: bool,
    /// `NoShortVariations`.
    pub no_short_variations: bool,
    /// `MatesIn1`.
    pub mates_in_one: bool,
    /// `PostKeyPlay`.
    pub post_key_play: bool,
    /// `Duplex`.
    pub duplex: bool,
    /// `HalfDuplex`.
    pub half_duplex: bool,
    /// `Quodlibet`.
    pub quodlibet: bool,
    /// `GoalIsEnd`.
    pub goal_is_end: bool,
    /// `NullMoves`.
    pub null_moves: bool,
    /// `MoveNumbers`.
    pub move_numbers: bool,
    /// `StartMoveNumber` and `UpToMoveNumber`.
    pub move_range: MoveRange,
    /// `NoWk` and `NoBk`, by [`crate::Side::index`].
    pub no_king: [bool; 2],
    /// `NoCastling`: the squares of men that have moved.
    pub no_castling: Vec<Square>,
    /// `CastlingMutuallyExclusive`: pairs of a white and a black rook's square.
    pub exclusive_castlings: Vec<(Square, Square)>,
    /// `EnPassant`.
    pub en_passant: Option<EnPassant>,
    /// `Threat n`.
    pub max_threat: Option<u32>,
    /// `MaxFlightsquares n`.
    pub max_flights: Option<u32>,
    /// `NonTrivial m n`.
    pub non_trivial: Option<NonTrivial>,
    /// `KeepMatingPiece`.
    pub keep_mating_piece: bool,
    /// `MaxSolutions n`.
    pub max_solutions: Option<u64>,
    /// `MaxTime n`, in seconds.
    pub max_time: Option<u64>,
    /// `StopOnShortSolutions`.
    pub stop_on_short_solutions: bool,
    /// `NoBoard`.
    pub no_board: bool,
    /// `SuppressGrid`.
    pub suppress_grid: bool,
}

impl Options {
    /// The names of the options in force that can hide a solution.
    pub fn restrictions(&self) -> Vec<&'static str> {
        [
            (self.max_threat.is_some(), "Threat"),
            (self.max_flights.is_some(), "MaxFlightsquares"),
            (self.non_trivial.is_some(), "NonTrivial"),
            (self.keep_mating_piece, "KeepMatingPiece"),
            (self.max_solutions.is_some(), "MaxSolutions"),
            (self.stop_on_short_solutions, "StopOnShortSolutions"),
            (self.move_range.first.is_some(), "StartMoveNumber"),
            (self.move_range.last.is_some(), "UpToMoveNumber"),
            (self.post_key_play, "PostKeyPlay"),
        ]
        .into_iter()
        .filter_map(|(in_force, name)| in_force.then_some(name))
        .collect()
    }
}

/// Which first moves are searched, numbered from 1 as `MoveNumbers` shows them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveRange {
    /// `StartMoveNumber`.
    pub first: Option<u32>,
    /// `UpToMoveNumber`.
    pub last: Option<u32>,
}

/// The long pawn step that led to the diagram.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EnPassant {
    /// Where the pawn started.
    pub from: Square,
    /// The squares it crossed.
    pub crossed: Vec<Square>,
    /// Where it stands.
    pub to: Square,
}

/// The arguments of `NonTrivial m n`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NonTrivial {
    /// `m`: how many non-trivial defences are allowed in a line, beyond one at each turn.
    pub extra: u32,
    /// `n`: a defence is trivial if it loses within so many moves.
    pub moves: u32,
}
