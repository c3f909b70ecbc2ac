//! The folds of the views on a sample. One is kept for each vector of values.

use super::examples::Example;
use super::items::ItemFunction;
use super::sources::Source;
use super::views::{self, twin_of, Lists, View};
use super::vocabulary::{width, Fold, Word, FOLDS};
use crate::families::search::{Lanes, Leaf, LANES, LARGEST};
use crate::fingerprint;
use crate::length::Texture;
use crate::tuning::lists::{Reach, MOST_TWINS};
use grundy_formula::{Binary, Builtin, Machine, Term, Type, Value};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

/// What is asked of the items that pass a test.
#[derive(Clone, Copy, Hash)]
enum Question {
    HowMany,
    /// Or else the length.
    FirstPlace,
    /// Or else the last place.
    FirstPlaceOrEnd,
    /// Or else −1.
    LastPlace,
}

/// Each with its size.
const QUESTIONS: [(Question, usize); 4] = [
    (Question::HowMany, 3),
    (Question::FirstPlace, 4),
    (Question::FirstPlaceOrEnd, 5),
    (Question::LastPlace, 6),
];

impl Question {
    /// From whether each item passes.
    fn answer(self, results: &[i32]) -> i32 {
        let first = || results.iter().take_while(|&&holds| holds == 0).count() as i32;
        match self {
            Self::HowMany => results.iter().sum(),
            Self::FirstPlace => first(),
            Self::FirstPlaceOrEnd => first().min(results.len() as i32 - 1),
            Self::LastPlace => {
                results.iter().rposition(|&holds| holds != 0).map_or(-1, |place| place as i32)
            }
        }
    }

    fn term(self, view: &Term, test: &ItemFunction) -> Term {
        let or_else = |fold: Builtin, number: Term| {
            fold.of([Builtin::Concat.of([Builtin::List.of([number]), test.places(view)])])
        };
        let length = Builtin::Len.of([view.clone()]);
        match self {
            Self::HowMany => Builtin::Sum.of([test.map(view)]),
            Self::FirstPlace => or_else(Builtin::Min, length),
            Self::FirstPlaceOrEnd => or_else(Builtin::Min, length.with(Binary::Subtract, 1)),
            Self::LastPlace => or_else(Builtin::Max, (-1).into()),
        }
    }
}

#[derive(Clone, Copy)]
enum Plan {
    Fold { view: usize, fold: usize },
    Test { view: usize, test: usize, question: Question },
}

/// How two twins are joined.
#[derive(Clone, Copy)]
enum Join {
    Difference,
    Least,
    Distance,
    Most,
}

#[derive(Clone)]
enum Recipe {
    Source(Term),
    Plan(Plan),
    Twins(Join, Box<[Recipe; 2]>),
}

struct Column {
    recipe: Recipe,
    size: usize,
    width: usize,
    values: Box<Lanes>,
    family: Option<u64>,
    is_scale: bool,
}

/// How each column was made. A column is a [`Term::Variable`] to the search.
pub struct Columns<'a> {
    views: Vec<Term>,
    functions: &'a [ItemFunction],
    recipes: Vec<(Recipe, usize)>,
    /// How many were worked out, with those that were not kept.
    pub made: usize,
}

fn lanes(rows: usize, mut value: impl FnMut(usize) -> Option<i32>) -> Option<Box<Lanes>> {
    let mut lanes: Box<Lanes> = Box::new([0; LANES]);
    for lane in 0..LANES {
        lanes[lane] = if lane < rows {
            value(lane).filter(|own| own.unsigned_abs() <= LARGEST as u32)?
        } else {
            lanes[lane - rows]
        };
    }
    Some(lanes)
}

fn narrow(value: &Value) -> Option<i32> {
    value.number()?.try_into().ok()
}

/// The sources that have a value on every row, as numbers and as views.
fn work_out(sources: &[Source], rows: &[&Example]) -> (Vec<Column>, Vec<View>) {
    let values_of = |source: &Source| -> Option<Vec<Value>> {
        let mut machine = Machine::default();
        let value = |row: &&Example| {
            machine.number_on(&source.condition, &row.givens).ok().filter(|&holds| holds != 0)?;
            machine.word(&source.term).ok().map(|word| machine.value(word))
        };
        rows.iter().map(value).collect()
    };
    let all: Vec<Option<Vec<Value>>> = sources.par_iter().map(values_of).collect();
    let (mut columns, mut views): (Vec<Column>, Vec<View>) = Default::default();
    for (Source { term, of, size, is_scale, twin, .. }, values) in sources.iter().zip(all) {
        let (Some(values), family, size) = (values, twin.map(fingerprint), *size) else { continue };
        if of.is_number() {
            let column = |values| Column {
                recipe: Recipe::Source(term.clone()),
                size,
                width: width(term),
                values,
                family,
                is_scale: *is_scale,
            };
            columns.extend(lanes(rows.len(), |row| narrow(&values[row])).map(column));
        } else if let Some(lists) = Lists::of(rows.len(), |row, out| {
            values[row].items().iter().try_for_each(|item| narrow(item).map(|item| out.push(item)))
        }) {
            let has_filter = term.any(&|part| matches!(part, Term::If(..)));
            let (has_letters, may_vanish) =
                (of.item() == Some(Type::Letter), has_filter || lists.has_empty_row());
            views.push(View {
                term: term.clone(),
                size,
                lists,
                has_letters,
                may_vanish,
                family,
                last_use: None,
            });
        }
    }
    (columns, views)
}

