//! The final positions that cooperative play heads for, as in Popeye's intelligent mode. What a
//! target holds is the pruner's own affair.

use smallvec::SmallVec;

/// Final positions, or parts of them, listed for one position.
pub trait TargetList: Send + Sync + Sized + 'static {
    /// What is noted about a position, to tell from the next one which man has moved.
    type Notes: Copy + Send + Sync;

    /// All the targets, as live ones of the position for which they were listed.
    fn all(&self) -> LiveTargets<'_, Self>;

    /// Whether sifting even a few of them costs more than a look at the table.
    fn is_dear_to_sift(&self) -> bool {
        false
    }
}

/// Those targets of a list that a position may still reach.
pub struct LiveTargets<'t, T: TargetList> {
    /// The whole list.
    pub of: &'t T,
    /// An entry for each that is left.
    pub entries: SmallVec<[u32; 16]>,
    /// About the position.
    pub notes: T::Notes,
}

impl<T: TargetList> Clone for LiveTargets<'_, T> {
    fn clone(&self) -> Self {
        Self { of: self.of, entries: self.entries.clone(), notes: self.notes }
    }
}

impl<T: TargetList> LiveTargets<'_, T> {
    /// Whether none is left.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

/// The targets of a pruner that lists none.
pub enum NoTargets {}

impl TargetList for NoTargets {
    type Notes = ();

    fn all(&self) -> LiveTargets<'_, Self> {
        match *self {}
    }
}
