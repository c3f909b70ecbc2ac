//! Colour and progress. Both show only on a terminal.

use clap::builder::styling::{AnsiColor, Style};
use grundy_engine::{Observer, Response, Text, Tone};
use indicatif::{ProgressBar, ProgressStyle};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

/// Shorter work shows no progress.
const QUICK: Duration = Duration::from_millis(300);
const COLOURS: [AnsiColor; 5] =
    [AnsiColor::Blue, AnsiColor::Green, AnsiColor::Yellow, AnsiColor::Magenta, AnsiColor::Cyan];

/// Runs a task that says now and then what it is doing, and what it has found so far.
pub fn with_spinner<T>(task: impl FnOnce(Observer, &dyn Fn(Response)) -> T) -> T {
    let style = ProgressStyle::with_template("{prefix}{spinner} {msg}, {elapsed}")
        .expect("the template is valid");
    let spinner = ProgressBar::new_spinner().with_style(style);
    let (shown, is_hidden) = (spinner.clone(), spinner.is_hidden());
    let so_far = |response: Response| {
        spinner.set_prefix(format!("so far: {}\n", response.text.to_string().trim_end()))
    };
    let observer: Observer = Arc::new(move |activity| {
        if !is_hidden && shown.elapsed() > QUICK {
            shown.set_message(activity.to_owned());
            shown.tick();
        }
        ControlFlow::Continue(())
    });
    let result = task(observer, &so_far);
    spinner.finish_and_clear();
    result
}

/// `out` strips the colour unless it is a terminal.
pub fn paint(out: &mut impl Write, text: &Text) -> io::Result<()> {
    text.0.iter().try_for_each(|(tone, piece)| {
        let style = match tone {
            Tone::Plain | Tone::Formula | Tone::Verdict(_) => Style::new(),
            Tone::Faint => AnsiColor::BrightBlack.on_default(),
            Tone::Marked => AnsiColor::Red.on_default().bold(),
            Tone::Value(value) => {
                COLOURS[((value.unsigned_abs() - 1) % COLOURS.len() as u64) as usize].on_default()
            }
        };
        write!(out, "{style}{piece}{style:#}")
    })
}
