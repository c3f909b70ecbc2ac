//! Quotients, and multiples of a square root that are rounded down.

use crate::atoms::Form;
use crate::automaton::{Automaton, Track};
use crate::logic::Logic;
use crate::refusal::{Obstacle, Result};
use crate::sum::Sum;
use crate::terms::{Piece, QUOTIENT};
use grundy_formula::{Binary, Term, Unary};
use std::cmp::Ordering;

const ROOT: Obstacle = Obstacle::Unstatable("a square root");

impl Logic {
    /// x = quotient · y + remainder, with 0 ≤ remainder < y. The quotient is k or −1 − k for a natural k.
    pub fn divide(
        &self,
        operator: Binary,
        when: &Automaton,
        x: &Sum,
        y: &Sum,
        pieces: &mut Vec<Piece>,
    ) -> Result<()> {
        // y is a multiple of 1, at place 0, or of the modulus of a higher place.
        let of_modulus =
            (1..).zip(self.moduli()).find_map(|(place, own)| Some((place, y.over(own)?)));
        let of_one = y.as_constant().filter(|&factor| factor > 0).map(|factor| (0, factor));
        let (place, factor): (usize, i128) = of_modulus.or(of_one).ok_or(QUOTIENT)?;
        let (track, units) = (self.scratch(), self.scratch());
        let (quotients, inner) = (if place == 0 { x.top() } else { 0 }, place.saturating_sub(1));
        let (natural, mut remainder) = (Sum::split(track, quotients), Sum::split(units, inner));
        let fit = self.and(&self.domain(track, quotients)?, &self.domain(units, inner)?)?;
        let fit = self.and(&fit, &self.relate(&remainder, Ordering::is_lt, y)?)?;
        for (index, carry) in remainder.carries.iter_mut().enumerate().skip(inner) {
            *carry = if index + 1 == place {
                Some((0, factor))
            } else {
                y.carries[index].map(|(_, most)| (0, most))
            };
        }
        let is_natural = x
            .places
            .iter()
            .all(|form| form.constant >= 0 && form.coefficients.values().all(|&own| own > 0));
        let signed = [natural.clone(), Sum::of_constant(-1).plus(-1, &natural)?];
        for quotient in signed.into_iter().take(if is_natural { 1 } else { 2 }) {
            let mut product = quotient.times(factor)?;
            if place > 0 {
                product = Sum::of_form(product.places[0].clone(), place, None);
            }
            let result = if operator == Binary::Divide { quotient } else { remainder.clone() };
            let exact =
                self.and(&fit, &self.relate(x, Ordering::is_eq, &product.plus(1, &remainder)?)?)?;
            let exact = self.hide(exact, |own| own >= track && !result.uses(own))?;
            self.add(pieces, self.and(when, &exact)?, result)?;
        }
        Ok(())
    }

    /// `isqrt(d * x * x)`, where U(k + 2) = m·U(k + 1) + U(k) and √d is a fraction times √(m² + 4).
    /// That root is 2γ + m − 2, with the γ of [`Self::beatty`].
    pub fn root(&self, term: &Term) -> Result<Vec<Piece>> {
        let (Some((radicand, x)), &[m, 1]) = (term.times_root(), self.numeration.coefficients())
        else {
            return Err(ROOT);
        };
        let m = i128::from(m);
        // √d = whole / (m² + 4) · √(m² + 4).
        let (square, whole) = (m * m + 4, (radicand * (m * m + 4)).isqrt());
        if whole * whole != radicand * square {
            return Err(ROOT);
        }
        let parts = [2 * whole, (m - 2) * whole, square];
        let common =
            parts.iter().fold(0, |all, &own| Binary::Gcd.apply(all, own.abs()).unwrap_or(1));
        let [of_gamma, of_one, divisor] = parts.map(|own| own / common);
        let ((track, when), floor) = (self.on_a_track(&x.under(Unary::Abs))?, self.scratch());
        let is_floor =
            self.beatty(m, &Form::default().plus(of_gamma, &Form::of_track(track))?, floor)?;
        let has_floor = self.hide(is_floor.clone(), |own| own == floor)?;
        if !self.without(&Automaton::constant(true), &has_floor)?.is_empty() {
            return Err(ROOT);
        }
        let sum = Sum::of_track(floor).plus(of_one, &Sum::of_track(track))?;
        let (when, mut pieces) = (self.and(&is_floor, &when)?, Vec::new());
        self.divide(Binary::Divide, &when, &sum, &Sum::of_constant(divisor), &mut pieces)?;
        Ok(pieces)
    }

    /// Where a number a is ⌊γ·n⌋, for γ = (2 − m + √(m² + 4)) / 2. That is so if a ends in an even
    /// number of zeros, and a with one more zero is a + m·n.
    fn beatty(&self, m: i128, n: &Form, a: Track) -> Result<Automaton> {
        let longer = self.scratch();
        // The digit that a must have next, and after a's first digit, whether its last zeros are odd.
        let step = |&(next, is_odd): &(u32, Option<bool>), layer: usize, digit: u32| match layer {
            0 if digit != next => None,
            0 if digit == 0 => Some((0, is_odd.map(|own| !own))),
            0 => Some((0, Some(false))),
            _ => Some((digit, is_odd)),
        };
        let pairs = self.explore(&[a, longer], (0, None), step, |&(next, is_odd)| {
            next == 0 && is_odd != Some(true)
        })?;
        let gap = Form::of_track(longer).plus(-1, &Form::of_track(a))?.plus(-m, n)?;
        self.hide(self.and(&pairs, &self.compare(&gap, Ordering::is_eq)?)?, |own| own == longer)
    }
}
