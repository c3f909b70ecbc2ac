//! Where two formulas that give one table differ beyond it.

use crate::table::{OnTable, Point, Table};
use crate::tuning::rivals::{PROBES, SCAN};
use grundy_formula::Term;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The nearest point found. Most that are tried are the table's own, stretched so as to keep any
/// order among the parameters.
pub fn disagreement(table: &Table, one: &Term, other: &Term) -> Option<Point> {
    let differ =
        |point: &Point| matches!((one.at(point), other.at(point)), (Some(a), Some(b)) if a != b);
    if table.sequence().is_some() {
        let last = *table.range(0).end();
        let next = (last..last.saturating_mul(SCAN.0)).take(SCAN.1);
        // Games change at powers of two more often than anywhere else.
        let powers =
            (last.max(1).ilog2() + 1..24).flat_map(|bits| [-1, 0, 1].map(|off| (1 << bits) + off));
        if let Some(point) = next.chain(powers).map(|n| [n, 0, 0]).find(differ) {
            return Some(point);
        }
    }
    let mut random = SplitMix64::seed_from_u64(1);
    PROBES.into_iter().find_map(|(stretch, count)| {
        let stretched = (0..count).map(|_| {
            let mut point = table.rows[random.random_range(0..table.rows.len())].at;
            let shift: i64 = random.random_range(0..stretch);
            for axis in table.sizes() {
                point[axis] = point[axis].saturating_mul(stretch).saturating_add(shift);
            }
            point
        });
        stretched.filter(differ).min_by_key(|point| table.depth(point))
    })
}
