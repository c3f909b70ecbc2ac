//! The terms of the rule language as automata. Whatever can fail, such as a division by a variable,
//! is refused, so rules that are stated have no fault anywhere.

use crate::atoms::Form;
use crate::automaton::{Automaton, Track};
use crate::logic::{is_scratch, Logic};
use crate::refusal::{Obstacle, Result};
use crate::sum::Sum;
use grundy_formula::{Binary, Linear, Term, Unary};
use grundy_rules::numbers::Set;
use itertools::{iproduct, Itertools};
use std::cmp::Ordering;

/// The most ones that are counted, and the most members of a set that are listed.
const LARGEST_COUNT: i128 = 130;
const MOST_LISTED: usize = 4096;
/// Logarithms are compared as 2 to the power of this much more, so that `bitlen(n) - 1` stays whole.
pub const HEADROOM: i128 = 3;

const PRODUCT: Obstacle = Obstacle::Unstatable("a product of variables");
pub const QUOTIENT: Obstacle =
    Obstacle::Unstatable("a division by anything but a positive constant");

/// Where some numbers on its scratch tracks meet `when`, a term equals `sum`. Some piece always does.
pub struct Piece {
    pub when: Automaton,
    pub sum: Sum,
}

impl Logic {
    /// Where a term is not 0.
    pub fn holds(&self, term: &Term) -> Result<Automaton> {
        match term {
            Term::Number(number) => Ok(Automaton::constant(*number != 0)),
            Term::Binary(Binary::And, x, y) => self.and(&self.holds(x)?, &self.holds(y)?),
            Term::Binary(Binary::Or, x, y) => self.or(&self.holds(x)?, &self.holds(y)?),
            Term::Binary(operator, x, y) if operator.compares() => self.comparison(*operator, x, y),
            Term::If(test, then, otherwise) => {
                let test = self.holds(test)?;
                self.or(
                    &self.and(&test, &self.holds(then)?)?,
                    &self.without(&self.holds(otherwise)?, &test)?,
                )
            }
            _ => self.comparison(Binary::Unequal, term, &Term::Number(0)),
        }
    }

    /// The term with the body of each function that does not call itself in place of its calls.
    pub fn without_calls(&self, term: &Term) -> Result<Term> {
        let parts: Vec<Term> = term.parts().map(|part| self.without_calls(part)).try_collect()?;
        match term {
            Term::Call(function, _) if !function.is_recursive() => {
                // A call fails with any of its arguments, even one that the body does not need.
                parts
                    .iter()
                    .filter(|part| part.can_fail())
                    .try_for_each(|part| self.pieces(part).map(drop))?;
                self.without_calls(&function.body().of(&parts))
            }
            _ => {
                let mut parts = parts.into_iter();
                Ok(term.map(|_| parts.next().unwrap_or(Term::Unknown)))
            }
        }
    }

    /// Where a term is in a set.
    pub fn member(&self, member: &Term, set: &Set) -> Result<Automaton> {
        let is_at_most = |x: &Term, y: &Term| self.holds(&x.with(Binary::AtMost, y));
        let equals = |item: &Term| self.holds(&member.with(Binary::Equal, item));
        let radix = i128::from(self.numeration.radix());
        match (set, set.constants(MOST_LISTED)) {
            (Set::Range(first, last), _) => {
                self.and(&is_at_most(first, member)?, &is_at_most(member, last)?)
            }
            (_, Some(constants)) => {
                self.any(constants.into_iter().map(|item| equals(&item.into())))
            }
            (Set::List(items), _) => self.any(items.iter().map(equals)),
            (Set::Powers(Term::Number(base), last), _) if self.numeration.is_base() => {
                let stride = (1..127).find(|&stride| radix.checked_pow(stride) == Some(*base));
                let stride = stride.ok_or(Obstacle::Unstatable("the powers of two bases"))?;
                self.and(
                    &self.natural_in(member, |track| self.powers(track, stride))?,
                    &is_at_most(member, last)?,
                )
            }
            (Set::Digits(number), _) if self.numeration.is_base() && radix == 10 => {
                if !self.holds(&number.with(Binary::Less, 0))?.is_empty() {
                    return Err(Obstacle::Unstatable("the digits of what may be negative"));
                }
                let with = |digit: u32| {
                    let having =
                        self.natural_in(number, |track| self.having_digit(track, digit))?;
                    self.and(&having, &equals(&i128::from(digit).into())?)
                };
                self.any((0..10).map(with).chain([self.and(&equals(number)?, &equals(&0.into())?)]))
            }
            (Set::Powers(..), _) => Err(Obstacle::Unstatable("these powers")),
            (Set::Digits(_), _) => {
                Err(Obstacle::Unstatable("decimal digits beside those of another base"))
            }
            (Set::Divisors(_), _) => Err(Obstacle::Unstatable("divisors")),
            (Set::Primes(_), _) => Err(Obstacle::Unstatable("primes")),
        }
    }

