//! Pass 2, *flatten*: each crate becomes one text that needs no other file, feature or variable.

mod attributes;
mod builtins;
mod extent;
pub mod predicate;

use crate::resolve::{Crate, Role};
use crate::sources::Sources;
use crate::syntax::{attribute, indent, inline_module, is_at, lex, macro_call, macro_definition};
use crate::syntax::{mentions, outer_attributes, span, transcribers, Edits, Token};
use anyhow::{bail, ensure, Context, Result};
use attributes::Effect;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const MAX_DEPTH: usize = 64;

/// The text of each crate that the binary's code names, directly or not, by its index.
///
/// `cfgs` are the options that bundling itself sets.
pub fn flatten(
    crates: &[Crate],
    cfgs: &[&str],
    sources: &Sources,
) -> Result<BTreeMap<usize, String>> {
    let mut texts = BTreeMap::new();
    let mut pending = vec![0];
    while let Some(index) = pending.pop() {
        if texts.contains_key(&index) {
            continue;
        }
        let krate = &crates[index];
        let text = match krate.role {
            Role::Refused(_) => String::new(),
            _ => Flattener { krate, cfgs, sources }.file(
                &krate.root_file,
                &krate.root_file.with_file_name(""),
                0,
            )?,
        };
        if krate.role != Role::Provided {
            let tokens = lex(&text)?;
            pending.extend(
                krate
                    .dependencies
                    .iter()
                    .filter(|(name, _)| mentions(&tokens, name))
                    .map(|(_, &at)| at),
            );
        }
        texts.insert(index, text);
    }
    Ok(texts)
}

struct Flattener<'a> {
    krate: &'a Crate,
    cfgs: &'a [&'a str],
    sources: &'a Sources,
}

impl Flattener<'_> {
    fn is_set(&self, option: &str) -> Option<bool> {
        if option == "feature" {
            return Some(!self.krate.features.is_empty());
        }
        let is_set = self.krate.cfgs.contains(option) || self.cfgs.contains(&option);
        (is_set || !predicate::belongs_to_judge(option)).then_some(is_set)
    }

    /// A file with all its modules inline. They are looked for in `children`.
    fn file(&self, path: &Path, children: &Path, depth: usize) -> Result<String> {
        ensure!(depth < MAX_DEPTH, "{} includes itself", path.display());
        let raw = self.sources.read_text(path)?;
        let mut text = raw.trim_start_matches('\u{FEFF}').replace("\r\n", "\n") + "\n";
        if text.strip_prefix("#!").is_some_and(|rest| !rest.trim_start().starts_with('[')) {
            text.insert_str(0, "//");
        }
        let mut file = File { flattener: self, path, text: &text, depth, edits: Edits::default() };
        let folders = Folders { children: children.to_owned(), paths: path.with_file_name("") };
        lex(&text)
            .and_then(|tokens| file.walk(&tokens, Place::Code, &folders))
            .with_context(|| format!("in {}", path.display()))?;
        Ok(file.edits.apply(&text).trim_end().to_owned() + "\n")
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Code,
    MacroBody,
    MacroArguments,
}

struct Folders {
    /// Where `mod name;` looks.
    children: PathBuf,
    /// What `#[path]` is relative to.
    paths: PathBuf,
}

struct File<'a> {
    flattener: &'a Flattener<'a>,
    path: &'a Path,
    text: &'a str,
    depth: usize,
    edits: Edits,
}

