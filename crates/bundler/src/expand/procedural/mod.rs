//! Expanding proc macros, by running them.

mod borrowed;
mod recorder;
mod splice;

pub use borrowed::with_borrowed_macros;

use super::{declarative, hygiene};
use crate::compiler::{diagnostics, Compiler};
use crate::link::{adopt, original_macro_name, Module};
use crate::program::Program;
use crate::resolve::{Resolved, Role};
use crate::syntax::print::{quoting_macros, spaced};
use crate::syntax::{format, inline_module, is_at, lex, macro_definition, mentions, span, walk};
use crate::syntax::{Edits, Text, Token};
use anyhow::{bail, Result};
use recorder::{Flavour, Record, LOG_VARIABLE, PRIVATE_MARK};
use splice::Site;
use std::collections::{BTreeMap, BTreeSet};

/// Each round expands the outermost calls. Few macros write calls, and fewer do so over and over.
const MAX_ROUNDS: usize = 32;

pub enum Outcome {
    Expanded(Program, Vec<Unavailable>),
    /// A macro names this crate, which the code itself never did.
    Needs(usize),
}

/// Macros that could not be run. That matters only if the program needs one.
pub struct Unavailable {
    pub names: Vec<String>,
    pub reason: String,
}

/// What a crate of proc macros leaves in the bundle: enough to satisfy the imports of its names.
pub fn stand_in(source: &Text) -> Result<Text> {
    let definition =
        |name: &String| format!("#[macro_export] macro_rules! {name} {{ (expanded) => {{}} }}\n");
    Ok(recorder::macro_names(source)?.iter().map(definition).collect::<String>().into())
}

/// `sources` has the flattened text of each crate of proc macros that the program names.
pub fn proc_macros(
    mut program: Program,
    sources: &BTreeMap<usize, Text>,
    modules: &BTreeMap<String, Module>,
    resolved: &Resolved<'_>,
    compiler: &Compiler,
    used: &BTreeSet<usize>,
) -> Result<Outcome> {
    let mut session = Session { resolved, modules, recorders: BTreeMap::new(), compiler };
    let failures = session.build_recorders(&program, sources)?;
    for _ in 0..MAX_ROUNDS {
        let records = session.record(&program)?;
        let tokens = lex(&program.text)?;
        let sites: Vec<Site<'_>> =
            records.iter().filter_map(|record| Site::find(&tokens, record)).collect();
        if let Some(krate) =
            sites.iter().find_map(|site| session.unused_crate_named(site, &tokens, used))
        {
            return Ok(Outcome::Needs(krate));
        }
        let next = session.expand(&program, &tokens, &sites)?;
        if *next.text == *program.text {
            return Ok(Outcome::Expanded(program, failures));
        }
        program = next;
    }
    bail!("proc macros still make calls of proc macros after {MAX_ROUNDS} rounds")
}

struct Session<'a> {
    resolved: &'a Resolved<'a>,
    modules: &'a BTreeMap<String, Module>,
    /// The flag that loads each recorder, by the module that it stands in for.
    recorders: BTreeMap<&'a str, String>,
    compiler: &'a Compiler,
}

impl<'a> Session<'a> {
    /// Builds those of the macros that the program may call. Returns the failures.
    fn build_recorders(
        &mut self,
        program: &Program,
        sources: &BTreeMap<usize, Text>,
    ) -> Result<Vec<Unavailable>> {
        let mut failures: Vec<Unavailable> = Vec::new();
        if sources.is_empty() {
            return Ok(failures);
        }
        let tokens = lex(&program.text)?;
        let cache =
            self.resolved.binary.workspace.target_directory().join("bundler").join("macros");
        for (name, module) in self.modules {
            let krate = &self.resolved.crates[module.krate];
            let (Role::ProcMacro(flags), Some(source)) = (&krate.role, sources.get(&module.krate))
            else {
                continue;
            };
            let names = recorder::macro_names(source)?;
            if !names.iter().any(|name| may_be_called(&tokens, name)) {
                continue;
            }
            match recorder::build(krate, source, flags, &self.compiler.toolchain, &cache) {
                Ok(file) => {
                    self.recorders
                        .insert(name, format!("--extern=bundler_{name}={}", file.display()));
                }
                Err(error) => {
                    let reason = format!(
                        "the proc macros of `{}` cannot be run:\n{error:#}",
                        krate.package.name
                    );
                    failures.push(Unavailable { names, reason });
                }
            }
        }
        Ok(failures)
    }

    /// Has rustc expand the program, with the recorders in the place of the stand-ins.
    fn record(&self, program: &Program) -> Result<Vec<Record>> {
        if self.recorders.is_empty() {
            return Ok(Vec::new());
        }
        let (tokens, mut edits) = (lex(&program.text)?, Edits::default());
        for index in 0..tokens.len() {
            let Some((name, body)) = inline_module(&tokens, index) else { continue };
            if self.recorders.contains_key(name) && body.span.start >= program.libraries_at {
                let krate = self.modules[name].krate;
                let mut text = format!("{{ pub use ::bundler_{name}::*; }}");
                if self.modules.values().any(|module| module.names.macro_lenders.contains(&krate)) {
                    text += &format!("#[macro_use] extern crate bundler_{name};");
                }
                edits.replace(body.span.clone(), text);
            }
        }
        let (text, offsets) = edits.apply_tracked(&program.text);

        let log = tempfile::NamedTempFile::new()?.into_temp_path();
        let mut compiler = self.compiler.clone();
        compiler.env.extend(self.resolved.crates[0].env.clone());
        compiler.env.insert(LOG_VARIABLE.into(), log.to_string_lossy().into_owned());
        compiler.externs.extend(self.recorders.values().cloned());
        // This stops after expansion, whose errors are to be expected.
        let flags = [compiler.cfg_flags(), vec!["--emit=dep-info".into()]].concat();
        let compilation = compiler.compile(&text, &flags)?;
        if let Some(error) = compilation.errors().find(|error| error.message.contains("panicked")) {
            let is_authors = diagnostics::sites(error).any(|site| site < program.libraries_at);
            anyhow::ensure!(!is_authors, "{}", diagnostics::describe(error, &text));
        }
        let mut records = recorder::read(&std::fs::read_to_string(&log)?)?;
        for record in &mut records {
            record.site =
                offsets.before(record.site.start)..offsets.before(record.site.end - 1) + 1;
        }
        Ok(records)
    }

