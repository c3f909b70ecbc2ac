//! Which records are the table, and which are its titles. Any other record is an error.

use super::notation::{self, notation};
use super::points::too_many_parameters;
use super::records::Record;
use super::tokens::{Kind, Token};
use anyhow::{anyhow, bail, ensure, Result};
use grundy_guess::MAX_PARAMETERS;
use itertools::Itertools;
use std::collections::HashMap;

/// A line with more cells than this is no row of parameters and a value.
const WIDEST_ROW: usize = MAX_PARAMETERS + 1;

/// A number with a leading zero and so many digits is not merely padded.
const SHORTEST_RUN_OF_DIGITS: usize = 5;

/// How the words start that name a game's moves, as in `moves: 1 3 4`.
const MOVE_WORDS: [&str; 8] =
    ["move", "take", "set", "step", "subtract", "remov", "allowed", "可取"];

#[derive(Default)]
pub struct Outline<'a> {
    pub sections: Vec<Section<'a>>,
    /// The words of the last title before the table, which may name its columns.
    pub header: Vec<&'a str>,
    /// The lines of the titles that hold a number.
    pub skipped: Vec<u32>,
    /// Whether the records were made from the columns of a table that has a line for each name.
    pub is_transposed: bool,
}

/// The whole table, or its part under a title such as `k = 3`.
#[derive(Default)]
pub struct Section<'a> {
    pub keys: Vec<Token<'a>>,
    /// A first line that is written differently: the labels of the columns, or the start of a list.
    pub lead: Option<Record<'a>>,
    pub body: Vec<Record<'a>>,
}

pub fn of(mut records: Vec<Record<'_>>, is_grid: bool) -> Result<Outline<'_>> {
    let mut outline = Outline::default();
    let first_line = records.iter().find(|record| !record.cells.is_empty()).map(|first| first.line);
    for comment in records.extract_if(.., |record| record.is_comment) {
        if Some(comment.line) < first_line {
            outline.header = comment.words.iter().map(|word| word.text).collect();
        }
    }
    // A spreadsheet writes an empty line as `,,`.
    let is_empty = |record: &Record<'_>| {
        record.style() == (Vec::new(), 0) && record.cells.iter().all(|cell| cell.text.is_empty())
    };
    records.retain(|record| !is_empty(record));
    demote_header(&mut records);
    split_runs_of_digits(&mut records, is_grid);
    transpose(&mut records, &mut outline);
    outline.divide(records)?;

    for section in &mut outline.sections {
        drop_ends_of_ranges(&mut section.body);
        drop_constant_keys(&mut section.body)?;
    }
    let records = outline
        .sections
        .iter_mut()
        .flat_map(|section| section.lead.iter_mut().chain(&mut section.body));
    notation::settle(records.flat_map(|record| &mut record.cells))?;
    Ok(outline)
}

/// A header such as `n win` looks like outcomes, but the lines below it are written otherwise.
fn demote_header(records: &mut [Record<'_>]) {
    let notation = |record: &Record<'_>| record.cells.iter().find_map(notation);
    let Some(first) = records.iter().position(|record| !record.cells.is_empty()) else { return };
    if let [header, next, ..] = &mut records[first..] {
        let is_unlike = notation(header) != notation(next) || !next.keys.is_empty();
        if header.numbers().next().is_none()
            && header.cells.iter().any(Token::is_outcome)
            && header.cells.len() <= WIDEST_ROW + 1
            && notation(next).is_some()
            && is_unlike
        {
            header.words.append(&mut header.cells);
        }
    }
}

/// Lines such as `0110110`, where each digit is a value.
fn split_runs_of_digits(records: &mut [Record<'_>], is_grid: bool) {
    let is_digits = |cell: &Token<'_>| {
        !cell.text.is_empty() && cell.text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_spelt = |record: &Record<'_>| {
        record.cells.len() > 1
            && record
                .cells
                .iter()
                .tuple_windows()
                .all(|(a, b)| is_digits(a) && a.column + 1 == b.column && a.line == b.line)
    };
    let is_run =
        |cell: &Token<'_>| cell.text.starts_with('0') && cell.text.len() >= SHORTEST_RUN_OF_DIGITS;
    let is_title = |record: &Record<'_>| {
        !record.words.is_empty()
            && record.keys.is_empty()
            && record.cells.iter().all(|cell| cell.text.len() < SHORTEST_RUN_OF_DIGITS)
    };
    let lines = || {
        records
            .iter()
            .filter(|record| !record.cells.is_empty() && (is_spelt(record) || !is_title(record)))
    };
    let are_alone = lines()
        .all(|record| is_spelt(record) || matches!(&record.cells[..], [cell] if is_digits(cell)));
    let is_meant = is_grid
        || lines().count() == 1
        || lines().any(|record| is_spelt(record) || is_run(&record.cells[0]));
    if are_alone && is_meant {
        for record in records.iter_mut().filter(|record| !is_title(record)) {
            record.cells = record.cells.drain(..).flat_map(Token::characters).collect();
        }
    }
}

