//! AtCoder Educational DP L, Deque: take and score the number at either end of a row.

use grundy::{ScoreSolver, SolveError};
use proconio::input;

fn main() -> Result<(), SolveError<(usize, usize)>> {
    input! { n: usize, row: [i64; n] }
    let rules = |&(l, r): &(usize, usize)| [(row[l], (l + 1, r)), (row[r - 1], (l, r - 1))];
    let game = ScoreSolver::new(rules).with_ending(|(l, r)| (l == r).then_some(0));
    println!("{}", game.up_to((n, n)).value(&(0, n))?);
    Ok(())
}
