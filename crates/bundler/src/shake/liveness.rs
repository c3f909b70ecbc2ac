//! Which nodes the author's code needs.
//!
//! With the compiler's [`Evidence`], a node needs what its references resolve to. Without it, and
//! for code that the compiler did not see, a node needs everything that has a name it mentions.

use super::outline::{Id, Kind, Outline};
use super::probe::Evidence;
use super::relations::Relations;
use std::collections::{BTreeSet, HashSet};

pub struct Liveness<'a> {
    outline: &'a Outline,
    relations: &'a Relations<'a>,
    /// Trait impls and imports to do without, though they seem needed.
    excluded: &'a BTreeSet<Id>,
    pub live: Vec<bool>,
    referenced: Vec<bool>,
    /// The names in live nodes.
    mentioned: HashSet<&'a str>,
    /// Those of them that are taken as references.
    pub by_name: HashSet<&'a str>,
    /// Members that live code defines where the outline cannot remove them.
    defined: HashSet<&'a str>,
    /// The names under which a live trait may be imported.
    traits: HashSet<&'a str>,
    /// The names that some glob import opens: an enum among them lends out its variants.
    opened: HashSet<&'a str>,
}

impl<'a> Liveness<'a> {
    pub fn of(
        outline: &'a Outline,
        relations: &'a Relations<'a>,
        evidence: Option<&Evidence>,
        excluded: &'a BTreeSet<Id>,
    ) -> Self {
        let imports = outline.0.iter().filter(|node| node.kind == Kind::Import);
        let mut this = Self {
            outline,
            relations,
            excluded,
            live: vec![false; outline.0.len()],
            referenced: vec![false; outline.0.len()],
            mentioned: HashSet::new(),
            by_name: HashSet::new(),
            defined: HashSet::new(),
            traits: HashSet::new(),
            opened: imports
                .filter(|node| node.name.is_empty())
                .filter_map(|node| node.path.last().map(String::as_str))
                .collect(),
        };
        // A vtable uses methods that nothing names.
        for &id in evidence.iter().flat_map(|evidence| &evidence.instantiated) {
            for &used in relations.implements.get(&id).into_iter().flatten().chain([&id]) {
                this.referenced[used] = true;
            }
        }

        let mut speaks_by_name = vec![false; outline.0.len()];
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for id in outline.ids() {
                if !this.live[id] && this.is_needed(id) {
                    this.enliven(id);
                    changed = true;
                }
                if this.live[id]
                    && !speaks_by_name[id]
                    && (evidence.is_none() || this.is_unseen(id))
                {
                    this.by_name.extend(Self::mentions(outline, id));
                    (speaks_by_name[id], changed) = (true, true);
                }
            }
            for reference in evidence.iter().flat_map(|evidence| &evidence.references) {
                if !this.referenced[reference.target] && this.holds(&reference.sites) {
                    (this.referenced[reference.target], changed) = (true, true);
                }
            }
        }
        this
    }

    /// Whether a reference from these sites counts.
    fn holds(&self, sites: &[Id]) -> bool {
        // An import that has something to import asks for nothing more.
        let is_satisfied =
            self.relations.targets.get(&sites[0]).is_some_and(|targets| self.any_live(targets));
        !is_satisfied && sites.iter().all(|&site| self.live[site])
    }

    /// Whether the compiler may not have seen all the ways in which a node is used.
    pub fn is_unseen(&self, id: Id) -> bool {
        self.outline[id].is_unseen
            || self.outline.ancestors(id).any(|id| {
                matches!(self.outline[id].kind, Kind::Macro | Kind::Import)
                    && self.by_name.contains(&*self.outline[id].name)
            })
    }

    fn mentions(outline: &'a Outline, id: Id) -> Vec<&'a str> {
        let node = &outline[id];
        match node.kind {
            Kind::Import if node.is_foreign => Vec::new(),
            // The modules on the way would only revive functions of the same names.
            Kind::Import => {
                let last = node.path.last().filter(|_| !node.name.is_empty());
                node.path
                    .iter()
                    .filter(|name| is_capitalised(name))
                    .chain(last)
                    .map(String::as_str)
                    .collect()
            }
            _ => node.words.mentions.iter().map(String::as_str).collect(),
        }
    }

    fn enliven(&mut self, id: Id) {
        let node = &self.outline[id];
        self.live[id] = true;
        self.mentioned.extend(Self::mentions(self.outline, id));
        if node.kind == Kind::Import && !node.is_foreign {
            // A module on the way may be imported itself.
            self.mentioned.extend(node.path.iter().map(String::as_str));
        }
        self.defined.extend(node.words.defines.iter().map(String::as_str));
        match node.kind {
            Kind::Trait => drop(self.traits.insert(&node.name)),
            Kind::Import if self.may_import_a_trait(id) => drop(self.traits.insert(&node.name)),
            Kind::Invocation => {
                let names = &self.relations.expansions[&id].names;
                self.traits.extend(names.iter().filter(|name| is_capitalised(name)));
                self.defined.extend(node.words.mentions.iter().map(String::as_str));
            }
            Kind::Member if self.relations.implements.get(&id).is_some_and(Vec::is_empty) => {
                self.defined.extend(self.trait_of(id).map(|_| &*node.name));
            }
            Kind::Member if node.is_pinned => drop(self.defined.insert(&node.name)),
            // A macro may name members after its arguments.
            Kind::Fixed
                if node.parent.is_some_and(|parent| self.outline[parent].kind == Kind::Impl) =>
            {
                self.defined.extend(node.words.mentions.iter().map(String::as_str));
            }
            _ => {}
        }
    }

    fn trait_of(&self, member: Id) -> Option<&String> {
        self.outline[self.outline[member].parent?].header.trait_name.as_ref()
    }

    fn any_live(&self, ids: &[Id]) -> bool {
        ids.iter().any(|&id| self.live[id])
    }

    fn is_named(&self, id: Id) -> bool {
        self.by_name.contains(&*self.outline[id].name)
    }

    fn is_wanted(&self, id: Id) -> bool {
        self.referenced[id] || self.is_named(id)
    }

    fn is_needed(&self, id: Id) -> bool {
        let node = &self.outline[id];
        if node.is_pinned || node.parent.is_some_and(|parent| !self.live[parent]) {
            return node.is_pinned;
        }
        match node.kind {
            Kind::Module | Kind::Fixed => true,
            Kind::Item | Kind::Macro => self.is_wanted(id),
            Kind::Type => {
                let lends = self.opened.contains(&*node.name);
                self.is_wanted(id)
                    || (lends && node.path.iter().any(|variant| self.by_name.contains(&**variant)))
            }
            Kind::Trait => self.outline.subtree(id).any(|id| self.is_wanted(id)),
            Kind::Impl => self.is_useful(id),
            Kind::Repetition => node.children.iter().any(|&child| self.is_useful(child)),
            Kind::Member => match self.relations.implements.get(&id) {
                None => self.is_wanted(id) || self.defined.contains(&*node.name),
                // Drop, operators and overridden defaults are never named, and must stay.
                Some(declared) if self.trait_of(id).is_some() => {
                    declared.is_empty() || self.any_live(declared)
                }
                Some(_) => self.is_wanted(id),
            },
            Kind::Invocation => {
                let expansion = &self.relations.expansions[&id];
                expansion.is_opaque
                    || expansion.names.iter().any(|name| self.mentioned.contains(name))
                    || expansion.impls.iter().any(|&id| self.is_useful(id))
            }
            Kind::Import => !self.excluded.contains(&id) && self.is_import_needed(id),
        }
    }

    fn is_useful(&self, id: Id) -> bool {
        let node = &self.outline[id];
        let applies =
            || self.relations.subjects[&id].iter().all(|meanings| self.any_live(meanings));
        if node.header.trait_name.is_some() {
            return !self.excluded.contains(&id) && applies();
        }
        node.children.iter().any(|&child| {
            let is_possible = self.outline[child].kind == Kind::Fixed || self.is_named(child);
            self.referenced[child] || self.outline[child].is_pinned || (is_possible && applies())
        })
    }

    fn is_import_needed(&self, id: Id) -> bool {
        let node = &self.outline[id];
        let last = node.path.last().map_or("", String::as_str);
        let is_mentioned = self.mentioned.contains(&*node.name);
        // The compiler names no modules, and one import can bring both a module and a function.
        let owner = node
            .path
            .iter()
            .nth_back(1)
            .filter(|&name| !["self", "super", "crate"].contains(&&**name));
        let may_be_module = self.relations.named(self.outline, last, Kind::Module).any(|module| {
            owner.is_none()
                || owner == self.outline[module].parent.map(|parent| &self.outline[parent].name)
        });
        match self.relations.targets.get(&id) {
            Some(targets) if node.name.is_empty() => self.any_live(targets),
            Some(targets) if !may_be_module => targets.iter().any(|&target| {
                self.live[target] && (is_mentioned || self.outline[target].kind == Kind::Trait)
            }),
            _ if node.name.is_empty() => {
                let enums: Vec<Id> = self.relations.named(self.outline, last, Kind::Type).collect();
                node.is_foreign || enums.is_empty() || self.any_live(&enums)
            }
            _ => is_mentioned || self.may_import_a_trait(id),
        }
    }

    pub fn may_import_a_trait(&self, id: Id) -> bool {
        let path = &self.outline[id].path;
        let Some((last, modules)) = path.split_last() else { return false };
        let is_foreign_module = |name: &String| {
            self.relations
                .named(self.outline, name, Kind::Import)
                .any(|id| self.outline[id].is_foreign)
        };
        let may_be_foreign = self.outline[id].is_foreign || modules.iter().any(is_foreign_module);
        (may_be_foreign && is_capitalised(last)) || self.traits.contains(&**last)
    }
}

fn is_capitalised(name: &str) -> bool {
    name.starts_with(char::is_uppercase)
}
