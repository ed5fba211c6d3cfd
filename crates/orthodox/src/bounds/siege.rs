//! What the hunting side can do to the squares round a king.
//!
//! The answer depends on the hunter's men alone, and the same few arrangements of them recur all
//! through a search, so each thread keeps the answers that it has worked out.

use std::cell::RefCell;

use dawson_search::hash;

use super::aim::{Aim, Hunt};
use super::posts::Post;
use super::rover::{self, Rover};
use crate::bits::{self, Bits, Sq, bit};
use crate::board::Board;
use crate::piece::Kind;

const KEY_WORDS: usize = 4;
const SLOTS: usize = 1 << 16;
/// The memo is emptied when it holds so many arrangements, or so many gaps.
const MOST_ARRANGEMENTS: usize = 1 << 14;
const MOST_GAPS: usize = 1 << 18;

/// One arrangement of the hunter's men, with a number of moves.
#[derive(Clone)]
struct Arrangement {
    key: [u64; KEY_WORDS],
    /// The king's squares whose gaps are known, and of those the ones that have any.
    known: Bits,
    possible: Bits,
    /// By the king's square: where its gaps start in [`Memo::gaps`], times 256, plus their number.
    spans: [u32; 64],
}

#[derive(Default)]
struct Memo {
    /// By hash: an index into `arrangements`, which may be stale.
    slots: Vec<u16>,
    arrangements: Vec<Arrangement>,
    gaps: Vec<Bits>,
    scratch: [Vec<Post>; 2],
}

thread_local! {
    static MEMO: RefCell<Memo> = RefCell::default();
}

/// The hunter's possibilities in one position.
pub struct Siege<'a> {
    arrangement: &'a Arrangement,
    gaps: &'a [Bits],
}

impl Siege<'_> {
    /// Calls `inspect` with those of the king's `squares` on which the hunter can do his part.
    #[inline(always)]
    pub fn of<T>(
        at: &Board,
        hunt: Hunt,
        squares: Bits,
        inspect: impl FnOnce(&Siege<'_>, Bits) -> T,
    ) -> T {
        MEMO.with_borrow_mut(|memo| {
            let index = memo.find(at, hunt);
            let unknown = squares & !memo.arrangements[index].known;
            if unknown != 0 {
                memo.work_out(index, at, hunt, unknown);
            }
            let arrangement = &memo.arrangements[index];
            inspect(&Siege { arrangement, gaps: &memo.gaps }, squares & arrangement.possible)
        })
    }

    /// The least sets of a king's neighbours that the hunter may have to leave unattacked, while
    /// giving check if the aim needs it and guarding his own men there.
    #[inline(always)]
    pub fn gaps(&self, king: Sq) -> &[Bits] {
        let span = self.arrangement.spans[bits::index(king)] as usize;
        &self.gaps[span >> 8..][..span & 255]
    }
}

impl Memo {
    #[inline(always)]
    fn find(&mut self, at: &Board, hunt: Hunt) -> usize {
        let (hunter, men) = (hunt.hunter(), at.of(hunt.hunter()));
        let rights = at.rights >> (2 * hunter.index()) & 3;
        let circumstances = u64::from(hunt.hunter_moves) << 8
            | (hunt.aim as u64) << 5
            | (rover::victims(at, hunter) as u64) << 3
            | u64::from(rights) << 1
            | hunter.index() as u64;
        let key = [
            (at.pawns | at.knights | at.kings) & men,
            (at.diagonal | at.knights) & men,
            (at.straight | at.kings) & men,
            circumstances,
        ];
        let slot = hash(&key, 0) as usize % SLOTS;
        let index = self.slots.get(slot).map_or(0, |&index| usize::from(index));
        if self.arrangements.get(index).is_some_and(|known| known.key == key) {
            return index;
        }
        self.add(slot, key)
    }

