//! A text as records of numbers: usually a line each, but a line may hold several.

use super::tokens::{self, Token};
use anyhow::{bail, ensure, Result};
use grundy_guess::TableError;
use itertools::Itertools;
use std::ops::Range;

/// A title and a header take no more lines than this.
const MOST_HEADING_LINES: usize = 8;

pub struct Record {
    pub line: usize,
    cells: Range<usize>,
    /// How many cells come before a `:` or the like, if it has one.
    pub marked_after: Option<usize>,
}

#[derive(Default)]
pub struct Records {
    pub cells: Vec<i128>,
    pub rows: Vec<Record>,
    /// The last line before the data, and the numbers in it.
    header: String,
    pub header_cells: Vec<i128>,
}

impl Records {
    /// Every line of data must have the same words between its numbers, which are ignored.
    pub fn parse(text: &str, most_cells: usize, is_grid: bool) -> Result<Self> {
        // Old Macs end lines with CR alone.
        let ending = if text.contains('\n') { '\n' } else { '\r' };
        let lines = (1_usize..).zip(text.split(ending)).filter(|(_, line)| !line.trim().is_empty());
        let splits_digits = is_grid
            && lines.clone().all(|(_, line)| line.trim().bytes().all(|byte| byte.is_ascii_digit()));
        let tokens_of = |line| {
            let mut tokens: Vec<Token<'_>> = Vec::new();
            tokens::of_line(line, splits_digits, &mut tokens);
            tokens
        };
        let opening: Vec<Vec<Token<'_>>> =
            lines.clone().take(3 * MOST_HEADING_LINES).map(|(_, line)| tokens_of(line)).collect();
        let usual = usual_style(&opening);

        let mut records = Self::default();
        let (mut held, mut open_tuples): (Vec<Token<'_>>, usize) = (Vec::new(), 0);
        for (index, (number, line)) in lines.enumerate() {
            let tokens = tokens_of(line);
            let style = Style::of(&tokens);
            let is_blank = !style.has_cells && style.words.is_empty();
            let is_remark = line.trim_start().starts_with(['#', '/']) && style != usual;
            let is_heading = records.rows.is_empty()
                && index < MOST_HEADING_LINES
                && !is_blank
                && style.is_heading_for(&usual)
                && (is_grid || !is_broken_row(&tokens));
            if is_heading {
                records.header = line.to_owned();
                records.header_cells = tokens.iter().filter_map(|token| cell(*token)).collect();
                continue;
            } else if is_remark {
                continue;
            } else if !is_blank && style.words != usual.words {
                let odd = style.words.iter().find(|word| !usual.words.contains(word)).copied();
                bail!("line {number}: expected a 64-bit integer or a word for who wins, found `{:.40}`", odd.unwrap_or(line.trim()));
            }
            // `{:#?}` spreads a tuple over several lines.
            held.extend(tokens);
            open_tuples += usize::from(line.trim_end().ends_with('('));
            if line.trim_start().starts_with(')') {
                open_tuples = open_tuples.saturating_sub(1);
            }
            if open_tuples == 0 {
                records.add_line(number, &held);
                held.clear();
            }
            ensure!(records.cells.len() <= most_cells, TableError::TooManyRows);
        }
        ensure!(open_tuples == 0, "the input ends inside a bracket");
        ensure!(!records.cells.is_empty(), "the input holds no numbers");
        Ok(records)
    }

    /// Each record's line and cells.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &[i128])> + Clone {
        self.rows.iter().map(|record| (record.line, &self.cells[record.cells.clone()]))
    }

    /// The header's names for the parameters, if it has a plain one for each and one more.
    pub fn names(&self, arity: usize) -> Option<Vec<String>> {
        let words = self.header.split(|c: char| c.is_whitespace() || ",;|\"#".contains(c));
        let names: Vec<String> =
            words.filter(|word| !word.is_empty()).take(arity + 2).map(str::to_owned).collect();
        let is_plain = |name: &String| {
            name.len() <= 12 && name != "f" && name.chars().all(|c| c.is_ascii_alphabetic())
        };
        let is_usable = names.len() == arity + 1
            && names[..arity].iter().all(is_plain)
            && names.iter().all_unique();
        is_usable.then(|| names[..arity].to_vec())
    }

