//! Pass *reference*: the code of the judge's build, with every declaration and impl of the crates
//! in use. Only the functions that nothing names lose their bodies, and reaching one would show.

use crate::analysis::{salvage, ByName, Cuts, Salvaged};
use crate::compiler::output::fingerprint;
use crate::project::Setback;
use crate::stages::{Context, Pruned, Reference, Repaired, Stripped};
use crate::syntax::Text;
use anyhow::Result;

pub fn reference(Pruned(whole): &Pruned, context: &Context<'_>) -> Result<Reference> {
    let compile = |text: &Text| context.builds.judges.compile(text, &fingerprint::FLAGS);
    let compilation = compile(&whole.declarations_of_used_crates().apply(&whole.program.text))?;
    let Salvaged { program, is_changed, cuts, compilation } = if compilation.has_failed {
        let salvaged = salvage(whole, &ByName::declarations, &compile)?;
        salvaged.or(Err(Setback::WrongGuess { was_repaired: false }))?
    } else {
        Salvaged {
            program: whole.program.clone(),
            is_changed: false,
            cuts: Cuts::default(),
            compilation,
        }
    };
    let (code, _) = fingerprint::read(&compilation.ir()?, &|_| false);
    let whole = Repaired { program: Stripped(program), cuts };
    Ok(Reference { whole, was_repaired: is_changed, code })
}
