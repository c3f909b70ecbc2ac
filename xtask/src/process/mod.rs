//! Running a program under a time limit, with a bound on the output that is kept.

#[cfg(unix)]
pub mod unix;

use crate::files::decode;
use anyhow::{Context, Result};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{channel, Receiver};
use std::sync::Mutex;
use std::time::{Duration, Instant};

const DEFAULT_OUTPUT_LIMIT: u64 = 64 << 20;
const STDERR_LIMIT: u64 = 4096;

/// The children that are running. On Unix they are out of the terminal's reach.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

pub fn stop_children_on_interrupt() -> Result<()> {
    Ok(ctrlc::set_handler(|| {
        #[cfg(unix)]
        RUNNING
            .lock()
            .iter()
            .flat_map(|running| running.iter())
            .for_each(|&child| unix::kill_group(child));
        std::process::exit(130);
    })?)
}

#[derive(Clone, Copy)]
pub enum End {
    Exited(ExitStatus),
    TimedOut,
    /// Stopped for printing too much.
    Flooded,
}

pub struct Outcome {
    pub end: End,
    pub stdout: String,
    /// Its start.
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

    pub fn memory_text(&self) -> String {
        self.peak_memory.map_or_else(
            || "-".into(),
            |bytes| format!("{:.1} MiB", bytes as f64 / f64::from(1 << 20)),
        )
    }
}

#[derive(Clone)]
pub struct Job<'a> {
    words: Vec<OsString>,
    input: Option<&'a Path>,
    time_limit: Duration,
    output_limit: u64,
    #[cfg_attr(not(unix), allow(dead_code))]
    has_large_stack: bool,
}

impl<'a> Job<'a> {
    pub fn new(program: impl AsRef<OsStr>, time_limit: Duration) -> Self {
        let words = vec![program.as_ref().to_owned()];
        Self {
            words,
            input: None,
            time_limit,
            output_limit: DEFAULT_OUTPUT_LIMIT,
            has_large_stack: false,
        }
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        self.words.extend(arguments.into_iter().map(|word| word.as_ref().to_owned()));
        self
    }

    pub fn reading(self, input: &'a Path) -> Self {
        Self { input: Some(input), ..self }
    }

    /// Bounds the output by what a right answer could take.
    pub fn expecting(self, answer: &str) -> Self {
        Self { output_limit: 4 * answer.len() as u64 + (1 << 20), ..self }
    }

    /// Takes effect when it is measured.
    pub fn with_large_stack(self) -> Self {
        Self { has_large_stack: true, ..self }
    }

    /// Runs it, and also takes its CPU time and peak memory where the system tells them.
    pub fn measure(&self) -> Result<Outcome> {
        #[cfg(unix)]
        return unix::measure(self);
        #[cfg(not(unix))]
        self.run()
    }

    pub fn run(&self) -> Result<Outcome> {
        let mut command = Command::new(&self.words[0]);
        let open = |path: &Path| {
            File::open(path).with_context(|| format!("cannot read {}", path.display()))
        };
        command
            .args(&self.words[1..])
            .stdin(self.input.map(open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let start = Instant::now();
        let spawned = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
        let mut child =
            spawned.with_context(|| format!("cannot run `{}`", self.words[0].to_string_lossy()))?;
        RUNNING.lock().iter_mut().for_each(|running| running.push(child.id()));

        let stdout =
            capture(child.stdout.take().context("no stdout")?, self.output_limit + 1, false);
        let stderr = capture(child.stderr.take().context("no stderr")?, STDERR_LIMIT, true);
        let stdout = stdout.recv_timeout(self.time_limit).ok();
        let end = match &stdout {
            None => End::TimedOut,
            Some(bytes) if bytes.len() as u64 > self.output_limit => End::Flooded,
            Some(_) => wait_until(&mut child, start + self.time_limit)?,
        };
        let time = start.elapsed();
        stop(&mut child)?;
        let stderr = stderr.recv_timeout(Duration::from_secs(1)).unwrap_or_default();
        Ok(Outcome {
            end,
            stdout: decode(&stdout.unwrap_or_default()),
            stderr: decode(&stderr),
            time,
            peak_memory: None,
        })
    }
}

/// Sends up to `limit` bytes of a stream: at once, or if `drains`, after reading past the rest.
fn capture(mut stream: impl Read + Send + 'static, limit: u64, drains: bool) -> Receiver<Vec<u8>> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || {
        let mut bytes = Vec::new();
        // A stream that breaks has simply ended, and nobody may be waiting any more.
        let _ = stream.by_ref().take(limit).read_to_end(&mut bytes);
        let _ = drains.then(|| std::io::copy(&mut stream, &mut std::io::sink()));
        let _ = sender.send(bytes);
    });
    receiver
}

fn wait_until(child: &mut Child, deadline: Instant) -> Result<End> {
    loop {
        match child.try_wait()? {
            Some(status) => return Ok(End::Exited(status)),
            None if Instant::now() >= deadline => return Ok(End::TimedOut),
            None => std::thread::sleep(Duration::from_micros(100)),
        }
    }
}

/// Ends the child, and on Unix whatever it started.
fn stop(child: &mut Child) -> Result<()> {
    #[cfg(unix)]
    unix::kill_group(child.id());
    child.kill()?;
    child.wait()?;
    RUNNING.lock().iter_mut().for_each(|running| running.retain(|&id| id != child.id()));
    Ok(())
}
