//! Code from a later edition than the bundle's.

use super::findings::{Hazard, CHANGES, IF_LET};
use super::temporaries::exposing_temporaries;
use crate::compiler::diagnostics::places;
use crate::merged::Merged;
use crate::program::Program;
use crate::syntax::{contains, lex, macro_definition, matchers, walk, Edits, Text};
use anyhow::Result;
use cargo_metadata::Edition;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{BinOp, Expr, ExprIf, ExprWhile};

/// Turns each `if a && let P = b` into nested `if`s, and likewise each such `while`.
pub fn nest_let_chains(text: Text) -> Text {
    rewrite_conditions(text, &[])
}

/// Makes each `if let` of a later edition drop its temporaries before its `else`, where that
/// matters, and lists what may still behave differently.
pub fn rescope_temporaries(
    mut program: Program,
    merged: &Merged<'_>,
) -> Result<(Program, Vec<Hazard>)> {
    let compiler = &merged.compiler;
    let changes = CHANGES.iter().filter(|change| change.edition > compiler.edition);
    let mut flags = [compiler.cfg_flags(), vec!["--emit=metadata".into()]].concat();
    flags.extend(changes.clone().map(|change| format!("--force-warn={}", change.lint)));
    let find = |program: &Program| -> Result<Vec<(&str, usize, Hazard)>> {
        let (text, offsets) = exposing_temporaries(&program.text).apply_tracked(&program.text);
        let compilation = compiler.compile(&text, &flags)?;
        anyhow::ensure!(!compilation.has_failed, "{}", compilation.failure(&text));
        let (layout, harmless) =
            (merged.layout(program)?, conditions_with_idle_else(&program.text)?);
        let mut found: Vec<(&str, usize, Hazard)> = Vec::new();
        for change in changes.clone() {
            for site in compilation.lint(change.lint).flat_map(places) {
                let site = offsets.before(site);
                if change.lint == IF_LET && harmless.iter().any(|choice| choice.contains(&site)) {
                    continue;
                }
                let (krate, origin) = (layout.crate_at(site), program.text.origin(site));
                if let (Some(effect), Some(origin)) = (change.effect, origin) {
                    if krate.edition >= change.edition {
                        found.push((change.lint, site, Hazard::new(origin, effect, krate)));
                    }
                }
            }
        }
        Ok(found)
    };

    let mut found = find(&program)?;
    // The lint may name only the first of an `else if let` chain.
    loop {
        let if_lets = found.iter().filter(|(lint, ..)| *lint == IF_LET);
        let if_lets: Vec<usize> = if_lets.map(|&(_, site, _)| site).collect();
        let shift = |site: &usize| site.checked_sub(program.libraries_at);
        let in_libraries: Vec<usize> = if_lets.iter().filter_map(shift).collect();
        let rescoped = Program::new(
            rewrite_conditions(program.author(), &if_lets),
            &rewrite_conditions(program.libraries(), &in_libraries),
        );
        if *rescoped.text == *program.text {
            break;
        }
        // The branches can no longer be coerced to one type, which may have been needed.
        let Ok(rest) = find(&rescoped) else { break };
        (program, found) = (rescoped, rest);
    }
    let mut hazards: Vec<Hazard> = found.into_iter().map(|(.., hazard)| hazard).collect();
    hazards.extend(narrowed_fragments(&program, merged)?);
    Ok((program, hazards))
}

/// The conditions of each `if … {…} else { None }`, whose `else` no temporary can matter to.
fn conditions_with_idle_else(text: &str) -> Result<Vec<Range<usize>>> {
    let mut conditions: Vec<Range<usize>> = Vec::new();
    walk(&lex(text)?, &mut |tokens, index| {
        let [body, keyword, otherwise, ..] = &tokens[index..] else { return };
        if keyword.is("else") && matches!(&otherwise.inner[..], [only] if only.is("None")) {
            let start = tokens[..index].iter().rfind(|token| token.is("if"));
            conditions.extend(start.map(|start| start.span.start..body.span.start));
        }
    });
    Ok(conditions)
}

