//! Learns an automaton from a table: two prefixes of digits are one state if the table cannot tell
//! their continuations apart.

use crate::tables::Tabulation;
use grundy_check::{Scale, Transitions};
use grundy_formula::{Numeration, Prefix};
use grundy_rules::numbers::Grid;
use grundy_rules::Budget;
use itertools::Itertools;
use rustc_hash::FxHashMap;

const MOST_STATES: usize = 2_000;
/// An automaton with no more states is worth a try even if the table only just tells them apart.
const TINY: usize = 12;
/// A larger value is not tried as an exponent.
const LARGEST_EXPONENT: u32 = 30;
/// The steps that a transition takes besides its cells.
const OVERHEAD: u64 = 400;

/// The digits so far on one track, and their match.
type Digits = (Prefix, usize);

/// For each number of digits to come, a hash of all the continuations up to that length that the
/// table accepts. It is as long as the table can tell, and 0 while there is none.
type Signature = Vec<u64>;

struct Learner<'a> {
    table: &'a Tabulation,
    numeration: Numeration,
    scale: Scale,
    weights: Vec<i64>,
    continuations: Vec<[i128; 4]>,
    /// The largest number on the track of the value.
    largest: i64,
    /// No continuation is longer than this.
    depth: usize,
}

/// `None` unless the automaton is tiny, or a table one digit shorter would have given it too.
pub fn automaton(
    table: &Tabulation,
    numeration: Numeration,
    scale: Scale,
    budget: &Budget,
) -> Option<Transitions> {
    let learner = Learner::new(table, numeration, scale)?;
    let tracks = table.arity() + usize::from(scale != Scale::Winner);
    let radix = numeration.radix();
    budget.spend(u64::from(radix).checked_pow(tracks as u32)?.checked_mul(OVERHEAD)?).ok()?;
    let columns = std::iter::repeat_n(0..radix, tracks).multi_cartesian_product().collect_vec();

    let start: Vec<Digits> = vec![Digits::default(); tracks];
    let mut signatures: Vec<Signature> =
        vec![vec![0; learner.depth + 1], learner.signature(&start, budget)?];
    let mut prefixes: Vec<Vec<Digits>> = vec![Vec::new(), start];
    // The states that each hash at each length could be.
    let mut known: FxHashMap<(usize, u64), Vec<usize>> = FxHashMap::default();
    let register = |known: &mut FxHashMap<_, Vec<usize>>, signature: &Signature, state: usize| {
        signature
            .iter()
            .copied()
            .enumerate()
            .for_each(|key| known.entry(key).or_default().push(state));
    };
    signatures
        .iter()
        .enumerate()
        .for_each(|(state, signature)| register(&mut known, signature, state));
    let mut next: Vec<Vec<usize>> = vec![vec![0; columns.len()]];
    // Each state that a prefix was taken for, and the longest continuation that showed it.
    let mut merges: Vec<(usize, usize)> = Vec::new();
    while let Some(prefix) = prefixes.get(next.len()).cloned() {
        let mut row: Vec<usize> = Vec::new();
        for column in &columns {
            let Some(longer) = learner.extended(&prefix, column) else {
                row.push(0);
                continue;
            };
            if longer == prefix {
                row.push(next.len());
                continue;
            }
            let signature = learner.signature(&longer, budget)?;
            let key = signature.iter().copied().enumerate().next_back()?;
            match known.get(&key) {
                Some(states) => merges.push((states[0], key.0)),
                None if signatures.len() == MOST_STATES => return None,
                None => {
                    register(&mut known, &signature, signatures.len());
                    signatures.push(signature);
                    prefixes.push(longer);
                }
            }
            row.push(known[&key][0]);
        }
        next.push(row);
    }
    let spare = usize::from(signatures.len() > TINY);
    let is_sure = |&(state, length): &(usize, usize)| {
        length
            .checked_sub(spare)
            .is_some_and(|length| known[&(length, signatures[state][length])].len() == 1)
    };
    let accepts = signatures.iter().map(|signature| signature[0] != 0).collect();
    merges.iter().all(is_sure).then_some(Transitions { next, accepts })
}