/// The folds that suit the views, each with its size.
fn plans(views: &[View], functions: &[ItemFunction]) -> Vec<(usize, Plan)> {
    let mut plans: Vec<(usize, Plan)> = Vec::new();
    for (index, view) in views.iter().enumerate() {
        let suits = |word: &Word<Fold>| {
            (word.is_total || !view.may_vanish) && (word.on_letters.is_some() || !view.has_letters)
        };
        plans.extend(
            FOLDS
                .iter()
                .positions(suits)
                .map(|fold| (view.size + FOLDS[fold].size, Plan::Fold { view: index, fold })),
        );
        let tests = functions
            .iter()
            .positions(|own| own.is_test() && own.is_for_letters == view.has_letters);
        for (test, (question, size)) in tests.cartesian_product(QUESTIONS) {
            plans.push((
                view.size + functions[test].size + size,
                Plan::Test { view: index, test, question },
            ));
        }
    }
    plans
}

/// What the columns are made from.
struct Maker<'a> {
    views: &'a [View],
    widths: Vec<usize>,
    functions: &'a [ItemFunction],
    /// What each item function shares with its twins.
    twins: Vec<Option<u64>>,
    numbers: &'a [Vec<i32>],
}

impl Maker<'_> {
    fn column(&self, size: usize, plan: Plan) -> Option<Column> {
        let (rows, recipe) = (self.numbers.len(), Recipe::Plan(plan));
        match plan {
            Plan::Fold { view: index, fold } => {
                let (view, word) = (&self.views[index], &FOLDS[fold]);
                Some(Column {
                    values: lanes(rows, |row| Some((word.function)(view.lists.row(row))))?,
                    width: word.width(self.widths[index]),
                    family: view.family_after(index, fold as u64, None),
                    is_scale: view.size == 0
                        && matches!(word.of(&view.term), Term::Apply(Builtin::Gcd, _)),
                    recipe,
                    size,
                })
            }
            Plan::Test { view: index, test, question } => {
                let (view, function) = (&self.views[index], &self.functions[test]);
                let results = view.lists.mapped(function, self.numbers)?;
                let width = match (question, function.twin()) {
                    (Question::HowMany, Some(Term::Variable(_))) => self.widths[index] + 10,
                    (Question::HowMany, _) => self.widths[index] + function.width + 16,
                    _ => 3 * self.widths[index] + function.width + 40,
                };
                let family = view.family_after(
                    index,
                    fingerprint((test, question)),
                    self.twins[test].map(|twin| fingerprint((twin, question))),
                );
                Some(Column {
                    values: lanes(rows, |row| Some(question.answer(results.row(row))))?,
                    recipe,
                    size,
                    width,
                    family,
                    is_scale: false,
                })
            }
        }
    }
}

/// What each two columns of one family give, up to a size and about a number.
fn of_twins(columns: &[Column], largest: usize, most: usize) -> Vec<Column> {
    let mut earlier: FxHashMap<u64, Vec<&Column>> = FxHashMap::default();
    let mut joined: Vec<Column> = Vec::new();
    for second in columns {
        if joined.len() > most {
            break;
        }
        let Some(family) = second.family.map(|family| earlier.entry(family).or_default()) else {
            continue;
        };
        for first in family.iter().filter(|first| first.values != second.values) {
            for (join, size) in
                [(Join::Difference, 1), (Join::Least, 2), (Join::Distance, 2), (Join::Most, 3)]
            {
                let size = size + first.size.max(second.size);
                let value = |lane: usize| {
                    let (x, y) = (first.values[lane], second.values[lane]);
                    Some(match join {
                        Join::Difference => x - y,
                        Join::Least => x.min(y),
                        Join::Distance => (x - y).abs(),
                        Join::Most => x.max(y),
                    })
                };
                let Some(values) = (size <= largest).then(|| lanes(LANES, value)).flatten() else {
                    continue;
                };
                let recipe =
                    Recipe::Twins(join, Box::new([first.recipe.clone(), second.recipe.clone()]));
                joined.push(Column {
                    recipe,
                    size,
                    width: first.width + second.width + 5,
                    values,
                    family: None,
                    is_scale: false,
                });
            }
        }
        if family.len() < MOST_TWINS {
            family.push(second);
        }
    }
    joined
}

