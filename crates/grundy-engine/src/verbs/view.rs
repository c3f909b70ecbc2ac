//! `view`: the answers for small inputs, as the page draws them.

use crate::details::Details;
use crate::drawn::{Axis, Entry, Group, Outcome, Picture, Slider, ViewDetails};
use crate::game::Game;
use crate::response::Response;
use crate::survey::{Section, Survey};
use crate::text::Text;
use anyhow::{Context, Result};
use grundy_formula::{Brackets, Range, Value};
use grundy_rules::{Budget, Goal, Payoff, PlayError, Search, Trouble};
use itertools::Itertools;
use std::cmp::Reverse;

/// How much is shown at one step of the zoom.
struct Zoom {
    /// The values of each axis, if there is one and if there are two.
    sides: [usize; 2],
    steps: u64,
}

/// The first is drawn as the user types.
const ZOOMS: [Zoom; 3] = [
    Zoom { sides: [40, 20], steps: 30_000_000 },
    Zoom { sides: [200, 40], steps: 500_000_000 },
    Zoom { sides: [1_000, 80], steps: 3_000_000_000 },
];
const SLIDER_VALUES: usize = 20;
/// A slider starts this far from its least value, which is seldom a typical one.
const USUAL_INDEX: usize = 3;
/// An axis that goes further below 0 than this starts at 0.
const FAR_BELOW: i128 = -1_000;
/// An example is the won cell nearest to this that no ending applies to, by the number of axes.
const EXAMPLE_CELL: [[usize; 2]; 2] = [[10, 0], [7, 3]];

pub fn answer(game: &Game, sliders: &[usize], zoom: usize, budget: &Budget) -> Result<Response> {
    let (rules, zoom) = (&game.rules, ZOOMS.get(zoom).context("the zoom is 0, 1 or 2")?);
    budget.report("tabulating");
    let (picture, example) = if game.input().is_numbers() {
        Window::new(game, sliders, zoom)?.picture(zoom.steps, budget)?
    } else {
        groups(&Survey::of(game, None, zoom.steps, budget)?)
    };
    let details = ViewDetails {
        legend: game.legend().into(),
        has_values: game.goal == Goal::Values
            && matches!(rules.payoff, Payoff::Grundy | Payoff::Score),
        kinds: rules.inputs.iter().zip(&rules.kinds).map(|(_, kind)| kind.label().into()).collect(),
        example,
        picture,
    };
    Ok(Response::new(true, Text::default(), Details::View(details)))
}

fn entry(game: &Game, values: &[Value], answer: i64) -> Entry {
    let (input, mut short) = (game.input(), String::new());
    game.write(values, &mut short);
    let mut named = input.givens.iter().zip(values).map(|(given, value)| {
        let mut text = format!("{} = ", given.name);
        value.write(&given.of, Brackets::Square, &mut text);
        text
    });
    let label = named.clone().join(", ");
    let (label, typed) = match &input.name {
        _ if game.rules.has_given => (label.clone(), label),
        name => {
            let arity = values.len() - game.rules.constants;
            let numbers = values[..arity].iter().filter_map(Value::number).join(", ");
            let position = match name {
                None if arity == 1 => numbers,
                _ => format!("{}({numbers})", name.as_deref().unwrap_or_default()),
            };
            named.nth(arity - 1);
            let typed = [position].into_iter().chain(named).join(", ");
            (if name.is_some() { typed.clone() } else { label }, typed)
        }
    };
    Entry {
        input: typed,
        label,
        short,
        answer: answer.to_string(),
        outcome: Outcome::of(answer.into(), game.rules.payoff),
    }
}

fn groups(survey: &Survey<'_>) -> (Picture, Option<String>) {
    let group = |Section { label, listed, .. }: Section<'_>| Group {
        label,
        entries: listed
            .first
            .iter()
            .map(|(values, answer)| entry(survey.game, values, *answer))
            .collect(),
        count: listed.count,
    };
    let groups = survey.sections().into_iter().map(group).collect_vec();
    let example = survey.example.as_ref().map(|values| entry(survey.game, values, 1).input);
    let example =
        example.or_else(|| Some(groups.iter().find_map(|own| own.entries.last())?.input.clone()));
    (Picture::Groups { groups }, example)
}

/// The inputs of a game on numbers that are drawn together.
struct Window<'g> {
    game: &'g Game,
    /// For each given, the values that can be shown.
    values: Vec<Vec<i64>>,
    /// The one or two givens that are drawn.
    axes: Vec<usize>,
    /// Each other given that has several values, with the index of the chosen one.
    sliders: Vec<(usize, usize)>,
}

