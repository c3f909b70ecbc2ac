//! What ties nodes together besides plain references: the types an impl is for, and what a macro
//! call makes.

use super::outline::{Id, Kind, Outline};
use super::probe::Evidence;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Names that mean the standard library's without an import.
const PRELUDE: &str = "AsMut AsRef Box Clone Copy Default DoubleEndedIterator Drop Eq ExactSizeIterator Extend Fn \
    FnMut FnOnce From FromIterator Future Into IntoFuture IntoIterator Iterator Option Ord PartialEq PartialOrd \
    Result Send Sized String Sync ToOwned ToString TryFrom TryInto Unpin Vec";

#[derive(Default)]
pub struct Relations<'a> {
    /// For an impl: for each name in its header, the types or traits that it may mean.
    pub subjects: HashMap<Id, Vec<Vec<Id>>>,
    /// For a member of a trait impl: the members of the trait that it may implement.
    pub implements: HashMap<Id, Vec<Id>>,
    /// For an import: what the compiler says it resolves to.
    pub targets: HashMap<Id, Vec<Id>>,
    pub expansions: HashMap<Id, Expansion<'a>>,
    named: HashMap<&'a str, Vec<Id>>,
}

/// What a macro call may make.
#[derive(Default)]
pub struct Expansion<'a> {
    pub names: BTreeSet<&'a str>,
    pub impls: Vec<Id>,
    /// Whether it may also make something that has effect without being named.
    pub is_opaque: bool,
}

impl<'a> Relations<'a> {
    pub fn of(outline: &'a Outline, evidence: Option<&Evidence>) -> Self {
        let mut relations = Self::default();
        for id in outline.ids() {
            relations.named.entry(&outline[id].name).or_default().push(id);
        }
        let mut in_header: HashMap<Id, Vec<Id>> = HashMap::new();
        for reference in evidence.iter().flat_map(|evidence| &evidence.references) {
            let site = reference.sites[0];
            match outline[site].kind {
                Kind::Import => relations.targets.entry(site).or_default().push(reference.target),
                Kind::Impl if reference.offset < outline[site].body_at => {
                    in_header.entry(site).or_default().push(reference.target)
                }
                _ => {}
            }
        }
        for id in outline.ids().filter(|&id| outline[id].kind == Kind::Invocation) {
            let expansion = relations.expansion(outline, id);
            relations.expansions.insert(id, expansion);
        }
        let doubtful = relations.doubtful_names(outline);
        for id in outline.ids().filter(|&id| outline[id].kind == Kind::Impl) {
            relations.relate_impl(outline, id, in_header.get(&id), &doubtful);
        }
        relations
    }

    /// The nodes of this name and kind.
    pub fn named<'b>(
        &'b self,
        outline: &'b Outline,
        name: &str,
        kind: Kind,
    ) -> impl Iterator<Item = Id> + 'b {
        self.named
            .get(name)
            .into_iter()
            .flatten()
            .copied()
            .filter(move |&id| outline[id].kind == kind)
    }

    /// Names that may mean something other than a type or trait of the outline.
    fn doubtful_names(&self, outline: &'a Outline) -> HashSet<&'a str> {
        let mut names: HashSet<&str> = PRELUDE.split(' ').collect();
        for node in &outline.0 {
            let is_alias = node.kind == Kind::Import
                && (node.is_foreign || node.path.last() != Some(&node.name));
            names.extend((is_alias || node.kind == Kind::Item).then_some(&*node.name));
            names.extend(
                node.words.defines.iter().map(String::as_str).filter(|_| node.kind != Kind::Fixed),
            );
        }
        names.extend(self.expansions.values().flat_map(|expansion| &expansion.names));
        names
    }

    fn relate_impl(
        &mut self,
        outline: &Outline,
        id: Id,
        resolved: Option<&Vec<Id>>,
        doubtful: &HashSet<&str>,
    ) {
        let node = &outline[id];
        let mut siblings = node
            .parent
            .iter()
            .flat_map(|&parent| &outline[parent].children)
            .map(|&id| &outline[id]);
        let beside_foreign_glob =
            siblings.any(|sibling| sibling.is_foreign && sibling.name.is_empty());
        let meanings = |name: &String| -> Vec<Id> {
            let candidates =
                self.named(outline, name, Kind::Type).chain(self.named(outline, name, Kind::Trait));
            match resolved {
                Some(resolved) => {
                    candidates.filter(|candidate| resolved.contains(candidate)).collect()
                }
                None if beside_foreign_glob
                    || doubtful.contains(&**name)
                    || node.header.qualified.contains(name) =>
                {
                    Vec::new()
                }
                None => candidates.collect(),
            }
        };
        let subjects = node
            .header
            .names
            .iter()
            .map(meanings)
            .filter(|meanings| !meanings.is_empty())
            .collect();
        let traits = node.header.trait_name.as_ref().map(meanings).unwrap_or_default();
        self.subjects.insert(id, subjects);
        for &member in node.children.iter().filter(|&&child| outline[child].kind == Kind::Member) {
            let declared = traits.iter().flat_map(|&id| &outline[id].children).copied();
            self.implements.insert(
                member,
                declared.filter(|&id| outline[id].name == outline[member].name).collect(),
            );
        }
    }

    fn expansion(&self, outline: &'a Outline, invocation: Id) -> Expansion<'a> {
        let call = &outline[invocation];
        let is_known = ["", "thread_local"].contains(&&*call.name)
            || self.macros(outline, &call.name).next().is_some();
        let mut expansion = Expansion { is_opaque: !is_known, ..Expansion::default() };
        let mut reached = vec![invocation];
        let mut next = 0;
        while let Some(&id) = reached.get(next) {
            next += 1;
            let words = &outline[id].words;
            expansion.names.extend(words.defines.iter().map(String::as_str));
            expansion.names.extend(
                call.words.mentions.iter().map(String::as_str).filter(|_| words.defines_arguments),
            );
            expansion.is_opaque |= words.has_outward_impl()
                || ["use", "no_mangle"].iter().any(|word| words.mentions.contains(*word));
            expansion
                .impls
                .extend(outline.subtree(id).filter(|&id| outline[id].kind == Kind::Impl));
            for definition in words.mentions.iter().flat_map(|word| self.macros(outline, word)) {
                if !reached.contains(&definition) {
                    reached.push(definition);
                }
            }
        }
        expansion
    }

    /// The macros that go by this name, directly or through an import.
    fn macros<'b>(&'b self, outline: &'b Outline, name: &'b str) -> impl Iterator<Item = Id> + 'b {
        let originals =
            self.named(outline, name, Kind::Import).filter_map(|id| outline[id].path.last());
        originals
            .map(String::as_str)
            .chain([name])
            .flat_map(|name| self.named(outline, name, Kind::Macro))
    }
}
