//! Exact keys of positions for the search's tables.

use crate::{Position, Rules, Slot, Sq, SquareSet};

/// The most words in a key.
pub(crate) const KEY_WORDS: usize = 24;

/// Room for a key.
pub type Key = [u64; KEY_WORDS];

/// How many bits each part of a position takes in a twin's keys.
#[derive(Clone, Debug, Default)]
pub(crate) struct KeyLayout {
    pub words: usize,
    board_words: usize,
    pub memory_words: usize,
    kind_bits: u32,
    flag_bits: u32,
    origin_bits: u32,
    tracked: Vec<Sq>,
}

const PASSANT_BITS: u32 = 32;
const SQUARE_BITS: u32 = 8;

impl KeyLayout {
    pub fn new(rules: &Rules, marks: usize, memory_words: usize) -> Self {
        let switches = rules.switches;
        let mut layout = Self {
            words: 0,
            board_words: rules.board.size().div_ceil(64),
            memory_words,
            kind_bits: rules.compiled_walks.len().next_power_of_two().trailing_zeros(),
            flag_bits: 2 + marks as u32,
            origin_bits: if switches.tracks_origins { SQUARE_BITS } else { 0 },
            tracked: rules.tracked.into_iter().collect(),
        };
        let men = rules.start.men().len() + switches.extra_men;
        let (buried, place) = match switches.has_buried_men {
            true => (rules.start.buried().count(), SQUARE_BITS),
            false => (0, 0),
        };
        let (men, each) = (men + buried, layout.man_bits() + place);
        let bits = PASSANT_BITS as usize + layout.tracked.len() + men * each as usize;
        let sets = layout.board_words * (1 + usize::from(switches.holes_change));
        layout.words = (sets + memory_words + bits.div_ceil(64)).min(KEY_WORDS);
        layout
    }

    fn man_bits(&self) -> u32 {
        self.kind_bits + self.flag_bits + self.origin_bits
    }
}

/// Packs numbers into words.
struct Packer<'a> {
    words: &'a mut [u64],
    full: usize,
    pending: u64,
    bits: u32,
}

impl Packer<'_> {
    #[inline(always)]
    fn put(&mut self, value: u64, bits: u32) {
        self.pending |= value << self.bits;
        self.bits += bits;
        if self.bits >= 64 {
            self.flush();
            self.bits -= 64;
            self.pending = value.unbounded_shr(bits - self.bits);
        }
    }

    #[inline(always)]
    fn flush(&mut self) {
        if let Some(word) = self.words.get_mut(self.full) {
            *word = self.pending;
        }
        self.full += 1;
    }

    /// Fills the remaining words, and tells whether everything fitted.
    #[inline]
    fn finish(mut self) -> bool {
        if self.bits > 0 {
            self.flush();
        }
        self.words.get_mut(self.full..).map(|rest| rest.fill(0)).is_some()
    }
}

impl Rules {
    /// Writes a position's key, and tells whether it fits.
    pub(crate) fn write_key(&self, at: &Position, key: &mut Key) -> bool {
        let layout = &self.key;
        let mut packer = Packer { words: &mut key[..layout.words], full: 0, pending: 0, bits: 0 };
        let mut put_set = |set: SquareSet| {
            set.0[..layout.board_words].iter().for_each(|&word| packer.put(word, 64));
        };
        put_set(at.men());
        if self.switches.holes_change {
            put_set(at.blocked());
        }
        (0..layout.memory_words).for_each(|slot| packer.put(at.recall(Slot(slot)), 64));
        let passant = at.passant.map_or(0, |passant| {
            let [a, b, c] = passant.crossed;
            u32::from_le_bytes([Some(passant.pawn), a, b, c].map(Sq::pack))
        });
        packer.put(passant.into(), PASSANT_BITS);
        if at.unmoved.is_empty() && layout.tracked.len() < 64 {
            packer.put(0, layout.tracked.len() as u32);
        } else {
            layout.tracked.iter().for_each(|&sq| packer.put(at.unmoved.contains(sq).into(), 1));
        }
        let code = |man: crate::Piece| {
            let origin = u64::from(Sq::pack(man.origin())) << layout.flag_bits;
            (origin | u64::from(man.flags())) << layout.kind_bits | u64::from(man.kind().0)
        };
        let bits = layout.man_bits();
        for (index, mut word) in at.men().0.into_iter().enumerate() {
            while word != 0 {
                packer.put(code(at.cell(64 * index + word.trailing_zeros() as usize)), bits);
                word &= word - 1;
            }
        }
        if self.switches.has_buried_men {
            // No square packs to 0, so the zeros that fill the key end this list.
            for (sq, man) in at.buried() {
                packer.put(
                    code(man) << SQUARE_BITS | u64::from(Sq::pack(Some(sq))),
                    bits + SQUARE_BITS,
                );
            }
        }
        packer.finish()
    }
}
