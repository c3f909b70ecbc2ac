//! The periodicity theorem of Guy and Smith, for any game whose positions are one number each.
//!
//! Call two numbers alike if they are equal, or both past the preperiod and a multiple of the period
//! apart. Say that no move raises a number, and that from some n on, the options of n and of
//! n + period are alike. If the table repeats as far as that n + period, it repeats for ever.

use crate::automaton::{Automaton, Track};
use crate::ending::Ending;
use crate::logic::{copy_of, owner, track, VALUE};
use crate::model::{Model, Step};
use crate::options::{Graphs, Scale};
use crate::refusal::{Obstacle, Result};
use crate::sum::Sum;
use crate::theorem::Method;
use crate::true_values::TrueValues;
use grundy_formula::{Binary, Term};
use grundy_rules::numbers::{Grid, Tabulator};
use grundy_rules::Goal;
use itertools::Itertools;
use std::cmp::Ordering;
use std::rc::Rc;

#[derive(Clone, Copy)]
struct Period {
    preperiod: u64,
    length: u64,
}

impl Period {
    /// The least number that is like n.
    fn reduce(self, n: u64) -> u64 {
        n.checked_sub(self.preperiod).map_or(n, |past| self.preperiod + past % self.length)
    }
}

impl Model {
    /// Proves a period from the first `known` values of each kind, if they suffice.
    ///
    /// # Panics
    /// Unless the tabulator was made from [`Instance::rules`](crate::Instance::rules) itself.
    pub fn prove_period(
        self: &Rc<Self>,
        ending: &Ending,
        tabulator: &mut Tabulator<'_>,
        known: usize,
        [preperiod, length]: [u64; 2],
    ) -> Result<Option<TrueValues>> {
        let (rules, period) = (self.rules(), Period { preperiod, length });
        assert!(ending.is_for(self) && std::ptr::eq(tabulator.rules(), rules) && length > 0);
        let (kinds, is_winner) = (0..rules.kinds.len(), tabulator.goal() == Goal::Winner);
        let is_fit = kinds.clone().all(|kind| rules.axes(kind).len() == 1)
            && self.logic.numeration.is_base();
        if !is_fit || (is_winner && rules.has_splits()) {
            return Err(Obstacle::Unstatable("a period of this game"));
        }
        let tables = kinds.map(|kind| tabulator.grid(kind, &[known]).or(Err(Obstacle::TooLarge)));
        let (tables, known, end): (Vec<Grid>, _, _) =
            (tables.try_collect()?, known as u64, preperiod + length);
        let repeats = |table: &Grid| {
            (0..known).all(|n| table.cells[n as usize] == table.cells[period.reduce(n) as usize])
        };
        if known < end || !tables.iter().all(repeats) {
            return Ok(None);
        }
        let is_late =
            Term::Number((known - period.length).into()).with(Binary::AtMost, Term::Variable(0));
        let exists_unlike = self.logic.any(self.exists.iter().map(|exists| {
            self.logic
                .combine(exists, &self.shifted(exists, 0, period.length.into())?, |x, y| x != y)
        }))?;
        let unlike = self.logic.any(
            self.steps.iter().map(|step| self.unlike(step, period)).chain([Ok(exists_unlike)]),
        )?;
        if !self.restrict(unlike, &is_late)?.is_empty() {
            return Ok(None);
        }
        let scale = if is_winner { Scale::Winner } else { Scale::Plain };
        let sets =
            tables.iter().map(|table| self.repeating(&table.cells, period, scale)).try_collect()?;
        let listed = |(kind, table): (usize, &Grid)| {
            let value = |&cell: &u32| if cell == Grid::ABSENT { 0 } else { cell.into() };
            let values = table.cells[..end as usize].iter().map(value).collect_vec();
            Some(self.instance.lift(kind, &Term::periodic(&values, preperiod as usize, 0)))
        };
        Ok(Some(TrueValues {
            model: self.clone(),
            graphs: Rc::new(Graphs { scale, sets }),
            method: Method::Period { preperiod, length },
            formulas: tables.iter().enumerate().map(listed).collect(),
        }))
    }

    /// The n for which n or n + period has an option in this step, and the other has none like it.
    fn unlike(&self, step: &Step, period: Period) -> Result<Automaton> {
        let (logic, length) = (&self.logic, i128::from(period.length));
        let part = |copy: usize| Term::Variable(copy_of(0, copy));
        let copies = 1..=step.kinds.len();
        for copy in copies.clone() {
            if !self
                .restrict(step.relation.clone(), &part(0).with(Binary::Less, part(copy)))?
                .is_empty()
            {
                return Err(Obstacle::Unstatable("a period where a move raises a number"));
            }
        }
        let same_kinds =
            self.steps.iter().filter(|other| other.from == step.from && other.kinds == step.kinds);
        let all = logic.any(same_kinds.map(|other| Ok(other.relation.clone())))?;
        let later = |set: &Automaton| self.shifted(set, 0, length);
        // The options of `own` that `other` has neither as they are, nor with one part moved by `shift`.
        let unmatched = |own: &Automaton, other: &Automaton, shift: i128| {
            copies.clone().try_fold(logic.without(own, other)?, |rest, copy| {
                let is_past = Term::Number(i128::from(period.preperiod) - shift.min(0))
                    .with(Binary::AtMost, part(copy));
                logic.without(&rest, &self.restrict(self.shifted(other, copy, shift)?, &is_past)?)
            })
        };
        let either = logic.or(
            &unmatched(&step.relation, &later(&all)?, length)?,
            &unmatched(&later(&step.relation)?, &all, -length)?,
        )?;
        logic.hide(either, |track| owner(track).1 > 0)
    }

    /// The tuples that are in the set once `shift` is added to one copy of the number.
    fn shifted(&self, set: &Automaton, copy: usize, shift: i128) -> Result<Automaton> {
        // Without a modulus, the track of the quotient is free.
        let own: Track = track(copy_of(0, copy));
        let moved = Sum::of_track(own).plus(1, &Sum::of_constant(shift))?;
        let equal = self.logic.relate(&moved, Ordering::is_eq, &Sum::of_track(own + 1))?;
        let set = set.renamed(|track| if track == own { own + 1 } else { track });
        self.logic.hide(self.logic.and(&set, &equal)?, |track| track == own + 1)
    }

    /// The table, repeated for ever. A state is the least number like the digits so far, and the value so far.
    fn repeating(&self, cells: &[u32], period: Period, scale: Scale) -> Result<Automaton> {
        let radix = u64::from(self.logic.numeration.radix());
        let largest = cells
            .iter()
            .filter(|&&cell| cell != Grid::ABSENT)
            .max()
            .map_or(0, |&cell| u64::from(cell));
        let step = |&(n, value): &(u64, u64), layer: usize, digit: u32| match layer {
            0 => Some((period.reduce(n * radix + u64::from(digit)), value)),
            _ => Some((n, value * radix + u64::from(digit))).filter(|&(_, value)| value <= largest),
        };
        let tracks = [track(0), track(VALUE)];
        let tracks = &tracks[..if scale == Scale::Winner { 1 } else { 2 }];
        self.logic
            .explore(tracks, (0, 0), step, |&(n, value)| u64::from(cells[n as usize]) == value)
    }
}
