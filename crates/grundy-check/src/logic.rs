//! Variables as tracks, and comparisons of their sums.
//!
//! With a modulus P, which is linear in some parameters and at least 1, any other variable is
//! `quotient`·P + `remainder` with `remainder` < P, on two tracks. Then `n % P` is linear too. With
//! a second modulus inside the first, each remainder is split by that in the same way.

use crate::atoms::Form;
use crate::automaton::{Automaton, Space, Track};
use crate::refusal::{Obstacle, Result};
use crate::sum::{Sum, MOST_MODULI, PLACES};
use grundy_formula::{Linear, Term};
use grundy_rules::numbers::{FIRST_PARAMETER, MAX_PARTS, VARIABLES};
use rustc_hash::FxHashMap;
use std::cell::{Cell, RefCell};
use std::cmp::Ordering;
use std::ops::Deref;

/// The variable for a position's value. It is never split by a modulus.
pub const VALUE: usize = VARIABLES;
const SLOTS: usize = VARIABLES + 1;
/// A variable has a copy for the position, and one for each part that a move leaves.
const COPIES: usize = MAX_PARTS + 1;
const FIRST_SCRATCH: Track = (PLACES * SLOTS * COPIES) as Track;
/// A sum of remainders may be up to this many times P. A comparison takes a case for each multiple.
const LARGEST_CARRY: i128 = 200;

pub fn copy_of(variable: usize, copy: usize) -> usize {
    variable + SLOTS * copy
}

/// The track of a variable, or of its units with the quotients on the next ones. Copies are adjacent,
/// so going from one copy to another keeps the order of the tracks.
pub fn track(variable: usize) -> Track {
    (PLACES * (variable % SLOTS * COPIES + variable / SLOTS)) as Track
}

/// The variable and the copy that a track belongs to.
pub fn owner(track: Track) -> (usize, usize) {
    (track as usize / PLACES / COPIES, track as usize / PLACES % COPIES)
}

pub fn is_scratch(track: Track) -> bool {
    track >= FIRST_SCRATCH
}

/// The same place of another copy of the same variable.
pub fn on_copy(own: Track, copy: usize) -> Track {
    track(copy_of(owner(own).0, copy)) + own % PLACES as Track
}

/// The set with another copy of the position's numbers in place of the first.
pub fn at_copy(set: &Automaton, copy: usize) -> Automaton {
    set.renamed(|track| if owner(track).0 < FIRST_PARAMETER { on_copy(track, copy) } else { track })
}

pub struct Logic {
    space: Space,
    /// From the inner one. Each is there as it was given, and on its tracks.
    moduli: Vec<(Linear, Sum)>,
    /// Conditions on the parameters, of which one holds wherever there is a position.
    pub premises: Vec<Term>,
    next_scratch: Cell<Track>,
    /// By a number's first track and its highest place.
    domains: RefCell<FxHashMap<(Track, usize), Automaton>>,
}

impl Deref for Logic {
    type Target = Space;

    fn deref(&self) -> &Space {
        &self.space
    }
}

fn names(modulus: &Linear, variable: usize) -> bool {
    modulus.variables.iter().any(|&(own, _)| own == variable)
}

impl Logic {
    pub fn new(space: Space) -> Self {
        Self {
            space,
            moduli: Vec::new(),
            premises: vec![1.into()],
            next_scratch: Cell::new(FIRST_SCRATCH),
            domains: RefCell::default(),
        }
    }

    /// With one more modulus, around any that it has. Its automata say nothing of the parameters for
    /// which that is below 1.
    pub fn with_modulus(
        mut self,
        modulus: &Linear,
        parameters: std::ops::Range<usize>,
    ) -> Result<Self> {
        let is_fit = |(variable, coefficient): &(usize, i64)| {
            parameters.contains(variable) && *coefficient > 0
        };
        if modulus.variables.is_empty()
            || !modulus.others.is_empty()
            || !modulus.variables.iter().all(is_fit)
        {
            return Err(Obstacle::Unstatable("a modulus that is no sum of parameters"));
        }
        let mut inner = self.moduli.iter().flat_map(|(inner, _)| &inner.variables);
        if self.moduli.len() == MOST_MODULI || !inner.all(|&(own, _)| names(modulus, own)) {
            return Err(Obstacle::Unstatable("moduli that are not one inside another"));
        }
        let (index, mut sum) = (self.moduli.len(), Sum::of_constant(modulus.constant));
        self.moduli.push((modulus.clone(), sum.clone()));
        for &(variable, coefficient) in &modulus.variables {
            sum = sum.plus(coefficient.into(), &self.variable(variable))?;
        }
        self.moduli[index].1 = sum;
        Ok(self)
    }

    /// From the inner one.
    pub fn moduli(&self) -> impl ExactSizeIterator<Item = &Sum> {
        self.moduli.iter().map(|(_, sum)| sum)
    }

