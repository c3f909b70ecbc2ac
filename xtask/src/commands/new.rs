//! `cargo xtask new`.

use super::say;
use crate::cases::Case;
use crate::companion::{self, url, Task};
use crate::files::{self, shown};
use crate::problem::{Metadata, Problem};
use crate::scaffold;
use anyhow::{bail, Context, Result};
use bundler::{Judge, Workspace};
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).args(["name", "listen", "from"]))]
pub struct Arguments {
    /// The crate's name: lower-case letters, digits and hyphens
    name: Option<String>,
    /// Wait for Competitive Companion to send a problem or a contest
    #[arg(long)]
    listen: bool,
    /// Read Competitive Companion's JSON from a file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The loopback port to listen on; the default is one that the extension posts to
    #[arg(long, default_value_t = 10043, conflicts_with_all = ["name", "from"])]
    port: u16,
    /// [default: the one at the problem's URL, or else generic]
    #[arg(long, value_name = "NAME", value_parser = Judge::named)]
    judge: Option<&'static Judge>,
}

pub fn run(mut workspace: Workspace, arguments: &Arguments) -> Result<()> {
    if let Some(name) = &arguments.name {
        if let Some(why) = scaffold::objection(&workspace, name) {
            bail!("cannot call a problem `{name}`: {why}");
        }
        let metadata = Metadata {
            judge: Some(arguments.judge.unwrap_or(Judge::generic()).name.clone()),
            ..Metadata::default()
        };
        scaffold::create(&mut workspace, name, name, &metadata)?;
        let (input, answer) = scaffold::EXAMPLE;
        let (case, _) =
            Case::save(&workspace.root().join("testdata").join(name), "example", input, answer)?;
        say(format_args!(
            "created crates/{name}, a small working game to edit; delete its case, {}, when the rules change",
            shown(&case.input)
        ))?;
        return say(format_args!(
            "next: cargo xtask test {name}; cargo xtask stress {name}; cargo xtask bundle {name}"
        ));
    }
    let mut take = |task: Task| import(&mut workspace, &task, arguments.judge);
    match &arguments.from {
        Some(file) => {
            let tasks = Task::parse_all(&files::read_text(file)?)
                .with_context(|| format!("in {}", file.display()))?;
            tasks.into_iter().try_for_each(take)
        }
        None => companion::listen(arguments.port, &mut take),
    }
}

/// Adds a task's samples to the problem at its URL, which is created if there is none.
fn import(workspace: &mut Workspace, task: &Task, judge: Option<&Judge>) -> Result<()> {
    let is_it = |problem: &&Problem<'_>| {
        problem.metadata.url.as_deref().is_some_and(|own| url::same_problem(own, &task.url))
    };
    let known = Problem::select(workspace, &[])?
        .iter()
        .find(is_it)
        .map(|problem| problem.name().to_owned());
    let name = match known {
        Some(name) => name,
        None => {
            let name = scaffold::free_name(workspace, &task.crate_name());
            let judge =
                judge.or_else(|| Judge::at_host(&url::host(&task.url))).unwrap_or(Judge::generic());
            let metadata = Metadata {
                judge: Some(judge.name.clone()),
                url: Some(task.url.clone()),
                time_limit_ms: whole(task.time_limit),
                memory_limit_mb: whole(task.memory_limit),
                ..Metadata::default()
            };
            scaffold::create(workspace, &name, &task.name, &metadata)?;
            say(format_args!("created crates/{name} for {}", judge.name))?;
            name
        }
    };
    if task.interactive == Some(true) {
        eprintln!("warning: {name} is interactive, so its samples cannot be run as test cases");
    }
    let folder = workspace.root().join("testdata").join(&name);
    std::fs::create_dir_all(&folder)?;
    let mut added = 0;
    for sample in &task.tests {
        added += usize::from(Case::save(&folder, "sample", &sample.input, &sample.output)?.1);
    }
    say(format_args!("{}: added {added} of {} samples", shown(&folder), task.tests.len()))
}

fn whole(limit: Option<f64>) -> Option<u32> {
    limit.filter(|&limit| limit > 0.0).map(|limit| limit.ceil() as u32)
}
