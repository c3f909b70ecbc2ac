//! Running a program that reads a file, and talks to no other.

use super::capture::Capture;
use super::job::Job;
use super::outcome::{End, Outcome};
use super::running::Running;
use crate::files::decode;
use anyhow::{Context, Result};
use std::fs::File;
use std::process::Stdio;

impl Job {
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
}
