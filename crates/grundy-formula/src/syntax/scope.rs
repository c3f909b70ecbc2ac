//! From trees to terms.

use super::error::{fail, Mistake};
use super::tree::{Form, Node};
use crate::operators::{Binary, Unary};
use crate::term::{Function, Term};
use itertools::Itertools;
use std::sync::Arc;

/// `a < b < c` has `b` twice, so a short text could make a huge term.
pub(super) const MAX_SIZE: usize = 50_000;

const FOLDS: [Binary; 3] = [Binary::Min, Binary::Max, Binary::Gcd];
const OTHER_WORDS: [&str; 5] = ["divisors", "digits", "primes", "powers", "nothing"];

type Result<T> = std::result::Result<T, Mistake>;

/// Whether a word is the language's alone. Rarer functions give way to the names of a text.
pub fn is_reserved(name: &str) -> bool {
    let common = Unary::all().take_while(|&function| function != Unary::OddPart).map(Unary::name);
    common.chain(FOLDS.map(Binary::sign)).chain(OTHER_WORDS).any(|word| word == name)
}

/// The name that a node introduces.
pub fn introduce<'t>(node: &Node<'t>) -> Result<&'t str> {
    match node.form {
        Form::Name(name) if is_reserved(name) => {
            fail(&node.span, format!("`{name}` is a word of the language; choose another name"))
        }
        Form::Name(name) => Ok(name),
        _ => fail(&node.span, "expected a name; a special case goes after `if`"),
    }
}

/// The names that some nodes introduce, which all differ.
pub fn plain_names<'t>(nodes: &[Node<'t>]) -> Result<Vec<&'t str>> {
    if let Some(twice) = nodes.iter().duplicates_by(|node| node.text).next() {
        introduce(twice)?;
        return fail(&twice.span, format!("`{}` names two numbers", twice.text));
    }
    nodes.iter().map(introduce).collect()
}

/// What a call means.
pub(super) struct Callee<'t> {
    pub name: &'t str,
    /// `None` for the function that is being defined.
    pub function: Option<Arc<Function>>,
    /// Its parameters. A call may leave out the last `implied`, which keep their values.
    pub parameters: Vec<String>,
    pub implied: usize,
}

/// The names that a term may use.
#[derive(Default)]
pub struct Scope<'t> {
    /// Each name with its variable.
    pub variables: Vec<(&'t str, usize)>,
    /// `None` in rules, which define no function.
    pub(super) callees: Option<Vec<Callee<'t>>>,
}

impl<'t> Scope<'t> {
    /// One with these variables.
    pub fn new(variables: impl IntoIterator<Item = (&'t str, usize)>) -> Self {
        Self { variables: variables.into_iter().collect(), callees: None }
    }

    /// The variable of a name.
    pub fn get(&self, name: &str) -> Option<usize> {
        self.variables.iter().find(|(known, _)| *known == name).map(|&(_, variable)| variable)
    }

    /// A term that must be written as a condition.
    pub fn condition(&self, node: &Node<'_>) -> Result<Term> {
        match &node.form {
            Form::Binary(operator @ (Binary::And | Binary::Or), sides) => {
                Ok(self.condition(&sides[0])?.with(*operator, self.condition(&sides[1])?))
            }
            Form::Not(inner) => Ok(self.condition(inner)?.negated()),
            Form::Tuple(items) if items.len() == 1 => self.condition(&items[0]),
            Form::Comparisons(sides, signs) => self.comparisons(node, sides, signs),
            _ if is_truth(node) => Ok(self.number(node)?.as_truth()),
            form => {
                self.number(node)?;
                let edit = match form {
                    Form::Binary(Binary::BitOr, sides) if sides.iter().all(is_atom) => {
                        format!(
                            "for \"divides\" write `{} % {} == 0`",
                            sides[1].text, sides[0].text
                        )
                    }
                    _ => format!(
                        "write `{} != 0`, or give a further option its own clause",
                        node.text
                    ),
                };
                fail(
                    &node.span,
                    format!("`{}` is a number, and a condition is needed here; {edit}", node.text),
                )
            }
        }
    }

    /// Any term. A condition is 1 or 0.
    pub fn number(&self, node: &Node<'_>) -> Result<Term> {
        Ok(match &node.form {
            Form::Number(number) => Term::Number(*number),
            Form::Name(name) => self.variable(node, name)?,
            Form::Call(name, arguments) => self.call(node, name, arguments)?,
            Form::Tuple(items) if items.len() == 1 => self.number(&items[0])?,
            Form::Item(pair) => {
                Term::Item(self.constants(&pair[0])?, self.number(&pair[1])?.into())
            }
            Form::Minus(inner) => Term::Number(0).with(Binary::Subtract, self.number(inner)?),
            Form::Binary(Binary::And | Binary::Or, sides) if !sides.iter().any(is_truth) => {
                return fail(
                    &node.span,
                    "here `and` and `or` join conditions, not numbers; write each option in full",
                );
            }
            Form::Binary(Binary::And | Binary::Or, _) | Form::Not(_) | Form::Comparisons(..) => {
                self.condition(node)?
            }
            Form::Binary(operator, sides) => {
                self.number(&sides[0])?.with(*operator, self.number(&sides[1])?)
            }
            Form::If(three) => {
                self.condition(&three[0])?.choose(self.number(&three[1])?, self.number(&three[2])?)
            }
            Form::Tuple(_) | Form::List(_) | Form::Range { .. } => {
                return fail(&node.span, "expected one number")
            }
        })
    }

    fn variable(&self, node: &Node<'_>, name: &str) -> Result<Term> {
        let mut known = self.variables.iter().map(|&(known, _)| known);
        let advice = match (self.get(name), known.find(|known| known.eq_ignore_ascii_case(name))) {
            (Some(variable), _) => return Ok(Term::Variable(variable)),
            _ if name == "unknown" && self.callees.is_some() => return Ok(Term::Unknown),
            (_, Some(known)) => format!("capitals count, so write `{known}`"),
            _ if is_reserved(&name.to_lowercase()) && name != name.to_lowercase() => {
                "write it in lower case".into()
            }
            _ if self.callees.is_some() => {
                format!("the names here are {}", self.variables.iter().map(|own| own.0).join(", "))
            }
            _ => format!("a parameter needs a clause such as `where {name} >= 1`"),
        };
        fail(&node.span, format!("nothing introduces `{name}`; {advice}"))
    }

    fn comparisons(&self, node: &Node<'_>, sides: &[Node<'_>], signs: &[&str]) -> Result<Term> {
        let sides: Vec<Term> = sides.iter().map(|side| self.number(side)).try_collect()?;
        let link = |((left, right), sign): ((&Term, &Term), &&str)| match *sign {
            "<" => left.with(Binary::Less, right),
            "<=" => left.with(Binary::AtMost, right),
            ">" => right.with(Binary::Less, left),
            ">=" => right.with(Binary::AtMost, left),
            "==" => left.with(Binary::Equal, right),
            _ => left.with(Binary::Unequal, right),
        };
        let all = Term::conjunction(sides.iter().tuple_windows().zip(signs).map(link));
        if signs.len() > 1 && all.all().nth(MAX_SIZE).is_some() {
            return fail(&node.span, "this term is too large");
        }
        Ok(all)
    }

