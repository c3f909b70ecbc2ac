//! Choosing the smaller parts that the [lookahead](super::lookahead) tries.

use std::ops::Range;

/// No value gets more probes than this.
const MOST_PROBES: usize = 2048;

/// A value has enough probes once they would give it this often for an average heap.
const ENOUGH_HITS: usize = 12;

/// Each probe's value, and how many bytes before a block its stretch starts, by the bit that the
/// stretch starts at.
#[derive(Default)]
pub(super) struct Probes(pub [Vec<(u16, u16)>; 8]);

impl Probes {
    pub fn add(&mut self, heap: usize, value: u16, takes: &[usize]) {
        for back in takes.iter().map(|take| heap + take) {
            self.0[back.wrapping_neg() % 8].push((value, ((back + 7) / 8) as u16));
        }
    }
}

/// Finds the probes that are likeliest to give a value: those that need a frequent other part.
#[derive(Default)]
pub(super) struct Aim {
    /// The heaps that can be probes, by their values.
    heaps: Vec<Vec<u32>>,
    /// The values of the latest heaps, each with its count, the most frequent first.
    frequent: Vec<(usize, usize)>,
    counted: usize,
}

impl Aim {
    /// The values are below `bound`.
    pub fn new(values: &[u16], bound: usize, probes: Range<usize>) -> Self {
        let (mut heaps, counted) = (vec![Vec::new(); bound], probes.end);
        for heap in probes {
            heaps[values[heap] as usize].push(heap as u32);
        }
        let mut frequent: Vec<(usize, usize)> = (0..bound).map(|value| (value, 0)).collect();
        for &value in &values[values.len() - counted..] {
            frequent[value as usize].1 += 1;
        }
        frequent.sort_unstable_by_key(|&(_, count)| std::cmp::Reverse(count));
        Self { heaps, frequent, counted }
    }

    pub fn at(&self, value: usize, takes: &[usize]) -> Probes {
        let (mut probes, mut count, mut hits) = (Probes::default(), 0, 0);
        for &(other, frequency) in &self.frequent {
            for &heap in self.heaps.get(value ^ other).into_iter().flatten() {
                if frequency == 0 || count >= MOST_PROBES || hits >= ENOUGH_HITS * self.counted {
                    return probes;
                }
                probes.add(heap as usize, (value ^ other) as u16, takes);
                count += takes.len();
                hits += takes.len() * frequency;
            }
        }
        probes
    }
}
