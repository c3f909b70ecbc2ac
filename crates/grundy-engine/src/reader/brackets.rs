//! Lists, tuples and maps as programs print them, however their lines wrap.

use super::layout::Layout;
use super::records::{self, Record};
use super::rows;
use super::tokens::{Kind, Separator, Token};
use anyhow::{bail, ensure, Result};
use grundy_guess::MAX_PARAMETERS;
use itertools::Itertools;

const DEEPEST: usize = 16;

/// Calls that only wrap one value, and those that wrap a list or a map beside other arguments.
const VALUE_WRAPPERS: [&str; 6] = ["Nimber", "Some", "Ok", "Integer", "mpz", "tensor"];
const LIST_WRAPPERS: [&str; 12] = [
    "array",
    "np.array",
    "matrix",
    "Matrix",
    "tensor",
    "defaultdict",
    "OrderedDict",
    "Counter",
    "dict",
    "dict_items",
    "dict_values",
    "deque",
];

/// The tokens of a line, and of the next ones while a bracket is open.
#[derive(Default)]
pub struct Statement<'a> {
    tokens: Vec<Token<'a>>,
    /// Where each open bracket is.
    open: Vec<usize>,
}

impl<'a> Statement<'a> {
    pub fn push(&mut self, mut token: Token<'a>) -> Result<()> {
        match token.kind {
            Kind::Open | Kind::Call => self.open.push(self.tokens.len()),
            // Inside brackets, tabs only indent.
            Kind::Gap if token.text.is_empty() && !self.is_complete() && self.is_indent(&token) => {
                return Ok(());
            }
            Kind::Close => match self.open.pop() {
                Some(start) if self.unwrap(start) => return Ok(()),
                Some(_) => {}
                // As in `3) 0`.
                None => token.kind = Kind::Gives,
            },
            _ => {}
        }
        ensure!(self.open.len() <= DEEPEST, "line {}: the brackets are too deep", token.line);
        self.tokens.push(token);
        Ok(())
    }

    fn is_indent(&self, gap: &Token<'_>) -> bool {
        self.tokens.last().is_some_and(|last| last.line < gap.line)
    }

    /// Leaves only the contents of a call such as `Nimber(3)` or `array([0, 1], dtype=int8)`, whose
    /// bracket is at `start`. Returns false for any other bracket.
    fn unwrap(&mut self, start: usize) -> bool {
        let Some(before) = start.checked_sub(1) else { return false };
        // The lexer splits the digits off a name such as `np.int64`.
        let name_at = before - usize::from(self.tokens[before].kind == Kind::Suffix);
        let (name, inside) = (self.tokens[name_at], &self.tokens[start + 1..]);
        if self.tokens[start].kind != Kind::Call {
            return false;
        }
        let is_list = |item: &&[Token<'a>]| item[0].kind == Kind::Open && item[0].text != "(";
        let kept: Vec<Token<'a>> = match items(inside).find(is_list) {
            Some(list) if LIST_WRAPPERS.contains(&name.text) => list.to_vec(),
            _ if VALUE_WRAPPERS.contains(&name.text) || name.text.starts_with("np.") => {
                inside.to_vec()
            }
            _ => return false,
        };
        self.tokens.truncate(name_at);
        self.tokens.extend(kept);
        if let Some(first) = self.tokens.get_mut(name_at) {
            (first.after, first.column) = (name.after, name.column);
        }
        true
    }

    pub fn is_complete(&self) -> bool {
        self.open.is_empty()
    }

    pub fn take(&mut self) -> Vec<Token<'a>> {
        let mut tokens = std::mem::take(&mut self.tokens);
        tokens.pop_if(|last| matches!(last.text, "..." | "…"));
        tokens
    }

    pub fn finish(self) -> Result<()> {
        match self.open.first() {
            Some(&start) => bail!("line {}: a bracket is never closed", self.tokens[start].line),
            None => Ok(()),
        }
    }
}

/// Each token outside any bracket, and each bracket with all that it holds.
fn items<'s, 'a>(mut rest: &'s [Token<'a>]) -> impl Iterator<Item = &'s [Token<'a>]> + Clone {
    std::iter::from_fn(move || {
        let mut depth: isize = 0;
        let last = rest.iter().position(|token| {
            depth += isize::from(matches!(token.kind, Kind::Open | Kind::Call));
            depth -= isize::from(token.kind == Kind::Close);
            depth <= 0
        })?;
        rest.split_off(..=last)
    })
}

/// What a list, a tuple or a map holds.
fn inside<'s, 'a>(item: &'s [Token<'a>]) -> Option<&'s [Token<'a>]> {
    (item[0].kind == Kind::Open).then(|| &item[1..item.len() - 1])
}

