//! Codeforces 786 A, Berzerk: each player has their own steps round a ring, and landing on its
//! first place wins.

use grundy::{LoopySolver, SolveError, Verdict};
use itertools::{iproduct, Itertools};
use proconio::input;

fn main() -> Result<(), SolveError<(usize, usize)>> {
    input! { n: usize, steps: [[usize]; 2] }
    let wrap = |at: usize| if at < n { at } else { at - n };
    let options = |&(player, at): &(usize, usize)| {
        let own = if at == 0 { &[] } else { &steps[player][..] };
        own.iter().map(move |step| (1 - player, wrap(at + step)))
    };
    let sources = |&(player, at): &(usize, usize)| {
        steps[1 - player].iter().map(move |step| (1 - player, wrap(at + n - step)))
    };
    let mut game = LoopySolver::new(iproduct!(0..2, 0..n), options, sources).up_to((1, n - 1));
    for player in 0..2 {
        let verdicts: Vec<Verdict> = (1..n).map(|at| game.value(&(player, at))).try_collect()?;
        println!(
            "{}",
            verdicts.iter().map(|&verdict| ["Win", "Lose", "Loop"][verdict as usize]).join(" ")
        );
    }
    Ok(())
}
