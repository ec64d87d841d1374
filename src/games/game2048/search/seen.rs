//! The boards that the search has been to, and with how many moves left.

use super::level::Level;
use super::tiles::Tiles;

/// 64 MiB of boards. Their index adds at most 12 MiB.
pub(super) const MAX_WORDS: usize = 8 << 20;

/// Even a tiny board counts as this many words, which caps the index and the pause to grow it.
const WORDS_PER_BOARD: usize = 16;

const FIRST_SLOTS: usize = 64;

/// A hash table with open addressing, which allocates nothing until it is used. When it is full it
/// forgets everything: that costs time, but never an answer.
pub(super) struct Seen {
    /// The boards, one after the other: a word for the shape, then eight cells a word.
    words: Vec<u64>,
    /// A power of two of them, at most half in use.
    slots: Vec<Slot>,
    boards: usize,
    max_words: usize,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    hash: u32,
    /// Where the board starts in `words`.
    start: u32,
    /// 0 marks a free slot.
    moves: u32,
}

impl Seen {
    pub(super) fn new(max_words: usize) -> Self {
        Self { words: Vec::new(), slots: Vec::new(), boards: 0, max_words }
    }

    /// Notes a visit with `moves` left, at least one. False if an earlier visit had as many.
    pub(super) fn admit<const N: usize>(&mut self, tiles: &Tiles<N>, moves: u32) -> bool {
        self.make_room();
        let start = self.words.len();
        self.append(tiles);
        let (stored, board) = self.words.split_at(start);
        let hash = hash(board);
        let last = self.slots.len() - 1;
        let mut at = hash as usize & last;
        while self.slots[at].moves != 0 {
            let slot = &mut self.slots[at];
            if slot.hash == hash && stored[slot.start as usize..].starts_with(board) {
                self.words.truncate(start);
                let further = moves > slot.moves;
                slot.moves = slot.moves.max(moves);
                return further;
            }
            at = (at + 1) & last;
        }
        self.slots[at] = Slot { hash, start: start as u32, moves };
        self.boards += 1;
        true
    }

    fn append<const N: usize>(&mut self, tiles: &Tiles<N>) {
        let (rows, width) = (tiles.rows(), tiles.width());
        self.words.push((rows.len() << 8 | width) as u64);
        for n in 0..width.div_ceil(size_of::<u64>()) {
            let word = |row: &[Level; N]| u64::from_le_bytes(row.as_chunks().0[n]);
            self.words.extend(rows.iter().map(word));
        }
    }

    fn make_room(&mut self) {
        if self.words.len().max(self.boards * WORDS_PER_BOARD) >= self.max_words {
            self.words.clear();
            self.slots.fill(Slot::default());
            self.boards = 0;
        }
        if self.boards * 2 >= self.slots.len() {
            self.grow();
        }
    }

    fn grow(&mut self) {
        let mut slots = vec![Slot::default(); FIRST_SLOTS.max(self.slots.len() * 2)];
        let last = slots.len() - 1;
        for slot in self.slots.iter().filter(|slot| slot.moves != 0) {
            let mut at = slot.hash as usize & last;
            while slots[at].moves != 0 {
                at = (at + 1) & last;
            }
            slots[at] = *slot;
        }
        self.slots = slots;
    }
}

fn hash(words: &[u64]) -> u32 {
    let mix =
        |hash: u64, word: &u64| (hash.rotate_left(26) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (words.iter().fold(0, mix) >> 32) as u32
}
