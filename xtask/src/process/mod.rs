//! Running a program under limits on its time, output, stack and memory.

mod capture;
pub mod dialogue;
#[cfg(unix)]
pub mod meter;
mod running;
mod user_command;
#[cfg(any(windows, test))]
mod windows;

pub use user_command::UserCommand;

use crate::files::decode;
use anyhow::{Context, Result};
use capture::Capture;
use running::Running;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

const DEFAULT_OUTPUT_LIMIT: u64 = 256 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    /// Stopped by the clock.
    TimedOut,
    /// It took more CPU time than its limit, and may have been stopped for that.
    TooSlow,
    /// Stopped for printing too much.
    Flooded,
    /// Stopped for taking too much memory.
    #[cfg_attr(not(unix), allow(dead_code))]
    Bloated,
}

pub struct Outcome {
    pub end: End,
    pub stdout: String,
    /// Its end.
    pub stderr: String,
    /// CPU time where it was measured, and otherwise time on the clock.
    pub time: Duration,
    /// In bytes, where it was measured.
    pub peak_memory: Option<u64>,
}

impl Outcome {
    pub fn exit_code(&self) -> Option<i32> {
        match self.end {
            End::Exited(status) => status.code(),
            _ => None,
        }
    }

    pub fn succeeded(&self) -> bool {
        self.exit_code() == Some(0)
    }

    /// Whether it died as a program does when its stack is full.
    pub fn may_have_overflowed_its_stack(&self) -> bool {
        let End::Exited(status) = self.end else { return false };
        #[cfg(unix)]
        let is_fault = crate::unix::is_memory_fault(status);
        #[cfg(not(unix))]
        let is_fault = status.code() == Some(windows::STACK_OVERFLOW);
        is_fault || (!status.success() && self.stderr.contains("has overflowed its stack"))
    }

    pub fn memory_text(&self) -> String {
        self.peak_memory.map_or_else(
            || "-".into(),
            |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        )
    }
}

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
    words: Vec<OsString>,
    folder: Option<PathBuf>,
    env: BTreeMap<String, String>,
    input: Option<PathBuf>,
    time_limit: Duration,
    output_limit: u64,
    /// A file that counts as output.
    output_file: Option<PathBuf>,
    /// Set if it is to be measured.
    limits: Option<Limits>,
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

    pub fn run(&self) -> Result<Outcome> {
        let stdin: Stdio = match &self.input {
            Some(path) => {
                File::open(path).with_context(|| format!("cannot read {}", path.display()))?.into()
            }
            None => Stdio::null(),
        };
        let mut running = Running::start(self, stdin)?;
        let stdout = Capture::start_of(running.take_stdout()?, self.output_limit as usize + 1);
        let is_flooded = |printed: usize| (printed as u64).max(self.written()) > self.output_limit;
        let mut end = loop {
            if let Some(status) = running.poll()? {
                break End::Exited(status);
            } else if is_flooded(stdout.len()) {
                break End::Flooded;
            } else if running.elapsed() >= self.time_limit {
                break End::TimedOut;
            }
            running.pause();
        };
        running.stop()?;
        let stdout = stdout.finish();
        if is_flooded(stdout.len()) {
            end = End::Flooded;
        }
        Ok(Outcome { stdout: decode(&stdout), ..running.into_outcome(end)? })
    }

    fn written(&self) -> u64 {
        let file = self.output_file.as_ref().and_then(|path| path.metadata().ok());
        file.map_or(0, |file| file.len())
    }
}
