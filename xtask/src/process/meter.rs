//! The meter: a fresh, small copy of this program that limits and measures another.
//!
//! A child's peak memory starts from its parent's, so we cannot measure it ourselves.

use super::capture::lock;
use super::job::Limits;
use super::outcome::{End, Outcome};
use crate::unix::table::{self, Entry};
use crate::unix::{kill_descendants, kill_group};
use anyhow::{bail, Context, Result};
use nix::sys::resource::{getrlimit, getrusage, setrlimit, Resource, UsageWho};
use nix::sys::time::TimeValLike;
use nix::sys::wait::{waitpid, WaitPidFlag, WaitStatus};
use nix::unistd::{getgid, getppid, Pid};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Command, ExitCode, ExitStatus};
use std::sync::Mutex;
use std::time::Duration;
use tempfile::{NamedTempFile, TempPath};

const METER: &str = "--be-the-meter";
const WATCH_EVERY: Duration = Duration::from_millis(10);
const CPU_MARGIN: Duration = Duration::from_millis(200);
/// Listing the processes takes far longer than looking at one.
const TICKS_PER_CENSUS: u64 = 5;

static SEEN: Mutex<Seen> =
    Mutex::new(Seen { was_bloated: false, family_memory: 0, cpu_times: BTreeMap::new() });

/// What only watching shows: the system keeps no sum of memory, and forgets a child that its parent
/// has chosen not to wait for.
struct Seen {
    was_bloated: bool,
    /// The most that several processes held together.
    family_memory: u64,
    /// By process.
    cpu_times: BTreeMap<u32, Duration>,
}

#[derive(Deserialize, Serialize)]
struct Reading {
    status: i32,
    was_bloated: bool,
    time: Duration,
    peak_memory: u64,
}

/// The words that run a program under the meter, and the file that it will report to.
pub fn wrap(words: &[OsString], limits: Limits) -> Result<(Vec<OsString>, Option<TempPath>)> {
    let report = NamedTempFile::new()?.into_temp_path();
    let meter: [OsString; 4] = [
        own_executable()?.into(),
        METER.into(),
        report.as_os_str().into(),
        serde_json::to_string(&limits)?.into(),
    ];
    Ok(([&meter, words].concat(), Some(report)))
}

/// Cargo may replace our file while we run, and Linux still has the old one.
fn own_executable() -> Result<std::path::PathBuf> {
    let link = Path::new("/proc/self/exe");
    Ok(if link.exists() { link.to_owned() } else { std::env::current_exe()? })
}

/// The outcome of the program, from that of its meter.
pub fn complete(meter: Outcome, report: &Path) -> Result<Outcome> {
    let Ok(reading) = serde_json::from_slice::<Reading>(&std::fs::read(report)?) else {
        bail!("{}", meter.stderr.trim_end());
    };
    let end = if reading.was_bloated {
        End::Bloated
    } else {
        End::Exited(ExitStatus::from_raw(reading.status))
    };
    Ok(Outcome { end, time: reading.time, peak_memory: Some(reading.peak_memory), ..meter })
}

/// If this process was started as the meter, does that job.
pub fn serve() -> Option<ExitCode> {
    let words: Vec<OsString> = std::env::args_os().collect();
    let [_, flag, report, limits, program, arguments @ ..] = &words[..] else { return None };
    if flag != METER {
        return None;
    }
    let Err(error) = measure(Command::new(program).args(arguments), limits, report.as_ref()) else {
        return Some(ExitCode::SUCCESS);
    };
    eprintln!("cannot run `{}`: {error:#}", program.display());
    Some(ExitCode::FAILURE)
}

fn measure(command: &mut Command, limits: &OsStr, report: &Path) -> Result<()> {
    let limits: Limits = serde_json::from_slice(limits.as_encoded_bytes())?;
    if let Some(stack) = limits.stack {
        let (_, most) = getrlimit(Resource::RLIMIT_STACK)?;
        setrlimit(Resource::RLIMIT_STACK, most.min(stack as _), most).context("its stack")?;
    }
    if let Some(time) = limits.cpu_time {
        // The system counts whole seconds, and may stop a program a little before they are up.
        let (_, most) = getrlimit(Resource::RLIMIT_CPU)?;
        let seconds = most.min((time + CPU_MARGIN).as_secs_f64().ceil() as _);
        setrlimit(Resource::RLIMIT_CPU, seconds, seconds).context("its time")?;
    }
    // Orphans then become our children, so they can be found, ended and counted.
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_child_subreaper(true)?;
    let parent = getppid();
    // Setting an id makes std fork. With vfork, the child would count all of the meter's pages.
    let mut child = command.gid(getgid().as_raw()).spawn()?;
    let id = child.id();
    std::thread::spawn(move || watch(id, parent, limits.memory));
    let status = child.wait()?.into_raw();
    end_orphans();

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let microseconds = (usage.user_time() + usage.system_time()).num_microseconds();
    let largest = usage.max_rss() as u64 * if cfg!(target_os = "macos") { 1 } else { 1024 };
    let seen = lock(&SEEN);
    let reading = Reading {
        status,
        was_bloated: seen.was_bloated,
        time: Duration::from_micros(microseconds as u64).max(seen.cpu_times.values().sum()),
        peak_memory: largest.max(seen.family_memory),
    };
    Ok(std::fs::write(report, serde_json::to_string(&reading)?)?)
}

/// The system adds a process to our children's usage only once it has been waited for.
fn end_orphans() {
    loop {
        match waitpid(None, Some(WaitPidFlag::WNOHANG)) {
            Ok(WaitStatus::StillAlive) => kill_descendants(std::process::id()),
            Ok(_) => {}
            Err(_) => return,
        }
    }
}

/// Stops the program if it takes too much memory, or if nobody is left to stop it.
fn watch(child: u32, parent: Pid, memory: Option<u64>) {
    let own = std::process::id();
    let (mut family, mut last_shared): (Vec<Entry>, u64) = (Vec::new(), 0);
    for tick in 1_u64.. {
        std::thread::sleep(WATCH_EVERY);
        if getppid() != parent {
            kill_descendants(own);
            kill_group(own);
        }
        if tick % TICKS_PER_CENSUS == 0 {
            family = table::descendants_of(own);
        }
        let shared: u64 = match family[..] {
            [] | [_] => 0,
            _ => family.iter().map(|member| table::proportional_bytes(member.id)).sum(),
        };
        let mut seen = lock(&SEEN);
        seen.cpu_times.extend(family.iter().map(|member| (member.id, member.cpu_time)));
        // It must hold for two ticks, as a child that is about to `exec` shows all its parent's pages.
        seen.family_memory = seen.family_memory.max(shared.min(last_shared));
        last_shared = shared;
        if memory.is_some_and(|limit| table::resident_bytes(child).max(seen.family_memory) > limit)
        {
            seen.was_bloated = true;
            return kill_descendants(own);
        }
    }
}
