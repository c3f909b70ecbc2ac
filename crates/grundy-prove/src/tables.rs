//! Tables of a game that grow as far as a budget allows.

use grundy_formula::Term;
use grundy_rules::numbers::{Grid, NumberRules, Position, Tabulator, FIRST_PARAMETER};
use grundy_rules::{Budget, Goal, PlayError, Trouble};
use itertools::Itertools;

const FEWEST_CELLS: usize = 16;

/// The values of one kind of position.
#[derive(Clone)]
pub struct Tabulation {
    pub grid: Grid,
    /// For each axis, whether no position lies beyond it.
    pub is_whole: Vec<bool>,
}

impl Tabulation {
    /// The same with 1 for every value but 0.
    pub fn of_winners(&self) -> Self {
        Self { grid: self.grid.clone().into_winners(), is_whole: self.is_whole.clone() }
    }

    /// How many axes it has.
    pub fn arity(&self) -> usize {
        self.grid.sizes.len()
    }

    /// The same with only one place on each axis that the values do not depend on. One axis is always left.
    pub fn without_idle_axes(&self) -> Self {
        let mut table = self.clone();
        for axis in (0..self.arity()).rev() {
            let is_last = table.grid.sizes.iter().filter(|&&size| size > 1).count() < 2;
            if let Some(cells) = (!is_last).then(|| table.flattened(axis)).flatten() {
                (table.grid.cells, table.grid.sizes[axis], table.is_whole[axis]) = (cells, 1, true);
            }
        }
        table
    }

    /// The one value on each line along an axis, if no line has two, and some have several positions.
    fn flattened(&self, axis: usize) -> Option<Vec<u32>> {
        let (stride, size): (usize, usize) =
            (self.grid.sizes[..axis].iter().product(), self.grid.sizes[axis]);
        let mut cells: Vec<u32> = vec![Grid::ABSENT; self.grid.cells.len() / size];
        for (index, &cell) in
            self.grid.cells.iter().enumerate().filter(|own| *own.1 != Grid::ABSENT)
        {
            let own = &mut cells[index / stride / size * stride + index % stride];
            if *own != Grid::ABSENT && *own != cell {
                return None;
            }
            *own = cell;
        }
        let lines = cells.iter().filter(|&&cell| cell != Grid::ABSENT).count();
        (2 * lines <= self.grid.positions()).then_some(cells)
    }

    /// With the axis of each of its parameters.
    pub fn for_guessing(&self) -> Option<(grundy_guess::Table, Vec<Term>)> {
        let Self { grid, .. } = self.without_idle_axes();
        let axes = (0..self.arity())
            .filter(|&axis| grid.sizes[axis] == self.grid.sizes[axis])
            .collect_vec();
        let row = |(point, value): (Vec<i64>, u32)| {
            (axes.iter().map(|&axis| point[axis]).collect_vec(), value.into())
        };
        let table = grundy_guess::Table::new(axes.len(), grid.rows().map(row)).ok()?;
        Some((table, axes.into_iter().map(Term::Variable).collect()))
    }
}

/// How large a table to make.
#[derive(Clone, Copy)]
pub struct Shape {
    /// For all the kinds together.
    pub cells: usize,
    /// The most values of any axis.
    pub side: usize,
    /// A parameter takes this many times fewer values than a number.
    pub ratio: usize,
    pub work: u64,
}

pub struct Tables<'r> {
    rules: &'r NumberRules,
    pub tabulator: Tabulator<'r>,
    /// For each kind and axis, how many values it can take at most.
    counts: Vec<Vec<usize>>,
}

impl<'r> Tables<'r> {
    pub fn new(rules: &'r NumberRules, goal: Goal, budget: &Budget) -> Self {
        let count = |bound: Option<i64>| {
            bound
                .and_then(|bound| usize::try_from(bound).ok())
                .unwrap_or(usize::MAX)
                .saturating_add(1)
        };
        let counts = (0..rules.kinds.len())
            .map(|kind| rules.upper_bounds(kind).into_iter().map(count).collect());
        Self {
            rules,
            tabulator: Tabulator::new(rules, goal, budget.part(0)),
            counts: counts.collect(),
        }
    }

    fn sizes(&self, side: usize, ratio: usize) -> Vec<Vec<usize>> {
        let of_kind = |(kind, counts): (usize, &Vec<usize>)| {
            let size = |(axis, &count): (usize, &usize)| match axis {
                ..FIRST_PARAMETER => side.min(count),
                _ => (side / ratio).max(side.min(8)).min(count),
            };
            self.rules.axes(kind).into_iter().zip(counts).map(size).collect()
        };
        self.counts.iter().enumerate().map(of_kind).collect()
    }

    /// A table for each kind: the largest of the shape for which the work suffices. There is none if
    /// it does not suffice for the smallest.
    pub fn make(&mut self, shape: Shape) -> Result<Vec<Tabulation>, PlayError> {
        let cells = |sizes: &[Vec<usize>]| {
            sizes
                .iter()
                .map(|own| own.iter().map(|&size| size as f64).product::<f64>())
                .sum::<f64>()
        };
        // Each step has about half the cells of the next, so little is lost when the work runs out.
        let mut steps: Vec<Vec<Vec<usize>>> = Vec::new();
        let mut most = shape.cells as f64;
        for side in std::iter::successors(Some(shape.side), |side| {
            Some(side - side.div_ceil(32)).filter(|&side| side > 0)
        }) {
            let sizes = self.sizes(side, shape.ratio);
            if cells(&sizes) <= most && most >= FEWEST_CELLS as f64 {
                most = cells(&sizes) / 2.0;
                steps.push(sizes);
            }
        }
        self.tabulator.budget().reset(shape.work);
        let mut tables: Vec<Tabulation> = Vec::new();
        for sizes in steps.iter().rev() {
            let table = |(kind, sizes): (usize, &Vec<usize>)| {
                let is_whole = sizes
                    .iter()
                    .zip(&self.counts[kind])
                    .map(|(size, count)| size == count)
                    .collect();
                Ok(Tabulation { grid: self.tabulator.grid(kind, sizes)?, is_whole })
            };
            match sizes.iter().enumerate().map(table).try_collect() {
                Ok(larger) => tables = larger,
                Err(PlayError { trouble: Trouble::OutOfWork, .. }) => break,
                Err(error) => return Err(error),
            }
        }
        Ok(tables)
    }

    /// Whether play is soon found to lead from a position back to it.
    pub fn comes_back(&mut self, start: &Position, work: u64) -> bool {
        const MOST_OPTIONS: usize = 64;
        self.tabulator.budget().reset(work);
        let mut seen: indexmap::IndexSet<Position> = indexmap::IndexSet::new();
        let mut from = *start;
        for next in 0.. {
            let mut count: usize = 0;
            let visit = |parts: &[Position]| {
                seen.extend(parts);
                count += 1;
                count == MOST_OPTIONS
            };
            let is_spent = self.tabulator.find_option(&from, visit).is_err()
                || self.tabulator.budget().spend(100 * count as u64).is_err();
            match seen.get_index(next) {
                Some(position) if !is_spent && !seen.contains(start) => from = *position,
                _ => break,
            }
        }
        seen.contains(start)
    }
}