    /// Whether the premises make a term at least 1.
    pub fn is_positive(&self, term: &Term) -> Result<bool> {
        let is_too_small = self.holds(&term.with(Binary::Less, 1))?;
        Ok(self
            .any(
                self.premises.iter().map(|premise| self.and(&is_too_small, &self.holds(premise)?)),
            )?
            .is_empty())
    }

    /// A comparison of a quotient with a constant, put without the division: x / y ≥ c where x ≥ c·y.
    fn without_quotient(&self, operator: Binary, left: &Term, right: &Term) -> Option<Term> {
        let is_on_the_left = matches!(right, Term::Number(_));
        let (side, &Term::Number(constant)) =
            (if is_on_the_left { (left, right) } else { (right, left) })
        else {
            return None;
        };
        let with = |other: Term| {
            if is_on_the_left {
                other.with(operator, constant)
            } else {
                left.with(operator, other)
            }
        };
        match side {
            Term::If(test, then, otherwise) => {
                Some(test.choose(with(Term::clone(then)), with(Term::clone(otherwise))))
            }
            Term::Binary(Binary::Divide, x, y) if self.is_positive(y) == Ok(true) => {
                let [below, above] = [constant.checked_sub(1)?, constant.checked_add(1)?];
                let is_under = |bound: i128| x.with(Binary::Less, y.with(Binary::Multiply, bound));
                Some(is_under(constant).choose(
                    with(below.into()),
                    is_under(above).choose(with(constant.into()), with(above.into())),
                ))
            }
            _ => None,
        }
    }

    pub fn any(&self, sets: impl IntoIterator<Item = Result<Automaton>>) -> Result<Automaton> {
        sets.into_iter().try_fold(Automaton::constant(false), |all, set| self.or(&all, &set?))
    }

    fn comparison(&self, operator: Binary, x: &Term, y: &Term) -> Result<Automaton> {
        let holds: fn(Ordering) -> bool = match operator {
            Binary::Less => Ordering::is_lt,
            Binary::AtMost => Ordering::is_le,
            Binary::Equal => Ordering::is_eq,
            _ => Ordering::is_ne,
        };
        // Against a constant, a count of ones need go only one further.
        let pieces = |side: &Term, other: &Term| match (ones_of(side), other) {
            (Some(number), &Term::Number(bound @ 0..LARGEST_COUNT)) => {
                self.counted(&number, |count| (count + 1).min(bound as u32 + 1), bound as u32 + 2)
            }
            _ => self.pieces(side),
        };
        let (left, right) = match (pieces(x, y), pieces(y, x)) {
            (Ok(left), Ok(right)) => (left, right),
            (Err(obstacle), _) | (_, Err(obstacle)) => {
                if let Some(linear) =
                    (obstacle == QUOTIENT).then(|| self.without_quotient(operator, x, y)).flatten()
                {
                    return self.holds(&linear);
                }
                let [x, y] = [x, y].map(|side| power_of_two(side, HEADROOM).ok_or(obstacle));
                (self.pieces(&x?)?, self.pieces(&y?)?)
            }
        };
        self.any(iproduct!(&left, &right).map(|(x, y)| {
            let related = self.and(&x.when, &self.relate(&x.sum, holds, &y.sum)?)?;
            self.hide(self.and(&related, &y.when)?, is_scratch)
        }))
    }

