//! How a program ended.

use std::process::ExitStatus;
use std::time::Duration;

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
        let is_fault = status.code() == Some(super::windows::STACK_OVERFLOW);
        is_fault || (!status.success() && self.stderr.contains("has overflowed its stack"))
    }

    pub fn memory_text(&self) -> String {
        self.peak_memory.map_or_else(
            || "-".into(),
            |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        )
    }
}
