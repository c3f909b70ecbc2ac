//! Wins and losses on either side of a conic, such as a line of irrational slope.

use super::exceptions;
use crate::family::{Context, Family};
use crate::length::{constant_bits, function};
use crate::table::{OnTable, Point, Row, Table};
use crate::tuning::quadratic::{
    LARGEST_CONSTANT, LARGEST_LINEAR_WEIGHT, LARGEST_PARAMETER, LARGEST_SQUARE_WEIGHT,
};
use grundy_formula::{Binary, Term};
use itertools::{iproduct, Itertools};

pub struct Boundaries;

impl Family for Boundaries {
    fn name(&self) -> &'static str {
        "quadratic boundaries"
    }

    fn propose(&self, table: &Table, _: Context<'_>) -> Vec<Term> {
        if table.arity() != 2 || !table.is_win_or_lose() || table.sizes().count() < 2 {
            return Vec::new();
        }
        let [a, b] = [0, 1].map(Term::Variable);
        let ordered = [Binary::Min, Binary::Max].map(|operator| a.combine(operator, b.clone()));
        let least = table.least(0).min(table.least(1));
        // Games often make an exception of equal heaps, or of an empty one.
        let lines = [a.combine(Binary::Equal, b.clone()), ordered[0].combine(Binary::Equal, least)];
        let constant_on = |line: &Term| {
            let on_it = table.rows.iter().filter(|row| {
                line.at(&row.at) == Some(1) && !exceptions::is_in_corner(table, &row.at)
            });
            Some((line.clone(), on_it.map(|row| row.value).all_equal_value().ok()?))
        };
        let constant_lines: Vec<(Term, i64)> = lines.iter().filter_map(constant_on).collect();

        let mut proposals: Vec<Term> = Vec::new();
        for (left_out, axes) in iproduct!(constant_lines.iter().powerset(), [[a, b], ordered]) {
            let counts = |point: &Point| {
                !exceptions::is_in_corner(table, point)
                    && left_out.iter().all(|(line, _)| line.at(point) == Some(0))
            };
            for conic in conics(&along_boundary(table, &axes, counts)) {
                let rule = function(2, conic.test(), conic.bits()).call(axes.clone());
                let with_lines = left_out
                    .iter()
                    .fold(rule, |rest, (line, value)| line.select((*value).into(), rest));
                proposals.extend(exceptions::patched(table, with_lines));
            }
            if !proposals.is_empty() {
                break;
            }
        }
        proposals
    }
}

/// The rows beside one of the other outcome, in the coordinates `axes`, and scattered.
fn along_boundary(table: &Table, axes: &[Term; 2], counts: impl Fn(&Point) -> bool) -> Vec<Row> {
    let mut rows: Vec<Row> = Vec::new();
    for &Row { at: at @ [a, b, _], value } in &table.rows {
        if a.max(b) > LARGEST_PARAMETER {
            continue;
        }
        let mut neighbours =
            [[a - 1, b, 0], [a + 1, b, 0], [a, b - 1, 0], [a, b + 1, 0]].into_iter();
        if neighbours.any(|other| table.get(&other) == Some(1 - value) && counts(&other))
            && counts(&at)
        {
            let [x, y] = axes.each_ref().map(|axis| axis.at(&at).unwrap_or(0) as i64);
            rows.push(Row { at: [x, y, 0], value });
        }
    }
    rows.sort_by_key(|row| (row.at[0] * 7919 + row.at[1] * 104_729) % 1009);
    rows
}

/// The few shortest conics that have the wins on their positive side, and the losses not.
fn conics(rows: &[Row]) -> Vec<Conic> {
    let mut found: Vec<Conic> = Vec::new();
    if rows.len() < 8 {
        return found;
    }
    let (square, linear) = (
        -LARGEST_SQUARE_WEIGHT..=LARGEST_SQUARE_WEIGHT,
        -LARGEST_LINEAR_WEIGHT..=LARGEST_LINEAR_WEIGHT,
    );
    for (xx, xy, yy, x1, y1) in
        iproduct!(square.clone(), square.clone(), square, linear.clone(), linear)
    {
        let (mut least, mut most) = (-LARGEST_CONSTANT, LARGEST_CONSTANT);
        for &Row { at: [x, y, _], value } in rows {
            let rest = (xx * x + xy * y + x1) * x + (yy * y + y1) * y;
            if value == 1 {
                least = least.max(1 - rest);
            } else {
                most = most.min(-rest);
            }
            if least > most {
                break;
            }
        }
        if least <= most {
            found.push(Conic([xx, xy, yy, x1, y1, 0.clamp(least, most)]));
        }
    }
    found.sort_by(|a, b| a.bits().total_cmp(&b.bits()));
    found.truncate(4);
    found
}

/// Whether these weights on x², xy, y², x, y and 1 give a positive sum.
struct Conic([i64; 6]);

impl Conic {
    fn bits(&self) -> f64 {
        let of_weight = |weight: i64| {
            if weight == 0 {
                0.0
            } else {
                constant_bits(i128::from(weight.abs()) + 1)
            }
        };
        8.0 + self.0.into_iter().map(|weight| 1.0 + of_weight(weight)).sum::<f64>()
    }

    fn test(&self) -> Term {
        let [x, y] = [0, 1].map(Term::Variable);
        let square = |side: &Term| side.with(Binary::Multiply, side);
        let terms =
            [square(&x), x.combine(Binary::Multiply, y.clone()), square(&y), x, y, 1.into()];
        let side = |sign: i64| {
            Term::sum(self.0.iter().map(|weight| (sign * weight).max(0).into()).zip(terms.clone()))
        };
        side(-1).combine(Binary::Less, side(1))
    }
}
