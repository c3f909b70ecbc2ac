//! A job between its start and its outcome.

use super::capture::Capture;
use super::job::Job;
use super::outcome::{End, Outcome};
use crate::interrupt::running_groups;
use anyhow::{Context, Result};
use std::ffi::OsString;
use std::process::{Child, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempPath;

/// Enough for a panic with its backtrace.
const STDERR_LIMIT: usize = 64 << 10;

/// It is stopped when it is dropped.
pub struct Running {
    child: Child,
    stderr: Capture,
    start: Instant,
    /// How long it ran, once it has ended.
    time: Option<Duration>,
    cpu_limit: Option<Duration>,
    /// On Unix the meter's report, and on Windows the copy of the program that has its stack.
    #[cfg_attr(not(unix), allow(dead_code))]
    side_file: Option<TempPath>,
}

impl Running {
    pub fn start(job: &Job, stdin: Stdio) -> Result<Self> {
        let (words, side_file): (Vec<OsString>, Option<TempPath>) = match job.limits {
            #[cfg(unix)]
            Some(limits) => super::meter::wrap(&job.words, limits)?,
            #[cfg(windows)]
            Some(limits) => super::windows::wrap(&job.words, limits)?,
            None => (job.words.clone(), None),
        };
        #[cfg(windows)]
        let words = super::windows::avoid_wsl(words);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(&job.env);
        command.stdin(stdin).stdout(Stdio::piped()).stderr(Stdio::piped());
        if let Some(folder) = &job.folder {
            command.current_dir(folder);
        }
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);

        let mut groups = running_groups();
        let start = Instant::now();
        let spawned = command.spawn();
        let mut child = spawned.with_context(|| format!("cannot run `{}`", words[0].display()))?;
        groups.push(child.id());
        let stderr = Capture::end_of(child.stderr.take().context("no stderr")?, STDERR_LIMIT);
        let cpu_limit = job.limits.and_then(|limits| limits.cpu_time);
        Ok(Self { child, stderr, start, time: None, cpu_limit, side_file })
    }

    pub fn take_stdin(&mut self) -> Result<ChildStdin> {
        self.child.stdin.take().context("no stdin")
    }

    pub fn take_stdout(&mut self) -> Result<ChildStdout> {
        self.child.stdout.take().context("no stdout")
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// How it ended, if it has. Whatever it started ends with it.
    pub fn poll(&mut self) -> Result<Option<ExitStatus>> {
        let status = self.child.try_wait()?;
        if status.is_some() {
            self.stop()?;
        }
        Ok(status)
    }

    /// Waits between two polls: briefly at first, as most runs are short.
    pub fn pause(&self) {
        let wait =
            (self.elapsed() / 20).clamp(Duration::from_micros(100), Duration::from_millis(5));
        std::thread::sleep(wait);
    }

    /// Ends it, and on Unix whatever it started.
    pub fn stop(&mut self) -> Result<()> {
        if self.time.is_none() {
            self.time = Some(self.elapsed());
            #[cfg(unix)]
            {
                if self.child.try_wait()?.is_none() {
                    crate::unix::kill_descendants(self.child.id());
                }
                crate::unix::kill_group(self.child.id());
            }
            self.child.kill()?;
            self.child.wait()?;
            running_groups().retain(|&id| id != self.child.id());
        }
        Ok(())
    }

    /// Its outcome, with nothing for stdout.
    pub fn into_outcome(mut self, end: End) -> Result<Outcome> {
        self.stop()?;
        let mut outcome = Outcome {
            end,
            stdout: String::new(),
            stderr: String::from_utf8_lossy(&self.stderr.finish()).into_owned(),
            time: self.time.unwrap_or_default(),
            peak_memory: None,
        };
        #[cfg(unix)]
        if let (End::Exited(_), Some(report)) = (end, &self.side_file) {
            outcome = super::meter::complete(outcome, report)?;
        }
        let is_over = self.cpu_limit.is_some_and(|limit| outcome.time > limit);
        if is_over && matches!(outcome.end, End::Exited(_)) {
            outcome.end = End::TooSlow;
        }
        Ok(outcome)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // Only an earlier error leaves it running, and that is the one to report.
        let _ = self.stop();
    }
}
