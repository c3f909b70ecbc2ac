//! A program to run, and its limits.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

const DEFAULT_OUTPUT_LIMIT: u64 = 256 << 20;

/// Sizes are in bytes.
#[derive(Clone, Copy, Default, Deserialize, Serialize)]
pub struct Limits {
    pub stack: Option<u64>,
    /// The program is stopped when it holds more.
    pub memory: Option<u64>,
    /// It is too slow if it takes more, and is stopped within a second or so.
    pub cpu_time: Option<Duration>,
}

#[derive(Clone)]
pub struct Job {
    pub(super) words: Vec<OsString>,
    pub(super) folder: Option<PathBuf>,
    pub(super) env: BTreeMap<String, String>,
    pub(super) input: Option<PathBuf>,
    pub(super) time_limit: Duration,
    pub(super) output_limit: u64,
    /// A file that counts as output.
    pub(super) output_file: Option<PathBuf>,
    /// Set if it is to be measured.
    pub(super) limits: Option<Limits>,
}

impl Job {
    pub fn new(program: impl AsRef<OsStr>, time_limit: Duration) -> Self {
        Self {
            words: vec![program.as_ref().to_owned()],
            folder: None,
            env: BTreeMap::new(),
            input: None,
            time_limit,
            output_limit: DEFAULT_OUTPUT_LIMIT,
            output_file: None,
            limits: None,
        }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(arguments.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub fn in_folder(self, folder: &Path) -> Self {
        Self { folder: Some(folder.to_owned()), ..self }
    }

    pub fn with_env(self, env: &BTreeMap<String, String>) -> Self {
        Self { env: env.clone(), ..self }
    }

    pub fn reading(self, input: &Path) -> Self {
        Self { input: Some(input.to_owned()), ..self }
    }

    /// Holds this file to the limit on output as well.
    pub fn writing(self, file: &Path) -> Self {
        Self { output_file: Some(file.to_owned()), ..self }
    }

    /// Bounds the output by what a right answer could take.
    pub fn expecting(self, answer: &str) -> Self {
        Self { output_limit: 4 * answer.len() as u64 + (1 << 20), ..self }
    }

    /// Applies the limits, and takes CPU time and peak memory, as far as the system allows.
    pub fn measured(self, limits: Limits) -> Self {
        Self { limits: Some(limits), ..self }
    }

    /// The size of its output file.
    pub(super) fn written(&self) -> u64 {
        let file = self.output_file.as_ref().and_then(|path| path.metadata().ok());
        file.map_or(0, |file| file.len())
    }
}
