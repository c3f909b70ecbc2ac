//! Turns a binary of any Cargo workspace into one file that an online judge accepts.
//!
//! [`bundle`] is the whole pipeline: resolve, flatten, link, strip, shake, mend, render, check.
//! [`c::bundle`] shares its first passes, and goes on through WebAssembly to C.

pub mod c;
mod credits;
mod edition;
mod flatten;
mod judge;
mod link;
mod provided;
mod render;
mod resolve;
mod rustc;
mod shake;
mod sources;
mod strip;
mod syntax;
mod workspace;

pub use judge::Judge;
pub use workspace::{Binary, Workspace};

use anyhow::{anyhow, bail, Context, Result};
use cargo_metadata::Edition;
use resolve::{Crate, Role};
use sources::Sources;
use std::collections::BTreeMap;
use std::path::PathBuf;
use tempfile::TempDir;

/// A file that is within the judge's size limit.
pub struct Bundle {
    /// What to submit.
    pub source: String,
    /// It, compiled; `None` for C when there is no C compiler. Deleted with the bundle.
    pub executable: Option<PathBuf>,
    /// Every file that it was made from: sources, included files, build scripts and manifests.
    pub made_from: Vec<PathBuf>,
    _folder: TempDir,
}

/// Bundles a binary as Rust, and compiles the result with the judge's edition and flags.
pub fn bundle(binary: Binary<'_>, judge: &Judge, minify: bool) -> Result<Bundle> {
    let merged = Merged::of(binary, judge, &["bundled"])?;
    let edition = judge.edition_for(binary.target.edition);
    let compiler = Compiler {
        edition: edition.min(merged.newest_edition()),
        cfgs: judge.cfgs().map(str::to_owned).collect(),
        env: judge.env.clone(),
        externs: provided::extern_flags(
            &merged.with_role(|role| *role == Role::Provided),
            judge,
            binary.workspace,
        )?,
    };
    let shaken =
        merged.first_success(&compiler, |program| shake::by_evidence(program, &compiler))?;
    let mended = edition::future_proof(shaken, &compiler, edition)?;
    let libraries = render::libraries(&mended, minify)?;

    let mut source = format!(
        "// {}, bundled into one file. The libraries come after the solution.\n",
        binary.name()
    );
    for credit in merged.credits(libraries.iter().map(|(module, _)| module)) {
        source += &format!("// {credit}\n");
    }
    source += &format!("\n{}\n\n", mended.author().trim());
    let mut sizes = vec![(binary.name(), source.len())];
    for (module, text) in &libraries {
        sizes.push((&merged.crates[merged.modules[module]].package.name, text.len()));
        source += text;
    }
    check_size(source.len(), judge, sizes)?;

    let flags = [&judge.flags[..], &compiler.externs].concat();
    let compilation = rustc::compile(&source, edition, &flags, &judge.env)?.succeeded();
    let compilation =
        compilation.with_context(|| format!("the bundle does not compile as edition {edition}"))?;
    let executable = Some(compilation.output(std::env::consts::EXE_EXTENSION));
    let made_from = merged.sources.into_paths();
    Ok(Bundle { source, executable, made_from, _folder: compilation.folder })
}

fn check_size(size: usize, judge: &Judge, mut parts: Vec<(&str, usize)>) -> Result<()> {
    if size > judge.source_limit {
        parts.sort_by_key(|&(_, bytes)| std::cmp::Reverse(bytes));
        let parts: String =
            parts.iter().map(|(name, bytes)| format!("\n{bytes:>9}  {name}")).collect();
        bail!(
            "the bundle is {size} bytes, over the limit of {} for {}{parts}",
            judge.source_limit,
            judge.name
        );
    }
    Ok(())
}

/// One crate's worth of text: the author's code, and then a module for each library.
#[derive(Clone)]
struct Program {
    text: String,
    libraries_at: usize,
}

impl Program {
    fn new(author: &str, libraries: &str) -> Self {
        Self { text: format!("{author}{libraries}"), libraries_at: author.len() }
    }

    fn author(&self) -> &str {
        &self.text[..self.libraries_at]
    }

    fn libraries(&self) -> &str {
        &self.text[self.libraries_at..]
    }
}

/// How the passes compile what they have so far.
struct Compiler {
    edition: Edition,
    /// The options that the judge sets.
    cfgs: Vec<String>,
    /// The variables that the judge sets.
    env: BTreeMap<String, String>,
    /// The flags for the crates that the judge has.
    externs: Vec<String>,
}

impl Compiler {
    fn compile(&self, text: &str, flags: &[String]) -> Result<rustc::Compilation> {
        rustc::compile(
            text,
            self.edition,
            &[flags, &self.externs, &["--cap-lints=allow".into()]].concat(),
            &self.env,
        )
    }
}

/// A binary and its dependencies as one program, not yet shaken.
struct Merged {
    crates: Vec<Crate>,
    /// The crates that the code names.
    used: Vec<usize>,
    /// The crate behind each library module.
    modules: BTreeMap<String, usize>,
    program: Program,
    sources: Sources,
}

impl Merged {
    fn of(binary: Binary<'_>, judge: &Judge, cfgs: &[&str]) -> Result<Self> {
        let (crates, messages) = resolve::resolve(binary, judge)?;
        let sources = Sources::of_build(binary.workspace, &messages);
        let texts = flatten::flatten(&crates, cfgs, &sources)?;
        let (linked, modules) = link::link(&crates, &texts)?;
        let program = strip::strip(&linked)?;
        Ok(Self { crates, used: texts.into_keys().collect(), modules, program, sources })
    }

    fn with_role(&self, is_wanted: impl Fn(&Role) -> bool) -> Vec<&Crate> {
        self.used
            .iter()
            .map(|&index| &self.crates[index])
            .filter(|krate| is_wanted(&krate.role))
            .collect()
    }

    fn newest_edition(&self) -> Edition {
        let bundled = self.with_role(|role| *role != Role::Provided);
        bundled.iter().map(|krate| krate.edition).fold(Edition::E2021, Edition::max)
    }

    fn credits<'a>(&self, modules: impl Iterator<Item = &'a String>) -> Vec<String> {
        let crates = modules.map(|module| &self.crates[self.modules[module]]);
        crates
            .filter(|krate| krate.is_third_party && krate.role == Role::Library)
            .map(credits::credit)
            .collect()
    }

    /// Tries a step that needs the program to compile: shaken by name if it does then, else with
    /// the compiler's fixes, else whole.
    fn first_success<T>(
        &self,
        compiler: &Compiler,
        step: impl Fn(&Program) -> Result<T>,
    ) -> Result<T> {
        let rough = shake::by_name(&self.program)?;
        let mended = |program: &Program| step(&edition::fix_errors(program.clone(), compiler)?);
        let result = step(&rough)
            .or_else(|_| mended(&rough))
            .or_else(|error| mended(&self.program).map_err(|_| error));
        result.map_err(|errors| {
            let refusals =
                self.with_role(|_| true).into_iter().filter_map(|krate| match krate.role {
                    Role::Refused(reason) => {
                        Some(format!("`{}` {reason}, and cannot be bundled; ", krate.package.name))
                    }
                    _ => None,
                });
            anyhow!(
                "{}the bundle does not compile as edition {}:\n{errors}",
                refusals.collect::<String>(),
                compiler.edition
            )
        })
    }
}
