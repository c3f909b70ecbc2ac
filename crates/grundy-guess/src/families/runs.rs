//! Runs of equal or rising values, whose starts are polynomial, geometric or linearly recurrent.

use super::{exceptions, linear, period, Effort, Family};
use crate::formula::{constant_bits, Binary, Closed, Expr, Function, Printer};
use crate::table::Table;
use itertools::{iproduct, Itertools};
use std::rc::Rc;

/// The later runs are left for the check.
const MOST_RUNS: usize = 400;
/// How many polynomials may take turns, and how many starts may come before them.
const MOST_STRANDS: usize = 4;
const MOST_IRREGULAR: usize = 6;

pub struct Runs;

impl Family for Runs {
    fn name(&self) -> &'static str {
        "runs"
    }

    fn propose(&self, table: &Table, _: Effort) -> Vec<Expr> {
        let Some((first, values)) = table.sequence() else { return Vec::new() };
        let runs = [0, 1, -1].into_iter().flat_map(|slope| with_slope(first, &values, slope));
        runs.chain(at_marks(first, &values)).collect()
    }
}

/// Formulas in which the value rises by `slope` at each step of a run.
fn with_slope(first: i64, values: &[i64], slope: i64) -> Vec<Expr> {
    let (mut starts, mut openings): (Vec<i128>, Vec<i64>) = (Vec::new(), Vec::new());
    let mut next = i128::from(first);
    for run in values.chunk_by(|a, b| a.checked_add(slope) == Some(*b)).take(MOST_RUNS) {
        starts.push(next);
        openings.push(run[0]);
        next += run.len() as i128;
    }
    let Some(opening) = period::shortest(&openings) else { return Vec::new() };

    let formula = |start: Rc<dyn Function>| {
        let n = Expr::Parameter(0);
        let run = Expr::Call(Rc::new(RunAt(start.clone())), vec![n.clone()]);
        let offset = n.clone().with(Binary::Subtract, Expr::Call(start.clone(), vec![run.clone()]));
        let body = Expr::sum([(1, opening.of(&[run])), (slope.into(), offset)]);
        // Winning and losing runs can only take turns.
        let opening_bits = if openings.iter().all(|value| matches!(value, 0 | 1)) && slope == 0 {
            1.0
        } else {
            opening.bits()
        };
        Closed::new(body)
            .costing(4.0 + 4.0 * slope.abs() as f64 + opening_bits + start.bits())
            .call(vec![n])
    };
    continuations(&starts).into_iter().map(formula).collect()
}

/// Formulas for two values, one of which comes only at the terms of a sequence.
fn at_marks(first: i64, values: &[i64]) -> Vec<Expr> {
    let counts = values.iter().sorted_unstable().dedup_with_count().sorted();
    let Some(((_, &rare), (_, &usual))) = counts.collect_tuple() else { return Vec::new() };
    let marks = (i128::from(first)..).zip(values).filter(|&(_, &value)| value == rare);
    let marks: Vec<i128> = marks.map(|(n, _)| n).take(MOST_RUNS).collect();
    let formula = |mark: Rc<dyn Function>| {
        let (n, bits) = (Expr::Parameter(0), 5.0 + mark.bits());
        let last_mark = Expr::Call(
            mark.clone(),
            vec![Expr::Call(Rc::new(RunAt(mark.clone())), vec![n.clone()])],
        );
        let body = last_mark.with(Binary::Equal, n.clone()).choose(rare.into(), usual.into());
        let wording = move |name: &str, names: &[&str], printer: &mut Printer| {
            let (n, mark) = (names[0], printer.function(&mark, 1));
            format!("{name}({n}) = {rare} if {n} is one of {mark}(0), {mark}(1), {mark}(2), ..., else {usual}")
        };
        Closed::new(body).costing(bits).worded(wording).call(vec![n])
    };
    continuations(&marks).into_iter().map(formula).collect()
}

fn continuations(terms: &[i128]) -> Vec<Rc<dyn Function>> {
    let mut ways: Vec<Rc<dyn Function>> = Vec::new();
    ways.extend(linear::fits(terms).into_iter().map(|found| found as Rc<dyn Function>));
    ways.extend(polynomial(terms).map(|found| Rc::new(found) as Rc<dyn Function>));
    ways
}

/// The shortest way to give the starts by polynomials of degree 2 or 3 that take turns.
fn polynomial(starts: &[i128]) -> Option<Closed> {
    let shapes = iproduct!(2..=3, 1..=MOST_STRANDS, 0..=MOST_IRREGULAR);
    let fits = shapes.filter_map(|(degree, strands, irregular)| {
        polynomial_of_shape(starts, degree, strands, irregular)
    });
    fits.min_by(|a, b| a.bits().total_cmp(&b.bits()))
}

