//! Values as a person types them, and whether they are an input of the game.

use super::{Domain, Given, Input};
use crate::trouble::shortened;
use grundy_formula::syntax::{Dialect, Form, Node, Parser, Scope};
use grundy_formula::{Fault, Order, Term, Type, Value};
use itertools::Itertools;

/// The most numbers and letters that one given may have.
const MAX_ITEMS: usize = 100_000;

impl Given {
    /// Reads a value such as `7`, `[3,1,2]`, `3 1 2` or `(()`. A bag may come in any order.
    pub fn read(&self, text: &str) -> Result<Value, String> {
        let value = self.as_it_stands(text.trim()).map_or_else(|| read_value(text, &self.of), Ok);
        let value = value.map_err(|problem| {
            format!("{}={}: {problem}", self.name, shortened(text.to_owned()))
        })?;
        if value.numbers().nth(MAX_ITEMS).is_some() {
            return Err(format!("{} has over {MAX_ITEMS} items", self.name));
        }
        Ok(value)
    }

    /// A string of letters or of digits without quotes, or the rows of a grid with anything else between them.
    fn as_it_stands(&self, text: &str) -> Option<Value> {
        let (cells, is_grid) = match &self.domain {
            Domain::Lists { items, .. } if self.of.depth() == 1 => (&**items, false),
            Domain::Grids { cells, .. } if self.of.depth() == 2 => (&**cells, true),
            domain if self.of == Type::Letter => (domain, false),
            _ => return None,
        };
        let alphabet: Vec<i64> = match cells {
            Domain::Range { first: Term::Number(0..), last: Some(Term::Number(..=9)) } => {
                (0..=9).collect()
            }
            Domain::Members(set) => set
                .variables()
                .next()
                .is_none()
                .then(|| set.value_on(&[]).ok())??
                .numbers()
                .collect(),
            _ => return None,
        };
        let has_letters = self.of.has_letters();
        if !has_letters && alphabet.iter().any(|number| !(0..=9).contains(number)) {
            return None;
        }
        let is_letter = |sign: char| {
            Value::of_letter(sign).is_some_and(|code| {
                alphabet.contains(&code) || (has_letters && !"\"'[]{}, /".contains(sign))
            })
        };
        let row = |text: &str| {
            text.chars()
                .map(|sign| Value::of_letter(sign).filter(|_| is_letter(sign)))
                .collect::<Option<Value>>()
        };
        if is_grid {
            let rows = text.split(|sign: char| {
                !is_letter(sign) && (",/".contains(sign) || sign.is_whitespace())
            });
            return rows
                .filter(|row| !row.is_empty())
                .map(row)
                .collect::<Option<_>>()
                .map(Value::Items);
        }
        match row(text)? {
            one if self.of == Type::Letter => one.items().iter().exactly_one().ok().cloned(),
            Value::Items(items) => Some(collection(items, &self.of)),
            number => Some(number),
        }
    }
}

fn collection(mut items: Vec<Value>, of: &Type) -> Value {
    if matches!(of, Type::Items(Order::Bag, _)) {
        items.sort_unstable();
    }
    Value::Items(items)
}

/// Reads a value of a type. Any brackets will do, and the outermost may be left out.
fn read_value(text: &str, of: &Type) -> Result<Value, String> {
    let is_value_end = |sign: char| sign.is_ascii_alphanumeric() || ")]}\"'".contains(sign);
    let is_value_start = |sign: char| sign.is_ascii_alphanumeric() || "([{\"'-".contains(sign);
    let mut listed = String::from("[");
    for word in text.split_whitespace() {
        let needs_comma = listed.ends_with(is_value_end) && word.starts_with(is_value_start);
        listed.extend([if needs_comma { ", " } else { " " }, word]);
    }
    listed.push(']');
    let mut nodes = Parser::clauses(&listed, Dialect::Formulas, Parser::expression)
        .map_err(|mistake| mistake.located(&listed).message)?;
    let (Some(whole), None) = (nodes.pop(), nodes.pop()) else { return Err(expected(of)) };
    match &whole.form {
        Form::List(items) if items.len() == 1 => {
            convert(&items[0], of).or_else(|problem| convert(&whole, of).map_err(|_| problem))
        }
        _ => convert(&whole, of),
    }
}

fn expected(of: &Type) -> String {
    let example = match of {
        Type::Letter => "a",
        _ if of.depth() == 0 => "7",
        _ if *of == Type::graph() => "[[0,1],[1,2]]",
        _ if of.has_letters() && of.depth() == 1 => "abba",
        _ if of.depth() == 1 => "[3,1,2]",
        _ => "[[0,1],[1,1]]",
    };
    format!("expected {of}, such as {example}")
}