/// Macros of edition 2024 that have a use for `_` or `const` besides matching it as an `expr`.
fn narrowed_fragments(program: &Program, merged: &Merged<'_>) -> Result<Vec<Hazard>> {
    let layout = merged.layout(program)?;
    let mut hazards: Vec<Hazard> = Vec::new();
    walk(&lex(&program.text)?, &mut |tokens, index| {
        let Some((name, rules)) = macro_definition(tokens, index) else { return };
        let has = |word: &str| matchers(rules).any(|matcher| contains(&matcher.inner, word));
        if has("expr") && (has("_") || has("const")) {
            let krate = layout.crate_at(name.span.start);
            if krate.edition >= Edition::E2024 {
                if let Some(origin) = program.text.origin(name.span.start) {
                    hazards.push(Hazard::new(
                        origin,
                        "`expr` matches neither `_` nor `const {…}`",
                        krate,
                    ));
                }
            }
        }
    });
    Ok(hazards)
}

/// Rewrites the let chains, and the `if let`s whose conditions hold one of `sites`.
fn rewrite_conditions(text: Text, sites: &[usize]) -> Text {
    let Ok(file) = syn::parse_file(&text) else { return text };
    let mut conditions = Conditions { sites, edits: Edits::default() };
    conditions.visit_file(&file);
    conditions.edits.apply(&text)
}

struct Conditions<'a> {
    sites: &'a [usize],
    edits: Edits,
}

impl Conditions<'_> {
    /// Replaces each `&&` by a nested `if`, and returns how many there were.
    fn nest(&mut self, condition: &Expr) -> usize {
        let operators = and_operators(condition);
        for operator in &operators {
            self.edits.replace(operator.clone(), "{ if ");
        }
        operators.len()
    }
}

impl Visit<'_> for Conditions<'_> {
    fn visit_expr_if(&mut self, choice: &ExprIf) {
        let start = choice.if_token.span.byte_range().start;
        let body = choice.then_branch.span().byte_range();
        let is_listed = self.sites.iter().any(|site| (start..body.start).contains(site));
        if !is_let_chain(&choice.cond) && !is_listed {
            return visit::visit_expr_if(self, choice);
        }
        let depth = self.nest(&choice.cond);
        let Some((keyword, otherwise)) = &choice.else_branch else {
            visit::visit_expr_if(self, choice);
            return self.edits.insert(body.end, " }".repeat(depth));
        };
        // The `let` ends the temporaries' lives before the other branch runs.
        self.edits.insert(start, "{ let taken_branch = ");
        self.edits.insert(body.start, "{ Some(");
        self.visit_expr(&choice.cond);
        self.visit_block(&choice.then_branch);
        let nones = " } else { None }".repeat(depth + 1);
        self.edits.replace(
            body.end..keyword.span.byte_range().end,
            format!("){nones}; match taken_branch {{ Some(value) => value, None =>"),
        );
        self.visit_expr(otherwise);
        self.edits.insert(otherwise.span().byte_range().end, " } }");
    }

    fn visit_expr_while(&mut self, repeat: &ExprWhile) {
        if !is_let_chain(&repeat.cond) {
            return visit::visit_expr_while(self, repeat);
        }
        self.edits.replace(repeat.while_token.span.byte_range(), "loop { if");
        let depth = self.nest(&repeat.cond);
        let body = repeat.body.span().byte_range();
        self.edits.insert(body.start, "{ ");
        visit::visit_expr_while(self, repeat);
        self.edits.insert(body.end, format!("; continue;{} break; }}", " }".repeat(depth + 1)));
    }
}

fn is_let_chain(condition: &Expr) -> bool {
    let mut rest = condition;
    while let Expr::Binary(both @ syn::ExprBinary { op: BinOp::And(_), .. }) = rest {
        if matches!(*both.left, Expr::Let(_)) || matches!(*both.right, Expr::Let(_)) {
            return true;
        }
        rest = &both.left;
    }
    false
}

fn and_operators(mut condition: &Expr) -> Vec<Range<usize>> {
    let mut operators: Vec<Range<usize>> = Vec::new();
    while let Expr::Binary(both @ syn::ExprBinary { op: BinOp::And(and), .. }) = condition {
        operators.push(and.spans[0].byte_range().start..and.spans[1].byte_range().end);
        condition = &both.left;
    }
    operators
}
