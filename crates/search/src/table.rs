//! The transposition table.
//!
//! An entry holds a position's whole key, so a hit is never a guess; the hash only says where to
//! look. The table is split into shards, each under its own lock. Entries are appended, so memory
//! is touched only as it is needed. Once a shard is full, an old entry that cost little makes room.

use std::sync::Mutex;

use hashbrown::HashTable;

/// With so many shards for each further thread, threads seldom wait for each other.
const SHARDS_PER_HELPER: usize = 32;
/// So many entries are looked at to find a cheap one to drop.
const WINDOW: usize = 4;
/// What the index of a full shard needs for an entry at worst.
const INDEX_BYTES: usize = 24;
const LENGTH_BITS: u32 = 15;
const NO_WIN: u32 = (1 << LENGTH_BITS) - 1;

/// What is proven about a question. A win within some half-moves is a win within more, and a
/// failure within some is a failure within fewer, so two numbers answer for every length.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Proven {
    wins_within: u32,
    /// 0 if no failure is known.
    pub fails_within: u32,
}

impl Proven {
    pub const NOTHING: Self = Self { wins_within: NO_WIN, fails_within: 0 };

    #[inline]
    pub fn new(wins: bool, plies: u32) -> Self {
        if wins {
            Self { wins_within: plies, ..Self::NOTHING }
        } else {
            Self { fails_within: plies, ..Self::NOTHING }
        }
    }

    #[inline]
    pub fn verdict(self, plies: u32) -> Option<bool> {
        if self.wins_within <= plies {
            Some(true)
        } else {
            (plies <= self.fails_within).then_some(false)
        }
    }

    /// The fewest half-moves in which a win is proven, if they are at most `plies`.
    pub fn win_within(self, plies: u16) -> Option<u16> {
        (self.wins_within <= plies.into()).then_some(self.wins_within as u16)
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self {
            wins_within: self.wins_within.min(other.wins_within),
            fails_within: self.fails_within.max(other.fails_within),
        }
    }

    #[inline]
    fn unpack(word: u64) -> Self {
        Self {
            wins_within: word as u32 & NO_WIN,
            fails_within: (word >> LENGTH_BITS) as u32 & NO_WIN,
        }
    }

    /// The first word of an entry:
    ///
    /// ```text
    /// 63            30 29          15 14           0
    /// |   question    | fails_within | wins_within |
    /// ```
    #[inline]
    fn pack(self, question: u64) -> u64 {
        question << (2 * LENGTH_BITS)
            | u64::from(self.fails_within << LENGTH_BITS | self.wins_within)
    }

    fn effort(self) -> u32 {
        self.fails_within.max(self.wins_within % NO_WIN)
    }
}

/// The two halves of a product, xored. Every hash of a key is made of such steps.
#[inline(always)]
fn fold(one: u64, other: u64) -> u64 {
    let product = u128::from(one) * u128::from(other);
    product as u64 ^ (product >> 64) as u64
}

/// Mixes one more `word` into a `hash`. Shards divide proof games by the result, and checkpoints
/// hold it, so it never changes.
#[inline(always)]
pub fn mix(hash: u64, word: u64) -> u64 {
    fold(hash ^ word, 0x9e37_79b9_7f4a_7c15)
}

/// Mixes a `key` and a `seed` into a hash, two words at a step. No file holds the result.
#[inline(always)]
pub fn hash(key: &[u64], seed: u64) -> u64 {
    let mixed = key.chunks(2).fold(seed, |hash, pair| {
        fold(
            pair[0] ^ 0x9e37_79b9_7f4a_7c15,
            pair.get(1).unwrap_or(&0) ^ hash ^ 0xd6e8_feb8_6659_fd93,
        )
    });
    fold(mixed, 0xa076_1d64_78bd_642f)
}

/// Whether stored words start with a key. For a few words this is quicker than `==`.
#[inline(always)]
pub fn is_same_key(stored: &[u64], key: &[u64]) -> bool {
    stored[..key.len()].iter().zip(key).fold(0, |bits, (one, other)| bits | one ^ other) == 0
}

/// Maps a key and a question of at most 34 bits to what is proven. All keys have one length.
pub struct Table {
    shards: Box<[Shard]>,
    shard_bytes: usize,
}

#[derive(Default)]
#[repr(align(128))]
struct Shard(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    /// Each entry is a packed [`Proven`] followed by a key.
    words: Vec<u64>,
    /// The numbers of the entries.
    index: HashTable<u32>,
    /// In a full shard, the oldest entry.
    oldest: usize,
}

/// A question about a key.
#[derive(Clone, Copy)]
pub struct Question {
    number: u64,
    hash: u64,
}

impl Question {
    #[inline(always)]
    pub fn new(key: &[u64], number: u64) -> Self {
        Self { number, hash: hash(key, number) }
    }

    #[inline(always)]
    fn of(entry: &[u64]) -> Self {
        Self::new(&entry[1..], entry[0] >> (2 * LENGTH_BITS))
    }
}

impl Table {
    pub fn new(bytes: usize, threads: usize) -> Self {
        let count = (SHARDS_PER_HELPER * (threads - 1)).next_power_of_two();
        // The rest allows for the allocator, which keeps some of the blocks that shards outgrow.
        let shard_bytes = bytes / 8 * 7 / count;
        Self { shards: (0..count).map(|_| Shard::default()).collect(), shard_bytes }
    }

    #[inline(always)]
    fn shard(&self, question: Question) -> &Mutex<Entries> {
        &self.shards[(question.hash >> 32) as usize & (self.shards.len() - 1)].0
    }

    #[inline(always)]
    pub fn get(&self, key: &[u64], question: Question) -> Proven {
        let entries = self.shard(question).lock().expect("no holder panics");
        entries.find(key, question).map_or(Proven::NOTHING, |at| Proven::unpack(entries.words[at]))
    }