/// Turns lines such as `n: 1 2 3` and `sg: 1 0 2` into a record for each column.
fn transpose<'a>(records: &mut Vec<Record<'a>>, outline: &mut Outline<'a>) {
    let is_named = |record: &Record<'_>| {
        !record.words.is_empty() && record.keys.is_empty() && !record.cells.is_empty()
    };
    let is_long = |record: &Record<'_>| is_named(record) && record.cells.len() > WIDEST_ROW;
    let names: Vec<&str> = records
        .iter()
        .filter(|record| is_long(record))
        .map(|record| record.words[0].text)
        .unique()
        .take(WIDEST_ROW + 2)
        .collect();
    let is_part = |record: &Record<'_>| is_named(record) && names.contains(&record.words[0].text);
    let cells_of = |name: &&str| -> Vec<Token<'a>> {
        let own = records.iter().filter(|record| is_part(record) && record.words[0].text == *name);
        own.flat_map(|record| record.cells.iter().copied()).collect()
    };
    let lines: Vec<Vec<Token<'a>>> = names.iter().map(cells_of).collect();
    if lines.len() < 2 || !lines.iter().map(Vec::len).all_equal() {
        return;
    }
    let start = records.iter().position(is_part).unwrap_or(0);
    records.retain(|record| !is_part(record));
    records.splice(start..start, columns(&lines));
    (outline.header, outline.is_transposed) = (names, true);
}

/// The lines are equally long.
pub fn columns<'a>(lines: &[Vec<Token<'a>>]) -> Vec<Record<'a>> {
    let column = |index: usize| Record {
        line: lines[0][index].line,
        cells: lines.iter().map(|line| line[index]).collect(),
        ..Record::default()
    };
    (0..lines[0].len()).map(column).collect()
}

