//! POJ 2311, Cutting Game: cut a sheet along its grid; whoever cuts out a 1×1 piece wins.
//!
//! A strip of width 1 hands the opponent the win, so nobody cuts one, and play is normal.

use grundy::{SolveError, Solver};
use proconio::{input, is_stdin_empty};

/// A sheet plays the same when it is turned.
fn sheet(a: usize, b: usize) -> [usize; 2] {
    [a.min(b), a.max(b)]
}

fn main() -> Result<(), SolveError<[usize; 2]>> {
    let cuts = |side: usize, kept: usize| {
        (2..side / 2 + 1).map(move |cut| [sheet(cut, kept), sheet(side - cut, kept)])
    };
    let mut game =
        Solver::new(|&[a, b]: &[usize; 2]| cuts(a, b).chain(cuts(b, a))).up_to([200, 200]);
    while !is_stdin_empty() {
        input! { width: usize, height: usize }
        println!("{}", if game.value(&sheet(width, height))?.is_win() { "WIN" } else { "LOSE" });
    }
    Ok(())
}
