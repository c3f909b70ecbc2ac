//! Statements as C text. A jump becomes an `if` or a `do` where it can, as those need no label.

use super::Printer;
use crate::body::{Exit, Label, Statement};
use crate::expression::{variable_name, Expression};
use std::collections::BTreeMap;

/// Old compilers nest little more than a hundred blocks.
const MAX_NESTING: usize = 30;

enum Piece {
    Text(String),
    Label(Label),
    Goto(Label),
}

/// The inside of one C function.
pub struct Code<'a> {
    printer: &'a Printer<'a>,
    pieces: Vec<Piece>,
    nesting: usize,
}

impl<'a> Code<'a> {
    pub fn new(printer: &'a Printer<'a>) -> Self {
        Self { printer, pieces: Vec::new(), nesting: 0 }
    }

    pub fn text(&mut self, text: &str) {
        self.pieces.push(Piece::Text(text.to_owned()));
    }

    /// The statements that end the function.
    pub fn function_body(&mut self, statements: &[Statement], has_result: bool) {
        match statements {
            [rest @ .., Statement::Leave { condition: None, exit: Exit::Return(None) }] => {
                self.statements(rest)
            }
            [.., Statement::Leave { condition: None, exit: Exit::Return(_) }] => {
                self.statements(statements)
            }
            _ => {
                self.statements(statements);
                // Visual C++ wants it even where it cannot be reached.
                self.text(if has_result { "return 0;" } else { "" });
            }
        }
    }

    pub fn statements(&mut self, mut rest: &[Statement]) {
        while let Some(first) = rest.first() {
            let nested = if self.nesting < MAX_NESTING { self.nested(rest) } else { None };
            if nested.is_none() {
                self.statement(first);
            }
            rest = &rest[nested.unwrap_or(1)..];
        }
    }

    /// Writes the `if` or the loop that `rest` starts with, and returns its length.
    fn nested(&mut self, rest: &[Statement]) -> Option<usize> {
        match &rest[0] {
            Statement::Leave { condition: Some(condition), exit: Exit::Goto(end) } => {
                let is_end = |next: &Statement| matches!(next, Statement::Label(own) if own == end);
                let length = rest.iter().position(is_end)?;
                self.text(&format!("if({})", condition.clone().opposite().text));
                self.block(&rest[1..length]);
                Some(length)
            }
            Statement::Label(start) => {
                let last = rest.iter().rposition(|next| next.targets().contains(start))?;
                let Statement::Leave { condition, .. } = &rest[last] else { return None };
                self.pieces.push(Piece::Label(*start));
                self.text(if condition.is_some() { "do " } else { "for(;;)" });
                self.block(&rest[1..last]);
                if let Some(condition) = condition {
                    self.text(&format!("while({});", condition.text));
                }
                Some(last + 1)
            }
            _ => None,
        }
    }

    fn block(&mut self, statements: &[Statement]) {
        let is_bare = matches!(statements, [only] if !matches!(only, Statement::Label(_)));
        self.nesting += 1;
        self.text(if is_bare { "" } else { "{" });
        self.statements(statements);
        self.text(if is_bare { "" } else { "}" });
        self.nesting -= 1;
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Label(label) => self.pieces.push(Piece::Label(*label)),
            Statement::Assign(variable, value) => self.assignment(&variable_name(*variable), value),
            Statement::Store { place, value } => self.assignment(&place.text, value),
            Statement::Claim(top) => self.text(&format!("if((Top={})<Floor)Deepen();", top.text)),
            Statement::Call { callee, arguments, result } => {
                let arguments: Vec<&str> = arguments.iter().map(|value| &*value.text).collect();
                let result = result.map_or(String::new(), |index| variable_name(index) + "=");
                let name = self.printer.name(*callee);
                self.text(&format!("{result}{name}({});", arguments.join(",")));
            }
            Statement::Leave { condition, exit } => {
                if let Some(condition) = condition {
                    self.text(&format!("if({})", condition.text));
                }
                match exit {
                    Exit::Goto(label) => self.pieces.push(Piece::Goto(*label)),
                    Exit::Return(Some(value)) => self.text(&format!("return {};", value.text)),
                    Exit::Return(None) => self.text("return;"),
                    Exit::Trap => self.text("Trap();"),
                }
            }
            Statement::Switch(selector, cases) => {
                self.text(&format!("switch({}){{", selector.text));
                for (index, &(case, label)) in cases.iter().enumerate() {
                    self.text(&format!("case {case}:"));
                    if cases.get(index + 1).is_none_or(|&(_, next)| next != label) {
                        self.pieces.push(Piece::Goto(label));
                    }
                }
                self.text("}");
            }
        }
    }

    fn assignment(&mut self, place: &str, value: &Expression) {
        match value.as_update_of(place) {
            Some((operator, operand)) => self.text(&format!("{place}{operator}={operand};")),
            None => self.text(&format!("{place}={};", value.text)),
        }
    }

    /// The text, with the labels that are still jumped to.
    pub fn finish(self) -> String {
        let mut names: BTreeMap<Label, String> = BTreeMap::new();
        for piece in &self.pieces {
            if let Piece::Goto(label) = piece {
                let next = variable_name(names.len());
                names.entry(*label).or_insert(next);
            }
        }
        let mut text = String::new();
        for piece in &self.pieces {
            match piece {
                // A label needs a statement after it.
                Piece::Text(brace) if brace == "}" && text.ends_with(':') => text += ";}",
                Piece::Text(own) => text += own,
                Piece::Label(label) => text.extend(names.get(label).map(|name| format!("{name}:"))),
                Piece::Goto(label) => text += &format!("goto {};", names[label]),
            }
        }
        if text.ends_with(':') {
            text.push(';');
        }
        text
    }
}
