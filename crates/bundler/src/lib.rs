//! Turns a binary of any Cargo workspace into one file that an online judge accepts.
//!
//! [`bundle`] is the whole pipeline, and each pass is a module: resolve, flatten, mend, link,
//! expand, strip, shake, render, check. [`c::bundle`] shares the passes before the shake, and goes
//! on through WebAssembly to C.

mod attempts;
mod bundle;
pub mod c;
mod check;
mod compiler;
mod expand;
mod flatten;
mod judge;
mod link;
mod mend;
mod merged;
mod program;
mod remarks;
mod render;
mod resolve;
mod shake;
mod strip;
mod syntax;
mod workspace;

pub use bundle::Bundle;
pub use judge::Judge;
pub use remarks::Remark;
pub use workspace::{Binary, Workspace};

use anyhow::{anyhow, Result};
use attempts::{Attempt, Plan};
use merged::Merged;
use resolve::Resolved;

/// Bundles a binary as Rust, and compiles the result with the judge's edition and flags.
pub fn bundle(binary: Binary<'_>, judge: &Judge, minify: bool) -> Result<Bundle> {
    bundle_with_progress(binary, judge, minify, &|_| {})
}

/// Like [`bundle()`], and tells `progress` in a few words what it starts to do.
pub fn bundle_with_progress(
    binary: Binary<'_>,
    judge: &Judge,
    minify: bool,
    progress: &dyn Fn(&str),
) -> Result<Bundle> {
    progress("cargo check");
    let resolved = resolve::resolve(binary)?;
    attempts::best(&resolved, judge, &|plan| attempt(&resolved, judge, plan, minify, progress))
}

fn attempt(
    resolved: &Resolved<'_>,
    judge: &Judge,
    plan: &Plan<'_>,
    minify: bool,
    progress: &dyn Fn(&str),
) -> Result<Attempt> {
    let merged = Merged::of(resolved, judge, plan, progress)?;
    let shaken = shake::shake(
        merged.program.clone(),
        &merged.compiler,
        &resolved.options,
        judge.source_limit,
        progress,
    )
    .map_err(|error| merged.explain(error))?;
    let (mended, hazards) = mend::settle(shaken, &merged)?;
    let mut rendered = render::render(&mended, &merged, minify)?;
    if minify && judge.size_of(&rendered.text) > judge.source_limit {
        progress("shortening names");
        let abbreviated = shake::abbreviate(mended, &merged.compiler, &resolved.options)?;
        rendered = render::render(&abbreviated, &merged, minify)?;
    }

    let mut remarks = remarks::of_crates(&merged, &rendered.crates, judge);
    let check_size = |text: &str| {
        let hints: String = remarks.iter().map(|remark| format!("\nnote: {remark}")).collect();
        check::size(text, judge, rendered.sizes.clone()).map_err(|error| anyhow!("{error}{hints}"))
    };
    check_size(&rendered.text)?;
    progress("compiling the bundle");
    let checked = check::compile(&rendered, &merged, judge)?;
    check_size(&checked.text)?;

    remarks.extend(remarks::of_build(resolved, judge, plan.edition));
    remarks.extend(remarks::of_hazards(&hazards, plan.edition));
    remarks.extend(checked.remark);
    let bundle = Bundle {
        source: checked.text.to_string(),
        executable: Some(checked.compilation.output(std::env::consts::EXE_EXTENSION)),
        made_from: resolved.sources.paths(),
        remarks,
        _folder: checked.compilation.folder,
    };
    Ok(Attempt { bundle, hazards: hazards.iter().filter(|hazard| !hazard.is_third_party).count() })
}
