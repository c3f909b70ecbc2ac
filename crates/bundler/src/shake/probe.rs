//! Asking the compiler about a program.
//!
//! Every removable item is marked `#[deprecated]` with its number. The warnings then list each use
//! of each item, resolved by the compiler itself, in one run.

use super::builds::Build;
use super::fingerprint::{self, Fingerprint};
use super::outline::{Id, Kind, Outline};
use crate::rustc::{self, Compilation};
use crate::syntax::{is_at, lex, walk, Edits, Token};
use crate::Compiler;
use anyhow::Result;
use cargo_metadata::diagnostic::Diagnostic;
use std::collections::BTreeSet;

const MARK: &str = "bundler node ";
const EMIT_CODE: [&str; 4] =
    ["--emit=llvm-ir", "-Cdebuginfo=1", "-Ccodegen-units=1", "-Cno-prepopulate-passes"];

/// One use of an item.
pub struct Reference {
    /// The node it is written in, and then those of the macro calls that led there.
    pub sites: Vec<Id>,
    pub offset: usize,
    pub target: Id,
}

/// What all the builds of a program have shown.
#[derive(Default)]
pub struct Evidence {
    pub references: Vec<Reference>,
    /// The nodes whose code is compiled for some type or other. No other code can ever run.
    pub instantiated: BTreeSet<Id>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    References,
    SameCode,
    UnusedImports,
}

/// A compile error: the node it is in, and all that it says.
pub struct Complaint {
    pub node: Option<Id>,
    pub text: String,
}

#[derive(Default)]
pub struct Answer {
    pub evidence: Evidence,
    /// One for each build.
    pub fingerprints: Vec<Fingerprint>,
    /// The imports that no build uses.
    pub unused_imports: BTreeSet<Id>,
    pub complaints: Vec<Complaint>,
    /// The first build that failed, and how.
    pub failure: Option<(usize, String)>,
}

pub struct Probe<'a> {
    pub text: &'a str,
    pub outline: &'a Outline,
    pub compiler: &'a Compiler,
    pub builds: &'a [Build],
}

impl Probe<'_> {
    /// Compiles the program without its dead nodes, in all builds at once.
    pub fn ask(&self, question: Question, live: &[bool]) -> Result<Answer> {
        let (text, original) = self.marked(live)?;
        let mut flags = vec![if question == Question::References {
            "--force-warn=deprecated"
        } else {
            "--force-warn=unused_imports"
        }];
        let wants_code = question != Question::UnusedImports;
        flags.extend(if wants_code { &EMIT_CODE[..] } else { &["--emit=metadata"] });
        let read = |compilation: Compilation| {
            let has_code = wants_code && compilation.failure.is_none();
            let ir =
                has_code.then(|| std::fs::read_to_string(compilation.output("ll"))).transpose()?;
            Ok((compilation, ir.map(|ir| fingerprint::read(&ir))))
        };
        let compilations = Build::compile_each(self.builds, self.compiler, &text, &flags, read)?;

        let line_ends: Vec<usize> =
            self.text.match_indices('\n').map(|(at, _)| at.saturating_sub(1)).collect();
        let node_at = |offset: usize| self.outline.at(original(offset));
        let mut answer = Answer::default();
        for (index, (compilation, code)) in compilations.into_iter().enumerate() {
            for error in rustc::errors(&compilation.diagnostics) {
                answer.complaints.push(Complaint {
                    node: primary_sites(error).find_map(node_at),
                    text: all_text(error),
                });
            }
            for warning in compilation.lint("deprecated") {
                let target =
                    warning.message.rsplit_once(MARK).and_then(|(_, id)| id.parse::<Id>().ok());
                let sites: Vec<Id> = primary_sites(warning).filter_map(node_at).collect();
                if let Some((target, offset)) =
                    target.zip(primary_sites(warning).next()).filter(|_| !sites.is_empty())
                {
                    answer.evidence.references.push(Reference {
                        sites,
                        offset: original(offset),
                        target,
                    });
                }
            }
            let unused = compilation
                .lint("unused_imports")
                .filter_map(|warning| node_at(primary_sites(warning).next()?));
            let unused = unused.filter(|&id| {
                self.outline[id].kind == Kind::Import
                    && (index == 0 || answer.unused_imports.contains(&id))
            });
            answer.unused_imports = unused.collect();
            if let Some((fingerprint, lines)) = code {
                answer.fingerprints.push(fingerprint);
                let nodes = lines
                    .iter()
                    .filter_map(|line| self.outline.at(*line_ends.get(line.wrapping_sub(1))?));
                answer.evidence.instantiated.extend(nodes);
            }
            answer.failure = answer.failure.or(compilation.failure.map(|failure| (index, failure)));
        }
        Ok(answer)
    }

    /// The text to compile, and the way back from its offsets. Dead nodes turn to spaces, so that
    /// every panic keeps its line and column.
    fn marked(&self, live: &[bool]) -> Result<(String, impl Fn(usize) -> usize)> {
        let mut edits = with_private_imports(&lex(self.text)?);
        for (id, node) in self.outline.0.iter().enumerate() {
            let in_trait_impl =
                node.parent.is_some_and(|parent| self.outline[parent].header.trait_name.is_some());
            let has_a_name = matches!(
                node.kind,
                Kind::Type | Kind::Trait | Kind::Item | Kind::Macro | Kind::Member
            );
            if !live[id] {
                let blank = self.text[node.span.clone()].bytes().map(|byte| {
                    if byte == b'\n' {
                        '\n'
                    } else {
                        ' '
                    }
                });
                edits.replace(node.span.clone(), blank.collect::<String>());
            } else if has_a_name && !in_trait_impl && !node.is_pinned {
                edits.insert(node.span.start, format!("#[deprecated=\"{MARK}{id}\"]"));
            }
        }
        Ok(edits.apply_tracked(self.text))
    }
}

/// Edits that make every import `pub(crate)` at most, as a public one is never called unused.
pub fn with_private_imports(tokens: &[Token]) -> Edits {
    let mut edits = Edits::default();
    walk(tokens, &mut |tokens, index| {
        if tokens[index].is("pub") && is_at(tokens, index + 1, "use") {
            edits.insert(tokens[index].span.end, "(crate)");
        }
    });
    edits
}

fn primary_sites(diagnostic: &Diagnostic) -> impl Iterator<Item = usize> + '_ {
    diagnostic.spans.iter().filter(|span| span.is_primary).take(1).flat_map(rustc::sites)
}

/// The message with its labels and notes, but not its help, which lists unrelated impls.
fn all_text(diagnostic: &Diagnostic) -> String {
    let labels = diagnostic.spans.iter().filter_map(|span| span.label.as_ref());
    let notes = diagnostic.children.iter().map(|child| &child.message);
    let notes =
        notes.filter(|note| note.contains("not implemented") || note.contains("not satisfied"));
    [&diagnostic.message]
        .into_iter()
        .chain(labels)
        .chain(notes)
        .cloned()
        .collect::<Vec<String>>()
        .join(" ")
}