impl<'a> Learner<'a> {
    fn new(table: &'a Tabulation, numeration: Numeration, scale: Scale) -> Option<Self> {
        let weights: Vec<i64> = numeration
            .weights()
            .take_while(|&weight| weight < 1 << 50)
            .map(|weight| weight as i64)
            .collect();
        let value = *table.grid.cells.iter().filter(|&&cell| cell != Grid::ABSENT).max()?;
        let largest = match scale {
            Scale::Exponent => {
                *weights.get(value as usize).filter(|_| value <= LARGEST_EXPONENT)?
            }
            _ => value.into(),
        };
        let longest = table.grid.sizes.iter().map(|&size| size as i64).fold(largest + 1, i64::max);
        let depth = weights.iter().position(|&weight| weight >= longest)?;
        let continuations = numeration.continuations().take(depth + 1).collect();
        Some(Self { table, numeration, scale, weights, continuations, largest, depth })
    }

    fn extended(&self, prefix: &[Digits], column: &[u32]) -> Option<Vec<Digits>> {
        let extend = |(&(digits, matched), &digit): (&Digits, &u32)| {
            Some((
                self.numeration.shifted(digits).plus(digit.into()),
                self.numeration.after(matched, digit)?,
            ))
        };
        prefix.iter().zip(column).map(extend).collect()
    }

    /// The numbers that have these digits and then `length` more.
    fn block(&self, &(digits, matched): &Digits, length: usize) -> std::ops::Range<i64> {
        let counts = &self.continuations[length];
        let start = i64::try_from(digits.before(counts)).unwrap_or(i64::MAX);
        start..start.saturating_add(counts[matched] as i64)
    }

    fn signature(&self, prefix: &[Digits], budget: &Budget) -> Option<Signature> {
        let Tabulation { grid, is_whole, .. } = self.table;
        let (mut signature, mut hash): (Signature, u64) = (Vec::new(), 0);
        budget.spend(OVERHEAD).ok()?;
        for length in 0..=self.depth {
            let mut blocks = prefix.iter().map(|digits| self.block(digits, length)).collect_vec();
            let values = if self.scale == Scale::Winner { 0..1 } else { blocks.pop()? };
            let mut is_known = true;
            for ((block, &size), &is_whole) in blocks.iter_mut().zip(&grid.sizes).zip(is_whole) {
                is_known &= is_whole || block.end <= size as i64;
                block.end = block.end.min(size as i64);
            }
            if !is_known {
                break;
            } else if values.start <= self.largest && blocks.iter().all(|block| !block.is_empty()) {
                budget
                    .spend(
                        2 * blocks
                            .iter()
                            .map(|block| (block.end - block.start) as u64)
                            .product::<u64>(),
                    )
                    .ok()?;
                hash = hash.wrapping_add(self.hash(&blocks, 0, length as u64 + 1, &values));
            }
            signature.push(hash);
        }
        Some(signature)
    }

    /// Of the cells in some blocks, from `index` on, whose values are in a block too. `key` stands for
    /// the continuations on the later axes.
    fn hash(
        &self,
        blocks: &[std::ops::Range<i64>],
        index: usize,
        key: u64,
        values: &std::ops::Range<i64>,
    ) -> u64 {
        let (grid, [earlier @ .., block]) = (&self.table.grid, blocks) else { return 0 };
        let first = index * grid.sizes[earlier.len()] + block.start as usize;
        let (places, key) = (first..first + (block.end - block.start) as usize, mix(key));
        if !earlier.is_empty() {
            let hashes = places
                .zip(0..)
                .map(|(index, offset)| self.hash(earlier, index, key.wrapping_add(offset), values));
            return hashes.fold(0, u64::wrapping_add);
        }
        let of_cell = |(&cell, offset): (&u32, u64)| {
            let written = match self.scale {
                _ if cell == Grid::ABSENT => return None,
                Scale::Exponent => self.weights[cell as usize],
                _ => cell.into(),
            };
            values.contains(&written).then(|| {
                mix(mix(key.wrapping_add(offset)).wrapping_add((written - values.start) as u64))
            })
        };
        grid.cells[places].iter().zip(0..).filter_map(of_cell).fold(0, u64::wrapping_add)
    }
}

fn mix(word: u64) -> u64 {
    // A product of 128 bits would be a call in WebAssembly.
    let round = |word: u64| (word ^ word >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = round(round(word ^ 0x5851_f42d_4c95_7f2d));
    word ^ word >> 29
}