impl File<'_> {
    fn walk(&mut self, tokens: &[Token], place: Place, folders: &Folders) -> Result<()> {
        let mut effect = Effect::default();
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            if attribute(&tokens[index..]).is_some() {
                effect = Effect::default();
                index += self.attributes(&tokens[index..], place, folders, &mut effect)?;
                continue;
            }
            let call = macro_call(tokens, index);
            if let Some((_, rules)) = macro_definition(tokens, index) {
                transcribers(rules)
                    .try_for_each(|body| self.walk(&body.inner, Place::MacroBody, folders))?;
                index += 3;
            } else if let Some((name, arguments)) = call {
                if !self.expand_builtin(tokens, index)? && name != "stringify" {
                    self.settle_features(name, &arguments.inner);
                    self.walk(&arguments.inner, Place::MacroArguments, folders)?;
                }
                index += 2;
            } else if let Some((name, body)) = inline_module(tokens, index) {
                let children = effect
                    .path
                    .take()
                    .map_or_else(|| folders.children.join(name), |path| folders.paths.join(path));
                self.walk(&body.inner, place, &Folders { paths: children.clone(), children })?;
                index += 2;
            } else if token.is("mod") && is_at(tokens, index + 2, ";") {
                self.load_module(&tokens[index..index + 3], effect.path.take(), place, folders)?;
            } else {
                self.walk(&token.inner, place, folders)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// Settles the attributes that `tokens` start with, and deletes what they disable. Returns how
    /// many tokens that dealt with.
    fn attributes(
        &mut self,
        tokens: &[Token],
        place: Place,
        folders: &Folders,
        effect: &mut Effect,
    ) -> Result<usize> {
        let (mut run, rest) = outer_attributes(tokens);
        run.extend(attribute(tokens).filter(|first| first.is_inner));
        let length: usize = run.iter().map(|attribute| attribute.tokens.len()).sum();
        for attribute in &run {
            self.settle(attribute, place, effect)?;
            self.walk(attribute.meta, place, folders)?;
        }
        if !effect.is_disabled || place == Place::MacroArguments {
            return Ok(length);
        }
        if run[0].is_inner {
            self.edits.delete(span(&tokens[length..]));
            return Ok(tokens.len());
        }
        // What cannot be measured stays, under `#[cfg(any())]`.
        let Some(extent) = extent::extent(self.text, rest) else { return Ok(length) };
        self.edits.delete_tidily(self.text, span(&tokens[..length + extent]));
        Ok(length + extent)
    }

    /// Settles `feature = "name"` where it is handed to a macro as a predicate.
    fn settle_features(&mut self, macro_name: &str, arguments: &[Token]) {
        let formats = ["print", "write", "format", "panic", "assert"]
            .iter()
            .any(|stem| macro_name.contains(stem));
        let features = &self.flattener.krate.package.features;
        for option in arguments.windows(3).filter(|_| !formats) {
            let is_declared =
                || option[2].string().is_some_and(|name| features.contains_key(&name));
            if option[0].is("feature") && option[1].is("=") && is_declared() {
                self.edits.replace(span(option), self.truth(option).into_text());
            }
        }
        for pair in
            arguments.windows(2).filter(|pair| ["not", "all", "any"].contains(&&*pair[0].text))
        {
            self.settle_features(macro_name, &pair[1].inner);
        }
    }

    /// Turns `mod name;` into `mod name {…}`.
    fn load_module(
        &mut self,
        declaration: &[Token],
        path: Option<String>,
        place: Place,
        folders: &Folders,
    ) -> Result<()> {
        let Some(name) = declaration[1].ident() else { return Ok(()) };
        let own_folder = folders.children.join(name);
        let candidates = match path.map(|path| folders.paths.join(path)) {
            Some(file) => vec![(file.clone(), file.with_file_name(""))],
            None => [own_folder.with_extension("rs"), own_folder.join("mod.rs")]
                .map(|file| (file, own_folder.clone()))
                .to_vec(),
        };
        let body = match candidates.iter().find(|(file, _)| file.is_file()) {
            Some((file, children)) => self.flattener.file(file, children, self.depth + 1)?,
            None if place != Place::Code => return Ok(()),
            None => bail!("module `{name}` has no file {}", candidates[0].0.display()),
        };
        let body = if self.flattener.krate.role == Role::Author { indent(&body)? } else { body };
        self.edits.replace(declaration[2].span.clone(), format!(" {{\n{body}}}"));
        Ok(())
    }
}
