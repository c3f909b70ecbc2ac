//! Compiling a program to WebAssembly, against the stand-in for `std`, and translating it.

use super::marks::Marks;
use super::overflow::PANIC_LABEL;
use crate::attempts::Plan;
use crate::compiler::diagnostics::{all_text, code, describe, quoted, sites};
use crate::compiler::{Compilation, Compiler, DoesNotCompile};
use crate::flatten::Targets;
use crate::merged::Merged;
use crate::program::Program;
use crate::resolve::{Resolved, Role};
use crate::shake::{compile_whole, Whole};
use crate::syntax::{lex, mentions, Text};
use crate::{Judge, Remark};
use anyhow::{anyhow, ensure, Result};
use cargo_metadata::Edition;
use wasm_to_c::{Options, Translation, Unavailable};

pub const TARGET: &str = "wasm32-unknown-unknown";

const STD_MODULES: [(&str, &str); 8] = [
    ("fs", include_str!("std/fs.rs.in")),
    ("io", include_str!("std/io.rs.in")),
    ("net", include_str!("std/net.rs.in")),
    ("sync", include_str!("std/sync.rs.in")),
    ("thread", include_str!("std/thread.rs.in")),
    ("time", include_str!("std/time.rs.in")),
    ("bundler_heap", include_str!("std/heap.rs.in")),
    ("bundler_run", include_str!("std/run.rs.in")),
];

/// Lints that find a number which a 32-bit `usize` cannot hold.
const WIDTH_LINTS: [&str; 2] = ["overflowing_literals", "arithmetic_overflow"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Speed,
    Size,
    /// Overflows panic, and panics say where they are.
    Checking,
}

pub struct Wasm<'a> {
    pub merged: Merged<'a>,
    /// The stand-in for `std`.
    library: Compilation,
}

impl<'a> Wasm<'a> {
    pub fn of(resolved: &'a Resolved<'a>, judge: &Judge, marks: Option<&Marks>) -> Result<Self> {
        let options = resolved.toolchain.ask(&["--print", "cfg", "--target", TARGET])?;
        let machines = vec![resolved.options.clone(), options.lines().map(str::to_owned).collect()];
        let linked =
            resolved.crates.iter().filter(|krate| !matches!(krate.role, Role::ProcMacro(_)));
        let plan = Plan {
            edition: linked.map(|krate| krate.edition).fold(Edition::E2021, Edition::max),
            uses_judges_crates: false,
            prefers_portable_code: false,
            cfgs: &["bundled", "bundled_c"],
            targets: &Targets::new(machines, judge.cfgs()),
            prepare_authors_code: &|text| match marks {
                Some(marks) => marks.insert(text),
                None => text,
            },
        };
        let merged = Merged::of(resolved, judge, &plan, &|_| {})?;
        Ok(Self { library: compile_library(&merged.compiler)?, merged })
    }

    /// With warnings about the author's numbers that `usize` cannot hold there.
    pub fn translate(
        &self,
        purpose: Purpose,
        memory: Option<u64>,
    ) -> Result<(Translation, Vec<Remark>)> {
        let whole = self.compile(purpose)?;
        Ok((translate(&whole, purpose, memory)?, self.numbers_too_wide(&whole)))
    }

    pub fn compile(&self, purpose: Purpose) -> Result<Whole> {
        let Merged { program, compiler, .. } = &self.merged;
        let author = program.author().between("", &entry(&program.text, purpose)?);
        let program = Program::new(author, &program.libraries());
        let flags = self.flags(purpose);
        let whole = match compile_whole(program.clone(), compiler, &flags, "wasm") {
            // The author too may have code that cannot be compiled there, and that never runs.
            Err(error) if error.is::<DoesNotCompile>() => {
                let program = Program { libraries_at: 0, ..program };
                compile_whole(program, compiler, &flags, "wasm").or(Err(error))
            }
            other => other,
        };
        whole.map_err(|error| match self.merged.explain(error).downcast::<DoesNotCompile>() {
            Ok(failure) => anyhow!(
                "it does not compile for WebAssembly, where `usize` has 32 bits:\n{}",
                failure.errors
            ),
            Err(other) => other,
        })
    }

