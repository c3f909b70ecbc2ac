//! The GAME argument.

use anyhow::{bail, Context, Result};
use grundy::heap::{Analysis, GrundysGame, HeapGame, Octal, Subtraction};
use indicatif::{ProgressBar, ProgressStyle};
use itertools::Itertools;
use std::sync::Arc;
use std::time::{Duration, Instant};

const NAMES: [(&str, &str); 6] = [
    ("kayles", "0.77"),
    ("dawson", "0.07"),
    ("dawson-kayles", "0.07"),
    ("dawson-chess", "0.137"),
    ("officers", "0.6"),
    ("treblecross", "0.007"),
];

/// Shorter runs show no progress bar.
const QUICK: Duration = Duration::from_millis(300);

#[derive(Clone)]
pub struct Game {
    /// Only letters, digits and plain punctuation, so it is safe in code and in markup.
    pub title: String,
    pub rules: Arc<dyn HeapGame + Send + Sync>,
}

impl Game {
    pub fn parse(text: &str) -> Result<Self> {
        let name = text.trim().to_ascii_lowercase();
        let (title, rules): (String, Arc<dyn HeapGame + Send + Sync>) = if let Some(set) =
            name.strip_prefix("sub:")
        {
            let takes = set.split([',', ' ']).filter(|take| !take.is_empty());
            let takes: Vec<u64> = takes
                .map(|take| {
                    take.parse().ok().with_context(|| format!("`{take}` is no number of counters"))
                })
                .collect::<Result<_>>()?;
            (format!("sub:{}", takes.iter().format(",")), Arc::new(Subtraction::new(takes)?))
        } else if let Some((_, code)) = NAMES.iter().find(|(known, _)| *known == name) {
            (format!("{name} ({code})"), Arc::new(Octal::new(code)?))
        } else if name == "grundy" {
            ("Grundy's game".into(), Arc::new(GrundysGame))
        } else if name.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
            (name.clone(), Arc::new(Octal::new(&name)?))
        } else {
            let names = NAMES.iter().map(|(name, _)| name).format(", ");
            bail!("`{text}` is no game; give an octal code such as 0.137, a set such as sub:1,3,4, or one of: {names}, grundy")
        };
        Ok(Self { title, rules })
    }

    /// Computes up to heap `limit`, showing progress if that takes a while on a terminal.
    pub fn analyse(&self, limit: usize) -> Result<Analysis> {
        let style = ProgressStyle::with_template(
            "{bar:30} heap {human_pos} of at most {human_len}, {elapsed}",
        )?;
        let (bar, start) = (ProgressBar::new(limit as u64).with_style(style), Instant::now());
        let analysis = self.rules.analyse(limit, &mut |done| {
            if start.elapsed() > QUICK {
                bar.set_position(done as u64);
            }
        });
        bar.finish_and_clear();
        Ok(analysis?)
    }
}
