//! `cargo xtask new`.

use super::say;
use crate::address::Address;
use crate::cases::{self, Case};
use crate::companion::{Listener, Stream, Task};
use crate::files::{self, shown};
use crate::interrupt;
use crate::problem::testdata::Folders;
use crate::problem::Metadata;
use crate::scaffold::{self, Template};
use anyhow::{bail, ensure, Context, Result};
use bundler::{Binary, Judge, Workspace};
use std::path::{Path, PathBuf};

const ONE_NAME: &str = "a NAME is for one; leave it out";

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true).args(["name", "listen", "from"]))]
pub struct Arguments {
    /// The crate's name: lower-case letters, digits and hyphens [default: a short one, such as cf1996g]
    name: Option<String>,
    /// Wait for Competitive Companion to send a problem or a contest
    #[arg(long, conflicts_with = "from")]
    listen: bool,
    /// Read Competitive Companion's JSON from a file
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// The loopback port to listen on; the default is one that the extension posts to
    #[arg(long, default_value_t = 10043, conflicts_with = "from")]
    port: u16,
    /// [default: the one at the problem's URL, or else generic]
    #[arg(long, value_name = "NAME")]
    judge: Option<String>,
    /// Start from a game on heaps, with its rules and its table of Grundy values
    #[arg(long, conflicts_with = "interactive")]
    heaps: bool,
    /// Start from a solution that talks to an interactor [default for a task that is interactive]
    #[arg(long)]
    interactive: bool,
}

impl Arguments {
    fn template(&self, is_interactive: bool) -> Template {
        match (self.heaps, self.interactive || is_interactive) {
            (true, _) => Template::Heaps,
            (false, true) => Template::Interactive,
            (false, false) => Template::Plain,
        }
    }
}

pub fn run(mut workspace: Workspace, arguments: &Arguments) -> Result<()> {
    if let Some(name) = &arguments.judge {
        workspace.judge(name)?;
    }
    if let (Some(name), None, false) = (&arguments.name, &arguments.from, arguments.listen) {
        return create_by_name(&mut workspace, name, arguments);
    }
    let mut take = |task: &Task| import(&mut workspace, task, arguments);
    match &arguments.from {
        Some(file) => {
            let tasks = Task::parse_all(&files::read_text(file)?)
                .with_context(|| format!("in {}", file.display()))?;
            ensure!(
                arguments.name.is_none() || tasks.len() == 1,
                "{} has {} problems, and {ONE_NAME}",
                file.display(),
                tasks.len()
            );
            tasks.iter().try_for_each(take)
        }
        None => {
            let listener = Listener::bind(arguments.port)?;
            let addresses: Vec<String> =
                listener.addresses.iter().map(ToString::to_string).collect();
            say(format_args!(
                "listening on {}; click Competitive Companion's button on a problem or contest",
                addresses.join(" and ")
            ))?;
            listener.take_batch(&mut |task: &Task| {
                ensure!(
                    arguments.name.is_none() || task.is_alone(),
                    "a whole contest came, and {ONE_NAME}"
                );
                take(task)
            })
        }
    }
}

fn create_by_name(workspace: &mut Workspace, name: &str, arguments: &Arguments) -> Result<()> {
    check_name(workspace, name)?;
    let metadata = Metadata {
        judge: Some(arguments.judge.clone().unwrap_or_else(|| Judge::generic().name.clone())),
        ..Metadata::default()
    };
    let (template, folder) = (arguments.template(false), testdata(workspace, name));
    interrupt::postponed(|| {
        scaffold::create(workspace, template, name, name, &metadata, || save_samples(&folder, &[]))
    })?;
    say(format_args!("created crates/{name}, a small working game to edit"))?;
    say(format_args!("its samples go in {}, as NAME.in and NAME.out", shown(&folder)))?;
    say(format_args!(
        "next: cargo xtask stress {name}; cargo xtask test {name}; cargo xtask bundle {name}"
    ))
}

