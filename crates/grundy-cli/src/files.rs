//! Reading a source, and saving a picture.

use anyhow::{ensure, Context, Result};
use atomic_write_file::AtomicWriteFile;
use same_file::Handle;
use std::fs::File;
use std::io::{stdin, IsTerminal, Read, Write};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;

/// UTF-8, or UTF-16 with a byte order mark. `-` is stdin.
pub fn read_text(path: &Path) -> Result<String> {
    let (source, name): (Box<dyn Read>, String) = if path == Path::new("-") {
        if stdin().is_terminal() {
            eprintln!("waiting for input on stdin");
        }
        (Box::new(stdin()), "stdin".to_owned())
    } else {
        let name = path.display().to_string();
        (Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?), name)
    };
    let mut bytes: Vec<u8> = Vec::new();
    source
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .with_context(|| format!("cannot read {name}"))?;
    ensure!(bytes.len() as u64 <= MAX_BYTES, "{name} is over {} MiB", MAX_BYTES >> 20);
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

/// Refuses an output that is the input, under any name.
pub fn ensure_apart(input: &Path, output: &Path) -> Result<()> {
    let handle =
        || if input == Path::new("-") { Handle::stdin() } else { Handle::from_path(input) };
    // Opening a pipe to look at it could wait for ever.
    let is_same = output.is_file()
        && (input == Path::new("-") || input.is_file())
        && matches!((handle(), Handle::from_path(output)), (Ok(a), Ok(b)) if a == b);
    ensure!(!is_same, "{} is the input; give the picture another name", output.display());
    Ok(())
}

/// A failure leaves the old file. A link is followed.
pub fn save(text: &str, path: &Path) -> Result<()> {
    let write = || {
        // A device, a pipe and a link to nothing have no picture to lose.
        if path.symlink_metadata().is_ok() && !path.is_file() {
            return std::fs::write(path, text);
        }
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(text.as_bytes())?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}