fn polynomial_of_shape(
    starts: &[i128],
    degree: usize,
    strands: usize,
    irregular: usize,
) -> Option<Closed> {
    // Six times each coefficient, by power and then by strand.
    let mut coefficients: Vec<Vec<i128>> = vec![vec![0; strands]; 4];
    for index in irregular..irregular + strands {
        let strand: Vec<i128> = starts.get(index..)?.iter().step_by(strands).copied().collect();
        let found = interpolate(&strand, (index / strands) as i128, degree)?;
        for (by_strand, coefficient) in coefficients.iter_mut().zip(found) {
            by_strand[index % strands] = coefficient;
        }
    }
    let leading = &coefficients[degree];
    if leading[0] <= 0
        || !leading.iter().all_equal()
        || coefficients.iter().flatten().any(|item| item.abs() > 1 << 40)
    {
        return None;
    }

    let common = [6, 3, 2]
        .into_iter()
        .find(|factor| coefficients.iter().flatten().all(|item| item % factor == 0))
        .unwrap_or(1);
    let [lap, strand] = [Binary::Divide, Binary::Remainder]
        .map(|operator| Expr::Parameter(0).with(operator, strands as i64));
    let (mut total, mut bits): (Expr, f64) = (0.into(), 2.0 * (strands + degree) as f64);
    for by_strand in coefficients[..=degree].iter().rev() {
        let reduced: Vec<i128> = by_strand.iter().map(|item| item / common).collect();
        bits += reduced.iter().dedup().map(|&item| constant_bits(item)).sum::<f64>();
        total = total
            .with(Binary::Multiply, lap.clone())
            .with(Binary::Add, Expr::pick(&reduced, strand.clone()));
    }
    let rule = total.with(Binary::Divide, Expr::Constant(6 / common));
    let rises = |index: i128| rule.value(&[index]) < rule.value(&[index + 1]);
    if !(1 << 30..).take(strands).all(rises) {
        return None;
    }
    let head: Vec<i64> = starts[..irregular].iter().map(|&start| start as i64).collect();
    Some(Closed::new(exceptions::after_head(0, &head, rule)).costing(bits + 5.0 * irregular as f64))
}

/// Six times the coefficients, lowest first, of the polynomial that gives `terms` from `first` on.
/// It must be confirmed by two terms.
fn interpolate(terms: &[i128], first: i128, degree: usize) -> Option<[i128; 4]> {
    let mut differences = terms.to_vec();
    let mut total = [0_i128; 4];
    // Six times the binomial coefficient (x - first choose order), as a polynomial in x.
    let mut binomial: [i128; 4] = [6, 0, 0, 0];
    for order in 0..=degree as i128 {
        let leading = *differences.first()?;
        total = std::array::from_fn(|power| total[power] + leading * binomial[power]);
        differences = differences.windows(2).map(|pair| pair[1] - pair[0]).collect();
        let lower = |power: usize| if power == 0 { 0 } else { binomial[power - 1] };
        binomial = std::array::from_fn(|power| {
            (lower(power) - (first + order) * binomial[power]) / (order + 1)
        });
    }
    (differences.len() >= 2 && differences.iter().all(|&difference| difference == 0))
        .then_some(total)
}

/// The number of the run that a point is in, given where each starts.
struct RunAt(Rc<dyn Function>);

impl Function for RunAt {
    fn value(&self, arguments: &[i128]) -> Option<i128> {
        let has_started =
            |run: i128| self.0.value(&[run]).is_some_and(|start| start <= arguments[0]);
        let (mut run, mut stride): (i128, i128) = (0, 1);
        while has_started(stride) {
            stride *= 2;
        }
        while stride > 0 {
            if has_started(run + stride) {
                run += stride;
            }
            stride /= 2;
        }
        Some(run)
    }

    fn bits(&self) -> f64 {
        self.0.bits()
    }

    fn text(&self, name: &str, parameters: &[&str], printer: &mut Printer) -> String {
        let (start, n) = (printer.function(&self.0, 1), parameters[0]);
        format!("{name}({n}) = the largest j with {start}(j) <= {n}")
    }

    fn code(&self, printer: &mut Printer) -> String {
        let start = printer.function(&self.0, 1);
        if printer.is_rust() {
            format!(
                "let (mut run, mut stride) = (0, 1);\n\
                 while {start}(stride) <= a {{ stride *= 2; }}\n\
                 while stride > 0 {{\n    if {start}(run + stride) <= a {{ run += stride; }}\n    stride /= 2;\n}}\n\
                 run"
            )
        } else {
            format!(
                "Int run = 0, stride = 1;\n\
                 while ({start}(stride) <= a) stride *= 2;\n\
                 for (; stride > 0; stride /= 2)\n    if ({start}(run + stride) <= a) run += stride;\n\
                 return run;"
            )
        }
    }
}
