//! Expressions as text, Rust or C++, with the definitions that they need.

use super::{code, Binary, Expr, Function, Language, Unary};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::rc::Rc;

/// How tightly an expression holds together. Bit operators are put in brackets wherever they meet
/// another, as the languages disagree about them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Grip {
    Loose,
    And,
    Comparison,
    Sum,
    Product,
    Whole,
}

pub struct Printer {
    /// `None` is text for a person.
    pub language: Option<Language>,
    /// The lists and functions that were met, each after those that it uses.
    pub(super) definitions: Vec<String>,
    /// The operators that were written as calls.
    pub(super) helpers: BTreeSet<&'static str>,
    functions: Vec<Rc<dyn Function>>,
    /// The names that a function must not take.
    reserved: Vec<String>,
}

impl Printer {
    pub(super) fn new(language: Option<Language>, parameters: &[&str]) -> Self {
        let reserved = parameters.iter().map(|&name| name.to_owned()).collect();
        Self {
            language,
            definitions: Vec::new(),
            helpers: BTreeSet::new(),
            functions: Vec::new(),
            reserved,
        }
    }

    pub fn is_rust(&self) -> bool {
        self.language == Some(Language::Rust)
    }

    /// An expression where a number is wanted.
    pub fn number(&mut self, expr: &Expr, names: &[&str]) -> String {
        self.operand(expr, names, Grip::Loose)
    }

    /// An expression where a condition is wanted.
    pub fn truth(&mut self, expr: &Expr, names: &[&str]) -> String {
        self.condition(expr, names, Grip::Loose)
    }

    /// The name of a function, which is defined when it is first met.
    pub fn function(&mut self, function: &Rc<dyn Function>, arity: usize) -> String {
        let known = self.functions.iter().position(|other| Rc::ptr_eq(other, function));
        let mut letters = ["g", "h", "s", "t", "u", "v"]
            .into_iter()
            .filter(|letter| !self.reserved.iter().any(|name| name == letter));
        let index = known.unwrap_or(self.functions.len());
        let name = letters.nth(index).map_or_else(|| format!("g{index}"), str::to_owned);
        if known.is_none() {
            self.functions.push(function.clone());
            let definition = if self.language.is_none() {
                function.text(
                    &name,
                    if arity == 1 { &["n"] } else { &["x", "y", "z"][..arity] },
                    self,
                )
            } else {
                let body = function.code(self);
                code::function(&name, arity, &body, self)
            };
            self.definitions.push(definition);
        }
        name
    }

    fn condition(&mut self, expr: &Expr, names: &[&str], needed: Grip) -> String {
        let printed = if expr.is_truth() {
            self.print(expr, names)
        } else {
            self.print(&expr.as_truth(), names)
        };
        bracketed(printed, needed)
    }

    fn operand(&mut self, expr: &Expr, names: &[&str], needed: Grip) -> String {
        let printed = self.print(expr, names);
        match self.language {
            _ if !expr.is_truth() => bracketed(printed, needed),
            None => format!("[{}]", printed.0),
            Some(Language::Rust) => format!("i128::from({})", printed.0),
            Some(Language::Cpp) => format!("Int({})", printed.0),
        }
    }

    fn print(&mut self, expr: &Expr, names: &[&str]) -> (String, Grip) {
        match expr {
            Expr::Constant(constant) => {
                (constant.to_string(), if *constant < 0 { Grip::Sum } else { Grip::Whole })
            }
            Expr::Parameter(index) => (names[*index].to_owned(), Grip::Whole),
            Expr::Unary(Unary::Square, x) if self.language.is_none() && x.is_at_least(0) => {
                (format!("{}²", self.operand(x, names, Grip::Whole)), Grip::Whole)
            }
            Expr::Unary(operator, x) => self.helper(operator.name(), &[x], names),
            Expr::Binary(operator, x, y) => self.binary(*operator, x, y, names),
            Expr::If(test, then, otherwise) => {
                let test = self.truth(test, names);
                let [then, otherwise] = [then, otherwise].map(|part| self.number(part, names));
                match self.language {
                    Some(Language::Cpp) => {
                        (format!("({test} ? Int({then}) : Int({otherwise}))"), Grip::Whole)
                    }
                    Some(Language::Rust) => {
                        (format!("if {test} {{ {then} }} else {{ {otherwise} }}"), Grip::Loose)
                    }
                    None => (format!("({then} if {test}, else {otherwise})"), Grip::Whole),
                }
            }
            Expr::Pick(list, index) => {
                let index = self.number(index, names);
                if self.language.is_none() {
                    return (format!("[{}][{index}]", list.iter().join(", ")), Grip::Whole);
                }
                let name = format!("LIST_{}", self.definitions.len());
                self.definitions.push(code::list(&name, list, self));
                self.helpers.insert("pick");
                (
                    format!("pick({}{name}, {index})", if self.is_rust() { "&" } else { "" }),
                    Grip::Whole,
                )
            }
            Expr::Call(function, parts) => {
                let name = self.function(function, parts.len());
                (
                    format!(
                        "{name}({})",
                        parts.iter().map(|part| self.number(part, names)).join(", ")
                    ),
                    Grip::Whole,
                )
            }
            Expr::Unknown if self.language.is_none() => ("unknown".into(), Grip::Whole),
            Expr::Unknown => self.helper("unknown", &[], names),
        }
    }

