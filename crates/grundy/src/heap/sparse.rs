//! The mex over all splits of a heap, without looking at most of them.
//!
//! A mask calls a value *common* if it has an odd number of the mask's bits, and *rare* otherwise.
//! Two common values XOR to a rare one, so a common option needs a rare part. In many games some
//! mask leaves very few heaps rare. Those few splits then settle every common value, and each
//! rare value only has to be met once, which is quick as nearly every split gives one.
//!
//! With no such mask the mask is 0, every value is rare, and the same search does all the work.

use super::HeapGame;
use crate::Nimber;

/// How many pairs one vectorised step compares.
const LANES: usize = 64;

/// How many splits a hunt tries before it turns to the next way of taking.
const STRETCH: usize = 1024;

/// How many splits can be marked in the time that hunting through a stretch takes.
const STRETCH_COST: usize = 200;

pub(super) struct SparseSpace {
    /// The numbers of counters that may be taken before a split.
    takes: Vec<usize>,
    equal_parts: bool,
    /// The values backwards, filled from the end, so both parts of a split are read forwards.
    reversed: Vec<u16>,
    /// A power of two above every value.
    bound: usize,
    seen: Box<[bool; 1 << 16]>,
    mask: usize,
    /// Every rare heap but 0, with its value, unless the mask is 0.
    rare: Vec<(u32, u16)>,
    next_mask_at: usize,
    /// How many splits to mark wholesale before hunting for the values still missing.
    sample: usize,
    /// For each value, the stretch of splits where it was last found, and the next hunt starts.
    haunts: Vec<usize>,
}

impl SparseSpace {
    pub(super) fn new(takes: Vec<usize>, equal_parts: bool) -> Self {
        Self {
            takes,
            equal_parts,
            reversed: Vec::new(),
            bound: 1,
            seen: Box::new([false; 1 << 16]),
            mask: 0,
            rare: Vec::new(),
            next_mask_at: 256,
            sample: LANES,
            haunts: vec![0],
        }
    }

    /// The value of heap `values.len()`. Must be called for each heap in turn.
    pub(super) fn next_value(&mut self, game: &impl HeapGame, values: &[u16]) -> Nimber {
        let heap = values.len();
        self.note_last(values);
        let seen = &mut *self.seen;
        seen[..self.bound].fill(false);
        game.options(heap as u64, 0, &mut |parts| {
            seen[parts.first().map_or(0, |&part| values[part as usize] as usize)] = true;
        });

        let totals = self.takes.iter().filter(|&&take| take + 2 <= heap).map(|take| heap - take);
        // The values of the smaller and the larger part of every split, from the middle outwards.
        let splits = |total: usize| {
            let count = (total - usize::from(!self.equal_parts)) / 2;
            let smaller = &self.reversed[self.reversed.len() - 1 - count..][..count];
            (smaller, &values[total - count..total])
        };
        for total in totals.clone() {
            let zero = seen[0];
            let rare = &self.rare[..self.rare.partition_point(|&(at, _)| (at as usize) < total)];
            let partners = &self.reversed[self.reversed.len() - 1 - total..];
            mark(seen, rare, rare, |&(at, _), &(_, value)| value ^ partners[at as usize]);
            // Equal parts give 0, which is then rare. Where they are forbidden, the hunt decides.
            seen[0] &= zero || self.equal_parts || total % 2 == 1;
            let (smaller, larger) = splits(total);
            let sample = self.sample.min(smaller.len());
            mark(seen, &smaller[..sample], &larger[..sample], |a, b| a ^ b);
        }

        let mut hunted = 0;
        let mut value = 0;
        loop {
            value += self.seen[value..self.bound].iter().take_while(|&&seen| seen).count();
            if value == self.bound || self.is_common(heap, value as u16) {
                break;
            }
            // Stretches count from the most lopsided split, so that a haunt stays where it is.
            let stretches = heap / 2 / STRETCH + 1;
            let haunt = self.haunts[value];
            let outwards =
                (0..stretches).flat_map(|gap| [haunt + gap, haunt.wrapping_sub(gap + 1)]);
            let found = outwards.filter(|&stretch| stretch < stretches).find(|stretch| {
                totals.clone().map(splits).any(|(smaller, larger)| {
                    let end = smaller.len().saturating_sub(stretch * STRETCH);
                    let start = end.saturating_sub(STRETCH);
                    has_pair(&smaller[start..end], &larger[start..end], value as u16)
                })
            });
            let Some(stretch) = found else { break };
            hunted += 1 + 2 * stretch.abs_diff(haunt);
            self.haunts[value] = stretch;
            value += 1;
        }
        // Sampling and hunting stand in for each other, so give each about the same time.
        let step = self.sample / 32;
        let grow = hunted * STRETCH_COST > self.sample;
        self.sample = LANES.max(if grow { self.sample + step } else { self.sample - step });
        Nimber(value as u64)
    }

