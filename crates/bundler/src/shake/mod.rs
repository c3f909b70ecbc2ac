//! Pass 5, *shake*: libraries lose what the author's code does not need.
//!
//! [`by_name`] is quick and rough, and leaves the compiler less to read. [`by_evidence`] is exact,
//! and accepts a result only if it compiles to the same code as what it was given.

mod builds;
mod fingerprint;
mod idle;
mod items;
mod liveness;
mod outline;
mod probe;
mod relations;
mod rules;

use crate::syntax::imports::{import, Leaf};
use crate::syntax::{is_at, lex, walk, Edits};
use crate::{Compiler, Program};
use anyhow::{bail, Result};
use idle::IdleImpls;
use liveness::Liveness;
use outline::{Id, Kind, Outline};
use probe::{Answer, Probe, Question};
use relations::Relations;
use std::collections::{BTreeSet, HashSet};

/// Errors come in waves, as each impl that returns may need others.
const MAX_TRIALS: usize = 10;

/// Idle impls that come to less than this are not worth the compiler's time.
const WORTHWHILE_BYTES: usize = 512;

/// An unused import can hide another. Longer chains than this cost more time than they save room.
const IMPORT_ROUNDS: usize = 2;

pub fn by_name(program: &Program) -> Result<Program> {
    let outline = Outline::of(program, &[])?;
    let relations = Relations::of(&outline, None);
    Ok(remove_dead(
        program,
        &outline,
        &Liveness::of(&outline, &relations, None, &BTreeSet::new()).live,
    ))
}

/// Fails if the program does not compile the way the judge builds it.
pub fn by_evidence(program: &Program, compiler: &Compiler) -> Result<Program> {
    let (judges, opposites) = builds::builds(compiler)?;
    let mut opposites = opposites.into_iter();
    loop {
        let builds: Vec<_> = [judges.clone()].into_iter().chain(opposites.next()).collect();
        let outline =
            Outline::of(program, &builds.iter().map(|build| &build.options).collect::<Vec<_>>())?;
        let probe = Probe { text: &program.text, outline: &outline, compiler, builds: &builds };
        let baseline = probe.ask(Question::References, &vec![true; outline.0.len()])?;
        match &baseline.failure {
            Some((0, errors)) => bail!("{errors}"),
            Some(_) => {}
            None => {
                let Some(kept) = smallest_equivalent(&probe, &baseline)? else {
                    return remove_empty_modules(program.clone());
                };
                let shaken = remove_dead(program, &outline, &kept.live);
                return remove_empty_modules(rules::remove_unused(
                    shaken,
                    compiler,
                    &builds,
                    &kept.named_by_unseen_code,
                )?);
            }
        }
    }
}

struct Kept {
    live: Vec<bool>,
    named_by_unseen_code: BTreeSet<String>,
}

/// The smallest trial that compiles to the same code as the baseline.
fn smallest_equivalent(probe: &Probe<'_>, baseline: &Answer) -> Result<Option<Kept>> {
    let (outline, evidence) = (probe.outline, Some(&baseline.evidence));
    let relations = Relations::of(outline, evidence);
    let nothing = BTreeSet::new();
    let cautious = Liveness::of(outline, &relations, evidence, &nothing);
    let mut idle = IdleImpls::find(outline, &baseline.evidence, &cautious);
    let idle_bytes: usize = idle.excluded.iter().map(|&id| outline[id].span.len()).sum();

    if idle_bytes < WORTHWHILE_BYTES {
        idle.give_up();
    }

    loop {
        for _ in 0..MAX_TRIALS {
            let excluded = idle.excluded.clone();
            let trial = Liveness::of(outline, &relations, evidence, &excluded);
            let answer = probe.ask(Question::SameCode, &trial.live)?;
            if answer.fingerprints == baseline.fingerprints {
                return without_unused_imports(probe, &trial, answer).map(Some);
            }
            if !idle.learn(&answer.complaints) {
                break;
            }
        }
        if !idle.give_up() {
            return Ok(None);
        }
    }
}

fn without_unused_imports(
    probe: &Probe<'_>,
    liveness: &Liveness<'_>,
    mut answer: Answer,
) -> Result<Kept> {
    let outline = probe.outline;
    let library = |id: Id| outline.ancestors(id).last();
    let unseen = outline.ids().filter(|&id| {
        liveness.live[id]
            && outline[id].is_unseen
            && !matches!(outline[id].kind, Kind::Module | Kind::Import)
    });
    let has_unseen_code: HashSet<Option<Id>> = unseen.map(library).collect();
    let authors_is_unseen = has_unseen_code.iter().flatten().any(|&id| outline[id].is_pinned);
    let may_serve_unseen_code = |id: Id| {
        let needs_no_name = outline[id].name.is_empty() || liveness.may_import_a_trait(id);
        liveness.is_unseen(id)
            || (needs_no_name && (authors_is_unseen || has_unseen_code.contains(&library(id))))
    };

    let mut live = liveness.live.clone();
    for _ in 0..IMPORT_ROUNDS {
        let unused: Vec<Id> = answer
            .unused_imports
            .iter()
            .copied()
            .filter(|&id| !may_serve_unseen_code(id))
            .collect();
        if unused.is_empty() {
            break;
        }
        let mut fewer = live.clone();
        unused.into_iter().for_each(|id| fewer[id] = false);
        answer = probe.ask(Question::UnusedImports, &fewer)?;
        if answer.failure.is_some() {
            break;
        }
        live = fewer;
    }
    Ok(Kept {
        live,
        named_by_unseen_code: liveness.by_name.iter().map(|&name| name.to_owned()).collect(),
    })
}

fn remove_dead(program: &Program, outline: &Outline, live: &[bool]) -> Program {
    let mut edits = Edits::default();
    for id in outline.ids().filter(|&id| !live[id]) {
        let span = &outline[id].span;
        edits
            .delete(span.start..span.end + usize::from(program.text[span.end..].starts_with('\n')));
    }
    Program { text: edits.apply(&program.text), libraries_at: program.libraries_at }
}

fn remove_empty_modules(mut program: Program) -> Result<Program> {
    loop {
        let outline = Outline::of(&program, &[])?;
        let tokens = lex(&program.text)?;
        let mut in_a_path: HashSet<&str> = HashSet::new();
        walk(&tokens, &mut |tokens, index| {
            in_a_path.extend(tokens[index].ident().filter(|_| is_at(tokens, index + 1, "::")));
            in_a_path.extend(
                import(tokens, index).iter().flat_map(|(leaves, _)| leaves).flat_map(Leaf::path),
            );
        });
        let stays = |node: &outline::Node| {
            node.kind != Kind::Module
                || node.is_pinned
                || !node.children.is_empty()
                || in_a_path.contains(&*node.name)
        };
        let live: Vec<bool> = outline.0.iter().map(stays).collect();
        if !live.contains(&false) {
            return Ok(program);
        }
        program = remove_dead(&program, &outline, &live);
    }
}