    /// Where a term is not negative, and is in the set that `set` makes for a track.
    fn natural_in(
        &self,
        term: &Term,
        set: impl Fn(Track) -> Result<Automaton>,
    ) -> Result<Automaton> {
        let (track, when) = self.on_a_track(term)?;
        self.hide(self.and(&when, &set(track)?)?, is_scratch)
    }

    /// A new track, and where it equals the term. That is nowhere if the term is negative.
    pub fn on_a_track(&self, term: &Term) -> Result<(Track, Automaton)> {
        let (pieces, track) = (self.pieces(term)?, self.scratch());
        let when = self.any(pieces.iter().map(|Piece { when, sum }| {
            let equal = self.relate(sum, Ordering::is_eq, &Sum::of_track(track))?;
            self.hide(self.and(when, &equal)?, |other| is_scratch(other) && other != track)
        }))?;
        Ok((track, when))
    }

    /// Adds a piece, without the scratch tracks that its sum no longer needs.
    pub fn add(&self, pieces: &mut Vec<Piece>, when: Automaton, sum: Sum) -> Result<()> {
        if !when.is_empty() {
            pieces.push(Piece {
                when: self.hide(when, |track| is_scratch(track) && !sum.uses(track))?,
                sum,
            });
        }
        Ok(())
    }

    fn pieces(&self, term: &Term) -> Result<Vec<Piece>> {
        use Binary::*;
        let whole = |sum: Sum| Ok(vec![Piece { when: Automaton::constant(true), sum }]);
        let negative = |x: &Term| Term::Number(0).with(Subtract, x);
        match term {
            Term::Number(number) => whole(Sum::of_constant(*number)),
            Term::Variable(variable) => whole(self.variable(*variable)),
            Term::If(test, then, otherwise) => self.choice(test, then, otherwise),
            Term::Item(list, index) => self.item(list, index),
            Term::Call(..) | Term::Recur(_) => Err(Obstacle::Unstatable("a recursion")),
            Term::Inverse(..) => Err(Obstacle::Unstatable("an inverse")),
            Term::Unknown => Err(Obstacle::Unstatable("an open case")),
            Term::Apply(..) | Term::Each(..) | Term::Local(_) => {
                Err(Obstacle::Unstatable("a list"))
            }
            Term::Unary(function, x) => match function {
                Unary::Abs => self.choice(&x.with(Less, 0), &negative(x), x),
                Unary::Lowbit => self.pieces(&x.with(BitAnd, negative(x))),
                Unary::Highbit => self.highest_bit(x),
                Unary::Isqrt => self.root(term),
                Unary::Popcount | Unary::Ctz | Unary::Bitlen => {
                    Err(Obstacle::Unstatable("a count of bits"))
                }
                _ => Err(Obstacle::Unstatable(function.name())),
            },
            Term::Binary(operator, x, y) => match (operator, &**x, &**y) {
                (Less | AtMost | Equal | Unequal | And | Or, ..) => {
                    self.choice(term, &1.into(), &0.into())
                }
                (Min, x, y) => self.choice(&x.with(Less, y), x, y),
                (Max, x, y) => self.choice(&x.with(Less, y), y, x),
                (ShiftLeft, x, &Term::Number(places @ 0..127)) => {
                    self.pieces(&x.with(Multiply, 1 << places))
                }
                (ShiftRight, x, &Term::Number(places @ 0..127)) => {
                    self.pieces(&x.with(Divide, 1 << places))
                }
                (ShiftLeft | ShiftRight, ..) => Err(Obstacle::Unstatable("a shift by a variable")),
                (Power, x, &Term::Number(count @ 1..=4)) => {
                    self.pieces(&(1..count).fold(x.clone(), |product, _| product.with(Multiply, x)))
                }
                (Power, ..) => Err(Obstacle::Unstatable("a power")),
                (Gcd, ..) => Err(Obstacle::Unstatable("gcd")),
                (BitAnd, x, &Term::Number(mask @ (1 | 3 | 7))) => {
                    self.pieces(&x.with(Remainder, mask + 1))
                }
                (Xor | BitAnd | BitOr, x, y) => self.bit_operation(*operator, x, y),
                (Remainder, x, &Term::Number(modulus @ 1..LARGEST_COUNT)) => self.arithmetic(
                    Remainder,
                    &self.congruent(x, modulus as u32)?,
                    &self.pieces(y)?,
                ),
                (Add | Subtract | Multiply | Divide | Remainder, x, y) => {
                    self.arithmetic(*operator, &self.pieces(x)?, &self.pieces(y)?)
                }
            },
        }
    }

