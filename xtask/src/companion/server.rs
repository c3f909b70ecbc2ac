//! Just enough HTTP to take the extension's posts, on loopback only.

use super::{Sample, Task};
use crate::commands::say;
use crate::files::decode;
use anyhow::{bail, ensure, Context, Result};
use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::mpsc::{channel, Sender};
use std::time::Duration;

const MAX_HEAD: u64 = 16 << 10;
const MAX_BODY: usize = 8 << 20;
const SILENCE: Duration = Duration::from_secs(5);

/// Hands each task to `take`, until a whole batch has come. A bad request is reported and ignored.
pub fn listen(port: u16, take: &mut dyn FnMut(&Task) -> Result<()>) -> Result<()> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}; --port chooses another"))?;
    say(format_args!(
        "listening on {}; click Competitive Companion's button on a problem or contest",
        listener.local_addr()?
    ))?;
    let (sender, posts) = channel();
    std::thread::spawn(move || accept_all(&listener, &sender));

    // By batch. A task that is sent twice counts once.
    let mut arrived: HashMap<String, HashSet<(String, String, Vec<Sample>)>> = HashMap::new();
    loop {
        let (task, mut stream) = posts.recv()??;
        let result = take(&task);
        respond(&mut stream, if result.is_ok() { "200 OK" } else { "500 Internal Server Error" });
        result?;
        let Some(batch) = task.batch else { return Ok(()) };
        let tasks = arrived.entry(batch.id).or_default();
        tasks.insert((task.url, task.name, task.tests));
        if tasks.len() >= batch.size {
            return Ok(());
        }
    }
}

/// Reads each request on a thread of its own, so that a slow client holds up no other.
fn accept_all(listener: &TcpListener, posts: &Sender<std::io::Result<(Task, TcpStream)>>) {
    // Sending fails only once the batch is complete.
    for stream in listener.incoming() {
        let mut stream = match stream {
            Ok(stream) => stream,
            Err(error) if error.kind() == ErrorKind::ConnectionAborted => continue,
            Err(error) => return drop(posts.send(Err(error))),
        };
        let posts = posts.clone();
        std::thread::spawn(move || match read_task(&stream) {
            Ok(task) => drop(posts.send(Ok((task, stream)))),
            Err(error) => {
                eprintln!("warning: ignored a request: {error:#}");
                let is_too_large = error.is::<TooLarge>();
                respond(
                    &mut stream,
                    if is_too_large { "413 Content Too Large" } else { "400 Bad Request" },
                );
            }
        });
    }
}

#[derive(Debug)]
struct TooLarge;

impl std::fmt::Display for TooLarge {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "its body is over {} MiB", MAX_BODY >> 20)
    }
}

fn read_task(mut stream: &TcpStream) -> Result<Task> {
    stream.set_read_timeout(Some(SILENCE))?;
    let mut reader = BufReader::new(stream).take(MAX_HEAD);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        ensure!(reader.read_until(b'\n', &mut head)? > 0, "its headers do not end");
    }
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let header = |name: &str| {
        request
            .headers
            .iter()
            .find(|header| header.name.eq_ignore_ascii_case(name))
            .map(|header| decode(header.value))
    };
    ensure!(request.method == Some("POST"), "it is no POST");
    // Any web page can post to loopback, but the browser then names it.
    ensure!(
        header("origin").is_none_or(|origin| origin.contains("-extension://")),
        "it comes from a web page, not from the extension"
    );
    let length: usize = header("content-length")
        .and_then(|length| length.parse().ok())
        .context("it has no Content-Length")?;
    if length > MAX_BODY {
        bail!(TooLarge);
    }
    if header("expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; length];
    reader.into_inner().read_exact(&mut body).context("its body ends early")?;
    serde_json::from_str(&decode(&body)).context("its body is no problem")
}

fn respond(stream: &mut TcpStream, status: &str) {
    // The extension does not wait for the reply.
    let _ = stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    );
}
