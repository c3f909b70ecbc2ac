//! POJ 2311, Cutting Game: cut a sheet along its grid; whoever cuts out a 1×1 piece wins.
//!
//! A strip of width 1 hands the opponent the win, so nobody cuts one, and play is normal.

use grundy::{SolveError, Solver};
use proconio::{input, is_stdin_empty};

fn main() -> Result<(), SolveError<[u8; 2]>> {
    let mut solver = Solver::new(|&[width, height]: &[u8; 2]| {
        let across = (2..=width / 2).map(move |cut| [[cut, height], [width - cut, height]]);
        let down = (2..=height / 2).map(move |cut| [[width, cut], [width, height - cut]]);
        across.chain(down)
    });
    while !is_stdin_empty() {
        input! { width: u8, height: u8 }
        println!("{}", if solver.value(&[width, height])?.is_win() { "WIN" } else { "LOSE" });
    }
    Ok(())
}
