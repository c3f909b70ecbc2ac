//! The mex over all splits of a heap, without looking at most of them.
//!
//! A mask calls a value *common* if it has an odd number of the mask's bits, and *rare* otherwise.
//! Two common values XOR to a rare one, so a common option needs a rare part. In many games some
//! mask leaves very few heaps rare. Those few splits then settle every common value, and each
//! rare value only has to be met once, which is quick as nearly every split gives one.
//!
//! Where many heaps are rare, a lookahead tries most of their splits for a block of heaps at once.
//! With no such mask the mask is 0, every value is rare, and the same search does all the work.

use super::lookahead::{Helper, Known, Lookahead};
use super::HeapGame;
use crate::Nimber;

/// How many pairs one vectorised step compares.
const LANES: usize = 64;

/// How many splits a hunt tries before it turns to the next way of taking.
const STRETCH: usize = 1024;

/// How many splits can be marked in the time that hunting through a stretch takes.
const STRETCH_COST: usize = 60;

/// With fewer rare heaps, looking ahead does not pay.
const MANY_RARE: usize = 256;

const SWEPT_VALUES: usize = 1 << 14;

/// A sweep is slow while it finds something new at every step.
const SAMPLE_BEFORE_SWEEP: usize = 1024;

/// Computes the values of a game that splits heaps, one heap after another.
///
/// [`HeapGame::tabulator`] does that too. This form is for a caller that has its code compiled for
/// particular processors: all that is hot in [`next_value`](Self::next_value) is inlined there.
///
/// ```
/// use grundy::heap::GrundysGame;
///
/// let (mut space, mut values) = (GrundysGame.sparse_space(), Vec::new());
/// for _ in 0..6 {
///     values.push(space.next_value(&values).0 as u16);
/// }
/// assert_eq!(values, [0, 0, 0, 1, 0, 2]);
/// ```
pub struct SparseSpace<'a> {
    game: &'a dyn HeapGame,
    /// The numbers of counters that may be taken before a split.
    takes: Vec<usize>,
    equal_parts: bool,
    /// The values backwards, filled from the end, so both parts of a split are read forwards.
    reversed: Vec<u16>,
    /// How many values it has taken in.
    noted: usize,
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
    ahead: Lookahead,
}

impl<'a> SparseSpace<'a> {
    pub(super) fn new(game: &'a dyn HeapGame, takes: Vec<usize>, equal_parts: bool) -> Self {
        Self {
            game,
            takes,
            equal_parts,
            reversed: Vec::new(),
            noted: 0,
            bound: 1,
            seen: Box::new([false; 1 << 16]),
            mask: 0,
            rare: Vec::new(),
            next_mask_at: 256,
            sample: LANES,
            haunts: vec![0],
            ahead: Lookahead::default(),
        }
    }

    /// Hands over about half of the work, where there are many rare heaps. The values stay the same.
    /// Run the helper on another thread, or drop it: the search waits for it.
    pub fn helper(&mut self) -> Helper {
        self.ahead.helper()
    }

    /// How many heaps so far are rare, each of which costs a step for every later heap. `None` if
    /// no mask leaves few of them, and then every split does.
    pub fn rare_heaps(&self) -> Option<usize> {
        (self.mask != 0 || self.takes.is_empty()).then_some(self.rare.len())
    }

    /// The value of heap `values.len()`. The values must be this game's, and never fewer than before.
    #[inline(always)]
    pub fn next_value(&mut self, values: &[u16]) -> Nimber {
        self.catch_up(values);
        self.mark_options(values);
        self.hunt_for_mex(values)
    }

    /// Likewise, with a quicker way through all the splits, for when no mask helps.
    ///
    /// `sweep(seen, first, left, right)` must set `seen[v - first]` for each v = `left[i] ^ right[i]`
    /// that has a place there. `first` is a multiple of 512, and all values are below 16,384.
    #[inline(always)]
    pub fn next_value_by(
        &mut self,
        values: &[u16],
        mut sweep: impl FnMut(&mut [bool; 512], u16, &[u16], &[u16]),
    ) -> Nimber {
        self.catch_up(values);
        self.mark_options(values);
        if self.mask != 0 || !(128..=SWEPT_VALUES).contains(&self.bound) {
            return self.hunt_for_mex(values);
        }
        let sample = std::mem::replace(&mut self.sample, SAMPLE_BEFORE_SWEEP);
        for (first, seen) in (0..self.bound).step_by(512).zip(self.seen.chunks_exact_mut(512)) {
            let Ok(seen) = <&mut [bool; 512]>::try_from(seen) else { break };
            for total in totals(&self.takes, values.len()) {
                let (smaller, larger) = splits(values, &self.reversed, total, self.equal_parts);
                let sampled = sample.min(smaller.len());
                sweep(seen, first as u16, &smaller[sampled..], &larger[sampled..]);
            }
            if let Some(missing) = seen.iter().position(|&is_seen| !is_seen) {
                return Nimber((first + missing) as u64);
            }
        }
        Nimber(self.bound as u64)
    }

