//! Pass *unfold*: the libraries' live calls of `macro_rules!` macros give way to the items that they
//! make, so that those can be removed one by one.
//!
//! A call stays wherever its expansion might mean something else. *verify* checks the rest.

use crate::stages::{Context, Expanded, Pruned};
use crate::syntax::macros::{expand, Goal};
use anyhow::Result;

/// Taking apart a call that makes more is slow, and seldom needed.
const USUAL_TOKENS: usize = 30_000;
const MOST_TOKENS: usize = 1_000_000;

pub fn unfold(
    Pruned(pruned): &Pruned,
    takes_large_calls: bool,
    context: &Context<'_>,
) -> Result<Expanded> {
    let program = pruned.live_part();
    let goal = Goal::Items {
        from: program.libraries_at,
        max_tokens: if takes_large_calls { MOST_TOKENS } else { USUAL_TOKENS },
        is_seen: &|predicate| context.builds.sees(predicate),
    };
    let crates: Vec<String> = program.library_modules()?.map(|(name, _)| name.to_owned()).collect();
    expand(&program, crates, &goal, &|text| text).map(Expanded)
}
