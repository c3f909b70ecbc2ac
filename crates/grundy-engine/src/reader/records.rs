//! A record is usually a line, but a line may hold several entries, and brackets
//! may spread a record over several lines.

use super::tokens::{Kind, Separator, Token};
use itertools::Itertools;

/// In tokens: an entry such as `sg[1][2][3] = 4`, and a label before a line of entries.
const LONGEST_ENTRY: usize = 24;
const LONGEST_LABEL: usize = 8;

/// `sg[4][1] = 2` has the word `sg`, the keys 4 and 1, and one cell. `0 1 2` has only cells.
#[derive(Clone, Default)]
pub struct Record<'a> {
    pub line: u32,
    pub words: Vec<Token<'a>>,
    pub keys: Vec<Token<'a>>,
    pub cells: Vec<Token<'a>>,
    /// The line that its outermost bracket starts on, and how many of its keys stand before that.
    pub statement: (u32, usize),
    /// Whether brackets mark where its cells start and end.
    pub is_bracketed: bool,
    /// Whether a sign such as `:`, or a bracket, ends its label.
    pub is_marked: bool,
    pub follows_blank: bool,
    pub is_comment: bool,
}

impl<'a> Record<'a> {
    /// Records that belong together have the same.
    pub fn style(&self) -> (Vec<&'a str>, usize) {
        (self.words.iter().map(|word| word.text).collect(), self.keys.len())
    }

    pub fn numbers(&self) -> impl Iterator<Item = &Token<'a>> + Clone {
        self.keys.iter().chain(&self.cells).filter(|token| token.kind == Kind::Number)
    }

    pub fn starts_with_a_word(&self) -> bool {
        let Some(word) = self.words.first() else { return false };
        let is_later = |token: &Token<'_>| (token.line, token.column) > (word.line, word.column);
        !word.is_mistyped_number() && self.numbers().all(is_later)
    }

    /// The label is all up to the last word or sign that has a cell after it.
    pub fn of(tokens: &[Token<'a>]) -> Self {
        let end = tokens.iter().rposition(Token::is_cell).map_or(0, |last| last + 1);
        let is_label =
            |token: &Token<'_>| matches!(token.kind, Kind::Word | Kind::Gives | Kind::Call);
        let mut split = tokens[..end].iter().rposition(is_label).map_or(0, |last| last + 1);
        // So is `(4, 1)` or `[4]` before a bare value.
        if let Some(close) = tokens[split..end].iter().position(|token| token.kind == Kind::Close) {
            let is_first = tokens[split].kind == Kind::Open
                || tokens[..split].last().is_some_and(|token| token.kind == Kind::Call);
            split += if is_first { close + 1 } else { 0 };
        }

        let mut record =
            Self { line: tokens.first().map_or(0, |token| token.line), ..Self::default() };
        record.cells.reserve_exact(tokens[split..].iter().filter(|token| token.is_cell()).count());
        for (place, &token) in tokens.iter().enumerate() {
            match token.kind {
                _ if place >= split && token.is_cell() => record.cells.push(token),
                Kind::Number | Kind::Suffix => record.keys.push(token),
                Kind::Word | Kind::Outcome | Kind::Letter => record.words.push(token),
                Kind::Gap if !token.text.is_empty() => record.words.push(token),
                _ => {}
            }
        }
        record.is_marked = tokens[..split].last().is_some_and(|last| last.kind != Kind::Word);
        record.is_bracketed = tokens.get(split).is_some_and(|first| first.kind == Kind::Open);
        record.is_marked |= record.is_bracketed;
        if tokens[..split].iter().all(|token| !token.is_cell()) {
            record.take_key_from_cells();
        }
        record
    }

    /// A record for each row of `[0 1 2; 1 2 0]`, as MATLAB writes a matrix.
    fn split_at_semicolons(mut self) -> Vec<Self> {
        let cells = std::mem::take(&mut self.cells);
        let rows = || cells.chunk_by(|_, next| next.after != Separator::Semicolon);
        if rows().nth(1).is_none() || rows().all(|row| row.len() == 1) {
            return vec![Self { cells, ..self }];
        }
        let statement = (self.line, self.keys.len());
        rows()
            .map(|row| Self { line: row[0].line, cells: row.to_vec(), statement, ..self.clone() })
            .collect()
    }

    /// A number is a label if it has a separator of its own, as in `3 | 0 1 2`, or is tied to a
    /// name, as in `k=3 0 1 2`.
    fn take_key_from_cells(&mut self) {
        let [first, second, third, ..] = self.cells[..] else { return };
        let stands_apart = !matches!(second.after, Separator::Space | Separator::Nothing)
            && self.cells[2..].iter().all(|cell| cell.after != second.after);
        let is_tied = first.after == Separator::Nothing
            && third.after != Separator::Nothing
            && matches!(&self.words[..], [name] if name.text.len() == 1 && !"fgFG".contains(name.text));
        if first.kind == Kind::Number && !self.is_bracketed && (stands_apart || is_tied) {
            self.keys.push(self.cells.remove(0));
            self.is_marked = true;
        }
    }
}

/// One record, or one for each entry of a line such as `G(0)=0 G(1)=1`.
pub fn of_flat<'a>(tokens: &[Token<'a>]) -> Vec<Record<'a>> {
    let has_signs = tokens.iter().filter(|token| !token.is_cell()).nth(1).is_some();
    let label_ends = (0..tokens.len().min(LONGEST_LABEL))
        .filter(|&end| has_signs && (end == 0 || tokens[end - 1].kind == Kind::Gives));
    for end in label_ends {
        let (label, rest) = tokens.split_at(end);
        let Some(length) = entry_length(rest) else { continue };
        let label_keys = label.iter().filter(|token| token.kind == Kind::Number).collect_vec();
        let mut entries: Vec<Record<'a>> = rest.chunks(length).map(Record::of).collect();
        // `k=1 k=2 k=3` is one line of cells.
        if entries[0].keys.is_empty() && entries[0].cells.len() == 1 {
            let cells = entries.iter().map(|entry| entry.cells[0]).collect();
            entries = vec![Record { cells, ..entries.swap_remove(0) }];
        }
        for entry in &mut entries {
            entry.keys.splice(0..0, label_keys.iter().map(|&&key| key));
            entry.statement = (tokens[0].line, label_keys.len());
        }
        return entries;
    }
    Record::of(tokens).split_at_semicolons()
}

/// The length of the shortest entry that the tokens repeat, with other cells each time.
fn entry_length(tokens: &[Token<'_>]) -> Option<usize> {
    let are_alike = |(a, b): (&Token<'_>, &Token<'_>)| match a.kind {
        _ if a.is_cell() => b.is_cell(),
        Kind::Word => a.text == b.text,
        kind => kind == b.kind,
    };
    (2..=LONGEST_ENTRY.min(tokens.len() / 2)).find(|&length| {
        let entry = &tokens[..length];
        tokens.len().is_multiple_of(length)
            && entry.iter().any(Token::is_cell)
            && !entry.iter().all(Token::is_cell)
            && tokens.iter().zip(&tokens[length..]).all(are_alike)
    })
}
