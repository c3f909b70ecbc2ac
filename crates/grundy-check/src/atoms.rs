//! The automata that all others are made from.

use crate::automaton::{Automaton, Space, Track};
use crate::refusal::{Obstacle, Result};
use grundy_formula::{Numeration, Prefix};
use std::cmp::Ordering;
use std::collections::BTreeMap;

/// A comparison has about as many states as its constant and its coefficients add up to.
const LARGEST_CONSTANT: i128 = 64;
const LARGEST_COEFFICIENT: i128 = 1 << 20;
/// A larger constant is written on this track.
const CONSTANT: Track = Track::MAX;

/// A constant plus multiples of tracks.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Form {
    /// None is 0.
    pub coefficients: BTreeMap<Track, i128>,
    pub constant: i128,
}

impl Form {
    pub fn of_track(track: Track) -> Self {
        Self { coefficients: BTreeMap::from([(track, 1)]), constant: 0 }
    }

    pub fn of_constant(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    /// `self + factor * other`.
    pub fn plus(&self, factor: i128, other: &Self) -> Result<Self> {
        let add = |own: i128, more: i128| {
            factor
                .checked_mul(more)
                .and_then(|more| own.checked_add(more))
                .ok_or(Obstacle::TooLarge)
        };
        let mut sum = Self { constant: add(self.constant, other.constant)?, ..self.clone() };
        for (&track, &coefficient) in &other.coefficients {
            let own = sum.coefficients.entry(track).or_default();
            *own = add(*own, coefficient)?;
        }
        sum.coefficients.retain(|_, coefficient| *coefficient != 0);
        Ok(sum)
    }
}

impl Space {
    /// Where `holds` is true of how the form compares with 0.
    pub fn compare(&self, form: &Form, holds: fn(Ordering) -> bool) -> Result<Automaton> {
        if form.coefficients.is_empty() {
            return Ok(Automaton::constant(holds(form.constant.cmp(&0))));
        } else if form
            .coefficients
            .values()
            .any(|own| !(-LARGEST_COEFFICIENT..LARGEST_COEFFICIENT).contains(own))
        {
            return Err(Obstacle::TooLarge);
        } else if !(-LARGEST_CONSTANT..=LARGEST_CONSTANT).contains(&form.constant) {
            let size = self.finite(
                &[CONSTANT],
                [vec![form.constant.checked_abs().ok_or(Obstacle::TooLarge)?]],
            )?;
            let form = Form { constant: 0, ..form.clone() }
                .plus(form.constant.signum(), &Form::of_track(CONSTANT))?;
            return self
                .hide(self.and(&self.compare(&form, holds)?, &size)?, |track| track == CONSTANT);
        }
        let (tracks, coefficients): (Vec<Track>, Vec<i64>) = form
            .coefficients
            .iter()
            .map(|(&track, &coefficient)| (track, coefficient as i64))
            .unzip();
        let constant = form.constant as i64;
        let adding: i64 = coefficients.iter().filter(|&&own| own > 0).sum();
        let taking: i64 = coefficients.iter().filter(|&&own| own < 0).sum();

        // A state is the sum over the digits so far, or the sign once that is settled. With k digits
        // to come, each track gains less than U(k), so no sum beyond the coefficients' comes back.
        let step = |state: &Result<Prefix, Ordering>, layer: usize, digit: u32| {
            let Ok(before) = *state else { return Some(*state) };
            let sum = if layer == 0 { self.numeration.shifted(before) } else { before };
            let sum = sum.plus(coefficients[layer] * i64::from(digit));
            let (least, most) = sum.bounds();
            let sign = match layer + 1 == tracks.len() {
                true if least + taking >= 0 && least + constant > 0 => Ordering::Greater,
                true if most + adding <= 0 && most + constant < 0 => Ordering::Less,
                _ => return Some(Ok(sum)),
            };
            holds(sign).then_some(Err(sign))
        };
        let accepts = |state: &Result<Prefix, Ordering>| {
            holds(state.map_or_else(|sign| sign, |sum| (sum.number() + constant).cmp(&0)))
        };
        self.explore(&tracks, Ok(Prefix::default()), step, accepts)
    }

    /// These tuples of numbers that are not negative.
    pub fn finite(
        &self,
        tracks: &[Track],
        tuples: impl IntoIterator<Item = Vec<i128>>,
    ) -> Result<Automaton> {
        // A trie, in which a column of zeros leads from the root back to it.
        let mut edges: BTreeMap<(usize, u32), usize> =
            (0..tracks.len()).map(|node| ((node, 0), (node + 1) % tracks.len())).collect();
        let mut ends: Vec<bool> = vec![false; tracks.len()];
        for tuple in tuples {
            let digits: Vec<Vec<u32>> =
                tuple.iter().map(|&number| self.numeration.digits(number)).collect();
            let mut node: usize = 0;
            for place in (1..=digits.iter().map(Vec::len).max().unwrap_or(0)).rev() {
                for own in &digits {
                    let digit = own.len().checked_sub(place).map_or(0, |index| own[index]);
                    node = *edges.entry((node, digit)).or_insert(ends.len());
                    ends.resize(ends.len().max(node + 1), false);
                }
            }
            ends[node] = true;
        }
        self.explore(
            tracks,
            0,
            |&node, _, digit| edges.get(&(node, digit)).copied(),
            |&node| ends[node],
        )
    }

    /// A 1 followed by a multiple of `stride` zeros.
    pub fn powers(&self, track: Track, stride: u32) -> Result<Automaton> {
        let step = |zeros: &Option<u32>, _, digit: u32| match (*zeros, digit) {
            (_, 0) => Some(zeros.map(|zeros| (zeros + 1) % stride)),
            (None, 1) => Some(Some(0)),
            _ => None,
        };
        self.explore(&[track], None, step, |&zeros| zeros == Some(0))
    }

    /// The numbers that have this digit after any leading zeros. 0 has none.
    pub fn having_digit(&self, track: Track, wanted: u32) -> Result<Automaton> {
        let step = |&(has_begun, is_found): &(bool, bool), _, digit: u32| {
            let has_begun = has_begun || digit > 0;
            Some((has_begun, is_found || (has_begun && digit == wanted)))
        };
        self.explore(&[track], (false, false), step, |&(_, is_found)| is_found)
    }

    /// An automaton on binary columns, each given as its tracks' bits with the first track's highest.
    pub fn bitwise(
        &self,
        tracks: &[Track],
        step: impl Fn(u32, u32) -> Option<u32>,
        accepts: impl Fn(u32) -> bool,
    ) -> Result<Automaton> {
        if self.numeration != Numeration::BINARY {
            return Err(Obstacle::Unstatable("bit operations beside digits of another base"));
        }
        let step = |&(state, column): &(u32, u32), layer: usize, bit: u32| match 2 * column + bit {
            column if layer + 1 == tracks.len() => Some((step(state, column)?, 0)),
            column => Some((state, column)),
        };
        self.explore(tracks, (0, 0), step, |&(state, _)| accepts(state))
    }
}
