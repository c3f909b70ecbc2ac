//! Impartial games: values, proved periods and winning moves.
//!
//! Unless an item says otherwise, play is normal: the player who cannot move loses.
//!
//! | The game is | Use |
//! |---|---|
//! | anything finite that a closure can describe | [`search`] |
//! | a list of moves that may have cycles | [`loopy`] |
//! | played on heaps, which may split | [`heap`] |
//! | a classic | [`nim`], [`misere`], [`moore`], [`take_range`], [`staircase`], [`wythoff`], [`fibonacci`], [`hackenbush`] |
//! | coin turning in two dimensions | [`nim_product`] |
//!
//! ```
//! use grundy::heap::{HeapGame, Octal};
//!
//! let kayles = Octal::new("0.77")?;
//! let values = kayles.prove(1000)?;
//! assert_eq!((values.period().preperiod, values.period().length), (71, 12));
//! assert!((values.value(1_000_000_000_000) ^ values.value(5)).is_win());
//! # Ok::<(), grundy::heap::Error>(())
//! ```

#![forbid(unsafe_code)]

pub mod fibonacci;
pub mod hackenbush;
pub mod heap;
pub mod loopy;
mod mex;
pub mod misere;
pub mod moore;
pub mod nim;
mod nimber;
mod product;
pub mod search;
pub mod staircase;
pub mod take_range;
pub mod wythoff;

pub use mex::{mex, MexSet};
pub use nim::Take;
pub use nimber::{nim_sum, Nimber};
pub use product::nim_product;
pub use search::{
    Labelled, LoopySolver, Move, ScoreSolver, SolveError, Solver, Verdict, WinSolver,
};
