//! The `grundy` command: arguments, files and the terminal. `grundy-engine` does the rest.

mod arguments;
mod files;
mod terminal;

use anyhow::{anyhow, Result};
use arguments::{Arguments, Choice, Command, Format, Question};
use clap::Parser;
use grundy_engine::{
    answer, is_game_name, Details, Error, Goal, Input, Request, Response, Source, Verb,
};
use itertools::Itertools;
use std::io::{BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A command line, in the same form for every verb.
struct Job {
    verb: Verb,
    game: String,
    choice: Choice,
    format: Format,
    svg: Option<PathBuf>,
}

fn main() -> ExitCode {
    let Arguments { command, budget } = Arguments::parse();
    let is_broken_pipe = |error: &std::io::Error| error.kind() == ErrorKind::BrokenPipe;
    match run(job(command), budget) {
        Ok(is_settled) => ExitCode::from(u8::from(!is_settled)),
        Err(error) if error.downcast_ref().is_some_and(is_broken_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn job(command: Command) -> Job {
    let plain = |verb: Verb, game: String, choice: Choice, format: Format| Job {
        verb,
        game,
        choice,
        format,
        svg: None,
    };
    match command {
        Command::Prove { game, question, claim, format } => plain(
            Verb::Prove { claim, emit: Vec::from_iter(format.emit) },
            game,
            Choice::of(question),
            format,
        ),
        Command::Values { game, choice, to } => {
            plain(Verb::Values { to }, game, choice, Format::default())
        }
        Command::Period { game, choice, limit, format } => plain(
            Verb::Period { limit: limit.limit, emit: Vec::from_iter(format.emit) },
            game,
            choice,
            format,
        ),
        Command::Guess { game, choice, to, format } => {
            plain(Verb::Guess { to, emit: Vec::from_iter(format.emit) }, game, choice, format)
        }
        Command::Table { game, choice, limit, to, svg } => {
            let verb = Verb::Table { limit, to, svg: svg.is_some() };
            Job { svg, ..plain(verb, game, choice, Format::default()) }
        }
        Command::Solve { game, positions, limit, winner, json } => {
            let (parameters, positions) = rejoined(positions).partition(|word| word.contains('='));
            let choice = Choice::of(Question { parameters, winner });
            plain(
                Verb::Solve { positions, limit: limit.limit },
                game,
                choice,
                Format { json, emit: None },
            )
        }
    }
}

/// The shell takes `a=[3, 1, 2]` for three words.
fn rejoined(words: Vec<String>) -> impl Iterator<Item = String> {
    words.into_iter().coalesce(|word, next| {
        let is_open = word.matches('[').count() > word.matches(']').count();
        if is_open && !next.contains('=') {
            Ok(format!("{word} {next}"))
        } else {
            Err((word, next))
        }
    })
}

/// Returns whether the question is settled.
fn run(Job { verb, game, choice, format, svg }: Job, budget: Option<u64>) -> Result<bool> {
    // A game's name wins over a file of that name, except where a file is the usual source.
    let prefers_file = matches!(verb, Verb::Prove { .. } | Verb::Guess { .. });
    let path = Path::new(&game);
    let is_file = game == "-" || (path.exists() && (prefers_file || !is_game_name(&game)));
    if let Some(svg) = svg.as_ref().filter(|_| is_file) {
        files::ensure_apart(path, svg)?;
    }
    let request = Request {
        verb,
        source: if is_file {
            Source::Text(files::read_text(path)?)
        } else {
            Source::Game(game.clone())
        },
        goal: if choice.question.winner { Goal::Winner } else { Goal::Values },
        layout: choice.layout(),
        parameters: choice.question.parameters,
        kind: choice.kind,
        budget,
    };
    let response = terminal::with_spinner(|observer, so_far| answer(&request, observer, so_far))
        .map_err(|error| match error {
            Error::Text { input: Input::Source, .. } if is_file => anyhow!("{game}: {error}"),
            _ => error.into(),
        })?;
    if let Some((path, picture)) = svg.zip(response.svg.as_ref()) {
        files::save(picture, &path)?;
    }
    print(&response, &format)?;
    Ok(response.is_settled)
}

fn print(response: &Response, format: &Format) -> Result<()> {
    let out = &mut BufWriter::new(anstream::stdout().lock());
    let code = response.code.first();
    let function = code
        .map(|code| code.text.as_deref().map_err(|problem| anyhow!("{problem}")))
        .transpose()?;
    let warning = code.and_then(|code| code.warning.as_ref());
    response.remarks.iter().chain(warning).for_each(|remark| eprintln!("{remark}"));
    if format.json {
        writeln!(out, "{}", serde_json::to_string(&response.details)?)?;
    } else if format.emit.is_some() {
        // Whatever reads the code gets nothing else.
        write!(out, "{}", function.unwrap_or_default())?;
        if !response.is_settled {
            terminal::paint(&mut anstream::stderr(), &response.text)?;
        }
    } else if let Details::Values(values) = &response.details {
        write!(out, "{values}")?;
    } else {
        terminal::paint(out, &response.text)?;
    }
    Ok(out.flush()?)
}
