//! What a crate declares, as far as linking needs to know.

use crate::syntax::imports::import;
use crate::syntax::{attribute, inline_module, is_at, macro_definition, mentions, Token};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub struct Survey {
    /// By path from the crate's root.
    pub modules: BTreeMap<Vec<String>, Scope>,
    pub exported_macros: BTreeSet<String>,
    pub local_macros: BTreeSet<String>,
    /// Exported macros whose bare `crate::` means the caller's crate.
    pub macros_of_the_caller: BTreeSet<String>,
}

/// The names that one module or block gives to modules, types and imports.
#[derive(Default)]
pub struct Scope {
    /// Those that hide a crate of the same name.
    pub hiding: BTreeSet<String>,
    /// Those that are a crate under its own name, as in `use rand;`.
    pub crates: BTreeSet<String>,
    globs: Vec<Vec<String>>,
}

impl Scope {
    pub fn of(tokens: &[Token]) -> Self {
        let mut scope = Self::default();
        for (index, token) in tokens.iter().enumerate() {
            if ["mod", "struct", "enum", "union", "trait", "type"].contains(&&*token.text) {
                scope
                    .hiding
                    .extend(tokens.get(index + 1).and_then(Token::ident).map(str::to_owned));
            }
            for leaf in import(tokens, index).map_or_else(Vec::new, |(leaves, _)| leaves) {
                let path = leaf.path();
                match leaf.binding() {
                    None => scope.globs.push(path.into_iter().map(str::to_owned).collect()),
                    Some(name) if path == [name] => drop(scope.crates.insert(name.to_owned())),
                    // `use bitflags::bitflags` names a macro or function, and hides nothing.
                    Some(name) if path.first() == Some(&name) => {}
                    Some(name) => drop(scope.hiding.insert(name.to_owned())),
                }
            }
        }
        scope
    }
}

/// `extern crate name as alias;`
pub struct ExternCrate<'a> {
    pub name: &'a str,
    pub alias: &'a str,
    /// The index after its `;`.
    pub end: usize,
}

pub fn extern_crate(tokens: &[Token], index: usize) -> Option<ExternCrate<'_>> {
    (is_at(tokens, index, "extern") && is_at(tokens, index + 1, "crate")).then_some(())?;
    let last = index + if is_at(tokens, index + 3, "as") { 4 } else { 2 };
    Some(ExternCrate {
        name: tokens.get(index + 2)?.ident()?,
        alias: tokens.get(last)?.ident()?,
        end: last + 2,
    })
}

/// The attribute of this name on the item whose keyword is at `index`.
pub fn attribute_before<'a>(tokens: &'a [Token], index: usize, name: &str) -> Option<&'a [Token]> {
    let start = index - usize::from(is_at(tokens, index.wrapping_sub(1), "pub"));
    let mut attributes = tokens[..start].rchunks_exact(2).map_while(attribute);
    attributes.find(|attribute| attribute.name() == name).map(|attribute| attribute.tokens)
}

impl Survey {
    pub fn of(tokens: &[Token]) -> Self {
        let mut survey = Self::default();
        survey.modules.insert(Vec::new(), Scope::of(tokens));
        survey.visit(tokens, &[]);
        survey
    }

    fn visit(&mut self, tokens: &[Token], module: &[String]) {
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            if let Some((name, body)) = inline_module(tokens, index) {
                let path = [module, &[name.to_owned()]].concat();
                self.modules.insert(path.clone(), Scope::of(&body.inner));
                self.visit(&body.inner, &path);
                index += 2;
            } else if let Some((name, rules)) = macro_definition(tokens, index) {
                let name = name.ident().unwrap_or_default().to_owned();
                if attribute_before(tokens, index, "macro_export").is_none() {
                    self.local_macros.insert(name);
                } else {
                    if mentions(rules, "crate") && has_bare_crate_path(rules) {
                        self.macros_of_the_caller.insert(name.clone());
                    }
                    self.exported_macros.insert(name);
                }
                index += 3;
            } else {
                self.visit(&token.inner, module);
            }
            index += 1;
        }
    }

    /// Whether `name` is something of the crate's own in `module`, if only through a glob.
    pub fn hides(&self, module: &[String], name: &str) -> bool {
        let mut reached = vec![module.to_vec()];
        let mut next = 0;
        while let Some(from) = reached.get(next).cloned() {
            next += 1;
            let Some(scope) = self.modules.get(&from) else { continue };
            if scope.hiding.contains(name) {
                return true;
            }
            for glob in &scope.globs {
                let mut target = from.clone();
                for segment in glob {
                    match &**segment {
                        "crate" => target.clear(),
                        "super" => drop(target.pop()),
                        "self" => {}
                        _ => target.push(segment.clone()),
                    }
                }
                if !reached.contains(&target) {
                    reached.push(target);
                }
            }
        }
        false
    }
}

fn has_bare_crate_path(tokens: &[Token]) -> bool {
    tokens.iter().enumerate().any(|(index, token)| {
        let is_bare = token.is("crate") && !is_at(tokens, index.wrapping_sub(1), "$");
        (is_bare && is_at(tokens, index + 1, "::")) || has_bare_crate_path(&token.inner)
    })
}
