//! Steps that a language lacks, or that could fail unnoticed there, as other steps.

use super::language::Language;
use crate::bounds::Bounds;
use crate::operators::{Binary::*, Unary};
use crate::range::Range;
use crate::term::Term;

/// A function on bits takes a wider number in two parts of this size.
const HALF: i128 = 1 << 63;
/// A higher power is not written out as a product.
const MOST_FACTORS: i128 = 4;

/// A term with the same value, if the top step of this one cannot be written as it is.
pub fn lowered(term: &Term, bounds: &Bounds, language: Language) -> Option<Term> {
    let is_typed = language != Language::Python;
    let unless_negative = |x: &Term, value: &dyn Fn(Term) -> Term| {
        x.with(Less, 0).choose(Term::Unknown, value(x.with(Max, 0)))
    };
    Some(match term {
        Term::Unary(function, x) => {
            let range = bounds.range(x);
            match function {
                Unary::Abs => return None,
                Unary::Isqrt if range.least < 0 => unless_negative(x, &|x| x.under(Unary::Isqrt)),
                Unary::Popcount | Unary::Lowbit if range.least < 0 => {
                    x.under(Unary::Abs).under(*function)
                }
                _ if range.least < 0 => x.with(Max, 0).under(*function),
                _ if is_typed && !Range::UNSIGNED.holds(range) && range.fits_128_bits() => {
                    in_halves(*function, x)?
                }
                _ => return None,
            }
        }
        Term::Binary(operator, x, y) => {
            let (left, right) = (bounds.range(x), bounds.range(y));
            let two_to = |y: &Term| Term::Number(2).with(Power, y);
            match (operator, &**y) {
                (Power | ShiftLeft | ShiftRight, _) if right.least < 0 => {
                    unless_negative(y, &|y| x.with(*operator, y))
                }
                _ if !is_typed => return None,
                (Power, &Term::Number(count @ 0..=MOST_FACTORS)) => {
                    (0..count).fold(Term::Number(1), |product, _| product.combine(Multiply, &**x))
                }
                (ShiftLeft, _) => x.combine(Multiply, two_to(y)),
                (ShiftRight, _) if !Range::UNSIGNED.holds(left) => {
                    x.with(Divide, two_to(&y.with(Min, left.magnitude().ilog2() as i128 + 1)))
                }
                (ShiftRight, _) if right.most > 63 && left.most < HALF => {
                    x.with(ShiftRight, y.with(Min, 63))
                }
                (ShiftRight, _) if right.most > 63 => {
                    y.with(Less, 64).choose(x.with(ShiftRight, y.with(Min, 63)), 0)
                }
                (Gcd, _) if left.or(right).least < 0 => {
                    x.under(Unary::Abs).with(Gcd, y.under(Unary::Abs))
                }
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn in_halves(function: Unary, x: &Term) -> Option<Term> {
    let (high, low) = (x.with(Divide, HALF), x.with(Remainder, HALF));
    let (of_high, of_low) = (high.under(function), low.under(function));
    let (has_high, has_only_high) = (high.as_truth(), high.as_truth().with(And, low.negated()));
    Some(match function {
        Unary::Popcount => of_high.with(Add, of_low),
        Unary::Bitlen => has_high.choose(of_high.with(Add, 63), of_low),
        Unary::Highbit => has_high.choose(of_high.with(Multiply, HALF), of_low),
        Unary::Ctz => has_only_high.choose(of_high.with(Add, 63), of_low),
        Unary::Lowbit => has_only_high.choose(of_high.with(Multiply, HALF), of_low),
        Unary::OddPart => x.with(Divide, x.under(Unary::Lowbit).with(Max, 1)),
        _ => return None,
    })
}
