//! A command that the user wrote, which is split as a shell would but runs without one.

use super::job::Job;
use anyhow::{ensure, Result};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Clone)]
pub struct UserCommand {
    words: Vec<String>,
    folder: PathBuf,
}

impl UserCommand {
    /// A command that runs from `folder`.
    pub fn new(text: &str, folder: &Path) -> Result<Self> {
        // On Windows a backslash is part of a path, not an escape.
        let escaped = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        let words: Vec<String> = if folder.join(text).is_file() {
            vec![text.to_owned()]
        } else {
            shell_words::split(&escaped)?
        };
        ensure!(!words.is_empty(), "the command is empty");
        Ok(Self { words, folder: folder.to_owned() })
    }

    /// A command from our own command line. It runs from the current folder, unless the files that
    /// it names are only in `package`.
    pub fn typed(text: &str, package: &Path) -> Result<Self> {
        let here = Self::new(text, &std::env::current_dir()?)?;
        let there = Self::new(text, package)?;
        Ok(if there.files_named() > here.files_named() { there } else { here })
    }

    fn files_named(&self) -> usize {
        self.words.iter().filter(|word| self.folder.join(word).is_file()).count()
    }

    pub fn job(&self, time_limit: Duration) -> Job {
        Job::new(self.anchored(&self.words[0]), time_limit)
            .with(&self.words[1..])
            .in_folder(&self.folder)
    }

    /// The same job, for running in any folder.
    pub fn portable_job(&self, time_limit: Duration) -> Job {
        let arguments = self.words[1..].iter().map(|word| self.anchored(word));
        Job::new(self.anchored(&self.words[0]), time_limit).with(arguments)
    }

    /// The word as a full path, if it names a file.
    fn anchored(&self, word: &str) -> OsString {
        let path = self.folder.join(word);
        let program = self.folder.join(format!("{word}{}", std::env::consts::EXE_SUFFIX));
        if path.is_file() || program.is_file() {
            path.into()
        } else {
            word.into()
        }
    }
}
