//! The splits of a whole block of heaps at once.
//!
//! Each value has a row of bits, which says which heaps have it. Fix the smaller part of a split,
//! and call that a *probe*. The heaps for which it gives the value x are then a stretch of the row
//! of x XOR its own value, so one OR tries it for hundreds of heaps. Their other parts must be
//! known already, so a probe is at least a block long.
//!
//! Every bit that it finds stands for a real split. What it misses, the caller has to look for.

use super::probes::{Aim, Probes};
use std::ops::Range;

const WORDS: usize = 16;
/// A byte less than the words hold, as a stretch starts anywhere in its first byte.
const BLOCK: usize = 64 * WORDS - 8;
/// No probe reaches further back.
const WINDOW: usize = 1 << 15;
/// The bytes of a row. Rows whose length is a power of two would fight over the cache.
const ROW: usize = 2 * WINDOW / 8 + 3 * 64;
/// Smaller heaps have too few splits.
const FIRST_HEAP: usize = 4096;
/// With more values than this, trying each costs more than marking the splits one by one.
const MOST_VALUES: usize = 512;

type Bits = [u64; WORDS];
type Bytes = [u8; 8 * WORDS];

#[derive(Default)]
struct Rows {
    bytes: Vec<u8>,
    /// The last value that has one.
    highest: usize,
}

#[derive(Default)]
pub(super) struct Lookahead {
    /// The rare heaps whose splits it tries for every common value, by their places in their list.
    pub rare_tried: Range<usize>,
    takes: Vec<usize>,
    rows: Rows,
    /// The heaps that the rows have.
    recorded: Range<usize>,
    block: Range<usize>,
    rare: Probes,
    aim: Aim,
    /// The probes for each value that has been rare since the aim was taken.
    aimed: Vec<Option<Probes>>,
    /// For each value so far, the heaps of the block for which a probe gives it.
    found: Vec<Bits>,
}

impl Lookahead {
    /// Forgets the block and the aim, as the rare heaps are no longer the same.
    pub fn reset(&mut self) {
        (self.block, self.rare_tried) = (0..0, 0..0);
        self.aimed.clear();
    }

    /// Starts a block at heap `values.len()`, if one is due and is worth it.
    #[inline(always)]
    pub fn advance(&mut self, values: &[u16], bound: usize, rare: &[(u32, u16)], takes: &[usize]) {
        if !self.block.contains(&values.len()) {
            (self.block, self.rare_tried) = (0..0, 0..0);
            if values.len() % 8 == 0 && values.len() >= FIRST_HEAP && bound <= MOST_VALUES {
                self.start_block(values, bound, rare, takes);
            }
        }
    }

    fn start_block(&mut self, values: &[u16], bound: usize, rare: &[(u32, u16)], takes: &[usize]) {
        let Some(&most) = takes.iter().max() else { return };
        // Below half of what is split, so that the other part is never empty, nor the same.
        let end = (values.len().saturating_sub(most) / 2).min(WINDOW.saturating_sub(most));
        if end <= BLOCK {
            return;
        }
        self.record(values);
        if self.aimed.len() != bound {
            (self.aim, self.takes) = (Aim::new(values, bound, BLOCK..end), takes.to_vec());
            self.aimed = (0..bound).map(|_| None).collect();
        }
        let place = |heap: usize| rare.partition_point(|&(at, _)| (at as usize) < heap);
        self.rare_tried = place(BLOCK)..place(end);
        self.rare.0.iter_mut().for_each(Vec::clear);
        for &(heap, value) in &rare[self.rare_tried.clone()] {
            self.rare.add(heap as usize, value, takes);
        }
        self.block = values.len()..values.len() + BLOCK;
        self.found.clear();
    }

    fn record(&mut self, values: &[u16]) {
        if self.recorded.is_empty() || values.len() - self.recorded.start > 2 * WINDOW {
            self.rows.bytes.fill(0);
            let first = values.len().saturating_sub(WINDOW);
            self.recorded = first..first;
        }
        for (heap, &value) in values.iter().enumerate().skip(self.recorded.end) {
            let (bit, value) = (heap - self.recorded.start, value as usize);
            self.rows.highest = self.rows.highest.max(value);
            self.rows.bytes.resize((self.rows.highest + 1) * ROW, 0);
            self.rows.bytes[value * ROW + bit / 8] |= 1 << (bit % 8);
        }
        self.recorded.end = values.len();
    }

    /// The least value from `value` on that neither is `seen` nor comes from a probe, for this heap.
    ///
    /// `kinds` tells whether a value can be common in the block, and whether it can be rare.
    #[inline(always)]
    pub fn first_missing(
        &mut self,
        heap: usize,
        mut value: usize,
        seen: &[bool],
        kinds: impl Fn(usize) -> [bool; 2],
    ) -> usize {
        let at = heap.wrapping_sub(self.block.start);
        let (word, bit) = (at / 64 % WORDS, at % 64);
        while self.block.contains(&heap) && value < self.aimed.len() {
            while self.found.len() <= value {
                let found = self.heaps_that_reach(self.found.len(), kinds(self.found.len()));
                self.found.push(found);
            }
            let known = self.found[value..].iter().zip(&seen[value..]);
            value += known
                .take_while(|&(found, &is_seen)| is_seen | (found[word] >> bit & 1 == 1))
                .count();
            if value < self.found.len() {
                return value;
            }
        }
        value + seen[value..].iter().take_while(|&&is_seen| is_seen).count()
    }

    #[inline(always)]
    fn heaps_that_reach(&mut self, value: usize, [can_be_common, can_be_rare]: [bool; 2]) -> Bits {
        let block = (self.block.start - self.recorded.start) / 8;
        let mut found: Bits = [0; WORDS];
        found[WORDS - 1] = !0 << (BLOCK % 64);
        if can_be_rare {
            let aimed = self.aimed[value].get_or_insert_with(|| self.aim.at(value, &self.takes));
            try_probes(aimed, value, &self.rows, block, &mut found);
        }
        if can_be_common {
            try_probes(&self.rare, value, &self.rows, block, &mut found);
        }
        found
    }
}

/// `block` is the byte of each row at which the block starts.
#[inline(always)]
fn try_probes(probes: &Probes, value: usize, rows: &Rows, block: usize, found: &mut Bits) {
    for (shift, probes) in probes.0.iter().enumerate() {
        if *found == [!0; WORDS] {
            return;
        }
        let mut bytes: Bytes = [0; 8 * WORDS];
        for &(own, back) in probes {
            let other = value ^ own as usize;
            if other > rows.highest {
                continue;
            }
            let start = other * ROW + block - back as usize;
            for (byte, other) in bytes.iter_mut().zip(&rows.bytes[start..start + 8 * WORDS]) {
                *byte |= other;
            }
        }
        or_shifted(found, bytes, shift);
    }
}

/// Kept apart, or the loop that fills `bytes` would not hold them in vector registers.
#[inline(never)]
fn or_shifted(found: &mut Bits, bytes: Bytes, shift: usize) {
    let word = |index: usize| {
        let own = bytes.get(8 * index..8 * index + 8).and_then(|own| own.try_into().ok());
        u64::from_le_bytes(own.unwrap_or_default())
    };
    for (index, found) in found.iter_mut().enumerate() {
        *found |= word(index) >> shift | word(index + 1) << 1 << (63 - shift);
    }
}
