//! C expressions with no side effects, written with as few parentheses and casts as is safe.
//!
//! All arithmetic is unsigned, so it wraps instead of being undefined.

use anyhow::{bail, Result};
use std::fmt;
use wasmparser::ValType;

/// 32 or 64 bits. Floats travel as their bits.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Width {
    Narrow,
    Wide,
}

impl Width {
    pub fn of(kind: ValType) -> Result<Self> {
        match kind {
            ValType::I32 | ValType::F32 => Ok(Self::Narrow),
            ValType::I64 | ValType::F64 => Ok(Self::Wide),
            other => bail!("unsupported type `{other}`"),
        }
    }

    pub fn bits(self) -> u64 {
        if self == Self::Narrow {
            32
        } else {
            64
        }
    }

    /// The name of the signed C type.
    pub fn signed(self) -> &'static str {
        if self == Self::Narrow {
            "int"
        } else {
            "J"
        }
    }
}

/// The name of the unsigned C type.
impl fmt::Display for Width {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Narrow { "U" } else { "W" })
    }
}

/// What an expression's value depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Input {
    Variable(usize),
    /// Memory or a global.
    State,
}

const ATOM: u8 = 12;
const UNARY: u8 = 11;
const TERNARY: u8 = 1;

fn precedence(operator: &str) -> u8 {
    let levels: [&[&str]; 8] = [
        &["|"],
        &["^"],
        &["&"],
        &["==", "!="],
        &["<", ">", "<=", ">="],
        &["<<", ">>"],
        &["+", "-"],
        &["*", "/", "%"],
    ];
    2 + levels.iter().position(|level| level.contains(&operator)).unwrap_or(0) as u8
}

#[derive(Clone)]
pub struct Expression {
    pub text: String,
    pub width: Width,
    pub constant: Option<u64>,
    pub inputs: Vec<Input>,
    precedence: u8,
    /// Whether C takes it for an `int`, as it does comparisons and small constants.
    is_int: bool,
}

pub fn constant(width: Width, value: u64) -> Expression {
    let is_int = value < 1 << 31;
    let suffix = if is_int {
        ""
    } else if width == Width::Narrow {
        "u"
    } else {
        "ULL"
    };
    Expression {
        constant: Some(value),
        is_int,
        ..atom(format!("{value}{suffix}"), width, Vec::new())
    }
}

pub fn atom(text: String, width: Width, inputs: Vec<Input>) -> Expression {
    Expression { text, width, constant: None, inputs, precedence: ATOM, is_int: false }
}

/// A call of a function that only computes, or only reads.
pub fn call(name: &str, arguments: &[Expression], width: Width) -> Expression {
    let texts: Vec<&str> = arguments.iter().map(|argument| &*argument.text).collect();
    atom(
        format!("{name}({})", texts.join(",")),
        width,
        arguments.iter().flat_map(|argument| argument.inputs.clone()).collect(),
    )
}

impl Expression {
    fn at_least(&self, precedence: u8) -> String {
        if self.precedence < precedence {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }

    pub fn reading_state(mut self) -> Self {
        self.inputs.push(Input::State);
        self
    }

    pub fn cast(self, c_type: &str) -> Self {
        Self {
            text: format!("({c_type}){}", self.at_least(UNARY)),
            precedence: UNARY,
            is_int: false,
            constant: None,
            ..self
        }
    }

    /// As the unsigned type of this width.
    pub fn convert(self, width: Width) -> Self {
        Self { width, ..self.cast(&width.to_string()) }
    }

    /// As the signed type of its width.
    pub fn signed(self) -> Self {
        let c_type = self.width.signed();
        if self.is_int && self.width == Width::Narrow {
            self
        } else {
            self.cast(c_type)
        }
    }

    pub fn equals_zero(self) -> Self {
        Self {
            text: format!("!{}", self.at_least(UNARY)),
            width: Width::Narrow,
            precedence: UNARY,
            is_int: true,
            constant: None,
            ..self
        }
    }

    /// Both operands have the same width, and so does the result.
    pub fn arithmetic(self, operator: &str, right: Self) -> Self {
        let width = self.width;
        let stays_int = self.is_int && (right.is_int || operator == "<<" || operator == ">>");
        if stays_int { self.convert(width) } else { self }.binary(operator, right)
    }

    pub fn compare(self, operator: &str, right: Self) -> Self {
        Self { width: Width::Narrow, is_int: true, ..self.binary(operator, right) }
    }

    fn binary(self, operator: &str, right: Self) -> Self {
        let precedence = precedence(operator);
        let text =
            format!("{}{operator}{}", self.at_least(precedence), right.at_least(precedence + 1));
        Self {
            text,
            precedence,
            ..atom(String::new(), self.width, [self.inputs, right.inputs].concat())
        }
    }

    pub fn select(self, yes: Self, no: Self) -> Self {
        let text = format!("{}?{}:{}", self.at_least(TERNARY + 1), yes.text, no.at_least(TERNARY));
        let inputs = [self.inputs, yes.inputs, no.inputs].concat();
        Self {
            precedence: TERNARY,
            is_int: yes.is_int && no.is_int,
            ..atom(text, yes.width, inputs)
        }
    }
}