    /// The crate whose module an offset lies in.
    fn module_at(&self, tokens: &[Token], offset: usize) -> &'a Module {
        let body = tokens.iter().position(|token| token.span.contains(&offset)).unwrap_or(0);
        let name = inline_module(tokens, body.wrapping_sub(2)).map_or("", |(name, _)| name);
        self.modules.get(name).unwrap_or(&self.modules[""])
    }

    fn unused_crate_named(
        &self,
        site: &Site<'_>,
        tokens: &[Token],
        used: &BTreeSet<usize>,
    ) -> Option<usize> {
        let output = lex(&site.record.output.replace(PRIVATE_MARK, "")).ok()?;
        let krate = &self.resolved.crates[self.module_at(tokens, site.record.site.start).krate];
        let mut unused = krate.dependencies.iter().filter(|(_, index)| !used.contains(index));
        unused.find(|(name, _)| mentions(&output, name)).map(|(_, &index)| index)
    }

    /// One round.
    fn expand(&self, program: &Program, tokens: &[Token], sites: &[Site<'_>]) -> Result<Program> {
        let mut defined: BTreeSet<&str> = BTreeSet::new();
        walk(tokens, &mut |tokens, index| {
            let name = macro_definition(tokens, index).map(|(name, _)| &*name.text);
            defined.extend(name.into_iter().chain(name.and_then(original_macro_name)));
        });
        let enclosing =
            sites.iter().filter_map(|site| site.enclosing_macro(&|name| defined.contains(name)));
        let enclosing: BTreeSet<String> = enclosing.map(str::to_owned).collect();
        if !enclosing.is_empty() {
            let crates = self.modules.keys().cloned().collect();
            let expanded = declarative::calls_of(program, crates, enclosing, &laid_out)?;
            if *expanded.text != *program.text {
                return Ok(expanded);
            }
        }

        let mut by_place: BTreeMap<usize, Vec<&Site<'_>>> = BTreeMap::new();
        for site in sites
            .iter()
            .filter(|site| site.enclosing_macro(&|name| defined.contains(name)).is_none())
        {
            let Some(reach) = site.reach() else { continue };
            let at_place = by_place.entry(span(reach).start).or_default();
            if !at_place.iter().any(|known| known.record.site == site.record.site) {
                at_place.push(site);
            }
        }
        let (source, mut edits) = (&program.text, Edits::default());
        for (start, mut sites) in by_place {
            // An attribute may change its item, so derives wait for their turn.
            if let Some(&site) =
                sites.iter().find(|site| !matches!(site.record.flavour, Flavour::Derive(_)))
            {
                sites = vec![site];
            }
            let (site, reach) = (sites[0], sites[0].reach().unwrap_or_default());
            let made: Vec<&str> = sites.iter().map(|site| &*site.record.output).collect();
            let mut output = adopt(
                &kept_private(&made.join("\n"))?,
                &self.module_at(tokens, start).names,
                self.modules,
            )?;
            if start < program.libraries_at {
                output = laid_out(output);
            }
            match site.record.flavour {
                Flavour::Function => splice::call(site, reach, &output, source, &mut edits)?,
                Flavour::Attribute => splice::attributed(site, reach, &output, source, &mut edits)?,
                Flavour::Derive(_) => splice::derived(&sites, reach, &output, source, &mut edits)?,
            }
        }
        Ok(program.edited(edits))
    }
}

/// Whether a name is ever in a call or an attribute, or is imported under another.
fn may_be_called(tokens: &[Token], name: &str) -> bool {
    let mut is_called = false;
    walk(tokens, &mut |tokens, index| {
        let is_attribute = tokens[index].is("#") && is_at(tokens, index + 1, "[");
        is_called |= is_attribute && mentions(&tokens[index + 1].inner, name);
        is_called |=
            tokens[index].is(name) && ["!", "as"].iter().any(|next| is_at(tokens, index + 1, next));
    });
    is_called
}

/// A macro's output, in which the variables that it kept to itself have names of their own.
fn kept_private(output: &str) -> Result<Text> {
    fn unmark(tokens: &mut [Token]) {
        for token in tokens {
            if let Some(name) = token.text.strip_suffix(PRIVATE_MARK) {
                (token.text, token.writer) = (name.to_owned(), 1);
            }
            unmark(&mut token.inner);
        }
    }
    if !output.contains(PRIVATE_MARK) {
        return Ok(output.into());
    }
    let mut tokens = lex(output)?;
    unmark(&mut tokens);
    hygiene::rename_variables(&mut tokens, 1, "_in_macro");
    Ok(spaced(&output.into(), &tokens))
}

/// Formatted for the author to read, if it is a list of items.
fn laid_out(text: Text) -> Text {
    let formatted = lex(&text).and_then(|tokens| format(&text, &quoting_macros(&[&tokens])));
    formatted.map_or(text, |formatted| formatted.trim_end().into())
}
