//! Everything that the `grundy` command and the page do, as one call from a [`Request`] to a [`Response`].
//!
//! ```
//! use grundy_engine::{answer, Request, Source, Verb};
//! use std::{ops::ControlFlow, sync::Arc};
//!
//! let request = Request::new(Verb::Prove { claim: None, emit: Vec::new() }, Source::Game("sub:1..3".into()));
//! let response = answer(&request, Arc::new(|_| ControlFlow::Continue(())), &|_| {})?;
//! assert!(response.is_settled && response.text.to_string().starts_with("f(n) = n % 4\n"));
//! # Ok::<(), grundy_engine::Error>(())
//! ```
//!
//! It reads no file and no clock, and writes nowhere.

mod chosen;
mod details;
mod drawn;
mod game;
mod heaps;
mod numbers;
mod pattern;
mod pictures;
mod reader;
mod request;
mod response;
mod subject;
mod survey;
mod text;
mod typed;
mod verbs;

pub use details::*;
pub use drawn::*;
pub use grundy_formula::{Language, TextError};
pub use grundy_prove::Reason;
pub use grundy_rules::{Goal, Observer, Payoff, Side};
pub use heaps::is_game_name;
pub use numbers::{whole_number, Integer};
pub use reader::{Align, Labels, Layout};
pub use request::{Request, Source, Verb};
pub use response::{Code, Error, Input, Response};
pub use text::{Standing, Text, Tone};
pub use verbs::answer;
