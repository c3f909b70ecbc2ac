//! Signals and process groups.

pub mod table;

use nix::sys::signal::{kill, killpg, Signal};
use nix::unistd::Pid;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::{Duration, Instant};

/// For processes to end once they are told to.
const PATIENCE: Duration = Duration::from_secs(1);

pub fn kill_group(leader: u32) {
    // It fails only when all of them have ended already.
    let _ = killpg(Pid::from_raw(leader as i32), Signal::SIGKILL);
}

/// Kills all that descend from a process, whichever group they are in.
pub fn kill_descendants(ancestor: u32) {
    let deadline = Instant::now() + PATIENCE;
    // One may start another while we look, so we look again.
    loop {
        let mut family = table::descendants_of(ancestor);
        family.retain(|member| member.is_running);
        if family.is_empty() || Instant::now() > deadline {
            return;
        }
        for member in family {
            // It fails only if that one has just ended.
            let _ = kill(Pid::from_raw(member.id as i32), Signal::SIGKILL);
        }
    }
}

/// Ends these groups and every other process that we started, such as a compiler.
pub fn end_all(groups: &[u32]) {
    let others: Vec<u32> =
        table::descendants_of(std::process::id()).iter().map(|other| other.id).collect();
    for &leader in groups {
        kill_descendants(leader);
        kill_group(leader);
    }
    for &id in &others {
        // Not SIGKILL, so that a linker removes its own temporary files.
        let _ = kill(Pid::from_raw(id as i32), Signal::SIGTERM);
    }
    let deadline = Instant::now() + PATIENCE;
    while others.iter().any(|&id| table::is_alive(id)) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(2));
    }
}

/// Whether we were started with SIGHUP ignored.
pub fn is_under_nohup() -> bool {
    table::ignored_signals() >> (Signal::SIGHUP as i32 - 1) & 1 == 1
}

pub fn is_memory_fault(status: ExitStatus) -> bool {
    [Signal::SIGSEGV, Signal::SIGBUS].iter().any(|&signal| status.signal() == Some(signal as i32))
}