impl<'a> Columns<'a> {
    /// The columns on some rows, and the same as leaves for the search, in order of size.
    pub fn new(
        rows: &[&Example],
        sources: &[Source],
        functions: &'a [ItemFunction],
        constants: &[i64],
        reach: &Reach,
    ) -> (Self, Vec<Leaf>) {
        let with_room = |row: &&Example| {
            [0].into_iter().chain(row.givens.iter().map(|own| narrow(own).unwrap_or(0))).collect()
        };
        let numbers: Vec<Vec<i32>> = rows.iter().map(with_room).collect();
        let (mut columns, first_views) = work_out(sources, rows);
        for &constant in constants {
            let column = |values| Column {
                recipe: Recipe::Source(constant.into()),
                size: 2,
                width: 2,
                values,
                family: None,
                is_scale: constant > 1,
            };
            columns.extend(lanes(LANES, |_| constant.try_into().ok()).map(column));
        }
        let views =
            views::grow(first_views, functions, &numbers, reach.size - QUESTIONS[0].1, reach.views);
        let (widths, twins) = (
            views.par_iter().map(|view| width(&view.term)).collect(),
            functions.iter().map(twin_of).collect(),
        );
        let maker = Maker { views: &views, widths, functions, twins, numbers: &numbers };
        let mut plans = plans(&views, functions);
        plans.retain(|&(size, _)| size <= reach.size);
        plans.sort_by_key(|&(size, _)| size);
        plans.truncate(reach.columns);
        columns.par_extend(plans.par_iter().filter_map(|&(size, plan)| maker.column(size, plan)));
        columns.sort_by_key(|column| column.size);
        columns.extend(of_twins(&columns, reach.size + 1, reach.columns / 3));
        columns.sort_by_key(|column| column.size);

        let (made, mut seen): (usize, FxHashMap<u64, usize>) =
            (columns.len(), FxHashMap::default());
        let (mut recipes, mut leaves): (Vec<(Recipe, usize)>, Vec<Leaf>) = Default::default();
        for Column { recipe, size, width, values, is_scale, .. } in columns {
            // A fold that never changes in the sample may still do so elsewhere, and is no way to write a constant.
            if values.iter().all_equal() && !matches!(recipe, Recipe::Source(Term::Number(_))) {
                continue;
            }
            let index = *seen.entry(fingerprint(&values)).or_insert(leaves.len());
            if index == leaves.len() {
                let is_bits = |part: &Term| {
                    matches!(part, Term::Apply(Builtin::Xor, _) | Term::Binary(Binary::BitAnd, ..))
                };
                let is_rough = values.iter().all(|value| matches!(value, 0 | 1)) && size > 2
                    || matches!(recipe, Recipe::Plan(Plan::Fold { fold, .. }) if FOLDS[fold].term.any(&is_bits));
                let texture = if values.iter().all_equal() {
                    Texture::default()
                } else {
                    Texture::of_column(is_rough)
                };
                leaves.push(Leaf {
                    texture,
                    term: Term::Variable(index),
                    size,
                    width,
                    values,
                    is_scale,
                });
                recipes.push((recipe, size));
            } else if width < leaves[index].width {
                (leaves[index].width, recipes[index].0) = (width, recipe);
            }
        }
        (
            Self {
                views: views.into_iter().map(|view| view.term).collect(),
                functions,
                recipes,
                made,
            },
            leaves,
        )
    }

    pub fn size(&self, column: usize) -> usize {
        self.recipes[column].1
    }

    /// A column as a term of the givens.
    pub fn term(&self, column: usize) -> Term {
        self.follow(&self.recipes[column].0)
    }

    fn follow(&self, recipe: &Recipe) -> Term {
        match recipe {
            Recipe::Source(term) => term.clone(),
            &Recipe::Plan(Plan::Fold { view, fold }) => FOLDS[fold].of(&self.views[view]),
            &Recipe::Plan(Plan::Test { view, test, question }) => {
                question.term(&self.views[view], &self.functions[test])
            }
            Recipe::Twins(join, twins) => {
                let [x, y] = twins.each_ref().map(|twin| self.follow(twin));
                match join {
                    Join::Difference => x.with(Binary::Subtract, y),
                    Join::Least => x.with(Binary::Min, y),
                    Join::Distance => x.distance(y),
                    Join::Most => x.with(Binary::Max, y),
                }
            }
        }
    }
}
