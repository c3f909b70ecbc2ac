//! Asking the compiler about a program.
//!
//! Every removable item is marked `#[deprecated]` with its number. The warnings then list each use
//! of each item, resolved by the compiler itself, in one run.
//!
//! No warning tells of an impl's use. So an impl that is to go gets a bound that never holds, and
//! that has its number in it. The errors then name the impls that the type checker needs.

use super::node::{Id, Kind};
use super::outline::Outline;
use super::selection::{Selection, ENDLESS_BODY, STUB};
use crate::compiler::diagnostics::sites;
use crate::compiler::output::fingerprint::{self, Fingerprint};
use crate::compiler::output::markers;
use crate::compiler::output::messages::{all_text, one_line_each, ONE_LINE_EACH};
use crate::compiler::{side_by_side, Build, Builds, Compilation};
use crate::syntax::{is_at, walk, Edits, Offsets, Text, Token};
use anyhow::Result;
use std::collections::BTreeSet;

/// One use of an item.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Reference {
    /// The node that it is written in.
    pub site: Id,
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
    /// Which of the impls that are left out are needed.
    NeededImpls,
    SameCode,
    /// Which emptied methods the other functions can reach, even those that nothing calls here.
    CalledStubs,
    /// Which of them `main` could reach if its constants had other values.
    StubsBehindConstants,
    Compiles,
}

/// A compile error.
pub struct Complaint {
    /// Where it is, and then each macro call that led there.
    pub offsets: Vec<usize>,
    pub text: String,
    /// The impls whose bounds it speaks of.
    pub guards: Vec<Id>,
}

#[derive(Default)]
pub struct Answer {
    pub evidence: Evidence,
    /// One for each build that compiled.
    pub fingerprints: Vec<Fingerprint>,
    /// The imports that no build uses.
    pub unused_imports: BTreeSet<Id>,
    pub complaints: Vec<Complaint>,
    pub has_failed: bool,
}

impl Answer {
    /// With what the other build says.
    pub fn joined(mut self, other: Option<Self>) -> Self {
        let Some(other) = other else { return self };
        self.evidence.references.extend(other.evidence.references);
        self.evidence.references.sort_unstable();
        self.evidence.references.dedup();
        self.evidence.instantiated.extend(other.evidence.instantiated);
        self.fingerprints.extend(other.fingerprints);
        self.unused_imports = &self.unused_imports & &other.unused_imports;
        self.complaints.extend(other.complaints);
        self.has_failed |= other.has_failed;
        self
    }
}

pub struct Probe<'a> {
    pub text: &'a Text,
    pub outline: &'a Outline,
    pub builds: &'a Builds,
}

