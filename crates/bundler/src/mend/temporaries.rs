//! The temporaries of an `if let` that the compiler's lint passes over.
//!
//! It misses one that is only dereferenced, as in `cell.borrow().get(key)`, though guards are the
//! temporaries that matter most. It sees them once they are fields of a tuple.

use super::findings::{Hazard, IF_LET, IF_LET_EFFECT};
use crate::compiler::diagnostics::places;
use crate::compiler::Compiler;
use crate::merged::Merged;
use crate::program::Program;
use crate::syntax::Edits;
use anyhow::Result;
use cargo_metadata::Edition::{E2021, E2024};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::Expr;

/// Edits that turn each such `call()` into `(call(),).0`.
pub fn exposing_temporaries(text: &str) -> Edits {
    let mut exposer = Exposer { edits: Edits::default(), is_in_condition: false };
    if let Ok(file) = syn::parse_file(text) {
        exposer.visit_file(&file);
    }
    exposer.edits
}

/// The guards in older code that edition 2024 drops before the `else`.
pub fn unlinted_guards(program: &Program, merged: &Merged<'_>) -> Result<Vec<Hazard>> {
    let mut hazards: Vec<Hazard> = Vec::new();
    if merged.compiler.edition < E2024
        || merged.bundled_crates().iter().all(|krate| krate.edition >= E2024)
    {
        return Ok(hazards);
    }
    let edits = exposing_temporaries(&program.text);
    if edits.is_empty() {
        return Ok(hazards);
    }
    let (text, offsets) = edits.apply_tracked(&program.text);
    let compiler = Compiler { edition: E2021, ..merged.compiler.clone() };
    let flags =
        [compiler.cfg_flags(), vec!["--emit=metadata".into(), format!("--force-warn={IF_LET}")]];
    let (compilation, layout) =
        (compiler.compile(&text, &flags.concat())?, merged.layout(program)?);
    for site in compilation.lint(IF_LET).flat_map(places) {
        let (site, krate) = (offsets.before(site), layout.crate_at(offsets.before(site)));
        if krate.edition >= E2024 {
            continue;
        }
        if let Some(origin) = program.text.origin(site) {
            hazards.push(Hazard::new(origin, IF_LET_EFFECT, krate));
        }
    }
    Ok(hazards)
}

struct Exposer {
    edits: Edits,
    /// That of an `if let` with an `else`.
    is_in_condition: bool,
}

impl Visit<'_> for Exposer {
    fn visit_expr(&mut self, expression: &Expr) {
        let outer = self.is_in_condition;
        let dereferenced: Option<&Expr> = match expression {
            Expr::MethodCall(call) => Some(&call.receiver),
            Expr::Field(field) => Some(&field.base),
            Expr::Index(index) => Some(&index.expr),
            Expr::Unary(unary) => Some(&unary.expr),
            Expr::If(choice)
                if choice.else_branch.is_some() && matches!(*choice.cond, Expr::Let(_)) =>
            {
                self.is_in_condition = true;
                self.visit_expr(&choice.cond);
                self.is_in_condition = false;
                self.visit_block(&choice.then_branch);
                if let Some((_, other)) = &choice.else_branch {
                    self.visit_expr(other);
                }
                self.is_in_condition = outer;
                return;
            }
            _ => None,
        };
        if outer {
            if let Some(call @ (Expr::Call(_) | Expr::MethodCall(_))) = dereferenced {
                self.edits.insert(call.span().byte_range().start, "(");
                self.edits.insert(call.span().byte_range().end, ",).0");
            }
        }
        visit::visit_expr(self, expression);
    }
}
