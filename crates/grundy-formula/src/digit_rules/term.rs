//! Digit rules as a recursive function of the language.

use super::{DigitRules, Output, START};
use crate::numeration::Numeration;
use crate::operators::Binary::*;
use crate::term::{Function, Term};

/// The arguments are below this, unless the digits can be read from the right.
const END: i128 = 1 << 63;

impl DigitRules {
    /// The same function as a term, whose variables are its arguments.
    pub fn term(&self) -> Term {
        let arguments = Term::variables_up_to(self.arity);
        let reader = match &self.output {
            Output::ByState(values) if self.numeration.is_base() => {
                return list(values.iter().copied(), self.last_state().call(arguments));
            }
            Output::ByState(values) => self.reader_by_state(values),
            Output::Row { is_exponent, may_end } => self.reader_of_row(*is_exponent, may_end),
        };
        let has_row = matches!(self.output, Output::Row { .. });
        let places =
            self.numeration.digits(END - 1).len() + if has_row { self.padding() } else { 0 };
        let start = [places, START].map(|number| Term::Number(number as i128));
        let value = reader
            .call(start.into_iter().chain(arguments.clone()))
            .combine(Subtract, i128::from(has_row));
        Term::conjunction(arguments.iter().map(|number| number.with(Less, END)))
            .choose(value, Term::Unknown)
    }

    fn names(&self, first: &[&str]) -> Vec<String> {
        let numbers = (0..self.arity as u8).map(|index| char::from(b'a' + index).to_string());
        first.iter().map(|&name| name.to_owned()).chain(numbers).collect()
    }

    fn after(&self, state: &Term, digits: impl Iterator<Item = Term>) -> Term {
        let radix = self.radix() as i128;
        let index = digits
            .fold(state.clone(), |all, digit| all.combine(Multiply, radix).combine(Add, digit));
        list(self.next.iter().flatten().map(|&state| state as i64), index)
    }

    /// In a base, the state after a number follows from that after all its digits but the last.
    fn last_state(&self) -> Function {
        let (numbers, radix) = (Term::variables_up_to(self.arity), self.radix() as i128);
        let before = Term::Recur(numbers.iter().map(|number| number.with(Divide, radix)).collect());
        let after = self.after(&before, numbers.iter().map(|number| number.with(Remainder, radix)));
        let is_start = Term::conjunction(numbers.iter().map(Term::negated));
        Function::new(&self.names(&[]), is_start.choose(START as i128, after))
    }

    /// The weight of the next place, where variable 0 says how many places are left. Those beyond
    /// 64 bits all count as the largest `u64`, which no argument reaches.
    fn weight(&self) -> Term {
        let weights = self.numeration.weights().take_while(|&weight| weight < u64::MAX.into());
        let weights = weights.chain([u64::MAX.into()]).collect();
        Term::Item(weights, Term::Variable(0).with(Subtract, 1).into())
    }

    /// For each argument of a reader, its next digit and what is left of it.
    fn digits(&self) -> (Vec<Term>, Vec<Term>) {
        let place = Term::Variable(0).with(Subtract, 1);
        let split = |number: Term| match self.numeration {
            Numeration::BINARY => (number.with(ShiftRight, &place).with(BitAnd, 1), number),
            _ => {
                let digit = number.with(Divide, self.weight()).with(Min, self.radix() as i128 - 1);
                (digit, number.with(Remainder, self.weight()))
            }
        };
        (2..2 + self.arity).map(Term::Variable).map(split).unzip()
    }

    fn again(state: Term, rests: &[Term]) -> Term {
        Term::Recur([&[Term::Variable(0).with(Subtract, 1), state], rests].concat().into())
    }

    fn reader_by_state(&self, values: &[i64]) -> Function {
        let ([places, state], (digits, rests)) = ([0, 1].map(Term::Variable), self.digits());
        let again = Self::again(self.after(&state, digits.into_iter()), &rests);
        let body = places.negated().choose(list(values.iter().copied(), state), again);
        Function::new(&self.names(&["places", "state"]), body)
    }

    /// Gives 1 more than the rest of the row that leads to an end, or 0 if none does. Two rows never
    /// lead to one state, as a position would then have two values.
    fn reader_of_row(&self, is_exponent: bool, may_end: &[bool]) -> Function {
        let ([places, state], (digits, rests)) = ([0, 1].map(Term::Variable), self.digits());
        let place = places.with(Subtract, 1);
        let worth = match self.numeration {
            _ if is_exponent => place,
            Numeration::BINARY => Term::Number(2).with(Power, place),
            _ => self.weight().with(Less, u64::MAX).choose(self.weight(), Term::Unknown),
        };
        let mut body = Term::Number(0);
        for digit in (0..self.radix() as i128).rev() {
            let column = digits.iter().cloned().chain([digit.into()]);
            let rest = Self::again(self.after(&state, column), &rests);
            let value = if digit == 0 {
                rest.clone()
            } else {
                rest.with(Add, worth.combine(Multiply, digit))
            };
            body = rest.as_truth().choose(value, body);
        }
        let ends = list(may_end.iter().map(|&may| may.into()), state.clone());
        let body = state.negated().choose(0, places.negated().choose(ends, body));
        let mut function = Function::new(&self.names(&["places", "state"]), body);
        function.calls_never_meet = true;
        function
    }
}

fn list(items: impl Iterator<Item = i64>, index: Term) -> Term {
    Term::Item(items.map(i128::from).collect(), index.into())
}