fn is_flat(tokens: &[Token<'_>]) -> bool {
    tokens.iter().all(|token| !matches!(token.kind, Kind::Open | Kind::Gives))
}

/// Adds the records of a statement.
pub fn expand<'a>(
    tokens: &[Token<'a>],
    layout: &Layout,
    records: &mut Vec<Record<'a>>,
) -> Result<()> {
    let Some(last) = items(tokens).last() else { return Ok(()) };
    let (label, contents) = match inside(last) {
        _ if last.len() < tokens.len() && items(tokens).all(|item| item[0].kind == Kind::Open) => {
            (&tokens[..0], tokens)
        }
        Some(contents) if !is_flat(contents) && !is_entry(last) => {
            (&tokens[..tokens.len() - last.len()], contents)
        }
        _ => {
            records.extend(records::of_flat(tokens));
            return Ok(());
        }
    };
    let first = records.len();
    if items(contents).any(|item| item[0].kind == Kind::Gives) {
        for entry in entries(contents) {
            expand(entry, layout, records)?;
        }
    } else {
        expand_list(contents, layout, records)?;
    }
    let keys = label.iter().filter(|token| token.kind == Kind::Number).copied().collect_vec();
    for record in &mut records[first..] {
        record.keys.splice(0..0, keys.iter().copied());
        record.statement = (tokens[0].line, keys.len());
    }
    Ok(())
}

/// Such as `((4, 1), 2)` or `(4, [0, 1, 2])`: a key and a value.
fn is_entry(item: &[Token<'_>]) -> bool {
    let Some((key, value)) = inside(item).and_then(|pair| items(pair).collect_tuple()) else {
        return false;
    };
    key[0].is_cell() != value[0].is_cell() && is_flat(&key[1..]) && is_flat(&value[1..])
}

/// The parts of a map between its commas.
fn entries<'s, 'a>(map: &'s [Token<'a>]) -> Vec<&'s [Token<'a>]> {
    let (mut entries, mut start, mut end): (Vec<&[Token<'a>]>, usize, usize) = (Vec::new(), 0, 0);
    for item in items(map) {
        let is_on_a_new_line =
            end > 0 && map[end - 1].line < item[0].line && map[end - 1].kind != Kind::Gives;
        if end > start && (item[0].after == Separator::Comma || is_on_a_new_line) {
            entries.push(&map[start..end]);
            start = end;
        }
        end += item.len();
    }
    entries.push(&map[start..]);
    entries
}

/// A list of lists: the rows of a table, or an array whose indices are the parameters.
fn expand_list<'a>(
    list: &[Token<'a>],
    layout: &Layout,
    records: &mut Vec<Record<'a>>,
) -> Result<()> {
    let mut parts: Vec<(&[Token<'a>], Vec<Record<'a>>)> = Vec::new();
    for (item, next) in items(list).zip(items(list).skip(1).map(Some).chain([None])) {
        let names_a_struct =
            item[0].kind == Kind::Word && next.is_some_and(|next| next[0].text == "{");
        let mut own: Vec<Record<'a>> = Vec::new();
        match item[0].kind {
            Kind::Open if is_entry(item) => own.push(entry(item)),
            Kind::Open => expand(item, layout, &mut own)?,
            Kind::Gap => {}
            _ if names_a_struct => continue,
            Kind::Number => bail!("line {}: `{}` stands among lists", item[0].line, item[0].text),
            _ => return Err(item[0].unexpected()),
        }
        parts.push((item, own));
    }

    let is_row = |(item, own): &(&[Token<'a>], Vec<Record<'a>>)| match &own[..] {
        _ if is_entry(item) || own.iter().any(|record| !record.words.is_empty()) => true,
        [tuple] => item[0].text == "(" && tuple.cells.len() <= MAX_PARAMETERS + 2 && !layout.grid,
        _ => false,
    };
    let flat = || parts.iter().flat_map(|(_, own)| own).cloned().collect_vec();
    let are_flat = parts.iter().all(|(item, _)| is_flat(&item[1..]));
    let are_rows = parts.iter().all(is_row)
        || (are_flat && !layout.grid && (layout.rows || rows::are_loops(&flat())));
    for (index, (item, mut own)) in (layout.first()..).zip(parts) {
        if !are_rows {
            let key = Token { kind: Kind::Number, number: index, ..item[0] };
            own.iter_mut().for_each(|record| record.keys.insert(0, key));
        }
        records.append(&mut own);
    }
    Ok(())
}

fn entry<'a>(pair: &[Token<'a>]) -> Record<'a> {
    let contents = &pair[1..pair.len() - 1];
    let (key, value) = contents.split_at(items(contents).next().map_or(0, <[_]>::len));
    let mut record = Record::of(value);
    record.keys = key.iter().filter(|token| token.is_cell()).copied().collect();
    Record { is_marked: true, ..record }
}
