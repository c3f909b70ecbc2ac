//! A game on lists at a glance: its lost inputs by length, and its answers for two and for three items.

use super::grid::add_panels;
use crate::game::Game;
use crate::reader::NamedTable;
use crate::survey::{Listed, Survey};
use crate::text::{Text, Tone};
use anyhow::{Context, Result};
use grundy_formula::{Type, Value};
use grundy_guess::Table;
use grundy_rules::{Budget, Size};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The steps for the lost inputs, and those for the pictures.
const USUAL_WORK: u64 = 1_000_000_000;
/// The inputs of a picture: short lists, but larger items.
const PICTURED: Size = Size { length: 3, number: 11 };
const MOST_PICTURED: usize = 200_000;
/// A picture of fewer values says no more than the list does.
const FEWEST_VALUES: usize = 4;
const MOST_PANELS: usize = 4;
/// Each length has at most so many lines, of this width.
const MOST_LINES: usize = 4;
const WIDTH: usize = 100;

type Rows = Vec<(Vec<i64>, i64)>;

pub fn text(game: &Game, last: Option<u64>, budget: &Budget) -> Result<Text> {
    let survey = Survey::of(game, last, USUAL_WORK, budget)?;
    let names = game.free(&game.input().givens).map(|given| &given.name).join(" ");
    let mut text = Text::of(&format!(
        "your rules: {names}, up to size {}; an answer is {}",
        survey.last,
        game.legend()
    ));
    for section in survey.sections() {
        text.paragraph(Tone::Faint, &section.label);
        if !section.is_plain {
            add_lines(&mut text, &survey, section.listed);
        }
    }
    for picture in pictures(game, &budget.part(USUAL_WORK)) {
        text.paragraph(Tone::Plain, &picture.summary);
        add_panels(&mut text, &picture, MOST_PANELS);
    }
    Ok(text)
}

pub fn svg(game: &Game, last: Option<u64>, budget: &Budget) -> Result<svg::Document> {
    // This meets any fault of the rules, which the pictures would pass over.
    Survey::of(game, last, USUAL_WORK, budget)?;
    let pictures = pictures(game, &budget.part(USUAL_WORK));
    let first = pictures
        .first()
        .context("a picture needs inputs of two or three numbers, which take several values");
    first.map(super::svg)
}

fn add_lines(text: &mut Text, survey: &Survey<'_>, listed: &Listed) {
    let written = |(values, answer): &(Vec<Value>, i64)| {
        let mut text = String::new();
        survey.game.write(values, &mut text);
        if survey.has_scores() {
            format!("{text}: {answer}")
        } else {
            text
        }
    };
    let mut rest = listed.first.iter().map(written).peekable();
    let mut shown: usize = 0;
    for index in 1..=MOST_LINES {
        let Some(mut line) = rest.next().map(|first| format!("    {first}")) else { return };
        shown += 1;
        while let Some(next) = rest.next_if(|next| line.len() + next.len() + 8 <= WIDTH) {
            line += &format!("    {next}");
            shown += 1;
        }
        text.line(&(line + if index == MOST_LINES && shown < listed.count { " ..." } else { "" }));
    }
}

/// A table for each shape of input that has two or three numbers, as far as the work suffices.
fn pictures(game: &Game, budget: &Budget) -> Vec<NamedTable> {
    let givens = game.free(&game.input().givens).collect_vec();
    let is_plain =
        |of: &Type| *of == Type::Number || (of.depth() == 1 && of.item() == Some(Type::Number));
    let is_few = |size: &Size| {
        game.input().count(*size, &game.fixed, budget).is_ok_and(|count| count <= MOST_PICTURED)
    };
    let lists = givens.iter().filter(|given| given.of.depth() > 0).count();
    let length = (PICTURED.length + 1).saturating_sub(givens.len()).min(PICTURED.length);
    let size = Some(Size { length, ..PICTURED })
        .filter(|_| lists > 0 && givens.iter().all(|given| is_plain(&given.of)));
    let Some(size) = size.filter(is_few) else { return Vec::new() };
    let mut shapes: BTreeMap<(usize, Vec<String>), Rows> = BTreeMap::new();
    // The rows so far still make a picture if the work runs out.
    let _ = game.each_answer(size, budget, |values, answer| {
        let point = game.free(values).flat_map(Value::numbers).collect_vec();
        if (2..=3).contains(&point.len()) {
            let names =
                givens.iter().zip(game.free(values)).flat_map(|(given, value)| match value {
                    Value::Number(_) => vec![given.name.clone()],
                    Value::Items(items) => {
                        (0..items.len()).map(|index| format!("{}[{index}]", given.name)).collect()
                    }
                });
            shapes.entry((point.len(), names.collect())).or_default().push((point, answer));
        }
    });
    let picture = |((arity, mut names), mut rows): ((usize, Vec<String>), Rows)| {
        let summary = format!("the answers by {}", names.join(", "));
        // The least item of a bag makes the fullest panels.
        if arity == 3 && givens.len() == 1 {
            names.rotate_left(1);
            rows.iter_mut().for_each(|(point, _)| point.rotate_left(1));
        }
        let table = Table::new(arity, rows)
            .ok()
            .filter(|table| table.values_of(0).len() >= FEWEST_VALUES)?;
        Some(NamedTable { summary, table, names })
    };
    shapes.into_iter().filter_map(picture).collect()
}
