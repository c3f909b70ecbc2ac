//! `prove` and `guess` for games and tables on lists, and for any other that is no plain table.

mod game;
mod table;
mod words;

pub use game::{formula, guess_game, prove};
pub use table::guess_table;
