//! XOR-hash segmentation: which arcs of a circle does no chord separate?
//!
//! Each chord gets a random 64-bit key. Going round the circle and toggling the key at both ends
//! colours every arc with the XOR of the chords it lies inside, so arcs of one colour form one
//! region. Two of the at most 2m regions share a colour with probability under 2m² / 2⁶⁴.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;
use std::ops::Range;

/// The source of keys, and memory that is kept from one circle to the next.
pub struct Circle {
    rng: SplitMix64,
    /// (point, key) for each end of a chord, and later (colour, size) for the arc after it.
    marks: Vec<(u64, u64)>,
    spare: Vec<(u64, u64)>,
}

impl Circle {
    /// A circle whose keys come from `seed`.
    pub fn new(seed: u64) -> Self {
        let rng = SplitMix64::from_seed(seed.to_le_bytes());
        Self { rng, marks: Vec::new(), spare: Vec::new() }
    }

    /// The size of each region that `chords` cut from a circle of the points `0..points`.
    ///
    /// An arc runs from one end to the next, the last one past `points`, and `size` measures it.
    /// With no chord there is no arc. O(m) time and memory.
    pub fn regions(
        &mut self,
        points: u64,
        chords: &[[u64; 2]],
        mut size: impl FnMut(Range<u64>) -> u64,
    ) -> impl Iterator<Item = u64> + '_ {
        let Self { rng, marks, spare } = self;
        marks.clear();
        marks.extend(chords.iter().flat_map(|chord| {
            let key = rng.next_u64();
            chord.map(|point| (point, key))
        }));
        sort(marks, spare, 0..u64::BITS - points.leading_zeros());

        // Backwards from the last arc, which wraps around and lies inside no chord.
        let mut colour = 0;
        let mut next = marks.first().map_or(0, |first| first.0 + points);
        for mark in marks.iter_mut().rev() {
            let (point, key) = *mark;
            *mark = (colour, size(point..next));
            (colour, next) = (colour ^ key, point);
        }

        // Colours are random, so their top bits all but sort them.
        sort(marks, spare, 34..64);
        marks.dedup_by(|arc, region| {
            region.1 += if arc.0 == region.0 { arc.1 } else { 0 };
            arc.0 == region.0
        });
        marks.iter().map(|&(_, size)| size)
    }
}

/// Sorts by the first field: by radix on `bits`, however they are spread, and then by insertion.
fn sort(marks: &mut Vec<(u64, u64)>, spare: &mut Vec<(u64, u64)>, bits: Range<u32>) {
    const BUCKETS: usize = 1 << 10;
    const FEW: usize = 128;
    spare.resize(marks.len(), (0, 0));
    let shifts = if marks.len() > FEW { bits } else { 0..0 };
    for shift in shifts.step_by(BUCKETS.ilog2() as usize) {
        let bucket = |mark: &(u64, u64)| (mark.0 >> shift) as usize % BUCKETS;
        let mut next = [0_usize; BUCKETS];
        marks.iter().for_each(|mark| next[bucket(mark)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for mark in marks.iter() {
            spare[next[bucket(mark)]] = *mark;
            next[bucket(mark)] += 1;
        }
        std::mem::swap(marks, spare);
    }
    for mut at in 1..marks.len() {
        while at > 0 && marks[at - 1].0 > marks[at].0 {
            marks.swap(at - 1, at);
            at -= 1;
        }
    }
}
