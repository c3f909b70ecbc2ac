//! Reading text as any system saves it, and writing so that a failure loses nothing.

use crate::interrupt;
use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use walkdir::WalkDir;

/// UTF-8, or UTF-16 if a byte order mark says so, without a closing Ctrl-Z.
pub fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.trim_end().strip_suffix('\u{1A}').unwrap_or(&text).to_owned()
}

pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&fs::read(path).with_context(|| format!("cannot read {}", path.display()))?))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    fs::copy(from, to).with_context(|| format!("cannot read {}", from.display()))?;
    Ok(())
}

/// Copies what is in one folder to another, which exists.
pub fn copy_folder(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry.with_context(|| format!("cannot read {}", from.display()))?;
        let twin = to.join(entry.path().strip_prefix(from)?);
        if entry.file_type().is_dir() {
            fs::create_dir(twin)?;
        } else {
            copy(entry.path(), &twin)?;
        }
    }
    Ok(())
}

/// Writes a file that must not exist yet, whole or not at all.
pub fn create(path: &Path, text: &str) -> Result<()> {
    let write = || {
        path.parent().map(fs::create_dir_all).transpose()?;
        let written = File::create_new(path)?.write_all(text.as_bytes());
        written.inspect_err(|_| drop(fs::remove_file(path)))
    };
    write().with_context(|| format!("cannot create {}", path.display()))
}

/// Replaces a file in one step, and makes its folder if need be. A link is followed.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || {
        // A device, a pipe and a link to nothing have no text to lose.
        if path.symlink_metadata().is_ok() && !path.is_file() {
            return fs::write(path, text);
        }
        path.parent().map(fs::create_dir_all).transpose()?;
        interrupt::postponed(|| {
            let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
            file.write_all(text.as_bytes())?;
            file.commit()
        })
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Whether two paths lead to one file that exists.
pub fn is_same(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Whether a name can only mean a file of the folder that it is used in.
pub fn is_plain_name(name: &str) -> bool {
    let is_special = |c: char| c.is_control() || "/\\:".contains(c);
    !name.trim_matches(['.', ' ']).is_empty() && !name.contains(is_special)
}

/// A path as the user would type it.
pub fn shown(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    path.strip_prefix(here).unwrap_or(path).display().to_string()
}

#[cfg(all(test, unix))]
mod tests {
    use super::replace;
    use std::fs;
    use std::os::unix::fs::{symlink, PermissionsExt};

    #[test]
    fn links_and_permissions_stay() {
        let folder = tempfile::tempdir().unwrap();
        let [link, file, circle] = ["link", "file", "circle"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        replace(&link, "new").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "new");

        fs::set_permissions(&file, PermissionsExt::from_mode(0o640)).unwrap();
        replace(&link, "newer").unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "newer");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o640);

        symlink("circle", &circle).unwrap();
        assert!(replace(&circle, "never").is_err());
        assert!(link.is_symlink() && circle.is_symlink());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }
}
