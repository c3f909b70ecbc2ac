//! Octal games, subtraction games and Grundy's game, which the library tabulates far faster than rules.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod game;
mod tabulate;

pub use game::{is_game_name, NamedGame};
pub use tabulate::USUAL_LIMIT;
