//! The command line of `stress`.

use crate::commands::seconds;
use crate::problem::Selection;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    pub problem: String,
    #[command(flatten)]
    pub selection: Selection,
    /// How many files of cases to try, from small to large
    #[arg(long, value_name = "N", default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    pub rounds: u32,
    /// [default: a new one each time]
    #[arg(long, value_name = "S")]
    pub seed: Option<u64>,
    /// Run the file to submit instead of Cargo's build
    #[arg(long)]
    pub bundled: bool,
    /// Take each input from this program, which is given a seed and a size from 1 to 100
    #[arg(long, value_name = "COMMAND")]
    pub generator: Option<String>,
    /// Compare with this program instead of the brute force; no shell is involved
    #[arg(long, value_name = "COMMAND")]
    pub against: Option<String>,
    /// Whose cfgs and stack to use, and whom to bundle for [default: the problem's own]
    #[arg(long, value_name = "NAME")]
    pub judge: Option<String>,
    /// For the solver [default: the problem's own, or else 2]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
}
