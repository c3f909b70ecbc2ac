//! An expression as it was written. A position and a set look like terms, so all are one kind of tree.

use super::error::Span;
use crate::operators::Binary;

/// A part of a text.
pub struct Node<'t> {
    /// Where it is.
    pub span: Span,
    /// The same part as text.
    pub text: &'t str,
    /// What it is.
    pub form: Form<'t>,
    pub(super) depth: usize,
}

/// The kinds of [`Node`].
#[allow(missing_docs)]
pub enum Form<'t> {
    Number(i128),
    Name(&'t str),
    Call(&'t str, Vec<Node<'t>>),
    /// One or more in round brackets.
    Tuple(Vec<Node<'t>>),
    /// In square brackets or in braces.
    List(Vec<Node<'t>>),
    /// A list and an index.
    Item(Box<[Node<'t>; 2]>),
    Minus(Box<Node<'t>>),
    Not(Box<Node<'t>>),
    Binary(Binary, Box<[Node<'t>; 2]>),
    /// The sides, and the signs between them.
    Comparisons(Vec<Node<'t>>, Vec<&'t str>),
    If(Box<[Node<'t>; 3]>),
    Range {
        ends: Box<[Node<'t>; 2]>,
        has_last: bool,
    },
}

impl<'t> Form<'t> {
    pub(super) fn parts(&self) -> &[Node<'t>] {
        match self {
            Self::Number(_) | Self::Name(_) => &[],
            Self::Call(_, all) | Self::Tuple(all) | Self::List(all) | Self::Comparisons(all, _) => {
                all
            }
            Self::Minus(one) | Self::Not(one) => std::slice::from_ref(one),
            Self::Item(two) | Self::Binary(_, two) | Self::Range { ends: two, .. } => &**two,
            Self::If(three) => &**three,
        }
    }
}

impl<'t> Node<'t> {
    /// Itself and every node inside it, from left to right.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut waiting: Vec<&Self> = vec![self];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|node| waiting.extend(node.form.parts().iter().rev()))
        })
    }

    /// The nodes in it that are names.
    pub fn names(&self) -> impl Iterator<Item = &Self> {
        self.all().filter(|node| matches!(node.form, Form::Name(_)))
    }
}
