//! Numerations that the lost positions suggest. In a game like Wythoff's they lie near a line, whose
//! slope is the rate at which the place values grow.

use super::sieve::DENSITY;
use crate::tables::Tabulation;
use grundy_formula::Numeration;
use itertools::Itertools;

/// By the length of a recurrence, from 2. A table has too few digits for larger coefficients.
const LARGEST_COEFFICIENTS: [u32; 3] = [9, 3, 2];
/// Fewer points tell no slope.
const FEWEST_POINTS: usize = 8;
/// A rate is near enough if half of the points are within so many times its size of its line.
const SPREAD: f64 = 1.5;
const MOST_SUGGESTED: usize = 2;

fn rate(numeration: Numeration) -> f64 {
    let (before, after) = numeration.weights().tuple_windows().last().unwrap_or((1, 1));
    after as f64 / before as f64
}

/// The lost positions of a table on two axes, if they are few.
pub fn sparse_losses(table: &Tabulation) -> Option<Vec<[i64; 2]>> {
    let [width, _] = table.grid.sizes[..] else { return None };
    let lost = table.grid.cells.iter().positions(|&cell| cell == 0);
    let lost = lost.map(|index| [index % width, index / width].map(|own| own as i64)).collect_vec();
    (lost.len() <= DENSITY * width).then_some(lost)
}

/// The likeliest first.
pub fn recurrences(lost: &[[i64; 2]]) -> Vec<Numeration> {
    let points =
        lost.iter().filter(|[a, b]| a < b).map(|&[a, b]| (a as f64, b as f64)).collect_vec();
    let all = (2..).zip(LARGEST_COEFFICIENTS).flat_map(|(length, largest)| {
        std::iter::repeat_n(0..=largest, length).multi_cartesian_product()
    });
    let with_distance = |numeration: Numeration| {
        let rate = rate(numeration);
        let offsets =
            points.iter().map(|(a, b)| b - rate * a).sorted_by(f64::total_cmp).collect_vec();
        // The line need not go through 0, so this is the width of the middle half.
        let width = offsets[3 * offsets.len() / 4] - offsets[offsets.len() / 4];
        (width <= SPREAD * rate).then_some((width / rate, numeration))
    };
    let all = all
        .take_while(|_| points.len() >= FEWEST_POINTS)
        .filter_map(|own| Numeration::recurrent(&own));
    let near = all.filter_map(with_distance).sorted_by(|a, b| a.0.total_cmp(&b.0));
    near.map(|own| own.1).take(MOST_SUGGESTED).collect()
}
