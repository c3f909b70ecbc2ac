//! CSES 1729, Stick Game: take one of k amounts from a heap. Who wins each heap up to n?

use grundy::{SolveError, WinSolver};
use proconio::input;

fn main() -> Result<(), SolveError<usize>> {
    input! { n: usize, takes: [usize] }
    let rules = |&heap: &usize| takes.iter().filter_map(move |&take| heap.checked_sub(take));
    let mut game = WinSolver::new(rules).up_to(n);
    let letters = (1..=n).map(|heap| Ok(if game.value(&heap)? { 'W' } else { 'L' }));
    println!("{}", letters.collect::<Result<String, _>>()?);
    Ok(())
}
