//! The way to one C file, for judges that take no Rust.
//!
//! The program is compiled for `wasm64-unknown-unknown`, against a stand-in for `std`. That
//! replaces streams, threads, clocks and files, rounds allocations of up to 2 KiB to a power of
//! two, and takes everything else from the real `std`. A function that is refused calls a
//! WebAssembly import, so it can be found even after inlining. `wasm-to-c` translates the result.

use super::fallbacks::{first_plan, first_that_works};
use super::memo::Memo;
use super::merge::{merge, Merged};
use super::Progress;
use crate::compiler::sysroot::{self, Sysroot};
use crate::compiler::Toolchain;
use crate::passes::{
    entry::entry, reorder::reorder, resolve::resolve, translate::translate, wasm::wasm,
};
use crate::project::{Binary, Bundle, Form, Judge, Workspace};
use crate::stages::{Job, Language, Merging, Plan, Reordered, Startable, Wasm};
use anyhow::{anyhow, Context, Error, Result};

/// Fails, with the command that mends it, unless this workspace's toolchain can make C files.
pub fn check_set_up(workspace: &Workspace) -> Result<()> {
    sysroot::check_set_up(&Toolchain::of(workspace.root())?)
}

/// Bundles a binary as C, and compiles the result if there is a C compiler. `memory` is the
/// problem's limit in bytes.
pub fn bundle(
    binary: &Binary<'_>,
    judge: &Judge,
    memory: Option<u64>,
    progress: Progress<'_>,
) -> Result<Bundle> {
    check_set_up(binary.workspace).with_context(|| format!("{} gets C, not Rust", judge.name))?;
    let job = Job { resolved: &resolve(binary)?, judge, language: Language::C };
    let sysroot = Sysroot::of(&job.resolved.toolchain, progress)?;
    let merges: Memo<Merging, Merged<'_>> = Memo::new();
    let run = |plan: &Plan| {
        let merged = merges.get(plan.merging.clone(), || merge(job, &plan.merging, progress))?;
        progress("translating to C");
        let compiled = compiled(&merged, plan, &sysroot).map_err(|error| merged.explain(error))?;
        translate(&compiled, memory, &merged.context)
    };
    let bundle = first_that_works(job, first_plan(job, Form::Minified)?, &run);
    Ok(bundle.map_err(explain_randomness)?.0)
}

/// `rand` and its like ask the system for a seed through the crate `getrandom`.
fn explain_randomness(error: Error) -> Error {
    if !format!("{error:#}").contains("getrandom") {
        return error;
    }
    anyhow!(
        "{error:#}\nA C file cannot ask the system for randomness, as the crate `getrandom` does. \
        Give the generator a seed, as in `StdRng::seed_from_u64(1)`."
    )
}

fn compiled(
    Merged { context, program, .. }: &Merged<'_>,
    plan: &Plan,
    sysroot: &Sysroot,
) -> Result<Wasm> {
    let own = ["--crate-type=cdylib", "--cfg=ONLINE_JUDGE"].map(String::from).to_vec();
    let flags = [own, sysroot.flags(), context.compiler.cfg_flags()].concat();
    let compiled = wasm(entry(program)?, plan, context, &flags)?;
    // Only a program that compiles can show its drops, and it is seldom changed.
    let Reordered(program) = reorder(&compiled.source, context, &flags)?;
    if *program.text == *compiled.source.0.text {
        return Ok(compiled);
    }
    wasm(Startable(program), plan, context, &flags)
}