    #[inline(never)]
    fn add(&mut self, slot: usize, key: [u64; KEY_WORDS]) -> usize {
        if self.arrangements.len() >= MOST_ARRANGEMENTS || self.gaps.len() >= MOST_GAPS {
            self.arrangements.clear();
            self.gaps.clear();
        }
        if self.slots.is_empty() {
            self.slots = vec![0; SLOTS];
        }
        self.slots[slot] = self.arrangements.len() as u16;
        self.arrangements.push(Arrangement { key, known: 0, possible: 0, spans: [0; 64] });
        self.arrangements.len() - 1
    }

    #[inline(never)]
    fn work_out(&mut self, index: usize, at: &Board, hunt: Hunt, kings: Bits) {
        let men = Rover::all(at, hunt.hunter(), Bits::MAX);
        let (arrangement, [best, next]) = (&mut self.arrangements[index], &mut self.scratch);
        let may_castle = at.may_castle(hunt.hunter());
        arrangement.known |= kings;
        for king in bits::squares(kings) {
            best.clear();
            if hunt.aim == Aim::Mate && hunt.hunter_moves == 1 && !may_castle {
                mating_moves(&men, hunt, king, best);
            } else {
                combinations(&men, hunt, king, best, next);
            }
            let check = if hunt.aim == Aim::Stalemate { 0 } else { bit(king) };
            next.clear();
            for post in
                best.iter().filter(|post| check & !post.covered(king) == 0 && !post.is_loose())
            {
                post.for_free().join(next);
            }
            // No more than 70 subsets of eight squares are free of each other.
            arrangement.spans[bits::index(king)] = (self.gaps.len() << 8 | next.len()) as u32;
            arrangement.possible |= if next.is_empty() { 0 } else { bit(king) };
            self.gaps.extend(next.iter().map(|post| bits::king(king) & !post.covered(king)));
        }
    }
}

/// Combines the men's posts, one man after another, within the hunter's moves.
fn combinations(men: &[&Rover], hunt: Hunt, king: Sq, best: &mut Vec<Post>, next: &mut Vec<Post>) {
    let field = bits::king(king) | if hunt.aim == Aim::Stalemate { 0 } else { bit(king) };
    best.push(Post::IDLE);
    for man in men {
        let posts = man.posts(hunt.aim, king);
        let is_idle = posts[0].moves() == 0 && posts[0].covered(king) == 0;
        if is_idle && posts.get(1).is_none_or(|post| post.moves() > hunt.hunter_moves) {
            continue;
        }
        next.clear();
        for before in best.iter() {
            let spare = hunt.hunter_moves - before.moves();
            for &post in posts.iter().take_while(|post| post.moves() <= spare) {
                before.and(post).join(next);
            }
        }
        std::mem::swap(best, next);
        // Once nothing is left open, the other men can stay away.
        if best.iter().any(|post| post.covered(king) == field) {
            return;
        }
    }
}

/// With one move left all men but one stay. That one checks, or uncovers a check: he leaves the
/// line of a piece, or captures en passant.
fn mating_moves(men: &[&Rover], hunt: Hunt, king: Sq, found: &mut Vec<Post>) {
    let staying = |man: &Rover| {
        Some(man.posts(Aim::Mate, king)[0])
            .filter(|post| post.moves() == 0)
            .map(|post| post.covered(king))
    };
    let (mut once, mut twice, mut lines, mut must_move) = (0, 0, 0, None);
    for man in men {
        let Some(covered) = staying(man) else {
            must_move = Some(man.square);
            continue;
        };
        (once, twice) = (once | covered, twice | once & covered);
        lines |= if covered & bit(king) == 0 { 0 } else { bits::between(man.square, king) };
    }
    let passing = if once & bit(king) == 0 { 0 } else { bits::rank(hunt.hunter(), 4) };
    for man in men.iter().filter(|man| must_move.is_none_or(|square| square == man.square)) {
        let mut covered = (twice | once & !staying(man).unwrap_or(0)) & !bit(king);
        if bit(man.square) & (lines | if man.kind == Kind::Pawn { passing } else { 0 }) != 0 {
            covered |= bit(king);
        }
        let posts = man.posts(Aim::Mate, king).iter().take_while(|post| post.moves() <= 1);
        found.extend(posts.map(|&post| Post::new(king, covered, 0, 0).and(post)));
    }
}
