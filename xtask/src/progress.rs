//! Signs of life on stderr, drawn only if that is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::time::Duration;

static IS_SPINNING: AtomicBool = AtomicBool::new(false);

pub fn bar(steps: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    Ok(ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Shows a spinner with `message` during `work`, unless one is showing already.
pub fn while_doing<T>(message: String, work: impl FnOnce() -> T) -> T {
    if IS_SPINNING.swap(true, SeqCst) {
        return work();
    }
    let spinner = ProgressBar::new_spinner().with_message(message);
    spinner.enable_steady_tick(Duration::from_millis(100));
    let result = work();
    spinner.finish_and_clear();
    IS_SPINNING.store(false, SeqCst);
    result
}
