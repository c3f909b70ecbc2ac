//! Choosing the smaller parts that a [scout](super::scout) tries.

use std::ops::Range;

/// No value gets more probes than this.
const MOST_PROBES: usize = 2048;

/// A value has enough probes once they would give it this often for an average heap.
const ENOUGH_HITS: usize = 17;

/// No probe reaches further back.
pub(super) const WINDOW: usize = 1 << 15;
/// The bytes of one shifted copy of a row: a window, and room for a stretch.
pub(super) const COPY: usize = WINDOW / 8 + 192;

/// Some probes, by their own values. Each is where its stretch starts in the eight copies of a row.
#[derive(Clone, Default)]
pub(super) struct Probes {
    pub by_value: Vec<(usize, Vec<u16>)>,
    /// How far before a heap any other part lies.
    pub furthest: usize,
}

impl Probes {
    /// Adds some heaps that all have this value.
    pub fn add(&mut self, heaps: &[usize], value: usize, takes: &[usize]) {
        let group =
            self.by_value.binary_search_by_key(&value, |group| group.0).unwrap_or_else(|group| {
                self.by_value.insert(group, (value, Vec::new()));
                group
            });
        for take in takes {
            let bits = heaps.iter().map(|heap| WINDOW - heap - take);
            self.by_value[group].1.extend(bits.map(|bit| (bit % 8 * COPY + bit / 8) as u16));
            self.furthest = heaps.iter().map(|heap| heap + take).fold(self.furthest, usize::max);
        }
    }
}

/// For each value of the other part, the probes that are likeliest to give the `wanted` values. Those
/// are the ones that need a frequent other part. All values are below `bound`.
pub(super) fn aimed(
    values: &[u16],
    bound: usize,
    range: Range<usize>,
    takes: &[usize],
    wanted: impl Iterator<Item = usize>,
) -> Vec<Probes> {
    let (mut heaps, counted) = (vec![Vec::new(); bound], range.end);
    range.for_each(|heap| heaps[usize::from(values[heap])].push(heap));
    let mut frequent: Vec<(usize, usize)> = (0..bound).map(|value| (value, 0)).collect();
    values[values.len() - counted..].iter().for_each(|&value| frequent[usize::from(value)].1 += 1);
    frequent.retain(|&(_, count)| count > 0);
    frequent.sort_unstable_by_key(|&(_, count)| std::cmp::Reverse(count));

    let mut probes: Vec<Probes> = vec![Probes::default(); bound];
    for value in wanted {
        let (mut room, mut hits): (usize, usize) = (MOST_PROBES / takes.len(), 0);
        for &(other, count) in &frequent {
            let (candidates, hits_of_each) = (&heaps[value ^ other], takes.len() * count);
            let needed = (ENOUGH_HITS * counted).saturating_sub(hits) + hits_of_each - 1;
            let taken = (needed / hits_of_each).min(room).min(candidates.len());
            if taken > 0 {
                probes[other].add(&candidates[..taken], value ^ other, takes);
                (room, hits) = (room - taken, hits + taken * hits_of_each);
            }
        }
    }
    probes
}
