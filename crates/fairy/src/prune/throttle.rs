//! Each thread's [`Throttle`]s, for the short cuts that can cost more than they save. Leaving one
//! out costs time at worst.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use dawson_search::Throttle;

const COUNT: usize = 259;
const FRESH: [Throttle; COUNT] = [Throttle::new(2048); COUNT];

/// Tells the short cuts of one twin from those of others, in what each thread keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct TwinId(u64);

impl TwinId {
    /// That of no twin.
    pub const NONE: Self = Self(u64::MAX);

    pub fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self(MADE.fetch_add(1, Relaxed))
    }
}

/// A use of a short cut that has a throttle of its own.
#[derive(Clone, Copy)]
pub(super) enum Use {
    /// The flight bound, with the attacker's and the defender's moves.
    FlightBound([u8; 2]),
    /// The net, on a last move.
    LastMove,
    /// The net, on the move before it.
    Helping,
    /// The net, on the move before one that compels.
    Compelling,
}

/// Runs `bound`, unless this use of it has lately not paid in `twin`; the result is then
/// `unbounded`. The bound gives `None` for a cut, which earns `saving`. It costs 1, and may add to
/// that.
#[inline]
pub(super) fn throttled<T>(
    (twin, usage): (TwinId, Use),
    saving: i16,
    unbounded: T,
    bound: impl FnOnce(&mut i16) -> Option<T>,
) -> Option<T> {
    thread_local! {
        static THROTTLES: RefCell<(TwinId, [Throttle; COUNT])> =
            const { RefCell::new((TwinId::NONE, FRESH)) };
    }
    THROTTLES.with_borrow_mut(|throttles| {
        if throttles.0 != twin {
            *throttles = (twin, FRESH);
        }
        let index = match usage {
            Use::FlightBound([attack, defence]) => {
                16 * usize::from(attack.min(15)) + usize::from(defence.min(15))
            }
            Use::LastMove => 256,
            Use::Helping => 257,
            Use::Compelling => 258,
        };
        throttles.1[index].spend(saving, unbounded, bound)
    })
}
