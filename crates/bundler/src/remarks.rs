//! What the user should know about a bundle.

use crate::compiler::diagnostics::quoted;
use crate::mend::Hazard;
use crate::merged::Merged;
use crate::resolve::provided::{offer, Offer};
use crate::resolve::Resolved;
use crate::syntax::Origin;
use crate::Judge;
use cargo_metadata::Edition;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// Something to tell the user about a bundle that was made.
#[derive(Clone, Debug)]
pub struct Remark {
    is_warning: bool,
    text: String,
}

impl Remark {
    pub(crate) fn note(text: String) -> Self {
        Self { is_warning: false, text }
    }

    pub(crate) fn warning(text: String) -> Self {
        Self { is_warning: true, text }
    }

    /// `warning` if the bundle may fail or behave differently at the judge, and otherwise `note`.
    pub fn level(&self) -> &'static str {
        if self.is_warning {
            "warning"
        } else {
            "note"
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}

/// One warning for each kind of hazard, with its places.
pub(crate) fn of_hazards(hazards: &[Hazard], edition: Edition) -> Vec<Remark> {
    let mut places: BTreeMap<(Edition, &str), BTreeSet<(bool, &Origin)>> = BTreeMap::new();
    for hazard in hazards {
        let place = (hazard.is_third_party, &hazard.origin);
        places.entry((hazard.edition, hazard.effect)).or_default().insert(place);
    }
    let mut remarks: Vec<Remark> = Vec::new();
    for ((own, effect), places) in places {
        let mut text =
            format!("code for edition {own} may behave differently in {edition}, where {effect}:");
        for (_, origin) in places {
            text += &format!("\n      at {}", quoted(origin));
        }
        remarks.push(Remark::warning(text));
    }
    remarks
}

/// How the judge's build differs from the author's.
pub(crate) fn of_build(resolved: &Resolved<'_>, judge: &Judge, edition: Edition) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    let own = resolved.binary.target.edition;
    if own != edition {
        remarks.push(Remark::note(format!(
            "submit it as edition {edition}; your code was for {own}, and is carried over"
        )));
    }
    let profile = &resolved.profile;
    for (is_on, key) in [
        (profile.overflow_checks, "overflow-checks"),
        (profile.debug_assertions, "debug-assertions"),
    ] {
        if is_on && !judge.flags.iter().any(|flag| flag.contains(key)) {
            remarks.push(Remark::note(format!(
                "your release profile has {key} on, and {}'s build does not",
                judge.name
            )));
        }
    }
    remarks
}

/// What would let the judge's copy of each of these crates be used, if it has one.
pub(crate) fn of_crates(merged: &Merged<'_>, bundled: &[usize], judge: &Judge) -> Vec<Remark> {
    let mut remarks: Vec<Remark> = Vec::new();
    for &index in bundled {
        if let Offer::Unsuitable(change) = offer(&merged.crates, index, judge) {
            let package = &merged.crates[index].package;
            let (name, version) = (&package.name, &package.version);
            remarks.push(Remark::note(format!(
                "{name} {version} is bundled; {change}, it would be left to {}",
                judge.name
            )));
        }
    }
    remarks
}
