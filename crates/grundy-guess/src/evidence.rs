//! Which of the proposed formulas, if any, a table bears out.

use crate::families::is_patchwork;
use crate::formula::{gap_bits, Expr};
use crate::table::{Point, Table};
use crate::{Doubt, Formula, Outcome};
use itertools::Itertools;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

const LEAST_ROWS: usize = 16;
/// With nothing found, a table of fewer rows is called too short.
const AMPLE_ROWS: usize = 50;
/// So few formulas are this short that one which fits is no accident, however dull the table.
const TRIVIAL_BITS: f64 = 24.0;
/// Any other must save this much on the best that plain compression does.
const MARGIN_BITS: f64 = 16.0;
/// A formula that is at most this much longer than the shortest is its rival.
const RIVAL_BITS: f64 = 8.0;
const MOST_RIVALS: usize = 6;
/// How much the table is stretched, and at how many points. A recurrence is slow far out.
const PROBES: [(i64, usize); 7] =
    [(2, 400), (3, 400), (5, 400), (16, 200), (300, 30), (1 << 20, 3), (1 << 36, 3)];

pub struct Jury<'a> {
    table: &'a Table,
    fitted_rows: usize,
    /// The table written out value by value.
    plain_bits: f64,
    /// The table under the best of some general codes.
    compressed_bits: f64,
    /// The shortest formulas that give the whole table, in order of length.
    fits: Vec<Formula>,
}

impl<'a> Jury<'a> {
    pub fn new(table: &'a Table, fitted: &Table) -> Self {
        let values: Vec<i64> = table.rows.iter().map(|row| row.value).collect();
        let distinct = values.iter().sorted_unstable().dedup().count();
        Self {
            table,
            fitted_rows: fitted.rows.len(),
            plain_bits: values.len() as f64 * (distinct.max(2) as f64).log2(),
            compressed_bits: compressed_bits(&values, distinct),
            fits: Vec::new(),
        }
    }

    pub fn hear(&mut self, family: &'static str, mut proposals: Vec<Expr>) {
        proposals.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
        for body in proposals {
            let is_in_the_race =
                self.fits.first().is_none_or(|best| body.bits() <= best.bits() + RIVAL_BITS);
            if is_in_the_race && body.never_overflows() && body.fits(self.table) {
                self.fits.push(Formula {
                    body,
                    family,
                    arity: self.table.arity(),
                    is_signed: self.table.rows.iter().any(|row| row.value < 0),
                    fitted: self.fitted_rows,
                    confirmed: self.table.rows.len() - self.fitted_rows,
                    table_bits: self.plain_bits,
                });
                self.fits.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
            }
        }
    }

    /// Whether there is no call for a longer search. A formula that only lists the cases of a
    /// parameter with several values may have a general form.
    pub fn is_satisfied(&self) -> bool {
        let has_several =
            |axis: usize| self.table.is_small(axis) && self.table.axes[axis].len() > 3;
        let may_generalise =
            |best: &Formula| best.body.has_unknown_cases() && (0..best.arity).any(has_several);
        self.table.rows.len() < LEAST_ROWS
            || self.fits.first().is_some_and(|best| {
                self.is_convincing(best) && !may_generalise(best) && !is_patchwork(best)
            })
    }

    pub fn outcome(self) -> Outcome {
        let too_short = |formulas: Vec<Formula>, extend_to: Vec<u64>| {
            Outcome::TooShort(Doubt { formulas, extend_to })
        };
        let Some(best) = self.fits.first().cloned() else {
            let is_short = self.table.rows.len() < AMPLE_ROWS;
            return if is_short {
                too_short(Vec::new(), self.extended())
            } else {
                Outcome::Nothing
            };
        };
        if !self.is_convincing(&best) {
            return too_short(vec![best], self.extended());
        }
        let rivals = self.fits[1..].iter().filter(|other| other.bits() <= best.bits() + RIVAL_BITS);
        for rival in rivals.take(MOST_RIVALS) {
            if let Some(point) = self.disagreement(&best.body, &rival.body) {
                let beyond = |axis: usize| {
                    (point[axis].saturating_add(point[axis] / 2)).max(*self.table.range(axis).end())
                        as u64
                };
                let extend_to = (0..best.arity).map(|axis| {
                    if self.table.is_small(axis) {
                        *self.table.range(axis).end() as u64
                    } else {
                        beyond(axis)
                    }
                });
                let extend_to: Vec<u64> = extend_to.collect();
                return too_short(vec![best, rival.clone()], extend_to);
            }
        }
        Outcome::Found(best)
    }

