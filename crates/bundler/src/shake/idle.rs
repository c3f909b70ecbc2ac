//! Trait impls for live types whose code never runs, such as `rand`'s samplers for other types.
//!
//! The type checker may still need one. So they are all left out, and the compiler's complaints
//! bring back the few that it misses.

use super::liveness::Liveness;
use super::outline::{Id, Kind, Outline};
use super::probe::{Complaint, Evidence};
use std::collections::{BTreeSet, HashSet};

pub struct IdleImpls<'a> {
    outline: &'a Outline,
    /// Those that may yet be left out.
    eligible: BTreeSet<Id>,
    pub excluded: BTreeSet<Id>,
}

impl<'a> IdleImpls<'a> {
    pub fn find(outline: &'a Outline, evidence: &Evidence, liveness: &Liveness<'_>) -> Self {
        let protected = reached_from_unseen_code(outline, liveness);
        let is_idle = |&id: &Id| {
            let node = &outline[id];
            node.header.trait_name.as_ref().is_some_and(|name| name != "Drop")
                && liveness.live[id]
                && !node.is_pinned
                && !protected.contains(&id)
                && evidence.instantiated.range(outline.subtree(id)).next().is_none()
        };
        let mut idle = Self {
            outline,
            eligible: outline.ids().filter(is_idle).collect(),
            excluded: BTreeSet::new(),
        };
        // An impl with no code shows no sign of use either way, so it stays until it is in the way.
        let has_code = |&id: &Id| {
            outline[id]
                .children
                .iter()
                .any(|&child| outline[child].is_function || outline[child].words.defines.is_empty())
        };
        idle.excluded = idle.eligible.iter().copied().filter(has_code).collect();
        idle
    }

    /// Leaves every impl in, and says whether any was out.
    pub fn give_up(&mut self) -> bool {
        self.excluded.clear();
        !std::mem::take(&mut self.eligible).is_empty()
    }

    /// Acts on the errors of a trial. Returns false if they suggest nothing to change.
    pub fn learn(&mut self, complaints: &[Complaint]) -> bool {
        let (mut drop, mut restore) = (BTreeSet::new(), BTreeSet::new());
        for complaint in complaints {
            let mut around =
                complaint.node.into_iter().flat_map(|node| self.outline.ancestors(node));
            // An import can name something live in one build and something dead in another.
            let is_import = |id: &Id| self.outline[*id].kind == Kind::Import;
            match around.find(|id| self.eligible.contains(id) || is_import(id)) {
                Some(dependent) => drop.extend([dependent]),
                None => restore.extend(self.best_matches(&complaint.text)),
            }
        }
        self.excluded.extend(&drop);
        self.excluded.retain(|id| !restore.contains(id));
        self.eligible.retain(|id| !restore.contains(id));
        !drop.is_empty() || !restore.is_empty()
    }

    /// The excluded impls that an error is most likely about.
    fn best_matches(&self, error: &str) -> Vec<Id> {
        let words: HashSet<&str> =
            error.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        let score = |id: Id| {
            let node = &self.outline[id];
            let is_said = |name: &String| words.contains(&**name);
            let names_trait = node.header.trait_name.iter().any(is_said)
                || node.children.iter().any(|&child| {
                    self.outline[child].is_function && is_said(&self.outline[child].name)
                });
            let names = node
                .header
                .names
                .iter()
                .filter(|name| !["for", "mut", "dyn"].contains(&name.as_str()));
            (
                names_trait,
                names_trait && names.clone().all(is_said),
                names.filter(|name| is_said(name)).count(),
            )
        };
        let best = self
            .excluded
            .intersection(&self.eligible)
            .map(|&id| score(id))
            .max()
            .filter(|&(by_trait, _, by_type)| by_trait || by_type > 0);
        self.excluded
            .intersection(&self.eligible)
            .copied()
            .filter(|&id| Some(score(id)) == best)
            .collect()
    }
}

/// The nodes that code under another target's `cfg` might run, going by names.
fn reached_from_unseen_code(outline: &Outline, liveness: &Liveness<'_>) -> BTreeSet<Id> {
    let mut reached = BTreeSet::new();
    let mut names: HashSet<&str> = HashSet::new();
    loop {
        let known = reached.len();
        for id in outline.ids().filter(|&id| liveness.live[id] && outline[id].kind != Kind::Module)
        {
            let node = &outline[id];
            let is_named = names.contains(&*node.name)
                || node.header.names.iter().any(|name| name != "for" && names.contains(&**name));
            let is_inside = node.parent.is_some_and(|parent| reached.contains(&parent));
            let is_unseen_code = node.is_unseen && node.kind != Kind::Import;
            if (is_unseen_code || is_named || is_inside) && reached.insert(id) {
                names.extend(
                    node.words
                        .mentions
                        .iter()
                        .filter(|_| node.kind != Kind::Import)
                        .chain(node.path.last())
                        .map(String::as_str),
                );
            }
        }
        if reached.len() == known {
            return reached;
        }
    }
}