    #[inline(always)]
    pub fn put(&self, key: &[u64], question: Question, proven: Proven) {
        let mut entries = self.shard(question).lock().expect("no holder panics");
        match entries.find(key, question) {
            Some(at) => {
                entries.words[at] =
                    Proven::unpack(entries.words[at]).and(proven).pack(question.number);
            }
            None => entries.add(key, question, proven, self.shard_bytes),
        }
    }

    /// An entry in the form in which it is stored.
    pub fn entry(key: &[u64], question: Question, proven: Proven) -> Vec<u64> {
        [&[proven.pack(question.number)], key].concat()
    }

    /// Takes back an [`Self::entry`], if its key has the right length.
    pub fn restore(&self, entry: &[u64], key_words: usize) {
        if entry.len() == key_words + 1 {
            self.put(&entry[1..], Question::of(entry), Proven::unpack(entry[0]));
        }
    }
}

impl Entries {
    /// Where an entry starts in `words`.
    #[inline(always)]
    fn find(&self, key: &[u64], question: Question) -> Option<usize> {
        let width = key.len() + 1;
        let matches = |&number: &u32| {
            let entry = &self.words[number as usize * width..][..width];
            is_same_key(&entry[1..], key) && entry[0] >> (2 * LENGTH_BITS) == question.number
        };
        self.index.find(question.hash, matches).map(|&number| number as usize * width)
    }

    #[inline(always)]
    fn add(&mut self, key: &[u64], question: Question, proven: Proven, most_bytes: usize) {
        let (width, mut number) = (key.len() + 1, self.index.len());
        if self.words.len() + width <= self.words.capacity() || self.grow(width, most_bytes) {
            self.words.push(proven.pack(question.number));
            self.words.extend_from_slice(key);
        } else {
            let Some(dropped) = self.drop_one(width) else { return };
            number = dropped;
            self.words[number * width] = proven.pack(question.number);
            self.words[number * width + 1..][..key.len()].copy_from_slice(key);
        }
        let words = &self.words;
        let rehash = |&number: &u32| Question::of(&words[number as usize * width..][..width]).hash;
        self.index.insert_unique(question.hash, number as u32, rehash);
    }

    /// Makes room for more entries, if the memory allows. The index is built anew from the entries
    /// in their order, which is far quicker than in its own.
    #[inline(never)]
    fn grow(&mut self, width: usize, most_bytes: usize) -> bool {
        let most = (most_bytes / (8 * width + INDEX_BYTES)).min(u32::MAX as usize);
        let (count, wanted) = (self.index.len(), (4 * self.index.len()).max(56).min(most));
        if wanted <= count || self.words.try_reserve_exact((wanted - count) * width).is_err() {
            return false;
        }
        self.index = HashTable::new();
        // A full shard drops entries, which would make a tight index grow.
        self.index = HashTable::with_capacity(if wanted == most { 2 * wanted } else { wanted });
        for (number, entry) in (0..).zip(self.words.chunks_exact(width)) {
            self.index
                .insert_unique(Question::of(entry).hash, number, |_| unreachable!("there is room"));
        }
        true
    }

    /// Takes the cheapest of the oldest few entries out of the index, and gives its number.
    #[inline(never)]
    fn drop_one(&mut self, width: usize) -> Option<usize> {
        let count = self.index.len();
        let window = (self.oldest..self.oldest + WINDOW.min(count)).map(|number| number % count);
        let number =
            window.min_by_key(|number| Proven::unpack(self.words[number * width]).effort())?;
        self.oldest = (number + 1) % count;
        let hash = Question::of(&self.words[number * width..][..width]).hash;
        self.index.find_entry(hash, |&known| known as usize == number).ok()?.remove();
        Some(number)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn get(table: &Table, key: &[u64], number: u64) -> Proven {
        table.get(key, Question::new(key, number))
    }

    fn put(table: &Table, key: &[u64], number: u64, proven: Proven) {
        table.put(key, Question::new(key, number), proven);
    }

    #[test]
    fn bounds_combine_and_answer_other_lengths() {
        let table = Table::new(1 << 20, 1);
        put(&table, &[1, 2], 7, Proven::new(false, 3));
        put(&table, &[1, 2], 7, Proven::new(true, 7));
        let verdicts = [1, 3, 5, 7, 9].map(|plies| get(&table, &[1, 2], 7).verdict(plies));
        assert_eq!(verdicts, [Some(false), Some(false), None, Some(true), Some(true)]);
        assert_eq!(get(&table, &[1, 2], 8), Proven::NOTHING);
        assert_eq!(get(&table, &[1, 3], 7), Proven::NOTHING);
    }

    #[test]
    fn a_full_table_stays_within_its_memory_and_never_lies() {
        for (bytes, threads) in [(0, 1), (1 << 20, 1), (1 << 20, 2), (1_400_000, 1), (1_900_000, 1)]
        {
            let table = Table::new(bytes, threads);
            let proven =
                |number: u64| Proven::new(number.is_multiple_of(3), 1 + number as u32 % 20);
            (0..200_000).for_each(|number| put(&table, &[number, 0, 0], 1, proven(number)));
            let held = table.shards.iter().map(|shard| {
                let entries = shard.0.lock().unwrap();
                8 * entries.words.capacity() + entries.index.allocation_size()
            });
            assert!(held.sum::<usize>() <= bytes);
            assert!((0..200_000).all(|number| {
                [Proven::NOTHING, proven(number)].contains(&get(&table, &[number, 0, 0], 1))
            }));
            assert_eq!(get(&table, &[199_999, 0, 0], 1) != Proven::NOTHING, bytes > 0);
        }
    }
}