    fn choice(&self, test: &Term, then: &Term, otherwise: &Term) -> Result<Vec<Piece>> {
        let (test, mut pieces) = (self.holds(test)?, Vec::new());
        for Piece { when, sum } in self.pieces(then)? {
            self.add(&mut pieces, self.and(&when, &test)?, sum)?;
        }
        for Piece { when, sum } in self.pieces(otherwise)? {
            self.add(&mut pieces, self.without(&when, &test)?, sum)?;
        }
        Ok(pieces)
    }

    fn item(&self, list: &[i128], index: &Term) -> Result<Vec<Piece>> {
        let (track, when) = self.on_a_track(index)?;
        let (is_before, last) = (self.holds(&index.with(Binary::Less, 0))?, list.len() - 1);
        let mut pieces: Vec<Piece> = Vec::new();
        self.add(&mut pieces, is_before, Sum::of_constant(list[0]))?;
        for item in list.iter().copied().unique() {
            let places =
                list.iter().positions(|&other| other == item).map(|place| vec![place as i128]);
            let mut places = self.finite(&[track], places)?;
            if item == list[last] {
                let beyond = Form::of_track(track).plus(-1, &Form::of_constant(last as i128))?;
                places = self.or(&places, &self.compare(&beyond, Ordering::is_gt)?)?;
            }
            self.add(&mut pieces, self.and(&when, &places)?, Sum::of_constant(item))?;
        }
        Ok(pieces)
    }

    fn arithmetic(&self, operator: Binary, left: &[Piece], right: &[Piece]) -> Result<Vec<Piece>> {
        let mut pieces: Vec<Piece> = Vec::new();
        for (x, y) in iproduct!(left, right) {
            let when = self.and(&x.when, &y.when)?;
            self.budget.spend(100)?;
            let sum = match (operator, x.sum.as_constant(), y.sum.as_constant()) {
                _ if when.is_empty() => continue,
                (Binary::Add, ..) => x.sum.plus(1, &y.sum)?,
                (Binary::Subtract, ..) => x.sum.plus(-1, &y.sum)?,
                (Binary::Multiply, Some(factor), _) => y.sum.times(factor)?,
                (Binary::Multiply, _, factor) => x.sum.times(factor.ok_or(PRODUCT)?)?,
                _ => {
                    self.divide(operator, &when, &x.sum, &y.sum, &mut pieces)?;
                    continue;
                }
            };
            self.add(&mut pieces, when, sum)?;
        }
        Ok(pieces)
    }

    /// Something that leaves the same remainder as the term, in which ones are counted only that far.
    fn congruent(&self, term: &Term, modulus: u32) -> Result<Vec<Piece>> {
        let Linear { others, .. } = Linear::of(term);
        match (term, ones_of(term)) {
            (_, Some(number)) => self.counted(&number, |count| (count + 1) % modulus, modulus),
            (
                Term::Binary(operator @ (Binary::Add | Binary::Subtract | Binary::Multiply), x, y),
                _,
            ) if !others.is_empty() => self.arithmetic(
                *operator,
                &self.congruent(x, modulus)?,
                &self.congruent(y, modulus)?,
            ),
            _ => self.pieces(term),
        }
    }

    /// What `next` makes of 0 when it is applied once for each 1 in a natural number. That is below `end`.
    fn counted(&self, number: &Term, next: impl Fn(u32) -> u32, end: u32) -> Result<Vec<Piece>> {
        let (track, when) = self.on_a_track(number)?;
        let mut pieces: Vec<Piece> = Vec::new();
        for total in 0..end {
            let step = |count: u32, bit: u32| Some(if bit == 1 { next(count) } else { count });
            let counted = self.bitwise(&[track], step, |count| count == total)?;
            self.add(&mut pieces, self.and(&when, &counted)?, Sum::of_constant(total.into()))?;
        }
        Ok(pieces)
    }

