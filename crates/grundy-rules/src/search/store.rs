//! The values that are known, for one choice of the parameters.

use super::grid::MAX_CELLS;
use super::walk::{Batch, Line, Numbers, Spot};
use crate::rules::Part;
use rustc_hash::FxHashMap;

/// Set in a cell that has no value yet.
pub const PENDING: u32 = 1 << 31;
pub const UNSEEN: u32 = PENDING;
/// The position is waiting for its options.
pub const WAITING: u32 = PENDING | 1;

/// An array grows to take a position in if it then has no more cells than this for each value.
const CELLS_PER_VALUE: usize = 32;
const FREE_CELLS: usize = 1 << 10;

#[derive(Clone, Default)]
struct Array {
    sizes: Numbers,
    /// The first number changes fastest.
    cells: Vec<u32>,
}

impl Array {
    #[inline(always)]
    fn index(&self, numbers: &Numbers) -> Option<usize> {
        let is_inside = (numbers[0] < self.sizes[0])
            & (numbers[1] < self.sizes[1])
            & (numbers[2] < self.sizes[2]);
        is_inside.then(|| self.offset(numbers) as usize)
    }

    #[inline(always)]
    fn offset(&self, [x, y, z]: &Numbers) -> i64 {
        x.wrapping_add(self.sizes[0].wrapping_mul(y.wrapping_add(self.sizes[1].wrapping_mul(*z))))
    }
}

/// An array for each kind, and a map for the positions that lie far outside.
pub struct Store {
    arrays: Vec<Array>,
    outside: FxHashMap<Spot, u32>,
    count: usize,
}

impl Store {
    pub fn new(kinds: usize) -> Self {
        Self { arrays: vec![Array::default(); kinds], outside: FxHashMap::default(), count: 0 }
    }

    #[inline(always)]
    pub fn get(&self, spot: &Spot) -> u32 {
        let array = &self.arrays[spot.kind];
        match array.index(&spot.numbers) {
            Some(index) => array.cells[index],
            None => self.get_outside(spot),
        }
    }

    #[inline(never)]
    fn get_outside(&self, spot: &Spot) -> u32 {
        self.outside.get(spot).copied().unwrap_or(UNSEEN)
    }

    /// Visits the cell of one part of each option, with that option's item.
    #[inline(always)]
    pub fn for_each_cell<T>(
        &self,
        batch: &Batch<'_>,
        part: usize,
        items: &mut [T],
        visit: impl Fn(&mut T, u32),
    ) {
        let Part { kind, numbers } = &batch.parts[part];
        if numbers.len() > 1 {
            return items
                .iter_mut()
                .enumerate()
                .for_each(|(option, item)| visit(item, self.get(&batch.spot(part, option))));
        }
        let cells = &self.arrays[*kind].cells[..];
        for (item, &number) in items.iter_mut().zip(&batch.numbers[part][0]) {
            let outside = || self.get_outside(&Spot { kind: *kind, numbers: [number, 0, 0] });
            visit(
                item,
                usize::try_from(number)
                    .ok()
                    .and_then(|index| cells.get(index).copied())
                    .unwrap_or_else(outside),
            );
        }
    }

    /// The cells on a line, if all are in an array.
    #[inline(always)]
    pub fn along(&self, line: &Line, count: usize) -> Option<impl Iterator<Item = u32> + '_> {
        let array = &self.arrays[line.first.kind];
        array.index(&line.at(count - 1).numbers)?;
        let (first, step) = (array.index(&line.first.numbers)?, array.offset(&line.step) as usize);
        Some((0..count).map(move |index| array.cells[first.wrapping_add(index.wrapping_mul(step))]))
    }

    #[inline]
    pub fn set(&mut self, spot: &Spot, cell: u32) {
        self.count += usize::from(cell & PENDING == 0);
        if self.arrays[spot.kind].index(&spot.numbers).is_none() {
            let sizes = self.arrays[spot.kind].sizes;
            let size = |axis: usize| match spot.numbers[axis] {
                number if number < sizes[axis] => sizes[axis],
                number => number.saturating_add(number / 2 + 1),
            };
            self.reserve(
                spot.kind,
                std::array::from_fn(size),
                self.count.saturating_mul(CELLS_PER_VALUE).saturating_add(FREE_CELLS),
            );
        }
        let array = &mut self.arrays[spot.kind];
        match array.index(&spot.numbers) {
            Some(index) => array.cells[index] = cell,
            None => drop(self.outside.insert(*spot, cell)),
        }
    }

    pub fn sizes(&self, kind: usize) -> Numbers {
        self.arrays[kind].sizes
    }

    /// The array of each kind.
    pub fn cells_mut(&mut self) -> Vec<&mut [u32]> {
        self.arrays.iter_mut().map(|array| &mut array.cells[..]).collect()
    }

    /// How many positions are in the map.
    pub fn scattered(&self) -> usize {
        self.outside.len()
    }

    /// Widens a kind's array, unless it would have over `most` cells.
    pub fn reserve(&mut self, kind: usize, sizes: Numbers, most: usize) {
        let old = &self.arrays[kind];
        let sizes: Numbers = std::array::from_fn(|axis| sizes[axis].max(old.sizes[axis]));
        let cells = sizes.iter().copied().fold(1, i64::saturating_mul);
        let cells = usize::try_from(cells).unwrap_or(usize::MAX);
        if sizes == old.sizes || cells > most.min(2 * MAX_CELLS / self.arrays.len()) {
            return;
        }
        let mut new = Array { sizes, cells: vec![UNSEEN; cells] };
        for (row, cells) in (0..).zip(old.cells.chunks(old.sizes[0].max(1) as usize)) {
            let start = new.offset(&[0, row % old.sizes[1], row / old.sizes[1]]) as usize;
            new.cells[start..][..cells.len()].copy_from_slice(cells);
        }
        self.outside.retain(|spot, cell| {
            let index = new.index(&spot.numbers).filter(|_| spot.kind == kind);
            index.map(|index| new.cells[index] = *cell).is_none()
        });
        self.arrays[kind] = new;
    }
}
