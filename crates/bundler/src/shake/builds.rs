//! The ways in which a bundle may be built. Shaking keeps what any of them needs.

use crate::rustc::{self, Compilation};
use crate::Compiler;
use anyhow::{anyhow, Result};
use std::collections::BTreeSet;

const WIDTH: &str = "target_pointer_width";
/// Stands in for [`WIDTH`], which a flag may not set. It is just as long, so offsets hold.
const PRETENDED_WIDTH: &str = "probed_pointer_width";

/// One way in which the bundle may be built.
#[derive(Clone)]
pub struct Build {
    pub options: BTreeSet<String>,
    flags: Vec<String>,
    pretends_width: bool,
}

/// The judge's build, and then its opposite in ever fewer respects, for when one does not compile.
pub fn builds(compiler: &Compiler) -> Result<(Build, [Build; 2])> {
    let mut debug = Build {
        options: rustc::ask(&["--print", "cfg"])?.lines().map(str::to_owned).collect(),
        flags: Vec::new(),
        pretends_width: false,
    };
    let mut judges = debug.clone();
    judges.options.remove("debug_assertions");
    judges.flags.push("-Cdebug-assertions=off".into());
    for option in &compiler.cfgs {
        judges.options.insert(option.clone());
        judges.flags.push(format!("--cfg={option}"));
    }
    let same_width = debug.clone();
    let other = if debug.options.remove(&format!("{WIDTH}=\"64\"")) { 32 } else { 64 };
    debug.options.retain(|option| !option.starts_with(WIDTH));
    debug.options.insert(format!("{WIDTH}=\"{other}\""));
    debug.flags.push(format!("--cfg={PRETENDED_WIDTH}=\"{other}\""));
    debug.pretends_width = true;
    Ok((judges, [debug, same_width]))
}

impl Build {
    /// Compiles a text in all the builds at once, and hands each result to `read`.
    pub fn compile_each<T: Send>(
        builds: &[Self],
        compiler: &Compiler,
        text: &str,
        flags: &[&str],
        read: impl Fn(Compilation) -> Result<T> + Sync,
    ) -> Result<Vec<T>> {
        let compile = |build: &Self| {
            let flags: Vec<String> =
                flags.iter().map(|&flag| flag.to_owned()).chain(build.flags.clone()).collect();
            let pretended = build.pretends_width.then(|| text.replace(WIDTH, PRETENDED_WIDTH));
            read(compiler.compile(pretended.as_deref().unwrap_or(text), &flags)?)
        };
        std::thread::scope(|scope| {
            let threads: Vec<_> =
                builds.iter().map(|build| scope.spawn(|| compile(build))).collect();
            threads
                .into_iter()
                .map(|thread| thread.join().map_err(|_| anyhow!("a compiler thread panicked"))?)
                .collect()
        })
    }
}
