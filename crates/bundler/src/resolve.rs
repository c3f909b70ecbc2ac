//! Pass 1, *resolve*: which crates a binary links, with the features and build-script results that
//! Cargo gives them.

use crate::{Binary, Judge};
use anyhow::{anyhow, Context, Result};
use cargo_metadata::{BuildScript, DependencyKind, Edition, Message, Metadata, MetadataCommand};
use cargo_metadata::{CargoOpt, Package, PackageId, Target};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// One crate. The binary is the first of a list, and dependencies are indices into that list.
pub struct Crate {
    pub package: Package,
    /// The name that Rust knows it by.
    pub name: String,
    pub root_file: PathBuf,
    pub edition: Edition,
    pub role: Role,
    pub is_third_party: bool,
    pub features: Vec<String>,
    /// As `name` or `name="value"`: its features, and what its build script set.
    pub cfgs: BTreeSet<String>,
    /// What `env!` sees.
    pub env: BTreeMap<String, String>,
    /// By the name that this crate uses for each.
    pub dependencies: BTreeMap<String, usize>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    /// The binary and its package's library, which stay as written.
    Author,
    Library,
    /// The judge has it, so it is left out.
    Provided,
    /// It cannot be bundled, for this reason. That matters only if the program needs it.
    Refused(&'static str),
}

/// Also returns what Cargo said when it checked the binary.
pub fn resolve(binary: Binary<'_>, judge: &Judge) -> Result<(Vec<Crate>, Vec<Message>)> {
    let (messages, metadata) = std::thread::scope(|scope| {
        let metadata = scope.spawn(|| dependency_graph(binary));
        (binary.check(), metadata.join())
    });
    let messages = messages?;
    let metadata = metadata.map_err(|_| anyhow!("reading the dependencies panicked"))??;
    let mut resolver = Resolver { metadata: &metadata, messages: &messages, crates: Vec::new() };
    resolver.add(&binary.package.id, binary.target)?;
    let mut crates = resolver.crates;

    for index in 0..crates.len() {
        if crates[index].package.id == binary.package.id && (index == 0 || binary.target.is_bin()) {
            crates[index].role = Role::Author;
        } else if is_provided(&crates, index, judge) {
            crates[index].role = Role::Provided;
        }
    }
    Ok((crates, messages))
}

fn dependency_graph(binary: Binary<'_>) -> Result<Metadata> {
    let required = binary.target.required_features.iter();
    let features = required.map(|name| format!("{}/{name}", binary.package.name)).collect();
    MetadataCommand::new()
        .current_dir(binary.workspace.root())
        .features(CargoOpt::SomeFeatures(features))
        .other_options(["--filter-platform".into(), crate::rustc::host()?])
        .exec()
        .context("cannot read the dependencies")
}

/// Whether the judge has the crate in a version that suits all who use it.
fn is_provided(crates: &[Crate], index: usize, judge: &Judge) -> bool {
    let package = &crates[index].package;
    let Some(version) = judge.crates.get(package.name.as_str()) else { return false };
    let users = crates.iter().filter(|user| user.dependencies.values().any(|&used| used == index));
    let mut wishes = users
        .flat_map(|user| &user.package.dependencies)
        .filter(|wish| wish.name == *package.name && wish.req.matches(&package.version));
    package.source.as_ref().is_some_and(|source| source.is_crates_io())
        && wishes.all(|wish| wish.req.matches(version))
}

struct Resolver<'a> {
    metadata: &'a Metadata,
    messages: &'a [Message],
    crates: Vec<Crate>,
}

