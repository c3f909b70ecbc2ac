//! Signs of life on stderr, drawn only if that is a terminal.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn spinner() -> MutexGuard<'static, Option<ProgressBar>> {
    SPINNER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn bar(steps: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} {wide_msg}")?;
    Ok(ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// Shows a spinner with `message` during `work`, unless one is showing already.
pub fn while_doing<T>(message: String, work: impl FnOnce() -> T) -> T {
    if spinner().is_some() {
        return work();
    }
    let own = ProgressBar::new_spinner().with_message(message);
    own.enable_steady_tick(Duration::from_millis(100));
    *spinner() = Some(own.clone());
    let result = work();
    *spinner() = None;
    own.finish_and_clear();
    result
}

/// Changes the spinner's message.
pub fn describe(message: String) {
    if let Some(spinner) = &*spinner() {
        spinner.set_message(message);
    }
}

/// Keeps the spinner out of the way of `print`.
pub fn interject(print: impl FnOnce()) {
    match &*spinner() {
        Some(spinner) => spinner.suspend(print),
        None => print(),
    }
}