fn convert(node: &Node<'_>, of: &Type) -> Result<Value, String> {
    let letters =
        |text: &str| text.chars().filter_map(Value::of_letter).map(Value::Number).collect_vec();
    let takes = |item: &Type, text: &str| {
        *item == Type::Letter || (item.is_number() && text.bytes().all(|own| own.is_ascii_digit()))
    };
    match (&node.form, of) {
        (Form::Letters(text) | Form::Name(text), Type::Items(_, item)) if takes(item, text) => {
            Ok(collection(letters(text), of))
        }
        (Form::Letters(text) | Form::Name(text), _) if takes(of, text) && text.len() == 1 => {
            Ok(letters(text).remove(0))
        }
        (Form::List(items) | Form::Bag(items) | Form::Tuple(items), Type::Items(_, item)) => {
            Ok(collection(items.iter().map(|own| convert(own, item)).try_collect()?, of))
        }
        (Form::List(parts) | Form::Bag(parts) | Form::Tuple(parts), Type::Tuple(all))
            if parts.len() == all.len() =>
        {
            Ok(Value::Items(
                parts.iter().zip(all).map(|(part, own)| convert(part, own)).try_collect()?,
            ))
        }
        // Several digits after a 0 are a string, and no number.
        _ if node.text.len() > 1 && node.text.starts_with('0') => {
            Err(format!("{} starts with 0; write each item apart, as in [0,1,1]", node.text))
        }
        _ if of.is_number() => match Scope::default().number(node) {
            Ok(Term::Number(number)) if (-1 << 62..1 << 63).contains(&number) => {
                Ok(Value::Number(number as i64))
            }
            Ok(Term::Number(_)) => Err("a number must be below 2^63".into()),
            _ => Err(expected(of)),
        },
        _ => Err(expected(of)),
    }
}

impl Input {
    /// Says why some values are no input of the game, if they are none.
    pub fn check(&self, values: &[Value]) -> Result<(), String> {
        let fault = |fault: Fault| {
            format!("at the input {}, the rules have {fault}", self.describe(values))
        };
        for (index, (given, value)) in self.givens.iter().zip(values).enumerate() {
            if let Some(flaw) =
                given.domain.flaw(value, &given.of, &values[..index]).map_err(fault)?
            {
                return Err(format!(
                    "{} = {} is outside its domain: {flaw}",
                    given.name,
                    shortened(value.text(&given.of))
                ));
            }
        }
        if self.condition.value_on(values).map_err(fault)? == Value::Number(0) {
            return Err(format!(
                "{} is no input of the game, as it fails the condition of the rules",
                self.describe(values)
            ));
        }
        Ok(())
    }
}

impl Domain {
    /// Why a value of its type is no member, if it is none. `earlier` has the givens before it.
    pub(super) fn flaw(
        &self,
        value: &Value,
        of: &Type,
        earlier: &[Value],
    ) -> Result<Option<String>, Fault> {
        let number =
            |term: &Term| term.value_on(earlier).map(|own| own.number().unwrap_or_default());
        let (items, item) = (value.items(), of.item().unwrap_or(Type::Unknown));
        let length = |wanted: Option<&Term>, length: usize, what: &str| {
            Ok(match wanted.map(number).transpose()? {
                Some(wanted) => (wanted != length as i64)
                    .then(|| format!("it must have {wanted} {what}, and has {length}")),
                None => (length == 0).then(|| "it is empty".to_owned()),
            })
        };
        let first = |flaws: &mut dyn Iterator<Item = Result<Option<String>, Fault>>| {
            flaws.filter_map(Result::transpose).next().transpose()
        };
        match self {
            Self::Range { first, last } => {
                let (own, first, last) = (
                    value.number().unwrap_or_default(),
                    number(first)?,
                    last.as_ref().map(number).transpose()?,
                );
                let above =
                    last.filter(|&last| own > last).map(|last| format!("{own} is above {last}"));
                Ok((own < first).then(|| format!("{own} is below {first}")).or(above))
            }
            Self::Members(set) => {
                let set = set.value_on(earlier)?;
                let flaw = || {
                    format!(
                        "{} is not in {}",
                        value.text(of),
                        shortened(set.text(&of.clone().list()))
                    )
                };
                Ok((!set.items().contains(value)).then(flaw))
            }
            Self::Tuples(parts) => {
                let Type::Tuple(types) = of else { return Ok(None) };
                first(
                    &mut parts
                        .iter()
                        .zip(items)
                        .zip(types)
                        .map(|((part, own), of)| part.flaw(own, of, earlier)),
                )
            }
            Self::Lists { items: domain, length: wanted, .. } => {
                let own = length(wanted.as_ref(), items.len(), "items");
                first(
                    &mut [own]
                        .into_iter()
                        .chain(items.iter().map(|own| domain.flaw(own, &item, earlier))),
                )
            }
            Self::Grids { cells, sides } => {
                let (sides, cell) = (
                    sides.as_ref().map(<[Term; 2]>::each_ref),
                    item.item().unwrap_or(Type::Unknown),
                );
                let widths = items.iter().map(|row| row.items().len());
                let shape = [
                    length(sides.map(|own| own[0]), items.len(), "rows"),
                    Ok((!widths.clone().all_equal()).then(|| "its rows differ in length".into())),
                    length(sides.map(|own| own[1]), widths.max().unwrap_or(0), "columns"),
                ];
                let cells =
                    items.iter().flat_map(Value::items).map(|own| cells.flaw(own, &cell, earlier));
                first(&mut shape.into_iter().chain(cells))
            }
            Self::Permutations { length: wanted } => {
                let is_whole = value.numbers().sorted_unstable().eq(1..=items.len() as i64);
                let flaw = || {
                    format!("a permutation has each of the numbers from 1 to {} once", items.len())
                };
                Ok(length(wanted.as_ref(), items.len(), "items")?
                    .or_else(|| (!is_whole).then(flaw)))
            }
            Self::Graphs { edges, vertices } => {
                Ok(edges.flaw(value, vertices.as_ref().map(number).transpose()?))
            }
        }
    }
}