impl<'a> Outline<'a> {
    fn divide(&mut self, records: Vec<Record<'a>>) -> Result<()> {
        let is_lead: Vec<bool> = (0..records.len()).map(|index| leads(&records, index)).collect();
        let mut uses: HashMap<(Vec<&str>, usize), Use> = HashMap::new();
        for (index, record) in records.iter().enumerate().filter(|&(index, _)| !is_lead[index]) {
            let own =
                uses.entry(record.style()).or_insert(Use { cells: 0, first: index, last: index });
            (own.cells, own.last) = (own.cells + record.cells.len(), index);
        }
        let Some(data) = uses.values().copied().max().filter(|most| most.cells > 0) else {
            let mut words = records.iter().flat_map(|record| &record.words);
            let mistyped = words.find(|word| word.is_mistyped_number());
            return Err(mistyped.map_or(anyhow!("the input holds no numbers"), Token::unexpected));
        };
        let usual: Record<'a> = records[data.first].clone();
        let style = usual.style();

        // The numbers of the latest title of each kind, such as `k = 3`.
        let mut context: Vec<(&str, Vec<Token<'a>>)> = Vec::new();
        let mut is_open = false;
        for (index, record) in records.into_iter().enumerate() {
            let own_style = record.style();
            if is_lead[index] || own_style == style {
                check_words(&record)?;
                if !std::mem::replace(&mut is_open, true) {
                    let keys = context.iter().flat_map(|(_, numbers)| numbers).copied().collect();
                    self.sections.push(Section { keys, ..Section::default() });
                }
                let section = self.sections.last_mut().expect("a section is open");
                if !is_lead[index] {
                    section.body.push(record);
                } else if section.body.is_empty() {
                    section.lead = Some(record);
                } else {
                    return Err(unlike(&record, &usual));
                }
                continue;
            }
            let Use { first, last, .. } = uses[&own_style];
            let is_outside = index < data.first || index > data.last;
            let recurs = first < data.first && last > data.first;
            if recurs && is_section_title(&record, &usual) {
                let (name, numbers) = (record.words[0].text, record.numbers().copied().collect());
                match context.iter_mut().find(|(known, _)| *known == name) {
                    Some(known) => known.1 = numbers,
                    None => context.push((name, numbers)),
                }
                is_open = false;
            } else if (is_outside || (recurs && record.numbers().next().is_none()))
                && is_title(&record, &usual)
            {
                ensure!(
                    !may_hold_values(&record, &usual),
                    "line {}: this may be a title, or a part of the table; write it like line {} if it has values, or put # before it",
                    record.line,
                    usual.line
                );
                if record.numbers().next().is_some() {
                    self.skipped.push(record.line);
                } else if index < data.first && !self.is_transposed {
                    let words = record.words.iter().chain(&record.cells);
                    let in_order = words.sorted_by_key(|word| word.column).map(|word| word.text);
                    self.header = in_order.filter(|word| !word.is_empty()).collect();
                }
            } else {
                return Err(unlike(&record, &usual));
            }
        }
        Ok(())
    }
}

/// How much of the text has one style. The table's has the most cells, or of equals starts last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Use {
    cells: usize,
    first: usize,
    last: usize,
}

