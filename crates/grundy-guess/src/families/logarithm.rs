//! Values that are all powers of two, as in coin games, or all one less.

use super::{edges, search};
use crate::family::{Context, Family};
use crate::table::Table;
use crate::tuning::logarithm::LEAST_LARGEST;
use grundy_formula::{Binary, Term};

pub struct Logarithm;

impl Family for Logarithm {
    fn name(&self) -> &'static str {
        "powers of two"
    }

    fn propose(&self, table: &Table, context: Context<'_>) -> Vec<Term> {
        let with_offset = |offset: i64| {
            // The exponent −1 gives 0.
            let exponents = table.with_values(|value| {
                match u64::try_from(value.checked_add(offset)?).ok()? {
                    0 => Some(-1),
                    power => power.is_power_of_two().then(|| power.ilog2().into()),
                }
            })?;
            let exponent = context.shortest_of(
                &[context.quick, &[&edges::Edges, &search::PLAIN]].concat(),
                &exponents,
            )?;
            // The shorter of the two has no value where the exponent is negative.
            Some([false, true].map(|is_guarded| raised(&exponent, offset, is_guarded)))
        };
        let is_large = table.rows.iter().any(|row| row.value >= LEAST_LARGEST);
        [0, 1].into_iter().filter(|_| is_large).filter_map(with_offset).flatten().collect()
    }
}

fn raised(exponent: &Term, offset: i64, is_guarded: bool) -> Term {
    let power = || Term::Number(2).with(Binary::Power, exponent).combine(Binary::Subtract, offset);
    match exponent {
        Term::If(test, then, otherwise) => {
            test.select(raised(then, offset, is_guarded), raised(otherwise, offset, is_guarded))
        }
        Term::Unknown => Term::Unknown,
        Term::Number(..0) => (-offset).into(),
        _ if is_guarded => exponent.with(Binary::Less, 0).choose(-offset, power()),
        _ => power(),
    }
}
