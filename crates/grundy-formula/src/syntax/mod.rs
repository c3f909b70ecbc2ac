//! From text to terms. The rules have a parser of their own, which is made of the same parts.

mod definitions;
mod error;
mod lexer;
mod parser;
mod scope;
mod tree;

pub use definitions::parse_formulas;
pub use error::{fail, Mistake, Span, TextError};
pub use lexer::Dialect;
pub use parser::Parser;
pub use scope::{introduce, is_reserved, plain_names, Scope};
pub use tree::{Form, Node};