    fn constants(&self, list: &Node<'_>) -> Result<Arc<[i128]>> {
        let constant = |item: &Node<'_>| match self.number(item)? {
            Term::Number(number) => Ok(number),
            _ => fail(&item.span, "a list with an index holds only constants"),
        };
        list.form.parts().iter().map(constant).collect()
    }

    fn callee(&self, name: &str) -> Option<&Callee<'t>> {
        self.callees.iter().flatten().find(|callee| callee.name == name)
    }

    fn call(&self, node: &Node<'_>, name: &str, arguments: &[Node<'_>]) -> Result<Term> {
        if let (None, "inverse", [function, limit]) = (self.callee(name), name, arguments) {
            return match self.callee(function.text).and_then(|callee| callee.function.clone()) {
                Some(own) if own.parameters().len() == 1 => {
                    Ok(Term::Inverse(own, self.number(limit)?.into()))
                }
                _ => fail(&function.span, "expected the name of another function, of one number"),
            };
        }
        let mut terms: Vec<Term> = arguments.iter().map(|own| self.number(own)).try_collect()?;
        if let Some(Callee { function, parameters, implied, .. }) = self.callee(name) {
            if terms.len() + implied == parameters.len() {
                let kept = parameters[terms.len()..].iter().map_while(|name| self.get(name));
                terms.extend(kept.map(Term::Variable));
            }
            return match function {
                _ if terms.len() != parameters.len() => {
                    fail(&node.span, format!("expected `{name}({})`", parameters.join(", ")))
                }
                Some(function) => Ok(Term::Call(function.clone(), terms.into())),
                None => Ok(Term::Recur(terms.into())),
            };
        }
        let function = Unary::all().find(|function| function.name() == name);
        let fold = FOLDS.into_iter().find(|operator| operator.sign() == name);
        let problem = match (function, fold, &terms[..]) {
            (Some(function), _, [argument]) => return Ok(argument.under(function)),
            (_, Some(fold), [first, rest @ ..]) if (1..8).contains(&rest.len()) => {
                return Ok(rest.iter().fold(first.clone(), |all, next| all.with(fold, next)));
            }
            (Some(_), ..) => "takes one number".to_owned(),
            (_, Some(_), _) => "takes 2 to 8 numbers".to_owned(),
            _ if is_reserved(&name.to_lowercase()) && name != name.to_lowercase() => {
                "must be in lower case".to_owned()
            }
            _ if name == "pow" => "is no function; write `x ** y`".to_owned(),
            _ if self.get(name).is_some() => "is a number; a product needs `*`".to_owned(),
            _ => format!("is none of min, max, gcd, {}", Unary::all().map(Unary::name).join(", ")),
        };
        fail(&node.span, format!("`{name}` {problem}"))
    }
}

fn is_atom(node: &Node<'_>) -> bool {
    matches!(node.form, Form::Name(_) | Form::Number(_) | Form::Tuple(_))
}

/// Whether it is written as a condition, wholly or in part.
fn is_truth(node: &Node<'_>) -> bool {
    match &node.form {
        Form::Binary(Binary::And | Binary::Or, sides) => sides.iter().any(is_truth),
        Form::Tuple(items) => items.iter().all(is_truth),
        Form::If(three) => three[1..].iter().all(is_truth),
        Form::Call(name, _) => *name == Unary::IsPrime.name(),
        form => matches!(form, Form::Comparisons(..) | Form::Not(_)),
    }
}
