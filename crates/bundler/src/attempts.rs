//! The choices that a bundle depends on, and the order in which they are tried.

use crate::compiler::DoesNotCompile;
use crate::flatten::Targets;
use crate::resolve::Resolved;
use crate::syntax::Text;
use crate::{Bundle, Judge};
use anyhow::Result;
use cargo_metadata::Edition;

const ROOM_FOR_ALL_PROCESSORS: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub edition: Edition,
    pub uses_judges_crates: bool,
    /// Whether a third party's crate that has both keeps only its portable code, and not its code
    /// for particular processors.
    pub prefers_portable_code: bool,
    /// The options that bundling itself sets.
    pub cfgs: &'a [&'a str],
    pub targets: &'a Targets,
    /// Edits each of the author's crates before any macro is expanded.
    pub prepare_authors_code: &'a dyn Fn(Text) -> Text,
}

pub struct Attempt {
    pub bundle: Bundle,
    /// How many places in the workspace's own code may behave differently.
    pub hazards: usize,
}

/// The bundle that changes least. The author's edition wins a tie, and its error is the one shown.
pub fn best(
    resolved: &Resolved<'_>,
    judge: &Judge,
    attempt: &dyn Fn(&Plan<'_>) -> Result<Attempt>,
) -> Result<Bundle> {
    let targets = Targets::new(vec![resolved.options.clone()], judge.cfgs());
    let editions = editions(resolved, judge);
    let plan = Plan {
        edition: editions[0],
        uses_judges_crates: true,
        prefers_portable_code: judge.source_limit < ROOM_FOR_ALL_PROCESSORS,
        cfgs: &["bundled"],
        targets: &targets,
        prepare_authors_code: &|text| text,
    };
    let mut best = attempt(&plan);
    for &edition in &editions[1..] {
        let hazards = match &best {
            Ok(attempt) => attempt.hazards,
            Err(error) if error.is::<DoesNotCompile>() => usize::MAX,
            Err(_) => 0,
        };
        if hazards > 0 {
            if let Some(other) =
                attempt(&Plan { edition, ..plan }).ok().filter(|other| other.hazards < hazards)
            {
                best = Ok(other);
            }
        }
    }

    // One of the judge's crates may share types with one that is bundled, and have its own copy.
    // And what looks like a crate's portable code may only say that it has none.
    let has_third_parties = resolved.crates.iter().any(|krate| krate.is_third_party);
    if has_third_parties && best.as_ref().is_err_and(|error| error.is::<DoesNotCompile>()) {
        let plain = Plan { uses_judges_crates: false, prefers_portable_code: false, ..plan };
        best = attempt(&plain).or(best);
    }
    Ok(best?.bundle)
}

/// For the binary and then for each library, the judge's edition that is nearest to its own.
fn editions(resolved: &Resolved<'_>, judge: &Judge) -> Vec<Edition> {
    let mut editions: Vec<Edition> = Vec::new();
    for krate in &resolved.crates {
        // Code goes forward more easily than back.
        let later = judge.editions.iter().filter(|&&edition| edition >= krate.edition).min();
        let nearest = later
            .or(judge.editions.iter().max())
            .copied()
            .unwrap_or(krate.edition.max(Edition::E2021));
        if !editions.contains(&nearest) {
            editions.push(nearest);
        }
    }
    editions
}
