//! Whether the judge's version of Rust has all that a bundle uses.

use crate::compiler::diagnostics::describe;
use crate::compiler::{provided, Compiler};
use crate::merged::Merged;
use crate::resolve::Crate;
use crate::syntax::Text;
use crate::{Judge, Remark};
use anyhow::Result;

const LINT: &str = "clippy::incompatible_msrv";

/// The best means that this machine has.
pub enum VersionCheck {
    /// The judge's version is unknown, or is no older than this machine's.
    Needless,
    /// The judge's own version, which then compiles the bundle.
    Toolchain(Compiler),
    /// Clippy knows when each item of the standard library came.
    Clippy(Compiler),
    Impossible,
}

impl VersionCheck {
    pub fn choose(merged: &Merged<'_>, judge: &Judge) -> Self {
        let own = &merged.compiler.toolchain;
        let Some(theirs) = judge.rust else { return Self::Needless };
        if own.version().is_some_and(|own| own <= theirs) {
            return Self::Needless;
        }
        if let Some(toolchain) = own.installed(theirs) {
            let crates: Vec<&Crate> =
                merged.provided.iter().map(|&index| &merged.crates[index]).collect();
            let workspace = merged.resolved.binary.workspace;
            // What the judge's crates depend on may have outgrown its compiler since it chose them.
            if let Ok(externs) = provided::extern_flags(&crates, judge, workspace, &toolchain) {
                return Self::Toolchain(Compiler { toolchain, externs, ..merged.compiler.clone() });
            }
        }
        match own.clippy() {
            Some(toolchain) => Self::Clippy(Compiler { toolchain, ..merged.compiler.clone() }),
            None => Self::Impossible,
        }
    }

    pub fn compiler(&self) -> Option<&Compiler> {
        match self {
            Self::Toolchain(compiler) => Some(compiler),
            _ => None,
        }
    }

    /// What clippy finds to be too new.
    pub fn objection(&self, text: &Text, judge: &Judge) -> Result<Option<String>> {
        let (Self::Clippy(clippy), Some(version)) = (self, judge.rust) else { return Ok(None) };
        let folder = tempfile::tempdir()?;
        std::fs::write(folder.path().join("clippy.toml"), format!("msrv = \"{version}\"\n"))?;
        let mut clippy = clippy.clone();
        clippy.env.insert("CLIPPY_CONF_DIR".into(), folder.path().to_string_lossy().into_owned());
        let flags =
            [clippy.cfg_flags(), vec!["--emit=metadata".into(), format!("--force-warn={LINT}")]];
        let compilation = clippy.compile(text, &flags.concat())?;
        let mut items: Vec<String> = Vec::new();
        for found in compilation.lint(LINT) {
            let mut found = found.clone();
            let name = found
                .spans
                .first()
                .and_then(|span| text.get(span.byte_start as usize..span.byte_end as usize));
            let since = found.message.rsplit('`').nth(1).unwrap_or_default();
            found.message = format!("`{}` came with Rust {since}", name.unwrap_or_default());
            items.push(describe(&found, text));
        }
        items.dedup();
        Ok((!items.is_empty()).then(|| too_new(&items.join("\n"), judge)))
    }

    /// The errors of a bundle that has compiled with this machine's version already.
    pub fn blame(&self, errors: String, judge: &Judge) -> String {
        match self {
            Self::Toolchain(_) => too_new(&errors, judge),
            _ => errors,
        }
    }

    pub fn remark(&self, judge: &Judge) -> Option<Remark> {
        let (Self::Impossible, Some(version)) = (self, judge.rust) else { return None };
        Some(Remark::warning(format!(
            "not checked against {}'s Rust {version}; that takes `rustup toolchain install {version}` or `rustup component add clippy`",
            judge.name
        )))
    }
}

fn too_new(errors: &str, judge: &Judge) -> String {
    let (name, version) =
        (&judge.name, judge.rust.map(|version| version.to_string()).unwrap_or_default());
    format!(
        "{name} has Rust {version}, which lacks what the bundle uses:\n{errors}\n\
         If it has a later one by now, set `rust` in [workspace.metadata.judges.{name}]"
    )
}
