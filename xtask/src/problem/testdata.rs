//! Which folders hold a problem's cases.

use bundler::Binary;
use std::path::{Path, PathBuf};

/// The folders of one problem, under a root such as `testdata`.
pub struct Folders {
    /// Those that exist. None is inside another.
    pub own: Vec<PathBuf>,
    /// Folders inside those that belong to other problems.
    pub foreign: Vec<PathBuf>,
    /// The package's folder, if the cases that lie loose in it could be any of its binaries'.
    pub disputed: Option<PathBuf>,
    /// Where a new case goes.
    pub home: PathBuf,
}

impl Folders {
    pub fn of(binary: &Binary<'_>) -> Self {
        Self::under(&binary.workspace.root().join("testdata"), binary)
    }

    pub fn under(root: &Path, binary: &Binary<'_>) -> Self {
        let package = binary.package;
        let (by_name, by_package) = (root.join(binary.name()), root.join(&*package.name));
        let by_both = by_package.join(binary.name());
        let binaries = binary.workspace.binaries();
        let is_name_taken = binaries.iter().any(|other| other.name() == package.name.as_str());
        let is_whole_package = binary.is_only_binary() && !is_name_taken;

        let in_package = if is_whole_package { &by_package } else { &by_both };
        let (own, home) = if by_name == by_package {
            (vec![&by_name], &by_name)
        } else if binary.has_namesake() && (in_package.is_dir() || !by_name.is_dir()) {
            (vec![in_package], &by_both)
        } else if in_package.is_dir() && !by_name.is_dir() {
            (vec![in_package], in_package)
        } else {
            (vec![&by_name, in_package], &by_name)
        };
        let others = binaries.iter().filter(|other| other.name() != binary.name());
        let has_dispute = binary.target.is_bin() && !binary.is_only_binary() && !is_name_taken;
        Self {
            own: own.into_iter().filter(|folder| folder.is_dir()).cloned().collect(),
            foreign: others
                .filter(|other| other.package.id == package.id)
                .map(|other| by_package.join(other.name()))
                .collect(),
            disputed: has_dispute.then(|| by_package.clone()),
            home: home.clone(),
        }
    }
}
