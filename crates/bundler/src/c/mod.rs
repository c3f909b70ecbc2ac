//! The route to C, for judges that take no Rust: compile to WebAssembly, and translate that.

use crate::attempts::Plan;
use crate::compiler::Toolchain;
use crate::flatten::Targets;
use crate::merged::Merged;
use crate::program::Program;
use crate::render::credits::credits;
use crate::resolve::Role;
use crate::syntax::{lex, mentions};
use crate::{check, mend, remarks, resolve, shake, Binary, Bundle, Judge};
use anyhow::{ensure, Context, Result};
use cargo_metadata::Edition;
use std::path::{Path, PathBuf};
use std::process::Command;

const TARGET: &str = "wasm32-unknown-unknown";

/// The command that gives rustc the target.
pub const INSTALL_TARGET: &str = "rustup target add wasm32-unknown-unknown";

const ALLOCATOR: &str =
    "#[global_allocator] static BUNDLER_HEAP: bundler_runtime::Blocks = bundler_runtime::Blocks;";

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
    ensure!(
        is_target_installed(),
        "{} takes no Rust, and translating to C needs the WebAssembly target: {INSTALL_TARGET}",
        judge.name
    );
    let resolved = resolve::resolve(binary)?;
    let options = resolved.toolchain.ask(&["--print", "cfg", "--target", TARGET])?;
    let linked = resolved.crates.iter().filter(|krate| !matches!(krate.role, Role::ProcMacro(_)));
    let newest = linked.map(|krate| krate.edition).fold(Edition::E2021, Edition::max);
    let plan = Plan {
        edition: newest,
        uses_judges_crates: false,
        prefers_portable_code: false,
        cfgs: &["bundled", "bundled_c"],
        targets: &Targets::new(
            vec![resolved.options.clone(), options.lines().map(str::to_owned).collect()],
            judge.cfgs(),
        ),
    };
    let merged = Merged::of(&resolved, judge, &plan, &|_| {})?;
    let mut header = format!(
        "/* Generated from Rust: the crate {}, by way of WebAssembly. Edit that, not this.",
        binary.package.name
    );
    for credit in credits(merged.modules.values().map(|module| &merged.crates[module.krate])) {
        header += &format!("\n   {}", credit.replace(['*', '?', '\\'], "_"));
    }
    let header = header.replace(|c: char| !c.is_ascii(), "_") + " */\n";

    // Fast if that fits, and small if not.
    let mut source = String::new();
    for level in ["3", "z"] {
        let module = compile_to_wasm(&merged, level).map_err(|error| merged.explain(error))?;
        source = format!(
            "{header}{}",
            wasm_to_c::translate(&module).context("cannot translate it to C")?
        );
        if source.len() <= judge.source_limit {
            break;
        }
    }
    check::size(&source, judge, Vec::new())?;
    let folder = tempfile::tempdir()?;
    let executable = compile_c(&source, folder.path())?;
    let hazards =
        mend::Hazard::remaining(&merged.program.text, &merged.bundled_crates(), plan.edition);
    let hazards: Vec<_> = hazards.into_iter().filter(|hazard| !hazard.is_third_party).collect();
    let remarks = remarks::of_hazards(&hazards, plan.edition);
    Ok(Bundle { source, executable, made_from: resolved.sources.paths(), remarks, _folder: folder })
}

fn compile_to_wasm(merged: &Merged<'_>, level: &str) -> Result<Vec<u8>> {
    let has_allocator = mentions(&lex(&merged.program.text)?, "global_allocator");
    let runtime =
        [include_str!("runtime.rs.in"), if has_allocator { "" } else { ALLOCATOR }].concat();
    let program =
        Program::new(merged.program.author().between("", &runtime), &merged.program.libraries());
    let flags = format!(
        "--target={TARGET} --crate-type=cdylib -Copt-level={level} -Cpanic=abort -Clto -Ccodegen-units=1 -Cstrip=debuginfo --cfg=ONLINE_JUDGE"
    );
    let flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
    shake::compile_whole(program, &merged.compiler, &flags, "wasm")
}

/// The executable, or `None` if no C compiler is to be found.
fn compile_c(source: &str, folder: &Path) -> Result<Option<PathBuf>> {
    let (file, executable) = (
        folder.join("main.c"),
        folder.join("main").with_extension(std::env::consts::EXE_EXTENSION),
    );
    std::fs::write(&file, source)?;
    for compiler in std::env::var_os("CC").into_iter().chain(["cc", "gcc", "clang"].map(Into::into))
    {
        if let Ok(output) = Command::new(compiler)
            .args(["-std=c89", "-O2", "-o"])
            .args([&executable, &file])
            .output()
        {
            ensure!(
                output.status.success(),
                "the C file does not compile:\n{}",
                String::from_utf8_lossy(&output.stderr)
            );
            return Ok(Some(executable));
        }
    }
    Ok(None)
}
