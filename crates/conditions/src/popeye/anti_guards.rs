//! Antiguards: only a guarded man can be captured.

use dawson_fairy::Level;

use crate::Entry;
use crate::observers::Observers;

pub const ANTI_GUARDS: Entry = Entry::new(
    ["AntiGuards", "AntiDeckungen", "Antigardes"],
    "A man can be captured, and a king checked, only while one of his own side guards him.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup.restrict(Level::Capture, move |view, mv| {
            mv.victim.is_none_or(|sq| observers.see(view.opponent(), sq))
        });
        Ok(())
    },
);
