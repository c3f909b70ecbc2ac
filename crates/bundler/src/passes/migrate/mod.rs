//! Pass *migrate*: each crate is rewritten for the bundle's edition, as far as its tokens show how.
//!
//! That reaches into macros, and under every `cfg`. What needs types has come from the compiler's
//! migration lints as the files were read, but for the order of drops, which is left to *reorder*.
//!
//! | From | Carried over |
//! |---|---|
//! | 2015 | `::name` and imports from the root, `try!`, keywords as names, unnamed parameters |
//! | 2018 and before | missing `dyn`, `...`, `array.into_iter()`, `panic!` strings, `pat` fragments, closure captures |
//! | 2021 and before, to 2024 | `gen`, `ref` patterns, `expr` fragments, `unsafe` on `extern` and attributes, `impl Trait` captures, the temporaries of `if let` |
//! | 2024, to 2021 | let chains outside macros, the temporaries of `if let`, and those of a block's last expression |
//!
//! No lint sees `array.into_iter()` or a closure in a macro that only other crates call.

mod back;
mod forward;

use crate::project::Role;
use crate::stages::{Flattened, Migrated};
use anyhow::Result;
use cargo_metadata::Edition::{self, E2024};

pub fn migrate(mut flattened: Flattened, edition: Edition) -> Result<Migrated> {
    for (&index, text) in &mut flattened.texts {
        let krate = &flattened.crates[index];
        if !matches!(krate.role, Role::Library | Role::Author) {
            continue;
        }
        if krate.edition < E2024 {
            *text = forward::rewrite(text, krate.edition, edition)?;
        } else if edition < E2024 {
            *text = back::nest_let_chains(std::mem::take(text));
        }
    }
    Ok(Migrated(flattened))
}
