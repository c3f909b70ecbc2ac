//! Pass *mend*: code from other editions is made to mean what it did.
//!
//! Cargo's check of the real crates reports what each later edition would change. Those fixes are
//! applied as the files are read, and what needs no types is rewritten from tokens, in macros and
//! under every `cfg`. Code from a later edition than the bundle's is carried back as far as it can
//! be. What remains is a [`Hazard`].

mod back;
mod errors;
mod findings;
mod forward;
mod temporaries;

pub use errors::fix_error;
pub use findings::{apply_fixes, lints, Finding, Hazard};

use crate::merged::Merged;
use crate::program::Program;
use crate::syntax::Text;
use anyhow::Result;
use cargo_metadata::Edition;

/// A crate's text, written for edition `from`, as `to` needs it.
pub fn carry_over(text: Text, from: Edition, to: Edition) -> Result<Text> {
    if from < Edition::E2024 {
        forward::rewrite(&text, from, to)
    } else if to < Edition::E2024 {
        Ok(back::nest_let_chains(text))
    } else {
        Ok(text)
    }
}

/// Mends what only the shaken program shows, and lists the hazards that are left in it.
pub fn settle(shaken: Program, merged: &Merged<'_>) -> Result<(Program, Vec<Hazard>)> {
    let (crates, edition) = (merged.bundled_crates(), merged.compiler.edition);
    let (program, mut hazards) = if crates.iter().any(|krate| krate.edition > edition) {
        back::rescope_temporaries(shaken, merged)?
    } else {
        (shaken, Vec::new())
    };
    hazards.extend(temporaries::unlinted_guards(&program, merged)?);
    let live = Program::new(merged.unexpanded_author.clone(), &program.libraries());
    hazards.extend(Hazard::remaining(&live.text, &crates, edition));
    Ok((program, hazards))
}