impl Probe<'_> {
    /// Compiles the program without its dead nodes, in all builds at once.
    pub fn ask(&self, question: Question, selection: &Selection) -> Result<Answer> {
        let (judges, opposite) = self.ask_each(question, selection)?;
        Ok(judges.joined(opposite))
    }

    /// The emptied methods that are called in a branch which some constant rules out here. It may
    /// have another value at the judge, as `option_env!` and `cfg!` may.
    pub fn stubs_behind_constants(&self, selection: &Selection) -> Result<BTreeSet<Id>> {
        let answer = self.ask(Question::StubsBehindConstants, selection)?;
        let errors = answer.complaints.iter();
        let tripped: BTreeSet<Id> =
            errors.flat_map(|error| markers::tripwires_in(&error.text)).collect();
        // A failure that names none clears none.
        Ok(if answer.has_failed && tripped.is_empty() {
            selection.emptied.clone()
        } else {
            tripped
        })
    }

    /// What the judge's build says, and what the opposite one does.
    pub fn ask_each(
        &self,
        question: Question,
        selection: &Selection,
    ) -> Result<(Answer, Option<Answer>)> {
        let (opposite, judges) = side_by_side(
            || {
                self.builds
                    .opposite
                    .as_ref()
                    .map(|build| self.ask_one(build, true, question, selection))
            },
            || self.ask_one(&self.builds.judges, false, question, selection),
        )?;
        Ok((judges?, opposite.transpose()?))
    }

    fn ask_one(
        &self,
        build: &Build,
        is_opposite: bool,
        question: Question,
        selection: &Selection,
    ) -> Result<Answer> {
        let mut edits = self.marks(question, selection)?;
        for node in
            self.outline.0.iter().filter(|node| is_opposite && node.is_impossible_in_opposite)
        {
            edits.blank(self.text, node.body.clone(), ENDLESS_BODY);
        }
        let (text, offsets) = edits.apply_tracked(self.text);
        let flags: Vec<&str> = match question {
            Question::References => {
                [&fingerprint::FLAGS[..], &["--force-warn=deprecated", ONE_LINE_EACH]].concat()
            }
            Question::NeededImpls | Question::Compiles => vec!["--emit=metadata"],
            Question::SameCode => {
                [&fingerprint::FLAGS[..], &["--force-warn=unused_imports"]].concat()
            }
            Question::CalledStubs => [&fingerprint::FLAGS[..], &["-Clink-dead-code"]].concat(),
            Question::StubsBehindConstants => vec!["--emit=llvm-bc", "-Ccodegen-units=1"],
        };
        let compilation = build.compile(&text, &flags)?;
        let mut answer = self.read(&compilation, &text, &offsets);
        if flags.contains(&fingerprint::FLAGS[0]) && !compilation.has_failed {
            let ir = compilation.ir()?;
            let line_ends: Vec<usize> =
                self.text.match_indices('\n').map(|(at, _)| at.saturating_sub(1)).collect();
            let node_on = |line: usize| self.outline.at(*line_ends.get(line.wrapping_sub(1))?);
            let is_root = |line: usize| {
                question == Question::CalledStubs
                    && node_on(line).is_some_and(|id| !selection.emptied.contains(&id))
            };
            let (fingerprint, lines) = fingerprint::read(&ir, &is_root);
            answer.evidence.instantiated = lines.into_iter().filter_map(node_on).collect();
            answer.fingerprints.push(fingerprint);
        }
        Ok(answer)
    }

    fn read(&self, compilation: &Compilation, text: &str, offsets: &Offsets) -> Answer {
        let node_at = |offset: usize| self.outline.at(offsets.before(offset));
        let mut answer = Answer { has_failed: compilation.has_failed, ..Answer::default() };
        for error in compilation.errors() {
            let text = all_text(error);
            let guards = markers::guards_in(&text).collect();
            let offsets = sites(error).map(|site| offsets.before(site)).collect();
            answer.complaints.push(Complaint { offsets, text, guards });
        }
        for line in one_line_each(&compilation.other_output, text) {
            let (offset, target) =
                (offsets.before(line.offset), markers::deprecation_in(line.text));
            if line.is_error {
                let (offsets, text) = (vec![offset], line.text.to_owned());
                answer.complaints.push(Complaint { offsets, text, guards: Vec::new() });
            } else if let (Some(site), Some(target)) = (node_at(line.offset), target) {
                answer.evidence.references.push(Reference { site, offset, target });
            }
        }
        let unused = compilation
            .lint("unused_imports")
            .filter_map(|warning| node_at(sites(warning).next()?));
        answer.unused_imports =
            unused.filter(|&id| self.outline[id].kind == Kind::Import).collect();
        answer
    }

    /// The edits that make the text to compile. They move nothing to another line.
    fn marks(&self, question: Question, selection: &Selection) -> Result<Edits> {
        let mut edits = with_private_imports(self.text.tokens()?);
        for (id, node) in self.outline.0.iter().enumerate() {
            let in_trait_impl =
                node.parent.is_some_and(|parent| self.outline[parent].header.trait_name.is_some());
            let has_a_name = matches!(
                node.kind,
                Kind::Type | Kind::Trait | Kind::Item | Kind::Macro | Kind::Member
            );
            match question {
                Question::References if has_a_name && !in_trait_impl && !node.is_authors => {
                    edits.insert(node.span.start, markers::deprecation(id));
                }
                Question::StubsBehindConstants if selection.emptied.contains(&id) => {
                    edits.blank(self.text, node.body.clone(), &markers::tripwire(id))
                }
                _ if selection.live[id] && selection.emptied.contains(&id) => {
                    edits.blank(self.text, node.body.clone(), STUB)
                }
                _ if selection.live[id] => {}
                Question::NeededImpls if selection.guarded[id] && node.kind != Kind::Derive => {
                    self.disable(id, &mut edits)
                }
                _ => edits.blank(self.text, node.span.clone(), ""),
            }
        }
        edits.insert(self.text.len(), markers::GUARD_ITEMS);
        if question == Question::StubsBehindConstants {
            edits.insert(self.text.len(), markers::TRIPWIRE_ITEMS);
        }
        Ok(edits)
    }

    /// Leaves a node's declaration, but makes it of no use and quick to check.
    fn disable(&self, id: Id, edits: &mut Edits) {
        let node = &self.outline[id];
        if node.can_lose_body {
            edits.blank(self.text, node.body.clone(), ENDLESS_BODY);
        } else if node
            .header
            .trait_name
            .as_ref()
            .is_some_and(|name| name != "Drop" && name != "Copy")
        {
            let bound = markers::guard(id);
            match node.header.bounds_at {
                Some(at) => edits.insert(at, bound),
                None => edits.insert(node.body.start, format!(" where{bound}")),
            }
        }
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
