//! Plus chess: a man in the centre also captures from its other squares.

use dawson_fairy::walks::Mode;
use dawson_fairy::{Power, Setup};
use dawson_model::Refusal;

use crate::games::arrivals::{Extra, bound_proof_games};
use crate::popeye::revolving::centre;
use crate::{Entry, Given};

pub const PLUS: Entry = Entry::new(
    ["PlusChess", "PlusSchach", "EchecsPlus"],
    "A man on d4, d5, e4 or e5 may also capture and check from any other of these that is empty.",
    install,
);

fn install(setup: &mut Setup<'_>, _: &Given<'_>) -> Result<(), Refusal> {
    setup.claim("where a capture starts")?;
    bound_proof_games(setup, Extra::None);
    let [d4, d5, e5, e4] = centre(&setup.board);
    let centre = [d4, d5, e4, e5];
    setup.vary_walks(move |view, from, powers| {
        if centre.contains(&from) {
            for power in powers.clone() {
                let starts = centre.into_iter().filter(|&sq| view.at[sq].is_none());
                powers.extend(starts.map(|sq| Power {
                    via: Some(sq),
                    mode: Mode::Capture,
                    ..power
                }));
            }
        }
    });
    Ok(())
}