impl Resolver<'_> {
    /// Adds a target and all below it, and returns its index.
    fn add(&mut self, id: &PackageId, target: &Target) -> Result<usize> {
        let is_it = |known: &Crate| known.package.id == *id && known.root_file == target.src_path;
        if let Some(index) = self.crates.iter().position(is_it) {
            return Ok(index);
        }
        let index = self.crates.len();
        self.crates.push(self.describe(id, target));
        if target.is_proc_macro() {
            return Ok(index);
        }

        let graph = self.metadata.resolve.as_ref().context("cargo resolved no dependencies")?;
        let edges = graph[id].deps.iter().filter(|edge| {
            edge.dep_kinds.iter().any(|info| {
                info.kind == DependencyKind::Normal
                    || (info.kind == DependencyKind::Development && target.is_example())
            })
        });
        let own_library = (index == 0).then_some((None, id));
        for (name, id) in edges.map(|edge| (Some(&edge.name), &edge.pkg)).chain(own_library) {
            let library = self.metadata[id].targets.iter().find(|target| is_library(target));
            // The graph is the whole workspace's; only what was built is this binary's.
            if let Some(library) = library.filter(|library| self.features(id, library).is_some()) {
                let dependency = self.add(id, library)?;
                let name = name.unwrap_or(&self.crates[dependency].name).clone();
                self.crates[index].dependencies.insert(name, dependency);
            }
        }
        Ok(index)
    }

    /// The features that a target was checked with, if it was.
    fn features(&self, id: &PackageId, target: &Target) -> Option<Vec<String>> {
        let artifacts = self.messages.iter().filter_map(|message| match message {
            Message::CompilerArtifact(artifact) if artifact.package_id == *id => Some(artifact),
            _ => None,
        });
        // A copy for build scripts has an rlib too, and may have other features.
        let copies = artifacts.filter(|artifact| artifact.target.src_path == target.src_path);
        copies
            .min_by_key(|artifact| artifact.filenames.len())
            .map(|artifact| artifact.features.clone())
    }

    fn describe(&self, id: &PackageId, target: &Target) -> Crate {
        let package = &self.metadata[id];
        let scripts = self.messages.iter().filter_map(|message| match message {
            Message::BuildScriptExecuted(script) if script.package_id == *id => Some(script),
            _ => None,
        });
        let script = scripts.max_by_key(|script| &script.out_dir);
        let features = self.features(id, target).unwrap_or_default();
        let mut cfgs: BTreeSet<String> =
            features.iter().map(|name| format!("feature={name:?}")).collect();
        cfgs.extend(
            script.iter().flat_map(|script| &script.cfgs).map(|cfg| cfg.replacen(" = ", "=", 1)),
        );
        let role = if target.is_proc_macro() {
            Role::Refused("is a proc macro")
        } else if script.is_some_and(|script| !script.linked_libs.is_empty()) {
            Role::Refused("has a build script that links native code")
        } else {
            Role::Library
        };
        Crate {
            package: package.clone(),
            name: target.name.replace('-', "_"),
            root_file: target.src_path.clone().into(),
            edition: target.edition,
            role,
            is_third_party: !self.metadata.workspace_members.contains(id),
            features,
            cfgs,
            env: environment(package, target, script),
            dependencies: BTreeMap::new(),
        }
    }
}

fn is_library(target: &Target) -> bool {
    target.is_lib() || target.is_rlib() || target.is_dylib() || target.is_proc_macro()
}

fn environment(
    package: &Package,
    target: &Target,
    script: Option<&BuildScript>,
) -> BTreeMap<String, String> {
    fn text(value: &Option<impl ToString>) -> String {
        value.as_ref().map(ToString::to_string).unwrap_or_default()
    }
    let version = &package.version;
    let from_cargo = [
        ("CRATE_NAME", target.name.replace('-', "_")),
        ("BIN_NAME", target.name.clone()),
        ("MANIFEST_DIR", text(&package.manifest_path.parent())),
        ("MANIFEST_PATH", package.manifest_path.to_string()),
        ("PKG_NAME", package.name.to_string()),
        ("PKG_VERSION", version.to_string()),
        ("PKG_VERSION_MAJOR", version.major.to_string()),
        ("PKG_VERSION_MINOR", version.minor.to_string()),
        ("PKG_VERSION_PATCH", version.patch.to_string()),
        ("PKG_VERSION_PRE", version.pre.to_string()),
        ("PKG_AUTHORS", package.authors.join(":")),
        ("PKG_DESCRIPTION", text(&package.description)),
        ("PKG_HOMEPAGE", text(&package.homepage)),
        ("PKG_REPOSITORY", text(&package.repository)),
        ("PKG_LICENSE", text(&package.license)),
        ("PKG_LICENSE_FILE", text(&package.license_file)),
        ("PKG_README", text(&package.readme)),
        ("PKG_RUST_VERSION", text(&package.rust_version)),
    ];
    let mut env: BTreeMap<String, String> = from_cargo
        .into_iter()
        .filter(|(name, _)| *name != "BIN_NAME" || !is_library(target))
        .map(|(name, value)| (format!("CARGO_{name}"), value))
        .collect();
    if let Some(script) = script {
        env.insert("OUT_DIR".into(), script.out_dir.to_string());
        env.extend(script.env.iter().cloned());
    }
    env
}
