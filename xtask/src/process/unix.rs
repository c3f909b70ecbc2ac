//! CPU time, peak memory and process groups.
//!
//! A child's peak memory starts from its parent's, so programs are measured by a fresh, small copy
//! of this one: the meter.

use super::{End, Job, Outcome};
use anyhow::{bail, Result};
use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::signal::{killpg, Signal};
use nix::sys::time::TimeValLike;
use nix::unistd::{getgid, Pid};
use std::ffi::OsString;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::time::Duration;

const METER: &str = "--be-the-meter";
const LARGE_STACK: u64 = 1 << 30;

pub fn kill_group(leader: u32) {
    // It fails only when all of them have ended already.
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
}

pub(super) fn measure(job: &Job<'_>) -> Result<Outcome> {
    let report = tempfile::NamedTempFile::new()?;
    let stack = job.has_large_stack.to_string();
    let meter: [OsString; 4] =
        [std::env::current_exe()?.into(), METER.into(), report.path().into(), stack.into()];
    let mut outcome = Job { words: [&meter[..], &job.words].concat(), ..job.clone() }.run()?;
    if let End::Exited(_) = outcome.end {
        let Ok((status, microseconds, bytes)) = serde_json::from_reader(report) else {
            bail!("cannot run `{}`: {}", job.words[0].to_string_lossy(), outcome.stderr.trim_end());
        };
        outcome.end = End::Exited(ExitStatus::from_raw(status));
        (outcome.time, outcome.peak_memory) = (Duration::from_micros(microseconds), Some(bytes));
    }
    Ok(outcome)
}

/// If this process was started as the meter, does that job.
pub fn serve_as_meter() -> Option<ExitCode> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let [_, flag, report, large_stack, program, arguments @ ..] = &words[..] else { return None };
    let meter = || -> Result<()> {
        if large_stack == "true" {
            let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
            setrlimit(Resource::RLIMIT_STACK, most.min(LARGE_STACK as _), most)?;
        }
        // Setting an id makes std fork. With vfork, the child would count all of the meter's pages.
        let status = Command::new(program).args(arguments).gid(getgid().as_raw()).status()?;
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
        let bytes = usage.max_rss() * if cfg!(target_os = "macos") { 1 } else { 1024 };
        Ok(std::fs::write(
            report,
            serde_json::to_string(&(status.into_raw(), microseconds, bytes))?,
        )?)
    };
    (flag == METER).then(|| {
        meter()
            .inspect_err(|error| eprintln!("{error}"))
            .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
    })
}