fn check_name(workspace: &Workspace, name: &str) -> Result<()> {
    match scaffold::objection(workspace, name) {
        Some(why) => bail!("cannot call a problem `{name}`: {why}"),
        None => Ok(()),
    }
}

/// Adds a task's samples to its problem, which is created if there is none.
fn import(workspace: &mut Workspace, task: &Task, arguments: &Arguments) -> Result<()> {
    let address = task.address();
    let (known, home) = problem_at(workspace, &address)
        .map(|binary| (binary.name().to_owned(), Folders::of(&binary).home))
        .unzip();
    let name = match (&known, &arguments.name) {
        (Some(known), Some(name)) if known != name => {
            bail!("this problem is called `{known}` already; leave the name out")
        }
        (Some(known), _) => known.clone(),
        (None, Some(name)) => check_name(workspace, name).map(|()| name.clone())?,
        (None, None) => scaffold::free_name(workspace, &task.crate_name()),
    };
    let folder = home.unwrap_or_else(|| testdata(workspace, &name));
    let is_interactive = task.interactive == Some(true);
    let mut samples: Vec<(&str, &str)> = Vec::new();
    if !is_interactive {
        samples.extend(task.tests.iter().map(|sample| (&*sample.input, &*sample.output)));
    }
    let save = || save_samples(&folder, &samples);

    let added = if known.is_some() {
        interrupt::postponed(save)?
    } else {
        let at_url = &address.judge_in(workspace).unwrap_or(Judge::generic()).name;
        let limits = task.limits();
        let judge = arguments.judge.as_ref().unwrap_or(at_url).clone();
        let metadata = Metadata {
            judge: Some(judge.clone()),
            url: Some(task.url.clone()),
            time_limit_ms: limits.time_ms,
            memory_limit_mb: limits.memory_mb,
            input_file: file_name(task.input.as_ref(), &name, "input-file"),
            output_file: file_name(task.output.as_ref(), &name, "output-file"),
            ..Metadata::default()
        };
        let template = arguments.template(is_interactive);
        let added = interrupt::postponed(|| {
            scaffold::create(workspace, template, &name, &task.name, &metadata, save)
        })?;
        say(format_args!("created crates/{name} for {judge}"))?;
        limits.doubt.map(|doubt| say(format_args!("{name}: {doubt}"))).transpose()?;
        added
    };
    if is_interactive {
        return say(format_args!(
            "{name} is interactive, so its samples are dialogues and were not saved. To test it, write its `Toolbox::interactor`, or set the `interactor` key"
        ));
    }
    say(format_args!("{}: added {} of {} samples", shown(&folder), added.len(), samples.len()))
}

fn testdata(workspace: &Workspace, name: &str) -> PathBuf {
    workspace.root().join("testdata").join(name)
}

/// The problem at this address. Its title is its package's description.
fn problem_at<'a>(workspace: &'a Workspace, address: &Address) -> Option<Binary<'a>> {
    workspace.binaries().into_iter().find(|binary| {
        let title = binary.package.description.as_deref().unwrap_or_default();
        Metadata::url_of(binary)
            .is_some_and(|url| Address::new(url, title).is_same_problem(address))
    })
}

/// Saves all the cases or none, and returns those that are new.
fn save_samples(folder: &Path, samples: &[(&str, &str)]) -> Result<Vec<Case>> {
    std::fs::create_dir_all(folder)
        .with_context(|| format!("cannot create {}", folder.display()))?;
    let mut added: Vec<Case> = Vec::new();
    for (input, answer) in samples {
        let saved = cases::save(folder, "sample", input, Some(answer));
        let (case, is_new) = saved.inspect_err(|_| added.iter().for_each(Case::remove))?;
        if is_new {
            added.push(case);
        }
    }
    Ok(added)
}

fn file_name(stream: Option<&Stream>, problem: &str, key: &str) -> Option<String> {
    stream?.file().unwrap_or_else(|unusable| {
        eprintln!("warning: {problem} uses a file, but {unusable:?} is no plain name; set `{key}` yourself");
        None
    })
}
