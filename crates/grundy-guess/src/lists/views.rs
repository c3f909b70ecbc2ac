//! The views of a sample in order of size, one for each content.

use super::items::ItemFunction;
use super::vocabulary::{length, Step, Word, STEPS};
use crate::fingerprint;
use crate::tuning::lists::{LARGEST_ITEM, TRIES_PER_VIEW};
use grundy_formula::{print_term, Term};
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use std::hash::Hash;

/// A list for each row of the sample.
#[derive(Default, Hash)]
pub struct Lists {
    items: Vec<i32>,
    ends: Vec<u32>,
}

impl Lists {
    /// `add` adds the items of a row. `None` if it fails, or an item is too large to add up.
    pub fn of(
        rows: usize,
        mut add: impl FnMut(usize, &mut Vec<i32>) -> Option<()>,
    ) -> Option<Self> {
        let mut lists = Self::default();
        for row in 0..rows {
            add(row, &mut lists.items)?;
            lists.ends.push(lists.items.len() as u32);
        }
        lists.items.shrink_to_fit();
        let largest = lists.items.iter().map(|item| item.unsigned_abs()).max()?;
        (u64::from(largest) <= 4 * LARGEST_ITEM).then_some(lists)
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[i32] {
        let start = row.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.items[start as usize..self.ends[row] as usize]
    }

    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn has_empty_row(&self) -> bool {
        (0..self.rows()).any(|row| self.row(row).is_empty())
    }

    /// A function of each item. `numbers` has the givens of each row, after room for the item.
    pub fn mapped(&self, function: &ItemFunction, numbers: &[Vec<i32>]) -> Option<Self> {
        let (mut items, mut variables): (Vec<i32>, Vec<i32>) =
            (Vec::with_capacity(self.items.len()), Vec::new());
        for (row, numbers) in numbers.iter().enumerate() {
            variables.clone_from(numbers);
            for &item in self.row(row) {
                items.push(function.value(item, &mut variables)?);
            }
        }
        Some(Self { items, ends: self.ends.clone() })
    }
}

pub struct View {
    pub term: Term,
    pub size: usize,
    pub lists: Lists,
    pub has_letters: bool,
    /// Whether it is empty for some input, in the sample or not.
    pub may_vanish: bool,
    /// The same number for views that are made alike, but for one choice between twins.
    pub family: Option<u64>,
    /// What its last step did with an item function.
    pub last_use: Option<Use>,
}

/// What a step does with an item function.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Use {
    Map,
    Filter,
    RunLengths,
    Places,
    /// For each start of the view, how many more of its items pass than fail.
    Balances,
}