    fn binary(&mut self, operator: Binary, x: &Expr, y: &Expr, names: &[&str]) -> (String, Grip) {
        let is_text = self.language.is_none();
        let is_plain_division = is_text || (x.is_at_least(0) && y.is_at_least(1));
        // The sign, how tightly the result holds, and how tightly each side has to.
        let (sign, grip, left, right): (&str, Grip, Grip, Grip) = match operator {
            Binary::Subtract if matches!(x, Expr::Constant(0)) => {
                return (format!("-{}", self.operand(y, names, Grip::Whole)), Grip::Sum)
            }
            Binary::Add => ("+", Grip::Sum, Grip::Sum, Grip::Sum),
            Binary::Subtract => ("-", Grip::Sum, Grip::Sum, Grip::Product),
            Binary::Multiply => ("*", Grip::Product, Grip::Product, Grip::Whole),
            Binary::Divide if is_plain_division => ("/", Grip::Product, Grip::Product, Grip::Whole),
            Binary::Remainder if is_plain_division => {
                ("%", Grip::Product, Grip::Product, Grip::Whole)
            }
            Binary::Divide => return self.helper("quotient", &[x, y], names),
            Binary::Remainder => return self.helper("modulo", &[x, y], names),
            Binary::Min => return self.helper("min", &[x, y], names),
            Binary::Max => return self.helper("max", &[x, y], names),
            Binary::Gcd => return self.helper("gcd", &[x, y], names),
            Binary::Distance if is_text => {
                let difference = self.binary(Binary::Subtract, x, y, names).0;
                return (format!("abs({difference})"), Grip::Whole);
            }
            Binary::Distance => return self.helper("distance", &[x, y], names),
            Binary::Xor => {
                (if is_text { "xor" } else { "^" }, Grip::Loose, Grip::Whole, Grip::Whole)
            }
            Binary::BitAnd => ("&", Grip::Loose, Grip::Whole, Grip::Whole),
            Binary::BitOr => ("|", Grip::Loose, Grip::Whole, Grip::Whole),
            Binary::Less | Binary::AtMost if matches!(x, Expr::Constant(_)) => {
                let [x, y] = [x, y].map(|part| self.operand(part, names, Grip::Sum));
                return (
                    format!("{y} {} {x}", if operator == Binary::Less { ">" } else { ">=" }),
                    Grip::Comparison,
                );
            }
            Binary::Less => ("<", Grip::Comparison, Grip::Sum, Grip::Sum),
            Binary::AtMost => ("<=", Grip::Comparison, Grip::Sum, Grip::Sum),
            Binary::Equal => ("==", Grip::Comparison, Grip::Sum, Grip::Sum),
            Binary::Unequal => ("!=", Grip::Comparison, Grip::Sum, Grip::Sum),
            Binary::And | Binary::Or => return self.logic(operator, x, y, names),
        };
        (format!("{} {sign} {}", self.operand(x, names, left), self.operand(y, names, right)), grip)
    }

    fn logic(&mut self, operator: Binary, x: &Expr, y: &Expr, names: &[&str]) -> (String, Grip) {
        let (word, sign, grip) = if operator == Binary::And {
            ("and", "&&", Grip::And)
        } else {
            ("or", "||", Grip::Loose)
        };
        let [x, y] = [x, y].map(|part| {
            let is_alike = matches!(part, Expr::Binary(inner, ..) if *inner == operator);
            self.condition(part, names, if is_alike { grip } else { Grip::Comparison })
        });
        (format!("{x} {} {y}", if self.language.is_none() { word } else { sign }), grip)
    }

    fn helper(&mut self, name: &'static str, parts: &[&Expr], names: &[&str]) -> (String, Grip) {
        self.helpers.insert(name);
        (
            format!("{name}({})", parts.iter().map(|part| self.number(part, names)).join(", ")),
            Grip::Whole,
        )
    }
}

fn bracketed((text, grip): (String, Grip), needed: Grip) -> String {
    if grip < needed {
        format!("({text})")
    } else {
        text
    }
}