    /// A track that is not in use, and above all that are. So are those of its quotients.
    pub fn scratch(&self) -> Track {
        self.next_scratch.replace(self.next_scratch.get() + PLACES as Track)
    }

    /// A parameter is split only by the moduli that do not name it. It is small beside the others.
    pub fn variable(&self, variable: usize) -> Sum {
        if variable % SLOTS == VALUE {
            return Sum::of_track(track(variable));
        }
        let quotients = self.moduli.iter().take_while(|(own, _)| !names(own, variable)).count();
        let mut sum = Sum::split(track(variable), quotients);
        for (carry, (modulus, _)) in sum.carries.iter_mut().zip(&self.moduli).skip(quotients) {
            *carry = 1_i128.checked_sub(modulus.constant.min(0)).map(|most| (0, most));
        }
        sum
    }

    /// What a sum stands for, with these numbers on the tracks.
    pub fn number(&self, sum: &Sum, on: &impl Fn(Track) -> i128) -> Option<i128> {
        let top = sum.top();
        let add = |all: i128, (&track, own): (&Track, &i128)| {
            all.checked_add(own.checked_mul(on(track))?)
        };
        let highest =
            sum.places[top].coefficients.iter().try_fold(sum.places[top].constant, add)?;
        let Some(index) = top.checked_sub(1) else { return Some(highest) };
        let modulus = self.number(&self.moduli[index].1, on)?;
        highest.checked_mul(modulus)?.checked_add(self.number(&sum.below_top(), on)?)
    }

    /// What is on each track of a variable, where the variables have these values.
    pub fn on_tracks(
        &self,
        variable: usize,
        value: impl Fn(usize) -> i128,
    ) -> Option<Vec<(Track, i128)>> {
        let mut places: Vec<i128> = vec![value(variable)];
        for (modulus, _) in self.moduli[..self.variable(variable).top()].iter().rev() {
            let add = |all: i128, &(own, factor): &(usize, i64)| {
                all.checked_add(value(own).checked_mul(factor.into())?)
            };
            let modulus = modulus.variables.iter().try_fold(modulus.constant, add)?;
            places.splice(..1, [places[0].checked_rem(modulus)?, places[0] / modulus]);
        }
        Some((track(variable)..).zip(places).collect())
    }

    /// Where the tracks of a number with so many quotients stand for a number: each remainder is
    /// below its modulus.
    pub fn domain(&self, units: Track, quotients: usize) -> Result<Automaton> {
        let Some(index) = quotients.checked_sub(1) else { return Ok(Automaton::constant(true)) };
        if let Some(known) = self.domains.borrow().get(&(units, quotients)) {
            return Ok(known.clone());
        }
        let is_below =
            self.relate(&Sum::split(units, index), Ordering::is_lt, &self.moduli[index].1)?;
        let domain = self.and(&self.domain(units, index)?, &is_below)?;
        self.domains.borrow_mut().insert((units, quotients), domain.clone());
        Ok(domain)
    }

    /// Where `holds` is true of how `left` compares with `right`. Outside the domain it means nothing.
    pub fn relate(
        &self,
        left: &Sum,
        holds: fn(Ordering) -> bool,
        right: &Sum,
    ) -> Result<Automaton> {
        let gap = left.plus(-1, right)?;
        let top = gap.top();
        let Some(index) = top.checked_sub(1) else { return self.compare(&gap.places[0], holds) };
        let (quotient, remainder) = (&gap.places[top], gap.below_top());
        let carry = gap.carries[index]
            .filter(|&(least, most)| -LARGEST_CARRY <= least && most <= LARGEST_CARRY);
        let (least, most) =
            carry.ok_or(Obstacle::Unstatable("a quotient beside the number that was divided"))?;
        let quotient_against = |count: i128, holds: fn(Ordering) -> bool| {
            self.compare(&quotient.plus(-1, &Form::of_constant(count))?, holds)
        };
        let mut all = Automaton::constant(false);
        if holds(Ordering::Greater) {
            all = quotient_against(-least, Ordering::is_gt)?;
        }
        if holds(Ordering::Less) {
            all = self.or(&all, &quotient_against(-most, Ordering::is_lt)?)?;
        }
        // The cases are many, so each is kept to the domain, where most are simple.
        let mut domain = Automaton::constant(true);
        for &units in gap.places[0].coefficients.keys() {
            if quotient.coefficients.contains_key(&(units + top as Track)) {
                domain = self.and(&domain, &self.domain(units, top)?)?;
            }
        }
        for count in -most..=-least {
            let exact = self.relate(&remainder, holds, &self.moduli[index].1.times(-count)?)?;
            let exact = self.and(&domain, &exact)?;
            if !exact.is_empty() {
                all =
                    self.or(&all, &self.and(&exact, &quotient_against(count, Ordering::is_eq)?)?)?;
            }
        }
        Ok(all)
    }
}