#[derive(Clone, Copy)]
enum Way<'a> {
    Step(&'a Word<Step>),
    Items(&'a ItemFunction, Use),
}

/// A number that a test shares with its twins.
pub fn twin_of(test: &ItemFunction) -> Option<u64> {
    test.twin().map(|subject| {
        fingerprint(print_term(subject, &vec!["x"; 1 + subject.variables().max().unwrap_or(0)]))
    })
}

impl View {
    /// The family of what one of some ways makes of it. `index` tells the view and `way` the way from
    /// others, and `twin` is what the way shares with its twins.
    pub fn family_after(&self, index: usize, way: u64, twin: Option<u64>) -> Option<u64> {
        match self.family {
            Some(family) => Some(fingerprint((family, way))),
            None => twin.map(|twin| fingerprint((index, twin, true))),
        }
    }
}

impl Way<'_> {
    fn size(self) -> usize {
        match self {
            Self::Step(step) => step.size,
            Self::Items(function, Use::Map) => function.size,
            Self::Items(function, Use::Filter | Use::RunLengths) => function.size + 1,
            Self::Items(function, Use::Places | Use::Balances) => function.size + 2,
        }
    }

    fn suits(self, view: &View) -> bool {
        match self {
            Self::Step(step) => {
                (step.is_total || !view.may_vanish)
                    && (step.on_letters.is_some() || !view.has_letters)
            }
            Self::Items(function, how) => {
                function.is_for_letters == view.has_letters && view.last_use != Some(how)
            }
        }
    }

    fn twin(self) -> Option<u64> {
        match self {
            Self::Step(step) => step.twin.map(fingerprint),
            Self::Items(function, how) => twin_of(function).map(|twin| fingerprint((twin, how))),
        }
    }

    fn lists(self, lists: &Lists, numbers: &[Vec<i32>]) -> Option<Lists> {
        let (function, how) = match self {
            Self::Items(function, how) => (function, how),
            Self::Step(step) => {
                return Lists::of(lists.rows(), |row, out| {
                    (step.function)(lists.row(row), out);
                    Some(())
                })
            }
        };
        let results = lists.mapped(function, numbers)?;
        Lists::of(lists.rows(), |row, out| {
            let (items, results) = (lists.row(row), results.row(row));
            let places = (0..items.len()).filter(|&place| results[place] != 0);
            match how {
                Use::Map => out.extend(results),
                Use::Filter => out.extend(places.map(|place| items[place])),
                Use::Places => out.extend(places.map(|place| place as i32)),
                Use::Balances => {
                    out.extend([0].into_iter().chain(results.iter().scan(0, |balance, holds| {
                        *balance += 2 * holds - 1;
                        Some(*balance)
                    })))
                }
                Use::RunLengths => {
                    let starts =
                        places.filter(|&place| place == 0 || items[place - 1] != items[place]);
                    out.extend(
                        starts
                            .filter_map(|start| items[start..].chunk_by(i32::eq).next())
                            .map(length),
                    );
                }
            }
            Some(())
        })
    }

    fn view(self, from: &View, lists: Lists, family: Option<u64>) -> View {
        let (term, has_letters, last_use) = match self {
            Self::Step(step) => {
                (step.of(&from.term), from.has_letters && step.on_letters == Some(true), None)
            }
            Self::Items(function, how @ Use::Map) => (function.map(&from.term), false, Some(how)),
            Self::Items(function, how @ Use::Filter) => {
                (function.filter(&from.term), from.has_letters, Some(how))
            }
            Self::Items(function, how @ Use::RunLengths) => {
                (function.run_lengths(&from.term), false, Some(how))
            }
            Self::Items(function, Use::Balances) => (function.balances(&from.term), false, None),
            Self::Items(function, how @ Use::Places) => {
                (function.places(&from.term), false, Some(how))
            }
        };
        let may_vanish =
            from.may_vanish || last_use.is_some_and(|how| how != Use::Map) || lists.has_empty_row();
        View {
            term,
            size: from.size + self.size(),
            lists,
            has_letters,
            may_vanish,
            family,
            last_use,
        }
    }
}

/// The sources, and up to `count` views of them of at most a size.
pub fn grow(
    mut sources: Vec<View>,
    functions: &[ItemFunction],
    numbers: &[Vec<i32>],
    largest: usize,
    count: usize,
) -> Vec<View> {
    let mut ways: Vec<Way<'_>> = STEPS.iter().map(Way::Step).collect();
    for function in functions {
        let uses: &[Use] = match (function.is_test(), function.twin()) {
            (false, _) => &[Use::Map],
            (true, Some(Term::Variable(_))) => &[Use::RunLengths, Use::Places, Use::Balances],
            (true, _) => &[Use::Filter, Use::Places],
        };
        ways.extend(uses.iter().map(|&how| Way::Items(function, how)));
    }
    let twins: Vec<Option<u64>> = ways.iter().map(|way| way.twin()).collect();
    let (mut views, mut seen): (Vec<View>, FxHashSet<(u64, Option<u64>)>) = Default::default();
    let mut tries = TRIES_PER_VIEW * count;
    for size in 0..=largest {
        let jobs =
            (0..views.len()).rev().flat_map(|view| (0..ways.len()).map(move |way| (view, way)));
        let jobs = jobs.filter(|&(view, way)| {
            views[view].size + ways[way].size() == size && ways[way].suits(&views[view])
        });
        let jobs: Vec<(usize, usize)> = jobs.take(tries).collect();
        tries -= jobs.len();
        let mut new: Vec<View> = sources.extract_if(.., |source| source.size == size).collect();
        // In batches, so that the views which are not kept take little memory.
        for batch in jobs.chunks(256).chain([&[][..]]) {
            new.par_extend(batch.par_iter().filter_map(|&(index, way)| {
                let from = &views[index];
                let family = from.family_after(index, way as u64, twins[way]);
                Some(ways[way].view(from, ways[way].lists(&from.lists, numbers)?, family))
            }));
            for view in new.drain(..) {
                let content = fingerprint((&view.lists, view.has_letters));
                // A view that is known already is still needed as a twin, unless a step changed nothing.
                if (seen.insert((content, None)) | seen.insert((content, view.family)))
                    && views.len() < count
                {
                    views.push(view);
                }
            }
        }
    }
    views
}