/// Whether a record is the first line of a grid or a wrapped list, though it is written differently.
fn leads(records: &[Record<'_>], index: usize) -> bool {
    let [record, next, ..] = &records[index..] else { return false };
    if record.cells.len() < 2 || record.style() == next.style() || next.cells.is_empty() {
        return false;
    }
    let alike = || records[index + 1..].iter().take_while(|later| later.style() == next.style());
    let (width, widest) =
        (record.cells.len(), alike().map(|later| later.cells.len()).max().unwrap_or(0));
    let is_first = index == 0 || records[index - 1].style() != record.style();
    let heads_labelled_lines = record.keys.is_empty() && !next.keys.is_empty() && widest > 1;
    let starts_a_list = width > WIDEST_ROW && (widest > WIDEST_ROW || alike().count() == 1);
    let heads_plain_lines =
        next.style() == (Vec::new(), 0) && (has_corner(record) || starts_a_list);
    is_first && width + 1 >= widest && (heads_labelled_lines || heads_plain_lines)
}

/// Such as `a\b` before the labels of the columns.
fn has_corner(record: &Record<'_>) -> bool {
    let is_corner = |word: &Token<'_>| word.text.contains(['\\', '/']) && word.text.len() <= 5;
    record.words.first().is_some_and(is_corner) && record.numbers().nth(1).is_some()
}

/// A word among the values is a mistake, though it could pass for the end of a label.
fn check_words(record: &Record<'_>) -> Result<()> {
    if let Some(word) = record.words.iter().find(|word| word.is_mistyped_number()) {
        return Err(word.unexpected());
    }
    let (Some(word), Some(first)) = (record.words.last(), record.cells.first()) else {
        return Ok(());
    };
    let follows_values = (word.line, word.column) > (first.line, first.column);
    let is_long = record.cells.len() > 1 || record.keys.len() > WIDEST_ROW;
    if is_long && (follows_values || (!record.keys.is_empty() && !record.is_marked)) {
        return Err(word.unexpected());
    }
    Ok(())
}

fn is_section_title(record: &Record<'_>, usual: &Record<'_>) -> bool {
    let count = record.numbers().count();
    record.starts_with_a_word()
        && (1..MAX_PARAMETERS + 1).contains(&count)
        && record.cells.len() == 1
        && usual.words.first().is_none_or(|word| word.text != record.words[0].text)
}

/// A row with a mistake in it must not pass for one.
fn is_title(record: &Record<'_>, usual: &Record<'_>) -> bool {
    let (words, usual_words) = (record.style().0, usual.style().0);
    let numbers = record.numbers().collect_vec();
    let is_broken_row = !usual_words.is_empty()
        && !numbers.is_empty()
        && words.starts_with(&usual_words)
        && words.len() <= usual_words.len() + 1;
    let may_be_first_value = usual.cells.len() == 1
        && usual.style() == (Vec::new(), 0)
        && record.line < usual.line
        && words.len() == 1
        && matches!(numbers[..], [only] if only.number < 2);
    let has_a_word_for_a_number = usual_words.is_empty()
        && words.len() == 1
        && !record.is_marked
        && !numbers.is_empty()
        && usual.cells.len() > 1
        && numbers.len() + 1 >= usual.keys.len() + usual.cells.len();
    let is_prose = words.len() > numbers.len()
        || record.starts_with_a_word() && (record.is_marked || record.keys.len() < 2);
    is_prose
        && !has_corner(record)
        && !is_broken_row
        && !has_a_word_for_a_number
        && !may_be_first_value
}

/// Whether a title ends in a run of values, and does not say that they are the moves of the game.
fn may_hold_values(title: &Record<'_>, usual: &Record<'_>) -> bool {
    let count = |holds: fn(&&Token<'_>) -> bool| title.cells.iter().filter(holds).count();
    let (numbers, outcomes) =
        (count(|cell| cell.kind == Kind::Number), count(|cell| cell.is_outcome()));
    let names_moves = |word: &Token<'_>| {
        MOVE_WORDS.iter().any(|start| word.text.to_lowercase().starts_with(start))
    };
    // Where each row has its own parameters, a short title can be none of them, and moves none.
    let has_rows = !usual.keys.is_empty() || (2..=WIDEST_ROW).contains(&usual.cells.len());
    let is_run = numbers > if has_rows { WIDEST_ROW } else { 1 } || outcomes > WIDEST_ROW;
    is_run && !title.words.iter().any(names_moves)
}

/// Labels such as `0-9` and `10-19` say no more than where each line starts.
fn drop_ends_of_ranges(body: &mut [Record<'_>]) {
    let goes_on = |(line, next): (&Record<'_>, &Record<'_>)| match (&line.keys[..], &next.keys[..])
    {
        ([first, last], [later, _]) => {
            let end = first.number + line.cells.len() as i128;
            line.cells.len() > 1 && later.number == end && (end - 1..=end).contains(&last.number)
        }
        _ => false,
    };
    if body.len() > 1 && body.iter().tuple_windows().all(goes_on) {
        body.iter_mut().for_each(|line| line.keys.truncate(1));
    }
}

fn unlike(record: &Record<'_>, usual: &Record<'_>) -> anyhow::Error {
    let usual_words = usual.style().0;
    let mistyped = record.words.iter().find(|word| word.is_mistyped_number());
    match mistyped.or(record.words.iter().rfind(|word| !usual_words.contains(&word.text))) {
        Some(word) => word.unexpected(),
        None => {
            anyhow!("line {}: this is not written like line {}", record.line, usual.line)
        }
    }
}

/// The 40 of `int sg[40] = {…}`, and the 2 of `dp2[n]`, are parts of a name.
fn drop_constant_keys(body: &mut [Record<'_>]) -> Result<()> {
    let Some(first) = body.first() else { bail!("the input holds no numbers") };
    let in_label: usize = match &*body {
        [only] if only.cells.len() > 1 => only.keys.len(),
        [_, _, ..] if body.iter().all(|record| record.statement == first.statement) => {
            first.statement.1
        }
        _ => 0,
    };
    for place in (0..first.keys.len()).rev() {
        let key: Token<'_> = body[0].keys[place];
        let is_in_name = key.kind == Kind::Suffix
            && body.iter().all(|record| record.keys[place].number == key.number);
        if place < in_label || is_in_name {
            body.iter_mut().for_each(|record| _ = record.keys.remove(place));
        }
    }
    let count = body[0].keys.len();
    ensure!(count <= MAX_PARAMETERS, too_many_parameters(body[0].line, count));
    Ok(())
}
