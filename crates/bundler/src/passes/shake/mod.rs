//! Pass *shake*: the libraries lose what the compiler's evidence shows to be dead. A result counts
//! only if it compiles to the same code.
//!
//! 1. An item is live if live code uses it, as rustc resolved that use. Fields and variants are
//!    never removed. `#[used]`, `#[no_mangle]` and their like are always live.
//! 2. Trait impls and derives with no reachable code are left out. The type checker may still need
//!    some. So each suspect gets a bound that never holds and has its number in it, and the errors
//!    then name the impls that must come back.
//! 3. Only if the file does not fit otherwise, a method that nothing can call gets `panic!()` for a
//!    body. A call in a branch that a constant rules out still counts, because the constant may
//!    differ at the judge. Only the bundle's own traits, operators and `FromStr` are treated so. No
//!    version of the standard library calls those unasked.
//!
//! The IR is compared function for function. Symbol numbers, the places of panics and the words of
//! failed assertions may differ. If the IR is not the same, every impl and body comes back.
//!
//! The compiler is asked about two builds, and what either needs is kept. One is the judge's. The
//! other has debug assertions, the other pointer width and an unknown processor, as far as the
//! program compiles with those. Code that neither build compiles, such as another system's, keeps
//! everything that it names.

mod candidates;
mod dead_impls;
mod search;
mod unseen;

use crate::analysis::{Examined, Relations, Selection};
use crate::stages::{Context, Kept, Shaken, Verified};
use anyhow::{bail, Result};
use search::Search;
use std::collections::BTreeSet;

/// Short names have never left less than this part of a library's code.
const LEAST_AFTER_MINIFYING: f64 = 0.75;

pub fn shake(Verified { examined, cuts }: Verified, context: &Context<'_>) -> Result<Shaken> {
    let (smallest, mut with_bodies) = least(&examined, context.job.judge.source_limit)?
        .unwrap_or_else(|| {
            let selection = Selection::everything(&examined.outline);
            let all = Kept {
                selection,
                unused_imports: BTreeSet::new(),
                named_by_unseen_code: BTreeSet::new(),
            };
            (all.clone(), Some(all))
        });
    let cut_in = |kept: &Kept| {
        cuts.found_in(kept.selection.apply(&examined.program, &examined.outline).text.as_bytes())
    };
    if let Some(cause) = cut_in(&smallest) {
        bail!(context.does_not_compile(cause.to_owned()));
    }
    // A body that nothing calls is not worth a refusal.
    with_bodies.take_if(|kept| cut_in(kept).is_some());
    Ok(Shaken { examined, with_bodies, smallest })
}

/// The smallest form, and the one with all its bodies if that may fit in `room`.
fn least(examined: &Examined, room: usize) -> Result<Option<(Kept, Option<Kept>)>> {
    if examined.answer.has_failed {
        return Ok(None);
    }
    let relations = Relations::of(&examined.outline, Some(&examined.answer.evidence));
    let mut search = Search::new(examined, &relations, room);
    let Some(smallest) = search.run(usize::MAX)? else { return Ok(None) };
    if smallest.selection.emptied.is_empty() {
        return Ok(Some((smallest.clone(), Some(smallest))));
    }
    // Bodies need further impls, and finding those is slow, so this goes on only while they may fit.
    search.keep_all_bodies();
    let room_for_libraries = room.saturating_sub(examined.program.libraries_at);
    let with_bodies = search.run((room_for_libraries as f64 / LEAST_AFTER_MINIFYING) as usize)?;
    Ok(Some((smallest, with_bodies)))
}