    #[inline(always)]
    fn hunt_for_mex(&mut self, values: &[u16]) -> Nimber {
        let heap = values.len();
        let (mut value, mut hunted) = (0, 0);
        let (mask, seen) = (self.mask, ..self.bound);
        loop {
            value = self.ahead.first_missing(heap, value, &self.seen[seen]);
            if value == self.bound || is_common(self.key(heap, value as u16), mask) {
                break;
            }
            let Some(stretch) = self.hunt(values, value) else { break };
            hunted += 1 + 2 * stretch.abs_diff(self.haunts[value]);
            self.haunts[value] = stretch;
            value += 1;
        }
        // Sampling and hunting stand in for each other, so give each about the same time.
        let step = self.sample / 32;
        let grow = hunted * STRETCH_COST > self.sample;
        self.sample = LANES.max(if grow { self.sample + step } else { self.sample - step });
        Nimber(value as u64)
    }

    /// Marks what leaves no more than one heap, the splits with a rare part that the lookahead
    /// does not try, and a sample of the others.
    #[inline(always)]
    fn mark_options(&mut self, values: &[u16]) {
        if self.rare.len() >= MANY_RARE {
            let can_be_rare =
                |value: usize| (0..2).any(|parity| !is_common(value << 1 | parity, self.mask));
            self.ahead.advance(
                &Known { values, bound: self.bound, rare: &self.rare, takes: &self.takes },
                can_be_rare,
            );
        }
        let (heap, seen) = (values.len(), &mut *self.seen);
        seen[..self.bound.max(512)].fill(false);
        self.game.options(heap as u64, 0, &mut |parts| {
            seen[parts.first().map_or(0, |&part| values[part as usize] as usize)] = true;
        });
        for total in totals(&self.takes, heap) {
            let zero = seen[0];
            let partners = &self.reversed[self.reversed.len() - 1 - total..];
            let tried = &self.ahead.rare_tried;
            let later = &self.rare[tried.end..];
            let later = &later[..later.partition_point(|&(at, _)| (at as usize) < total)];
            for rare in [&self.rare[..tried.start], later] {
                mark(seen, rare, rare, |&(at, _), &(_, value)| value ^ partners[at as usize]);
            }
            // Equal parts give 0, which is then rare. Where they are forbidden, the hunt decides.
            seen[0] &= zero || self.equal_parts || total % 2 == 1;
            let (smaller, larger) = splits(values, &self.reversed, total, self.equal_parts);
            let sample = self.sample.min(smaller.len());
            mark(seen, &smaller[..sample], &larger[..sample], |a, b| a ^ b);
        }
    }

    /// The stretch in which some split has this value, looking outwards from its haunt.
    #[inline(always)]
    fn hunt(&self, values: &[u16], value: usize) -> Option<usize> {
        // Stretches count from the most lopsided split, so that a haunt stays where it is.
        let (stretches, haunt) = (values.len() / 2 / STRETCH + 1, self.haunts[value]);
        for step in 0..2 * stretches {
            let stretch =
                if step % 2 == 0 { haunt + step / 2 } else { haunt.wrapping_sub(step / 2 + 1) };
            if stretch >= stretches {
                continue;
            }
            for total in totals(&self.takes, values.len()) {
                let (smaller, larger) = splits(values, &self.reversed, total, self.equal_parts);
                let end = smaller.len().saturating_sub(stretch * STRETCH);
                let start = end.saturating_sub(STRETCH);
                if has_pair(&smaller[start..end], &larger[start..end], value as u16) {
                    return Some(stretch);
                }
            }
        }
        None
    }

    fn catch_up(&mut self, values: &[u16]) {
        while self.noted < values.len() {
            self.noted += 1;
            self.note_last(&values[..self.noted]);
        }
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
            self.ahead.reset();
            let mask = self.best_mask(values);
            if mask != self.mask {
                (self.mask, first_unsorted) = (mask, 1);
                self.rare.clear();
            }
        }
        for (heap, &value) in values.iter().enumerate().skip(first_unsorted) {
            if self.mask != 0 && !is_common(self.key(heap, value), self.mask) {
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
    #[inline(always)]
    fn key(&self, heap: usize, value: u16) -> usize {
        (value as usize) << 1 | ((heap + self.takes.first().unwrap_or(&0)) % 2)
    }
}

#[inline(always)]
fn is_common(key: usize, mask: usize) -> bool {
    (key & mask).count_ones() % 2 == 1
}

/// What each way of taking leaves to be split.
#[inline(always)]
fn totals(takes: &[usize], heap: usize) -> impl Iterator<Item = usize> + '_ {
    takes.iter().filter(move |&&take| take + 2 <= heap).map(move |take| heap - take)
}

/// The values of the smaller and the larger part of every split, from the middle outwards.
#[inline(always)]
fn splits<'a>(
    values: &'a [u16],
    reversed: &'a [u16],
    total: usize,
    equal_parts: bool,
) -> (&'a [u16], &'a [u16]) {
    let count = (total - usize::from(!equal_parts)) / 2;
    (&reversed[reversed.len() - 1 - count..][..count], &values[total - count..total])
}

/// Marks `value(left[i], right[i])` for every i.
#[inline(always)]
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
#[inline(always)]
fn has_pair(left: &[u16], right: &[u16], value: u16) -> bool {
    let (left, right) = (left.chunks_exact(LANES), right.chunks_exact(LANES));
    if has_pair_in_block(left.remainder(), right.remainder(), value) {
        return true;
    }
    for (left, right) in left.zip(right) {
        if has_pair_in_block(left, right, value) {
            return true;
        }
    }
    false
}

/// With no early exit, so that it compiles to vector instructions.
#[inline(always)]
fn has_pair_in_block(left: &[u16], right: &[u16], value: u16) -> bool {
    let mut has_one = false;
    for (a, b) in left.iter().zip(right) {
        has_one |= a ^ b == value;
    }
    has_one
}
