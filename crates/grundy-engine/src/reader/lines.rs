//! A text as records, a line or a bracket at a time.

use super::brackets;
use super::layout::Layout;
use super::records::Record;
use super::tokens::{self, Separator};
use anyhow::{ensure, Result};

/// It bounds the memory that reading takes.
const MOST_TOKENS: usize = 20_000_000;

pub fn records<'a>(text: &'a str, layout: &Layout) -> Result<Vec<Record<'a>>> {
    // Old Macs end lines with CR alone.
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    let mut records: Vec<Record<'a>> = Vec::new();
    let mut statement = brackets::Statement::default();
    let (mut count, mut follows_blank): (usize, bool) = (0, false);
    let mut follows_semicolon = false;
    for (number, line) in (1_u32..).zip(text.split(ending)) {
        if let Some(comment) = tokens::comment(line) {
            let words = tokens::of_line(number, comment);
            records.push(Record { line: number, words, is_comment: true, ..Record::default() });
            continue;
        }
        follows_blank |= line.trim().is_empty() && statement.is_complete();
        let mut tokens = tokens::of_line(number, line);
        if let Some(first) =
            tokens.first_mut().filter(|_| follows_semicolon && !statement.is_complete())
        {
            first.after = Separator::Semicolon;
        }
        follows_semicolon = line.trim_end().ends_with(';');
        for token in tokens {
            count += 1;
            ensure!(count <= MOST_TOKENS, "line {number}: the input is too long");
            statement.push(token)?;
        }
        if statement.is_complete() {
            let first = records.len();
            brackets::expand(&statement.take(), layout, &mut records)?;
            if let Some(record) = records.get_mut(first) {
                record.follows_blank = std::mem::take(&mut follows_blank);
            }
        }
    }
    statement.finish()?;
    Ok(records)
}
