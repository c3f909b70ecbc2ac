//! AtCoder ABC 354 E, Remove Pairs: take two cards whose fronts agree, or whose backs do.

use grundy::{SolveError, WinSolver};
use itertools::Itertools;
use proconio::input;

fn main() -> Result<(), SolveError<u32>> {
    input! { n: usize, cards: [(u32, u32); n] }
    let agree = |&(i, j): &(usize, usize)| cards[i].0 == cards[j].0 || cards[i].1 == cards[j].1;
    let pairs =
        (0..n).tuple_combinations().filter(agree).map(|(i, j)| 1 << i | 1 << j).collect_vec();
    let rules = |&left: &u32| {
        pairs.iter().filter(move |&&two| left & two == two).map(move |two| left ^ two)
    };
    let all = (1 << n) - 1;
    println!(
        "{}",
        if WinSolver::new(rules).up_to(all).value(&all)? { "Takahashi" } else { "Aoki" }
    );
    Ok(())
}
