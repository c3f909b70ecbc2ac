//! Replaces a file in one step, so that a failure leaves the old one.

use std::fs::{self, File};
use std::io::{Error, Result, Write};
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Whether a path is a device or a pipe, which is written to and may make the writer wait.
pub fn is_stream(path: &Path) -> bool {
    path.exists() && !path.is_file()
}

/// Gives a file this text, and keeps its permissions. A link is followed, also to a file that does
/// not exist yet.
pub fn replace(path: &Path, text: &str) -> Result<()> {
    if is_stream(path) {
        return fs::write(path, text);
    }
    let path = behind_links(path)?;
    // Unlike a temporary file's, its permissions are those of any new file.
    let mut file =
        tempfile::Builder::new().make_in(path.with_file_name(""), |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Ok(old) = fs::metadata(&path) {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(path)?;
    Ok(())
}

fn behind_links(path: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(Error::other("its links lead in a circle"))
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
