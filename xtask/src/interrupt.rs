//! Leaving no process and no file behind when a signal ends us.

use anyhow::Result;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use tempfile::TempDir;

/// The process groups that are running. They are out of the terminal's reach.
///
/// The handler takes this lock and keeps it, so work that holds it is either done or not begun.
static GROUPS: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub fn running_groups() -> MutexGuard<'static, Vec<u32>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does something that a signal must not cut in half. It cannot run a job, or be nested.
pub fn postponed<T>(work: impl FnOnce() -> T) -> T {
    let _lock = running_groups();
    work()
}

/// Sets up the handler, and returns the folder that all temporary files go to from now on.
pub fn install() -> Result<TempDir> {
    let scratch = tempfile::Builder::new().prefix("xtask-").tempdir()?;
    // It fails only on a second call.
    let _ = tempfile::env::override_temp_dir(scratch.path());
    listen(scratch.path().to_owned())?;
    Ok(scratch)
}

#[cfg(unix)]
fn listen(scratch: PathBuf) -> Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    let mut wanted: Vec<i32> = vec![SIGINT, SIGQUIT, SIGTERM];
    if !crate::unix::is_under_nohup() {
        wanted.push(SIGHUP);
    }
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            clean_up_and_exit(&scratch, 128 + signal);
        }
    });
    Ok(())
}

#[cfg(not(unix))]
fn listen(scratch: PathBuf) -> Result<()> {
    Ok(ctrlc::set_handler(move || clean_up_and_exit(&scratch, 130))?)
}

fn clean_up_and_exit(scratch: &Path, status: i32) -> ! {
    let _groups = running_groups();
    // Moved first, so that the other threads can start no more compilers in it.
    let moved = scratch.with_extension("old");
    let _ = std::fs::rename(scratch, &moved);
    #[cfg(unix)]
    crate::unix::end_all(&_groups);
    for folder in [&moved, scratch] {
        // One of the two is not there.
        let _ = std::fs::remove_dir_all(folder);
    }
    std::process::exit(status)
}