    /// Splits `0: 1, 1: 0` after each value, and `(0, 1), (1, 0)` after each tuple.
    fn add_line(&mut self, line: usize, tokens: &[Token<'_>]) {
        let signs = tokens.iter().filter(|&&token| token == Token::Gives).count();
        let tail = |part: &[Token<'_>]| part.iter().filter_map(|token| cell(*token)).count();
        // Between two signs stand a value and the next parameters; `1 | 2 | 3` has just one cell.
        let is_map = signs > 1
            && tokens
                .split(|&token| token == Token::Gives)
                .skip(1)
                .take(signs - 1)
                .all(|part| tail(part) > 1);
        let groups = tokens.split(|&token| token == Token::Close).filter(|part| tail(part) > 0);
        let is_tuples = signs == 0
            && groups.clone().count() > 1
            && groups.clone().all(|part| part.contains(&Token::Open) && tail(part) > 1);

        let (mut start, mut marked_after): (usize, Option<usize>) = (self.cells.len(), None);
        for (index, &token) in tokens.iter().enumerate() {
            self.cells.extend(cell(token));
            let count = self.cells.len() - start;
            if token == Token::Gives {
                marked_after.get_or_insert(count);
            }
            let ends_entry = is_map && marked_after.is_some_and(|marked| count > marked);
            let ends_record =
                ends_entry || (is_tuples && token == Token::Close) || index + 1 == tokens.len();
            if ends_record && count > 0 {
                let marked_after =
                    marked_after.take().filter(|&marked| 0 < marked && marked < count);
                self.rows.push(Record { line, cells: start..self.cells.len(), marked_after });
                start = self.cells.len();
            }
        }
    }
}

fn cell(token: Token<'_>) -> Option<i128> {
    match token {
        Token::Number(value) | Token::Outcome(value) | Token::Player(value) => Some(value),
        _ => None,
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Style<'a> {
    words: Vec<&'a str>,
    has_cells: bool,
    has_numbers: bool,
}

impl<'a> Style<'a> {
    fn of(tokens: &[Token<'a>]) -> Self {
        let words = tokens.iter().filter_map(|token| {
            if let Token::Word(word) = token {
                Some(*word)
            } else {
                None
            }
        });
        Self {
            words: words.collect(),
            has_cells: tokens.iter().any(|token| cell(*token).is_some()),
            has_numbers: tokens.iter().any(|token| matches!(token, Token::Number(_))),
        }
    }

    /// A heading has other words than the data, or only names such as `N` and `W/L` above numbers.
    /// A line with a mistyped number is none.
    fn is_heading_for(&self, data: &Self) -> bool {
        let is_mistyped = self.has_numbers && self.words.iter().any(|word| is_numeral(word));
        !is_mistyped && (self.words != data.words || (data.has_numbers && !self.has_numbers))
    }
}

/// A title may hold a number, but has more words than that.
fn is_broken_row(tokens: &[Token<'_>]) -> bool {
    let numbers = tokens.iter().filter(|token| matches!(token, Token::Number(_))).count();
    let words = tokens.iter().filter(|token| matches!(token, Token::Word(_))).count();
    0 < words && words <= numbers
}

fn is_numeral(word: &str) -> bool {
    word.contains(|c: char| c.is_numeric())
}

/// The commonest style among lines with cells. Words must recur to be taken for decoration.
fn usual_style<'a>(lines: &[Vec<Token<'a>>]) -> Style<'a> {
    let styles: Vec<Style<'a>> =
        lines.iter().map(|tokens| Style::of(tokens)).filter(|style| style.has_cells).collect();
    let count = |style: &Style<'a>| styles.iter().filter(|other| *other == style).count();
    let is_data = |style: &&Style<'a>| {
        style.words.is_empty()
            || (count(style) > 2 && !style.words.iter().any(|word| is_numeral(word)))
    };
    styles.iter().filter(is_data).max_by_key(|style| count(style)).cloned().unwrap_or_default()
}
