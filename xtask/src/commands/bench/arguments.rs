//! The command line of `bench`.

use crate::commands::seconds;
use std::time::Duration;

#[derive(clap::Args)]
pub struct Arguments {
    /// [default: all, the examples and the octal games]
    #[arg(value_name = "PROBLEM")]
    pub problems: Vec<String>,
    /// Measure the file to submit instead of Cargo's build
    #[arg(long)]
    pub bundled: bool,
    /// Only the workloads whose full name contains this, such as `star`, `search`, `example` or `octal`
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    pub only: String,
    /// How many times to run each side
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u16).range(1..))]
    pub runs: u16,
    /// Stop a baseline after this long, and do not repeat it once its runs add up to this
    #[arg(long, value_name = "SECONDS", default_value = "15", value_parser = seconds)]
    pub cap: Duration,
}
