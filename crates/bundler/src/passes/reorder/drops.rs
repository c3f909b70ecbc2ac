//! The order of drops across edition 2024, which ends some temporaries earlier.
//!
//! Most destructors only free memory, so their order shows nowhere. For the others, the code is
//! rewritten to keep its order, or is a [`Hazard`] where the bundle's edition cannot say that.

use super::scopes::{early_ends, EarlyEnd, IfLet, Tail};
use crate::compiler::output::destructors::{self, Effect, Value};
use crate::project::hazards::{Hazard, LAST_EXPRESSION};
use crate::stages::{Context, Layout};
use crate::syntax::{mentions, span, Edits, Program, Text, Token};
use anyhow::Result;
use cargo_metadata::Edition::E2024;
use std::collections::{BTreeMap, BTreeSet};

/// Without one of these, releasing a guard earlier can only avoid a panic or a deadlock.
const ASKS_ABOUT_GUARDS: [&str; 5] =
    ["try_borrow", "try_borrow_mut", "try_lock", "try_read", "try_write"];

/// The edits that keep the order, and the places where none can. `flags` make the program compile.
pub fn keep_order(
    program: &Program,
    context: &Context<'_>,
    flags: &[String],
) -> Result<(Edits, Vec<Hazard>)> {
    let (text, edition) = (&program.text, context.compiler.edition);
    let is_forward = edition >= E2024;
    if context.bundled_crates().all(|krate| (krate.edition >= E2024) == is_forward) {
        return Ok(Default::default());
    }
    let flags = [flags, &destructors::FLAGS.map(String::from)].concat();
    let compilation = context.compiler.compile(text, &flags)?;
    if compilation.has_failed {
        return Err(context.does_not_compile(compilation.failure(text)).into());
    }
    let (tokens, layout) = (text.tokens()?, context.layout(program)?);
    let ir = compilation.ir()?;
    // A published crate's own destructors manage its memory.
    let is_own = |offset: usize| !layout.crate_at(offset).is_published();
    let mut survey = Survey {
        text,
        tokens,
        layout: &layout,
        is_forward,
        guards_matter: !is_forward || ASKS_ABOUT_GUARDS.iter().any(|word| mentions(tokens, word)),
        tails: BTreeSet::new(),
        if_lets: BTreeMap::new(),
        hazards: Vec::new(),
    };
    for values in destructors::values(&ir, text, &is_own) {
        for temporary in values.iter().filter(|value| !value.has_name) {
            survey.add(temporary, &values);
        }
    }
    Ok((survey.edits(), survey.hazards))
}

struct Survey<'a> {
    text: &'a Text,
    tokens: &'a [Token],
    layout: &'a Layout<'a>,
    /// Whether older code goes to edition 2024, and not the other way.
    is_forward: bool,
    guards_matter: bool,
    /// The start and the end of each last expression to rewrite.
    tails: BTreeSet<(usize, usize)>,
    /// Those to rewrite, by where they start.
    if_lets: BTreeMap<usize, IfLet<'a>>,
    hazards: Vec<Hazard>,
}

impl<'a> Survey<'a> {
    /// `values` are all those of its function.
    fn add(&mut self, temporary: &Value, values: &[Value]) {
        let ends_with_statement = self.text[temporary.dropped_at..].starts_with(';');
        if (temporary.effect == Effect::Releases && !self.guards_matter)
            || (self.is_forward && ends_with_statement)
        {
            return;
        }
        let is_rival = |other: &&Value| {
            !std::ptr::eq(*other, temporary) && order_shows(temporary.effect, other.effect)
        };
        let rivals: Vec<&Value> = values.iter().filter(is_rival).collect();
        for end in early_ends(self.tokens, temporary.first_use) {
            match end {
                EarlyEnd::Else(choice) => self.add_if_let(choice),
                EarlyEnd::Tail(tail) => self.add_tail(&tail, temporary, &rivals),
            }
        }
    }

    fn add_if_let(&mut self, choice: IfLet<'a>) {
        let start = choice.head[0].span.start;
        let else_does_nothing = matches!(choice.rest, [_, block] if matches!(&block.inner[..], [only] if only.is("None")));
        if self.changes_edition(start) && !else_does_nothing {
            self.if_lets.insert(start, choice);
        }
    }

    fn add_tail(&mut self, tail: &Tail, temporary: &Value, rivals: &[&Value]) {
        let is_variable = |value: &Value| value.dropped_at == tail.closing_brace;
        let shows = tail.is_operand || rivals.iter().any(|rival| is_variable(rival));
        if !shows || !self.changes_edition(tail.closing_brace) {
            return;
        }
        if !self.is_forward {
            self.tails.insert((tail.span.start, tail.span.end));
        } else if !is_variable(temporary) {
            self.hazards.push(Hazard::at(self.text, temporary.first_use, &LAST_EXPRESSION));
        }
    }

    fn changes_edition(&self, offset: usize) -> bool {
        (self.layout.crate_at(offset).edition >= E2024) != self.is_forward
    }

    fn edits(&self) -> Edits {
        let mut edits = Edits::default();
        // An arm drops its temporaries at its end, in every edition.
        for &(start, end) in &self.tails {
            edits.insert(start, "match () { () => { ");
            edits.insert(end, " } }");
        }
        for choice in self.if_lets.values() {
            if self.is_forward {
                keep_through_else(choice, self.text, &mut edits);
            } else {
                drop_before_else(choice, &mut edits);
            }
        }
        edits
    }
}

/// Whether it can show which of two values drops first.
fn order_shows(one: Effect, other: Effect) -> bool {
    one.max(other) == Effect::Any || one.min(other) == Effect::Writes
}

/// A `match` keeps its temporaries through all its arms.
fn keep_through_else(choice: &IfLet<'_>, text: &str, edits: &mut Edits) {
    let (opening, closing) =
        if choice.follows_else { ("{ match ", " } }") } else { ("match ", " }") };
    let pattern = &text[span(&choice.head[2..choice.head.len() - 1])];
    edits.replace(span(choice.head), opening);
    edits.insert(choice.body.span.start, format!("{{ {pattern} => "));
    edits.replace(choice.rest[0].span.clone(), "_ =>");
    edits.insert(span(choice.rest).end, closing);
}

/// A `let` drops its temporaries before the next statement runs the other branch.
fn drop_before_else(choice: &IfLet<'_>, edits: &mut Edits) {
    edits.insert(choice.head[0].span.start, "{ let taken_branch = ");
    edits.insert(choice.body.span.start, "{ Some(");
    edits.replace(
        choice.body.span.end..choice.rest[0].span.end,
        ") } else { None }; match taken_branch { Some(value) => value, None =>",
    );
    edits.insert(span(choice.rest).end, " } }");
}
