//! Reading a child's stream in the background, and keeping a bounded part of it.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{channel, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// A process that has left its group can hold a pipe open after the program has ended.
const GRACE: Duration = Duration::from_secs(1);

pub struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    ended: Receiver<()>,
}

impl Capture {
    /// Keeps the first `limit` bytes.
    pub fn start_of(stream: impl Read + Send + 'static, limit: usize) -> Self {
        Self::new(stream, move |bytes| bytes.truncate(limit))
    }

    /// Keeps at least the last `limit` bytes.
    pub fn end_of(stream: impl Read + Send + 'static, limit: usize) -> Self {
        Self::new(stream, move |bytes| {
            if bytes.len() > 2 * limit {
                bytes.drain(..bytes.len() - limit);
            }
        })
    }

    fn new(
        stream: impl Read + Send + 'static,
        trim: impl Fn(&mut Vec<u8>) + Send + 'static,
    ) -> Self {
        let (sender, ended) = channel::<()>();
        let bytes: Arc<Mutex<Vec<u8>>> = Arc::default();
        let shared = Arc::clone(&bytes);
        std::thread::spawn(move || {
            each_chunk(stream, |chunk| {
                let mut bytes = lock(&shared);
                bytes.extend_from_slice(chunk);
                trim(&mut bytes);
            });
            drop(sender);
        });
        Self { bytes, ended }
    }

    pub fn len(&self) -> usize {
        lock(&self.bytes).len()
    }

    /// What was kept, once the program has ended.
    pub fn finish(&self) -> Vec<u8> {
        // Nothing is ever sent: this returns when the reader has gone.
        let _ = self.ended.recv_timeout(GRACE);
        std::mem::take(&mut lock(&self.bytes))
    }
}

/// Hands over what a stream brings as soon as it arrives. A stream that breaks has ended.
pub fn each_chunk(mut stream: impl Read, mut take: impl FnMut(&[u8])) {
    let mut buffer: Vec<u8> = vec![0; 1 << 16];
    loop {
        match stream.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => return,
            Ok(count) => take(&buffer[..count]),
        }
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
