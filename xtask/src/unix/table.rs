//! What the system says about its processes. Only Linux says anything.

use std::time::Duration;
pub use system::*;

#[derive(Clone, Copy)]
pub struct Entry {
    pub id: u32,
    pub parent: u32,
    pub is_running: bool,
    pub cpu_time: Duration,
}

pub fn descendants_of(ancestor: u32) -> Vec<Entry> {
    let mut others = all();
    let mut family: Vec<Entry> = Vec::new();
    let mut parents: Vec<u32> = vec![ancestor];
    while let Some(parent) = parents.pop() {
        for child in others.extract_if(.., |other| other.parent == parent) {
            parents.push(child.id);
            family.push(child);
        }
    }
    family
}

#[cfg(target_os = "linux")]
mod system {
    use super::Entry;
    use procfs::process::{all_processes, Process, Stat, Status};
    use procfs::ticks_per_second;
    use std::time::Duration;

    pub fn all() -> Vec<Entry> {
        let processes = all_processes().into_iter().flatten().flatten();
        let stats = processes.filter_map(|process| process.stat().ok());
        let entry = |stat: Stat| Entry {
            id: stat.pid as u32,
            parent: stat.ppid as u32,
            // A process whose first thread has ended looks like a zombie.
            is_running: stat.state != 'Z' || stat.num_threads > 1,
            cpu_time: Duration::from_millis((stat.utime + stat.stime) * 1000 / ticks_per_second()),
        };
        stats.map(entry).collect()
    }

    /// Its resident bytes, with each page divided among the processes that share it.
    pub fn proportional_bytes(id: u32) -> u64 {
        let rollup = Process::new(id as i32).and_then(|process| process.smaps_rollup());
        let maps = rollup.into_iter().flat_map(|rollup| rollup.memory_map_rollup);
        maps.filter_map(|map| map.extension.map.get("Pss").copied()).sum()
    }

    pub fn is_alive(id: u32) -> bool {
        status(id).is_some_and(|status| !status.state.starts_with('Z'))
    }

    pub fn resident_bytes(id: u32) -> u64 {
        status(id).and_then(|status| status.vmrss).unwrap_or(0) << 10
    }

    /// Our own, with the lowest bit for signal 1.
    pub fn ignored_signals() -> u64 {
        status(std::process::id()).map_or(0, |status| status.sigign)
    }

    fn status(id: u32) -> Option<Status> {
        Process::new(id as i32).ok()?.status().ok()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn all() -> Vec<super::Entry> {
        Vec::new()
    }

    pub fn proportional_bytes(_: u32) -> u64 {
        0
    }

    pub fn is_alive(_: u32) -> bool {
        false
    }

    pub fn resident_bytes(_: u32) -> u64 {
        0
    }

    pub fn ignored_signals() -> u64 {
        0
    }
}
