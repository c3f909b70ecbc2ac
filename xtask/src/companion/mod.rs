//! Problems from the Competitive Companion browser extension. Every field is untrusted text.

mod limits;
mod server;
mod task;

pub use server::Listener;
pub use task::{Stream, Task};
