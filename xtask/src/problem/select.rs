//! Which binaries a command line means.

use super::compete;
use anyhow::{bail, ensure, Result};
use bundler::{Binary, Features, Workspace};

/// The options that choose a package and its features, as Cargo's do.
#[derive(clap::Args, Default)]
pub struct Selection {
    /// Look only in this package [default: the current folder's, if binaries share a name]
    #[arg(short, long, value_name = "NAME")]
    package: Option<String>,
    /// Build with these features too, separated by commas or spaces
    #[arg(short = 'F', long, value_name = "FEATURES")]
    features: Vec<String>,
    /// Build without the package's default features
    #[arg(long)]
    no_default_features: bool,
}

impl Selection {
    /// The binaries or examples of these names. With no names: every package that has problem
    /// metadata, or every binary if none has.
    pub fn binaries<'a>(
        &self,
        workspace: &'a Workspace,
        names: &[String],
    ) -> Result<Vec<Binary<'a>>> {
        let mut all = workspace.binaries();
        if let Some(package) = &self.package {
            let mut packages: Vec<&str> = all.iter().map(|binary| &**binary.package.name).collect();
            packages.sort_unstable();
            packages.dedup();
            all.retain(|binary| binary.package.name == package);
            ensure!(
                !all.is_empty(),
                "no package with a binary is called `{package}`; there are: {}",
                packages.join(", ")
            );
        }
        if names.is_empty() {
            return Ok(all_problems(&all));
        }
        let chosen = names.iter().map(|name| named(&all, name)).collect::<Result<Vec<_>>>()?;
        Ok(chosen.concat())
    }

    pub fn features(&self) -> Features {
        Features { named: self.features.clone(), no_default: self.no_default_features }
    }

    /// These options, as they would be typed.
    pub fn words(&self) -> Vec<String> {
        let mut words: Vec<String> = Vec::new();
        for package in self.package.iter().cloned() {
            words.extend(["-p".into(), package]);
        }
        for features in self.features.iter().cloned() {
            words.extend(["--features".into(), features]);
        }
        words.extend(self.no_default_features.then(|| "--no-default-features".into()));
        words
    }
}

fn all_problems<'a>(all: &[Binary<'a>]) -> Vec<Binary<'a>> {
    let has_metadata = |binary: &Binary<'_>| binary.package.metadata.get("problem").is_some();
    let mut problems: Vec<Binary<'a>> =
        all.iter().filter(|binary| binary.target.is_bin()).cloned().collect();
    if problems.iter().any(has_metadata) {
        problems.retain(has_metadata);
    }
    let namesakes = problems.chunk_by(|one, other| one.name() == other.name());
    namesakes.flat_map(|namesakes| nearest(namesakes.iter().collect())).cloned().collect()
}

/// The binary that goes by this name in any way, or else all those of the package that does.
fn named<'a>(all: &[Binary<'a>], name: &str) -> Result<Vec<Binary<'a>>> {
    let goes_by =
        |binary: &&Binary<'_>| binary.name() == name || compete::alias(binary) == Some(name);
    let found = nearest(all.iter().filter(goes_by).collect());
    if !found.is_empty() {
        return Ok(vec![only_one(&found, name)?]);
    }
    let of_package =
        all.iter().filter(|binary| binary.target.is_bin() && binary.package.name == name);
    let of_package: Vec<Binary<'a>> = of_package.cloned().collect();
    let names: Vec<&str> = all.iter().map(Binary::name).collect();
    ensure!(
        !of_package.is_empty(),
        "no problem is called `{name}`; there are: {}",
        names.join(", ")
    );
    Ok(of_package)
}

/// Those of the current folder's package, if it has any.
fn nearest<'b, 'a>(mut found: Vec<&'b Binary<'a>>) -> Vec<&'b Binary<'a>> {
    if let Some(current) = found.first().and_then(|first| first.workspace.current_package()) {
        if found.iter().any(|binary| binary.package.id == current.id) {
            found.retain(|binary| binary.package.id == current.id);
        }
    }
    found
}

fn only_one<'a>(found: &[&Binary<'a>], name: &str) -> Result<Binary<'a>> {
    match *found {
        [only] => Ok(only.clone()),
        [one, other, ..] => {
            let way_out = if one.package.id == other.package.id {
                "rename one".to_owned()
            } else {
                format!(
                    "choose with `-p {}` or `-p {}`, or run this in the package's folder",
                    one.package.name, other.package.name
                )
            };
            bail!(
                "both {} and {} go by `{name}`; {way_out}",
                one.target.src_path,
                other.target.src_path
            )
        }
        [] => bail!("no binary goes by `{name}`"),
    }
}
