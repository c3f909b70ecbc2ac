//! A hash table whose entries keep their numbers, with a seed that no input can know.

use std::collections::hash_map::RandomState;
use std::hash::{BuildHasher, Hash, Hasher};
use std::mem::{needs_drop, size_of};

/// So many numbers in a row get neighbouring slots, as a search tends to visit them together.
const RUN: u64 = 16;

/// From a taken slot to the next one to try. It is odd, and so gets to all, and it leaves the run.
const STRIDE: usize = 2 * RUN as usize + 1;

/// The fewest slots for so many entries. Collisions cost most where all else is in the cache.
fn slots_for(entries: usize) -> usize {
    (16 * entries).min(1 << 17).max(3 * entries)
}

pub struct Table<K, V> {
    /// In the order that they came.
    pub entries: Vec<(K, V)>,
    /// One more than the number of an entry, or 0. Their count is a power of two.
    slots: Vec<u32>,
    seed: u64,
    /// What the keys own.
    owned_bytes: usize,
}

impl<K, V> Table<K, V> {
    pub fn new() -> Self {
        let seed = RandomState::new().build_hasher().finish();
        Self { entries: Vec::new(), slots: vec![0], seed, owned_bytes: 0 }
    }

    /// With the slots that growing would add.
    pub fn bytes(&self) -> usize {
        self.entries.len() * size_of::<(K, V)>() + self.slots.len() * 2 * 4 + self.owned_bytes
    }
}

impl<K: Eq + Hash, V> Table<K, V> {
    #[inline(always)]
    pub fn hash(&self, key: &impl Hash) -> u64 {
        let mut mixer = Mixer { state: self.seed, last: None, bytes: 0 };
        key.hash(&mut mixer);
        mixer.finish()
    }

    /// The number of a key's entry, and its value.
    #[inline(always)]
    pub fn find(&self, key: &K) -> Option<(usize, &V)> {
        let mut slot = self.hash(key) as usize;
        loop {
            let number = (self.slots[slot & (self.slots.len() - 1)] as usize).wrapping_sub(1);
            let (own, value) = self.entries.get(number)?;
            if own == key {
                return Some((number, value));
            }
            slot = slot.wrapping_add(STRIDE);
        }
    }

    /// The key must be new.
    pub fn push(&mut self, key: K, value: V) {
        self.owned_bytes += owned_bytes(&key);
        self.entries.push((key, value));
        if slots_for(self.entries.len()) > self.slots.len() {
            self.rebuild();
        } else {
            self.enter(self.entries.len() - 1);
        }
    }

    /// This changes the numbers of the entries.
    pub fn retain(&mut self, keep: impl Fn(&V) -> bool) {
        self.entries.retain(|(_, value)| keep(value));
        self.owned_bytes = self.entries.iter().map(|(key, _)| owned_bytes(key)).sum();
        self.rebuild();
    }

    fn rebuild(&mut self) {
        self.slots = Vec::new();
        self.slots.resize(slots_for(self.entries.len()).next_power_of_two(), 0);
        for number in 0..self.entries.len() {
            self.enter(number);
        }
    }

    #[inline]
    fn enter(&mut self, number: usize) {
        let mask = self.slots.len() - 1;
        let mut slot = self.hash(&self.entries[number].0) as usize & mask;
        while self.slots[slot] != 0 {
            slot = (slot + STRIDE) & mask;
        }
        self.slots[slot] = number as u32 + 1;
    }
}

/// About how many bytes a value owns besides itself, going by how many it hashes.
#[inline]
pub fn owned_bytes<T: Hash>(value: &T) -> usize {
    if !needs_drop::<T>() {
        return 0;
    }
    let mut mixer = Mixer { state: 0, last: None, bytes: 0 };
    value.hash(&mut mixer);
    mixer.bytes + 16
}

/// A hash of one multiplication a word.
struct Mixer {
    state: u64,
    /// The latest word, which is not mixed in yet.
    last: Option<u64>,
    bytes: usize,
}

/// Both halves of the product, so that every bit of the word reaches every bit of the result.
#[inline(always)]
fn fold(word: u64) -> u64 {
    let product = u128::from(word) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}

impl Mixer {
    #[inline(always)]
    fn add(&mut self, word: u64, bytes: usize) {
        if let Some(last) = self.last.replace(word) {
            self.state = fold(self.state ^ last);
        }
        self.bytes += bytes;
    }
}

/// These would go through `write`, which only a fully optimised build sees through.
macro_rules! numbers {
    ($($method:ident: $number:ty),*) => {$(
        #[inline(always)]
        fn $method(&mut self, number: $number) {
            self.add(number as u64, size_of::<$number>());
        }
    )*};
}

impl Hasher for Mixer {
    numbers!(write_u8: u8, write_u32: u32, write_u64: u64, write_usize: usize);

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.add(u64::from_le_bytes(word), chunk.len());
        }
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        let last = self.last.unwrap_or(0);
        fold(self.state ^ (last / RUN)).wrapping_add(last % RUN)
    }
}
