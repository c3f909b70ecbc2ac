//! Signals and process groups. What needs `/proc` finds nothing outside Linux.

use nix::sys::signal::{kill, killpg, Signal};
use nix::unistd::Pid;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

pub fn kill_group(leader: u32) {
    // It fails only when all of them have ended already.
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
}

/// Ends these groups and every other process that we started, such as a compiler.
pub fn end_all(groups: &[u32]) {
    let others = descendants_of(std::process::id());
    groups.iter().for_each(|&leader| kill_group(leader));
    for &id in &others {
        // Not SIGKILL, so that a linker removes its own temporary files.
        let _ = kill(Pid::from_raw(id as i32), Signal::SIGTERM);
    }
    let deadline = Instant::now() + Duration::from_secs(1);
    let is_alive = |&id: &u32| status_field(id, "State").is_some_and(|state| state != "Z");
    while others.iter().any(is_alive) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn descendants_of(ancestor: u32) -> Vec<u32> {
    let mut parents: Vec<(u32, u32)> = Vec::new();
    for entry in std::fs::read_dir("/proc").into_iter().flatten().flatten() {
        let Ok(id) = entry.file_name().to_string_lossy().parse() else { continue };
        if let Some(Ok(parent)) = status_field(id, "PPid").map(|text| text.parse()) {
            parents.push((id, parent));
        }
    }
    let mut family: Vec<u32> = vec![ancestor];
    let mut next = 0;
    while let Some(&member) = family.get(next) {
        family.extend(parents.iter().filter(|pair| pair.1 == member).map(|pair| pair.0));
        next += 1;
    }
    family.split_off(1)
}

pub fn resident_bytes(id: u32) -> u64 {
    let kibibytes: Option<u64> = status_field(id, "VmRSS").and_then(|text| text.parse().ok());
    kibibytes.unwrap_or(0) << 10
}

/// Whether we were started with SIGHUP ignored.
pub fn is_under_nohup() -> bool {
    let ignored = status_field(std::process::id(), "SigIgn").unwrap_or_default();
    u64::from_str_radix(&ignored, 16).is_ok_and(|mask| mask >> (Signal::SIGHUP as i32 - 1) & 1 == 1)
}

pub fn is_memory_fault(status: ExitStatus) -> bool {
    [Signal::SIGSEGV, Signal::SIGBUS].iter().any(|&signal| status.signal() == Some(signal as i32))
}

/// The first word of a field of `/proc/ID/status`.
fn status_field(id: u32, name: &str) -> Option<String> {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':'))?;
    value.split_whitespace().next().map(str::to_owned)
}
