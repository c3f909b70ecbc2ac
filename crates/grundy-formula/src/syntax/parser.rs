//! From words and signs to trees.

use super::error::{fail, Mistake, Span};
use super::lexer::{tokens, Dialect, Kind, Token, KEYWORDS};
use super::tree::{Form, Node};
use crate::operators::{Binary, Binary::*};

const MAX_NESTING: usize = 32;
/// A deeper tree could exhaust the stack.
const MAX_DEPTH: usize = 400;

/// The operators on numbers, from the loosest. They bind as in Rust.
const LEVELS: [&[Binary]; 6] = [
    &[BitOr],
    &[Xor],
    &[BitAnd],
    &[ShiftLeft, ShiftRight],
    &[Add, Subtract],
    &[Multiply, Divide, Remainder],
];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

type Result<T> = std::result::Result<T, Mistake>;

/// A place in a text.
pub struct Parser<'t> {
    text: &'t str,
    tokens: Vec<Token<'t>>,
    next: usize,
    open_brackets: usize,
    open_operators: usize,
}

impl<'t> Parser<'t> {
    /// Reads each clause of a text with `clause`.
    pub fn clauses<T>(
        text: &'t str,
        dialect: Dialect,
        mut clause: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let tokens = tokens(text, dialect)?;
        let mut parser = Self { text, tokens, next: 0, open_brackets: 0, open_operators: 0 };
        let mut all: Vec<T> = Vec::new();
        while parser.next < parser.tokens.len() {
            if parser.token().kind != Kind::End {
                all.push(clause(&mut parser)?);
            }
            if parser.token().kind != Kind::End {
                return parser.unexpected("an operator or the end of the clause");
            }
            parser.next += 1;
        }
        Ok(all)
    }