    fn is_convincing(&self, formula: &Formula) -> bool {
        let bits = formula.bits();
        self.table.rows.len() >= LEAST_ROWS
            && formula.confirmed > 0
            && 2.0 * bits + 8.0 <= self.plain_bits
            && (self.general_part(&formula.body).bits() <= TRIVIAL_BITS
                || bits + MARGIN_BITS <= self.compressed_bits)
    }

    /// A formula without the cases that arise only at the very start of the table.
    fn general_part<'e>(&self, mut body: &'e Expr) -> &'e Expr {
        let start = self.table.shortest_extent() / 20;
        while let Expr::If(test, _, otherwise) = body {
            let mut later = self.table.rows.iter().filter(|row| self.table.depth(&row.at) > start);
            if later.any(|row| test.at(&row.at) != Some(0)) {
                break;
            }
            body = otherwise;
        }
        body
    }

    /// The last value of each parameter in a table that is several times as large.
    fn extended(&self) -> Vec<u64> {
        let table = self.table;
        let has_sizes = table.sizes().next().is_some();
        let (factor, at_least): (u64, u64) =
            if table.sizes().count() <= 1 { (10, 100) } else { (3, 30) };
        let last = |axis: usize| {
            let last = *table.range(axis).end() as u64;
            if has_sizes && table.is_small(axis) {
                last
            } else {
                last.saturating_add((table.extent(axis) as u64).saturating_mul(factor - 1))
                    .max(at_least)
            }
        };
        (0..table.arity()).map(last).collect()
    }

    /// The nearest point found beyond the table where two formulas differ. The points are the
    /// table's own, stretched so as to keep any order among the parameters.
    fn disagreement(&self, one: &Expr, other: &Expr) -> Option<Point> {
        let mut random = SplitMix64::seed_from_u64(1);
        for (stretch, count) in PROBES {
            let mut found: Vec<Point> = Vec::new();
            for _ in 0..count {
                let mut point = self.table.rows[random.random_range(0..self.table.rows.len())].at;
                let shift: i64 = random.random_range(0..stretch);
                for axis in self.table.sizes() {
                    point[axis] = point[axis].saturating_mul(stretch).saturating_add(shift);
                }
                if matches!((one.at(&point), other.at(&point)), (Some(a), Some(b)) if a != b) {
                    found.push(point);
                }
            }
            if let Some(nearest) = found.into_iter().min_by_key(|point| self.table.depth(point)) {
                return Some(nearest);
            }
        }
        None
    }
}

/// The least of three codes: by how often each value occurs, each difference, and by runs.
fn compressed_bits(values: &[i64], distinct: usize) -> f64 {
    let differences = values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])).collect();
    let value_bits = (distinct.max(2) as f64 - 1.0).log2();
    let by_runs: f64 =
        values.chunk_by(|a, b| a == b).map(|run| gap_bits(run.len() as i128) + value_bits).sum();
    by_frequency(values.to_vec()).min(by_frequency(differences)).min(by_runs)
}

fn by_frequency(mut symbols: Vec<i64>) -> f64 {
    symbols.sort_unstable();
    let total = symbols.len() as f64;
    let bits = |same: &[i64]| same.len() as f64 * (total / same.len() as f64).log2() + total.log2();
    symbols.chunk_by(|a, b| a == b).map(bits).sum()
}
