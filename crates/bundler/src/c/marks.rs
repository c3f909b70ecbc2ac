//! Marks before the author's statements, so that a panic in a library can be traced to one.

use crate::syntax::{Edits, Origin, Text};
use std::cell::RefCell;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Signature, Stmt};

/// The place of each mark, by its number.
#[derive(Default)]
pub struct Marks(RefCell<Vec<Origin>>);

impl Marks {
    /// What syn cannot read stays as it is.
    pub fn insert(&self, text: Text) -> Text {
        let Ok(file) = syn::parse_file(&text) else { return text };
        let (places, edits) = (&mut self.0.borrow_mut(), Edits::default());
        let mut marker = Marker { text: &text, places, edits, is_running_code: false };
        marker.visit_file(&file);
        marker.edits.apply(&text)
    }

    pub fn into_places(self) -> Vec<Origin> {
        self.0.into_inner()
    }
}

struct Marker<'a> {
    text: &'a Text,
    places: &'a mut Vec<Origin>,
    edits: Edits,
    /// Whether this is code that never runs in the compiler.
    is_running_code: bool,
}

impl Marker<'_> {
    fn within(&mut self, is_running_code: bool, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.is_running_code, is_running_code);
        visit(self);
        self.is_running_code = outer;
    }

    fn function(&mut self, signature: &Signature, body: &Block) {
        self.within(signature.constness.is_none(), |marker| marker.body(body));
    }

    fn body(&mut self, body: &Block) {
        if self.is_running_code {
            if let Some(first) = body.stmts.first() {
                let call = "let _bundler_call = ::std::bundler_run::Call::start(); ";
                self.edits.insert(first.span().byte_range().start, call);
            }
        }
        self.visit_block(body);
    }
}

impl Visit<'_> for Marker<'_> {
    fn visit_item_fn(&mut self, function: &syn::ItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_impl_item_fn(&mut self, function: &syn::ImplItemFn) {
        self.function(&function.sig, &function.block);
    }

    fn visit_trait_item_fn(&mut self, function: &syn::TraitItemFn) {
        if let Some(body) = &function.default {
            self.function(&function.sig, body);
        }
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        if let Stmt::Item(item) = statement {
            return self.within(false, |marker| marker.visit_item(item));
        }
        let start = statement.span().byte_range().start;
        if self.is_running_code {
            if let Some(origin) = self.text.origin(start) {
                self.edits
                    .insert(start, format!("::std::bundler_run::mark({}); ", self.places.len()));
                self.places.push(origin.clone());
            }
        }
        visit::visit_stmt(self, statement);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Const(_) => {}
            Expr::Repeat(array) => self.visit_expr(&array.expr),
            Expr::Closure(closure) => match &*closure.body {
                Expr::Block(body) => self.body(&body.block),
                other => self.visit_expr(other),
            },
            _ => visit::visit_expr(self, expression),
        }
    }

    fn visit_type(&mut self, _: &syn::Type) {}

    fn visit_generic_argument(&mut self, _: &syn::GenericArgument) {}
}
