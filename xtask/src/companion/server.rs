//! Taking the extension's posts, on loopback only.

use super::task::{Sample, Task};
use crate::files::decode;
use anyhow::{ensure, Context, Result};
use std::collections::{HashMap, HashSet};
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, SocketAddr, TcpListener, TcpStream};
use std::sync::mpsc::{channel, Receiver, Sender};
use std::time::Duration;

/// A browser sends every cookie that any program on `localhost` has set.
const MAX_HEAD: u64 = 1 << 20;
const MAX_BODY: u64 = 8 << 20;
const SILENCE: Duration = Duration::from_secs(5);

pub struct Listener {
    pub addresses: Vec<SocketAddr>,
    posts: Receiver<Task>,
}

impl Listener {
    /// `localhost` may mean either loopback address, so it listens on both where the machine has both.
    pub fn bind(port: u16) -> Result<Self> {
        let busy = || format!("cannot listen on port {port}; --port chooses another");
        let mut sockets = vec![TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(busy)?];
        match TcpListener::bind((Ipv6Addr::LOCALHOST, sockets[0].local_addr()?.port())) {
            Ok(socket) => sockets.push(socket),
            Err(error) if error.kind() == ErrorKind::AddrInUse => {
                return Err(error).with_context(busy)
            }
            Err(_no_ipv6) => {}
        }
        let addresses = sockets.iter().map(TcpListener::local_addr).collect::<Result<_, _>>()?;
        let (sender, posts) = channel();
        for socket in sockets {
            let sender = sender.clone();
            std::thread::spawn(move || {
                for stream in socket.incoming().flatten() {
                    let sender = sender.clone();
                    std::thread::spawn(move || serve(&stream, &sender));
                }
            });
        }
        Ok(Self { addresses, posts })
    }

    /// Hands each task to `take`, until a whole batch has come. A bad request is reported and ignored.
    pub fn take_batch(self, take: &mut dyn FnMut(&Task) -> Result<()>) -> Result<()> {
        // By batch. A task that is sent twice counts once.
        let mut arrived: HashMap<String, HashSet<(String, String, Vec<Sample>)>> = HashMap::new();
        loop {
            let task = self.posts.recv()?;
            take(&task)?;
            let Some(batch) = task.batch else { return Ok(()) };
            let tasks = arrived.entry(batch.id).or_default();
            tasks.insert((task.url, task.name, task.tests));
            if tasks.len() >= batch.size {
                return Ok(());
            }
        }
    }
}

fn serve(mut stream: &TcpStream, posts: &Sender<Task>) -> Result<()> {
    stream.set_read_timeout(Some(SILENCE))?;
    let mut reader = BufReader::new(stream);
    // Browsers open connections that they never use.
    ensure!(!reader.fill_buf()?.is_empty());
    let task = read_task(&mut reader);
    let (status, text) = match &task {
        Ok(_) => ("200 OK", String::new()),
        Err(error) => {
            eprintln!("warning: ignored a request: {error:#}");
            ("400 Bad Request", format!("{error:#}\n"))
        }
    };
    let head = "Connection: close\r\nContent-Type: text/plain; charset=utf-8";
    let reply =
        format!("HTTP/1.1 {status}\r\n{head}\r\nContent-Length: {}\r\n\r\n{text}", text.len());
    // The extension hangs up after half a second, and its task still counts.
    let _ = stream.write_all(reply.as_bytes()).and_then(|()| stream.shutdown(Shutdown::Write));
    if let Ok(task) = task {
        posts.send(task)?;
    }
    // Closing with unread bytes would reset the connection, and lose the reply.
    std::io::copy(&mut reader.take(2 * MAX_BODY), &mut std::io::sink())?;
    Ok(())
}

fn read_task(reader: &mut impl BufRead) -> Result<Task> {
    let mut head: Vec<u8> = Vec::new();
    let (mut limited, mut lines) = (reader.take(MAX_HEAD), 0);
    while !head.ends_with(b"\n\r\n") && !head.ends_with(b"\n\n") {
        let read = limited.read_until(b'\n', &mut head).context("its headers end early")?;
        ensure!(limited.limit() > 0, "its headers are over {} MiB", MAX_HEAD >> 20);
        ensure!(read > 0, "its headers end early");
        lines += 1;
    }
    let mut headers = vec![httparse::EMPTY_HEADER; lines];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head).context("it is not HTTP")?;
    let header = |name: &str| {
        let found = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name));
        found.map(|header| decode(header.value))
    };
    ensure!(request.method == Some("POST"), "it is no POST");
    // Any web page can post to loopback, but the browser then names it.
    ensure!(
        header("Origin").is_none_or(|origin| origin.contains("-extension://")),
        "it comes from a web page, not from the extension"
    );
    let length = header("Content-Length").and_then(|length| length.parse::<u64>().ok());
    let length = length.context("it has no Content-Length")?;
    ensure!(length <= MAX_BODY, "its body is over {} MiB", MAX_BODY >> 20);
    let mut body: Vec<u8> = vec![0; length as usize];
    reader.read_exact(&mut body).context("its body ends early")?;
    serde_json::from_str(&decode(&body)).context("its body is no problem")
}
