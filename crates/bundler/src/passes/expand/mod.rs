//! Pass *expand*: proc macros are run here, as the judge cannot run them.
//!
//! The macro's crate is built once more, into `target/bundler`, with each entry point wrapped in a
//! function that logs its result. rustc then resolves and runs the macros as ever, and each result
//! replaces its call. Only a replaced item loses its comments; one with a derive keeps them. A
//! `macro_rules!` macro that passes its arguments to a proc macro is expanded first.
//!
//! Macros run under the judge's options on this machine. A call under another target's `cfg` stays.

mod adopt;
mod recorder;
mod splice;

use crate::compiler::diagnostics;
use crate::compiler::output::messages::is_panic_of_a_proc_macro;
use crate::project::{Role, Setback};
use crate::stages::{Context, Expanded, Linked, Module, Unrunnable};
use crate::syntax::macros::{self, hygiene, Goal};
use crate::syntax::print::{quoting_macros, spaced};
use crate::syntax::proc_macros::macro_names;
use crate::syntax::{add_calling_macros, format, inline_module, is_at, lex, macro_definitions};
use crate::syntax::{mentions, original_macro_name, span, walk, Edits, Program, Text, Token};
use adopt::adopt;
use anyhow::{bail, Result};
use recorder::{Flavour, Record, LOG_VARIABLE, PRIVATE_MARK};
use splice::Site;
use std::collections::{BTreeMap, BTreeSet};

/// Each round expands the outermost calls. Few macros write calls, and fewer do so over and over.
const MAX_ROUNDS: usize = 32;

pub fn expand(linked: &Linked, context: &Context<'_>) -> Result<(Expanded, Vec<Unrunnable>)> {
    let mut session = Session { linked, context, recorders: BTreeMap::new() };
    let unrunnable = session.build_recorders()?;
    let mut program = linked.program.clone();
    if session.recorders.is_empty() {
        return Ok((Expanded(program), unrunnable));
    }
    for _ in 0..MAX_ROUNDS {
        let (records, tokens) = (session.record(&program)?, program.text.tokens()?);
        let sites: Vec<Site<'_>> =
            records.iter().filter_map(|record| Site::find(tokens, record)).collect();
        if let Some(krate) = sites.iter().find_map(|site| session.missing_crate(site, tokens)) {
            bail!(Setback::MissingCrate(krate));
        }
        let next = session.expand(&program, tokens, &sites)?;
        if *next.text == *program.text {
            return Ok((Expanded(program), unrunnable));
        }
        program = next;
    }
    bail!("proc macros still make calls of proc macros after {MAX_ROUNDS} rounds")
}

struct Session<'a> {
    linked: &'a Linked,
    context: &'a Context<'a>,
    /// The flag that loads each recorder, by the module that it stands in for.
    recorders: BTreeMap<&'a str, String>,
}

impl<'a> Session<'a> {
    /// Builds those of the macros that the program may call. Returns the failures.
    fn build_recorders(&mut self) -> Result<Vec<Unrunnable>> {
        let Linked { program, crates, modules, proc_macros: sources, .. } = self.linked;
        let workspace = self.context.job.resolved.binary.workspace;
        let cache = workspace.target_directory().join("bundler").join("macros");
        let mut failures: Vec<Unrunnable> = Vec::new();
        for (name, module) in modules {
            let krate = &crates[module.krate];
            let (Role::ProcMacro(flags), Some(source)) = (&krate.role, sources.get(&module.krate))
            else {
                continue;
            };
            let (names, tokens) = (macro_names(source.tokens()?), program.text.tokens()?);
            if !names.iter().any(|name| may_be_called(tokens, name)) {
                continue;
            }
            match recorder::build(krate, source, flags, &self.context.compiler.toolchain, &cache) {
                Ok(file) => {
                    self.recorders
                        .insert(name, format!("--extern=bundler_{name}={}", file.display()));
                }
                Err(error) => {
                    let reason = format!(
                        "the proc macros of `{}` cannot be run:\n{error:#}",
                        krate.package.name
                    );
                    failures.push(Unrunnable { names, reason });
                }
            }
        }
        Ok(failures)
    }

    /// Has rustc expand the program, with the recorders in the place of the stand-ins.
    fn record(&self, program: &Program) -> Result<Vec<Record>> {
        let mut edits = Edits::default();
        for (name, body) in program.library_modules()? {
            if self.recorders.contains_key(name) {
                let krate = self.linked.modules[name].krate;
                let mut text = format!("{{ pub use ::bundler_{name}::*; }}");
                if self.linked.modules.values().any(|module| module.macro_lenders.contains(&krate))
                {
                    text += &format!("#[macro_use] extern crate bundler_{name};");
                }
                edits.replace(body.span.clone(), text);
            }
        }
        let (text, offsets) = edits.apply_tracked(&program.text);

        let log = tempfile::NamedTempFile::new()?.into_temp_path();
        let mut compiler = self.context.compiler.clone();
        compiler.env.extend(self.linked.crates[0].env.clone());
        compiler.env.insert(LOG_VARIABLE.into(), log.to_string_lossy().into_owned());
        compiler.externs.extend(self.recorders.values().cloned());
        // This stops after expansion, whose errors are to be expected.
        let flags = [compiler.cfg_flags(), vec!["--emit=dep-info".into()]].concat();
        let compilation = compiler.compile(&text, &flags)?;
        if let Some(error) = compilation.errors().find(|error| is_panic_of_a_proc_macro(error)) {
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
        self.linked.modules.get(name).unwrap_or(&self.linked.modules[""])
    }

    /// A crate that the output of a call names, and that is not in the program.
    fn missing_crate(&self, site: &Site<'_>, tokens: &[Token]) -> Option<usize> {
        let output = lex(&site.record.output.replace(PRIVATE_MARK, "")).ok()?;
        let krate = &self.linked.crates[self.module_at(tokens, site.record.site.start).krate];
        let mut unused =
            krate.dependencies.iter().filter(|(_, index)| !self.linked.named.contains(index));
        unused.find(|(name, _)| mentions(&output, name)).map(|(_, &index)| index)
    }

    /// One round.
    fn expand(&self, program: &Program, tokens: &[Token], sites: &[Site<'_>]) -> Result<Program> {
        let mut defined: BTreeSet<&str> = BTreeSet::new();
        for (name, _) in macro_definitions(tokens) {
            defined.extend([name].into_iter().chain(original_macro_name(name)));
        }
        let enclosing =
            sites.iter().filter_map(|site| site.enclosing_macro(&|name| defined.contains(name)));
        let enclosing: BTreeSet<String> = enclosing.map(str::to_owned).collect();
        if !enclosing.is_empty() {
            let crates = self.linked.modules.keys().cloned().collect();
            let expanded =
                macros::expand(program, crates, &calls_of(enclosing, tokens), &laid_out)?;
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
                self.module_at(tokens, start),
                &self.linked.modules,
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

/// Every call of the `macro_rules!` macros with these names, and of those that call them.
fn calls_of(mut names: BTreeSet<String>, tokens: &[Token]) -> Goal<'static> {
    let wanted = add_calling_macros(&mut names, macro_definitions(tokens), |name, _, names| {
        names.contains(name) || original_macro_name(name).is_some_and(|name| names.contains(name))
    });
    Goal::CallsOf(wanted.into_iter().map(|rules| span(rules).start).collect())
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
    let formatted = text.tokens().and_then(|tokens| format(&text, &quoting_macros(&[tokens])));
    formatted.map_or(text, |formatted| formatted.trim_end().into())
}