impl<'g> Window<'g> {
    fn new(game: &'g Game, chosen: &[usize], zoom: &Zoom) -> Result<Self> {
        let ranges = game.input().ranges().ok_or(PlayError::of_game(Trouble::Empty))?;
        let mut axes = ranges.iter().positions(|range| range.least < range.most).collect_vec();
        let others = axes.split_off(axes.len().min(2));
        if axes.is_empty() {
            axes.push(0);
        }
        let values = |(given, &Range { least, most }): (usize, &Range)| {
            let count =
                if axes.contains(&given) { zoom.sides[axes.len() - 1] } else { SLIDER_VALUES };
            let first = if least < FAR_BELOW { most.min(0) } else { least };
            (first..=most).take(count).filter_map(|own| own.try_into().ok()).collect_vec()
        };
        let values = ranges.iter().enumerate().map(values).collect_vec();
        anyhow::ensure!(
            values.iter().all(|own| !own.is_empty()),
            PlayError::of_game(Trouble::Empty)
        );
        let window = |usual: usize| {
            let slider = |(place, &given): (usize, &usize)| {
                (given, chosen.get(place).map_or(usual, |&own| own).min(values[given].len() - 1))
            };
            Self {
                game,
                values: values.clone(),
                axes: axes.clone(),
                sliders: others.iter().enumerate().map(slider).collect(),
            }
        };
        // Where conditions tie the numbers together, the usual values may leave little to see.
        let fullness = |own: &Self| {
            let cells = own.cells().count();
            own.cells().filter(|&cell| own.input(cell).is_some()).take(cells.div_ceil(2)).count()
        };
        let tried = if chosen.len() < others.len() { SLIDER_VALUES } else { 1 };
        let windows = (0..SLIDER_VALUES).cycle().skip(USUAL_INDEX).take(tried).map(window);
        Ok(windows.min_by_key(|own| Reverse(fullness(own))).expect("one is tried"))
    }

    fn sides(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.axes.get(axis).map_or(1, |&given| self.values[given].len()))
    }

    /// The first axis changes fastest.
    fn cells(&self) -> impl Iterator<Item = [usize; 2]> {
        let [columns, rows] = self.sides();
        (0..rows).cartesian_product(0..columns).map(|(row, column)| [column, row])
    }

    /// The givens of a cell, if they are an input.
    fn input(&self, cell: [usize; 2]) -> Option<Vec<Value>> {
        let mut values = self.values.iter().map(|own| Value::Number(own[0])).collect_vec();
        for (given, index) in
            self.axes.iter().copied().zip(cell).chain(self.sliders.iter().copied())
        {
            values[given] = Value::Number(self.values[given][index]);
        }
        self.game.input().check(&values).is_ok().then_some(values)
    }

    /// The picture grows from its corner, and ends where the work runs out.
    fn picture(&self, steps: u64, budget: &Budget) -> Result<(Picture, Option<String>)> {
        let (game, columns) = (self.game, self.sides()[0]);
        let mut search = Search::new(&game.rules, game.goal, budget.part(steps));
        let mut entries: Vec<Option<Entry>> = vec![None; self.cells().count()];
        let mut side = usize::MAX;
        for [column, row] in self.cells().sorted_by_key(|&[column, row]| column.max(row)) {
            let Some(values) = self.input([column, row]) else { continue };
            match search.answer(game.index, &values) {
                Ok(answer) => entries[row * columns + column] = Some(entry(game, &values, answer)),
                Err(error) if error.is_too_large() && column.max(row) > 0 => {
                    side = column.max(row);
                    break;
                }
                Err(error) => return Err(error.into()),
            }
        }
        // The picture ends at its last row and column that have a position.
        let filled = self
            .cells()
            .zip(&entries)
            .filter(|([column, row], entry)| *column.max(row) < side && entry.is_some());
        let ends = filled.fold([0, 0], |[x, y], ([column, row], _)| [x.max(column), y.max(row)]);
        let shown = self
            .cells()
            .zip(entries)
            .filter(|([column, row], _)| *column <= ends[0] && *row <= ends[1])
            .collect_vec();
        let example = self.example(&shown, budget);
        let axis = |given: usize, count: usize| Axis {
            name: game.input().givens[given].name.clone(),
            values: self.values[given].iter().take(count).map(i64::to_string).collect(),
        };
        let picture = Picture::Cells {
            axes: self.axes.iter().zip(ends).map(|(&given, end)| axis(given, end + 1)).collect(),
            sliders: self
                .sliders
                .iter()
                .map(|&(given, index)| Slider { axis: axis(given, SLIDER_VALUES), index })
                .collect(),
            cells: shown.into_iter().map(|(_, entry)| entry).collect(),
        };
        Ok((picture, example))
    }

    fn example(&self, shown: &[([usize; 2], Option<Entry>)], budget: &Budget) -> Option<String> {
        let (game, [x, y]) = (self.game, EXAMPLE_CELL[self.axes.len() - 1]);
        let filled = shown.iter().filter_map(|(cell, entry)| Some((*cell, entry.as_ref()?)));
        let mut nearest = filled.sorted_by_key(|([column, row], entry)| {
            (entry.outcome != Outcome::Win, column.abs_diff(x) + row.abs_diff(y))
        });
        // The picture's own search may have no work left.
        let mut search = Search::new(&game.rules, game.goal, budget.clone());
        let (_, entry) = nearest.find(|&(cell, _)| {
            self.input(cell).is_some_and(|values| search.goes_on(game.index, &values))
        })?;
        Some(entry.input.clone())
    }
}
