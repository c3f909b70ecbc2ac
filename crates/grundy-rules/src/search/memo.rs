//! The positions that have been met, each with its worth.

use super::worth::UNSEEN;
use hashbrown::HashTable;

/// Keys that differ only in so many of their last bits are kept side by side. Inputs come in the order
/// of a dictionary, and so do their options, which are then mostly in the processor's cache.
const NEIGHBOUR_BITS: u32 = 5;

/// Where a position is kept.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot(u32);

/// With its share of the empty ones.
const BYTES_PER_ENTRY: usize = 10;

#[derive(Default)]
pub struct Memo {
    /// With the hash of each key, so that growing needs no key.
    table: HashTable<(u32, Slot)>,
    /// Each worth, and after it the key.
    records: Vec<u64>,
}

#[inline(always)]
fn hash(key: &[u64]) -> u32 {
    let mix = |hash: u64, word: u64| {
        let product = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
        product as u64 ^ (product >> 64) as u64
    };
    let Some((&last, earlier)) = key.split_last() else { return 0 };
    let shift = (last | 1).ilog2().saturating_sub(NEIGHBOUR_BITS);
    let last_bits = last >> shift & ((1 << NEIGHBOUR_BITS) - 1);
    let hash =
        mix(earlier.iter().fold(1, |hash, &word| mix(hash, word)), last ^ last_bits << shift);
    (hash >> 32 ^ last_bits) as u32
}

/// The table takes a key's place from the lowest bits, and tells it from its neighbours by the highest.
#[inline(always)]
fn widened(hash: u32) -> u64 {
    u64::from(hash.wrapping_mul(0x9e37_79b9)) << 32 | u64::from(hash)
}

impl Memo {
    #[inline(always)]
    pub fn find(&self, key: &[u64]) -> Option<Slot> {
        let hash = hash(key);
        let is_it = |&(own, slot): &(u32, Slot)| {
            own == hash && self.key_onwards(slot).iter().zip(key).all(|(x, y)| x == y)
        };
        self.table.find(widened(hash), is_it).map(|entry| entry.1)
    }

    /// A position that is new is `UNSEEN`.
    #[inline(always)]
    pub fn slot(&mut self, key: &[u64]) -> Slot {
        self.find(key).unwrap_or_else(|| {
            let (hash, slot) = (hash(key), Slot(self.records.len() as u32));
            self.records.extend([UNSEEN as u64].iter().chain(key));
            self.table.insert_unique(widened(hash), (hash, slot), |entry| widened(entry.0));
            slot
        })
    }

    /// Words that start with a key.
    #[inline(always)]
    pub fn key_onwards(&self, slot: Slot) -> &[u64] {
        &self.records[slot.0 as usize + 1..]
    }

    #[inline(always)]
    pub fn worth(&self, slot: Slot) -> i64 {
        self.records[slot.0 as usize] as i64
    }

    #[inline(always)]
    pub fn set(&mut self, slot: Slot, worth: i64) {
        self.records[slot.0 as usize] = worth as u64;
    }

    #[inline(always)]
    pub fn bytes(&self) -> usize {
        // The table's true size differs a little between machines, and so would the answers.
        size_of_val(&self.records[..]) + self.table.capacity() * BYTES_PER_ENTRY
    }

    /// A large table is given back, as clearing it again and again would be slow.
    pub fn clear(&mut self) {
        if self.table.capacity() > 8 * self.table.len() {
            self.table = HashTable::new();
        }
        self.table.clear();
        self.records.clear();
    }
}
