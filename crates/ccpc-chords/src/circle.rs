//! XOR-hash segmentation: which arcs of a circle does no chord separate?
//!
//! Each chord gets a random 64-bit key. Going round the circle and toggling the key at both ends
//! colours every arc with the XOR of the chords it lies inside, so arcs of one colour form one
//! region. Two of the at most 2m regions share a colour with probability under 2m² / 2⁶⁴.

use rand::{RngCore, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The source of keys, and memory that is kept from one circle to the next.
pub struct Circle {
    rng: SplitMix64,
    /// (point, key) for each end of a chord.
    ends: Vec<(u64, u64)>,
    /// (colour, size) for each region. Sorting borrows its memory first.
    regions: Vec<(u64, u64)>,
    /// A hash table from a colour to its index in `regions`.
    slots: Vec<u32>,
}

impl Circle {
    /// A circle whose keys come from `seed`.
    pub fn new(seed: u64) -> Self {
        let rng = SplitMix64::from_seed(seed.to_le_bytes());
        Self { rng, ends: Vec::new(), regions: Vec::new(), slots: Vec::new() }
    }

    /// The size of each region that `chords` cut from a circle of the points `0..points`.
    ///
    /// An arc runs from one end to the next, and `size` measures it from its number of steps.
    /// There must be a chord, and fewer than 2³⁰. O(m) time and memory.
    pub fn regions(
        &mut self,
        points: u64,
        chords: &[[u64; 2]],
        mut size: impl FnMut(u64) -> u64,
    ) -> impl Iterator<Item = u64> + '_ {
        const EMPTY: u32 = u32::MAX;
        let Self { rng, ends, regions, slots } = self;
        ends.clear();
        ends.extend(chords.iter().flat_map(|chord| {
            let key = rng.next_u64();
            chord.map(|point| (point, key))
        }));
        sort_by_point(ends, regions, points);

        regions.clear();
        slots.clear();
        slots.resize((2 * ends.len()).next_power_of_two(), EMPTY);
        let mask = slots.len() - 1;
        let mut colour = 0;
        for (index, &(point, key)) in ends.iter().enumerate() {
            colour ^= key;
            let next = ends.get(index + 1).map_or(ends[0].0 + points, |end| end.0);
            // A colour is random already, so it is its own hash.
            let mut slot = colour as usize & mask;
            while slots[slot] != EMPTY && regions[slots[slot] as usize].0 != colour {
                slot = (slot + 1) & mask;
            }
            if slots[slot] == EMPTY {
                slots[slot] = regions.len() as u32;
                regions.push((colour, 0));
            }
            regions[slots[slot] as usize].1 += size(next - point);
        }
        regions.iter().map(|&(_, size)| size)
    }
}

/// A radix sort, whose time does not depend on how the points are spread.
fn sort_by_point(ends: &mut Vec<(u64, u64)>, spare: &mut Vec<(u64, u64)>, points: u64) {
    const BITS: usize = 10;
    if ends.len() < 1 << BITS {
        return ends.sort_unstable_by_key(|&(point, _)| point);
    }
    spare.resize(ends.len(), (0, 0));
    for shift in (0..u64::BITS - points.leading_zeros()).step_by(BITS) {
        let digit = |point: u64| (point >> shift) as usize % (1 << BITS);
        let mut next = [0_u32; 1 << BITS];
        ends.iter().for_each(|&(point, _)| next[digit(point)] += 1);
        next.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        for &end in ends.iter() {
            spare[next[digit(end.0)] as usize] = end;
            next[digit(end.0)] += 1;
        }
        std::mem::swap(ends, spare);
    }
}
