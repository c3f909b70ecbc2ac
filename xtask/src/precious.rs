//! The files that a bundle or the page is never written over: any source, manifest or case of the workspace.

use crate::files::{self, is_same, shown};
use crate::problem::compete::{self, Suite};
use crate::problem::Language;
use anyhow::{bail, Result};
use bundler::{Bundle, Workspace};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Longer text between two quotes is not taken for a path.
const LONGEST_PATH: usize = 256;

pub fn refuse_to_replace(
    path: &Path,
    bundle: &Bundle,
    language: Language,
    workspace: &Workspace,
) -> Result<()> {
    let Ok(file) = path.canonicalize() else { return Ok(()) };
    let is_in = |folder: &Path| file.ancestors().any(|own| is_same(own, folder));
    let why = if bundle.made_from.iter().any(|source| is_same(&file, source)) {
        "the bundle is made from it"
    } else if !file.is_file() || is_in(&workspace.target_directory().join("bundle")) {
        return Ok(());
    } else if case_folders(workspace).iter().any(|folder| is_in(folder) || links_to(folder, &file))
    {
        "it is among the test cases"
    } else if sources(workspace).contains(&file) {
        "it is a source or a manifest of the workspace"
    } else if is_in(workspace.root()) && !could_be_a_bundle(&file, language) {
        "it is a file of the workspace, and its name is not a bundle's"
    } else {
        return Ok(());
    };
    bail!("will not overwrite {}: {why}", shown(path))
}

/// In the workspace, the page replaces only an HTML file, and none that it is made from.
pub fn refuse_page(path: &Path, source: &Path, workspace: &Workspace) -> Result<()> {
    let Ok(file) = path.canonicalize() else { return Ok(()) };
    let is_in = |folder: &Path| file.ancestors().any(|own| is_same(own, folder));
    let is_page = file.extension().is_some_and(|own| own == "html") && !is_in(source);
    if is_in(workspace.root()) && !is_page {
        bail!("will not overwrite {}: it is a file of the workspace", shown(path));
    }
    Ok(())
}

fn could_be_a_bundle(file: &Path, language: Language) -> bool {
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let is_cpp = ["cpp", "cc"].contains(&&*extension) && !file.ends_with("baseline.cpp");
    let is_hidden = file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    !is_hidden
        && (["", "txt", language.extension()].contains(&&*extension)
            || is_cpp && language == Language::C)
}

fn case_folders(workspace: &Workspace) -> BTreeSet<PathBuf> {
    let mut folders = BTreeSet::from([workspace.root().join("testdata")]);
    for binary in workspace.binaries() {
        folders.insert(compete::folder(&binary));
        // A file that cannot be read is reported when its own problem is run.
        if let Ok(Some(suite)) = Suite::of(&binary) {
            folders.extend(suite.extend.iter().filter_map(|extension| suite.folder_of(extension)));
        }
    }
    folders
}

/// Whether a link below the folder leads to the file, or to a folder that has it.
fn links_to(folder: &Path, file: &Path) -> bool {
    let entries = WalkDir::new(folder).follow_links(true).into_iter().flatten();
    let links = entries.filter(|entry| entry.path_is_symlink());
    links.filter_map(|link| link.path().canonicalize().ok()).any(|place| file.starts_with(place))
}

/// Every manifest and target, and all the files that those may name.
///
/// It goes by words and not by syntax, so that it also covers code that does not compile just now.
fn sources(workspace: &Workspace) -> BTreeSet<PathBuf> {
    // Each file comes with the folder of its package.
    let mut waiting: Vec<(PathBuf, PathBuf)> =
        vec![(workspace.root().join("Cargo.toml"), workspace.root().into())];
    for package in workspace.packages() {
        let folder: PathBuf = package.manifest_path.with_file_name("").into();
        let roots = package.targets.iter().map(|target| &target.src_path);
        waiting.extend(
            roots.chain([&package.manifest_path]).map(|file| (file.into(), folder.clone())),
        );
        for folder in package.dependencies.iter().flat_map(|used| &used.path) {
            let usual = ["Cargo.toml", "build.rs", "src/lib.rs"];
            waiting.extend(usual.map(|name| (folder.join(name).into(), folder.into())));
        }
    }
    let mut found: BTreeSet<PathBuf> = BTreeSet::new();
    while let Some((file, package)) = waiting.pop() {
        let is_new = file.is_file() && file.canonicalize().is_ok_and(|real| found.insert(real));
        let is_code = file.extension().is_some_and(|ending| ending == "rs" || ending == "toml");
        if is_new && is_code {
            let text = files::read_text(&file).unwrap_or_default();
            waiting.extend(
                named_in(&text, &file, &package).into_iter().map(|named| (named, package.clone())),
            );
        }
    }
    found
}

/// The paths that the modules and strings of a file could mean.
fn named_in(text: &str, file: &Path, package: &Path) -> Vec<PathBuf> {
    let words: Vec<&str> = text
        .split(|c: char| !c.is_alphanumeric() && c != '_' && c != '#')
        .filter(|word| !word.is_empty())
        .collect();
    let declarations = words.windows(2).filter(|pair| pair[0] == "mod");
    let modules: Vec<&str> = declarations.map(|pair| pair[1].trim_start_matches("r#")).collect();

    let mut folders: Vec<PathBuf> = vec![file.with_file_name(""), file.with_extension("")];
    let mut paths: Vec<PathBuf> = Vec::new();
    for module in modules {
        let inner: Vec<PathBuf> = folders.iter().map(|folder| folder.join(module)).collect();
        paths.extend(
            inner.iter().flat_map(|inner| [inner.with_extension("rs"), inner.join("mod.rs")]),
        );
        // The module may be an inline one, with later ones inside it.
        folders.extend(inner.into_iter().filter(|inner| inner.is_dir()));
    }

    let is_manifest = file.ends_with("Cargo.toml");
    for string in text.split(['"', '\'']).filter(|string| string.len() <= LONGEST_PATH) {
        if is_manifest {
            // A command, such as a checker's.
            paths.extend(string.split(' ').chain([string]).map(|word| package.join(word)));
        } else {
            paths.extend(folders.iter().map(|folder| folder.join(string)));
            // As after `env!("CARGO_MANIFEST_DIR")`.
            paths.extend(string.strip_prefix('/').map(|rest| package.join(rest)));
        }
    }
    paths
}