    fn highest_bit(&self, number: &Term) -> Result<Vec<Piece>> {
        let ((track, when), result) =
            (self.on_a_track(&number.with(Binary::Max, 0))?, self.scratch());
        let step = |has_begun: u32, column: u32| {
            let (bit, kept) = (column >> 1, column & 1);
            (kept == bit & !has_begun).then_some(has_begun | bit)
        };
        let mut pieces: Vec<Piece> = Vec::new();
        let when = self.and(&when, &self.bitwise(&[track, result], step, |_| true)?)?;
        self.add(&mut pieces, when, Sum::of_track(result))?;
        Ok(pieces)
    }

    /// A negative x has the bits of −1 − x, all flipped.
    fn bit_operation(&self, operator: Binary, x: &Term, y: &Term) -> Result<Vec<Piece>> {
        let apply = |x: u32, y: u32| u32::from(operator.apply(x.into(), y.into()) == Ok(1));
        let signed = |term: &Term| -> Result<[(u32, (Track, Automaton)); 2]> {
            Ok([
                (0, self.on_a_track(term)?),
                (1, self.on_a_track(&Term::Number(-1).with(Binary::Subtract, term))?),
            ])
        };
        let (left, right, mut pieces) = (signed(x)?, signed(y)?, Vec::new());
        for ((x_sign, (x, x_when)), (y_sign, (y, y_when))) in iproduct!(&left, &right) {
            let (result, sign) = (self.scratch(), apply(*x_sign, *y_sign));
            let step = |_, column: u32| {
                (apply(column >> 2 ^ x_sign, column >> 1 & 1 ^ y_sign) == column & 1 ^ sign)
                    .then_some(0)
            };
            let bits = self.bitwise(&[*x, *y, result], step, |_| true)?;
            let bits = self.hide(self.and(&bits, x_when)?, |track| track == *x)?;
            let natural = Sum::of_track(result);
            let sum = if sign == 0 { natural } else { Sum::of_constant(-1).plus(-1, &natural)? };
            self.add(&mut pieces, self.and(&bits, y_when)?, sum)?;
        }
        Ok(pieces)
    }
}

/// The natural number whose ones a term counts.
fn ones_of(term: &Term) -> Option<Term> {
    match term {
        Term::Unary(Unary::Popcount, x) => Some(x.under(Unary::Abs)),
        Term::Unary(Unary::Ctz | Unary::Bitlen, _) => {
            Some(power_of_two(term, 0)?.with(Binary::Subtract, 1))
        }
        _ => None,
    }
}

/// 2 to the power of `term + more`, if that is whole and can be put without a logarithm.
pub fn power_of_two(term: &Term, more: i128) -> Option<Term> {
    let power = |exponent: i128| (0..127).contains(&exponent).then(|| Term::Number(1 << exponent));
    let inner = |part: &Term| power_of_two(part, more);
    let if_positive = |x: &Term, value: Term| {
        Some(x.with(Binary::Less, 1).choose(1, value).with(Binary::Multiply, power(more)?))
    };
    match term {
        Term::Number(exponent) => power(exponent.checked_add(more)?),
        Term::Unary(Unary::Ctz, x) => if_positive(x, x.under(Unary::Lowbit)),
        Term::Unary(Unary::Bitlen, x) => {
            if_positive(x, x.under(Unary::Highbit).with(Binary::Multiply, 2))
        }
        Term::If(test, then, otherwise) => Some(test.choose(inner(then)?, inner(otherwise)?)),
        Term::Binary(operator, x, y) => match (operator, &**x, &**y) {
            (Binary::Min | Binary::Max, x, y) => Some(inner(x)?.with(*operator, inner(y)?)),
            (Binary::Add, x, Term::Number(y)) | (Binary::Add, Term::Number(y), x) => {
                power_of_two(x, more.checked_add(*y)?)
            }
            (Binary::Subtract, x, Term::Number(y)) => power_of_two(x, more.checked_sub(*y)?),
            _ if operator.compares() => Some(term.choose(inner(&1.into())?, inner(&0.into())?)),
            _ => None,
        },
        _ => None,
    }
}