    fn flags(&self, purpose: Purpose) -> Vec<String> {
        let own = match purpose {
            Purpose::Speed => "-Copt-level=3",
            Purpose::Size => "-Copt-level=z",
            Purpose::Checking => "-Copt-level=s -Coverflow-checks",
        };
        // The translator makes its own stack, and reads the relocations.
        let flags = format!(
            "{own} --target={TARGET} --crate-type=cdylib -Cpanic=abort -Clto -Ccodegen-units=1 \
            -Cstrip=debuginfo -Clink-arg=-zstack-size=16 -Clink-arg=--emit-relocs \
            -Clink-arg=--allow-undefined --cfg=ONLINE_JUDGE --force-warn=deprecated"
        );
        let mut flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
        flags.extend(self.merged.compiler.cfg_flags());
        flags.extend(WIDTH_LINTS.map(|lint| format!("--force-warn={lint}")));
        let library = self.library.folder.path().join("libbundler_std.rlib");
        flags.push(format!("--extern=std={}", library.display()));
        flags
    }

    fn numbers_too_wide(&self, whole: &Whole) -> Vec<Remark> {
        let mut remarks: Vec<Remark> = Vec::new();
        for found in &whole.compilation.diagnostics {
            let is_authors = sites(found).any(|site| site < self.merged.program.libraries_at);
            let is_about_usize = all_text(found).contains("size`");
            if WIDTH_LINTS.contains(&code(found)) && is_authors && is_about_usize {
                let finding = describe(found, &whole.text).replacen("  error: ", "", 1);
                remarks.push(Remark::warning(format!("`usize` has 32 bits in C: {finding}")));
            }
        }
        remarks
    }
}

pub fn translate(whole: &Whole, purpose: Purpose, memory: Option<u64>) -> Result<Translation> {
    let mut options = Options::default();
    (options.memory_limit, options.keeps_panics) = (memory, purpose == Purpose::Checking);
    wasm_to_c::translate_with(&whole.output, &options).map_err(|error| {
        match error.downcast_ref::<Unavailable>() {
            Some(Unavailable { name, .. }) => refusal(name, whole),
            None => error.context("cannot translate it to C"),
        }
    })
}

fn refusal(name: &str, whole: &Whole) -> anyhow::Error {
    let mut text = format!("the program uses `{name}`, which a C bundle cannot have");
    for found in whole.compilation.lint("deprecated") {
        let origin = sites(found).last().and_then(|site| whole.text.origin(site));
        let Some(origin) = origin else { continue };
        if found.message.ends_with(name) {
            text += &format!("\n      at {}", quoted(origin));
        }
    }
    anyhow!(text)
}

fn compile_library(compiler: &Compiler) -> Result<Compilation> {
    let mut text = String::from(include_str!("std/lib.rs.in"));
    for (name, body) in STD_MODULES {
        text += &format!("pub mod {name} {{\n{body}}}\n");
    }
    let compiler = Compiler { edition: Edition::E2021, ..compiler.clone() };
    let flags = format!(
        "--target={TARGET} --crate-type=rlib --crate-name=bundler_std -Copt-level=s -Cpanic=abort"
    );
    let flags: Vec<String> = flags.split(' ').map(str::to_owned).collect();
    let compilation = compiler.compile(&text, &flags)?;
    ensure!(
        !compilation.has_failed,
        "the C route needs Rust 1.85 or later:\n{}",
        compilation.failure(&text.into())
    );
    Ok(compilation)
}

/// The items that make a program a module which the translator can start.
fn entry(program: &Text, purpose: Purpose) -> Result<String> {
    let mut text = String::from("\n");
    if !mentions(&lex(program)?, "global_allocator") {
        text += "#[global_allocator] static BUNDLER_HEAP: ::std::bundler_heap::Heap = ::std::bundler_heap::Heap;\n";
    }
    let start = match purpose {
        Purpose::Checking => format!("report_panics({PANIC_LABEL:?});"),
        _ => String::new(),
    };
    text += &format!(
        "#[unsafe(export_name = \"entry\")] extern \"C\" fn bundler_entry() -> i32 {{
            use ::std::bundler_run::*; {start} Returned(crate::main()).status()
        }}\n"
    );
    Ok(text)
}