    fn token(&self) -> &Token<'t> {
        &self.tokens[self.next]
    }

    /// Steps over a word or a sign, if it comes next.
    pub fn take(&mut self, text: &str) -> bool {
        let is_next = self.token().text == text;
        self.next += usize::from(is_next);
        is_next
    }

    /// Steps over a word or a sign that must come next.
    pub fn expect(&mut self, text: &str) -> Result<()> {
        if self.take(text) {
            return Ok(());
        }
        self.unexpected(&format!("`{text}`"))
    }

    /// Fails at the next token, with the likely cause if there is one.
    fn unexpected<T>(&self, expected: &str) -> Result<T> {
        let token = self.token();
        let recent = &self.tokens[self.next.saturating_sub(2)..=self.next];
        for word in recent {
            let lower = word.text.to_lowercase();
            if lower != word.text && KEYWORDS.contains(&&*lower) {
                return fail(&word.span, format!("write `{lower}` in lower case"));
            }
        }
        let follows_number = matches!(recent, [.., Token { kind: Kind::Number(_), .. }, _]);
        let advice = match token.text {
            "=" if expected != "`->`" => "; a comparison is `==`",
            "(" if follows_number => "; a product needs `*`",
            "mod" => "; a remainder is `%`",
            "where" => "; `where` starts a clause of its own, after `;`",
            _ => "",
        };
        fail(&token.span, format!("expected {expected}{advice}"))
    }

    /// The node that ends with the last token.
    fn node(&self, start: usize, form: Form<'t>) -> Result<Node<'t>> {
        let span: Span = start..self.tokens[self.next - 1].span.end;
        let depth = 1 + form.parts().iter().map(|part| part.depth).max().unwrap_or(0);
        if depth > MAX_DEPTH {
            return too_deep(&span);
        }
        Ok(Node { text: &self.text[span.clone()], span, form, depth })
    }

    /// Reads what follows an operator that can repeat without end, such as `not`.
    fn inner(&mut self, read: fn(&mut Self) -> Result<Node<'t>>) -> Result<Node<'t>> {
        if self.open_operators == MAX_DEPTH {
            return too_deep(&self.token().span);
        }
        self.open_operators += 1;
        let node = read(self);
        self.open_operators -= 1;
        node
    }

    /// A condition or a number.
    pub fn expression(&mut self) -> Result<Node<'t>> {
        self.joined(Or, |parser| parser.joined(And, Self::comparison))
    }

    fn joined(
        &mut self,
        operator: Binary,
        read: fn(&mut Self) -> Result<Node<'t>>,
    ) -> Result<Node<'t>> {
        let mut left = read(self)?;
        while self.take(operator.sign()) {
            let right = read(self)?;
            left = self.node(left.span.start, Form::Binary(operator, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Result<Node<'t>> {
        let start = self.token().span.start;
        if self.take("not") {
            let inner = self.inner(Self::comparison)?;
            return self.node(start, Form::Not(Box::new(inner)));
        }
        let (mut sides, mut signs) = (vec![self.number()?], Vec::new());
        while let Some(sign) = COMPARISONS.into_iter().find(|sign| self.take(sign)) {
            signs.push(sign);
            sides.push(self.number()?);
            if signs.len() == MAX_DEPTH {
                return too_deep(&self.token().span);
            }
        }
        if signs.is_empty() {
            return Ok(sides.remove(0));
        }
        self.node(start, Form::Comparisons(sides, signs))
    }

    /// A number, or a range of numbers.
    pub fn range(&mut self) -> Result<Node<'t>> {
        let first = self.number()?;
        let has_last = self.take("..=");
        if !has_last && !self.take("..") {
            return Ok(first);
        }
        let end = self.number()?;
        self.node(first.span.start, Form::Range { ends: Box::new([first, end]), has_last })
    }

    /// An expression with no comparison, `and`, `or` or `not` outside brackets.
    pub fn number(&mut self) -> Result<Node<'t>> {
        self.operators_from(0)
    }

    fn operators_from(&mut self, loosest: usize) -> Result<Node<'t>> {
        let mut left = self.factor()?;
        while let Some((level, operator)) = self.operator().filter(|&(level, _)| level >= loosest) {
            if self.token().text == "^" {
                self.refuse_power(&left)?;
            }
            self.next += 1;
            let right = self.operators_from(level + 1)?;
            left = self.node(left.span.start, Form::Binary(operator, Box::new([left, right])))?;
        }
        Ok(left)
    }

    fn operator(&self) -> Option<(usize, Binary)> {
        let sign = if self.token().text == "xor" { "^" } else { self.token().text };
        LEVELS.iter().enumerate().find_map(|(level, operators)| {
            Some((level, *operators.iter().find(|operator| operator.sign() == sign)?))
        })
    }

    /// Refuses the `^` that comes next, after `left`, if it looks like a power.
    fn refuse_power(&self, left: &Node<'_>) -> Result<()> {
        let [base, sign] = [&self.tokens[self.next - 1], self.token()];
        let is_opening = |token: &&Token<'_>| ["(", "{"].contains(&token.text);
        let Some(exponent) = self.tokens[self.next + 1..].iter().find(|token| !is_opening(token))
        else {
            return Ok(());
        };
        let is_bracketed = is_opening(&&self.tokens[self.next + 1]);
        let is_tight = base.span.end == sign.span.start
            && self.tokens[self.next + 1].span.start == sign.span.end;
        let is_constant = left.names().next().is_none();
        let is_power = match (base.kind, exponent.kind) {
            // As in `n % 4 ^ 1`.
            (Kind::Number(_), Kind::Number(0 | 1)) if !is_tight && !is_constant => false,
            (Kind::Number(_), Kind::Number(_)) if !is_bracketed || is_constant => true,
            (Kind::Number(2..), _) => is_tight,
            (_, Kind::Number(2..)) => is_tight && !is_bracketed,
            _ => false,
        };
        if !is_power {
            return Ok(());
        }
        let (x, y) = (base.text, exponent.text);
        let power = match (base.kind, exponent.kind) {
            (Kind::Number(10), Kind::Number(_)) => format!("`1e{y}` or `{x} ** {y}`"),
            (Kind::Sign, _) => "`**`".into(),
            _ => format!("`{x} ** {y}`"),
        };
        fail(
            &sign.span,
            format!("`^` is XOR; for a power write {power}, and for XOR write `xor` here"),
        )
    }

    fn factor(&mut self) -> Result<Node<'t>> {
        let start = self.token().span.start;
        if self.take("-") {
            let inner = self.inner(Self::factor)?;
            return self.node(start, Form::Minus(Box::new(inner)));
        }
        let base = self.atom("a number or a name")?;
        if !self.take("**") {
            return Ok(base);
        }
        let exponent = self.inner(Self::factor)?;
        self.node(start, Form::Binary(Power, Box::new([base, exponent])))
    }

    /// A name, a call, a number, a choice, or something in brackets. An error asks for `expected`.
    pub fn atom(&mut self, expected: &str) -> Result<Node<'t>> {
        let Token { kind, text, span } = self.token().clone();
        let form = match kind {
            Kind::Number(number) => {
                self.next += 1;
                Form::Number(number)
            }
            _ if self.take("if") => {
                let test = self.inner(Self::expression)?;
                self.expect("then")?;
                let then = self.inner(Self::expression)?;
                self.expect("else")?;
                Form::If(Box::new([test, then, self.inner(Self::number)?]))
            }
            Kind::Word if !KEYWORDS.contains(&text) => {
                self.next += 1;
                if self.take("(") {
                    Form::Call(text, self.items(")")?)
                } else {
                    Form::Name(text)
                }
            }
            _ if self.take("(") => Form::Tuple(self.items(")")?),
            _ if self.take("{") => Form::List(self.items("}")?),
            _ if self.take("[") => {
                let list = Form::List(self.items("]")?);
                let list = self.node(span.start, list)?;
                if !self.take("[") {
                    return Ok(list);
                }
                let index = self.inner(Self::expression)?;
                self.expect("]")?;
                Form::Item(Box::new([list, index]))
            }
            _ => return self.unexpected(expected),
        };
        self.node(span.start, form)
    }

    /// The items after an opening bracket, and the closing one.
    fn items(&mut self, closing: &str) -> Result<Vec<Node<'t>>> {
        if self.open_brackets == MAX_NESTING {
            return fail(
                &self.token().span,
                format!("brackets are nested over {MAX_NESTING} deep"),
            );
        }
        self.open_brackets += 1;
        let mut items = vec![self.expression()?];
        while self.take(",") {
            items.push(self.expression()?);
        }
        self.open_brackets -= 1;
        if !self.take(closing) {
            return self.unexpected(&format!("`,` or `{closing}`"));
        }
        Ok(items)
    }
}

fn too_deep<T>(span: &Span) -> Result<T> {
    fail(span, format!("an expression has over {MAX_DEPTH} operators, one inside another"))
}
