//! Patrol chess and its relatives: what a man may do depends on who observes him.

use dawson_fairy::{Facts, Level, MoveKind};

use crate::Entry;
use crate::observers::Observers;

pub const PATROL: Entry = Entry::new(
    ["Patrouille", "PatrouilleSchach", "Patrouille"],
    "A man captures and checks only while one of his own side guards him.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup.restrict(Level::Capture, move |view, mv| observers.see(view, mv.from));
        setup.ignore_capture_starts();
        Ok(())
    },
);

pub const ULTRA_PATROL: Entry = Entry::new(
    ["UltraPatrol", "UltraPatrouille", "UltraPatrouille"],
    "A man moves, captures and checks only while one of his own side guards him.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup
            .disable(move |view, sq| !observers.see(view, sq))
            .keeps(Facts::LIKE_MEN_HINDER_NOBODY);
        Ok(())
    },
);

pub const LORTAP: Entry = Entry::new(
    ["Lortap", "Elliuortap", "Elliuortap"],
    "A man captures and checks only while none of his own side guards him.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup.restrict(Level::Capture, move |view, mv| !observers.see(view, mv.from));
        Ok(())
    },
);

pub const FUNCTIONARY: Entry = Entry::new(
    ["FunctionaryChess", "BeamtenSchach", "EchecsFonctionnaire"],
    "A man moves, captures and checks only while an enemy attacks him.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup
            .disable(move |view, sq| !observers.see(view.opponent(), sq))
            .keeps(Facts::FLIGHTS_FROM_CHECK_ARE_FREE | Facts::LIKE_MEN_HINDER_NOBODY);
        Ok(())
    },
);

pub const SUPERGUARDS: Entry = Entry::new(
    ["SuperGuards", "SuperDeckungen", "Supergardes"],
    "A man whom one of his own side guards cannot be captured, except en passant, nor a guarded \
     king checked.",
    |setup, _| {
        let observers = Observers::of(setup);
        setup.restrict(Level::Capture, move |view, mv| {
            mv.kind == MoveKind::EnPassant
                || mv
                    .victim
                    .is_none_or(|sq| !view.at[sq].is_man() || !observers.see(view.opponent(), sq))
        });
        Ok(())
    },
);
