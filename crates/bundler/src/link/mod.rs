//! Pass 3, *link*: every crate becomes a module of one crate, and every name keeps its meaning.

mod rewrite;
mod survey;

use crate::resolve::{Crate, Role};
use crate::syntax::{indent, lex, mentions, split_commas, Token};
use crate::Program;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};
use survey::{attribute_before, extern_crate, Survey};

/// Stands between a crate's name and its macro's, as exported macros all share the bundle's root.
const MACRO_INFIX: &str = "__";

/// Stands for bare `crate` in an exported macro. Each module that calls one defines it.
const CALLER: &str = "__caller";

/// The name that an exported macro had before linking.
pub fn original_macro_name(linked: &str) -> Option<&str> {
    linked.split_once(MACRO_INFIX).map(|(_, name)| name)
}

/// A flattened crate.
struct Unit<'a> {
    krate: &'a Crate,
    text: &'a str,
    tokens: Vec<Token>,
    survey: Survey,
    /// The name of its module; empty for the binary.
    module: String,
}

type Units<'a> = BTreeMap<usize, Unit<'a>>;

impl Unit<'_> {
    /// The path of its root from anywhere in the bundle.
    fn root(&self) -> String {
        match self.krate.role {
            Role::Provided => format!("::{}", self.krate.name),
            _ if self.module.is_empty() => "crate".to_owned(),
            _ => format!("crate::{}", self.module),
        }
    }

    fn linked_macro(&self, name: &str) -> String {
        format!("{}{MACRO_INFIX}{name}", self.module)
    }
}

/// The program, and the index of the crate behind each of its library modules.
pub fn link(
    crates: &[Crate],
    texts: &BTreeMap<usize, String>,
) -> Result<(Program, BTreeMap<String, usize>)> {
    let mut units = Units::new();
    for (&index, text) in texts {
        let tokens = lex(text)?;
        let survey = Survey::of(&tokens);
        units.insert(
            index,
            Unit { krate: &crates[index], text, tokens, survey, module: String::new() },
        );
    }
    name_modules(&mut units);

    let (mut author, mut libraries, mut modules) = (String::new(), String::new(), BTreeMap::new());
    for (&index, unit) in units.iter().filter(|(_, unit)| unit.krate.role != Role::Provided) {
        let text = rewrite::rewrite(unit, &names(unit, &units));
        if index == 0 {
            author += &text;
        } else if unit.krate.role == Role::Author {
            author += &format!("\npub mod {} {{\n{}}}\n", unit.module, indent(&text)?);
        } else {
            libraries += &format!("pub mod {} {{\n{text}}}\n", unit.module);
            modules.insert(unit.module.clone(), index);
        }
    }
    Ok((Program::new(&author, &libraries), modules))
}

/// Gives each crate the name that the binary uses for it, or its own, unless that would clash.
fn name_modules(units: &mut Units<'_>) {
    let binary = &units[&0];
    let root = &binary.survey.modules[&Vec::new()];
    let mut taken: BTreeSet<String> = ["std", "core", "alloc"].map(str::to_owned).into();
    taken.extend(root.crates.iter().cloned());
    taken.extend(binary.survey.modules.values().flat_map(|scope| scope.hiding.iter().cloned()));

    let mut wishes: Vec<(usize, String)> =
        binary.krate.dependencies.iter().map(|(name, &at)| (at, name.clone())).collect();
    let direct = wishes.len();
    wishes.extend(units.iter().skip(1).map(|(&at, unit)| (at, unit.krate.name.clone())));
    let author = binary.tokens.clone();
    for (rank, (index, mut name)) in wishes.into_iter().enumerate() {
        if let Some(unit) = units.get_mut(&index).filter(|unit| unit.module.is_empty()) {
            // A module that the author never asked for must not capture a name of theirs.
            while taken.contains(&name) || (rank >= direct && mentions(&author, &name)) {
                name += "_crate";
            }
            taken.insert(name.clone());
            unit.module = name;
        }
    }
}

/// What the names that one crate takes from outside itself turn into.
struct Names {
    /// The path for each crate name.
    crates: BTreeMap<String, String>,
    /// The path for each macro that is called by its bare name but is out of reach that way.
    macros: BTreeMap<String, String>,
    /// Macros that the author defines. A bare call in an exported macro may mean one of them.
    authors_macros: BTreeSet<String>,
    /// Macros whose callers must define [`CALLER`].
    macros_of_the_caller: BTreeSet<String>,
}

fn names(unit: &Unit<'_>, units: &Units<'_>) -> Names {
    let dependencies: BTreeMap<&str, &Unit<'_>> = unit
        .krate
        .dependencies
        .iter()
        .filter_map(|(name, at)| Some((&**name, units.get(at)?)))
        .collect();
    let mut crates: BTreeMap<String, String> = dependencies
        .iter()
        .map(|(name, dependency)| (name.to_string(), dependency.root()))
        .filter(|(name, path)| unit.krate.role != Role::Author || *path != format!("::{name}"))
        .collect();
    let binary = &units[&0].survey;
    let authors_macros = &binary.local_macros | &binary.exported_macros;
    let exported: BTreeSet<&String> =
        units.values().flat_map(|unit| &unit.survey.exported_macros).collect();
    let offers = |unit: &Unit<'_>, name: &String| {
        let reexports = || exported.contains(name) && unit.survey.hides(&[], name);
        (unit.survey.exported_macros.contains(name) || reexports())
            .then(|| format!("{}::{name}", unit.root()))
    };

    let mut macros = BTreeMap::new();
    if !unit.module.is_empty() {
        // The author's macros come earlier in the file, and would capture these calls.
        for name in &authors_macros {
            let path = dependencies.values().find_map(|dependency| offers(dependency, name));
            macros.insert(name.clone(), path.unwrap_or_else(|| format!("::std::{name}")));
        }
    }
    for index in 0..unit.tokens.len() {
        let Some(item) = extern_crate(&unit.tokens, index) else { continue };
        let Some(dependency) = dependencies.get(item.name) else {
            // std has everything in alloc and core, under the same paths.
            if item.name == "self" {
                crates.insert(item.alias.to_owned(), unit.root());
            } else if !unit.module.is_empty() && !["std", "core", "_"].contains(&item.alias) {
                crates.insert(item.alias.to_owned(), "::std".to_owned());
            }
            continue;
        };
        crates.insert(item.alias.to_owned(), dependency.root());
        if let Some(attribute) = attribute_before(&unit.tokens, index, "macro_use") {
            let listed = attribute[1].inner.get(1).map(|list| split_commas(&list.inner).flatten());
            let is_listed = |name: &&&String| {
                listed.clone().is_none_or(|mut list| list.any(|token| token.is(name)))
            };
            macros.extend(
                exported
                    .iter()
                    .filter(is_listed)
                    .filter_map(|&name| Some((name.clone(), offers(dependency, name)?))),
            );
        }
    }
    for name in &unit.survey.exported_macros {
        macros.insert(name.clone(), format!("crate::{}", unit.linked_macro(name)));
    }
    macros.retain(|name, _| {
        !(unit.survey.local_macros.contains(name)
            || (unit.module.is_empty() && authors_macros.contains(name)))
    });
    let macros_of_the_caller =
        units.values().skip(1).flat_map(|unit| unit.survey.macros_of_the_caller.clone()).collect();
    Names { crates, macros, authors_macros, macros_of_the_caller }
}