    /// Takes in the newest value, and now and then looks for a better mask.
    fn note_last(&mut self, values: &[u16]) {
        let Some(&last) = values.last() else { return };
        if values.len() >= self.reversed.len() {
            self.reversed = vec![0; values.len()];
            self.reversed.extend(values.iter().rev());
        }
        let slot = self.reversed.len() - values.len();
        self.reversed[slot] = last;
        self.bound = self.bound.max((last as usize + 1).next_power_of_two());
        self.haunts.resize(self.bound, 0);

        let mut first_unsorted = values.len() - 1;
        if values.len() == self.next_mask_at {
            self.next_mask_at += values.len() / 4;
            self.mask = self.best_mask(values);
            self.rare.clear();
            first_unsorted = 1;
        }
        for (heap, &value) in values.iter().enumerate().skip(first_unsorted) {
            if self.mask != 0 && !self.is_common(heap, value) {
                self.rare.push((heap as u32, value));
            }
        }
    }

    /// The mask that leaves the fewest heaps rare, or 0 if too many stay for it to pay.
    fn best_mask(&self, values: &[u16]) -> usize {
        // A Walsh-Hadamard transform gives rare minus common for every mask at once.
        let mut excess = vec![0_i32; 2 * self.bound];
        for (heap, &value) in values.iter().enumerate() {
            excess[self.key(heap, value)] += 1;
        }
        for bit in (0..=self.bound.ilog2()).map(|bit| 1 << bit) {
            for low in (0..excess.len()).filter(|low| low & bit == 0) {
                let (a, b) = (excess[low], excess[low | bit]);
                (excess[low], excess[low | bit]) = (a + b, a - b);
            }
        }
        // The heap's parity serves only if every split takes the same parity.
        let parity_serves = self.takes.iter().all(|take| take % 2 == self.takes[0] % 2);
        let masks = (0..excess.len()).filter(|mask| parity_serves || mask % 2 == 0);
        let best = masks.min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let rare = (excess[0] + excess[best]) as usize / 2;
        if rare < values.len() / 8 {
            best
        } else {
            0
        }
    }

    /// A value with the heap's parity as one more bit, chosen so that the keys of a split's two
    /// parts XOR to the key of the option.
    fn key(&self, heap: usize, value: u16) -> usize {
        (value as usize) << 1 | ((heap + self.takes.first().unwrap_or(&0)) % 2)
    }

    fn is_common(&self, heap: usize, value: u16) -> bool {
        (self.key(heap, value) & self.mask).count_ones() % 2 == 1
    }
}

/// Marks `value(left[i], right[i])` for every i.
fn mark<T>(seen: &mut [bool; 1 << 16], left: &[T], right: &[T], value: impl Fn(&T, &T) -> u16) {
    // A fixed batch is unrolled, and its loads can be vectorised.
    const BATCH: usize = 8;
    let (left, right) = (left.chunks_exact(BATCH), right.chunks_exact(BATCH));
    for (a, b) in left.remainder().iter().zip(right.remainder()) {
        seen[value(a, b) as usize] = true;
    }
    for (a, b) in left.zip(right) {
        let batch: [u16; BATCH] = std::array::from_fn(|i| value(&a[i], &b[i]));
        batch.iter().for_each(|&value| seen[value as usize] = true);
    }
}

/// Whether `left[i] ^ right[i] == value` for some i.
fn has_pair(left: &[u16], right: &[u16], value: u16) -> bool {
    // No early exit inside a block, so that it compiles to vector instructions.
    let in_block = |(a, b): (&[u16], &[u16])| {
        a.iter().zip(b).fold(false, |hit, (a, b)| hit | (a ^ b == value))
    };
    let (left, right) = (left.chunks_exact(LANES), right.chunks_exact(LANES));
    in_block((left.remainder(), right.remainder())) || left.zip(right).any(in_block)
}
