//! The route to C, for judges that take no Rust: compile to WebAssembly, and translate that.

mod marks;
mod native;
mod overflow;
mod sizes;
mod wasm;

pub use native::compile;
pub use overflow::OverflowCheck;

use crate::compiler::Toolchain;
use crate::merged::Merged;
use crate::render::credits::credits;
use crate::{mend, remarks, resolve, Binary, Bundle, Judge};
use anyhow::{ensure, Result};
use std::path::Path;
use wasm::{Purpose, Wasm, TARGET};

/// The command that gives rustc the target.
pub const INSTALL_TARGET: &str = "rustup target add wasm32-unknown-unknown";

/// Whether rustc can build for WebAssembly.
pub fn is_target_installed() -> bool {
    let folder = Toolchain::of(Path::new("."))
        .and_then(|rustc| rustc.ask(&["--print", "target-libdir", "--target", TARGET]));
    folder.is_ok_and(|folder| {
        std::fs::read_dir(folder.trim()).is_ok_and(|mut files| files.next().is_some())
    })
}

/// Bundles a binary as C, and compiles the result if there is a C compiler.
pub fn bundle(binary: Binary<'_>, judge: &Judge) -> Result<Bundle> {
    bundle_within(binary, judge, None)
}

/// Like [`bundle()`], for a problem that allows so many bytes of memory.
pub fn bundle_within(binary: Binary<'_>, judge: &Judge, memory: Option<u64>) -> Result<Bundle> {
    ensure!(
        is_target_installed(),
        "{} takes no Rust, and translating to C needs the WebAssembly target: {INSTALL_TARGET}",
        judge.name
    );
    let resolved = resolve::resolve(binary)?;
    let wasm = Wasm::of(&resolved, judge, None)?;
    let (merged, header) = (&wasm.merged, header(&wasm.merged));
    let fits = |source: &str| judge.size_of(&header) + source.len() <= judge.source_limit;

    let (mut translation, mut remarks) = wasm.translate(Purpose::Speed, memory)?;
    if !fits(&translation.source) {
        (translation, _) = wasm.translate(Purpose::Size, memory)?;
    }
    let source = header + &translation.source;
    sizes::check(&source, &translation, merged, judge)?;
    let folder = tempfile::tempdir()?;
    let executable = native::compile(&source, "-O2", folder.path())?;

    let edition = merged.compiler.edition;
    let mut hazards =
        mend::Hazard::remaining(&merged.program.text, &merged.bundled_crates(), edition);
    hazards.retain(|hazard| !hazard.is_third_party);
    remarks.extend(remarks::of_hazards(&hazards, edition));
    Ok(Bundle { source, executable, made_from: resolved.sources.paths(), remarks, _folder: folder })
}

fn header(merged: &Merged<'_>) -> String {
    let mut text = format!(
        "Generated from Rust: the crate {}, by way of WebAssembly. Edit that, not this.",
        merged.resolved.binary.package.name
    );
    for credit in credits(merged.bundled_crates().into_iter()) {
        text += &format!("\n   {credit}");
    }
    let is_unsafe = |character: char| !character.is_ascii() || "*?\\".contains(character);
    format!("/* {} */\n", text.replace(is_unsafe, "_"))
}
