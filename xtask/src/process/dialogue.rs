//! A solver and an interactor, joined by pipes that we listen in on.

use super::capture::{each_chunk, lock};
use super::job::Job;
use super::outcome::{End, Outcome};
use super::running::Running;
use anyhow::Result;
use std::collections::VecDeque;
use std::io::Write;
use std::process::{ChildStdin, ChildStdout, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::time::Instant;

const LINES_KEPT: usize = 12;
const BYTES_KEPT_PER_LINE: usize = 400;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Solver,
    Interactor,
}

pub struct Dialogue {
    pub solver: Outcome,
    pub interactor: Outcome,
    /// Who stopped talking for good first. The other may have failed only because of that.
    pub first_to_leave: Option<Speaker>,
    pub last_lines: Vec<(Speaker, String)>,
}

struct Log {
    lines: VecDeque<(Speaker, Vec<u8>)>,
    is_line_open: bool,
    first_to_leave: Option<Speaker>,
}

impl Log {
    fn record(&mut self, speaker: Speaker, chunk: &[u8]) {
        for piece in chunk.split_inclusive(|&byte| byte == b'\n') {
            match self.lines.back_mut() {
                Some((last, line)) if self.is_line_open && *last == speaker => {
                    line.extend(piece.iter().take(BYTES_KEPT_PER_LINE.saturating_sub(line.len())));
                }
                _ => self
                    .lines
                    .push_back((speaker, piece[..piece.len().min(BYTES_KEPT_PER_LINE)].to_vec())),
            }
            self.is_line_open = !piece.ends_with(b"\n");
            if self.lines.len() > LINES_KEPT {
                self.lines.pop_front();
            }
        }
    }
}

/// Runs both until they end, the solver's time on the clock is up, or the interactor ends with a
/// status that `objects`. Once the solver has ended, the interactor has its own limit to decide in.
pub fn hold(
    solver_job: &Job,
    interactor_job: &Job,
    objects: &dyn Fn(ExitStatus) -> bool,
) -> Result<Dialogue> {
    let mut interactor = Running::start(interactor_job, Stdio::piped())?;
    let mut solver = Running::start(solver_job, Stdio::piped())?;
    let log = Arc::new(Mutex::new(Log {
        lines: VecDeque::new(),
        is_line_open: false,
        first_to_leave: None,
    }));
    relay(Speaker::Solver, solver.take_stdout()?, interactor.take_stdin()?, &log);
    relay(Speaker::Interactor, interactor.take_stdout()?, solver.take_stdin()?, &log);

    let solver_end = loop {
        if let Some(status) = solver.poll()? {
            break End::Exited(status);
        }
        if interactor.poll()?.is_some_and(objects) || solver.elapsed() >= solver_job.time_limit {
            break End::TimedOut;
        }
        solver.pause();
    };

    let solver_left = Instant::now();
    let interactor_end = loop {
        if let Some(status) = interactor.poll()? {
            break End::Exited(status);
        } else if solver_end == End::TimedOut || solver_left.elapsed() >= interactor_job.time_limit
        {
            break End::TimedOut;
        }
        interactor.pause();
    };

    let first_to_leave = lock(&log).first_to_leave;
    let interactor = interactor.into_outcome(interactor_end)?;
    let solver = solver.into_outcome(solver_end)?;
    let as_text = |(speaker, line): (Speaker, Vec<u8>)| {
        (speaker, String::from_utf8_lossy(&line).trim_end().to_owned())
    };
    let last_lines = lock(&log).lines.drain(..).map(as_text).collect();
    Ok(Dialogue { solver, interactor, first_to_leave, last_lines })
}

fn relay(speaker: Speaker, from: ChildStdout, mut to: ChildStdin, log: &Arc<Mutex<Log>>) {
    let log = Arc::clone(log);
    std::thread::spawn(move || {
        each_chunk(from, |chunk| {
            lock(&log).record(speaker, chunk);
            // Talking to a side that has gone is no fault in itself.
            let _ = to.write_all(chunk);
        });
        // Noted before the other side can see its input end.
        lock(&log).first_to_leave.get_or_insert(speaker);
        drop(to);
    });
}
